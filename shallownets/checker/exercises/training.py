"""The two whole training programs, each made from the catalogue's lines."""

from collections.abc import Callable
from typing import Any

import helpers
from helpers.array_types import Array, Arrays
from helpers.model import Model

from ..running import dictionary, several
from ..sections import ALGORITHM, LOOP, Section
from . import inputs
from .catalogue import CATALOGUE
from .exercise import Exercise, Line
from .program import Program


def _lines(model: str) -> list[Line]:
    forward, backward = (CATALOGUE[f"{model}.{name}"].lines for name in ("forward", "backward"))
    return [*forward, CATALOGUE["cost"].lines[0].renamed("cost", A=forward[-1].name), *backward]


def _one_step(model: Model, lines: list[Line], section: Section) -> Exercise:
    def step(params: Arrays, X: Array, Y: Array, learning_rate: float) -> Arrays:
        return helpers.update(params, model.both_passes(X, Y)(params)[1], learning_rate)

    updates = [line for line in CATALOGUE["update"].lines if line.key in model.keys]
    passes = inputs.network_passes if model.has_hidden_layer else inputs.logistic_passes
    return Exercise(step, passes, [*lines, *updates], topic=section)


LOGISTIC_LINES = _lines("logistic")
LOGISTIC_STEP = _one_step(Model(), LOGISTIC_LINES, ALGORITHM)
NETWORK_STEP = _one_step(Model("tanh"), _lines("network"), LOOP)


def _params_and_costs(model: Model) -> Callable[[Any], Arrays]:
    def unpack(value: Any) -> Arrays:
        parts = several(value, "params", "costs", dictionary_at=0)
        return dictionary(parts["params"], "params", model.keys) | {"costs": parts["costs"]}

    return unpack


_DATA_AND_SETTINGS = ["X", "Y", "learning_rate", "steps"]
PROGRAMS = {
    "logistic.train": Program(LOGISTIC_STEP, _DATA_AND_SETTINGS, _params_and_costs(Model())),
    "network.train": Program(
        NETWORK_STEP, ["params", *_DATA_AND_SETTINGS], _params_and_costs(Model("tanh"))
    ),
}
