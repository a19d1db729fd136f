"""Many training runs at once, and the inside of one."""

from .batch import Batches, Outcome
from .compare import Runs, compare
from .grid import Grid
from .layer_statistics import LayerStatistics, gradient_sizes, layer_statistics
from .replay import ReplayedRun
from .score_map import ScoreMap
from .settings import Data
from .spread import cost_spread
from .trace import Trace, trace
