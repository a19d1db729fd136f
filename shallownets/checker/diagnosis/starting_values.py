"""Find what is wrong with starting parameters, from the statistics of their values."""

import inspect
import math

import numpy as np

from helpers import network
from helpers.array_types import Array, Arrays

from ..feedback import Finding
from ..sections import COPIED_NAME, DRAW, LARGE, TWINS, ZEROS
from ..text import Text, _, happens_when, joined

SCALE = inspect.signature(network.initialize).parameters["scale"].default
# Limits are this many standard errors wide, so a right answer fails about once in 10⁹ checks.
_ERRORS = 6.5
_OTHER_SMALL_SCALES = ("wrong scale", "scale depends on size")


def wrong_values(draws: list[Arrays], any_small_scale: bool) -> Finding | None:
    """`draws` are the parameters of two large networks of different sizes."""
    for name in draws[0]:
        explain = _weights if name.startswith("W") else _biases
        finding = explain(name, [params[name] for params in draws])
        if finding and not (any_small_scale and finding.mistake in _OTHER_SMALL_SCALES):
            return finding
    if _is_copied(draws[0]["W1"], draws[0]["W2"]):
        text = _(
            "Your W2 is made from the same random numbers as W1. Give W2 a draw of its own, and if "
            "you set a seed, set it only once."
        )
        return Finding("W2 copied from W1", text, COPIED_NAME)
    return None


def _is_copied(W1: Array, W2: Array) -> bool:
    """Whether W2 shares its numbers with W1, or follows one of its columns."""
    limit = _ERRORS / math.sqrt(W2.size)
    parts = [*W1.T, W1.ravel()[: W2.size]]
    shared = np.isin(abs(W2), abs(W1)).mean() > 0.9 and len(np.unique(W2)) > 0.9 * W2.size
    return shared or any(abs(np.corrcoef(part, W2[0])[0, 1]) > limit for part in parts)


def _biases(name: str, draws: list[Array]) -> Finding | None:
    if not any(draw.any() for draw in draws):
        return None
    values = np.concatenate(draws, None)
    fault = _("Your {name} is not all zeros.")
    if np.ptp(values) == 0:
        fault = _("Your {name} is filled with {value:.3g}.").format(value=values[0])
    text = _("The biases start at zero, as random weights make the units differ.")
    return Finding("biases not zero", text).after(fault.format(name=name))


def _weights(name: str, draws: list[Array]) -> Finding | None:
    W = draws[0]
    if not np.isfinite(W).all():
        return Finding(
            "not finite", _("Your {name} contains NaN or an infinite value.").format(name=name)
        )
    if not W.any():
        text = _(
            "Your {name} is all zeros. Weights must start at random, or the hidden units cannot "
            "come to differ."
        ).format(name=name)
        return Finding("zero weights", text, ZEROS)
    if np.ptp(W) == 0:
        text = _(
            "Every entry of your {name} is the same constant. The hidden units would be twins for "
            "ever, so draw every weight separately."
        ).format(name=name)
        return Finding("constant weights", text, TWINS)
    repeated = [
        _("Every row of your {name} is the same. Draw every weight separately."),
        _("Every column of your {name} is the same. Draw every weight separately."),
    ]
    for axis, text in enumerate(repeated):
        if W.shape[axis] > 1 and not np.ptp(W, axis).any():
            return Finding("repeated weights", text.format(name=name), TWINS)
    mean, spread = W.mean(), W.std()
    kurtosis = np.mean(((W - mean) / spread) ** 4)  # 1.8 for a uniform draw, 3 for a normal one
    flat = kurtosis < 2.15

    def opening(fault: Text) -> Text:
        unscaled = np.abs(W).max() > 0.5
        sentence = _("{fault}, and they are not scaled down either.") if unscaled else _("{fault}.")
        return sentence.format(fault=fault.format(name=name))

    if len(np.unique(W)) < W.size / 3:
        text = _(
            "Your {name} takes only a few different values. Draw them from the normal "
            "distribution, with no whole numbers and no rounding."
        ).format(name=name)
        return Finding("few values", text, DRAW)
    if W.min() >= 0 or W.max() <= 0:
        cause = _("a uniform draw such as `rand` is used for the normal one")
        cause = cause if flat else _("a constant is added, or `abs` or a square removes the sign")
        sign = _("Your {name} is all positive") if W.max() > 0 else _("Your {name} is all negative")
        if not flat and abs(mean) > 3 * spread:
            cause = _("the draws are shifted by a constant, in place of being centred on 0")
        text = joined(opening(sign), happens_when(cause))
        return Finding("uniform draw" if flat else "not centred", text, DRAW)
    if flat:
        text = _("That is a uniform draw, and this exercise asks for the bell-shaped normal one.")
        even = _("Your {name} is spread evenly between two limits")
        return Finding("uniform draw", text, DRAW).after(opening(even))
    if not all(_has_spread(draw, SCALE) for draw in draws):
        return _scale(name, draws)
    if abs(mean) > _ERRORS * spread / math.sqrt(W.size):
        text = _(
            "Your {name} is centred on {mean:.1g}, not on 0. Look for a constant that is added."
        ).format(name=name, mean=mean)
        return Finding("not centred", text)
    if np.mean(W == 0) > 0.05 or kurtosis > 3 + 75 / math.sqrt(W.size):
        text = _("Your {name} has the right spread, but no bell shape. Use a normal draw.").format(
            name=name
        )
        return Finding("wrong distribution", text, DRAW)
    return None


def _has_spread(W: Array, spread: float) -> bool:
    return abs(math.log(max(W.std(), 1e-300) / spread)) < _ERRORS / math.sqrt(2 * W.size)


def _scale(name: str, draws: list[Array]) -> Finding:
    spread = draws[0].std()
    about = float(f"{spread:.1g}")
    opening = (
        _("The weights in your {name} are too large, with a spread of about {spread:g}.")
        if spread > SCALE
        else _("The weights in your {name} are too small, with a spread of about {spread:g}.")
    ).format(name=name, spread=about)
    if not _has_spread(draws[1], spread):
        cause = _(
            "the scale depends on the layer's size, as in Xavier's or He's rule, and is not fixed"
        )
        return Finding("scale depends on size", happens_when(cause), DRAW).after(opening)
    label, cause = "wrong scale", _("the draws are multiplied by another number than {scale}")
    if _has_spread(draws[0], 1):
        label, cause = "no 0.01", _("the draws are never multiplied by the small scale, {scale}")
    elif _has_spread(draws[0], 1 / SCALE):
        label = "divided by the scale"
        cause = _("the draws are divided by the scale, not multiplied")
    elif _has_spread(draws[0], SCALE**2):
        label, cause = (
            "scale twice",
            _("the scale is applied twice, or squared as if for a variance"),
        )
    text = happens_when(cause.format(scale=SCALE))
    return Finding(label, text, LARGE if spread > 0.5 else DRAW).after(opening)
