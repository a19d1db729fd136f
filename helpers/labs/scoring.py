"""The labs of lessons 01 to 03, which score predictions that the reader sets by hand."""

import math

import numpy as np
from matplotlib.axes import Axes

from .. import losses
from .._types import Array
from ..activations import sigmoid
from ..datasets import study_hours
from ..plots.plane import Points
from ..plots.style import GREEN, GREY, INK, PURPLE, RED
from . import controls as ui
from .best_fit import CLOSE_ENOUGH, lowest_cost
from .canvas import Canvas
from .lab import Lab, Scene

_COIN_TOSS = math.log(2)
_TOP = 5  # a larger loss is drawn as an arrow at this height
_RAIN = np.array([[1, 0, 1, 0, 1]])


def loss() -> Lab:
    """Lesson 01: one probability against one label, by log loss and by squared error."""
    controls = {
        "a": ui.slider("prediction a", 0.05, 0, 1, 0.01),
        "y": ui.choice("label y", 1, [("1 (rain)", 1), ("0 (dry)", 0)]),
    }
    return Lab(LossScene, controls)


def cost() -> Lab:
    """Lesson 02: five predictions, their losses and the mean."""
    controls = {
        f"day_{day}": ui.slider(f"a on day {day}", a, 0, 1, 0.01)
        for day, a in enumerate([0.9, 0.2, 0.7, 0.4, 0.01], start=1)
    }
    return Lab(CostScene, controls)


def fit_by_hand() -> Lab:
    """Lesson 03: choose w and b to bring the cost down."""
    controls = {
        "w": ui.slider("weight w", 2.0, -2, 5, 0.1, digits=1),
        "b": ui.slider("bias b", -2.0, -10, 4, 0.1, digits=1),
    }
    return Lab(FitScene, controls)


def _written(value: float) -> str:
    return "∞" if math.isinf(value) else f"{value:.3f}"


def _accuracy(A: Array, Y: Array) -> str:
    return f"{np.sum(losses.predict(A) == Y)} of {Y.size} right"


def _against_a_coin(J: float) -> str:
    if math.isclose(J, _COIN_TOSS):
        return "The same as a coin toss"
    return f"{'Better' if J < _COIN_TOSS else 'Worse'} than a coin toss"


def _uprights(x: Array, start: Array, end: Array) -> tuple[Array, Array]:
    """Separate vertical segments as one line, which draws faster than one artist for each."""
    ends = np.vstack([start, end, np.full(x.size, np.nan)])
    return np.repeat(x, 3), ends.T.ravel()


class _Predictions:
    """Each label, the prediction for it, and the gap between the two."""

    def __init__(self, canvas: Canvas, ax: Axes, x: Array, Y: Array) -> None:
        self._x, self._Y = x, Y
        labels = Points(ax, size=11)
        labels.show(np.vstack([x, Y]), Y)
        (self._gaps,) = ax.plot([], [], ":", color=RED)
        (self._marks,) = ax.plot([], [], "D", color=INK, markersize=5, label="a", zorder=4)
        canvas.live(self._gaps, self._marks)
        ax.axhline(0.5, color=GREY, linewidth=0.8)
        ax.set(ylim=(-0.07, 1.07), yticks=[0, 0.5, 1], xticks=x.ravel())
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, handletextpad=0)

    def show(self, A: Array) -> None:
        self._gaps.set_data(*_uprights(self._x, A, self._Y))
        self._marks.set_data(self._x.ravel(), A.ravel())


class _LossBars:
    """A bar for each example's loss, and a line at their mean."""

    def __init__(self, canvas: Canvas, ax: Axes, x: Array) -> None:
        self._x = x
        (self._bars,) = ax.plot([], [], color=RED, linewidth=18, solid_capstyle="butt")
        (self._arrows,) = ax.plot([], [], "^", color=RED, markersize=24, clip_on=False)
        self._mean = ax.axhline(0, color=INK, label="cost J, the mean")
        coin = ax.axhline(_COIN_TOSS, color=GREY, ls="--", linewidth=1.4, label="coin toss")
        canvas.live(self._bars, self._arrows, coin, self._mean)
        ax.set(ylim=(0, 1.08 * _TOP), ylabel="loss", xticks=x.ravel())
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    def show(self, L: Array, J: float) -> None:
        heights = np.where(L > _TOP, _TOP - 0.3, L)  # a cut bar ends inside its arrowhead
        self._bars.set_data(*_uprights(self._x, np.zeros_like(L), heights))
        self._arrows.set_data(self._x[L > _TOP], np.full_like(L, _TOP)[L > _TOP])
        self._mean.set_ydata([J, J])
        self._mean.set_visible(J <= _TOP)


