"""The picture of a run on two-feature data: boundary, costs, accuracies, and the network inside."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from helpers.activations import Activation
from helpers.array_types import Array

from ..plots import (
    BLUE,
    GREEN,
    GREY,
    PURPLE,
    RED,
    Plane,
    UnitTiles,
    Wiring,
    grid_over,
    limits_around,
)
from ..translations import _
from .curve import Curve
from .history import Checkpoint, History, train_in_view
from .lab import Scene
from .run_settings import OWN, RunSettings
from .wording import numbers_line

SHAPE_LIMITS = ((-4.8, 4.8), (-4.8, 4.8))
INPUT_LABELS = {
    "x1^2": "x₁²",
    "x2^2": "x₂²",
    "x1*x2": "x₁x₂",
    "sin(x1)": "sin x₁",
    "sin(x2)": "sin x₂",
}


class TrainingScene(Scene):
    def __init__(
        self,
        most_steps: int,
        inside: bool = False,
        own_data: tuple[Array, Array] | None = None,
        own_activation: Activation | None = None,
    ) -> None:
        lower_row = [(200, 300), (200, 260), (200, 260)] if inside else []
        super().__init__((290, 300), (290, 260), (290, 260), *lower_row)
        self._most_steps, self._has_inside = most_steps, inside
        self._own_data, self._own_activation = own_data, own_activation
        self.run_settings: RunSettings | None = None
        self.history: History
        self.now: Checkpoint
        self.pinned = ""
        self._pinned_until = 0
        self._draw_plane()
        self._draw_charts()
        if inside:
            self._draw_inside()
        self._fit_axis(0)

    def _draw_plane(self) -> None:
        live = self.canvas.live
        left = self.canvas.figure.subplots()
        self.plane = Plane(left, SHAPE_LIMITS, side=80)
        left.set_title("filled: training    hollow: test", fontsize=9.5)
        live(*self.plane.artists)
        self._pinned_boundary = live(left.plot([], [], "--", color=GREY, lw=1.4, zorder=2)[0])

    def _draw_charts(self) -> None:
        self._charts: dict[int, Axes] = {}
        self._curves: list[Curve] = []
        self._pinned_curves: list[Curve] = []
        cost = self._add_chart(1, ylim=(0, 1.2))
        cost.set_title("cost", pad=9)
        accuracy = self._add_chart(2, ylim=(0.3, 1.01))
        accuracy.set_title("accuracy", pad=9)
        accuracy.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        for canvas, ax in zip(self.canvases[1:3], (cost, accuracy), strict=True):
            for label, colour, dashes in (("training", GREEN, "-"), ("test", PURPLE, "--")):
                self._pinned_curves.append(Curve(canvas, ax, GREY, dashes, linewidth=1.2, zorder=1))
                self._curves.append(Curve(canvas, ax, colour, dashes, label=label, key=ax is cost))
            ax.set_xlabel("step")
            canvas.figure.legend(loc="outside lower center", ncols=2, borderpad=0)

    def _add_chart(self, number: int, **settings: Any) -> Axes:
        figure = self.canvases[number].figure
        ax = self._charts[number] = figure.subplots()
        ax.set(**settings)
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.grid()
        # Room for the widest step label, since the layout is fixed after the first picture.
        figure.set_layout_engine("constrained", rect=(0, 0, 0.97, 1))
        return ax

    def _draw_inside(self) -> None:
        left, middle = (canvas.figure.subplots() for canvas in self.canvases[3:5])
        left.set_title("weights (orange +, blue −)", fontsize=9.5)
        middle.set_title("what each hidden unit sees", fontsize=9.5)
        self._wiring = Wiring(left, 2 + len(INPUT_LABELS))
        self._tiles = UnitTiles(middle, 1.8)
        self.canvases[3].live(*self._wiring.artists)
        self.canvases[4].live(*self._tiles.artists)
        ax = self._add_chart(5, yscale="log", ylim=(1e-5, 10))
        ax.set_title("size of each layer's gradient", fontsize=9.5)
        ax.set_yticks([1e-4, 1e-2, 1], ["0.0001", "0.01", "1"])
        ax.minorticks_off()
        self._gradients = [
            Curve(self.canvases[5], ax, colour, dashes, label=label, linewidth=1.5)
            for label, colour, dashes in (("hidden", BLUE, "-"), ("output", RED, "--"))
        ]
        self.canvases[5].figure.legend(loc="outside lower center", ncols=2, borderpad=0)

    def show(self, step: int, **settings: Any) -> Iterator[str | None]:
        features = tuple(name for name in INPUT_LABELS if settings.pop(name, False))
        before = self.run_settings
        self._follow(
            RunSettings(
                **settings,
                features=features,
                own_data=self._own_data,
                own_activation=self._own_activation,
            )
        )
        is_new, has_trained = self.run_settings != before, False
        # The playground is for comparing results. In a lesson, a prompt answer matters more.
        for rough_picture_due in train_in_view([self.history], step, result_first=self._has_inside):
            if rough_picture_due:
                self._show_boundary(step)
                if has_trained:  # the very first picture is the boundary alone, to be quick
                    self._show_curves(step)
            has_trained = True
            yield _("Training…") + f"\n{self._numbers()}" if rough_picture_due else None
        self._show_boundary(step)
        self._show_curves(step)
        finding = self.history.finding(self.now, step < self._most_steps, "hidden" in settings)
        status = f"{finding}\n{self._numbers()}"
        if self._has_inside:
            if is_new:  # the main result need not wait for the lower row
                yield status
            self._show_inside()
        yield status

    def pin(self, on: bool) -> None:
        """Keep the current boundary and curves in grey, or clear them."""
        lines = zip(
            [self.plane.line, *(line for curve in self._curves for line in curve.artists)],
            [
                self._pinned_boundary,
                *(line for curve in self._pinned_curves for line in curve.artists),
            ],
            strict=True,
        )
        for current, pinned in lines:
            pinned.set_data(np.array(current.get_data()) if on else np.empty((2, 0)))
        self.pinned = self._numbers() if on else ""
        self._pinned_until = self.now.step if on else 0

    def _follow(self, run_settings: RunSettings) -> None:
        if run_settings == self.run_settings:
            return
        before, self.run_settings = self.run_settings, None  # stays None if the new settings fail
        if before and before.data_settings == run_settings.data_settings:
            examples = self.history.examples
        else:
            examples = run_settings.examples()
            everything = np.hstack([examples.X_train, examples.X_test])
            limits = limits_around(everything) if run_settings.data == OWN else SHAPE_LIMITS
            if limits != self.plane.limits:
                self.plane.look_at(limits)
                self.canvas.invalidate()
            self.plane.training.show(examples.X_train, examples.Y_train)
            self.plane.test.show(examples.X_test, examples.Y_test)
            self._grid = examples.prepare(self.plane.grid)
            self._tile_grid = examples.prepare(grid_over(limits, 32))
        self.history = History(
            run_settings.make_model(),
            examples,
            run_settings.first_params(),
            run_settings.learning_rate,
        )
        self.run_settings = run_settings

    def _fit_axis(self, step: int) -> None:
        """The step axis grows in a few jumps, because each one redraws the background."""
        needed = max(step, self._pinned_until)
        end = next((end for end in (2000, 5000, 10_000) if end >= needed), 20_000)
        for number, ax in self._charts.items():
            if end != ax.get_xlim()[1]:
                ax.set(xlim=(0, end), xticks=[0, end / 2, end])
                self.canvases[number].invalidate()

    def _show_boundary(self, step: int) -> None:
        self.now = self.history.at(step)
        self.plane.show(self.history.model.probability(self.now.params, self._grid))

    def _show_curves(self, step: int) -> None:
        self._fit_axis(step)
        steps, *scores = self.history.curves(self.now)
        for curve, values in zip(self._curves, scores, strict=True):
            curve.show(steps, values)

    def _show_inside(self) -> None:
        assert self.run_settings is not None
        params = self.now.params
        self._wiring.show(
            self.history.model.weights(params),
            ["x₁", "x₂", *map(INPUT_LABELS.__getitem__, self.run_settings.features)],
        )
        cache = self.history.model.forward(params, self._tile_grid)
        outputs = cache.get("A1", self._tile_grid[:0])
        self._tiles.show(outputs, bounded=self.history.model.activation in ("tanh", "sigmoid"))
        steps, *hidden, output = self.history.gradients(self.now)
        self._gradients[0].show(steps, hidden[0] if hidden else np.full_like(steps, np.nan))
        self._gradients[1].show(steps, output)

    def _numbers(self) -> str:
        cost, test_cost, accuracy, test_accuracy = self.now.scores
        training = _("training: cost {cost:.3g}, accuracy {accuracy:.0%}")
        test = _("test: cost {cost:.3g}, accuracy {accuracy:.0%}")
        parts = [
            _("step {step:,}").format(step=self.now.step),
            training.format(cost=cost, accuracy=accuracy),
        ]
        if not math.isnan(test_accuracy):
            parts.append(test.format(cost=test_cost, accuracy=test_accuracy))
        return numbers_line(*parts)
