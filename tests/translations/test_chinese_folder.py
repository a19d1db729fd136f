"""A folder that was delivered in Chinese."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from shallownets import course
from shallownets.cli import main
from shallownets.folder_record import Record
from shallownets.translations import VARIABLE, language

CHINESE = re.compile("[一-鿿]")
NAMES = [path.relative_to(course.NOTEBOOKS).as_posix() for path in course.notebooks()]


def title(path):
    return nbformat.read(path, 4).cells[0].source


def test_the_code_and_the_structure_come_from_the_english(chinese):
    def skeleton(cell):
        metadata = {key: value for key, value in cell.metadata.items() if key != "notes"}
        pictures = [each.get("data", {}).get("image/png") for each in cell.get("outputs", [])]
        return (
            cell.id,
            metadata,
            cell.cell_type == "code" and cell.source,
            [*filter(None, pictures)],
        )

    for name in NAMES:
        ours, english = (nbformat.read(each / name, 4) for each in (chinese, course.NOTEBOOKS))
        nbformat.validate(ours)
        assert [*map(skeleton, ours.cells)] == [*map(skeleton, english.cells)], name


def test_no_stored_message_of_ours_is_in_english(chinese):
    for path in chinese.rglob("*.ipynb"):
        text = path.read_text("utf-8")
        assert "not attempted yet" not in text and "sample questions" not in text, path


def test_every_link_leads_to_a_file_and_a_section(chinese):
    for path in (path for path in chinese.rglob("*") if path.suffix in (".md", ".ipynb")):
        text = path.read_text("utf-8")
        for name, section in re.findall(r"\]\(([\w./-]*\.[a-z]+|)(?:#([^)]+))?\)", text):
            target = path.parent / name if name else path
            assert target.exists(), (path, name)
            if section:
                wanted = section.replace("cell-id=", '"id": "') + '"'
                assert wanted in target.read_text("utf-8"), (path, name, section)


def test_the_folder_keeps_its_language_and_the_learners_edits(chinese, tmp_path, capsys):
    folder = shutil.copytree(chinese, tmp_path / "folder")
    edited, untouched = folder / "02_cost.ipynb", folder / "01_loss.ipynb"
    notebook = nbformat.read(edited, 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("我的笔记"))
    nbformat.write(notebook, edited)
    work = edited.read_bytes()
    untouched.unlink()

    main(["copy", str(folder)])
    assert "写入 1 个文件" in capsys.readouterr().out
    assert untouched.read_bytes() == (chinese / untouched.name).read_bytes()
    assert CHINESE.search(title(untouched)) and language() == "en"

    main(["copy", str(folder), "--language", "en"])
    assert "Kept your own 02_cost.ipynb" in capsys.readouterr().out
    assert title(untouched) == title(course.NOTEBOOKS / untouched.name)
    assert Record.read(folder).settings["language"] == "en"
    assert edited.read_bytes() == work


def test_a_handout_has_no_teachers_guide(chinese, tmp_path):
    main(["copy", str(tmp_path), "--language", "zh", "--no-solutions"])
    assert (chinese / "teaching.md").exists() and not (tmp_path / "teaching.md").exists()


def test_an_unknown_language_writes_nothing(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["copy", str(tmp_path / "folder"), "--language", "cn"])
    assert "zh" in capsys.readouterr().err and not (tmp_path / "folder").exists()


RUN = """
import json, os, sys
from pathlib import Path
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
for path in map(Path, sys.argv[1:]):
    os.chdir(path.parent)
    shell.user_ns.clear()  # shell.reset() is much slower, since it collects the garbage
    shell.init_user_ns()
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"])).raise_error()
"""


def test_the_notebooks_run_in_chinese(chinese, tmp_path):
    """In one process, and without the long sweeps of the experiments, to save time."""
    folder = shutil.copytree(chinese, tmp_path / "folder")
    paths = [folder / name for name in NAMES if name != "experiments.ipynb"]
    env = {name: value for name, value in os.environ.items() if name != VARIABLE}
    env |= {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}
    env |= {"IPYTHONDIR": str(tmp_path / "ipython")}
    command = [sys.executable, "-c", RUN, *paths]
    done = subprocess.run(command, env=env, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-3000:]
    assert "missing from font" not in done.stderr  # so the plots' labels stayed in English
    verdicts = re.findall("[✓○] .*", done.stdout)
    assert verdicts and all(map(CHINESE.search, verdicts))
