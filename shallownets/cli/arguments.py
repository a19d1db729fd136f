"""Each command's arguments, and its help."""

import argparse
import re
from pathlib import Path

from .. import course, translations
from ..translations import _
from . import commands

DEFAULT_FOLDER = Path(course.WORKING_COPY.name)


def make_parser() -> argparse.ArgumentParser:
    default = _("With no command: put the course in ./{folder} and open it.")
    parser = argparse.ArgumentParser(
        "shallownets", description=default.format(folder=DEFAULT_FOLDER)
    )
    parsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parser.set_defaults(commands=parsers.choices)

    def add(name: str, action: object, summary: str, *more: str) -> argparse.ArgumentParser:
        description = " ".join([summary, *more])
        command = parsers.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        command.set_defaults(run=action)
        if name != "refresh":
            command.add_argument(
                "--language",
                choices=translations.languages(),
                help=_("zh is Chinese (中文); a folder of lessons remembers your choice"),
            )
        return command

    keeps = _("Edited files are kept.")
    to_lab = _("DIR defaults to ./{folder}. Further options go to JupyterLab.")
    to_lab = to_lab.format(folder=DEFAULT_FOLDER)
    live = _("The same as open, with live slides in JupyterLab.")
    for command in (
        add(
            "open",
            commands.open_course,
            _("Put the course in a folder and open it."),
            keeps,
            to_lab,
        ),
        add("copy", commands.copy, _("Put the course in a folder."), keeps),
        add("present", commands.open_course, live, keeps, to_lab),
    ):
        command.add_argument("folder", type=Path, metavar="DIR")
        command.add_argument(
            "--solutions",
            action=argparse.BooleanOptionalAction,
            help=_("include solutions/ or leave it out; the folder remembers your choice"),
        )
    for name, summary in (
        ("site", _("Build the lessons as a book that opens from disk.")),
        ("slides", _("Build offline slide decks for the two classes and each lesson.")),
    ):
        add(name, commands.export, summary, keeps).add_argument("folder", type=Path, metavar="DIR")
    app = add(
        "app",
        commands.app,
        _("Serve the playground and the labs, with no code on show."),
        _("Further options, such as --port and --no-browser, go to Voilà."),
    )
    app.add_argument(
        "--ip",
        default="127.0.0.1",
        help=_("0.0.0.0 lets in the room (default: this computer only)"),
    )
    app.add_argument(
        "--idle-minutes",
        type=float,
        default=10,
        help=_("release a visitor after this (default: 10)"),
    )
    grade = add(
        "grade",
        commands.grade,
        _("Mark handed-in practice notebooks."),
        _(
            "This runs the students' code with your rights: it can read or change anything "
            "that you can. Use a spare account or a virtual machine for work that you do not "
            "trust."
        ),
    )
    grade.add_argument("path", type=Path, metavar="PATH", help=_("a folder, one notebook or a zip"))
    grade.add_argument("--out", type=Path, default=Path("marks.csv"), help=_("default: marks.csv"))
    grade.add_argument(
        "--timeout", type=float, default=10, help=_("seconds for any one statement (default: 10)")
    )
    roster = _("a CSV or xlsx table of the class, with a name or an id column")
    grade.add_argument("--roster", type=Path, metavar="FILE", help=roster)
    grade.add_argument(
        "--practice",
        type=_numbers,
        nargs="+",
        default=[],
        metavar="N",
        help=_(
            "the practice notebooks that you set, such as 1 2 (default: all that were attempted)"
        ),
    )
    worksheet = add(
        "worksheet",
        commands.worksheet,
        _("Write printable worksheets, and a separate key."),
        _("DIR gets only what students may see. The key goes beside it, in DIR-key."),
    )
    worksheet.add_argument("folder", type=Path, metavar="DIR")
    worksheet.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help=_("{roster}; each student gets other numbers").format(roster=roster),
    )
    worksheet.add_argument(
        "--lessons",
        type=_numbers,
        nargs="+",
        default=[],
        metavar="N",
        help=_("such as 1-6, or 4 9 (default: 1-11)"),
    )
    worksheet.add_argument(
        "--questions", type=int, default=2, metavar="N", help=_("for each lesson (default: 2)")
    )
    worksheet.add_argument(
        "--clinic",
        type=int,
        metavar="N",
        help=_("faulty training runs to diagnose (default: 3 with lesson 11, otherwise 0)"),
    )
    worksheet.add_argument(
        "--round", type=int, default=1, metavar="N", help=_("another round has new questions")
    )
    worksheet.add_argument("--key", type=Path, metavar="DIR", help=_("another folder for the key"))
    refresh = add(
        "refresh", commands.refresh, _("For authors: run the notebooks and store their output.")
    )
    refresh.add_argument("notebooks", type=Path, nargs="*", metavar="NOTEBOOK")
    return parser


def _numbers(text: str) -> list[int]:
    """Such as 4, 1-6 or 1,3."""
    numbers: list[int] = []
    for part in re.split("[,，、]", text.rstrip(",，")):
        ends = re.fullmatch(r"\s*(\d\d?)(?:[-–](\d\d?))?\s*", part)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            message = _("Write numbers such as 4, 1-6 or 1,3, and not “{text}”.")
            raise argparse.ArgumentTypeError(message.format(text=text))
        numbers += span
    return numbers
