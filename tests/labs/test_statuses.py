"""Sweep each lab's settings, and hold every sentence against the run's own numbers.

A sentence that has no claim listed here fails the sweep. SHALLOWNETS_SWEEP=20 sweeps 20 times as
many settings.
"""

# ruff: noqa: B023 (each claim is used before its loop goes on)

import math
import os
import random
import re
from types import SimpleNamespace

import ipywidgets as widgets
import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from helpers import datasets, labs, network
from helpers.run import Run
from shallownets.labs.backpropagation_steps import STEPS

TIMES = int(os.environ.get("SHALLOWNETS_SWEEP", 1))
G = {
    "tanh": np.tanh,
    "sigmoid": expit,
    "relu": lambda z: np.maximum(z, 0),
    "leaky_relu": lambda z: np.maximum(z, 0.01 * z),
}
CONTROL_NAMED_BY = {"learning rate": "learning_rate", "more units": "hidden", "more steps": "step"}
COIN = math.log(2)


def stops(control):
    if hasattr(control, "options"):
        return [each[1] if isinstance(each, tuple) else each for each in control.options]
    if isinstance(control, widgets.Checkbox):
        return [False, False, False, True]
    if isinstance(control, widgets.IntSlider):
        return range(control.min, control.max + 1, control.step)
    values = np.arange(control.min, control.max + control.step / 2, control.step).round(10).tolist()
    if isinstance(control, widgets.FloatLogSlider):
        return [float(f"{10**value:.3g}") for value in values]
    return values


def sweep(make, count, *known, **narrower):
    """Yield the scene, its settings and its status. Nothing is drawn, to be quick."""
    lab, chooser = make(), random.Random(0)
    choices = {name: stops(control) for name, control in lab.controls.items()} | narrower
    drawn = [
        {name: chooser.choice(values) for name, values in choices.items()}
        for _ in range(count * TIMES)
    ]
    for settings in [*(lab.settings | each for each in known), *drawn]:
        with np.errstate(all="ignore"):
            shown = lab.scene.show(**settings)
            status = shown if isinstance(shown, str) else list(shown)[-1]
            for words, name in CONTROL_NAMED_BY.items():
                assert words not in status or name in settings, status
            assert not re.search(r"nudge|bend|slip|mend|\bnan\b", status), (status, settings)
            yield lab.scene, SimpleNamespace(**settings), status
    lab.close()


def hold(status, claims, settings):
    """Each claim is a pattern, and a truth value or a function of the numbers that it captures."""
    rest = status.split("\n")[0]
    for pattern, truth in claims.items():
        if found := re.search(pattern, rest):
            numbers = [float(text.replace(",", "")) for text in found.groups()]
            assert truth(*numbers) if callable(truth) else truth, (pattern, status, settings)
            rest = rest.replace(found[0], "")
    assert not re.search(r"\w", rest), f"No claim covers {rest!r} in {status!r}"


def near(value, within):
    return lambda shown: abs(shown - value) <= within * 1.01


def cost_of(Z, Y):
    return np.logaddexp(0, np.where(Y == 1, -Z, Z)).mean()


def slope(name, z):
    return (G[name](z + 1e-6) - G[name](z)) / 1e-6


def coin_claims(J):
    return {
        "Better than a coin toss": J < COIN,
        "Worse than a coin toss": J > COIN,
        "The same as a coin toss": math.isclose(J, COIN),
    }


def test_loss():
    for _, s, status in sweep(labs.loss, 100, {"a": 0}, {"a": 1}, {}):
        p = s.a if s.y else 1 - s.a
        claims = {
            "Certain and wrong: .* infinite, .* only 1": p == 0,
            "Confident and wrong: .* large, .* below 1": 0 < p < 0.11,
            "On the wrong side of 0.5: both penalties are higher than at a = 0.5": p < 0.5,
            "Undecided: the log loss is log 2, whichever label comes": p == 0.5,
            "On the correct side of 0.5: both penalties shrink as a nears y": p > 0.5,
            "Certain and right: both penalties are zero": p == 1,
        }
        hold(status, claims, s)


def test_cost():
    for _, s, status in sweep(labs.cost, 100):
        A = np.array(list(vars(s).values()))
        L = -np.log(np.where([1, 0, 1, 0, 1], A, 1 - A))
        shares = L / L.sum()
        claims = {
            r"Day (\d) is certain and wrong, .* infinite": lambda day: L[int(day) - 1] == np.inf,
            r"day (\d) alone makes up (\d+)% of the cost": lambda day, share: near(
                100 * shares[int(day) - 1], 0.5
            )(share),
            "no day makes up more than half of the cost": shares.max() < 0.5001,
        }
        hold(status, coin_claims(L.mean()) | claims, s)


