"""The labs of lessons 00, 08, 10 and 11, which train a network on two-feature data."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import network
from .._types import Array
from ..activations import sigmoid
from ..datasets import SHAPES, flower
from ..plots.heatmap import Heatmap
from ..plots.plane import Plane, grid_over, half_way_line
from ..plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, SIGNED
from ..training import train_network
from . import controls as ui
from . import diagnosis
from .history import History, Moment
from .lab import Lab, Scene
from .recipe import Recipe
from .training_scene import SHAPE_LIMITS, TrainingScene, train_in_view


def teaser() -> Lab:
    """Lesson 00: drag a network through its training."""
    controls = {
        "step": ui.slider("step", 20, 0, 2000, 20),
        "data": ui.choice("data", "flower", list(SHAPES)),
    }
    return Lab(TeaserScene, controls)


def two_layer_network() -> Lab:
    """Lesson 11: the learning rate, the activation and the hidden size."""
    controls = {
        "learning_rate": ui.learning_rate(1.2),
        "activation": ui.activation(),
        "hidden": ui.slider("hidden units", 4, 1, 50),
        "step": ui.slider("steps", 2000, 0, 5000, 100),
    }
    return Lab(TrainingScene, controls)


def hidden_units() -> Lab:
    """Lesson 08: change one unit of a trained network, and see the output follow."""
    controls = {
        "unit": ui.slider("unit", 1, 1, 4),
        "turn": ui.slider("turn it (°)", 0, -90, 90, 5),
        "shift": ui.slider("add to its b", 0.0, -10, 10, 0.5, digits=1),
        "vote": ui.slider("its vote ×", 1.0, -1, 2, 0.1, digits=1),
    }
    return Lab(HiddenUnitsScene, controls)


def initialization() -> Lab:
    """Lesson 10: the same network trained from four different starts."""
    controls = {
        "step": ui.slider("step", 1000, 0, 2000, 50),
        "activation": ui.activation(),
        "large": ui.stops("large scale", 30, [1, 3, 10, 30, 100]),
        "seed": ui.slider("seed", 2, 0, 20),
    }
    return Lab(InitializationScene, controls)


class TeaserScene(TrainingScene):
    def show(self, step: int, **settings: Any) -> Iterator[str | None]:
        # At the usual rate some shapes bounce, and this lab has no control to mend that with.
        return super().show(step, learning_rate=0.6, **settings)


@functools.cache
def _trained_on_the_flower() -> dict[str, Array]:
    return train_network(*flower(), seed=2).params


class HiddenUnitsScene(Scene):
    def __init__(self) -> None:
        super().__init__(330)
        self._X, self._Y = flower()
        self._trained = _trained_on_the_flower()
        axes = self.canvas.figure.subplot_mosaic("12O;34O", width_ratios=[1, 1, 2.1])
        self._plane = Plane(axes["O"], SHAPE_LIMITS, side=80)
        self._plane.training.show(self._X, self._Y)
        axes["O"].set_title("the output ŷ adds up their votes")
        live = self.canvas.live
        live(*self._plane.artists)
        self._fold = live(axes["O"].plot([], [], "--", color=PURPLE, linewidth=2.5, zorder=4)[0])
        self._grid = grid_over(SHAPE_LIMITS, 48)
        self._tiles, self._frames = [], []
        for number, name in enumerate("1234"):
            ax = axes[name]
            ax.set(xticks=[], yticks=[], box_aspect=1, xlim=(0, 1), ylim=(0, 1))
            ax.set_title(f"unit {name}, vote {self._trained['W2'][0, number]:+.1f}", fontsize=10)
            self._tiles.append(live(Heatmap(ax, SIGNED)))
            frame = ax.plot([0, 1, 1, 0, 0], [0, 0, 1, 1, 0], color=PURPLE, lw=4, clip_on=False)
            self._frames.append(live(frame[0]))

    def show(self, unit: int, turn: float, shift: float, vote: float) -> str:
        k, angle = unit - 1, np.radians(turn)
        params = {name: value.copy() for name, value in self._trained.items()}
        rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        params["W1"][k] = rotation @ params["W1"][k]
        params["b1"][k] += shift
        params["W2"][0, k] *= vote
        inside = network.forward(params, self._grid)
        for number, (tile, frame) in enumerate(zip(self._tiles, self._frames, strict=True)):
            tile.set_values((inside["A1"][number].reshape(48, 48) + 1) / 2)
            frame.set_visible(number == k)
        self._fold.set_data(half_way_line(inside["Z1"][k].reshape(48, 48), SHAPE_LIMITS, level=0))
        self._plane.show(network.forward(params, self._plane.grid)["A2"])
        before, after = (
            np.mean((network.forward(each, self._X)["A2"] > 0.5) == self._Y)
            for each in (self._trained, params)
        )
        if (turn, shift, vote) == (0, 0, 1):
            finding = (
                f"Unit {unit} sees only which side of the dashed line a point is on, and how far."
            )
        else:
            change = "has silenced" if vote == 0 else "has changed"
            finding = f"This {change} unit {unit}: accuracy goes from {before:.0%} to {after:.0%}."
        (w1, w2), b = params["W1"][k], params["b1"][k, 0]
        formula = f"a = tanh({w1:.2f} x₁ {w2:+.2f} x₂ {b:+.2f})"
        return f"{finding}\n{formula}  ·  vote {params['W2'][0, k]:+z.2f}  ·  accuracy {after:.0%}"


class InitializationScene(Scene):
    STARTS = ("zeros", "all 0.5", "small random", "large random")

    def __init__(self) -> None:
        super().__init__(330)
        self._examples = Recipe(test_share=0).examples()
        self._settings: tuple[str, float, int] | None = None
        self._histories: list[History] = []
        self._planes, self._curves = [], []
        top, bottom = self.canvas.figure.subplots(2, 4, height_ratios=[1.9, 1], sharey="row")
        for start, colour, upper, lower in zip(
            self.STARTS, (INK, BLUE, GREEN, ORANGE), top, bottom, strict=True
        ):
            plane = Plane(upper, SHAPE_LIMITS, side=48, marker_size=3.5)
            plane.training.show(self._examples.X_train, self._examples.Y_train)
            upper.set(title=start, xticks=[], yticks=[], xlabel="", ylabel="")
            lower.set(xlim=(0, 2000), ylim=(0, 1.55), xticks=[0, 1000], xlabel="step")
            lower.grid()
            self._planes.append(plane)
            # The dot on the end is all that there is to see at step 0.
            (curve,) = lower.plot([], [], "o-", color=colour, markersize=5, markevery=[-1])
            self._curves.append(self.canvas.live(curve, *plane.artists))
        bottom[0].set_ylabel("cost")
        self._grid = self._examples.prepare(self._planes[0].grid)

    def show(self, step: int, activation: str, large: float, seed: int) -> Iterator[str | None]:
        if self._settings != (activation, large, seed):
            zeros = network.initialize(2, 4, 0)
            constant = zeros | {name: zeros[name] + 0.5 for name in ("W1", "W2")}
            drawn = [network.initialize(2, 4, scale, seed) for scale in (0.01, large)]
            self._histories = [
                History(self._examples, params, Recipe.learning_rate, activation)
                for params in (zeros, constant, *drawn)
            ]
            self._settings = (activation, large, seed)
        for rough_picture_due in train_in_view(self._histories, step):
            yield f"Training…\n{self._draw(self._at(step))}" if rough_picture_due else None
        moments = self._at(step)
        yield f"{self._finding(moments)}\n{self._draw(moments)}"

    def _at(self, step: int) -> dict[str, Moment]:
        return dict(zip(self.STARTS, (each.at(step) for each in self._histories), strict=True))

    def _draw(self, moments: dict[str, Moment]) -> str:
        scores = []
        for (start, now), history, plane, curve in zip(
            moments.items(), self._histories, self._planes, self._curves, strict=True
        ):
            plane.show(sigmoid(history.model.z(now.params, self._grid)))
            steps, costs, *_ = history.curves(now)
            # A high cost leaves the chart: held at its top edge, it would look like a plateau.
            curve.set_data(steps, np.minimum(costs, 100))
            scores.append(f"{start}: {now.scores[0]:.2f}, {now.scores[2]:.0%}")
        return "cost, accuracy  ·  " + "  ·  ".join(scores)

    @staticmethod
    def _finding(moments: dict[str, Moment]) -> str:
        same = [start for start, now in moments.items() if diagnosis.identical_units(now.params)]
        symmetric = f"Identical units: {', '.join(same)}. " if same else ""
        # Compared as the status prints them, so that no start wins by a margin nobody can see.
        costs = {start: round(now.scores[0], 2) for start, now in moments.items()}
        lowest = np.nanmin(list(costs.values()))
        best = [start for start, cost in costs.items() if cost == lowest]
        verdict = "Lowest cost" if len(best) == 1 else "Joint lowest cost"
        return f"{symmetric}{verdict}: {', '.join(best)}."
