"""The lab of lesson 00: a network trains as the slider moves."""

from collections.abc import Iterator
from typing import Any

from ..translations import _
from . import controls as ui
from .lab import Lab
from .training_scene import TrainingScene

MOST_STEPS = 2000


def teaser() -> Lab:
    """Lesson 00: drag a network through its training."""
    controls = {
        "step": ui.slider(_("step"), 20, 0, MOST_STEPS, 20),
        "data": ui.data(),
    }
    return Lab(lambda: TeaserScene(MOST_STEPS), controls)


class TeaserScene(TrainingScene):
    def show(self, step: int, **settings: Any) -> Iterator[str | None]:
        # At the usual rate some shapes bounce, and this lab has no control to correct that with.
        return super().show(step, learning_rate=0.6, **settings)
