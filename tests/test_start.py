"""start.py's decisions, with the installers replaced. `.ci/run` exercises the real ones."""

import errno
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from shallownets import course

ROOT = Path(__file__).parent.parent


def load(folder, installs):
    """start.py in a real but empty environment. `installs` says what an install does."""
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.calls = []
    start.install = lambda target: start.calls.append(target) or installs(start)
    return start


def packages(environment):
    return next(environment.glob("**/site-packages"))


def online(start):
    (packages(start.ENVIRONMENT) / "jupyterlab.py").touch()
    return True


def offline(start):
    return False


def interrupted(start):
    raise KeyboardInterrupt


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "我的 course"
    (folder / "helpers").mkdir(parents=True)
    (folder / "helpers" / "labs.py").touch()
    (folder / "helpers" / "__init__.py").touch()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    create = venv.create

    def without_pip(environment, **options):  # the real pip takes seconds to add
        create(environment, **options | {"with_pip": False})
        (packages(environment) / "pip.py").touch()

    monkeypatch.setattr(venv, "create", without_pip)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return folder


@pytest.fixture
def installed(folder):
    load(folder, online).prepare("")
    return folder


def assert_starts_offline(folder):
    start = load(folder, offline)
    start.prepare("")
    where = "import jupyterlab, helpers; print(ascii(helpers.__file__))"
    said = subprocess.check_output([start.PYTHON, "-c", where], cwd=folder.parent, text=True)
    assert said.strip() == ascii(str(folder / "helpers" / "__init__.py"))
    assert start.calls == []


def test_later_starts_install_nothing(folder):
    start = load(folder, online)
    for extra in ("", "", "test", "", "classroom", "test"):
        start.prepare(extra)
    assert start.calls == [".", ".[test]"]
    assert start.WORKING_COPY.name == course.WORKING_COPY.name


def test_the_test_extra_includes_the_classroom_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert "shallownets[classroom]" in project["optional-dependencies"]["test"]


def test_an_interrupted_first_install_is_carried_on(folder):
    with pytest.raises(KeyboardInterrupt):
        load(folder, interrupted).prepare("")
    with pytest.raises(SystemExit, match="network"):
        load(folder, offline).prepare("")
    load(folder, online).prepare("")
    assert_starts_offline(folder)


@pytest.mark.parametrize("failure", [interrupted, offline])
def test_failing_to_add_an_extra_leaves_the_course_working(installed, failure):
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        load(installed, failure).prepare("test")
    assert_starts_offline(installed)


def test_new_requirements_are_tried_until_they_are_installed(installed, capsys):
    (installed / "pyproject.toml").write_text("changed")
    load(installed, offline).prepare("")
    assert "starts with the packages that it has" in capsys.readouterr().out
    start = load(installed, online)
    start.prepare("")
    assert start.calls == ["."]


def test_a_renamed_folder_starts_offline(installed):
    assert_starts_offline(installed.rename(installed.with_name("新 name")))


def test_packages_outlive_the_python_that_installed_them(installed):
    Path(load(installed, offline).PYTHON).unlink()
    assert_starts_offline(installed)


def test_a_read_only_folder_gets_a_sentence(folder, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(os, "makedirs", refuse)
    with pytest.raises(SystemExit, match="cannot write in .*我的 course"):
        load(folder, online).main([])


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C would reach the test runner's console too")
def test_ctrl_c_leaves_the_server_time_to_shut_down():
    server = """
import time
try:
    print(flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("shut down")
"""
    launch = f"import sys, start; sys.exit(start.wait_for([sys.executable, '-c', {server!r}]))"
    options = {"cwd": ROOT, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", launch], **options) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("shut down\n", 0)
