"""Finding the table in a file's first rows: where it starts, and whether it has a header."""

from collections.abc import Collection, Sequence
from itertools import pairwise, zip_longest
from typing import Any

from ...translations import refusal
from .. import numerals
from ..text import key, name_key, tidy

HEAD_ROWS = 100
Rows = Sequence[Sequence[Any]]


def find_top(
    head: Rows, wanted: Collection[Any], name: str, header: bool | None
) -> tuple[int, bool]:
    """The place of the table's first row, below any titles, and whether that row is a header."""
    rows = [[tidy(cell) for cell in row[:200]] for row in head]
    filled = {place: sum(map(bool, row)) for place, row in enumerate(rows) if any(row)}
    if not filled:
        raise refusal("{name} is empty: it holds only blank rows.", name=name)
    typical = sorted(filled.values())[len(filled) * 3 // 4]
    wide = [place for place in filled if filled[place] > typical / 2]
    keys = {name_key(each) for each in wanted if not numerals.parse(tidy(each))}

    top = wide[0]
    for place in wide[1:10]:  # a title may be wide too, but the header below it is wider
        if any(map(numerals.parse, rows[place])):
            break
        above_index = not rows[top][0] and filled[place] == filled[top] + 1
        if filled[place] > filled[top] and not above_index and _votes(rows, place)[1] == 0:
            top = place
    if header is False:  # a first example may have many gaps
        return min(k for k in filled if k == top or any(map(numerals.parse, rows[k]))), False
    hits = {place: len(keys & set(map(name_key, head[place]))) for place in wide[:20]}
    named = max(hits, key=lambda place: (hits[place], place == top))
    names, values = _votes(rows, named)
    if hits[named] > 1 or (hits[named] and names >= values):
        return named, True
    names, values = _votes(rows, top)
    if header or names > 2 * values or not (values or any(map(numerals.parse, rows[top]))):
        return top, True
    if values > 2 * names or not names:
        return find_top(head, wanted, name, False)
    raise refusal(
        "Is row {row} of {name} a header? Say header=True or header=False.", row=top + 1, name=name
    )


def _votes(rows: list[list[str]], top: int) -> tuple[int, int]:
    """How many cells of this row are unlike the cells below them, and how many are alike."""
    first, body = rows[top], [row for row in rows[top + 1 :] if row != rows[top]]
    numbers = [each.value() for each in map(numerals.parse, first) if each]
    steps = {b - a if a % 1 == b % 1 == 0 else 0 for a, b in pairwise(numbers)}
    counts_up = steps == {1} or (len(steps) == 1 and len(numbers) > 2 and min(steps) > 1)  # years
    votes = []
    for cell, *below in zip_longest(first, *body, fillvalue=""):
        below = [key(each) for each in below if each.lower() not in numerals.GAPS]
        if cell.lower() in numerals.NO_NUMBER or not below:
            continue
        number = bool(numerals.parse(cell))
        if 2 * sum(map(bool, map(numerals.parse, below[:9]))) > len(below[:9]):
            if not (number and counts_up):
                votes.append(number)
            elif len(set(below)) <= 2:
                votes.append(key(cell) in below)
        elif key(cell) in below or len(set(below)) <= len(below) / 2:
            votes.append(key(cell) in below)
    return votes.count(False), votes.count(True)
