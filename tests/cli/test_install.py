"""The command, and the two ways to install it outside a checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from shallownets import cli, course
from shallownets.cli.run import CLASSROOM_MODULES
from shallownets.copying import files_under
from shallownets.publishing import clean_course
from shallownets.readers import read_cats

from .. import browser

ROOT = Path(__file__).parents[2]
SHIPPED = ("helpers", "shallownets", "notebooks")


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in (*SHIPPED, "docs"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, folder)
    (folder / "notebooks" / "private.txt").write_text("a teacher's own file")
    return folder


def from_wheel(source):
    uv("build", "--wheel", source)
    return next(source.glob("dist/*.whl"))


def from_git(source):
    if shutil.which("git") is None:
        pytest.skip("git is not installed")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (
        ["init"],
        ["add", ".", ":!notebooks/private.txt"],
        [*identity, "commit", "--no-gpg-sign", "-m", "test"],
    ):
        run("git", *step, cwd=source, stderr=subprocess.PIPE)
    return f"git+{source.as_uri()}"


def uv(*arguments):
    run(sys.executable, "-m", "uv", "-q", *arguments, "--no-build-isolation", "-p", sys.executable)


@pytest.mark.parametrize("route, encoding", [(from_git, "cp1252"), (from_wheel, "ascii")])
def test_an_install_carries_the_whole_course(route, encoding, source, tmp_path):
    """Its output goes to a pipe that lacks some characters, which must stop nothing."""
    target, folder = tmp_path / "installed", tmp_path / "我的 course"
    uv("pip", "install", "--no-deps", "--target", target, route(source))
    for package in SHIPPED[:2]:
        assert set(files_under(ROOT / package)) <= set(files_under(target / package))
    env = os.environ | {"PYTHONPATH": str(target), "PYTHONIOENCODING": encoding}
    outside = {"cwd": tmp_path, "env": env}
    where = "from shallownets import course; print(course.IS_CHECKOUT)"
    assert run(sys.executable, "-c", where, **outside).strip() == "False"
    said = run(shutil.which("shallownets", path=target / "bin"), "copy", folder, **outside)
    assert r"\u6211\u7684 course" in said
    assert set(files_under(folder)) == set(clean_course(solutions=True).files)


def test_the_course_needs_no_h5py_until_the_cats_are_read(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "h5py", None)
    (tmp_path / "train_catvnoncat.h5").write_bytes(b"pictures")
    with pytest.raises(ImportError, match="%pip install h5py"):
        read_cats(tmp_path)


def test_a_missing_extra_says_how_to_install_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(CLASSROOM_MODULES, "site", ("not_installed",))
    assert cli.main(["site", str(tmp_path)]) == 1
    assert 'pip install ".[classroom]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments, expected",
    [
        (["copy", "--language", "zh", "--help"], "把课程放到一个文件夹中。"),
        (["--language", "zh", "copy", "out"], "请先写命令，再写选项：copy"),
    ],
)
def test_help_and_misplaced_options(arguments, expected, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        cli.main(arguments)
    assert expected in "".join(capsys.readouterr()) and not any(tmp_path.iterdir())


def test_the_bare_command_opens_lesson_00_on_loopback_behind_a_token(tmp_path):
    port = browser.free_port()
    options = ["--no-browser", "--allow-root", "--port", str(port)]
    with browser.server([sys.executable, "-m", "shallownets", *options], port, cwd=tmp_path) as lab:
        lesson = f"http://127.0.0.1:{port}/api/contents/{course.FIRST_LESSON}"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(lesson)
        address = rf"http://localhost:{port}/lab/tree/{course.FIRST_LESSON}(\?token=\w+)"
        token = re.search(address, lab.log.read_text())[1]
        assert json.load(urllib.request.urlopen(lesson + token))["type"] == "notebook"
    assert (tmp_path / "shallownets-course" / course.FIRST_LESSON).exists()
