"""The lab of lesson 06: logistic regression learns to pick out one handwritten digit."""

import functools
from collections.abc import Iterator

import numpy as np

from helpers import logistic
from helpers.array_types import Array
from helpers.model import Model

from .. import datasets
from ..plots import GREEN, INK, RED, SIGNED, Heatmap, Points
from ..translations import _
from . import controls as ui
from . import diagnosis
from .curve import Curve
from .history import Checkpoint, History, train_in_view
from .lab import Lab, Scene
from .run_settings import Examples
from .wording import numbers_line

MOST_STEPS = 1000
STRIDE = 20  # steps between the slider's stops
_COST_RANGE = (0.003, 30)


def logistic_regression() -> Lab:
    """Lesson 06: the learning rate, the steps and the threshold, on handwritten digits."""
    controls = {
        "learning_rate": ui.learning_rate(1.0),
        "steps": ui.slider(_("steps"), 500, 0, MOST_STEPS, STRIDE),
        "threshold": ui.slider(_("threshold"), 0.5, 0.05, 0.95, 0.05),
        "digit": ui.slider(_("digit to find"), 8, 0, 9),
    }
    return Lab(DigitsScene, controls)


@functools.cache
def _parts(digit: int) -> tuple[Array, Array, Array, Array]:
    data = datasets.digits(zero=None, one=digit)
    return datasets.split(data.X / 16, data.Y)


class DigitsScene(Scene):
    def __init__(self) -> None:
        super().__init__((270, 220), (270, 250), (270, 350))
        self._settings: tuple[int, float] | None = None
        self._drawn: tuple[object, int] | None = None
        self._history: History
        self._draw_training()
        self._draw_test()

    def _draw_training(self) -> None:
        ax = self.canvas.figure.subplots()
        ax.set(xticks=[], yticks=[], box_aspect=1, title="the 64 weights")
        ax.set_xlabel("ink on orange says yes,\nink on blue says no")
        self._weights = self.canvas.live(Heatmap(ax, SIGNED, smooth=False))
        ax.spines[:].set_visible(True)
        self.canvas.live(*ax.spines.values())

        ax = self.canvases[1].figure.subplots()
        ax.set(yscale="log", xlim=(0, MOST_STEPS), ylim=_COST_RANGE)
        ax.set(xlabel="step", title="training cost")
        ax.set_yticks([0.01, 0.1, 1, 10], ["0.01", "0.1", "1", "10"])
        ax.minorticks_off()
        ax.grid()
        self._curve = Curve(self.canvases[1], ax, GREEN, linewidth=1.3)

    def _draw_test(self) -> None:
        live = self.canvases[2].live
        ax = self.canvases[2].figure.subplots()
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.5, 1.5), title="test pictures (○ is a mistake)")
        ax.set_xlabel("probability a; right of the line means yes")
        ax.set_yticks([0, 1], ["other digits", "the digit"], rotation=90, va="center")
        self._points = Points(ax, size=6)
        self._mistakes = ax.plot([], [], "o", color=RED, markerfacecolor="none", markersize=10)[0]
        self._threshold = ax.plot([], [], "--", color=INK, linewidth=1.4)[0]
        live(self._mistakes, self._threshold, *self._points.artists)

    def show(
        self, learning_rate: float, steps: int, threshold: float, digit: int
    ) -> Iterator[str | None]:
        X_train, Y_train, X_test, Y_test = _parts(digit)
        if self._settings != (digit, learning_rate):
            self._settings = (digit, learning_rate)
            examples = Examples(X_train, Y_train, X_test, Y_test, np.asarray)
            start = logistic.initialize(len(X_train))
            self._history = History(Model(), examples, start, learning_rate)
        for rough_picture_due in train_in_view([self._history], steps):
            if rough_picture_due:
                now = self._show_training(steps)
                yield _("Training…") + "\n" + _("step {step:,}").format(step=now.step)
            else:
                yield None
        now = self._show_training(steps)

        A = self._history.model.probability(now.params, X_test)
        said = threshold < A
        self._show_test(A, Y_test, said, threshold)
        costs = self._history.costs(now)
        test = _(
            "test: found {found} of {count}, false alarms {false_alarms}, "
            "accuracy {accuracy:.1%} (baseline {baseline:.1%})"
        ).format(
            found=np.sum(said & (Y_test == 1)),
            count=Y_test.sum(),
            false_alarms=np.sum(said & (Y_test == 0)),
            accuracy=np.mean(said == Y_test),
            baseline=datasets.majority_baseline(Y_train, Y_test),
        )
        numbers = numbers_line(test, _("training cost {cost:.3g}").format(cost=costs[-1]))
        yield f"{_finding(costs, learning_rate, said)}\n{numbers}"

    def _show_training(self, step: int) -> Checkpoint:
        now = self._history.at(step)
        if self._drawn != (self._settings, now.step):  # a move of the threshold leaves these alone
            self._drawn = (self._settings, now.step)
            w = now.params["w"].reshape(8, 8)
            self._weights.set_values(0.5 + 0.5 * w[::-1] / (np.abs(w).max() or 1))
            shown = np.arange(0, now.step, 5)  # odd, so that a cost which zigzags is seen to
            self._curve.show(shown, self._history.costs(now)[shown])
        return now

    def _show_test(self, A: Array, Y: Array, said: Array, threshold: float) -> None:
        # Multiples of the golden ratio spread the points evenly, so that few hide each other.
        scatter = 0.8 * (np.arange(Y.size) * 0.618034 % 1 - 0.5)
        places = np.vstack([A, Y + scatter])
        self._points.show(places, Y)
        self._mistakes.set_data(places[:, (said != Y)[0]])
        self._threshold.set_data([threshold, threshold], [-0.5, 1.5])


def _finding(costs: Array, learning_rate: float, said: Array) -> str:
    if len(costs) == 1:
        return _("No step has been taken yet: every weight is 0, so every probability is 0.5.")
    if trouble := diagnosis.step_trouble(costs):
        return trouble
    if not said.any():
        return _("It says no to every test picture: no probability is above the threshold.")
    if said.all():
        return _("It says yes to every test picture: every probability is above the threshold.")
    return diagnosis.trend(costs, learning_rate)
