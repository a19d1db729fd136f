"""The saved model: one .npz of plain arrays and a JSON header. docs/own-data.md lists them."""

import dataclasses
import io
import json
import os
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from helpers.activations import ACTIVATIONS
from helpers.checks import check
from helpers.fit import Fit
from helpers.model import Model

from ..datasets import Column, PhotoRules, Rules, Scaling, TableRules
from ..readers import Source, limits, name_of, read_bytes
from ..safe_write import write_whole
from ..translations import N_, refusal

FORMAT = "shallownets model"
VERSION = 2


def write(path: str | os.PathLike[str], parts: dict[str, Any], overwrite: bool) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise refusal('Give a path such as "model.npz", not a {kind}.', kind=type(path).__name__)
    given = Path(path).expanduser()
    if given.is_dir():
        raise refusal(
            '{name} is a folder. Give a file name, such as "model.npz".', name=name_of(given)
        )
    given = _with_suffix(given)
    target = given.resolve()
    if not target.parent.is_dir():
        raise refusal("There is no folder {folder!r}. Make it first.", folder=str(given.parent))
    if target.exists() and not overwrite:
        try:
            read(target)
        except ValueError:
            raise refusal(
                "{name} already exists, and is not a model that this version can "
                "read. Choose another name, or pass overwrite=True to destroy it.",
                name=name_of(given),
            ) from None
    write_whole(target, as_bytes(parts))
    return given


def _with_suffix(path: Path) -> Path:
    return path if path.suffix else path.with_suffix(".npz")


def as_bytes(parts: dict[str, Any]) -> bytes:
    content = io.BytesIO()
    np.savez_compressed(content, **_arrays(**parts))
    return content.getvalue()


def _arrays(
    fit: Fit, classes: tuple[str, str], rules: Rules, filling: Any, scaling: Scaling
) -> dict[str, Any]:
    if not isinstance(fit.activation, str | None):
        raise refusal("A network with your own activation cannot be saved: a file holds no code.")
    header = {
        "format": FORMAT,
        "version": VERSION,
        "classes": classes,
        "activation": fit.activation,
        "photos" if isinstance(rules, PhotoRules) else "table": dataclasses.asdict(rules),
    }
    preparation = {"filling": filling, "mean": scaling.mean, "spread": scaling.spread}
    return {"header": json.dumps(header), "costs": fit.costs, **preparation, **fit.params}


def read(source: Source) -> dict[str, Any]:
    """A classifier's fields, each checked against the others."""
    if isinstance(source, str | os.PathLike) and Path(source).name:
        saved = _with_suffix(Path(source).expanduser())
        source = saved if os.path.isfile(saved) else source  # noqa: PTH113 (any name is safe)
    name, content = name_of(source), read_bytes(source, limits.UNPACKED_BYTES)
    foreign = refusal(
        "{name} is not a model saved by this course. Give one that .save wrote.", name=name
    )
    damaged = refusal(
        "{name} is damaged. Use another copy, or train and save the model again.", name=name
    )
    if not content.startswith(b"PK"):
        raise foreign
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            ours = "header.npy" in archive.namelist()
            unpacked = sum(member.file_size for member in archive.infolist())
    except Exception as error:  # zipfile and NumPy raise a dozen kinds on broken bytes
        raise damaged from error
    if not ours:
        raise foreign
    message = N_(
        "{name} has {found:,} bytes once unpacked, and the limit is {limit:,}. Is it a model?"
    )
    limits.at_most(limits.UNPACKED_BYTES, unpacked, message, name=name)
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as file:
            header = json.loads(file["header"].item())
            ours = isinstance(header, dict) and header.get("format") == FORMAT
            if ours and not header["version"] > VERSION:
                return _fields(header, file)
    except Exception as error:
        raise damaged from error
    if not ours:
        raise foreign
    raise refusal(
        "{name} has format version {found}, and this copy of the course reads up to "
        "version {newest}. Update the course.",
        name=name,
        found=header["version"],
        newest=VERSION,
    )


def _fields(header: dict[str, Any], file: Any) -> dict[str, Any]:
    rules: Rules
    if "photos" in header:
        rules = PhotoRules(**header["photos"])
        sound = all(type(side) is int and side > 0 for side in (rules.height, rules.width))
    else:
        table = header["table"]
        columns = [_column(**each) for each in table["columns"]]
        rules = TableRules(tuple(columns), tuple(table["unused"]))
        texts = [text for c in columns for text in (c.name, c.decimal, c.unit, *c.categories)]
        sound = all(isinstance(text, str) for text in texts)
    activation, (zero, one) = header["activation"], header["classes"]
    filling, mean, spread = (check(X=file[each])["X"] for each in ("filling", "mean", "spread"))
    if not (
        sound
        and header["version"] in (1, VERSION)
        and filling.shape == mean.shape == spread.shape == (rules.size, 1)
        and spread.min() > 0
        and activation in (None, *ACTIVATIONS)
    ):
        raise ValueError("Its parts do not fit together.")
    model = Model(activation)
    params = model.check(X=mean, params={key: file[key] for key in model.keys})["params"]
    return {
        "fit": Fit(model, params, file["costs"].astype(float).ravel()),
        "classes": (str(zero), str(one)),
        "rules": rules,
        "filling": filling,
        "scaling": Scaling(mean, spread),
    }


def _column(categories: Any, replace: Any = (), **rest: Any) -> Column:
    """Version 1 has no `replace` and no `lenient`, and their defaults read rows as it did."""
    pairs = tuple((str(old), new if isinstance(new, float) else str(new)) for old, new in replace)
    return Column(categories=tuple(categories), replace=pairs, **rest)
