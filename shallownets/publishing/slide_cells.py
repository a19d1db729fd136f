"""Choose the cells of each slide: all of a lesson's, or those that are tagged for a class."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from jinja2 import Template
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from .. import course
from ..translations import _
from .teaching_guide import homework

NEW_SLIDE, SAME_SLIDE, OUTPUT_ONLY = "class-slide", "class-same-slide", "class-output-only"


@dataclass
class Slide:
    lesson: str = ""  # named above the slide, where a deck has several
    section: str = ""  # the heading that the slide continues
    cells: list[NotebookNode] = field(default_factory=list)
    hidden_code: list[NotebookNode] = field(default_factory=list)  # these show only their output


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def heading(cell: NotebookNode) -> str:
    found = cell.cell_type == "markdown" and re.match(r"##? (.*)", cell.source)
    return found[1] if found else ""


def lesson_slides(path: Path) -> list[Slide]:
    slides: list[Slide] = []
    for section, cell in _in_sections(nbformat.read(path, 4).cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if kind == "slide" or not slides:
            slides.append(Slide(section=section))
        if questions := _sample_questions(cell):
            slides[-1].cells.append(questions[0])
            slides += [Slide(section=section, cells=[each]) for each in questions[1:]]
        elif kind != "skip":
            slides[-1].cells.append(cell)
    return slides


def _sample_questions(cell: NotebookNode) -> list[NotebookNode]:
    """A quiz stores several questions, each with a folded answer. Each needs a slide."""
    text = "".join(
        output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])
    )
    return [new_markdown_cell(each) for each in re.findall(r".*?</details>", text, re.DOTALL)]


def class_decks(notebooks: Path) -> dict[str, list[Slide]]:
    """A deck for each class that has a lesson in the folder."""
    decks = {}
    for path in sorted(course.TEMPLATES.glob("deck_class_*.md")):
        template = path.read_text(encoding="utf-8")
        if any(lesson.name in template for lesson in course.lessons(notebooks)):
            outline = Template(template).render(_=_, homework=homework())
            decks[path.stem.removeprefix("deck_")] = class_slides(outline, notebooks)
    return decks


def class_slides(outline: str, notebooks: Path) -> list[Slide]:
    """Between lines of `---`, an outline has a slide in Markdown or the name of a notebook."""
    slides = []
    for part in map(str.strip, re.split(r"^---$", outline, flags=re.MULTILINE)):
        if not re.fullmatch(r"\S+\.ipynb", part):
            slides.append(Slide(cells=[new_markdown_cell(part)]))
        elif (notebooks / part).exists():  # a teacher may have removed it from the course
            slides += _tagged_slides(nbformat.read(notebooks / part, 4).cells)
    return slides


def _tagged_slides(cells: list[NotebookNode]) -> list[Slide]:
    slides: list[Slide] = []
    title = cells[0]
    lesson = heading(title)
    # Keep the opening question. The aims and the time that follow it are for study alone.
    title.source = title.source.split("\n\n**")[0]
    for section, cell in _in_sections(cells):
        if has_tag(cell, NEW_SLIDE) or (has_tag(cell, SAME_SLIDE) and not slides):
            slides.append(Slide() if cell is title else Slide(lesson, section))
        if has_tag(cell, NEW_SLIDE) or has_tag(cell, SAME_SLIDE):
            slides[-1].cells.append(cell)
            if has_tag(cell, OUTPUT_ONLY):
                slides[-1].hidden_code.append(cell)
    return slides


def _in_sections(cells: list[NotebookNode]) -> Iterator[tuple[str, NotebookNode]]:
    """Each cell, after the heading of its section unless the cell holds that heading itself."""
    section = ""
    for cell in cells:
        section = (heading(cell) or section) if cell is not cells[0] else ""
        yield "" if heading(cell) else section, cell
