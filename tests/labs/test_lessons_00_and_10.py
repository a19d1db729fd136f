"""The statuses of the teaser and the initialization lab, against runs made without a lab."""

import numpy as np
import pytest

import helpers
from helpers import datasets, labs, network


def status(lab, **settings):
    lab.set(**settings)
    lab.finish()
    assert lab.error is None
    return lab.status.split("\n")


@pytest.fixture(scope="module")
def starts():
    return labs.initialization()


def test_teaser_reports_the_accuracies_of_its_run():
    X, Y, X_test, Y_test = datasets.split(*datasets.flower())
    fit = helpers.train_network(X, Y, learning_rate=0.6)
    _, training, test = status(labs.teaser(), step=2000)[1].split("·")
    assert f"accuracy {fit.accuracy(X, Y):.0%}" in training
    assert f"accuracy {fit.accuracy(X_test, Y_test):.0%}" in test


def test_teaser_never_blames_a_learning_rate_that_it_does_not_offer():
    lab = labs.teaser()
    for shape in datasets.SHAPES:
        for step in (100, 500, 2000):
            assert "learning rate" not in status(lab, data=shape, step=step)[0]


def test_initialization_names_the_symmetric_starts_and_the_best(starts):
    X, Y = datasets.flower()
    constant = network.initialize(2, 4, 0) | {
        "W1": np.full((4, 2), 0.5),
        "W2": np.full((1, 4), 0.5),
    }
    headline, numbers = status(starts, step=1000, large=30)
    assert headline == "Identical units: zeros, all 0.5. Lowest cost: small random."
    for name, params in [("all 0.5", constant), ("small random", network.initialize(2, 4, seed=2))]:
        cost = helpers.train_network(X, Y, params=params, steps=1000).cost(X, Y)
        assert f"{name}: {cost:.2f}" in numbers


def test_initialization_calls_a_tie_a_tie(starts):
    headline, _ = status(starts, step=1, large=30)
    assert headline.endswith("Joint lowest cost: zeros, small random.")


def test_more_steps_are_advised_only_while_the_slider_has_more():
    lab = labs.teaser()
    lab.set(data="spiral", step=1980)
    assert "more steps" in lab.status
    lab.set(step=2000)
    assert "more steps" not in lab.status
