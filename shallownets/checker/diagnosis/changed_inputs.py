"""What to say when a function changes the arguments that it is given."""

from ..feedback import Finding
from ..text import _


def input_changed(name: str) -> Finding:
    text = _(
        "Your function changes its input `{name}`, which the caller still needs. Assigning into "
        "it, or using `-=` or `*=` on it, alters the original, so build a new one."
    )
    return Finding("input changed", text.format(name=name))


def changed_in_place(name: str) -> Finding:
    """A note only, for parameters that are changed and then returned."""
    text = _(
        "It also changes the `{name}` that it is given, so write `x = x - …` in place of `x -= …`, "
        "and return a new dictionary."
    )
    return Finding("", text.format(name=name))
