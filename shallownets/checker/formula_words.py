"""What a message calls each operation of a formula."""

from .formula import CURVES
from .text import Text, _

_WORDS: dict[str, Text | str] = {
    "+": _("a plus"),
    "-": _("a minus"),
    "*": _("an element-wise product (`*`)"),
    "/": _("a division"),
    "//": _("a whole-number division (`//`)"),
    "@": _("a matrix product (`@` or `dot`)"),
    "**": _("a power"),
    "sigmoid": _("the sigmoid"),
    "relu": "ReLU",
    "leaky_relu": _("leaky ReLU"),
    "log": _("the natural log"),
    "log2": _("the log to base 2"),
    "log10": _("the log to base 10"),
    "log1p": _("`log1p`, which adds 1 first,"),
    "exp": _("the exponential"),
    "exp2": _("a power of 2"),
    "maximum": _("the element-wise maximum"),
    "minimum": _("the minimum"),
    "row_means": _("the mean"),
    "row_spreads": _("the standard deviation"),
    "row_sums": _("the sum"),
    "sum": _("the sum"),
    "neg": _("the minus sign"),
    "row_max": _("the largest entry"),
}
_WORDS |= {
    f"{name}_derivative": _("the slope of {function}").format(function=_WORDS.get(name, name))
    for name in CURVES
}


def word_for(op: str) -> Text | str:
    return _WORDS.get(op, op)


def in_place_of(wrong: str, right: str) -> tuple[str, Text]:
    if right == f"{wrong}_derivative":
        return "function for slope", _("{function} itself is used in place of its slope").format(
            function=word_for(wrong)
        )
    return f"{wrong} for {right}", _("{used} is used in place of {needed}").format(
        used=word_for(wrong), needed=word_for(right)
    )
