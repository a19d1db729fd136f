"""From a file, a DataFrame or dictionaries to a RawTable."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...translations import N_, _, phrase, refusal
from .. import limits
from ..sources import name_of, read_bytes
from ..text import tidy
from .delimited import read_delimited
from .raw_table import RawTable
from .workbook import read_workbook

_OTHER_FORMATS = {
    N_("an old xls file, or has a password"): rb"\xd0\xcf\x11\xe0",
    N_("a MATLAB or Octave .mat file"): rb"MATLAB \d|# Created by Octave",
    N_("a Weka ARFF file"): rb"(?i)(\xef\xbb\xbf)?(\s|%.*\n)*+@relation\s",
}


def open_table(
    source: Any,
    wanted: Collection[Any] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    as_text: bool = False,
) -> RawTable:
    """`wanted` names help to find the header. `as_text` keeps every row, and reads no numbers."""
    if decimal not in (None, ".", ","):
        raise refusal('decimal must be "." or ",", not {decimal!r}.', decimal=decimal)
    if not isinstance(header, bool | None):
        raise refusal("header must be True or False, not {header!r}.", header=header)
    table = RawTable(wanted, decimal, header, as_text)
    if isinstance(source, pd.DataFrame | pd.Series | Mapping | list | tuple):
        frame, table.header = _as_frame(source), True
        table.fill(frame, list(frame.columns), is_file=False)
        return table
    if isinstance(source, np.ndarray):
        raise refusal("An array has no names. Give pandas.DataFrame(rows, columns=names).")
    table.name, content = name_of(source), read_bytes(source)
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, content):  # the first bytes are surer than the extension
            message = N_("{name} is {kind}. Save its table as CSV or as a plain xlsx.")
            raise refusal(message, name=table.name, kind=_(kind))
    if content.startswith(b"PK\x03\x04"):
        read_workbook(content, table, sheet)
    elif sheet is None:
        read_delimited(content, table, encoding)
    else:
        raise refusal("{name} is not xlsx, so it has no sheets. Leave out sheet=.", name=table.name)
    return table


def _as_frame(rows: Any) -> pd.DataFrame:
    if isinstance(rows, pd.Series):
        rows = rows.to_dict()
    if isinstance(rows, Mapping) and not any(map(pd.api.types.is_list_like, rows.values())):
        rows = [rows]
    if isinstance(rows, list | tuple):
        if not all(isinstance(row, Mapping) for row in rows):
            raise refusal(
                "Give each row as a dictionary, such as {example}.",
                example='{"hours": 4, "sleep": 7}',
            )
        rows = [{tidy(name): cell for name, cell in row.items()} for row in rows]
    frame = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(rows, dtype=object)
    if frame.empty:
        raise refusal("The table is empty. Give at least one row.")
    limits.at_most(limits.CELLS, frame.size, limits.TOO_MANY_CELLS, name=phrase("The table"))
    return frame.set_axis(range(1, len(frame) + 1))
