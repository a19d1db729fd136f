"""Train many small runs in one pass through the formulas.

Every array gets a first axis, with an entry for each run. NumPy then does for each entry exactly
the arithmetic of a lone run. So the results are equal to the last digit, even for chaotic runs,
and one run's overflow cannot reach another. What is saved is Python's time for each operation.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from helpers.activations import ACTIVATIONS, Activation
from helpers.array_types import Array, Arrays
from helpers.door import unchecked
from helpers.fit import Fit
from helpers.model import BLOCK, Model, cost_from_z
from helpers.run import keep_freed_memory

from .replay import Replay, ReplayedRun
from .settings import Settings

BATCH_BYTES = 600_000  # of one layer, over all runs; more would spill out of the processor's cache
FEWEST_RUNS, MOST_RUNS = 3, 200  # in a batch: fewer are quicker alone, and more gain nothing
SAFE_Z = 1e30  # below this, even a float32 cost is finite


class Outcome(NamedTuple):
    fit: Fit
    overflowed: bool  # if so, `fit` ends at the last finite step

    @property
    def diverged(self) -> bool:
        return self.overflowed or self.fit.diverged


class Batches:
    """Takes checked arguments. Once `train` has ended, `outcomes` has one for each run."""

    def __init__(self, X: Array, Y: Array, runs: Sequence[Settings]) -> None:
        self._X, self._Y, self._runs = X, Y, runs
        self._finished: dict[int, Outcome] = {}
        self.outcomes: list[Outcome] = []

    def train(self) -> Iterator[int]:
        """Work a few milliseconds at a time, and yield the steps that each piece accounts for."""
        keep_freed_memory()
        for batch in self._batches():
            if len(batch) >= FEWEST_RUNS:
                yield from self._together(batch)
                continue
            for index in batch:
                yield from self._alone(index, self._runs[index].start(len(self._X)), np.empty(0))
        self.outcomes = [self._finished[index] for index in range(len(self._runs))]

    def _batches(self) -> Iterator[list[int]]:
        by_size: dict[int, list[int]] = {}
        for index, run in enumerate(self._runs):
            if isinstance(run.activation, Activation):  # a learner's own expects one run's z
                yield [index]
            else:
                by_size.setdefault(run.hidden, []).append(index)
        for hidden, indices in by_size.items():
            indices.sort(key=lambda index: str(self._runs[index].activation))
            # The output unit's arrays weigh about as much as two hidden units.
            each = max(hidden, 2) * max(self._X.shape) * self._X.itemsize
            count = -(-len(indices) // min(MOST_RUNS, max(1, BATCH_BYTES // each)))
            yield from (part.tolist() for part in np.array_split(indices, count))

    def _alone(self, index: int, params: Arrays, costs: Array) -> Iterator[int]:
        """Finish a run that has these parameters, after these costs."""
        given = self._runs[index]
        run = ReplayedRun(given.model, self._X, self._Y, params, given.learning_rate)
        for start in range(len(costs), given.steps, run.stride):
            run.advance(steps := min(run.stride, given.steps - start))
            yield given.steps - start if run.overflowed else steps
            if run.overflowed:
                break
        fit = Fit(given.model, run.params, np.concatenate([costs, run.fit.costs]))
        self._finished[index] = Outcome(fit, run.overflowed)

    def _together(self, indices: list[int]) -> Iterator[int]:
        step, X = 0, self._X
        starts = {index: self._runs[index].start(len(X)) for index in indices}
        costs = {index: np.empty(self._runs[index].steps) for index in indices}
        while starts:  # once more whenever runs have finished or overflowed
            stack = _Stack(X, self._Y, [self._runs[index] for index in starts], [*starts.values()])
            first, goal = step, min(len(costs[index]) for index in starts)
            finite = np.ones(len(starts), bool)
            with ThreadPoolExecutor(1) as other_core:
                while step < goal and finite.all():
                    finite = stack.advance(steps := min(stack.stride, goal - step), other_core)
                    if finite.all():
                        step += steps
                        yield steps * len(starts)
            history = stack.costs()
            for place, index in enumerate(list(starts)):
                costs[index][first:step] = history[:, place]
                starts[index] = stack.params_of(place)
                if not finite[place] or step == len(costs[index]):
                    yield from self._alone(index, starts.pop(index), costs.pop(index)[:step])


class _Stack:
    """Runs of one size, in order of their activations."""

    @unchecked
    def __init__(self, X: Array, Y: Array, runs: list[Settings], starts: list[Arrays]) -> None:
        self._Y, self._shapes = Y, {k: np.shape(v) for k, v in starts[0].items()}
        self._params = {
            key: np.array([np.atleast_2d(start[key]) for start in starts], X.dtype)
            for key in starts[0]
        }
        rates = np.array([run.learning_rate for run in runs], X.dtype).reshape(-1, 1, 1)
        names = [run.activation for run in runs]
        model = Model(_activation_of_each(names) if runs[0].hidden else None)
        labels = np.tile(Y, (len(runs), 1, 1))  # quicker than broadcasting them at every step
        self._replay = Replay(model.both_passes(X, labels), rates, _PerRun)
        self._count = len(runs)
        self._costs: list[Future[Array]] = []
        self.stride = max(1, min(100, 8 * BLOCK // (len(runs) * Y.size)))

    @unchecked
    def advance(self, steps: int, other_core: Executor) -> Array:
        """Which runs stayed finite. Moves only if all did."""
        # With a buffer of one row, NumPy broadcasts without copying. A shorter one would change the
        # order of a row's sum, in older versions. `unchecked` restores the size.
        np.setbufsize(min(np.getbufsize(), max(64, -(-self._Y.size // 16) * 16)))
        params, Z = self._replay.descend(self._params, steps)
        # No step needs the costs, so they are found meanwhile. Waiting keeps only one Z in hand.
        wait(self._costs[-1:])
        costs = other_core.submit(cost_from_z, Z.reshape(-1, self._Y.size), self._Y)
        finite = np.all([np.isfinite(value).all(axis=(1, 2)) for value in params.values()], axis=0)
        if not -SAFE_Z < Z.min() <= Z.max() < SAFE_Z:
            finite &= np.isfinite(costs.result().reshape(steps, -1)).all(axis=0)
        if finite.all():
            self._params = params
            self._costs.append(costs)
        return finite

    def costs(self) -> Array:
        """A row for each step, and a column for each run."""
        found = np.concatenate([np.empty(0), *(each.result() for each in self._costs)])
        return found.reshape(-1, self._count)

    def params_of(self, place: int) -> Arrays:
        return {
            key: np.array(self._params[key][place]).reshape(shape)
            for key, shape in self._shapes.items()
        }


class _PerRun(np.ndarray):
    """A matrix for each run. The formulas' `.T` and sums act on each matrix by itself."""

    T: Any = np.ndarray.mT

    def sum(self, *_: Any, **__: Any) -> Any:
        return np.add.reduce(self, axis=-1, keepdims=True)  # every sum there is over the examples

    def __matmul__(self, other: Any) -> Any:
        # A column times a row has no sums in it, and `*` is several times quicker.
        return self * other if self.shape[-1] == 1 else np.matmul(self, other)


def _activation_of_each(names: list[str]) -> Activation:
    """One activation that gives each run its own."""
    parts, start = [], 0
    for name, same in itertools.groupby(names):
        parts.append((ACTIVATIONS[name], slice(start, start := start + len(list(same)))))
    if len(parts) == 1:
        g = parts[0][0]  # functions such as np.where give a plain array, whose .T is another
        return g._replace(function=lambda z: g.function(z).view(type(z)))

    def joined(role: str) -> Callable[..., Array]:
        def apply(*arrays: Array) -> Array:
            result = np.empty_like(arrays[0])
            for g, part in parts:
                result[part] = getattr(g, role)(*[array[part] for array in arrays])
            return result

        return apply

    return Activation(joined("function"), joined("slope"))
