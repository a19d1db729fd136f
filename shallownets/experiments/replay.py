"""Quicker gradient descent, with the same formulas and the same digits.

On small arrays, most of a step's time is Python's: calling the formulas, and making their arrays.
But every step makes the same NumPy calls. So one step is recorded, and its calls are repeated.
"""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.array_types import Array, Arrays
from helpers.descent import descend
from helpers.run import Run

from .call_recorder import Call, Recorded, copy, repeatable

PLAIN_STEPS = 40  # a shorter run would not win back the time that recording takes


class Replay:
    """`descend` for one model and its data. Use it inside `unchecked`."""

    def __init__(
        self,
        both_passes: Callable[[Arrays], tuple[Array, Arrays]],
        learning_rate: Array,
        kind: type[np.ndarray] = np.ndarray,
    ) -> None:
        """The formulas get each parameter as an array of this `kind`."""
        self._both_passes, self._learning_rate, self._kind = both_passes, learning_rate, kind
        self._steps_taken = 0
        self.is_recorded: bool | None = None  # False if it was tried and failed

    def descend(self, params: Arrays, steps: int) -> tuple[Arrays, Array]:
        """The last parameters, and each step's Z, one below the other."""
        if self.is_recorded is None and self._steps_taken >= PLAIN_STEPS:
            self.is_recorded = False
            # A formula that someone has edited may do something that cannot be recorded.
            with contextlib.suppress(TypeError, ValueError):
                self._record(params)
                self.is_recorded = self._agrees_with_formulas()
        self._steps_taken += steps
        return (self._replay if self.is_recorded else self._plain)(params, steps)

    def _plain(self, params: Arrays, steps: int) -> tuple[Arrays, Array]:
        given = {key: np.asarray(value).view(self._kind) for key, value in params.items()}
        params, history = descend(self._both_passes, given, self._learning_rate, steps)
        return {k: np.asarray(v)[()] for k, v in params.items()}, np.asarray(np.vstack(history))

    def _record(self, params: Arrays) -> None:
        calls: list[Call] = []
        kind = type("RecordedKind", (Recorded, self._kind), {})
        self._params = {key: np.array(value) for key, value in params.items()}
        given: dict[str, Any] = {key: value.view(kind) for key, value in self._params.items()}
        for each in given.values():
            each.calls = calls
        after, (Z,) = descend(self._both_passes, given, self._learning_rate, 1)
        calls += [Call(copy, [np.asarray(after[key])], self._params[key][...]) for key in after]
        self._Z = np.asarray(Z)
        self._calls = list(repeatable(calls, keep=self._Z))

    def _replay(self, params: Arrays, steps: int) -> tuple[Arrays, Array]:
        for key, value in params.items():
            self._params[key][...] = value
        history = np.empty((steps, *self._Z.shape), self._Z.dtype)
        for step in range(steps):
            for call in self._calls:
                call()
            history[step] = self._Z
        params = {key: value.copy()[()] for key, value in self._params.items()}
        return params, history.reshape(-1, *self._Z.shape[1:])

    def _agrees_with_formulas(self) -> bool:
        """On other parameters than the recorded ones, where a missed call would show."""
        random = np.random.default_rng(0)
        params = {k: random.normal(size=v.shape).astype(v.dtype) for k, v in self._params.items()}
        (replayed, Z), (plain, plain_Z) = self._replay(params, 1), self._plain(params, 1)
        pairs = [(Z, plain_Z), *((replayed[key], plain[key]) for key in params)]
        return all(np.array_equal(*pair, equal_nan=True) for pair in pairs)


class ReplayedRun(Run):
    """A `Run`, but sooner, unless its data is large or its activation is the learner's own."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.replay = Replay(self._passes, self._learning_rate)

    def _descend(self, steps: int) -> tuple[Arrays, Array]:
        if self._blocks[1:] or not isinstance(self.model.activation, str | None):
            return super()._descend(steps)
        return self.replay.descend(self.params, steps)
