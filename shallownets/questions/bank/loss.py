"""Lesson 01."""

from functools import partial
from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, number, paragraphs, steps
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .shared import base_ten

lesson = Lesson("01_loss")


def _forecast(random: Random) -> float:
    return random.randrange(5, 100, 5) / 100


def _likelihood_of(a: float, y: int) -> float:
    return np.exp(-helpers.loss(a, y))


@lesson.kind("The probability of what happened")
def likelihood(random: Random) -> Body:
    a, y = _forecast(random), random.randrange(2)
    p = _likelihood_of(a, y)
    return exact(
        _(
            "A model says $a = {a}$, and the label is $y = {y}$. "
            "What is the likelihood, the probability that it gave to what happened?"
        ).format(a=a, y=y),
        p,
        steps(rf"a^y (1 - a)^{{1 - y}} = {a}^{y} \times {number(1 - a)}^{1 - y} {equals(p)}"),
        (
            1 - p,
            _("That is the probability of the other label. $a$ is the probability of $y = 1$."),
        ),
    )


@lesson.kind("The loss")
def loss_by_hand(random: Random) -> Body:
    a, y = _forecast(random), random.randrange(2)
    L = helpers.loss(a, y)
    wrong = partial(mistaken, "loss", A=a, Y=y)
    return decimal(
        _("A model says $a = {a}$, and the label is $y = {y}$. What is the loss?").format(a=a, y=y),
        L,
        paragraphs(
            _("The label switches one of the two terms off."),
            steps(rf"L = -{y} \log {a} - {1 - y} \log(1 - {a}) {equals(L)}"),
        ),
        (wrong("wrong sign"), _("You lost the minus sign. A loss is never negative.")),
        (
            wrong("terms crossed"),
            _(r"You used the other label's term. $y = 1$ needs $\log a$, and $y = 0$ the other."),
        ),
        (wrong("no log"), _("That is the likelihood. The loss is minus its logarithm.")),
        (wrong("squared error"), _("That is the squared error. This course uses the log loss.")),
        base_ten(L),
    )


@lesson.kind("From likelihood to a penalty")
def forecast_from_loss(random: Random) -> Body:
    L, y = random.randrange(2, 26) / 10, random.randrange(2)
    p, p_ten = np.exp(-L), 10**-L
    a = p if y else 1 - p
    return decimal(
        _("An example has the label $y = {y}$ and the loss {L}. What was $a$?").format(y=y, L=L),
        a,
        paragraphs(
            _("The loss is minus the logarithm of the likelihood, so undo both steps."),
            steps(f"a = {'' if y else '1 - '}e^{{-{L}}} {equals(a)}"),
        ),
        (1 - a, _("That is $1 - a$. The likelihood is $a$ if $y = 1$, and $1 - a$ if $y = 0$.")),
        (1 / p if y else 1 - 1 / p, _("You lost the minus sign. A probability is from 0 to 1.")),
        (p_ten if y else 1 - p_ten, _("You used a power of 10. The natural logarithm needs $e$.")),
    )


@lesson.kind("The loss")
def largest_loss(random: Random) -> Body:
    cases = [(a / 100, y) for a, y in zip(random.sample(range(5, 50, 5), 4), "0011", strict=True)]
    pairs = [(a if k % 2 else round(1 - a, 2), int(y)) for k, (a, y) in enumerate(cases)]
    worst, *others = sorted(pairs, key=lambda pair: -helpers.loss(*pair))

    def option(a: float, y: int) -> str:
        return f"$a = {a}$, $y = {y}$"

    why = _("This gives the probability {p} to what happened. Another prediction gives less.")
    return choice(
        _("Which prediction has the largest loss?"),
        option(*worst),
        _(
            "The smallest likelihood has the largest loss. Here it is {p}, and the loss is {L}."
        ).format(p=number(_likelihood_of(*worst)), L=number(helpers.loss(*worst))),
        *((option(*each), why.format(p=number(_likelihood_of(*each)))) for each in others),
    )


@lesson.kind("From likelihood to a penalty")
def smaller_likelihood(random: Random) -> Body:
    low, factor = random.choice([1, 2, 3, 4, 5, 6, 8, 9]) / 100, random.choice([2, 3, 4, 5, 10])
    high = low * factor
    more = helpers.loss(low, 1) - helpers.loss(high, 1)
    return decimal(
        _(
            "The label is $y = 1$. By how much does the loss rise "
            "when $a$ falls from {high} to {low}?"
        ).format(high=number(high), low=low),
        more,
        paragraphs(
            _("Only the ratio of the two likelihoods matters."),
            steps(rf"-\log {low} + \log {number(high)} = \log {factor} {equals(more)}"),
        ),
        (high - low, _("That is the change in $a$. Work out the two losses, then subtract.")),
        (-more, _("The sign is wrong. A smaller likelihood has a larger loss.")),
        (helpers.loss(low, 1), _("That is the new loss. Subtract the old loss from it.")),
        base_ten(more),
    )


@lesson.kind("The loss", idea=True)
def negative_loss(random: Random) -> Body:
    return choice(
        _("A program reports a loss of ${L}$. What does that tell you?").format(
            L=-random.randrange(2, 10) / 10
        ),
        _("The program has a bug."),
        _(
            "A likelihood is at most 1, so its logarithm is at most 0, and the loss is at least 0. "
            "Look for a lost minus sign, or an $a$ that is not a probability."
        ),
        (_("The prediction is very good."), _("Even a perfect prediction has a loss of 0.")),
        (_("The label is 0."), _(r"With $y = 0$ the loss is $-\log(1 - a)$, which is positive.")),
        (
            _("The prediction is too low."),
            _("The loss says how wrong a prediction is. It has no direction."),
        ),
    )


@lesson.kind("Why not squared error?", idea=True)
def why_log_loss(random: Random) -> Body:
    return choice(
        _("A model is almost certain, and wrong. How do the two losses treat it?"),
        _("The squared error stays below 1, but the log loss has no upper limit."),
        _(
            r"Let $y = 1$. As $a$ nears 0, $(a - 1)^2$ nears 1, while $-\log a$ keeps growing. "
            "So the log loss tells a bad prediction from a very bad one."
        ),
        (
            _("The log loss stays below 1, but the squared error has no upper limit."),
            _(r"Try $a = 0.01$ and $y = 1$. The log loss is $-\log 0.01 \approx 4.6$."),
        ),
        (_("Both stay below 1."), _(r"$-\log a$ is above 1 for every $a$ below 0.36.")),
        (_("Neither has an upper limit."), _("$a$ and $y$ differ by at most 1, and $1^2 = 1$.")),
    )


@lesson.kind("The helper", idea=True)
def log_of_zero(random: Random) -> Body:
    return choice(
        _(
            r"You code $-y \log a - (1 - y) \log(1 - a)$ exactly as printed. "
            "Why does NumPy give `nan` for $a = 0$ and $y = 0$?"
        ),
        _("The first term is zero times infinity."),
        _(
            r"The first term should be switched off, but the computer still works out $\log 0$. "
            "The helper chooses one term by the label, and gives the true loss, which is 0."
        ),
        (_("The second term is zero times infinity."), _(r"The second term is $-1 \log 1 = 0$.")),
        (_("The true loss is infinite."), _("This prediction is perfect, so its true loss is 0.")),
    )
