"""A training run that remembers its way, so that a lab can show any step of it."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from helpers.activations import sigmoid
from helpers.array_types import Array, Arrays
from helpers.door import unchecked
from helpers.fit import Fit
from helpers.losses import predict
from helpers.model import Model, cost_from_z
from helpers.own_activation import slope_fault

from ..experiments import LayerStatistics, ReplayedRun, gradient_sizes, layer_statistics
from ..translations import _
from . import diagnosis
from .run_settings import Examples
from .wording import sentences

STRIDE = 45  # steps between checkpoints; odd, so that a cost which zigzags is seen to
QUICK_WORK, QUICK_SECONDS = 15_000_000, 0.1  # about 40 ms of training, and the most to wait for it
FIRST_LOOK_SECONDS = 0.0005
SLICE_SECONDS = 0.012
SLICES_PER_PICTURE = 10


class Checkpoint(NamedTuple):
    """`scores` holds training cost, test cost, training accuracy and test accuracy."""

    step: int
    params: Arrays
    scores: tuple[float, float, float, float]


class History:
    def __init__(
        self, model: Model, examples: Examples, params: Arrays, learning_rate: float
    ) -> None:
        self.model, self.examples, self.learning_rate = model, examples, learning_rate
        self._inputs = examples.prepare(np.hstack([examples.X_train, examples.X_test]))
        self._X = np.array(self._inputs[:, : examples.Y_train.size])
        self._Y, self._Y_test = (
            Y.astype(self._X.dtype) for Y in (examples.Y_train, examples.Y_test)
        )
        self._slope_fault = model.activation and slope_fault(model.activation)
        self._run = self._run_from(params)
        self._saved = {0: self._run.params}
        # Measured only when a chart asks, since a newer move may replace the run before then.
        self._scores: dict[int, Array] = {}
        self._gradients: dict[int, tuple[float, ...]] = {}

    def reach(self, step: int, seconds: float) -> bool:
        """Train for about this long. True once the run has reached `step`, or cannot."""
        run, deadline = self._run, time.perf_counter() + seconds
        while run.step < step and not run.overflowed:
            if time.perf_counter() > deadline:
                return False
            run.advance(min(run.stride, STRIDE - run.step % STRIDE))
            if run.step % STRIDE == 0:
                self._saved[run.step] = run.params
        return True

    def work_until(self, step: int) -> float:
        """Counted in hidden units' outputs. A step's NumPy calls alone cost about 4,000 of them."""
        (n_x, m), n_h = self._X.shape, len(self.model.weights(self._run.params)[0])
        return max(step - self._run.step, 0) * (4000 + n_h * m * (1 + n_x / 10))

    def at(self, step: int) -> Checkpoint:
        """The run at this step, or as far as it has got."""
        if step >= self._run.step:
            return self._checkpoint(self._run.step, self._run.params)
        replay = self._run_from(self._saved[step - step % STRIDE])
        replay.advance(step % STRIDE)
        return self._checkpoint(step, replay.params)

    def costs(self, now: Checkpoint) -> Array:
        """The training cost at every step up to `now`."""
        return np.append(self._run.fit.costs[: now.step], now.scores[0])

    def curves(self, now: Checkpoint) -> Array:
        """Five rows: the steps up to `now`, then the four scores at each."""
        steps = _charted(now.step)
        if new := [step for step in steps if step not in self._scores]:
            scores = self._score([self._saved[step] for step in new])
            self._scores.update(zip(new, scores, strict=True))
        return np.vstack(
            [[*steps, now.step], np.array([*map(self._scores.get, steps), now.scores]).T]
        )

    def gradients(self, now: Checkpoint) -> Array:
        """The steps up to `now`, then a row of gradient sizes for each layer."""
        steps = _charted(now.step)
        for step in set(steps) - self._gradients.keys():
            self._gradients[step] = gradient_sizes(self.model, self._saved[step], self._X, self._Y)
        last = gradient_sizes(self.model, now.params, self._X, self._Y)
        return np.vstack([[*steps, now.step], np.array([*map(self._gradients.get, steps), last]).T])

    def statistics(self, params: Arrays) -> LayerStatistics:
        return layer_statistics(self.model, params, self._X, self._Y)

    def fit(self, now: Checkpoint) -> Fit:
        params = {name: value.copy() for name, value in now.params.items()}
        costs = self._run.fit.costs[: now.step].copy()
        return Fit(self.model, params, costs, self.examples.prepare)

    def has_overflowed(self, now: Checkpoint) -> bool:
        return self._run.overflowed and now.step == self._run.step

    def finding(self, now: Checkpoint, can_add_steps: bool, can_add_units: bool) -> str:
        if self._slope_fault:
            return self._slope_fault
        if self.has_overflowed(now):
            return _(diagnosis.OVERFLOW)
        costs = self.costs(now)
        training_costs, test_costs, accuracies = self.curves(now)[1:4]
        is_poor = accuracies[-1] < 0.8
        units = self._unit_trouble(now, is_poor) if self.model.has_hidden_layer else None
        overfit = diagnosis.overfitting(training_costs, test_costs)
        if troubles := sentences(units, overfit or diagnosis.step_trouble(costs)):
            return troubles
        trend = diagnosis.trend(costs, self.learning_rate)
        if not is_poor or diagnosis.progress(costs, self.learning_rate):
            return trend
        if not self.model.has_hidden_layer:
            # Its cost has one valley, so a gradient near 0 means the bottom.
            if self.statistics(now.params).gradients[0] < 0.002:
                return _(
                    "The cost is at its lowest: a linear model of these inputs cannot do better."
                )
        elif can_add_steps and not diagnosis.is_flat(costs):
            # From the inside, a plateau and the bottom look the same.
            if can_add_units:
                return sentences(
                    trend, _("The fit is poor: try more steps first, then more units.")
                )
            return sentences(trend, _("The fit is poor: try more steps."))
        return trend

    def _unit_trouble(self, now: Checkpoint, is_poor: bool) -> str | None:
        _gradients, dead, saturated = self.statistics(now.params)
        if trouble := diagnosis.unit_trouble(now.params, dead):
            return trouble
        # Well-trained units saturate too, so it is a fault only where they began that way.
        if is_poor and saturated > 0.7 and self.statistics(self._saved[0]).saturated > 0.7:
            message = _("The units are saturated: {share:.0%} of their slopes are nearly zero.")
            return message.format(share=saturated)
        return None

    def _run_from(self, params: Arrays) -> ReplayedRun:
        return ReplayedRun(self.model, self._X, self._Y, params, self.learning_rate)

    def _checkpoint(self, step: int, params: Arrays) -> Checkpoint:
        return Checkpoint(step, params, tuple(self._score([params])[0].tolist()))

    @unchecked
    def _score(self, many_params: list[Arrays]) -> Array:
        """A row of four scores for each. One call for all is several times quicker."""
        Z = np.vstack([self.model.z(params, self._inputs) for params in many_params])
        parts = list(zip(np.hsplit(Z, [self._Y.size]), (self._Y, self._Y_test), strict=True))
        costs = [cost_from_z(z, Y) for z, Y in parts]
        accuracies = [(predict(sigmoid(z)) == Y).sum(axis=1) / Y.size for z, Y in parts]
        return np.column_stack([*costs, *accuracies])


def train_in_view(
    histories: list[History], step: int, result_first: bool = False
) -> Iterator[bool]:
    """Train to `step` in slices. Yields True when a rough picture is due, as the first is.

    With `result_first`, a quick run has no rough picture, which would delay its result.
    """
    is_quick = result_first and sum(history.work_until(step) for history in histories) < QUICK_WORK
    seconds, slices = QUICK_SECONDS if is_quick else FIRST_LOOK_SECONDS, 0
    while False in [history.reach(step, seconds / len(histories)) for history in histories]:
        yield slices % SLICES_PER_PICTURE == 0
        seconds, slices = SLICE_SECONDS, slices + 1


def _charted(last: int) -> range:
    """The saved steps that a chart shows: 160 at most, an odd number of steps apart."""
    return range(0, last + 1, STRIDE * (2 * (last // STRIDE // 160) + 1))
