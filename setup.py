"""Find the packages, and keep personal work out of a wheel. The rest is in pyproject.toml."""

import shutil
import sys
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).resolve().parent))


class BuildWithCleanNotebooks(build_py):
    def run(self) -> None:
        from shallownets.copying import read_edition
        from shallownets.safe_write import write_whole

        # In a downloaded ZIP this also takes the snapshot, before any notebook can be run.
        files = read_edition().files
        super().run()
        if not self.editable_mode:
            folder = Path(self.build_lib, "shallownets", "notebooks")
            shutil.rmtree(folder, ignore_errors=True)
            for name, content in files.items():
                write_whole(folder / name, content)


setup(
    packages=[
        *find_packages(include=["helpers", "shallownets", "shallownets.*"]),
        "shallownets.docs",
        "shallownets.notebooks",
    ],
    cmdclass={"build_py": BuildWithCleanNotebooks},
)
