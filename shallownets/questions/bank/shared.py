"""Small numbers, and the mistakes that several lessons have in common."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

import helpers
from helpers.array_types import Array, Arrays

from ...translations import _
from ..markup import matrix, number, row, shape
from ..question import Body, choice

SMALL = (-2, -1, 1, 2, 3)
HALVES = (-1.5, -1, -0.5, 0.5, 1, 1.5)
TENTHS = (0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)


def array(random: Random, rows: int, columns: int, values: Sequence[float] = SMALL) -> Array:
    return np.array([[random.choice(values) for _j in range(columns)] for _i in range(rows)], float)


def labels(random: Random, m: int) -> Array:
    """A row that holds both labels."""
    return np.array([random.sample([0, 1, *array(random, 1, m - 2, (0, 1))[0]], m)], float)


def sizes(random: Random) -> tuple[int, int, int]:
    """n_x, n_h and m, all different."""
    n_x, n_h = random.sample(range(2, 10), 2)
    return n_x, n_h, random.choice([20, 30, 50, 100, 200, 400])


def shape_choice(
    text: str, right: Sequence[int], solution: str, *wrong: tuple[Sequence[int], str]
) -> Body:
    return choice(text, shape(right), solution, *((shape(each), why) for each, why in wrong))


def array_shape(text: str, right: Sequence[int], solution: str, others: Arrays) -> Body:
    """The wrong options are the transpose, and the shapes of the other arrays."""
    why = _("That is the shape of `{name}`.")
    return shape_choice(
        text,
        right,
        solution,
        (right[::-1], _("Rows and columns are exchanged. A shape gives the rows first.")),
        *((each.shape, why.format(name=name)) for name, each in others.items()),
    )


def base_ten(value: Any) -> tuple[Any, str]:
    why = _("You used the logarithm to base 10. Here log is the natural one: ln on a calculator.")
    return value / np.log(10), why


def not_divided(value: Any, m: int) -> tuple[Any, str]:
    return value * m, _("You did not divide by $m$, which is {m} here.").format(m=m)


def reversed_error(value: Any) -> tuple[Any, str]:
    return value, _("The sign is wrong. The error is the prediction minus the label.")


def no_bias(value: Any) -> tuple[Any, str]:
    return value, _("You left out the bias.")


def uphill(value: Any) -> tuple[Any, str]:
    return value, _("You added the step, which goes uphill. Subtract it.")


def no_learning_rate(value: Any) -> tuple[Any, str]:
    return value, _(r"You did not multiply the slope by the learning rate $\alpha$.")


def exponent_sign(value: Any) -> tuple[Any, str]:
    return value, _("The sigmoid's exponent has the wrong sign. It is $-z$.")


def logistic_pass(X: Array, A: Array, Y: Array) -> dict[str, Any]:
    """The arguments of `logistic.backward`, which reads only A from the forward pass."""
    cache = {"Z": np.log(A / (1 - A)), "A": A}
    return {"params": helpers.logistic.initialize(len(X)), "cache": cache, "X": X, "Y": Y}


def small_network(random: Random, n_x: int, n_h: int, values: Sequence[float] = SMALL) -> Arrays:
    shapes = {"W1": (n_h, n_x), "b1": (n_h, 1), "W2": (1, n_h), "b2": (1, 1)}
    return {name: array(random, *each, values) for name, each in shapes.items()}


def named(name: str, value: Any) -> str:
    """`W1` and its value, as the lessons print them."""
    value = np.array(value, ndmin=2)
    text = number(value) if value.size == 1 else row(value) if len(value) == 1 else matrix(value)
    return f"${name[:-1]}^{{[{name[-1]}]}} = {text}$"


def network_shape(random: Random, reasons: dict[str, str]) -> Body:
    """Asks for the shape of one of these arrays. The others give the wrong options."""
    n_x, n_h, m = sizes(random)
    params, X = helpers.network.initialize(n_x, n_h), np.zeros((n_x, m))
    cache = helpers.network.forward(params, X)
    arrays = params | cache | helpers.network.backward(params, cache, X, np.zeros((1, m)))
    arrays |= {"dZ1": cache["Z1"], "dZ2": cache["Z2"]}
    name = random.choice(list(reasons))
    right = arrays[name].shape
    others = [each for each in reasons if arrays[each].shape not in (right, right[::-1])]
    return array_shape(
        _(
            "A network has {n_x} features, {n_h} hidden units and one output unit. "
            "There are {m} examples. What is the shape of `{name}`?"
        ).format(n_x=n_x, n_h=n_h, m=m, name=name),
        right,
        reasons[name],
        {each: arrays[each] for each in random.sample(others, 2)},
    )
