"""The list of a class's students, read from a teacher's table."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..translations import N_, refusal
from .sources import encoding_of, read_bytes

MOST_STUDENTS = 2000
# Headings, best first. Case, spaces and punctuation do not matter.
_NAME = ["student name", "full name", "姓名", "学生姓名", "name", "names", "student", "students"]
_NAME += ["名字", "学生"]
_GIVEN = ["first name", "given name", "forename", "名"]
_FAMILY = ["last name", "family name", "surname", "姓"]
_ID = ["student id", "student number", "student no", "学号", "学生学号", "学籍号", "sis user id"]
_ID += ["id number", "id", "username", "工号学号", "学号工号"]
_HEADINGS = (*_NAME, *_GIVEN, *_FAMILY, *_ID)
_Columns = tuple[Sequence[int], dict[str, list[str]]]  # the rows' numbers, and cells by heading


class Student(NamedTuple):
    """One of the two may be empty."""

    name: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.id} {self.name}".strip()


def read_roster(path: Path) -> list[Student]:
    numbers, found = _one_column(path) or _table(path)
    columns = {_plain(heading): texts for heading, texts in found.items()}

    def column(headings: Iterable[str]) -> list[str]:
        candidates = (columns.get(_plain(heading), []) for heading in headings)
        return next(filter(any, candidates), [""] * len(numbers))

    names, given, family, ids = map(column, (_NAME, _GIVEN, _FAMILY, _ID))
    # Beside a surname, "name" may be the given name alone.
    if not all(part in name for part, name in zip(family, names, strict=True)):
        names = list(map(_full_name, given if any(given) else names, family))
    students = zip(numbers, map(Student, names if any(names) else given, ids), strict=True)
    rows = {row: student for row, student in students if _plain(str(student))}
    if not rows and columns.keys() & map(_plain, _HEADINGS):
        raise refusal("The roster {file} has no students.", file=path.name)
    if not rows:
        raise refusal(
            "The roster {file} needs a column with the heading “name” or “id” (姓名 or 学号). "
            "Its headings are: {headings}.",
            file=path.name,
            headings=", ".join(list(found)[:20]),
        )
    _check(rows, path)
    return list(rows.values())


def _table(path: Path) -> _Columns:
    from .tables import open_table

    table = open_table(path, _HEADINGS, header=True, as_text=True)
    return table.columns[0].rows.tolist(), {each.name: each.texts for each in table.columns}


def _one_column(path: Path) -> _Columns | None:
    """In a plain list, the table reader would take the spaces in names for separators."""
    content = read_bytes(path)
    if not (encoding := encoding_of(content)) or "\0" in (text := content.decode(encoding)):
        return None  # the table reader says what is wrong
    lines = text.splitlines(keepends=True)
    for top, line in enumerate(lines[:10]):
        if not re.search(r"[,;|\t]", line) and _plain(line) in map(_plain, _HEADINGS):
            with contextlib.suppress(csv.Error):
                texts = [" ".join(",".join(row).split()) for row in csv.reader(lines[top + 1 :])]
                return range(top + 2, top + 2 + len(texts)), {line: texts}
    return None


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _full_name(given: str, family: str) -> str:
    is_chinese = re.fullmatch("[\u3400-\u9fff]+", given + family)
    return family + given if is_chinese else f"{given} {family}".strip()


def _check(rows: dict[int, Student], path: Path) -> None:
    if len(rows) > MOST_STUDENTS:
        text = N_("The roster {file} has {count} students. Split it: the limit is {limit}.")
        raise refusal(text, file=path.name, count=len(rows), limit=MOST_STUDENTS)
    seen: dict[str, int] = {}
    for row, student in rows.items():
        if re.fullmatch(r"(?i)\d[.,]\d+e\+\d+", student.id):
            text = N_(
                "Row {row} of {file} has the ID {id}, which a spreadsheet has rounded. Format "
                "that column as text, and enter the IDs again."
            )
            raise refusal(text, row=row, file=path.name, id=student.id)
        if (first := seen.setdefault((student.id or student.name).casefold(), row)) != row:
            text = N_(
                "Rows {first} and {row} of {file} both have “{student}”. Remove one, or give each "
                "student a different ID in a column with the heading “id”."
            )
            same = student.id or student.name
            raise refusal(text, first=first, row=row, file=path.name, student=same)


def file_stems(students: Sequence[Student]) -> dict[Student, str]:
    """A different file name for each, which is allowed on every system."""
    stems, used = {}, Counter[str]()
    for student in students:
        stem = "-".join(re.findall(r"[^\W_]+", str(student)))[:60] or "student"
        if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem):  # devices on Windows
            stem += "_"
        used[stem.casefold()] += 1
        copies = used[stem.casefold()]
        stems[student] = f"{stem}_{copies}" if copies > 1 else stem
    return stems
