"""The loss, the cost and the prediction."""

from collections.abc import Callable
from typing import Any

import numpy as np

import helpers
from helpers.array_types import Arrays

from ..sections import BRACKETS, COST, LOG_OF_ZERO, LOSS, PREDICTION, PRODUCTS, SQUARED_ERROR
from ..text import _, together
from . import inputs
from .exercise import Exercise, Extreme, Line, Mistake
from .shared_lines import ONE_NUMBER

_LOSSES = [
    "-(Y * log(A) + (1 - Y) * log(1 - A))",
    "-Y * log(A) - (1 - Y) * log(1 - A)",
    "-where(Y == 1, log(A), log(1 - A))",
]

_CERTAIN = Extreme(
    {"A": np.array([[0.0, 1.0]]), "Y": np.array([[0.0, 1.0]])},
    _("When a prediction is exactly 0 or 1 it meets log 0, which another form avoids."),
    LOG_OF_ZERO,
)


def _within_epsilon(helper: Callable[..., Any], total: Callable[..., Any]) -> Callable[..., Any]:
    """An ε inside a log moves it by about ε / p, where p is the probability of what happened."""

    def allowed(given: Arrays, got: Any) -> Any:
        A, Y = given["A2" if "A2" in given else "A"], given["Y"]
        return abs(got - helper(A, Y)) <= total(1.1e-5 * np.exp(helpers.loss(A, Y)))

    return allowed


def _loss_mistakes(total: str) -> list[Mistake]:
    """Wrong losses. `total` turns a row of them into the exercise's result."""
    wrong = [
        Mistake(
            "Y * log(A) + (1 - Y) * log(1 - A)", "wrong sign", _("the leading minus sign is lost")
        ),
        Mistake(
            "-Y * log(A)", "term missing", _("the second term, for examples with y = 0, is missing")
        ),
        Mistake(
            "-(1 - Y) * log(1 - A)",
            "term missing",
            _("the first term, for examples with y = 1, is missing"),
        ),
        Mistake(
            "-Y * log(A) + (1 - Y) * log(1 - A)",
            "minus on one term",
            _(
                "the minus sign reaches the first term only, as when brackets are missing, or the "
                "plus between the terms is typed as a minus"
            ),
            BRACKETS,
        ),
        Mistake(
            "Y * log(A) - (1 - Y) * log(1 - A)",
            "minus on one term",
            _("the minus sign reaches the second term only"),
        ),
        Mistake(
            "-(Y * log(1 - A) + (1 - Y) * log(A))",
            "terms crossed",
            _("each label is paired with the other label's log, as if 0 and 1 had changed places"),
        ),
        Mistake(
            "-(A * log(Y) + (1 - A) * log(1 - Y))",
            "A and Y swapped",
            _("the log of 0, or a division by 0, is met, as when {A} and Y are swapped").format(
                A="A"
            ),
        ),
        Mistake(
            "-log(A)",
            "labels ignored",
            _("the labels are ignored, or both logs are of {A}").format(A="A"),
        ),
        Mistake(
            "-log(1 - A)",
            "labels ignored",
            _("the labels are ignored, or both logs are of 1 − {A}").format(A="A"),
        ),
        *(
            Mistake(
                f"-(A * log({y}) + (1 - A) * log({not_y}))",
                "A and Y swapped",
                _("{A} and Y are swapped, so that the log is taken of the labels").format(A="A"),
            )
            for tiny in (1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)
            for y, not_y in [(f"Y + {tiny}", f"1 - Y + {tiny}")]
        ),
        *(
            Mistake(
                f"-(Y * log(A + {size}) + (1 - Y) * log(1 - A + {size}))",
                "epsilon too large",
                _(
                    "the epsilon inside the logs is {size:g}, which is far too large to go "
                    "unnoticed"
                ).format(size=size),
            )
            for size in (1e-4, 1e-3, 1e-2, 0.1)
        ),
        Mistake(
            "A - Y",
            "error for loss",
            _("{A} − Y is used, which is the loss's slope and not the loss").format(A="A"),
        ),
        Mistake(
            "Y - A",
            "error for loss",
            _("the plain difference Y − {A} is used, with no log").format(A="A"),
        ),
        Mistake(
            "abs(A - Y)",
            "error for loss",
            _("the absolute error |{A} − Y| is used, with no log").format(A="A"),
        ),
        Mistake(
            "(A - Y)**2", "squared error", _("squared error is used as the loss"), SQUARED_ERROR
        ),
        Mistake(
            "(A - Y)**2 / 2", "squared error", _("squared error is used as the loss"), SQUARED_ERROR
        ),
        Mistake(
            "Y * A + (1 - Y) * (1 - A)",
            "no log",
            _("the probability of what happened is used as it is, with no log"),
        ),
        *(
            Mistake(
                f"{sign}(Y / A - (1 - Y) / (1 - A))",
                "slope for loss",
                _("the loss's slope dA is used in place of the loss"),
            )
            for sign in ("-", "")
        ),
        Mistake(
            "(A > 0.5) != Y", "mistakes counted", _("wrong predictions are counted, with no log")
        ),
    ]
    return [
        mistake._replace(formula=total.format(mistake.formula), section=mistake.section or LOSS)
        for mistake in wrong
    ]


