"""The playground: every setting of a run, with play, rewind, pinning and experiments."""

import contextlib
import functools
import html
import time
from dataclasses import asdict
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.activations import Activation
from helpers.array_types import Array, Arrays
from helpers.fit import Fit
from helpers.model_checks import check_activation

from ..plots import two_features
from ..translations import N_, _
from . import controls as ui
from . import playground_code
from .lab import Lab
from .run_settings import LOGISTIC, NETWORK, OWN, RunSettings
from .training_scene import INPUT_LABELS, TrainingScene
from .wording import listed, numbers_line

MOST_EXAMPLES = 10_000
MOST_STEPS = 20_000
STEPS_PER_PICTURE = 25
SECONDS_PER_PICTURE = 1 / 20

# Each experiment lists how it differs from the opening settings.
EXPERIMENTS: dict[str, dict[str, Any]] = {
    N_("symmetry never breaks"): {"scale": 0},
    N_("ReLUs die"): {"data": "circles", "activation": "relu", "learning_rate": 7.57},
    N_("sigmoid saturates"): {"activation": "sigmoid", "scale": 10, "learning_rate": 0.12},
    N_("step too large"): {"learning_rate": 30.1},
    N_("overfitting"): {
        "hidden": 40,
        "noise": 0.4,
        "test_share": 0.8,
        "scale": 0.1,
        "learning_rate": 0.301,
        "step": 5000,
    },
    N_("XOR made linear"): {"data": "xor", "model": LOGISTIC, "x1*x2": True},
}


def playground(
    X: Any = None, Y: Any = None, activation: Any = "tanh", **settings: Any
) -> "Playground":
    """Train either model and watch every part of it.

    Pass X of shape (2, m) and Y for your own data, and `activation=(g, slope)` for your own
    activation. Other keywords, such as `learning_rate=0.3`, are the opening settings.
    The result's `fit` is the model on show, and its `code` repeats the run.
    """
    if (X is None) != (Y is None):
        raise ValueError(_("Pass both X and Y to use your own data, or neither."))
    own_data = None
    if X is not None:
        X, Y = two_features(X, Y)
        if Y.size > MOST_EXAMPLES:
            message = _(
                "The playground takes up to {most:,} examples, but X has {count:,}. "
                "Pass a sample, such as X[:, ::10] and Y[:, ::10], or use helpers.train_network."
            )
            raise ValueError(message.format(most=MOST_EXAMPLES, count=Y.size))
        own_data = X.copy(), Y.copy()
    return Playground(own_data, check_activation(activation), settings)


playground.given = playground_code.given  # type: ignore[attr-defined]


