"""Collect the English messages of each area: a folder or module of code, or a page."""

import ast
import json
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from jinja2.ext import babel_extract

from .. import course
from . import markdown
from .catalogues import PACKAGE, is_code, page_area

Id = str | tuple[str, str]  # a message, or its singular and its plural
_TEXT_ARGUMENTS = {"_": 1, "N_": 1, "gettext": 1, "ngettext": 2}
_TEXT_ARGUMENTS |= {"phrase": 1, "refusal": 1, "plural_phrase": 2}
_TEMPLATES = (".html", ".md", ".jinja", ".txt")


def sources() -> dict[str, list[Path]]:
    """The files of every area."""
    code = {path.stem: [path] for path in PACKAGE.glob("[a-z]*.py")}
    for folder in [course.ROOT / "helpers", *(p.parent for p in PACKAGE.glob("*/__init__.py"))]:
        code[folder.name] = [p for p in folder.rglob("*") if p.suffix in (".py", *_TEMPLATES)]
    pages = [
        *(path for path in course.notebooks() if path.parent.name != "practice"),
        *course.NOTEBOOKS.glob("*.md"),
        *(course.DOCS / name for name in ("formulas.md", "teaching.md")),
    ]
    return code | {page_area(path.name): [path] for path in pages}


def extract(area: str, paths: list[Path]) -> Catalog:
    """Locations have no line numbers, so that a catalogue changes only when a message does."""
    catalogue = Catalog()
    for path in sorted(paths, key=Path.as_posix):
        if is_code(area):
            where = [(path.relative_to(course.ROOT).as_posix(), 0)]
            for message in _in_python(path) if path.suffix == ".py" else _in_template(path):
                catalogue.add(message, locations=where)
        else:
            for text, comments in _in_page(path):
                if markdown.has_prose(text):
                    catalogue.add(text, auto_comments=comments)
    for entry in catalogue:
        entry.flags.clear()  # Babel takes "5% of" and a formula's braces for placeholders
    return catalogue


def _in_python(path: Path) -> Iterator[Id]:
    """Babel's own extractor takes the key in `_(names["key"])` for a message."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        given = call.args[: _TEXT_ARGUMENTS.get(name, 0)]
        if any(isinstance(each, ast.JoinedStr) for each in given):
            raise ValueError(f"{path}:{call.lineno}: an f-string cannot be translated.")
        yield from _as_id(name, [getattr(each, "value", None) for each in given])


def _in_template(path: Path) -> Iterator[Id]:
    with path.open("rb") as file:
        found = babel_extract(file, list(_TEXT_ARGUMENTS), [], {"silent": "false"})
        for _line, name, given, _comments in found:
            yield from _as_id(name, list(given) if isinstance(given, tuple) else [given])


def _as_id(function: str, arguments: list) -> Iterator[Id]:
    texts = arguments[: _TEXT_ARGUMENTS.get(function, 0)]
    if texts and all(text and isinstance(text, str) for text in texts):
        yield texts[0] if len(texts) == 1 else (texts[0], texts[1])


def _in_page(path: Path) -> Iterator[tuple[str, list[str]]]:
    content = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        yield from ((block, []) for block in markdown.blocks(content))
        return
    for cell in json.loads(content)["cells"]:
        if cell["cell_type"] == "markdown":
            yield "".join(cell["source"]), []
        if "notes" in cell["metadata"]:
            yield cell["metadata"]["notes"], ["A speaker note."]
