"""Put the course in a learner's folder, and never over their work."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from . import course

# The fingerprints of what was copied, which tell a file from an older release from an edited one.
RECORD = ".shallownets.json"


@dataclass
class Copied:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)


def course_files(solutions: bool = True) -> dict[str, Path]:
    files = {"formulas.md": course.DOCS / "formulas.md"}
    for path in sorted(course.NOTEBOOKS.rglob("*")):
        name = path.relative_to(course.NOTEBOOKS)
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if path.is_file() and not hidden and (solutions or name.parts[0] != "solutions"):
            files[name.as_posix()] = path
    return files


def copy_course(folder: Path, solutions: bool = True) -> Copied:
    copied = Copied()
    if folder.resolve() == course.NOTEBOOKS:
        return copied
    files = course_files(solutions)
    record = _read_record(folder / RECORD)
    for name, source in files.items():
        target, fresh = folder / name, source.read_bytes()
        present = _fingerprint(target.read_bytes()) if target.is_file() else None
        if present != _fingerprint(fresh):
            untouched = present is not None and present == record.get(name)
            if target.is_symlink() or (target.exists() and not untouched):
                copied.kept.append(name)
                continue
            _write_whole(target, fresh)
            copied.written.append(name)
        record[name] = _fingerprint(fresh)
    _write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return copied


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}  # without a record, every file that differs counts as edited


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write_whole(path: Path, content: bytes) -> None:
    """Half a file, left by an interruption, would be kept for ever as the learner's edit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
