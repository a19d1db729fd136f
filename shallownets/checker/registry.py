"""Every function that can be checked, by name, in each of the forms that it may take."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .diagnosis import takes, wrong_order, wrong_signature
from .exercises import CATALOGUE, COURSE_EXERCISES, PRIMER, PROGRAMS, ByExample, Exercise, Program
from .feedback import Finding, Verdict
from .judges import judge_by_example, judge_formula, judge_initialization, judge_program
from .running import Answer, NothingToJudge
from .sections import RANDOM, Section
from .text import _


class Form(NamedTuple):
    arguments: Sequence[str]
    judge: Callable[[Answer], Verdict]
    section: Section
    own_helper: str  # which an answer may not call


def _form(exercise: Exercise | Program | ByExample) -> Form:
    judges: dict[type, Any] = {
        Exercise: judge_formula,
        Program: judge_program,
        ByExample: judge_by_example,
    }
    judge = partial(judges[type(exercise)], exercise)
    return Form(exercise.arguments, judge, exercise.section, exercise.own_helper)


def _initialization(*sizes: str) -> list[Form]:
    return [Form(sizes, partial(judge_initialization, sizes), RANDOM, "helpers.network.initialize")]


FORMS = {name: [_form(exercise)] for name, exercise in (CATALOGUE | PROGRAMS | PRIMER).items()}
FORMS["network.initialize"] = _initialization("n_x", "n_h")
for _name, _exercises in COURSE_EXERCISES.items():
    FORMS.setdefault(_name, []).extend(map(_form, _exercises))
FORMS["initialize_parameters"] = _initialization("n_x", "n_h", "n_y")
COURSE_FUNCTIONS = (*COURSE_EXERCISES, "initialize_parameters")


def judge_function(name: str, function: Callable[..., Any]) -> Verdict:
    verdict = _judge(name, function)
    # The course's `forward_propagation` is not a wrong `network.forward`.
    other = getattr(function, "__name__", name)
    if verdict.fault and other != name and other in COURSE_FUNCTIONS:
        second = _judge(other, function)
        if second.attempted and not second.fault:
            text = _(
                "Your function is a correct `{other}`, which is another exercise. Check it under "
                'its own name, with `exercises.check("{other}", {other})`.'
            ).format(other=other)
            return Verdict(Finding("another exercise", text))
    return verdict


def _judge(name: str, function: Callable[..., Any]) -> Verdict:
    form = next((form for form in FORMS[name] if takes(function, form.arguments)), None)
    if form is None:
        return Verdict(wrong_signature(FORMS[name][0].arguments))
    answer = Answer(function, form.own_helper)
    try:
        verdict = form.judge(answer)
    except NothingToJudge as stop:
        verdict = stop.verdict
    if verdict.fault:
        if swapped := wrong_order(function, form.arguments):
            return Verdict(swapped)
        section = verdict.fault.section or form.section
        verdict = verdict._replace(fault=verdict.fault._replace(section=section))
    return verdict._replace(printed=verdict.printed or answer.printed or "")