class Playground(Lab):
    scene: TrainingScene

    def __init__(
        self,
        own_data: tuple[Array, Array] | None,
        activation: str | Activation,
        settings: dict[str, Any],
    ) -> None:
        own_activation = None if isinstance(activation, str) else activation
        controls = _controls(
            own_data is not None, activation if isinstance(activation, str) else OWN
        )
        ui.set_values(controls, settings)
        self.playing = False
        self._picture_due = 0.0
        self.buttons = {
            "play": ui.button(_("play"), self._toggle_play, "64px"),
            "step": ui.button(_("one step"), self.step),
            "reset": ui.button(_("reset"), self.reset),
            "pin": ui.button(_("pin this run"), self._toggle_pin, "96px"),
            **{
                name: ui.button(_(name), functools.partial(self.experiment, name))
                for name in EXPERIMENTS
            },
        }
        self.buttons["play"].button_style = "primary"
        self._pinned_line = widgets.HTML(layout={"min_height": "28px"})
        self._details = [widgets.HTML(), widgets.HTML()]
        self._drawers = widgets.Accordion(self._details, selected_index=None)
        self._drawers.set_title(0, _("Exact weights and biases"))
        self._drawers.set_title(1, _("Code that repeats this run"))
        self._drawers.selected_index = None
        self._drawers.observe(lambda _change: self._fill_drawer(), "selected_index")
        super().__init__(
            functools.partial(TrainingScene, MOST_STEPS, True, own_data, own_activation),
            controls,
            above=self._arrange(controls),
            below=[self._pinned_line, self._drawers],
        )
        # So that code saved in a notebook works after Run All. A faulty activation has a status.
        playground_code.remember(own_data, None)
        with contextlib.suppress(Exception):
            playground_code.remember(None, own_activation)

    @property
    def fit(self) -> Fit:
        """The model on show. It takes the two raw features, whatever inputs were added."""
        self._require_a_result()
        return self.scene.history.fit(self.scene.now)

    @property
    def code(self) -> str:
        """Code that trains the same model, prints its scores, and changes no variable."""
        self._require_a_result()
        assert self.scene.run_settings is not None
        return playground_code.code(self.scene.run_settings, self.scene.now.step)

    def play(self) -> None:
        self.playing = True
        self.buttons["play"].description = _("pause")
        if self.controls["step"].value == MOST_STEPS:
            self.controls["step"].value = 0
        else:
            self._next_picture()

    def pause(self) -> None:
        self.playing = False
        self.buttons["play"].description = _("play")

    def step(self) -> None:
        self.pause()
        self.controls["step"].value += 1

    def reset(self) -> None:
        """Go back to step 0, keeping the settings."""
        self.pause()
        self.controls["step"].value = 0

    def experiment(self, name: str) -> None:
        self.pause()
        opening = {
            key: value for key, value in asdict(RunSettings()).items() if key in self.controls
        }
        self.set(
            **opening | dict.fromkeys(INPUT_LABELS, False) | {"step": 2000} | EXPERIMENTS[name]
        )

    def settled(self) -> None:
        settings = self.settings
        for name in ("hidden", "activation", "scale", "seed"):
            self.controls[name].disabled = not self.scene.history.model.has_hidden_layer
        self.controls["noise"].disabled = settings["data"] == OWN
        self._fill_drawer()
        if settings["step"] == MOST_STEPS or self.scene.history.has_overflowed(self.scene.now):
            self.pause()
        wait = max(self._picture_due - time.perf_counter(), 0.002)
        if self.playing and not self.later(wait, self._next_picture):
            self.pause()

    def _next_picture(self) -> None:
        if self.playing:
            self._picture_due = time.perf_counter() + SECONDS_PER_PICTURE
            self.controls["step"].value += STEPS_PER_PICTURE

    def _toggle_play(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def _toggle_pin(self) -> None:
        self.finish()
        scene = self.scene
        if self.error:
            return
        scene.pin(not scene.pinned)
        self.buttons["pin"].description = _("unpin") if scene.pinned else _("pin this run")
        run = _("Pinned in grey: {settings}").format(settings=self._describe_run())
        self._pinned_line.value = (
            html.escape(numbers_line(run, scene.pinned)) if scene.pinned else ""
        )
        self.refresh()

    def _describe_run(self) -> str:
        return listed(
            ui.describe(control)
            for name, control in self.controls.items()
            if name != "step" and not control.disabled and control.value is not False
        )

    def _require_a_result(self) -> None:
        self.finish()
        if self.error is not None:
            message = _("The current settings gave no model: {error}")
            raise ValueError(message.format(error=self.error))

    def _fill_drawer(self) -> None:
        opened, run_settings = self._drawers.selected_index, self.scene.run_settings
        if opened is not None and run_settings is not None and self.error is None:
            now = self.scene.now
            text = playground_code.code(run_settings, now.step) if opened else _listing(now.params)
            style = "line-height:1.35;height:22em;overflow:auto;white-space:pre;margin:0"
            self._details[opened].value = f'<pre style="{style}">{html.escape(text)}</pre>'

    def _arrange(self, controls: dict[str, widgets.Widget]) -> list[widgets.Widget]:
        scale = ui.with_number_box(controls["scale"], lambda value: self.set(scale=value))
        shown = controls | {"scale": scale}
        main = [control for name, control in shown.items() if name not in (*INPUT_LABELS, "step")]
        ticks = [controls[name] for name in INPUT_LABELS]
        for tick in ticks:
            tick.layout.margin = "2px 12px 2px 2px"
        controls["step"].layout.flex = "1 1 260px"
        controls["step"].style.description_width = "40px"
        buttons = list(self.buttons.values())
        return [
            ui.row([widgets.Label(_("try")), *buttons[4:]]),
            ui.grid(main, narrowest=255),
            ui.row(
                [widgets.Label(_("extra inputs"), layout={"margin": "2px 10px 2px 20px"}), *ticks]
            ),
            ui.row([*buttons[:4], controls["step"]]),
        ]


def _controls(has_own_data: bool, activation: str) -> dict[str, widgets.Widget]:
    opening = RunSettings()
    return {
        "data": ui.data([OWN] if has_own_data else []),
        "noise": ui.slider(_("noise"), opening.noise, 0, 1, 0.05),
        "test_share": ui.slider(_("test share"), opening.test_share, 0, 0.9, 0.05),
        "model": ui.choice(_("model"), NETWORK, ui.translated([NETWORK, LOGISTIC])),
        "hidden": ui.slider(_("hidden units"), opening.hidden, 1, 50),
        "activation": ui.activation(activation, [OWN] if activation == OWN else []),
        "learning_rate": ui.learning_rate(opening.learning_rate),
        "scale": ui.open_stops(
            _("initial scale"), opening.scale, [0, 0.001, 0.01, 0.1, 0.3, 1, 3, 10, 30]
        ),
        "seed": ui.slider(_("seed"), opening.seed, 0, 20),
        **{name: ui.tick(label) for name, label in INPUT_LABELS.items()},
        "step": ui.slider(_("step"), 2000, 0, MOST_STEPS),
    }


def _listing(params: Arrays) -> str:
    digits: Any = {"floatmode": "unique", "max_line_width": 88, "threshold": 1000}
    return "\n".join(
        f"{name} = " + np.array2string(np.asarray(value), prefix=f"{name} = ", **digits)
        for name, value in params.items()
    )
