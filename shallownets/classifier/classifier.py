"""A fit together with everything needed to use it on raw examples."""

import csv
import io
import os
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from helpers.array_types import Array
from helpers.fit import Fit
from helpers.images import flatten_images
from helpers.losses import predict

from ..datasets import PhotoRules, Rules, Scaling
from ..readers import (
    Source,
    existing,
    list_files,
    listed,
    read_bytes,
    read_photo,
    read_photos,
    show,
)
from ..translations import N_, phrase, refusal
from . import saved_model

_FAR = 10  # spreads from the training mean


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """One entry for each example. `probabilities` are those of y = 1, which is `classes[1]`."""

    labels: list[str]
    probabilities: Array
    origins: list[str]
    classes: tuple[str, str]
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self) -> list[tuple[str, str, str]]:
        """A header, then a row of text for each example."""
        chances = (f"{a:.4f}" for a in self.probabilities)
        header = ("example", "answer", f"probability of {self.classes[1]}")
        return [header, *zip(self.origins, self.labels, chances, strict=True)]

    def as_csv(self) -> bytes:
        """For a spreadsheet, which needs the byte-order mark and would run a cell such as =A1."""
        text, formula = io.StringIO(), re.compile(r"(?![-+]?[\d.]*$)[-+=@\t\r]")
        csv.writer(text).writerows(
            ["'" * bool(formula.match(cell)) + cell for cell in row] for row in self.rows()
        )
        return text.getvalue().encode("utf-8-sig")

    def __repr__(self) -> str:
        lines = [
            f"{origin}: {label!r} (probability of {self.classes[1]!r}: {a:.2f})"
            for origin, label, a in zip(
                self.origins[:10], self.labels, self.probabilities, strict=False
            )
        ]
        return "\n".join(lines + [f"… and {len(self) - 10:,} more in .labels"] * (len(self) > 10))


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """A fit, with the reading, filling and scaling that its training examples went through."""

    fit: Fit
    classes: tuple[str, str]
    rules: Rules
    filling: Array
    scaling: Scaling

    @property
    def name(self) -> str:
        return self.fit.model.name

    def classify(
        self,
        new: Any,
        *,
        sheet: str | None = None,
        encoding: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
        quiet: bool = False,
    ) -> Predictions:
        """Classify raw examples, and print anything that had to be done to them.

        Rows: a file, a DataFrame, a dictionary or a list of them. Photos: a file, a folder, a zip,
        a Pillow image, or a list of files and images.
        """
        if isinstance(self.rules, PhotoRules):
            X, origins, notes = _new_photos(new, self.rules)
        else:
            from ..readers.tables import new_rows

            X, origins, notes = new_rows(
                new,
                self.rules,
                self.filling,
                sheet=sheet,
                encoding=encoding,
                decimal=decimal,
                header=header,
            )
            notes += self._far_out(X)
        A = self.fit.probability(self.scaling(X))[0]
        if not quiet:
            for note in notes:
                show(textwrap.fill(f"- {note}", 88, subsequent_indent="  "))
        labels = [self.classes[y] for y in predict(A)]
        return Predictions(labels, A, origins, self.classes, tuple(notes))

    def _far_out(self, X: Array) -> list[str]:
        assert not isinstance(self.rules, PhotoRules)
        far = np.abs(self.scaling(X)).max(axis=1) > _FAR
        names = [
            each.name for each, rows in self.rules.blocks(far) if rows[0] and not each.categories
        ]
        message = N_("Far outside what training saw: {names}. Check the units.")
        return [phrase(message, names=listed(names))] if names else []

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write one .npz file. It replaces a saved model, but no other file unless told to."""
        return saved_model.write(path, vars(self), overwrite)

    def as_bytes(self) -> bytes:
        """What `save` writes."""
        return saved_model.as_bytes(vars(self))

    def __repr__(self) -> str:
        if isinstance(self.rules, PhotoRules):
            takes = f"photos at {self.rules.width} × {self.rules.height}"
        else:
            takes = listed([column.name for column in self.rules.columns], 3)
        return f"<{self.name}: {self.classes[0]!r} or {self.classes[1]!r}, from {takes}>"


def load(path: Source) -> Classifier:
    """Read what `Classifier.save` wrote. The file holds no code, and none is run. Lesson 12."""
    return Classifier(**saved_model.read(path))


def _new_photos(new: Any, rules: PhotoRules) -> tuple[Array, list[str], list[str]]:
    notes: list[str] = []
    path = isinstance(new, str | os.PathLike)
    file = path or hasattr(new, "read")
    if (path and existing(new).is_dir()) or (file and read_bytes(new).startswith(b"PK")):
        images, origins = read_photos(list_files(new), rules, notes)
    else:
        photos = new if isinstance(new, list | tuple) else [new]
        if not photos:
            raise refusal("The list is empty. Give at least one photo.")
        images = np.stack([read_photo(each, rules) for each in photos])
        origins = [
            Path(each).name
            if isinstance(each, str | os.PathLike)
            else str(getattr(each, "name", f"photo {number}"))
            for number, each in enumerate(photos, 1)
        ]
    return flatten_images(images).astype(float), origins, notes
