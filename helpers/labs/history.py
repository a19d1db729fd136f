"""A training run that remembers its way, so that a lab can show any step of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from .._types import Array, Arrays
from ..activations import Activation
from ..fit import Fit
from ..losses import loss_from_z
from ..training import Run
from . import diagnosis
from .recipe import Examples

STRIDE = 45  # steps between checkpoints; odd, so that a cost which zigzags is seen to


class Moment(NamedTuple):
    """`scores` holds training cost, test cost, training accuracy and test accuracy."""

    step: int
    params: Arrays
    scores: tuple[float, float, float, float]


@dataclass(frozen=True, eq=False, repr=False)
class PreparedFit(Fit):
    """A fit that takes the two raw features, and adds and scales inputs as its training did."""

    prepare: Callable[[Any], Array] = field(kw_only=True)

    def _z(self, X: Any) -> Array:
        return super()._z(self.prepare(X))


class History:
    def __init__(
        self,
        examples: Examples,
        params: Arrays,
        learning_rate: float,
        activation: str | Activation | None,
    ) -> None:
        self.examples, self.activation, self.learning_rate = examples, activation, learning_rate
        self._count = examples.Y_train.size
        self._X_all = examples.prepare(np.hstack([examples.X_train, examples.X_test]))
        self._Y_all = np.hstack([examples.Y_train, examples.Y_test]).astype(np.float32)
        self._X = self._X_all[:, : self._count].copy()
        self._run = self._run_from(params)
        self.model = self._run.model
        self._checkpoints = [self._moment(0, self._run.params)]

    def reach(self, step: int, seconds: float) -> bool:
        """Train for about this long. True once the run has reached `step`, or cannot."""
        run, deadline = self._run, time.perf_counter() + seconds
        while run.step < step and not run.overflowed:
            if time.perf_counter() > deadline:
                return False
            run.advance(min(run.stride, STRIDE - run.step % STRIDE))
            if run.step == STRIDE * len(self._checkpoints):
                self._checkpoints.append(self._moment(run.step, run.params))
        return True

    def at(self, step: int) -> Moment:
        """The run at this step, or as far as it has got."""
        if step >= self._run.step:
            return self._moment(self._run.step, self._run.params)
        replay = self._run_from(self._checkpoints[step // STRIDE].params)
        replay.advance(step % STRIDE)
        return self._moment(step, replay.params)

    def curves(self, now: Moment) -> Array:
        """Five rows: the steps up to `now`, then the four scores at each."""
        past = self._checkpoints[: now.step // STRIDE + 1]
        thinned = past[:: 2 * (len(past) // 160) + 1]
        return np.array([(moment.step, *moment.scores) for moment in [*thinned, now]]).T

    def fit(self, now: Moment) -> Fit:
        params = {name: value.copy() for name, value in now.params.items()}
        costs = self._run.fit.costs[: now.step].copy()
        return PreparedFit(params, costs, self.activation, prepare=self.examples.prepare)

    def has_overflowed(self, now: Moment) -> bool:
        return self._run.overflowed and now.step == self._run.step

    def finding(self, now: Moment) -> str:
        if self.has_overflowed(now):
            return diagnosis.OVERFLOW
        costs = np.append(self._run.fit.costs[: now.step], now.scores[0])
        _, training_costs, test_costs, accuracies, _ = self.curves(now)
        is_poor = accuracies[-1] < 0.8
        units = None if self.activation is None else self._unit_trouble(now, is_poor)
        overfit = diagnosis.overfitting(training_costs, test_costs)
        troubles = [text for text in (units, overfit or diagnosis.step_trouble(costs)) if text]
        if troubles:
            return " ".join(troubles)
        trend = diagnosis.trend(costs, self.learning_rate)
        if trend in (diagnosis.LEVEL, diagnosis.FLAT) and is_poor:
            if self.activation is None:
                return "The cost has levelled off: a linear model of these inputs cannot do better."
            if trend == diagnosis.LEVEL:
                return "The cost has levelled off on a poor fit: try more units, or another start."
        return trend

    def _unit_trouble(self, now: Moment, is_poor: bool) -> str | None:
        name = self.activation if isinstance(self.activation, str) else ""
        cache = self.model.forward(now.params, self._X)
        trouble = diagnosis.unit_trouble(now.params, cache, name)
        if trouble or not is_poor:
            return trouble
        # Well-trained units saturate too, so it is a fault only where they began that way.
        first = self.model.forward(self._checkpoints[0].params, self._X)
        flat = diagnosis.flat_share(cache, name)
        if min(flat, diagnosis.flat_share(first, name)) > 0.7:
            return f"The units are saturated: {flat:.0%} of their slopes are nearly zero."
        return None

    def _run_from(self, params: Arrays) -> Run:
        return Run(self._X, self.examples.Y_train, params, self.learning_rate, self.activation)

    def _moment(self, step: int, params: Arrays) -> Moment:
        Z = self.model.z(params, self._X_all)
        each = np.concatenate([loss_from_z(Z, self._Y_all), (Z > 0) == self._Y_all])
        cost, accuracy = (each[:, : self._count].sum(axis=1) / self._count).tolist()
        held_out = each[:, self._count :]
        test = (held_out.sum(axis=1) / held_out.shape[1]).tolist()  # NaN with no test set
        return Moment(step, params, (cost, test[0], accuracy, test[1]))
