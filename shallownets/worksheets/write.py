"""Write the sheets in one folder, and the key in another."""

from pathlib import Path

from tqdm import tqdm

from .. import course, folder_record
from ..clinic import FAULTS
from ..copying import replace_pages, write_keeping_earlier
from ..html_page import render
from ..questions import to_html
from ..readers import Student, file_stems, read_roster
from ..translations import _
from . import secret
from .sheet import Plan, Sheet, sheet_for


def write_worksheets(
    folder: Path, plan: Plan, roster: Path | None = None, key_folder: Path | None = None
) -> None:
    students = read_roster(roster) if roster else [Student("")]
    folder = folder.resolve()
    key_folder = (key_folder or folder.with_name(f"{folder.name}-key")).resolve()
    _check_apart(folder, key_folder)
    folder.mkdir(parents=True, exist_ok=True)
    own = secret.secret_for(key_folder)
    shown = tqdm(students, desc=_("Writing"), unit="", delay=2)
    sheets = {student: sheet_for(student, plan, own) for student in shown}
    everyone = list(sheets.values())

    # The key comes first, so that no sheet is ever without one.
    said = []
    for name, worked in (("answers.html", False), ("key.html", True)):
        said += write_keeping_earlier(key_folder / name, _page("key.html", everyone, worked=worked))
    to_print = "all-students.html" if roster else "worksheet.html"
    pages = {to_print: _page("sheets.html", everyone)}
    if roster:
        for student, stem in file_stems(students).items():
            pages[f"students/{stem}.html"] = _page("sheets.html", [sheets[student]])
    said += replace_pages(pages, folder)
    said.append(_("To print the sheets, open {path}").format(path=folder / to_print))
    if roster:
        text = _("Each student's own file is in {folder}. The number of students is {count}.")
        said.append(text.format(folder=folder / "students", count=len(students)))
    said.append(_("Do not hand out {folder}: it holds the answers.").format(folder=key_folder))
    print("\n".join(said))


def _check_apart(folder: Path, key_folder: Path) -> None:
    """A folder with a record is a handout, a book or other sheets, so students may get it."""
    for each in (key_folder, *key_folder.parents):
        if each in (folder, course.NOTEBOOKS) or (each / folder_record.FILE).exists():
            text = _(
                "The key would be inside {folder}, which students may get. Choose a folder "
                "outside it with --key."
            )
            raise ValueError(text.format(folder=each))
    if (folder / secret.FILE).exists() or next(folder.glob(f"*/{secret.FILE}"), None):
        text = _("{folder} holds a key. Choose another folder for the sheets.")
        raise ValueError(text.format(folder=folder))


def _page(template: str, sheets: list[Sheet], **more: bool) -> bytes:
    return render("worksheets", template, sheets=sheets, to_html=to_html, faults=FAULTS, **more)
