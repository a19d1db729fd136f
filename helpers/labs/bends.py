"""The labs of lesson 07: an activation with its tangent, and ReLUs added into a curve."""

from collections.abc import Callable

import numpy as np
from matplotlib.collections import LineCollection

from .. import network
from .._types import Array, Arrays
from ..activations import ACTIVATIONS, LINEAR
from ..plots.style import BLUE, GREEN, GREY, INK, ORANGE, RED
from . import controls as ui
from .lab import Lab, Scene

TARGETS: dict[str, Callable[[Array], Array]] = {
    "wave": lambda x: np.sin(1.5 * x),
    "bowl": lambda x: x**2 / 4.5 - 1,
    "bump": lambda x: 2 * np.exp(-(x**2)) - 1,
}


def activations() -> Lab:
    """Lesson 07: slide a tangent along each activation."""
    controls = {"z": ui.slider("z", 1.0, -4, 4, 0.1, digits=1), "activation": ui.activation()}
    return Lab(TangentScene, controls)


def relu_sum() -> Lab:
    """Lesson 07: straight pieces, one for each ReLU, follow any curve."""
    controls = {
        "units": ui.slider("hidden units", 7, 1, 24),
        "target": ui.choice("target", "wave", list(TARGETS)),
        "bend": ui.choice("activation", True, [("relu", True), ("none: g(z) = z", False)]),
    }
    return Lab(ReluSumScene, controls)


class TangentScene(Scene):
    def __init__(self) -> None:
        super().__init__(300)
        left, right = self.canvas.figure.subplots(1, 2)
        left.set(title="the activation g(z), and its tangent", ylim=(-1.4, 4.3))
        right.set(title="its slope g′(z), with the other three in grey", ylim=(-0.06, 1.1))
        # The NaN lifts the pen, so that a jump in the slope is drawn as a gap.
        self._z = np.hstack([np.linspace(-4.3, -1e-9, 60), np.nan, np.linspace(0, 4.3, 60)])
        self._curves = {}
        for name, g in ACTIVATIONS.items():
            a = g.function(self._z)
            self._curves[name] = a, np.where(np.isnan(a), np.nan, g.slope(self._z, a))
            right.plot(self._z, self._curves[name][1], color=GREY, linewidth=1, alpha=0.5)
        live = self.canvas.live
        self._lines, self._dots = [], []
        for ax in (left, right):
            ax.set(xlabel="z", xlim=(-4.3, 4.3))
            ax.grid()
            self._lines.append(live(ax.plot([], [], color=BLUE, linewidth=2.5)[0]))
            self._dots.append(live(ax.plot([], [], "o", color=RED, markersize=8, zorder=4)[0]))
        self._tangent = live(left.plot([], [], "--", color=RED, zorder=3)[0])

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
        return f"{finding}\nz = {z:z.1f}  ·  g(z) = {a[0]:z.3f}  ·  g′(z) = {slope[0]:.3f}"


def _about_the_slope(activation: str, z: float, slope: float, steepest: float) -> str:
    if activation.endswith("relu"):
        if z == 0:
            return "The corner has no single tangent. By convention we take the slope to be 1."
        if z > 0:
            return "The unit is on: a nudge to z passes through whole."
        if slope == 0:
            return "The unit is off: the slope is 0, so a nudge to z changes nothing."
        return f"The unit only leaks: {slope:.0%} of a nudge to z passes through."
    if slope < 0.1 * steepest:
        return f"The unit is saturated: only {slope:.1%} of a nudge to z passes through."
    where = "This is the steepest point" if z == 0 else "The unit responds"
    return f"{where}: {slope:.0%} of a small nudge to z passes through."


def _through_the_points(x: Array, y: Array) -> Arrays:
    """A ReLU network that joins the points: each unit starts at one, and corrects the slope."""
    turns = np.diff(np.diff(y) / np.diff(x), prepend=0)
    return {
        "W1": np.ones((len(turns), 1)),
        "b1": -x[:-1, None],
        "W2": turns[None],
        "b2": y[None, :1],
    }


class ReluSumScene(Scene):
    def __init__(self) -> None:
        super().__init__(300)
        left, right = self.canvas.figure.subplots(1, 2)
        left.set(title="each hidden unit × its output weight", ylim=(-4, 4))
        right.set(title="their sum, plus a bias", ylim=(-1.6, 2))
        for ax in (left, right):
            ax.set(xlabel="x", xlim=(-3.1, 3.1))
            ax.grid()
        self._x = np.linspace(-3, 3, 601)
        self._ramps = LineCollection([], linewidths=1.6)
        left.add_collection(self._ramps, autolim=False)
        (self._target,) = right.plot([], [], "--", color=INK, linewidth=1.3, label="target")
        (self._sum,) = right.plot([], [], "o-", color=GREEN, markersize=4, label="network")
        right.legend(loc="upper center", ncols=2)
        self.canvas.live(self._ramps, self._sum, self._target)

    def show(self, units: int, target: str, bend: bool) -> str:
        curve, corners = TARGETS[target], np.linspace(-3, 3, units + 1)
        params = _through_the_points(corners, curve(corners))
        # Everything is straight between corners, so the corners are all that need computing.
        cache = network.forward(params, corners[None], "relu" if bend else LINEAR)
        weights, total = params["W2"][0], cache["Z2"][0]
        ramps = weights[:, None] * cache["A1"]
        self._ramps.set_segments([np.column_stack([corners, ramp]) for ramp in ramps])
        self._ramps.set_color([ORANGE if weight > 0 else BLUE for weight in weights])
        self._target.set_data(self._x[::5], curve(self._x[::5]))
        self._sum.set_data(corners, total)
        self._sum.set_marker("o" if bend else "")
        gap = np.abs(np.interp(self._x, corners, total) - curve(self._x)).max()
        pieces = 1 + np.count_nonzero(np.abs(np.diff(total, 2)) > 1e-9)
        shape = "one straight line" if pieces == 1 else f"{pieces} straight pieces"
        who = (
            f"{units} {'ReLU' if bend else 'linear'} {'unit makes' if units == 1 else 'units make'}"
        )
        finding = f"{who} {shape}." if bend else f"With no bend, {who} only {shape}."
        return f"{finding}\nlargest gap to the {target}: {gap:.3f}"
