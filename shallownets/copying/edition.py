"""Separate the course from the work that someone has saved among its source.

A change belongs to the course once `refresh` has stored it. Any other change is personal work.
So are answers outside solutions/, since a plain copy of a solution looks just as `refresh` left it.
"""

from dataclasses import dataclass

from .. import course
from . import originals
from .notebook_form import course_cells, holds_answers, is_refreshed
from .safe_copy import files_under, fingerprint


@dataclass
class Edition:
    """Files go by their names within notebooks/."""

    files: dict[str, bytes]
    changed: set[str]  # changed or added on purpose, and so part of `files`
    work: set[str]  # edited or added in any other way, and so left out of `files`
    removed: set[str]


def read_edition() -> Edition:
    """Where even the original of a notebook was saved by Jupyter, `publishing` must clean it."""
    paths, before = files_under(course.NOTEBOOKS), originals.read()
    files = {
        name: content
        for name, content in before.items()
        if name in paths and (not name.endswith(".ipynb") or course_cells(content))
    }
    notebooks = {name: path.read_bytes() for name, path in paths.items() if path.suffix == ".ipynb"}
    refreshed = {
        name: content
        for name, content in notebooks.items()
        if content != before.get(name) and is_refreshed(content)
    }
    # A changed lesson takes along the files that it has begun to use, and no others.
    old, new = originals.text_of(before.values()), originals.text_of(refreshed.values())
    files |= refreshed | {
        name: path.read_bytes()
        for name, path in paths.items()
        if name not in notebooks
        and originals.is_mentioned(name, new)
        and not originals.is_mentioned(name, old)
    }
    files = {name: each for name, each in files.items() if not _is_stray_answer(name, each, files)}
    changed = {name for name in files if not _same(files[name], before.get(name, b""))}
    changed |= originals.committed_changes() & set(files)
    work = {
        name
        for name, path in paths.items()
        if name not in files or not _same(files[name], path.read_bytes())
    }
    return Edition(files, changed, work, set(before) - set(paths))


def _is_stray_answer(name: str, content: bytes, files: dict[str, bytes]) -> bool:
    """A practice notebook that has a solution is not, because `publishing` blanks it."""
    solution = name.replace("practice/", "solutions/", 1)
    return not (solution.startswith("solutions/") and solution in files) and holds_answers(content)


def _same(one: bytes, other: bytes) -> bool:
    return one == other or fingerprint(one) == fingerprint(other)
