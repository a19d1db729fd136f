"""Reading a classifier's results: the pictures that it saw, and the mistakes that it made."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.checks import check
from helpers.losses import predict

from .style import BLUE, GREY, RED, as_written, axes_or_new


def gallery(images: Any, captions: Sequence[str] = (), columns: int = 8) -> None:
    """Show up to 40 pictures of shape (height, width, channels); one channel is ink on white."""
    from matplotlib import pyplot

    images = check(images=images)["images"][:40]
    columns = min(columns, len(images))
    rows = math.ceil(len(images) / columns)
    side = min(8.4 / columns, 1.4)
    caption_height = 0.24 * max((caption.count("\n") + 1 for caption in captions), default=0)
    size = (side * columns, (side + caption_height) * rows)
    _, axes = pyplot.subplots(rows, columns, figsize=size, squeeze=False)
    for ax in axes.flat[len(images) :]:
        ax.set_axis_off()
    for ax, image in zip(axes.flat, images, strict=False):
        ax.imshow(image, cmap="gray_r", interpolation="nearest")
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color=GREY, linewidth=0.6)
    for ax, caption in zip(axes.flat, captions, strict=False):
        ax.set_title(caption, fontsize=9, **as_written(caption))


def confusion(
    predictions: Any,
    Y: Any,
    classes: Sequence[str] = ("0", "1"),
    title: str = "",
    ax: Axes | None = None,
) -> None:
    """Count each pairing of true and predicted class. Mistakes lie off the diagonal."""
    given = check(A=predictions, Y=Y)
    said, truth = predict(given["A"].ravel()), given["Y"].ravel()
    ax = axes_or_new(ax, 3.9, 3.1)
    for row, column in np.ndindex(2, 2):
        count = int(np.sum((truth == row) & (said == column)))
        strength = 0.08 + 0.5 * count / max(np.sum(truth == row), 1)
        colour = (BLUE if row == column else RED, strength)
        ax.bar(column, 0.96, 0.96, row - 0.48, color=colour)
        verdict = "right" if row == column else "wrong"
        ax.text(column, row, f"{count}\n{verdict}", ha="center", va="center", fontsize=12)
    words = as_written("".join(classes))
    ax.set_xticks([0, 1], classes, **words)
    ax.set_yticks([0, 1], classes, **words)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="true", box_aspect=1)
    ax.set_title(title, **as_written(title))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
