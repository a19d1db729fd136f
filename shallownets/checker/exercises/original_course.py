"""The functions of the original course's assignments, under their own names and signatures.

Each only rearranges the catalogue's lines, so it shares their formulas and their mistakes.
"""

from dataclasses import replace
from typing import Any

import numpy as np

import helpers
from helpers import logistic, network
from helpers.array_types import Array, Arrays
from helpers.model import Model

from ..compare import equal
from ..running import Unreadable, dictionary, several
from ..sections import FORWARD, LAYERS, PREDICTION
from ..text import _
from . import inputs
from .by_example import ByExample, WrongResult, gives
from .catalogue import CATALOGUE
from .evaluation import prediction_lines
from .exercise import Exercise
from .program import Program
from .training import LOGISTIC_LINES, LOGISTIC_STEP, NETWORK_STEP

_COST = CATALOGUE["cost"]
_NETWORK = Model("tanh")


def _course_names(cases: list[Arrays]) -> list[Arrays]:
    """The same inputs, also under the names that the course gives them."""
    found = []
    for each in cases:
        params = each.get("params") or inputs.network_passes()[0]["params"]
        found.append(each | params | {"parameters": params, "A2": each.get("A")})
    return found


def _as(name: str, helper: Any, **changes: Any) -> Exercise:
    """One of the catalogue's exercises, with another signature."""
    ours = CATALOGUE[name]
    changes.setdefault("inputs", lambda: _course_names(ours.inputs()))
    return replace(ours, helper=helper, replaces=ours.own_helper, **changes)


def _propagate(w: Array, b: float, X: Array, Y: Array) -> Arrays:
    params = {"w": w, "b": b}
    cache = logistic.forward(params, X)
    return logistic.backward(params, cache, X, Y) | {"cost": helpers.cost(cache["A"], Y)}


def _grads_and_cost(value: Any) -> Arrays:
    parts = several(value, "grads", "cost", dictionary_at=0)
    return dictionary(parts["grads"], "grads", ["dw", "db"]) | {"cost": parts["cost"]}


def _output_and_cache(value: Any) -> Arrays:
    parts = several(value, "A2", "cache", dictionary_at=1)
    cache = dictionary(parts["cache"], "cache", ["Z1", "A1", "Z2", "A2"])
    if not equal(parts["A2"], cache["A2"]):
        text = _(
            'The first value that your function returns differs from `cache["A2"]`. Both must be '
            "the output A2."
        )
        raise Unreadable("wrong value returned", text)
    return cache


def _compute_cost(helper: Any) -> Exercise:
    assert _COST.extreme
    certain = _COST.extreme._replace(arguments=_course_names([_COST.extreme.arguments])[0])
    lines = [_COST.lines[0].renamed("result", A="A2")]
    return _as("cost", helper, lines=lines, extreme=certain)


def _predict(model: Model, helper: Any) -> Exercise:
    return Exercise(
        helper,
        lambda: _course_names(inputs.many_examples(model)),
        prediction_lines(model.has_hidden_layer, "result"),
        topic=PREDICTION,
    )


def _optimized(value: Any) -> Arrays:
    parts = several(value, "params", "grads", "costs", dictionary_at=0)
    params = dictionary(parts["params"], "params", ["w", "b"])
    return params | dictionary(parts["grads"], "grads", ["dw", "db"]) | {"costs": parts["costs"]}


def _with_print_cost(program: Program) -> list[Any]:
    """Some copies give `print_cost` no default."""
    return [program, replace(program, arguments=[*program.arguments, "print_cost"])]


_ZEROS = ByExample(
    lambda dim: tuple(logistic.initialize(dim).values()),
    [{"dim": 2}, {"dim": 5}],
    FORWARD,
    [
        WrongResult(
            lambda got, dim: not isinstance(got, tuple | list) or len(got) != 2,
            "wrong number of results",
            _("Your function must return two values, as in `return w, b`."),
        ),
        gives(
            lambda dim: (0, np.zeros((dim, 1))),
            "results swapped",
            _("The two results are swapped. Return `w` first, and then `b`."),
        ),
        WrongResult(
            lambda got, dim: np.shape(got[0]) == (dim,),
            "axis lost",
            _(
                "Your w is a flat array, with shape `(dim,)`. It must be a column, so give both "
                "sizes."
            ),
        ),
        WrongResult(
            lambda got, dim: np.shape(got[0]) == (1, dim),
            "transposed",
            _("Your w is a row. It must be a column, with one row for each feature."),
        ),
        WrongResult(
            lambda got, dim: np.shape(got[0]) == (dim, 1) and np.any(got[0]),
            "weights not zero",
            _("Your w has the right shape, but it must hold only zeros."),
        ),
        WrongResult(
            lambda got, dim: np.shape(got[0]) == (dim, 1),
            "wrong bias",
            _("Your w is right, but b must be the plain number 0.0."),
        ),
        WrongResult(lambda *_: True, "wrong size", _("Your w must have the shape `(dim, 1)`.")),
    ],
    "helpers.logistic.initialize",
)

