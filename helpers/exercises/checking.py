"""The door to every exercise, and this kernel's record of what has passed."""

import difflib
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any, NamedTuple

import numpy as np

from . import clinic
from .catalogue import CATALOGUE
from .feedback import BLANK, MARKS, Feedback, Finding, Section, Verdict, listed, panel
from .initialization import RANDOM, judge_initialization
from .judging import judge


class _Entry(NamedTuple):
    judge: Callable[[Any], Verdict]
    section: Section
    wants_function: bool = True


def _entries() -> dict[str, _Entry]:
    entries = {}
    for name, exercise in CATALOGUE.items():
        if name == "network.forward":
            entries["network.initialize"] = _Entry(judge_initialization, RANDOM)
        entries[name] = _Entry(partial(judge, exercise), exercise.section)
    for number, fault in enumerate(clinic.CASES, 1):
        section = clinic.FAULTS[fault].section
        entries[f"clinic.{number}"] = _Entry(partial(clinic.judge, fault), section, False)
    return entries


_ENTRIES = _entries()
EXERCISES = tuple(_ENTRIES)
_latest: dict[str, Feedback] = {}


def check(name: str, function: Any) -> Feedback:
    """Try your function for the exercise `name`. In the clinic, pass your diagnosis instead."""
    entry = _ENTRIES[_known(name)]
    if function is None or function is ...:
        verdict = Verdict(attempted=False)
    elif entry.wants_function and not callable(function):
        text = "That is a value, not a function. Pass the function's name, with no brackets."
        verdict = Verdict(Finding("not a function", text))
    else:
        with np.errstate(all="ignore"):
            verdict = entry.judge(function)
    _latest[name] = _feedback(name, entry, verdict)
    return _latest[name]


def _feedback(name: str, entry: _Entry, verdict: Verdict) -> Feedback:
    if not verdict.attempted:
        blank = "the line `raise NotImplementedError`" if entry.wants_function else "`None`"
        message = f"This is {BLANK}. Replace {blank} with your answer, and run both cells."
        return Feedback(name, False, message, entry.section.lesson, attempted=False)
    said = verdict.fault or verdict.note
    section = said.section if said and said.section else entry.section
    message = f"{said.text} {section}" if said else ""
    return Feedback(
        name,
        passed=verdict.fault is None,
        message=message if verdict.fault else f"Correct. {message}".strip(),
        lesson=section.lesson,
        mistake=verdict.fault.mistake if verdict.fault else "",
        example=verdict.example,
        printed=verdict.printed,
    )


def _known(name: Any) -> str:
    if not isinstance(name, str):
        raise ValueError('Give the name of the exercise first, as in check("sigmoid", sigmoid).')
    if name not in _ENTRIES:
        alike = difflib.get_close_matches(name, EXERCISES, 2)
        advice = f"Did you mean {listed(map(repr, alike), 'or')}?" if alike else ""
        raise ValueError(
            f"There is no exercise called {name!r}. {advice or 'exercises.EXERCISES lists them.'}"
        )
    return name


def _status(name: str) -> str:
    return _latest[name].status if _known(name) in _latest else BLANK


def ready(*names: str) -> bool:
    """Whether each of these passed its latest check. If not, print what is still to do."""
    waiting: dict[str, list[str]] = {}
    for name in names:
        if _status(name) != "passed":
            waiting.setdefault(_status(name), []).append(name)
    if waiting:
        print("This cell runs once these exercises pass.")
    for status, group in waiting.items():
        print(f"  {status}: {', '.join(group)}")
    return not waiting


class Summary:
    """The latest result of each of some exercises."""

    def __init__(self, statuses: dict[str, str]) -> None:
        self.statuses = statuses
        self.passed = sum(status == "passed" for status in statuses.values())

    def _lines(self) -> list[str]:
        rows = [f"{MARKS[status]} {name}: {status}" for name, status in self.statuses.items()]
        return [f"{self.passed} of {len(self.statuses)} passed", *rows]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        heading, *rows = map(escape, self._lines())
        done = self.passed == len(self.statuses)
        return panel("<br>".join([f"<b>{heading}</b>", *rows]), "passed" if done else BLANK)


def summary(*names: str) -> Summary:
    """How these exercises stand, or with no names, all that have been checked so far."""
    chosen = names or [name for name in EXERCISES if name in _latest]
    return Summary({name: _status(name) for name in chosen})
