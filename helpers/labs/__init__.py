"""Labs: pictures that follow their sliders. Each is one call, left last in its cell."""

from .backprop import backpropagation
from .bends import activations, relu_sum
from .lab import Lab
from .networks import hidden_units, initialization, teaser, two_layer_network
from .pixels import logistic_regression
from .sandbox import playground
from .scoring import cost, fit_by_hand, loss
from .shapes import vectorization
from .stepping import gradient_descent
from .upload import own_data

__all__ = [
    "Lab",
    "activations",
    "backpropagation",
    "cost",
    "fit_by_hand",
    "gradient_descent",
    "hidden_units",
    "initialization",
    "logistic_regression",
    "loss",
    "own_data",
    "playground",
    "relu_sum",
    "teaser",
    "two_layer_network",
    "vectorization",
]
