"""The lab of lesson 05: the shapes in a forward pass, and its time by loops and by matrices."""

import math
import time
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from helpers import logistic
from helpers.activations import sigmoid
from helpers.array_types import Array, Arrays
from helpers.door import unchecked

from ..plots import BLUE, GREY, INK, ORANGE, PALE, RED
from ..translations import _
from . import controls as ui
from .lab import Lab, Scene
from .wording import numbers_line

EXAMPLES = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000)
FEATURES = (1, 2, 4, 8, 16, 32, 64)
_PRODUCTS_PER_SLICE = 8000  # a few milliseconds of looping, so that a new move is not kept waiting
_REPEATS = 5


def vectorization() -> Lab:
    """Lesson 05: time the loops and the matrix product on this computer, as m grows."""
    controls = {
        "m": ui.stops(_("examples m"), 3000, [(f"{m:,}", m) for m in EXAMPLES]),
        "n_x": ui.stops(_("features nₓ"), 8, FEATURES),
    }
    return Lab(VectorizationScene, controls)


class Timing(NamedTuple):
    """Seconds for one forward pass each way, and whether the two gave the same A."""

    loops: float
    matrix: float
    agree: bool


def measure(params: Arrays, X: Array) -> Generator[None, None, Timing]:
    """Time both ways, pausing between slices. The pauses are not counted."""
    n_x, m = X.shape
    width = _PRODUCTS_PER_SLICE // (n_x + 8)  # a sigmoid costs about as much as eight products
    by_loops = np.empty((1, m))
    loops = math.inf
    # The best of several tries leaves out interruptions, which would swamp a short run.
    for _try in range(_REPEATS if m <= width else 1):
        seconds = 0.0
        for start in range(0, m, width):
            yield
            began = time.perf_counter()
            _loop(params, X, by_loops, range(start, min(start + width, m)))
            seconds += time.perf_counter() - began
        loops = min(loops, seconds)
    yield
    matrix, by_matrix = min(
        (_by_matrix(params, X) for _try in range(_REPEATS)), key=lambda each: each[0]
    )
    return Timing(loops, max(matrix, 1e-7), np.allclose(by_loops, by_matrix))


@unchecked
def _by_matrix(params: Arrays, X: Array) -> tuple[float, Array]:
    began = time.perf_counter()
    A = logistic.forward(params, X)["A"]
    return time.perf_counter() - began, A


@unchecked
def _loop(params: Arrays, X: Array, A: Array, examples: range) -> None:
    w, b = params["w"], params["b"]
    for i in examples:
        z = b
        for j in range(len(w)):
            z += w[j, 0] * X[j, i]
        A[0, i] = sigmoid(z)


def verdict(m: int, timing: Timing) -> str:
    ratio = timing.loops / timing.matrix
    if ratio >= 2:
        message = _(
            "With m = {m:,}, the matrix product is {ratio:,.0f} times faster than the loops."
        )
    elif ratio > 0.5:
        message = _("With m = {m:,}, the loops and the matrix product take about the same time.")
    else:
        message = _("With m = {m:,}, the loops are quicker this time.")
    return message.format(m=m, ratio=ratio)


class _Block:
    """A matrix as a ruled rectangle, under its name and shape. `colour` marks column 0."""

    MOST_RULES = 32

    def __init__(self, ax: Axes, name: str, left: float, top: float, colour: str) -> None:
        self._name, self._corner = name, (left, top)
        self._body = Rectangle((left, top), 0, 0, facecolor=PALE, edgecolor=INK, zorder=1)
        self._marked = Rectangle((left, top), 0, 0, facecolor=colour, edgecolor=INK, zorder=3)
        self._marked.set_visible(colour != "none")
        self._rules = LineCollection([], colors=GREY, linewidths=0.4, zorder=2)
        self.label = ax.text(left, top + 0.15, "", va="bottom")
        ax.add_patch(self._body)
        ax.add_patch(self._marked)
        ax.add_collection(self._rules, autolim=False)
        self.artists = [self._body, self._marked, self._rules]

    def show(self, rows: int, columns: int, width: float, height: float) -> None:
        left, top = self._corner
        across = np.linspace(left, left + width, min(columns, self.MOST_RULES) + 1)
        down = np.linspace(top, top - height, min(rows, self.MOST_RULES) + 1)
        self._body.set_bounds(left, top, width, -height)
        self._marked.set_bounds(left, top, across[1] - left, -height)
        self._rules.set_segments(
            [[(x, top), (x, top - height)] for x in across[1:-1]]
            + [[(left, y), (left + width, y)] for y in down[1:-1]]
        )
        self.label.set_text(f"{self._name}  ({rows}, {columns})")


