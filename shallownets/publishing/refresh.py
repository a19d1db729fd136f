"""Run notebooks again and store them in one normal form, so that a second run changes nothing."""

import base64
import io
import os
import re
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from PIL import Image

from .. import course, progress_record
from ..copying import METADATA, WIDGET, cell_id
from .slide_plan import plan_slides

LAB_TAG = "nbval-ignore-output"
TIMED_TAG = "timed"  # its output differs on every run, so the stored one is kept until cleared


def refresh(paths: Sequence[Path]) -> int:
    """Returns the number of notebooks that failed. Those are left as they were."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return sum(not passed for passed in pool.map(_refresh_one, paths))


def _refresh_one(path: Path) -> bool:
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, 4)
    try:
        execute(notebook, path.parent)
    except (CellExecutionError, ValueError) as error:
        print(f"{path}: failed\n{error}", file=sys.stderr)
        return False
    if path.resolve() in course.lessons():
        plan_slides(notebook)
    after = nbformat.writes(notebook) + "\n"
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    print(f"{path}: {'unchanged' if after == before else 'updated'}")
    return True


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run the notebook in the folder, and leave it in the normal form."""
    stored = [cell.get("outputs") for cell in notebook.cells]
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=120,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    settings = {"TQDM_DISABLE": "1", "OPENBLAS_NUM_THREADS": "1", progress_record.SWITCH: "off"}
    client.execute(env=os.environ | settings)
    saved: Any = next(iter(notebook.metadata.get("widgets", {}).values()), {})
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for number, (cell, old_outputs) in enumerate(zip(notebook.cells, stored, strict=True)):
        cell.id = cell_id(number)
        tags = set(cell.metadata.get("tags", [])) - {LAB_TAG}
        if cell.cell_type == "code":
            if any(WIDGET in output.get("data", {}) for output in cell.outputs):
                tags.add(LAB_TAG)
            cell.outputs = _as_stored(cell.outputs, saved.get("state", {}))
            if TIMED_TAG in tags and old_outputs:
                cell.outputs = old_outputs
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = cell.execution_count
        kept = {key: cell.metadata[key] for key in ("notes", "jupyter") if key in cell.metadata}
        cell.metadata = nbformat.from_dict(kept | ({"tags": sorted(tags)} if tags else {}))


def _as_stored(outputs: Sequence[Any], widgets: dict[str, Any]) -> list[NotebookNode]:
    """A widget gives way to its still picture or sample questions, which GitHub can show."""
    stored = []
    for output in map(nbformat.from_dict, outputs):
        if output.output_type == "error" or output.get("name") == "stderr":
            said = output.get("text") or f"{output.ename}: {output.evalue}"
            raise ValueError(f"A cell gave a warning or an error:\n{said}")
        data = output.get("data", {})
        view = data.pop(WIDGET, None)
        if view and not {"image/png", "text/markdown"} & data.keys():
            stored += _as_stored(_captured(view["model_id"], widgets), widgets)
            continue
        if "image/png" in data:
            data["image/png"] = _smaller(data["image/png"])
        stored.append(output)
    return stored


def _captured(model_id: str, widgets: dict[str, Any]) -> list[Any]:
    """What an `interact` drew into its output area."""
    state = widgets.get(re.sub("^IPY_MODEL_", "", model_id), {}).get("state", {})
    inner = [output for child in state.get("children", []) for output in _captured(child, widgets)]
    return [*state.get("outputs", []), *inner]


def _smaller(png: str) -> str:
    picture = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    file = io.BytesIO()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()
