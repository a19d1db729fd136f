"""Deciding what each column is: numbers, categories, or nothing to learn from."""

import re

import numpy as np

from helpers.array_types import Array

from ...translations import phrase, translated
from .. import limits, numerals
from ..labels import group
from ..text import key, name_key, quoted, tidy
from .raw_table import Cells

_ID = re.compile(
    r"(.*[\W_])?(?i:(customer|client|user|student|patient|passenger|order)?id|uuid)|.*[a-z](Id|ID)"
    r"|.*(编号|序号|学号|工号|账号|身份证号?|手机号?|电话)|(?i:(tele)?phone|mobile)"
)
_ID_IF_UNIQUE = re.compile(r"(.*[\W_])?(index|idx|no\.?|nr\.?|number|key|code|row|serial)|#|.*号")
_POSTCODE = re.compile(r"(.* )?(zip ?(code)?|post(al)? ?code|plz)|.*(邮编|邮政编码)")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([\Wt].*)?|\d{4}年\d.*|\d{1,2}:\d\d(:\d\d)?( ?[ap]m)?"
    r"|(\d{1,2}[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
    r"\.?[ -](\d{1,2},? )?\d{2,4}|(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d{6})?"
)


class ColumnQuestion(ValueError):
    """A choice about one column, which only the learner can make."""

    def __init__(self, message: str, column: str = "") -> None:
        super().__init__(translated(message))
        self.column = column


def holds_amounts(cells: Cells) -> bool:
    stored, text = cells.stored
    sample = _sample(cells)
    if _POSTCODE.fullmatch(name_key(cells.name)) or _dates(sample):
        return False
    if len(set(sample)) < 2 and len((found := grouped(cells))[1]) < 2 and found[0].min() < 0:
        return False  # a tick or a blank
    if not len(text.rows):
        return True
    if 5 * sum(map(bool, map(numerals.parse, sample))) < len(sample) > 99 and len(set(sample)) > 99:
        return False  # this spares a look at every one of a million names
    codes, texts = text.distinct
    counts = np.bincount(codes, minlength=len(texts))
    ready = stored[~np.isnan(stored)]
    number = np.array([bool(each) for each in text.numerals])
    many = len(np.unique(ready[:5000])) + number.sum() > 10
    if not many:  # 1st and 2nd are words
        number &= [bool(each and each.unit in ("", text.unit)) for each in text.numerals]
    word = ~number & [each.lower() not in numerals.NO_NUMBER for each in texts]
    numbers, words = len(ready) + counts[number].sum(), counts[word].sum()
    if words > 2 and any(re.match(r"[A-Za-z].*\d\d", texts[k]) for k in np.flatnonzero(word)):
        return False  # codes, such as 113803 and PC 17599
    if many or (words <= 2 and numbers > words):
        return bool(numbers > words or word.sum() <= 2)
    # Among a few values, a frequent word or a grade such as "3+" is a category like the others.
    graded = any(re.search(r"\d", texts[k]) and counts[k] > 2 for k in np.flatnonzero(word))
    return bool(numbers > 4 * words and not graded)


def _sample(cells: Cells) -> list[str]:
    size = 200 if cells.values.dtype == object else 20
    return list(filter(None, map(tidy, cells.values[:: max(1, len(cells.rows) // size)])))


def _dates(sample: list[str]) -> bool:
    return sum(bool(_DATE.fullmatch(each.lower())) for each in sample) > 0.8 * len(sample)


def why_not_numbers(cells: Cells, values: Array, Y: Array, first: bool, alone: bool) -> str | None:
    """A reason to set a column of numbers aside."""
    if np.any(values[:200] % 1 > 0):
        return None
    known = values[~np.isnan(values)]
    if first and not cells.named:
        return phrase("a saved index")
    if _ID.fullmatch(cells.name) and not np.isin(known, (0, 1)).all():  # has_id is yes or no
        return phrase("an identifier")
    if alone or any(len(np.unique(each)) < len(each) for each in (known[:200], known)):
        return None
    low, high = known.min(), known.max()
    many = len(known) >= 30 and not 1800 <= low <= high <= 2100  # years are amounts
    counts_rows = many and high - low < 1.1 * len(known) and not 1 < low < 100  # and so are ages
    if counts_rows or (len(known) >= 10 and _ID_IF_UNIQUE.fullmatch(key(cells.name))):
        return phrase("an identifier")
    if many and len(set(np.diff(known) > 0)) == 1 and np.count_nonzero(np.diff(Y)) <= 2:
        question = phrase(
            "The rows are in order of {name} and of the label too. If it only "
            "numbers the rows, name it in ignore=. If it is an amount, name it in numbers=.",
            name=quoted(cells.name),
        )
        raise ColumnQuestion(question, cells.name)
    return None


def why_not_categories(cells: Cells) -> str | None:
    """A reason to set a column of text aside."""
    sample = _sample(cells)
    if _dates(sample):
        return phrase("dates or times")
    if len(set(map(key, sample))) <= limits.CATEGORIES:
        groups, names = grouped(cells)
        filled = np.sum(groups >= 0)
        if len(names) == 1:
            return phrase("the same in every row") if filled == len(groups) else None
        if _ID.fullmatch(cells.name) and len(names) > 2:
            return phrase("an identifier")
        repeats = len(names) <= filled / 2 or 2 < filled > len(names) <= 5 or len(groups) == 2
        if repeats and len(names) <= limits.CATEGORIES:
            return None
    if np.mean([each.count(" ") for each in sample or [""]]) >= 2:
        return phrase("free text")
    return phrase("names, codes or over {limit} categories", limit=limits.CATEGORIES)


def grouped(cells: Cells) -> tuple[Array, list[str]]:
    """Each cell's category (−1 for a blank), and the categories' names."""
    codes, texts = cells.distinct
    groups, names = group(texts, np.bincount(codes, minlength=len(texts)))
    return groups[codes], names
