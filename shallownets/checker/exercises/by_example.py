"""How an exercise with no formula, such as `layer_sizes`, is described."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from helpers.array_types import Arrays

from ..compare import equal
from ..sections import Section
from ..text import Text


class WrongResult(NamedTuple):
    """`fits` takes the learner's result and then the arguments. `text` is whole sentences."""

    fits: Callable[..., Any]
    label: str
    text: Text


class ByExample(NamedTuple):
    right: Callable[..., Any]
    examples: Sequence[Arrays]
    section: Section
    mistakes: Sequence[WrongResult] = ()
    own_helper: str = ""

    @property
    def arguments(self) -> list[str]:
        return list(self.examples[0])


def gives(wrong: Callable[..., Any], label: str, text: Text) -> WrongResult:
    """A mistake that is known by its exact result."""
    return WrongResult(lambda got, *given: equal(got, wrong(*given)), label, text)
