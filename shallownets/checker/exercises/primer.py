"""The primer's exercises: the Python, NumPy and calculus that the lessons take for granted."""

import re

import numpy as np

from ..formula import evaluate, parse
from ..sections import Section
from ..text import Text, _
from . import inputs
from .by_example import ByExample, WrongResult, gives
from .exercise import Exercise, Line, Mistake

_TABLES = [{"X": np.arange(1.0, 1 + r * c).reshape(r, c) ** 2} for r, c in [(2, 4), (5, 3), (3, 7)]]
_PARAMS = [{"params": {"w": 3.0, "b": -1.0}}, {"params": {"W1": 0.5, "b1": 7.0, "W2": -4.0}}]


def _section(title: str) -> Section:
    return Section("0_primer", title)


def _slope(spellings: list[str], title: str, *mistakes: tuple[str, str, Text]) -> Exercise:
    line = Line("result", spellings, _section(title), [Mistake(*each) for each in mistakes])
    return Exercise(
        lambda z: evaluate(parse(spellings[0]), {"z": z}),
        lambda: [{"z": abs(each["z"]) / 2 + 0.25} for each in inputs.scores()],
        [line],
    )


_ROWS = _("That picks rows. The rows come before the comma, and the columns come after it.")
_NO_INNER = _("the outer slope is not multiplied by the slope of the inner function")
_ITSELF = _("the function itself is returned in place of its slope")

PRIMER: dict[str, ByExample | Exercise] = {
    "primer.dictionary": ByExample(
        lambda params: {"d" + key: 2 * params[key] for key in params},
        _PARAMS,
        _section("Dictionaries"),
        [
            gives(
                lambda params: {key: 2 * params[key] for key in params},
                "no d in the key",
                _('The values are right, but each key needs "d" in front. `+` joins two strings.'),
            ),
            gives(
                lambda params: {"d" + key: params[key] for key in params},
                "not doubled",
                _("The keys are right, but the values are not doubled."),
            ),
            gives(
                lambda params: {"d" + key: 2 * key for key in params},
                "key for value",
                _("The key is doubled in place of its value. `params[key]` gives the value."),
            ),
            WrongResult(
                lambda got, params: isinstance(got, dict) and len(got) == 1,
                "one entry",
                _(
                    "Only one entry is kept. Create the dictionary before the loop, return it "
                    "after the loop, and put no quotes around the loop's variable."
                ),
            ),
        ],
    ),
    "primer.slice": ByExample(
        lambda X: X[:, 1:3],
        _TABLES,
        _section("Slices"),
        [
            gives(lambda X: X[1:3], "rows for columns", _ROWS),
            gives(
                lambda X: X[:, 1:2],
                "end not included",
                _("Column 2 is missing. A slice stops just before its second number."),
            ),
            gives(
                lambda X: X[:, :2],
                "counted from 1",
                _("These are columns 0 and 1. Python counts from 0, so column 1 is the second."),
            ),
            WrongResult(
                lambda got, X: got.ndim < 2,
                "axis lost",
                _("An axis is lost. A single index drops its axis, and a slice keeps it."),
            ),
        ],
    ),
    "primer.axes": ByExample(
        lambda X: X.sum(axis=1, keepdims=True),
        _TABLES,
        _section("Axes"),
        [
            gives(
                lambda X: X.sum(axis=1),
                "axis lost",
                _("The numbers are right, but they are not a column. Add `keepdims=True`."),
            ),
            WrongResult(
                lambda got, X: np.allclose(np.ravel(got), X.sum(axis=0)),
                "wrong axis",
                _(
                    "These are the sums of the columns. Axis 0 runs down, and axis 1 runs along a "
                    "row."
                ),
            ),
            WrongResult(
                lambda got, X: np.allclose(got, X.sum()),
                "no axis",
                _("Every entry is added into one number. Tell the sum which `axis` to add along."),
            ),
        ],
    ),
    "primer.zip": ByExample(
        lambda weights, values: np.dot(weights, values),
        [
            {"weights": [2.0, -1.0, 0.5], "values": [3.0, 4.0, 10.0]},
            {"weights": [1.5, 7.0, -2.0, 0.25], "values": [-6.0, 0.5, 11.0, 8.0]},
        ],
        _section("Two lists together: zip"),
        [
            gives(
                lambda weights, values: weights[-1] * values[-1],
                "last only",
                _("Only the last pair counts. Add each product to the total with `+=`."),
            ),
            gives(
                lambda weights, values: weights[0] * values[0],
                "first only",
                _("Only the first pair counts. Move `return` out of the loop."),
            ),
            gives(
                lambda weights, values: sum(weights) * sum(values),
                "every pair",
                _(
                    "Every weight is multiplied by every value. Use one loop, over `zip` of the "
                    "two."
                ),
            ),
            gives(np.multiply, "never summed", _("The products are right, but are never added.")),
        ],
    ),
    "primer.format": ByExample(
        lambda cost, accuracy: f"cost {cost:.3f}, accuracy {accuracy:.1%}",
        [{"cost": 0.693147, "accuracy": 0.90412}, {"cost": 12.5, "accuracy": 1.0}],
        _section("Format codes"),
        [
            WrongResult(
                lambda got, *_: "{" in got,
                "no f",
                _("The braces are still in the text. Put the letter `f` before the opening quote."),
            ),
            WrongResult(
                lambda got, cost, _: f"{cost:.3f}" not in _numbers_in(got),
                "wrong format code",
                _("The cost needs exactly three decimal places, so check its format code."),
            ),
            WrongResult(
                lambda got, _, accuracy: f"{accuracy:.1%}" not in _numbers_in(got),
                "wrong format code",
                _(
                    "The accuracy needs one decimal place and a percent sign. The code `%` "
                    "multiplies by 100 for you."
                ),
            ),
            WrongResult(
                lambda got, cost, share: {f"{cost:.3f}", f"{share:.1%}"} <= _numbers_in(got),
                "other words",
                _("Both numbers are right. Compare the words, the comma and the spaces."),
            ),
        ],
    ),
    "primer.power_rule": _slope(
        ["3 * z**2 + 5"],
        "Slopes of powers and sums",
        ("z**3 + 5 * z + 7", "function for slope", _ITSELF),
        ("3 * z**2 + 12", "constant kept", _("the constant 7 is kept, though its slope is 0")),
        ("3 * z**2 + 5 * z", "term kept", _("5z is kept as it is, in place of its slope")),
    ),
    "primer.product_rule": _slope(
        ["log(z) + 1", "log(z) + z * (1 / z)"],
        "The product rule",
        ("z * log(z)", "function for slope", _ITSELF),
        ("1 / z", "slopes multiplied", _("the two slopes are multiplied together")),
        ("1 + 1 / z", "slopes added", _("each slope is not multiplied by the other function")),
    ),
    "primer.chain_rule": _slope(
        ["-exp(-z) / (1 + exp(-z))", "-1 / (1 + exp(z))"],
        "The chain rule",
        ("log(1 + exp(-z))", "function for slope", _ITSELF),
        ("1 / (1 + exp(-z))", "inner slope left out", _NO_INNER),
        ("exp(-z) / (1 + exp(-z))", "inner slope left out", _("the slope of −z is left out")),
        ("-exp(-z) / z", "slope at the wrong place", _("the log's slope is taken at z itself")),
    ),
}


def _numbers_in(text: str) -> set[str]:
    return set(re.findall(r"\d+\.\d+%?", text))
