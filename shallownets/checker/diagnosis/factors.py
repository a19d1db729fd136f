"""Put a name to a factor by which an answer is out. Unequal sizes tell m from n_x and n_h."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..exercises import TestCase
from ..text import Text, _, together
from .source import Source


class Factor(NamedTuple):
    value: Callable[..., float]  # of the sizes m, n_x and n_h
    label: str
    cause: Text
    fault: Text = _("{subject} is out by a factor that depends on the sizes.")
    of_part: Text | None = None  # the cause, when only one {part} of the formula has the factor


_MEANINGS = {"n_x": _("the number of features n_x"), "n_h": _("the number of hidden units n_h")}


def _taken_for_m(size: str) -> Factor:
    cause = _("it is divided by {size} in place of m, the number of examples")
    return Factor(lambda **n: n["m"] / n[size], f"{size} for m", cause.format(size=_MEANINGS[size]))


def _extra(size: str) -> Factor:
    cause = _("it is divided by {size} as well as by m, as with `.size` or a mean of every entry")
    return Factor(lambda **n: 1 / n[size], f"extra 1/{size}", cause.format(size=_MEANINGS[size]))


def _divided_by(size: str) -> Factor:
    return _extra(size)._replace(
        cause=_("it is divided by {size}").format(size=_MEANINGS[size]),
        of_part=_("{part} alone is divided by {size}").format(size=_MEANINGS[size]),
    )


OF_A_MEAN = [
    Factor(
        lambda m, **_: m,
        "no 1/m",
        _("the 1/m is missing, or m is read from an axis of length 1, as `len(Y)` would"),
        _("{subject} is m times too large."),
    ),
    Factor(
        lambda m, **_: 1 / m,
        "1/m twice",
        _("it is divided by m twice, as when a mean is divided by m again"),
        _("{subject} is m times too small."),
    ),
    Factor(
        lambda m, **_: m * m,
        "m for 1/m",
        _("it is multiplied by m in place of being divided by m"),
        _("{subject} is m² times too large."),
    ),
    *map(_taken_for_m, _MEANINGS),
    *map(_extra, _MEANINGS),
    Factor(lambda m, **_: m / (m - 1), "m − 1 for m", _("it is divided by m − 1 in place of m")),
    Factor(lambda m, **_: m / (m + 1), "m + 1 for m", _("it is divided by m + 1 in place of m")),
    Factor(lambda m, **_: 1 / m**2, "1/m three times", _("it is divided by m three times")),
    Factor(
        lambda **_: 0.5,
        "extra 1/2",
        _("there is an extra factor of 1/2, as in dividing by 2m"),
        _("{subject} is half of what it should be."),
    ),
]
_OF_ANYTHING_ELSE = [
    Factor(
        lambda m, **_: 1 / m,
        "extra 1/m",
        _("it is divided by m, though nothing is averaged here"),
        _("{subject} is m times too small."),
        _("{part} alone is divided by m"),
    ),
    Factor(
        lambda m, **_: m,
        "extra m",
        _("it is multiplied by m"),
        _("{subject} is m times too large."),
        _("{part} alone is multiplied by m"),
    ),
    *map(_divided_by, _MEANINGS),
]
_SIGN = Factor(
    lambda **_: -1,
    "wrong sign",
    _("a minus sign is lost or added, or a subtraction is the wrong way round"),
    _("{subject} has the wrong sign."),
)


def as_written(factor: Factor, source: Source) -> Factor:
    """`-1 // m` is −1, which gives the same numbers as no 1/m at all."""
    if factor is not OF_A_MEAN[0] or not source.rounds_a_division:
        return factor
    cause = _("`//` is typed for `/`, so that the 1/m is rounded to a whole number")
    return factor._replace(label="// for /", cause=cause)


def name_factor(ratios: Mapping[TestCase, float], is_mean: bool, source: Source) -> Factor | None:
    """The one mistake that gives this ratio of answer to right answer on every case."""

    def fits(value: Callable[..., float], sign: int = 1) -> bool:
        try:
            return all(
                math.isclose(k, sign * value(**case.sizes), rel_tol=1e-3)
                for case, k in ratios.items()
            )
        except (TypeError, KeyError):  # this exercise has no such size
            return False

    if fits(_SIGN.value):
        return _SIGN
    for factor in OF_A_MEAN if is_mean else _OF_ANYTHING_ELSE:
        factor = as_written(factor, source)
        if fits(factor.value):
            return factor
        if fits(factor.value, -1):
            return factor._replace(
                label=f"{factor.label} and wrong sign",
                cause=together(_("the sign is wrong"), factor.cause),
                of_part=None,
                fault=_("{subject} has the wrong sign and the wrong size."),
            )
    case, k = next(iter(ratios.items()))
    if is_mean and len(ratios) > 1:
        fixed = case.sizes["m"] / k
        for base in (2, 10):
            if fits(lambda m, base=base, **_: m / math.log(base)):
                cause = _("the log is taken to base {base}, and the 1/m is missing").format(
                    base=base
                )
                return Factor(lambda m, **_: m / fixed, f"log{base} for log and no 1/m", cause)
        if fits(lambda m, **_: m / fixed):
            cause = _("it is divided by the fixed number {fixed:.4g} in place of m").format(
                fixed=fixed
            )
            return Factor(lambda m, **_: m / fixed, "fixed number for m", cause)
    return None
