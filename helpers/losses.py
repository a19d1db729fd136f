"""How wrong a prediction is."""

import numpy as np

from ._types import Array


def loss(A: Array, Y: Array) -> Array:
    """L(a, y) = −y log a − (1 − y) log(1 − a), for each example. Lesson 01."""
    # Choose the term that y switches on: 0 times the other could be 0 × ∞ = NaN.
    log_likelihood = np.where(Y == 1, np.log(A), np.log1p(-A))
    return 0.0 - log_likelihood


def cost(A: Array, Y: Array) -> float:
    """J = (1/m) Σ L(a, y), the mean loss. Lesson 02."""
    return float(np.mean(loss(A, Y)))


def loss_from_z(Z: Array, Y: Array) -> Array:
    """L(σ(z), y), exact even where σ(z) rounds to 0 or 1. Lesson 03."""
    wrongness = (1 - 2 * Y) * Z  # z where y = 0, and −z where y = 1
    # This is log(1 + e^wrongness), arranged so that no exponent is positive.
    return np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))


def predict(A: Array) -> Array:
    """1 where the probability is above one half, otherwise 0. Lesson 03."""
    return (A > 0.5).astype(int)
