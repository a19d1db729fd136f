"""Find the learner's own code on the way to an error."""

import inspect
import linecache
import re
import traceback
from types import FrameType

from ..text import Text, _
from .run import is_learners


def is_blank(error: BaseException | None) -> bool:
    """Whether the function itself, and not one that it calls, is still the placeholder."""
    if not isinstance(error, NotImplementedError) or len(own_frames(error)) > 1:
        return False
    frame = all_frames(error)[-1]
    arguments = inspect.getargs(frame.f_code)
    given = {*arguments.args, arguments.varargs, arguments.varkw, "NotImplementedError"}
    return {*frame.f_code.co_varnames, *frame.f_code.co_names} <= given


def being_set(error: BaseException) -> str:
    """The name that the learner's failing line assigns to, if any."""
    frames = own_frames(error)
    match = re.match(r"(\w+)\s*=", frames[-1].line or "") if frames else None
    return match[1] if match else ""


def where(error: BaseException) -> Text:
    """The subject of a sentence: the learner's last line on the way to the error."""
    frames = own_frames(error)
    line = one_line(frames[-1].line or "").replace("`", "'") if frames else ""
    return _("Your line `{line}`").format(line=line) if line else _("Your function")


def failed_expression(frame: traceback.FrameSummary) -> str:
    line = linecache.getline(frame.filename, frame.lineno or 0).encode()
    end = frame.end_colno if frame.end_lineno == frame.lineno else None
    return line[frame.colno : end].decode(errors="ignore").strip()


def all_frames(error: BaseException) -> list[FrameType]:
    return [step[0] for step in traceback.walk_tb(error.__traceback__)]


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__, limit=50)
    return [frame for frame in frames if is_learners(frame.filename)]


def one_line(text: str, most: int = 110) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"
