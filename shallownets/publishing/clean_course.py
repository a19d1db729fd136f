"""The course as it may be handed out, with nobody's answers, notes or stray output in it."""

import contextlib
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from .. import course
from ..copying import METADATA, Edition, cell_id, course_cells, is_refreshed, place, read_edition
from .practice_notebooks import contents, practice_edition
from .refresh import execute


@dataclass
class CleanCourse(Edition):
    rebuilt: set[str]  # notebooks with no original, in which a cell's own text may have been edited


def clean_course(solutions: bool, *, run: bool = True) -> CleanCourse:
    """`run=False` leaves a rebuilt notebook without output, which is quicker."""
    edition = read_edition()
    files = edition.files | {"formulas.md": (course.DOCS / "formulas.md").read_bytes()}
    rebuilt = {name for name in files if name.endswith(".ipynb") and not is_refreshed(files[name])}
    notebooks = {name: _only_the_course(files[name]) for name in rebuilt}
    work = edition.work | rebuilt
    # Practice comes from its solution, so no way of saving an answer can let it through.
    for solved in [name for name in files if name.startswith("solutions/")]:
        name = solved.replace("solutions/", "practice/", 1)
        if name in files and name.endswith(".ipynb"):
            blank = practice_edition(notebooks.get(solved) or _read(files[solved]))
            if name in rebuilt or contents(blank) != contents(_read(files[name])):
                notebooks[name] = blank
                rebuilt.discard(name)
                if solved not in edition.changed:
                    edition.changed.discard(name)
                    work.add(name)
    if not solutions:
        files = {name: each for name, each in files.items() if not name.startswith("solutions/")}
    for name in notebooks.keys() & files:
        notebook = _executed(notebooks[name], name, files) if run else notebooks[name]
        files[name] = f"{nbformat.writes(notebook)}\n".encode()
    changed, rebuilt = edition.changed & set(files), rebuilt & set(files)
    return CleanCourse(files, changed, work, edition.removed, rebuilt)


def _read(content: bytes) -> NotebookNode:
    return nbformat.v4.to_notebook_json(json.loads(content))


def _only_the_course(content: bytes) -> NotebookNode:
    cells = course_cells(content)
    for number, cell in enumerate(cells):
        cell["id"] = cell_id(number)
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    return nbformat.v4.to_notebook_json(
        {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    )


def _executed(notebook: NotebookNode, name: str, files: dict[str, bytes]) -> NotebookNode:
    """With fresh output, or with none if it does not run cleanly."""
    fresh = nbformat.from_dict(notebook)
    with tempfile.TemporaryDirectory() as folder:
        place(files, Path(folder))
        with contextlib.suppress(CellExecutionError, ValueError):
            execute(fresh, Path(folder, name).parent)
            return fresh
    return notebook
