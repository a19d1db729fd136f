"""Choose the questions and the clinic's cases for one student's sheet."""

import hashlib
import hmac
import json
from collections.abc import Collection
from typing import NamedTuple, Self

from ..clinic import DIAGNOSES, Case, draw_cases
from ..questions import LESSONS, Question, draw
from ..readers import Student
from ..translations import _

CLINIC_LESSON = 11  # the last that the clinic needs
USUAL_CASES = 3
MOST_CASES = len(DIAGNOSES) - 1  # so that the last cannot be found by elimination


class Plan(NamedTuple):
    """What every sheet of a class has in common."""

    lessons: list[int]
    questions: int
    cases: int
    round: int

    @classmethod
    def checked(
        cls, lessons: Collection[int], questions: int, cases: int | None, round: int
    ) -> Self:
        if unknown := set(lessons) - set(LESSONS):
            text = _("Lesson {lesson} has no questions. Choose from {first} to {last}.")
            raise ValueError(
                text.format(lesson=min(unknown), first=min(LESSONS), last=max(LESSONS))
            )
        chosen = sorted(set(lessons or LESSONS))
        if cases is None:
            cases = USUAL_CASES if CLINIC_LESSON in chosen else 0
        if not 0 <= cases <= MOST_CASES:
            text = _("--clinic must be from 0 to {most}, not {given}.")
            raise ValueError(text.format(most=MOST_CASES, given=cases))
        if questions < (0 if cases else 1):
            raise ValueError(
                _("--questions must be 1 or more, not {given}.").format(given=questions)
            )
        return cls(chosen if questions else [], questions, cases, round)


class Sheet(NamedTuple):
    student: Student
    lessons: dict[int, list[Question]]
    clinic: list[Case]  # the healthy run comes first

    @property
    def code(self) -> str:
        """Printed on the sheet and on its key. It is made only from what the student can see."""
        asked = [
            [each["text"], each["picture"], [option["text"] for option in each["options"]]]
            for questions in self.lessons.values()
            for each in questions
        ]
        runs = [case.readings.spreads.round(1).tolist() for case in self.clinic]
        return hashlib.sha256(json.dumps([asked, runs]).encode()).hexdigest()[:6].upper()


def sheet_for(student: Student, plan: Plan, secret: bytes) -> Sheet:
    """A class shares its kinds of question. No sheet depends on the rest of the roster."""

    def seed(*purpose: object) -> int:
        message = json.dumps([plan.round, *purpose]).encode()
        return int.from_bytes(hmac.digest(secret, message, "sha256"))

    who, lessons = (student.id or student.name).casefold(), {}
    for lesson in plan.lessons:
        kinds = {each["kind"] for each in draw(lesson, seed("kinds", lesson), plan.questions)}
        questions = draw(lesson, seed("numbers", lesson, who))
        lessons[lesson] = [each for each in questions if each["kind"] in kinds]
    clinic = draw_cases(seed("clinic", who), plan.cases) if plan.cases else []
    return Sheet(student, lessons, clinic)
