"""Decide whether an answer is right. There is one judge for each kind of exercise."""

from .by_example import judge_by_example
from .formula import judge_formula
from .initialization import judge_initialization
from .program import judge_program
