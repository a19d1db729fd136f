"""Explain a KeyError, from the dictionary that was looked in and those that were given."""

import re

from helpers.array_types import Arrays
from helpers.model import Model

from ..feedback import Finding
from ..running import all_frames, failed_expression, is_learners, own_frames
from ..text import _, listed

_PARAMETERS = (*Model().keys, *Model("tanh").keys)


def missing_key(error: KeyError, arguments: Arrays) -> Finding:
    key = str(error.args[0])[:30]
    name, keys = _looked_in(error)
    if f"d{key}" in keys and key in _PARAMETERS:
        text = _('`{name}` has no "{key}", as a gradient\'s key starts with "d".')
        return Finding("no d in the key", text.format(name=name, key=key))
    for other, value in arguments.items():
        if isinstance(value, dict) and key in value:
            text = _('The key "{key}" is in `{name}`, not where you looked for it.')
            return Finding("wrong dictionary", text.format(key=key, name=other))
    if {"params", "grads"} <= arguments.keys() and key.removeprefix("d") in _PARAMETERS:
        text = _(
            'This model has no "{key}", so go through whichever keys `params` holds, and the '
            "function will serve both models."
        )
        if key.removeprefix("d") not in arguments["params"]:
            return Finding("fixed keys", text.format(key=key))
    text = _('There is no key "{key}", so check its spelling and its capital letters.')
    if keys:
        text = _('The key "{key}" is misspelt or absent: `{name}` has {keys}.')
        text = text.format(name=name, keys=listed(f'"{each[:30]}"' for each in keys[:8]))
    return Finding("misspelt key", text.format(key=key))


def _looked_in(error: KeyError) -> tuple[str, list[str]]:
    """The name and the keys of the dictionary, where the learner's code shows which it is."""
    frame, own = all_frames(error)[-1], own_frames(error)
    match = re.match(r"(\w+)\[[^][]*\]$", failed_expression(own[-1])) if own else None
    if not match or not is_learners(frame.f_code.co_filename):
        return "", []
    value = frame.f_locals.get(match[1], frame.f_globals.get(match[1]))
    return match[1], [str(key) for key in value] if isinstance(value, dict) else []
