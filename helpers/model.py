"""One face for both models, for code that has already checked its arguments."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import logistic, network
from .activations import Activation, sigmoid
from .array_types import Array, Arrays
from .door import unchecked
from .losses import loss_from_z, predict
from .model_checks import TrainedKey, check_logistic, check_network

BLOCK = 50_000  # losses in one call; more would spill out of the processor's cache
BLOCK_BYTES = 500_000  # of the hidden layer in one call, for the same reason


class Score(NamedTuple):
    cost: float
    accuracy: float


@unchecked
def cost_from_z(Z: Array, Y: Array) -> Array:
    """The exact cost of each row of Z."""
    total = np.zeros(len(Z))
    for start in range(0, Y.size, BLOCK):
        z, y = Z[:, start : start + BLOCK], Y[:, start : start + BLOCK]
        # Until eᵗ overflows this equals loss_from_z, whose np.logaddexp is six times slower.
        sums = np.log1p(np.exp((1 - 2 * y) * z)).sum(axis=1)
        if not (finite := np.isfinite(sums)).all():
            sums[~finite] = loss_from_z(z[~finite], y).sum(axis=1)
        total += sums
    return total / Y.size


class Model:
    """Logistic regression when `activation` is None, otherwise the two-layer network."""

    def __init__(self, activation: str | Activation | None = None) -> None:
        self.activation, self.has_hidden_layer = activation, activation is not None
        self.name = "network" if self.has_hidden_layer else "logistic regression"
        self.keys = ("W1", "b1", "W2", "b2") if self.has_hidden_layer else ("w", "b")

    def check(self, **arguments: Any) -> Arrays:
        if self.has_hidden_layer:
            return check_network(activation=self.activation, **arguments)
        return check_logistic(**arguments)

    def initialize(self, n_x: int, hidden: int = 4, scale: float = 0.01, seed: int = 0) -> Arrays:
        if self.has_hidden_layer:
            return network.initialize(n_x, hidden, scale, seed)
        return logistic.initialize(n_x)

    def weights(self, params: Arrays) -> list[Array]:
        """Each layer's weights, with a row for each unit."""
        return [params["W1"], params["W2"]] if self.has_hidden_layer else [params["w"].T]

    def trained(self, params: Arrays) -> Arrays:
        """The parameters, under keys that name the activation."""
        if self.activation is None:
            return params
        keys = [TrainedKey(key) for key in self.keys]
        for key in keys:
            key.activation = self.activation
        return {key: params[key] for key in keys}

    @unchecked
    def forward(self, params: Arrays, X: Array) -> Arrays:
        if self.has_hidden_layer:
            return network.forward(params, X, self.activation)
        return logistic.forward(params, X)

    def z(self, params: Arrays, X: Array) -> Array:
        """The output unit's z for every example."""
        name = "Z2" if self.has_hidden_layer else "Z"
        return np.hstack([self.forward(params, X[:, k])[name] for k in self.blocks(params, X)])

    @unchecked
    def probability(self, params: Arrays, X: Array) -> Array:
        return sigmoid(self.z(params, X))

    @unchecked
    def score(self, params: Arrays, X: Array, Y: Array) -> Score:
        """Both numbers are NaN where there are no examples."""
        Z = self.z(params, X)
        return Score(cost_from_z(Z, Y).item(), float(np.sum(predict(sigmoid(Z)) == Y) / Y.size))

    def both_passes(
        self, X: Array, Y: Array, blocks: Sequence[slice] = ()
    ) -> Callable[[Arrays], tuple[Array, Arrays]]:
        """What `descend` needs, for these examples."""

        def of_logistic(params: Arrays, X: Array = X, Y: Array = Y) -> tuple[Array, Arrays]:
            cache = logistic.forward(params, X)
            return cache["Z"], logistic.backward(params, cache, X, Y)

        def of_network(params: Arrays, X: Array = X, Y: Array = Y) -> tuple[Array, Arrays]:
            cache = network.forward(params, X, self.activation)
            if type(params["W2"]) is np.ndarray:  # another kind of array has its own `@`
                params = params | {"W2": params["W2"].view(_QuickProduct)}
            return cache["Z2"], network.backward(params, cache, X, Y, self.activation)

        def by_blocks(params: Arrays) -> tuple[Array, Arrays]:
            Z = np.empty(Y.shape, X.dtype)
            total: Arrays = {}
            for part in blocks:
                Z[:, part], grads = at_once(params, np.ascontiguousarray(X[:, part]), Y[:, part])
                share = Y[:, part].size / Y.size
                total = {name: total.get(name, 0) + share * grads[name] for name in grads}
            return Z, total

        at_once = of_network if self.has_hidden_layer else of_logistic
        return by_blocks if blocks[1:] else at_once

    def blocks(self, params: Arrays, X: Array) -> list[slice]:
        """The examples in parts, small enough that a pass stays in the processor's cache."""
        (n_x, m), n_h = X.shape, len(self.weights(params)[0])
        # With many features the matrix products dominate, and they work in blocks of their own.
        if n_x >= 8 * n_h or n_h * m * X.itemsize <= 3 * BLOCK_BYTES:
            return [slice(None)]
        width = max(512, BLOCK_BYTES // (n_h * X.itemsize))
        return [slice(start, start + width) for start in range(0, m, width)]


class _QuickProduct(np.ndarray):
    """For a column times a row, as in W2.T @ dZ2, NumPy's `@` is up to 8 times slower than dot."""

    __matmul__: Any = np.ndarray.dot
    __array_priority__ = -1  # so that the product is a plain array
