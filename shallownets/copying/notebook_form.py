"""Tell a notebook as `refresh` stored it from one that Jupyter has saved since."""

import json
import re
from typing import Any

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
WIDGET = "application/vnd.jupyter.widget-view+json"
ANSWER_TAG = "answer"  # a code cell that holds one function or one assignment
BLANK_BODY = "raise NotImplementedError  # replace this line with your code"
BLANK_VALUE = "None  # replace None with your answer, in quotes"
_VIEW_STATE = ("collapsed", "scrolled", "trusted", "editable", "vscode")
_UNSET = {"tags": [], "slideshow": {"slide_type": ""}}


def cell_id(number: int) -> str:
    return f"cell-{number:03}"


def is_refreshed(content: bytes) -> bool:
    """Jupyter adds its Python's version to the metadata, and gives a new cell a random id."""
    notebook = _parse(content)
    if notebook is None or "widgets" in notebook["metadata"]:
        return False
    cells = notebook["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return (
        all(notebook["metadata"].get(key) == value for key, value in METADATA.items())
        and all(cell.get("id") == cell_id(number) for number, cell in enumerate(cells))
        and not any("traceback" in each or WIDGET in each.get("data", {}) for each in outputs)
    )


def course_cells(content: bytes) -> list[dict[str, Any]]:
    """The cells that `refresh` numbered, without any that were added since."""
    cells = (_parse(content) or {}).get("cells", [])
    return [cell for cell in cells if re.fullmatch(r"cell-\d{3}", str(cell.get("id")))]


def holds_answers(content: bytes) -> bool:
    """Whether any of the course's exercises in this notebook is filled in."""
    return any(
        ANSWER_TAG in cell["metadata"].get("tags", [])
        and not "".join(cell["source"]).endswith((BLANK_BODY, BLANK_VALUE))
        for cell in course_cells(content)
    )


def without_traces(content: bytes) -> bytes:
    """Undo what opening, scrolling and saving change. Any other kind of file is returned as it is.

    A refreshed notebook comes back byte for byte. Fingerprints in learners' folders rely on that.
    """
    notebook = _parse(content)
    if notebook is None:
        return content
    notebook["metadata"].pop("widgets", None)
    notebook["metadata"] |= METADATA
    for cell in notebook["cells"]:
        cell["metadata"] = {
            key: value
            for key, value in cell["metadata"].items()
            if key not in _VIEW_STATE and (key, value) not in _UNSET.items()
        }
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="surrogatepass")


def _parse(content: bytes) -> dict[str, Any] | None:
    try:
        notebook = json.loads(content)
        parts = [notebook, *notebook["cells"]]
        return notebook if all(isinstance(part["metadata"], dict) for part in parts) else None
    except (KeyError, TypeError, ValueError):
        return None
