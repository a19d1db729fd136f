"""The lab of lesson 08: what each hidden unit adds to the output."""

import functools

import numpy as np

from helpers import network
from helpers.array_types import Array
from helpers.model import Model
from helpers.training import train_network

from ..datasets import flower
from ..plots import (
    PURPLE,
    SIGNED,
    Heatmap,
    Plane,
    grid_over,
    half_way_line,
)
from ..translations import _
from . import controls as ui
from .canvas import HALF
from .lab import Lab, Scene
from .training_scene import SHAPE_LIMITS
from .wording import numbers_line


def hidden_units() -> Lab:
    """Lesson 08: change one unit of a trained network, and see the output follow."""
    controls = {
        "unit": ui.slider(_("unit"), 1, 1, 4),
        "turn": ui.slider(_("turn it (°)"), 0, -90, 90, 5),
        "shift": ui.slider(_("add to its b"), 0.0, -10, 10, 0.5, digits=1),
        "vote": ui.slider(_("its vote ×"), 1.0, -1, 2, 0.1, digits=1),
    }
    return Lab(HiddenUnitsScene, controls)


@functools.cache
def _trained_on_the_flower() -> dict[str, Array]:
    return train_network(*flower(), seed=2).params


class HiddenUnitsScene(Scene):
    def __init__(self) -> None:
        super().__init__((330, HALF), (330, HALF))
        self._X, self._Y = flower()
        self._trained = _trained_on_the_flower()
        output = self.canvases[1].figure.subplots()
        self._plane = Plane(output, SHAPE_LIMITS, side=80)
        self._plane.training.show(self._X, self._Y)
        output.set_title("the output ŷ adds up their votes")
        live = self.canvases[1].live
        live(*self._plane.artists)
        self._fold = live(output.plot([], [], "--", color=PURPLE, linewidth=2.5, zorder=4)[0])
        self._grid = grid_over(SHAPE_LIMITS, 48)
        self._tiles, self._frames, self._titles = [], [], []
        live = self.canvas.live
        for ax in self.canvas.figure.subplots(2, 2).flat:
            ax.set(xticks=[], yticks=[], box_aspect=1, xlim=(0, 1), ylim=(0, 1))
            ax.set_title(" ", fontsize=10)  # keeps room for the live one
            self._titles.append(self.canvas.caption(ax.text(0.5, 1.06, "", ha="center", size=10)))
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
            self._titles[number].set_text(
                numbers_line(f"unit {number + 1}, vote {params['W2'][0, number]:+z.1f}")
            )
        self._fold.set_data(half_way_line(inside["Z1"][k].reshape(48, 48), SHAPE_LIMITS, level=0))
        self._plane.show(network.forward(params, self._plane.grid)["A2"])
        before, after = (
            Model("tanh").score(each, self._X, self._Y).accuracy for each in (self._trained, params)
        )
        if (turn, shift, vote) == (0, 0, 1):
            finding = _(
                "Unit {unit} sees only which side of the dashed line a point is on, and how far."
            )
        elif vote == 0:
            finding = _(
                "Unit {unit} is silenced. Accuracy was {before:.0%}, and is now {after:.0%}."
            )
        else:
            finding = _(
                "Unit {unit} is changed. Accuracy was {before:.0%}, and is now {after:.0%}."
            )
        (w1, w2), b = params["W1"][k], params["b1"][k, 0]
        numbers = numbers_line(
            f"a = tanh({w1:.2f} x₁ {w2:+.2f} x₂ {b:+.2f})",
            _("vote {vote:+z.2f}").format(vote=params["W2"][0, k]),
            _("accuracy {accuracy:.0%}").format(accuracy=after),
        )
        return f"{finding.format(unit=unit, before=before, after=after)}\n{numbers}"
