"""Flattening pictures into columns."""

import itertools
from collections.abc import Callable
from typing import Any

import helpers

from ..sections import FLATTEN, SCRAMBLED
from ..text import _
from . import inputs
from .exercise import Exercise, Line, Mistake


def _flatten_mistakes() -> list[Mistake]:
    def mistake(wrong: Callable[[Any, int], Any], *words: Any) -> Mistake:
        return Mistake(lambda given: wrong(given["images"], len(given["images"])), *words)

    def reordered(axes: tuple[int, ...]) -> Callable[[Any, int], Any]:
        return lambda x, m: x.transpose(0, *axes).reshape(m, -1).T

    straight = _(
        "the array is reshaped straight to its final shape, with no transpose, which scrambles "
        "pixels from different pictures into each column"
    )
    order = _(
        "each picture's pixels are read in another order (rows, columns and channels change "
        "places), as after transposing before the reshape"
    )
    rows = _("each picture becomes a row and not a column, because the transpose is missing")
    return [
        mistake(lambda x, m: x.reshape(-1, m), "scrambled", straight, SCRAMBLED),
        mistake(lambda x, m: x.reshape(m, -1), "transposed", rows),
        mistake(
            lambda x, m: x.reshape(-1, m).T,
            "scrambled",
            _("the two sizes in the reshape are the wrong way round, which scrambles the pictures"),
            SCRAMBLED,
        ),
        mistake(
            lambda x, m: x.reshape(-1, m, order="F"),
            "scrambled",
            _("the array is reshaped straight to columns in Fortran order, which scrambles it"),
            SCRAMBLED,
        ),
        *(
            mistake(reordered(axes), "pixel order", order)
            for axes in list(itertools.permutations((1, 2, 3)))[1:]
        ),
        *(
            mistake(
                lambda x, m, shape=shape: x.reshape(shape),  # type: ignore[misc]
                "pictures merged",
                _("all the pictures are flattened into one long vector, and not one column each"),
            )
            for shape in [(-1,), (-1, 1), (1, -1)]
        ),
        *(
            mistake(
                lambda x, m, k=k: x.reshape(x.shape[k], -1).T,  # type: ignore[misc]
                "wrong size for m",
                _("the number of pictures is read from axis {axis} of the shape, {meaning}").format(
                    axis=k, meaning=meaning
                ),
            )
            for k, meaning in enumerate([_("the height"), _("the width"), _("the channels")], 1)
        ),
        mistake(
            lambda x, m: x[..., 0].reshape(m, -1).T,
            "channels lost",
            _("only the first colour channel is kept"),
        ),
        mistake(
            lambda x, m: x.mean(axis=3).reshape(m, -1).T,
            "channels lost",
            _("the colour channels are averaged, where each should be kept"),
        ),
        *(
            mistake(wrong, "channels not counted", _("a column's length leaves out the channels"))
            for wrong in (
                lambda x, m: x.reshape(x.shape[1] * x.shape[2], -1),
                lambda x, m: x.reshape(-1, x.shape[1] * x.shape[2]).T,
            )
        ),
        mistake(
            lambda x, m: x.sum(axis=3).reshape(m, -1).T,
            "channels lost",
            _("the colour channels are added together, where each should be kept"),
        ),
        mistake(
            lambda x, m: x, "not reshaped", _("the pictures are returned without being reshaped")
        ),
        mistake(
            lambda x, m: x.T, "not reshaped", _("the pictures are transposed but never reshaped")
        ),
        *(
            mistake(
                lambda x, m, top=top: helpers.flatten_images(x) / top,  # type: ignore[misc]
                "rescaled",
                _(
                    "the pixels are divided by {top}, though flattening should not rescale them"
                ).format(top=top),
            )
            for top in (255, 16)
        ),
    ]


EXERCISES = {
    "flatten_images": Exercise(
        helpers.flatten_images, inputs.pictures, [Line("result", [], FLATTEN, _flatten_mistakes())]
    ),
}