class VectorizationScene(Scene):
    def __init__(self) -> None:
        super().__init__((290, 430), (290, 390))
        self.timings: dict[tuple[int, int], Timing] = {}
        self._numbers = np.random.default_rng(0).uniform(-1, 1, max(FEATURES) * max(EXAMPLES))
        self._draw_shapes()
        self._draw_chart()

    def _draw_shapes(self) -> None:
        ax = self.canvas.figure.subplots()
        ax.set(xlim=(0, 10), ylim=(0, 6.4), title="one column of X gives one entry of Z")
        ax.set_axis_off()
        self._w = _Block(ax, "wᵀ", 0.05, 5.5, "none")
        self._X = _Block(ax, "X", 4.3, 5.5, ORANGE)
        self._Z = _Block(ax, "Z", 4.3, 1.1, ORANGE)
        ax.text(3.8, 5.3, "@", ha="center", va="center", size=13)
        ax.text(4.0, 0.9, "wᵀ @ X + b  =", ha="right", va="center", size=12)
        ax.text(9.9, 0, "large sizes are squeezed to fit", ha="right", color=GREY, size=9)
        for block in (self._w, self._X, self._Z):
            self.canvas.live(*block.artists)
            self.canvas.caption(block.label)

    def _draw_chart(self) -> None:
        live = self.canvases[1].live
        ax = self.canvases[1].figure.subplots()
        ax.set(xscale="log", yscale="log", xlim=(0.7, 45_000), ylim=(5e-7, 5), xlabel="examples m")
        ax.set_title("time for one forward pass")
        ax.set_xticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "1,000", "10,000"])
        ax.set_yticks([1e-6, 1e-4, 1e-2, 1], ["0.001 ms", "0.1 ms", "10 ms", "1,000 ms"])
        ax.minorticks_off()
        ax.grid()
        self._loops = live(ax.plot([], [], "s--", color=RED, markersize=5, label="loops")[0])
        self._matrix = live(ax.plot([], [], "o-", color=BLUE, markersize=5, label="matrix")[0])
        ax.legend(loc="upper left")

    def show(self, m: int, n_x: int) -> Iterator[str | None]:
        width = 0.4 + 5.1 * math.log(m) / math.log(max(EXAMPLES))
        depth = 0.4 + 2.9 * math.log(n_x) / math.log(max(FEATURES))
        self._w.show(1, n_x, depth, 0.4)
        self._X.show(n_x, m, width, depth)
        self._Z.show(1, m, width, 0.4)
        sizes = [size for size in EXAMPLES if size <= m]
        missing = [size for size in sizes if (n_x, size) not in self.timings]
        if missing:
            self._plot(n_x, sizes)
            work = _("Each way multiplies {features} × {m:,} = {pairs:,} pairs of numbers.")
            yield _("Timing…") + "\n" + work.format(features=n_x, m=m, pairs=n_x * m)
        params = {"w": self._numbers[-n_x:, None], "b": 0.5}
        for size in missing:
            X = self._numbers[: n_x * size].reshape(n_x, size)
            self.timings[n_x, size] = yield from measure(params, X)
        self._plot(n_x, sizes)
        timing = self.timings[n_x, m]
        numbers = numbers_line(
            _("loops {time:,.3f} ms").format(time=1000 * timing.loops),
            _("matrix {time:,.3f} ms").format(time=1000 * timing.matrix),
            _("the answers agree") if timing.agree else _("the answers differ"),
        )
        yield f"{verdict(m, timing)}\n{numbers}"

    def _plot(self, n_x: int, sizes: list[int]) -> None:
        known = [size for size in sizes if (n_x, size) in self.timings]
        self._loops.set_data(known, [self.timings[n_x, size].loops for size in known])
        self._matrix.set_data(known, [self.timings[n_x, size].matrix for size in known])
