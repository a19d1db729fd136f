"""Find the practice notebooks in what a teacher was given: a folder, a zip or one file."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from .. import course
from ..copying import files_under, is_hidden
from ..readers import zip_names
from ..translations import _
from .notebook import read_notebook
from .submission import Submission, is_lesson, submission_of

NOTEBOOK_MB = 50
ZIP_MB = 2000  # the notebooks and zips inside any one zip, once unpacked
INNER_ZIP_MB = 500  # it is held in memory
MOST_NESTED_ZIPS = 4
_NOTEBOOK = re.compile(r".*\.ipynb(\.json|\.txt)?", re.IGNORECASE)  # some browsers add a suffix
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError)


@dataclass
class HandedIn:
    """Files by their names within the folder. A zip inside it counts as a subfolder."""

    work: dict[str, Submission | str] = field(default_factory=dict)  # or why it cannot be marked
    course_files: list[str] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)


class _File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[Any]]


def collect(path: Path) -> HandedIn:
    if not path.exists():
        raise ValueError(_("there is nothing at {path}.").format(path=path))
    found, lessons = HandedIn(), set[str]()
    if path.is_file() and _is_zip(path.name):
        try:
            with zipfile.ZipFile(path) as archive:
                for file in _members(archive, ""):
                    _add(file, found, lessons, 1)
        except (ValueError, *_DAMAGED) as error:
            raise ValueError(f"{path}: {_reason(error)}") from None
    else:
        for name, each in (files_under(path) if path.is_dir() else {path.name: path}).items():
            _add(_File(name, each.stat().st_size, partial(each.open, "rb")), found, lessons, 0)
    # Lessons came with the handout. One that is handed in alone is a wrong file, and keeps its row.
    marked = [PurePosixPath(name) for name, work in found.work.items() if not isinstance(work, str)]
    folders = {folder for name in marked for folder in name.parents}
    for name in sorted(lessons):
        if PurePosixPath(name).parent in folders:
            del found.work[name]
            found.course_files.append(name)
    ours = tuple(f"/{name}" for name in [*files_under(course.NOTEBOOKS), "formulas.md"])
    found.course_files += [name for name in found.other_files if f"/{name}".endswith(ours)]
    found.other_files = [name for name in found.other_files if not f"/{name}".endswith(ours)]
    if not found.work:
        raise ValueError(_("there is no .ipynb file to mark in {path}.").format(path=path))
    return found


def _add(file: _File, found: HandedIn, lessons: set[str], depth: int) -> None:
    """One faulty file gets a row that says why, and never stops the others."""
    path, name, copies = PurePosixPath(file.name), file.name, 1
    while name in found.work:  # a zip can hold one name twice
        copies += 1
        name = f"{file.name} ({copies})"
    try:
        if _is_zip(file.name):
            if depth == MOST_NESTED_ZIPS:
                text = _("Zips are nested more than {limit} deep here.")
                raise ValueError(text.format(limit=MOST_NESTED_ZIPS))
            rows = len(found.work)
            with zipfile.ZipFile(io.BytesIO(_content(file, INNER_ZIP_MB))) as archive:
                for member in _members(archive, f"{name}/"):
                    _add(member, found, lessons, depth + 1)
            if len(found.work) == rows:
                raise ValueError(_("The zip holds no notebook to mark."))
        elif _NOTEBOOK.fullmatch(path.name):
            notebook = read_notebook(_content(file, NOTEBOOK_MB))
            if is_lesson(notebook, path.name):
                if (course.NOTEBOOKS / path.name).exists():
                    lessons.add(name)
                raise ValueError(_("The file is a lesson, not a practice notebook."))
            if notebook.is_solution and path.parent.name == "solutions":
                found.course_files.append(name)
            else:
                found.work[name] = submission_of(notebook)
        elif path.suffix.lower() in _OTHER_ARCHIVES:
            raise ValueError(_("Only zip files can be opened. Unpack this one, and mark it again."))
        else:
            found.other_files.append(name)
    except (OSError, ValueError, NotImplementedError, *_DAMAGED) as error:
        found.work[name] = _reason(error)


def _reason(error: Exception) -> str:
    if isinstance(error, _DAMAGED):
        return _("The zip is damaged, or is not a zip ({error}).").format(error=error)
    if isinstance(error, NotImplementedError):
        return _("The zip has an unusual compression. Unpack it, and mark it again.")
    if isinstance(error, OSError):
        return _("The file cannot be read ({error}).").format(error=error.strerror or error)
    return str(error)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _content(file: _File, most_mb: int) -> bytes:
    if file.size > most_mb * 10**6:
        raise ValueError(
            _(
                "The file is over the limit of {limit} MB. Clear the notebook's outputs, or "
                "unpack the zip, and mark it again."
            ).format(limit=most_mb)
        )
    with file.open() as stream:
        return stream.read(file.size)


def _members(archive: zipfile.ZipFile, prefix: str) -> Iterator[_File]:
    """Nothing is unpacked to disk, so a name in the zip is never used as a path."""
    names = {member: name for member, name in zip_names(archive).items() if not is_hidden(name)}
    needed = [m for m, name in names.items() if _is_zip(name) or _NOTEBOOK.fullmatch(name)]
    if sum(member.file_size for member in needed) > ZIP_MB * 10**6:
        text = _("The zip holds over {limit} MB. Unpack it, and mark the folder.")
        raise ValueError(text.format(limit=ZIP_MB))
    if any(member.flag_bits & 1 for member in needed):
        raise ValueError(_("The zip has a password. Unpack it, and mark the folder."))
    for member in sorted(names, key=names.__getitem__):
        yield _File(prefix + names[member], member.file_size, partial(archive.open, member))
