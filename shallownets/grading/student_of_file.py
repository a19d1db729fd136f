"""Decide whose a handed-in file is, from the names of the file and of its folders."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..readers import Student
from ..translations import _
from .submission import practice_notebooks

SHORTEST_ID = 3  # 1 or 02 in a file's name is more often the number of the homework
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_WORD = re.compile(rf"\d+|[{_HAN}]+|[^\W\d_{_HAN}]+")
_NUMBER = "[一二三四五六七八九十]"
# What a course, a browser or a school's system puts in a name. Chinese has no spaces around it.
_NOT_A_NAME = (
    r"\.(ipynb(\.json|\.txt)?|zip|rar|7z)\b|shallownets(-course)?|assignsubmission_file"
    r"|(?<![a-z])(practice|homework|hw|untitled|notebooks|handout)([ _-]?\d(?!\d))?(?![a-z])"
    rf"|(的|第{_NUMBER}[次周])?(作业|练习|实验)({_NUMBER}|\d(?!\d))?|\b\d{{4}}-\d\d-\d\d(?!\d)"
)


def students_of(files: Iterable[str], roster: Sequence[Student] | None) -> dict[str, Student | str]:
    """Each file's student, or a sentence on why it has none."""
    if roster is None:
        return _without_roster(files)
    known: dict[str, set[Student]] = defaultdict(set)
    for student in roster:
        for spelling in _spellings(student):
            known[spelling].add(student)
    return {file: _match(file, known) for file in files}


def _without_course_words(file: str) -> str:
    stems = "|".join(re.escape(each.name) for each in practice_notebooks())
    pattern = rf"({stems})(-Copy\d+| ?\(\d\))?|{_NOT_A_NAME}"
    return re.sub(pattern, "/", unicodedata.normalize("NFKC", file), flags=re.IGNORECASE)


def _without_roster(files: Iterable[str]) -> dict[str, Student | str]:
    """Only files whose names agree in everything else are put together."""
    found: dict[str, Student | str] = {}
    students: dict[str, Student] = {}
    for file in files:
        parts = (part.strip(" -.") for part in re.split("[/_]", _without_course_words(file)))
        name = " ".join(filter(None, parts))
        if re.search(rf"[^\W\d]|\d{{{SHORTEST_ID}}}", name):
            found[file] = students.setdefault(name.casefold(), Student(name))
        else:
            found[file] = _("The file's name does not say whose it is.")
    return found


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return _WORD.findall("".join(each for each in letters if not unicodedata.combining(each)))


def _joined(words: list[str]) -> str:
    """The same for Ada Lovelace and AdaLovelace, but not for 10 1 and 101."""
    return "".join(f" {word} " if word.isdigit() else word for word in words)


def _spellings(student: Student) -> Iterator[str]:
    """The family name may come first or last, and the ID before or after the name."""
    words, number = _words(student.name), _words(student.id)
    for start in range(1 if re.match(f"[{_HAN}]", student.name) else len(words)):
        name = words[start:] + words[:start]
        yield from map(_joined, (name, number + name, name + number))
    if len(student.id) >= SHORTEST_ID:
        yield _joined(number)


def _match(file: str, known: dict[str, set[Student]]) -> Student | str:
    mentions = [
        each for part in _without_course_words(file).split("/") for each in _in(part, known)
    ]
    if not mentions:
        return _("The file's name has no name or ID from the roster.")
    if len(possible := set.intersection(*mentions)) == 1:
        return possible.pop()
    students = "; ".join(sorted(map(str, possible or set.union(*mentions))))
    return _("The file's name fits more than one student: {students}.").format(students=students)


def _in(text: str, known: dict[str, set[Student]]) -> list[set[Student]]:
    """Who each mention may be. Only whole words count, and not Ann Lee within Mary Ann Lee."""
    words, mentions, reached = _words(text), [], 0
    for start in range(len(words)):
        for end in range(min(len(words), start + 12), max(start, reached), -1):
            if (spelling := _joined(words[start:end])) in known:
                mentions.append(known[spelling])
                reached = end
                break
    return mentions
