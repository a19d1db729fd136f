"""Logistic regression. `P.dot(Q)` is the matrix product `P @ Q`, and quicker on small arrays."""

import numpy as np

from ._checks import checked
from ._types import Array, Arrays
from .activations import sigmoid


@checked
def initialize(n_x: int) -> Arrays:
    """One zero weight for each feature, and a zero bias. Lesson 05."""
    return {"w": np.zeros((n_x, 1)), "b": 0.0}


@checked
def forward(params: Arrays, X: Array) -> Arrays:
    """A = σ(wᵀX + b), for every example at once. Lesson 05."""
    Z = params["w"].T.dot(X) + params["b"]
    A = sigmoid(Z)
    return {"Z": Z, "A": A}


@checked
def backward(params: Arrays, cache: Arrays, X: Array, Y: Array) -> Arrays:
    """The slope of the cost along w and along b. Lesson 05."""
    m = X.shape[1]
    dZ = cache["A"] - Y
    dw = X.dot(dZ.T) / m
    db = dZ.sum() / m
    return {"dw": dw, "db": db}
