"""Run a whole training program for a few steps, and find where it leaves the true path."""

import copy
from typing import Any

import numpy as np

from helpers.array_types import Arrays

from ..compare import close
from ..diagnosis import (
    Loop,
    changed_in_place,
    diagnose_program,
    explain_crash,
    input_changed,
    simulate,
    step_ratio,
    wrong_shape_at_start,
)
from ..exercises import COURSE_RATE, Program, TestCase, Trial, agrees
from ..feedback import Example, Finding, Verdict
from ..running import Answer, Endless, Unreadable, where
from ..text import _
from .examples import compared, written, yours
from .initialization import judge_initialization


def judge_program(program: Program, answer: Answer) -> Verdict:
    program.run(answer, program.data[0], 1)  # so that what it prints comes from a real step
    return _Judge(program, answer).verdict()


class _Judge:
    def __init__(self, program: Program, answer: Answer) -> None:
        self.program, self.answer = program, answer
        self.trials: list[Trial] = []
        self.changed: list[str] = []

    def verdict(self) -> Verdict:
        program = self.program
        starts = [self._start(given) for given in program.data]
        if program.draws_its_start and starts[0]:
            drawn = judge_initialization(
                ["n_x", "n_h"], Answer(self._initialize), any_small_scale=True
            )
            if drawn.fault:
                return drawn
        failure = self._run_trials(starts)
        note = self._own_rate() if program.draws_its_start and self.trials else None
        misshapen = wrong_shape_at_start(program, self.answer, starts[0])
        if wrong := self._first_wrong():
            trial, name = wrong
            finding = misshapen or diagnose_program(program, self.answer, self.trials, trial, name)
            if not (failure and finding.mistake == "unknown"):
                return Verdict(finding, self._example(trial, name))
        if failure:
            k, steps = program.schedule[0 if misshapen else len(self.trials)]
            return Verdict(misshapen or failure, Example(self._shown(program.data[k], steps), {}))
        if data := [name for name in self.changed if name not in ("params", "w")]:
            return Verdict(input_changed(data[0]))
        if self.changed:
            note = changed_in_place(self.changed[0])
        return Verdict(note=note)

    def _start(self, given: Arrays) -> Arrays | None:
        """Take no steps, or if the function cannot do that, one step of no length."""
        start = self.program.parameters_of(self.answer, given, 0)
        if start is None and "learning_rate" in self.program.arguments:
            return self.program.parameters_of(self.answer, given | {"learning_rate": 0.0}, 1)
        return start

    def _initialize(self, n_x: int, n_h: int) -> Any:
        given: Arrays = self.program.data[0] | {"n_h": n_h}
        given["X"] = np.resize(given["X"], (n_x, given["Y"].size))
        outcome = self.program.run(self.answer, given, 0)
        if outcome.error:
            raise outcome.error
        return outcome.value

    def _run_trials(self, starts: list[Arrays | None]) -> Finding | None:
        """Keep each trial that gives results, and explain the first that does not."""
        program = self.program
        for k, steps in program.schedule:
            given, start = program.data[k], starts[k]
            outcome = program.run(self.answer, given, steps)
            if program.draws_its_start and start:
                given = given | {"params": start}
            case = TestCase(program.step, given)
            if outcome.error:
                return self._crash(outcome.error, case, given, steps)
            try:
                trial = Trial(given, case, steps, program.read(outcome.value), start)
            except Unreadable as problem:
                return problem.finding
            if program.draws_its_start and (unknown := self._unknown_start(given, start)):
                return unknown
            self._expect([trial])
            self.trials.append(trial)
            self.changed += outcome.changed
        return None

    def _expect(self, trials: list[Trial], **settings: float) -> None:
        for trial in trials:
            trial.case = TestCase(self.program.step, trial.given | settings)
            trial.expected = simulate(self.program, trial, Loop(self.program.step.lines)) or {}

    def _unknown_start(self, given: Arrays, start: Arrays | None) -> Finding | None:
        again = self.program.parameters_of(self.answer, given, 0)
        if start and again and all(agrees(key, start, again) for key in start):
            return None
        outcome = self.program.run(self.answer, given, 0)
        if outcome.value is None and not outcome.error:
            text = _(
                "With no steps, your function returns nothing, as when `return` is inside the loop."
            )
            return Finding("only one step", text)
        if isinstance(outcome.error, UnboundLocalError):
            place = where(outcome.error)
            return Finding(
                "work outside the loop",
                _(
                    "{place} fails with `num_iterations=0`, as it is outside the loop and needs a "
                    "value from inside. If it is part of each step, indent it into the loop."
                ).format(place=place),
            )
        return Finding(
            "start unknown",
            _(
                "The checker calls your function with `num_iterations=0` to see its starting "
                "parameters. That call must work and give the same parameters each time, so draw "
                "them with NumPy, and return them after the loop."
            ),
        )

    def _crash(self, error: BaseException, case: TestCase, given: Arrays, steps: int) -> Finding:
        if isinstance(error, Endless):
            return Finding(
                "endless loop",
                _(
                    "Your function was stopped, as it ran far longer than its few steps should. "
                    "Check that the loop ends, and that its count comes from the argument."
                ),
            )
        call = copy.copy(case)
        call.arguments = self.program.call(given, steps)
        return explain_crash(self.answer.function, call, error)

    def _own_rate(self) -> Finding | None:
        """With no argument for it, any learning rate is right. Expect the one that is in use."""
        k = step_ratio(self.trials[0], "b2")
        rates = [(step_ratio(each, "b2") or 0) for each in self.trials if each.steps == 1]
        if not k or k < 0 or abs(k - 1) < 1e-6 or not close(np.array(rates), k).all():
            return None
        rate = float(f"{k * COURSE_RATE:.8g}")
        self._expect(self.trials, learning_rate=rate)
        if self._first_wrong():  # so the difference may be a mistake, and no choice of rate
            self._expect(self.trials)
        text = _(
            "Your steps match a learning rate of {rate:g}. The course uses {usual}, so its "
            "published costs will differ from yours."
        ).format(rate=rate, usual=COURSE_RATE)
        return Finding("", text)

    def _first_wrong(self) -> tuple[Trial, str] | None:
        """The parameters come first, since a mistake in them spoils the rest."""
        keys, results = self.program.model.keys, self.program.results
        for names in ([name for name in results if name in keys], results):
            for steps in sorted({trial.steps for trial in self.trials}):
                for name in names:
                    for trial in self.trials:
                        if trial.steps == steps and not agrees(name, trial.got, trial.expected):
                            return trial, name
        return None

    def _shown(self, given: Arrays, steps: int) -> dict[str, str]:
        call = self.program.call(given, steps)
        call.pop("print_cost", None)
        return written(call.pop("params", {}) | call)

    def _example(self, trial: Trial, name: str) -> Example:
        results = compared(yours(name), trial.got[name], trial.expected[name])
        return Example(self._shown(trial.given, trial.steps), results)
