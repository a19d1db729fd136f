"""The lab of lesson 09, which steps through both passes of a small network."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from helpers.activations import ACTIVATIONS

from ..datasets import small_network
from ..plots import GREEN, GREY, PURPLE, Block, Equation, draw_units
from ..translations import _
from . import controls as ui
from .backpropagation_steps import FORWARD, STEPS, arithmetic, every_number, parts
from .canvas import HALF, WIDTH
from .lab import Lab, Scene
from .wording import sentences

_PLACES = {
    **{name: (k, 2) for k, name in enumerate(["X", "Z1", "A1", "Z2", "A2", "J"])},
    **{name: (k, 1) for k, name in enumerate(["slopes", "dZ1", "dA1", "dZ2"])},
    **{"dW1": (0.6, 0), "db1": (1.4, 0), "dW2": (2.6, 0), "db2": (3.4, 0)},
}
_ROUTES = (
    "X Z1 A1 Z2 A2 J",
    "A2 dZ2 dA1 dZ1 dW1",
    "Z1 slopes dZ1 db1",
    "dZ2 dW2",
    "dZ2 db2",
)
_SHEETS = (497, WIDTH - 497)  # pixels: the equation is in two parts, so that a phone can stack them
_BOX = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.39, 0.27)


def backpropagation() -> Lab:
    """Lesson 09: every number of the forward and backward passes, one formula at a time."""
    step = ui.slider(_("step number"), 12, 1, len(STEPS))
    controls = {
        "step": step,
        "row": ui.slider(_("row"), 2, 1, 3),
        "column": ui.slider(_("column"), 1, 1, 4),
        "activation": ui.activation(),
    }

    def move(by: int) -> None:
        step.value += by  # the slider stops at its own ends

    buttons = [ui.button(_("← back"), lambda: move(-1)), ui.button(_("next →"), lambda: move(1))]
    step.layout.flex = "1 1 260px"
    above = [ui.row([*buttons, step]), ui.grid(list(controls.values())[1:], narrowest=250)]
    return Lab(BackpropagationScene, controls, above)


def _in_two(equation: list[Block | str]) -> tuple[list[Block | str], list[Block | str]]:
    """Cut where both parts fit and the whole is nearest to the middle."""

    def off_centre(cut: int) -> float:
        left, right = Equation.width(equation[:cut]), Equation.width(equation[cut:])
        fits = left < _SHEETS[0] and right < _SHEETS[1]
        return abs(_SHEETS[0] + (right - left - WIDTH) / 2) if fits else np.inf

    last_matrix = max(k for k, part in enumerate(equation) if isinstance(part, Block))
    cut = min(range(2, last_matrix + 1), key=off_centre)
    return equation[:cut], equation[cut:]


class BackpropagationScene(Scene):
    def __init__(self) -> None:
        super().__init__((140, HALF), (140, HALF), *((160, width) for width in _SHEETS))
        self._numbers = {name: every_number(*small_network(), name) for name in ACTIVATIONS}
        for canvas in self.canvases:
            canvas.figure.set_layout_engine("none")
        network, route, *sheets = (canvas.figure.add_axes((0, 0, 1, 1)) for canvas in self.canvases)
        network.set_position((0.2, 0.02, 0.6, 0.96))
        self._draw_network(network)
        self._draw_route(route)
        self._equations = [Equation(sheet) for sheet in sheets]
        ranges = (-_SHEETS[0], 0), (0, _SHEETS[1])
        for sheet, xlim in zip(sheets, ranges, strict=True):
            sheet.set(xlim=xlim, ylim=(-80, 80))
            sheet.set_axis_off()
        self.canvases[0].live(self._wires, self._ring)
        self.canvases[1].live(self._boxes)
        for canvas, equation in zip(self.canvases[2:], self._equations, strict=True):
            canvas.live(*equation.artists)

    def _draw_network(self, ax: Axes) -> None:
        ax.set(xlim=(-0.25, 2.25), ylim=(-0.52, 0.52))
        self._units = draw_units(ax, (2, 3, 1), diameter=20)
        names = ["x₁", "x₂", "1", "2", "3", "ŷ"]
        for (x, y), name in zip(np.vstack(self._units), names, strict=True):
            ax.text(x, y, name, ha="center", va="center")
        self._wires = LineCollection([], linewidths=3.5)
        ax.add_collection(self._wires, autolim=False)
        (self._ring,) = ax.plot([], [], "o", markersize=22, fillstyle="none", markeredgewidth=3)

    def _draw_route(self, ax: Axes) -> None:
        ax.set(xlim=(-0.45, 5.45), ylim=(-0.45, 2.45))
        ax.set_axis_off()
        for name, (x, y) in _PLACES.items():
            ax.text(x, y, name, ha="center", va="center", size=9, family="DejaVu Sans Mono")
        frames = [_BOX + place for place in _PLACES.values()]
        ax.add_collection(PolyCollection(frames, facecolors="white", edgecolors=GREY, zorder=2))
        for route in _ROUTES:
            stops = np.array([_PLACES[name] for name in route.split()])
            arrow: Any = {"arrowstyle": "->", "color": GREY, "shrinkA": 0, "shrinkB": 0}
            for start, end in zip(stops, stops[1:], strict=False):
                inside = (end - start) / np.max(np.abs(end - start) / _BOX[2])
                ax.annotate("", end - inside, start + inside, arrowprops=arrow)
        self._boxes = PolyCollection([])
        ax.add_collection(self._boxes, autolim=False)

    def show(self, step: int, row: int, column: int, activation: str) -> str:
        now, numbers = STEPS[step - 1], self._numbers[activation]
        rows, columns = numbers[now.result].shape
        j, k = min(row, rows) - 1, min(column, columns) - 1
        direction, colour = (
            (_("Forward: {formula}."), GREEN)
            if now in FORWARD
            else (_("Backward: {formula}."), PURPLE)
        )
        first, second = _in_two(parts(now, numbers, j, k))
        self._equations[0].show(first, -2 - Equation.width(first), colour)
        self._equations[1].show(second, 2, colour)
        self._mark_units(now.result, j, k, colour)
        done = STEPS[:step]
        self._boxes.set_verts([_BOX + _PLACES[each.result] for each in done])
        self._boxes.set_facecolor([(GREEN if each in FORWARD else PURPLE, 0.2) for each in done])
        self._boxes.set_linewidth([0] * (step - 1) + [3])
        self._boxes.set_edgecolor(colour)
        formula = now.formula.replace("( ", "(").replace(" )", ")").replace(" ,", ",")
        formula = formula.replace(" /m", "/m").replace("/m", " / m")
        entry = _("Row {row}, column {column}: {arithmetic}").format(
            row=j + 1, column=k + 1, arithmetic=arithmetic(now, numbers, j, k, activation)
        )
        return f"{sentences(direction.format(formula=formula), _(now.meaning))}\n{entry}"

    def _mark_units(self, result: str, j: int, k: int, colour: str) -> None:
        """Ring the unit that the entry belongs to, and thicken the weights that it concerns."""
        inputs, hidden, (output,) = self._units
        unit = output if result[-1] in "2J" else hidden[j]
        sources = {
            "Z1": inputs,
            "Z2": hidden,
            "dW2": hidden[k : k + 1],
            "dA1": output[None],
            "dW1": inputs[k : k + 1],
        }.get(result, inputs[:0])
        # The wires stop short of the circles, which are drawn only once.
        self._wires.set_segments([np.linspace(source, unit, 7)[[1, -2]] for source in sources])
        self._wires.set_color(colour)
        self._ring.set_data(unit[:, None])
        self._ring.set_color(colour)
