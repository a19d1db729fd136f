"""Working copies, handouts and exports, made from a course that someone has already used."""

import errno
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from shallownets import course
from shallownets.cli import main
from shallownets.cli.delivery import copy_course, rescue_practice
from shallownets.copying import METADATA, WIDGET, cell_id, files_under, originals, place
from shallownets.copying.notebook_form import without_traces
from shallownets.copying.safe_copy import fingerprint
from shallownets.folder_record import FILE, Record
from shallownets.publishing import clean_course, write_practice

from .. import browser

LESSON, PRACTICE = "01_first.ipynb", "practice/1_sum.ipynb"


def publish(path, *cells):
    """Store a notebook as `refresh` would."""
    for number, cell in enumerate(cells):
        cell.id = cell_id(number)
    path.parent.mkdir(parents=True, exist_ok=True)
    text = nbformat.writes(new_notebook(cells=list(cells), metadata=METADATA))
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def save(path, *added, edit=None):
    """Store a notebook as JupyterLab would."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
    notebook.metadata.language_info.version = "3.12.1"
    if edit:
        notebook.cells[-1].source = edit
    notebook.cells += added
    nbformat.write(notebook, path)


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    subprocess.run(command, cwd=course.ROOT, check=True, capture_output=True)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def download(tmp_path, monkeypatch):
    """The notebooks/ of a small course that was unzipped and not yet installed."""
    root = tmp_path / "我的 course"
    notebooks = root / "notebooks"
    for name, path in {
        "ROOT": root,
        "NOTEBOOKS": notebooks,
        "DOCS": root / "docs",
        "WORKING_COPY": root / "shallownets-course",
    }.items():
        monkeypatch.setattr(course, name, path)
    files = {
        "pyproject.toml": b'project.version = "1"',
        "README.md": f"[a](notebooks/{LESSON}) [b](notebooks/errata.md)".encode(),
        "docs/formulas.md": b"# Formulas",
        "notebooks/errata.md": b"# Errata",
        "notebooks/data/table.csv": b"x,y",
    }
    place(files, root)
    title = new_markdown_cell(f"# 损失\nRead `data/table.csv`, then [practise]({PRACTICE}).")
    publish(notebooks / LESSON, title, new_code_cell("6 * 7"))
    answer = new_code_cell('word = "solved"', metadata={"tags": ["answer"]})
    publish(notebooks / "solutions/1_sum.ipynb", new_markdown_cell("# Sum"), answer)
    write_practice()
    return notebooks


@pytest.fixture(params=["clone", "zip"])
def source(request, download):
    if request.param == "zip":
        originals.read()  # as the install does
    elif shutil.which("git") is None:
        pytest.skip("git is not installed")
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "release"]):
            git(*step)
    return download


def use(notebooks):
    """What a day in `jupyter lab notebooks` leaves behind. Returns the names of the work."""
    outputs = [
        new_output("error", ename="PRIVATE", evalue="", traceback=["PRIVATE"]),
        new_output("display_data", {WIDGET: {"model_id": "PRIVATE"}}),
    ]
    save(notebooks / LESSON, new_markdown_cell("PRIVATE"), new_code_cell("1 / 0", outputs=outputs))
    save(notebooks / PRACTICE, edit='word = "PRIVATE"')
    nbformat.write(new_notebook(cells=[new_code_cell("'PRIVATE'")]), notebooks / "Untitled.ipynb")
    own = ["notes.md", "data/marks.csv", "photos/猫/1.png", ".progress.json"]
    for name in own:
        (notebooks / name).parent.mkdir(parents=True, exist_ok=True)
        (notebooks / name).write_text("PRIVATE")
    return [LESSON, PRACTICE, "Untitled.ipynb", *own]


def test_a_used_course_gives_the_same_handout_as_a_new_one(source, tmp_path, capsys):
    main(["copy", str(tmp_path / "new"), "--no-solutions"])
    use(source)
    save(source / LESSON, edit="PRIVATE")
    (source / "data/table.csv").write_text("PRIVATE")
    main(["copy", str(tmp_path / "used"), "--no-solutions"])
    assert contents(tmp_path / "used") == contents(tmp_path / "new")
    said = capsys.readouterr().out
    assert f"\n  {LESSON}\n" in said.partition("Left out the work")[2] and "Included" not in said


def test_a_course_that_was_used_before_its_snapshot_is_rebuilt(download, tmp_path, capsys):
    expected = {*files_under(download), "formulas.md", FILE} - {"solutions/1_sum.ipynb"}
    use(download)
    main(["copy", str(tmp_path / "out"), "--no-solutions"])
    handout = contents(tmp_path / "out")
    assert set(handout) == expected and b"PRIVATE" not in b"".join(handout.values())
    assert b'"42"' in handout[LESSON]
    assert f"hand them out:\n  {LESSON}\nWrote" in capsys.readouterr().out


def test_an_answer_is_left_out_even_if_jupyter_did_not_save_it(source):
    blank = (source / PRACTICE).read_text(encoding="utf-8")
    (source / PRACTICE).write_text(blank.replace("None  #", "'PRIVATE'  #"), encoding="utf-8")
    clean = clean_course(solutions=False, run=False)
    assert clean.files[PRACTICE].decode() == blank
    assert (clean.work, clean.changed) == ({PRACTICE}, set())


@pytest.mark.parametrize("before_the_snapshot", [False, True])
def test_a_plain_copy_of_a_solution_is_left_out(download, tmp_path, capsys, before_the_snapshot):
    if not before_the_snapshot:
        originals.read()
    copies = ["1_sum.ipynb", "practice/1_sum-Copy1.ipynb", "solutions copy/1_sum.ipynb"]
    place(dict.fromkeys(copies, download / "solutions/1_sum.ipynb"), download)
    shutil.copy(download / PRACTICE, download / "blank.ipynb")
    main(["copy", str(tmp_path / "out"), "--no-solutions"])
    handout = contents(tmp_path / "out")
    assert b"solved" not in b"".join(handout.values()) and {PRACTICE, "blank.ipynb"} < set(handout)
    assert "\n  ".join(["not in solutions/:", *copies]) in capsys.readouterr().out


def test_a_refreshed_change_is_included_and_named(source, tmp_path, capsys):
    use(source)
    (source / "data/ours.csv").write_text("a,b")
    (source / "errata.md").unlink()
    publish(source / LESSON, new_markdown_cell("# For our class\nRead `data/ours.csv`."))
    main(["copy", str(tmp_path / "out")])
    handout, said = contents(tmp_path / "out"), capsys.readouterr().out
    assert b"For our class" in handout[LESSON] and handout["data/ours.csv"] == b"a,b"
    assert b"PRIVATE" not in b"".join(handout.values())
    assert f"changes to these files:\n  {LESSON}\n  data/ours.csv\n" in said
    assert "removed from the course:\n  errata.md\n" in said


@pytest.mark.parametrize("source", ["clone"], indirect=True)
def test_a_committed_change_is_named_too(source):
    git("branch", "published")
    git("branch", "--set-upstream-to=published")
    (source / "errata.md").write_text("# Ours")
    git("commit", "-am", "ours")
    clean = clean_course(solutions=True)
    assert clean.changed == {"errata.md"} and clean.files["errata.md"] == b"# Ours"


def test_a_download_of_the_real_course_loses_no_file(tmp_path, monkeypatch):
    """If this fails, link to the new file from a page, or name it as data/NAME."""
    expected = set(originals.read()) & set(files_under(course.NOTEBOOKS))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(course.ROOT / name, tmp_path)
    monkeypatch.setattr(course, "ROOT", tmp_path)
    assert set(originals.read()) >= expected


def test_saved_work_is_carried_into_the_working_copy_once(source):
    work, folder = use(source), course.WORKING_COPY
    before = contents(source)
    copy_course(folder, None, to_study=True)
    assert contents(source) == before
    assert all((folder / name).read_bytes() == before[name] for name in work)
    (folder / "notes.md").unlink()
    save(folder / PRACTICE, edit="word = 'later'")
    after = contents(folder)
    copy_course(folder, None, to_study=True)
    assert contents(folder) == after


def test_work_in_both_places_is_kept_side_by_side(source, capsys):
    folder = course.WORKING_COPY
    copy_course(folder, None, to_study=True)
    save(folder / PRACTICE, edit="word = 'here'")
    save(source / PRACTICE, edit="word = 'there'")
    save(source / LESSON, edit="'only there'")
    copy_course(folder, None, to_study=True)
    now = contents(folder)
    assert b"'here'" in now[PRACTICE] and b"only there" in now[LESSON]
    assert b"'there'" in now["practice/1_sum-from-notebooks-1.ipynb"]
    assert "-> practice/1_sum-from-notebooks-1.ipynb" in capsys.readouterr().out


def test_answers_are_rescued_before_the_practice_is_written_again(source):
    save(source / PRACTICE, edit="word = 'mine'")
    rescue_practice()
    write_practice()
    copy_course(course.WORKING_COPY, None, to_study=True)
    assert b"mine" in (course.WORKING_COPY / PRACTICE).read_bytes()
    assert (course.WORKING_COPY / "solutions").is_dir()


@pytest.mark.parametrize("loses_its_record", [False, True])
def test_a_handout_stays_a_handout_until_it_is_told(download, tmp_path, loses_its_record):
    folder = tmp_path / "handout"
    main(["copy", str(folder), "--no-solutions"])
    if loses_its_record:
        (folder / FILE).unlink()
    main(["copy", str(folder)])
    copy_course(folder, None, to_study=True)
    assert (folder / PRACTICE).exists() and not (folder / "solutions").exists()
    main(["copy", str(folder), "--solutions"])
    assert (folder / "solutions").is_dir()


def test_an_update_replaces_only_what_holds_no_work(download, tmp_path):
    old, folder = (download / LESSON).read_bytes(), tmp_path / "course"
    names = ["edited", "missing", "opened", "run", "untouched"]
    place(dict.fromkeys(names, old), folder)
    Record(Record.read(folder).files, {"language": "zh"}).write(folder)
    (folder / ".progress.json").write_text("mine")
    save(folder / "edited", edit="6 * 8")
    (folder / "missing").unlink()
    save(folder / "opened")
    (folder / "run").write_bytes(old.replace(b'"execution_count": null', b'"execution_count": 1'))
    placed = place(dict.fromkeys(names, b"new"), folder)
    assert (placed.kept, placed.written) == (["edited", "run"], ["missing", "opened", "untouched"])
    assert (folder / ".progress.json").read_text() == "mine"
    assert Record.read(folder).settings == {"language": "zh"}


def test_a_handout_from_the_first_release_is_brought_up_to_date(download, tmp_path):
    """The fixture is part of what that release's `copy --no-solutions` wrote."""
    folder = tmp_path / "handout"
    with zipfile.ZipFile(Path(__file__).parents[1] / "fixtures" / "handout_v1.zip") as archive:
        archive.extractall(folder)
    edited, opened, untouched = sorted(folder.glob("practice/*"))
    save(edited, edit="'mine'")
    save(opened)
    for path in (edited, opened, untouched):
        publish(download / "practice" / path.name, new_markdown_cell("new"))
    main(["copy", str(folder)])
    assert b"'mine'" in edited.read_bytes()
    for path in (opened, untouched):
        assert nbformat.read(path, 4).cells[0].source == "new"
    assert not (folder / "solutions").exists()
    assert json.loads((folder / FILE).read_bytes())["version"] == 2


