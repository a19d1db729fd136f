"""Run a command in the right language, and explain why it failed."""

import argparse
import errno
import importlib.util
import io
import sys

from .. import translations
from ..translations import _
from .arguments import DEFAULT_FOLDER, make_parser

CLASSROOM_MODULES = {
    "site": ("myst_nb", "furo", "sphinx-mathjax-offline"),
    "slides": ("sphinx_revealjs", "sphinx-mathjax-offline"),
    "app": ("voila",),
}
PASSES_OPTIONS_ON = ("open", "present", "app")


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows uses the ANSI code page
            stream.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if argv is None else argv
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["open", *arguments]
    if arguments[0] in ("open", "present") and (arguments[1:] or ["-"])[0].startswith("-"):
        # Otherwise the 9000 of `--port 9000` would be taken for the folder.
        arguments = [arguments[0], str(DEFAULT_FOLDER), *arguments[1:]]
    language = _asked_for(arguments)
    with translations.using(language):
        parser = make_parser()
        options, further = parser.parse_known_args(arguments)
        if further and further[0] in options.commands:  # or JupyterLab would get it
            message = _("Write the command first, and its options after it: {command} …")
            parser.error(message.format(command=further[0]))
    if further and options.command not in PASSES_OPTIONS_ON:
        parser.error(f"unrecognized arguments: {' '.join(further)}")
    try:
        language = _language(options)
        with translations.using(language):
            _require_classroom(options.command)
            return options.run(options, further) or 0
    except (OSError, ValueError) as error:
        with translations.using(language):
            print(f"shallownets {options.command}: {_explain(error)}", file=sys.stderr)
        return 1


def _asked_for(arguments: list[str]) -> str:
    """The parser may refuse an option before it has read --language."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--language", nargs="?")
    asked = early.parse_known_args(arguments)[0].language
    return asked if asked in translations.languages() else translations.language()


def _language(options: argparse.Namespace) -> str:
    if options.command == "refresh":  # what is stored is the English source
        return translations.ENGLISH
    remembered = "folder" in options and translations.language_of(options.folder)
    return options.language or remembered or translations.language()


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EROFS) and error.filename:
        return _(
            "The system refused access to {path}. It may be read-only, or open in "
            "another program. Close that program, or use a folder that you can write to."
        ).format(path=error.filename)
    return str(error)


def _require_classroom(command: str) -> None:
    if not all(map(importlib.util.find_spec, CLASSROOM_MODULES.get(command, ()))):
        text = _(
            "this command needs the classroom extra. In a clone of the course, run "
            '`python start.py {command}`, or `pip install ".[classroom]"`. If you installed '
            'from a git URL, run `pip install "shallownets[classroom] @ git+URL"`.'
        )
        raise ValueError(text.format(command=command))
