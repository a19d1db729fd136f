"""A recorded step gives the digits of the formulas that it stands for."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import datasets, experiments, train_network
from helpers.activations import ACTIVATIONS
from helpers.model import Model
from helpers.run import Run
from shallownets.experiments import ReplayedRun
from shallownets.experiments.replay import PLAIN_STEPS, Replay


def both_runs(model, X, Y, start, rate):
    runs = [kind(model, X, Y, start, rate) for kind in (Run, ReplayedRun)]
    for run in runs:
        for steps in (PLAIN_STEPS, 1, 20):
            run.advance(steps)
    plain, replayed = runs
    assert (plain.step, plain.overflowed) == (replayed.step, replayed.overflowed)
    np.testing.assert_array_equal(replayed.fit.costs, plain.fit.costs)
    for key, value in plain.params.items():
        assert type(replayed.params[key]) is type(value)
        np.testing.assert_array_equal(replayed.params[key], value, strict=True)
    return replayed


@given(
    activation=st.sampled_from([None, *ACTIVATIONS]),
    shape=st.tuples(st.integers(1, 9), st.sampled_from([1, 2, 7, 300, 2500])),
    hidden=st.sampled_from([1, 2, 4, 20]),
    kind=st.sampled_from(["float32", "float64"]),
    order=st.sampled_from("CF"),
    rate=st.sampled_from([0.01, 1, 30, 1e9]),
)
def test_a_replayed_run_equals_a_plain_one(activation, shape, hidden, kind, order, rate):
    random, model = np.random.default_rng(0), Model(activation)
    X, Y = random.normal(size=shape).astype(kind, order), random.integers(0, 2, (1, shape[1]))
    both_runs(model, X, Y, model.initialize(len(X), hidden, 0.5), rate)


@pytest.mark.parametrize("kind", ["float32", "float64"])
def test_the_lessons_models_are_replayed_alone_and_in_a_grid(kind, monkeypatch):
    X, Y = (each.astype(kind) for each in datasets.flower())
    for model in map(Model, [None, *ACTIVATIONS]):
        assert both_runs(model, X, Y, model.initialize(2), 1.2).replay.is_recorded
    verdicts, check = [], Replay._agrees_with_formulas

    def noting_the_verdict(replay):
        verdicts.append(check(replay))
        return verdicts[-1]

    monkeypatch.setattr(Replay, "_agrees_with_formulas", noting_the_verdict)
    experiments.compare(X, Y, activation=list(ACTIVATIONS), seed=range(3), steps=150)
    experiments.compare(X, Y, hidden=0, learning_rate=[0.1, 0.2, 0.3], steps=150)
    assert verdicts and all(verdicts)


def in_place(z):
    a = np.abs(z)
    a += z
    return a / 2


@pytest.mark.parametrize("relu", [lambda z: np.where(z > 0, z, 0), in_place])
def test_an_edited_formula_that_cannot_be_recorded_still_trains_rightly(monkeypatch, relu):
    edited = ACTIVATIONS["relu"]._replace(function=relu)
    monkeypatch.setitem(ACTIVATIONS, "relu", edited)
    X, Y = datasets.flower()
    model = Model("relu")
    assert both_runs(model, X, Y, model.initialize(2), 1.2).replay.is_recorded is False
    runs = experiments.compare(X, Y, activation="relu", seed=range(3), steps=150)
    alone = train_network(X, Y, activation="relu", seed=2, steps=150)
    np.testing.assert_array_equal(runs.fits[2].costs, alone.costs)
