"""The upload lab, from Python and in Chromium."""

import io
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import datasets, labs, own
from shallownets.labs.upload_button import UPLOAD_MEGABYTES

from .. import browser
from ..readers.test_read_table import workbook

SAMPLES = Path(__file__).parents[2] / "notebooks/data"
AWKWARD = "<img src=x onerror=alert(1)> $a$"
TABLE = f"身高;{AWKWARD};结果\n" + "".join(
    f"{150 + k},5;{'abc'[k % 3]};{'是' if k > 30 else '否'}\n" for k in range(60)
)


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = labs.own_data()
    yield made
    assert made.error is None
    made.close()


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_it_opens_on_the_lessons_result(lab):
    expected = own.train(datasets.read_table(SAMPLES / "students.csv", "passed"))
    assert f"Network: {expected.accuracy():.1%}" in lab.status
    assert f"{expected.baseline:.1%}" in lab.status
    assert len(lab.status.splitlines()[0]) <= 95


def test_what_the_lesson_says_to_try(lab):
    lab.set(hidden=1)
    lab.train()
    assert lab.result.accuracy(lab.result.network) < lab.result.accuracy(lab.result.logistic) + 0.03
    lab.set(hidden=8)
    lab.label.value = "has_job"
    assert lab.result is None and "Ready" in lab.status
    lab.train()
    assert "clearly" not in lab.status
    lab.label.value = "course"
    lab.positive.value = ["law"]
    assert lab.data.classes == ("not law", "law")
    lab.positive.value = ["arts", "law"]
    assert lab.data.classes == ("science", "arts or law")


def test_an_uploaded_table(lab):
    lab.receive("成绩.csv", TABLE.encode("gbk"))
    assert (lab.label.value, lab.positive.value, lab.result) == ("结果", ("是",), None)
    lab.train()
    assert lab.result.accuracy() > 0.9
    assert "<img" not in lab._notes.value + lab._preview.value


def test_a_zip_of_photos(lab, tmp_path):
    archive = shutil.make_archive(tmp_path / "digits", "zip", SAMPLES, "digits")
    lab.receive("digits.ZIP", Path(archive).read_bytes())
    lab.train()
    assert lab.positive.options == ("eight", "three") and lab.result.accuracy() > 0.9
    lab.classify("new.png", (SAMPLES / "new_digit.png").read_bytes())
    assert (lab.answers.origins, lab.answers.labels) == (["new.png"], ["eight"])
    lab.classify("digits.zip", Path(archive).read_bytes())
    assert len(lab.answers) == 100


def test_a_bad_upload_clears_the_old_result_and_can_be_corrected(lab):
    lab.label.value = "student_id"
    assert "over 100 values" in lab.status
    for name, content, cause in [
        ("a.csv", b"", "empty"),
        ("a.csv", None, "too large"),
        ("a.zip", b"oops", "zip"),
        ("a.csv", b"x;y\n1,234;a\n2,345;a\n3,456;b\n4,567;b\n", "ambiguous"),
    ]:
        lab.receive(name, content)
        lab.train()
        assert cause in lab.status and name in lab.status
        assert lab.result is None and lab.model_file() is None
    lab.reading["decimal"].value = ","
    assert lab.data.X[0, 0] == 1.234


def test_each_question_has_a_control(lab):
    rows = [[k % 9 or "-", k * k % 11, ["@A1", "b"][k % 2]] for k in range(40)]
    lab.receive("a.xlsx", workbook(long=[[0.5, 1], [0.7, 0]] * 50, short=[["x", "z", "y"], *rows]))
    assert lab.data.Y.size == 100
    lab.reading["header"].value = True
    assert lab.data.Y.size == 99
    lab.reading["sheet"].value = "short"
    assert "'-'" in lab.status and lab.column.value == "x"
    lab.role.value = "numbers"
    assert lab.data.missing.sum() == 5
    lab.role.value, lab.old.value, lab.new.value = "", "-", "0"
    lab.replace()
    lab.column.value, lab.role.value = "z", "ignore"
    assert lab.data.X.tolist() == [[k % 9 for k in range(40)]]
    lab.train()
    lab.classify("new.csv", b"x\n" + b"".join(b"%d\n" % k for k in range(-90, 90)))
    assert b",'@A1," in lab.answers_file()[1] and b",@A1" not in lab.answers_file()[1]
    lab.classify("new.csv", b"q,r\n1,2\n")
    assert lab.answers_file() is None and "lacks" in lab._answers.value

    lab.receive("a.csv", ("x,y\n" + "1.5,нет\n2.5,да\n" * 9).encode("cp1251"))
    lab.reading["encoding"].value = "cp1251"
    assert set(lab.data.classes) == {"да", "нет"}


def upload(page, name, content, button="upload"):
    with page.expect_file_chooser() as chooser:
        page.locator(".shallownets-lab").get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def shows(page, text):
    expect(page.locator(".shallownets-lab")).to_contain_text(text, timeout=60_000)


def upload_train_and_keep(page):
    lab = page.locator(".shallownets-lab")
    page.on("dialog", lambda dialog: pytest.fail("a column's name ran as a script"))
    shows(page, "It clearly beats")
    upload(page, "成绩.csv", TABLE.encode("gbk"))
    shows(page, "Ready to train on '成绩.csv'")
    shows(page, AWKWARD)
    expect(lab.locator("img:visible")).to_have_count(0)
    lab.get_by_label("counts as 1").select_option(label="否")
    shows(page, "'否' became 1")
    lab.get_by_role("button", name="train", exact=True).click()
    shows(page, "45 examples to train")
    expect(lab.locator("img:visible")).to_have_count(4)
    assert lab.locator("mjx-container").count() == 0

    name, content = download(page, "download model")
    assert name == "成绩_model.npz" and own.load(io.BytesIO(content)).classes == ("是", "否")
    upload(page, "new.csv", f"身高,{AWKWARD}\n151,a\n205,b\n".encode(), "classify a new file")
    shows(page, "Answers for 'new.csv': 2.")
    answers = download(page, "download answers")[1].decode("utf-8-sig").splitlines()
    assert [line.split(",")[1] for line in answers] == ["answer", "否", "是"]


def test_in_jupyterlab(page, tmp_path, address):
    browser.write_notebook(tmp_path / "lab.ipynb", "from helpers import labs\nlabs.own_data()")
    browser.run_all(page, address("lab.ipynb"))
    upload_train_and_keep(page)
    rows = UPLOAD_MEGABYTES * 10**6 // 20 - 1
    upload(page, "too large.csv", b"1,0\n" * 3_000_000)
    shows(page, "That file is too large.")
    expect(page.get_by_role("button", name="download model")).to_be_hidden()
    upload(page, "large.csv", b"a,b,y\n" + b"1.234567,2.345678,0\n" * (rows - 1) + b"1,2,1\n")
    shows(page, f"{rows} examples")


def test_in_the_app_on_a_phone(page):
    port = browser.free_port()
    command = [sys.executable, "-m", "shallownets", "app", "--no-browser", f"--port={port}"]
    page.set_viewport_size({"width": 390, "height": 800})
    with browser.server(command, port) as process:
        page.goto(f"http://127.0.0.1:{port}/")
        page.goto(re.search(r"http://\S+token=\w+", process.log.read_text())[0])
        page.locator("select").first.select_option(label="12 · Your own data")
        upload_train_and_keep(page)
        lab = page.locator(".shallownets-lab")
        assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 1")
