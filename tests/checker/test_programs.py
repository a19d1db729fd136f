"""Whole programs, the primer, and the original course's functions under their own names."""

# ruff: noqa: E501

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import helpers
from helpers import exercises
from shallownets.checker.diagnosis import loops
from shallownets.checker.exercises import PROGRAMS, Trial
from shallownets.checker.exercises import TestCase as Case

from .answers import COURSE, WHOLE, answer, define
from .programs_tried import WRONG
from .test_checker import ANYTHING, sentences


def check(name, text):
    return exercises.check(name.partition("/")[0], answer(name, text))


@pytest.mark.parametrize("name", COURSE | WHOLE)
def test_a_plain_solution_passes_and_a_blank_is_no_attempt(name):
    exercise = name.partition("/")[0]
    assert exercise in exercises.EXERCISES
    assert exercises.check(exercise, define((COURSE | WHOLE)[name])).passed
    blank = define("def f(*arguments):\n raise NotImplementedError")
    assert not exercises.check(exercise, blank).attempted


@pytest.mark.parametrize(
    "name, text",
    [
        ("logistic.train", "w = w - => w -= && b = b - => b -="),
        ("logistic.train", ", 0.0 => , np.zeros((1, 1))"),
        ("logistic.train", "}, costs => }, np.array(costs)"),
        ("logistic.train", "log(A) => log(A + 1e-8) && (1 - A) => (1 - A + 1e-8)"),
        ("logistic.train", "X @ (A - Y).T => sum(X[:, [k]] * (A - Y)[0, k] for k in range(m))"),
        ("logistic.train", "sigmoid(w.T @ X + b) => helpers.logistic.forward(dict(w=w, b=b), X)['A']"),
        ("network.train", "W1 = W1 - => W1 -= && W2.T @ dZ2 => W2.T * dZ2"),
        ("compute_cost", "(A2, Y) => (A2, Y, parameters)"),
        ("propagate", "/ m\n dw => / m\n cost = np.squeeze(np.array(cost))\n dw"),
        ("optimize", "print_cost=False => print_cost"),
        ("nn_model", " np.random.seed(2)\n => && random.randn(n_h, n_x) => random.default_rng().normal(size=(n_h, n_x))"),
        ("nn_model", "0.01 => np.sqrt(1 / n_x) / 10"),
        ("nn_model", "learning_rate=1.2 => learning_rate=0.5"),
    ],
)  # fmt: skip
def test_other_right_forms_pass(name, text):
    assert check(name, text).passed


def test_a_notebooks_own_generator_is_used_and_left_as_it_was():
    function = answer("nn_model", "np.random.randn(n_h, n_x) => generator.normal(size=(n_h, n_x))")
    function.__globals__["generator"] = generator = np.random.RandomState(5)
    assert exercises.check("nn_model", function).passed
    assert generator.rand() == np.random.RandomState(5).rand()


@pytest.mark.parametrize("name", WRONG)
def test_mistakes_are_named(name):
    for text, mistake in WRONG[name].items():
        feedback = check(name, text)
        assert (feedback.passed, feedback.mistake) == (False, mistake), text
        assert sentences(feedback.message) <= 3, feedback.message


@pytest.mark.parametrize(
    "name, text",
    [
        ("logistic.train", "fit = helpers.train_logistic(X, Y, learning_rate, steps)"),
        ("network.train", "fit = helpers.train_network(X, Y, 4, None, learning_rate, steps, 0, params)"),
    ],
)  # fmt: skip
def test_the_loop_of_helpers_earns_nothing(name, text):
    feedback = check(name, f"{text}\nreturn fit.params, list(fit.costs)")
    assert feedback.mistake == "handed in the helper itself"


def test_the_scaling_of_helpers_earns_nothing():
    text = "scaling = helpers.datasets.learn_scaling(X_train)\nreturn scaling(X_train), scaling(X_test)"
    assert check("scale", text).mistake == "handed in the helper itself"


def test_the_first_wrong_step_is_reported():
    assert "already wrong after step 1" in check("network.train", " / m =>").message
    late = check("network.train", "\n return =>\n  return")
    assert "right after 1 step, but wrong after 2 steps" in late.message


