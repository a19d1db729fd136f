"""Every exercise that has one right answer: its helper, its lines and its best-known slips.

Slips of a single symbol need no entry here, since `slips.py` derives them from the lines.
"""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

import helpers

from .._types import Arrays
from . import inputs
from .exercise import Exercise, Extreme, Line, Slip
from .feedback import Section
from .formula import CURVES, SLOPES
from .slips import in_place_of

LOSS = Section("01_loss", "The loss")
LOG_OF_ZERO = Section("01_loss", "A slip: the formula exactly as printed")
SQUARED_ERROR = Section("01_loss", "Why not squared error?")
COST = Section("02_cost", "Why divide by m?")
BRACKETS = Section("02_cost", "A slip: the missing brackets")
SIGMOID = Section("03_sigmoid", "From odds to the sigmoid")
SIGMOID_SLOPE = Section("03_sigmoid", "The slope of the sigmoid")
SIGMOID_OVERFLOW = Section("03_sigmoid", "A slip: the sigmoid exactly as printed")
PREDICTION = Section("03_sigmoid", "The prediction")
OUTPUT_ERROR = Section("04_gradient_descent", "Where does dZ = A − Y come from?")
BIAS_SUM = Section("04_gradient_descent", "Why is db a sum?")
UPDATE = Section("04_gradient_descent", "The update")
FORWARD = Section("05_vectorization", "The forward pass in one line")
BACKWARD = Section("05_vectorization", "The backward pass in three lines")
PRODUCTS = Section("05_vectorization", "Matrix or element-wise product?")
FLAT_TRAP = Section("05_vectorization", "The (m,) trap")
FLATTEN = Section("06_logistic_regression", "From pictures to columns")
SCRAMBLED = Section("06_logistic_regression", "A slip: reshaping straight to columns")
TANH = Section("07_activations", "tanh")
TANH_SLOPE = Section("07_activations", "The slope of tanh")
TANH_OVERFLOW = Section("07_activations", "A slip: tanh coded as printed")
RELU = Section("07_activations", "ReLU and leaky ReLU")
LAYERS = Section("08_forward_propagation", "Stack the columns")
NO_TRANSPOSE = Section("08_forward_propagation", "Why is w transposed but W not?")
LAYER_2_INPUT = Section("08_forward_propagation", "A slip: layer 2 fed x")
LINE_1 = Section("09_backpropagation", "Line 1: the output's error")
LINES_2_3 = Section("09_backpropagation", "Lines 2 and 3: the output's parameters")
LINE_4 = Section("09_backpropagation", "Line 4: the hidden errors")
LINES_5_6 = Section("09_backpropagation", "Lines 5 and 6: the hidden parameters")
NO_HIDDEN_LABELS = Section("09_backpropagation", "Why isn't dZ1 = A1 − Y?")
TWO_PRODUCTS = Section("09_backpropagation", "A slip: matrix or element-wise product?")
KEEPDIMS = Section("09_backpropagation", "A slip: keepdims")

_ONE_NUMBER = "It must be one plain number, so sum with no axis or take it out with `.item()`"
_NOT_ADDED = "never summed over the examples, as the sum is missing or has the wrong axis"
_OVERFLOWS = "For a very large z it overflows, which a rearranged form avoids."
_FAR_OUT = {"z": np.array([[-800.0, 800.0]])}
_CERTAIN = Extreme(
    {"A": np.array([[0.0, 1.0]]), "Y": np.array([[0.0, 1.0]])},
    "When a prediction is exactly 0 or 1 it meets log 0, which another form avoids.",
    LOG_OF_ZERO,
)


