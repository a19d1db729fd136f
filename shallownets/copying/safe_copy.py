"""Put files in someone's folder, and never over their work."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..folder_record import Record
from ..safe_write import write_whole
from .notebook_form import without_traces


@dataclass
class Placed:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)


def files_under(folder: Path) -> dict[str, Path]:
    """Every file that is not hidden, by its name within the folder."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {name: path for name, path in paths.items() if not is_hidden(name) and path.is_file()}


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))


def place(files: Mapping[str, Path | bytes], folder: Path) -> Placed:
    """Copy files in. One already there is replaced only if it is as an earlier call left it."""
    placed, record = Placed(), Record.read(folder)
    for name, source in files.items():
        target, fresh = folder / name, source if isinstance(source, bytes) else source.read_bytes()
        wanted = fingerprint(fresh)
        if not holds(target, wanted):
            if not is_replaceable(target, record.files.get(name)):
                placed.kept.append(name)
                continue
            write_whole(target, fresh)
            placed.written.append(name)
        record.files[name] = wanted
    record.write(folder)
    return placed


def is_replaceable(path: Path, recorded: str | None) -> bool:
    """Whether nothing is there, or only a file that has not been edited since it was recorded."""
    return not path.is_symlink() and (not path.exists() or holds(path, recorded))


def holds(path: Path, wanted: str | None) -> bool:
    return path.is_file() and fingerprint(path.read_bytes()) == wanted


def fingerprint(content: bytes) -> str:
    """The same for a notebook that was only opened and saved."""
    return hashlib.sha256(without_traces(content)).hexdigest()
