"""Questions that show the cost of a real, small run."""

from html import escape
from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import number, row
from ..question import Ambiguous, Body, Picture, choice
from .shared import array

STEPS = 20
RATES = {"small": 0.008, "good": 0.5, "large": 6.0, "uphill": -0.02}


def _costs_of(random: Random, rate: float) -> list[float]:
    """Logistic regression on classes that overlap, so that a large step can overshoot."""
    X = np.array([[-3.0, -2, -1, 1, 2, 3]]) + array(random, 1, 6, (-0.5, -0.2, 0, 0.2, 0.5))
    Y = np.array([[0.0, 0, 1, 0, 1, 1]])
    params, costs = helpers.logistic.initialize(1), []
    for _step in range(STEPS + 1):
        cache = helpers.logistic.forward(params, X)
        costs.append(float(helpers.loss_from_z(cache["Z"], Y).mean()))
        grads = helpers.logistic.backward(params, cache, X, Y)
        params = helpers.update(params, {k: np.sign(rate) * v for k, v in grads.items()}, abs(rate))
    return costs


def read_cost_curve(random: Random) -> Body:
    case = random.choice(list(RATES))
    costs = _costs_of(random, RATES[case])
    changes = np.diff(costs)
    if case == "large" and np.sum(changes > 0.03) < 5:
        raise Ambiguous
    options = {
        "small": _("The learning rate is too small."),
        "good": _("The run has converged."),
        "large": _("The learning rate is too large."),
        "uphill": _("A gradient or the update has the wrong sign."),
    }
    looks = {
        "small": _("With too small a rate, the cost falls slowly, along an almost straight line."),
        "good": _("When a run converges, the cost falls quickly and then becomes flat."),
        "large": _(
            "With too large a rate, the steps cross the valley, so the cost goes up and down."
        ),
        "uphill": _("With a wrong sign, every step goes uphill, so the cost rises smoothly."),
    }
    body = choice(
        _("The picture shows the cost during gradient descent. What does it most likely mean?"),
        options[case],
        looks[case],
        *((options[other], looks[other]) for other in RATES if other != case),
    )
    body["picture"] = _picture(costs)
    return body


def _picture(costs: list[float]) -> Picture:
    low, high = (np.floor(min(costs) * 10) - 1) / 10, np.ceil(max(costs) * 10) / 10
    xs = np.linspace(56, 296, len(costs))
    ys = np.interp(costs, [low, high], [130, 12])
    points = " ".join(f"{x:.0f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    words = [
        (44, 16, "end", number(high)),
        (44, 134, "end", number(low)),
        (44, 75, "end", _("cost")),
        (56, 147, "middle", "0"),
        (296, 147, "middle", str(STEPS)),
        (176, 147, "middle", _("step")),
    ]
    description = _("The cost at each step, from step 0: {costs}").format(costs=row(costs))
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 310 154" width="310" role="img" '
        f'aria-label="{escape(description)}" font-size="12" fill="currentColor">'
        '<g fill="none" stroke="currentColor"><path d="M50 8V132H302"/>'
        f'<polyline points="{points}" stroke-width="2" stroke-linejoin="round"/></g>'
        + "".join(
            f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
            for x, y, anchor, text in words
        )
        + "</svg>"
    )
    return Picture(svg=svg, description=description)