def _curve(
    name: str,
    spellings: list[str],
    section: Section,
    slips: list[Slip],
    overflow: Section | None = None,
    either: tuple[float, float] | None = None,
) -> Exercise:
    """A function of each entry of z. At a kink, any slope between `either` side's is right."""

    def at_the_kink(given: Arrays, got: Any) -> Any:
        return either and (given["z"] == 0) & (either[0] <= got) & (got <= either[1])

    others = [other for other in CURVES + SLOPES if other != name]
    slips = slips + [Slip(f"{other}(z)", *in_place_of(other, name)) for other in others]
    return Exercise(
        getattr(helpers, name),
        inputs.scores,
        [Line("result", [*spellings, f"{name}(z)"], section, slips)],
        corners=[{"z": np.array([[-1.0, 0.0, 1.0]])}, {"z": np.array([[-150.0], [150.0]])}],
        also_right=at_the_kink if either else None,
        extreme=overflow and Extreme(_FAR_OUT, _OVERFLOWS, overflow),
    )


def _within_epsilon(helper: Callable[..., Any], total: Callable[..., Any]) -> Callable[..., Any]:
    """An ε inside a log moves it by about ε / p, where p is the probability of what happened."""

    def allowed(given: Arrays, got: Any) -> Any:
        A, Y = given["A"], given["Y"]
        return abs(got - helper(A, Y)) <= total(1.1e-5 * np.exp(helpers.loss(A, Y)))

    return allowed


def _loss_slips(total: str) -> list[Slip]:
    """Wrong losses. `total` turns a row of them into the exercise's result."""
    wrong = [
        Slip("Y * log(A) + (1 - Y) * log(1 - A)", "wrong sign", "the leading minus sign is lost"),
        Slip("-Y * log(A)", "term missing", "the second term, for examples with y = 0, is missing"),
        Slip(
            "-(1 - Y) * log(1 - A)",
            "term missing",
            "the first term, for examples with y = 1, is missing",
        ),
        Slip(
            "-Y * log(A) + (1 - Y) * log(1 - A)",
            "minus on one term",
            "the minus sign reaches the first term only, as when brackets are missing, or the "
            "plus between the terms is typed as a minus",
            BRACKETS,
        ),
        Slip(
            "Y * log(A) - (1 - Y) * log(1 - A)",
            "minus on one term",
            "the minus sign reaches the second term only",
        ),
        Slip(
            "-(Y * log(1 - A) + (1 - Y) * log(A))",
            "terms crossed",
            "each label is paired with the other label's log, as if 0 and 1 had changed places",
        ),
        Slip(
            "-(A * log(Y) + (1 - A) * log(1 - Y))",
            "A and Y swapped",
            "the log of 0, or a division by 0, is met, as when A and Y are swapped",
        ),
        Slip("-log(A)", "labels ignored", "the labels are ignored, or both logs are of A"),
        Slip("-log(1 - A)", "labels ignored", "the labels are ignored, or both logs are of 1 − A"),
        *(
            Slip(
                f"-(A * log({y}) + (1 - A) * log({not_y}))",
                "A and Y swapped",
                "A and Y are swapped, so that the log is taken of the labels",
            )
            for tiny in (1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)
            for y, not_y in [(f"Y + {tiny}", f"1 - Y + {tiny}")]
        ),
        *(
            Slip(
                f"-(Y * log(A + {size}) + (1 - Y) * log(1 - A + {size}))",
                "epsilon too large",
                f"the epsilon inside the logs is {size:g}, which is far too large to go unnoticed",
            )
            for size in (1e-4, 1e-3, 1e-2, 0.1)
        ),
        Slip(
            "A - Y", "error for loss", "A − Y is used, which is the loss's slope and not the loss"
        ),
        Slip("Y - A", "error for loss", "the plain difference Y − A is used, with no log"),
        Slip("abs(A - Y)", "error for loss", "the absolute error |A − Y| is used, with no log"),
        Slip("(A - Y)**2", "squared error", "squared error is used as the loss", SQUARED_ERROR),
        Slip("(A - Y)**2 / 2", "squared error", "squared error is used as the loss", SQUARED_ERROR),
        Slip(
            "Y * A + (1 - Y) * (1 - A)",
            "no log",
            "the probability of what happened is used as it is, with no log",
        ),
        *(
            Slip(
                f"{sign}(Y / A - (1 - Y) / (1 - A))",
                "slope for loss",
                "the loss's slope dA is used in place of the loss",
            )
            for sign in ("-", "")
        ),
        Slip("(A > 0.5) != Y", "mistakes counted", "wrong predictions are counted, with no log"),
    ]
    return [
        slip._replace(formula=total.format(slip.formula), section=slip.section or LOSS)
        for slip in wrong
    ]


