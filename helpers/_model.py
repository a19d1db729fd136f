"""One face for both models, which passes large data through their formulas block by block."""

from collections.abc import Callable

import numpy as np

from . import logistic, network
from ._checks import unchecked
from ._types import Array, Arrays
from .activations import Activation

# A block's hidden layer has about this many bytes, so its intermediate arrays stay in the cache.
BLOCK_BYTES = 500_000


class Model:
    """Logistic regression when `activation` is None, otherwise the network. Checks nothing."""

    def __init__(self, activation: str | Activation | None) -> None:
        module = logistic if activation is None else network
        self.name = "logistic" if activation is None else "network"
        self._z = "Z" if activation is None else "Z2"
        self._options = () if activation is None else (activation,)
        self._forward = unchecked(module.forward)
        self._backward = unchecked(module.backward)

    def forward(self, params: Arrays, X: Array) -> Arrays:
        return self._forward(params, X, *self._options)

    def z(self, params: Arrays, X: Array) -> Array:
        """The output unit's z for every example."""
        return np.hstack([self.forward(params, X[:, part])[self._z] for part in _blocks(params, X)])

    def passes(
        self, params: Arrays, X: Array, Y: Array
    ) -> Callable[[Arrays], tuple[Array, Arrays]]:
        """The `both_passes` that `descend` needs, for parameters shaped like these."""
        forward, backward, options, z = self._forward, self._backward, self._options, self._z
        parts = _blocks(params, X)

        def both_passes(params: Arrays, X: Array = X, Y: Array = Y) -> tuple[Array, Arrays]:
            cache = forward(params, X, *options)
            return cache[z], backward(params, cache, X, Y, *options)

        def block_by_block(params: Arrays) -> tuple[Array, Arrays]:
            Z = np.empty_like(Y)
            total: Arrays = {}
            for part in parts:
                block = np.ascontiguousarray(X[:, part])
                Z[:, part], grads = both_passes(params, block, Y[:, part])
                share = block.shape[1] / X.shape[1]
                total = {name: total.get(name, 0) + share * grads[name] for name in grads}
            return Z, total

        return both_passes if len(parts) == 1 else block_by_block


def _blocks(params: Arrays, X: Array) -> list[slice]:
    n_x, m = X.shape
    n_h = len(params["W1"]) if "W1" in params else 1
    # With many features the matrix products dominate, and they work in blocks of their own.
    if n_x >= 8 * n_h or n_h * m * X.itemsize <= 3 * BLOCK_BYTES:
        return [slice(None)]
    width = max(512, BLOCK_BYTES // (n_h * X.itemsize))
    return [slice(start, start + width) for start in range(0, m, width)]
