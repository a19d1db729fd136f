"""Extra inputs made from two features."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from helpers.array_types import Array
from helpers.checks import check

from ..translations import refusal

FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x1^2": lambda x1, x2: x1**2,
    "x2^2": lambda x1, x2: x2**2,
    "x1*x2": lambda x1, x2: x1 * x2,
    "sin(x1)": lambda x1, x2: np.sin(x1),
    "sin(x2)": lambda x1, x2: np.sin(x2),
}


def add_features(X: Any, names: Sequence[str]) -> Array:
    """X with one more row for each name, such as "x1*x2"."""
    X = check(X=X)["X"]
    if len(X) != 2:
        raise refusal(
            "X must have two features, with shape (2, m), but it has {shape}.", shape=X.shape
        )
    if not set(names) <= set(FEATURES):
        raise refusal(
            "Unknown feature in {names!r}. Give a list from {known}.",
            names=names,
            known=list(FEATURES),
        )
    return np.vstack([X, *(FEATURES[name](*X) for name in names)])
