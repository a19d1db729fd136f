"""The lessons' quizzes for the book, each with a pool of questions drawn at build time."""

import json
from pathlib import Path

from .. import questions

ROUNDS = 20


def place(source: str, folder: Path, root: str) -> str | None:
    """If a cell opens a quiz, write its files in the book's folder and return its HTML."""
    if (lesson := questions.quiz_in(source)) is None:
        return None
    data = questions.quiz_data(lesson, range(ROUNDS), f"{root}{questions.notebook_of(lesson)}.html")
    # A page that was opened from disk may neither import a module nor fetch data. So the pool is
    # a plain script, and the module is written into the page, where it runs after that script.
    (folder / "quizzes").mkdir(exist_ok=True)
    pool = f"(window.quizzes ??= {{}})[{lesson}] = {json.dumps(data, ensure_ascii=False)};\n"
    (folder / "quizzes" / f"{lesson}.js").write_text(pool, encoding="utf-8")
    return f"""<div class="book-quiz" id="quiz-{lesson}"></div>
<style>{questions.QUIZ_STYLE.read_text(encoding="utf-8")}</style>
<script defer src="{root}quizzes/{lesson}.js"></script>
<script type="module">{questions.QUIZ_SCRIPT.read_text(encoding="utf-8")}
mount(document.getElementById("quiz-{lesson}"), quizzes[{lesson}]);</script>"""
