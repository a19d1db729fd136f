"""Judge a function that has no formula against a few examples."""

import contextlib
from collections.abc import Callable
from typing import Any

from helpers.array_types import Arrays

from ..compare import equal
from ..diagnosis import borrowed, explain_error, input_changed
from ..exercises import ByExample
from ..feedback import Example, Finding, Verdict
from ..running import NOTHING_RETURNED, Answer
from ..text import _
from .examples import as_typed, yours


def judge_by_example(exercise: ByExample, answer: Answer) -> Verdict:
    wrong, changed = [], []
    for given in exercise.examples:
        outcome = answer.run(given)
        if outcome.error:
            finding = explain_error(outcome.error, given)
            return Verdict(finding, Example(as_typed(given), {}), printed=outcome.printed)
        if not equal(outcome.value, exercise.right(*given.values())):
            wrong.append((outcome, given))
        changed += outcome.changed
    if not wrong:
        return Verdict(input_changed(changed[0]) if changed else None)
    finding = _cause(exercise, answer.function, [(each.value, given) for each, given in wrong])
    outcome, given = wrong[0]
    results = {yours("result"): outcome.value, _("expected"): exercise.right(*given.values())}
    return Verdict(finding, Example(as_typed(given), as_typed(results)), printed=outcome.printed)


def _cause(
    exercise: ByExample, function: Callable[..., Any], results: list[tuple[Any, Arrays]]
) -> Finding:
    """The first mistake that fits each wrong result, with the arguments that gave it."""
    if results[0][0] is None:
        return NOTHING_RETURNED
    if outside := borrowed(function, exercise.arguments):
        return outside
    for fits, label, text in exercise.mistakes:
        # A test may assume a kind of result that this is not.
        with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
            if all(fits(got, *given.values()) for got, given in results):
                return Finding(label, text)
    text = _("The result is wrong. The checker cannot tell the cause, so compare the two below.")
    return Finding("unknown", text)
