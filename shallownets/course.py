"""Where the course's files are, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()
_ROOT = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE

NOTEBOOKS = _ROOT / "notebooks"
DOCS = _ROOT / "docs"
SETTINGS = _PACKAGE / "settings"
FIRST_LESSON = "00_start_here.ipynb"


def lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def notebooks() -> list[Path]:
    return sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("[a-z]*/*.ipynb")])
