"""Messages that print in English, as all output does, and that a lab can show translated."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from .messages import N_, _, ngettext


class Phrase(str):
    """The English, which also holds its translation."""

    translated: str


def translated(value: Any) -> Any:
    """A phrase in the reader's language. Anything else stays as it is."""
    return value.translated if isinstance(value, Phrase) else value


def phrase(message: str, /, **values: Any) -> Phrase:
    """A value may be a phrase too."""
    return _filled(message, _(message), values)


def plural_phrase(singular: str, plural: str, count: int, /, **values: Any) -> Phrase:
    english = singular if count == 1 else plural
    return _filled(english, ngettext(singular, plural, count), values | {"count": count})


def refusal(message: str, /, **values: Any) -> ValueError:
    """An error is always in the reader's language."""
    return ValueError(phrase(message, **values).translated)


def listing(
    items: Sequence[Any],
    most: int = 100,
    text: Callable[[Any], str] = lambda item: item,
    pair: str = N_("{first}, {second}"),
) -> str:
    """Each item's `text`, cut short with a count of the rest. `pair` joins one to the next."""
    parts = [text(item) for item in items[:most]]
    shown = functools.reduce(lambda a, b: phrase(pair, first=a, second=b), parts or [""])
    if len(items) <= most:
        return shown
    return phrase("{shown} and {count:,} more", shown=shown, count=len(items) - most)


def _filled(english: str, translation: str, values: dict[str, Any]) -> Phrase:
    filled = Phrase(english.format_map(values))
    filled.translated = translation.format_map({k: translated(v) for k, v in values.items()})
    return filled
