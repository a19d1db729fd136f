"""Call a learner's function so that nothing it does outlasts the call.

This guards against accidents. It is no defence against code that means harm.
"""

import contextlib
import copy
import functools
import io
import os
import random
import sys
import sysconfig
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

import helpers
import shallownets
from helpers.array_types import Arrays

from ..compare import identical
from .own_helper import helper_called

MOST_INSTRUCTIONS = 1_000_000  # the inputs are tiny, so honest loops stay far below this
MOST_SECONDS = 2  # of processor time, so that a busy machine fails nobody
MOST_SECONDS_WAITING = 20
MOST_PRINTED = 600
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *(f"{Path(module.__file__ or '').parent}{os.sep}" for module in (np, helpers, shallownets)),
    "<frozen",
)
# `np.random.seed = 1` is an easy mistake, and would break NumPy until the kernel restarts.
_MODULES = (np, np.random, random, helpers, helpers.logistic, helpers.network)


class Endless(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot swallow it."""


class Outcome(NamedTuple):
    value: Any
    error: BaseException | None
    changed: list[str]  # the arguments that it did not leave as it found them
    printed: str
    overflowed: bool
    helpers_called: set[str]


@functools.cache
def is_learners(filename: str) -> bool:
    # NumPy's compiled parts give their source's name, with no folder to know them by.
    return not filename.startswith(_LIBRARIES) and not filename.endswith((".pyx", ".pxd"))


def run(function: Callable[..., Any], arguments: Arrays, repeatable: bool = False) -> Outcome:
    """If `repeatable`, the function draws the same random numbers on every such run."""
    copies = copy.deepcopy(arguments)
    value, error, page = None, None, _Page()
    troubles: list[str] = []
    called: set[str] = set()
    with (
        _state_restored(),
        _same_draws(function) if repeatable else contextlib.nullcontext(),
        contextlib.redirect_stdout(page),
        contextlib.redirect_stderr(page),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="call", under="ignore", call=lambda kind, _: troubles.append(kind)),
    ):
        previous = sys.gettrace()
        sys.settrace(_watchdog(getattr(function, "__globals__", None), called))
        try:
            value = function(*copies.values())
        except (Exception, SystemExit, GeneratorExit, Endless) as raised:
            error = raised
        finally:
            sys.settrace(previous)
    changed = [name for name in arguments if _differs(name, arguments[name], copies[name])]
    # A function may hand back the same array every time, and fill it afresh.
    return Outcome(_snapshot(value), error, changed, page.text.rstrip(), bool(troubles), called)


def _differs(name: str, before: Any, after: Any) -> bool:
    if isinstance(before, dict) and not name.startswith("param"):  # a cache may gain keys
        after = {key: after.get(key) for key in before}
    return not identical(after, before)


def _snapshot(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_snapshot, value))
    if isinstance(value, dict):
        return {key: _copied(entry) for key, entry in value.items()}
    return _copied(value)


def _copied(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray | list) else value


class _Page(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MOST_PRINTED - len(self.text)]
        return len(text)


def _watchdog(home: Arrays | None, called: set[str]) -> Callable[..., Any]:
    count, worked, waited = 0, time.thread_time(), time.monotonic()

    def too_slow() -> bool:
        working, waiting = time.thread_time() - worked, time.monotonic() - waited
        return working > MOST_SECONDS or waiting > MOST_SECONDS_WAITING

    def on_step(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal count
        count += 1
        if count % 5000 == 0 and (count >= MOST_INSTRUCTIONS or too_slow()):
            raise Endless
        return on_step

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        if helper := helper_called(frame):
            called.add(helper)
        filename = frame.f_code.co_filename
        # Importing a library runs much generated code, which has no file of its own.
        if not is_learners(filename) or (filename == "<string>" and frame.f_globals is not home):
            return None
        frame.f_trace_opcodes = True  # `while True: pass` never reaches a new line
        return on_step

    return on_call


@contextlib.contextmanager
def _same_draws(function: Callable[..., Any]) -> Iterator[None]:
    """Seed what is unseeded, and rewind the notebook's own generators afterwards."""
    np.random.seed(0)
    random.seed(0)
    fresh = np.random.default_rng
    np.random.default_rng = lambda seed=None: fresh(0 if seed is None else seed)
    known = getattr(function, "__globals__", {}).values()
    sources = [each.bit_generator for each in known if isinstance(each, np.random.Generator)]
    legacy = [(each, each.get_state()) for each in known if isinstance(each, np.random.RandomState)]
    states = [source.state for source in sources]
    try:
        yield
    finally:
        for source, state in zip(sources, states, strict=True):
            source.state = state
        for each, old in legacy:
            each.set_state(old)


@contextlib.contextmanager
def _state_restored() -> Iterator[None]:
    contents = [dict(vars(module)) for module in _MODULES]
    numpy_state, python_state = np.random.get_state(), random.getstate()
    try:
        with np.printoptions():
            yield
    finally:
        for module, saved in zip(_MODULES, contents, strict=True):
            vars(module).update(saved)
        np.random.set_state(numpy_state)
        random.setstate(python_state)
