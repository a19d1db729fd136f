"""The labs of lessons 01 to 03 say true things."""

import itertools
import math

import pytest
from sklearn.metrics import log_loss

from helpers import datasets, labs

from ..oracles import best_logistic_fit

RAIN = [1, 0, 1, 0, 1]


def opened(make):
    """A fixture that builds one lab for all its tests."""

    @pytest.fixture(scope="module")
    def fixture():
        lab = make()
        yield lab
        lab.close()

    return fixture


loss_lab, cost_lab, fit_lab = map(opened, (labs.loss, labs.cost, labs.fit_by_hand))


def read(lab, **settings):
    lab.set(**settings)
    assert lab.error is None
    headline, numbers = lab.status.split("\n")
    assert len(headline) <= 95 and len(numbers) <= 110
    assert not any(noise in numbers for noise in ("nan", "inf", "-0.00"))
    return headline, numbers


def forecast(lab, A):
    return read(lab, **dict(zip(lab.controls, A, strict=True)))


@pytest.mark.parametrize(
    ("make", "opening"),
    [
        (labs.loss, "Confident and wrong"),
        (labs.cost, "Worse than a coin toss: day 5 alone makes up 79%"),
        (labs.fit_by_hand, "Worse than a coin toss"),
    ],
)
def test_each_lab_opens_on_its_point(make, opening):
    lab = make()
    assert lab.status.startswith(opening)
    lab.close()


@pytest.mark.parametrize("y", [0, 1])
@pytest.mark.parametrize(
    ("likelihood", "finding"),
    [
        (0, "Certain and wrong"),
        (0.01, "Confident and wrong"),
        (0.1, "Confident and wrong"),
        (0.49, "On the wrong side of 0.5"),
        (0.5, "Undecided"),
        (0.51, "On the correct side of 0.5"),
        (1, "Certain and right"),
    ],
)
def test_loss_depends_only_on_the_probability_given_to_the_label(loss_lab, y, likelihood, finding):
    headline, numbers = read(loss_lab, a=likelihood if y else 1 - likelihood, y=y)
    expected = f"{math.log(1 / likelihood):.3f}" if likelihood else "∞"
    assert headline.startswith(finding)
    assert f"happened {likelihood:.2f}" in numbers
    assert f"log loss {expected}" in numbers
    assert f"squared error {(1 - likelihood) ** 2:.4f}" in numbers


@pytest.mark.parametrize(
    ("A", "finding", "right"),
    [
        ([0.9, 0.2, 0.7, 0.4, 0.8], "Better than a coin toss: no day", 5),
        ([0.9, 0.99, 0.7, 0.4, 0.8], "Worse than a coin toss: day 2 alone", 4),
        ([0.95, 0.05, 0.95, 0.05, 0.45], "Better than a coin toss: day 5 alone makes up 80%", 4),
        ([0.5] * 5, "The same as a coin toss: no day", 2),
        ([0.7, 0.3, 1, 0, 1], "Better than a coin toss: no day", 5),
    ],
)
def test_cost_agrees_with_scikit_learn(cost_lab, A, finding, right):
    headline, numbers = forecast(cost_lab, A)
    assert headline.startswith(finding)
    assert f"/ 5 = {log_loss(RAIN, A):.3f}" in numbers
    assert f"{right} of 5 right" in numbers


def test_certain_forecasts_cost_nothing_or_everything(cost_lab):
    for A in itertools.product([0, 1], repeat=5):
        headline, numbers = forecast(cost_lab, A)
        wrong = [day for day in range(1, 6) if A[day - 1] != RAIN[day - 1]]
        assert headline.startswith(f"Day {wrong[0]} is" if wrong else "Every forecast")
        assert f"/ 5 = {'∞' if wrong else '0.000'}" in numbers


@pytest.mark.parametrize(
    ("w", "b", "finding", "detail"),
    [
        (0, 0, "The same as a coin toss: with w = 0", "4 of 8 right  ·  the curve is flat"),
        (1, -2, "Better than a coin toss: the cost can", "6 of 8 right  ·  a = 0.5 at 2.00 hours"),
        (1.1, -3.3, "Better than a coin toss", "6 of 8 right  ·  a = 0.5 at 3.00 hours"),
        (1, 0, "Worse than a coin toss", "a = 0.5 at 0.00 hours"),
        (-2, -10, "Worse than a coin toss: with w below 0", "4 of 8 right"),
        (5, 4, "Worse than a coin toss", "4 of 8 right"),
    ],
)
def test_fit_by_hand_reports_the_cost_of_the_curve(fit_lab, w, b, finding, detail):
    X, Y = datasets.study_hours()
    A = [1 / (1 + math.exp(-w * x - b)) for x in X[0]]
    headline, numbers = read(fit_lab, w=w, b=b)
    assert headline.startswith(finding)
    assert f"J = {log_loss(Y[0], A):.3f}" in numbers
    assert detail in numbers


def test_the_sliders_can_reach_the_fit_of_scikit_learn(fit_lab):
    X, Y = datasets.study_hours()
    best = best_logistic_fit(X, Y)
    headline, numbers = read(
        fit_lab, w=round(best.coef_.item(), 1), b=round(best.intercept_.item(), 1)
    )
    assert headline.startswith("You have found it")
    assert f"lowest possible {log_loss(Y[0], best.predict_proba(X.T)):.3f}" in numbers
