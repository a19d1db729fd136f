"""Try the explanations of a wrong formula, with the simplest first."""

from collections.abc import Callable
from typing import Any

from ..feedback import Finding
from ..running import run
from ..text import _
from . import patterns
from .evidence import Evidence
from .formula_search import FormulaSearch
from .globals_used import borrowed, ignored_argument, outside_values
from .source import Source


def diagnose_formula(evidence: Evidence, function: Callable[..., Any]) -> Finding:
    if outside := borrowed(function, evidence.case.symbols):
        return evidence.finding(outside.mistake, outside.text)
    source = Source(function, evidence.case.lines)
    search = FormulaSearch(evidence, source)
    steps: list[Callable[[], Finding | None]] = [
        search.known,
        lambda: patterns.one_value(evidence, source),
        lambda: patterns.arrangement(evidence),
        lambda: patterns.inexact(evidence),
        search.factor,
        lambda: patterns.another_quantity(evidence),
        search.common,
        lambda: patterns.collapsed(evidence),
        search.rare,
        search.inlined,
        lambda: patterns.some_examples(evidence),
        search.mutation_and_more,
        search.rescaled_part,
        lambda: patterns.distortion(evidence),
        search.double,
        lambda: patterns.another_quantity(evidence, its_own_steps=True),
        lambda: patterns.not_finite(evidence, source),
        lambda: _ignored(evidence, function),
        lambda: patterns.partly_right(evidence),
    ]
    if evidence.case.corner:  # right on every ordinary case, so no simple mistake
        steps = steps[-1:]
    found = next(filter(None, (step() for step in steps)), None)
    return found or patterns.first_difference(evidence)


def _ignored(evidence: Evidence, function: Callable[..., Any]) -> Finding | None:
    arguments = evidence.case.arguments
    # A right answer may do without one of its dictionaries.
    names = [name for name, value in arguments.items() if not isinstance(value, dict)]
    name = ignored_argument(lambda given: run(function, given).value, arguments, names)
    if not name:
        return None
    text = _(
        "It does not change when the argument {name} does, so perhaps a fixed value or another "
        "quantity is used in its place."
    )
    if outside := list(outside_values(function)):
        text = _(
            "It does not change when the argument {name} does, so perhaps the global variable "
            "`{other}` is used in its place."
        ).format(other=outside[0])
    return evidence.finding(f"{name} ignored", text.format(name=name))
