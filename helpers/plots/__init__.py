"""The course's pictures. Importing this gives matplotlib the course's look."""

from .errors import confusion, gallery
from .graph import *  # noqa: F403
from .surface import *  # noqa: F403
from .layers import *  # noqa: F403
from .lines import costs, curves
from .plane import boundary, points
from .style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, SKY, panels, use_style
from .units import hidden_units, wiring

use_style()
