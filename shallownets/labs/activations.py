"""A lab of lesson 07: an activation with its tangent."""

import numpy as np

from helpers.activations import ACTIVATIONS
from helpers.door import unchecked

from ..plots import BLUE, GREY, RED
from ..translations import _
from . import controls as ui
from .canvas import HALF
from .lab import Lab, Scene
from .wording import numbers_line


def activations() -> Lab:
    """Lesson 07: slide a tangent along each activation."""
    controls = {"z": ui.slider("z", 1.0, -4, 4, 0.1, digits=1), "activation": ui.activation()}
    return Lab(TangentScene, controls)


class TangentScene(Scene):
    @unchecked
    def __init__(self) -> None:
        super().__init__((300, HALF), (300, HALF))
        left, right = self.add_axes()
        left.set(title="the activation g(z), and its tangent", ylim=(-1.4, 4.3))
        right.set(title="its slope g′(z), with the other three in grey", ylim=(-0.06, 1.1))
        # The NaN lifts the pen, so that a jump in the slope is drawn as a gap.
        self._z = np.hstack([np.linspace(-4.3, -1e-9, 60), np.nan, np.linspace(0, 4.3, 60)])
        self._curves = {}
        for name, g in ACTIVATIONS.items():
            a = g.function(self._z)
            self._curves[name] = a, np.where(np.isnan(a), np.nan, g.slope(self._z, a))
            right.plot(self._z, self._curves[name][1], color=GREY, linewidth=1, alpha=0.5)
        self._lines, self._dots = [], []
        for canvas, ax in zip(self.canvases, (left, right), strict=True):
            live = canvas.live
            ax.set(xlabel="z", xlim=(-4.3, 4.3))
            ax.grid()
            self._lines.append(live(ax.plot([], [], color=BLUE, linewidth=2.5)[0]))
            self._dots.append(live(ax.plot([], [], "o", color=RED, markersize=8, zorder=4)[0]))
        self._tangent = self.canvas.live(left.plot([], [], "--", color=RED, zorder=3)[0])

    def show(self, z: float, activation: str) -> str:
        g, point = ACTIVATIONS[activation], np.array([z], float)
        a = g.function(point)
        slope = g.slope(point, a)
        for line, curve, dot, height in zip(
            self._lines, self._curves[activation], self._dots, (a, slope), strict=True
        ):
            line.set_data(self._z, curve)
            dot.set_data(point, height)
        reach = np.array([-1.5, 1.5])
        self._tangent.set_data(z + reach, a + slope * reach)
        finding = _about_the_slope(activation, z, slope[0], np.nanmax(self._curves[activation][1]))
        numbers = numbers_line(f"z = {z:z.1f}", f"g(z) = {a[0]:z.3f}", f"g′(z) = {slope[0]:.3f}")
        return f"{finding}\n{numbers}"


def _about_the_slope(activation: str, z: float, slope: float, steepest: float) -> str:
    if activation.endswith("relu"):
        if z == 0:
            return _("The corner has no single tangent. By convention we take the slope to be 1.")
        if z > 0:
            return _("The unit is on: all of a small change in z passes through.")
        if slope == 0:
            return _("The unit is off: the slope is 0, so a small change in z has no effect.")
        message = _("The unit only leaks: {slope:.0%} of a small change in z passes through.")
    elif slope < 0.1 * steepest:
        message = _(
            "The unit is saturated: only {slope:.1%} of a small change in z passes through."
        )
    elif slope < 0.25 * steepest:
        message = _(
            "The unit is nearly saturated: {slope:.1%} of a small change in z passes through."
        )
    elif z == 0:
        message = _(
            "This is the steepest point: {slope:.0%} of a small change in z passes through."
        )
    else:
        message = _("The unit responds: {slope:.0%} of a small change in z passes through.")
    return message.format(slope=slope)
