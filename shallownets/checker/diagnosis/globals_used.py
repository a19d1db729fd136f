"""Notice a function that takes a value from the notebook, in place of an argument."""

import contextlib
import dis
import numbers
from collections.abc import Callable, Collection, Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from helpers.array_types import Arrays

from ..compare import identical
from ..feedback import Finding
from ..running import is_learners
from ..text import _


def outside_names(function: Callable[..., Any], callers: tuple[Any, ...] = ()) -> Arrays:
    """What the function reads from outside itself, or through a function that it calls."""
    code = getattr(function, "__code__", None)
    if not isinstance(code, CodeType) or not is_learners(code.co_filename) or function in callers:
        return {}
    found = {name: function.__globals__.get(name) for name in _global_names(code)}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not assigned yet
            found[name] = cell.cell_contents
    for called in [each for each in found.values() if isinstance(each, FunctionType)]:
        found = outside_names(called, (*callers, function)) | found
    return found


def outside_values(function: Callable[..., Any]) -> Arrays:
    kinds, found = (np.ndarray, numbers.Real, dict, list), outside_names(function)
    return {name: value for name, value in found.items() if isinstance(value, kinds)}


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)


def borrowed(function: Callable[..., Any], symbols: Collection[str]) -> Finding | None:
    """Whether one of the formula's own symbols comes from outside."""
    wanted = {symbol.lower() for symbol in symbols}
    for name, value in outside_values(function).items():
        # X_train and train_x are X too, but a constant such as leak_z is not z.
        words = name.lower().split("_") if isinstance(value, np.ndarray) else []
        if wanted & {name.lower(), *words}:
            return Finding(
                "global variable",
                _(
                    "It uses the global variable `{name}` from outside the function, where it "
                    "should use only its own arguments."
                ).format(name=name),
            )
    return None


def ignored_argument(
    result_of: Callable[[Arrays], Any], arguments: Arrays, names: Iterable[str]
) -> str | None:
    """The first of these arguments that can be changed without changing the result."""
    before = result_of(arguments)
    for name in names if before is not None else ():
        if identical(result_of(arguments | {name: _another(name, arguments[name])}), before):
            return name
    return None


def _another(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _another(key, entry) for key, entry in value.items()}
    if isinstance(value, int):
        return value + 2
    return 1 - value if name == "Y" else np.flip(value) * 0.37