EXERCISES = {
    "loss": Exercise(
        helpers.loss,
        inputs.predictions,
        [Line("result", _LOSSES, LOSS, _loss_mistakes("{}"))],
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
                    *_loss_mistakes("sum({}) / m"),
                    *(
                        Mistake(
                            formula,
                            "1/m on one term",
                            _(
                                "the minus and the 1/m reach the first term only, for want of "
                                "brackets"
                            ),
                            BRACKETS,
                        )
                        for formula in (
                            "-sum(Y * log(A)) / m + sum((1 - Y) * log(1 - A))",
                            "-sum(Y * log(A)) / m + (1 - Y) * log(1 - A)",
                        )
                    ),
                    Mistake(
                        "-sum(Y @ log(A) + (1 - Y) @ log(1 - A)) / m",
                        "transpose missing",
                        _("two rows meet in a matrix product with no transpose"),
                        PRODUCTS,
                    ),
                    *(
                        Mistake(
                            formula, "1/m on one term", _("the 1/m reaches only one term"), BRACKETS
                        )
                        for formula in (
                            "-sum(Y * log(A)) - sum((1 - Y) * log(1 - A)) / m",
                            "-sum(Y * log(A)) / m - sum((1 - Y) * log(1 - A))",
                        )
                    ),
                    Mistake(
                        "-log(mean(Y * A + (1 - Y) * (1 - A)))",
                        "log of the mean",
                        _("the mean is taken before the log, in place of after it"),
                    ),
                    Mistake(
                        lambda given: (
                            helpers.loss(given["A"], given["Y"]).sum() / np.array(given["Y"].shape)
                        ),
                        "whole shape for m",
                        _("m is the whole shape, a pair of sizes, in place of one of them"),
                    ),
                    Mistake(
                        f"max({_LOSSES[0]})", "max for mean", _("only the largest loss is kept")
                    ),
                    Mistake(
                        f"median({_LOSSES[0]})", "median", _("the median is taken for the mean")
                    ),
                    Mistake(
                        f"sum({_LOSSES[0]}) / sum(Y)",
                        "wrong count for m",
                        _("only the examples with y = 1 are counted in m"),
                    ),
                    Mistake(
                        "-sum(Y * log(A)) / sum(Y) - sum((1 - Y) * log(1 - A)) / sum(1 - Y)",
                        "wrong count for m",
                        _("each class is averaged by itself, in place of over all m examples"),
                    ),
                    Mistake(
                        "sqrt(mean((A - Y)**2))",
                        "squared error",
                        _("the root of the mean squared error is used as the cost"),
                        SQUARED_ERROR,
                    ),
                    Mistake(
                        _LOSSES[0], "never summed", _("the losses are never summed or averaged")
                    ),
                    Mistake(
                        f"{_LOSSES[0]} / m",
                        "never summed",
                        _(
                            "the losses are never summed over the examples, as the sum is missing "
                            "or has the wrong axis"
                        ),
                    ),
                    *(
                        mistake._replace(cause=together(mistake.cause, _("nothing is summed")))
                        for mistake in _loss_mistakes("{}")
                    ),
                    Mistake(
                        "-sum(Y.T @ log(A) + (1 - Y).T @ log(1 - A)) / m",
                        "wrong operand transposed",
                        _(
                            "every label is paired with every prediction, as when the wrong factor "
                            "is transposed, or the sums are taken before the products"
                        ),
                        PRODUCTS,
                    ),
                ],
                ONE_NUMBER,
                term_section=LOSS,
            )
        ],
        also_right=_within_epsilon(helpers.cost, np.mean),
        extreme=_CERTAIN,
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
                    Mistake("A < 0.5", "classes inverted", _("the two classes are inverted")),
                    Mistake(
                        "A",
                        "probabilities returned",
                        _("the probabilities are returned, without being turned into 0 or 1"),
                    ),
                    Mistake(
                        "A > 0",
                        "always 1",
                        _(
                            "every probability passes the test, as with a threshold of 0 (which "
                            "suits z, not {A}), a second sigmoid, or rounding up"
                        ).format(A="A"),
                    ),
                    Mistake(
                        "A > 1",
                        "always 0",
                        _(
                            "no probability passes the test, as when {A} is cut down to whole "
                            "numbers first, the threshold is too high, or the 1s are never stored"
                        ).format(A="A"),
                    ),
                    *(
                        Mistake(
                            f"A {test} {middle}(A)",
                            "wrong threshold",
                            cause.format(A="A"),
                        )
                        for middle, cause in [
                            ("mean", _("the threshold is the mean of {A}, and not a fixed number")),
                            (
                                "median",
                                _("the threshold is the median of {A}, and not a fixed number"),
                            ),
                        ]
                        for test in (">", ">=")
                    ),
                    *(
                        Mistake(
                            lambda given, k=digits: given["A"].round(k),  # type: ignore[misc]
                            "probabilities returned",
                            _("the probabilities are only shortened, and not turned into 0 or 1"),
                        )
                        for digits in (1, 2)
                    ),
                    *(
                        Mistake(
                            lambda given, axis=axis: given["A"].argmax(axis),  # type: ignore[misc]
                            "argmax",
                            _("`argmax` is used, which finds a position and applies no threshold"),
                        )
                        for axis in (0, 1, None)
                    ),
                    Mistake(
                        "2 * (A > 0.5) - 1",
                        "wrong labels",
                        _("the lower class is given the label −1 in place of 0"),
                    ),
                ],
            )
        ],
        corners=[{"A": np.array([[0.0, 0.5, 1.0]])}],
        also_right=lambda given, got: (given["A"] == 0.5) & (got == 1),
    ),
}
