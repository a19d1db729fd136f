"""How an exercise is described."""

import functools
import inspect
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from helpers.array_types import Arrays

from ..formula import Tree, evaluate, names_in, parse
from ..running import public_name
from ..sections import Section
from ..text import Text


class Mistake(NamedTuple):
    """A well-known wrong line. `cause` completes “That is what happens when …”."""

    formula: str | Callable[[Arrays], Any]
    label: str
    cause: Text
    section: Section | None = None


@dataclass(frozen=True, eq=False)
class Line:
    """One named step, in each of its usual spellings, with the commonest first."""

    name: str
    spellings: Sequence[str]
    section: Section
    mistakes: Sequence[Mistake] = ()
    shape_advice: Text | None = None  # for right numbers in the wrong shape
    shape_section: Section | None = None
    factor_section: Section | None = None  # for a wrong or missing 1/m
    term_section: Section | None = None  # for a mistake in the terms that this line sums

    @property
    def key(self) -> str:
        """A result that replaces an input is named `new_w`, and returned under "w"."""
        return self.name.removeprefix("new_")

    def renamed(self, name: str, A: str) -> "Line":
        """This line as a step of a longer function, in which the probabilities are called `A`."""

        def text(old: str) -> str:
            return re.sub(r"\bA\b", A, old)

        def formula(old: Any) -> Any:
            return text(old) if type(old) is str else lambda given: old(given | {"A": given[A]})

        mistakes = [
            m._replace(formula=formula(m.formula), cause=m.cause.replacing({"A": A}))
            for m in self.mistakes
        ]
        return replace(self, name=name, spellings=[*map(text, self.spellings)], mistakes=mistakes)

    @functools.cached_property
    def trees(self) -> list[Tree]:
        return [parse(spelling) for spelling in self.spellings]

    @functools.cached_property
    def ingredients(self) -> set[str]:
        return {name for tree in self.trees for name in names_in(tree)}


class Extreme(NamedTuple):
    """An input at which the formula as printed breaks down. That earns a note, not a failure."""

    arguments: Arrays
    note: Text
    section: Section


@dataclass(frozen=True, eq=False)
class Exercise:
    """The helper decides what is right. The lines serve only to explain what is wrong."""

    helper: Callable[..., Any]
    inputs: Callable[[], list[Arrays]]
    lines: Sequence[Line]
    corners: Sequence[Arrays] = ()  # judged, but too special to diagnose from
    also_right: Callable[[Arrays, Any], Any] | None = None  # which entries may differ
    extreme: Extreme | None = None
    returns_params: bool = False  # so it may work in place, and may not add keys
    unpack: Callable[[Any], Any] = lambda value: value  # several results, as one dictionary
    replaces: str = ""  # the helper that may not be called, if that is not `helper`
    topic: Section | None = None  # where to read, if not at the first line

    @property
    def own_helper(self) -> str:
        return self.replaces or public_name(self.helper.__module__, self.helper.__name__)

    @property
    def section(self) -> Section:
        return self.topic or self.lines[0].section

    @functools.cached_property
    def arguments(self) -> list[str]:
        parameters = inspect.signature(self.helper).parameters.values()
        return [each.name for each in parameters if each.default is each.empty]

    @functools.cached_property
    def cases(self) -> list["TestCase"]:
        ordinary = [TestCase(self, arguments) for arguments in self.inputs()]
        return ordinary + [TestCase(self, arguments, corner=True) for arguments in self.corners]


class TestCase:
    """One input, the helper's answer to it, and every named value on the way."""

    def __init__(self, exercise: Exercise, arguments: Arrays, corner: bool = False) -> None:
        self.corner = corner
        self.arguments = {name: arguments[name] for name in exercise.arguments}
        answer = exercise.helper(**self.arguments)
        self.keyed = isinstance(answer, dict)
        answers = answer if self.keyed else {exercise.lines[-1].key: answer}
        self.expected = {
            line.name: np.asarray(answers[line.key], float)
            for line in exercise.lines
            if line.key in answers
        }
        self.given: Arrays = {}
        for name, value in self.arguments.items():
            self.given |= value if isinstance(value, dict) else {name: value}
        self.sizes = _sizes(self.given)
        self.values = self.given | {name: float(size) for name, size in self.sizes.items()}
        self.lines = [line for line in exercise.lines if self._can_work_out(line)]

    @property
    def symbols(self) -> list[str]:
        return [*self.arguments, *self.values, *(line.key for line in self.lines)]

    def _can_work_out(self, line: Line) -> bool:
        if line.name in self.expected:
            self.values[line.name] = self.expected[line.name]
        elif line.ingredients <= self.values.keys():
            self.values[line.name] = evaluate(line.trees[0], self.values)
        return line.name in self.values


def sources(line: Line, lines: Sequence[Line], stop: Collection[str] = ()) -> list[Line]:
    """The earlier lines that feed this one, however indirectly, but not those named in `stop`."""
    needed, found = set(line.ingredients), []
    for earlier in reversed(lines[: lines.index(line)]):
        if earlier.name in needed and earlier.name not in stop:
            needed |= earlier.ingredients
            found.append(earlier)
    return found[::-1]


def _sizes(given: Arrays) -> dict[str, int]:
    axes = [("m", name, 1) for name in ("A", "A2", "X", "X_train")] + [("m", "images", 0)]
    axes += [("n_x", "X", 0), ("n_h", "W1", 0)]
    return {size: given[name].shape[axis] for size, name, axis in axes if name in given}