@pytest.fixture(scope="module")
def hours():
    X, Y = datasets.study_hours()
    return X, Y, lowest_linear_cost(X, Y)


def lowest_linear_cost(X, Y):
    best = LogisticRegression(C=1e9, tol=1e-8, max_iter=1000).fit(X.T.astype(float), Y[0])
    return cost_of(best.decision_function(X.T), Y)


def test_fit_by_hand(hours):
    X, Y, lowest = hours
    for _, s, status in sweep(labs.fit_by_hand, 150, {"w": 1.2, "b": -2.7}, {"w": 0, "b": 0}):
        J = cost_of(s.w * X + s.b, Y)
        claims = {
            r"You have found it: .* within (\S+) of the lowest possible": lambda gap: (
                J - lowest < gap
            ),
            "with w below 0, more study makes a pass less likely": s.w < 0,
            "with w = 0, every student gets the same prediction": s.w == 0,
            r"the cost can still come down by (\S+)\.": near(J - lowest, 6e-4),
        }
        hold(status, coin_claims(J) | claims, s)


def test_gradient_descent(hours):
    X, Y, lowest = hours
    known = {"learning_rate": 5, "steps": 4}, {"learning_rate": 2, "steps": 2, "w": 3.5, "b": 0.5}
    # Past 30 steps, a chaotic walk would differ with the order of rounding.
    for scene, s, status in sweep(labs.gradient_descent, 300, *known, {}, steps=range(30)):
        path = [np.array([s.w, s.b], float)]
        for _ in range(s.steps + 1):
            errors = expit(path[-1][0] * X + path[-1][1]) - Y
            path.append(path[-1] - s.learning_rate * np.array([(errors * X).mean(), errors.mean()]))
        *J, after = (cost_of(w * X + b, Y) for w, b in path)
        fell, moves = s.steps and J[-1] < J[-2], np.diff(path[:-1], axis=0)
        turns = np.sum(moves[1:] * moves[:-1], axis=1) < 0
        claims = {
            "No step has been taken yet": s.steps == 0,
            r"Diverging: .* has reached (\S+)\.": lambda top: (
                J[-1] > J[0] and top == pytest.approx(max(J), abs=0.06, rel=0.01)
            ),
            "Oscillating: some steps overshoot .* raise the cost": (np.diff(J) > 0).any(),
            "zigzagged, but ": turns.sum() > 1,
            "Converged: the path has reached the bottom of the valley": J[-1] < lowest + 0.0021,
            "Overshooting: the last step lowered .* will raise it": fell and after > J[-1],
            "Zigzagging: .* the cost is falling": fell and turns[-1:].any(),
            "Slow: .* under 1% of the gap": fell and J[-2] - J[-1] < 0.01 * (J[-2] - lowest),
            "Descending: .* the next step will lower it again": fell and after < J[-1],
        }
        hold(status, claims, s)
        assert list(scene._costs.above.get_xdata()) == list(np.flatnonzero(np.array(J) > 1))


def test_vectorization():
    for scene, s, status in sweep(labs.vectorization, 6, m=[1, 3, 30, 300]):
        loops, matrix, _ = scene.timings[s.n_x, s.m]
        claims = {
            r"With m = ([\d,]+), ": near(s.m, 0),
            r"the matrix product is ([\d,]+) times faster than the loops": near(
                loops / matrix, 0.5
            ),
            "the loops and the matrix product take about the same time": 0.5 < loops / matrix < 2,
            "the loops are quicker this time": loops < matrix,
        }
        hold(status, claims, s)


