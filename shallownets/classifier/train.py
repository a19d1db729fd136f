"""Split, prepare, and train both models."""

import warnings
from collections.abc import Generator
from typing import Any

import numpy as np

from helpers.array_types import Array
from helpers.checks import check, whole_number
from helpers.model import Model
from helpers.training import DivergenceWarning, progress_bar

from ..datasets import Data, Scaling, learn_scaling
from ..readers import limits, quoted
from ..translations import _, ngettext, refusal
from . import tuning
from .classifier import Classifier
from .result import Result

# Choosing the network must be worth this much validation cost; a near tie goes to the simpler.
_MARGIN = 0.005


def train(
    data: Data,
    hidden: int = 8,
    *,
    test_share: float = 0.25,
    seed: int = 0,
    learning_rate: float | None = None,
    steps: int | None = None,
) -> Result:
    """Train logistic regression and a tanh network, and test them on examples held out. Lesson 12.

    The filling, the scaling, the learning rate, the number of steps and the better model are all
    settled inside the training part.
    """
    work = training(data, hidden, test_share, seed, learning_rate, steps)
    with progress_bar(
        "Training", "%", total=100, bar_format="{l_bar}{bar}| {remaining} left"
    ) as bar:
        try:
            while True:
                bar.update(int(100 * next(work)) - bar.n)
        except StopIteration as finished:
            bar.update(100 - bar.n)
            result: Result = finished.value
    if any(model.fit.diverged for model in (result.logistic, result.network)):
        message = _(
            "Training diverged. Lower the learning rate, or leave it out to have one chosen."
        )
        warnings.warn(message, DivergenceWarning, stacklevel=2)
    return result


def training_by_default(data: Data, hidden: int) -> Generator[float, None, Result]:
    """`training`, with the other settings as `train` has them."""
    return training(data, hidden, **(train.__kwdefaults__ or {}))


def training(
    data: Data,
    hidden: int,
    test_share: float,
    seed: int,
    learning_rate: float | None,
    steps: int | None,
) -> Generator[float, None, Result]:
    """`train`, pausing often to yield the share of the work that is done."""
    _check(data, hidden, seed, learning_rate, steps)
    train, test = data.parts(test_share, seed)
    if not len(test):
        raise refusal("test_share must be above 0, such as 0.25: a score needs a test part.")
    Y = data.Y[:, train]
    parts = []
    for held in tuning.folds(Y, data.groups(train)):
        X_most, filling, scaling = _prepare(data, train[~held])
        X_most, X_rest = tuning.compact(X_most, scaling(data.filled(train[held], filling)))
        parts.append((X_most, Y[:, ~held], X_rest, Y[:, held]))
    X, filling, scaling = _prepare(data, train)

    models, validations = [], []
    for turn, model in enumerate([Model(), Model("tanh")]):
        plan = tuning.Plan(model, len(X), hidden, learning_rate, seed)
        work = tuning.cross_validate(plan, parts, steps)
        try:
            while True:
                yield (turn + 0.8 * next(work) / (steps or tuning.MOST_STEPS)) / 2
        except StopIteration as finished:
            validation: tuning.CrossValidation = finished.value
        marks = validation.steps[: validation.chosen + 1].tolist()
        for fit in tuning.descend_carefully(plan, X, Y, marks):
            yield (turn + 0.8 + 0.2 * len(fit.costs) / marks[-1]) / 2
        models.append(Classifier(fit, data.classes, data.reading, filling, scaling))
        validations.append(validation)
    logistic, network = (
        each.validation.min() if steps is None else each.cost for each in validations
    )
    best = models[1] if network < logistic - _MARGIN else models[0]
    by_model = dict(zip(models, validations, strict=True))
    return Result(data, train, test, models[0], models[1], best, by_model)


def _prepare(data: Data, examples: Array) -> tuple[Array, Array, Scaling]:
    """These examples filled and scaled, with the filling and scaling that they alone give."""
    filling = data.learn_filling(examples)
    X = data.filled(examples, filling)
    scaling = learn_scaling(X)
    if data.images is not None:
        # Pixels share a unit. A spread each would magnify a corner that is nearly always blank.
        spread = float(np.sqrt(X.var(axis=1).mean())) or 1.0
        scaling = Scaling(scaling.mean, np.full_like(scaling.mean, spread))
    return scaling(X), filling, scaling


def _check(data: Any, hidden: Any, seed: Any, learning_rate: Any, steps: Any) -> None:
    if not isinstance(data, Data):
        raise refusal(
            "own.train takes what datasets.read_table or datasets.read_images returns, "
            "not a {kind}.",
            kind=type(data).__name__,
        )
    whole_number(1, min(1000, limits.CELLS // (8 * len(data.X))))("hidden", hidden)
    check(seed=seed, X=data.X, Y=data.Y)
    if learning_rate is not None:
        check(learning_rate=learning_rate)
    if steps is not None:
        whole_number(1, 1_000_000)("steps", steps)
    for label, name in enumerate(data.classes):
        if (count := len(np.unique(data.groups(np.flatnonzero(label == data.Y))))) < 2:
            message = ngettext(
                "The class {name} has only {count} example, copies aside. "
                "It needs one to learn from and one to test on, and dozens to do well.",
                "The class {name} has only {count} examples, copies aside. "
                "It needs one to learn from and one to test on, and dozens to do well.",
                count,
            )
            raise ValueError(message.format(name=quoted(name), count=count))
