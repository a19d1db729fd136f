"""From a table to X and Y, and from new rows to X by the same rules."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from helpers.array_types import Array

from ...datasets import Column, Data, TableRules, equal_rows, split_indices
from ...translations import N_, listing, phrase, refusal
from .. import limits, numerals
from ..labels import TRUTH, two_classes
from ..text import as_list, find, in_rows, listed, name_key, quoted, tidy
from . import columns
from .features import read_categories, read_numbers
from .open_table import open_table
from .raw_table import Cells, RawTable


def labelled(table: RawTable, label: Any, positive: Any, replace: Any, **roles: Any) -> Data:
    """`roles` lists columns under ignore, numbers or categories."""
    if len(table.columns) == 1:
        raise refusal(
            "{name} has only one column. It needs a label and a feature.", name=table.name
        )
    notes, name = list(table.notes), _name(table, label)
    if f"{name} (2)" in table.names:
        raise refusal("Two columns are called {name}. Rename one of them.", name=quoted(name))
    told: dict[str, str] = {}
    for role, given in roles.items():
        for each in (_name(table, each) for each in as_list(given)):
            if each == name or told.setdefault(each, role) != role:
                raise refusal(
                    "{name} has two roles. Take it out of {role}=.", name=quoted(each), role=role
                )
    pairs = _replacements(table, replace or {})
    others = [each.replaced(pairs.get(each.name, ())) for each in table.columns]
    answers = others.pop(table.names.index(name))
    groups, names = columns.grouped(answers)
    known = groups >= 0
    subject = phrase("The label {name}", name=quoted(name))
    Y, classes, which = two_classes(groups[known], names, positive, subject)
    message = N_("The label is {name}: {ones} became 1, and {zeros} became 0.")
    notes.append(phrase(message, name=quoted(name), **which))
    if not known.all():
        notes.append(phrase("Skipped {rows}: no label.", rows=in_rows(answers.rows[~known])))
        others = [each.take(known) for each in others]

    kept = _choose(table, others, Y, told, notes)
    used = {rule.name: dataclasses.replace(rule, replace=pairs.get(rule.name, ())) for rule in kept}
    unused = [each for each in table.names if each not in used and each != name]
    rules = TableRules(tuple(used.values()), (name, *unused))
    X = _empty_X(rules, Y.size)
    for (rule, block), values in zip(rules.blocks(X), kept.values(), strict=True):
        block[:] = read_categories(values, rule, notes) if rule.categories else values
    _describe(rules, notes)
    missing, originals = np.isnan(X), equal_rows(X, rules)
    if missing.any():
        done = rules.fill(X, missing, training=split_indices(Y)[0])
        notes.append(phrase("From the training part, filled {gaps}.", gaps=done))
    return Data(
        X=X,
        Y=Y,
        features=rules.features,
        classes=classes,
        notes=tuple(notes),
        missing=missing if missing.any() else None,
        origins=answers.rows[known],
        rules=rules,
        originals=originals,
    ).with_findings()


def _name(table: RawTable, wanted: Any) -> str:
    """The column with this name, or else at this position."""
    names, text = table.names, tidy(wanted)
    if text not in names and re.fullmatch(r"-?\d+", text):
        if -len(names) <= int(text) < len(names):
            return names[int(text)]
        message = N_("{name} has no column {column}. Give 0 to {last}, or -1.")
        raise refusal(message, name=table.name, column=text, last=len(names) - 1)
    if not table.header and name_key(wanted) not in names:
        raise refusal(
            "{name} has no header, so no column is called {column}. Give a position: "
            "0 is the first column and -1 the last. If it does have one, pass header=True.",
            name=table.name,
            column=quoted(text),
        )
    return names[find(wanted, names, N_("There is no column called {name}."))]


def _replacements(table: RawTable, replace: Any) -> dict[str, tuple[tuple[str, Any], ...]]:
    if not (isinstance(replace, Mapping) and all(isinstance(v, Mapping) for v in replace.values())):
        raise refusal(
            "Give replace= by column, as in {example}.", example='replace={"age": {999: None}}'
        )
    return {
        _name(table, name): tuple(
            (tidy(old), float(new) if isinstance(new, float) and tidy(new) else tidy(new))
            for old, new in changes.items()
        )
        for name, changes in replace.items()
    }


def _choose(
    table: RawTable, others: list[Cells], Y: Array, told: dict[str, str], notes: list[str]
) -> dict[Column, Any]:
    """The rule for each useful column, with its numbers or else its cells."""
    roles = {
        cells: told.get(cells.name) or ("numbers" if columns.holds_amounts(cells) else "categories")
        for cells in others
    }
    proved = [cells.marks for cells in others if roles[cells] == "numbers"]
    table = dataclasses.replace(table, marks=set(table.marks).union(*proved))
    kept: dict[Column, Any] = {}
    aside: dict[str, list[str]] = {}
    for cells, role in roles.items():
        remarks: list[str] = []
        name, text, free = cells.name, cells.stored[1], cells.name not in told
        reason: Any = phrase("as you asked")
        if role == "numbers":
            halves = table.semicolons and all(t[1:] in ("", ",5") for t in text.distinct[1])
            if free and not (table.decimal or halves) and numerals.may_be_choices(text.distinct[1]):
                question = phrase(
                    "In {name}, a value such as 1,2 may be a number or several choices. "
                    "Name the column in numbers= or in categories=.",
                    name=quoted(name),
                )
                raise columns.ColumnQuestion(question, name)
            marks = {table.decimal} if table.decimal else cells.marks or table.marks
            mark = min(marks) if len(marks) == 1 else ""
            rule = Column(name, decimal=mark, unit=text.unit, lenient=not free)
            values: Any = read_numbers(cells, rule, table, remarks)
            reason = phrase("empty") if np.isnan(values).all() else None
            if free and not reason:
                reason = columns.why_not_numbers(cells, values, Y, not kept, len(others) == 1)
        elif role == "categories" and not (reason := free and columns.why_not_categories(cells)):
            groups, names = columns.grouped(cells)
            blank = [""] * bool(len(names) == 1 and groups.min() < 0)  # a tick or a blank
            rule, values = Column(name, (*blank, *names)), cells
            reason = None if names else phrase("empty")
        if reason:
            aside.setdefault(reason, []).append(name)
        else:
            kept[rule] = values
            notes += remarks
    parts = [
        phrase("{columns} ({reason})", columns=listed(names, 30), reason=reason)
        for reason, names in aside.items()
    ]
    set_aside = listing(parts, pair=N_("{first}; {second}"))
    if not kept:
        raise refusal(
            "No column is left to learn from. Set aside: {columns}. "
            "To keep one, name it in numbers= or categories=.",
            columns=set_aside,
        )
    if aside:
        notes.append(phrase("Set aside {columns}.", columns=set_aside))
    return kept


def _empty_X(rules: TableRules, rows: int) -> Array:
    message = N_(
        "Once encoded, the table has {found:,} cells, and the limit is {limit:,}. "
        "Keep fewer rows, or ignore= a column with many categories."
    )
    limits.at_most(limits.CELLS, rules.size * rows, message)
    return np.empty((rules.size, rows))


def _describe(rules: TableRules, notes: list[str]) -> None:
    if commas := [each.name for each in rules.columns if each.decimal == ","]:
        notes.append(phrase("The comma is the decimal mark in {names}.", names=listed(commas, 3)))
    for each in rules.columns:
        name = quoted(each.name)
        for old, new in each.replace:
            message = N_("In {name}, {old} becomes {new}.")
            notes.append(
                phrase(message, name=name, old=quoted(old), new=tidy(new) or phrase("a gap"))
            )
        if each.unit == "%":
            notes.append(phrase("{name} is divided by 100 (%).", name=name))
        elif each.unit:
            notes.append(
                phrase("{name} is read without its unit ({unit}).", name=name, unit=each.unit)
            )
    if text := [f"{quoted(c.name)} ({len(c.categories)})" for c in rules.columns if c.categories]:
        notes.append(
            phrase("Turned the categories of {names} into 0/1 features.", names=listing(text))
        )


def new_rows(
    source: Any, rules: TableRules, filling: Array, **options: Any
) -> tuple[Array, list[str], list[str]]:
    """X with a column for every row, where each came from, and notes. Nothing is guessed again."""
    names = [column.name for column in rules.columns]
    table = open_table(source, names, as_text=True, **options)
    found, notes = _match(table, rules), list(table.notes)
    expected = set(map(name_key, [*names, *rules.unused]))
    if table.header and (extra := [each for each in table.names if name_key(each) not in expected]):
        notes.append(
            phrase("Did not use {names}: the model was trained without.", names=listed(extra))
        )
    pairs = zip(found, rules.columns, strict=True)
    table.marks = set().union(*(cells.marks for cells, rule in pairs if not rule.categories))

    X = _empty_X(rules, len(found[0].rows))
    for cells, (rule, rows) in zip(found, rules.blocks(np.arange(len(X))), strict=True):
        cells, typical = cells.replaced(rule.replace), filling[rows[0], 0]
        if rule.categories:
            X[rows] = read_categories(cells, rule, notes)
        else:
            if typical in (0, 0.5, 1):  # perhaps a column of 0s and 1s
                cells = cells.replaced(TRUTH.items())
            X[rows] = read_numbers(cells, rule, table, notes, typical)
    if (empty := np.isnan(X).all(axis=0)).any():
        message = N_("No value is known in {rows}: ignore that answer.")
        notes.append(phrase(message, rows=in_rows(found[0].rows[empty])))
    if done := rules.fill(X, np.isnan(X), filling):
        notes.append(phrase("As in training, filled {gaps}.", gaps=done))
    return X, [f"row {row}" for row in found[0].rows], notes


def _match(table: RawTable, rules: TableRules) -> list[Cells]:
    """The table's column for each rule: by name in any letter case, or else by position."""
    names = [column.name for column in rules.columns]
    layout = [f"column {k + 1}" for k in range(len(names) + len(rules.unused))]
    if set(layout) == {*names, *rules.unused} and not table.header:
        if len(table.columns) == len(layout) - 1:
            layout.remove(rules.unused[0])  # the label
        if len(table.columns) != len(layout):
            message = N_("{name} needs {count} columns, or all but the label.")
            raise refusal(message, name=table.name, count=len(layout))
        return [table.columns[layout.index(name)] for name in names]
    exact, by_key = set(names), dict[str, list[Cells]]()
    for cells in table.columns if table.header else ():
        by_key.setdefault(name_key(cells.name), []).append(cells)
    if absent := [name for name in names if name_key(name) not in by_key]:
        raise refusal(
            "{name} lacks {columns} in its header. If a value is unknown, give "
            "the column and leave it blank. A model trained with no header takes header=False.",
            name=table.name,
            columns=listed(absent, 20),
        )
    found, strangers = [], set(table.names) - exact
    for name in names:
        same = [c for c in by_key[name_key(name)] if c.name == name or c.name not in exact]
        if len(same) != 1 or f"{name} (2)" in strangers:
            message = N_("{name} must have exactly one column called {column}.")
            raise refusal(message, name=table.name, column=quoted(name))
        found += same
    return found
