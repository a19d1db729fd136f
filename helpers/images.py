"""From pictures to columns."""

from ._types import Array


def flatten_images(images: Array) -> Array:
    """(m, h, w, channels) → (h · w · channels, m), not rescaled. Lesson 06."""
    m = images.shape[0]
    return images.reshape(m, -1).T.copy()
