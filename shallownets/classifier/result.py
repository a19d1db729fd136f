"""How the two models did on the test part."""

import math
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from helpers.array_types import Array
from helpers.checks import whole_number
from helpers.losses import predict

from ..datasets import Data, majority_baseline
from ..readers import quoted, show
from ..translations import N_, phrase
from .classifier import Classifier
from .leakage import telling_columns
from .tuning import CrossValidation


class Mistake(NamedTuple):
    example: int  # its column in X
    origin: str
    truth: str
    said: str
    confidence: float  # the probability given to the wrong class

    def in_words(self) -> str:
        message = N_("{origin}: is {truth!r}, but {confidence:.0%} sure of {said!r}")
        return phrase(message, **self._asdict())

    def __str__(self) -> str:
        return self.in_words()


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Both models, and `best`: the one that validation chose, before the test part was opened."""

    data: Data
    train: Array  # column numbers in data.X
    test: Array
    logistic: Classifier
    network: Classifier
    best: Classifier
    validations: dict[Classifier, CrossValidation]

    @property
    def rehearsals(self) -> dict[Classifier, CrossValidation]:
        """The name for `validations` in notebooks that learners have saved."""
        return self.validations

    @property
    def Y_test(self) -> Array:
        return self.data.Y[:, self.test]

    @cached_property
    def probabilities(self) -> dict[Classifier, Array]:
        """Each model's probability of y = 1 for the test examples."""
        X = self.data.filled(self.test, self.best.filling)
        return {model: model.fit.probability(model.scaling(X)) for model in self.validations}

    @property
    def baseline(self) -> float:
        return majority_baseline(self.data.Y[:, self.train], self.Y_test)

    def said(self, model: Classifier | None = None) -> Array:
        return predict(self.probabilities[model or self.best])

    def accuracy(self, model: Classifier | None = None) -> float:
        return float(np.mean(self.said(model) == self.Y_test))

    @property
    def scores(self) -> dict[str, float]:
        """The test accuracies, by name."""
        models = {model.name: self.accuracy(model) for model in self.validations}
        return {"majority baseline": self.baseline, **models}

    @property
    def interval(self) -> tuple[float, float]:
        """Where the best model's accuracy on endless new examples lies: Wilson's 95% interval."""
        copies = np.unique(self.data.groups(self.test), return_counts=True)[1]
        n = float(copies.sum() ** 2 / (copies**2).sum())  # a copy is no further evidence
        p, z = self.accuracy(), 1.96
        centre, reach = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + (z / (2 * n)) ** 2)
        return (centre - reach) / (1 + z * z / n), (centre + reach) / (1 + z * z / n)

    @property
    def outlook(self) -> str:
        """The interval in words. Rounding never closes it."""
        low, high = (100 * end for end in self.interval)
        if round(low) == round(high):
            low, high = math.floor(low), min(100, math.ceil(high))
        message = N_("On more examples like these, expect {low:.0f}% to {high:.0f}%.")
        return phrase(message, low=low, high=high)

    @property
    def verdict(self) -> str:
        if self.accuracy() <= self.baseline:
            return phrase("It does not beat the baseline.")
        if self.interval[0] <= max(self.baseline, 1 - self.baseline):
            return phrase("Its lead may be luck.")
        return phrase("It clearly beats the baseline.")

    @property
    def cautions(self) -> list[str]:
        said, Y = self.said(), self.Y_test
        found: list[str] = []
        for label, name in enumerate(self.data.classes):
            count, right = int(np.sum(label == Y)), int(np.sum((label == Y) & (said == label)))
            if message := _about_a_class(count, right):
                found.append(phrase(message, count=count, right=right, name=quoted(name)))
        if self.baseline < 0.45:
            commoner = quoted(self.data.classes[int(Y.mean() > 0.5)])
            message = N_("On this test part, always saying {name} scores {score:.0%}.")
            found.append(phrase(message, name=commoner, score=1 - self.baseline))
        telling = telling_columns(self.data, self.train, self.test)
        for name, score in list(telling.items())[:3]:
            message = N_("{name} alone scores {score:.0%}. Is it known before the answer is?")
            found.append(phrase(message, name=quoted(name), score=score))
        if not telling and self.accuracy() == 1 and Y.size >= 30 and self.data.images is None:
            found.append(phrase("A perfect score: check that no column gives the answer away."))
        return found + self.data.extremes()

    def worst(self, count: int = 5, model: Classifier | None = None) -> list[Mistake]:
        """The test examples that the model got wrong, most confident first."""
        A, Y = self.probabilities[model or self.best][0], self.Y_test[0]
        wrong = np.flatnonzero(self.said(model)[0] != Y)
        confidence, names = np.abs(A - Y), self.data.classes
        order = wrong[np.argsort(-confidence[wrong], kind="stable")]
        return [
            Mistake(int(k), self.data.origin(k), names[y], names[1 - y], float(sure))
            for k, y, sure in zip(self.test[order], Y[order], confidence[order], strict=True)
        ][: whole_number(1)("count", count)]

    def show_mistakes(self, count: int = 5, model: Classifier | None = None) -> None:
        """List the worst mistakes, and draw them if they are pictures."""
        worst = self.worst(count, model)
        for each in worst:
            show(str(each))
        if not worst:
            show("No mistakes on the test part.")
        elif self.data.images is not None:
            from ..plots import gallery

            captions = [f"is {each.truth[:14]}\nsaid {each.said[:14]}" for each in worst]
            gallery(self.data.images[[each.example for each in worst]], captions)

    def plot(self, axes: Any = None) -> None:
        """Both models' cost curves, and the best model's confusion matrix, on three axes."""
        from ..plots import confusion, panels, report

        axes = panels(3) if axes is None else axes
        report.validation_costs(
            {each.name: run for each, run in self.validations.items()}, axes[:2]
        )
        classes = [report.shortened(name, 12) for name in self.data.classes]
        confusion(self.said(), self.Y_test, classes, f"test: {self.best.name}", axes[2])

    def plot_weights(self) -> None:
        """Logistic regression's largest weights, or for pictures all of them."""
        from ..plots import report

        w, data = self.logistic.fit.params["w"].ravel(), self.data
        report.weights(w, data.features, data.classes, data.images)

    def __repr__(self) -> str:
        Y = self.Y_test
        ones = int(Y.sum())
        commoner = np.full_like(Y, self.data.Y[:, self.train].mean() > 0.5)
        answers = [commoner, *map(self.said, self.validations)]
        lines = [
            f"Trained on {len(self.train):,} examples, and tested on {Y.size:,} others "
            f"({ones:,} of them {quoted(self.data.classes[1])}).",
            f"{'':19}  test accuracy  misses  false alarms",
        ]
        for (name, score), said in zip(self.scores.items(), answers, strict=True):
            lines.append(f"{name:19}  {score:13.1%}  {np.sum(said < Y):6}  {np.sum(said > Y):12}")
        lines.append(f"Chosen by validation: {self.best.name}. {self.verdict}")
        lines.append(self.outlook)
        return "\n".join(lines + [textwrap.fill(each, 88) for each in self.cautions])


def _about_a_class(count: int, right: int) -> str | None:
    if count == 1:
        return N_("Only 1 test example of {name}: get more.")
    if count < 10:
        return N_("Only {count} test examples of {name}: get more.")
    if right == 0:
        return N_("It finds none of the {count} {name} examples.")
    if right < count / 2:
        return N_("It finds only {right} of the {count} {name} examples.")
    return None
