"""Make each practice notebook from its solved edition, so that the two cannot drift apart."""

import ast
import copy

import nbformat
from nbformat import NotebookNode

from .. import course
from ..copying import ANSWER_TAG, BLANK_BODY, BLANK_VALUE, cell_id
from .slide_cells import has_tag

SOLVED_ONLY_TAG = "solved-only"


def practice_edition(solved: NotebookNode) -> NotebookNode:
    """A copy with the answers blanked, and with no outputs or cells that would reveal them."""
    practice = copy.deepcopy(solved)
    practice.cells = [cell for cell in practice.cells if not has_tag(cell, SOLVED_ONLY_TAG)]
    for number, cell in enumerate(practice.cells):
        cell.id = cell_id(number)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if has_tag(cell, ANSWER_TAG):
                cell.source = _blanked(cell.source)
    return practice


def write_practice() -> None:
    """Write each practice notebook that is out of step. The others keep their outputs."""
    for source in sorted((course.NOTEBOOKS / "solutions").glob("*.ipynb")):
        target = course.NOTEBOOKS / "practice" / source.name
        practice = practice_edition(nbformat.read(source, 4))
        if not target.exists() or contents(nbformat.read(target, 4)) != contents(practice):
            target.parent.mkdir(exist_ok=True)
            target.write_text(nbformat.writes(practice) + "\n", encoding="utf-8", newline="\n")


def contents(notebook: NotebookNode) -> list[tuple[object, ...]]:
    """All of a notebook that running it does not change."""
    return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


def _blanked(source: str) -> str:
    match ast.parse(source).body:
        case [ast.FunctionDef(body=[docstring, _, *_]) as function] if ast.get_docstring(function):
            return "\n".join([*source.splitlines()[: docstring.end_lineno], f"    {BLANK_BODY}"])
        case [ast.Assign(targets=[ast.Name(name)])]:
            return f"{name} = {BLANK_VALUE}"
    raise ValueError(
        f"A cell tagged {ANSWER_TAG!r} must hold one function, with a docstring and a body, or one "
        f"assignment. This one holds:\n{source}"
    )
