"""The experiments lab: a map of learning rate against activation, over several seeds."""

import time
from collections.abc import Iterator
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle

from helpers.activations import ACTIVATIONS

from .. import datasets
from ..experiments import (
    Batches,
    Data,
    Grid,
    Outcome,
    ScoreMap,
    cost_spread,
    layer_statistics,
)
from ..plots import RED, Plane
from ..translations import _
from . import controls as ui
from .canvas import HALF, WIDTH
from .history import SLICE_SECONDS
from .lab import Lab, Scene
from .training_scene import SHAPE_LIMITS
from .wording import sentences

ROWS, RATES, SEEDS = list(ACTIVATIONS), [0.03, 0.3, 1.2, 5, 30], range(5)
SHAPE = len(ROWS), len(RATES), len(SEEDS)
HIGHEST_COST = 1000
WIDE_SPREAD = 10  # percentage points between the worst seed and the best


def experiments() -> Lab:
    """A hundred networks: four activations, five learning rates and five seeds."""
    controls = {
        "data": ui.data(),
        "hidden": ui.slider(_("hidden units"), 4, 1, 10),
        "activation": ui.activation(),
        "learning_rate": ui.stops(_("learning rate"), 1.2, RATES),
        "steps": ui.slider(_("steps"), 1000, 100, 2000, 100),
    }
    picker = CellPicker(description=_("Map of test accuracy. The arrow keys choose a cell."))
    lab = Lab(ExperimentsScene, controls, below=[picker])
    picker.on_msg(lambda _widget, message, _buffers: choose_cell(lab, **message))
    return lab


class CellPicker(anywidget.AnyWidget):
    """Reports clicks and arrow keys on the map."""

    _esm = (ui.STATIC / "cell_picker.js").read_text(encoding="utf-8")
    description = traitlets.Unicode().tag(sync=True)


def choose_cell(lab: Any, point: Any = None, move: Any = None) -> None:
    """By a point, as shares of the map's picture, or by a move of (rows, columns)."""
    if point is None:
        now = lab.settings
        row, column = np.add(
            (ROWS.index(now["activation"]), RATES.index(now["learning_rate"])), move
        )
    else:
        ax = lab.scene.canvas.figure.axes[0]
        column, row = (ax.figure.transFigure - ax.transData).transform(point).round().astype(int)
    if 0 <= row < len(ROWS) and 0 <= column < len(RATES):
        lab.set(activation=ROWS[row], learning_rate=RATES[column])


