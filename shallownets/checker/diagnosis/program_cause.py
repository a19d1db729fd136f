"""Try the explanations of a wrong training program, with the simplest first."""

from collections.abc import Callable

import numpy as np

from helpers.array_types import Arrays

from ..exercises import Program, Trial, agrees
from ..feedback import Finding
from ..running import Answer
from ..text import Text, _
from .globals_used import borrowed, ignored_argument
from .program_search import ProgramSearch
from .source import Source
from .symbol_changes import COMMON, KNOWN, RARE

_WORTH_CHANGING = ("learning_rate", "params", "Y", "X", "steps", "num_iterations")


def diagnose_program(
    program: Program, answer: Answer, trials: list[Trial], wrong: Trial, name: str
) -> Finding:
    """`name` is the first wrong result, and `wrong` the shortest trial that shows it."""
    source = Source(answer.function, program.step.lines)
    search = ProgramSearch(program, trials, wrong, name, source)
    steps: list[Callable[[], Finding | None]] = [
        lambda: borrowed(answer.function, [*wrong.case.symbols, *program.arguments, "costs"]),
        lambda: _remembers(program, answer, wrong),
        search.loop,
        lambda: search.formula(KNOWN),
        lambda: search.formula(COMMON),
        search.but_for_costs,
        lambda: _ignored(program, answer, wrong),
        lambda: search.formula(RARE),
        search.but_for_costs,
        search.first_of_several,
        search.two_at_once,
    ]
    cause = next(filter(None, (step() for step in steps)), None) or _unknown(wrong, name)
    return cause.after(_departure(trials, wrong, name))


def wrong_shape_at_start(program: Program, answer: Answer, start: Arrays | None) -> Finding | None:
    given = program.data[0]
    if not start or not program.starts_from_zeros:
        return None
    for name, right in given["params"].items():
        if start[name].shape != np.shape(right) and not start[name].any():
            text = _(
                "With {n_x} features, your {name} starts with shape {got}. Start w as a column "
                "with one row for each feature, and b as one number."
            )
            if program.parameters_of(answer, given, 0) is None:  # so a step has touched `start`
                text = _(
                    "With {n_x} features, your {name} has shape {got} after one step. Check that w "
                    "starts as a column and b as one number, and that each gradient has its "
                    "parameter's shape."
                )
            text = text.format(n_x=len(given["X"]), name=name, got=start[name].shape)
            return Finding("wrong shape at the start", text)
    return None


def _remembers(program: Program, answer: Answer, trial: Trial) -> Finding | None:
    again = program.results_of(answer, trial.given, trial.steps)
    if not again or all(agrees(name, trial.got, again) for name in again):
        return None
    text = _(
        "The same call gives another result each time, as when a list or a parameter is created "
        "outside the function, or in a default value."
    )
    return Finding("remembers earlier calls", text)


def _ignored(program: Program, answer: Answer, trial: Trial) -> Finding | None:
    def parameters(given: Arrays) -> Arrays | None:
        return program.parameters_of(answer, given, given.get("steps") or given["num_iterations"])

    names = [name for name in _WORTH_CHANGING if name in program.arguments]
    if not (name := ignored_argument(parameters, program.call(trial.given, 2), names)):
        return None
    text = _(
        "The parameters do not depend on the argument `{name}`, so look for a fixed value or "
        "another variable in its place."
    )
    return Finding(f"{name} ignored", text.format(name=name))


def _unknown(trial: Trial, name: str) -> Finding:
    if name.startswith("Y_prediction"):
        text = _('Your training is right, so look at `exercises.check("predict", predict)`.')
        return Finding("wrong predictions", text)
    if trial.steps > 1 and name != "costs":
        text = _(
            "The checker cannot tell the cause, so check that each step reads the parameters that "
            "the step before it made."
        )
    else:
        text = _(
            "The checker cannot tell the cause, so write the forward pass, the cost and the "
            "backward pass as functions, and check each one alone."
        )
    return Finding("unknown", text)


def _departure(trials: list[Trial], trial: Trial, name: str) -> Text:
    got, wanted, steps = trial.got[name], trial.expected[name], trial.steps
    if name == "costs" and got.ndim == 1 and got.shape != wanted.shape:
        length, expected = len(got), len(wanted)
        return _(
            "Your parameters are right, but after step {steps} `costs` has length {length}, "
            "where {expected} is expected."
        ).format(steps=steps, length=length, expected=expected)
    if name == "costs":
        return _("Your parameters are right, but after step {steps} your costs are wrong.").format(
            steps=steps
        )
    if got.shape != wanted.shape:
        shape, right = got.shape, wanted.shape
        return _(
            "After step {steps} your {name} has shape {shape}, where {right} is expected."
        ).format(steps=steps, name=name, shape=shape, right=right)
    if steps == 1:
        return _("Your {name} is already wrong after step 1.").format(name=name)
    last = max(each.steps for each in trials if each.steps < steps)
    fault = _("Your {name} is right after {last} steps, but wrong after {steps} steps.")
    if last == 1:
        fault = _("Your {name} is right after 1 step, but wrong after {steps} steps.")
    return fault.format(name=name, last=last, steps=steps)
