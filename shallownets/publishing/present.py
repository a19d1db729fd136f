"""The words of the JupyterLab extension in settings/extensions/, which shows live slides."""

from typing import Any

from ..translations import N_, _

_WORDS = [
    N_("Present"),
    N_("Run this notebook, and show it as slides"),
    N_("Leave the slides (Esc)"),
    N_("Fill the screen (F)"),
    N_("Previous slide"),
    N_("Next slide"),
]


def present_settings() -> dict[str, Any]:
    """An entry for JupyterLab's overrides.json. Without it, the extension is in English."""
    return {"shallownets-present:plugin": {"words": {text: _(text) for text in _WORDS}}}
