"""The book's text, for its search page.

Sphinx's own search knows only whole words, which Chinese does not mark, and fetches each page
for an excerpt, which a browser forbids from disk. So the search page gets the text itself.
"""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, SoupStrainer

from ..translations import _

_UNSEARCHED = "details, .headerlink, .toctree-wrapper, .recorded-lab, .book-quiz, .cell_output"
_BETWEEN_CHINESE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])")


def write_index(book: Path) -> None:
    sections = [
        section
        for page in sorted(book.rglob("*.html"))
        for section in _sections(page.relative_to(book).as_posix(), page.read_text("utf-8"))
    ]
    words = {
        "found": _("Sections found: {count}."),
        "partly": _("No section has all of these words. Sections with some of them: {count}."),
        "nothing": _("Nothing was found. Try a shorter word."),
    }
    index = json.dumps({"sections": sections, "words": words}, ensure_ascii=False)
    (book / "searchindex.js").write_text(f"const BOOK = {index};\n", encoding="utf-8")


def _sections(address: str, html: str) -> list[dict[str, Any]]:
    """Each section's paragraphs, table rows and lines of code. Folded answers are left out."""
    # Most elements only colour a word of code, and would double the time.
    plain = re.sub(r"</?span\b[^>]*>", "", html)
    article = BeautifulSoup(plain, "html.parser", parse_only=SoupStrainer("article")).article
    if article is None:
        return []
    for part in article.select(_UNSEARCHED):
        part.extract()
    found: list[dict[str, Any]] = []
    for section in reversed(article.select("section")):  # inner ones first, and then removed
        section.extract()
        heading = section.select_one("h1, h2, h3, h4, h5, h6")
        blocks = [_text(each) for each in section.select("tr, p:not(tr p)")]
        code = [line.strip() for each in section.select("pre") for line in each.text.splitlines()]
        entry = {"address": f"{address}#{section['id']}", "heading": _text(heading)}
        found.insert(0, entry | {"prose": blocks, "code": list(filter(None, code))})
    return [each | {"page": found[0]["heading"]} for each in found]


def _text(element: Any) -> str:
    if element.name == "tr":
        return " · ".join(filter(None, map(_text, element.select("th, td"))))
    return _BETWEEN_CHINESE.sub("", " ".join(element.text.split()))
