"""One bank of seeded questions, for quizzes, worksheets and the book."""

from .bank import LESSONS, draw, notebook_of
from .markup import to_html
from .open_quiz import quiz
from .page import QUIZ_SCRIPT, QUIZ_STYLE, quiz_data, quiz_in, samples
from .question import Question
