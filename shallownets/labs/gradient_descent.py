"""The lab of lesson 04: the path that gradient descent takes over the cost contours."""

import numpy as np

from helpers.array_types import Array, Arrays
from helpers.descent import descend
from helpers.door import unchecked
from helpers.model import Model, cost_from_z

from ..datasets import study_hours
from ..plots import GREEN, GREY, INK, Points, Trail, cost_contours
from ..translations import _
from . import controls as ui
from .best_fit import CLOSE_ENOUGH, lowest_cost
from .curve import Curve
from .diagnosis import NOT_STARTED
from .lab import Lab, Scene
from .wording import numbers_line

MOST_STEPS = 100


def gradient_descent() -> Lab:
    """Lesson 04: the learning rate makes a descent crawl, converge, oscillate or blow up."""
    controls = {
        "learning_rate": ui.learning_rate(1.0, 0.01, 100),
        "steps": ui.slider(_("steps"), MOST_STEPS, 0, MOST_STEPS),
        "w": ui.slider(_("starting w"), 0.0, -1.5, 3.5, 0.25),
        "b": ui.slider(_("starting b"), 0.0, -4.5, 0.5, 0.25),
    }
    return Lab(DescentScene, controls)


class DescentScene(Scene):
    def __init__(self) -> None:
        super().__init__((300, 310), (300, 255), (300, 255))
        self._X, self._Y = study_hours()
        self._model = Model()
        self._hours = np.linspace(0, 4.5, 60)[None]
        land, chart, fit = self.add_axes()

        cost_contours(self._X, self._Y, title="the path, from □ to ○", ax=land)
        self._trail = Trail(land)
        self.canvas.live(*self._trail.artists)

        chart.set(xlim=(-2, MOST_STEPS + 2), ylim=(0.48, 1), xlabel="step")
        chart.set_title("cost", pad=9)
        chart.axhline(lowest_cost(), color=GREY, linestyle=":", linewidth=1.2)
        chart.text(0, 0.497, "lowest possible", color=GREY, size=9)
        self._costs = Curve(self.canvases[1], chart, GREEN, key=True, linewidth=1.3)

        Points(fit, size=8).show(np.vstack([self._X, self._Y]), self._Y)
        fit.set(xlim=(0, 4.5), ylim=(-0.06, 1.06), xlabel="hours", title="chance of a pass, at ○")
        self._curve = self.canvases[2].live(fit.plot([], [], color=INK)[0])

    def show(self, learning_rate: float, steps: int, w: float, b: float) -> str:
        visited, costs = self._walk({"w": np.array([[w]]), "b": b}, learning_rate, steps + 1)
        params, costs, next_cost = visited[steps], costs[:-1], costs[-1]
        path = np.array([(each["w"].item(), each["b"]) for each in visited[:-1]])
        self._trail.show(path)
        self._costs.show(np.arange(steps + 1), costs)
        self._curve.set_data(self._hours[0], self._model.probability(params, self._hours)[0])
        numbers = numbers_line(
            _("step {step:,}").format(step=steps),
            f"w = {path[-1, 0]:z.2f}, b = {path[-1, 1]:z.2f}",
            _("cost {first:.3f} → {last:.3f}").format(first=costs[0], last=costs[-1]),
            _("lowest possible {cost:.3f}").format(cost=lowest_cost()),
        )
        return f"{_finding(path, costs, next_cost)}\n{numbers}"

    @unchecked
    def _walk(self, start: Arrays, learning_rate: float, steps: int) -> tuple[list[Arrays], Array]:
        """The parameters and the cost at the start and after each step."""
        both_passes = self._model.both_passes(self._X, self._Y)
        visited = []

        def noting_the_place(params: Arrays) -> tuple[Array, Arrays]:
            visited.append(params)
            return both_passes(params)

        history = descend(noting_the_place, start, learning_rate, steps + 1)[1]
        return visited, cost_from_z(np.concatenate(history), self._Y)


def _finding(path: Array, costs: Array, next_cost: float) -> str:
    if len(costs) == 1:
        return _(NOT_STARTED)
    gap = costs[-1] - lowest_cost()
    moves = np.diff(path, axis=0)
    turned_back = np.sum(moves[1:] * moves[:-1], axis=1) < 0
    recent = costs[-21:]
    if recent[1:].mean() > 2 * max(costs[0], np.log(2)) and costs[-1] > costs[0]:
        message = _("Diverging: the steps are so large that the cost has reached {cost:.1f}.")
        return message.format(cost=costs.max())
    if np.diff(recent).max() > 1e-6:
        return _("Oscillating: some steps overshoot the valley floor, and raise the cost.")
    if gap < CLOSE_ENOUGH:
        if turned_back.sum() > 3:
            return _("Converged: the path zigzagged, but has reached the bottom of the valley.")
        return _("Converged: the path has reached the bottom of the valley.")
    if next_cost > costs[-1]:
        return _("Overshooting: the last step lowered the cost, but the next one will raise it.")
    if turned_back[-1:].any():
        return _("Zigzagging: the steps cross the valley floor, but the cost is falling.")
    if costs[-2] - costs[-1] < 0.01 * gap:
        return _("Slow: the cost is falling, but the last step closed under 1% of the gap.")
    return _("Descending: the cost is falling, and the next step will lower it again.")
