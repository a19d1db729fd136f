"""The functions that the lessons build. Examples are columns: X is (n_x, m) and Y is (1, m)."""

import importlib
from types import ModuleType

from . import activations, descent, gradient_check, images, logistic, losses, network
from ._checks import checked as _checked
from .descent import descend
from .fit import Fit
from .source import show_source
from .training import DivergenceError, DivergenceWarning, train_logistic, train_network

# The formulas call one another bare; callers from outside come through the checks.
sigmoid = _checked(activations.sigmoid)
tanh = _checked(activations.tanh)
relu = _checked(activations.relu)
leaky_relu = _checked(activations.leaky_relu)
sigmoid_derivative = _checked(activations.sigmoid_derivative)
tanh_derivative = _checked(activations.tanh_derivative)
relu_derivative = _checked(activations.relu_derivative)
leaky_relu_derivative = _checked(activations.leaky_relu_derivative)
loss = _checked(losses.loss)
cost = _checked(losses.cost)
loss_from_z = _checked(losses.loss_from_z)
predict = _checked(losses.predict)
flatten_images = _checked(images.flatten_images)
update = _checked(descent.update)
numerical_gradients = _checked(gradient_check.numerical_gradients)
check_gradients = _checked(gradient_check.check_gradients)

__all__ = [
    "DivergenceError",
    "DivergenceWarning",
    "Fit",
    "check_gradients",
    "cost",
    "descend",
    "flatten_images",
    "leaky_relu",
    "leaky_relu_derivative",
    "logistic",
    "loss",
    "loss_from_z",
    "network",
    "numerical_gradients",
    "predict",
    "relu",
    "relu_derivative",
    "show_source",
    "sigmoid",
    "sigmoid_derivative",
    "tanh",
    "tanh_derivative",
    "train_logistic",
    "train_network",
    "update",
]

_ON_FIRST_USE = ("datasets", "exercises", "labs", "own", "plots")


def __getattr__(name: str) -> ModuleType:
    if name in _ON_FIRST_USE:
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module 'helpers' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_ON_FIRST_USE]
