"""Run a learner's function, and find the cause if it is wrong.

`registry` hands the function to one of the `judges`, which compares it with its entry in
`exercises`. `running` calls it safely, and `diagnosis` explains a wrong result.
"""

from .exercises import CATALOGUE
from .feedback import BLANK, MARKS, Feedback, Finding, Verdict, panel
from .registry import COURSE_FUNCTIONS, FORMS, judge_function
from .sections import Section
from .text import listed, sentences
