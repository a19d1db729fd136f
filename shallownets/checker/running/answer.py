"""A learner's function, as a judge runs it."""

from collections.abc import Callable
from typing import Any

from helpers.array_types import Arrays

from ..feedback import Verdict
from .own_helper import handed_over
from .run import Outcome, run
from .tracebacks import is_blank


class NothingToJudge(Exception):
    """The function is still blank, or it only calls the helper that it should replace."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Answer:
    def __init__(self, function: Callable[..., Any], own_helper: str = "") -> None:
        self.function, self._own_helper = function, own_helper
        self.printed: str | None = None  # by the first run

    def run(self, arguments: Arrays, repeatable: bool = False) -> Outcome:
        outcome = run(self.function, arguments, repeatable)
        if is_blank(outcome.error):
            raise NothingToJudge(Verdict(attempted=False))
        if self._own_helper in outcome.helpers_called:
            raise NothingToJudge(Verdict(handed_over(self._own_helper)))
        if self.printed is None:
            self.printed = outcome.printed
        return outcome
