"""A training loop that can be got wrong on purpose."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

import helpers
from helpers.array_types import Arrays

from ..compare import ratio
from ..exercises import Line, Program, Trial, tidy
from ..formula import Clash, Tree, evaluate


class Loop(NamedTuple):
    """How a program might have been written. The defaults are right."""

    inside: Sequence[Line]
    before: Sequence[Line] = ()
    after: Sequence[Line] = ()
    changes: Mapping[str, Tree] = {}  # to the lines
    replaced: Callable[[Trial], Arrays] = lambda trial: {}  # among the inputs
    count: Callable[[Trial], int] = lambda trial: trial.steps
    recorded: Callable[[list[Any]], Any] | None = None  # from the cost of every step
    keeps_updates: bool = True
    updates_together: bool = False  # so that no update sees another's result
    returns: Callable[[Arrays, Trial], Arrays] = lambda values, trial: {}  # in place of its own


def simulate(program: Program, trial: Trial, loop: Loop) -> Arrays | None:
    """The results of this loop, or None if it cannot run."""
    keys = program.model.keys
    values = trial.case.values | {f"d{key}": 0.0 for key in keys}
    costs: list[Any] = []

    def work(lines: Sequence[Line]) -> None:
        for line in lines:
            values[line.name] = evaluate(loop.changes.get(line.name, line.trees[0]), values)
            if line.name == "cost":
                costs.append(values["cost"])
            elif loop.keeps_updates and not loop.updates_together:
                values[line.key] = values[line.name]
        if loop.updates_together and lines:
            values.update({key: values[f"new_{key}"] for key in keys})

    try:
        values |= loop.replaced(trial)
        values |= {f"new_{key}": values[key] for key in keys}
        for lines in [loop.before, *[loop.inside] * loop.count(trial), loop.after]:
            work(lines)
        values |= {key: np.asarray(values[f"new_{key}"]) for key in keys}
        values["costs"] = (loop.recorded or (lambda all_: all_[:: program.cost_every or 1]))(costs)
        if "Y_prediction_test" in program.extras:
            values |= predicted_classes(program, values, trial)
        values |= loop.returns(values, trial)
        return {name: tidy(name, np.asarray(values[name], float)) for name in program.results}
    except (Clash, ValueError, TypeError, LookupError):
        return None


def predicted_classes(
    program: Program, params: Arrays, trial: Trial, decide: Any = lambda A: helpers.predict(A)
) -> Arrays:
    def predicted(X: Any) -> Any:
        A = program.model.forward(params, X)["A"]
        return decide(A) if np.isfinite(A).all() else A

    return {
        f"Y_prediction_{part}": predicted(trial.given[f"X_{part}"]) for part in ("train", "test")
    }


def step_ratio(trial: Trial, name: str) -> float | None:
    """How many times as far this parameter moved as it should have."""
    start = trial.case.given.get(name)
    if start is None or np.shape(start) != trial.got[name].shape:
        return None
    return ratio(np.asarray(trial.got[name] - start), trial.expected[name] - start)
