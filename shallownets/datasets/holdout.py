"""An honest test: hold examples out, and learn everything else from the training part."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.array_types import Array
from helpers.checks import amount, check

from ..translations import refusal


def split_indices(Y: Any, test_share: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """Shuffled column numbers for training and for testing, with each class in proportion."""
    labels = check(Y=Y, seed=seed)["Y"].ravel()
    if amount("test_share", test_share) >= 1:
        raise refusal(
            "test_share must be below 1, such as 0.25, not {test_share!r}.", test_share=test_share
        )
    order = np.random.RandomState(seed).permutation(labels.size)
    held_out = np.zeros(labels.size, bool)
    for label in (0, 1):
        members = np.flatnonzero(labels[order] == label)
        # A class with two examples or more appears on both sides.
        wanted = max(round(test_share * members.size), test_share > 0)
        held_out[members[: min(wanted, members.size - 1)]] = True
    return order[~held_out], order[held_out]


def split(
    X: Any, Y: Any, test_share: float = 0.25, seed: int = 0
) -> tuple[Array, Array, Array, Array]:
    """X_train, Y_train, X_test, Y_test, with each class in proportion."""
    given = check(X=X, Y=Y)
    X, Y = given["X"], given["Y"].astype(int)
    train, test = split_indices(Y, test_share, seed)
    return X.take(train, 1), Y.take(train, 1), X.take(test, 1), Y.take(test, 1)


@dataclass(frozen=True, eq=False)
class Scaling:
    """Call it on any X to get (X − mean) / spread, with the training part's mean and spread."""

    mean: Array
    spread: Array

    def __call__(self, X: Any) -> Array:
        X = check(X=X)["X"]
        if len(X) != len(self.mean):
            raise refusal(
                "X has {count} features (rows), but the scaling was learnt on {learnt}. "
                "If the examples are in rows, pass X.T.",
                count=len(X),
                learnt=len(self.mean),
            )
        return ((X - self.mean) / self.spread).astype(X.dtype, copy=False)


def learn_scaling(X_train: Any) -> Scaling:
    """Each feature's mean and standard deviation. A constant feature is only shifted."""
    X = check(X=X_train)["X"]
    spread = X.std(axis=1, keepdims=True)
    spread[np.ptp(X, axis=1) == 0] = 1
    return Scaling(X.mean(axis=1, keepdims=True), spread)


def majority_baseline(Y_train: Any, Y_test: Any) -> float:
    """The test accuracy of always answering with the training part's commoner class."""
    commoner = check(Y=Y_train)["Y"].mean() > 0.5
    return float(np.mean(check(Y=Y_test)["Y"] == commoner))
