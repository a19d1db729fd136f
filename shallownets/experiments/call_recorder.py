"""Record the NumPy calls that a formula makes, so that they can be repeated without it."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from helpers.array_types import Array

FEWEST_IN_PLACE = 2000  # entries; for fewer, NumPy's check for overlap costs more than it saves


class Call(NamedTuple):
    function: Callable[..., Any]  # takes the inputs, and then the array to write into
    inputs: list[Array]
    result: Array


class Recorded(np.ndarray):
    """Notes each operation on it in `calls`, a list that every array made from it shares."""

    calls: list[Call]

    def __array_finalize__(self, source: Any) -> None:
        self.calls = getattr(source, "calls", [])

    def __array_ufunc__(self, ufunc: Any, method: str, *given: Any, **options: Any) -> Any:
        if "out" in options or method not in ("__call__", "reduce"):
            return NotImplemented
        inputs = [np.asarray(each, getattr(each, "dtype", self.dtype)) for each in given]
        result = np.asarray(getattr(ufunc, method)(*inputs, **options))
        if method == "reduce":
            axis, keepdims = options.get("axis", 0), options.get("keepdims", False)
            return self._note(
                lambda x, out: ufunc.reduce(x, axis, None, out, keepdims), inputs, result
            )
        return self._note(ufunc, inputs, result)

    def astype(self, dtype: Any, *_: Any, **__: Any) -> Any:
        return self._note(copy, [np.asarray(self)], np.asarray(self).astype(dtype))

    def __setitem__(self, where: Any, value: Any) -> None:
        copy(value, part := np.asarray(self)[where])
        self._note(copy, [np.asarray(value)], part)

    def _note(self, function: Callable[..., Any], inputs: list[Array], result: Array) -> Any:
        self.calls.append(Call(function, inputs, result))
        recorded = result.view(type(self))
        recorded.calls = self.calls
        return recorded


def copy(source: Array, target: Array) -> None:
    target[...] = source


def repeatable(calls: list[Call], keep: Array) -> Iterator[Callable[[], Any]]:
    """Each call, bound to its arrays, in its quickest form. Nothing writes over `keep`."""
    for function, inputs, result in _in_place(calls, _owner(keep)):
        if function is np.matmul and result.ndim == 2:
            function = np.ndarray.dot
        elif _is_elementwise(function):  # broadcasting a lone number is slow, unless it has no axes
            inputs = [each.reshape(()) if each.size == 1 < result.size else each for each in inputs]
        if function in (np.maximum, np.minimum):  # these take `out` only by name
            yield functools.partial(function, *inputs, out=result)
        else:
            yield functools.partial(function, *inputs, result)


def _in_place(calls: list[Call], keep: Array) -> Iterable[Call]:
    """Write a result over an input that nothing reads later, so that all fits in the cache."""
    last_read = {id(_owner(x)): number for number, call in enumerate(calls) for x in call.inputs}
    memory: dict[int, Array] = {}  # where each result now lives

    def moved(x: Array) -> Array:
        owner = _owner(x)
        if memory.get(id(owner), owner) is owner:
            return x
        offset = x.ctypes.data - owner.ctypes.data
        return np.ndarray(x.shape, x.dtype, memory[id(owner)], offset, x.strides)

    for number, (function, inputs, result) in enumerate(calls):
        if result.base is None and result is not keep and result.size > FEWEST_IN_PLACE:
            spare = (
                memory[id(owner)]
                for owner in map(_owner, inputs)
                if _is_elementwise(function)
                and id(owner) in memory
                and last_read[id(owner)] == number
                and (owner.shape, owner.strides, owner.dtype)
                == (result.shape, result.strides, result.dtype)
            )
            memory[id(result)] = next(spare, _aligned_like(result))
        yield Call(function, [moved(each) for each in inputs], moved(result))


def _aligned_like(x: Array) -> Array:
    """Memory that starts on a cache line, where vector instructions are quickest."""
    raw = np.empty(x.nbytes + 64, np.uint8)
    return np.ndarray(x.shape, x.dtype, raw, -raw.ctypes.data % 64, x.strides)


def _is_elementwise(function: Any) -> bool:
    return isinstance(function, np.ufunc) and function.signature is None


def _owner(x: Any) -> Array:
    return _owner(x.base) if isinstance(x.base, np.ndarray) else x
