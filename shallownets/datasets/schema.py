"""How raw examples become features. A model keeps these, to read new examples in the same way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..translations import listing, plural_phrase


@dataclass(frozen=True)
class Column:
    """A column of numbers, or of the categories listed."""

    name: str
    categories: tuple[str, ...] = ()
    decimal: str = ""  # "." or ",", where the table showed which
    unit: str = ""  # as in "12 kg" or "$12"
    lenient: bool = True  # whether a value such as "<5" is a gap, and not an error
    replace: tuple[tuple[str, str | float], ...] = ()  # old and new values

    @property
    def encoded(self) -> range:
        """The categories that get a 0/1 feature. Of two, the first would only mirror the second."""
        return range(len(self.categories) == 2, len(self.categories))

    @property
    def features(self) -> list[str]:
        return [f"{self.name} = {self.categories[k]}" for k in self.encoded] or [self.name]

    def filling(self, block: Array) -> Array:
        """The median, or the commonest category, of this column's rows of X. NaN is a gap."""
        known = block[:, ~np.isnan(block[0])]
        if known.size == 0:
            return np.zeros(len(block))
        if not self.categories:
            return np.median(known, axis=1)
        shares = known.mean(axis=1)
        return 1.0 * (shares > 0.5 if len(block) == 1 else np.arange(len(block)) == shares.argmax())


@dataclass(frozen=True)
class TableRules:
    columns: tuple[Column, ...]
    unused: tuple[str, ...] = ()  # the label, then the columns set aside

    @property
    def features(self) -> list[str]:
        return [feature for column in self.columns for feature in column.features]

    @property
    def size(self) -> int:
        return len(self.features)

    def blocks(self, X: Array) -> Iterator[tuple[Column, Array]]:
        """Each column, with a view of its rows of X."""
        start = 0
        for column in self.columns:
            stop = start + len(column.features)
            yield column, X[start:stop]
            start = stop

    def fill(self, X: Array, missing: Array, filling: Any = None, training: Any = None) -> str:
        """Fill X's gaps from `filling`, or else from its training examples, and say with what."""
        done = []
        for column, rows in self.blocks(np.arange(len(X))):
            block, gaps = (each[rows[0] : rows[-1] + 1] for each in (X, missing))
            if count := int(gaps[0].sum()):
                fill = column.filling(block[:, training]) if filling is None else filling[rows, 0]
                np.copyto(block, fill[:, None], where=gaps)
                place = column.encoded[fill.argmax()] if column.categories and fill.any() else 0
                value = repr(column.categories[place]) if column.categories else f"{fill[0]:.6g}"
                done.append(
                    plural_phrase(
                        "{count:,} gap in {name!r} with {value}",
                        "{count:,} gaps in {name!r} with {value}",
                        count,
                        name=column.name,
                        value=value,
                    )
                )
        return listing(done, 8)

    def learn_filling(self, X: Array) -> Array:
        return np.concatenate([column.filling(block) for column, block in self.blocks(X)])[:, None]


@dataclass(frozen=True)
class PhotoRules:
    height: int
    width: int

    @property
    def features(self) -> list[str]:
        return [
            f"row {row}, column {column}, {colour}"
            for row, column in np.ndindex(self.height, self.width)
            for colour in ("red", "green", "blue")
        ]

    @property
    def size(self) -> int:
        return 3 * self.height * self.width


Rules = TableRules | PhotoRules
