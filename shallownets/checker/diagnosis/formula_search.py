"""Find the wrong formula that gives the learner's numbers, on every case."""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..compare import ratio, same
from ..exercises import Line, TestCase, sources
from ..feedback import Finding
from ..formula import Clash, Tree, places, shown
from ..text import Text, _, together
from .candidates import Candidate, either, likeliest, possible
from .evidence import Evidence, scope, work_out
from .factors import Factor, name_factor
from .mutations import both, double_mutations, inlined_mutations, single_mutations, without_answer
from .source import Source
from .symbol_changes import COMMON, KNOWN, RARE, Variant

# An ε in a log, beside the real mistake, must not hide it.
_NEAR = 2e-5


class FormulaSearch:
    def __init__(self, evidence: Evidence, source: Source) -> None:
        self.evidence, self.source = evidence, source
        self._is_mean = "m" in evidence.line.ingredients
        self._singles = [
            each
            for line in evidence.suspects
            for each in _singles(line, scope(evidence.case, line))
        ]
        self._tried: list[tuple[Candidate, Any]] = []

    def known(self) -> Finding | None:
        return self._best(self._matches(KNOWN))

    def common(self) -> Finding | None:
        matches = self._matches(COMMON)
        if matches and all(each.variant.spelling for each in matches):
            matches += self._matches(RARE)  # a rare mistake in the usual spelling is as likely
        return self._best(matches)

    def rare(self) -> Finding | None:
        return self._best(self._matches(RARE))

    def inlined(self) -> Finding | None:
        line, case = self.evidence.line, self.evidence.case
        variants = inlined_mutations(line, tuple(case.lines), scope(case, line))
        candidates = (Candidate.of(line, each) for each in variants)
        return self._best(possible(filter(self._fits, candidates), self.source))

    def factor(self) -> Finding | None:
        """The right answer, times something that has a name."""
        evidence = self.evidence
        found = self._factor(lambda case: case.expected[evidence.line.name])
        if not found:
            return None
        return evidence.because(found.label, found.cause, evidence.line.factor_section, found.fault)

    def mutation_and_more(self) -> Finding | None:
        """One mistake, together with a wrong factor or a wrong arrangement."""
        evidence = self.evidence
        right = Candidate({}, Variant(None, KNOWN, "", Text("")), [evidence.line])
        for candidate, value in [(right, evidence.wanted), *self._tried]:
            if candidate.variant.rarity == RARE or np.size(value) != evidence.mine.size:
                continue
            parts = [(candidate.variant.label, candidate.cause(evidence.line.name))]
            reshape = np.shape(value) != evidence.mine.shape

            def predicted(
                case: TestCase, candidate: Candidate = candidate, reshape: bool = reshape
            ) -> Any:
                result, got = evidence.outcome(case, candidate.changes), evidence.got[case]
                if not reshape or np.size(result) != got.size:
                    return result
                return np.reshape(result, got.shape) if 1 in (*got.shape, got.ndim) else result.T

            if reshape:
                if np.shape(value) != evidence.wanted.shape:
                    continue
                parts.append(("wrong shape", _("the numbers are then left in the wrong shape")))
            elif ratio(evidence.mine, value) is None:
                continue
            with contextlib.suppress(AttributeError):
                if found := self._factor(predicted):
                    if found.label.startswith("1/m three times") and candidate is not right:
                        continue  # fits the numbers, but nobody writes both
                    parts.insert(1, (found.label, found.cause))
                elif not all(same(got, predicted(p), _NEAR) for p, got in evidence.got.items()):
                    continue
                if self._support(candidate) is not None and self._could_be_written(candidate):
                    labels, causes = zip(*parts[candidate is right :], strict=True)
                    label, cause = " and ".join(labels), functools.reduce(together, causes)
                    return evidence.because(label, cause, candidate.section)
        return None

    def double(self) -> Finding | None:
        """Two mistakes, in one line or in two."""
        evidence = self.evidence
        candidates = [
            Candidate.of(line, variant)
            for line in evidence.suspects
            for variant in double_mutations(line, scope(evidence.case, line))
        ]
        likely = [t for t in self._singles if t.variant.rarity < RARE and not t.variant.spelling]
        for first, second in itertools.combinations(likely, 2):
            if first.lines != second.lines and first.variant.rarity == KNOWN:
                pair = both(first.variant, second.variant)
                candidates.append(
                    Candidate({**first.changes, **second.changes}, pair, second.lines)
                )
        fitting = (t for t in candidates if self._fits(t) and self._could_be_written(t))
        return self._best(fitting, most=1)

    def rescaled_part(self) -> Finding | None:
        """Some part of the formula is multiplied by a number, which is solved for."""
        evidence = self.evidence
        if evidence.mine.shape != evidence.wanted.shape:
            return None
        for line in reversed(evidence.suspects):
            for tree in line.trees:
                if self.source.lacks_a_function({line.name: tree}):
                    continue
                for part, parent, put in places(tree):
                    ratios = {}
                    for case in evidence.got:
                        if (k := self._solve(case, line, part, put)) is None:
                            break
                        ratios[case] = k
                    else:
                        if words := _rescaling(part, parent, ratios, self.source):
                            cause = without_answer(words[1], line)
                            return evidence.because(words[0], cause, line.section)
        return None

    def _solve(self, case: TestCase, line: Line, part: Tree, put: Callable[..., Tree]) -> Any:
        """The k that makes k × part give the learner's answer, by the secant method."""
        got, wanted = self.evidence.got[case], case.expected[self.evidence.line.name]
        if got.shape != wanted.shape:
            return None
        entry = int(np.argmax(np.abs(got - wanted)))
        before, gap_before, k = 1.0, wanted.item(entry) - got.item(entry), 0.9
        for _attempt in range(12):
            value = self.evidence.outcome(case, {line.name: put(("*", k, part))})
            gap = np.asarray(value).item(entry) - got.item(entry)
            if abs(gap) < 1e-11 or gap == gap_before or not math.isfinite(gap):
                break
            before, gap_before, k = k, gap, k - gap * (k - before) / (gap - gap_before)
        return k if same(got, value) else None

    def _factor(self, predicted: Callable[[TestCase], Any]) -> Factor | None:
        ratios = {}
        for case, got in self.evidence.got.items():
            if (k := ratio(got, predicted(case))) is None:
                return None
            ratios[case] = k
        return name_factor(ratios, self._is_mean, self.source)

    def _matches(self, rarity: int) -> list[Candidate]:
        evidence = self.evidence
        candidates = [
            candidate for candidate in self._singles if candidate.variant.rarity == rarity
        ]
        tried = [(each, evidence.outcome(evidence.case, each.changes)) for each in candidates]
        self._tried += [(candidate, value) for candidate, value in tried if value is not None]
        matches = [t for t, value in tried if same(evidence.mine, value, _NEAR) and self._fits(t)]
        return possible(matches, self.source)

    def _fits(self, candidate: Candidate) -> bool:
        evidence = self.evidence
        # The lax tolerance covers the one case whose probabilities are near 0 and 1.
        return all(
            same(got, evidence.outcome(case, candidate.changes), _NEAR if k < 3 else 1e-3)
            for k, (case, got) in enumerate(evidence.got.items())
        )

    def _could_be_written(self, candidate: Candidate) -> bool:
        """So many pairs of mistakes are tried that one may fit the numbers by chance."""
        contradicted = self.source.contradicts(candidate.changes, candidate.variant.spelling)
        return not contradicted and bool(possible([candidate], self.source))

    def _support(self, candidate: Candidate) -> int | None:
        """How many results it explains, or None if it would spoil one that is right."""
        evidence = self.evidence
        if candidate.changes.keys() <= {evidence.line.name}:
            return 1
        case, given = evidence.case, evidence.results[evidence.case]
        explained = 0
        for line in case.lines:
            steps = sources(line, case.lines, given.keys())
            if line.name in given and any(step.name in candidate.changes for step in steps):
                try:
                    value = work_out(case, [*steps, line], candidate.changes)
                except (Clash, ValueError):
                    continue
                agrees = same(given[line.name], value[line.name], _NEAR)
                if not agrees and line in evidence.right:
                    return None
                explained += agrees
        return explained

    def _best(self, matches: Iterable[Candidate], most: int | None = None) -> Finding | None:
        supported = [(n, each) for each in matches if (n := self._support(each)) is not None]
        if not supported:
            return None
        top = max(support for support, _ in supported)
        best = [candidate for support, candidate in supported if support == top]
        # Of several lines that could be at fault, the last is the nearest to what went wrong.
        best.sort(key=lambda each: -self.evidence.suspects.index(each.lines[0]))
        found = either(likeliest(best, self.source)[:most], self.evidence.line.name)
        return self.evidence.finding(*found)


