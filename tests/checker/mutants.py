"""Mechanical mutants of the solved practice, and whether feedback names the edit."""

import ast
import copy
import functools
import linecache
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import nbformat
import numpy as np

import helpers
from helpers import exercises
from shallownets import course
from shallownets.publishing import practice_notebooks

# A cause is counted as true when it speaks of the edit that was made, in one of these words.
OPERATORS = {
    ast.Add: "plus|added|sign|minus",
    ast.Sub: "minus|sign|subtract",
    ast.Mult: r"element-wise|multiplied|`\* 2`",
    ast.Div: "divi|1/m",
    ast.MatMult: "matrix product",
    ast.Pow: "power",
}
FUNCTIONS = {
    "exp": ["log"],
    "log": ["log10", "exp"],
    "sum": ["mean", "max"],
    "tanh": ["tan", "sinh"],
    "sigmoid": ["tanh", "relu"],
    "maximum": ["minimum"],
    "zeros": ["ones"],
    "randn": ["rand"],
}
FUNCTION_WORDS = {"log10": "base 10", "max": "largest", "ones": "filled with 1", "relu": "ReLU"}


class Mutant(NamedTuple):
    exercise: str
    kind: str
    source: str
    line: str  # the one that was edited
    words: str  # a pattern that a true cause matches


def solutions() -> dict[str, str]:
    """The source of each solved function, by the name that the next cell checks it under."""
    found = {}
    for path in sorted((course.NOTEBOOKS / "solutions").glob("*.ipynb")):
        cells = nbformat.read(path, 4).cells
        for cell, check in zip(cells, cells[1:], strict=False):
            if (
                practice_notebooks.ANSWER_TAG in cell.metadata.get("tags", [])
                and cell.source[:4] == "def "
            ):
                found[check.source.split('"')[1]] = cell.source
    return found


def define(source: str):
    filename = f"<mutant {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    names = {"np": np, "helpers": helpers}
    exec(compile(source, filename, "exec"), names)
    return names[ast.parse(source).body[0].name]


def _edits(node: ast.AST, names: list[str]) -> Iterator[tuple[str, ast.AST, str]]:
    """The kind of edit, the node to put in this one's place, and the words that describe it."""
    match node:
        case ast.BinOp(left, op, right):
            for other, words in OPERATORS.items():
                if not isinstance(op, other):
                    yield "operator", ast.BinOp(left, other(), right), words
            for kept in (left, right):
                yield "dropped", kept, "left out|missing|never|stands alone|not updated|replaces"
            if not isinstance(op, ast.Add | ast.Mult):
                yield "order", ast.BinOp(right, op, left), "way round|order|swapped|sign|transpos"
        case ast.UnaryOp(ast.USub(), operand):
            yield "dropped", operand, "minus|sign"
        case ast.Compare(left, _, right):
            yield "operator", ast.Compare(left, [ast.Lt()], right), "reversed|inverted|swapped"
        case ast.Attribute(value, "T"):
            yield "dropped", value, "transpos"
        case ast.Attribute(value, name) if name in FUNCTIONS:
            for other in FUNCTIONS[name]:
                words = FUNCTION_WORDS.get(other, other)
                yield "function", ast.Attribute(value, other, ast.Load()), words
        case ast.keyword("axis"):
            for axis in (0, None):
                yield "axis", ast.keyword("axis", ast.Constant(axis)), "axis"
        case ast.Constant(bool()):
            yield "axis", ast.Constant(False), "keepdims"
        case ast.Constant(int(number) | float(number)):
            words = "constant|threshold|power|square|number of|scale|spread|axis|for \\w+ z|zeros"
            for other in sorted({0, number + 1, number * 10} - {number}):
                yield "constant", ast.Constant(other), words
        case ast.Name(name, ast.Load()) if name in names:
            for other in names:
                if other != name:
                    yield "name", ast.Name(other, ast.Load()), rf"\b{other}\b"
        case ast.Constant(str(key)) if re.fullmatch(r"[WbAZ][12]", key):
            other = key[0] + "21"[int(key[1]) - 1]
            yield "name", ast.Constant(other), rf"\b({other}|{key})\b"


