"""Put each student's notebooks together: their row of the gradebook, and their page."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..checker import Feedback
from ..html_page import render
from ..readers import Student, file_stems
from ..translations import _, heading
from .student_of_file import students_of
from .submission import Practice, practice_notebooks
from .supervisor import Result

Row = list[str | int]


@dataclass
class Work:
    """One practice notebook, as one file has it."""

    file: str
    marks: dict[str, Feedback]
    problems: list[str]

    @property
    def passed(self) -> int:
        return sum(mark.passed for mark in self.marks.values())

    @property
    def attempted(self) -> int:
        return sum(mark.attempted for mark in self.marks.values())

    def explanations(self) -> list[str]:
        """As HTML. A link to a lesson would lead nowhere from the student's computer."""
        return [replace(mark, section=None)._repr_html_() for mark in self.marks.values()]


@dataclass
class Entry:
    """All that one student handed in."""

    files: list[str] = field(default_factory=list)
    versions: dict[str, list[Work]] = field(default_factory=dict)  # by practice notebook
    unmarked: dict[str, str] = field(default_factory=dict)  # file: why

    def add(self, file: str, result: Result) -> None:
        self.files.append(file)
        if not result.marks:
            self.unmarked[file] = " ".join(result.problems)
        for name in result.practice:
            own = {
                each for one in practice_notebooks() if one.name == name for each in one.exercises
            }
            marks = {each: mark for each, mark in result.marks.items() if each in own}
            self.versions.setdefault(name, []).append(Work(file, marks, result.problems))

    def best(self, practice: str) -> Work | None:
        versions = self.versions.get(practice, [])
        return max(versions, key=lambda work: (work.passed, work.attempted), default=None)

    def is_attempted(self, practice: str) -> bool:
        return any(work.attempted for work in self.versions.get(practice, []))

    def is_repeated(self, practice: str) -> bool:
        return sum(bool(work.attempted) for work in self.versions.get(practice, [])) > 1


def practice_numbered(numbers: Collection[int]) -> set[str]:
    names = {int(name.partition("_")[0]): name for name in _current()}
    if unknown := set(numbers) - names.keys():
        text = _("There is no practice {number}. Choose from {first} to {last}.")
        raise ValueError(text.format(number=min(unknown), first=min(names), last=max(names)))
    return {names[number] for number in numbers}


def _current() -> dict[str, Practice]:
    """Each practice notebook as it is today, which is listed before its released form."""
    return dict(sorted({each.name: each for each in reversed(practice_notebooks())}.items()))


class Gradebook:
    def __init__(
        self,
        results: Mapping[str, Result],
        roster: Sequence[Student] | None = None,
        assigned: Collection[str] = (),
    ) -> None:
        """With nothing `assigned`, every notebook that a student attempted counts."""
        self.entries = {student: Entry() for student in roster or ()}
        self.unmatched: dict[str, str] = {}  # file: why
        everyone = Entry()
        for file, student in students_of(results, roster).items():
            everyone.add(file, results[file])
            if isinstance(student, str):
                self.unmatched[file] = student
            else:
                self.entries.setdefault(student, Entry()).add(file, results[file])
        attempted = set(filter(everyone.is_attempted, everyone.versions))
        self.assigned = sorted(assigned or attempted or everyone.versions)
        self.shown = {name: _current()[name] for name in sorted({*self.assigned, *attempted})}

    def title(self, practice: str) -> str:
        return heading(practice, self.shown[practice].title)

    def missing(self, entry: Entry) -> list[str]:
        return [name for name in self.assigned if name not in entry.versions]

    def total(self, entry: Entry) -> tuple[int, int]:
        passed = out_of = 0
        for name in self.assigned:
            work = entry.best(name)
            passed += work.passed if work else 0
            out_of += len(work.marks if work else self.shown[name].exercises)
        return passed, out_of

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            ["id", "name", *self.shown, "total", "out of", "missing", "notes", "files"]
        ]
        for student, entry in self.entries.items():
            marks: Row = [work.passed if (work := entry.best(name)) else "" for name in self.shown]
            texts = "; ".join(self.missing(entry)), self._notes(entry), "; ".join(entry.files)
            rows.append([student.id, student.name, *marks, *self.total(entry), *texts])
        return rows

    def _notes(self, entry: Entry) -> str:
        notes = [
            _("{file} was not marked. {reason}").format(file=file, reason=reason)
            for file, reason in entry.unmarked.items()
        ]
        for name in self.shown:
            if work := entry.best(name):
                if entry.is_repeated(name):
                    text = _("{notebook} was handed in more than once. The best, {file}, counts.")
                    notes.append(text.format(notebook=name, file=work.file))
                notes += [f"{name}: {problem}" for problem in work.problems]
        return " ".join(notes)

    def pages(self) -> dict[str, bytes]:
        """A page names no file, since a file's name may hold another student's."""
        return {
            f"{stem}.html": render(
                "grading", "student.html", student=student, entry=self.entries[student], book=self
            )
            for student, stem in file_stems(list(self.entries)).items()
        }
