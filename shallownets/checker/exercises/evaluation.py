"""Before and after training: scaling the inputs, and measuring a model's accuracy."""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers.array_types import Array, Arrays
from helpers.model import Model

from ..running import several
from ..sections import SCALING, SCORING
from ..text import Text, _
from . import inputs, logistic, losses, network
from .exercise import Exercise, Line, Mistake


def _scale(X_train: Array, X_test: Array) -> Arrays:
    from ...datasets import learn_scaling

    scaling = learn_scaling(X_train)
    return {"X_train_scaled": scaling(X_train), "X_test_scaled": scaling(X_test)}


def _scaled(X: str) -> Line:
    def mistake(wrong: Any, label: str, cause: Text) -> Mistake:
        return Mistake(
            lambda given: wrong(given[X], given["X_train"], given["X_test"]), label, cause
        )

    def standard(x: Array, source: Array, axis: int | None = 1, ddof: int = 0) -> Array:
        spread = source.std(axis, keepdims=True, ddof=ddof)
        return (x - source.mean(axis, keepdims=True)) / spread

    mean, spread = "row_means(X_train)", "row_spreads(X_train)"
    unchanged = _("X_train is returned as it came")
    if X == "X_test":
        unchanged = _(
            "X_test is returned as it came, or the mean and the spread are taken from X_train "
            "after it has already been scaled"
        )
    mistakes = [
        Mistake(X, "not scaled", unchanged),
        Mistake(
            f"({X} - flat_row_means(X_train)) / {spread}",
            "axis lost",
            _("the mean is a flat array and not a column, because `keepdims=True` is missing"),
        ),
        Mistake(
            f"({X} - {mean}) / flat_row_spreads(X_train)",
            "axis lost",
            _("the spread is a flat array and not a column, because `keepdims=True` is missing"),
        ),
        Mistake(
            f"({X} - column_means(X_train)) / {spread}",
            "wrong axis",
            _("the mean is taken down each column, where each feature (row) needs its own"),
        ),
        Mistake(
            f"({X} - {mean}) / {spread}**2", "variance", _("the variance is used as the spread")
        ),
        mistake(
            lambda x, train, _: standard(x, train, None),
            "no axis",
            _("one mean and one spread serve the whole table, where each feature needs its own"),
        ),
        mistake(
            lambda x, *_: standard(x, x, 0),
            "wrong axis",
            _("each example (column) is scaled, in place of each feature (row)"),
        ),
        mistake(
            lambda x, *both: standard(x, np.hstack(both)),
            "test set leaks",
            _("the mean and the spread come from both sets together, so the test set leaks in"),
        ),
        mistake(
            lambda x, train, _: standard(x, train, ddof=1),
            "m − 1 for m",
            _("the spread is worked out with m − 1 (`ddof=1`), where this course uses m"),
        ),
        mistake(
            lambda x, train, _: (x - train.min(1)[:, None]) / np.ptp(train, 1)[:, None],
            "range for spread",
            _("each feature is scaled by its minimum and maximum, in place of its mean and spread"),
        ),
    ]
    if X == "X_test":
        by_itself = "(X_test - row_means(X_test)) / row_spreads(X_test)"
        cause = _(
            "the test set is scaled by its own mean and spread, and not by the training set's"
        )
        mistakes.append(Mistake(by_itself, "test set scaled by itself", cause))
    return Line(f"{X}_scaled", [f"({X} - {mean}) / {spread}"], SCALING, mistakes)


def _without(line: Line, *labels: str) -> Line:
    return replace(line, mistakes=[each for each in line.mistakes if each.label not in labels])


def prediction_lines(has_hidden_layer: bool, name: str) -> list[Line]:
    """From the parameters and X to a row of 0 and 1."""
    passes = network.EXERCISES | logistic.EXERCISES
    forward = passes["network.forward" if has_hidden_layer else "logistic.forward"].lines
    # A softmax gives only zeros here, as likelier mistakes do.
    forward = [*forward[:-1], _without(forward[-1], "softmax")]
    return [*forward, losses.EXERCISES["predict"].lines[0].renamed(name, A=forward[-1].name)]


def _accuracy(model: Model) -> Exercise:
    A = "A2" if model.has_hidden_layer else "A"
    mistakes = [
        Mistake(
            "100 * mean(predictions == Y)", "percent", _("it is a percentage, and not a share")
        ),
        Mistake(
            "mean(predictions != Y)",
            "error rate",
            _("the wrong predictions are counted in place of the right ones"),
        ),
        Mistake(
            f"mean({A} == Y)",
            "probabilities compared",
            _("no prediction equals its label, as when probabilities are not turned into 0 or 1"),
        ),
        Mistake(
            f"1 - mean(abs({A} - Y))",
            "probabilities compared",
            _("the probabilities are compared with the labels, without being turned into 0 or 1"),
        ),
        Mistake("mean(predictions)", "labels ignored", _("the predictions of 1 are counted")),
        Mistake("mean(predictions * Y)", "one class counted", _("only the correct 1s are counted")),
        Mistake("predictions == Y", "never summed", _("the comparisons are never averaged")),
        Mistake(
            "predictions", "predictions returned", _("the predictions themselves are returned")
        ),
        Mistake(
            "mean(predictions.T == Y)",
            "every pair compared",
            _("a column is compared with a row, so that every prediction meets every label"),
        ),
    ]
    *forward, predictions = prediction_lines(model.has_hidden_layer, "predictions")
    return Exercise(
        lambda params, X, Y: model.score(params, X, Y).accuracy,
        lambda: inputs.many_examples(model),
        [
            *forward,
            # These give an accuracy of 0, which the last line explains.
            _without(predictions, "probabilities returned", "argmax"),
            Line("result", ["sum(predictions == Y) / m"], SCORING, mistakes),
        ],
        topic=SCORING,
    )


EXERCISES = {
    "scale": Exercise(
        _scale,
        inputs.train_and_test,
        [_scaled("X_train"), _scaled("X_test")],
        unpack=lambda value: several(value, "X_train_scaled", "X_test_scaled"),
        replaces="datasets.learn_scaling",
    ),
    "logistic.accuracy": _accuracy(Model()),
    "network.accuracy": _accuracy(Model("tanh")),
}
