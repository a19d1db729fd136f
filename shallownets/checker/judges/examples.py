"""Write out the small example that is shown under a message."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..text import Text, _


def written(values: Mapping[Any, Any], digits: int = 4) -> dict[str, str]:
    """Each array as text, under its name and shape."""
    blocks = {}
    for name, value in values.items():
        array = np.asarray(value)
        text = np.array2string(
            array + 0, 70, digits, True, threshold=60, edgeitems=3, floatmode="maxprec"
        )
        title = _("{name}, shape {shape}").format(name=name, shape=array.shape)
        blocks[str(title if array.ndim else name)] = text
    return blocks


def compared(mine: Text, got: Any, wanted: Any) -> dict[str, str]:
    """The learner's result beside the right one, with enough digits to tell them apart."""
    subtle = got.shape == wanted.shape and np.allclose(got, wanted, 2e-4, 2e-4, equal_nan=True)
    return written({mine: got, _("expected"): wanted}, 8 if subtle else 4)


def yours(name: str) -> Text:
    return _("your result") if name == "result" else _("your {name}").format(name=name)


def as_typed(values: dict[Any, Any]) -> dict[str, str]:
    """Values of any kind, as Python writes them."""
    with np.printoptions(precision=4, threshold=60):
        return {str(name): repr(value)[:600] for name, value in values.items()}
