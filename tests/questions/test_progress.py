import json
import shutil
import subprocess
import sys

import pytest

from helpers import exercises
from shallownets import course, practice, progress_record
from shallownets.copying import place
from shallownets.folder_record import Record
from shallownets.progress_record import FILE, add_exercise, add_quiz
from shallownets.publishing.refresh import refresh
from shallownets.translations import using

from .. import browser
from ..english_prose import english_in

VERSION_1 = {
    "version": 1,
    "quizzes": {"1": {"passed": True, "score": 5, "total": 6}},
    "exercises": {"loss": {"passed": True}},
}


def relu(z):
    return z * (z > 0)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A learner's copy, with the notebook in its practice folder."""
    place({"practice/a.txt": b"", "solutions/a.txt": b"", "02_cost.ipynb": b"{}"}, tmp_path)
    monkeypatch.chdir(tmp_path / "practice")
    monkeypatch.delenv(progress_record.SWITCH, raising=False)
    monkeypatch.setattr(progress_record, "_unsaved", {})
    monkeypatch.setattr(practice, "_recording", [practice.Results()])
    return tmp_path


def stored(folder):
    return json.loads((folder / FILE).read_bytes())


def test_version_1_is_what_is_written_and_read(folder):
    assert add_quiz(1, 5, 6, True) == add_exercise("loss") == ""
    assert stored(folder) == VERSION_1
    progress = exercises.progress()
    assert progress.next.file == "02_cost.ipynb"
    assert "✓ 01 · Loss: Your best score in the quiz is 5 of 6." in repr(progress)
    assert "1 of 4 exercises. Still to do: cost, sigmoid, predict." in repr(progress)
    assert 'href="../02_cost.ipynb"' in progress._repr_html_()


def test_progress_names_the_notebooks_in_the_readers_language(folder):
    with using("zh"):
        assert not english_in(exercises.progress()._repr_html_())


def test_only_a_pass_is_recorded_and_the_best_result_stays(folder):
    exercises.check("relu", abs)
    assert not (folder / FILE).exists()
    exercises.check("relu", relu)
    exercises.check("relu", abs)
    for score in (2, 4, 3):
        add_quiz(7, score, 6, False)
    assert stored(folder)["exercises"] == {"relu": {"passed": True}}
    assert stored(folder)["quizzes"]["7"]["score"] == 4


def test_the_steps_cover_the_course_in_order(folder):
    steps = exercises.progress().steps
    files = [path.relative_to(course.NOTEBOOKS).as_posix() for path in course.notebooks()]
    listed = [name for name in files if name.startswith("practice/") and "primer" not in name]
    assert {step.file for step in steps} == {*listed, *(p.name for p in course.lessons()[1:12])}
    assert not any(step.passed for step in steps)
    for lesson in (1, 2, 3):
        add_quiz(lesson, 6, 6, True)
    assert exercises.progress().next.file.startswith("practice/1_")
    for lesson in range(4, 12):
        add_quiz(lesson, 6, 6, True)
    for name in exercises.EXERCISES:
        add_exercise(name)
    assert exercises.progress().next is None and "lesson 12" in repr(exercises.progress())


def test_an_update_and_a_new_entry_keep_what_the_record_holds(folder):
    before = VERSION_1 | {"later": [1], "exercises": {"gone": {"passed": True, "day": 3}}}
    (folder / FILE).write_text(json.dumps(before))
    place({"02_cost.ipynb": b"new"}, folder)
    add_exercise("cost")
    before["exercises"]["cost"] = {"passed": True}
    assert stored(folder) == before and FILE not in Record.read(folder).files


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{"version": 2}', "newer release"),
        *(
            (content, "damaged")
            for content in [b"", b"\xff\x00\xfe", b"[]", b"{}", b'{"version": "1"}', b"[" * 10**5]
        ),
        (json.dumps(VERSION_1 | {"quizzes": []}).encode(), "damaged"),
        (json.dumps(VERSION_1 | {"quizzes": {"1": {"passed": "no"}}}).encode(), "damaged"),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_record_is_left_alone(folder, capsys, content, said):
    (folder / FILE).write_bytes(content)
    assert said in repr(exercises.progress())
    assert exercises.check("relu", relu).passed and said in capsys.readouterr().out
    assert (folder / FILE).read_bytes() == content
    (folder / FILE).rename(folder / "old.json")
    assert not exercises.progress().problem and "relu" in stored(folder)["exercises"]


def test_a_failed_write_is_told_and_made_up_later(folder, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(progress_record, "write_whole", full)
        assert "cannot be written" in add_quiz(1, 5, 6, True)
    add_exercise("loss")
    assert stored(folder) == VERSION_1


def test_two_notebooks_keep_each_other_s_entries(folder):
    code = """if True:
        import sys
        from shallownets.progress_record import add_exercise
        print(flush=True), input()
        assert not any(add_exercise(f"{sys.argv[1]}{k}") for k in range(40))"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", code, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert [writer.returncode for writer in writers] == [0, 0]
    assert len(stored(folder)["exercises"]) == 80


def test_marking_refresh_and_the_solutions_record_nothing(folder, monkeypatch, capsys):
    with practice.recording_in(practice.Results()):
        assert exercises.check("relu", relu).passed
    source = "from helpers import exercises\nexercises.check('relu', lambda z: z * (z > 0))"
    browser.write_notebook(folder / "mine.ipynb", source)
    assert refresh([folder / "mine.ipynb"]) == 0
    assert "Correct" in (folder / "mine.ipynb").read_text("utf-8")
    capsys.readouterr()
    monkeypatch.chdir(folder / "solutions")
    assert exercises.check("relu", relu).passed and not capsys.readouterr().out
    monkeypatch.chdir(folder)
    exercises.progress()
    assert not (folder / FILE).exists()


def test_the_source_is_nobody_s_folder_even_inside_a_copy(folder, monkeypatch):
    monkeypatch.setattr(course, "NOTEBOOKS", (folder / "practice").resolve())
    assert "only in your own copy" in add_exercise("loss")
    assert not (folder / FILE).exists()


def test_outside_a_copy_progress_lasts_for_the_kernel(folder):
    shutil.move(folder / ".shallownets.json", folder / "elsewhere")
    add_quiz(1, 6, 6, True)
    progress = exercises.progress()
    assert progress.steps[0].passed and "only in your own copy" in progress.problem
    assert not list(folder.rglob(".shallownets*"))
