"""Errors are in the reader's language. Notes print in English, and hold their translation."""

import copy
import re

import pytest

from helpers import datasets
from shallownets import course
from shallownets.translations import translated, using

from .test_read_table import read


@pytest.fixture(autouse=True)
def chinese():
    with using("zh"):
        yield


def english(text):
    """Quoted names, options and values to type are the same in every language."""
    return re.findall("[A-Za-z]{2,}", re.sub(r"'[^']*'|\w+=(True|False|None|\{.*\})?", "", text))


def test_the_notes_on_the_sample_files():
    samples = course.NOTEBOOKS / "data"
    with using("en"):
        expected = datasets.read_table(samples / "students.csv", "passed").summary
    table = datasets.read_table(samples / "students.csv", "passed")
    assert table.summary == expected
    for note in copy.deepcopy([*table.notes, *datasets.read_images(samples / "digits").notes]):
        assert english(note) and not english(translated(note))


@pytest.mark.parametrize(
    "text, expected",
    [
        ("x,passed\n", "中没有样本"),
        ("x,pased,{y}\n1,0,1\n2,1,0\n", "没有名为 'passed' 的列。你是不是想写 'pased'？"),
        ("x,passed\n1,a\n2,a\n", "标签 'passed' 只有 'a' 这一个类别"),
        ("x;passed\n1,234;0\n2,345;1\n", "可能是 1234，也可能是 1.234"),
        ("x,passed\n" + "".join(f"{k}.5,{k % 2}\n" for k in range(20)) + "<5,1\n", "（第 22 行）"),
    ],
)
def test_an_error_names_its_cause(text, expected):
    with pytest.raises(ValueError, match=expected) as error:
        read(text)
    assert not english(str(error.value))
