"""The labs of lessons 07 to 09, against answers worked out another way."""

import itertools
import math
import re

import numpy as np
import pytest

import helpers
from helpers import labs
from shallownets.datasets.hand_examples import small_network
from shallownets.labs.backpropagation_steps import STEPS, arithmetic, every_number, parts
from shallownets.plots.matrices import Block, written

FUNCTIONS = {
    "tanh": math.tanh,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "relu": lambda z: max(0, z),
    "leaky_relu": lambda z: max(0.01 * z, z),
}


def slope_of(g, z):
    return (g(z + 1e-6) - g(z - 1e-6)) / 2e-6


def assert_fits(lab):
    headline, numbers = lab.status.split("\n")
    assert lab.error is None
    assert len(headline) <= 95 and len(numbers) <= 110


@pytest.fixture(scope="module")
def tangent():
    return labs.activations()


@pytest.fixture(scope="module")
def ramps():
    return labs.relu_sum()


@pytest.fixture(scope="module")
def stepper():
    return labs.backpropagation()


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("z", [-4, -0.1, 1, 4])
def test_the_tangent_has_the_measured_slope(tangent, name, z):
    tangent.set(activation=name, z=z)
    assert_fits(tangent)
    shown = [float(number) for number in re.findall(r"= (\S+)", tangent.status.replace("−", "-"))]
    g = FUNCTIONS[name]
    assert shown == pytest.approx([z, g(z), slope_of(g, z)], abs=5.1e-4)


@pytest.mark.parametrize(
    ("name", "z", "words"),
    [
        ("tanh", 0, "steepest point: 100%"),
        ("sigmoid", 0, "steepest point: 25%"),
        ("tanh", 1, "responds: 42%"),
        ("tanh", -3, "saturated: only 1.0%"),
        ("sigmoid", 4, "saturated: only 1.8%"),
        ("sigmoid", 3, "nearly saturated: 4.5%"),
        ("relu", 4, "is on"),
        ("relu", -1, "is off"),
        ("leaky_relu", -1, "leaks: 1%"),
        ("relu", 0, "slope to be 1"),
        ("leaky_relu", 0, "slope to be 1"),
    ],
)
def test_the_tangent_lab_names_the_region(tangent, name, z, words):
    tangent.set(activation=name, z=z)
    assert words in tangent.status


@pytest.mark.parametrize("units", [1, 2, 7, 24])
def test_relus_miss_a_parabola_by_the_gap_of_a_chord(ramps, units):
    ramps.set(units=units, target="bowl", bend=True)
    assert_fits(ramps)
    half_width = 3 / units
    assert float(ramps.status.split()[-1]) == pytest.approx(half_width**2 / 4.5, abs=6e-4)
    assert ("one straight line" if units == 1 else f"{units} straight pieces") in ramps.status


def test_a_corner_with_no_turn_is_not_counted(ramps):
    ramps.set(units=8, target="wave", bend=True)  # the wave is straight where it crosses x = 0
    assert "7 straight pieces" in ramps.status


def test_24_relus_follow_the_wave_as_closely_as_the_lesson_says(ramps):
    ramps.set(units=24, target="wave", bend=True)
    assert float(ramps.status.split()[-1]) < 0.02


@pytest.mark.parametrize("target", ["wave", "bowl", "bump"])
@pytest.mark.parametrize("units", [1, 24])
def test_units_with_no_activation_collapse(ramps, target, units):
    ramps.set(units=units, target=target, bend=False)
    assert_fits(ramps)
    assert "only one straight line" in ramps.status


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_backward_number_is_a_measured_slope(name):
    params, X, Y = small_network()
    numbers, g = every_number(params, X, Y, name), np.vectorize(FUNCTIONS[name], otypes=[float])

    def from_z2(Z2):
        return np.sum(np.log1p(np.exp(Z2)) - Y * Z2)

    def from_a1(A1):
        return from_z2(params["W2"] @ A1 + params["b2"])

    def cost_of(p):
        return from_z2(p["W2"] @ g(p["W1"] @ X + p["b1"]) + p["b2"]) / 4

    def total_loss(v):
        return from_z2(v["Z2"]) + from_a1(v["A1"]) + from_a1(g(v["Z1"]))

    inside = {key: numbers[key] for key in ("Z2", "A1", "Z1")}
    measured = helpers.numerical_gradients(total_loss, inside)
    measured |= helpers.numerical_gradients(cost_of, params)
    for key, slopes in measured.items():
        np.testing.assert_allclose(numbers[key], slopes, atol=1e-8)
    assert numbers["J"].item() == pytest.approx(cost_of(params))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_line_of_arithmetic_can_be_checked_by_hand(name):
    numbers, g = every_number(*small_network(), name), FUNCTIONS[name]
    known = {name: g, "σ": FUNCTIONS["sigmoid"], "slope": lambda z: slope_of(g, z)}
    for step in STEPS:
        for (row, column), value in np.ndenumerate(numbers[step.result]):
            line = arithmetic(step, numbers, row, column, name)
            assert len(f"Row 1, column 1: {line}") <= 110
            code = line.replace(f"{name}′", "slope").replace("²", "**2")
            sides = code.translate(str.maketrans("−×", "-*")).split(" = ")
            assert [eval(side, known) for side in sides] == pytest.approx(
                [value] * len(sides), abs=2e-3
            ), line


def test_a_product_marks_a_row_and_a_column():
    blocks = parts(STEPS[0], every_number(*small_network(), "tanh"), 1, 2)
    marked = {b.name: b.values[b.marked].tolist() for b in blocks if isinstance(b, Block)}
    assert marked == {"Z1": [pytest.approx(-1.9)], "W1": [-0.3, 0.8], "X": [3, -1], "b1": [-0.2]}


def test_each_step_has_its_own_picture_of_one_size(stepper):
    pictures = set()
    for step, (row, column) in itertools.product(range(1, 14), [(1, 1), (3, 4)]):
        stepper.set(step=step, row=row, column=column)
        assert_fits(stepper)
        assert stepper.status.startswith("Forward" if step <= 5 else "Backward")
        for canvas, equation in zip(
            stepper.scene.canvases[2:], stepper.scene._equations, strict=True
        ):
            left, right = canvas.figure.axes[0].get_xlim()
            ink = np.vstack([path.vertices for path in equation._writing.get_paths()])[:, 0]
            assert left < ink.min() and ink.max() < right
        if row == 1:
            pictures.add(b"".join(image.value for image in stepper.images[2:]))
    assert len(pictures) == 13


def test_an_entry_beyond_the_result_becomes_its_last(stepper):
    stepper.set(step=7, row=3, column=4, activation="tanh")
    assert "Row 1, column 3:" in stepper.status and stepper.status.endswith("−0.271")


def test_the_buttons_move_one_step_and_stop_at_the_ends(stepper):
    back, onward, step = stepper.children[0].children
    for start, button, end in [(1, back, 1), (1, onward, 2), (13, back, 12), (13, onward, 13)]:
        stepper.set(step=start)
        button.click()
        assert step.value == end
        assert f": {STEPS[end - 1].result} = " in stepper.status


@pytest.mark.parametrize(
    ("value", "text"),
    [(10.0, "10"), (-0.0, "0"), (0.1 + 0.2, "0.3"), (-0.8004, "−0.800"), (-1e-5, "0.000")],
)
def test_only_exact_numbers_lose_their_zeros(value, text):
    assert written(value) == text