@pytest.mark.parametrize("record", [b"", b"[1]", b"\xff", b'{"version": 2}', b'{"version": 3}'])
def test_a_record_that_cannot_be_read_costs_no_work(download, tmp_path, record):
    (tmp_path / FILE).write_bytes(record)
    (tmp_path / LESSON).write_text("mine")
    assert main(["copy", str(tmp_path)]) == (b"3" in record)
    assert (tmp_path / LESSON).read_text() == "mine"


def test_a_read_only_folder_needs_no_writing_or_gets_a_sentence(source, monkeypatch, capsys):
    def refuse(*_):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    folder = course.WORKING_COPY
    main(["copy", str(folder)])
    monkeypatch.setattr(os, "fsync", refuse)
    copy_course(folder, None, to_study=True)
    (folder / LESSON).unlink()
    assert main(["copy", str(folder)]) == 1
    assert f"refused access to {folder / LESSON}." in capsys.readouterr().err


@given(st.text(), st.text())
def test_any_edit_to_a_cell_changes_the_fingerprint(one, other):
    stored = [
        nbformat.writes(new_notebook(cells=[new_code_cell(text, id="a")])).encode()
        for text in (one, other)
    ]
    assert (fingerprint(stored[0]) == fingerprint(stored[1])) == (one == other)


def test_the_stored_notebooks_have_no_traces():
    for name, content in clean_course(solutions=True).files.items():
        assert without_traces(content) == content, name


def test_opening_and_saving_in_jupyterlab_is_no_edit(page, address, tmp_path):
    path = Path(shutil.copy(course.lessons()[1], tmp_path))
    before = path.read_bytes()
    browser.open_notebook(page, address(path.name))
    page.wait_for_function(
        "() => jupyterapp.shell.currentWidget.model.getMetadata('language_info').version"
    )
    page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
    assert path.read_bytes() != before and fingerprint(path.read_bytes()) == fingerprint(before)


@pytest.mark.parametrize("source", ["zip"], indirect=True)
def test_the_book_takes_new_pages_and_no_saved_work(source, tmp_path):
    use(source)
    publish(source / "appendix/calculus.ipynb", new_markdown_cell("# Calculus"))
    for command in ("site", "slides"):
        assert main([command, str(tmp_path / command)]) == 0
        assert b"PRIVATE" not in b"".join(contents(tmp_path / command).values())
    index = (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    for page in ("01_first", "practice/1_sum", "appendix/calculus", "errata", "formulas"):
        assert f'href="{page}.html"' in index
