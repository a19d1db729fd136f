"""The lab of lesson 01: log loss beside squared error."""

import math

import numpy as np

from helpers import losses
from helpers.array_types import Array

from ..plots import INK, PURPLE, RED
from ..translations import _
from . import controls as ui
from .canvas import HALF
from .lab import Lab, Scene
from .loss_views import HIGHEST_LOSS, written_loss
from .wording import numbers_line


def loss() -> Lab:
    """Lesson 01: one probability against one label, by log loss and by squared error."""
    controls = {
        "a": ui.slider(_("prediction a"), 0.05, 0, 1, 0.01),
        "y": ui.choice(_("label y"), 1, [(_("1 (rain)"), 1), (_("0 (dry)"), 0)]),
    }
    return Lab(LossScene, controls)


class LossScene(Scene):
    def __init__(self) -> None:
        super().__init__((300, HALF), (300, HALF))
        self._along = np.linspace(0.001, 0.999, 250)
        self._curves, self._dots = [], []
        titles = ("log loss", "squared error (a − y)²")
        for canvas, title, colour in zip(self.canvases, titles, (RED, PURPLE), strict=True):
            ax = canvas.figure.subplots()
            ax.set(
                title=title,
                xlabel="prediction a",
                ylabel="penalty",
                xlim=(-0.03, 1.03),
                ylim=(-0.15, HIGHEST_LOSS + 0.2),
            )
            ax.grid()
            self._curves.append(canvas.live(ax.plot([], [], color=colour)[0]))
            self._dots.append(canvas.live(ax.plot([], [], "o", color=INK, markersize=9)[0]))

    @staticmethod
    def _penalties(A: Array, y: int) -> tuple[Array, Array]:
        return losses.loss(A, np.array(y)), (A - y) ** 2

    def show(self, a: float, y: int) -> str:
        log_loss, squared = map(float, self._penalties(np.array(a), y))
        for curve, heights in zip(self._curves, self._penalties(self._along, y), strict=True):
            curve.set_data(self._along, heights)
        for dot, height in zip(self._dots, (log_loss, squared), strict=True):
            dot.set_data([a], [min(height, HIGHEST_LOSS)])
            dot.set_marker("^" if height > HIGHEST_LOSS else "o")
        likelihood = round(math.exp(-log_loss), 10)
        numbers = numbers_line(
            _("probability given to what happened {likelihood:.2f}").format(likelihood=likelihood),
            _("log loss {loss}").format(loss=written_loss(log_loss)),
            _("squared error {error:.4f}").format(error=squared),
        )
        return f"{self._finding(likelihood)}\n{numbers}"

    @staticmethod
    def _finding(likelihood: float) -> str:
        if likelihood == 0:
            return _(
                "Certain and wrong: the log loss is infinite, yet the squared error is only 1."
            )
        if likelihood <= 0.1:
            return _(
                "Confident and wrong: the log loss is large, but the squared error is below 1."
            )
        if likelihood < 0.5:
            return _("On the wrong side of 0.5: both penalties are higher than at a = 0.5.")
        if likelihood == 0.5:
            return _("Undecided: the log loss is log 2, whichever label comes.")
        if likelihood < 1:
            return _("On the correct side of 0.5: both penalties shrink as a nears y.")
        return _("Certain and right: both penalties are zero.")
