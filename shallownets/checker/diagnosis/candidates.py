"""Choose among the mistakes that give the learner's numbers, and put the choice into words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..exercises import Line
from ..feedback import Finding
from ..formula import Tree
from ..sections import Section
from ..text import Text, _, happens_when, listed
from .source import Source
from .symbol_changes import KNOWN, Variant


class Candidate(NamedTuple):
    """A way in which the lines might have been written: one `variant`, made in each of `lines`."""

    changes: Mapping[str, Tree]
    variant: Variant
    lines: Sequence[Line]

    @classmethod
    def of(cls, line: Line, variant: Variant) -> "Candidate":
        return cls({line.name: variant.tree}, variant, [line])

    @property
    def section(self) -> Section:
        return self.variant.section or self.lines[0].section

    def cause(self, seen_in: str | None) -> Text:
        """With its lines, unless that is plain. In a loop, the fault is not `seen_in` any line."""
        cause, line, known = self.variant.cause, self.lines[0], self.variant.rarity == KNOWN
        is_update = line.name != line.key
        names_it = re.search(rf"\b{line.key}\b", str(cause)) and (known or not is_update)
        is_plain = names_it or line.name in (seen_in, "result") or (known and seen_in is not None)
        if len(self.lines) == 1 and is_plain:
            return cause
        placed = _("{cause} (in the line for {names})")
        if is_update:
            placed = _("{cause} (in the update of {names})")
        elif len(self.lines) > 1:
            placed = _("{cause} (in the lines for {names})")
        return placed.format(cause=cause, names=listed(each.key for each in self.lines))


def possible(candidates: Iterable[Candidate], source: Source) -> list[Candidate]:
    """Without those that need a function which the learner's code never names."""
    return [
        each
        for each in candidates
        if each.variant.rarity == KNOWN or not source.lacks_a_function(each.changes)
    ]


def likeliest(candidates: Sequence[Candidate], source: Source) -> list[Candidate]:
    """Any that the learner's code holds exactly, or else all. The usual spelling comes first."""
    typed = [each for each in candidates if all(map(source.holds, each.changes.values()))]
    # A wrong factor has no formula to look for, so it stays beside a typed one in the same line.
    kept = [
        each
        for each in candidates
        if each in typed or (callable(each.variant.tree) and each.lines in [t.lines for t in typed])
    ]
    return sorted(kept or candidates, key=lambda each: (each.variant.spelling, len(each.lines)))


def either(candidates: Sequence[Candidate], seen_in: str | None = None) -> Finding:
    """The first, and a rival that gives the same numbers."""
    first = candidates[0]
    rivals = [each for each in candidates if each.variant.label != first.variant.label]
    elsewhere = [each for each in rivals if not set(each.lines) & set(first.lines)]
    # The words of a known mistake already cover the look-alikes in its own line.
    rival = next(iter(elsewhere if elsewhere or first.variant.rarity == KNOWN else rivals), None)
    cause = first.variant.cause if rival and rival.lines == first.lines else first.cause(seen_in)
    text = happens_when(cause, rival.cause(seen_in) if rival else None)
    return Finding(first.variant.label, text, first.section)