def mutants(chosen: Sequence[str]) -> Iterator[Mutant]:
    for exercise in chosen:
        function = ast.parse(SOLUTIONS[exercise]).body[0]
        del function.body[0]  # the docstring
        names = [argument.arg for argument in function.args.args]
        names = [name for name in names if name not in ("params", "cache", "grads", "steps")]
        for k, statement in enumerate(function.body):
            for position, node in enumerate(ast.walk(statement)):
                for kind, new, words in _edits(node, names):
                    edited = copy.copy(function)
                    edited.body = [*function.body]
                    edited.body[k] = copy.deepcopy(statement)
                    _replace(edited.body[k], position, new)
                    before = ast.unparse(statement).splitlines()
                    after = ast.unparse(edited.body[k]).splitlines()
                    line = next((each for each in after if each not in before), after[-1]).strip()
                    yield Mutant(exercise, kind, ast.unparse(edited), line, words)
            for target in getattr(statement, "targets", []):
                assigned = [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]
                names = names + [
                    name for name in assigned if name not in ("random", "new", "costs")
                ]


def _replace(statement: ast.AST, position: int, new: ast.AST) -> None:
    old = list(ast.walk(statement))[position]

    class Replacer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return new if node is old else self.generic_visit(node)

    Replacer().visit(statement)


@functools.cache
def _inputs(exercise: str) -> dict:
    """Which the checker never uses."""
    random = np.random.RandomState(99)
    X, Y = random.randn(4, 9), (random.rand(1, 9) > 0.5) * 1.0
    if exercise.startswith("network"):
        model, shapes = helpers.network, {"W1": (6, 4), "b1": (6, 1), "W2": (1, 6), "b2": (1, 1)}
    else:
        model, shapes = helpers.logistic, {"w": (4, 1), "b": ()}
    params = {name: random.standard_normal(shape)[()] for name, shape in shapes.items()}
    cache = model.forward(params, X)
    given = {"params": params, "cache": cache, "X": X, "Y": Y, "n_x": 4, "n_h": 6}
    given |= {"z": 3 * X, "A": random.rand(1, 9), "images": random.rand(3, 5, 2, 4)}
    given |= {"grads": model.backward(params, cache, X, Y), "learning_rate": 0.3, "steps": 4}
    return given


@functools.cache
def _result(exercise: str, source: str) -> dict:
    # Another seed is another right answer, not a changed result.
    function = define(re.sub(r"RandomState\(\d+\)", "RandomState(0)", source))
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    value = function(*(copy.deepcopy(_inputs(exercise)[name]) for name in names))
    if isinstance(value, tuple):
        return value[0] | {"costs": value[1]}
    return value if isinstance(value, dict) else {"": value}


def changes_result(mutant: Mutant) -> bool:
    """Compared with its own solution."""
    right = _result(mutant.exercise, SOLUTIONS[mutant.exercise])
    try:
        with np.errstate(all="ignore"):
            got = _result(mutant.exercise, mutant.source)
            return not all(
                np.shape(got[key]) == np.shape(value) and np.allclose(got[key], value)
                for key, value in right.items()
            )
    except Exception:
        return True


def grade(mutant: Mutant, feedback: exercises.Feedback) -> str:
    if feedback.passed:
        return "accepted"
    if "cannot tell" in feedback.message:
        return "cause not known"
    # The learner's own line and the title of a section prove nothing about the cause.
    said = re.sub(r"Your line `[^`]*`| See (lesson|the) .*", "", feedback.message)
    cause = said.partition(". ")[2] if mutant.kind == "name" else said
    if re.search(mutant.words, cause):
        return "true cause"
    return "edited line quoted" if f"`{mutant.line}`" in feedback.message else "other words"


SOLUTIONS = solutions()
FORMULAS = exercises.EXERCISES[: exercises.EXERCISES.index("clinic.1")]
PROGRAMS = ("logistic.train", "network.train")
