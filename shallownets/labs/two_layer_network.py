"""The lab of lesson 11: the three choices that shape a run."""

from ..translations import _
from . import controls as ui
from .lab import Lab
from .training_scene import TrainingScene

MOST_STEPS = 5000


def two_layer_network() -> Lab:
    """Lesson 11: the learning rate, the activation and the hidden size."""
    controls = {
        "learning_rate": ui.learning_rate(1.2),
        "activation": ui.activation(),
        "hidden": ui.slider(_("hidden units"), 4, 1, 50),
        "step": ui.slider(_("steps"), 2000, 0, MOST_STEPS, 100),
    }
    return Lab(lambda: TrainingScene(MOST_STEPS), controls)
