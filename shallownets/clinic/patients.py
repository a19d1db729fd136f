"""Training runs with one planted fault each, for a learner to examine and to treat."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers import network
from helpers.activations import ACTIVATIONS, LINEAR
from helpers.array_types import Array, Arrays
from helpers.checks import check, whole_number
from helpers.gradient_check import check_gradients
from helpers.model import Model
from helpers.run import Run

from ..translations import _
from .faults import CASES, FAULTS, choices, recognise

STEPS = 2000
_NO_SQUARE = ACTIVATIONS["tanh"]._replace(slope=lambda z, a: 1 - a)


@dataclass(frozen=True)
class Settings:
    """A healthy run."""

    learning_rate: float = 0.6
    hidden: int = 6
    scale: float = 0.01
    seed: int = 2
    stretch: float = 1.0
    examples: int | None = None
    twins: bool = False
    linear: bool = False
    wrong_slope: bool = False


def _keep_twins(params: Arrays) -> None:
    """Twins stay twins in exact arithmetic, but a matrix product may round its rows differently."""
    for units in (params["W1"], params["b1"], params["W2"].T):
        units[1:] = units[0]


class Patient:
    """A finished run: its data, its `start`, and its `fit`. The settings are for you to infer."""

    def __init__(self, data: tuple[Array, ...], settings: Settings) -> None:
        self._data, self._settings = data, settings
        X, Y, X_val, self.Y_val = data
        units = np.ones((len(X), 1))
        units[-1] = settings.stretch
        chosen = np.random.RandomState(0).permutation(Y.size)[: settings.examples]
        self.X, self.Y, self.X_val = (X * units)[:, chosen], Y[:, chosen], X_val * units
        self.start = network.initialize(len(X), settings.hidden, settings.scale, seed=settings.seed)
        if settings.twins:
            self.start |= {name: np.full_like(self.start[name], 0.1) for name in ("W1", "W2")}
        activation: Any = "tanh"
        if settings.linear or settings.wrong_slope:
            activation = LINEAR if settings.linear else _NO_SQUARE
        run = Run(Model(activation), self.X, self.Y, self.start, settings.learning_rate)
        for _part in range(STEPS // 50):
            run.advance(50)
            if settings.twins:
                _keep_twins(run.params)
        self.fit = run.fit

    def cache(self) -> Arrays:
        """Z1, A1, Z2 and A2 on the training set, after training."""
        return network.forward(self.fit.params, self.X)

    def gradient_check(self) -> dict[str, str]:
        """Whether each of this run's gradients agrees with finite differences."""
        # Modest weights and inputs, since saturated units spoil finite differences.
        params = network.initialize(len(self.X), self._settings.hidden, scale=0.5)
        X = self.X / np.abs(self.X).max(axis=1, keepdims=True)

        def cost_of(params: Arrays) -> float:
            return self.fit.model.score(params, X, self.Y).cost

        _z, grads = self.fit.model.both_passes(X, self.Y)(params)
        gaps = check_gradients(cost_of, params, grads)
        return {name: "passes" if gap < 1e-5 else "FAILS" for name, gap in gaps.items()}

    def treated(self, diagnosis: str) -> "Patient":
        """Train again with the remedy for this diagnosis. A wrong remedy changes nothing."""
        fault = recognise(diagnosis)
        if fault is None:
            raise ValueError(_("Choose one of these diagnoses: {names}.").format(names=choices()))
        harmful = FAULTS[fault].settings
        if any(getattr(self._settings, name) != value for name, value in harmful.items()):
            return self
        healthy = {name: getattr(Settings, name) for name in harmful}
        return Patient(self._data, replace(self._settings, **healthy))

    def __repr__(self) -> str:
        return f"<Patient: {len(self.fit.costs)} steps on {self.Y.size} examples>"


def admit(number: int, X: Any, Y: Any, X_val: Any, Y_val: Any) -> Patient:
    """Train case `number` of the clinic on this data. Case 0 is healthy."""
    whole_number(0, len(CASES))("number", number)
    data = (*check(X=X, Y=Y).values(), *check(X=X_val, Y=Y_val).values())
    return Patient(data, Settings(**FAULTS[CASES[number - 1]].settings if number else {}))
