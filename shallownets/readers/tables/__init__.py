"""From a file to X and Y. This loads pandas, so import it where it is used."""

from .columns import ColumnQuestion, grouped
from .encode import labelled, new_rows
from .open_table import open_table