@pytest.mark.parametrize(
    "name, text, words, title",
    [
        ("network.train", 'Z1 = W1 @ X + b1 => Z1 = params["W1"] @ X + params["b1"]', "the starting W1 and b1", "The loop"),
        ("network.train", 'W2 @ A1 + b2 => params["W2"] @ A1 + params["b2"]', "the starting W2 and b2", "The loop"),
        ("network.train", "sigmoid(W2 @ A1 + b2) => 1 / (1 + np.exp(-W2 @ A1 + b2))", "`np.exp(-(… + b2))`", "The sigmoid"),
        ("logistic.train", "sigmoid(w.T @ X + b) => 1 / (1 + np.exp(-w.T @ X + b))", "`np.exp(-(… + b))`", "The sigmoid"),
        ("logistic.train", "np.zeros((n_x, 1)) => np.zeros(n_x, 1)", "as one pair", "The whole algorithm"),
        ("logistic.train", "np.sum(A - Y) / m => np.sum(A - Y)", "1/m is missing", "Where does 1/m go?"),
        ("logistic.train", "np.sum(A - Y) / m => -1 // m * np.sum(Y - A)", "`//` is typed", "Where does 1/m go?"),
        ("network.accuracy", "np.tanh => sigmoid", "hidden units use tanh", "The whole network"),
        ("logistic.accuracy", "(A > 0.5) => A", "not turned into 0 or 1. See", "Predict and score"),
    ],
)  # fmt: skip
def test_the_cause_and_the_section_fit_what_was_typed(name, text, words, title):
    feedback = check(name, text)
    assert words in feedback.message and feedback.section.title == title


def test_a_mistake_that_would_spoil_an_earlier_step_is_not_blamed():
    text = 'Z1 = W1 @ X + b1 => Z1 = (W1 + params["W1"]) / 2 @ X + b1'
    assert (
        "cannot tell the cause, so check that each step reads"
        in check("network.train", text).message
    )


def test_a_pair_of_mistakes_that_the_source_contradicts_is_not_blamed():
    function = answer("cost", "np.log(1 - A) => np.log(1) - A")
    assert "left out" not in exercises.check("cost", function).message
    # With no source to read, the same numbers are all that there is to go on.
    assert "left out" in exercises.check("cost", lambda A, Y: function(A, Y)).message


def test_a_course_function_under_our_name_is_sent_to_its_own():
    feedback = exercises.check("network.forward", define(COURSE["forward_propagation"]))
    assert 'exercises.check("forward_propagation", forward_propagation)' in feedback.message


def test_a_correct_call_on_the_same_line_is_not_blamed():
    draw = "np.zeros((n_h, n_x)) + np.random.default_rng().standard_normal(n_h, n_x)"
    message = check("network.initialize", f"np.random.randn(n_h, n_x) => ({draw})").message
    assert "`standard_normal` takes its shape as one pair" in message


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_right_loop_agrees_with_the_helpers_training(name):
    program = PROGRAMS[name]
    train = helpers.train_network if name == "network.train" else helpers.train_logistic
    for data in program.data:
        trial = Trial(data, Case(program.step, data), 20, {}, None)
        found = loops.simulate(program, trial, loops.Loop(program.step.lines))
        settings_ = {key: data[key] for key in ("learning_rate", "params")}
        fit = train(data["X"], data["Y"], steps=20, **settings_)
        for key, value in (dict(fit.params) | {"costs": fit.costs}).items():
            np.testing.assert_allclose(found[key], value, 1e-9)


@pytest.mark.parametrize("name", COURSE | WHOLE)
@settings(max_examples=4)
@given(value=ANYTHING, where=st.integers(0, 11))
def test_any_result_gets_feedback(name, value, where):
    right = define((COURSE | WHOLE)[name])

    def spoilt(result, k):
        if isinstance(result, tuple):
            return tuple(spoilt(v, k // 2) if j == k % 2 else v for j, v in enumerate(result))
        if isinstance(result, dict) and k:
            return result | {list(result)[k % len(result)]: value}
        return value

    def function(*arguments):
        return spoilt(right(*arguments), where)

    function.__wrapped__ = right  # so that it has the same signature
    feedback = exercises.check(name.partition("/")[0], function)
    assert feedback.attempted and feedback.message and feedback._repr_html_()
