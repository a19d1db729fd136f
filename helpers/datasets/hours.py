"""An invented example that is small enough to work by hand."""

import numpy as np

from .._types import Array


def study_hours() -> tuple[Array, Array]:
    """Eight students: X of shape (1, 8) is the hours studied, and Y is 1 for a pass."""
    return np.array([[0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]]), np.array([[0, 0, 1, 0, 1, 0, 1, 1]])
