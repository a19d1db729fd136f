import re

import platformdirs
import pytest

from shallownets.cli import main
from shallownets.copying import files_under
from shallownets.folder_record import Record
from shallownets.questions import LESSONS, to_html
from shallownets.readers import Student
from shallownets.worksheets import Plan
from shallownets.worksheets.sheet import sheet_for

ROSTER = "id,name\n0012,张三\n0013,<i>$Ada$\n"
SHORT = ("--lessons", "1-2", "4")


@pytest.fixture(autouse=True)
def teacher(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *a, **k: tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_text(ROSTER, encoding="utf-8")


@pytest.fixture
def write(tmp_path):
    def run(folder, *options):
        assert main(["worksheet", folder, "--roster", "class.csv", *(options or SHORT)]) == 0
        return {k: path.read_text("utf-8") for k, path in files_under(tmp_path / folder).items()}

    return run


def codes(page):
    return re.findall(r"Sheet code: (\w+)", page)


def test_every_run_gives_the_same_sheets_and_only_the_secret_does(write, tmp_path):
    first = write("a")
    assert write("a") == write("b") == first
    assert not list(tmp_path.glob("a-key/*old*"))
    assert len(set(codes(first["all-students.html"]))) == 2
    (tmp_path / "home/secret.txt").unlink()  # another computer
    assert write("a") == first
    assert not set(codes(write("c")["all-students.html"])) & set(codes(first["all-students.html"]))


def test_the_sheets_hold_no_solution_and_no_secret_and_the_key_matches(write, tmp_path):
    pages = write("a", *SHORT, "--clinic", "1")
    key = (tmp_path / "a-key/key.html").read_text("utf-8")
    secret = (tmp_path / "a-key/secret.txt").read_text().strip()
    sheet = sheet_for(Student("张三", "0012"), Plan([1, 2, 4], 2, 1, 1), bytes.fromhex(secret))
    own = pages["students/0012-张三.html"]
    assert codes(key) == codes(pages["all-students.html"]) and codes(key)[:1] == codes(own)
    for question in sum(sheet.lessons.values(), []):
        assert to_html(question["text"]) in own
        assert to_html(question["solution"]) in key and to_html(question["solution"]) not in own
    assert f"Case 1: {sheet.clinic[1].fault}." in key and "Ada" not in own
    assert not any(secret in each.read_text("utf-8") for each in tmp_path.glob("a/**/*.*"))


def test_a_class_gets_the_same_kinds_with_other_numbers():
    plan = Plan(list(LESSONS), 2, 0, 1)
    sheets = [sheet_for(Student(f"student {k}"), plan, b"secret") for k in range(5)]
    asked = [sum(sheet.lessons.values(), []) for sheet in sheets]
    assert len({tuple(each["kind"] for each in questions) for questions in asked}) == 1
    assert len(asked[0]) == 22
    for other in asked[1:]:
        assert sum(a["answer"] != b["answer"] for a, b in zip(asked[0], other, strict=True)) > 11


def test_a_corrected_name_or_another_lesson_changes_no_question():
    before = sheet_for(Student("Ada", "007"), Plan([4], 2, 0, 1), b"secret")
    after = sheet_for(Student("Ada Lovelace", "007"), Plan([1, 4], 2, 0, 1), b"secret")
    assert before.lessons[4] == after.lessons[4]
    assert sheet_for(Student("Ada", "007"), Plan([4], 2, 0, 2), b"secret").code != before.code


def test_edits_and_the_earlier_key_are_kept(write, tmp_path, capsys):
    write("a")
    key = (tmp_path / "a-key/key.html").read_bytes()
    (tmp_path / "a/students/0012-张三.html").write_text("larger print")
    (tmp_path / "class.csv").write_text(ROSTER.replace("0013", "0014"), encoding="utf-8")
    pages = write("a")
    assert pages["students/0012-张三.html"] == "larger print"
    assert "students/0013-i-Ada.html" not in pages and "students/0014-i-Ada.html" in pages
    assert (tmp_path / "a-key/key-old-1.html").read_bytes() == key
    assert "Kept your edited" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a", "--key", "a/key"], "students may get"),
        (["handout/a"], "students may get"),
        (["old-key"], "holds a key"),
        (["old"], "damaged"),
        (["a", "--lessons", "12"], "Lesson 12 has no questions"),
        (["a", "--questions", "0", "--lessons", "1"], "1 or more"),
        (["a", "--clinic", "9"], "from 0 to 8"),
        (["a", "--roster", "lost.csv"], "nothing at"),
    ],
)
def test_a_bad_request_is_explained_and_writes_no_page(tmp_path, capsys, arguments, cause):
    Record(settings={"solutions": False}).write(tmp_path / "handout")
    (tmp_path / "old-key").mkdir()
    (tmp_path / "old-key/secret.txt").write_text("abc")
    assert main(["worksheet", *arguments]) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.rglob("*.html"))


def test_the_pages_need_no_network_and_fit_the_paper(page, write, tmp_path):
    write("a", "--questions", "9", "--clinic", "1")
    page.set_viewport_size({"width": 672, "height": 900})  # A4's text
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.emulate_media(media="print")
    files = [tmp_path / "a/all-students.html", tmp_path / "a-key/key.html"]
    for file in files:
        page.goto(file.as_uri())
        text = page.inner_text("body")
        assert "0013 <i>$Ada$" in text and not re.search(r"[\\$]", text.replace("$Ada$", ""))
        assert page.locator("math").count() > 100
        assert page.evaluate("document.documentElement.scrollWidth") <= 672
    assert requests == [file.as_uri() for file in files]
