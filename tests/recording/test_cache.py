"""What is recorded, and when it is recorded again."""

import io
import json
import math
import re
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image

from shallownets import labs, translations
from shallownets.recording import GRIDS, Grid, archive, cache
from shallownets.recording.record import record

from .tiny import tiny_recordings

LOSS = {"loss": Grid({"a": [0.05, 0.5]})}


def test_a_frame_is_what_the_live_lab_shows(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "_FRAMES_PER_TASK", 2)  # two tasks, in two processes
    with tiny_recordings(tmp_path, {"loss": Grid({"a": [0.5, 0.05]}, {"y": [0, 1]})}):
        stored = zipfile.ZipFile(cache.ensure(["loss"])["loss"])
    index = json.loads(stored.read(cache.INDEX))
    assert [each["texts"] for each in index["controls"]] == [
        ["0.05", "0.5"],
        ["1 (rain)", "0 (dry)"],
    ]
    assert len(stored.namelist()) == 1 + 3 * 2  # the opening was drawn twice, and is stored once
    lab = labs.loss()
    lab.set(y=0)
    status, picture, _ = index["frames"]["0,1"]
    assert status == lab.status and f"{-math.log(0.95):.3f}" in status

    def difference(name):
        shown = Image.open(io.BytesIO(stored.read(name)))
        live = lab.scene.canvas.render().convert("RGB").resize(shown.size)
        return np.abs(np.asarray(live, float) - np.asarray(shown)).mean()

    assert difference(picture) < min(1.5, difference(index["frames"]["0,0"][1]) / 2)


def test_an_experiment_does_not_keep_the_change_before_it():
    points = [{"experiment": number, "step": 20} for number in (10, 9)]
    part = record("playground", "en", ["experiment", "step"], points)
    lab = labs.playground(data="xor", model="logistic regression", step=20, **{"x1*x2": True})
    assert part.frames[0].status != part.frames[1].status == lab.status


def test_a_recording_is_reused_unless_it_is_damaged(tmp_path):
    with tiny_recordings(tmp_path, LOSS):
        path = cache.ensure(["loss"])["loss"]
        with zipfile.ZipFile(path, "a") as stored:
            stored.comment = b"the first"
        assert zipfile.ZipFile(cache.ensure(["loss"])["loss"]).comment == b"the first"
        path.write_bytes(path.read_bytes()[:1000])
        assert zipfile.ZipFile(cache.ensure(["loss"])["loss"]).testzip() is None


def test_each_language_has_its_own_recording_and_old_ones_go(tmp_path):
    with tiny_recordings(tmp_path, LOSS):
        cache.folder().mkdir()
        for number in range(5):
            (cache.folder() / f"loss-en-{number}.zip").touch()
        english = cache.ensure(["loss"])["loss"]
        with translations.using("zh"):
            chinese = cache.ensure(["loss"])["loss"]
        assert english != chinese and english.exists()
        assert len(list(cache.folder().iterdir())) == cache.VERSIONS_KEPT + 1


@pytest.mark.parametrize(
    "edited, changed",
    [
        ("labs/loss.py", {"loss"}),
        ("labs/lab.py", {"loss", "cost"}),
        ("plots/__init__.py", {"loss", "cost"}),
        ("translations/zh/labs.po", {"loss", "cost"}),
        ("translations/zh/01_loss.po", set()),
        ("app.py", set()),
    ],
)
def test_an_edit_changes_the_keys_of_the_labs_that_use_it(tmp_path, monkeypatch, edited, changed):
    for part in ("labs", "plots", "translations"):
        shutil.copytree(cache._PACKAGE / part, tmp_path / part)
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    with translations.using("zh"):
        before = {name: cache.key(name) for name in ("loss", "cost")}
        with (tmp_path / edited).open("a") as file:
            file.write("# edited\n")
        assert {name for name in before if cache.key(name) != before[name]} == changed


def test_no_file_that_a_key_leaves_out_is_imported_by_one_that_it_holds():
    for path in (cache._PACKAGE / "labs").glob("[a-z]*.py"):
        imported = re.findall(r"^ *from \.(\w+) import", path.read_text("utf-8"), re.MULTILINE)
        assert not set(imported) & set(GRIDS), path.name


def test_a_setting_that_the_lab_refuses_stops_the_build(tmp_path):
    with tiny_recordings(tmp_path, {"loss": Grid({"a": [0.05, 2]})}):
        with pytest.raises(ValueError, match="a must be a number from 0 to 1"):
            cache.ensure(["loss"])
        assert not list(tmp_path.rglob("*.zip"))
