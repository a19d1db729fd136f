"""Each command's arguments, and its help."""

import argparse
import re
from pathlib import Path

from .. import course, translations
from ..translations import _
from . import commands

DEFAULT_FOLDER = Path(course.WORKING_COPY.name)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shallownets",
        description=f"With no command: put the course in ./{DEFAULT_FOLDER} and open it.",
    )
    parsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, action: object, summary: str, more: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        command = parsers.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        command.set_defaults(run=action)
        if name != "refresh":
            command.add_argument(
                "--language",
                choices=translations.languages(),
                help="zh is Chinese (中文); a folder of lessons remembers your choice",
            )
        return command

    keeps = "Edited files are kept."
    to_lab = f"{keeps} DIR defaults to ./{DEFAULT_FOLDER}. Further options go to JupyterLab."
    for command in (
        add("open", commands.open_course, "put the course in a folder and open it", to_lab),
        add("copy", commands.copy, "put the course in a folder", keeps),
        add(
            "present",
            commands.open_course,
            "the same as open, with live slides in JupyterLab",
            to_lab,
        ),
    ):
        command.add_argument("folder", type=Path, metavar="DIR")
        command.add_argument(
            "--solutions",
            action=argparse.BooleanOptionalAction,
            help="include solutions/ or leave it out; the folder remembers your choice",
        )
    for name, summary in (
        ("site", "build the lessons as a book that opens from disk"),
        ("slides", "build offline slide decks for the two classes and each lesson"),
    ):
        add(name, commands.export, summary, keeps).add_argument("folder", type=Path, metavar="DIR")
    app = add(
        "app",
        commands.app,
        "serve the playground and the labs, with no code on show",
        "Further options, such as --port and --no-browser, go to Voilà.",
    )
    app.add_argument(
        "--ip", default="127.0.0.1", help="0.0.0.0 lets in the room (default: this computer only)"
    )
    app.add_argument(
        "--idle-minutes", type=float, default=10, help="release a visitor after this (default: 10)"
    )
    grade = add(
        "grade",
        commands.grade,
        "mark handed-in practice notebooks",
        "This runs the students' code with your rights: it can read or change anything that you "
        "can. Use a spare account or a virtual machine for work that you do not trust.",
    )
    grade.add_argument("path", type=Path, metavar="PATH", help="a folder, one notebook or a zip")
    grade.add_argument("--out", type=Path, default=Path("marks.csv"), help="default: marks.csv")
    grade.add_argument(
        "--timeout", type=float, default=10, help="seconds for any one statement (default: 10)"
    )
    roster = "a CSV or xlsx table of the class, with a name or an id column"
    grade.add_argument("--roster", type=Path, metavar="FILE", help=roster)
    grade.add_argument(
        "--practice",
        type=_numbers,
        nargs="+",
        default=[],
        metavar="N",
        help="the practice notebooks that you set, such as 1 2 (default: all that were attempted)",
    )
    worksheet = add(
        "worksheet",
        commands.worksheet,
        "write printable worksheets, and a separate key",
        "DIR gets only what students may see. The key goes beside it, in DIR-key.",
    )
    worksheet.add_argument("folder", type=Path, metavar="DIR")
    worksheet.add_argument(
        "--roster", type=Path, metavar="FILE", help=f"{roster}; each student gets other numbers"
    )
    worksheet.add_argument(
        "--lessons",
        type=_numbers,
        nargs="+",
        default=[],
        metavar="N",
        help="such as 1-6, or 4 9 (default: 1-11)",
    )
    worksheet.add_argument(
        "--questions", type=int, default=2, metavar="N", help="for each lesson (default: 2)"
    )
    worksheet.add_argument(
        "--clinic",
        type=int,
        metavar="N",
        help="faulty training runs to diagnose (default: 3 with lesson 11, otherwise 0)",
    )
    worksheet.add_argument(
        "--round", type=int, default=1, metavar="N", help="another round has new questions"
    )
    worksheet.add_argument("--key", type=Path, metavar="DIR", help="another folder for the key")
    refresh = add(
        "refresh", commands.refresh, "for authors: run the notebooks and store their output"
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
