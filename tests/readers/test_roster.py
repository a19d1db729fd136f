import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shallownets.readers import Student, file_stems, read_roster

ADA, ALAN = Student("Ada Lovelace"), Student("Alan Turing")


def read(folder, content, encoding="utf-8"):
    (folder / "class.csv").write_bytes(content.encode(encoding))
    return read_roster(folder / "class.csv")


@pytest.mark.parametrize(
    ("content", "students"),
    [
        ("name\nAda Lovelace\nAlan Turing\n", [ADA, ALAN]),
        ("Student Name\nAda Lovelace\n\nAlan Turing", [ADA, ALAN]),
        (
            "full name\nAda Lovelace\nMary Ann Lee\nLi",
            [ADA, Student("Mary Ann Lee"), Student("Li")],
        ),
        ("Surname;First name\nLovelace;Ada\nTuring;Alan\n", [ADA, ALAN]),
        ("name,surname\nAda,Lovelace\nAlan,Turing\n", [ADA, ALAN]),
        ("name,surname\nAda Lovelace,Lovelace\nAlan Turing,Turing\n", [ADA, ALAN]),
        ("ID\n007\n0012\n", [Student("", "007"), Student("", "0012")]),
        ("student id\n007\n0012\n", [Student("", "007"), Student("", "0012")]),
        ("id,name\n1e3,NA\n1.0,None\n", [Student("NA", "1e3"), Student("None", "1.0")]),
        ("name,id\nLi,01\nLi,1\n", [Student("Li", "01"), Student("Li", "1")]),
        ('Class 2\nname\nLee, Ann\n"Li, Na"', [Student("Lee, Ann"), Student("Li, Na")]),
        ("姓,名\n张,三\n", [Student("张三")]),
    ],
)
def test_rosters_as_teachers_write_them(tmp_path, content, students):
    assert read(tmp_path, content) == students


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_chinese_roster_below_its_title(tmp_path, encoding):
    content = "2027 春季学生名单,,\r\n序号,学号,姓名\r\n1,0012,张三\r\n2,0013,王喆\r\n"
    assert read(tmp_path, content, encoding) == [Student("张三", "0012"), Student("王喆", "0013")]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["学号", "姓名"], ["0012", "张三"], [202700000013, "李四"]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert [each.id for each in read_roster(tmp_path / "class.xlsx")] == ["0012", "202700000013"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Ada Lovelace\nAlan Turing\n", "needs a column with the heading"),
        ("name\n", "no students"),
        ("name\nLi Na\nAda\nli na\n", "Rows 2 and 4"),
        ("id,name\n007,Ada\n007,Alan\n", "both have “007”"),
        ("id,name\n2.027E+11,Ada\n", "rounded"),
        ("name\n" + "".join(f"s{k}\n" for k in range(2001)), "limit is 2000"),
    ],
    ids=range(6),
)
def test_a_faulty_roster_is_explained(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)


NAMES = st.lists(
    st.sampled_from(["Ada", "O'Neil", "Zoë", "张三", "Lee,", "=1+1", "nan", "de", "J."]),
    min_size=1,
    max_size=3,
).map(" ".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    names=st.lists(NAMES, min_size=1, max_size=5, unique=True),
    heading=st.sampled_from(["name", "Student name"]),
    with_ids=st.booleans(),
)
def test_any_names_come_back_as_written(tmp_path_factory, names, heading, with_ids):
    students = [Student(name, f"{k:04}" * with_ids) for k, name in enumerate(names)]
    text = io.StringIO()
    csv.writer(text).writerows(row[: 1 + with_ids] for row in [(heading, "id"), *students])
    assert read(tmp_path_factory.mktemp("roster"), text.getvalue()) == students


def test_file_names_are_safe_and_different():
    names = ["../a", "A", "a?", "CON", "张三", "***", "a 2", "x" * 300]
    stems = list(file_stems([Student(name) for name in names]).values())
    assert stems == ["a", "A_2", "a_3", "CON_", "张三", "student", "a-2", "x" * 60]
