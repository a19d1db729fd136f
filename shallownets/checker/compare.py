"""Compare what an answer gave with what was wanted."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.array_types import Array


def close(got: Any, wanted: Any, tolerance: float = 1e-6) -> Array:
    """Entry by entry. Loose enough for float32 and for slopes measured by finite differences."""
    near = np.abs(got - wanted) <= tolerance * (1 + np.minimum(np.abs(wanted), 1e300))
    return near | (got == wanted) | ((got != got) & (wanted != wanted))


def same(got: Array, wanted: Any, tolerance: float = 1e-6) -> bool:
    if wanted is None or got.shape != np.shape(wanted):
        return False
    if got.size and np.ndim(wanted):  # most candidates fail on one entry, which is far quicker
        a, b = got.item(-1), wanted.item(-1)
        if abs(a - b) > tolerance * (1 + abs(b)):
            return False
    return bool(close(got, wanted, tolerance).all())


def ratio(got: Array, wanted: Any, tolerance: float = 1e-5) -> float | None:
    """The k for which got = k × wanted, if there is one other than 0."""
    if wanted is None or got.shape != np.shape(wanted) or not got.size:
        return None
    wanted = np.asarray(wanted)
    a, b, c, d = got.item(0), wanted.item(0), got.item(-1), wanted.item(-1)
    if abs(a * d - b * c) > 1e-2 * abs(a * d) + 1e-9:
        return None
    k = np.vdot(got, wanted) / np.vdot(wanted, wanted)
    fits = np.isfinite(k) and k != 0 and same(got / k, wanted, tolerance)
    return float(k) if fits else None


def equal(got: Any, wanted: Any, entries_match: Callable[..., Any] = close) -> bool:
    """For numbers, arrays and text, and for dictionaries, lists and tuples of them."""
    if isinstance(wanted, dict):
        alike = isinstance(got, dict) and got.keys() == wanted.keys()
        return alike and all(equal(got[key], wanted[key], entries_match) for key in wanted)
    if isinstance(wanted, tuple | list):
        alike = isinstance(got, tuple | list) and len(got) == len(wanted)
        return alike and all(equal(a, b, entries_match) for a, b in zip(got, wanted, strict=True))
    if isinstance(wanted, str):
        return isinstance(got, str) and got == wanted
    with contextlib.suppress(TypeError, ValueError):
        array = np.asarray(got)
        alike = array.dtype.kind in "biuf" and array.shape == np.shape(wanted)
        return alike and bool(entries_match(array * 1.0, wanted).all())
    return False


def identical(got: Any, wanted: Any) -> bool:
    return equal(got, wanted, np.equal)
