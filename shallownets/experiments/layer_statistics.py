"""Gradient sizes, dead units and saturation, for one set of parameters."""

import math
from typing import NamedTuple

import numpy as np
from numpy.linalg import norm

from helpers.activations import Activation, find_activation
from helpers.array_types import Array, Arrays
from helpers.door import unchecked
from helpers.model import Model


class LayerStatistics(NamedTuple):
    gradients: tuple[float, ...]  # for each layer, the length of its dW and db as one vector
    dead: float  # the share of hidden units whose output and slope are 0 on every example
    saturated: float  # the share of hidden slopes, over units and examples, that are nearly 0


@unchecked
def layer_statistics(model: Model, params: Arrays, X: Array, Y: Array) -> LayerStatistics:
    """Takes checked arguments. Logistic regression has one gradient, and both shares are 0."""
    sizes = gradient_sizes(model, params, X, Y)
    if not model.activation:
        return LayerStatistics(sizes, 0.0, 0.0)
    g = find_activation(model.activation)
    alive, flat, flat_below = np.False_, 0, _saturation_limit(g)
    for part in model.blocks(params, X):
        cache = model.forward(params, X[:, part])
        slopes = np.abs(g.slope(cache["Z1"], cache["A1"]))
        alive = alive | ((slopes != 0) | (cache["A1"] != 0)).any(axis=1)
        flat += int(np.count_nonzero(slopes < flat_below))
    return LayerStatistics(sizes, float(np.mean(~alive)), flat / (alive.size * Y.size))


@unchecked
def gradient_sizes(model: Model, params: Arrays, X: Array, Y: Array) -> tuple[float, ...]:
    grads = model.both_passes(X, Y, model.blocks(params, X))(params)[1]
    layers = zip(model.keys[::2], model.keys[1::2], strict=True)
    return tuple(math.hypot(norm(grads["d" + W]), norm(grads["d" + b])) for W, b in layers)


def _saturation_limit(g: Activation) -> float:
    """A tenth of the steepest slope, if g is that flat at both ends. So a ReLU never saturates."""
    z = np.linspace(-20, 20, 81)[None]
    slopes = np.abs(g.slope(z, g.function(z))).ravel()
    limit = slopes.max() / 10
    return limit if max(slopes[0], slopes[-1]) < limit else 0
