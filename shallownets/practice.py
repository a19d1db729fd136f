"""Every exercise by name, and the record of what has passed."""

import difflib
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Any, NamedTuple

import numpy as np

from . import progress_record
from .checker import (
    BLANK,
    COURSE_FUNCTIONS,
    FORMS,
    MARKS,
    Feedback,
    Finding,
    Section,
    Verdict,
    judge_function,
    listed,
    panel,
    sentences,
)
from .clinic import CASES, FAULTS, judge_diagnosis
from .translations import _


class _Entry(NamedTuple):
    judge: Callable[[Any], Verdict]
    section: Section
    wants_function: bool = True


_ENTRIES = {
    **{name: _Entry(partial(judge_function, name), FORMS[name][0].section) for name in FORMS},
    **{
        f"clinic.{number}": _Entry(partial(judge_diagnosis, fault), FAULTS[fault].section, False)
        for number, fault in enumerate(CASES, 1)
    },
}
# In the order of practice 1 to 7. Then come the primer, and the original course's functions.
EXERCISES = (
    *("loss", "cost", "sigmoid", "predict"),
    *("flatten_images", "logistic.forward", "logistic.backward", "update"),
    *("sigmoid_derivative", "tanh", "tanh_derivative", "relu", "relu_derivative"),
    *("leaky_relu", "leaky_relu_derivative"),
    *("network.initialize", "network.forward", "network.backward"),
    *(name for name in _ENTRIES if name.startswith("clinic.")),
    *("scale", "logistic.train", "logistic.accuracy", "network.train", "network.accuracy"),
    *(name for name in _ENTRIES if name.startswith("primer.")),
    *(name for name in COURSE_FUNCTIONS if name != "predict"),
)


class Results:
    """The latest feedback on each exercise. Marking records in one of its own."""

    def __init__(self) -> None:
        self.latest: dict[str, Feedback] = {}

    def check(self, name: str, answer: Any) -> Feedback:
        entry = _ENTRIES[_known(name)]
        if answer is None or answer is ...:
            verdict = Verdict(attempted=False)
        elif entry.wants_function and not callable(answer):
            text = _("That is a value, not a function. Pass the function's name, with no brackets.")
            verdict = Verdict(Finding("not a function", text))
        else:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                verdict = entry.judge(answer)
        self.latest[name] = _feedback(name, entry, verdict)
        return self.latest[name]

    def status(self, name: str) -> str:
        return self.latest[name].status if _known(name) in self.latest else BLANK

    def ready(self, *names: str) -> bool:
        waiting: dict[str, list[str]] = {}
        for name in names:
            if self.status(name) != "passed":
                waiting.setdefault(self.status(name), []).append(name)
        if waiting:
            print(_("This cell runs once these exercises pass."))
        for status, group in waiting.items():
            print("  " + _("{status}: {names}").format(status=_(status), names=", ".join(group)))
        return not waiting


_recording = [Results()]  # the last one is in use


@contextmanager
def recording_in(results: Results) -> Iterator[Results]:
    """Inside this block, `check`, `ready` and `summary` use these results."""
    _recording.append(results)
    try:
        yield results
    finally:
        _recording.pop()


def check(name: str, function: Any) -> Feedback:
    """Try your function for the exercise `name`. In the clinic, pass your diagnosis instead."""
    feedback = _recording[-1].check(name, function)
    if feedback.passed and len(_recording) == 1:  # marking is not the learner's progress
        problem = progress_record.add_exercise(name)
        if problem and progress_record.own_folder():
            print(problem)
    return feedback


def ready(*names: str) -> bool:
    """Whether each of these passed its latest check. If not, print what is still to do."""
    return _recording[-1].ready(*names)


def _feedback(name: str, entry: _Entry, verdict: Verdict) -> Feedback:
    if not verdict.attempted:
        message = _(
            "This is not attempted yet. Replace `None` with your answer, and run both cells."
        )
        if entry.wants_function:
            message = _(
                "This is not attempted yet. Replace the line `raise NotImplementedError` with your "
                "answer, and run both cells."
            )
        return Feedback(name, False, message, entry.section.lesson, attempted=False)
    said = verdict.fault or verdict.note
    section = said.section if said and said.section else entry.section
    message = sentences(said.text, section) if said else ""
    return Feedback(
        name,
        passed=verdict.fault is None,
        message=message if verdict.fault else sentences(_("Correct."), message),
        lesson=section.lesson,
        mistake=verdict.fault.mistake if verdict.fault else "",
        example=verdict.example,
        printed=verdict.printed,
        section=section if said else None,
    )


def _known(name: Any) -> str:
    if not isinstance(name, str):
        raise ValueError(_('Give the name of the exercise first, as in check("sigmoid", sigmoid).'))
    if name not in _ENTRIES:
        alike = difflib.get_close_matches(name, EXERCISES, 2)
        text = _("There is no exercise called {name}. exercises.EXERCISES lists them.")
        if alike:
            text = _("There is no exercise called {name}. Did you mean {others}?")
        raise ValueError(
            text.format(name=repr(name), others=alike and listed(map(repr, alike), "or"))
        )
    return name


class Summary:
    """The latest result of each of some exercises."""

    def __init__(self, statuses: dict[str, str]) -> None:
        self.statuses = statuses
        self.passed = sum(status == "passed" for status in statuses.values())

    def _lines(self) -> list[str]:
        rows = [
            _("{mark} {name}: {status}").format(mark=MARKS[status], name=name, status=_(status))
            for name, status in self.statuses.items()
        ]
        return [
            _("{passed} of {count} passed").format(passed=self.passed, count=len(self.statuses)),
            *rows,
        ]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        heading, *rows = map(escape, self._lines())
        done = self.passed == len(self.statuses)
        return panel("<br>".join([f"<b>{heading}</b>", *rows]), "passed" if done else BLANK)


def summary(*names: str) -> Summary:
    """How these exercises stand, or with no names, all that have been checked so far."""
    results = _recording[-1]
    chosen = names or [name for name in EXERCISES if name in results.latest]
    return Summary({name: results.status(name) for name in chosen})
