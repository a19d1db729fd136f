"""The wrong forms of a line: its known mistakes, and changes to one symbol or to two."""

import functools

from ..exercises import Line
from ..formula import Tree, names_in, operation, parse, renamed, shown
from ..text import Text, _, together
from .symbol_changes import COMMON, KNOWN, RARE, Variant, changes, of_name


@functools.cache
def single_mutations(line: Line, scope: tuple[str, ...]) -> list[Variant]:
    """The line's known mistakes, then every change to one symbol. `scope` is the names to hand."""
    found = [
        Variant(parse(wrong) if isinstance(wrong, str) else wrong, KNOWN, label, cause, section)
        for wrong, label, cause, section in line.mistakes
    ]
    for spelling, tree in enumerate(line.trees):
        found += [
            _discreet(each._replace(spelling=spelling), line) for each in changes(tree, scope)
        ]
    found = [_cited(each, line) for each in found]
    return _distinct(sorted(found, key=lambda each: each.rarity), line.trees)


@functools.cache
def inlined_mutations(line: Line, lines: tuple[Line, ...], scope: tuple[str, ...]) -> list[Variant]:
    """Mistakes that need an error such as dZ to be written out inside the line that uses it."""
    errors = {each.name: each.trees[0] for each in lines if each.name.startswith("dZ")}
    if not line.name.startswith(("dw", "dW", "db")) or not line.ingredients & errors.keys():
        return []
    tree = renamed(line.trees[0], errors)
    found = [each._replace(rarity=RARE) for each in changes(tree, scope)]
    return _distinct([_discreet(each, line) for each in found], [tree])


@functools.cache
def double_mutations(line: Line, scope: tuple[str, ...]) -> list[Variant]:
    """Two common mistakes at once, in the line's usual spelling."""
    singles = single_mutations(line, scope)
    common = list(changes(line.trees[0], scope, COMMON)) if line.trees else []
    # A second mistake inside the first would speak of symbols that the formula lacks.
    causes = {each.cause for each in common}
    found = [
        _cited(_discreet(both(first, second), line), line)
        for first in _distinct(common, [])
        for second in changes(first.tree, scope, COMMON)
        if second.cause in causes and second.cause != first.cause
    ]
    for first in singles:
        if first.rarity == KNOWN and type(first.tree) is tuple and len(scope) > 2:
            found += [
                both(first, Variant(renamed(first.tree, {name: other}), rarity, label, cause))
                for name in names_in(first.tree)
                for other, rarity, label, cause in of_name(name, scope)
                if rarity == COMMON
            ]
    return _distinct(found, [*line.trees, *(each.tree for each in singles)])


def _discreet(variant: Variant, line: Line) -> Variant:
    return variant._replace(cause=without_answer(variant.cause, line))


def _cited(variant: Variant, line: Line) -> Variant:
    """A mistake that lies wholly inside a sum is about the terms, and not about summing them."""
    if line.term_section and _outline(variant.tree) in map(_outline, line.trees):
        return variant._replace(section=variant.section or line.term_section)
    return variant


def _outline(tree: Tree) -> Tree:
    if operation(tree) in ("", "sum"):
        return operation(tree) or tree
    return (tree[0], *map(_outline, tree[1:]))


def without_answer(cause: Text, line: Line) -> Text:
    """A cause may quote a part of the right line, but never all of it."""
    return cause.replacing(_answers(line))


@functools.cache
def _answers(line: Line) -> dict[str, Text]:
    return {f"`{shown(tree)}`": _("the formula") for tree in line.trees}


def both(first: Variant, second: Variant) -> Variant:
    label, cause = f"{first.label} and {second.label}", together(first.cause, second.cause)
    return Variant(second.tree, RARE, label, cause, first.section)


def _distinct(variants: list[Variant], taken: list[Tree]) -> list[Variant]:
    first: dict[Tree, Variant | None] = dict.fromkeys(taken)
    for variant in variants:
        first.setdefault(variant.tree, variant)
    return [variant for variant in first.values() if variant]
