"""Walk through a line symbol by symbol, and get each one wrong in every likely way."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from ..formula import (
    ARITHMETIC,
    COMPARISONS,
    CURVES,
    SLOPES,
    Tree,
    names_in,
    operation,
    parse,
    places,
    renamed,
    shown,
)
from ..formula_words import in_place_of, word_for
from ..sections import Section
from ..text import Text, _

KNOWN, COMMON, RARE = range(3)


class Variant(NamedTuple):
    """A wrong line. Of two that give the same numbers, the lower `rarity` is the likelier."""

    tree: Tree
    rarity: int
    label: str
    cause: Text
    section: Section | None = None
    spelling: int = 0


_EASILY_CONFUSED = {("+", "-"), ("-", "+"), ("*", "@"), ("@", "*"), ("*", "/"), ("/", "*")}
_LOOKALIKES = {
    "exp": ("exp2", "log"),
    "log": ("log10", "log2", "log1p", "exp", "sqrt"),
    "cosh": ("sinh", "cos", "tanh"),
    "maximum": ("minimum",),
    "row_means": ("row_sums", "row_max", "row_spreads"),
    "row_spreads": ("row_max", "row_means", "row_sums"),
    **dict.fromkeys(CURVES + SLOPES, (*CURVES, *SLOPES, "exp", "log", "abs", "sign")),
}
_LOOKALIKES["tanh"] += ("tan", "arctan", "arctanh", "sinh", "cosh", "sin")
_WRONG_SUMS = {
    "column_sums": (
        "wrong axis",
        _("the sum runs along the wrong axis, and not over the examples"),
    ),
    "sum": ("no axis", _("the sum is given no axis, so it adds up every entry into one number")),
    "max": ("max for sum", _("the largest entry is taken in place of the sum")),
    "min": ("min for sum", _("the smallest entry is taken in place of the sum")),
    "prod": ("product for sum", _("the entries are multiplied together in place of being summed")),
}
_WRONG_SUMS["flat_column_sums"] = (
    "wrong axis",
    _(
        "the sum runs down the columns and not over the examples, as with `axis=0`, or with "
        "Python's own `sum` in place of `np.sum`"
    ),
)
_COLLAPSED = {
    "sum": _("{code} is collapsed to its sum, though each entry counts separately"),
    "mean": _("{code} is collapsed to its mean, though each entry counts separately"),
}
_REVERSED = {
    "-": (
        "subtraction reversed",
        _("the subtraction between {left} and {right} is the wrong way round"),
    ),
    "/": ("division reversed", _("the division between {left} and {right} is the wrong way round")),
    "@": (
        "matrix product reversed",
        _("the matrix product between {left} and {right} is the wrong way round"),
    ),
}


def _code(tree: Tree) -> str:
    return f"`{shown(tree)}`" if type(tree) is tuple else shown(tree)


def changes(tree: Tree, scope: tuple[str, ...], rarest: int = RARE) -> Iterator[Variant]:
    for part, parent, put in places(tree):
        for new, rarity, label, cause in _of_part(part, parent, scope):
            if rarity <= rarest:
                yield Variant(put(new), rarity, label, cause)
    if rarest == RARE:
        yield from itertools.starmap(Variant, _throughout(tree, scope))


Change = tuple[Tree, int, str, Text]


def _throughout(tree: Tree, scope: tuple[str, ...]) -> Iterator[Change]:
    """The same mistake at every place where it can be made."""
    names = [name for name in names_in(tree) if name in scope]
    for a, b in itertools.combinations(names, 2):
        yield (
            renamed(tree, {a: b, b: a}),
            RARE,
            f"{a} and {b} swapped",
            _("{first} and {second} are swapped").format(first=a, second=b),
        )
    for name in names:
        for other, *words in of_name(name, scope):
            yield renamed(tree, {name: other}), *words  # type: ignore[misc]
    parts = [part for part, _, _ in places(tree) if operation(part)]
    for op in dict.fromkeys(part[0] for part in parts):
        if sum(part[0] == op for part in parts) > 1:
            for other in _LOOKALIKES.get(op, ("@",) if op == "*" else ()):
                yield renamed(tree, {op: other}), COMMON, *in_place_of(other, op)
            if op == "T":
                yield _without(tree, op), COMMON, "transpose missing", _NO_TRANSPOSES
            elif op in _LOOKALIKES:
                yield (
                    _without(tree, op),
                    COMMON,
                    f"no {op}",
                    _("{function} is never applied").format(function=word_for(op)),
                )
    for name in scope:
        for extra in (name, parse(f"1 - {name}**2"), parse(f"{name} * (1 - {name})")):
            if extra == name or (name[0] == "A" and len(scope) > 2):
                cause = _("it is also multiplied by {extra}, which does not belong").format(
                    extra=_code(extra)
                )
                yield ("*", tree, extra), RARE, "extra factor", cause
        for op, cause in [
            ("+", _("{name} is added, and does not belong")),
            ("-", _("{name} is subtracted, and does not belong")),
        ]:
            yield (op, tree, name), RARE, "extra term", cause.format(name=name)
    for name in names:
        for function in ("sigmoid", "tanh"):
            cause = _("{function} is applied to {name}, which needs none there").format(
                function=word_for(function), name=name
            )
            yield renamed(tree, {name: (function, name)}), RARE, f"extra {function}", cause


_NO_TRANSPOSES = _("the matrix products have no transpose")


def _without(tree: Tree, op: str) -> Tree:
    if not operation(tree):
        return tree
    operands = [_without(operand, op) for operand in tree[1:]]
    return operands[0] if tree[0] == op else (tree[0], *operands)


def _of_part(part: Tree, parent: Tree, scope: tuple[str, ...]) -> Iterator[Change]:
    if type(part) is float:
        yield from _of_number(part, parent)
        if len(scope) == 1 and operation(parent) not in ("", "**"):
            cause = _("{name} itself is used in place of the {number} in {parent}").format(
                name=scope[0], number=shown(part), parent=_code(parent)
            )
            yield scope[0], RARE, "input for constant", cause
        return
    op = operation(part)
    code: Text | str = _code(part)
    if not op and operation(parent) not in ("", "T"):
        code = _("the {part} in {parent}").format(part=part, parent=_code(parent))
    if not op and part in scope:
        yield from of_name(part, scope)
        yield (
            ("-", 1.0, part),
            RARE,
            f"1 − {part} for {part}",
            _("1 − {part} stands for {part}").format(part=part),
        )
        yield (
            ("sign", part),
            RARE,
            "sign only",
            _("only the sign of {part} is used").format(part=part),
        )
        if operation(parent) != "T":
            rarity = COMMON if operation(parent) == "@" else RARE
            yield (
                ("T", part),
                rarity,
                f"{part} transposed",
                _("{part} is transposed needlessly").format(part=part),
            )
    elif op in ARITHMETIC:
        yield from _of_arithmetic(part, scope)
    elif op in COMPARISONS:
        yield from _of_comparison(part)
    elif op:
        yield from _of_function(part)
    if op != "T":
        yield ("**", part, 2.0), RARE, "extra square", _("{code} is squared").format(code=code)
        for total, cause in _COLLAPSED.items() if parent else ():
            yield (total, part), RARE, f"extra {total}", cause.format(code=code)
    if op != "neg" and operation(parent) != "neg":
        yield ("neg", part), RARE, "extra minus", _("{code} has the wrong sign").format(code=code)
        yield (
            ("abs", part),
            RARE,
            "extra abs",
            _("{code} loses its sign, as with `abs`").format(code=code),
        )


def _of_number(number: float, parent: Tree) -> Iterator[Change]:
    cause = _("a constant in {code} is taken to be {number}").format(code=_code(parent or number))
    if operation(parent) in COMPARISONS:
        cause = _("the threshold is taken to be {number}")
    elif operation(parent) == "**":
        cause = _("the power is taken to be {number}")
    others = [0.0, 1.0, 2.0, -1.0, 3.0, 0.5, 0.1, 0.01, 0.001, -number]
    if operation(parent) in COMPARISONS:
        others += [k / 20 for k in range(1, 20)] + [0.49, 0.51]
    for other in others:
        if other != number:
            yield other, RARE, "wrong constant", cause.format(number=shown(other))


def of_name(name: str, scope: tuple[str, ...]) -> Iterator[Change]:
    for other in scope:
        if other != name:
            # Z1 for A1, W2 for W1 and dW2 for W2 are easier mistakes than b1 for X.
            near = name[:-1] == other[:-1] or name[1:] == other[1:] or other == "d" + name
            cause = _("{used} is used in place of {needed}").format(used=other, needed=name)
            yield other, COMMON if near else RARE, f"{other} for {name}", cause


def _of_arithmetic(part: Tree, scope: tuple[str, ...]) -> Iterator[Change]:
    op, left, right = part
    if op == "**":
        yield (
            left,
            COMMON,
            "no square",
            _("the square on {left} is missing").format(left=_code(left)),
        )
        yield ("*", left, right), COMMON, "doubled for squared", _("`* 2` is typed for the square")
        yield ("sqrt", left), RARE, "root for square", _("a square root is taken for the square")
        yield ("@", left, left), RARE, "@ for square", _("the square is taken as a matrix product")
        yield ("**", right, left), RARE, "power reversed", _("the base and the power are swapped")
    else:
        sides = {"left": _code(left), "right": _code(right)}
        for other in (*ARITHMETIC, "//"):
            if other != op and {"//": "/", "@": "*"}.get(other, op) == op:
                cause = _("{used} is used in place of {needed} between {left} and {right}").format(
                    used=word_for(other), needed=word_for(op), **sides
                )
                rarity = COMMON if (op, other) in _EASILY_CONFUSED else RARE
                yield (other, left, right), rarity, f"{other} for {op}", cause
        for kept, lost in [(left, right), (("neg", right) if op == "-" else right, left)]:
            label = f"{lost} left out" if type(lost) is str else "term left out"
            yield kept, COMMON, label, _left_out(lost, part)
        if op == "-":
            cause = _("just {right} is used in place of {part}").format(
                right=_code(right), part=_code(part)
            )
            yield right, COMMON, "term left out", cause
        if op in _REVERSED:
            label, cause = _REVERSED[op]
            yield (op, right, left), COMMON, label, cause.format(**sides)
        if op == "*":
            for name in scope:
                cause = _("{part} is also multiplied by {name}, which does not belong").format(
                    part=_code(part), name=name
                )
                yield ("*", part, name), RARE, "extra factor", cause
            cause = _("{right} is divided by {left} in place of being multiplied").format(
                right=_code(right), left=_code(left)
            )
            yield ("/", right, left), RARE, "/ for *", cause
        if op == "@":
            yield from _of_product(left, right)
    yield from _regroupings(part)


def _left_out(lost: Tree, whole: Tree) -> Text:
    cause = _("the factor {code} is left out") if whole[0] == "*" else _("{code} is left out")
    if lost in ("b", "b1", "b2"):
        cause = _("the bias {code} is left out")
    elif lost == "m":
        cause = _("the division by m is left out")
    elif type(lost) is float:
        cause = _("the {code} in {whole} is left out").format(whole=_code(whole))
    return cause.format(code=_code(lost))


def _of_product(left: Tree, right: Tree) -> Iterator[Change]:
    a, b = (side[1] if operation(side) == "T" else side for side in (left, right))
    if (a, b) != (left, right):
        moved = ("@", a if a != left else ("T", a), b if b != right else ("T", b))
        yield moved, COMMON, "wrong operand transposed", _("the transpose is on the wrong factor")
    for x, y in [(a, b), (("T", a), b)]:
        yield ("*", x, y), COMMON, *in_place_of("*", "@")
        for total in ("sum", "row_sums", "flat_row_sums", "flat_column_sums"):
            cause = _(
                "a sum of products stands for the matrix product, with the wrong axis or shape"
            )
            yield (total, ("*", x, y)), RARE, "products wrongly summed", cause
    for turned in itertools.product((b, ("T", b)), (a, ("T", a))):
        cause = _("{first} and {second} are multiplied in the wrong order").format(
            first=_code(a), second=_code(b)
        )
        yield ("@", *turned), RARE, "matrix product reversed", cause


def _regroupings(part: Tree) -> Iterator[Change]:
    """Brackets that are missing, or that close in the wrong place."""
    op, left, right = part
    moved: list[tuple[Tree, Tree]] = []
    if operation(right) in ARITHMETIC:
        moved.append((right, (right[0], (op, left, right[1]), right[2])))
    if operation(left) in ARITHMETIC:
        moved.append((left, (left[0], left[1], (op, left[2], right))))
    for inner, new in moved:
        if f"({shown(inner)})" in shown(part):
            yield (
                new,
                COMMON,
                "no brackets",
                _("the brackets around {inner} are missing").format(inner=_code(inner)),
            )
        else:
            cause = _("misplaced brackets make it {new}").format(new=_code(new))
            yield new, COMMON if inner[0] != op else RARE, "misplaced brackets", cause
    if operation(left) in _LOOKALIKES and len(left) == 2:
        new = (left[0], (op, left[1], right))
        yield (
            new,
            COMMON,
            "misplaced brackets",
            _("a bracket closes too late, in {new}").format(new=_code(new)),
        )
    if operation(right) in _LOOKALIKES and len(right) == 2:
        new = (right[0], (op, left, right[1]))
        yield (
            new,
            RARE,
            "misplaced brackets",
            _("a bracket opens too early, in {new}").format(new=_code(new)),
        )


def _of_comparison(part: Tree) -> Iterator[Change]:
    op, left, right = part
    opposite = {">": "<", "<": ">", ">=": "<", "<=": ">", "==": "!=", "!=": "=="}[op]
    yield (opposite, left, right), COMMON, "comparison reversed", _("the comparison is reversed")
    for other in ("==", "!="):
        yield (
            (other, left, right),
            RARE,
            "wrong comparison",
            _("the comparison is `{other}`").format(other=other),
        )


def _of_function(part: Tree) -> Iterator[Change]:
    op, inner, *others = part
    new: Tree
    if op == "T":
        yield (
            inner,
            COMMON,
            "transpose missing",
            _("{inner} is not transposed").format(inner=_code(inner)),
        )
        cause = _("{inner} is reshaped in place of being transposed, which scrambles it").format(
            inner=_code(inner)
        )
        yield ("reshaped", inner), RARE, "reshape for transpose", cause
        return
    if op == "where":
        yield (op, inner, *others[::-1]), COMMON, "branches swapped", _("the two cases are swapped")
        return
    if op == "neg":
        yield (
            inner,
            COMMON,
            "minus lost",
            _("the minus sign before {inner} is lost").format(inner=_code(inner)),
        )
        cause = _("the reciprocal of {inner} is used in place of its negative").format(
            inner=_code(inner)
        )
        yield ("/", 1.0, inner), RARE, "reciprocal for minus", cause
    elif op in ("sum", "row_sums"):
        yield inner, COMMON, "never summed", _("the values are never summed over the examples")
        if operation(inner) == "*":
            cause = _("each factor is summed by itself, where the products must be summed")
            yield ("*", (op, inner[1]), (op, inner[2])), COMMON, "summed too early", cause
        for other, words in _WRONG_SUMS.items():
            yield (other, inner), COMMON if "sum" in other else RARE, *words
    for other in _LOOKALIKES.get(op, ()):
        if other != op:
            usual = other in ("minimum", "sigmoid", "tanh", "relu") or other in op or op in other
            yield (other, inner, *others), COMMON if usual else RARE, *in_place_of(other, op)
    if op == "maximum":
        cause = _("`np.max` finds the largest entry, where each entry needs its own maximum")
        for largest in (("max", part), ("max", others[0]), ("column_max", others[0])):
            yield largest, COMMON, "max for maximum", cause
        return
    if op in _LOOKALIKES:
        yield (
            inner,
            COMMON,
            f"no {op}",
            _("{function} is never applied to {inner}").format(
                function=word_for(op), inner=_code(inner)
            ),
        )
        cause = _("{part} is also multiplied by its input, as if it meant a product").format(
            part=_code(part)
        )
        yield ("*", part, inner), RARE, "function read as a product", cause
        yield (
            (op, part),
            RARE,
            f"{op} twice",
            _("{function} is applied twice").format(function=word_for(op)),
        )
    if op == "exp":
        cause = _("e is multiplied by the exponent (`*`) in place of being raised to it")
        yield ("*", math.e, inner), RARE, "* for **", cause
    if op in SLOPES:
        curve = op.removesuffix("_derivative")
        cause = _("{function} is applied twice, so the slope is taken at a and not at z").format(
            function=word_for(curve)
        )
        yield (op, (curve, inner)), COMMON, f"{curve} twice", cause
    if operation(inner) in ARITHMETIC:
        new = (inner[0], (op, inner[1]), inner[2])
        cause = _("misplaced brackets let {function} reach only {inner}").format(
            function=word_for(op), inner=_code(inner[1])
        )
        yield new, COMMON, "misplaced brackets", cause
    if operation(inner) == "neg" and op != "neg":
        cause = _("the minus sign is outside {function} in place of inside it").format(
            function=word_for(op)
        )
        yield ("neg", (op, inner[1])), COMMON, "minus misplaced", cause
    if operation(inner) == "-" and op == "log":
        new = ("-", inner[1], (op, inner[2]))
        yield (
            new,
            COMMON,
            "misplaced brackets",
            _("{new} is written for {part}").format(new=_code(new), part=_code(part)),
        )
