import itertools
import tracemalloc
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import helpers
from helpers import datasets, experiments, network
from helpers.activations import ACTIVATIONS
from shallownets import course

pytestmark = pytest.mark.filterwarnings("error")
X, Y, *TEST = datasets.split(*datasets.flower(80))
SINE = (np.sin, np.cos)


def alone(X, Y, **given):
    """The fit of the public call with these settings, and whether it diverged."""
    train = helpers.train_network
    if given.get("hidden") == 0:
        train = helpers.train_logistic
        given = {name: given[name] for name in given.keys() & {"learning_rate", "steps"}}
    with warnings.catch_warnings(action="ignore"):
        try:
            fit = train(X, Y, **given)
        except helpers.DivergenceError as error:
            return error.fit, True
    return fit, fit.diverged


def assert_each_run_equals_its_own_call(X, Y, **lists):
    runs = experiments.compare(X, Y, **lists)
    combinations = list(itertools.product(*lists.values()))
    for values, fit, row in zip(combinations, runs.fits, runs.table.itertuples(), strict=True):
        expected, diverged = alone(X, Y, **dict(zip(lists, values, strict=True)))
        np.testing.assert_array_equal(fit.costs, expected.costs, strict=True)
        for name, value in expected.params.items():
            np.testing.assert_array_equal(fit.params[name], value, strict=True)
        np.testing.assert_equal(row.cost, expected.cost(X, Y))
        assert (row.accuracy, row.diverged) == (expected.accuracy(X, Y), diverged)
    return runs


def some(*values, most=3):
    return st.lists(st.sampled_from(values), min_size=1, max_size=most, unique=True)


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    shape=st.tuples(st.sampled_from([1, 2, 9]), st.sampled_from([1, 2, 37, 300])),
    precision=st.sampled_from(["f4", "f8"]),
    order=st.sampled_from("CF"),
    hidden=some(0, 1, 4, 7, most=2),
    activation=some(*ACTIVATIONS, SINE),
    learning_rate=some(0, 0.1, 1.2, 30, 1e9, 1e300),
    steps=some(0, 1, 17, 45, most=2),
    seed=some(0, 1, 2, most=2),
    scale=some(0, 0.01, 3, most=1),
)
def test_each_run_equals_its_own_call(shape, precision, order, **lists):
    random = np.random.default_rng(shape)
    X = random.normal(size=shape).astype(precision, order)
    assert_each_run_equals_its_own_call(X, random.integers(0, 2, shape[1]), **lists)


def test_long_chaotic_runs_are_equal_too_beside_runs_that_overflow():
    runs = assert_each_run_equals_its_own_call(
        X, Y, activation=["tanh", "leaky_relu"], learning_rate=[4, 1e4], seed=[0, 1], steps=[1500]
    )
    assert [len(fit.costs) < 1500 for fit in runs.fits] == [False] * 6 + [True] * 2
    assert not runs.table.diverged[0] and runs.table.diverged[6:].all()


def test_runs_too_large_to_share_a_pass_are_equal_and_need_no_more_memory():
    X, Y = datasets.flower(30_000)
    assert_each_run_equals_its_own_call(X, Y, hidden=[8], seed=range(3), steps=[2])
    peaks = []
    for seeds in (1, 12):
        tracemalloc.start()
        experiments.compare(X, Y, hidden=8, seed=range(seeds), steps=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_the_table_has_the_settings_then_the_scores():
    runs = experiments.compare(X, Y, TEST, hidden=(0, 3), steps=np.array([5, 9]), seed=7)
    assert list(runs.table) == [
        *["hidden", "activation", "learning_rate", "steps", "seed", "scale"],
        *["cost", "accuracy", "test_cost", "test_accuracy", "diverged"],
    ]
    assert runs.table.iloc[:, :6].to_numpy().tolist() == [
        [0, "none", 0.1, 5, 7, 0.01],
        [0, "none", 0.1, 9, 7, 0.01],
        [3, "tanh", 1.2, 5, 7, 0.01],
        [3, "tanh", 1.2, 9, 7, 0.01],
    ]
    assert list(runs.table.test_cost) == [fit.cost(*TEST) for fit in runs.fits]
    assert list(runs.table.test_accuracy) == [fit.accuracy(*TEST) for fit in runs.fits]


def test_a_pair_of_functions_is_one_activation_and_each_gets_its_own_name():
    assert list(experiments.compare(X, Y, activation=SINE, steps=1).table.activation) == ["own sin"]
    lines = [(lambda z, k=k: k * z, lambda z, k=k: k + 0 * z) for k in (1, 2)]
    runs = experiments.compare(X, Y, activation=["relu", *lines], steps=1)
    assert list(runs.table.activation) == ["relu", "own", "own 3"]


def test_starts_can_vary_and_keep_their_activation_and_are_not_changed():
    starts = [helpers.train_network(X, Y, activation="relu", steps=3), network.initialize(2, 4)]
    before = starts[1]["W1"].copy()
    runs = assert_each_run_equals_its_own_call(X, Y, params=starts, steps=[4, 5])
    assert list(runs.table.activation) == ["relu", "relu", "tanh", "tanh"]
    assert list(runs.table.params[::2]) == ["start 1", "start 2"] and "seed" not in runs.table
    np.testing.assert_array_equal(starts[1]["W1"], before)


def test_numpy_is_left_as_it_was():
    before = np.getbufsize(), np.geterr()
    experiments.compare(X, Y, seed=range(3), steps=2)
    assert (np.getbufsize(), np.geterr()) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": range(10**30)}, "more than 5,000 runs.*seed has the most"),
        ({"seed": range(100), "hidden": range(1, 200)}, "hidden has the most"),
        ({"steps": [10**9]}, "would keep 1,000,000,020 costs"),
        ({"hidden": 10**9}, "would keep"),
        ({"hidden": 10**6, "steps": 10**6}, "would take hours"),
        ({"seed": []}, "seed is an empty list"),
        ({"seed": [1, 2, 1]}, "seed lists 1 twice"),
        ({"seeds": range(3)}, "Did you mean 'seed'"),
        ({"learning_rate": [0.1, -1]}, "learning_rate must be a finite number"),
        ({"activation": ["tanh", "ReLU"]}, "Unknown activation 'ReLU'"),
        ({"params": network.initialize(2, 3), "seed": [1, 2]}, "varying seed would change nothing"),
        ({"params": network.initialize(5, 3)}, "must have shape"),
    ],
)
def test_bad_and_absurd_grids_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        experiments.compare(X, Y, **arguments)


def test_the_example_in_the_docs_runs():
    page = (course.DOCS / "helpers.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)
    assert names["fit"].accuracy(*names["test"]) > 0.8
