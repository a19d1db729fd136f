"""Copy work that was saved under notebooks/ into the working copy. Neither side loses anything."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

from .. import course
from ..folder_record import FILE, Record
from ..safe_write import write_whole
from .safe_copy import fingerprint, is_hidden, is_replaceable

_NOT_WORK = {".ipynb_checkpoints", "__pycache__", ".DS_Store", FILE}


def carry_over(names: Iterable[str], folder: Path) -> dict[str, str]:
    """Each version of a file is carried once. Returns the name that each now has in the folder."""
    record, carried = Record.read(folder), {}
    for name in sorted(names):
        source, target = course.NOTEBOOKS / name, folder / name
        if source.is_dir():  # a link to a folder elsewhere
            if not (target.exists() or target.is_symlink()):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.symlink_to(source.resolve(), target_is_directory=True)
            continue
        content = source.read_bytes()
        version, earlier = fingerprint(content), record.carried.get(name)
        if version == earlier:
            continue
        # Only an unedited file gives way: the course's own, or an earlier version of this work.
        unedited = (record.files.get(name), earlier, version)
        target = next(
            path for path in _places(target) if any(is_replaceable(path, each) for each in unedited)
        )
        write_whole(target, content)
        record.carried[name], carried[name] = version, target.relative_to(folder).as_posix()
    record.write(folder)
    return carried


def unlisted_work() -> set[str]:
    """What no export looks at: hidden files, such as a learner's progress, and linked folders."""
    paths = {path.relative_to(course.NOTEBOOKS): path for path in course.NOTEBOOKS.rglob("*")}
    return {
        name.as_posix()
        for name, path in paths.items()
        if _NOT_WORK.isdisjoint(name.parts)
        and (is_hidden(name.as_posix()) if path.is_file() else path.is_dir() and path.is_symlink())
    }


def _places(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(1):
        yield path.with_stem(f"{path.stem}-from-notebooks-{number}")
