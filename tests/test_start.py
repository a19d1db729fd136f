"""start.py's decisions, with the installers replaced. `.ci/run` exercises the real ones."""

import importlib.util
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def start(tmp_path, monkeypatch):
    folder = tmp_path / "我的 course"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls = []

    def create(*_, **__):
        module.calls.append("create")
        Path(module.PYTHON).parent.mkdir(parents=True, exist_ok=True)
        Path(module.PYTHON).touch()

    monkeypatch.setattr(module.venv, "create", create)
    module.install = lambda target: module.calls.append(target) or True
    return module


def test_later_starts_install_nothing(start):
    for extra in ("", "", "test", "", "test"):
        start.prepare(extra)
    assert start.calls == ["create", ".", ".[test]"]


def test_new_requirements_are_installed(start):
    start.prepare("")
    (start.ROOT / "pyproject.toml").write_text("changed")
    start.prepare("")
    assert start.calls == ["create", ".", "."]


def test_an_interrupted_install_is_begun_again(start):
    def interrupt(target):
        raise KeyboardInterrupt

    install, start.install = start.install, interrupt
    with pytest.raises(KeyboardInterrupt):
        start.prepare("")
    start.install = install
    start.prepare("")
    assert start.calls == ["create", "create", "."]


def test_failing_to_add_an_extra_offline_leaves_the_course_working(start):
    start.prepare("")
    start.install = lambda target: False
    with pytest.raises(SystemExit, match="network"):
        start.prepare("classroom")
    start.prepare("")
    assert start.calls == ["create", "."]


def test_a_moved_folder_gets_a_new_environment(start):
    start.prepare("")
    start.ROOT = Path(shutil.copytree(start.ROOT, start.ROOT.with_name("moved")))
    start.prepare("")
    assert start.calls == ["create", ".", "create", "."]
