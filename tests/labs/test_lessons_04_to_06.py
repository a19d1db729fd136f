"""The labs of lessons 04 to 06, against answers worked out apart from the helpers."""

import itertools

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, log_loss

from helpers import datasets, labs
from shallownets.labs.vectorization import Timing, verdict

from ..oracles import best_logistic_fit


def opened(make):
    lab = make()
    yield lab
    assert lab.error is None
    lab.close()


@pytest.fixture(scope="module")
def stepping():
    yield from opened(labs.gradient_descent)


@pytest.fixture(scope="module")
def pixels():
    yield from opened(labs.logistic_regression)


@pytest.fixture
def timer():
    yield from opened(labs.vectorization)


def plain_descent(X, Y, rate, steps, w=0.0, b=0.0):
    """The final w and b, and the function from X to probabilities."""
    w = np.full(len(X), w)

    def probability(X):
        return 0.5 + 0.5 * np.tanh((w @ X + b) / 2)

    for _ in range(steps):
        errors = probability(X) - Y[0]
        w, b = w - rate * (X * errors).mean(axis=1), b - rate * errors.mean()
    return w, b, probability


def best_fit():
    X, Y = datasets.study_hours()
    return best_logistic_fit(X, Y)


@pytest.mark.parametrize(
    ("rate", "steps", "verdict"),
    [
        (1, 0, "No step"),
        (0.01, 100, "Slow"),
        (0.1, 100, "Slow"),
        (0.5, 30, "Descending"),
        (1, 100, "Converged: the path has"),
        (1.58, 100, "Converged: the path zigzagged"),
        (2, 100, "Oscillating"),
        (10, 100, "Diverging"),
        (100, 1, "Diverging"),
    ],
)
def test_descent_is_named(stepping, rate, steps, verdict):
    stepping.set(learning_rate=rate, steps=steps, w=0, b=0)
    assert stepping.status.startswith(verdict)


@pytest.mark.parametrize(("rate", "steps", "w", "b"), [(1, 100, 0, 0), (0.1, 7, 3.5, -4.5)])
def test_descent_reports_where_it_ends(stepping, rate, steps, w, b):
    X, Y = datasets.study_hours()
    stepping.set(learning_rate=rate, steps=steps, w=w, b=b)
    (w,), b, probability = plain_descent(X, Y, rate, steps, float(w), b)
    assert f"w = {w:.2f}, b = {b:.2f}".replace("-", "−") in stepping.status
    assert f"→ {log_loss(Y[0], probability(X)):.3f}" in stepping.status
    assert stepping.status.endswith(f"{log_loss(Y[0], best_fit().predict_proba(X.T)):.3f}")


def test_descent_never_converges_past_the_limit_that_the_curvature_sets(stepping):
    X, _ = datasets.study_hours()
    variances = best_fit().predict_proba(X.T).prod(axis=1)
    inputs = np.vstack([X, np.ones_like(X)])
    limit = 2 / np.linalg.eigvalsh(inputs * variances @ inputs.T / X.size).max()
    for rate, w, b in itertools.product([0.5, 1.1, 3, 30], [-1.5, 3.5], [-4.5, 0.5]):
        stepping.set(learning_rate=rate * limit, steps=100, w=w, b=b)
        assert stepping.status.startswith(("Oscillating", "Diverging")) == (rate > 1)


@pytest.mark.parametrize(
    ("loops", "words"), [(45, "45 times faster"), (1.2, "about the same"), (0.3, "loops are")]
)
def test_timing_verdict_follows_the_measurement(loops, words):
    assert words in verdict(10, Timing(loops, 1, True))


def test_timings_agree_and_are_remembered(timer):
    timer.set(m=1000, n_x=64)
    assert timer.status.endswith("the answers agree")
    assert all(timing.agree for timing in timer.scene.timings.values())
    labels = {text.get_text() for text in timer.scene.canvas.figure.axes[0].texts}
    assert {"wᵀ  (1, 64)", "X  (64, 1000)", "Z  (1, 1000)"} <= labels
    assert list(timer.scene.show(m=1000, n_x=64)) == [timer.status]


def test_timing_draws_first_and_keeps_no_half_measurement(timer):
    before = dict(timer.scene.timings)
    work = timer.scene.show(m=30_000, n_x=8)
    assert next(work).startswith("Timing")
    assert list(itertools.islice(work, 5)) == [None] * 5
    assert timer.scene.timings == before


@pytest.mark.parametrize(
    ("rate", "steps", "threshold", "digit"),
    [(1, 500, 0.5, 8), (1, 500, 0.2, 8), (1, 100, 0.5, 8), (0.1, 200, 0.3, 0)],
)
def test_digit_counts(pixels, rate, steps, threshold, digit):
    data = datasets.digits(None, digit)
    X, Y, X_test, Y_test = datasets.split(data.X / 16, data.Y)
    *_, probability = plain_descent(X, Y, rate, steps)
    counts = confusion_matrix(Y_test[0], probability(X_test) > threshold)
    (_, alarms), (missed, found) = counts
    pixels.set(learning_rate=rate, steps=steps, threshold=threshold, digit=digit)
    assert f"found {found} of {found + missed}, false alarms {alarms}," in pixels.status
    assert f"accuracy {counts.trace() / counts.sum():.1%}" in pixels.status
    assert f"baseline {1 - Y_test.mean():.1%}" in pixels.status
    assert pixels.status.endswith(f"cost {log_loss(Y[0], probability(X)):.3g}")


@pytest.mark.parametrize(
    ("rate", "steps", "threshold", "words"),
    [
        (1, 0, 0.5, "No step"),
        (0.01, 500, 0.5, "no to every"),
        (0.001, 20, 0.05, "yes to every"),
        (1, 500, 0.5, "still falling"),
        (10, 500, 0.5, "too large"),
    ],
)
def test_digit_training_is_named(pixels, rate, steps, threshold, words):
    pixels.set(learning_rate=rate, steps=steps, threshold=threshold, digit=8)
    assert words in pixels.status


def test_threshold_redraws_only_the_test_pictures(pixels):
    pixels.set(learning_rate=1, steps=100, threshold=0.5, digit=8)
    list(pixels.scene.show(learning_rate=1, steps=100, threshold=0.2, digit=8))
    assert [canvas.changed for canvas in pixels.scene.canvases] == [False, False, True]
