"""Run gradient descent on either model, keep its costs, and watch for divergence."""

import warnings
from typing import Any

import numpy as np

from . import logistic, network
from ._checks import check
from ._model import Model
from ._progress import progress
from ._types import Array, Arrays
from .activations import Activation
from .descent import descend
from .fit import Fit
from .losses import loss_from_z

# Once glibc has freed one block this large, it stops handing each step's temporary arrays back to
# the system and faulting them in again, which otherwise makes mid-sized runs up to 5 times slower.
np.empty(30_000_000, np.uint8)

COSTS_AT_ONCE = 50_000  # losses in one call; more would spill out of the processor's cache
_MEND = "Lower the learning rate, or scale the inputs."


class DivergenceError(ValueError):
    """The numbers outgrew floating point. `fit` holds the last finite parameters and the costs."""

    def __init__(self, fit: Fit) -> None:
        super().__init__(fit)
        self.fit = fit
        self.costs = fit.costs

    def __str__(self) -> str:
        return (
            f"Training diverged: the numbers overflowed at step {len(self.costs)}. {_MEND} "
            "This error's .costs holds the history so far."
        )


class DivergenceWarning(RuntimeWarning):
    """Training ended far above the cost that it began with."""


class Run:
    """A descent that can be continued a few steps at a time. Takes checked arguments."""

    def __init__(
        self,
        X: Array,
        Y: Array,
        params: Arrays,
        learning_rate: float,
        activation: str | Activation | None = None,
    ) -> None:
        self.model = Model(activation)
        self.params = {name: np.array(value, X.dtype)[()] for name, value in params.items()}
        self.step = 0
        self.overflowed = False
        self._activation = activation
        self._Y = Y.astype(X.dtype, copy=False)
        with np.errstate(over="ignore"):
            self._learning_rate: Any = np.array(learning_rate, X.dtype)  # converted only once
        self._both_passes = self.model.passes(params, X, self._Y)
        self._costs = [np.empty(0)]
        # One call takes the costs of this many steps, since a call costs more than its arithmetic.
        self.stride = max(1, min(100, COSTS_AT_ONCE // X.shape[1], 20_000_000 // X.size))

    def advance(self, steps: int) -> None:
        """Take more steps, stopping for good at the last finite one if the numbers overflow."""
        goal = self.step + steps
        stride = self.stride
        with np.errstate(all="ignore"):
            while self.step < goal and not self.overflowed:
                if not self._take(min(stride, goal - self.step)):
                    self.overflowed = stride == 1
                    stride = 1

    def _take(self, steps: int) -> bool:
        params, history = descend(self._both_passes, self.params, self._learning_rate, steps)
        costs = _mean_losses(np.concatenate(history) if steps > 1 else history[0], self._Y)
        if not all(np.isfinite(value).all() for value in (costs, *params.values())):
            return False
        self.params = params
        self._costs.append(costs)
        self.step += steps
        return True

    @property
    def fit(self) -> Fit:
        self._costs = [np.concatenate(self._costs)]
        return Fit(self.params, self._costs[0], self._activation)


def _mean_losses(Z: Array, Y: Array, width: int = COSTS_AT_ONCE) -> Array:
    """The cost of each row of Z, in blocks so that working memory stays small."""
    m = Y.shape[1]
    sums = [
        loss_from_z(Z[:, start : start + width], Y[:, start : start + width]).sum(axis=1)
        for start in range(0, m, width)
    ]
    return np.sum(sums, axis=0, dtype=np.float64) / m


def train_logistic(
    X: Any, Y: Any, learning_rate: float = 0.1, steps: int = 2000, params: Arrays | None = None
) -> Fit:
    """Train logistic regression from zero weights, or from `params`. Lesson 06."""
    start = {} if params is None else {"params": params}
    given = check("logistic", X=X, Y=Y, learning_rate=learning_rate, steps=steps, **start)
    if params is None:
        given["params"] = logistic.initialize(len(given["X"]))
    return _train(**given)


def train_network(
    X: Any,
    Y: Any,
    hidden: int = 4,
    activation: Any = "tanh",
    learning_rate: float = 1.2,
    steps: int = 2000,
    seed: int = 0,
    params: Arrays | None = None,
    scale: float = 0.01,
) -> Fit:
    """Train the two-layer network from random weights, or from `params`. Lesson 11."""
    start = {"hidden": hidden} if params is None else {"params": params}
    given = check(
        "network",
        X=X,
        Y=Y,
        activation=activation,
        learning_rate=learning_rate,
        steps=steps,
        **start,
    )
    if params is None:
        given["params"] = network.initialize(len(given["X"]), given.pop("hidden"), scale, seed)
    return _train(**given)


def _train(steps: int, **settings: Any) -> Fit:
    run = Run(**settings)
    with progress(steps, "Training", "step") as report:
        while run.step < steps:
            run.advance(min(run.stride, steps - run.step))
            if run.overflowed:
                raise DivergenceError(run.fit)
            report(run.step)
    fit = run.fit
    if fit.diverged:
        worst = fit.costs[len(fit.costs) // 2 :].max()
        message = f"Training diverged: the cost rose from {fit.costs[0]:.3g} to {worst:.3g}."
        warnings.warn(f"{message} {_MEND}", DivergenceWarning, stacklevel=3)
    return fit
