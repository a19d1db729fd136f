"""Turn an exception in a learner's code into plain words, with their own line."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.array_types import Arrays

from ..exercises import TestCase
from ..feedback import Finding
from ..running import (
    Endless,
    all_frames,
    being_set,
    failed_expression,
    is_learners,
    one_line,
    own_frames,
    where,
)
from ..text import Text, _
from .error_advice import ADVICE
from .globals_used import borrowed
from .key_errors import missing_key
from .shape_errors import explain_clash
from .signatures import swapped_in_a_call


def explain_crash(function: Callable[..., Any], case: TestCase, error: BaseException) -> Finding:
    """For an exercise that has lines, which can also explain a shape error."""
    if swapped := swapped_in_a_call(error, case.arguments):
        return swapped
    plain = explain_error(error, case.arguments)
    if isinstance(error, ValueError | IndexError | KeyError) and plain.mistake != "np.matrix":
        if outside := borrowed(function, case.symbols):
            opening = _("{place} fails on the checker's input.").format(place=where(error))
            return outside.after(opening)
        if clash := explain_clash(function, case, where(error)):
            return clash
    sections = {line.name: line.section for line in case.lines}
    return plain._replace(section=sections.get(being_set(error)))


def explain_error(error: BaseException, arguments: Arrays) -> Finding:
    if isinstance(error, Endless):
        text = _(
            "Your function was stopped, as it ran far too long. Look for a loop whose condition "
            "never becomes false."
        )
        return Finding("endless loop", text)
    place = where(error)
    if isinstance(error, SystemExit):
        return Finding(
            "exit",
            _("{place} tries to exit Python. Hand the result back with `return`.").format(
                place=place
            ),
        )
    if isinstance(error, NotImplementedError):
        if len(own_frames(error)) <= 1:
            text = _("Your function stops at `raise NotImplementedError`. Delete that line.")
            return Finding("placeholder left in", text)
        name = own_frames(error)[-1].name
        text = _(
            "Your function calls `{name}`, still blank. Finish that first, or use the one in "
            "`helpers`."
        ).format(name=name)
        return Finding("unfinished part", text)
    kind = type(error).__name__
    raised = _("{place} raised an {error}") if kind[0] in "AEIOU" else _("{place} raised a {error}")
    fault = raised.format(place=place, error=kind)
    opening = _("{fault}.").format(fault=fault)
    if cause := _cause(error, arguments):
        return cause.after(opening)
    said = one_line(str(error).partition(". ")[0].partition("。")[0]).rstrip(".").replace("`", "'")
    if said and all_frames(error)[-1].f_globals.get("__name__", "").startswith("helpers."):
        text = _("A function from `helpers` refused its input, and said “{said}”.").format(
            said=said
        )
        return Finding("refused by a helper", text).after(opening)
    if said:
        opening = _("{fault}, which says “{said}”.").format(fault=fault, said=said)
    return Finding(kind, _("The checker cannot tell the cause.")).after(opening)


def _cause(error: BaseException, arguments: Arrays) -> Finding | None:
    if isinstance(error, KeyError) and error.args:
        return missing_key(error, arguments)
    if type(error) is NameError and (advice := _meant(error.name or "", arguments)):
        return Finding("undefined name", advice)
    if isinstance(error, ValueError | TypeError) and _meets_a_matrix(error):
        advice = _(
            "An `np.matrix` takes `*` and `**` for matrix products, and its `sum` has no "
            "`keepdims`, so use plain arrays."
        )
        return Finding("np.matrix", advice)
    frames = own_frames(error)
    code = f"{failed_expression(frames[-1])} | {frames[-1].line}" if frames else ""
    facts = f"{type(error).__name__}: {' '.join(str(error).replace('|', ' ').split())} | {code}"
    for pattern, label, advice in ADVICE:
        if match := re.search(pattern, facts):
            return Finding(label, advice.format(**match.groupdict()))
    return None


def _meets_a_matrix(error: BaseException) -> bool:
    """Whether the error came from inside `np.matrix`, or from an expression that holds one."""
    frames = all_frames(error)
    own = [frame for frame in frames[:50] if is_learners(frame.f_code.co_filename)]
    if any(frame.f_globals.get("__name__", "").startswith("numpy.matrixlib") for frame in frames):
        return True
    if not own or "keepdims" not in str(error):
        return False
    return "matrix" in str(error) or any(type(v) is np.matrix for v in own[-1].f_locals.values())


def _meant(name: str, arguments: Arrays) -> Text | None:
    """Where to find what an undefined name stands for, if the function was given it."""
    for argument, value in arguments.items():
        if isinstance(value, dict) and name in value:
            return _(
                '`{name}` is still inside a dictionary, so take it out as `{argument}["{name}"]`.'
            ).format(name=name, argument=argument)
    for argument in arguments:
        if argument.lower() == name.lower():
            return _(
                "Capitals matter in Python: the argument is `{argument}`, not `{name}`."
            ).format(argument=argument, name=name)
    if name in ("alpha", "lr", "α") and "learning_rate" in arguments:
        return _("`{name}` is not defined, as the argument is called `learning_rate`.").format(
            name=name
        )
    return None
