"""Lesson 08."""

from functools import partial
from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, matrix, number, paragraphs, products, row, shape, steps, term
from ..mistakes import mistaken
from ..question import Body, Lesson, choice, decimal, exact
from .shared import HALVES, array, named, network_shape, no_bias, sizes, small_network

lesson = Lesson("08_forward_propagation")


@lesson.kind("Stack the columns")
def forward_shapes(random: Random) -> Body:
    reasons = {
        "W1": _("`W1` has a row for each hidden unit and a column for each feature."),
        "b1": _("`b1` is one column, with a bias for each hidden unit."),
        "A1": _("`A1` has a row for each hidden unit and a column for each example."),
        "W2": _("`W2` has one row, for the output unit, and a column for each hidden unit."),
        "A2": _("`A2` has one row, for the output unit, and a column for each example."),
    }
    return network_shape(random, reasons)


@lesson.kind("A small network")
def layer_notation(random: Random) -> Body:
    unit, example = random.sample(range(2, 7), 2)
    option = _("Layer {layer}, unit {unit}, example {example}.")
    return choice(
        _("Which activation is ${symbol}$?").format(symbol=f"a^{{[1]({example})}}_{unit}"),
        option.format(layer=1, unit=unit, example=example),
        _("Square brackets give the layer, round ones the example, and the subscript the unit."),
        (
            option.format(layer=1, unit=example, example=unit),
            _("Round brackets give the example, and the subscript gives the unit."),
        ),
        (
            option.format(layer=example, unit=unit, example=1),
            _("Square brackets give the layer, and round ones give the example."),
        ),
        (
            option.format(layer=unit, unit=1, example=example),
            _("Square brackets give the layer, and the subscript gives the unit."),
        ),
    )


@lesson.kind("One layer, one matrix")
def entry_of_z1(random: Random) -> Body:
    params, x, j = small_network(random, 2, 2), array(random, 2, 1), random.randrange(2)
    W1, b1 = params["W1"], params["b1"]
    z = helpers.network.forward(params, x)["Z1"][j]
    return exact(
        _("Let {W1}, {b1} and {x}. What is $z$ for hidden unit {j}?").format(
            W1=named("W1", W1), b1=named("b1", b1), x=f"$x = {matrix(x)}$", j=j + 1
        ),
        z,
        paragraphs(
            _("Row {j} holds the weights of unit {j}.").format(j=j + 1),
            steps(f"z = {products(W1[j], x)} + {term(b1[j])} {equals(z)}"),
        ),
        no_bias(z - b1[j]),
        (
            mistaken("network.forward", "W1 transposed", "Z1", params=params, X=x)[j],
            _("You used a column of the weights. Each unit has a row, so do not transpose."),
        ),
    )


@lesson.kind("One example by hand")
def output_by_hand(random: Random) -> Body:
    # With the identity as W1 and no bias, the input is the hidden layer's z.
    params = small_network(random, 2, 2, HALVES) | {"W1": np.eye(2), "b1": np.zeros((2, 1))}
    z1 = array(random, 2, 1, (-2, *HALVES, 2))
    cache = helpers.network.forward(params, z1)
    W2, b2, a1, z2 = params["W2"], params["b2"], cache["A1"], cache["Z2"]
    wrong = partial(mistaken, "network.forward", params=params, X=z1)
    return decimal(
        _(
            "Two tanh units have {z1}. The output unit has {W2} and {b2}. "
            "What probability does the network give?"
        ).format(z1=named("z1", z1), W2=named("W2", W2), b2=named("b2", b2)),
        cache["A2"],
        steps(
            rf"a^{{[1]}} = \tanh z^{{[1]}} \approx {row(a1)}^\top",
            f"z^{{[2]}} = {products(W2, a1)} + {term(b2)}",
            rf"a^{{[2]}} = \sigma({number(z2)}) {equals(cache['A2'])}",
        ),
        (z2, _("That is the output's $z$. The sigmoid turns it into a probability.")),
        (
            helpers.sigmoid(wrong("Z1 for A1", "Z2")),
            _("You did not apply tanh. Layer 2 reads the hidden units' activations."),
        ),
        no_bias(wrong("bias left out", "A2")),
        (helpers.tanh(z2), _("You used tanh for the output too. The output unit is a sigmoid.")),
    )


@lesson.kind("Any activation")
def relu_network(random: Random) -> Body:
    params, x = small_network(random, 1, 2), array(random, 1, 1)
    cache = helpers.network.forward(params, x, "relu")
    z1, z2, W2, b2 = cache["Z1"], cache["Z2"], params["W2"], params["b2"]
    return exact(
        _(
            "A network has one input and two ReLU units, with {W1}, {b1}, {W2} and {b2}. "
            "What is the output unit's $z$ for $x = {x}$?"
        ).format(x=number(x), **{name: named(name, value) for name, value in params.items()}),
        z2,
        steps(
            rf"z^{{[1]}} = W^{{[1]}} x + b^{{[1]}} = {row(z1)}^\top",
            rf"a^{{[1]}} = {row(cache['A1'])}^\top",
            f"z^{{[2]}} = {products(W2, cache['A1'])} + {term(b2)} {equals(z2)}",
        ),
        (
            mistaken("network.forward", "Z1 for A1", "Z2", params=params, X=x),
            _("You did not apply ReLU, which turns a negative $z$ into 0."),
        ),
        (z2 - b2, _("You left out the output unit's bias.")),
    )


@lesson.kind("Stack the columns", idea=True)
def what_changes(random: Random) -> Body:
    k = random.randrange(2, 5)
    column, one_row = _("Only column {k}.").format(k=k), _("Only row {k}.").format(k=k)
    apart = _("Examples never mix, and the units of one layer do not mix either.")
    if random.randrange(2):
        text = _("You change one number in column {k} of `X`. Which part of `A1` can change?")
        why = _("A column is one example, and every hidden unit reads that example.")
        right, wrong = column, one_row
    else:
        text = _("You change one number in row {k} of `W1`. Which part of `A1` can change?")
        why = _("A row is one hidden unit, and that unit reads every example.")
        right, wrong = one_row, column
    return choice(
        text.format(k=k),
        right,
        why,
        (wrong, _("In `A1`, a row is a hidden unit and a column is an example.")),
        (_("Only one entry."), _("Every hidden unit reads every example.")),
        (_("All of it."), apart),
    )


@lesson.kind("A common mistake: layer 2 reads x", idea=True)
def layer_2_reads_x(random: Random) -> Body:
    n, _n_h, m = sizes(random)
    return choice(
        _(
            "`X` has shape {X}, and there are {n} hidden units. "
            "By mistake you write `Z2 = W2 @ X + b2`. What happens?"
        ).format(X=shape((n, m)), n=n),
        _("It runs, but the hidden layer has no effect."),
        _("Here `X` and `A1` have the same shape. What remains is logistic regression on `X`."),
        (_("NumPy raises an error about the shapes."), _("Here `X` has the same shape as `A1`.")),
        (_("It gives the same predictions as before."), _("`A1` and `X` hold different numbers.")),
    )
