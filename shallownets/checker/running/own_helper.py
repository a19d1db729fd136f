"""Notice an answer that hands its job to the very helper that it should replace."""

import traceback
from types import FrameType

from ..feedback import Finding
from ..text import _

TRAINING_LOOP = "helpers.descend"  # every way to train with `helpers` runs this
# Each module of formulas, under the name that a learner knows it by.
_PUBLIC = {
    **{f"helpers.{name}": "helpers" for name in ("activations", "descent", "images", "losses")},
    **{name: name for name in ("helpers.logistic", "helpers.network")},
    "shallownets.datasets.holdout": "datasets",
}


def public_name(module: str, function: str) -> str:
    return f"{_PUBLIC[module]}.{function}" if module in _PUBLIC else ""


def helper_called(frame: FrameType) -> str:
    """The helper that starts in this frame, unless it is only a step of another helper.

    A frame knows where its code was written, which no alias or wrapper changes.
    """
    if not (name := _helper_in(frame)):
        return ""
    callers = traceback.walk_stack(frame.f_back)
    return "" if any(_helper_in(caller) for caller, _ in callers) else name


def _helper_in(frame: FrameType) -> str:
    module = frame.f_globals.get("__name__")
    return public_name(module, frame.f_code.co_name) if module in _PUBLIC else ""


def handed_over(helper: str) -> Finding:
    if helper == TRAINING_LOOP:
        text = _(
            "Your function runs the training loop of `helpers`, as `helpers.train_logistic` and "
            "`helpers.train_network` do, so it earns no mark. Write the loop yourself, and call "
            "other helpers for its steps if you like."
        )
    else:
        text = _(
            "Your answer runs `{helper}`, which is the function that you are asked to write, so it "
            "earns no mark. Write the formula yourself, with other helpers if you like."
        ).format(helper=helper)
    return Finding("handed in the helper itself", text)