def _flatten_slips() -> list[Slip]:
    def slip(wrong: Callable[[Any, int], Any], *words: Any) -> Slip:
        return Slip(lambda given: wrong(given["images"], len(given["images"])), *words)

    def reordered(axes: tuple[int, ...]) -> Callable[[Any, int], Any]:
        return lambda x, m: x.transpose(0, *axes).reshape(m, -1).T

    straight = (
        "the array is reshaped straight to its final shape, with no transpose, which scrambles "
        "pixels from different pictures into each column"
    )
    order = (
        "each picture's pixels are read in another order (rows, columns and channels change "
        "places), as after transposing before the reshape"
    )
    rows = "each picture becomes a row and not a column, because the transpose is missing"
    return [
        slip(lambda x, m: x.reshape(-1, m), "scrambled", straight, SCRAMBLED),
        slip(lambda x, m: x.reshape(m, -1), "transposed", rows),
        slip(
            lambda x, m: x.reshape(-1, m).T,
            "scrambled",
            "the two sizes in the reshape are the wrong way round, which scrambles the pictures",
            SCRAMBLED,
        ),
        slip(
            lambda x, m: x.reshape(-1, m, order="F"),
            "scrambled",
            "the array is reshaped straight to columns in Fortran order, which scrambles it",
            SCRAMBLED,
        ),
        *(
            slip(reordered(axes), "pixel order", order)
            for axes in list(itertools.permutations((1, 2, 3)))[1:]
        ),
        *(
            slip(
                lambda x, m, shape=shape: x.reshape(shape),  # type: ignore[misc]
                "pictures merged",
                "all the pictures are flattened into one long vector, and not one column each",
            )
            for shape in [(-1,), (-1, 1), (1, -1)]
        ),
        *(
            slip(
                lambda x, m, k=k: x.reshape(x.shape[k], -1).T,  # type: ignore[misc]
                "wrong size for m",
                f"the number of pictures is read from axis {k} of the shape, the {what}",
            )
            for k, what in [(1, "height"), (2, "width"), (3, "channels")]
        ),
        slip(
            lambda x, m: x[..., 0].reshape(m, -1).T,
            "channels lost",
            "only the first colour channel is kept",
        ),
        slip(
            lambda x, m: x.mean(axis=3).reshape(m, -1).T,
            "channels lost",
            "the colour channels are averaged, where each should be kept",
        ),
        *(
            slip(wrong, "channels not counted", "a column's length leaves out the channels")
            for wrong in (
                lambda x, m: x.reshape(x.shape[1] * x.shape[2], -1),
                lambda x, m: x.reshape(-1, x.shape[1] * x.shape[2]).T,
            )
        ),
        slip(
            lambda x, m: x.sum(axis=3).reshape(m, -1).T,
            "channels lost",
            "the colour channels are added together, where each should be kept",
        ),
        slip(lambda x, m: x, "not reshaped", "the pictures are returned without being reshaped"),
        slip(lambda x, m: x.T, "not reshaped", "the pictures are transposed but never reshaped"),
        *(
            slip(
                lambda x, m, top=top: helpers.flatten_images(x) / top,  # type: ignore[misc]
                "rescaled",
                f"the pixels are divided by {top}, though flattening should not rescale them",
            )
            for top in (255, 16)
        ),
    ]


def _step(key: str) -> Line:
    kind = "bias" if key.startswith("b") else "weight"
    slips = [
        Slip(
            f"{key} + learning_rate * d{key}",
            "step uphill",
            "the step is added (a plus for a minus), which climbs the cost",
        ),
        Slip(
            f"-learning_rate * d{key}",
            "old value lost",
            "the step replaces the old value, as when `=-` is typed for `-=`",
        ),
        Slip(
            key,
            f"{kind} not updated",
            f"the {kind} {key} is not updated, or its old value is returned in place of the new",
        ),
    ]
    return Line(f"new_{key}", [f"{key} - learning_rate * d{key}"], UPDATE, slips)


