"""The course's pictures. Importing this gives matplotlib the course's look."""

from .errors import confusion, gallery
from .graph import computation_graph
from .layers import network_shapes, stacked_columns
from .lines import costs, curves
from .plane import boundary, points
from .style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, SKY, panels, use_style
from .surface import cost_contours, cost_surface
from .units import hidden_units, wiring

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PALE",
    "PURPLE",
    "RED",
    "SKY",
    "boundary",
    "computation_graph",
    "confusion",
    "cost_contours",
    "cost_surface",
    "costs",
    "curves",
    "gallery",
    "hidden_units",
    "network_shapes",
    "panels",
    "points",
    "stacked_columns",
    "use_style",
    "wiring",
]

use_style()
