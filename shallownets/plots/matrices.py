"""An equation between small matrices, with every entry shown, that redraws quickly."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from helpers.array_types import Array

from .style import INK

_CELL = np.array([57, 25])  # width and height in pixels
_SIGN_WIDTH = 34
_ADVANCE = 0.602  # of every DejaVu Sans Mono letter, as a share of the font size
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class Block(NamedTuple):
    """A named matrix. `marked` has its shape, and is True for the entries to highlight."""

    name: str
    values: Array
    marked: Array


def written(value: float) -> str:
    """Three decimals, or fewer where they are exact."""
    text = f"{value:z.3f}".replace("-", "−")
    return text.rstrip("0").rstrip(".") if abs(value - round(value, 3)) < 1e-12 else text


@functools.cache
def _letter(letter: str, weight: str) -> Path:
    font = FontProperties(family="DejaVu Sans Mono", weight=weight)
    return TextPath((0, 0), letter, size=1, prop=font)


@functools.lru_cache(maxsize=1024)
def _outline(text: str, size: float, weight: str = "normal") -> Path:
    """Centred text as a shape, since one `Text` artist for each entry would be slow to redraw."""
    letters = [(k, _letter(letter, weight)) for k, letter in enumerate(text) if letter != " "]
    corners = [
        path.vertices + np.array([(k - len(text) / 2) * _ADVANCE, -0.36]) for k, path in letters
    ]
    return Path(
        size * np.vstack(corners), np.hstack([np.asarray(path.codes) for _, path in letters])
    )


def _width(part: Block | str) -> int:
    if isinstance(part, str):
        return _SIGN_WIDTH + 10 * (len(part) - 1)
    return _CELL[0] * part.values.shape[1]


class Equation:
    """Draws on axes whose units are pixels, centred on y = 0."""

    def __init__(self, ax: Axes) -> None:
        self._marks = PolyCollection([], linewidths=0)
        self._brackets = LineCollection([], colors=INK, linewidths=1)
        self._writing = PathCollection([], facecolors=INK, linewidths=0, zorder=3, snap=False)
        collections = (self._marks, self._brackets, self._writing)
        for collection in collections:
            ax.add_collection(collection, autolim=False)
        self.artists: list[Artist] = list(collections)

    @staticmethod
    def width(parts: Sequence[Block | str]) -> int:
        return sum(map(_width, parts))

    def show(self, parts: Sequence[Block | str], start: float, colour: str) -> None:
        """Draw matrices and the signs between them, rightwards from x = `start`."""
        widths = [_width(part) for part in parts]
        lefts = start + np.cumsum([0, *widths[:-1]])
        words, marks, brackets = [], [], []
        for part, left, width in zip(parts, lefts, widths, strict=True):
            middle = left + width / 2
            if isinstance(part, str):
                words.append((_outline(part, 18), (middle, 0)))
                continue
            top = _CELL[1] * len(part.values) / 2
            words.append((_outline(part.name, 17, "bold"), (middle, 66)))
            words.append((_outline(str(part.values.shape), 14), (middle, -66)))
            for (row, column), value in np.ndenumerate(part.values):
                corner = (left, top) + _CELL * (column, -row - 1)
                weight = "bold" if part.marked[row, column] else "normal"
                words.append((_outline(written(value), 13, weight), corner + _CELL / 2))
                if part.marked[row, column]:
                    marks.append(corner + _CELL * _SQUARE)
            for x, inward in ((left - 1, 6), (left + width + 1, -6)):
                brackets.append([(x + inward, top), (x, top), (x, -top), (x + inward, -top)])
        self._writing.set_paths(
            [Path(path.vertices + np.array(at), path.codes) for path, at in words]
        )
        self._marks.set_verts(marks)
        self._marks.set_facecolor((colour, 0.25))
        self._brackets.set_segments(brackets)
