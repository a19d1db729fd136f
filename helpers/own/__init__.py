"""Your own data, to an honest score: train both models, judge them, keep one and use it."""

from .classifier import Classifier, Predictions, load
from .contest import train
from .result import Result

__all__ = ["Classifier", "Predictions", "Result", "load", "train"]
