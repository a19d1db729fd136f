"""Lesson 09."""

from functools import partial
from random import Random
from typing import Any

import numpy as np

import helpers
from helpers.array_types import Array

from ...translations import _
from ..markup import equals, number, paragraphs, products, row, steps, term, total
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .shared import TENTHS, array, labels, named, network_shape, not_divided, reversed_error

lesson = Lesson("09_backpropagation")
_ACTIVATIONS = (-0.8, -0.6, -0.5, -0.2, 0.2, 0.4, 0.5, 0.6, 0.8)


def _one_unit(w2: float, A1: Array, A2: Array, Y: Array, X: Array | None = None) -> dict[str, Any]:
    """The arguments of `network.backward` for one tanh unit with these activations."""
    params = helpers.network.initialize(1, 1) | {"W2": np.array([[w2]], float)}
    cache = {"Z1": np.arctanh(A1), "A1": A1, "Z2": np.log(A2 / (1 - A2)), "A2": A2}
    return {"params": params, "cache": cache, "X": np.ones_like(A1) if X is None else X, "Y": Y}


@lesson.kind("One rule for every layer")
def backward_shapes(random: Random) -> Body:
    same = _("`d{name}` has the shape of `{name}`, since it holds a slope for each entry.")
    names = ["W1", "b1", "Z1", "W2", "Z2"]
    return network_shape(random, {f"d{name}": same.format(name=name) for name in names})


@lesson.kind("Lines 2 and 3: the output's parameters")
def output_weight_gradient(random: Random) -> Body:
    A1, A2, Y = array(random, 1, 2, _ACTIVATIONS), array(random, 1, 2, TENTHS), labels(random, 2)
    grads = helpers.network.backward(**_one_unit(1, A1, A2, Y))
    dW2 = grads["dW2"]
    return exact(
        _(
            "A network has one hidden unit. On two examples, {A1}, {A2} and $Y = {Y}$. "
            "What is `dW2`?"
        ).format(A1=named("A1", A1), A2=named("A2", A2), Y=row(Y)),
        dW2,
        paragraphs(
            _("Multiply each output error by the activation that the weight reads. Take the mean."),
            steps(
                f"dZ^{{[2]}} = A^{{[2]}} - Y = {row(A2 - Y)}",
                f"({products(A2 - Y, A1)}) / 2 {equals(dW2)}",
            ),
        ),
        not_divided(dW2, 2),
        reversed_error(-dW2),
        (grads["db2"], _("That is `db2`. For a weight, multiply each error by its input first.")),
    )


@lesson.kind("Line 4: the hidden errors")
def hidden_error(random: Random) -> Body:
    w2, a1 = random.choice([-3, -2, 2, 3]), array(random, 1, 1, _ACTIVATIONS)
    a2, y = array(random, 1, 1, TENTHS), array(random, 1, 1, (0, 1))
    given = _one_unit(w2, a1, a2, y)
    dz1 = helpers.network.backward(**given)["db1"]  # with one example, db1 is dz1
    wrong = partial(mistaken, "network.backward", line="dZ1", **given)
    return decimal(
        _(
            "On one example, the output's error is {dz2}. A tanh unit has the activation ${a1}$, "
            "and its weight to the output is ${w2}$. What is that unit's error $dz$?"
        ).format(dz2=named("dz2", a2 - y), a1=number(a1), w2=w2),
        dz1,
        paragraphs(
            _("Send the error back through the weight, then multiply by the slope of tanh."),
            steps(rf"{products(w2, a2 - y)} \times (1 - {term(a1)}^2) {equals(dz1)}"),
        ),
        (wrong("slope left out"), _("You left out the slope of tanh, $1 - a^2$.")),
        (
            wrong("sigmoid's slope for tanh's"),
            _("You used $a(1 - a)$, the sigmoid's slope. The slope of tanh is $1 - a^2$."),
        ),
        (wrong("function for slope"), _("You multiplied by the activation, not by its slope.")),
        (wrong("tanh twice"), _("You applied tanh again. $a$ is already its result.")),
        (dz1 / w2, _("You left out the weight, through which the error comes back.")),
    )