def descent_claims(J, rate, accuracy, cost_at_twice_the_rate):
    """J holds the cost at every step, up to the one on show."""
    lately = J[-min(2 + len(J) // 20, 50) :]
    return {
        "The cost has risen above where it began": J[-1] > J[0],
        "The cost is bouncing up and down": (np.diff(J[-40:]) > 0).any(),
        "the learning rate is too large": (np.diff(J) > 0).any(),
        "the learning rate is too small": lambda: cost_at_twice_the_rate() < J[-1] + 1e-6,
        "The cost is close to zero: .* are learnt": J[-1] < 0.02 and accuracy > 0.97,
        r"The cost has gone back up: it was (\S+) at step ([\d,]+)": lambda low, step: (
            J[int(step)] == pytest.approx(low, rel=0.006) and J[int(step)] < J[-1]
        ),
        "The cost is (?:still falling|falling very slowly)": J[-1] < lately.max(),
        "The cost has hardly moved": np.ptp(J) < 0.011 * J[0],
        "the slope is nearly flat here": np.ptp(lately) < 3e-4 * rate * len(lately) + 1e-6,
        "The cost is nearly level here": np.ptp(lately) < 0.021 * J[-1],
        "No step has been taken yet": len(J) == 1,
    }


def test_logistic_regression():
    for _, s, status in sweep(
        labs.logistic_regression, 20, {"steps": 30}, steps=[0, 20, 60, 200], digit=[3, 8]
    ):
        data = datasets.digits(None, s.digit)
        X, Y, X_test, _ = datasets.split(data.X / 16, data.Y)

        def costs_at(rate):
            w, b, J = np.zeros(64), 0, []
            for _ in range(s.steps + 1):
                Z, last = w @ X + b, (w, b)
                J.append(cost_of(Z, Y))
                errors = expit(Z) - Y[0]
                w, b = w - rate * X @ errors / Y.size, b - rate * errors.mean()
            return np.array(J), np.mean((Z > 0) == Y), expit(last[0] @ X_test + last[1])

        J, accuracy, A = costs_at(s.learning_rate)
        claims = {
            "every weight is 0, so every probability is 0.5": (A == 0.5).all(),
            "It says no to every .* threshold": (s.threshold >= A).all(),
            "It says yes to every .* threshold": (s.threshold < A).all(),
        }
        claims |= descent_claims(
            J, s.learning_rate, accuracy, lambda: costs_at(2 * s.learning_rate)[0][-1]
        )
        hold(status, claims, s)


def test_activations():
    for _, s, status in sweep(labs.activations, 150, {"z": 0}, {"z": 0, "activation": "relu"}):
        here, steepest = slope(s.activation, s.z), slope(s.activation, 0)
        claims = {
            "The corner .* slope to be 1": s.z == 0 and "relu" in s.activation,
            "The unit is on: all of .* passes through": here == pytest.approx(1),
            "The unit is off: the slope is 0, .* no effect": here == 0,
            "The unit only leaks": 0 < here < 0.02,
            "The unit is saturated: only": here < 0.1 * steepest,
            "This is the steepest point": here == steepest,
            "The unit is nearly saturated": 0.1 * steepest < here < 0.25 * steepest,
            "The unit responds": here > 0.25 * steepest,
            r"([\d.]+)% of a small change in z passes through": near(100 * here, 0.5),
        }
        hold(status, claims, s)


def test_relu_sum():
    for scene, s, status in sweep(labs.relu_sum, 60):
        x, y = scene._sum.get_data()
        pieces = 1 + np.sum(np.abs(np.diff(np.diff(y) / np.diff(x))) > 1e-7)
        claims = {
            "With no activation": not s.bend,
            r"(\d+) (?:ReLU|linear) units? makes?": near(s.units, 0),
            "(?:only )?one straight line": pieces == 1,
            r"(\d+) straight pieces": near(pieces, 0),
        }
        hold(status, claims, s)


def test_hidden_units():
    X, Y = datasets.flower()
    for scene, s, status in sweep(labs.hidden_units, 30, {}, {"vote": 0}):
        W1, b1, W2, b2 = (value.copy() for value in scene._trained.values())
        before = np.mean((W2 @ np.tanh(W1 @ X + b1) + b2 > 0) == Y)
        turned = complex(*W1[s.unit - 1]) * np.exp(1j * np.radians(s.turn))
        W1[s.unit - 1] = turned.real, turned.imag
        b1[s.unit - 1] += s.shift
        W2[0, s.unit - 1] *= s.vote
        after = np.mean((W2 @ np.tanh(W1 @ X + b1) + b2 > 0) == Y)
        claims = {
            f"Unit {s.unit} sees only which side of the dashed line .* how far": after == before,
            f"Unit {s.unit} is silenced": s.vote == 0,
            f"Unit {s.unit} is changed": (s.turn, s.shift, s.vote) != (0, 0, 1),
            r"Accuracy was (\d+)%": near(100 * before, 0.5),
            r"and is now (\d+)%": near(100 * after, 0.5),
        }
        hold(status, claims, s)
        votes = [float(title.get_text().replace("−", "-").split()[-1]) for title in scene._titles]
        assert votes == pytest.approx(W2[0], abs=0.051)


def test_backpropagation():
    """test_lessons_07_and_09.py works out every line of arithmetic."""
    for scene, s, status in sweep(labs.backpropagation, 40):
        result = STEPS[s.step - 1].result
        row, column = map(int, re.search(r"Row (\d), column (\d)", status).groups())
        entry = scene._numbers[s.activation][result][row - 1, column - 1]
        assert f": {result} = " in status
        assert near(entry, 5e-4)(float(status.split()[-1].replace("−", "-")))


def are_identical(params):
    units = np.hstack([params["W1"], params["b1"], params["W2"].T])
    return np.ptp(units, axis=0).max() <= 1e-4 * np.abs(units).max()


def test_initialization():
    for scene, s, status in sweep(labs.initialization, 8, {}, step=[50, 100, 300]):
        X, Y = scene._examples[:2]
        params = {name: now.params for name, now in scene._at(s.step).items()}
        J = {
            name: cost_of(network.forward(each, X, s.activation)["Z2"], Y)
            for name, each in params.items()
        }
        same = ", ".join(name for name in params if are_identical(params[name]))
        assert status.startswith(f"Identical units: {same}. ")
        if s.step:
            for name in re.search(r"owest cost: (.*)\.\n", status)[1].split(", "):
                assert J[name] < min(J.values()) + 0.01


KNOWN_RUNS = [
    {"activation": "sigmoid", "learning_rate": 0.6, "step": 1000},
    {"learning_rate": 76, "step": 200},
]
SHORT = [0, 1, 2, 7, 20, 60, 100, 200, 300, 600]


@pytest.mark.parametrize(
    ("make", "count", "known", "narrower"),
    [
        (labs.teaser, 12, [], {"step": [0, 20, 60, 200, 600, 2000]}),
        (labs.two_layer_network, 25, KNOWN_RUNS, {"step": SHORT, "hidden": [1, 2, 3, 4, 20]}),
        (labs.playground, 60, [], {"step": SHORT, "hidden": [1, 2, 4, 20]}),
    ],
)
def test_training(make, count, known, narrower):
    for scene, s, status in sweep(make, count, *known, **narrower):
        history, given, now = scene.history, scene.run_settings, scene.now
        X, Y = history.examples.prepare(history.examples.X_train), history.examples.Y_train
        model, params = history.model, now.params

        def rerun(rate, steps):
            run = Run(model, X, Y, given.first_params(), rate)
            run.advance(steps)
            return run

        def z(params, X):
            if not model.has_hidden_layer:
                return params["w"].T @ X + params["b"]
            return (
                params["W2"] @ G[given.activation](params["W1"] @ X + params["b1"]) + params["b2"]
            )

        J = np.append(history.fit(now).costs, cost_of(z(params, X), Y))
        accuracy = np.mean((expit(z(params, X)) > 0.5) == Y)
        steps, training, test = history.curves(now)[:3]
        Z1 = (params["W1"] @ X + params["b1"]).astype(float) if model.has_hidden_layer else None
        claims = {
            "The numbers overflowed: .* far too large": lambda: (
                rerun(given.learning_rate, s.step + 1).overflowed
            ),
            r"All (\d+) units are identical, .* one unit's work": lambda count: (
                count == given.hidden and are_identical(params)
            ),
            r"(\d+) of (\d+) units \w+ dead: .* example": lambda dead, count: (
                dead == (G[given.activation](Z1.astype("f4")) == 0).all(axis=1).sum()
                and count == given.hidden
            ),
            r"The units are saturated: (\d+)% .* nearly zero": lambda share: near(
                100 * np.mean(slope(given.activation, Z1) < slope(given.activation, 0) / 10), 0.6
            )(share),
            "Overfitting: .* has risen": lambda: (
                (training > training[-1]) & (test < test[-1])
            ).any(),
            "The cost is at its lowest: a linear .* better": lambda: (
                J[-1] < lowest_linear_cost(X, Y) + 0.005
            ),
            "The fit is poor: try more steps(?: first, then more units)?": accuracy < 0.8
            and s.step < scene._most_steps,
        }
        claims |= descent_claims(
            J,
            given.learning_rate,
            accuracy,
            lambda: cost_of(z(rerun(2 * given.learning_rate, s.step).params, X), Y),
        )
        hold(status, claims, s)
        if J[-1] < 1e30:
            shown = re.search(r"training: cost (\S+), accuracy (\d+)%", status)
            assert float(shown[1]) == pytest.approx(J[-1], rel=0.01, abs=1e-6)
            ties = np.mean(np.abs(z(params, X)) < 1e-5)  # which float32 may round either way
            assert near(100 * accuracy, 0.5 + 100 * ties)(float(shown[2]))
        assert list(scene._curves[0].above.get_xdata()) == list(steps[training > 1.2])
