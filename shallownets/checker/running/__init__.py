"""Run an answer safely, and read what it returns."""

from .answer import Answer, NothingToJudge
from .own_helper import TRAINING_LOOP, public_name
from .return_values import NOTHING_RETURNED, Unreadable, dictionary, read, several
from .run import Endless, Outcome, is_learners, run
from .tracebacks import all_frames, being_set, failed_expression, one_line, own_frames, where