_SIZES = ByExample(
    lambda X, Y: (len(X), 4, len(Y)),
    [{"X": np.ones((n_x, m)), "Y": np.ones((n_y, m))} for n_x, n_y, m in [(2, 1, 3), (5, 3, 7)]],
    LAYERS,
    [
        WrongResult(
            lambda got, X, Y: not isinstance(got, tuple | list) or len(got) != 3,
            "wrong number of results",
            _("Your function must return three values, as in `return n_x, n_h, n_y`."),
        ),
        WrongResult(
            lambda got, X, Y: X.shape in got or Y.shape in got,
            "whole shape",
            _("A whole shape is returned in place of one size. Pick a size from it with an index."),
        ),
        WrongResult(
            lambda got, X, Y: X.shape[1] in got,
            "wrong axis",
            _(
                "The number of examples is returned as a layer's size. Examples are columns, so a "
                "layer's size is a number of rows."
            ),
        ),
        WrongResult(
            lambda got, X, Y: sorted(got) == sorted([len(X), 4, len(Y)]),
            "results swapped",
            _("The sizes are right, but their order must be `n_x, n_h, n_y`."),
        ),
        WrongResult(
            lambda got, X, Y: (got[0], got[2]) == (len(X), len(Y)),
            "wrong hidden size",
            _("Your n_x and n_y are right, but this function fixes n_h at 4."),
        ),
        WrongResult(
            lambda got, X, Y: got[0] in (2, len(X)) and got[2] in (1, len(Y)),
            "fixed size",
            _(
                "A size is a fixed number. Read n_x from the shape of X, and n_y from the shape of "
                "Y."
            ),
        ),
    ],
)

_RATE_AND_COUNT = ["num_iterations", "learning_rate"]
COURSE_EXERCISES: dict[str, list[Exercise | Program | ByExample]] = {
    "initialize_with_zeros": [_ZEROS],
    "propagate": [
        _as(
            "logistic.backward",
            _propagate,
            lines=LOGISTIC_LINES,
            also_right=_COST.also_right,
            unpack=_grads_and_cost,
        )
    ],
    "optimize": _with_print_cost(
        Program(
            LOGISTIC_STEP, ["w", "b", "X", "Y", *_RATE_AND_COUNT], _optimized, ["dw", "db"], 100
        )
    ),
    "predict": [
        _predict(
            _NETWORK, lambda parameters, X: helpers.predict(_NETWORK.probability(parameters, X))
        ),
        _predict(
            Model(), lambda w, b, X: helpers.predict(Model().probability({"w": w, "b": b}, X))
        ),
    ],
    "model": _with_print_cost(
        Program(
            LOGISTIC_STEP,
            ["X_train", "Y_train", "X_test", "Y_test", *_RATE_AND_COUNT],
            lambda value: value,
            ["Y_prediction_train", "Y_prediction_test"],
            cost_every=100,
        )
    ),
    "layer_sizes": [_SIZES],
    "forward_propagation": [
        _as(
            "network.forward",
            lambda X, parameters: network.forward(parameters, X),
            unpack=_output_and_cache,
        )
    ],
    "compute_cost": [
        _compute_cost(lambda A2, Y: helpers.cost(A2, Y)),
        _compute_cost(lambda A2, Y, parameters: helpers.cost(A2, Y)),
    ],
    "backward_propagation": [
        _as(
            "network.backward",
            lambda parameters, cache, X, Y: network.backward(parameters, cache, X, Y),
        )
    ],
    "update_parameters": [
        _as(
            "update",
            lambda parameters, grads, learning_rate: helpers.update(
                parameters, grads, learning_rate
            ),
            inputs=lambda: [each for each in _course_names(inputs.steps()) if "W1" in each],
        )
    ],
    "nn_model": _with_print_cost(
        Program(NETWORK_STEP, ["X", "Y", "n_h", "num_iterations"], lambda value: value, [], 0)
    ),
}
