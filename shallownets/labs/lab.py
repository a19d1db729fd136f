"""A lab: controls, a picture that follows them, and a line that says what is happening."""

import asyncio
import functools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.axes import Axes

from ..stand_in import publish_stand_in
from ..translations import _
from . import controls as ui
from . import lifetime
from .canvas import WIDTH, Canvas
from .page import Page
from .still import as_base64, as_html, still

# The kernel needs a moment between slices of work, to send a picture and to hear of new moves.
BREATH_SECONDS = 0.0003
# After a picture, Jupyter and the browser need the processor more than the next slice does.
DELIVERY_SECONDS = 0.008


class Scene:
    """What a lab draws. Build the figure once, then move its live artists in `show`."""

    def __init__(self, *sizes: int | tuple[int, int]) -> None:
        """One canvas for each height, or each (height, width). Only those that change are sent.

        Canvases fill rows 820 pixels wide, and stack in a narrow window. Keep each to 410 pixels,
        or a phone must scroll it sideways.
        """
        self.canvases = [Canvas(size) if isinstance(size, int) else Canvas(*size) for size in sizes]
        self.canvas = self.canvases[0]

    def add_axes(self) -> list[Axes]:
        """One new `Axes` on each canvas."""
        return [canvas.figure.subplots() for canvas in self.canvases]

    show: Callable[..., str | Iterator[str | None]]
    """Takes the controls' values by name, and returns the status.

    The first line of a status says what is happening; a second may give numbers. Slow work is a
    generator: it yields a status for each picture to send, and None to let a newer move in.
    """


class Lab(widgets.VBox):
    """Shows a scene under its controls. `controls`, `status` and `image` are there for scripts."""

    _ipython_display_ = None  # ipywidgets 7 would display through this, without the still picture

    def __init__(
        self,
        make_scene: Callable[[], Scene],
        controls: dict[str, widgets.Widget],
        above: Sequence[widgets.Widget] | None = None,
        below: Sequence[widgets.Widget] = (),
    ) -> None:
        """`above` arranges the controls, where the default grid does not suit."""
        self.make_scene = make_scene
        self.scene = make_scene()
        self.controls = controls
        self.status = ""
        self.error: Exception | None = None
        self._work: Iterator[str | None] | None = None
        self._timer: asyncio.Handle | None = None
        self._holding = False
        self._page = Page(self.scene.canvases, lambda: self.status)
        top = [ui.grid(list(controls.values()))] if above is None else above
        super().__init__(
            [*top, self._page, *below],
            layout={"max_width": f"{WIDTH}px", "width": "100%"},
        )
        self.add_class("shallownets-lab")
        for control in controls.values():
            control.observe(self._moved, "value")
        self.refresh()
        self.finish()
        lifetime.register(self)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: ui.reading(control) for name, control in self.controls.items()}

    @functools.cached_property
    def images(self) -> list[widgets.Image]:
        """A widget that follows each canvas. The page does not need them, so they are made late."""
        images = []
        for canvas, name in self._page.names.items():
            images.append(widgets.Image(format="jpeg", width=canvas.width, height=canvas.height))
            traitlets.dlink((self._page, name), (images[-1], "value"))
        return images

    @property
    def image(self) -> widgets.Image:
        return self.images[0]

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once. If one value is refused, nothing moves."""
        with self.holding():
            ui.set_values(self.controls, values)
        self.refresh()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Controls changed inside this block cause no redraw."""
        before, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = before

    def refresh(self) -> None:
        """Drop any older work and send a first picture now.

        The browser sends a control's next value only once this returns, so a drag leaves no queue.
        """
        self.stop()
        self._page.note_move()
        self._work = self._statuses()
        self._continue()

    def finish(self) -> None:
        """Complete the work in hand before returning."""
        self._cancel_timer()
        while self._work is not None:
            self._work_once()
        self._page.flush()

    def stop(self) -> None:
        self._cancel_timer()
        self._work = None

    def pause(self) -> None:
        """Stop anything that runs by itself. A plain lab has nothing that does."""

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            self.stop()
            for control in self.controls.values():
                control.unobserve(self._moved, "value")
            self.children += tuple(vars(self).get("images", ()))
            lifetime.close_children(self)
            self.layout.close()
        super().close()

    def later(self, seconds: float, action: Callable[[], None]) -> bool:
        """Schedule an action, in place of any earlier one. False where no event loop runs.

        The action also waits until the browser has the last picture, so that no queue can form.
        """

        def when_free() -> None:
            if self._page.busy:
                self._page.when_free = action
            else:
                action()

        self._cancel_timer()
        if loop := _running_loop():
            self._timer = loop.call_later(seconds, when_free)
        return loop is not None

    def settled(self) -> None:
        """Called when the picture for the current settings is complete."""

    def say(self, status: str) -> None:
        self.status = self._page.status = status

    def _moved(self, change: Any) -> None:
        if not self._holding:
            self.refresh()

    def _statuses(self) -> Iterator[str | None]:
        shown = self.scene.show(**self.settings)
        yield from [shown] if isinstance(shown, str) else shown

    def _continue(self) -> None:
        before = self._page.sent_at
        self._work_once()
        if self._work is None:
            return
        if not (loop := _running_loop()):
            self.finish()
        elif self._page.sent_at != before:
            self._timer = loop.call_later(DELIVERY_SECONDS, self._continue)
        else:
            self._continue_at(loop, time.perf_counter() + BREATH_SECONDS)

    def _continue_at(self, loop: asyncio.AbstractEventLoop, moment: float) -> None:
        """Keep the event loop turning until then. A timer would take 15.6 ms on Windows."""
        if time.perf_counter() < moment:
            self._timer = loop.call_soon(self._continue_at, loop, moment)
        else:
            self._timer = loop.call_soon(self._continue)

    def _work_once(self) -> None:
        assert self._work is not None
        try:
            with np.errstate(all="ignore"):
                status = next(self._work)
                if status is not None:
                    self._paint(status)
        except StopIteration:
            self._work = None
            self.settled()
        except Exception as error:  # often the learner's own code; the lab must outlive it
            self._work, self.error = None, error
            self.pause()
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            headline = _("These settings cannot be drawn, so the picture is out of date.")
            self.say(f"{headline}\n{kind}{error}")

    def _paint(self, status: str) -> None:
        self.error, self.status = None, status
        self._page.show()

    def _cancel_timer(self) -> None:
        self._page.when_free = None
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for readers who have no kernel."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        picture = still(self.scene.canvases, self.status, self.caption())
        publish_stand_in(lambda: as_html(picture, self.status))
        bundle = {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": as_base64(picture, "PNG", compress_level=1),
            "text/plain": repr(self),
        }
        return bundle, {"image/png": {"width": WIDTH}}

    def caption(self) -> str:
        """The settings in words, for the still picture."""
        return ",  ".join(filter(None, map(ui.describe, self.controls.values())))

    def __repr__(self) -> str:
        return "<Lab: run this cell in Jupyter to move its controls>"


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
