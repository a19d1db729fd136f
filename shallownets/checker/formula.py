"""Formulas as trees, so that they can be got wrong on purpose.

A tree is a name, a number, or a tuple of an operation and its operands.
"""

import ast
import functools
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from helpers import activations
from helpers.array_types import Arrays
from helpers.door import unchecked

Tree = Any

CURVES = ("sigmoid", "tanh", "relu", "leaky_relu")
SLOPES = tuple(f"{name}_derivative" for name in CURVES)
ARITHMETIC = ("+", "-", "*", "/", "@", "**")
COMPARISONS = (">", "<", ">=", "<=", "==", "!=")

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "@": np.dot,
    "**": np.power,
    ">": lambda a, b: np.greater(a, b) * 1.0,
    "<": lambda a, b: np.less(a, b) * 1.0,
    ">=": lambda a, b: np.greater_equal(a, b) * 1.0,
    "<=": lambda a, b: np.less_equal(a, b) * 1.0,
    "==": lambda a, b: np.equal(a, b) * 1.0,
    "!=": lambda a, b: np.not_equal(a, b) * 1.0,
    "//": np.floor_divide,
    "neg": operator.neg,
    "T": lambda a: np.asarray(a).T,
    "reshaped": lambda a: np.reshape(a, np.shape(a)[::-1]),
    "sum": lambda a: np.add.reduce(a, None),
    "row_sums": lambda a: np.add.reduce(a, 1, keepdims=True),
    "flat_row_sums": lambda a: np.add.reduce(a, 1),
    "column_sums": lambda a: np.add.reduce(a, 0, keepdims=True),
    "row_means": lambda a: np.mean(a, 1, keepdims=True),
    "flat_row_means": lambda a: np.mean(a, 1),
    "row_max": lambda a: np.max(a, 1, keepdims=True),
    "column_means": lambda a: np.mean(a, 0, keepdims=True),
    "row_spreads": lambda a: np.std(a, 1, keepdims=True),
    "flat_row_spreads": lambda a: np.std(a, 1),
    "column_max": lambda a: np.max(a, 0),
    "flat_column_sums": lambda a: np.add.reduce(a, 0),
    **{name: unchecked(getattr(activations, name)) for name in CURVES + SLOPES},
    **{
        name: getattr(np, name)
        for name in (
            *("exp", "exp2", "log", "log2", "log10", "log1p", "sqrt", "abs", "sign"),
            *("tan", "arctan", "arctanh", "sinh", "cosh", "sin", "cos"),
            *("maximum", "minimum", "where", "max", "min", "mean", "prod", "median"),
        )
    },
}

_SYMBOLS = dict(
    zip(
        (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.MatMult, ast.Pow)
        + (ast.Gt, ast.Lt, ast.GtE, ast.LtE, ast.Eq, ast.NotEq),
        ARITHMETIC + COMPARISONS,
        strict=True,
    )
)
_BINDING = dict.fromkeys(COMPARISONS, 0) | {"+": 1, "-": 1, "neg": 3, "**": 4}
_BINDING |= dict.fromkeys(("*", "/", "//", "@"), 2)
_IN_PROSE = {"-": "−", "row_sums": "sum", "row_means": "mean", "row_spreads": "std"}


class Clash(Exception):
    """An operation that could not be done. Its arguments are the operation and the operands."""


@functools.cache
def parse(text: str) -> Tree:
    return tree_of(ast.parse(text, mode="eval").body)


def tree_of(node: ast.expr) -> Tree:
    match node:
        case ast.Name(name):
            return name
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(ast.USub(), operand):
            return ("neg", tree_of(operand))
        case ast.Attribute(operand, "T"):
            return ("T", tree_of(operand))
        case ast.BinOp(left, op, right):
            return (_SYMBOLS[type(op)], tree_of(left), tree_of(right))
        case ast.Compare(left, [comparison], [right]):
            return (_SYMBOLS[type(comparison)], tree_of(left), tree_of(right))
        case ast.Call(ast.Name(name), operands) if name in OPERATIONS:
            return (name, *map(tree_of, operands))
    raise ValueError(f"A formula cannot hold this {type(node).__name__}.")


def evaluate(tree: Tree, values: Arrays) -> Any:
    """A function of the values may stand in for a tree."""
    if type(tree) is str:
        return values[tree]
    if type(tree) is not tuple:
        return tree(values) if callable(tree) else tree
    operands = []
    for each in tree[1:]:  # a search evaluates millions of names, so they get no call of their own
        operands.append(values[each] if type(each) is str else evaluate(each, values))
    try:
        return OPERATIONS[tree[0]](*operands)
    except (ValueError, AttributeError):
        raise Clash(tree[0], *operands) from None


def operation(tree: Tree) -> str:
    return tree[0] if type(tree) is tuple else ""


def places(tree: Tree) -> Iterator[tuple[Tree, Tree, Callable[[Tree], Tree]]]:
    """Each part of a tree, its parent, and a function that puts another part in its place."""
    yield tree, None, lambda new: new
    if type(tree) is tuple:
        for k in range(1, len(tree)):
            for part, parent, put in places(tree[k]):
                yield part, parent or tree, functools.partial(_put, tree[:k], put, tree[k + 1 :])


def _put(before: Tree, put: Callable[[Tree], Tree], after: Tree, new: Tree) -> Tree:
    return (*before, put(new), *after)


@functools.cache
def names_in(tree: Tree) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for part, _, _ in places(tree) if type(part) is str))


def renamed(tree: Tree, names: Mapping[str, Tree]) -> Tree:
    """With these names and operations exchanged throughout."""
    if type(tree) is tuple:
        return tuple(renamed(part, names) for part in tree)
    return names.get(tree, tree)


@functools.cache
def shown(tree: Tree, binding: int = 0) -> str:
    if type(tree) is not tuple:
        return tree if type(tree) is str else f"{tree:g}".replace("-", "−")
    op, *operands = tree
    if op == "T":
        return f"{shown(operands[0], 5)}.T"
    if op not in _BINDING:
        return f"{_IN_PROSE.get(op, op)}({', '.join(map(shown, operands))})"
    own = _BINDING[op]
    if op == "neg":
        text = f"−{shown(operands[0], own)}"
    else:
        sign = op if op == "**" else f" {_IN_PROSE.get(op, op)} "
        text = f"{shown(operands[0], own)}{sign}{shown(operands[1], own + 1)}"
    return f"({text})" if own < binding else text
