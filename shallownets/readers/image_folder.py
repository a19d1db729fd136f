"""A learner's own photos: a folder, or a zip of one, with a subfolder for each class."""

import functools
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from helpers.array_types import Array
from helpers.checks import whole_number
from helpers.images import flatten_images
from helpers.training import progress_bar

from ..datasets import Data, PhotoRules, similar_photos
from ..translations import N_, phrase, plural_phrase, refusal, translated
from . import limits
from .decode_image import SUFFIXES, NotAPhoto, decode
from .labels import group, two_classes
from .sources import Source, existing, name_of, read_bytes, zip_names
from .text import listed, quoted, sentences, show, tidy

Files = dict[PurePosixPath, Callable[[], bytes]]
_PART = re.compile(r"(?i)(train(ing)?|test(ing)?|val(id(ation)?)?|训练|测试|验证)([\W_]?set|集)?")


def read_images(
    folder: Source, positive: Any = None, *, size: int = 32, quiet: bool = False
) -> Data:
    """Read photos as `size` × `size` colour pictures, and print what was done. Lesson 12.

    Each subfolder is a class, and `positive` names the one that becomes 1. X runs from 0 to 255.
    """
    side = whole_number(1, limits.PHOTO_SIDE)("size", size)
    data = ImageFolder(folder, PhotoRules(side, side)).labelled(positive)
    if not quiet:
        show(data.summary)
    return data


class ImageFolder:
    """A folder's photos and their classes, before one class is chosen to be 1."""

    def __init__(self, source: Source, rules: PhotoRules) -> None:
        self.name, self.rules = name_of(source), rules
        self.notes: list[str] = []
        files = _without_wrapper(list_files(source))
        owners = _class_folders([path for path in files if not _hidden(path)], self.notes)
        if not (folders := sorted(set(owners.values()))):
            raise refusal(
                "{name} has no subfolders with photos in. Make one for each class, such as "
                "cats and dogs, and put the photos inside.",
                name=self.name,
            )
        if all(map(_PART.fullmatch, folders)):
            raise refusal(
                "{name} holds {folders}, which are not classes. Give the folder "
                "whose subfolders are the classes; a test part will be held out for you.",
                name=self.name,
                folders=listed(folders),
            )
        if loose := [str(path) for path in files if path not in owners and not _hidden(path)]:
            self.notes.append(
                phrase("Skipped {files}: not in a class's subfolder.", files=listed(loose))
            )
        files = {path: read for path, read in files.items() if path in owners or _hidden(path)}
        self.images, self.origins = read_photos(files, rules, self.notes)
        kept = [owners[PurePosixPath(origin)] for origin in self.origins]
        if empty := sorted(set(folders) - set(kept)):
            self.notes.append(phrase("No photo could be read in {folders}.", folders=listed(empty)))
        found, codes, counts = np.unique(kept, return_inverse=True, return_counts=True)
        groups, self.classes = group([tidy(each) for each in found], counts, blanks=())
        self.groups = groups[codes]

    def labelled(self, positive: Any) -> Data:
        subject = sentences([*self.notes, self.name]) if len(self.classes) < 2 else self.name
        Y, classes, which = two_classes(self.groups, self.classes, positive, subject)
        rules = self.rules
        labels = phrase("The subfolder {ones} became 1, and {zeros} became 0.", **which)
        size = phrase(
            "Every photo is now upright, opaque and {width} × {height} pixels.", **vars(rules)
        )
        return Data(
            X=flatten_images(self.images).astype(float),
            Y=Y,
            features=rules.features,
            classes=classes,
            images=self.images,
            notes=(labels, size, *self.notes),
            origins=self.origins,
            rules=rules,
            originals=similar_photos(self.images),
        ).with_findings()


def _class_folders(paths: list[PurePosixPath], notes: list[str]) -> dict[PurePosixPath, str]:
    """Each file's class: its top folder, unless the top folders repeat the same subfolders."""
    tops = {path: path.parts[0] for path in paths if len(path.parts) > 1}
    inner = {path: path.parent.name for path in paths if len(path.parts) > 2}
    inside: dict[str, set[str]] = {}
    for path, name in inner.items():
        inside.setdefault(tops[path], set()).add(name)
    shared = set.intersection(*inside.values()) if inside else set()
    parts = len(inside) > 1 or all(map(_PART.fullmatch, tops.values()))
    if len(shared) < 2 or not parts or any(map(_PART.fullmatch, shared)):
        return tops
    notes.append(
        phrase("Joined the parts {parts}. A new test part will be held out.", parts=listed(inside))
    )
    return inner


