"""Names and values as people type them, and as messages quote them."""

import difflib
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..translations import N_, listing, phrase, plural_phrase, translated

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))


def tidy(value: Any) -> str:
    """A cell as text, without stray spaces. 1.0 is "1", as a spreadsheet shows it."""
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else str(value + 0).removesuffix(".0")
    text = "" if value is None else str(value)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def key(value: Any) -> str:
    """Equal for two spellings that differ only in case, spacing or character width."""
    return unicodedata.normalize("NFKC", tidy(value)).casefold().replace("’", "'")


def name_key(value: Any) -> str:
    """Like `key`, and the same for "Study hours" and "study_hours"."""
    return key(value).replace("_", " ")


def as_list(given: Any) -> list[Any]:
    return list(given) if np.iterable(given) and not isinstance(given, str) else [given]


def show(text: str) -> None:
    """Print, even to a terminal that lacks some of the characters."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listed(items: Iterable[Any], most: int = 5) -> str:
    """Text in quotes and numbers bare, cut short with a count of the rest."""
    return listing(list(items), most, lambda it: quoted(it) if isinstance(it, str) else str(it))


def sentences(parts: Sequence[str]) -> str:
    return listing(parts, pair=N_("{first} {second}"))


def in_rows(rows: Any) -> str:
    return plural_phrase("row {rows}", "rows {rows}", len(rows), rows=listed(rows))


def find(wanted: Any, names: Sequence[str], unknown: str) -> int:
    """The place of a name, in any letter case. Otherwise `unknown` begins an error."""
    if tidy(wanted) in names:
        return names.index(tidy(wanted))
    keys = [name_key(name) for name in names]
    if keys.count(name_key(wanted)) == 1:
        return keys.index(name_key(wanted))
    close = difflib.get_close_matches(name_key(wanted), keys, 1)
    said = [phrase(unknown, name=quoted(tidy(wanted)))]
    said += [phrase("Did you mean {name}?", name=quoted(names[keys.index(each)])) for each in close]
    said += [phrase("Choose from {names}.", names=listed(names, 40))]
    raise ValueError(translated(sentences(said)))
