"""A table's cells under their names, whatever kind of file they came from."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers.array_types import Array

from ...translations import N_, phrase, refusal
from .. import numerals
from ..labels import category_key
from ..text import in_rows, listed, quoted, tidy
from .layout import HEAD_ROWS, Rows, find_top

_SUBTOTAL = re.compile(r"(?i:(\S+ )?(sub-?total|grand total|zwischensumme).*|.*[小合总]计\W*)")
_TOTAL = re.compile(rf"{_SUBTOTAL.pattern}|(?i:(\S+ )?totals?|sum|mean|average|summe|平均值?)\W*")
_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?)?")


@dataclass(eq=False)
class Cells:
    """One column. Text is looked at once for each different value, not once for each row."""

    name: str
    values: Array
    rows: Array
    named: bool = True

    def take(self, keep: Array) -> "Cells":
        return Cells(self.name, self.values[keep], self.rows[keep], self.named)

    def replaced(self, pairs: Iterable[tuple[str, Any]]) -> "Cells":
        def spelling(text: str) -> str:
            return "" if text.lower() in numerals.BLANKS else category_key(text)

        if not (new := {spelling(old): value for old, value in pairs}):
            return self
        values, (codes, texts) = self.values.astype(object), self.distinct
        for code, each in enumerate(map(spelling, texts)):
            if each in new:
                values[codes == code] = new[each]
        return Cells(self.name, values, self.rows, self.named)

    @property
    def texts(self) -> list[str]:
        return [self.distinct[1][code] for code in self.distinct[0]]

    @cached_property
    def distinct(self) -> tuple[Array, list[str]]:
        """Each cell's place in a list of the different texts. The last text is the blank."""
        try:
            codes, found = pd.factorize(self.values)
        except TypeError:  # a DataFrame's cells may hold lists
            codes, found = pd.factorize(np.array([tidy(cell) for cell in self.values], object))
        return np.where(codes < 0, len(found), codes), [*map(tidy, found), ""]

    @cached_property
    def stored(self) -> tuple[Array, "Cells"]:
        """The cells that are already numbers, with NaN elsewhere; and the cells that are not."""
        if self.values.dtype.kind in "iuf":
            return self.values.astype(float, copy=False), self.take(np.empty(0, int))
        if pd.api.types.infer_dtype(self.values) == "string":
            return np.full(len(self.rows), np.nan), self
        codes, kinds = pd.factorize(np.frompyfunc(type, 1, 1)(self.values))
        ready = np.array([issubclass(kind, float | np.number) for kind in kinds])[codes]
        return np.where(ready, self.values, np.nan).astype(float), self.take(~ready)

    @cached_property
    def numerals(self) -> list[numerals.Numeral | None]:
        return [numerals.parse(text) for text in self.distinct[1]]

    @cached_property
    def unit(self) -> str:
        """The unit that most of the different values carry; a currency or % even if few do."""
        units = [each.unit for each in self.numerals if each]
        unit = max(sorted(set(units) - {""}), key=units.count, default="")
        rare = 2 * units.count(unit) <= len(units)
        return "" if rare and unit not in "%" + numerals.CURRENCIES else unit

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that the column's text proves."""
        return numerals.marks(self.stored[1].numerals)


