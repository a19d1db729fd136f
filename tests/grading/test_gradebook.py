import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import exercises
from shallownets.cli import main
from shallownets.grading import Result
from shallownets.grading.gradebook import Gradebook
from shallownets.grading.student_of_file import students_of
from shallownets.readers import Student

from .notebooks import as_file, replaced, rows, solved, write

ONE, TWO, THREE = "1_loss_cost_sigmoid", "2_logistic_regression", "3_activations"
ROSTER = [
    Student("张三", "0012"),
    Student("张三丰", "0013"),
    Student("王伟", "0021"),
    Student("王伟", "0022"),
    Student("Ann Lee", "s101"),
    Student("Mary Ann Lee", "s1010"),
    Student("Zoë Müller", "2"),
    Student("Lovelace, Ada", "2027"),
]


@pytest.mark.parametrize(
    ("file", "number"),
    [
        ("一班/张三.zip/作业/练习一.ipynb", "0012"),
        ("张三丰的作业1.ipynb", "0013"),
        ("张三第二次作业.ipynb", "0012"),
        ("００２２王伟.ipynb", "0022"),
        (f"0021/{TWO}.ipynb", "0021"),
        ("Mary Ann Lee_77_assignsubmission_file_/a.ipynb", "s1010"),
        ("leeann_5521_998_hw.ipynb", "s101"),
        ("S1010.ipynb", "s1010"),
        ("zoe-muller 2027-01-02.ipynb", "2"),
        ("AdaLovelace (1).ipynb", "2027"),
        ("王伟.ipynb", None),
        ("张三强.ipynb", None),
        ("张三_0013.ipynb", None),
        ("Ann Lee and Zoë Müller.ipynb", None),
        ("Joann Lee.ipynb", None),
        ("100120.ipynb", None),
        ("00_12.ipynb", None),
        ("part 2.ipynb", None),
        (f"{TWO}.ipynb", None),
    ],
)
def test_a_file_is_matched_only_if_it_names_one_student(file, number):
    assert getattr(students_of([file], ROSTER)[file], "id", None) == number


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    names=st.lists(
        st.text("张王三伟", min_size=2, max_size=3), min_size=2, max_size=6, unique=True
    ),
    form=st.sampled_from(["{}.ipynb", "{}/练习1.ipynb", "作业2{}.zip/a.ipynb", "{}_" + ONE]),
)
def test_a_file_never_goes_to_a_similar_name(names, form):
    stranger, *roster = map(Student, names)
    found = students_of([form.format(name) for name in names], roster)
    assert isinstance(found.pop(form.format(stranger.name)), str)
    assert list(found.values()) == roster


def test_without_a_roster_only_equal_names_are_joined():
    files = [f"Ada/{ONE}.ipynb", f"ada_{TWO}.ipynb", "practice 3/Ada.ipynb", "Ada (1).ipynb"]
    *named, nameless = students_of([*files, f"practice/{ONE} (1).ipynb"], None).values()
    assert [each.name for each in named] == ["Ada", "Ada", "Ada", "Ada (1)"]
    assert "does not say" in nameless


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder, first = tmp_path_factory.mktemp("class"), solved("loss_cost")
    wrong = "def sigmoid(z):\n    print('<script>')\n    return 1 / (1 + np.exp(z))"
    files = {
        "in/张三/a.ipynb": as_file(replaced(first, "def sigmoid", wrong)),
        "in/张三/b.ipynb": as_file(solved(THREE)),
        "in/0007.ipynb": as_file(first + solved(TWO)),
        "in/0007 again.ipynb": as_file(replaced(first, "def sigmoid", wrong)),
        "in/王伟.ipynb": as_file(first),
        "in/0021.ipynb": b"{",
        "class.csv": "id,name\n0012,张三\n0007,=Ada<b>\n0021,王伟\n0022,王伟\n".encode("gbk"),
    }
    write(folder, files)
    options = ["--roster", str(folder / "class.csv"), "--out", str(folder / "marks.csv")]
    assert main(["grade", str(folder / "in"), *options, "--practice", "1-2"]) == 0
    return folder


def test_the_gradebook_has_a_row_for_each_student(marked):
    book = rows(marked / "marks-gradebook.csv")
    assert [list(row.values())[:8] for row in book] == [
        ["0012", "张三", "3", "", "7", "3", "8", TWO],
        ["0007", "'=Ada<b>", "4", "4", "", "8", "8", ""],
        ["0021", "王伟", "", "", "", "0", "8", f"{ONE}; {TWO}"],
        ["0022", "王伟", "", "", "", "0", "8", f"{ONE}; {TWO}"],
    ]
    assert "more than once" in book[1]["notes"] and "corrupt" in book[2]["notes"]
    (unmatched,) = rows(marked / "marks-unmatched.csv")
    assert unmatched["file"] == "王伟.ipynb" and "0021 王伟; 0022 王伟" in unmatched["why"]


def test_a_page_explains_in_full_and_is_about_one_student(marked):
    pages = {each.stem: each.read_text("utf-8") for each in marked.glob("marks-students/*.html")}
    assert set(pages) == {"0012-张三", "0007-Ada-b", "0021-王伟", "0022-王伟"}
    for stem, page in pages.items():
        assert [n for n in ("张三", "Ada", "王伟") if n in page] == [stem.split("-")[1]]
        assert not any(markup in page for markup in ("<script", "Ada<b>", "href="))
    feedback = exercises.check("sigmoid", lambda z: 1 / (1 + 2.718281828459045**z))
    for text in (*feedback.message.split("`"), *feedback.example.results.values(), "3 of 8"):
        assert text in html.unescape(pages["0012-张三"])


def test_by_default_a_notebook_that_nobody_attempted_is_not_missing():
    results = {
        "Ada/a.ipynb": Result([ONE], {"loss": exercises.check("loss", abs)}),
        "Ada/b.ipynb": Result([TWO], {"update": exercises.check("update", None)}),
    }
    book = Gradebook(results, [Student("Ada"), Student("Alan")])
    assert [book.missing(entry) for entry in book.entries.values()] == [[], [ONE]]


def test_marking_again_keeps_an_edited_page_and_removes_a_stale_one(tmp_path, capsys):
    write(tmp_path, {f"in/{name}.ipynb": b"{" for name in ("Ada", "Alan", "Grace")})
    command = ["grade", str(tmp_path / "in"), "--out", str(tmp_path / "marks.csv")]
    assert main(command) == 0
    (tmp_path / "marks-students/Ada.html").write_text("Well done")
    (tmp_path / "in/Alan.ipynb").unlink()
    assert main(command) == 0
    assert {each.stem for each in tmp_path.glob("marks-students/*.html")} == {"Ada", "Grace"}
    assert (tmp_path / "marks-students/Ada.html").read_text() == "Well done"
    assert "Kept your edited" in capsys.readouterr().out


def test_an_unknown_practice_is_refused_before_marking(tmp_path, capsys):
    assert main(["grade", str(tmp_path), "--practice", "1,9"]) == 1
    assert "no practice 9" in capsys.readouterr().err
