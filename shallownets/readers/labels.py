"""From label values to 0 and 1."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from helpers.array_types import Array

from ..translations import N_, refusal
from . import numerals
from .text import as_list, find, key, listed, quoted, tidy

_YES = re.compile(
    r"true|t|yes|y|pass(ed)?|pos(itive)?|success|win|won|on|present|\+|ja|wahr|oui|vrai|s[ií]|sim"
    r"|是|有|真|对|阳性|成功|通过|及格|合格"
)
_NO = re.compile(
    r"false|f|no?|fail(ed|ure)?|neg(ative)?|loss|lost|off|absent|-|nein|falsch|non|faux|não|none"
    r"|others?|(not?|non|nicht)[ _-].*|否|假|错|阴性|失败|其他|[不没未非无].*"
)
_NO_CLASS = N_("There is no class called {name}.")
_IN_FULL = {"y": "yes", "n": "no", "t": "true", "f": "false"}
TRUTH = {"true": 1, "yes": 1, "是": 1, "1": 1, "false": 0, "no": 0, "否": 0, "0": 0}


def category_key(text: Any) -> str:
    """Like `key`, and the same for 1, 1.0 and 1,0, or for Y and yes."""
    numeral = numerals.parse(tidy(text))
    exact = numeral and not (numeral.unit or numeral.ambiguous) and abs(numeral.value()) < 1e15
    plain = tidy(numeral.value()) if numeral and exact else key(text)
    return _IN_FULL.get(plain, plain)


def group(
    texts: Sequence[str], counts: Array, blanks: Collection[str] = numerals.BLANKS
) -> tuple[Array, list[str]]:
    """Merge the spellings of each value: every text's group (−1 for a blank), and their names.

    The names are in order, with the one that most naturally means "yes" last. Case is kept
    only in genotypes, such as AA, Aa and aa.
    """
    keys = [category_key(text) for text in texts]
    if all(re.fullmatch(r"((\w)\2)*", each) for each in set(keys) - set(blanks)):
        keys = [k if k in blanks or k.isdigit() else t for k, t in zip(keys, texts, strict=True)]
    if all(re.fullmatch("[A-Z]{2}|", text) for text in texts) and "NO" not in texts:
        blanks = set(blanks) - {"na"}  # beside EU and AS, it is North America
    spellings: dict[str, Counter[str]] = {}
    for text, each, count in zip(texts, keys, counts, strict=True):
        if count and each not in blanks:
            spellings.setdefault(each, Counter())[text] += count
    order = sorted(spellings, key=lambda each: _rank(each, spellings))
    places = {each: place for place, each in enumerate(order)}
    names = [spellings[each].most_common(1)[0][0] for each in order]
    return np.array([places.get(each, -1) for each in keys]), names


def _rank(value: str, others: Collection[str]) -> tuple[int, float, str]:
    denies = any(value.startswith(no) and value[len(no) :] in others for no in ("un", "non", "not"))
    leaning = -1 if denies or _NO.fullmatch(value) else bool(_YES.fullmatch(value))
    numeral = numerals.parse(value)
    return leaning, numeral.value() if numeral else np.inf, value


def two_classes(
    groups: Array, names: Sequence[str], positive: Any, subject: str
) -> tuple[Array, tuple[str, str], dict[str, str]]:
    """Y, the names of labels 0 and 1, and the classes that became `ones` and `zeros`.

    `positive` is one class or a list.
    """
    if not names:
        raise refusal(
            "{name} has no values. A classifier needs examples of two classes.", name=subject
        )
    if len(names) == 1:
        raise refusal(
            "{name} has only one class, {only}. A classifier needs examples of two classes.",
            name=subject,
            only=quoted(names[0]),
        )
    if positive is None and len(names) > 2:
        counts = np.bincount(groups)
        shown = np.argsort(-counts, kind="stable")[:10]
        offer = ", ".join(f"{quoted(names[k])} ({counts[k]:,})" for k in shown)
        raise refusal(
            "{name} has {count:,} classes: {classes}. If it is the right label, list those that "
            "count as 1, as in positive=[{example!r}].",
            name=subject,
            count=len(names),
            classes=offer + ", …" * (len(names) > 10),
            example=names[shown[0]],
        )
    keys = [category_key(name) for name in names]
    chosen = set()
    for each in as_list(names[1] if positive is None else positive):
        one = category_key(each)
        chosen.add(keys.index(one) if keys.count(one) == 1 else find(each, names, _NO_CLASS))
    ones, zeros = ([n for k, n in enumerate(names) if (k in chosen) == y] for y in (True, False))
    if not ones or not zeros:
        raise refusal(
            "positive= must hold some of {names}, but not all of them.", names=listed(names, 10)
        )
    one = " or ".join(ones)
    zero = zeros[0] if len(zeros) == 1 else f"not {one}" if len(ones) == 1 else "other"
    which = {"ones": listed(ones), "zeros": listed(zeros)}
    return np.isin(groups, list(chosen))[None, :].astype(int), (zero, one), which
