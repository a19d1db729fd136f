"""Excel's xlsx files, measured before they are unpacked."""

import io
import re
import zipfile
import zlib
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...translations import N_, phrase, refusal
from .. import limits
from ..text import find, listed, name_key, quoted
from .raw_table import RawTable

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)[^<>]*(?<!/)>""")
_TOO_LARGE = N_(
    "{name} has {found:,} bytes once unpacked, and the limit is {limit:,}. "
    "Delete what you do not need, or save the sheet as CSV."
)
_TOO_MANY_CELLS = N_(
    "A sheet of {name}, out to its furthest cell, has {found:,} cells, and the limit is "
    "{limit:,}. Delete what you do not need, or save the sheet as CSV."
)


def read_workbook(content: bytes, table: RawTable, sheet: str | None) -> None:
    try:
        _measure(content, table.name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        title, rows, merged = _choose(book, table, sheet)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError):
        raise refusal(
            "{name} is damaged, or is not xlsx. Save it again.", name=table.name
        ) from None
    table.sheets = [title, *(others := [each for each in book.sheet_names if each != title])]
    if others:
        message = N_("Read the sheet {name}. sheet= can pick {others}.")
        table.notes.append(phrase(message, name=quoted(title), others=listed(others)))
    start, header = table.start(rows)
    for (first, left), (last, right) in merged or []:
        if left == right < len(rows[0]) and start <= first < len(rows):
            for row in rows[first + 1 : last + 1]:  # one value for several rows
                row[left] = rows[first][left]
    frame = pd.DataFrame(rows[start:], range(start + 1, len(rows) + 1), dtype=object)
    table.fill(frame.mask(frame == "").infer_objects(), header)


def _choose(book: Any, table: RawTable, sheet: str | None) -> tuple[str, Any, Any]:
    """The title, rows and merged cells of the sheet asked for, or the longest that suits."""
    ordinary = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    titles = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == ordinary]
    if sheet is not None:
        place = find(sheet, book.sheet_names, N_("There is no sheet called {name}."))
        titles = [book.sheet_names[place]]
    keys = {name_key(each) for each in table.wanted if isinstance(each, str)}
    best: tuple[tuple[bool, int], str, Any, Any] = ((False, -1), "", [], [])
    for title in titles:
        page = book.get_sheet_by_name(title, load_merged_cells=True)
        rows = page.to_python(skip_empty_area=False)
        named = any(name_key(cell) in keys for row in rows[:20] for cell in row)
        if (named, len(rows)) > best[0]:
            best = ((named, len(rows)), title, rows, page.merged_cell_ranges)
    return best[1:]


def _measure(content: bytes, name: str) -> None:
    """A sheet is read as a full rectangle, so one cell in a far corner could fill the memory."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if not any(part.lower().endswith("workbook.xml") for part in archive.namelist()):
        raise refusal(
            "{name} is an archive, but not an xlsx file. Give a CSV or an xlsx.", name=name
        )
    unpacked = sum(part.file_size for part in archive.infolist())
    limits.at_most(limits.UNPACKED_BYTES, unpacked, _TOO_LARGE, name=name)
    for part in archive.infolist():
        height, width, tail = 0, 0, b""
        with archive.open(part) as file:  # this also checks the size that the part declares
            while block := file.read(1 << 22):
                cells, tail = _FILLED_CELL.findall(tail + block), block[-200:]
                height = max([height, *(int(row[:12]) for _, row in cells)])
                for letters in {column[:8].upper()[::-1] for column, _ in cells}:
                    width = max(width, sum((each - 64) * 26**k for k, each in enumerate(letters)))
                limits.at_most(limits.WORKBOOK_CELLS, height * width, _TOO_MANY_CELLS, name=name)
