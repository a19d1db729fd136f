"""The training loop, which can be continued a few steps at a time."""

import functools

import numpy as np

from .array_types import Array, Arrays
from .descent import descend
from .door import unchecked
from .fit import Fit
from .model import BLOCK, Model, cost_from_z


@functools.cache
def keep_freed_memory() -> None:
    """Once glibc has freed one block this large, it stops handing each step's temporary arrays
    back to the system. Fetching them again makes mid-sized runs up to 5 times slower."""
    np.empty(30_000_000, np.uint8)


class Run:
    """Takes checked arguments, and computes in the precision of X."""

    @unchecked
    def __init__(self, model: Model, X: Array, Y: Array, params: Arrays, learning_rate: float):
        keep_freed_memory()
        self.model, self.step, self.overflowed = model, 0, False
        self.params = {key: np.array(params[key], X.dtype)[()] for key in model.keys}
        self._Y = Y.astype(X.dtype, copy=False)
        self._learning_rate = np.array(learning_rate, X.dtype)  # converted only once
        self._blocks = model.blocks(params, X)
        self._passes = model.both_passes(X, self._Y, self._blocks)
        self._costs = [np.empty(0)]
        # One call takes the costs of this many steps, since a call costs more than its arithmetic.
        self.stride = max(1, min(100, BLOCK // X.shape[1], 20_000_000 // X.size))

    @unchecked
    def advance(self, steps: int) -> None:
        """Take more steps, stopping for good at the last finite one if the numbers overflow."""
        goal, stride = self.step + steps, self.stride
        while self.step < goal and not self.overflowed:
            if not self._take(min(stride, goal - self.step)):
                self.overflowed = stride == 1
                stride = 1

    @property
    def fit(self) -> Fit:
        self._costs = [np.concatenate(self._costs)]
        return Fit(self.model, self.params, self._costs[0])

    def _take(self, steps: int) -> bool:
        params, Z = self._descend(steps)
        costs = cost_from_z(Z, self._Y)
        if not all(np.isfinite(value).all() for value in (costs, *params.values())):
            return False
        self.params = params
        self._costs.append(costs)
        self.step += steps
        return True

    def _descend(self, steps: int) -> tuple[Arrays, Array]:
        params, history = descend(self._passes, self.params, self._learning_rate, steps)
        return params, np.concatenate(history) if steps > 1 else history[0]