@lesson.kind("Why is db a row sum?")
def hidden_bias_gradient(random: Random) -> Body:
    dZ1, j = array(random, 2, 4, _ACTIVATIONS), random.randrange(2)
    db1 = dZ1.mean(axis=1)[j]
    return exact(
        _("Let {dZ1}. What is the entry of `db1` for hidden unit {j}?").format(
            dZ1=named("dZ1", dZ1), j=j + 1
        ),
        db1,
        paragraphs(
            _("Row {j} holds the errors of unit {j}, one for each example.").format(j=j + 1),
            steps(f"({total(dZ1[j])}) / 4 {equals(db1)}"),
        ),
        not_divided(db1, 4),
        (dZ1[:, j].sum() / 4, _("You added down a column. Add along the row, over the examples.")),
        (dZ1[j].sum() / 2, _("You divided by the number of rows. $m$ counts the columns.")),
        (dZ1.sum() / 4, _("You added both rows. Each unit has a bias of its own.")),
    )


@lesson.kind("Check by measuring")
def measured_slope(random: Random) -> Body:
    w, slope = random.choice(TENTHS), random.choice(_ACTIVATIONS)
    cost, step = random.choice([0.3, 0.4, 0.5, 0.6]), 0.01
    above, below = cost + slope * step, cost - slope * step
    return exact(
        _(
            "The cost is {above} when a weight is {high}, and {below} when it is {low}. "
            "What slope do you measure at {w}?"
        ).format(
            above=number(above),
            below=number(below),
            high=number(w + step),
            low=number(w - step),
            w=w,
        ),
        slope,
        paragraphs(
            _("Divide the change in the cost by the change in the weight."),
            steps(f"({number(above)} - {number(below)}) / 0.02 {equals(slope)}"),
        ),
        (2 * slope, _("You divided by 0.01. The two weights are 0.02 apart.")),
        (-slope, _("The sign is wrong. Start from the cost at the larger weight.")),
        (
            above - below,
            _("That is the change in the cost. Divide it by the change in the weight."),
        ),
    )


@lesson.kind("Why isn't dZ1 = A1 − Y?", idea=True)
def hidden_error_formula(random: Random) -> Body:
    return choice(
        _("Which line gives `dZ1` for tanh units?"),
        "`(W2.T @ dZ2) * (1 - A1**2)`",
        _("A matrix product sends the error back. Then each entry is multiplied by its own slope."),
        ("`A1 - Y`", _("The labels say what the output should be. Hidden units have no labels.")),
        ("`(W2.T @ dZ2) @ (1 - A1**2)`", _("The second product must be element-wise.")),
        ("`(W2.T @ dZ2) * (1 - Z1**2)`", _("The slope of tanh is $1 - a^2$, not $1 - z^2$.")),
    )


@lesson.kind("Line 4: the hidden errors", idea=True)
def zero_output_weights(random: Random) -> Body:
    return choice(
        _("Every entry of `W2` is 0, but `W1` is random. Which gradient must be all zeros?"),
        "`dW1`",
        _("`dZ1` has `W2` as a factor, so no error reaches the hidden layer."),
        ("`dW2`", _("`dW2` is made from `dZ2` and `A1`, and neither is zero.")),
        ("`db2`", _("`db2` is the mean of `A2 - Y`, which need not be zero.")),
        ("`dZ2`", _("`dZ2` is `A2 - Y`, and `A2` is never exactly 0 or 1.")),
    )


@lesson.kind("Catch a bug", idea=True)
def failed_gradient_check(random: Random) -> Body:
    shared = _("`dW1` depends on that line too, and `dW1` passes.")
    return choice(
        _("A gradient check fails for `db1` alone. Which line most likely holds the mistake?"),
        _("The line for `{name}`.").format(name="db1"),
        _("Look for a missing `/ m` or a wrong axis. An earlier mistake would reach `dW1`."),
        (_("The line for `{name}`.").format(name="dZ1"), shared),
        (_("The line for `{name}`.").format(name="dZ2"), shared),
        (_("The update."), _("A gradient check takes no step, so it never runs the update.")),
    )
