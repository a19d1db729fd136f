"""Lesson 02."""

from functools import partial
from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, number, paragraphs, row, steps, total
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .shared import TENTHS, array, base_ten, labels, not_divided

lesson = Lesson("02_cost")


@lesson.kind("Why divide by m?")
def cost_by_hand(random: Random) -> Body:
    A, Y = array(random, 1, 3, TENTHS), labels(random, 3)
    losses, J = helpers.loss(A, Y), helpers.cost(A, Y)
    logs = " - ".join(rf"\log {number(p)}" for p in np.exp(-losses).flat)
    wrong = partial(mistaken, "cost", A=A, Y=Y)
    return decimal(
        _("The predictions are $A = {A}$ and the labels are $Y = {Y}$. What is the cost?").format(
            A=row(A), Y=row(Y)
        ),
        J,
        paragraphs(
            _("Take minus the logarithm of each example's likelihood, and then the mean."),
            steps(f"J = (-{logs}) / 3", f"J = ({total(losses)}) / 3 {equals(J)}"),
        ),
        not_divided(J, 3),
        (wrong("wrong sign"), _("You lost the minus sign. A cost is never negative.")),
        (wrong("labels ignored"), _("You ignored the labels. Where $y = 0$, use $1 - a$.")),
        (wrong("term missing"), _("You left out the examples with $y = 0$. They have losses too.")),
        (wrong("log of the mean"), _("You took the mean before the logarithm. Take it after.")),
        base_ten(J),
    )


@lesson.kind("From a product to a sum")
def joint_likelihood(random: Random) -> Body:
    A, Y = array(random, 1, 3, TENTHS), labels(random, 3)
    each = np.exp(-helpers.loss(A, Y))
    product = r" \times ".join(map(number, each.flat))
    return exact(
        _(
            "The predictions are $A = {A}$ and the labels are $Y = {Y}$. The examples are "
            "independent. What probability did the model give to all three labels together?"
        ).format(A=row(A), Y=row(Y)),
        each.prod(),
        paragraphs(
            _("Multiply the likelihoods: $a$ where $y = 1$, and $1 - a$ where $y = 0$."),
            steps(f"P = {product} {equals(each.prod())}"),
        ),
        (A.prod(), _("You ignored the labels. Where $y = 0$, use $1 - a$.")),
        (each.sum(), _("You added the likelihoods. Losses add, but probabilities multiply.")),
    )


@lesson.kind("One confident mistake")
def one_more_example(random: Random) -> Body:
    m, J = random.choice([3, 4, 9, 19]), random.choice([0.1, 0.2, 0.3, 0.4])
    a = random.choice([0.001, 0.002, 0.005, 0.01, 0.02, 0.05])
    L = helpers.loss(a, 1)
    new = (m * J + L) / (m + 1)
    return decimal(
        _(
            "The cost of {m} examples is {J}. You add one example with $a = {a}$ and $y = 1$. "
            "What is the cost now?"
        ).format(m=m, J=J, a=a),
        new,
        paragraphs(
            _("Add the new loss to the total of the old ones, and divide by the new $m$."),
            steps(
                rf"L = -\log {a} {equals(L)}",
                rf"J = ({m} \times {J} + {number(L)}) / {m + 1} {equals(new)}",
            ),
        ),
        not_divided(new, m + 1),
        ((J + L) / 2, _("You gave the new example as much weight as all the old ones together.")),
        ((J + L) / (m + 1), _("The old cost is a mean. Multiply it by the old $m$ first.")),
        ((m * J + L) / m, _("You divided by the old $m$. There is one more example now.")),
    )


@lesson.kind("Is 0.284 good?")
def constant_forecast(random: Random) -> Body:
    m = random.choice([4, 5, 10])
    ones, a = random.randrange(1, m), random.choice(TENTHS)
    A, Y = np.full((1, m), a), np.array([[1] * ones + [0] * (m - ones)])
    J = helpers.cost(A, Y)
    return decimal(
        _(
            "There are {m} examples, and $y = 1$ for {ones} of them. "
            "A model says $a = {a}$ every time. What is its cost?"
        ).format(m=m, ones=ones, a=a),
        J,
        paragraphs(
            _("All examples with the same label have the same loss."),
            steps(rf"J = -({ones} \log {a} + {m - ones} \log {number(1 - a)}) / {m} {equals(J)}"),
        ),
        not_divided(J, m),
        (
            mistaken("cost", "terms crossed", A=A, Y=Y),
            _("You exchanged the labels. Use $a$ where $y = 1$, and $1 - a$ where $y = 0$."),
        ),
        base_ten(J),
    )


@lesson.kind("Cost or accuracy?")
def accuracy(random: Random) -> Body:
    A, Y = array(random, 1, 5, TENTHS), labels(random, 5)
    right = int(np.sum(helpers.predict(A) == Y))
    return exact(
        _(
            "The predictions are $A = {A}$ and the labels are $Y = {Y}$. "
            "What is the accuracy, as a number from 0 to 1?"
        ).format(A=row(A), Y=row(Y)),
        right / 5,
        _(
            "With a threshold of 0.5, the decisions are ${decisions}$. "
            "They agree with the labels in {right} of the 5 places."
        ).format(decisions=row(helpers.predict(A)), right=right),
        (1 - right / 5, _("That is the share of wrong decisions. Count the right ones.")),
    )


@lesson.kind("Why divide by m?", idea=True)
def duplicated_examples(random: Random) -> Body:
    return choice(
        _("You add a copy of every example. What happens to the cost?"),
        _("It stays the same."),
        _("The total loss doubles, and so does $m$. So their ratio, the cost, stays the same."),
        (_("It doubles."), _("The total loss doubles, but the cost divides it by $m$.")),
        (_("It halves."), _("$m$ doubles, but so does the total loss.")),
        (_("It is squared."), _("The likelihood $P$ is squared. The cost uses its logarithm.")),
    )


@lesson.kind("Is 0.284 good?", idea=True)
def cost_of_guessing(random: Random) -> Body:
    return choice(
        _("After long training, a model's cost is 0.693. What should you suspect?"),
        _("It says about 0.5 for every example."),
        _(r"$-\log 0.5 \approx 0.693$ for either label. Print a few predictions to find out."),
        (_("It is right for 69.3% of the examples."), _("A cost is a mean loss, not an accuracy.")),
        (_("It has the lowest cost that is possible."), _("Perfect predictions have a cost of 0.")),
        (_("It is confident and always wrong."), _("Confident mistakes cost far more than 0.693.")),
    )


@lesson.kind("Cost or accuracy?", idea=True)
def cost_when_always_right(random: Random) -> Body:
    return choice(
        _("A model's accuracy is 100%. What do you know about its cost?"),
        _("It is at most about 0.693."),
        _(
            r"Every right decision gives at least 0.5 to what happened. So no loss is above "
            r"$\log 2 \approx 0.693$, and neither is their mean."
        ),
        (_("It is exactly 0."), _("With $y = 1$, $a = 0.6$ is right, but its loss is 0.511.")),
        (_("It is exactly 1."), _("The accuracy is 1. The cost is a different measure.")),
        (_("It can be any positive number."), _("A loss above 0.693 needs a wrong decision.")),
    )
