"""Run a formula on every case, and find the first thing that is wrong with it."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..compare import close
from ..diagnosis import (
    Evidence,
    Results,
    changed_in_place,
    diagnose_formula,
    explain_crash,
    first_difference,
    input_changed,
    wrong_entries,
)
from ..exercises import Exercise, TestCase, sources
from ..feedback import Example, Finding, Verdict
from ..running import Answer, Unreadable, read, run
from ..text import _
from .examples import compared, written, yours


def judge_formula(exercise: Exercise, answer: Answer) -> Verdict:
    results: dict[TestCase, dict[str, Array]] = {}
    changed: list[str] = []
    failure = None
    for case in exercise.cases:
        outcome = answer.run(case.arguments)
        try:
            if outcome.error:
                failure = explain_crash(answer.function, case, outcome.error)
                break
            results[case] = _results(exercise, case, outcome.value)
        except Unreadable as problem:
            failure = problem.finding
            break
        changed += outcome.changed
    params = exercise.arguments[0] if exercise.returns_params else None
    spoilt = next((input_changed(name) for name in changed if name != params), None)
    if evidence := _first_fault(exercise, results):
        finding = diagnose_formula(evidence, answer.function)
        if spoilt and finding.mistake == "unknown":
            finding = spoilt
        return Verdict(finding, _example(evidence))
    if failure:
        return Verdict(failure, Example(written(case.given), {}))
    if spoilt:
        return Verdict(spoilt)
    if changed:
        return Verdict(note=changed_in_place(changed[0]))
    return _at_the_extreme(exercise, answer.function)


def _results(exercise: Exercise, case: TestCase, value: Any) -> dict[str, Array]:
    lines = [line for line in case.lines if line.name in case.expected]
    keys = [line.key for line in lines] if case.keyed else None
    found = read(
        value if value is None else exercise.unpack(value), keys, only_these=exercise.returns_params
    )
    return {line.name: found[line.key] for line in lines}


def _first_fault(exercise: Exercise, results: Results) -> Evidence | None:
    faults = []
    for line in exercise.lines:
        for case, given in results.items():
            got = given.get(line.name)
            if got is not None and wrong_entries(exercise, case, line.name, got).any():
                faults.append(Evidence(exercise, line, results, case))
                break
    # A cost of NaN says little, where a wrong gradient beside it may name the cause.
    faults.sort(key=lambda each: each.line.name == "cost" and not np.isfinite(each.mine).all())
    return faults[0] if faults else None


def _at_the_extreme(exercise: Exercise, function: Callable[..., Any]) -> Verdict:
    if exercise.extreme is None:
        return Verdict()
    arguments, note, section = exercise.extreme
    case, outcome = TestCase(exercise, arguments, corner=True), run(function, arguments)
    with contextlib.suppress(Unreadable):
        results = _results(exercise, case, outcome.value)
        got, wanted = results["result"], case.expected["result"]
        if np.isfinite(got).all() and not outcome.overflowed:
            if got.shape == wanted.shape and close(got, wanted, 1e-4).all():
                return Verdict()
            evidence = Evidence(exercise, exercise.lines[-1], {case: results}, case)
            return Verdict(first_difference(evidence), _example(evidence))
    return Verdict(note=Finding("", note, section))


def _example(evidence: Evidence) -> Example:
    """The inputs that this quantity is made from, and the two results."""
    case, line = evidence.case, evidence.line
    needed = line.ingredients.union(
        *(step.ingredients for step in sources(line, case.lines, case.expected.keys()))
    )
    known = case.given | {k: v for k, v in case.expected.items() if k != line.name}
    inputs = {name: value for name, value in known.items() if name in needed} or case.given
    mine = yours(line.name) if line.name == line.key else _("your new {name}").format(name=line.key)
    results = compared(mine, evidence.mine, evidence.wanted)
    return Example(written(inputs), results)
