import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shallownets import course
from shallownets.cli import main
from shallownets.copying import files_under
from shallownets.grading import collect, handed_in
from shallownets.grading.notebook import read_notebook

from .notebooks import as_file, sheet_of, solved, write

ONE = as_file(solved("loss_cost"))


def zipped(files, encoding=None):
    """With an encoding, names are stored as Windows and macOS store them, with no flag."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(Member(name) if encoding else name, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def work_in(tmp_path, content):
    return collect(write(tmp_path, {"class.zip": content}) / "class.zip").work


def test_one_notebook(tmp_path):
    write(tmp_path, {"mine.ipynb": ONE, "not asked for.ipynb": ONE})
    sheet = sheet_of(tmp_path / "mine.ipynb", tmp_path / "marks.csv")
    assert {name: row["total"] for name, row in sheet.items()} == {"mine.ipynb": "4"}


def test_a_schools_zip_with_a_zip_for_each_student(tmp_path):
    inner = zipped({"作业/练习一.ipynb": ONE, "__MACOSX/作业/._练习一.ipynb": b"x"}, "utf-8")
    files = {"一班/张三.zip": inner, "一班/王喆.ipynb.json": ONE, "一班/李四.zip": inner[:99]}
    write(tmp_path, {"class.zip": zipped(files | {"一班/赵六.rar": b"Rar!"}, "gbk")})
    sheet = sheet_of(tmp_path / "class.zip", tmp_path / "marks.csv")
    assert {name: row["total"] for name, row in sheet.items()} == {
        "一班/张三.zip/作业/练习一.ipynb": "4",
        "一班/王喆.ipynb.json": "4",
        "一班/李四.zip": "0",
        "一班/赵六.rar": "0",
    }
    assert "damaged" in sheet["一班/李四.zip"]["problems"]
    assert "Unpack" in sheet["一班/赵六.rar"]["problems"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["张三", "郑伟", "陈玥"], "gbk"),
        (["张三", "Müller"], "utf-8"),
        (["张三", "Müller"], None),
        (["Müller", "François"], "cp850"),
        (["René", "José María"], "cp850"),
    ],
)
def test_names_in_a_zip(tmp_path, names, encoding):
    files = {f"{name}.ipynb": ONE for name in names}
    assert set(work_in(tmp_path, zipped(files, encoding))) == set(files)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_files_of_one_name_are_both_marked(tmp_path):
    content = zipped({"a.ipynb": ONE, "b.ipynb": ONE}).replace(b"b.ipynb", b"a.ipynb")
    assert list(work_in(tmp_path, content)) == ["a.ipynb", "a.ipynb (2)"]


def test_a_file_past_a_limit_costs_only_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(handed_in, "NOTEBOOK_MB", 1)
    monkeypatch.setattr(handed_in, "ZIP_MB", 3)
    deep = zipped({"a.ipynb": ONE})
    for _ in range(3):
        deep = zipped({"again.zip": deep})
    locked = bytearray(zipped({"a.ipynb": ONE}))
    locked[locked.rindex(b"PK\x01\x02") + 8] |= 1
    files = {
        "big.ipynb": ONE + b" " * 10**6,
        "big.zip": zipped({"a.ipynb": b" " * 4 * 10**6}),
        "deep.zip": deep,
        "empty.zip": zipped({"report.pdf": b"%PDF"}),
        "fine.ipynb": ONE,
        "locked.zip": bytes(locked),
    }
    big, big_zip, nested, empty, fine, password = work_in(tmp_path, zipped(files)).values()
    assert "1 MB" in big and "3 MB" in big_zip and "nested" in nested
    assert "no notebook" in empty and "password" in password and len(fine.exercises) == 4


@pytest.mark.parametrize(("name", "cause"), [("a.zip", "not a zip"), ("b.zip", "nothing at")])
def test_a_path_that_cannot_be_opened_is_named(tmp_path, capsys, name, cause):
    write(tmp_path, {"a.zip": b"<html>Please log in"})
    assert main(["grade", str(tmp_path / name), "--out", str(tmp_path / "marks.csv")]) == 1
    assert cause in capsys.readouterr().err


def test_of_a_whole_handout_only_the_practice_is_marked(tmp_path):
    assert main(["copy", str(tmp_path / "li")]) == 0
    files = {name: path.read_bytes() for name, path in files_under(tmp_path).items()}
    files["li/practice/1_loss_cost_sigmoid.ipynb"] = ONE
    lesson = json.loads(files["li/03_sigmoid.ipynb"])
    lesson["cells"] += json.loads(as_file(['exercises.check("sigmoid", sigmoid)']))["cells"]
    files["li/03_sigmoid.ipynb"] = files["wang.ipynb"] = json.dumps(lesson).encode()
    files["zhao/02_cost.ipynb"] = files["li/02_cost.ipynb"]
    found = collect(write(tmp_path, files | {"zhou.pdf": b"%PDF"}))
    wrong_files = [found.work.pop("wang.ipynb"), found.work.pop("zhao/02_cost.ipynb")]
    assert all("is a lesson" in reason for reason in wrong_files)
    assert set(found.work) == {name for name in files if name.startswith("li/practice/")}
    assert all(name.endswith(f"{work.practice[0]}.ipynb") for name, work in found.work.items())
    assert all(len(work.practice) == 1 and not work.problems for work in found.work.values())
    assert found.other_files == ["zhou.pdf"]


def test_a_students_own_folder_called_solutions_is_marked(tmp_path):
    name = "solutions/1_loss_cost_sigmoid.ipynb"
    files = {name: ONE, "copied.ipynb": (course.NOTEBOOKS / name).read_bytes()}
    work = collect(write(tmp_path, files)).work
    assert not work[name].problems and "solved notebook" in work["copied.ipynb"].problems[0]


@pytest.mark.parametrize(
    ("code", "found", "meant"),
    [
        ("f(x）", "）", ")"),
        ("def f(x)：\n    pass", "：", ":"),
        ("f(1，2)  # 注释（一）", "，", ","),
        ("x = “a”", "“", '"'),
        ('x = "a”', "”", '"'),
        ("x = np。exp(1)", "。", "."),
        ("if x:\n\u3000\u3000pass", "\u3000", " "),
    ],
)
def test_a_full_width_character_is_named_with_its_replacement(code, found, meant):
    (cell,) = read_notebook(as_file([code])).cells
    assert f"full-width character {found} " in cell.error and f"type {meant!r}" in cell.error


def test_a_full_width_character_in_a_comment_is_not_blamed():
    (cell,) = read_notebook(as_file(["\n\nx = 1 +  # 注释（一）"])).cells
    assert cell.mistake == "syntax error" and "line 3" in cell.error


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"%!?\n (）'\"\\=x:\0\x0c#", "%%time", "%time ", '"""', ">>> "])))
def test_no_cell_makes_a_notebook_unreadable(pieces):
    notebook = read_notebook(as_file(["".join(pieces), 'exercises.check("loss", mine)']))
    assert notebook.checked == {"loss": "mine"}