def read_photos(files: Files, rules: PhotoRules, notes: list[str]) -> tuple[Array, list[str]]:
    """The pictures among these files, and their names. The notes name every other file."""
    photos = [path for path in files if not _hidden(path) and SUFFIXES.fullmatch(path.suffix)]
    message = N_(
        "At {width} × {height}, the set of {count:,} photos has {found:,} numbers, "
        "and the limit is {limit:,}. Use fewer photos, or a smaller size=."
    )
    limits.at_most(
        limits.CELLS, len(photos) * rules.size, message, count=len(photos), **vars(rules)
    )
    images, names, unread = [], [], []
    for path in progress_bar("Reading photos", "photo", iterable=photos):
        try:
            images.append(decode(files[path](), quoted(str(path)), rules))
            names.append(str(path))
        except (NotAPhoto, OSError, EOFError, zipfile.BadZipFile, zlib.error):
            unread.append(str(path))
    if strays := sorted(map(str, files.keys() - set(photos))):
        notes.append(
            plural_phrase(
                "Skipped {count:,} stray file: {files}.",
                "Skipped {count:,} stray files: {files}.",
                len(strays),
                files=listed(strays, 3),
            )
        )
    if unread:
        message = N_("Could not read {files}: damaged, or HEIC. Save them as JPEG.")
        notes.append(phrase(message, files=listed(unread)))
    if not images:
        raise ValueError(translated(sentences([phrase("No photo could be read."), *notes])))
    return np.stack(images), names


def list_files(source: Source) -> Files:
    """Every file's name within a folder or a zip, in order, with a way to read it."""
    if hasattr(source, "read") or existing(source).is_file():
        return dict(sorted(_zipped(source).items()))
    root, files, seen = existing(source), {}, set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        seen.add(Path(folder).resolve())
        subfolders[:] = [each for each in subfolders if Path(folder, each).resolve() not in seen]
        for path in (Path(folder, name) for name in names):
            files[PurePosixPath(path.relative_to(root).as_posix())] = functools.partial(_read, path)
    return dict(sorted(files.items()))


def _read(path: Path) -> bytes:
    size = path.stat().st_size if path.is_file() else 0
    _check_size(size, path.name)
    return path.read_bytes() if size else b""


def _check_size(size: int, name: str) -> None:
    message = N_("{name} has {found:,} bytes, and the limit is {limit:,}. Save a smaller copy.")
    limits.at_most(limits.UNPACKED_BYTES, size, message, name=quoted(name))


def _zipped(source: Source) -> Files:
    name = name_of(source)
    try:
        archive = zipfile.ZipFile(io.BytesIO(read_bytes(source)))
        members = zip_names(archive, strict=True)
    except UnicodeError:
        message = N_("The names in {name} cannot be read. Unzip it, and give the folder.")
        raise refusal(message, name=name) from None
    except (zipfile.BadZipFile, NotImplementedError):
        raise refusal("{name} is neither a folder nor a sound zip file.", name=name) from None
    unpacked = sum(member.file_size for member in members)
    message = N_(
        "{name} has {found:,} bytes once unpacked, and the limit is {limit:,}. Use fewer photos."
    )
    limits.at_most(limits.FILE_BYTES, unpacked, message, name=name)
    if any(member.flag_bits & 1 or member.compress_type not in (0, 8) for member in members):
        raise refusal(
            "{name} has a password or an unusual compression. Zip it again, plainly.", name=name
        )

    def read(member: zipfile.ZipInfo) -> bytes:
        _check_size(member.file_size, member.filename)
        with archive.open(member) as file:
            return file.read(member.file_size)

    return {PurePosixPath(path): functools.partial(read, each) for each, path in members.items()}


def _hidden(path: PurePosixPath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.parts)


def _without_wrapper(files: Files) -> Files:
    """Zipping or unzipping a folder often leaves it inside one more."""
    while True:
        shown = [path for path in files if not _hidden(path)]
        tops = {path.parts[0] for path in shown if len(path.parts) > 1}
        if len(tops) != 1 or all(len(path.parts) < 3 for path in shown):
            return files
        top = tops.pop()
        files = {p.relative_to(top) if p.is_relative_to(top) else p: files[p] for p in files}