def _weight_gradient(name: str, left: str, right: str, section: Section, why: Section) -> Line:
    element_wise = "an element-wise product (`*`) is used where a matrix product is needed"
    return Line(
        name,
        [f"{left} @ {right}.T / m"],
        section,
        [
            Slip(f"{left} * {right} / m", "element-wise product", element_wise, why),
            Slip(
                f"sum({left} * {right}) / m",
                "summed over everything",
                "the products are summed into one number, where each weight needs its own sum",
            ),
        ],
        "A gradient has its parameter's shape, so check the order of the product, and that "
        "nothing flattens it",
    )


def _hidden_bias_gradient(layer: int, section: Section) -> Line:
    advice = "A sum drops the axis that it adds along, unless it is given `keepdims=True`"
    slips = [_unsummed("dZ2")] if layer == 2 else []
    return Line(f"db{layer}", [f"row_sums(dZ{layer}) / m"], section, slips, advice, KEEPDIMS)


def _unsummed(row: str) -> Slip:
    """Summing one row down its columns changes nothing, so two slips look alike."""
    return Slip(f"{row} / m", "never summed, or wrong axis", f"{row} is {_NOT_ADDED}")


def _activation(name: str, z: str, product: str, section: Section) -> Line:
    """An output unit's probability."""
    slips = [
        Slip(f"{z} > 0", "predictions for probabilities", f"{name} is rounded to 0 or 1"),
        Slip(f"sigmoid(-{z})", "sign of the exponent", "the sigmoid's exponent has the wrong sign"),
        Slip(f"exp({z}) / sum(exp({z}))", "softmax", "a softmax is used in place of the sigmoid"),
        Slip(f"sigmoid({product})", "bias left out", f"{name} is worked out without the bias"),
    ]
    return Line(name, [f"sigmoid({z})", f"1 / (1 + exp(-{z}))"], section, slips)


def _output_error_slips(A: str) -> list[Slip]:
    slope = f"(-Y / {A} + (1 - Y) / (1 - {A}))"
    return [
        Slip(
            f"Y - {A}",
            "wrong sign",
            f"the sign is reversed, by taking the error as Y − {A} or by a stray minus",
        ),
        Slip(
            slope, "dA for dZ", f"d{A}, the slope along {A}, is not taken back through the sigmoid"
        ),
        Slip(
            f"({A} - Y) * {A} * (1 - {A})",
            "sigmoid's slope twice",
            "the output's error is multiplied by the sigmoid's slope, which it already includes",
        ),
        Slip(
            f"({A} - Y) * (1 - {A}**2)",
            "extra slope",
            "the output's error is multiplied by tanh's slope, which does not belong there",
        ),
        Slip(
            f"({A} > 0.5) - Y",
            "predictions for probabilities",
            f"the error is taken from the 0 or 1 predictions, and not the probabilities {A}",
        ),
        Slip(f"({A} - Y)**2", "error squared", "the output's error is squared"),
        Slip(f"abs({A} - Y)", "error without sign", "the output's error loses its sign to `abs`"),
        Slip(
            f"-Y * log({A}) - (1 - Y) * log(1 - {A})",
            "loss for its slope",
            "the loss is used in place of its slope",
        ),
    ]


_LOSSES = [
    "-(Y * log(A) + (1 - Y) * log(1 - A))",
    "-Y * log(A) - (1 - Y) * log(1 - A)",
    "-where(Y == 1, log(A), log(1 - A))",
]
_GIVEN_Z = "z is treated as if it were already the activation, so {} is never applied to it"
_NO_LEAK = "the leak is 0 for negative z, which makes it a plain ReLU"
_BACK = "W2.T @ dZ2"

