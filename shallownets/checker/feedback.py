"""What a check hands back, and how a notebook shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from ..translations import N_
from .sections import Section
from .text import Text, _, as_html, joined


class Finding(NamedTuple):
    """A label to count by, and one or two sentences. Without a section, the exercise's is cited."""

    mistake: str
    text: Text | str
    section: Section | None = None

    def after(self, opening: Text) -> "Finding":
        """With a sentence in front, on what is wrong."""
        return self._replace(text=joined(opening, self.text))


class Example(NamedTuple):
    """A small input, with what the learner's function made of it. All values are text."""

    inputs: dict[str, str]
    results: dict[str, str]


class Verdict(NamedTuple):
    """What a judge found. With no `fault`, an attempt passes, perhaps with a `note`."""

    fault: Finding | None = None
    example: Example | None = None
    note: Finding | None = None
    attempted: bool = True
    printed: str = ""


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on one exercise. `mistake` is empty for a pass and for a blank."""

    name: str
    passed: bool
    message: str
    lesson: str
    attempted: bool = True
    mistake: str = ""
    example: Example | None = field(default=None, compare=False)
    printed: str = field(default="", compare=False)
    section: Section | None = field(default=None, compare=False)  # which the message ends on

    @property
    def status(self) -> str:
        return "passed" if self.passed else "not right yet" if self.attempted else BLANK

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{MARKS[self.status]} {self.name}: {self.message}"

    def _repr_html_(self) -> str:
        message = as_html(self.message.removesuffix(str(self.section or "")))
        message += self.section.link() if self.section else ""
        parts = [f"<b>{MARKS[self.status]} {escape(self.name)}</b> &nbsp;{message}"]
        if self.example:
            parts += [_side_by_side(blocks) for blocks in self.example if blocks]
        if self.printed:
            parts.append(_side_by_side({str(_("your function printed")): self.printed}))
        return panel("".join(parts), self.status)


BLANK = N_("not attempted yet")
MARKS = {N_("passed"): "✓", N_("not right yet"): "✗", BLANK: "○"}
_COLOURS = {"passed": "#009e73", "not right yet": "#d55e00", BLANK: "#888888"}


def panel(html: str, status: str) -> str:
    colour = _COLOURS[status]
    # A learner's line may hold dollar signs, which MathJax must leave alone.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
        f'background:{colour}14;padding:8px 12px;line-height:1.5">{html}</div>'
    )


def _side_by_side(blocks: Mapping[str, str]) -> str:
    cells = "".join(
        f'<div><small>{escape(title)}</small><pre style="margin:0;background:none">'
        f"{escape(text)}</pre></div>"
        for title, text in blocks.items()
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:6px 32px;margin-top:10px">{cells}</div>'
