"""Choosing a learning rate and a number of steps, without a look at the test part."""

import itertools
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import logistic, network
from .._model import Model
from .._types import Array, Arrays
from ..fit import Fit
from ..losses import loss_from_z
from ..training import DivergenceError, Run

MOST_STEPS = 3000
PATIENCE = 400  # steps without a better validation cost, before a rehearsal ends


@dataclass(frozen=True, eq=False)
class Rehearsal:
    """Costs after each of `steps`, learning from most of the training part, judged on the rest."""

    steps: Array
    training: Array
    validation: Array
    chosen: int  # a place in `steps`

    @property
    def cost(self) -> float:
        return float(self.validation[self.chosen])


@dataclass(frozen=True)
class Plan:
    """One model's settings. With no learning rate, one is worked out from the data."""

    features: int
    hidden: int | None
    learning_rate: float | None
    seed: int

    @property
    def activation(self) -> str | None:
        return "tanh" if self.hidden else None

    def start(self, X: Array, Y: Array) -> tuple[Arrays, float]:
        if self.hidden is None:
            params, rate = logistic.initialize(len(X)), 4.0
        else:  # weights of this size give each unit a z of about 1, however many features there are
            scale = min(0.5, self.features**-0.5)
            params, rate = network.initialize(len(X), self.hidden, scale, self.seed), 2.0
        if self.learning_rate is not None:
            return params, self.learning_rate
        # At a rate that suits many features the bias hardly moves, so start it at the log-odds.
        ones = float(Y.sum())
        params["b2" if self.hidden else "b"] += np.log((ones + 1) / (Y.size - ones + 1))
        return params, rate / max(2, _widest_variance(X))


def _widest_variance(X: Array) -> float:
    """The variance along the direction in which the features vary most: the valley's steep side."""
    direction = np.random.RandomState(0).randn(len(X))
    for _ in range(15):
        direction = X @ (direction / (np.linalg.norm(direction) or 1) @ X) / X.shape[1]
    return float(np.linalg.norm(direction))


def checkpoints(steps: int) -> list[int]:
    """Step 0, then pauses that are close together at first, when costs change fastest."""
    marks = [0]
    while marks[-1] < steps:
        marks.append(min(steps, marks[-1] + min(50, 1 + marks[-1] // 5)))
    return marks


def descend_carefully(plan: Plan, X: Array, Y: Array, marks: list[int]) -> Iterator[Fit]:
    """The fit at each mark. Unless the rate was given, a stretch that climbs is retaken at half."""
    params, rate = plan.start(X, Y)
    costs = np.empty(0)
    yield Fit(params, costs, plan.activation)
    for before, after in itertools.pairwise(marks):
        for _ in range(20):
            run = Run(X, Y, params, rate, plan.activation)
            run.advance(after - before)
            fit = run.fit
            if plan.learning_rate is not None:
                break
            if not run.overflowed and np.all(np.diff([*fit.costs, _judge(fit, X, Y)[0]]) < 1e-4):
                break
            rate /= 2
        params, costs = fit.params, np.concatenate([costs, fit.costs])
        if run.overflowed:
            raise DivergenceError(Fit(params, costs, plan.activation))
        yield Fit(params, costs, plan.activation)


def _judge(fit: Fit, X: Array, Y: Array) -> tuple[float, float]:
    """The cost and the accuracy."""
    with np.errstate(all="ignore"):
        Z = Model(fit.activation).z(fit.params, X)
        return float(np.mean(loss_from_z(Z, Y))), float(np.mean((Z > 0) == Y))


def folds(Y: Array) -> list[Array]:
    """Masks of validation examples: a quarter of each class. Small data takes turns at all four."""
    turn = np.empty(Y.size, int)
    turn[np.argsort(Y[0], kind="stable")] = np.arange(Y.size) % 4
    return [turn == k for k in range(min(4, Y.size) if Y.size < 5000 else 1)]


def compact(X: Array, X_val: Array) -> tuple[Array, Array]:
    """Every step is a mixture of the training examples, so with far more features than examples,
    the same descent can be rehearsed in the few directions that they span."""
    if len(X) < 4 * X.shape[1]:
        return X, X_val
    directions, coordinates = np.linalg.qr(X)
    return coordinates, directions.T @ X_val


def _where_to_stop(cost: Array, accuracy: Array) -> int:
    """The lowest point of a flat curve is mostly noise, so go on while the cost stays near it, and
    further only for a clear gain in accuracy."""
    near = 1 + int(np.flatnonzero(cost[1:] <= 1.03 * cost[1:].min())[-1])
    best = near + int(np.argmax(accuracy[near:]))
    return best if accuracy[best] > accuracy[near] + 0.015 else near


def rehearse(plan: Plan, parts: list[Any], steps: int | None) -> Generator[int, None, Rehearsal]:
    """Train on each (X, Y, X_val, Y_val) side by side, yielding the step reached."""
    marks = checkpoints(MOST_STEPS if steps is None else steps)
    descents = [descend_carefully(plan, X, Y, marks) for X, Y, _, _ in parts]
    history: list[Array] = []
    best = 0
    for place, fits in enumerate(zip(*descents, strict=True)):
        pairs = zip(fits, parts, strict=True)
        history.append(
            np.mean([(_judge(f, *p[:2])[0], *_judge(f, *p[2:])) for f, p in pairs], axis=0)
        )
        if best == 0 or history[-1][1] < history[best][1] - 1e-4:
            best = place
        yield marks[place]
        if steps is None and marks[place] > 1.5 * marks[best] + PATIENCE:
            break
    training, validation, accuracy = np.transpose(history)
    chosen = _where_to_stop(validation, accuracy) if steps is None else len(history) - 1
    return Rehearsal(np.array(marks[: len(history)]), training, validation, chosen)
