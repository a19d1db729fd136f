"""The four activations and their slopes."""

from typing import Any

import numpy as np

import helpers
from helpers.array_types import Arrays

from ..formula import CURVES, SLOPES
from ..formula_words import in_place_of
from ..sections import (
    RELU,
    SIGMOID,
    SIGMOID_OVERFLOW,
    SIGMOID_SLOPE,
    TANH,
    TANH_OVERFLOW,
    TANH_SLOPE,
    Section,
)
from ..text import _
from . import inputs
from .exercise import Exercise, Extreme, Line, Mistake

_OVERFLOWS = _("For a z far from 0, an exponential in it overflows.")
_FAR_OUT = {"z": np.array([[-800.0, 800.0]])}
_GIVEN_Z = _(
    "z is treated as if it were already the activation, so {function} is never applied to it"
)
_ALWAYS_ONE = Mistake(
    "z / z",
    "always 1",
    _("negative z gets the slope of positive z, as when one step overwrites another"),
)


def _curve(
    name: str,
    spellings: list[str],
    section: Section,
    mistakes: list[Mistake],
    overflow: Section | None = None,
    either: tuple[float, float] | None = None,
) -> Exercise:
    """A function of each entry of z. At a kink, any slope between `either` side's is right."""

    def at_the_kink(given: Arrays, got: Any) -> Any:
        return either and (given["z"] == 0) & (either[0] <= got) & (got <= either[1])

    others = [other for other in CURVES + SLOPES if other != name]
    mistakes = mistakes + [Mistake(f"{other}(z)", *in_place_of(other, name)) for other in others]
    return Exercise(
        getattr(helpers, name),
        inputs.scores,
        [Line("result", [*spellings, f"{name}(z)"], section, mistakes)],
        corners=[{"z": np.array([[-1.0, 0.0, 1.0]])}, {"z": np.array([[-150.0], [150.0]])}],
        also_right=at_the_kink if either else None,
        extreme=overflow and Extreme(_FAR_OUT, _OVERFLOWS, overflow),
    )


EXERCISES = {
    "sigmoid": _curve(
        "sigmoid",
        ["1 / (1 + exp(-z))", "exp(z) / (1 + exp(z))", "(1 + tanh(z / 2)) / 2"],
        SIGMOID,
        [
            Mistake(
                "sigmoid(-z)",
                "sign of the exponent",
                _("the exponent has the wrong sign, as when its minus is lost, so the curve falls"),
            ),
            Mistake(
                "1 + exp(-z)", "no brackets", _("the denominator has no brackets, or no 1 over it")
            ),
            *(
                Mistake(
                    f"exp(z) / {total}(exp(z))",
                    "softmax",
                    _("each entry is divided by a sum over the others, which makes a softmax"),
                )
                for total in ("sum", "row_sums", "column_sums")
            ),
        ],
        SIGMOID_OVERFLOW,
    ),
    "sigmoid_derivative": _curve(
        "sigmoid_derivative",
        ["sigmoid(z) * (1 - sigmoid(z))", "exp(-z) / (1 + exp(-z))**2"],
        SIGMOID_SLOPE,
        [
            Mistake("z * (1 - z)", "z for a", _GIVEN_Z.format(function=_("the sigmoid"))),
            Mistake(
                "1 - sigmoid(z)**2",
                "tanh's slope for sigmoid's",
                _("tanh's rule for the slope, 1 − a², is used for the sigmoid"),
            ),
        ],
        SIGMOID_OVERFLOW,
    ),
    "tanh": _curve(
        "tanh",
        [
            "(exp(z) - exp(-z)) / (exp(z) + exp(-z))",
            "(exp(2 * z) - 1) / (exp(2 * z) + 1)",
            "2 * sigmoid(2 * z) - 1",
        ],
        TANH,
        [
            Mistake(
                "exp(z) - exp(-z) / exp(z) + exp(-z)",
                "no brackets",
                _("the top and the bottom of the fraction have no brackets"),
            ),
            Mistake(
                "tanh(z / 2)",
                "z not doubled",
                _("tanh is built from the sigmoid, or from one exponential, without doubling z"),
            ),
            Mistake(
                "z / z",
                "top equals bottom",
                _("the top and the bottom of the fraction are the same, so check their signs"),
            ),
        ],
        TANH_OVERFLOW,
    ),
    "tanh_derivative": _curve(
        "tanh_derivative",
        ["1 - tanh(z)**2", "1 / cosh(z)**2", "(1 - tanh(z)) * (1 + tanh(z))"],
        TANH_SLOPE,
        [
            Mistake("1 - z**2", "z for a", _GIVEN_Z.format(function="tanh")),
            Mistake(
                "tanh(z) * (1 - tanh(z))",
                "sigmoid's slope for tanh's",
                _("the sigmoid's rule for the slope, a(1 − a), is used for tanh"),
            ),
        ],
        TANH_OVERFLOW,
    ),
    "relu": _curve(
        "relu",
        ["maximum(0, z)", "where(z > 0, z, 0)", "z * (z > 0)"],
        RELU,
        [
            Mistake(
                "z",
                "negative z unchanged",
                _("negative z is passed on unchanged, in place of being cut off"),
            ),
            Mistake(
                "log1p(exp(z))", "softplus", _("the smooth softplus curve is used in place of ReLU")
            ),
        ],
    ),
    "relu_derivative": _curve(
        "relu_derivative",
        ["z > 0", "where(z > 0, 1, 0)"],
        RELU,
        [
            Mistake("sign(z)", "sign for slope", _("the sign of z is used, so negative z gets −1")),
            _ALWAYS_ONE,
        ],
        either=(0, 1),
    ),
    "leaky_relu": _curve(
        "leaky_relu",
        ["maximum(0.01 * z, z)", "where(z > 0, z, 0.01 * z)"],
        RELU,
        [
            Mistake(
                "relu(z)", "no leak", _("the leak is 0 for negative z, which makes it a plain ReLU")
            ),
            Mistake(
                "z",
                "negative z unchanged",
                _("negative z is passed on unchanged, without being scaled down"),
            ),
            Mistake(
                "where(z > 0, z, -0.01 * z)",
                "sign of the leak",
                _("the leak has the wrong sign, so that negative z gives a positive result"),
            ),
        ],
    ),
    "leaky_relu_derivative": _curve(
        "leaky_relu_derivative",
        ["where(z > 0, 1, 0.01)", "(z > 0) + 0.01 * (z <= 0)"],
        RELU,
        [
            Mistake(
                "z > 0",
                "no leak",
                _(
                    "the slope for negative z is 0, as in a plain ReLU, because the leak is left "
                    "out or is stored in an array of whole numbers"
                ),
            ),
            _ALWAYS_ONE,
            Mistake(
                "where(z > 0, 1, 0.01 * z)",
                "function for slope",
                _(
                    "the negative side gives the function's value, which depends on z, not its "
                    "slope"
                ),
            ),
            Mistake(
                "where(z > 0, z, 0.01)",
                "function for slope",
                _("the positive side gives the function's value, z, and not its slope"),
            ),
        ],
        either=(0.01, 1),
    ),
}
