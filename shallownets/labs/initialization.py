"""The lab of lesson 10: four ways to start, side by side."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers import network
from helpers.model import Model

from ..plots import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    Plane,
)
from ..translations import N_, _
from . import controls as ui
from . import diagnosis
from .canvas import HALF
from .curve import Curve
from .history import Checkpoint, History, train_in_view
from .lab import Lab, Scene
from .run_settings import RunSettings
from .training_scene import SHAPE_LIMITS
from .wording import listed, numbers_line, sentences


def initialization() -> Lab:
    """Lesson 10: the same network trained from four different starts."""
    controls = {
        "step": ui.slider(_("step"), 1000, 0, 2000, 50),
        "activation": ui.activation(),
        "large": ui.stops(_("large scale"), 30, [1, 3, 10, 30, 100]),
        "seed": ui.slider(_("seed"), 2, 0, 20),
    }
    return Lab(InitializationScene, controls)


class InitializationScene(Scene):
    STARTS = (N_("zeros"), N_("all 0.5"), N_("small random"), N_("large random"))

    def __init__(self) -> None:
        super().__init__((330, HALF), (330, HALF))
        self._examples = RunSettings(test_share=0).examples()
        self._settings: tuple[str, float, int] | None = None
        self._histories: list[History] = []
        self._planes, self._curves = [], []
        layout: Any = {"height_ratios": [1.9, 1], "sharey": "row"}
        columns = [
            (canvas, upper, lower)
            for canvas in self.canvases
            for upper, lower in canvas.figure.subplots(2, 2, **layout).T
        ]
        for start, colour, (canvas, upper, lower) in zip(
            self.STARTS, (INK, BLUE, GREEN, ORANGE), columns, strict=True
        ):
            plane = Plane(upper, SHAPE_LIMITS, side=48, marker_size=3.5)
            plane.training.show(self._examples.X_train, self._examples.Y_train)
            upper.set(title=start, xticks=[], yticks=[], xlabel="", ylabel="")
            lower.set(xlim=(0, 2000), ylim=(0, 1.55), xticks=[0, 1000], xlabel="step")
            lower.grid()
            self._planes.append(plane)
            # The dot on the end is all that there is to see at step 0.
            self._curves.append(Curve(canvas, lower, colour, "o-", markersize=5, markevery=[-1]))
            canvas.live(*plane.artists)
        for _canvas, _upper, lower in columns[::2]:
            lower.set_ylabel("cost")
        self._grid = self._examples.prepare(self._planes[0].grid)

    def show(self, step: int, activation: str, large: float, seed: int) -> Iterator[str | None]:
        if self._settings != (activation, large, seed):
            zeros = network.initialize(2, 4, 0)
            constant = zeros | {name: zeros[name] + 0.5 for name in ("W1", "W2")}
            drawn = [network.initialize(2, 4, scale, seed) for scale in (0.01, large)]
            self._histories = [
                History(Model(activation), self._examples, params, RunSettings.learning_rate)
                for params in (zeros, constant, *drawn)
            ]
            self._settings = (activation, large, seed)
        for rough_picture_due in train_in_view(self._histories, step):
            yield _("Training…") + f"\n{self._draw(self._at(step))}" if rough_picture_due else None
        checkpoints = self._at(step)
        yield f"{self._finding(checkpoints, step)}\n{self._draw(checkpoints)}"

    def _at(self, step: int) -> dict[str, Checkpoint]:
        return dict(zip(self.STARTS, (each.at(step) for each in self._histories), strict=True))

    def _draw(self, checkpoints: dict[str, Checkpoint]) -> str:
        scores = []
        for (start, now), history, plane, curve in zip(
            checkpoints.items(), self._histories, self._planes, self._curves, strict=True
        ):
            plane.show(history.model.probability(now.params, self._grid))
            curve.show(*history.curves(now)[:2])
            scores.append(
                _("{start}: {cost:.2f}, {accuracy:.0%}").format(
                    start=_(start), cost=now.scores[0], accuracy=now.scores[2]
                )
            )
        return numbers_line(_("cost, accuracy"), *scores)

    @staticmethod
    def _finding(checkpoints: dict[str, Checkpoint], step: int) -> str:
        same = [
            _(start) for start, now in checkpoints.items() if diagnosis.identical_units(now.params)
        ]
        symmetric = _("Identical units: {starts}.").format(starts=listed(same)) if same else ""
        if step == 0:
            return sentences(symmetric, _(diagnosis.NOT_STARTED))
        # Compared as the status prints them, so that no start wins by a margin nobody can see.
        costs = {start: round(now.scores[0], 2) for start, now in checkpoints.items()}
        lowest = np.nanmin(list(costs.values()))
        best = [_(start) for start, cost in costs.items() if cost == lowest]
        verdict = (
            _("Lowest cost: {starts}.") if len(best) == 1 else _("Joint lowest cost: {starts}.")
        )
        return sentences(symmetric, verdict.format(starts=listed(best)))
