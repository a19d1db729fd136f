"""Labs: pictures that follow their sliders. Each is one call, left last in its cell."""

from .lab import Lab
from .networks import hidden_units, initialization, teaser, two_layer_network
from .sandbox import playground

__all__ = [name for name, value in list(globals().items()) if callable(value)]
from .scoring import *  # noqa: F403
from .stepping import *  # noqa: F403
from .shapes import *  # noqa: F403
from .pixels import *  # noqa: F403
from .bends import *  # noqa: F403
from .backprop import *  # noqa: F403
