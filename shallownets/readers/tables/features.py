"""Turning one column's cells into rows of X, with NaN for each gap."""

import numpy as np

from helpers.array_types import Array

from ...datasets import Column
from ...translations import N_, phrase, refusal
from .. import numerals
from ..labels import TRUTH, category_key
from ..text import in_rows, key, listed, quoted, tidy
from .columns import ColumnQuestion
from .raw_table import Cells, RawTable

_LARGEST = 1e100  # the square of anything much larger overflows


def read_numbers(
    cells: Cells, column: Column, table: RawTable, notes: list[str], typical: float | None = None
) -> Array:
    """`typical` is the median in training, where these are new rows."""
    values, text = cells.stored
    name, unit = quoted(cells.name), column.unit
    if len(text.rows) or unit:
        codes, texts = text.distinct
        units = {"", unit}
        if not unit and typical is not None:  # a workbook stores $5 as 5, and 76% as 0.76
            units |= {*numerals.CURRENCIES, "%" if abs(typical) <= 2 else ""}
        parsed = [each if each and each.unit in units else None for each in text.numerals]
        mark = _settle_mark(text, column, table, notes)
        values, bare = values.copy(), np.ones(len(values), bool)
        places = np.searchsorted(cells.rows, text.rows)
        values[places] = np.array([each.value(mark) if each else np.nan for each in parsed])[codes]
        bare[places] = np.array([not (each and each.unit) for each in parsed])[codes]

        stray = [k for k, t in enumerate(texts) if not parsed[k] and t.lower() not in numerals.GAPS]
        doubtful = [k for k in stray if numerals.MAYBE_AN_AMOUNT.fullmatch(texts[k])]
        if doubtful and not column.lenient:
            question = phrase(
                "{name} holds numbers, but also {values} ({rows}). Correct the file, or pass "
                "{example} and the right number. Or name the column in numbers= to count these "
                "as missing, or in ignore=.",
                example=f"replace={{{cells.name!r}: {{{texts[doubtful[0]][:40]!r}: 0}}}}",
                **_where(text, doubtful),
            )
            raise ColumnQuestion(question, cells.name)
        if stray:
            message = N_("{name} holds numbers, so {values} ({rows}) counts as missing.")
            notes.append(phrase(message, **_where(text, stray)))
        most = (unit == "%") * 0.9999 if typical is None else max(1, 20 * abs(typical))
        bare &= np.abs(values) > most
        if bare.any() and unit not in numerals.CURRENCIES and not column.lenient:
            question = phrase(
                "{name} is in {unit}, but there is no {unit} in {rows}. "
                "Write its values in one way, or name it in numbers= to take them as they stand.",
                name=name,
                unit=unit,
                rows=in_rows(cells.rows[bare]),
            )
            raise ColumnQuestion(question, cells.name)
    if (wild := np.abs(values) > _LARGEST).any():
        message = N_("{name} is enormous in {rows}: that counts as missing.")
        notes.append(phrase(message, name=name, rows=in_rows(cells.rows[wild])))
        values = np.where(wild, np.nan, values)
    return values


def _where(cells: Cells, places: list) -> dict[str, str]:
    """Some of a column's different texts and their rows, for a message."""
    codes, texts = cells.distinct
    rows = in_rows(cells.rows[np.isin(codes, places)])
    return {
        "name": quoted(cells.name),
        "values": listed([texts[k] for k in places], 3),
        "rows": rows,
    }


def _settle_mark(text: Cells, column: Column, table: RawTable, notes: list[str]) -> str:
    """The mark for values such as 1,234, which cannot speak for themselves."""
    doubtful = {k: each for k, each in enumerate(text.numerals) if each and each.ambiguous}
    if not doubtful or table.decimal:
        return table.decimal or ""
    codes, texts = text.distinct
    marks = {*(text.marks or table.marks), column.decimal} - {""}
    with_commas = [k for k in doubtful if "," in texts[k]]
    if not marks and not with_commas and not table.semicolons:
        return "."
    first = (with_commas or list(doubtful))[0]
    where = _where(text, [first]) | {"row": text.rows[codes == first][0]}
    if len(marks) != 1:
        raise refusal(
            "The number format is ambiguous: {values} in {name} (row {row}) could be {dot} or "
            '{comma}. Say which is the decimal mark: decimal="." or ",".',
            dot=tidy(doubtful[first].dot),
            comma=tidy(doubtful[first].comma),
            **where,
        )
    mark = min(marks)
    if not text.marks and mark not in texts[first]:
        message = N_("Read {values} in {name} (row {row}) as {number}; decimal= changes that.")
        notes.append(phrase(message, number=tidy(doubtful[first].value(mark)), **where))
    return mark


def read_categories(cells: Cells, column: Column, notes: list[str]) -> Array:
    """One row of 0s and 1s for each encoded category."""
    codes, texts = cells.distinct
    names, keys = column.categories, [category_key(name) for name in column.categories]
    known = {each: place for place, each in enumerate(keys) if keys.count(each) == 1}
    if "" in known:
        known = dict.fromkeys(numerals.BLANKS, known[""]) | known
    if [TRUTH.get(each or "0") for each in keys] == [0, 1]:
        known |= TRUTH
    exact = {name: place for place, name in enumerate(names)}
    places = np.array([exact.get(each, known.get(category_key(each), -1)) for each in texts])
    if new := [k for k in np.flatnonzero(places < 0) if key(texts[k]) not in numerals.BLANKS]:
        message = N_("{name} never held {values} in training ({rows}), so that counts as missing.")
        notes.append(phrase(message, **_where(cells, new)))
    features = (places == np.array(column.encoded)[:, None]).astype(float)
    features[:, places < 0] = np.nan
    return features[:, codes]