@functools.cache
def _singles(line: Line, names: tuple[str, ...]) -> list[Candidate]:
    return [Candidate.of(line, variant) for variant in single_mutations(line, names)]


def _rescaling(
    part: Tree, parent: Tree, ratios: dict[TestCase, float], source: Source
) -> tuple[str, Text] | None:
    k = next(iter(ratios.values()))
    what = _("the whole formula") if parent is None else f"`{shown(part)}`"
    if all(math.isclose(each, k, rel_tol=1e-3) for each in ratios.values()):
        numbers = [each for each in (part[1:] if type(part) is tuple else [part]) if each != 1]
        numbers = [each for each in numbers if type(each) is float]
        if type(part) is float or (numbers and part[0] == "*"):
            where = shown(parent if type(part) is float else part)
            value = k * (part if type(part) is float else numbers[0])
            return "wrong constant", _("a constant in {code} is taken to be {number}").format(
                code=f"`{where}`", number=f"{value:.4g}"
            )
        if parent and parent[0] == "exp" and abs(k) < 20:
            cause = _(
                "the base is {base:.4g} in place of e, or the exponent is multiplied by "
                "{factor:.4g}"
            )
            return "wrong base or exponent", cause.format(base=math.exp(k), factor=k)
        cause = _("{part} is multiplied by an extra factor of {factor:.4g}")
        return "constant factor", cause.format(part=what, factor=k)
    found = name_factor(ratios, is_mean=False, source=source)
    return (found.label, found.of_part.format(part=what)) if found and found.of_part else None
