"""Open the course, installing what it needs into a folder of its own on the first start.

python start.py [JUPYTERLAB OPTIONS]    open lesson 00
python start.py test [PYTEST OPTIONS]   run the tests
python start.py COMMAND ...             see python start.py --help
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv-course"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP = ENVIRONMENT / "installed.txt"  # absent while an install is under way
EXTRAS = {"test": "test", **dict.fromkeys(["site", "slides", "present", "app"], "classroom")}


def prepare(extra: str) -> None:
    home = f"{ROOT} {sys.version_info[:2]}"
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = f"{version} {extra}"
    done = STAMP.read_text(encoding="utf-8").split("\n") if STAMP.exists() else []
    if home not in done or not Path(PYTHON).exists():  # new, interrupted, or moved
        print("Setting up the course. This needs the network, but only once.", flush=True)
        STAMP.unlink(missing_ok=True)
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        done = [home]
    if wanted in done:
        return
    STAMP.unlink(missing_ok=True)
    installed = install(f".[{extra}]" if extra else ".")
    # A failed download changes nothing, so whatever worked offline before still does.
    done += [wanted, f"{version} "] if installed else []
    STAMP.write_text("\n".join(done), encoding="utf-8")
    if not installed:
        sys.exit("The install failed; the reason is above. Check the network and start again.")


def install(target: str) -> bool:
    """uv is several times quicker than pip, but knows fewer of a network's settings."""
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    settings = subprocess.run([*pip, "config", "list"], capture_output=True, text=True).stdout
    mirrors = dict(re.findall(r"^(\S+)\.index-url='(.+)'$", settings, re.MULTILINE))
    mirror = mirrors.get(":env:") or mirrors.get("install") or mirrors.get("global")
    env = {**({"UV_DEFAULT_INDEX": mirror} if mirror else {}), **os.environ}
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON, "-e", target]
    if subprocess.call([*pip, "install", "--quiet", "uv"]) != 0:
        return False
    if subprocess.call(uv, cwd=ROOT, env=env) == 0:
        return True
    return subprocess.call([*pip, "install", "-e", target], cwd=ROOT) == 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else "-"
    prepare(EXTRAS.get(first, ""))
    if first == "test":
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]]
    elif first.startswith("-") and first not in ("-h", "--help"):
        command = [PYTHON, "-m", "shallownets", "open", str(ROOT / "notebooks"), *arguments]
    else:
        command = [PYTHON, "-m", "shallownets", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl+C and other signals reach the server itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Start again to carry on.")
