"""A quiz as a page needs it: JSON for the script, or sample questions where nothing runs."""

import re
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

from ..translations import _
from .bank import draw
from .markup import paragraphs, to_html
from .question import Question

STATIC = Path(__file__).with_name("static")
# Not jupyterquiz: it cannot tell Python a score, reads neither 0,5 nor full-width digits, and
# shows the mathematics in its feedback as raw LaTeX in Notebook 7.
QUIZ_SCRIPT, QUIZ_STYLE = STATIC / "quiz.js", STATIC / "quiz.css"
ASKED, NEEDED = 6, 5


def quiz_in(source: str) -> int | None:
    """The lesson whose quiz a cell opens."""
    call = re.search(r"^exercises\.quiz\((?:lesson=)?(\d+)", source, re.MULTILINE)
    return int(call[1]) if call else None


def quiz_data(lesson: int, seeds: Iterable[int], address: str = "") -> dict[str, Any]:
    """What `mount` in quiz.js takes: a round for each seed. `address` is the lesson's page."""
    rounds = [[*map(_as_html, draw(lesson, seed, ASKED))] for seed in seeds]
    return {
        "lesson": int(lesson),
        "address": address,
        "needed": NEEDED,
        "rounds": rounds,
        "words": _words(),
    }


def _as_html(question: Question) -> Question:
    answer = _("The answer: {answer}").format(answer=question["answer"])
    question["text"], question["answer"] = to_html(question["text"]), to_html(answer)
    question["solution"] = to_html(question["solution"])
    for option in question["options"]:
        option["text"], option["explanation"] = map(
            to_html, (option["text"], option["explanation"])
        )
    for mistake in question["number"]["mistakes"] if question["number"] else ():
        mistake["explanation"] = to_html(mistake["explanation"])
    return question


def _words() -> dict[str, str]:
    return {
        "rules": _("To pass, get {needed} of these {total} questions right at the first try."),
        "answer": _("Your answer"),
        "check": _("Check"),
        "right": _("Correct."),
        "right_later": _("Correct. Only the first try counts towards the score."),
        "wrong": _("Not right yet."),
        "unexplained": _("Not right yet. Check each step of your calculation, and try again."),
        "unreadable": _("Type one number, such as 0.5, −2 or 1/4. This try does not count."),
        "coarse": _("That is close. Give more decimal places. This try does not count."),
        "show": _("Show the solution"),
        "solution": _("Solution"),
        "so_far": _("Answered: {done} of {total}. Right at the first try: {score}."),
        "passed": _("You passed, with {score} of {total}."),
        "not_passed": _("You scored {score} of {total}, and need {needed}. Try new questions."),
        "again": _("New questions"),
        "silent": _("Python is not answering. If no cell is running, run the quiz's cell again."),
        "unsaved": _("Python is not answering, so this score may not be in your progress."),
    }


def samples(lesson: int, render: Callable[[str], str] = str) -> str:
    """Two calculations and an idea, with folded answers. Markdown, unless `render` makes HTML."""
    questions = draw(lesson, 0)  # notebooks store these, so they never change
    typed = [each for each in questions if each["number"]]
    ideas = [each for each in questions if each["idea"]]
    advice = _("These are sample questions. For a quiz with a score, run this cell in Jupyter.")
    parts = [render(advice)]
    for number, question in enumerate([*typed[:2], *ideas[:1]], 1):
        options = "\n".join(f"- {option['text']}" for option in question["options"])
        parts += [
            render(paragraphs("---", f"**{number}.** {question['text']}", options).strip()),
            f"<details><summary>{escape(_('Answer'))}</summary>",
            render(paragraphs(question["answer"], question["solution"])),
            "</details>",
        ]
    return paragraphs(*parts)
