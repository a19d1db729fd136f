"""Getting at a learner's bytes: a path, or an open file such as an upload."""

import io
import os
import re
import unicodedata
import zipfile
from pathlib import Path
from typing import IO

from ..translations import N_, phrase, refusal
from . import limits
from .text import listed, quoted

Source = str | os.PathLike[str] | IO[bytes]

_WESTERN_NONSENSE = re.compile(
    r"[^\0-\x7f\xa0]{3}|(?<![A-Za-z])[^\0-\x7f\xa0]{2}(?![A-Za-z])|[¤¦¨¬¯¸][A-Za-z]"
)
_USUAL_HANGUL = re.compile("[ᄀᄂᄃᄅ-ᄇᄉᄋᄌᄎ-ᄒ][ᅡᅢᅥ-ᅪᅬ-ᅯᅱ-ᅵ][ᆨᆫᆯᆷᆸᆼ]?")


def name_of(source: Source) -> str:
    """The file's own name, quoted for a message."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if isinstance(name, str | os.PathLike):
        return quoted(Path(name).name or str(name))
    return phrase("The file")


def existing(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise refusal(
            'Give a path such as "data/mine.csv", not a {kind}.', kind=type(path).__name__
        )
    found = Path(path).expanduser()
    if not os.path.exists(found):  # noqa: PTH110 (Path.exists raises on an impossible name)
        folder = next(filter(os.path.isdir, found.absolute().parents))
        names = sorted(each.name for each in folder.glob("[!.]*"))
        raise refusal(
            "There is nothing at {path!r}. The folder {folder!r} holds {names}.",
            path=str(path)[:200],
            folder=str(folder),
            names=listed(names, 12) or phrase("nothing"),
        )
    return found


def read_bytes(source: Source, limit: int | None = None) -> bytes:
    name, limit = name_of(source), limit or limits.FILE_BYTES
    if hasattr(source, "read"):
        if isinstance(source, io.TextIOBase):
            raise refusal('Give the path itself, or open the file in binary mode, with "rb".')
        if source.seekable():  # type: ignore[union-attr]
            source.seek(0)  # type: ignore[union-attr]
        content = source.read() if isinstance(source, io.BytesIO) else source.read(limit + 1)
        message = N_(
            "{name} has {found:,} bytes or more, and the limit is {limit:,}. Use a smaller file."
        )
        limits.at_most(limit, len(content), message, name=name)
    else:
        path = existing(source)
        if not path.is_file():
            raise refusal("{name} is a folder or a device. Give the path of one file.", name=name)
        message = N_("{name} has {found:,} bytes, and the limit is {limit:,}. Use a smaller file.")
        limits.at_most(limit, path.stat().st_size, message, name=name)
        try:
            content = path.read_bytes()
        except OSError as error:
            message = N_("{name}: {reason}. Is it open in another program?")
            raise refusal(message, name=name, reason=error.strerror) from None
    if not content:
        raise refusal("{name} is empty.", name=name)
    return content


def encoding_of(content: bytes) -> str | None:
    """UTF-8, UTF-16, GBK or Windows-1252. None where each of them gives nonsense."""
    from charset_normalizer import from_bytes

    found = from_bytes(content, threshold=9, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"])
    # Bytes that are valid UTF-8 are almost never anything else, whatever the library's ranking.
    ranked = sorted(found, key=lambda each: "utf_8" not in each.could_be_from_charset)
    return next((each.encoding for each in ranked if not _garbled(str(each), each.encoding)), None)


def zip_names(archive: zipfile.ZipFile, *, strict: bool = False) -> dict[zipfile.ZipInfo, str]:
    """The path of each file in a zip. `strict` raises UnicodeError where a name may be garbled.

    Windows writes names in the local encoding without saying so, and zipfile assumes cp437.
    """
    members = archive.infolist()
    raw = {m: m.orig_filename.encode("cp437") for m in members if not m.flag_bits & 0x800}
    found = encoding_of(b"\n".join(raw.values()) + b"\n")
    if strict and not found:
        raise UnicodeError
    encoding = found if found and found != "cp1252" else "cp850"  # a zip has the DOS code page
    names = {m: raw[m].decode(encoding, "replace") if m in raw else m.filename for m in members}
    paths = {m: name.replace("\\", "/").removeprefix("./").lstrip("/") for m, name in names.items()}
    return {member: path for member, path in paths.items() if path and not path.endswith("/")}


def _garbled(text: str, encoding: str) -> bool:
    """Big5, Korean and Cyrillic bytes decode without an error, but not to anyone's words."""
    if encoding != "gb18030":
        return encoding == "cp1252" and bool(_WESTERN_NONSENSE.search(text))
    letters = [each.encode(encoding) for each in set(re.findall(r"[^\0-\x7f]", text[:1_000_000]))]
    common = [b for b in letters if b[1] > 0xA0 and (0xB0 <= b[0] < 0xD8 or b[0] in (0xA1, 0xA3))]
    as_korean = (unicodedata.normalize("NFD", b.decode("euc_kr", "replace")) for b in letters)
    korean = sum(bool(_USUAL_HANGUL.fullmatch(each)) for each in as_korean)
    return 2 * len(common) <= len(letters) or korean > max(2, 0.8 * len(letters))
