"""Lesson 07."""

from functools import partial
from random import Random

import numpy as np

import helpers
from helpers.activations import ACTIVATIONS, LINEAR

from ...translations import _
from ..markup import equals, number, paragraphs, products, steps, term
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .shared import SMALL, TENTHS, small_network

lesson = Lesson("07_activations")


@lesson.kind("Linear layers collapse")
def collapsed_layers(random: Random) -> Body:
    params = small_network(random, 1, 1, (-3, -2, 2, 3, 4))
    w1, b1, w2, b2 = (int(each.item()) for each in params.values())
    b = helpers.network.forward(params, np.zeros((1, 1)), LINEAR)["Z2"]
    return exact(
        _(
            "A linear unit gives $a = {first}$. The next gives $z = {second}$. "
            "Together they are one unit, $z = wx + b$. What is $b$?"
        ).format(first=f"{w1}x {b1:+}", second=f"{w2}a {b2:+}"),
        b,
        steps(f"z = {w2}({w1}x {b1:+}) {b2:+} = {w1 * w2}x {int(b.item()):+}"),
        (b1 + b2, _("You added the biases. The second weight multiplies the first bias.")),
        (w2 * b1, _("You left out the second bias.")),
        (w1 * w2, _("That is the weight $w$.")),
    )


@lesson.kind("The slope of tanh")
def tanh_slope(random: Random) -> Body:
    a = random.choice([-1, 1]) * random.randrange(15, 100, 5) / 100
    z = np.arctanh(a)
    slope = helpers.tanh_derivative(z)
    return decimal(
        _("A tanh unit gives $a = {a}$. What is its slope there?").format(a=a),
        slope,
        paragraphs(
            _("The activation is enough. You do not need $z$."),
            steps(f"1 - a^2 = 1 - {term(a)}^2 {equals(slope)}"),
        ),
        (
            mistaken("tanh_derivative", "sigmoid's slope for tanh's", z=z),
            _("You used $a(1 - a)$, the sigmoid's slope. The slope of tanh is $1 - a^2$."),
        ),
        (helpers.tanh_derivative(a), _("You applied tanh again. $a$ is already its result.")),
        (1 + a**2, _("The square is never negative, and it is subtracted.")),
        (1 - a, _("You did not square $a$.")),
    )


@lesson.kind("ReLU and leaky ReLU")
def leaky_relu_by_hand(random: Random) -> Body:
    w, x, b = random.randrange(2, 7), random.randrange(-6, -1), random.choice(SMALL)
    z = w * x + b
    a = helpers.leaky_relu(z)
    wrong = partial(mistaken, "leaky_relu", z=z)
    return exact(
        _(
            "A leaky ReLU unit, with the usual leak, has $w = {w}$ and $b = {b}$. "
            "What is $a$ for $x = {x}$?"
        ).format(w=w, b=b, x=x),
        a,
        paragraphs(
            _("Where $z$ is negative, a leaky ReLU keeps 0.01 of it."),
            steps(
                f"z = {products(w, x)} + {term(b)} = {z}", f"a = {products(0.01, z)} {equals(a)}"
            ),
        ),
        (wrong("no leak"), _("That is the plain ReLU. The leaky one gives $0.01z$ below 0.")),
        (z, _("That is $z$. Now apply the activation function.")),
        (wrong("sign of the leak"), _("The sign is wrong. $0.01z$ is negative when $z$ is.")),
        (helpers.leaky_relu_derivative(z), _("That is the slope, not the value.")),
    )


@lesson.kind("How can ReLU be non-linear?")
def sum_of_relus(random: Random) -> Body:
    x = random.randrange(2, 6)
    on, off = random.randrange(1, x), x + random.randrange(1, 4)
    weights, z = np.array(random.sample([-3, -2, 2, 3, 4], 2)), x - np.array([on, off])
    value = weights @ helpers.relu(z)
    relu = r"\,\mathrm{ReLU}"
    return exact(
        _("Let $f(x) = {f}$. What is $f({x})$?").format(
            f=f"{weights[0]}{relu}(x - {on}) {weights[1]:+}{relu}(x - {off})", x=x
        ),
        value,
        paragraphs(
            _("The second ReLU gets ${z}$, which is negative, so it gives 0.").format(z=z[1]),
            steps(f"f({x}) = {products(weights, helpers.relu(z))} {equals(value)}"),
        ),
        (weights @ z, _("You kept a negative input. ReLU turns it into 0.")),
        (weights @ abs(z), _("ReLU turns a negative input into 0, not into a positive number.")),
    )


@lesson.kind("Compare all four")
def steepest_activation(random: Random) -> Body:
    z = random.choice([-1, 1]) * random.choice([*TENTHS, 1.2, 2, 2.5, 3, 4.8, 5])
    names = {"sigmoid": _("sigmoid"), "tanh": _("tanh")}
    names |= {"relu": _("ReLU")} if z > 0 else {"relu": _("ReLU"), "leaky_relu": _("leaky ReLU")}
    Z = np.array([[z]], float)
    slopes = {name: ACTIVATIONS[name].slope(Z, ACTIVATIONS[name].function(Z)) for name in names}
    best = max(slopes, key=lambda name: slopes[name].item())
    return choice(
        _("Which of these functions has the largest slope at $z = {z}$?").format(z=z),
        names[best],
        paragraphs(
            *(
                _("The slope of {name} is {slope}.").format(
                    name=names[name], slope=number(slope, 4)
                )
                for name, slope in slopes.items()
            )
        ),
        *(
            (names[name], _("Its slope there is only {slope}.").format(slope=number(slope, 4)))
            for name, slope in slopes.items()
            if name != best
        ),
    )


@lesson.kind("Linear layers collapse", idea=True)
def linear_activation(random: Random) -> Body:
    linear = _("A linear function of a linear function is still linear, whatever its size.")
    return choice(
        _("Every hidden unit uses $g(z) = {g}$. Which boundaries can the network learn?").format(
            g=f"{random.randrange(2, 6)}z + {random.randrange(1, 5)}"
        ),
        _("Only straight ones."),
        _("This $g$ only changes a unit's weights and bias, so the layers still collapse."),
        (_("Curved ones, if it has enough hidden units."), linear),
        (
            _("Curved ones, because the output is a sigmoid."),
            _("The boundary is where the output's $z$ is 0, and that $z$ is linear in $x$."),
        ),
        (_("None, because it cannot learn."), _("It learns what logistic regression can learn.")),
    )


@lesson.kind("Dead units", idea=True)
def dead_unit(random: Random) -> Body:
    return choice(
        _("When is a ReLU unit dead?"),
        _("When its $z$ is negative for every training example."),
        _("Its slope is then 0 for every example, so nothing moves its weights again."),
        (
            _("When it gives 0 for half of the training examples."),
            _("Its slope is 1 on the other half, and those examples still move its weights."),
        ),
        (_("When its $z$ is very large."), _("That saturates tanh, but ReLU's slope stays 1.")),
        (
            _("When its weights are negative."),
            _("The inputs or the bias can still make $z$ positive."),
        ),
    )
