"""Tables in text. The first rows settle the layout, and then pandas reads the whole file once."""

import csv
import io
import re
import warnings
from itertools import islice, zip_longest

import clevercsv
import pandas as pd

from ...translations import N_, phrase, refusal
from .. import limits, numerals
from ..sources import encoding_of
from ..text import in_rows
from .layout import HEAD_ROWS
from .raw_table import RawTable

_NOT_COMMAS = ";\t| "
_NO_MARK = "\x01"  # as a decimal mark, this leaves every fraction as text, to be judged later
_DECIMAL_COMMA = re.compile(r"[-+−]?(\d+|\d{1,3}(\.\d{3})+),\d+([eE][-+]?\d+|%)?")
_GAPS = ["NaN", *(each for word in numerals.GAPS for each in (word, word.upper(), word.title()))]


def read_delimited(content: bytes, table: RawTable, encoding: str | None) -> None:
    name, notes = table.name, table.notes
    content = _as_utf8(content, name, encoding, notes)
    separator, quote, head = _first_rows(content, name)
    width = max(map(len, head), default=0)
    message = N_("{name} has {found:,} columns, and the limit is {limit:,}. Keep fewer columns.")
    limits.at_most(limits.COLUMNS, width, message, name=name)
    ending = b"\n" if b"\n" in content else b"\r"
    lines = content.count(ending) + (not content.endswith(ending))
    limits.at_most(limits.CELLS, lines * width, limits.TOO_MANY_CELLS, name=name)

    start, header = table.start(head)
    numeric = {} if table.as_text else _number_columns(head[start:][: 10 + 2500 // width])
    marks = {table.decimal} if table.decimal else set().union(*numeric.values())
    mark = min(marks) if len(marks) == 1 else "." if not marks and separator == "," else _NO_MARK
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # a stray word among numbers
            frame = pd.read_csv(
                io.BytesIO(content),
                sep=separator,
                quotechar=quote,
                names=range(width),
                skiprows=start,
                skip_blank_lines=False,  # so that row numbers stay the spreadsheet's
                skipinitialspace=separator != "\t",
                decimal=mark,
                dtype={place: object for place in range(width) if place not in numeric},
                keep_default_na=False,
                na_values={k: _GAPS if k in numeric else [""] for k in range(width)},
            )
    except pd.errors.ParserError as error:
        if found := re.search(r"fields in line (\d+)", str(error)):
            raise _too_many(name, int(found[1]), separator) from None
        if found := re.search(r"inside string starting at row (\d+)", str(error)):
            message = N_("{name} has a quote in row {row} that is never closed.")
            raise refusal(message, name=name, row=int(found[1]) + 1) from None
        raise refusal("{name} cannot be read as a table: {error}", name=name, error=error) from None
    frame.index = pd.RangeIndex(start + 1, start + 1 + len(frame))
    if not marks and (frame.select_dtypes(float) % 1 > 0).any(axis=None):
        marks = {mark}

    if width > (named := len(header)) and len(beyond := frame.iloc[:, named:].dropna(how="all")):
        raise _too_many(name, beyond.index[0], separator)
    if lines > start + len(frame):
        notes.append(
            phrase("Some cells in quotes run over several lines; each was read as one cell.")
        )
    elif len(suspects := frame.index[frame[named - 1].isna()]):  # pandas pads a short row
        texts, cut = content.splitlines(), separator.encode()
        if short := [row for row in suspects if 0 < texts[row - 1].count(cut) < named - 1]:
            message = N_("Too few cells in {rows}: check for a lost separator.")
            notes.append(phrase(message, rows=in_rows(short)))
    table.marks, table.semicolons = marks, separator == ";"
    table.fill(frame, header)


def _as_utf8(content: bytes, name: str, encoding: str | None, notes: list[str]) -> bytes:
    chosen = encoding or encoding_of(content) or "utf-8"
    try:
        if chosen != "utf_8" or not content.isascii():
            content = content.decode(chosen).lstrip("\ufeff").encode()
    except (LookupError, UnicodeError):
        raise refusal(
            '{name} is not a table in {chosen!r} text. Save it as "CSV UTF-8", or name its '
            'encoding, as in encoding="gbk", "big5", "cp949", "cp1251" or "cp1252".',
            name=name,
            chosen=chosen,
        ) from None
    if b"\0" in content:
        raise refusal(
            '{name} has a zero byte: it is damaged, or needs encoding="utf-16-le".', name=name
        )
    if not encoding and not chosen.startswith("utf"):
        message = N_('Read the text as {chosen}. If it looks garbled, pass e.g. encoding="big5".')
        notes.append(phrase(message, chosen=chosen))
    return content.removesuffix(b"\x1a")


def _first_rows(content: bytes, name: str) -> tuple[str, str, list[list[str]]]:
    """The separator, the quote, and the first rows."""
    lines = content[:30_000].decode(errors="ignore").splitlines()[:30]
    separators = _NOT_COMMAS + "," * (not all(map(_has_only_decimal_commas, lines)))
    dialect = clevercsv.Sniffer().sniff("\n".join(lines), delimiters=list(separators))
    separator = dialect and dialect.delimiter or ","
    quote = "'" if dialect and dialect.quotechar == "'" else '"'
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    trim = separator != "\t"
    rows = csv.reader(text, delimiter=separator, quotechar=quote, skipinitialspace=trim)
    try:
        return separator, quote, list(islice(rows, HEAD_ROWS))
    except csv.Error:
        raise refusal("{name} has an enormous cell. Is a quote never closed?", name=name) from None


def _has_only_decimal_commas(line: str) -> bool:
    """As in `1,5 2,25 yes`, where cutting at the commas would give regular rows too."""
    cells = re.split(f"[{_NOT_COMMAS}]+", line.strip())
    with_commas = [cell for cell in cells if "," in cell]
    return all(len(cells) > 1 and _DECIMAL_COMMA.fullmatch(cell) for cell in with_commas)


def _number_columns(body: list[list[str]]) -> dict[int, set[str]]:
    """The columns that pandas may read as numbers, each with the decimal marks that it proves."""
    found = {}
    for place, cells in enumerate(zip_longest(*body, fillvalue="")):
        words = [cell for cell in cells if cell.strip().lower() not in numerals.NO_NUMBER]
        parsed = list(filter(None, map(numerals.parse, words)))
        if 2 * len(parsed) > len(words) and not numerals.may_be_choices(words):
            found[place] = numerals.marks(parsed)
    return found


def _too_many(name: str, row: int, separator: str) -> ValueError:
    return refusal(
        "{name} has more cells in row {row} than in its first row. Name every column, and "
        "put quotes round any value that holds a {separator!r}.",
        name=name,
        row=row,
        separator=separator,
    )