CATALOGUE = {
    "loss": Exercise(
        helpers.loss,
        inputs.predictions,
        [Line("result", _LOSSES, LOSS, _loss_slips("{}"))],
        also_right=_within_epsilon(helpers.loss, np.asarray),
        extreme=_CERTAIN,
    ),
    "cost": Exercise(
        helpers.cost,
        inputs.predictions,
        [
            Line(
                "result",
                [
                    "-sum(Y * log(A) + (1 - Y) * log(1 - A)) / m",
                    f"sum({_LOSSES[1]}) / m",
                    "-sum(Y @ log(A).T + (1 - Y) @ log(1 - A).T) / m",
                ],
                COST,
                [
                    *_loss_slips("sum({}) / m"),
                    *(
                        Slip(
                            formula,
                            "1/m on one term",
                            "the minus and the 1/m reach the first term only, for want of brackets",
                            BRACKETS,
                        )
                        for formula in (
                            "-sum(Y * log(A)) / m + sum((1 - Y) * log(1 - A))",
                            "-sum(Y * log(A)) / m + (1 - Y) * log(1 - A)",
                        )
                    ),
                    Slip(
                        "-sum(Y @ log(A) + (1 - Y) @ log(1 - A)) / m",
                        "transpose missing",
                        "two rows meet in a matrix product with no transpose",
                        PRODUCTS,
                    ),
                    *(
                        Slip(formula, "1/m on one term", "the 1/m reaches only one term", BRACKETS)
                        for formula in (
                            "-sum(Y * log(A)) - sum((1 - Y) * log(1 - A)) / m",
                            "-sum(Y * log(A)) / m - sum((1 - Y) * log(1 - A))",
                        )
                    ),
                    Slip(
                        "-log(mean(Y * A + (1 - Y) * (1 - A)))",
                        "log of the mean",
                        "the mean is taken before the log, in place of after it",
                    ),
                    Slip(
                        lambda given: (
                            helpers.loss(given["A"], given["Y"]).sum() / np.array(given["Y"].shape)
                        ),
                        "whole shape for m",
                        "m is the whole shape, a pair of sizes, in place of one of them",
                    ),
                    Slip(f"max({_LOSSES[0]})", "max for mean", "only the largest loss is kept"),
                    Slip(f"median({_LOSSES[0]})", "median", "the median is taken for the mean"),
                    Slip(
                        f"sum({_LOSSES[0]}) / sum(Y)",
                        "wrong count for m",
                        "only the examples with y = 1 are counted in m",
                    ),
                    Slip(
                        "-sum(Y * log(A)) / sum(Y) - sum((1 - Y) * log(1 - A)) / sum(1 - Y)",
                        "wrong count for m",
                        "each class is averaged by itself, in place of over all m examples",
                    ),
                    Slip(
                        "sqrt(mean((A - Y)**2))",
                        "squared error",
                        "the root of the mean squared error is used as the cost",
                        SQUARED_ERROR,
                    ),
                    Slip(_LOSSES[0], "never summed", "the losses are never summed or averaged"),
                    Slip(f"{_LOSSES[0]} / m", "never summed", f"the losses are {_NOT_ADDED}"),
                    *(
                        slip._replace(cause=f"{slip.cause}, and nothing is summed")
                        for slip in _loss_slips("{}")
                    ),
                    Slip(
                        "-sum(Y.T @ log(A) + (1 - Y).T @ log(1 - A)) / m",
                        "wrong operand transposed",
                        "every label is paired with every prediction, as when the wrong factor is "
                        "transposed, or the sums are taken before the products",
                        PRODUCTS,
                    ),
                ],
                _ONE_NUMBER,
                term_section=LOSS,
            )
        ],
        also_right=_within_epsilon(helpers.cost, np.mean),
        extreme=_CERTAIN,
    ),
    "sigmoid": _curve(
        "sigmoid",
        ["1 / (1 + exp(-z))", "exp(z) / (1 + exp(z))", "(1 + tanh(z / 2)) / 2"],
        SIGMOID,
        [
            Slip(
                "sigmoid(-z)",
                "sign of the exponent",
                "the exponent has the wrong sign, as when its minus is lost, so the curve falls",
            ),
            Slip("1 + exp(-z)", "no brackets", "the denominator has no brackets, or no 1 over it"),
            *(
                Slip(
                    f"exp(z) / {total}(exp(z))",
                    "softmax",
                    "each entry is divided by a sum over the others, which makes a softmax",
                )
                for total in ("sum", "row_sums", "column_sums")
            ),
        ],
        SIGMOID_OVERFLOW,
    ),
    "predict": Exercise(
        helpers.predict,
        inputs.probabilities,
        [
            Line(
                "result",
                ["A > 0.5", "where(A > 0.5, 1, 0)"],
                PREDICTION,
                [
                    Slip("A < 0.5", "classes inverted", "the two classes are inverted"),
                    Slip(
                        "A",
                        "probabilities returned",
                        "the probabilities are returned, without being turned into 0 or 1",
                    ),
                    Slip(
                        "A > 0",
                        "always 1",
                        "every probability passes the test, as with a threshold of 0 (which suits "
                        "z, not A), a second sigmoid, or rounding up",
                    ),
                    Slip(
                        "A > 1",
                        "always 0",
                        "no probability passes the test, as when A is cut down to whole numbers "
                        "first, the threshold is too high, or the 1s are never stored",
                    ),
                    *(
                        Slip(
                            f"A {test} {middle}(A)",
                            "wrong threshold",
                            f"the threshold is the {middle} of A, and not a fixed number",
                        )
                        for middle in ("mean", "median")
                        for test in (">", ">=")
                    ),
                    *(
                        Slip(
                            lambda given, k=digits: given["A"].round(k),  # type: ignore[misc]
                            "probabilities returned",
                            "the probabilities are only shortened, and not turned into 0 or 1",
                        )
                        for digits in (1, 2)
                    ),
                    *(
                        Slip(
                            lambda given, axis=axis: given["A"].argmax(axis),  # type: ignore[misc]
                            "argmax",
                            "`argmax` is used, which finds a position and applies no threshold",
                        )
                        for axis in (0, 1, None)
                    ),
                    Slip(
                        "2 * (A > 0.5) - 1",
                        "wrong labels",
                        "the lower class is given the label −1 in place of 0",
                    ),
                ],
            )
        ],
        corners=[{"A": np.array([[0.0, 0.5, 1.0]])}],
        also_right=lambda given, got: (given["A"] == 0.5) & (got == 1),
    ),
    "flatten_images": Exercise(
        helpers.flatten_images, inputs.pictures, [Line("result", [], FLATTEN, _flatten_slips())]
    ),
    "logistic.forward": Exercise(
        helpers.logistic.forward,
        inputs.logistic_passes,
        [
            Line(
                "Z",
                ["w.T @ X + b"],
                FORWARD,
                [
                    Slip(
                        "w * X + b",
                        "element-wise product",
                        "an element-wise product (`*`) is used where a matrix product is needed",
                        PRODUCTS,
                    )
                ],
                shape_section=FLAT_TRAP,
            ),
            _activation("A", "Z", "w.T @ X", FORWARD),
        ],
    ),
    "logistic.backward": Exercise(
        helpers.logistic.backward,
        inputs.logistic_passes,
        [
            Line("dZ", ["A - Y"], OUTPUT_ERROR, _output_error_slips("A")),
            _weight_gradient("dw", "X", "dZ", BACKWARD, PRODUCTS),
            Line("db", ["sum(dZ) / m"], BIAS_SUM, [_unsummed("dZ")], _ONE_NUMBER),
        ],
    ),
    "update": Exercise(
        helpers.update,
        inputs.steps,
        [_step(key) for key in ("w", "b", "W1", "b1", "W2", "b2")],
        returns_params=True,
    ),
    "sigmoid_derivative": _curve(
        "sigmoid_derivative",
        ["sigmoid(z) * (1 - sigmoid(z))", "exp(-z) / (1 + exp(-z))**2"],
        SIGMOID_SLOPE,
        [
            Slip("z * (1 - z)", "z for a", _GIVEN_Z.format("the sigmoid")),
            Slip(
                "1 - sigmoid(z)**2",
                "tanh's slope for sigmoid's",
                "tanh's rule for the slope, 1 − a², is used for the sigmoid",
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
            Slip(
                "exp(z) - exp(-z) / exp(z) + exp(-z)",
                "no brackets",
                "the top and the bottom of the fraction have no brackets",
            ),
            Slip(
                "tanh(z / 2)",
                "z not doubled",
                "tanh is built from the sigmoid, or from one exponential, without doubling z",
            ),
            Slip(
                "z / z",
                "top equals bottom",
                "the top and the bottom of the fraction are the same, so check their signs",
            ),
        ],
        TANH_OVERFLOW,
    ),
    "tanh_derivative": _curve(
        "tanh_derivative",
        ["1 - tanh(z)**2", "1 / cosh(z)**2", "(1 - tanh(z)) * (1 + tanh(z))"],
        TANH_SLOPE,
        [
            Slip("1 - z**2", "z for a", _GIVEN_Z.format("tanh")),
            Slip(
                "tanh(z) * (1 - tanh(z))",
                "sigmoid's slope for tanh's",
                "the sigmoid's rule for the slope, a(1 − a), is used for tanh",
            ),
        ],
        TANH_OVERFLOW,
    ),
    "relu": _curve(
        "relu",
        ["maximum(0, z)", "where(z > 0, z, 0)", "z * (z > 0)"],
        RELU,
        [
            Slip("z", "no bend", "negative z is passed on unchanged, in place of being cut off"),
            Slip("log1p(exp(z))", "softplus", "the smooth softplus curve is used in place of ReLU"),
        ],
    ),
    "relu_derivative": _curve(
        "relu_derivative",
        ["z > 0", "where(z > 0, 1, 0)"],
        RELU,
        [
            Slip("sign(z)", "sign for slope", "the sign of z is used, so negative z gets −1"),
            Slip(
                "z / z",
                "always 1",
                "negative z gets the slope of positive z, as when one step overwrites another",
            ),
        ],
        either=(0, 1),
    ),
    "leaky_relu": _curve(
        "leaky_relu",
        ["maximum(0.01 * z, z)", "where(z > 0, z, 0.01 * z)"],
        RELU,
        [
            Slip("relu(z)", "no leak", _NO_LEAK),
            Slip("z", "no bend", "negative z is passed on unchanged, without being scaled down"),
            Slip(
                "where(z > 0, z, -0.01 * z)",
                "sign of the leak",
                "the leak has the wrong sign, so that negative z gives a positive result",
            ),
        ],
    ),
    "leaky_relu_derivative": _curve(
        "leaky_relu_derivative",
        ["where(z > 0, 1, 0.01)", "(z > 0) + 0.01 * (z <= 0)"],
        RELU,
        [
            Slip(
                "z > 0",
                "no leak",
                "the slope for negative z is 0, as in a plain ReLU, because the leak is left out "
                "or is stored in an array of whole numbers",
            ),
            Slip(
                "z / z",
                "always 1",
                "negative z gets the slope of positive z, as when one step overwrites another",
            ),
            Slip(
                "where(z > 0, 1, 0.01 * z)",
                "function for slope",
                "the negative side gives the function's value, which depends on z, not its slope",
            ),
            Slip(
                "where(z > 0, z, 0.01)",
                "function for slope",
                "the positive side gives the function's value, z, and not its slope",
            ),
        ],
        either=(0.01, 1),
    ),
    "network.forward": Exercise(
        helpers.network.forward,
        inputs.network_passes,
        [
            Line(
                "Z1",
                ["W1 @ X + b1"],
                LAYERS,
                [
                    Slip(
                        "W1.T @ X + b1",
                        "W1 transposed",
                        "W1 is transposed, as w was, though it already has a row for each unit",
                        NO_TRANSPOSE,
                    )
                ],
            ),
            Line(
                "A1",
                ["tanh(Z1)"],
                LAYERS,
                [
                    Slip("tanh(W1 @ X)", "bias left out", "A1 is worked out without the bias"),
                    Slip("tanh(W1 @ X) + b1", "bias added late", "the bias is added after tanh"),
                ],
            ),
            Line(
                "Z2",
                ["W2 @ A1 + b2"],
                LAYERS,
                [
                    Slip(
                        "W2 @ X + b2",
                        "X for A1",
                        "layer 2 is fed X in place of the hidden layer's activations, or when "
                        "layer 1 is given W2",
                        LAYER_2_INPUT,
                    ),
                    *(
                        Slip(
                            f"W2 @ {g}(Z1) + b2",
                            f"{g} for tanh",
                            f"layer 2 is fed the {g} of Z1 in place of A1",
                        )
                        for g in ("sigmoid", "relu")
                    ),
                    Slip(
                        "W2 @ Z1 + b2",
                        "Z1 for A1",
                        "layer 2 is fed Z1 in place of the hidden layer's activations",
                        LAYER_2_INPUT,
                    ),
                ],
            ),
            _activation("A2", "Z2", "W2 @ A1", LAYERS),
        ],
    ),
    "network.backward": Exercise(
        helpers.network.backward,
        inputs.network_passes,
        [
            Line("dZ2", ["A2 - Y"], LINE_1, _output_error_slips("A2")),
            _weight_gradient("dW2", "dZ2", "A1", LINES_2_3, LINES_2_3),
            _hidden_bias_gradient(2, LINES_2_3),
            Line(
                "dZ1",
                [
                    f"{_BACK} * (1 - A1**2)",
                    f"{_BACK} * tanh_derivative(Z1)",
                    f"{_BACK} * (1 - tanh(Z1)**2)",
                ],
                LINE_4,
                [
                    Slip(_BACK, "slope left out", "dZ1 leaves out g′, the slope of tanh"),
                    Slip(
                        f"{_BACK} @ (1 - A1**2)",
                        "two matrix products",
                        "dZ1 uses two matrix products, though the slopes go in element-wise",
                        TWO_PRODUCTS,
                    ),
                    *(
                        Slip(
                            f"{_BACK} * {slope}",
                            "sigmoid's slope for tanh's",
                            "dZ1 uses the sigmoid's slope, though the hidden units are tanh",
                        )
                        for slope in ("(A1 * (1 - A1))", "sigmoid_derivative(Z1)")
                    ),
                    Slip(
                        f"{_BACK} * tanh_derivative(A1)",
                        "tanh twice",
                        "the slope in dZ1 is taken at A1 in place of Z1, so tanh is applied twice",
                    ),
                    Slip(
                        f"{_BACK} * (1 - Z1**2)",
                        "Z1 for A1",
                        "the slope in dZ1 uses Z1 in place of A1, so tanh is never applied",
                    ),
                    *(
                        Slip(
                            formula,
                            "slope of the error",
                            "g′ is applied to the returning error, in place of multiplying it",
                        )
                        for formula in (f"1 - ({_BACK})**2", f"tanh_derivative({_BACK})")
                    ),
                    Slip(
                        f"{_BACK} * tanh_derivative(W1 @ X)",
                        "bias left out",
                        "the slope in dZ1 is taken at a Z1 that is worked out without its bias",
                    ),
                    Slip(
                        f"{_BACK} * A1",
                        "function for slope",
                        "dZ1 is multiplied by the activation A1 itself, in place of its slope",
                    ),
                    *(
                        Slip(
                            formula,
                            "hidden layer compared with Y",
                            "dZ1 is built from A1 − Y, though hidden units have no labels",
                            NO_HIDDEN_LABELS,
                        )
                        for formula in ("A1 - Y", "(A1 - Y) * (1 - A1**2)")
                    ),
                ],
            ),
            _weight_gradient("dW1", "dZ1", "X", LINES_5_6, LINES_5_6),
            _hidden_bias_gradient(1, LINES_5_6),
        ],
    ),
}
