"""Messages that are put into the reader's language only when they are shown.

Mistakes are worked out once and cached, so they cannot hold finished words.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from .. import translations

# Chinese has no space between its characters, nor beside its punctuation. Code is left alone.
_CHARACTER, _MARK = "[\u4e00-\u9fff]", "[\u3000-\u303f\uff00-\uffef]"
_NEEDLESS_SPACE = re.compile(
    f"(`[^`]*`)|(?<={_CHARACTER}) (?={_CHARACTER})|(?<={_MARK}) | (?={_MARK})"
)


@dataclass(frozen=True, slots=True)
class Text:
    """A sentence, a clause or a term, with values for its placeholders. A value may be a Text."""

    template: str
    values: tuple[tuple[str, Any], ...] = ()

    def format(self, **values: Any) -> "Text":
        return Text(self.template, (*self.values, *values.items()))

    def replacing(self, new: Mapping[Any, Any]) -> "Text":
        """With these values exchanged, at any depth."""
        values = (
            (name, value.replacing(new) if isinstance(value, Text) else new.get(value, value))
            for name, value in self.values
        )
        return Text(self.template, tuple(values))

    def __str__(self) -> str:
        return sentences(translations._(self.template).format_map(dict(self.values)))


def _(template: str) -> Text:
    return Text(template)


def sentences(*parts: object) -> str:
    """Whole sentences, one after another."""
    return _NEEDLESS_SPACE.sub(r"\1", " ".join(str(part) for part in parts if part))


def joined(first: Text, second: Text | str) -> Text:
    """Two whole sentences."""
    return Text("{first} {second}").format(first=first, second=second)


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = names
    if not most:
        return last
    first: Text | str = most[0]
    for name in most[1:]:
        first = _("{first}, {next}").format(first=first, next=name)
    ending = _("{first} or {last}") if joint == "or" else _("{first} and {last}")
    return str(ending.format(first=first, last=last))


def together(first: Text, second: Text) -> Text:
    """Two causes that both hold."""
    return _("{first}, and {second}").format(first=first, second=second)


def happens_when(cause: Text, rival: Text | None = None) -> Text:
    """The sentence that gives a cause, and any other that gives the same numbers."""
    if rival:
        sentence = _("That is what happens when {cause}, or when {rival}.")
        return sentence.format(cause=cause, rival=rival)
    return _("That is what happens when {cause}.").format(cause=cause)


def as_html(message: str) -> str:
    """With each part between backticks shown as code."""
    pieces = escape(message).split("`")
    return "".join(f"<code>{piece}</code>" if k % 2 else piece for k, piece in enumerate(pieces))
