"""A curve on fixed axes, which shows where it has left them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.array_types import Array

from ..plots import INK
from .canvas import Canvas


class Curve:
    """Values beyond the y limits become triangles on that edge. Set the limits first."""

    def __init__(
        self,
        canvas: Canvas,
        ax: Axes,
        colour: str,
        style: str = "-",
        key: bool = False,
        **look: Any,
    ) -> None:
        """`key` explains the upper triangles, beside a short title, while there are any."""
        self._low, self._high = ax.get_ylim()
        (self.line,) = ax.plot([], [], style, color=colour, **look)
        self.above, self.below = (
            ax.plot([], [], marker, color=colour, markersize=5, clip_on=False, zorder=3)[0]
            for marker in "^v"
        )
        self.artists = [self.line, self.above, self.below]
        canvas.live(*self.artists)
        self._key = None
        if key:
            place: Any = {"ha": "right", "transform": ax.transAxes, "visible": False}
            self._key = canvas.live(ax.text(1, 1.055, "▲ higher", color=INK, size=8.5, **place))

    def show(self, x: Array, y: Array) -> None:
        inside = y.clip(self._low, self._high)
        # A line between two values that are beyond the same edge would pass for a level one.
        side = np.sign(y - inside)
        side = np.hstack([side[:1], side, side[-1:]])
        hidden = np.abs(side[:-2] + side[1:-1] + side[2:]) == 3
        self.line.set_data(x, np.where(hidden, np.nan, inside))
        for marks, beyond in ((self.above, y > self._high), (self.below, y < self._low)):
            marks.set_data(x[beyond], inside[beyond])
        if self._key:
            self._key.set_visible(bool((y > self._high).any()))
