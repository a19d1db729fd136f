"""Printable worksheets for each student, and their key. See docs/marking.md."""

from .sheet import Plan
from .write import write_worksheets
