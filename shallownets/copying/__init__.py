"""Copy the course to a folder, taking no personal work along and writing over none.

setup.py runs this before any dependency is installed, so it needs only the standard library.
"""

from . import originals
from .carry_over import carry_over, unlisted_work
from .edition import Edition, read_edition
from .generated_files import replace_pages, write_keeping_earlier
from .notebook_form import (
    ANSWER_TAG,
    BLANK_BODY,
    BLANK_VALUE,
    METADATA,
    WIDGET,
    cell_id,
    course_cells,
    holds_answers,
    is_refreshed,
)
from .safe_copy import files_under, is_hidden, place
