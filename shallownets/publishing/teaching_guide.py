"""The teacher's guide in the reader's language, for a course folder and for the class decks."""

import re

from .. import course
from ..translations import _, translate_page

FILE = "teaching.md"
_MANUAL_LINK = r"\[([^\]]+)\]\((\w+\.md)[^)]*\)"
_TWO_COLUMN_TABLE = r"(?<=\n\n)(?:\|[^|\n]*\|[^|\n]*\|\n)+"


def without_links() -> bytes:
    """A course folder has no manual, so a last line says where the linked pages are."""
    guide = _guide()
    pages = sorted({f"`docs/{page}`" for _words, page in re.findall(_MANUAL_LINK, guide)})
    closing = _("The details are in the course's repository, in English:")
    parts = [re.sub(_MANUAL_LINK, r"\1", guide), f"---\n\n{closing}\n", *(f"- {p}" for p in pages)]
    return "\n".join([*parts, ""]).encode()


def homework() -> list[str]:
    """Each class's table."""
    return re.findall(_TWO_COLUMN_TABLE, _guide())


def _guide() -> str:
    return translate_page(FILE, (course.DOCS / FILE).read_text(encoding="utf-8").encode()).decode()
