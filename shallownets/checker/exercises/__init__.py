"""What each exercise asks for: its inputs, its right answer and its best-known mistakes."""

from .by_example import ByExample
from .catalogue import CATALOGUE
from .exercise import Exercise, Line, TestCase, sources
from .original_course import COURSE_EXERCISES
from .primer import PRIMER
from .program import COURSE_RATE, Program, Trial, agrees, tidy
from .training import PROGRAMS
