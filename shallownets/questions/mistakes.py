"""The checker's well-known wrong lines, worked out on a question's numbers."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..checker import CATALOGUE


def mistaken(exercise: str, label: str, /, line: str = "result", **arguments: Any) -> Any:
    """What one line of an exercise gives when it holds the mistake with this label."""
    right = CATALOGUE[exercise]
    named = next(each for each in right.lines if each.name == line)
    formula = next(each.formula for each in named.mistakes if each.label == label)
    wrong = replace(named, name="wrong", spellings=[str(formula)])
    given = {
        name: np.array(value, float, ndmin=2) if name in ("A", "Y", "z") else value
        for name, value in arguments.items()
    }
    # A case works out each of its lines, and takes the last for the helper's own result.
    lines = [*right.lines, wrong, right.lines[-1]]
    return replace(right, inputs=lambda: [given], corners=(), lines=lines).cases[0].values["wrong"]
