"""Write what a command makes for a teacher, who may have edited the last run's files."""

import itertools
from collections.abc import Mapping
from pathlib import Path

from ..folder_record import Record
from ..safe_write import write_whole
from ..translations import _
from .safe_copy import holds, place


def write_keeping_earlier(path: Path, content: bytes) -> list[str]:
    """Returns the lines that say what was done."""
    said = []
    try:
        if path.exists() and path.read_bytes() != content:
            kept = path.rename(_unused(path, "old"))
            text = _("Kept the earlier {file} as {kept}")
            said.append(text.format(file=path.name, kept=kept.name))
        write_whole(path, content)
    except PermissionError:  # Windows locks a file that is open in Excel
        text = _("Could not replace {file}, which may be open in another program.")
        said.append(text.format(file=path.name))
        path = _unused(path, "new")
        write_whole(path, content)
    return [*said, _("Wrote {path}").format(path=path)]


def _unused(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{word}-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def replace_pages(pages: Mapping[str, bytes], folder: Path) -> list[str]:
    """The last run's pages are replaced or removed, unless edited. Returns a line for each kept."""
    record, kept = Record.read(folder), []
    for name in sorted(set(record.settings.get("pages", ())) - pages.keys()):
        if holds(folder / name, record.files.get(name)):
            (folder / name).unlink()
        elif (folder / name).exists():
            kept.append(name)
    record.settings["pages"] = sorted([*pages, *kept])
    record.write(folder)
    kept += place(pages, folder).kept
    text = _("Kept your edited {path}, which may be out of date. Rename it to get a fresh page.")
    return [text.format(path=folder / name) for name in kept]
