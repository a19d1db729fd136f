"""Whether a function takes the arguments that it will be given, in their order."""

import inspect
import traceback
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import helpers
from helpers.array_types import Arrays

from ..feedback import Finding
from ..running import is_learners
from ..text import _

_SYNONYMS = {
    "parameters": "params",
    "gradients": "grads",
    **dict.fromkeys(("alpha", "lr", "rate"), "learning_rate"),
    **dict.fromkeys(("num_iterations", "iterations", "n_steps", "epochs"), "steps"),
    **dict.fromkeys(("a2", "y_hat", "yhat", "y_pred"), "a"),
    **dict.fromkeys(("y_true", "labels"), "y"),
}


def meaning(name: str) -> str:
    """One spelling for the names that people give to the same argument."""
    return _SYNONYMS.get(name.lower(), name.lower())


def takes(function: Callable[..., Any], names: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*names)
    except ValueError:  # some built-in functions do not say what they take
        return True
    except TypeError:
        return False
    return True


def wrong_signature(names: Sequence[str]) -> Finding:
    arguments = ", ".join(names)
    return Finding(
        "wrong arguments",
        _(
            "Your function cannot be called as `function({arguments})`. It must take exactly those "
            "arguments, in that order, and any others need default values."
        ).format(arguments=arguments),
    )


def wrong_order(function: Callable[..., Any], names: Sequence[str]) -> Finding | None:
    """For a function that has failed: its own names show that it expects another order."""
    try:
        own = list(inspect.signature(function).parameters)[: len(names)]
    except ValueError:
        return None
    wanted = [meaning(name) for name in names]
    if all(meaning(name) not in wanted or meaning(name) == wanted[k] for k, name in enumerate(own)):
        return None
    yours, expected = ", ".join(own), ", ".join(names)
    return Finding(
        "arguments swapped",
        _(
            "The arguments are swapped: your function takes `({yours})`, but it is called with "
            "`({expected})`. Python matches them by position, so change their order after `def`."
        ).format(yours=yours, expected=expected),
    )


def swapped_in_a_call(error: BaseException, given: Arrays) -> Finding | None:
    """On the way to the error, a function was given its arguments in the wrong order."""
    for function, received in _calls(error)[1:]:
        holds = {name: _kind(value, given) for name, value in received.items()}
        for first in holds:
            for second in holds:
                if first != second and holds[first] == meaning(second) != holds[second]:
                    order = ", ".join(holds)
                    return Finding(
                        "arguments swapped",
                        _(
                            "The arguments are swapped in your call to `{function}`: its `{first}` "
                            "receives the value that is meant for `{second}`. It takes "
                            "`({order})`, in that order."
                        ).format(function=function, first=first, second=second, order=order),
                    )
    return None


def _calls(error: BaseException) -> list[tuple[str, Arrays]]:
    """The learner's functions and the helpers that were running, each with its arguments."""
    found = []
    for frame, _line in list(traceback.walk_tb(error.__traceback__))[:50]:
        code, values = frame.f_code, frame.f_locals
        if is_learners(code.co_filename):
            names = code.co_varnames[: code.co_argcount]
            found.append((code.co_name, {name: values.get(name) for name in names}))
        elif code is helpers.update.__code__:  # the input checks, which every helper shares
            helper = values["formula"]
            parameters = inspect.signature(helper).parameters
            found.append((helper.__name__, dict(zip(parameters, values["args"], strict=False))))
    return found


def _kind(value: Any, given: Arrays) -> str:
    if isinstance(value, dict):
        kinds = {"params": {"w", "W1"}, "grads": {"dw", "dW1"}, "cache": {"A", "A1"}}
        return next((kind for kind, keys in kinds.items() if keys & value.keys()), "")
    if not isinstance(value, np.ndarray | int | float):
        return ""
    names = [name for name in given if meaning(name) in ("x", "y", "steps", "learning_rate")]
    return next((meaning(name) for name in names if np.array_equal(value, given[name])), "")
