"""Numbers and arrays as LaTeX, and Markdown with $…$ as HTML that needs no script or network."""

import functools
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import numpy as np

# Brackets around a matrix stretch only in a mathematical font, so borders are drawn in their place.
_MATRIX = '<mtable style="border-inline:1.5px solid;border-radius:.45em;margin:.15em">'
_BEFORE_A_SIGN = "&#x0(?:003D|0028|002C|2248);"  # = ( , ≈
# A browser may break a line after a formula, but no line may start with Chinese punctuation.
_BEFORE_PUNCTUATION = r"<math\b(?:(?!</math>).)*</math>[，。、；：？）]"


@functools.lru_cache(4096)  # most texts recur from one round of questions to the next
def to_html(text: str) -> str:
    """Paragraphs, with the mathematics as MathML. HTML in the text stays text."""
    html = str(_markdown()(text)).strip()
    return re.sub(_BEFORE_PUNCTUATION, r'<span style="white-space:nowrap">\g<0></span>', html)


@functools.cache
def _markdown() -> Any:
    import mistune

    markdown: Any = mistune.create_markdown(escape=True, plugins=["math"])
    markdown.renderer.register("inline_math", lambda renderer, latex: _mathml(latex))
    return markdown


@functools.lru_cache(4096)
def _mathml(latex: str) -> str:
    from latex2mathml.converter import convert

    mathml = convert(latex.replace("{pmatrix}", "{matrix}")).replace("<mtable>", _MATRIX)
    # Browsers space what TeX would not, and the reverse: a sign after an operator, and "log".
    mathml = re.sub(f"({_BEFORE_A_SIGN}</mo>)<mo>(?=&#x02212;)", r'\1<mo form="prefix">', mathml)
    return re.sub("<mi>(log|tanh)</mi>", r'<mo lspace=".15em" rspace=".15em">\1</mo>', mathml)


def number(value: Any, places: int = 3) -> str:
    """Rounded as on paper, so that 0.5775 gives 0.578 whichever way it was computed."""
    decimal = Decimal(f"{np.asarray(value).item():.9f}")
    rounded = decimal.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return np.format_float_positional(float(rounded) + 0.0, trim="-")


def term(value: Any) -> str:
    """A number that follows an operator, so in brackets if it is negative."""
    text = number(value)
    return f"({text})" if text.startswith("-") else text


def equals(value: Any) -> str:
    """The end of a calculation, which says whether its result is rounded."""
    is_exact = number(value) == number(value, 9)
    return ("= " if is_exact else r"\approx ") + number(value)


def total(values: Any) -> str:
    first, *rest = np.ravel(values)
    return " + ".join([number(first), *map(term, rest)])


def products(left: Any, right: Any) -> str:
    pairs = zip(np.ravel(left), np.ravel(right), strict=True)
    return " + ".join(rf"{term(a)} \times {term(b)}" for a, b in pairs)


def row(values: Any) -> str:
    return "(" + ", ".join(map(number, np.ravel(values))) + ")"


def matrix(values: Any) -> str:
    rows = r" \\ ".join(" & ".join(map(number, each)) for each in values)
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def shape(sizes: Iterable[int]) -> str:
    return f"`{tuple(sizes)}`"


def steps(*lines: str) -> str:
    """Lines of working, each a paragraph of mathematics."""
    return "\n\n".join(f"${line}$" for line in lines)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(texts)
