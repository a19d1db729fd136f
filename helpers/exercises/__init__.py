"""Practice: `check` tries a learner's function, and says what went wrong and where to read."""

from .checking import EXERCISES, Summary, check, ready, summary
from .clinic import DIAGNOSES
from .feedback import Feedback
from .patients import Patient, admit

__all__ = [
    "DIAGNOSES",
    "EXERCISES",
    "Feedback",
    "Patient",
    "Summary",
    "admit",
    "check",
    "ready",
    "summary",
]