@dataclass(eq=False)
class RawTable:
    """The options of `open_table`, and then what a reader found."""

    wanted: Collection[Any]
    decimal: str | None
    header: bool | None
    as_text: bool
    name: str = field(default_factory=lambda: phrase("The table"))
    columns: list[Cells] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    marks: Collection[str] = ()  # the decimal marks that the file has already proved
    semicolons: bool = False  # which hints that 1.234 may be a thousand and more
    sheets: Sequence[str] = ()  # of a workbook, with the one that was read first

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def start(self, head: Rows) -> tuple[int, Sequence[Any]]:
        """How many of the first rows come before the examples, and the table's own first row."""
        top, self.header = find_top(head[:HEAD_ROWS], self.wanted, self.name, self.header)
        if title := [tidy(cell) for row in head[:top] for cell in row if tidy(cell)]:
            message = N_("The table starts in row {row}. Skipped {title}.")
            self.notes.append(phrase(message, row=top + 1, title=listed(title, 2)))
        if not self.header:
            self.notes.append(
                phrase("There is no header, so the names are 'column 1', 'column 2', …")
            )
        return top + self.header, head[top]

    def fill(self, frame: pd.DataFrame, first: Sequence[Any], is_file: bool = True) -> None:
        """Name the columns, and take out the rows and columns that hold no examples."""
        names = [tidy(cell) for cell in first if self.header] + [""] * frame.shape[1]
        rows, found = frame.index.to_numpy(), dict[str, Cells]()
        for place, (_, series) in enumerate(frame.items()):
            plain = isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf"
            named = not _UNNAMED.fullmatch(names[place])
            name = given = names[place] if named else f"column {place + 1}"
            if name in found:
                name = next(n for k in range(2, len(names)) if (n := f"{given} ({k})") not in found)
                message = N_("Another column {name} became {new}.")
                self.notes.append(phrase(message, name=quoted(given), new=quoted(name)))
            values = series.to_numpy(None if plain else object)
            cells = Cells(name, values, rows, named or not self.header)
            if named or (self.as_text and not self.header) or len(_empty([cells])) < len(rows):
                found[name] = cells
        columns, keep = list(found.values()), np.full(len(rows), bool(found))
        if columns and not self.as_text:
            for places, why in _not_examples(columns, keep):
                keep[places] = False
                if len(places):
                    message = N_("Skipped {rows}: {reason}.")
                    self.notes.append(phrase(message, rows=in_rows(rows[places]), reason=why))
        elif columns and is_file:  # it ends at its last value
            keep[_empty(columns)] = False
            keep = np.logical_or.accumulate(keep[::-1])[::-1]
        if not keep.any():
            raise refusal("{name} has no examples: nothing comes below its header.", name=self.name)
        self.columns = columns if keep.all() else [column.take(keep) for column in columns]


def _empty(columns: list[Cells]) -> Array:
    places = np.arange(len(columns[0].rows))
    for each in sorted(columns, key=lambda each: each.values.dtype == object):  # quickest first
        if each.values.dtype == object:
            places = places[np.array(each.take(places).texts, object) == ""]
        else:
            places = places[np.isnan(each.values[places])]
    return places


def _not_examples(columns: list[Cells], keep: Array) -> Iterator[tuple[Any, str]]:
    """Places of rows, each time with a reason. The caller takes them out of `keep`."""
    yield _empty(columns), phrase("empty")
    named = [each for each in columns if each.named]
    places = np.flatnonzero(keep & (bool(named) and all(c.values.dtype == object for c in named)))
    for column in named:
        places = places[np.array(column.take(places).texts, object) == column.name]
    yield places, phrase("the header again")

    places, words = np.flatnonzero(keep)[:6], 0
    for first, *below in (each.take(places).texts for each in columns if len(places) > 2):
        if first.lower() not in numerals.NO_NUMBER:
            numeric = 2 * sum(map(bool, map(numerals.parse, below))) > len(below)
            words += -len(columns) if numerals.parse(first) or first in below else numeric
    yield places[: int(words > 1)], phrase("units or remarks, where the rows below have numbers")

    for column in (each for each in columns[:3] if each.values.dtype == object):
        for word in sorted(filter(_TOTAL.fullmatch, set(map(str, column.values)))):
            mine = keep & (column.values == word)
            sure = _SUBTOTAL.fullmatch(word) or (mine.sum() == 1 and word.lower() == "total")
            if sure or _unlike_examples(columns, column, mine, keep & ~mine):
                yield np.flatnonzero(mine), phrase("{text} sums up other rows", text=quoted(word))
    for place in np.flatnonzero(keep)[:-6:-1]:
        first, *rest = (each.take(np.array([place])).texts[0] for each in columns)
        if not rest or any(rest) or not re.search(r"[^\w.-]", first):
            break
        yield [place], phrase("{text} is a footer", text=quoted(first))


def _unlike_examples(columns: list[Cells], but: Cells, mine: Array, others: Array) -> bool:
    """Whether some column of two values, such as the label, has neither of them in these rows."""
    sample = np.flatnonzero(others)[:: 1 + len(others) // 2000]
    usual = {each: set(each.take(sample).texts) - {""} for each in columns if each is not but}
    pairs = [(each, values) for each, values in usual.items() if len(values) == 2]
    return any(values.isdisjoint(each.take(mine).texts) for each, values in pairs)
