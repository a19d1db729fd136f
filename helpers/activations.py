"""The four activation functions and their slopes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ._types import Array


def sigmoid(z: Array) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ) = eᶻ / (1 + eᶻ). Lesson 03."""
    e = np.exp(z.clip(-np.inf, 40))  # σ(40) rounds to 1, so eᶻ need never overflow
    return e / (1 + e)


def sigmoid_derivative(z: Array) -> Array:
    """σ′(z) = σ(z) (1 − σ(z)). Lesson 03."""
    return sigmoid(z) * sigmoid(-z)  # σ(−z) is 1 − σ(z), with no digits lost


def tanh(z: Array) -> Array:
    """tanh z = (eᶻ − e⁻ᶻ) / (eᶻ + e⁻ᶻ). Lesson 07."""
    return np.tanh(z)


def tanh_derivative(z: Array) -> Array:
    """tanh′ z = 1 − tanh² z. Lesson 07."""
    return 4 * sigmoid_derivative(2 * z)  # the same value, with no digits lost


def relu(z: Array) -> Array:
    """max(0, z). Lesson 07."""
    return np.maximum(0, z)


def relu_derivative(z: Array) -> Array:
    """0 for z < 0, and 1 for z ≥ 0. Lesson 07."""
    return (z >= 0).astype(z.dtype)


def leaky_relu(z: Array) -> Array:
    """max(0.01 z, z). Lesson 07."""
    return np.maximum(0.01 * z, z)


def leaky_relu_derivative(z: Array) -> Array:
    """0.01 for z < 0, and 1 for z ≥ 0. Lesson 07."""
    return relu_derivative(z).clip(0.01, 1)


class Activation(NamedTuple):
    """g(z), and its slope from z and a = g(z), which the forward pass has already computed."""

    function: Callable[[Array], Array]
    slope: Callable[[Array, Array], Array]


ACTIVATIONS = {
    "tanh": Activation(tanh, lambda z, a: 1 - a * a),
    "sigmoid": Activation(sigmoid, lambda z, a: a * (1 - a)),
    "relu": Activation(relu, lambda z, a: relu_derivative(z)),
    "leaky_relu": Activation(leaky_relu, lambda z, a: leaky_relu_derivative(z)),
}
LINEAR = Activation(lambda z: z, lambda z, a: np.ones_like(z))  # no bend, to show why one is needed


def find_activation(activation: str | Activation) -> Activation:
    return ACTIVATIONS[activation] if isinstance(activation, str) else activation
