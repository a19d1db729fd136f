"""What the upload lab shows as text. Everything from a learner's file is escaped here."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

from helpers.array_types import Array

from ..translations import _, translated
from .still import as_base64

_CELL = 'style="padding:1px 8px;white-space:nowrap;text-align:left;border-bottom:1px solid #8884"'


def text(words: str) -> str:
    """Jupyter typesets what lies between two $ signs, unless they are in different elements."""
    return html.escape(words).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def bullets(notes: Iterable[str]) -> str:
    items = "".join(f"<li>{text(translated(note))}</li>" for note in notes)
    return f'<ul style="line-height:18px;margin:4px 0;font-size:13px">{items}</ul>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = "".join(
        "<tr>" + "".join(f"<{tag} {_CELL}>{text(cell[:60])}</{tag}>" for cell in row) + "</tr>"
        for tag, row in [("th", header), *(("td", row) for row in rows)]
    )
    style = "border-collapse:collapse;line-height:19px;font-size:13px"
    return f'<div style="overflow-x:auto"><table style="{style}">{lines}</table></div>'


def photos(images: Iterable[Array], captions: Iterable[str]) -> str:
    from PIL import Image

    figures = "".join(
        f'<div style="width:96px"><img alt="" style="width:64px;image-rendering:pixelated" src='
        f'"data:image/png;base64,{as_base64(Image.fromarray(image), "PNG")}">'
        f"<br>{text(words)}</div>"
        for image, words in zip(images, captions, strict=True)
    )
    style = "display:flex;flex-wrap:wrap;gap:6px;line-height:16px;font-size:12px"
    return f'<div style="{style};overflow-wrap:anywhere">{figures}</div>'


def mistakes(result: Any) -> str:
    worst = result.worst(4)
    if not worst:
        return _("No mistakes on the test part.")
    heading = f"<b>{_('Worst mistakes')}</b>"
    lines = [translated(each.in_words()) for each in worst]
    if result.data.images is None:
        return heading + bullets(lines)
    return heading + photos(result.data.images[[each.example for each in worst]], lines)
