"""A lab's status and pictures in the browser. They are sent no faster than they arrive there."""

import asyncio
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets

from ..translations import _
from .canvas import Canvas, rows
from .controls import STATIC

REST_SECONDS = 0.25  # moves closer together than this are a drag, and get draft pictures
LOST_SECONDS = 5  # a picture that is not confirmed by now never will be
FAST_LINK = 600_000  # bytes a second; below this, every move gets a draft first
MOST_UNCONFIRMED = 200_000  # bytes on a fast link: a third of a second at most
RECEIPT_SECONDS = 0.06  # TCP can hold a small receipt back this long, even on the fastest link


class Page(anywidget.AnyWidget):
    """While pictures are on their way, newer ones wait, and only the newest is sent.

    A status and its pictures travel as one message, so they always agree, and arrive sooner.
    Where no browser has answered, as in a script, every picture is sent at once and in full.
    """

    _esm = (STATIC / "lab.js").read_text(encoding="utf-8")
    _css = (STATIC / "lab.css").read_text(encoding="utf-8")
    notices = traitlets.Dict().tag(sync=True)
    rows: Any = traitlets.List().tag(sync=True)  # of each picture's trait name, width and height
    status = traitlets.Unicode().tag(sync=True)
    shows_pictures = traitlets.Bool(True).tag(sync=True)
    number = traitlets.Int().tag(sync=True)  # of the last message that asked for a receipt

    def __init__(self, canvases: Sequence[Canvas], read_status: Callable[[], str]) -> None:
        names = self.names = {canvas: f"picture_{k}" for k, canvas in enumerate(canvases)}
        layout = [[(names[c], c.width, c.height) for c in row] for row in rows(canvases)]
        super().__init__(notices=_notices(), rows=layout)
        self.add_traits(**{name: traitlets.Bytes().tag(sync=True) for name in names.values()})
        self.when_free: Callable[[], None] | None = None  # called once, when the link is free
        self._read_status = read_status
        self._is_open = self._is_fast = self._is_dragged = self._is_due = False
        self._unsent: set[Canvas] = set()
        self._drafts: set[Canvas] = set()
        self._moved_at = self._asked_at = self.sent_at = 0.0
        self._full_bytes = self._unconfirmed = 0
        self.busy = False
        self._timer: asyncio.TimerHandle | None = None
        self.on_msg(self._heard)

    def note_move(self) -> None:
        now = time.perf_counter()
        self._is_dragged, self._moved_at = now - self._moved_at < REST_SECONDS, now

    def show(self) -> None:
        """Send the status and the canvases that have changed, now or when the link is free."""
        self._unsent |= {canvas for canvas in self.names if canvas.changed}
        self._is_due = True
        if not self.busy:
            self._send_due(draft=self._is_open and (self._is_dragged or not self._is_fast))

    def flush(self) -> None:
        """Send whatever is waiting or in draft, in full, however busy the link is."""
        if self._is_due or self._drafts:
            self._unsent |= self._drafts
            self._send_due(draft=False)

    def close(self) -> None:
        if getattr(self, "_timer", None):
            self._after(None)
        super().close()

    def _send_due(self, draft: bool) -> None:
        unsent, self._unsent, self._is_due = self._unsent, set(), False
        self._send_pictures(
            [each for each in self.names if each in unsent], self._read_status(), draft
        )

    def _sharpen_at_rest(self) -> None:
        self._after(self._sharpen, max(self._moved_at + REST_SECONDS - time.perf_counter(), 0))

    def _sharpen(self) -> None:
        """One canvas at a time, so that a new move never waits long for the link."""
        if drafts := [each for each in self.names if each in self._drafts]:
            self._send_pictures(drafts[:1], self.status, draft=False)

    def _send_pictures(self, canvases: list[Canvas], status: str, draft: bool) -> None:
        pictures = {self.names[canvas]: canvas.jpeg(draft) for canvas in canvases}
        (self._drafts.update if draft else self._drafts.difference_update)(canvases)
        size = sum(map(len, pictures.values()))
        self._unconfirmed += size
        # A receipt makes JupyterLab redraw its kernel indicators, so single moves ask for few.
        may_queue = draft or not self._is_fast or self._unconfirmed > MOST_UNCONFIRMED
        asks = self._is_open and may_queue
        with self.hold_sync():
            for name, picture in pictures.items():
                self.set_trait(name, picture)
            self.status = status
            self.number += asks
        if asks:
            self.busy, self._asked_at = True, time.perf_counter()
            self._unconfirmed, self._full_bytes = 0, 0 if draft else size
            self._after(self._freed, LOST_SECONDS)
        elif self._is_open and not self.busy:
            self._sharpen_at_rest()
        if self._is_open:
            self.sent_at = time.perf_counter()
            sys.stdout.flush()  # waits for the kernel's sending thread, which training would starve

    def _heard(self, _widget: Any, message: dict[str, Any], buffers: Any) -> None:
        if message["kind"] == "ping":
            self.send({"kind": "pong"})
        elif message["kind"] == "opened":
            self._is_open, self._unconfirmed = True, 0
            self._freed()
        elif message["number"] == self.number:
            if self._full_bytes:
                late = time.perf_counter() - self._asked_at - self._full_bytes / FAST_LINK
                self._is_fast = late < (RECEIPT_SECONDS if self._is_fast else 0)
            self._freed()

    def _freed(self) -> None:
        self.busy = False
        self._sharpen_at_rest()
        if self._is_due:
            self.show()
        elif self.when_free:
            action, self.when_free = self.when_free, None
            action()

    def _after(self, action: Callable[[], None] | None, seconds: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = action and asyncio.get_running_loop().call_later(seconds, action)


def _notices() -> dict[str, Any]:
    """The browser holds these from the start, since it needs them when Python is gone."""
    return {
        "app": {
            "stopped": _(
                "This page was idle, or its server has stopped. The results below are out of date."
            ),
            "silent": _("The server is not answering. The results below are out of date."),
            "button": _("Start again"),
        },
        "notebook": {
            "stopped": _(
                "Python has stopped, so this lab is out of date. Choose Run → Run All Cells."
            ),
            "silent": _(
                "Python is not answering, so this lab is out of date. "
                "If no cell is running, choose Run → Run All Cells."
            ),
        },
    }
