"""Data to learn from, and the means to test on it honestly."""

from .data import Data
from .features import FEATURES, add_features
from .holdout import Scaling, learn_scaling, majority_baseline, split, split_indices
from .hours import study_hours
from .real import breast_cancer, digits
from .shapes import SHAPES, blobs, circles, flower, moons, spiral, xor

__all__ = [
    "FEATURES",
    "SHAPES",
    "Data",
    "Scaling",
    "add_features",
    "blobs",
    "breast_cancer",
    "circles",
    "digits",
    "flower",
    "learn_scaling",
    "majority_baseline",
    "moons",
    "spiral",
    "split",
    "split_indices",
    "study_hours",
    "xor",
]
