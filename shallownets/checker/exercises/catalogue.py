"""Every formula that is an exercise: its helper, its lines and its best-known mistakes.

A mistake in a single symbol needs no entry, since `symbol_changes.py` derives it from the lines.
"""

from . import activations, evaluation, images, logistic, losses, network

CATALOGUE = {
    name: exercise
    for topic in (losses, activations, evaluation, images, logistic, network)
    for name, exercise in topic.EXERCISES.items()
}
