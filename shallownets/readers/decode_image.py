"""One photo, made upright, opaque and the right size."""

import io
import re
import warnings
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..datasets import PhotoRules
from ..translations import _, phrase, refusal, translated
from . import limits
from .sources import name_of, read_bytes

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "PPM")
SUFFIXES = re.compile(r"(\.(jpe?g|jfif|png|webp|gif|bmp|tiff?|p[gp]m|hei[cf]|avif))?", re.I)


class NotAPhoto(ValueError):
    """A file that a folder's reader can pass over."""


def read_photo(source: Any, rules: PhotoRules) -> Array:
    """Pixels from 0 to 255, of shape (height, width, 3), from a file or a Pillow image."""
    from PIL import Image, ImageOps

    if isinstance(source, Image.Image):
        return _pixels(ImageOps.exif_transpose(source), phrase("The picture"), rules)
    return decode(read_bytes(source, limits.UNPACKED_BYTES), name_of(source), rules)


def decode(content: bytes, name: str, rules: PhotoRules) -> Array:
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about a camera's odd metadata, or the size
            with Image.open(io.BytesIO(content), formats=FORMATS) as image:
                image.draft(None, (4 * rules.width, 4 * rules.height))  # a JPEG shrinks as it loads
                if image.width * image.height > limits.PHOTO_PIXELS:
                    raise Image.DecompressionBombError
                upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise refusal(
            "{name} has more pixels than the limit of {limit:,}. Save it smaller.",
            name=name,
            limit=limits.PHOTO_PIXELS,
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        message = _(
            "{name} is damaged, or is not a picture that can be read. Save it as JPEG or PNG."
        )
        raise NotAPhoto(message.format(name=translated(name))) from None
    return _pixels(upright, name, rules)


def _pixels(image: Any, name: str, rules: PhotoRules) -> Array:
    from PIL import Image

    if image.mode[0] in "IF":  # over 8 bits, which `convert` would clip to white
        values = np.asarray(image)
        if image.mode == "F" or not 2**14 <= values.max() < 2**16:
            raise refusal(
                "{name} holds values from {low:g} to {high:g}, and does not say "
                "which value is white. Save it as an 8-bit PNG.",
                name=name,
                low=values.min(),
                high=values.max(),
            )
        image = Image.fromarray((values.clip(0) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    size = rules.width, rules.height
    return np.asarray(image.convert("RGB").resize(size, Image.Resampling.BILINEAR))
