"""Both passes of logistic regression, and the update."""

import helpers

from ..sections import BACKWARD, BIAS_SUM, FLAT_TRAP, FORWARD, MEAN, OUTPUT_ERROR, PRODUCTS, UPDATE
from ..text import _
from . import inputs
from .exercise import Exercise, Line, Mistake
from .shared_lines import (
    ELEMENT_WISE,
    ONE_NUMBER,
    output_activation,
    output_error_mistakes,
    unsummed,
    weight_gradient,
)


def _step(key: str) -> Line:
    kind = "bias" if key.startswith("b") else "weight"
    stale = _("the weight {name} is not updated, or its old value is returned in place of the new")
    if kind == "bias":
        stale = _(
            "the bias {name} is not updated, or its old value is returned in place of the new"
        )
    mistakes = [
        Mistake(
            f"{key} + learning_rate * d{key}",
            "step uphill",
            _("the step is added (a plus for a minus), which climbs the cost"),
        ),
        Mistake(
            f"-learning_rate * d{key}",
            "old value lost",
            _("the step replaces the old value, as when `=-` is typed for `-=`"),
        ),
        Mistake(
            key,
            f"{kind} not updated",
            stale.format(name=key),
        ),
    ]
    return Line(f"new_{key}", [f"{key} - learning_rate * d{key}"], UPDATE, mistakes)


EXERCISES = {
    "logistic.forward": Exercise(
        helpers.logistic.forward,
        inputs.logistic_passes,
        [
            Line(
                "Z",
                ["w.T @ X + b"],
                FORWARD,
                [Mistake("w * X + b", "element-wise product", ELEMENT_WISE, PRODUCTS)],
                shape_section=FLAT_TRAP,
            ),
            output_activation("A", "Z", "w.T @ X", FORWARD),
        ],
    ),
    "logistic.backward": Exercise(
        helpers.logistic.backward,
        inputs.logistic_passes,
        [
            Line("dZ", ["A - Y"], OUTPUT_ERROR, output_error_mistakes("A")),
            weight_gradient("dw", "X", "dZ", BACKWARD, PRODUCTS),
            Line(
                "db", ["sum(dZ) / m"], BIAS_SUM, [unsummed("dZ")], ONE_NUMBER, factor_section=MEAN
            ),
        ],
    ),
    "update": Exercise(
        helpers.update,
        inputs.steps,
        [_step(key) for key in ("w", "b", "W1", "b1", "W2", "b2")],
        returns_params=True,
    ),
}
