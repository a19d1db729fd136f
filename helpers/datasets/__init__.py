"""Data to learn from, and the means to test on it honestly."""

from .cats import read_cats
from .data import Data
from .features import FEATURES, add_features
from .holdout import Scaling, learn_scaling, majority_baseline, split, split_indices
from .photos import read_images
from .real import breast_cancer, digits
from .shapes import SHAPES, blobs, circles, flower, moons, spiral, xor
from .tables import read_table
from .worked import small_network, study_hours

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
    "read_cats",
    "read_images",
    "read_table",
    "small_network",
    "spiral",
    "split",
    "split_indices",
    "study_hours",
    "xor",
]
