"""Signs that can be read from a wrong answer without knowing how it was written."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..compare import close, ratio, same
from ..exercises import TestCase
from ..feedback import Finding
from ..formula import parse
from ..text import Text, _
from .evidence import Evidence, wrong_entries
from .source import Source


def arrangement(evidence: Evidence) -> Finding | None:
    """The right numbers, wrongly laid out."""
    line = evidence.line
    if same(evidence.mine, evidence.wanted, 1e-4):  # laid out rightly, and merely inexact
        return None
    if evidence.everywhere(lambda got, wanted: got.ndim == 2 and same(got, wanted.T, 1e-4)):
        text = _(
            "The numbers are right, but it is transposed, by a stray `.T` or by a product taken in "
            "the other order."
        )
        return evidence.finding("transposed", text)
    if evidence.everywhere(lambda got, wanted: same(got.ravel(), wanted.ravel(), 1e-4)):
        flat = evidence.mine.ndim < evidence.wanted.ndim
        # A line's own advice is about a lost axis, or about one plain number.
        advice = line.shape_advice if flat or not evidence.wanted.ndim else None
        text = advice or (
            _(
                "The numbers are right: look for a `squeeze`, `ravel`, index or flat list that "
                "loses an axis."
            )
            if flat
            else _(
                "The numbers are right: look for a `reshape`, or a pair of square brackets, that "
                "should not be there."
            )
        )
        if flat:
            return evidence.finding("axis lost", text, line.shape_section)
        return evidence.finding("wrong shape", text)
    return None


def inexact(evidence: Evidence) -> Finding | None:
    """So nearly right that two mistakes which cancel would fit as well, and must not be blamed."""
    for digits in range(6):
        if evidence.everywhere(lambda got, a: same(got, a.round(digits), 1e-9)):  # noqa: B023
            cause = {
                0: _("it is rounded to whole numbers"),
                1: _("it is rounded to 1 decimal place"),
            }.get(digits, _("it is rounded to {digits} decimal places"))
            return evidence.because("rounded", cause.format(digits=digits))
    if not evidence.everywhere(lambda got, wanted: same(got, wanted, 3e-4)):
        return None
    text = _(
        "Look for rounding on the way, a small added number, or a constant with too few digits."
    )
    if any("exp" in spelling for spelling in evidence.line.spellings):
        text = _(
            "Look for rounding on the way, a small added number, or a constant with too few "
            "digits, such as 2.718 for e."
        )
    return evidence.finding("inexact", text, fault=_("{subject} is very close, but not exact."))


def another_quantity(evidence: Evidence, its_own_steps: bool = False) -> Finding | None:
    """The right value of something else, as when two keys are exchanged."""
    line = evidence.line
    for other in evidence.case.lines:
        fed = {other.name} == line.ingredients and other.name in evidence.case.expected
        if fed and same(evidence.results[evidence.case][other.name], evidence.mine):
            continue  # a step was skipped, which the mistakes describe better
        if other is not line and all(
            same(got, case.values[other.name]) for case, got in evidence.got.items()
        ):
            own = other.name not in evidence.case.expected and other.name in line.ingredients
            if own and not its_own_steps:
                continue
            text = _(
                "It holds the values of {name}, as when a line is copied with its names unchanged, "
                "or a key is given the wrong variable."
            ).format(name=other.key)
            return evidence.finding(f"{other.key} for {line.key}", text)
    for name in evidence.case.given if evidence.case.keyed else ():
        if all(same(got, case.given.get(name)) for case, got in evidence.got.items()):
            text = _(
                "It is just the input {name}, so the rest is left out, or it has the wrong key."
            ).format(name=name)
            return evidence.finding(f"{name} for {line.key}", text)
    return None


def collapsed(evidence: Evidence) -> Finding | None:
    """A sum, a mean or one entry, where every entry was wanted."""
    if evidence.mine.size >= evidence.wanted.size:
        return None
    inputs = [value for value in evidence.case.given.values() if np.ndim(value)]
    if len(inputs) == evidence.mine.ndim == 1 and np.isin(evidence.mine, inputs[0]).all():
        masks = (np.greater, np.less)
        cuts = [mask(inputs[0], level) for mask in masks for level in (0, 0.5)]
        if any(same(evidence.mine, inputs[0][cut]) for cut in cuts):
            cause = _(
                "a comparison inside square brackets picks out some entries and drops the rest"
            )
            return evidence.because("entries dropped", cause)
    ways: list[tuple[Callable[[Array], Any], str, Text]] = [
        (np.sum, "summed", _("its entries are summed, though each should be kept")),
        (np.mean, "averaged", _("its entries are averaged, though each should be kept")),
        (
            np.max,
            "max for maximum",
            _("only the largest entry is kept, as `np.max` or `any` would"),
        ),
        (
            np.min,
            "smallest entry",
            _("only the smallest entry is kept, as `np.min` or `all` would"),
        ),
        (lambda a: a.sum(0), "summed", _("it is summed down its columns")),
        (lambda a: a.sum(1), "summed", _("it is summed along its rows")),
        (lambda a: a.mean(0), "averaged", _("it is averaged down its columns")),
        (lambda a: a.mean(1), "averaged", _("it is averaged along its rows")),
        (
            lambda a: a.flat[0],
            "first only",
            _("only the first entry is kept, as when `return` is inside a loop"),
        ),
        (
            lambda a: a.flat[-1],
            "last only",
            _("only the last entry is kept, as when a loop overwrites its result each time"),
        ),
        (
            lambda a: a[0],
            "first only",
            _("only the first row is kept, as when `return` is inside a loop"),
        ),
        (
            lambda a: a[:, 0],
            "first only",
            _("only the first column is kept, as when `return` is inside a loop"),
        ),
        (
            lambda a: a[:, -1],
            "last only",
            _("only the last column is kept, as when a loop overwrites its result each time"),
        ),
    ]
    for shrink, label, cause in ways:
        pairs = [(got, p.expected[evidence.line.name]) for p, got in evidence.got.items()]
        if all(same(got.ravel(), np.ravel(shrink(wanted)), 1e-4) for got, wanted in pairs):
            return evidence.because(label, cause)
    return None


def some_examples(evidence: Evidence) -> Finding | None:
    """A mean that a loop took over only some of the examples."""
    if "m" not in evidence.line.ingredients:
        return None
    parts = [
        (slice(-1, None), _("only the last example counts, as when a loop has `=` for `+=`")),
        (slice(1), _("only the first example counts, as when `return` is inside the loop")),
        (slice(-1), _("the last example is left out, as when a loop stops one short")),
        (slice(1, None), _("the first example is left out, as when a loop starts at 1")),
    ]

    def fits(case: TestCase, got: Array, part: slice) -> bool:
        def cut(value: Any) -> Any:
            return {k: cut(v) for k, v in value.items()} if type(value) is dict else value[:, part]

        per_example = ("X", "Y", "A", "A2", "cache")
        given = {k: cut(v) if k in per_example else v for k, v in case.arguments.items()}
        answer = evidence.exercise.helper(**given)
        mean = np.asarray(answer[evidence.line.key] if case.keyed else answer)
        share = given["Y"].size / case.sizes["m"]
        return same(got, mean, 1e-4) or same(got, np.asarray(mean * share), 1e-4)

    for part, cause in parts:
        if all(fits(case, got, part) for case, got in evidence.got.items()):
            return evidence.because("examples left out", cause)
    return None


def one_value(evidence: Evidence, source: Source) -> Finding | None:
    """So many mistakes give all zeros, or all NaN, that none of them can be singled out."""
    if not evidence.mine.size:
        return evidence.finding("empty", _("It is empty, so nothing was ever put into it."))
    value = evidence.mine.item(0)
    if len(evidence.got) < 2 or not evidence.everywhere(lambda got, _: close(got, value).all()):
        return None
    if not np.isfinite(value):
        return not_finite(evidence, source)
    if evidence.mine.shape != evidence.wanted.shape:
        text = _(
            "It is also always {value:z.4g}, where each entry should depend on the input."
        ).format(value=value)
        return evidence.finding("constant", text)
    text = (
        _(
            "Look for terms that cancel (missing brackets), a product with a 0 in it, zeros that "
            "are never filled in, or a fraction cut to a whole number (`//`)."
        )
        if value == 0
        else _("Look for terms that cancel, or a value that overwrites the rest.")
    )
    return evidence.finding(
        "constant",
        text,
        fault=_("{subject} is always {value:z.4g}, whatever the input.").format(value=value),
    )


def not_finite(evidence: Evidence, source: Source) -> Finding | None:
    if np.isfinite(evidence.mine).all():
        return None
    fault = _("{subject} contains an infinite value.")
    if np.isnan(evidence.mine).any():
        fault = _("{subject} contains NaN (not a number).")
    cause = _("something is divided by 0, or a log, root or power meets a negative number or 0")
    if any(source.holds(parse(part)) for part in ("log(Y)", "log(1 - Y)")):
        cause = _("a log meets 0 or a negative number, as when it is taken of Y in place of A")
    return evidence.because("not finite", cause, evidence.line.term_section, fault)


def distortion(evidence: Evidence) -> Finding | None:
    """The right answer, with something done to it afterwards."""
    if not evidence.everywhere(lambda got, wanted: got.shape == wanted.shape):
        return None
    if evidence.everywhere(lambda got, wanted: same(got, np.trunc(wanted))):
        cause = _("the fractions are cut off, as in an array of whole numbers")
        return evidence.because("whole numbers", cause)
    low, high = (f([f(got) for got in evidence.got.values()]) for f in (np.min, np.max))
    if low < high and evidence.everywhere(lambda got, wanted: same(got, wanted.clip(low, high))):
        limit = high if evidence.everywhere(lambda _, wanted: wanted.min() >= low - 1e-6) else low
        return evidence.because(
            "clipped", _("it is clipped, so that it never passes {limit:.4g}").format(limit=limit)
        )
    gap = (evidence.mine - evidence.wanted).item(0)
    if len(evidence.got) > 1 and evidence.everywhere(lambda got, a: same(got, a + gap)):
        fault = (
            _("{subject} is always {gap:.4g} too high.")
            if gap > 0
            else _("{subject} is always {gap:.4g} too low.")
        ).format(gap=abs(gap))
        return evidence.because("constant added", _("a constant is added or left out"), fault=fault)
    gaps = {case: got - case.expected[evidence.line.name] for case, got in evidence.got.items()}
    for name, value in evidence.case.given.items():
        k = ratio(gaps[evidence.case], value)
        if k and all(same(gap, k * case.given.get(name, np.nan)) for case, gap in gaps.items()):
            return evidence.because(
                "extra term",
                _("an extra term, {factor:.4g} times {name}, is added").format(factor=k, name=name),
            )
    if "images" in evidence.case.given and evidence.everywhere(ratio):
        return evidence.because("rescaled", _("the pixels are rescaled, which is a separate step"))
    if evidence.everywhere(lambda got, a: same(np.sort(got, None), np.sort(a, None))):
        cause = _("the right numbers are put in the wrong places, as by a reshape or a reversal")
        return evidence.because("scrambled", cause)
    return None


def partly_right(evidence: Evidence) -> Finding | None:
    """Right for some entries, and wrong for a group that has a name."""
    if not evidence.everywhere(lambda got, wanted: got.shape == wanted.shape and got.ndim == 2):
        return None
    wrong = {
        case: wrong_entries(evidence.exercise, case, evidence.line.name, got)
        for case, got in evidence.got.items()
    }

    def index(shape: tuple[int, ...], axis: int) -> Array:
        return np.indices(shape)[axis]

    loop = _(
        "It is right everywhere else, so check the range of any loop, and that `return` comes "
        "after it."
    )
    special = _("It is right everywhere else, so look at how that case is handled.")
    cap = _("It is right everywhere else, so look for a cap or a clip.")
    term = _("It is right everywhere else, so look at the term for that label.")
    groups: list[tuple[Callable[..., Any], str, Text, Text]] = [
        (
            lambda s, z, **_: z == 0,
            "wrong at exactly z = 0",
            _("{subject} is wrong only at exactly z = 0."),
            special,
        ),
        (
            lambda s, A, **_: A == 0.5,
            "wrong at exactly 0.5",
            _("{subject} is wrong only at exactly 0.5."),
            special,
        ),
        (
            lambda s, **_: index(s, 1) == s[1] - 1,
            "wrong in the last column",
            _("{subject} is wrong only in the last column."),
            loop,
        ),
        (
            lambda s, **_: index(s, 1) == 0,
            "wrong in the first column",
            _("{subject} is wrong only in the first column."),
            loop,
        ),
        (
            lambda s, z, **_: abs(z) > 4,
            "wrong for very large z",
            _("{subject} is wrong only for very large z."),
            cap,
        ),
        (
            lambda s, z, **_: z < 0,
            "wrong for negative z",
            _("{subject} is wrong only for negative z."),
            special,
        ),
        (
            lambda s, z, **_: z > 0,
            "wrong for positive z",
            _("{subject} is wrong only for positive z."),
            special,
        ),
        (
            lambda s, Y, **_: Y == 0,
            "wrong where y = 0",
            _("{subject} is wrong only where y = 0."),
            term,
        ),
        (
            lambda s, Y, **_: Y == 1,
            "wrong where y = 1",
            _("{subject} is wrong only where y = 1."),
            term,
        ),
        (
            lambda s, **_: index(s, 0) > 0,
            "wrong after the first row",
            _("{subject} is wrong only after the first row."),
            loop,
        ),
        (
            lambda s, **_: index(s, 1) > 0,
            "wrong after the first column",
            _("{subject} is wrong only after the first column."),
            loop,
        ),
    ]
    for members, label, fault, advice in groups:
        try:
            inside = {case: members(mask.shape, **case.given) for case, mask in wrong.items()}
        except TypeError:  # this exercise has no such input
            continue
        if any(inside[case].shape != mask.shape for case, mask in wrong.items()):
            continue
        outside = np.concatenate([mask[~inside[case]] for case, mask in wrong.items()])
        if outside.size and not outside.any():
            return evidence.finding(label, advice, fault=evidence.sides or fault)
    if evidence.sides:
        return evidence.finding("wrong on both sides", _("Check each of the two cases in turn."))
    return None


def first_difference(evidence: Evidence) -> Finding:
    """For when nothing else fits."""
    text = _("The checker cannot tell the cause, so work through the example one step at a time.")
    mine, wanted = evidence.mine, evidence.wanted
    if mine.shape != wanted.shape:
        return evidence.finding("unknown", text)
    wrong = wrong_entries(evidence.exercise, evidence.case, evidence.line.name, mine)
    entry = np.unravel_index(np.argmax(wrong), mine.shape)
    digits = 4 if abs(mine[entry] - wanted[entry]) > 1e-3 * abs(wanted[entry]) else 8
    got, right = (f"{array[entry]:z.{digits}g}" for array in (mine, wanted))
    fault = _("{subject} is {got}, where {wanted} is expected.")
    if entry:
        fault = _("{subject} is {got} at {place}, where {wanted} is expected.")
    fault = fault.format(got=got, wanted=right, place=[int(k) for k in entry])
    if mine.size > 1 and (k := ratio(mine, wanted)):
        fault = _("{subject} is {factor:.4g} times what it should be, on this input.").format(
            factor=k
        )
    return evidence.finding("unknown", text, fault=fault)
