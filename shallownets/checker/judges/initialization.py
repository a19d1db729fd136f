"""Judge `network.initialize`, which has no one right answer, by its shapes and its statistics."""

from collections.abc import Sequence

from helpers import network

from ..diagnosis import explain_error, wrong_shape, wrong_values
from ..feedback import Example, Verdict
from ..running import Answer, Unreadable, read
from ..sections import COPIED_NAME, RANDOM
from .examples import written, yours

# The first is shown. The others give enough draws to measure, and tell a scale from a formula.
_SIZES = [(2, 3, 1), (5, 600, 1), (11, 150, 2)]  # n_x, n_h, n_y


def judge_initialization(
    names: Sequence[str], answer: Answer, any_small_scale: bool = False
) -> Verdict:
    """`names` are the sizes that the function takes. With no n_y, there is one output."""
    draws, example = [], None
    for n_x, n_h, n_y in _SIZES:
        sizes = dict(zip(names, (n_x, n_h, n_y), strict=False))
        outcome = answer.run(sizes)
        if outcome.error:
            return Verdict(explain_error(outcome.error, sizes))
        right = network.initialize(n_x, n_h)
        right |= {name: right[name].repeat(sizes.get("n_y", 1), 0) for name in ("W2", "b2")}
        try:
            params = read(outcome.value, list(right), only_these=True)
        except Unreadable as problem:
            section = COPIED_NAME if problem.finding.mistake == "missing key" else None
            return Verdict(problem.finding._replace(section=section))
        example = example or Example(written(sizes), written({yours(k): params[k] for k in params}))
        for name, value in params.items():
            if value.shape != right[name].shape:
                finding = wrong_shape(answer.function, sizes, name, value.shape, right[name].shape)
                return Verdict(finding._replace(section=finding.section or RANDOM), example)
        draws.append(params)
    fault = wrong_values(draws[1:], any_small_scale)
    return Verdict(fault, example) if fault else Verdict()
