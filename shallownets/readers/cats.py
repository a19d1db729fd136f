"""The original course's two files of cat pictures, for learners who hold them."""

import os
from pathlib import Path

import numpy as np

from helpers.array_types import Array
from helpers.images import flatten_images

from ..datasets import Data, PhotoRules
from ..translations import N_, _, refusal
from . import limits
from .sources import existing, name_of
from .text import show


def read_cats(folder: str | os.PathLike[str], *, quiet: bool = False) -> Data:
    """Read train_catvnoncat.h5 and test_catvnoncat.h5 from a folder. Lesson 12.

    X runs from 0 to 255. The result's `split()` gives the files' own training and test parts.
    """
    root = existing(folder)
    root = root.parent if root.is_file() else root
    (train, Y_train, classes), (test, Y_test, _same) = (
        _read(existing(root / f"{part}_catvnoncat.h5"), part) for part in ("train", "test")
    )
    if train.shape[1:] != test.shape[1:]:
        raise refusal(
            "The training pictures have shape {train}, but the test pictures {test}. "
            "The two files must belong together.",
            train=train.shape[1:],
            test=test.shape[1:],
        )
    images, rules = np.concatenate([train, test]), PhotoRules(*train.shape[1:3])
    data = Data(
        X=flatten_images(images).astype(float),
        Y=np.concatenate([Y_train, Y_test])[None, :].astype(int),
        features=rules.features,
        classes=classes,
        images=images,
        notes=(f"The files' own split is kept: {len(train)} to train and {len(test)} to test.",),
        origins=[f"train {k}" for k in range(len(train))] + [f"test {k}" for k in range(len(test))],
        held_out=np.arange(len(images)) >= len(train),
        rules=rules,
    )
    if not quiet:
        show(data.summary)
    return data


def _read(path: Path, part: str) -> tuple[Array, Array, tuple[str, str]]:
    try:
        import h5py
    except ImportError:
        raise ImportError(
            _(
                "Reading the cat files needs the package h5py. Run `%pip install h5py` in a cell. "
                "If that fails, h5py has no build for this Python yet, so use an older Python."
            )
        ) from None

    name, keys = name_of(path), (f"{part}_set_x", f"{part}_set_y", "list_classes")
    try:
        with h5py.File(path, "r") as file:
            size = max(file[each].nbytes for each in keys)
            message = N_(
                "{name} has {found:,} bytes of pixels, and the limit is {limit:,}. "
                "Use fewer pictures."
            )
            limits.at_most(limits.CELLS, size, message, name=name)
            images, labels, names = (np.asarray(file[each]) for each in keys)
    except (OSError, KeyError, AttributeError, RuntimeError):
        raise refusal(
            "{name} is damaged, or is not an HDF5 file that holds {keys}. Download it again.",
            name=name,
            keys=", ".join(keys),
        ) from None
    if images.ndim != 4 or images.shape[3] != 3 or images.dtype != np.uint8 or not images.size:
        raise refusal(
            "{name} must hold uint8 pictures of shape (m, height, width, 3), but it holds "
            "{kind} of shape {shape}.",
            name=name,
            kind=images.dtype,
            shape=images.shape,
        )
    if labels.size != len(images) or not np.isin(labels, (0, 1)).all() or names.size != 2:
        raise refusal(
            "{name} must hold two class names, and a 0 or a 1 for each picture.", name=name
        )
    zero, one = (n.decode(errors="replace") if isinstance(n, bytes) else str(n) for n in names.flat)
    return images, labels.ravel(), (zero, one)