class LossScene(Scene):
    def __init__(self) -> None:
        super().__init__(300)
        self._along = np.linspace(0.001, 0.999, 250)
        self._curves, self._dots = [], []
        axes = self.canvas.figure.subplots(1, 2, sharey=True)
        titles = ("log loss", "squared error (a − y)²")
        for ax, title, colour in zip(axes, titles, (RED, PURPLE), strict=True):
            ax.set(title=title, xlabel="prediction a", xlim=(-0.03, 1.03), ylim=(-0.15, _TOP + 0.2))
            ax.grid()
            self._curves.append(self.canvas.live(ax.plot([], [], color=colour)[0]))
            self._dots.append(self.canvas.live(ax.plot([], [], "o", color=INK, markersize=9)[0]))
        axes[0].set_ylabel("penalty")

    @staticmethod
    def _penalties(A: Array, y: int) -> tuple[Array, Array]:
        return losses.loss(A, np.array(y)), (A - y) ** 2

    def show(self, a: float, y: int) -> str:
        log_loss, squared = map(float, self._penalties(np.array(a), y))
        for curve, heights in zip(self._curves, self._penalties(self._along, y), strict=True):
            curve.set_data(self._along, heights)
        for dot, height in zip(self._dots, (log_loss, squared), strict=True):
            dot.set_data([a], [min(height, _TOP)])
            dot.set_marker("^" if height > _TOP else "o")
        likelihood = round(math.exp(-log_loss), 10)
        return (
            f"{self._finding(likelihood)}\nprobability given to what happened {likelihood:.2f}"
            f"  ·  log loss {_written(log_loss)}  ·  squared error {squared:.4f}"
        )

    @staticmethod
    def _finding(likelihood: float) -> str:
        if likelihood == 0:
            return "Certain and wrong: the log loss is infinite, yet the squared error is only 1."
        if likelihood <= 0.1:
            return "Confident and wrong: the log loss soars, while the squared error stays below 1."
        if likelihood < 0.5:
            return "Leaning the wrong way: both penalties are higher than at a = 0.5."
        if likelihood == 0.5:
            return "Undecided: the log loss is log 2, whichever label comes."
        if likelihood < 1:
            return "Leaning the right way: both penalties shrink as a nears y."
        return "Certain and right: both penalties are zero."


class CostScene(Scene):
    def __init__(self) -> None:
        super().__init__(290)
        days = np.arange(1, _RAIN.size + 1).reshape(1, -1)
        left, right = self.canvas.figure.subplots(1, 2)
        self._predictions = _Predictions(self.canvas, left, days, _RAIN)
        self._bars = _LossBars(self.canvas, right, days)
        left.set_ylabel("probability of rain")
        for ax in (left, right):
            ax.set(xlabel="day", xlim=(0.5, days.size + 0.5))

    def show(self, **forecasts: float) -> str:
        A = np.array([list(forecasts.values())])
        L, J = losses.loss(A, _RAIN), losses.cost(A, _RAIN)
        self._predictions.show(A)
        self._bars.show(L, J)
        terms = " + ".join(map(_written, L[0]))
        numbers = f"J = ({terms}) / {L.size} = {_written(J)}  ·  {_accuracy(A, _RAIN)}"
        return f"{self._finding(L, J)}\n{numbers}"

    @staticmethod
    def _finding(L: Array, J: float) -> str:
        day = L.argmax() + 1
        if math.isinf(J):
            return f"Day {day} is certain and wrong, and that alone makes the cost infinite."
        if J == 0:
            return "Every forecast is certain and right: the cost is zero."
        share = round(L.max() / L.sum(), 10)
        if share > 0.5:
            return f"{_against_a_coin(J)}: day {day} alone makes up {share:.0%} of the cost."
        return f"{_against_a_coin(J)}: no day makes up more than half of the cost."


class FitScene(Scene):
    HOURS = (0, 4.5)

    def __init__(self) -> None:
        super().__init__(300)
        self._X, self._Y = study_hours()
        self._along = np.linspace(*self.HOURS, 120)
        left, right = self.canvas.figure.subplots(1, 2)
        self._predictions = _Predictions(self.canvas, left, self._X, self._Y)
        self._curve = self.canvas.live(left.plot([], [], color=GREEN)[0])
        self._bars = _LossBars(self.canvas, right, self._X)
        left.set_ylabel("probability of a pass")
        for ax in (left, right):
            ax.set(xlabel="hours studied", xlim=self.HOURS)

    def show(self, w: float, b: float) -> str:
        # Rounded, so that a z of 0 on paper is a tie here too.
        Z = np.round(w * self._X + b, 10)
        A, L = sigmoid(Z), losses.loss_from_z(Z, self._Y)
        J = float(L.mean())
        self._curve.set_data(self._along, sigmoid(w * self._along + b))
        self._predictions.show(A)
        self._bars.show(L, J)
        crossing = f"a = 0.5 at {0.0 - b / w:.2f} hours" if w else "the curve is flat"
        numbers = f"cost J = {J:.3f}  ·  lowest possible {lowest_cost():.3f}"
        return f"{self._finding(w, J)}\n{numbers}  ·  {_accuracy(A, self._Y)}  ·  {crossing}"

    @staticmethod
    def _finding(w: float, J: float) -> str:
        excess = J - lowest_cost()
        if excess < CLOSE_ENOUGH:
            return f"You have found it: the cost is within {CLOSE_ENOUGH} of the lowest possible."
        if w < 0:
            return f"{_against_a_coin(J)}: with w below 0, more study makes a pass less likely."
        if w == 0:
            return f"{_against_a_coin(J)}: with w = 0, every student gets the same prediction."
        return f"{_against_a_coin(J)}: the cost can still come down by {excess:.3f}."