class ExperimentsScene(Scene):
    def __init__(self) -> None:
        side = WIDTH // len(SEEDS)
        super().__init__((320, HALF), (320, HALF), *[(side + 18, side)] * len(SEEDS))
        self._settings: tuple[str, int, int] | None = None
        self._is_drawn = False
        self._draw_map()
        self._draw_chart()
        self.planes, self.captions = [], []
        for canvas in self.canvases[2:]:
            ax = canvas.figure.subplots()
            plane = Plane(ax, SHAPE_LIMITS, side=64, marker_size=4.5)
            ax.set(xticks=[], yticks=[], xlabel="", ylabel="", title=" ")
            caption = ax.text(0.5, 1.04, "", ha="center", size=9.5, transform=ax.transAxes)
            self.planes.append(plane)
            self.captions.append(canvas.live(caption, *plane.artists))

    def _draw_map(self) -> None:
        ax = self.canvas.figure.subplots()
        self.map = ScoreMap(ax, ROWS, RATES, "test_accuracy", Normalize(0.5, 1))
        ax.set_xlabel("learning rate")
        ax.set_title("test accuracy: median and range of 5 seeds", size=9.5, loc="right")
        frame = Rectangle(
            (0, 0), 1, 1, fill=False, color=RED, linewidth=2.5, clip_on=False, zorder=4
        )
        ax.add_patch(frame)
        self.frame = self.canvas.live(frame, *self.map.artists)

    def _draw_chart(self) -> None:
        canvas = self.canvases[1]
        self._chart = ax = canvas.figure.subplots()
        self.curves = [
            canvas.live(ax.plot([], [], linewidth=1.4, label=f"{seed}")[0]) for seed in SEEDS
        ]
        ax.set_yscale("symlog", linthresh=1, linscale=4)
        ax.set(xlabel="step", ylim=(0, HIGHEST_COST))
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1, 10, 100, 1000])
        ax.yaxis.set_major_formatter("{x:g}")
        ax.set_title("training cost in the chosen cell\n(logarithmic above 1)", size=9.5)
        ax.grid()
        ax.legend(title="seed", loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
        box = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        note = ax.text(0.5, 0.92, "", ha="center", size=9.5, bbox=box, transform=ax.transAxes)
        self.note = canvas.live(note)

    def show(
        self, data: str, hidden: int, steps: int, activation: str, learning_rate: float
    ) -> Iterator[str | None]:
        if self._settings != (data, hidden, steps):
            self._begin(data, hidden, steps)
        if not self._is_drawn:
            if self._has_pictures:
                headline = _("Training… The pictures still show the earlier settings.")
                yield headline + "\n" + _("100 networks")
            pause = time.perf_counter() + SLICE_SECONDS
            for _slice in self._training:  # if another cell is chosen, it goes on from here
                if time.perf_counter() > pause:
                    yield None
                    pause = time.perf_counter() + SLICE_SECONDS
            self._show_map(steps)
        cell = ROWS.index(activation), RATES.index(learning_rate)
        self._show_cell(cell)
        yield f"{self._finding(cell)}\n{self._comparison(cell)}"

    @property
    def _has_pictures(self) -> bool:
        return bool(self.captions[0].get_text())

    def _begin(self, data: str, hidden: int, steps: int) -> None:
        X, Y, X_test, Y_test = datasets.split(*datasets.SHAPES[data]())
        self._data = Data.checked(X.astype(np.float32), Y, (X_test, Y_test))
        varied = {"activation": ROWS, "learning_rate": RATES, "seed": SEEDS}
        grid = Grid(self._data.X, varied | {"hidden": hidden, "steps": steps})
        self._batches = Batches(self._data.X, self._data.Y, grid.runs)
        self._training = self._batches.train()
        self._settings, self._is_drawn = (data, hidden, steps), False

    def _show_map(self, steps: int) -> None:
        test = self._data.X_test, self._data.Y_test
        outcomes = self._batches.outcomes
        self._accuracies = np.reshape([each.fit.accuracy(*test) for each in outcomes], SHAPE)
        self.map.show(self._accuracies, np.reshape([each.diverged for each in outcomes], SHAPE))
        for plane in self.planes:
            plane.training.show(*test)  # hollow markers would be lost at this size
        if self._chart.get_xlim() != (0, steps):
            self._chart.set(xlim=(0, steps), xticks=[0, steps // 2, steps])
            self.canvases[1].invalidate()
        self._is_drawn = True

    def _outcomes(self, cell: tuple[int, int]) -> list[Outcome]:
        return [self._batches.outcomes[np.ravel_multi_index((*cell, k), SHAPE)] for k in SEEDS]

    def _show_cell(self, cell: tuple[int, int]) -> None:
        self.frame.set_xy((cell[1] - 0.5, cell[0] - 0.5))
        above = 0
        for seed, outcome in zip(SEEDS, self._outcomes(cell), strict=True):
            self.planes[seed].show(outcome.fit.probability(self.planes[seed].grid))
            caption = f"seed {seed}: {self._accuracies[cell][seed]:.0%}"
            self.captions[seed].set_text(caption + ", diverged" * outcome.diverged)
            steps, costs = cost_spread([outcome.fit.costs])[:2]
            self.curves[seed].set_data(steps, np.minimum(costs, 10 * HIGHEST_COST))
            above += costs.max() > HIGHEST_COST
        self.note.set_text(f"curves that go above the chart: {above}" if above else "")

    def _finding(self, cell: tuple[int, int]) -> str:
        outcomes, X, Y = self._outcomes(cell), self._data.X, self._data.Y
        fits = [outcome.fit for outcome in outcomes]
        low, high = self._accuracies[cell].min(), self._accuracies[cell].max()
        if count := sum(outcome.diverged for outcome in outcomes):
            message = _("{count} of {runs} runs diverged. This learning rate is too large here.")
        elif count := sum(layer_statistics(fit.model, fit.params, X, Y).dead == 1 for fit in fits):
            message = _("In {count} of {runs} runs every hidden unit is dead.")
        elif count := sum(fit.costs[-1] > 1.05 * fit.costs[0] for fit in fits):
            message = _("In {count} of {runs} runs the cost ends above where it began.")
        elif all(np.abs(fit.costs / fit.costs[0] - 1).max() < 0.05 for fit in fits):
            message = _("The cost has hardly moved in any of the {runs} runs.")
        elif round(100 * (high - low)) >= WIDE_SPREAD:
            message = _("The seed matters here: the runs score from {low:.0%} to {high:.0%}.")
        elif low == high:
            message = _("All {runs} seeds score {low:.0%}.")
        else:
            message = _("The seeds score alike: from {low:.0%} to {high:.0%}.")
        return message.format(count=count, runs=len(SEEDS), low=low, high=high)

    def _comparison(self, cell: tuple[int, int]) -> str:
        medians = np.median(self._accuracies, axis=-1)

        def about(message: str, row: Any, column: Any) -> str:
            return message.format(name=ROWS[row], rate=RATES[column], median=medians[row, column])

        here = _("{name} at learning rate {rate:g} has a median test accuracy of {median:.0%}.")
        best = _("The highest is {median:.0%}, for {name} at {rate:g}.")
        if medians[cell] == medians.max():
            best = _("No cell is higher.")
        highest = np.unravel_index(medians.argmax(), medians.shape)
        return sentences(about(here, *cell), about(best, *highest))
