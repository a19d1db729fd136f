"""Find the wrong program that gives the learner's results on every trial."""

import re
from collections.abc import Iterator

import numpy as np

from ..compare import same
from ..exercises import Line, Program, Trial, agrees
from ..feedback import Finding
from ..formula import Tree, evaluate, renamed
from ..sections import KEEPDIMS
from ..text import _
from .candidates import Candidate, either, likeliest, possible
from .evidence import scope
from .factors import OF_A_MEAN, Factor, as_written
from .loop_mistakes import loop_mistakes
from .loops import Loop, simulate
from .mutations import both, double_mutations, inlined_mutations, single_mutations
from .source import Source
from .symbol_changes import COMMON, KNOWN, Variant

# Patterns for the names of lines that are written alike, and so may share a mistake.
_KINDS_OF_LINE = (
    *("d[wWb].?", "dW.", "db.", "d[Wb]1", "d[Wb]2"),
    *("new_.*", "new_W.", "new_b.", "Z.", "A."),
)


class ProgramSearch:
    def __init__(
        self, program: Program, trials: list[Trial], wrong: Trial, name: str, source: Source
    ) -> None:
        """`name` is the first wrong result, and `wrong` the shortest trial that shows it."""
        self.program, self.trials, self.wrong, self.name = program, trials, wrong, name
        self._source = source
        self._factors = [as_written(factor, source) for factor in OF_A_MEAN]
        self._right = Loop(program.step.lines)
        self._partial: list[Candidate] = []  # these explain that one result, and perhaps no more
        self._but_for_costs: list[Finding] = []
        lines = program.step.lines
        self._lines = [line for line in lines if (line.name == "cost") == (name == "costs")]
        self._variants = {line: list(self._variants_of(line)) for line in self._lines}

    def loop(self) -> Finding | None:
        mistakes = loop_mistakes(self.program, self.wrong, self.name)
        for loop, label, text, needs_costs, section in mistakes:
            if needs_costs and not self.program.cost_every:
                continue
            if self._explains_the_first(loop) and self._explains(loop, self._all_but_costs):
                if self._explains(loop, self.program.results):
                    return Finding(label, text, section)
                if not needs_costs and self._has_wrong_costs:
                    self._but_for_costs.append(Finding(label, text, section))
        return None

    def formula(self, rarity: int) -> Finding | None:
        if rarity > KNOWN and self._says_little:
            return None
        whole, nearly = [], []
        for candidate in self._candidates(rarity):
            loop = self._right._replace(changes=candidate.changes)
            loops = [loop]
            if candidate.lines[0].name != candidate.lines[0].key:
                loops.append(loop._replace(updates_together=True))
            for loop in filter(self._explains_the_first, loops):
                if not possible([candidate], self._source):
                    break
                self._partial.append(candidate)
                if self._explains(loop, self.program.results):
                    whole.append(candidate)
                elif self._has_wrong_costs and self._explains(loop, self._all_but_costs):
                    nearly.append(candidate)
        self._but_for_costs += [self._finding(nearly)] if nearly else []
        return self._finding(whole) if whole else None

    def two_at_once(self) -> Finding | None:
        """Two mistakes that both reach the first wrong result."""
        target = next(
            (line for line in self._lines if line.name in ("cost", f"d{self.name}")), None
        )
        if target is None or self._says_little:
            return None
        pairs = [
            Candidate.of(line, each)
            for line in self._lines
            for each in double_mutations(line, scope(self.wrong.case, line))
        ]
        factors = [each for each in self._factors if each.label in ("no 1/m", "extra 1/n_h")]
        for candidate in [*self._candidates(KNOWN), *self._candidates(COMMON)]:
            for factor in factors if target not in candidate.lines or self.name == "costs" else ():
                second = _rescaled(candidate.changes.get(target.name, target.trees[0]), factor)
                trees = {**candidate.changes, target.name: second.tree}
                pairs.append(Candidate(trees, both(candidate.variant, second), candidate.lines))
        # From zeros, one step is too little evidence.
        whole = self.name == "costs" or self.program.starts_from_zeros
        trials = [each for each in self.trials if whole or each.steps <= self.wrong.steps]
        found = [pair for pair in pairs if all(self._fits(pair, trial) for trial in trials)]
        found = [pair for pair in found if not self._source.contradicts(pair.changes)]
        return self._finding(found[:1]) if found and len(trials) > 2 else None

    def but_for_costs(self) -> Finding | None:
        """What explains the parameters, when the costs have a second mistake of their own."""
        return self._but_for_costs[0] if self._but_for_costs else None

    def first_of_several(self) -> Finding | None:
        """One mistake that explains the first wrong result, though others follow it."""
        if self.name == "costs":
            return None
        firsts = [each for each in self.trials if each.steps <= self.wrong.steps]
        found = [each for each in self._partial if all(self._fits(each, trial) for trial in firsts)]
        if not self.program.starts_from_zeros and not self.program.draws_its_start:
            best = [each for each in found if each.variant.rarity == found[0].variant.rarity]
            return self._finding(best) if best and len(firsts) > 1 else None
        # Near zero, many mistakes agree on the first step. So the rest must be explained too.
        others = [*self._candidates(KNOWN), *self._candidates(COMMON)]
        for first in found[:4]:
            for second in others:
                loop = self._right._replace(changes={**first.changes, **second.changes})
                separate = not first.changes.keys() & second.changes.keys()
                if separate and self._explains(loop, self._all_but_costs):
                    return self._finding([first])
        return None

    def _finding(self, candidates: list[Candidate]) -> Finding:
        return either(likeliest(candidates, self._source))

    @property
    def _says_little(self) -> bool:
        """So many mistakes give NaN, or no movement at all, that none can be singled out."""
        got, start = self.wrong.got[self.name], self.wrong.case.given.get(self.name)
        return not np.isfinite(got).any() or same(got, start, 0)

    @property
    def _has_wrong_costs(self) -> bool:
        """A second mistake, or an effect of the first. Right costs must stay right."""
        return self.name != "costs" and not all(
            agrees("costs", each.got, each.expected) for each in self.trials if "costs" in each.got
        )

    @property
    def _all_but_costs(self) -> list[str]:
        return [name for name in self.program.results if name != "costs"]

    def _fits(self, candidate: Candidate, trial: Trial) -> bool:
        """Whether it gives the first wrong result, and spoils none that is right."""
        result = simulate(self.program, trial, self._right._replace(changes=candidate.changes))
        right = (name for name in trial.got if agrees(name, trial.got, trial.expected))
        return agrees(self.name, trial.got, result) and all(
            agrees(name, trial.got, result) for name in right
        )

    def _explains_the_first(self, loop: Loop) -> bool:
        if self.name != "costs":  # every candidate comes here, and the cost is the longest line
            loop = loop._replace(changes={**loop.changes, "cost": 0.0})
        result = simulate(self.program, self.wrong, loop)
        return agrees(self.name, self.wrong.got, result) and not agrees(
            self.name, self.wrong.expected, result, 1e-9
        )

    def _explains(self, loop: Loop, names: list[str]) -> bool:
        for trial in self.trials:
            result = simulate(self.program, trial, loop)
            # A wrong program may diverge, and then rounding decides the rest of a long run.
            long = trial.steps > max(3, self.wrong.steps) and self.name != "costs"
            if long and result and not all(_is_modest(result[name]) for name in names):
                continue
            if not all(agrees(name, trial.got, result, 1e-2 if long else 2e-6) for name in names):
                return False
        return True

    def _variants_of(self, line: Line) -> Iterator[Variant]:
        """Those that the single exercises find by searching, and those that they read off."""
        case, tree = self.wrong.case, line.trees[0]
        if "m" in line.ingredients:
            for factor in self._factors:
                yield _rescaled(tree, factor)._replace(section=line.factor_section)
        if (flat := renamed(tree, {"row_sums": "flat_row_sums"})) != tree:
            cause = _("the sum drops its axis, because `keepdims=True` is missing")
            yield Variant(flat, KNOWN, "axis lost", cause, KEEPDIMS)
        if line.name.lower().startswith("dw"):
            yield Variant(("T", tree), COMMON, "transposed", _("the gradient is transposed"))
        yield from single_mutations(line, scope(case, line))
        yield from inlined_mutations(line, tuple(case.lines), scope(case, line))

    def _candidates(self, rarity: int) -> Iterator[Candidate]:
        """Each mistake in all the lines of one kind, and then in one line alone."""
        variants = {
            line: [each for each in found if each.rarity == rarity]
            for line, found in self._variants.items()
        }
        for kind in _KINDS_OF_LINE:
            lines = [line for line in variants if re.fullmatch(kind, line.name)]
            if len(lines) > 1:
                tables = [{_kind(v, line): v for v in reversed(variants[line])} for line in lines]
                for key in reversed(tables[0]):
                    if all(key in table for table in tables):
                        trees = {a.name: b[key].tree for a, b in zip(lines, tables, strict=True)}
                        yield Candidate(trees, tables[0][key], lines)
        for line, found in variants.items():
            yield from (Candidate.of(line, each) for each in found)


def _is_modest(value: np.ndarray) -> bool:
    return bool((abs(value) < 5).all())


def _kind(variant: Variant, line: Line) -> str:
    """The label without this line's own names, so that it matches across lines."""
    return re.sub(
        rf"(?<![a-z]){line.key}\b|(?<=\bd){line.key}\b|(?<=[AWZb])[12]", "", variant.label
    )


def _rescaled(tree: Tree, factor: Factor) -> Variant:
    rarity = KNOWN if factor.label in ("no 1/m", "// for /", "1/m twice") else COMMON
    return Variant(
        lambda values: evaluate(tree, values) * factor.value(**values),
        rarity,
        factor.label,
        factor.cause,
    )
