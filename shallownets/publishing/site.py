"""The lessons as a searchable book, built by Sphinx from their stored output."""

import shutil
import tempfile
from pathlib import Path

import nbformat
from jinja2 import Template
from nbformat.v4 import new_output

from .. import course, recording
from ..copying import files_under, place
from ..translations import _


def build(notebooks: Path, folder: Path) -> None:
    # These are slow to import, and every start imports this file.
    from sphinx.cmd.build import build_main

    from .book_search import write_index

    recordings = recording.place(notebooks, folder)
    with tempfile.TemporaryDirectory() as scratch:
        source, pages = Path(scratch, "source"), Path(scratch, "html")
        shutil.copytree(course.TEMPLATES / "book", source)
        shutil.copytree(notebooks, source, dirs_exist_ok=True)
        for path in source.rglob("*.ipynb"):
            root = "../" * (len(path.relative_to(source).parts) - 1)
            _add_labs_and_quizzes(path, recordings, folder, root)
        index = source / "index.md"
        contents = Template(index.read_text(encoding="utf-8"))
        index.write_text(contents.render(_=_, other_pages=_others(notebooks)), encoding="utf-8")
        place(course.mathjax(), source / "_static")
        if build_main(["-q", "-d", f"{scratch}/trees", str(source), str(pages)]) != 0:
            raise ValueError(_("Sphinx could not build the book; its reason is above."))
        write_index(pages)
        shutil.copytree(pages, folder, dirs_exist_ok=True)


def _add_labs_and_quizzes(
    path: Path, recordings: recording.Recordings, folder: Path, root: str
) -> None:
    """A lab replaces its still picture. A quiz keeps its sample questions, for printing."""
    from . import book_quizzes  # slow to import

    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        if html := recordings.html(cell.source, root):
            cell.outputs = [new_output("display_data", {"text/html": html})]
        elif html := book_quizzes.place(cell.source, folder, root):
            for data in (
                each.data for each in cell.outputs if "text/markdown" in each.get("data", ())
            ):
                # Sphinx allows --- only between a page's own paragraphs.
                data["text/markdown"] = data["text/markdown"].replace("\n---\n", "\n<hr>\n")
            cell.outputs.insert(0, new_output("display_data", {"text/html": html}))
    nbformat.write(notebook, path)


def _others(notebooks: Path) -> str:
    """Each page that is neither a lesson nor practice, a line each, with the notebooks first."""
    lessons = course.lessons(notebooks)
    return "\n".join(
        name.removesuffix(suffix)
        for suffix in (".ipynb", ".md")
        for name, path in files_under(notebooks).items()
        if path.suffix == suffix and path not in lessons and not name.startswith("practice/")
    )
