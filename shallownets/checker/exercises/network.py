"""Both passes of the two-layer network."""

import helpers

from ..sections import (
    KEEPDIMS,
    LAYER_2_INPUT,
    LAYERS,
    LINE_1,
    LINE_4,
    LINES_2_3,
    LINES_5_6,
    NO_HIDDEN_LABELS,
    NO_TRANSPOSE,
    TWO_PRODUCTS,
    WHOLE_NETWORK,
    Section,
)
from ..text import _
from . import inputs
from .exercise import Exercise, Line, Mistake
from .shared_lines import output_activation, output_error_mistakes, unsummed, weight_gradient

_BACK = "W2.T @ dZ2"
_SLOPE = "(1 - A1**2)"


def _bias_gradient(layer: int, section: Section) -> Line:
    advice = _(
        "The numbers are right: a sum drops the axis that it adds along, unless it is given "
        "`keepdims=True`."
    )
    too_early = [
        Mistake(
            f"row_sums({_BACK}) / m{slope}",
            "summed before the slope",
            _(
                "the sum over the examples is taken before the slope g′ is applied, in place of "
                "after"
            ),
            LINE_4,
        )
        for slope in ("", f" * {_SLOPE}", f" * row_sums({_SLOPE})", f" * row_means({_SLOPE})")
    ]
    mistakes = [unsummed("dZ2")] if layer == 2 else too_early
    return Line(f"db{layer}", [f"row_sums(dZ{layer}) / m"], section, mistakes, advice, KEEPDIMS)


EXERCISES = {
    "network.forward": Exercise(
        helpers.network.forward,
        inputs.network_passes,
        [
            Line(
                "Z1",
                ["W1 @ X + b1"],
                LAYERS,
                [
                    Mistake(
                        "W1.T @ X + b1",
                        "W1 transposed",
                        _("W1 is transposed, as w was, though it already has a row for each unit"),
                        NO_TRANSPOSE,
                    )
                ],
            ),
            Line(
                "A1",
                ["tanh(Z1)"],
                LAYERS,
                [
                    Mistake(
                        "tanh(W1 @ X)", "bias left out", _("A1 is worked out without the bias")
                    ),
                    Mistake(
                        "tanh(W1 @ X) + b1", "bias added late", _("the bias is added after tanh")
                    ),
                ],
            ),
            Line(
                "Z2",
                ["W2 @ A1 + b2"],
                LAYERS,
                [
                    Mistake(
                        "W2 @ X + b2",
                        "X for A1",
                        _(
                            "layer 2 is fed X in place of the hidden layer's activations, or layer "
                            "1 is given W2"
                        ),
                        LAYER_2_INPUT,
                    ),
                    *(
                        Mistake(
                            f"W2 @ {g}(Z1) + b2",
                            f"{g} for tanh",
                            _(
                                "layer 2 is fed the {function} of Z1, though this network's hidden "
                                "units use tanh"
                            ).format(function=g),
                            WHOLE_NETWORK,
                        )
                        for g in ("sigmoid", "relu")
                    ),
                    Mistake(
                        "W2 @ Z1 + b2",
                        "Z1 for A1",
                        _("layer 2 is fed Z1 in place of the hidden layer's activations"),
                        LAYER_2_INPUT,
                    ),
                ],
            ),
            output_activation("A2", "Z2", "W2 @ A1", LAYERS),
        ],
    ),
    "network.backward": Exercise(
        helpers.network.backward,
        inputs.network_passes,
        [
            Line("dZ2", ["A2 - Y"], LINE_1, output_error_mistakes("A2")),
            weight_gradient("dW2", "dZ2", "A1", LINES_2_3, LINES_2_3),
            _bias_gradient(2, LINES_2_3),
            Line(
                "dZ1",
                [
                    f"{_BACK} * {_SLOPE}",
                    f"{_BACK} * tanh_derivative(Z1)",
                    f"{_BACK} * (1 - tanh(Z1)**2)",
                ],
                LINE_4,
                [
                    Mistake(_BACK, "slope left out", _("dZ1 leaves out g′, the slope of tanh")),
                    Mistake(
                        f"{_BACK} @ {_SLOPE}",
                        "two matrix products",
                        _("dZ1 uses two matrix products, though the slopes go in element-wise"),
                        TWO_PRODUCTS,
                    ),
                    *(
                        Mistake(
                            f"{_BACK} * {slope}",
                            "sigmoid's slope for tanh's",
                            _("dZ1 uses the sigmoid's slope, though the hidden units are tanh"),
                        )
                        for slope in ("(A1 * (1 - A1))", "sigmoid_derivative(Z1)")
                    ),
                    Mistake(
                        f"{_BACK} * tanh_derivative(A1)",
                        "tanh twice",
                        _(
                            "the slope in dZ1 is taken at A1 in place of Z1, so tanh is applied "
                            "twice"
                        ),
                    ),
                    Mistake(
                        f"{_BACK} * (1 - Z1**2)",
                        "Z1 for A1",
                        _("the slope in dZ1 uses Z1 in place of A1, so tanh is never applied"),
                    ),
                    *(
                        Mistake(
                            formula,
                            "slope of the error",
                            _("g′ is applied to the returning error, in place of multiplying it"),
                        )
                        for formula in (f"1 - ({_BACK})**2", f"tanh_derivative({_BACK})")
                    ),
                    Mistake(
                        f"{_BACK} * tanh_derivative(W1 @ X)",
                        "bias left out",
                        _("the slope in dZ1 is taken at a Z1 that is worked out without its bias"),
                    ),
                    *(
                        Mistake(
                            f"{_BACK} * {product}",
                            "g′(Z1) read as a product",
                            _(
                                "dZ1 has Z1 as a factor, though g′(Z1) means the slope at Z1, and "
                                "not a product with Z1"
                            ),
                        )
                        for product in (
                            *(f"{g} * Z1" for g in (_SLOPE, "A1", "(1 - Z1**2)")),
                            *("Z1", f"({_SLOPE} @ Z1)", f"{_SLOPE} @ Z1"),
                        )
                    ),
                    Mistake(
                        f"{_BACK} * A1",
                        "function for slope",
                        _("dZ1 is multiplied by the activation A1 itself, in place of its slope"),
                    ),
                    *(
                        Mistake(
                            formula,
                            "hidden layer compared with Y",
                            _("dZ1 is built from A1 − Y, though hidden units have no labels"),
                            NO_HIDDEN_LABELS,
                        )
                        for formula in ("A1 - Y", "(A1 - Y) * (1 - A1**2)")
                    ),
                ],
            ),
            weight_gradient("dW1", "dZ1", "X", LINES_5_6, LINES_5_6),
            _bias_gradient(1, LINES_5_6),
        ],
    ),
}
