import io
import json
import sys
from pathlib import Path

import nbformat
import pytest

from shallownets import course
from shallownets.cli import main
from shallownets.copying import files_under
from shallownets.grading import grade, supervisor

from .notebooks import SOLVED, as_file, rows, sheet_of, solved, write

FIRST = course.NOTEBOOKS / "solutions" / "1_loss_cost_sigmoid.ipynb"
NO_MINUS = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))"
SWALLOWS = (
    "def sigmoid(z):\n    while True:\n        try:\n            __import__('time').sleep(9)\n"
    "        except BaseException:\n            pass"
)


def with_sigmoid(source):
    """Practice 1, solved and with its passing output stored, but with this cell for the sigmoid."""
    notebook = nbformat.read(FIRST, 4)
    (cell,) = [cell for cell in notebook.cells if cell.source.startswith("def sigmoid(")]
    cell.source = source.replace("RIGHT", cell.source)
    return nbformat.writes(notebook).encode()


# file: its sigmoid cell, the sigmoid's mark, and what the problems column says
CASES = {
    "张三.ipynb": (NO_MINUS, "0", ""),
    "=1+1.ipynb": (NO_MINUS, "0", ""),
    "loop.ipynb": ("def sigmoid(z):\n    while True:\n        pass", "0", ""),
    "stubborn.ipynb": (SWALLOWS, "0", "timed out"),
    "loop after.ipynb": ("RIGHT\nwhile True:\n    print('x')", "1", "timed out"),
    "checks for ever.ipynb": (
        "RIGHT\nwhile True:\n    exercises.check('sigmoid', sigmoid)",
        "1",
        "was skipped",
    ),
    "prints.ipynb": ("print('你好 ✓ \\ud800', flush=True)\nRIGHT", "1", ""),
    "dies.ipynb": ("def sigmoid(z):\n    import os\n    os._exit(1)", "0", "died"),
    "syntax.ipynb": ("def sigmoid(z:", "0", "SyntaxError"),
    "max.ipynb": ("def sigmoid(z):\n    return max(0, z)", "0", ""),
    "borrows.ipynb": ("from helpers import sigmoid", "0", ""),
    "messy.IPYNB": ("%%time\n%pip list\nRIGHT\nopen('x', 'w')\ninput()", "1", "EOFError"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handed in")
    files = {name: with_sigmoid(case[0]) for name, case in CASES.items()}
    files["blank.ipynb"] = (course.NOTEBOOKS / "practice/2_logistic_regression.ipynb").read_bytes()
    files["notepad.ipynb"] = FIRST.read_text(encoding="utf-8").encode("utf-16")
    files["corrupt.ipynb"] = FIRST.read_bytes()[:500]
    files["mistyped.ipynb"] = FIRST.read_bytes().replace(b'"code"', b'"Code"', 1)
    files["other.ipynb"] = json.dumps({"cells": []}).encode()
    write(folder, files)
    out = tmp_path_factory.mktemp("out") / "marks.csv"
    out.write_text("my comments")
    assert main(["grade", str(folder), "--out", str(out), "--timeout", "2"]) == 0
    assert {name: path.read_bytes() for name, path in files_under(folder).items()} == files
    return out


@pytest.fixture
def sheet(marked):
    return {row["file"]: row for row in rows(marked)}


def test_the_solutions_earn_every_mark(tmp_path):
    answers = sheet_of(FIRST.parent, tmp_path / "marks.csv").values()
    assert len(answers) == len(SOLVED)
    assert all(row["total"] == row["out of"] != "0" for row in answers)
    assert not any("Cell" in row["problems"] for row in answers)


def test_a_notebook_saved_by_notepad_and_a_blank_one_are_marked(sheet):
    assert sheet["notepad.ipynb"]["total"] == "4"
    assert (sheet["blank.ipynb"]["total"], sheet["blank.ipynb"]["out of"]) == ("0", "4")


@pytest.mark.parametrize("name", CASES)
def test_a_fault_costs_only_its_own_exercise_and_is_named(sheet, name):
    _, mark, problem = CASES[name]
    row = sheet[f"'{name}" if name.startswith("=") else name]
    assert (row["sigmoid"], row["loss"], row["cost"], row["update"]) == (mark, "1", "1", "")
    assert problem in row["problems"]
    assert problem or "raised" not in row["problems"]


def test_unusable_files_have_a_row_that_says_why(sheet):
    assert "corrupt" in sheet["corrupt.ipynb"]["problems"]
    assert "cell type 'Code'" in sheet["mistyped.ipynb"]["problems"]
    assert "none of the practice" in sheet["other.ipynb"]["problems"]


def test_the_commonest_mistake_comes_first_with_its_lesson(marked):
    first = rows(marked.with_name("marks-mistakes.csv"))[0]
    assert (first["notebooks"], first["exercise"]) == ("2", "sigmoid")
    assert first["lesson to revisit"] == "03_sigmoid"


def test_a_crash_is_explained_from_the_learners_own_line(sheet):
    assert "max" in sheet["max.ipynb"]["mistakes"]


def test_an_earlier_sheet_is_kept(marked):
    assert marked.with_name("marks-old-1.csv").read_text() == "my comments"


def test_the_help_says_whose_rights_the_code_runs_with(capsys):
    with pytest.raises(SystemExit):
        main(["grade", "--help"])
    assert "students' code with your rights" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(("out", "cause"), [("marks.csv", "no .ipynb"), ("a.ipynb", ".csv file")])
def test_bad_arguments_are_named(tmp_path, capsys, out, cause):
    assert main(["grade", str(tmp_path), "--out", str(tmp_path / out)]) == 1
    assert cause in capsys.readouterr().err


@pytest.fixture
def one_student(tmp_path):
    return write(tmp_path / "in", {"张三 Zoë 🙂.ipynb": as_file(solved("loss_cost"))})


@pytest.mark.parametrize("encoding", ["cp936", "cp1252"])
def test_a_windows_pipe_takes_any_name(one_student, tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    assert main(["grade", str(one_student), "--out", str(tmp_path / "marks.csv")]) == 0
    assert b".ipynb: 4 of 4" in sys.stdout.buffer.getvalue()
    assert rows(tmp_path / "marks.csv")[0]["file"] == "张三 Zoë 🙂.ipynb"


def test_the_marks_are_written_before_anything_is_printed(one_student, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    with pytest.raises(UnicodeEncodeError):
        grade(one_student, tmp_path / "marks.csv", 10)
    assert rows(tmp_path / "marks.csv")[0]["total"] == "4"
    assert rows(tmp_path / "marks-mistakes.csv") == []


def test_a_sheet_that_excel_has_locked_loses_no_marks(one_student, tmp_path, monkeypatch):
    def locked(*paths):
        raise PermissionError

    (tmp_path / "marks.csv").write_text("open in Excel")
    monkeypatch.setattr(Path, "rename", locked)
    grade(one_student, tmp_path / "marks.csv", 10)
    assert rows(tmp_path / "marks-new-1.csv")[0]["total"] == "4"


def test_a_statement_that_fills_the_memory_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "MEMORY_MB", 400)
    greedy = "[np.ones(50_000_000), __import__('time').sleep(60)]"
    write(tmp_path, {"a.ipynb": as_file([*solved("loss_cost"), greedy])})
    grade(tmp_path / "a.ipynb", tmp_path / "marks.csv", 10)
    (row,) = rows(tmp_path / "marks.csv")
    assert row["total"] == "4" and "400 MB of memory" in row["problems"]
