"""Read what a function returned, or say why it is not the kind of thing asked for."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..feedback import Finding
from ..text import Text, _, joined, listed

NOTHING_RETURNED = Finding(
    "nothing returned",
    _(
        "Your function returned nothing. Check that it ends with `return` and its result, since "
        "printing or assigning a value does not hand it back."
    ),
)


class Unreadable(Exception):
    """The result is not the kind of thing that was asked for."""

    def __init__(self, mistake: str, text: Text | str) -> None:
        self.finding = Finding(mistake, text)


def read(value: Any, keys: Sequence[str] | None, only_these: bool = False) -> dict[str, Array]:
    """Arrays of floats by key, or one under "result" when there are no keys."""
    if value is None:
        raise Unreadable(NOTHING_RETURNED.mistake, NOTHING_RETURNED.text)
    if keys is None:
        return {"result": _numbers(_("The result"), value)}
    wanted = listed([f'"{key}"' for key in keys])
    if not isinstance(value, Mapping):
        raise Unreadable(
            "not a dictionary",
            _(
                "Your function returned {kind}. It must return just one dictionary, with the keys "
                "{wanted}."
            ).format(kind=_kind(value), wanted=wanted),
        )
    spare = [str(key) for key in value if key not in keys]
    for key in keys:
        if key not in value:
            raise Unreadable(*_missing(key, spare, wanted))
    if spare and only_these:
        raise Unreadable(
            "extra key",
            _(
                'Your dictionary has the extra key "{key}", which would be taken for a parameter. '
                "It must hold only {wanted}."
            ).format(key=spare[0][:30], wanted=wanted),
        )
    return {key: _numbers(key, value[key]) for key in keys}


def several(value: Any, *names: str, dictionary_at: int | None = None) -> dict[str, Any]:
    """The values of `return a, b` by name. Where the dictionary is shows if they are swapped."""
    order = ", ".join(names)
    if not isinstance(value, tuple | list) or len(value) != len(names):
        kind, count = _kind(value), len(names)
        text = _("Your function returned {kind}. It must return {count} values: `{order}`.").format(
            kind=kind, count=count, order=order
        )
        raise Unreadable("wrong number of results", text)
    tables = [k for k, each in enumerate(value) if isinstance(each, Mapping)]
    if tables and dictionary_at is not None and dictionary_at not in tables:
        raise Unreadable(
            "results swapped",
            _("The results are swapped. Return them as `{order}`.").format(order=order),
        )
    return dict(zip(names, value, strict=True))


def dictionary(value: Any, name: str, keys: Sequence[str]) -> dict[str, Array]:
    """One of several results, which must be a dictionary."""
    if not isinstance(value, Mapping):
        kind, wanted = _kind(value), listed([f'"{key}"' for key in keys])
        text = _("Your `{name}` is {kind}. It must be a dictionary with the keys {wanted}.").format(
            name=name, kind=kind, wanted=wanted
        )
        raise Unreadable("not a dictionary", text)
    return read(value, keys)


def nearest(key: str, others: Sequence[str]) -> str | None:
    lowered = {other.lower(): other for other in others}
    found = difflib.get_close_matches(key.lower(), lowered, 1, 0.5)
    return lowered[found[0]] if found else None


def _missing(key: str, spare: list[str], wanted: str) -> tuple[str, Text]:
    if alike := nearest(key, spare):
        return "misspelt key", (
            _(
                'Your dictionary has no key "{key}", but it does have "{alike}". A key must be '
                "spelt exactly, capital letters included."
            ).format(key=key, alike=alike[:30])
        )
    return "missing key", (
        _(
            'The key "{key}" is missing from your dictionary, which needs {wanted}. Check that '
            "each is stored under its own name, and that `return` comes after any loop."
        ).format(key=key, wanted=wanted)
    )


def _kind(value: Any) -> Text | str:
    name = type(value).__name__
    if isinstance(value, tuple | list | set):
        kind = _("a {type} of 1 item") if len(value) == 1 else _("a {type} of {count} items")
        return kind.format(type=name, count=len(value))
    if callable(value):
        return _("a function that was never called")
    kinds: dict[type, Text | str] = {
        np.ndarray: _("an array"),
        str: _("text"),
        dict: _("a dictionary"),
        type(None): "None",
    }
    return kinds.get(type(value), _("a value of type {type}").format(type=name))


def _numbers(name: Text | str, value: Any) -> Array:
    if isinstance(value, tuple) and (len(value) < 2 or isinstance(value[0], np.ndarray | dict)):
        raise Unreadable(
            "tuple returned",
            _(
                "{name} is {kind}, where one value is needed. A comma makes a tuple, so look for a "
                "stray one, for a second value that is not wanted, or for `np.where` with only its "
                "condition."
            ).format(name=name, kind=_kind(value)),
        )
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or (array.dtype.kind == "O" and None not in array):
            return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    if value is None:
        advice = _("A function with no `return` gives None, and so does a list's `append`.")
    elif callable(value):
        advice = _("Add round brackets, with any arguments, to call it.")
    else:
        advice = _("It must be a real number, or an array of them in rows of equal length.")
    raise Unreadable(
        "not numbers", joined(_("{name} is {kind}.").format(name=name, kind=_kind(value)), advice)
    )
