"""Lesson 05."""

from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, matrix, paragraphs, products, row, shape, steps, term
from ..question import Body, Lesson, choice, exact
from .shared import (
    SMALL,
    TENTHS,
    array,
    array_shape,
    labels,
    logistic_pass,
    no_bias,
    not_divided,
    reversed_error,
    sizes,
)

lesson = Lesson("05_vectorization")


@lesson.kind("Examples are columns")
def logistic_shapes(random: Random) -> Body:
    n_x, _n_h, m = sizes(random)
    params, X = helpers.logistic.initialize(n_x), np.zeros((n_x, m))
    cache = helpers.logistic.forward(params, X)
    arrays = {"X": X} | cache | helpers.logistic.backward(params, cache, X, np.zeros((1, m)))
    reasons = {
        "X": _("`X` has a row for each feature and a column for each example."),
        "A": _("`A` is one row, with a prediction for each example."),
        "dw": _("`dw` has the shape of `w`: one column, with an entry for each feature."),
    }
    name = random.choice(list(reasons))
    return array_shape(
        _("There are {m} examples with {n_x} features. What is the shape of `{name}`?").format(
            m=m, n_x=n_x, name=name
        ),
        arrays[name].shape,
        reasons[name],
        {each: arrays[each] for each in reasons if each != name},
    )


@lesson.kind("Examples are columns")
def notation(random: Random) -> Body:
    X = np.reshape(random.sample(range(-4, 10), 9), (3, 3))
    j, i = random.sample([1, 2, 3], 2)
    return exact(
        _("Let $X = {X}$. What is ${entry}$?").format(X=matrix(X), entry=f"x^{{({i})}}_{j}"),
        X[j - 1, i - 1],
        _("It is feature {j} of example {i}, so it is in row {j} and column {i}.").format(i=i, j=j),
        (X[i - 1, j - 1], _("You read an example as a row. Examples are columns.")),
    )


@lesson.kind("Broadcasting")
def broadcasting(random: Random) -> Body:
    r, c = random.sample(range(2, 8), 2)
    left, right = random.choice(
        [
            *[((r, c), other) for other in [(r, 1), (1, c), (c,), (r,), (c, 1)]],
            *[((r, 1), other) for other in [(1, c), (c,)]],
        ]
    )
    error = _("NumPy raises an error.")
    lined_up = {"left": shape(left), "right": shape((1, *right)[-2:])}
    try:
        answer = shape(np.broadcast_shapes(left, right))
        why = _("Lined up from the right, {left} meets {right}. Each 1 stretches to fit.")
    except ValueError:
        answer = error
        why = _(
            "Lined up from the right, {left} meets {right}. Two sizes differ, and neither is 1."
        )
    explanations = {
        shape((r, c)): _("Two sizes fit only if they are equal, or if one of them is 1."),
        shape((c, r)): _("Broadcasting never transposes an array."),
        shape((r, 1)): _("Broadcasting can stretch an axis, but it never shrinks or drops one."),
        error: _("The shapes need not be equal. A size of 1, or a missing size, stretches."),
    }
    return choice(
        _("`P` has shape {left} and `Q` has shape {right}. What is the shape of `P + Q`?").format(
            left=shape(left), right=shape(right)
        ),
        answer,
        why.format(**lined_up),
        *(pair for pair in explanations.items() if pair[0] != answer),
    )


@lesson.kind("The forward pass in one line")
def entry_of_z(random: Random) -> Body:
    w, X, b, i = array(random, 2, 1), array(random, 2, 2), random.choice(SMALL), random.randrange(2)
    Z = helpers.logistic.forward({"w": w, "b": b}, X)["Z"]
    return exact(
        _(
            r"Let $w = {w}^\top$, $b = {b}$ and $X = {X}$. "
            r"What is the entry of $Z = w^\top X + b$ for example {i}?"
        ).format(w=row(w), b=b, X=matrix(X), i=i + 1),
        Z[0, i],
        paragraphs(
            _("Example {i} is column {i} of $X$.").format(i=i + 1),
            steps(f"z = {products(w, X[:, i])} + {term(b)} {equals(Z[0, i])}"),
        ),
        no_bias(Z[0, i] - b),
        (X[i] @ w + b, _("You read an example as a row. Examples are columns.")),
        (Z[0, 1 - i], _("That is the other example. Here we count the examples from 1.")),
    )


@lesson.kind("The backward pass in three lines")
def entry_of_dw(random: Random) -> Body:
    X, A, Y = array(random, 2, 2), array(random, 1, 2, TENTHS), labels(random, 2)
    j = random.randrange(2)
    dw = helpers.logistic.backward(**logistic_pass(X, A, Y))["dw"][j]
    by_column = helpers.logistic.backward(**logistic_pass(X.T, A, Y))["dw"][j]
    return exact(
        _("Let $X = {X}$, $A = {A}$ and $Y = {Y}$. What is $dw_{j}$?").format(
            X=matrix(X), A=row(A), Y=row(Y), j=j + 1
        ),
        dw,
        paragraphs(
            _("Row {j} of $X$ holds feature {j} of every example.").format(j=j + 1),
            steps(
                f"dZ = A - Y = {row(A - Y)}",
                f"dw_{j + 1} = ({products(X[j], A - Y)}) / 2 {equals(dw)}",
            ),
        ),
        not_divided(dw, 2),
        reversed_error(-dw),
        (by_column, _("You used a column of $X$. One feature's values are in a row.")),
    )


@lesson.kind("The (m,) trap")
def rank_one_array(random: Random) -> Body:
    m = random.randrange(3, 10)
    wished = _("NumPy reads the flat array as a row, and stretches both the row and the column.")
    return choice(
        _("`a` has shape {column} and `y` has shape {flat}. What is the shape of `a - y`?").format(
            column=shape((m, 1)), flat=shape((m,))
        ),
        shape(np.broadcast_shapes((m, 1), (m,))),
        _("Every `a` meets every `y`, and no error warns you. Give both the shape `(1, m)`."),
        (shape((m, 1)), wished),
        (shape((m,)), _("The result has as many axes as the array with more of them.")),
        (_("NumPy raises an error."), wished),
    )


@lesson.kind("The backward pass in three lines", idea=True)
def gradient_as_row(random: Random) -> Body:
    n_x = sizes(random)[0]
    return choice(
        _(
            "With {n_x} features, you write `dw = dZ @ X.T / m`. What does `w - alpha * dw` give?"
        ).format(n_x=n_x),
        _("An array of shape {shape}, with no error.").format(shape=shape((n_x, n_x))),
        _("This `dw` is a row and `w` is a column, so they broadcast. Write `X @ dZ.T / m`."),
        (_("The right new weights."), _("`dw` holds the right numbers, but it is a row.")),
        (_("An error about the shapes."), _("A column and a row always broadcast.")),
        (_("One number."), _("Subtraction is element-wise. It adds nothing up.")),
    )


@lesson.kind("How much faster?", idea=True)
def remaining_loop(random: Random) -> Body:
    return choice(
        _("Which loop must stay after you vectorize gradient descent?"),
        _("The loop over the steps."),
        _("Each step needs the parameters that the step before it produced."),
        (_("The loop over the examples."), _("Within a step, no example waits for another.")),
        (_("The loop over the features."), _("The matrix product adds over all the features.")),
        (_("None of them."), _("One loop has turns that each depend on the turn before.")),
    )
