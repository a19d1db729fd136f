"""Run a function on every probe, and find the first thing that is wrong with it."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from .._types import Array
from . import patterns
from .clashes import explain_clash
from .errors import being_set, explain_error, is_blank, where, wrong_signature
from .evidence import Answers, Evidence, wrong_entries
from .exercise import Exercise, Probe
from .feedback import Example, Finding, Verdict, written
from .matching import Matcher
from .outsiders import borrowed, ignored_argument
from .results import Unreadable, close, read
from .running import Outcome, run

_IN_PLACE = (
    "It also changes the `params` that it is given, so copy them first to keep the old ones."
)


def judge(exercise: Exercise, function: Callable[..., Any]) -> Verdict:
    if finding := wrong_signature(function, exercise.arguments):
        return Verdict(finding)
    outcomes: dict[Probe, Outcome] = {}
    answers: dict[Probe, dict[str, Array]] = {}
    failure = None
    for probe in exercise.probes:
        outcome = outcomes[probe] = run(function, probe.arguments)
        if is_blank(outcome.error):
            return Verdict(attempted=False)
        try:
            if outcome.error:
                failure = _crash(exercise, function, probe, outcome.error)
                break
            answers[probe] = _answers(exercise, probe, outcome.value)
        except Unreadable as problem:
            failure = problem.finding
            break
    printed = outcomes[exercise.probes[0]].printed
    changed = _changed_input(exercise, outcomes, answers)
    if evidence := _first_fault(exercise, answers):
        finding = _diagnose(evidence, function)
        if changed and finding.mistake == "unknown":
            finding = changed
        return Verdict(finding, _example(evidence), printed=printed)
    if failure:
        return Verdict(failure, Example(written(probe.given), {}), printed=printed)
    if changed:
        return Verdict(changed, printed=printed)
    if exercise.returns_params and any(_altered(p, each) for p, each in outcomes.items()):
        return Verdict(note=Finding("", _IN_PLACE), printed=printed)
    return _at_the_extreme(exercise, function)._replace(printed=printed)


def _answers(exercise: Exercise, probe: Probe, value: Any) -> dict[str, Array]:
    lines = [line for line in probe.lines if line.name in probe.expected]
    keys = [line.key for line in lines] if probe.keyed else None
    found = read(value, keys, only_these=exercise.returns_params)
    return {line.name: found[line.key] for line in lines}


def _first_fault(exercise: Exercise, answers: Answers) -> Evidence | None:
    for line in exercise.lines:
        for probe, given in answers.items():
            got = given.get(line.name)
            if got is not None and wrong_entries(exercise, probe, line.name, got).any():
                return Evidence(exercise, line, answers, probe)
    return None


def _diagnose(evidence: Evidence, function: Callable[..., Any]) -> Finding:
    """The simplest explanation that fits every probe."""
    if outside := borrowed(function, _symbols(evidence.probe)):
        return evidence.finding(*outside)
    matcher = Matcher(evidence)

    def ignored() -> Finding | None:
        found = ignored_argument(function, evidence.probe.arguments)
        return found and evidence.finding(found.mistake, found.text)

    steps: list[Callable[[], Finding | None]] = [
        matcher.known,
        lambda: patterns.one_value(evidence),
        lambda: patterns.arrangement(evidence),
        lambda: patterns.inexact(evidence),
        matcher.factor,
        lambda: patterns.another_quantity(evidence),
        matcher.common,
        lambda: patterns.collapsed(evidence),
        matcher.rare,
        lambda: patterns.some_examples(evidence),
        matcher.slip_and_more,
        matcher.rescaled_part,
        lambda: patterns.distortion(evidence),
        matcher.double,
        lambda: patterns.not_finite(evidence),
        ignored,
        lambda: patterns.partly_right(evidence),
    ]
    if evidence.probe.corner:  # right on every ordinary probe, so no simple slip
        steps = steps[-1:]
    found = next(filter(None, (step() for step in steps)), None)
    return found or patterns.first_difference(evidence)


def _symbols(probe: Probe) -> list[str]:
    return [*probe.arguments, *probe.values, *(line.key for line in probe.lines)]


def _crash(
    exercise: Exercise, function: Callable[..., Any], probe: Probe, error: BaseException
) -> Finding:
    if isinstance(error, ValueError | IndexError | KeyError):
        if outside := borrowed(function, _symbols(probe)):
            opening = f"{where(error)} fails on the checker's input"
            return Finding(outside[0], f"{opening}. {outside[1]}.")
        if clash := explain_clash(function, probe):
            fault, finding = clash
            return finding._replace(text=f"{where(error)} {fault}. {finding.text}.")
    sections = {line.key: line.section for line in probe.lines}
    return explain_error(error, probe.arguments)._replace(section=sections.get(being_set(error)))


def _altered(probe: Probe, outcome: Outcome) -> list[str]:
    """The arguments that the function did not leave as it found them."""

    def equal(before: Any, after: Any) -> bool:
        if isinstance(before, dict):
            return all(key in after and equal(before[key], after[key]) for key in before)
        return np.array_equal(before, after)

    names = [k for k, value in probe.arguments.items() if not equal(value, outcome.arguments[k])]
    if len(outcome.arguments.get("params", ())) > len(probe.arguments.get("params", ())):
        names.append("params")
    return names


def _changed_input(
    exercise: Exercise, outcomes: dict[Probe, Outcome], answers: Answers
) -> Finding | None:
    for probe in answers:
        for name in _altered(probe, outcomes[probe]):
            if not (name == "params" and exercise.returns_params):
                return Finding(
                    "input changed",
                    f"Your function changes its input `{name}`, which the caller still needs. "
                    "Assigning into an array, or using `-=` or `*=` on it, alters the original, "
                    "so build a new one.",
                )
    return None


def _at_the_extreme(exercise: Exercise, function: Callable[..., Any]) -> Verdict:
    if exercise.extreme is None:
        return Verdict()
    arguments, note, section = exercise.extreme
    probe, outcome = Probe(exercise, arguments, corner=True), run(function, arguments)
    with contextlib.suppress(Unreadable):
        answers = _answers(exercise, probe, outcome.value)
        got, wanted = answers["result"], probe.expected["result"]
        if np.isfinite(got).all() and not outcome.overflowed:
            if got.shape == wanted.shape and close(got, wanted, 1e-4).all():
                return Verdict()
            evidence = Evidence(exercise, exercise.lines[-1], {probe: answers}, probe)
            return Verdict(patterns.first_difference(evidence), _example(evidence))
    return Verdict(note=Finding("", note, section))


def _example(evidence: Evidence) -> Example:
    """The inputs that this quantity is made from, and the two answers."""
    probe, line = evidence.probe, evidence.line
    needed = set(line.ingredients)
    for step in reversed(probe.lines):
        if step.name in needed and step.name not in probe.expected:
            needed |= step.ingredients
    known = probe.given | {k: v for k, v in probe.expected.items() if k != line.name}
    inputs = {name: value for name, value in known.items() if name in needed} or probe.given
    results = {f"your {line.name.replace('_', ' ')}": evidence.mine, "expected": evidence.wanted}
    alike = evidence.mine.shape == evidence.wanted.shape
    subtle = alike and close(evidence.mine, evidence.wanted, 2e-4).all()
    return Example(written(inputs), written(results, 8 if subtle else 4))
