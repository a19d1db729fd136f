"""The course's files in the reader's language. The code and the pictures stay as they are."""

import posixpath
import re

import nbformat

from ..translations import ENGLISH, _, cell_anchors, language, translate_page
from . import teaching_guide


def translated_course(files: dict[str, bytes], *, for_jupyter: bool) -> dict[str, bytes]:
    if language() == ENGLISH:
        return files
    pages = {name: translate_page(name, each, anchors=for_jupyter) for name, each in files.items()}
    notebooks = [name for name in files if name.endswith(".ipynb")]
    pages |= {name: _with_own_output(name, pages[name], for_jupyter) for name in notebooks}
    if any(name.startswith("solutions/") for name in files):  # so it is not a student's handout
        pages[teaching_guide.FILE] = teaching_guide.without_links()
    if for_jupyter:
        cells = dict(each for name in notebooks for each in cell_anchors(name, files[name]).items())
        for name in [*notebooks, *(name for name in pages if name.endswith(".md"))]:
            pages[name] = _linked_to_cells(name, pages[name], cells)
    return pages


def _linked_to_cells(name: str, content: bytes, cells: dict[str, str]) -> bytes:
    def relinked(link: re.Match[str]) -> str:
        path, section = link.groups()
        target = posixpath.join(posixpath.dirname(name), path) if path else name
        return f"]({path}#{cells.get(f'{posixpath.normpath(target)}#{section}', section)})"

    return re.sub(r"\]\(([^()#\s]*)#([^()\s]+)\)", relinked, content.decode()).encode()


def _with_own_output(name: str, content: bytes, for_jupyter: bool) -> bytes:
    """A quiz's samples are drawn again. The checker's feedback returns when its cell is run."""
    from ..questions import quiz_in, samples  # slow to import

    notebook = nbformat.reads(content.decode(), 4)
    # A lab's stored picture says this only in English.
    advice = _("This is a still picture. To use the lab, choose Run → Run All Cells in Jupyter.")
    for cell in notebook.cells:
        shown = (each.get("data", {}).get("text/plain", "") for each in cell.get("outputs", []))
        if for_jupyter and any(text.startswith("<Lab:") for text in shown):
            cell.outputs.insert(
                0, nbformat.v4.new_output("display_data", {"text/markdown": advice})
            )
        if cell.cell_type != "code" or "exercises." not in cell.source:
            continue
        cell.outputs = [each for each in cell.outputs if "text/html" not in each.get("data", {})]
        if name.startswith("practice/") and "exercises.ready(" in cell.source:
            cell.outputs = []
        if lesson := quiz_in(cell.source):
            for data in (each.data for each in cell.outputs if "data" in each):
                data["text/markdown"] = samples(lesson)
                data["text/plain"] = _(data["text/plain"])
    return f"{nbformat.writes(notebook)}\n".encode()
