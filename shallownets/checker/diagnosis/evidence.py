"""The first quantity that went wrong, with all that is known about it."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.array_types import Array, Arrays

from ..compare import close, ratio, same
from ..exercises import Exercise, Line, TestCase, sources
from ..feedback import Finding
from ..formula import Clash, Tree, evaluate, shown
from ..sections import Section
from ..text import Text, _, happens_when, listed

Results = Mapping[TestCase, Mapping[str, Array]]
_SIDES = {
    ("negative",): _("{subject} is {negative} for negative z."),
    ("positive",): _("{subject} is {positive} for positive z."),
    ("negative", "positive"): _(
        "{subject} is {negative} for negative z and {positive} for positive z."
    ),
}


def wrong_entries(exercise: Exercise, case: TestCase, name: str, got: Array) -> Array:
    """Where `got` is wrong. A wrong shape is wrong everywhere."""
    wanted = case.expected[name]
    if got.shape != wanted.shape:
        return np.array(True)
    right = close(got, wanted)
    if exercise.also_right and name in ("result", "cost"):
        right = right | exercise.also_right(case.values, got)
    return ~right


def scope(case: TestCase, line: Line) -> tuple[str, ...]:
    """The arrays and numbers that a learner has to hand on reaching this line."""
    earlier = case.lines[: case.lines.index(line)]
    return (*case.given, *(each.name for each in earlier if each.name == each.key))


def work_out(case: TestCase, lines: list[Line], changes: Mapping[str, Tree]) -> Arrays:
    values = dict(case.values)
    for line in lines:
        values[line.name] = evaluate(changes.get(line.name) or line.trees[0], values)
    return values


def _straight_line(z: Array, values: Array) -> str:
    if z.size < 3 or not np.isfinite(values).all():
        return ""
    slope = values[0] / z[0]
    if close(values, values[0]).all():
        return shown(float(f"{values[0]:z.4g}"))
    if close(values, slope * z).all():
        return {"1": "z", "-1": "−z"}.get(f"{slope:.4g}", f"{shown(float(f'{slope:.4g}'))} z")
    return ""


@dataclass
class Evidence:
    exercise: Exercise
    line: Line
    results: Results
    case: TestCase  # the first on which it is wrong

    @functools.cached_property
    def got(self) -> dict[TestCase, Array]:
        """The learner's value on each ordinary case, with the faulty one first."""
        cases = [self.case, *(case for case in self.results if not case.corner)]
        name = self.line.name
        return {each: self.results[each][name] for each in cases if name in each.expected}

    @property
    def mine(self) -> Array:
        return self.got[self.case]

    @property
    def wanted(self) -> Array:
        return self.case.expected[self.line.name]

    def everywhere(self, test: Callable[[Array, Array], Any]) -> bool:
        """Whether test(got, expected) holds on every case."""
        return all(test(got, case.expected[self.line.name]) for case, got in self.got.items())

    @functools.cached_property
    def right(self) -> list[Line]:
        """The results that the learner has right."""
        given = self.results[self.case]
        return [
            line
            for line in self.case.lines
            if line.name in given
            and not wrong_entries(self.exercise, self.case, line.name, given[line.name]).any()
        ]

    @functools.cached_property
    def suspects(self) -> list[Line]:
        """This line, after any unreturned step that feeds it and that no earlier result clears."""
        lines = self.case.lines
        earlier = lines[: lines.index(self.line)]
        right = [line for line in earlier if line in self.right]
        cleared = {source.name for line in right for source in sources(line, lines)}
        return [*sources(self.line, lines, cleared | self.case.expected.keys()), self.line]

    def outcome(self, case: TestCase, changes: Mapping[str, Tree]) -> Any:
        """What this quantity would be with these lines changed, or None if they cannot run."""
        if not changes:
            return case.expected[self.line.name]
        lines = self.suspects if changes.keys() - {self.line.name} else [self.line]
        try:
            return work_out(case, lines, changes)[self.line.name]
        except (Clash, ValueError):
            return None

    @functools.cached_property
    def sides(self) -> Text | None:
        """What a function of z does on its wrong sides of 0, where those are straight lines."""
        if "z" not in self.case.given or not self.everywhere(lambda a, b: a.shape == b.shape):
            return None
        z = np.concatenate([case.given["z"] for case in self.got], None)
        got = np.concatenate(list(self.got.values()), None)
        wanted = np.concatenate([case.expected["result"] for case in self.got], None)
        found = {
            name: _straight_line(z[side], got[side])
            for name, side in [("negative", z < 0), ("positive", z > 0)]
            if not close(got[side], wanted[side]).all()
        }
        return _SIDES[tuple(found)].format(**found) if found and all(found.values()) else None

    @property
    def _overall(self) -> Text:
        single = self.mine.size <= 1
        if not np.isfinite(self.mine).all():
            return (
                _("{subject} is not finite.")
                if single
                else _("{subject} contains infinity or NaN.")
            )
        k = ratio(self.mine, self.wanted)
        if k and len(self.got) > 1 and self.everywhere(lambda a, b: same(a, k * b, 1e-4)):
            if abs(k + 1) < 1e-3:
                return _("{subject} has the wrong sign.")
            return _("{subject} is out by a factor of {factor:.4g}.").format(factor=k)
        return (
            _("{subject} has the wrong value.") if single else _("{subject} has the wrong values.")
        )

    @property
    def _wrong_shape(self) -> Text | None:
        got, wanted = self.mine.shape, self.wanted.shape
        fault = _("{subject} has shape {got}, where it should have shape {wanted}.")
        if not got:
            fault = _("{subject} is a single number, where it should have shape {wanted}.")
        elif not wanted:
            fault = _("{subject} has shape {got}, where it should be a single number.")
        return None if got == wanted else fault.format(got=got, wanted=wanted)

    def finding(
        self,
        label: str,
        text: Text | str,
        section: Section | None = None,
        fault: Text | None = None,
    ) -> Finding:
        """A sentence on what is wrong, and then `text`. A `fault` leaves its {subject} open."""
        fault = self._wrong_shape or fault or self.sides or self._overall
        return Finding(label, text, section or self.line.section).after(self._opening(fault))

    def _opening(self, fault: Text) -> Text:
        line, lines = self.line, self.case.lines
        before = [each.key for each in lines[: lines.index(line)] if each in self.right]
        if before and not self.exercise.returns_params:
            several = _("Your {names} are right, but {fault}")
            sentence = several if len(before) > 1 else _("Your {names} is right, but {fault}")
            return sentence.format(names=listed(before), fault=fault.format(subject=line.key))
        subject = _("Your {name}") if line.name == line.key else _("Your new {name}")
        subject = _("The result") if line.name == "result" else subject.format(name=line.key)
        return fault.format(subject=subject)

    def because(
        self, label: str, cause: Text, section: Section | None = None, fault: Text | None = None
    ) -> Finding:
        return self.finding(label, happens_when(cause), section, fault)
