"""Explain why a starting parameter has the wrong shape."""

import contextlib
from collections.abc import Callable
from typing import Any

from ..feedback import Finding
from ..running import Unreadable, read, run
from ..sections import COPIED_SHAPE, PLAIN_ZERO
from ..text import Text, _, listed
from .globals_used import borrowed

Shape = tuple[int, ...]


def wrong_shape(
    function: Callable[..., Any], sizes: dict[str, int], name: str, got: Shape, wanted: Shape
) -> Finding:
    cause = borrowed(function, sizes)
    if not cause and got != wanted[::-1]:
        cause = _fixed(function, sizes, name, got)
    cause = cause or _shape_cause(name, got, wanted, sizes)
    return cause.after(_shape_fault(name, got, wanted, sizes))


def _fixed(
    function: Callable[..., Any], sizes: dict[str, int], name: str, shape: Shape
) -> Finding | None:
    """Whether a size above 1 stays the same when every argument changes."""
    with contextlib.suppress(Unreadable):
        again = read(run(function, {key: n + 7 for key, n in sizes.items()}).value, [name])[name]
        # One output is a fixed size only where n_y asks for more.
        smallest = 1 if sizes.get("n_y", 1) > 1 and name.endswith("2") else 2
        limits = (smallest, 2)
        if any(a == b >= low for a, b, low in zip(shape, again.shape, limits, strict=False)):
            text = _("Its size seems fixed, where it should follow the arguments.")
            return Finding("fixed size", text)
    return None


def _shape_fault(name: str, got: Shape, wanted: Shape, sizes: dict[str, int]) -> Text:
    fault = _("With {sizes}, your {name} has shape {got}, but should have shape {wanted}.")
    if not got:
        fault = _("With {sizes}, your {name} is a plain number, but should have shape {wanted}.")
    given = listed([f"{key} = {size}" for key, size in sizes.items()])
    return fault.format(sizes=given, name=name, got=got, wanted=wanted)


def _shape_cause(name: str, got: Shape, wanted: Shape, sizes: dict[str, int]) -> Finding:
    rule = _("a layer has one row for each of its own units, in a single column")
    if "W" in name:
        rule = _(
            "a layer has one row for each of its own units, and one column for each input to it"
        )
    if got == wanted[::-1]:
        return Finding("transposed", _("The shape is transposed: {rule}.").format(rule=rule))
    if not got:
        text = _("Every parameter must be a two-dimensional array.")
        if "W" in name:
            text = _(
                "Every parameter must be a two-dimensional array, so check that the sizes reach "
                "the generator as its shape."
            )
        return Finding("plain number", text, PLAIN_ZERO if name == "b2" else None)
    if len(got) == 1:
        text = _("It is a flat array, which broadcasts as a row, so give both sizes.")
        return Finding("axis lost", text)
    if name.endswith("2") and got in [(sizes["n_h"], sizes["n_x"]), (sizes["n_h"], 1)]:
        text = _("That is layer 1's shape, but layer 2 has only one unit.")
        return Finding("layer 1's shape", text, COPIED_SHAPE)
    meanings = {size: key for key, size in sizes.items()} | {1: "1"}
    texts = [
        _("Its number of rows is {size}, but {rule}."),
        _("Its number of columns is {size}, but {rule}."),
    ]
    for text, mine, right in zip(texts, got, wanted, strict=True) if len(got) == 2 else ():
        if mine != right and mine in meanings:
            return Finding("wrong size", text.format(size=meanings[mine], rule=rule))
    return Finding("wrong size", _("Remember that {rule}.").format(rule=rule))
