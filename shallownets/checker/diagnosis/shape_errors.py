"""Explain a shape error: run the function again to see which two arrays met, and name them."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..compare import ratio
from ..exercises import Line, TestCase, sources
from ..feedback import Finding
from ..formula import Clash, evaluate
from ..running import being_set, run
from ..text import Text, _
from .candidates import Candidate, either, likeliest, possible
from .evidence import scope, work_out
from .mutations import inlined_mutations, single_mutations
from .source import Source
from .symbol_changes import COMMON, KNOWN, RARE

_OPERATIONS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "matmul": "@"}


class _Watched(np.ndarray):
    """An array that attaches its operands to any shape error that it takes part in."""

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        if "out" in options:
            options["out"] = tuple(map(_plain, options["out"]))
        op = _OPERATIONS.get(ufunc.__name__) if method == "__call__" else None
        return _attempt(op, getattr(ufunc, method), operands, options)

    def __array_function__(self, function: Any, types: Any, operands: Any, options: Any) -> Any:
        if function is np.dot:
            return _attempt("@", np.dot, operands, options)
        return super().__array_function__(function, types, operands, options)

    def dot(self, other: Any, out: Any = None) -> Any:
        return np.dot(self, other)


def _plain(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, _Watched) else value


def _watched(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _watched(entry) for key, entry in value.items()}
    return value.view(_Watched) if isinstance(value, np.ndarray) else value


def _attempt(op: str | None, function: Any, operands: Any, options: Any) -> Any:
    operands = [_plain(operand) for operand in operands]
    try:
        return _watched(function(*operands, **options))
    except ValueError as error:
        if op and len(operands) == 2:
            error.__cause__ = Clash(op, *(np.array(each, float) for each in operands))
        raise


def explain_clash(function: Callable[..., Any], case: TestCase, place: Text) -> Finding | None:
    """What met what at this place, and the likely cause."""
    error = run(function, _watched(case.arguments), repeatable=True).error
    clash = error and error.__cause__
    if not error or not isinstance(clash, Clash):
        return None
    op, left, right = clash.args
    a, b = (_described(operand, case) for operand in (left, right))
    if op == "@":
        fault = _("{place} cannot take the matrix product of {first} and {second}.")
        rule = _(
            "The columns of the first must match the rows of the second, so check the order of the "
            "two and each transpose."
        )
    else:
        fault = _("{place} cannot combine, entry by entry, {first} and {second}.")
        rule = _("Their shapes must match or broadcast, so check the line that made each of them.")
    fault = fault.format(place=place, first=a, second=b)
    source, failed = Source(function, case.lines), being_set(error)
    # The mistake is in the line that failed, or in one that feeds it.
    line = next((each for each in case.lines if each.key == failed), None)
    suspects = [line, *sources(line, case.lines)] if line else case.lines
    for rarity in (KNOWN, COMMON, RARE):
        if candidates := possible(_candidates(clash, case, suspects, rarity), source):
            return either(likeliest(candidates, source), failed).after(fault)
    return Finding("shapes do not fit", rule).after(fault)


def _described(operand: Array, case: TestCase) -> Text | str:
    for suffix, turned in [("", operand), (".T", operand.T)]:
        for name, value in case.values.items():
            if (
                name != "result"
                and operand.size > 1
                and abs((ratio(turned, value) or 0) - 1) < 1e-6
            ):
                return f"{name.removeprefix('new_')}{suffix} {operand.shape}"
    return _("an array of shape {operand}").format(operand=operand.shape)


def _candidates(clash: Clash, case: TestCase, lines: list[Line], rarity: int) -> list[Candidate]:
    found = []
    for line in lines:
        names, onwards = scope(case, line), case.lines[case.lines.index(line) :]
        inlined = inlined_mutations(line, tuple(case.lines), names)
        for variant in [*single_mutations(line, names), *inlined]:
            if variant.rarity != rarity:
                continue
            with contextlib.suppress(ValueError):
                try:
                    value = evaluate(variant.tree, case.values)
                    if np.shape(value) != np.shape(case.values[line.name]):
                        work_out(
                            case, onwards, {line.name: variant.tree}
                        )  # it may clash further on
                except Clash as other:
                    if _alike(clash.args, other.args):
                        found.append(Candidate.of(line, variant))
    return found


def _alike(seen: tuple[Any, ...], expected: tuple[Any, ...]) -> bool:
    """The same operation on the same arrays, wherever a 1/m or a minus sign was put."""
    if seen[0] != expected[0]:
        return False
    orders = [seen[1:], seen[:0:-1]] if seen[0] in "+*" else [seen[1:]]
    return any(all(map(_proportional, order, expected[1:])) for order in orders)


def _proportional(a: Array, b: Array) -> bool:
    both_zero = a.shape == np.shape(b) and not a.any() and not np.any(b)
    return both_zero or bool(ratio(a, b, 1e-3))
