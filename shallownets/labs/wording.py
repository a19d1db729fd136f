"""Put a status together from whole messages, with the punctuation of the reader's language."""

import re
import unicodedata
from collections.abc import Iterable

from ..translations import listing, translated


def is_wide(letter: str) -> bool:
    """Chinese characters and their punctuation take the room of two letters."""
    return unicodedata.east_asian_width(letter) in "WF"


def sentences(*parts: str | None) -> str:
    """Those that are not empty, one after another. A wide full stop holds its own space."""
    return "".join(each + ("" if is_wide(each[-1]) else " ") for each in parts if each).rstrip()


def listed(items: Iterable[str]) -> str:
    return translated(listing(list(items)))


def numbers_line(*parts: str) -> str:
    """With true minus signs, as the sliders write them."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", "  ·  ".join(parts))
