"""The files of notebooks/ as they arrived, whatever has been saved there since.

A clone has them in git. A downloaded ZIP gets a snapshot, which setup.py takes during the install.
"""

import contextlib
import io
import re
import subprocess
import tomllib
import zipfile
from collections.abc import Iterable

from .. import course
from ..safe_write import write_whole
from .notebook_form import course_cells, is_refreshed
from .safe_copy import files_under, is_hidden


def read() -> dict[str, bytes]:
    """Each file by its name within notebooks/. Takes the snapshot if one is needed and missing."""
    if not course.IS_CHECKOUT:
        return {name: path.read_bytes() for name, path in files_under(course.NOTEBOOKS).items()}
    if archive := _git("archive", "-0", "--format=zip", "HEAD", "."):
        return _unzip(archive)
    project = tomllib.loads((course.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    snapshot = course.ROOT / ".originals" / f"{project['project']['version']}.zip"
    with contextlib.suppress(OSError, zipfile.BadZipFile):
        return _unzip(snapshot.read_bytes())
    files = _files_of_the_course()
    with contextlib.suppress(OSError):  # nothing can be saved in a read-only folder either
        write_whole(snapshot, _zip(files))
    return files


def committed_changes() -> set[str]:
    """The files that this clone's own commits have changed."""
    names = _git("diff", "--name-only", "--relative", "-z", "@{upstream}...HEAD")
    return set(names.decode(errors="replace").split("\0"))


def text_of(notebooks: Iterable[bytes]) -> str:
    return "\n".join("".join(cell["source"]) for each in notebooks for cell in course_cells(each))


def is_mentioned(name: str, text: str) -> bool:
    """Whether the text links to the file, or names the entry of data/ that holds it."""
    parts = name.split("/")
    if parts[0] == "data":
        return bool(re.search(rf"\b{re.escape('/'.join(parts[:2]))}(?![\w-]|\.\w)", text))
    return bool(re.search(rf"\]\(([^()\s]*/)?{re.escape(parts[-1])}[)#]", text))


def _files_of_the_course() -> dict[str, bytes]:
    """The folder may have been used already, so each file must show that it belongs."""
    paths = files_under(course.NOTEBOOKS)
    notebooks = {name: path.read_bytes() for name, path in paths.items() if path.suffix == ".ipynb"}
    pages = [course.ROOT / "README.md", *course.DOCS.glob("*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages) + text_of(notebooks.values())
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if is_mentioned(name, text) or is_refreshed(notebooks.get(name, b""))
    }


def _git(*arguments: str) -> bytes:
    """Empty where this is no clone, or where git is missing or fails."""
    if (course.ROOT / ".git").exists():
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            command = ["git", *arguments]
            return subprocess.check_output(command, cwd=course.NOTEBOOKS, stderr=subprocess.DEVNULL)
    return b""


def _unzip(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        return {name: archive.read(name) for name in names if not is_hidden(name)}


def _zip(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
