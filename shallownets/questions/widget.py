"""The quiz in a notebook. The page judges the answers; Python draws questions and keeps scores."""

import secrets
from typing import Any

import anywidget
import traitlets

from .. import progress_record
from ..copying import WIDGET
from ..stand_in import publish_stand_in
from ..translations import _
from .bank import notebook_of
from .markup import to_html
from .page import ASKED, NEEDED, QUIZ_SCRIPT, QUIZ_STYLE, STATIC, quiz_data, samples


class Quiz(anywidget.AnyWidget):
    _esm = "\n".join(path.read_text("utf-8") for path in (QUIZ_SCRIPT, STATIC / "widget.js"))
    _css = QUIZ_STYLE.read_text("utf-8")
    data = traitlets.Dict().tag(sync=True)

    def __init__(self, lesson: int, seed: int | None) -> None:
        self._seed = secrets.randbits(32) if seed is None else seed
        data = quiz_data(lesson, [self._seed])
        self._lesson = data["lesson"]
        data["address"] = progress_record.address_of(notebook_of(lesson))
        super().__init__(data=data)
        self.on_msg(self._heard)

    def _heard(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        if message["kind"] == "more":
            self._seed += 1
            self.data = quiz_data(self._lesson, [self._seed], self.data["address"])
            reply = self.data["rounds"][0]
        else:
            score = message["score"]
            reply = progress_record.add_quiz(self._lesson, score, ASKED, score >= NEEDED) or _(
                "Your best score is saved. To see what to do next, run exercises.progress()."
            )
        self.send({"id": message["id"], "reply": reply})

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        publish_stand_in(lambda: samples(self._lesson, to_html))
        return {
            WIDGET: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
            "text/markdown": samples(self._lesson),
            "text/plain": repr(self),
        }, {}

    def __repr__(self) -> str:
        return _("<Quiz: run this cell in Jupyter to answer its questions>")
