"""How much the readers take. Each limit is checked before the work that it guards."""

from typing import Any

from ..translations import N_, refusal

FILE_BYTES = 1_200_000_000
UNPACKED_BYTES = 300_000_000  # of an xlsx or a saved model, and of one photo in a zip
CELLS = 60_000_000  # rows × columns in a file, and examples × features in X
WORKBOOK_CELLS = 10_000_000
COLUMNS = 20_000
CATEGORIES = 100
PHOTO_PIXELS = 50_000_000
PHOTO_SIDE = 256
TOO_MANY_CELLS = N_(
    "{name} has {found:,} cells, and the limit is {limit:,}. Keep fewer rows or columns."
)


def at_most(limit: int, found: int, message: str, **values: Any) -> None:
    """The message may use {found} and {limit}."""
    if found > limit:
        raise refusal(message, found=found, limit=limit, **values)
