"""The course's notebooks as stored files, a book and slides."""

from . import site, slides
from .clean_course import CleanCourse, clean_course
from .practice_notebooks import write_practice
from .present import present_settings
from .refresh import METADATA, refresh
from .translated_course import translated_course
