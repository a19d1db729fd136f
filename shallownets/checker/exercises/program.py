"""How a whole training program is described, and the trials that it is given."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.array_types import Arrays
from helpers.model import Model

from ..compare import same
from ..running import TRAINING_LOOP, Answer, Outcome, Unreadable, read
from ..sections import Section
from .exercise import Exercise, TestCase

COURSE_RATE = 1.2  # for `nn_model`, which takes no learning rate


@dataclass(frozen=True, eq=False)
class Program:
    """A function that repeats `step`. It returns the parameters, the `extras`, and the cost of
    every `cost_every`-th step (or no costs, for 0). `unpack` puts these in one dictionary."""

    step: Exercise
    arguments: Sequence[str]
    unpack: Callable[[Any], Any]
    extras: Sequence[str] = ()
    cost_every: int = 1

    @property
    def section(self) -> Section:
        return self.step.section

    @property
    def own_helper(self) -> str:
        return TRAINING_LOOP

    @functools.cached_property
    def model(self) -> Model:
        return Model("tanh" if any(line.name == "A1" for line in self.step.lines) else None)

    @functools.cached_property
    def results(self) -> list[str]:
        """In the order in which a mistake reaches them."""
        gradients = [line.name for line in self.step.lines if line.name[1:] in self.model.keys]
        costs = ["costs"] if self.cost_every else []
        return [*(name[1:] for name in gradients), *self.extras, *costs]

    @property
    def draws_its_start(self) -> bool:
        return "n_h" in self.arguments

    @property
    def starts_from_zeros(self) -> bool:
        return not {"params", "w", "n_h"} & set(self.arguments)

    @functools.cached_property
    def data(self) -> list[Arrays]:
        """Everything that the function may be given, but for the number of steps."""
        found = []
        for each, rate in zip(self.step.inputs(), [0.5, 0.3, 0.8, 0.15], strict=True):
            params, X, Y = each["params"], each["X"], each["Y"]
            if self.starts_from_zeros:
                params = self.model.initialize(len(X))
            if self.draws_its_start:  # tiny weights need larger inputs, for tanh's curve to matter
                X, rate = 4 * X, COURSE_RATE
            X_test = np.hstack([X[::-1], -0.3 * X[:, :2]])
            given = {"params": params, "X": X, "Y": Y, "learning_rate": rate, **params}
            given |= {
                "X_train": X,
                "Y_train": Y,
                "X_test": X_test,
                "Y_test": 1.0 * (X_test[:1] > 0),
            }
            found.append(given | {"n_h": len(params.get("W1", ())), "print_cost": False})
        return found

    @property
    def schedule(self) -> list[tuple[int, int]]:
        """Which data, for how many steps. The short runs show where a program first goes wrong."""
        longer = [(3, 100), (3, 201)] if self.cost_every > 1 else [(3, 8), (1, 20)]
        return [(k, steps) for steps in (1, 2, 3) for k in range(3)] + longer

    def call(self, given: Arrays, steps: int) -> Arrays:
        given = given | {"steps": steps, "num_iterations": steps}
        return {name: given[name] for name in self.arguments}

    def run(self, answer: Answer, given: Arrays, steps: int) -> Outcome:
        return answer.run(self.call(given, steps), repeatable=True)

    def read(self, value: Any) -> Arrays:
        found = read(value if value is None else self.unpack(value), self.results)
        return {name: tidy(name, array) for name, array in found.items()}

    def results_of(self, answer: Answer, given: Arrays, steps: int) -> Arrays | None:
        """What a call returns, or None if anything goes wrong."""
        try:
            return self.read(self.run(answer, given, steps).value)
        except Unreadable:
            return None

    def parameters_of(self, answer: Answer, given: Arrays, steps: int) -> Arrays | None:
        found = self.results_of(answer, given, steps)
        return found and {key: found[key] for key in self.model.keys}


def tidy(name: str, value: Any) -> Any:
    """A program trains just as well with a bias or a cost that is an array of one number."""
    if name in ("b", "db") and value.size == 1:
        return value.reshape(())
    return value.ravel() if name == "costs" and value.shape[:1] == (value.size,) else value


@dataclass(eq=False)
class Trial:
    """One call of a program, and what came of it."""

    given: Arrays
    case: TestCase  # its first step
    steps: int
    got: Arrays
    start: Arrays | None  # what the function returns for no steps, if that can be read
    expected: Arrays = field(default_factory=dict)


def agrees(name: str, got: Arrays, other: Arrays | None, tolerance: float = 1e-6) -> bool:
    """Whether one result is the same in both. Costs may differ by a small ε inside the logs."""
    return other is not None and same(
        got[name], other[name], 2e-4 if name == "costs" else tolerance
    )
