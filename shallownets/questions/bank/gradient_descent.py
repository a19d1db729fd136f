"""Lesson 04."""

from functools import partial
from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, number, paragraphs, products, row, steps, term, total
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .cost_curves import read_cost_curve
from .shared import (
    HALVES,
    SMALL,
    TENTHS,
    array,
    labels,
    logistic_pass,
    no_learning_rate,
    not_divided,
    reversed_error,
    uphill,
)

lesson = Lesson("04_gradient_descent")


@lesson.kind("Where does dZ = A − Y come from?")
def output_error(random: Random) -> Body:
    given = logistic_pass(np.ones((1, 1)), array(random, 1, 1, TENTHS), array(random, 1, 1, (0, 1)))
    a, y = number(given["cache"]["A"]), number(given["Y"])
    dz = helpers.logistic.backward(**given)["db"]  # with one example, db is dz
    wrong = partial(mistaken, "logistic.backward", line="dZ", **given)
    return decimal(
        _(
            "One example has $a = {a}$ and $y = {y}$. What is $dz$, the loss's slope along $z$?"
        ).format(a=a, y=y),
        dz,
        paragraphs(
            _("The slope of the loss times the slope of the sigmoid simplifies to $a - y$."),
            steps(f"dz = {a} - {y} {equals(dz)}"),
        ),
        reversed_error(wrong("wrong sign")),
        (wrong("dA for dZ"), _("That is $da$. Multiply it by the sigmoid's slope, $a(1 - a)$.")),
        (wrong("sigmoid's slope twice"), _("$a - y$ already includes the sigmoid's slope.")),
        (wrong("loss for its slope"), _("That is the loss itself, not its slope.")),
    )


@lesson.kind("Where does 1/m go?")
def weight_gradient(random: Random) -> Body:
    X, A, Y = array(random, 1, 3), array(random, 1, 3, TENTHS), labels(random, 3)
    grads = helpers.logistic.backward(**logistic_pass(X, A, Y))
    dw = grads["dw"]
    return decimal(
        _(
            "Three examples have one feature, with the values ${X}$. "
            "The predictions are ${A}$ and the labels are ${Y}$. What is $dw$?"
        ).format(X=row(X), A=row(A), Y=row(Y)),
        dw,
        paragraphs(
            _("Multiply each feature by its example's error $dz = a - y$. Then take the mean."),
            steps(f"dZ = {row(A - Y)}", f"dw = ({products(X, A - Y)}) / 3", f"dw {equals(dw)}"),
        ),
        not_divided(dw, 3),
        reversed_error(-dw),
        (grads["db"], _("That is $db$. For $dw$, multiply each error by its feature first.")),
    )


@lesson.kind("Why is db a sum?")
def bias_gradient(random: Random) -> Body:
    A, Y = array(random, 1, 4, TENTHS), labels(random, 4)
    given = logistic_pass(np.ones((1, 4)), A, Y)
    db = helpers.logistic.backward(**given)["db"]
    return exact(
        _("The predictions are $A = {A}$ and the labels are $Y = {Y}$. What is $db$?").format(
            A=row(A), Y=row(Y)
        ),
        db,
        paragraphs(
            _("The bias moves every $z$ equally, so $db$ is the mean of the errors $a - y$."),
            steps(f"db = ({total(A - Y)}) / 4", f"db {equals(db)}"),
        ),
        not_divided(db, 4),
        reversed_error(-db),
        (
            mistaken("logistic.backward", "error without sign", "dZ", **given).mean(),
            _("You dropped the signs of the errors. Positive and negative errors should cancel."),
        ),
    )


@lesson.kind("The update")
def one_step(random: Random) -> Body:
    w, dw = random.choice(HALVES), random.choice([-1, 1]) * random.choice(TENTHS)
    rate = random.choice([0.1, 0.2, 0.5, 2])
    given = {"params": {"w": np.array([[w]])}, "grads": {"dw": np.array([[dw]])}}
    new = helpers.update(**given, learning_rate=rate)["w"]
    wrong = partial(mistaken, "update", line="new_w", **given, learning_rate=rate)
    return exact(
        _(
            r"Now $w = {w}$ and $dw = {dw}$. What is $w$ after one step with $\alpha = {rate}$?"
        ).format(w=w, dw=dw, rate=rate),
        new,
        steps(rf"w - \alpha \, dw = {w} - {rate} \times {term(dw)} {equals(new)}"),
        uphill(wrong("step uphill")),
        (wrong("old value lost"), _("That is the change in $w$. Add it to the old value.")),
        no_learning_rate(w - dw),
    )


@lesson.kind("Step after step")
def first_step(random: Random) -> Body:
    x, y, rate = random.choice([*SMALL, 4, 5]), random.randrange(2), random.choice([0.1, 0.2, 0.4])
    X, Y, params = np.array([[x]], float), np.array([[y]]), helpers.logistic.initialize(1)
    grads = helpers.logistic.backward(params, helpers.logistic.forward(params, X), X, Y)
    new, dw, dz = helpers.update(params, grads, rate), grads["dw"], grads["db"]
    return exact(
        _(
            "The only example has $x = {x}$ and $y = {y}$. Start from $w = b = 0$. "
            r"What is $w$ after one step with $\alpha = {rate}$?"
        ).format(x=x, y=y, rate=rate),
        new["w"],
        steps(
            rf"a = \sigma(0) = 0.5, \quad dz = 0.5 - {y} {equals(dz)}",
            rf"dw = x \, dz = {products(x, dz)} {equals(dw)}",
            rf"w = 0 - {products(rate, dw)} {equals(new['w'])}",
        ),
        (-new["w"], _(r"The sign is wrong. Use $dz = a - y$, and subtract $\alpha \, dw$.")),
        no_learning_rate(-dw),
        (new["b"], _("That is the new $b$. For $dw$, multiply $dz$ by $x$.")),
        (rate * x * y, _(r"You used $a = 0$. With zero weights, $a = \sigma(0) = 0.5$.")),
    )


lesson.kind("Choosing the learning rate")(read_cost_curve)


@lesson.kind("Back to w and b", idea=True)
def zero_feature(random: Random) -> Body:
    return choice(
        _("A feature is 0 in every example. What does gradient descent do to its weight?"),
        _("It leaves the weight where it began."),
        _("Every term of that weight's slope has the feature as a factor, so the slope is 0."),
        (
            _("It moves the weight to 0."),
            _("The weight has no effect on the cost, so nothing moves it."),
        ),
        (_("It makes the weight grow for ever."), _("A weight moves only if its slope is not 0.")),
        (
            _("It moves the weight as it moves $b$."),
            _("That is true of a feature that is always 1."),
        ),
    )


@lesson.kind("The update", idea=True)
def rising_cost(random: Random) -> Body:
    return choice(
        _("Your cost rises at every step, however small the learning rate is. What is the cause?"),
        _("A sign is wrong, as in `Y - A` or a plus in the update."),
        _("A small enough step against the true slope cannot raise the cost."),
        (
            _("You did not divide by $m$."),
            _("That only makes each step longer, as a larger rate does."),
        ),
        (
            _("There are too few steps."),
            _("More steps in the same direction raise the cost further."),
        ),
        (_("The weights started at zero."), _("Zero is a good start for logistic regression.")),
    )
