"""Open JupyterLab in the reader's language, with no change to their own Jupyter settings."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import course
from .messages import language

_OVERRIDES = "overrides.json"


@contextlib.contextmanager
def jupyterlab_settings(more: dict[str, Any]) -> Iterator[Path]:
    """A folder of defaults, with `more` unless the language is English.

    A language that the user has chosen in JupyterLab still wins.
    """
    import tempfile  # these are slow to import, and every lab imports this file
    from importlib.metadata import entry_points

    packs = entry_points(group="jupyterlab.languagepack").names
    locale = min((name for name in packs if f"{name}_".startswith(f"{language()}_")), default=None)
    if locale is None:
        yield course.SETTINGS
        return
    overrides = json.loads((course.SETTINGS / _OVERRIDES).read_bytes()) | more
    overrides["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, _OVERRIDES).write_text(json.dumps(overrides), encoding="utf-8")
        yield Path(folder)
