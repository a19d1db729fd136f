"""From handed-in notebooks to sheets of marks, a gradebook, and a page for each student."""

import csv
import io
import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..copying import replace_pages, write_keeping_earlier
from ..readers import read_roster
from ..translations import _
from .gradebook import Gradebook, Row, practice_numbered
from .handed_in import HandedIn, collect
from .submission import practice_notebooks
from .supervisor import Result, mark_all


def grade(
    path: Path,
    out: Path,
    seconds: float,
    roster: Path | None = None,
    practice: Collection[int] = (),
) -> None:
    """`path` is a folder, a zip or one notebook. `practice` numbers the notebooks that were set."""
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise ValueError(_("--out must name a .csv file, not {path}.").format(path=out))
    if not 0 < seconds < math.inf:
        raise ValueError(_("--timeout must be above 0, not {given:g}.").format(given=seconds))
    students, assigned = read_roster(roster) if roster else None, practice_numbered(practice)
    handed_in = collect(path)
    out.parent.mkdir(parents=True, exist_ok=True)
    results = mark_all(handed_in.work, seconds)
    mistakes = _mistakes(list(results.values()))
    heading: Row = ["notebooks", "exercise", "mistake", "lesson to revisit"]
    # Write first: printing can fail, and the marks must not be lost with it.
    written = _write(out, _sheet(results))
    written += _write(out.with_stem(f"{out.stem}-mistakes"), [heading, *mistakes])
    written += _write_gradebook(Gradebook(results, students, assigned), out)
    print("\n".join([*_report(handed_in, results, mistakes), *written]))


def _write_gradebook(book: Gradebook, out: Path) -> list[str]:
    said = _write(out.with_stem(f"{out.stem}-gradebook"), book.rows())
    unmatched: list[Row] = [["file", "why"]]
    unmatched += [[file, why] for file, why in book.unmatched.items()]
    said += _write(out.with_stem(f"{out.stem}-unmatched"), unmatched)
    folder = out.with_name(f"{out.stem}-students")
    said += replace_pages(book.pages(), folder)
    said.append(_("Wrote a page for each student in {folder}").format(folder=folder))
    if book.assigned:
        text = _("The gradebook's total counts {notebooks}. To choose others, use --practice.")
        said.append(text.format(notebooks=", ".join(book.assigned)))
    for student, entry in book.entries.items():
        if missing := ", ".join(book.missing(entry)):
            text = _("Missing from {student}: {notebooks}")
            said.append(text.format(student=student, notebooks=missing))
    if book.unmatched:
        said.append(
            _(
                "These files are not in the gradebook. Put one student's ID or name in the name "
                "of each, and mark again:"
            )
        )
    return said + [f"    {file}: {why}" for file, why in book.unmatched.items()]


def _report(handed_in: HandedIn, results: dict[str, Result], mistakes: list[Row]) -> Iterator[str]:
    if count := len(handed_in.course_files):
        yield _("Lessons, solutions and course data left out: {count}").format(count=count)
    for name in handed_in.other_files:
        yield _("Not a notebook, so not marked: {file}").format(file=name)
    for name, result in results.items():
        passed, total = sum(mark.passed for mark in result.marks.values()), len(result.marks)
        text = _("{file}: {passed} of {total}") if total else _("{file}: not marked")
        yield text.format(file=name, passed=passed, total=total)
        yield from (f"    {problem}" for problem in result.problems)
    yield _("Commonest mistakes:") if mistakes else _("No attempted exercise had a mistake.")
    for times, exercise, mistake, lesson in mistakes[:10]:
        text = _("{mistake} (revisit {lesson})").format(mistake=mistake, lesson=lesson)
        yield f"{times:4} × {exercise}: {text if lesson else mistake}"


def _sheet(results: dict[str, Result]) -> list[Row]:
    known = dict.fromkeys(name for each in practice_notebooks() for name in each.exercises)
    names = [name for name in known if any(name in each.marks for each in results.values())]
    rows: list[Row] = [["file", *names, "total", "out of", "mistakes", "problems"]]
    for file, result in results.items():
        marks = result.marks
        mistakes = [f"{name}: {mark.mistake}" for name, mark in marks.items() if mark.mistake]
        row: Row = [file, *(int(marks[name].passed) if name in marks else "" for name in names)]
        row += [sum(mark.passed for mark in marks.values()), len(marks)]
        rows.append([*row, "; ".join(mistakes), " ".join(result.problems)])
    return rows


def _mistakes(results: Sequence[Result]) -> list[Row]:
    counts = Counter(
        (name, mark.mistake, mark.lesson)
        for result in results
        for name, mark in result.marks.items()
        if mark.mistake
    )
    return [[count, *mistake] for mistake, count in counts.most_common()]


def _as_text(cell: str | int) -> str | int:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if str(cell).lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def _write(path: Path, rows: list[Row]) -> list[str]:
    """Returns the lines that say what was done."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    content = text.getvalue().encode("utf-8-sig", "replace")  # the BOM tells Excel the encoding
    return write_keeping_earlier(path, content)
