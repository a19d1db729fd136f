"""Put the course or an export in a folder, and say what was included, left out and kept."""

import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from .. import course
from ..copying import carry_over, files_under, holds_answers, is_refreshed, place, unlisted_work
from ..folder_record import Record
from ..publishing import CleanCourse, clean_course, translated_course
from ..translations import ENGLISH, _, language, language_of, ngettext, using

_MOST_LISTED = 20


def copy_course(folder: Path, solutions: bool | None, *, to_study: bool) -> None:
    """`solutions=None` follows what the folder remembers. The folder takes the current language."""
    if folder.resolve() == course.NOTEBOOKS:
        print(_("This is the course's source. To publish a change, run `python start.py refresh`."))
        return
    record = Record.read(folder)
    if solutions is None:
        # A handout may have lost its hidden record on the way, or had its solutions deleted.
        is_handout = (folder / "practice").is_dir() and not (folder / "solutions").is_dir()
        solutions = record.settings.get("solutions", True) and not is_handout
    else:
        record.settings["solutions"] = solutions
        record.write(folder)
    is_working_copy = to_study and folder.resolve() == course.WORKING_COPY.resolve()
    clean = clean_course(solutions, run=not is_working_copy)
    if is_working_copy:
        _carry_over(clean.work | unlisted_work())
    else:
        _report(clean)
    _deliver(translated_course(clean.files, for_jupyter=True), folder)
    if not solutions and (folder / "solutions").exists():
        print(_("Kept the solutions folder that was already there. Remove it before handing out."))


def export(build: Callable[[Path, Path], None], folder: Path) -> None:
    """`build` turns a folder of notebooks into a folder of web pages."""
    clean = clean_course(solutions=False)
    with tempfile.TemporaryDirectory() as notebooks, tempfile.TemporaryDirectory() as pages:
        place(translated_course(clean.files, for_jupyter=False), Path(notebooks))
        build(Path(notebooks), Path(pages))
        _report(clean)
        _deliver(files_under(Path(pages)), folder)
    print(_("Open {page}").format(page=folder.resolve() / "index.html"))


def rescue_practice() -> None:
    """Keep the answers saved in notebooks/practice, which `refresh` is about to write over."""
    work = clean_course(solutions=False, run=False).work
    if any(name.startswith("practice/") and _is_used(name) for name in work):
        with using(language_of(course.WORKING_COPY) or ENGLISH):
            copy_course(course.WORKING_COPY, None, to_study=True)


def _is_used(name: str) -> bool:
    return name.endswith(".ipynb") and not is_refreshed((course.NOTEBOOKS / name).read_bytes())


def _carry_over(names: Iterable[str]) -> None:
    carried = carry_over(names, course.WORKING_COPY)
    _list(
        _("Copied your saved work from {source} to {folder}:").format(
            source=course.NOTEBOOKS, folder=course.WORKING_COPY
        ),
        [old if old == new else f"{old} -> {new}" for old, new in carried.items()],
    )


def _report(clean: CleanCourse) -> None:
    left_out = [name for name in clean.work - clean.files.keys() if name.endswith(".ipynb")]
    solved = {
        name
        for name in left_out
        if not name.startswith("solutions/")
        and holds_answers((course.NOTEBOOKS / name).read_bytes())
    }
    _list(_("Left out these notebooks, which hold answers but are not in solutions/:"), solved)
    _list(_("Included your changes to these files:"), clean.changed - clean.rebuilt)
    _list(_("Left out these files, which you have removed from the course:"), clean.removed)
    _list(
        _(
            "Left out the work saved in these files under {source}. To publish a change to "
            "a notebook, run `python start.py refresh` on it."
        ).format(source=course.NOTEBOOKS),
        clean.work - clean.rebuilt - solved,
    )
    _list(
        _(
            "These notebooks have no clean original. Added cells and saved output were left out, "
            "but any edit inside the course's own cells is included. Read them before you hand "
            "them out:"
        ),
        clean.rebuilt,
    )


def _deliver(files: Mapping[str, Path | bytes], folder: Path) -> None:
    if language() != (language_of(folder) or ENGLISH):
        record = Record.read(folder)
        record.settings["language"] = language()
        record.write(folder)
    placed = place(files, folder)
    if count := len(placed.written):
        said = ngettext("Wrote {count} file in {folder}", "Wrote {count} files in {folder}", count)
    else:
        said = _("Nothing needed updating in {folder}")
    print(said.format(count=count, folder=folder.resolve()))
    for name in placed.kept:
        print(_("Kept your own {name}").format(name=name))
    if placed.kept:
        print(_("For a fresh copy of one, rename yours and run this again."))


def _list(heading: str, names: Collection[str]) -> None:
    """Every notebook is named. A folder of photos is not."""
    notebooks = sorted(name for name in names if name.endswith(".ipynb"))
    others = sorted(set(names) - set(notebooks))
    if notebooks or others:
        print(heading, *notebooks, *others[:_MOST_LISTED], sep="\n  ")
    if (count := len(others) - _MOST_LISTED) > 0:
        said = ngettext("There is {count} more file.", "There are {count} more files.", count)
        print(" ", said.format(count=count))
