"""What each command does. Each imports its own parts, so that the others start quickly."""

import argparse
import sys

from .. import course, translations
from ..copying import originals


def copy(options: argparse.Namespace, further: list[str]) -> None:
    from .delivery import copy_course

    copy_course(options.folder, options.solutions, to_study=options.command != "copy")
    sys.stdout.flush()


def export(options: argparse.Namespace, further: list[str]) -> None:
    from .. import publishing
    from .delivery import export

    export(getattr(publishing, options.command).build, options.folder)


def app(options: argparse.Namespace, further: list[str]) -> None:
    from ..app import serve

    serve(options.ip, options.idle_minutes, further)


def open_course(options: argparse.Namespace, further: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    copy(options, further)
    defaults = {
        "--ServerApp.root_dir": options.folder.resolve(),
        "--ServerApp.kernel_websocket_connection_class": course.CONNECTION,
        "--LabApp.default_url": f"/lab/tree/{course.FIRST_LESSON}",
    }
    more = {}
    if options.command == "present":
        from ..publishing import present_settings

        more = present_settings()
        defaults["--LabApp.extra_labextensions_path"] = course.SETTINGS / "extensions"
    given = {word.partition("=")[0] for word in further}
    with translations.jupyterlab_settings(more) as settings:
        defaults["--LabApp.app_settings_dir"] = settings
        ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
        LabApp.launch_instance(argv=[*ours, *further])


def grade(options: argparse.Namespace, further: list[str]) -> None:
    from .. import grading

    grading.grade(
        options.path, options.out, options.timeout, options.roster, sum(options.practice, [])
    )


def worksheet(options: argparse.Namespace, further: list[str]) -> None:
    from ..worksheets import Plan, write_worksheets

    plan = Plan.checked(sum(options.lessons, []), options.questions, options.clinic, options.round)
    write_worksheets(options.folder, plan, options.roster, options.key)


def refresh(options: argparse.Namespace, further: list[str]) -> int:
    from .. import publishing
    from .delivery import rescue_practice

    if not course.IS_CHECKOUT:
        raise ValueError("this command edits the course itself, so it needs a clone.")
    chosen = [path.resolve() for path in options.notebooks] or course.notebooks()
    editions = {path.name for path in chosen if path.parent.name in ("practice", "solutions")}
    originals.read()  # so that a download has its snapshot before anything changes
    if editions:
        rescue_practice()
    practice = course.NOTEBOOKS / "practice"
    failures = publishing.refresh([path for path in chosen if path.parent != practice])
    if editions:
        publishing.write_practice()
    return failures + publishing.refresh([practice / name for name in sorted(editions)])
