"""In Chinese, a lab shows no English prose, and its settings stay as they are."""

import html
import random
import re
import shutil

import ipywidgets as widgets
import pytest

from helpers import datasets, labs, own
from shallownets import app, translations
from shallownets.labs import still, wording
from shallownets.plots import style

from .test_own_data import SAMPLES
from .test_statuses import TIMES, stops

# Names from the code and the formulas, and the options that the readers' messages ask for.
NAMES = """tanh sigmoid relu leaky_relu ReLU log sin Python Jupyter MB zip Ctrl Mac True False
sheet header encoding decimal numbers categories ignore utf gbk big cp"""
FORMULA = r"(?<=传播：)[^。]+|(?<=列：).+"
SHORT_RUNS = {"step": [0, 1, 20, 200], "steps": [0, 20, 100], "m": [1, 100], "hidden": [1, 2, 4]}


@pytest.fixture(autouse=True)
def chinese():
    with translations.using("zh"):
        yield


def english(*texts):
    """Words in single quotes come from the learner's file."""
    text = html.unescape(re.sub("<[^<>]+>", " ", "\n".join(texts)))
    words = re.findall("[A-Za-z_]{2,}", re.sub(f"'[^']*'|{FORMULA}", " ", text))
    return set(words) - set(NAMES.split())


def labels(widget):
    """What the controls show, and what the browser keeps for notices and screen readers."""
    yield from (getattr(widget, name, "") for name in ("description", "placeholder"))
    yield from getattr(widget, "titles", ())
    yield from (text for kind in getattr(widget, "notices", {}).values() for text in kind.values())
    for each in getattr(widget, "options", ()):
        yield str(each[0] if isinstance(each, tuple) else each)
    if isinstance(widget, widgets.Label):
        yield widget.value
    for child in getattr(widget, "children", ()):
        yield from labels(child)


@pytest.mark.parametrize("name", [name for name in app.LABS.values() if name != "own_data"])
def test_no_control_or_status_is_in_english(name):
    lab, chooser = getattr(labs, name)(), random.Random(0)
    assert not english(*labels(lab), lab.caption(), lab.status)
    choices = {setting: stops(control) for setting, control in lab.controls.items()}
    assert all(str(value).isascii() for values in choices.values() for value in values)
    if name == "experiments":
        choices |= {"data": ["circles"], "hidden": [2], "steps": [100]}
    elif name != "backpropagation":
        choices |= {each: SHORT_RUNS[each] for each in SHORT_RUNS.keys() & choices}
    for _ in range(12 * TIMES):
        shown = lab.scene.show(**{each: chooser.choice(choices[each]) for each in choices})
        assert not english(*filter(None, [shown] if isinstance(shown, str) else shown))
    lab.close()


def test_the_playground_keeps_its_keys_and_its_code():
    with translations.using("en"):
        expected = labs.playground(data="circles", step=20)
        numbers = re.findall(r"[\d.]+%?", expected.status.split("\n")[1])
    lab = labs.playground(data="circles", step=20)
    assert (lab.settings, lab.code) == (expected.settings, expected.code)
    assert re.findall(r"[\d.]+%?", lab.status.split("\n")[1]) == numbers
    assert lab.controls["data"].label == "圆环"
    lab.buttons["pin"].click()
    assert not english(*labels(lab), lab._pinned_line.value)
    lab.buttons["symmetry never breaks"].click()
    assert lab.settings["scale"] == 0 and "完全相同" in lab.status


def test_the_upload_lab(tmp_path):
    lab = labs.own_data()
    columns = {*lab.label.options, *lab.positive.options}
    assert not english(*set(labels(lab)) - columns, lab.status, lab._mistakes.value)
    assert lab._notes.value and "。" in lab._notes.value
    assert "明显超过了基线" in lab.status

    # A learner's own names stay as they are, even where the catalogue has the same word.
    rows = "".join(f"{k},{k * k % 7},{'flower' if k > 45 else 'train'}\n" for k in range(60))
    lab.receive("a.csv", f"step,noise,label\n{rows}".encode())
    assert not english(lab.status)
    lab.train()
    assert (lab.label.options, lab.label.label) == (("step", "noise", "label"), "label")
    assert "'flower' 只有" in lab.status and not english(lab.status)
    lab.receive("a.csv", None)
    assert not english(lab.status)

    shutil.make_archive(tmp_path / "digits", "zip", SAMPLES, "digits")
    lab.receive("digits.zip", (tmp_path / "digits.zip").read_bytes())
    lab.train()
    assert (lab.label.value, lab.label.label) == ("subfolder", "子文件夹")
    assert not english(lab.status, lab._mistakes.value)


def test_a_printed_result_stays_in_english():
    result = own.train(datasets.read_table(SAMPLES / "students.csv", "passed"), hidden=2)
    assert "".join([repr(result), result.verdict, str(result.worst()[0])]).isascii()


def test_the_apps_menu():
    chooser, lab = app.menu().children
    assert english(*labels(chooser)) == {"shallownets"} and chooser.value == "playground"
    lab.close()


def test_sentences_are_spaced_as_their_language_spaces_them():
    assert wording.sentences("One.", "", None, "Two.") == "One. Two."
    assert wording.sentences("一。", "Two.", "三。") == "一。Two. 三。"


def test_a_long_status_is_wrapped_inside_the_still_picture():
    picture = still.still([], "成本还在下降。" * 30, "").convert("L")
    assert picture.crop((picture.width - 4, 0, *picture.size)).getextrema() == (255, 255)


@pytest.mark.filterwarnings("error")
def test_the_still_picture_needs_no_chinese_font(monkeypatch):
    monkeypatch.setattr(style, "_installed_cjk_font", lambda: [])
    bundle, _ = labs.loss()._repr_mimebundle_()
    assert bundle["image/png"]
