"""Inputs that let no mistake hide: unequal sizes, non-zero biases and lopsided probabilities.

The first of each list is small and round, because it is the one that a learner is shown.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers import logistic, network
from helpers.array_types import Array, Arrays
from helpers.model import Model

_SIZES = [(2, 3, 4), (3, 5, 7), (7, 4, 5), (5, 2, 11)]  # n_x, n_h, m


def _numbers(random: np.random.RandomState, *shape: int) -> Array:
    """Of both signs, all different, and none of them 0 or ±1."""
    count = int(np.prod(shape))
    pool = np.setdiff1d(np.arange(2, 14) * 10 if count <= 12 else np.arange(15, 140), [100])
    signs = random.permutation((-1) ** np.arange(count))
    return (random.choice(pool, count, replace=False) * signs / 100).reshape(shape)


def _labels(m: int) -> Array:
    return np.resize([1.0, 0, 1, 1, 0, 1, 0, 0, 0, 0, 1], (1, m))


def scores() -> list[Arrays]:
    tables = [
        [[-2.0, -0.5, 0.4], [1.5, 3.0, -1.2]],
        [[0.7, -3.3, 5.1, -0.004, 0.003, -7.4, 8.2]],
        [[2.2, -0.8], [-12.5, 0.06], [14.0, -0.07], [-1.7, 1.1], [0.9, -4.6]],
    ]
    return [{"z": np.array(table)} for table in tables]


def predictions() -> list[Arrays]:
    rows = [
        [0.9, 0.2, 0.35, 0.7],
        [0.15, 0.85, 0.97, 0.6, 0.04, 0.28, 0.55],
        [0.77, 0.08, 0.12, 0.93, 0.66],
        [0.002, 0.9995, 0.998, 0.41, 0.001, 0.3, 0.82, 0.25, 0.52],
    ]
    return [{"A": np.array([row]), "Y": _labels(len(row))} for row in rows]


def probabilities() -> list[Arrays]:
    fine = np.append(np.arange(0.005, 1, 0.01), [0.4999, 0.5001])
    lopsided = np.array([[0.98, 0.6, 0.95, 0.55, 0.45, 0.9]])  # its mean is far from 0.5
    return [*predictions(), {"A": lopsided}, {"A": fine[None]}]


def pictures() -> list[Arrays]:
    shapes = [(3, 2, 2, 1), (2, 3, 4, 5), (5, 4, 2, 3), (7, 3, 3, 2)]
    return [{"images": np.arange(1.0, np.prod(shape) + 1).reshape(shape)} for shape in shapes]


def _passes(model: Any, make_params: Callable[..., Arrays]) -> list[Arrays]:
    """The cache comes from a real forward pass, so every right way to use it agrees."""
    found = []
    for seed, (n_x, n_h, m) in enumerate(_SIZES):
        random = np.random.RandomState(seed)
        params, X = make_params(random, n_x, n_h), _numbers(random, n_x, m)
        found.append({"params": params, "cache": model.forward(params, X), "X": X, "Y": _labels(m)})
    return found


def logistic_passes() -> list[Arrays]:
    def params(random: np.random.RandomState, n_x: int, n_h: int) -> Arrays:
        return {"w": _numbers(random, n_x, 1), "b": (0.3 + n_x / 16) * (-1) ** n_h}

    return _passes(logistic, params)


def network_passes() -> list[Arrays]:
    def params(random: np.random.RandomState, n_x: int, n_h: int) -> Arrays:
        shapes = {"W1": (n_h, n_x), "b1": (n_h, 1), "W2": (1, n_h), "b2": (1, 1)}
        return {name: _numbers(random, *shape) for name, shape in shapes.items()}

    return _passes(network, params)


def many_examples(model: Model) -> list[Arrays]:
    """A row of 0 and 1 says little, so it takes many columns to tell mistakes apart."""
    passes = network_passes() if model.has_hidden_layer else logistic_passes()
    found = []
    for seed, (each, m) in enumerate(zip(passes, [8, 211, 307, 401], strict=True)):
        random = np.random.RandomState(seed)
        params, X = each["params"], (1.5 * random.randn(len(each["X"]), m)).round(1)
        Z, bias = model.z(params, X), model.keys[-1]
        # Both classes occur, and no example lies on the boundary.
        params = params | {bias: params[bias] - np.quantile(Z, 0.35).round(2) + 0.003}
        noisy = model.z(params, X) + 0.7 * Z.std() * random.randn(1, m)
        found.append({"params": params, "X": X, "Y": 1.0 * (noisy > 0)})
    return found


def train_and_test() -> list[Arrays]:
    found = []
    for seed, (n_x, m_test, m) in enumerate(_SIZES):
        random = np.random.RandomState(seed)
        X = (_numbers(random, n_x, m + m_test) + 2) * 10 * np.arange(1, n_x + 1)[:, None] ** 2
        found.append({"X_train": X[:, :m], "X_test": X[:, m:]})
    return found


def steps() -> list[Arrays]:
    random = np.random.RandomState(7)
    found = []
    rates = [0.1, 0.35, 1.7, 0.06] * 2
    for each, rate in zip(logistic_passes() + network_passes(), rates, strict=True):
        params = each["params"]
        # In the opposite order, so that pairing the two dictionaries by position is found out.
        grads = {
            "d" + key: _numbers(random, *np.shape(params[key]))[()] for key in reversed(params)
        }
        found.append({"params": params, "grads": grads, "learning_rate": rate})
    return found
