"""Open the course, installing what it needs into a folder of its own on the first start.

python start.py [JUPYTERLAB OPTIONS]    open lesson 00 in your working copy, shallownets-course/
python start.py open notebooks          open the course's source, to edit it
python start.py test [PYTEST OPTIONS]   run the tests
python start.py COMMAND ...             see python start.py --help
"""

from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WORKING_COPY = ROOT / "shallownets-course"
ENVIRONMENT = ROOT / ".venv-course"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP = ENVIRONMENT / "installed.txt"  # a line for each install that finished
EXTRAS = {"test": "test", **dict.fromkeys(["site", "slides", "app"], "classroom")}
INCLUDES = ["", "classroom", "test"]  # each extra includes those before it


def prepare(extra: str) -> None:
    """Add to the environment. Nothing that could still work is ever removed."""
    if not (can_import("pip") or can_import("jupyterlab")):
        create_environment()
    link_source()
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = STAMP.read_text(encoding="utf-8").splitlines() if STAMP.exists() else []
    enough = INCLUDES[INCLUDES.index(extra) :]
    if any(f"{version} {each}" in done for each in enough):
        return
    with STAMP.open("a", encoding="utf-8") as stamp:
        user = "this command" if extra else "the course"
        print(f"Installing what {user} needs. This uses the network, but only once.", flush=True)
        if install(f".[{extra}]" if extra else "."):
            stamp.write(f"\n{version} {extra}\n")
            return
    had_extra = not extra or any(line.partition(" ")[2] in enough for line in done)
    if not (had_extra and can_import("jupyterlab, helpers.labs")):
        sys.exit(
            "The install failed, and the reason is above. If it names a connection, check the "
            "network and start again. If it names a package that cannot be built or found, that "
            f"package may not support Python {sys.version.split()[0]} yet: delete "
            f"{ENVIRONMENT.name} and start with an older Python."
        )
    print("The update failed, so the course starts with the packages that it has.", flush=True)


def can_import(modules: str) -> bool:
    try:
        command = [PYTHON, "-c", f"import {modules}"]
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment() -> None:
    """If the environment's Python has gone, another of the same version takes over its packages."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    same = f"version = {sys.version_info[0]}.{sys.version_info[1]}.".encode()
    reusable = settings.exists() and same in settings.read_bytes()
    for link in ENVIRONMENT.glob("bin/python*"):
        link.unlink()
    venv.create(ENVIRONMENT, clear=not reusable, with_pip=True, symlinks=os.name != "nt")


def link_source() -> None:
    """pip links to the source by its full path. A relative link survives a renamed folder."""
    for packages in (
        *ENVIRONMENT.glob("lib/*/site-packages"),
        *ENVIRONMENT.glob("Lib/site-packages"),
    ):
        link = packages / "shallownets-source.pth"
        if not link.exists():
            link.write_text(os.path.relpath(ROOT, packages) + "\n", encoding="ascii")


def install(target: str) -> bool:
    """uv is several times quicker than pip, but knows fewer of a network's settings."""
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    settings = subprocess.run([*pip, "config", "list"], capture_output=True).stdout
    pattern = r"^(\S+)\.index-url='(.+)'\s*$"
    mirrors = dict(re.findall(pattern, settings.decode(errors="replace"), re.MULTILINE))
    mirror = mirrors.get(":env:") or mirrors.get("install") or mirrors.get("global")
    env = {**({"UV_DEFAULT_INDEX": mirror} if mirror else {}), **os.environ}
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON]
    if subprocess.call([*pip, "install", "--quiet", "uv"]) != 0:
        return False
    for installer in (uv, [*pip, "install"]):
        if subprocess.call([*installer, "-e", target], cwd=ROOT, env=env) == 0:
            # Few learners need the cat reader, so the course goes on without it.
            cats = [*installer, "--only-binary", "h5py", "-e", ".[cats]"]
            subprocess.run(cats, cwd=ROOT, env=env, capture_output=True)
            return True
    return False


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the command too. Leave it to shut down, where subprocess would kill it."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else "-"
    try:
        prepare(EXTRAS.get(first, ""))
    except OSError as error:
        sys.exit(
            f"The course cannot write in {ROOT} ({error.strerror}). Copy this folder to a place "
            "where you can save files, and start it there."
        )
    if first == "test":
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]]
    elif first.startswith("-") and first not in ("-h", "--help"):
        command = [PYTHON, "-m", "shallownets", "open", str(WORKING_COPY), *arguments]
    else:
        command = [PYTHON, "-m", "shallownets", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl+C and other signals reach the server itself
    return wait_for(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Start again to carry on.")
