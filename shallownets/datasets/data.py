"""Labelled examples, with their names."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from helpers.array_types import Array

from ..translations import N_, listing, phrase
from .holdout import split_indices
from .schema import Column, PhotoRules, Rules, TableRules


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Data:
    """Unscaled X of shape (n_x, m) and Y of shape (1, m). `classes` names label 0, then label 1.

    Where `missing` is true, X holds a value from the training part of the default split, the one
    that `datasets.split(X, Y)` makes. `Data.split` fills them afresh for any split, and keeps
    copies on one side.
    """

    X: Array
    Y: Array
    features: list[str]
    classes: tuple[str, str]
    images: Array | None = None  # (m, height, width, channels), where the examples are pictures
    credit: str = ""
    notes: tuple[str, ...] = ()  # everything that a reader did to the file
    missing: Array | None = None  # shaped like X; None where nothing is missing
    origins: Sequence[str] | Array | None = None  # each example's file name or row number
    held_out: Array | None = None  # true for test examples, where the data comes already split
    rules: Rules | None = None  # how to read new examples in the same way
    originals: Array | None = None  # the first example that each is a copy of; None if no copies

    @property
    def summary(self) -> str:
        lines = [repr(self), *(f"- {note}" for note in self.notes)]
        return "\n".join(textwrap.fill(line, 88, subsequent_indent="  ") for line in lines)

    @property
    def reading(self) -> Rules:
        """`rules`, or for ready-made data one column of numbers for each feature."""
        return self.rules or TableRules(tuple(Column(name) for name in self.features))

    def origin(self, example: int) -> str:
        """Where to look an example up: its file, or its row as a spreadsheet counts them."""
        if self.origins is None:
            return phrase("example {number}", number=example)
        found = self.origins[example]
        return found if isinstance(found, str) else phrase("row {row}", row=found)

    def parts(self, test_share: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
        """The column numbers of the training part and of the test part."""
        if self.held_out is not None:
            return np.flatnonzero(~self.held_out), np.flatnonzero(self.held_out)
        if self.originals is None:
            return split_indices(self.Y, test_share, seed)
        firsts, groups = np.unique(self.originals, return_inverse=True)
        tested = np.isin(groups, split_indices(self.Y[:, firsts], test_share, seed)[1])
        order = np.random.RandomState(seed).permutation(len(groups))
        return order[~tested[order]], order[tested[order]]

    def groups(self, examples: Array) -> Array:
        """A number for each of these examples, which only its copies share."""
        return examples if self.originals is None else self.originals[examples]

    def extremes(self) -> list[str]:
        """A sentence for each column with values so far out that scaling would flatten the rest."""
        if self.images is not None:
            return []
        sample = self.X[:, :: 1 + self.X.shape[1] // 2000]
        low, high = np.quantile(sample, [0.05, 0.95], axis=1, method="nearest")
        reach = np.where(high > low, 10 * (high - low), np.inf)
        found: list[str] = []
        for j in np.flatnonzero((self.X.min(1) < low - reach) | (self.X.max(1) > high + reach)):
            far = np.flatnonzero((self.X[j] < low[j] - reach[j]) | (self.X[j] > high[j] + reach[j]))
            if len(found) == 5 or len(np.unique(self.X[j, far])) > 3:  # a long tail is no error
                continue
            name, value = self.features[j], f"{self.X[j, far[0]]:.15g}"
            found.append(
                phrase(
                    "{name!r} is mostly {low:g} to {high:g}, but far outside that in {examples}. "
                    "If {value} is an error or means unknown, pass {option}.",
                    name=name,
                    low=low[j],
                    high=high[j],
                    examples=listing(far.tolist(), 5, self.origin),
                    value=value,
                    option=f"replace={{{name!r}: {{{value}: None}}}}",
                )
            )
        return found

    def with_findings(self) -> "Data":
        """The same data, with notes on its extreme values and its copies."""
        notes = [*self.notes, *self.extremes()]
        if self.originals is not None:
            copies = np.flatnonzero(self.originals != np.arange(self.Y.size))
            message = N_(
                "The same as an earlier example: {examples}. Such copies stay together when the "
                "data is split."
            )
            notes.append(phrase(message, examples=listing(copies.tolist(), 5, self.origin)))
        return replace(self, notes=tuple(notes))

    def learn_filling(self, training: Array) -> Array:
        """A stand-in for each feature, of shape (n_x, 1), from these examples alone."""
        if isinstance(self.reading, PhotoRules):
            return np.zeros((len(self.X), 1))
        X = self.X.take(training, 1)
        if self.missing is not None:
            X[self.missing.take(training, 1)] = np.nan
        return self.reading.learn_filling(X)

    def filled(self, examples: Array, filling: Array) -> Array:
        """These columns of X, with `filling` in place of what was missing."""
        X = self.X.take(examples, 1)
        if self.missing is not None:
            np.copyto(X, filling, where=self.missing.take(examples, 1))
        return X

    def split(self, test_share: float = 0.25, seed: int = 0) -> tuple[Array, Array, Array, Array]:
        """X_train, Y_train, X_test, Y_test, with gaps filled from this training part."""
        train, test = self.parts(test_share, seed)
        filling = self.learn_filling(train)
        X_train, X_test = self.filled(train, filling), self.filled(test, filling)
        return X_train, self.Y[:, train], X_test, self.Y[:, test]

    def __repr__(self) -> str:
        ones = int(self.Y.sum())
        return (
            f"<{self.X.shape[1]} examples of {self.X.shape[0]} features: {self.Y.size - ones} "
            f"{self.classes[0]!r} (y = 0), {ones} {self.classes[1]!r} (y = 1)>"
        )
