"""Lesson 03."""

from functools import partial
from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, number, paragraphs, products, row, steps, term
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .shared import HALVES, SMALL, array, exponent_sign, no_bias

lesson = Lesson("03_sigmoid")


def _some_z(random: Random) -> float:
    return random.choice([-1, 1]) * random.randrange(2, 31) / 10


def _sigmoid_working(z: float) -> str:
    return rf"a = 1 / (1 + e^{{{number(-z)}}}) {equals(helpers.sigmoid(z))}"


@lesson.kind("The sigmoid")
def sigmoid_by_hand(random: Random) -> Body:
    z = _some_z(random)
    return decimal(
        _(r"What is $a = \sigma({z})$?").format(z=number(z)),
        helpers.sigmoid(z),
        steps(_sigmoid_working(z)),
        exponent_sign(mistaken("sigmoid", "sign of the exponent", z=z)),
        (
            mistaken("sigmoid", "no brackets", z=z),
            _("That is the denominator. Divide 1 by all of it: a sigmoid is always below 1."),
        ),
    )


@lesson.kind("The prediction")
def prediction(random: Random) -> Body:
    w, x, b = array(random, 2, 1, HALVES), array(random, 2, 1), random.choice(HALVES)
    cache = helpers.logistic.forward({"w": w, "b": b}, x)
    z = cache["Z"].item()
    wrong = partial(mistaken, "logistic.forward", line="A", params={"w": w, "b": b}, X=x)
    return decimal(
        _(
            r"A model has $w = {w}^\top$ and $b = {b}$. "
            r"What probability $a$ does it give for $x = {x}^\top$?"
        ).format(w=row(w), b=b, x=row(x)),
        cache["A"],
        steps(f"z = {products(w, x)} + {term(b)} {equals(z)}", _sigmoid_working(z)),
        (z, _("That is the score $z$. The sigmoid turns it into a probability.")),
        no_bias(wrong("bias left out")),
        exponent_sign(wrong("sign of the exponent")),
        (wrong("bias added late"), _("You added the bias after the sigmoid. It is part of $z$.")),
    )


@lesson.kind("Fit it by hand")
def boundary(random: Random) -> Body:
    w, x = random.choice([-4, -2, -0.5, 0.5, 2, 4]), random.choice([*SMALL, 4, 5, 1.5, 2.5])
    b = -w * x
    return exact(
        _("A model has one feature, $w = {w}$ and $b = {b}$. At which $x$ is $a = 0.5$?").format(
            w=w, b=number(b)
        ),
        x,
        paragraphs(
            _("The sigmoid is 0.5 where $z = wx + b = 0$."),
            steps(f"x = -b / w = {number(-b)} / {term(w)} {equals(x)}"),
        ),
        (-x, _("The sign is wrong. $wx + b = 0$ gives $x = -b / w$.")),
        ((0.5 - b) / w, _("You solved $z = 0.5$. But $a = 0.5$ where $z = 0$.")),
        (-b, _("You did not divide by $w$.")),
    )


@lesson.kind("The slope of the sigmoid")
def sigmoid_slope(random: Random) -> Body:
    z = _some_z(random)
    a, slope = helpers.sigmoid(z), helpers.sigmoid_derivative(z)
    wrong = partial(mistaken, "sigmoid_derivative", z=z)
    return decimal(
        _("What is the slope of the sigmoid at $z = {z}$?").format(z=number(z)),
        slope,
        steps(
            _sigmoid_working(z),
            rf"a(1 - a) = {number(a)} \times {number(1 - a)} {equals(slope)}",
        ),
        (wrong("z for a"), _(r"You put $z$ into $a(1 - a)$. Work out $a = \sigma(z)$ first.")),
        (wrong("function for slope"), _("That is the sigmoid's value $a$, not its slope.")),
        (wrong("tanh's slope for sigmoid's"), _("You used $1 - a^2$. The slope is $a(1 - a)$.")),
    )


@lesson.kind("Why this curve?")
def odds(random: Random) -> Body:
    w, more = random.randrange(2, 10) / 10, random.choice([2, 3])
    factor = np.exp(w * more)
    return decimal(
        _(
            "A feature has the weight $w = {w}$. The feature grows by {more}. "
            "By what factor are the odds $a / (1 - a)$ multiplied?"
        ).format(w=w, more=more),
        factor,
        paragraphs(
            _("$z$ is the logarithm of the odds. So adding to $z$ multiplies the odds."),
            steps(rf"e^{{{more} \times {w}}} {equals(factor)}"),
        ),
        (w * more, _("That is the change in $z$, the logarithm of the odds.")),
        (np.exp(w), _("That is the factor for a growth of only 1.")),
        (helpers.sigmoid(w * more), _("That is a probability. The odds are $e^z$.")),
    )


@lesson.kind("Fit it by hand", idea=True)
def scaled_parameters(random: Random) -> Body:
    return choice(
        _("You multiply both $w$ and $b$ by {k}. What happens?").format(k=random.randrange(2, 6)),
        _("The decisions stay the same, and the model becomes more confident."),
        _(
            "Every $z$ moves away from 0 and keeps its sign, so the accuracy stays the same. "
            "Right answers lose less and wrong ones lose more, so the cost can rise or fall."
        ),
        (
            _("Nothing changes."),
            _("Every $z$ moves away from 0, so every $a$ moves away from 0.5."),
        ),
        (_("The boundary moves."), _("The boundary is where $z = 0$. A multiple of 0 is still 0.")),
        (_("The cost always falls."), _("A wrong answer loses more when it is more confident.")),
    )


@lesson.kind("The slope of the sigmoid", idea=True)
def steepest_point(random: Random) -> Body:
    far = _("Far from 0 the sigmoid is almost flat, because $a$ or $1 - a$ is almost 0.")
    return choice(
        _("Where is the sigmoid steepest?"),
        _("At $z = 0$, where its slope is 0.25."),
        _("The slope $a(1 - a)$ is largest at $a = 0.5$, which is at $z = 0$."),
        (_("At $z = 0$, where its slope is 0.5."), _("0.5 is the value there, not the slope.")),
        (_("At a very large $z$, where its slope is 1."), far),
        (_("At $z = 0.5$, where its slope is 0.25."), _("It is $a$ that must be 0.5, not $z$.")),
    )
