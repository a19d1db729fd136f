"""The one redraw mechanism: keep a figure, redraw only what moves, and send it as an image."""

import io
from collections.abc import Sequence
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

WIDTH = 820  # CSS pixels: what JupyterLab leaves free in a window 1280 wide
HALF = WIDTH // 2  # the widest canvas that a phone shows at nearly its own size
DENSITY = 2  # image pixels to each CSS pixel, so that text is sharp on any screen

Moving = TypeVar("Moving", bound=Artist)


class Canvas:
    """A figure that pyplot never sees, so no other cell can draw on it."""

    def __init__(self, height: int, width: int = WIDTH) -> None:
        self.height, self.width = height, width
        inches = ((width + 1e-6) / 100, (height + 1e-6) / 100)  # pixel counts are rounded down
        self.figure = Figure(inches, dpi=100 * DENSITY, layout="constrained")
        self._agg: Any = FigureCanvasAgg(self.figure)
        self._moving: list[Artist] = []
        self._background: Any = None
        self._captions: dict[Artist, tuple[str, Any] | None] = {}  # the last text, and its pixels

    def live(self, artist: Moving, *more: Artist) -> Moving:
        """Mark artists that change between pictures. Everything else is drawn only once."""
        artists: list[Artist] = [artist, *more]
        for each in artists:
            each.set_animated(True)
            each.set_in_layout(False)
            self._moving.append(each)
        self._moving.sort(key=Artist.get_zorder)
        return artist

    def caption(self, text: Text) -> Text:
        """Live text that stays in one place, over nothing live. Text is slow to draw again."""
        self._captions[text] = None
        return self.live(text)

    def invalidate(self) -> None:
        """Draw the fixed parts again too, as after a change of axis limits. This is slow."""
        self._background = None

    @property
    def changed(self) -> bool:
        return self._background is None or any(artist.stale for artist in self._moving)

    def render(self) -> Image.Image:
        """The current picture, valid until the next call."""
        if self._background is None:
            self._agg.draw()
            self.figure.set_layout_engine("none")  # later redraws must not shift the axes
            self._background = self._agg.copy_from_bbox(self.figure.bbox)
            self._captions = dict.fromkeys(self._captions)
        else:
            self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for artist in self._moving:
            if artist in self._captions:
                self._draw_caption(artist, renderer)
            else:
                artist.draw(renderer)
            artist.stale = False
        size = self._agg.get_width_height()
        return Image.frombuffer("RGBX", size, self._agg.buffer_rgba(), "raw", "RGBX", 0, 1)

    def _draw_caption(self, text: Any, renderer: Any) -> None:
        last = self._captions[text]
        if last and last[0] == text.get_text():
            renderer.restore_region(last[1])
        else:
            text.draw(renderer)
            pixels = renderer.copy_from_bbox(text.get_window_extent(renderer).padded(2))
            self._captions[text] = text.get_text(), pixels

    def jpeg(self, draft: bool = False) -> bytes:
        """JPEG, since PNG and WebP take several times as long. A draft has half the density."""
        file = io.BytesIO()
        if draft:
            self.render().reduce(DENSITY).save(file, "JPEG", quality=60, optimize=True)
        else:
            self.render().save(file, "JPEG", quality=80)
        return file.getvalue()


def rows(canvases: Sequence[Canvas]) -> list[list[Canvas]]:
    """The canvases as a wide window lays them out: side by side, as far as they fit."""
    found: list[list[Canvas]] = [[]]
    for canvas in canvases:
        if found[-1] and sum(each.width for each in found[-1]) + canvas.width > WIDTH:
            found.append([])
        found[-1].append(canvas)
    return found
