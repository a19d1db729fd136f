"""Read the learner's own code, so that a guess which it contradicts is not given as the cause."""

import ast
import contextlib
import functools
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any

from ..exercises import Line
from ..formula import ARITHMETIC, Tree, operation, places, tree_of
from ..running import is_learners
from .globals_used import outside_names

# A formula with one of these may equal one without, and would confuse a learner who never wrote it.
_NAMED = {"log1p", "tanh", "cosh"}


class Source:
    """The formulas in a function. Code that cannot be read contradicts nothing."""

    def __init__(self, function: Callable[..., Any], lines: Sequence[Line]) -> None:
        self._function = function
        self._lines = {line.name: line for line in lines}
        self._names = {tree: line.name for line in lines for tree in line.trees}
        nodes = list(ast.walk(_AsFormula().visit(code))) if (code := _code_of(function)) else []
        self.rounds_a_division = any(isinstance(node, ast.FloorDiv) for node in nodes)
        self._parts = {self._named(tree) for tree in _formulas(nodes) if type(tree) is tuple}
        right = [tree for line in lines for tree in line.trees if self._named(tree) in self._parts]
        self._right_parts = {part for tree in right for part in self._parts_of(tree)}

    def holds(self, tree: Tree) -> bool:
        """Whether the code has this formula, other than as a part of a right line."""
        named = self._named(tree)
        return named in self._parts and named not in self._right_parts

    def lacks_a_function(self, changes: Mapping[str, Tree]) -> bool:
        """Whether these lines bring in a function, such as cosh, that the code never names."""
        brought = set()
        for name, tree in changes.items():
            brought |= _operations(tree).difference(*map(_operations, self._lines[name].trees[:1]))
        return any(self._words and each not in self._words for each in brought & _NAMED)

    @functools.cached_property
    def _words(self) -> set[str]:
        return _words_in(self._function)

    def contradicts(self, changes: Mapping[str, Tree], spelling: int = 0) -> bool:
        """Whether the code has a part that these lines lose, or joins two parts in another way."""
        for name, tree in changes.items():
            spellings = self._lines[name].trees
            if callable(tree) or not spellings:
                continue
            right, wrong = (self._parts_of(each) for each in (spellings[spelling], tree))
            claimed = [part for part in wrong - right - self._parts if part[0] in ARITHMETIC]
            rivals = {(op, *part[1:]) for part in claimed for op in ARITHMETIC}
            if ((right - wrong) | rivals) & self._parts:
                return True
        return False

    def _parts_of(self, tree: Tree) -> set[Tree]:
        return {self._named(step[0]) for step in places(tree) if type(step[0]) is tuple}

    def _named(self, tree: Tree) -> Tree:
        """With each step inside it under its name, so that `A - Y` matches `dZ`."""
        if type(tree) is not tuple:
            return tree
        operands = [self._named(operand) for operand in tree[1:]]
        if tree[0] == "*" and type(operands[0]) is tuple and operands[0][0] == "neg":
            operands[0] = operands[0][1]  # `-a * b` holds `a * b`
        return (tree[0], *(self._names.get(operand, operand) for operand in operands))


def _code_of(function: Callable[..., Any]) -> ast.AST | None:
    with contextlib.suppress(OSError, TypeError, SyntaxError, RecursionError):
        return ast.parse(textwrap.dedent(inspect.getsource(function)))
    return None


def _words_in(function: Callable[..., Any]) -> set[str]:
    """Of the function and of the learner's others that it calls, or none if any is unreadable."""
    called = [each for each in outside_names(function).values() if isinstance(each, FunctionType)]
    own = [each for each in called if is_learners(each.__code__.co_filename)]
    words: set[str] = set()
    functions: list[Callable[..., Any]] = [function, *own]
    for each in functions:
        if not (code := _code_of(each)):
            return set()
        words.update(re.findall(r"\w+", ast.unparse(code)))
    return words


def _operations(tree: Tree) -> set[str]:
    return {operation(step[0]) for step in places(tree)}


def _formulas(nodes: list[ast.AST]) -> Iterator[Tree]:
    for node in nodes:
        if isinstance(node, ast.expr):
            with contextlib.suppress(ValueError, KeyError):
                yield tree_of(node)


class _AsFormula(ast.NodeTransformer):
    """Writes `np.log(cache["A"])` as `log(A)`, and `np.dot(a, b)` as `a @ b`."""

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Attribute(ast.Name("np" | "numpy" | "helpers"), name):
                return ast.Name(name)
            case ast.Subscript(_, ast.Constant(str(key))):
                return ast.Name(key)
            case ast.Call(ast.Name("dot" | "matmul"), [left, right]):
                return ast.BinOp(left, ast.MatMult(), right)
        return node
