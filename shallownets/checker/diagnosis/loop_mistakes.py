"""The mistakes that belong to a training loop, and to none of its formulas."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.array_types import Arrays

from ..exercises import CATALOGUE, Line, Program, Trial
from ..formula import evaluate, renamed
from ..sections import WHOLE_NETWORK, Section
from ..text import Text, _, listed
from .loops import Loop, predicted_classes, step_ratio


class LoopMistake(NamedTuple):
    loop: Loop
    label: str
    text: Text  # one whole sentence
    needs_costs: bool = False  # without them it cannot be told from a later one
    section: Section | None = None


def loop_mistakes(program: Program, wrong: Trial, name: str) -> Iterator[LoopMistake]:
    """`name` is the first wrong result of the trial `wrong`, from which numbers are solved for."""
    right = Loop(program.step.lines)
    yield from _misplaced_work(program)
    yield from _lost_results(program, right)
    yield from _wrong_counts(program, right)
    yield from _wrong_inputs(program, right, wrong, name)
    if program.cost_every:
        yield from _wrong_records(program, right)
    if "Y_prediction_test" in program.extras:
        yield from _wrong_predictions(program, right)


def _parts(program: Program) -> tuple[list[Line], ...]:
    """The forward pass, the cost, the backward pass and the update."""
    lines = list(program.step.lines)
    cost, update = [line.name for line in lines].index("cost"), -len(program.model.keys)
    return lines[:cost], [lines[cost]], lines[cost + 1 : update], lines[update:]


def _misplaced_work(program: Program) -> Iterator[LoopMistake]:
    forward, cost, backward, update = _parts(program)
    yield LoopMistake(
        Loop(cost + backward + update, before=forward),
        "forward pass outside the loop",
        _(
            "The forward pass always uses the starting parameters, as when it is done once before "
            "the loop, or reads variables that the update never changes."
        ),
    )
    yield LoopMistake(
        Loop(forward + cost + update, before=forward + backward),
        "gradients outside the loop",
        _(
            "Every step uses the gradients of the first step, so move the backward pass into the "
            "loop."
        ),
    )
    yield LoopMistake(
        Loop(forward + cost + backward, after=update),
        "update not kept",
        _(
            "Every step starts from the same parameters, as when the update is outside the loop, "
            "its result goes to a name that the next step does not read, or the start is inside "
            "the loop."
        ),
        needs_costs=True,
    )
    yield LoopMistake(
        Loop(forward + cost + update + backward),
        "update before the gradients",
        _(
            "The update comes before the backward pass, so it uses the gradients of the step "
            "before."
        ),
    )
    for line in update:
        gradient = next(each for each in backward if each.name == f"d{line.key}")
        others = [each for each in update if each is not line]
        key = line.key
        yield LoopMistake(
            Loop(forward + cost + backward + others, after=[line]),
            "update outside the loop",
            _(
                "The update of {key} happens only once, so check that it is inside the loop, and "
                "that the next step reads its result."
            ).format(key=key),
        )
        if key == "W2":
            split = backward.index(gradient) + 1
            yield LoopMistake(
                Loop([*forward, *cost, *backward[:split], line, *backward[split:], *others]),
                "update before the gradients",
                _(
                    "W2 is updated before dZ1 is worked out, so finish every gradient before you "
                    "change any parameter."
                ),
                section=WHOLE_NETWORK,
            )
    yield LoopMistake(
        Loop(forward + cost + backward + update + update),
        "updated twice",
        _("Each step is twice as long as it should be, as when the update is done twice."),
    )
    gradients = [line for line in backward if line.name[1:] in program.model.keys]
    for chosen in [gradients, *([line] for line in gradients)]:
        sums = {line.name: ("+", line.name, line.trees[0]) for line in chosen}
        yield LoopMistake(
            Loop(program.step.lines, changes=sums),
            "gradients accumulate",
            _(
                "Each gradient is added to that of the step before, as when it is set to zero only "
                "once, before the loop."
            ),
        )
    for stale in [line.key for line in update]:
        loop = _reading_the_start(program, forward + backward, [stale])
        if program.starts_from_zeros or (program.draws_its_start and stale[0] == "b"):
            text = _(
                "The forward pass does not depend on {stale}, as when it is left out, or its "
                "starting value of 0 is used at every step."
            ).format(stale=stale)
            yield LoopMistake(loop, f"{stale} left out", text)
        else:
            text = _(
                "The passes keep using the starting {stale}, as when it is taken out of the "
                "dictionary once, before the loop."
            ).format(stale=stale)
            yield LoopMistake(loop, "old parameter used", text)
    text = (
        _(
            "Each step replaces the old value, as when `=-` is typed for `-=`, or the step is "
            "always subtracted from the starting zeros."
        )
        if program.starts_from_zeros
        else _(
            "Each step is subtracted from the starting parameters, and not from the latest ones."
        )
    )
    yield LoopMistake(
        _reading_the_start(program, update, program.model.keys), "old value lost", text
    )
    if program.model.has_hidden_layer:
        for keys in (["W1"], ["b1"], ["W1", "b1"], ["W2"], ["b2"], ["W2", "b2"]):
            text = _(
                "The forward pass keeps using the starting {names}, so check that it reads the "
                "variables that the update changes."
            ).format(names=listed(keys))
            yield LoopMistake(
                _reading_the_start(program, forward, keys), "old parameter used", text
            )
        yield LoopMistake(
            _reading_the_start(program, backward, ["W2"]),
            "old parameter used",
            _("The backward pass keeps using the starting W2, and not the latest one."),
        )


def _reading_the_start(program: Program, lines: list[Line], keys: Sequence[str]) -> Loop:
    names = {key: f"first {key}" for key in keys}
    return Loop(
        program.step.lines,
        changes={line.name: renamed(line.trees[0], names) for line in lines},
        replaced=lambda trial: {names[key]: trial.case.values[key] for key in keys},
    )


def _one_for_another(names: Mapping[str, str], values: Arrays, trial: Trial) -> Arrays:
    return {name: values[other] for name, other in names.items()}


def _starting(key: str, values: Arrays, trial: Trial) -> Arrays:
    return {key: trial.case.values[key]}


def _lost_results(program: Program, right: Loop) -> Iterator[LoopMistake]:
    def start(values: Arrays, trial: Trial) -> Arrays:
        params = {key: trial.case.values[key] for key in program.model.keys}
        predicts = "Y_prediction_test" in program.extras
        return params | (predicted_classes(program, params, trial) if predicts else {})

    yield LoopMistake(
        right._replace(returns=start),
        "start returned",
        _(
            "The costs are right, but the starting parameters are returned in place of the trained "
            "ones."
        ),
        needs_costs=True,
    )
    yield LoopMistake(
        right._replace(keeps_updates=False, returns=start),
        "never updated",
        _(
            "The parameters never change, as when the update is missing, or its result is not "
            "stored under the name that the loop reads and returns."
        ),
    )
    keys = program.model.keys
    for key in keys:
        for other in [f"d{key}", *(each for each in keys if each != key)]:
            yield LoopMistake(
                right._replace(returns=partial(_one_for_another, {key: other})),
                f"{other} for {key}",
                _('The key "{key}" holds {other}, so check the dictionary that you return.').format(
                    key=key, other=other
                ),
            )
    for a, b in itertools.combinations(keys, 2):
        yield LoopMistake(
            right._replace(returns=partial(_one_for_another, {a: b, b: a})),
            f"{a} and {b} swapped",
            _("{first} and {second} are swapped in the dictionary that you return.").format(
                first=a, second=b
            ),
        )
    for key in keys if program.cost_every == 1 else ():
        yield LoopMistake(
            right._replace(returns=partial(_starting, key)),
            "start returned",
            _("The starting {key} is returned in place of the trained one.").format(key=key),
            needs_costs=True,
        )
    yield LoopMistake(
        right._replace(returns=partial(_one_for_another, {key: f"d{key}" for key in keys})),
        "gradients returned",
        _("The gradients are returned in place of the parameters."),
    )
    lines = _parts(program)
    yield LoopMistake(
        Loop(right.inside, after=lines[0] + lines[1], count=lambda trial: trial.steps - 1),
        "last update lost",
        _("The last step's update is lost, as when the parameters from before it are returned."),
        needs_costs=True,
    )


def _wrong_counts(program: Program, right: Loop) -> Iterator[LoopMistake]:
    counts: list[tuple[Callable[[Trial], int], str, Text]] = [
        (
            lambda trial: trial.steps - 1,
            "one step too few",
            _("The loop takes one step too few, as `range(1, n)` does."),
        ),
        (
            lambda trial: trial.steps + 1,
            "one step too many",
            _("The loop takes one step too many, as `range(n + 1)` or a test with `<=` does."),
        ),
        (
            lambda trial: trial.case.sizes["m"],
            "m for steps",
            _("The loop takes one step for each example, and not the number that it is given."),
        ),
        (
            lambda trial: (trial.steps + 1) // 2,
            "half the steps",
            _("The loop takes only half of the steps, as when its counter goes up by 2."),
        ),
        (
            lambda trial: trial.steps**2,
            "loop inside a loop",
            _("The steps are counted by two loops, one inside the other."),
        ),
    ]
    for count, label, text in counts:
        yield LoopMistake(right._replace(count=count), label, text)
    text = (
        _("Only one step is taken, as when `return` is inside the loop, or there is no loop.")
        if program.cost_every
        else _(
            "Only one step has any effect, as when `return` is inside the loop, the update is "
            "outside it, or the next step does not read the update's result."
        )
    )
    yield LoopMistake(right._replace(count=lambda trial: 1), "only one step", text)


def _wrong_inputs(program: Program, right: Loop, wrong: Trial, name: str) -> Iterator[LoopMistake]:
    def using(replaced: Callable[[Trial], Arrays], label: str, text: Text) -> LoopMistake:
        return LoopMistake(right._replace(replaced=replaced), label, text)

    if program.starts_from_zeros:
        text = _("The parameters do not start from zeros, as this function asks.")
    else:
        text = _("Training starts from new parameters, and not from those that it is given.")
    yield using(lambda trial: trial.start or {}, "wrong start", text)
    if k := step_ratio(wrong, name):
        rate = k * wrong.case.values["learning_rate"]
        m = wrong.case.sizes["m"] / k
        if not math.isclose(m, 1, rel_tol=1e-3):  # which is no 1/m at all
            text = _("The gradients are divided by the fixed number {m:.4g}, and not by m.")
            yield using(lambda trial: {"m": m}, "fixed number for m", text.format(m=m))
        if rate > 0:
            yield using(
                lambda trial: {"learning_rate": rate},
                "learning_rate ignored",
                _(
                    "Every step uses the learning rate {rate:.4g}, whatever `learning_rate` is."
                ).format(rate=rate),
            )

    def standardized(trial: Trial) -> Arrays:
        scaling = CATALOGUE["scale"].lines[0].trees[0]
        return {"X": evaluate(scaling, {"X_train": trial.given["X"]})}

    text = _("X is scaled inside the function, which must train on X as it is given.")
    yield using(standardized, "inputs scaled", text)
    yield using(lambda trial: {"X": trial.given["X"] / 255}, "inputs scaled", text)
    if "X_test" in program.arguments:
        yield using(
            lambda trial: {
                "X": trial.given["X_test"],
                "Y": trial.given["Y_test"],
                "m": trial.given["Y_test"].size,
            },
            "trained on the test set",
            _("The model is trained on the test set, in place of the training set."),
        )


def _rounded(every: int, digits: int, costs: list[Any]) -> Any:
    return np.round(costs[::every], digits)


def _wrong_records(program: Program, right: Loop) -> Iterator[LoopMistake]:
    forward, cost, backward, update = _parts(program)
    every, rest = program.cost_every, forward + backward + update
    yield LoopMistake(
        Loop(rest + forward + cost),
        "cost after the update",
        _("Each cost is measured after its step's update, where it should be measured before."),
    )
    yield LoopMistake(
        right._replace(after=forward + cost, recorded=lambda c: [*c[:-1:every], c[-1]]),
        "extra cost",
        _("One more cost is recorded after the loop has ended."),
    )
    last = _(
        "Only the last cost is kept, as when `append` is outside the loop, or `costs` is started "
        "again inside it."
    )
    records: list[tuple[Callable[[list[Any]], Any], str, Text]] = [
        (lambda c: [], "costs not recorded", _("No cost is ever appended to the list.")),
        (lambda c: c[-1:], "last cost only", last),
        (lambda c: c[-1:] if (len(c) - 1) % every == 0 else [], "last cost only", last),
        (
            lambda c: c[-1],
            "last cost only",
            _("One cost is returned in place of the list of costs."),
        ),
        (
            lambda c: c[:1] * len(c[::every]),
            "cost outside the loop",
            _("The first cost is recorded every time, so work it out again inside the loop."),
        ),
        (
            lambda c: np.cumsum(c)[::every],
            "costs accumulate",
            _("Each cost is added to the one before, as when a total is not set back to zero."),
        ),
        (lambda c: c[::every][::-1], "costs reversed", _("The costs are in reverse order.")),
        (
            lambda c: c[::every][1:],
            "first cost missing",
            _("The cost of the first step is missing."),
        ),
        (lambda c: [0, *c[::every]], "extra cost", _("The list starts with a 0, and not empty.")),
        (
            lambda c: [0] * len(c) + c,
            "extra cost",
            _("The list starts full of zeros, and not empty."),
        ),
        *(
            (
                partial(_rounded, every, digits),
                "rounded",
                _("The costs are rounded, so store every digit."),
            )
            for digits in (1, 2, 3)
        ),
        (lambda c: np.repeat(c[::every], 2), "extra cost", _("Each cost is appended twice.")),
    ]
    for recorded, label, text in records:
        yield LoopMistake(right._replace(recorded=recorded), label, text)
    yield LoopMistake(Loop(rest, after=forward + cost), "last cost only", last)
    wanted = (
        _("This function must record the cost of every step.")
        if every == 1
        else _("This function must record the cost at steps 0, {every}, {next} and so on.").format(
            every=every, next=2 * every
        )
    )
    others = [slice(None, None, k) for k in (1, 10, 100, 1000) if k != every]
    for part in [*others, slice(every - 1, None, every), slice(1, None, every)]:
        loop = right._replace(recorded=lambda c, part=part: c[part])  # type: ignore[misc]
        yield LoopMistake(loop, "costs of other steps", wanted)
    loop = right._replace(recorded=lambda c: [each for k, each in enumerate(c) if k % every])
    yield LoopMistake(loop, "costs of other steps", wanted)


def _wrong_predictions(program: Program, right: Loop) -> Iterator[LoopMistake]:
    train, test = program.extras
    wrong: list[tuple[Callable[[Arrays, Trial], Arrays], str, Text]] = [
        (
            lambda values, _: {train: values[test], test: values[train]},
            "train and test swapped",
            _("The predictions for the training set and for the test set are swapped."),
        ),
        (
            lambda values, _: {test: values[train]},
            "train for test",
            _("The test predictions are made from X_train."),
        ),
        (
            lambda values, _: {train: values[test]},
            "test for train",
            _("The training predictions are made from X_test."),
        ),
        (
            lambda _, trial: predicted_classes(program, trial.case.values, trial),
            "always 0",
            _(
                "Every prediction is 0, as when it is made with the starting w and b, or the 1s "
                "are never stored."
            ),
        ),
        (
            lambda values, trial: predicted_classes(program, values | {"b": 0.0}, trial),
            "b left out",
            _("The predictions leave out the bias, or use the starting b."),
        ),
        (
            lambda values, trial: predicted_classes(program, values, trial, lambda A: A),
            "probabilities returned",
            _("The probabilities are returned, without being turned into 0 or 1."),
        ),
        (
            lambda values, trial: predicted_classes(program, values, trial, lambda A: A <= 0.5),
            "classes inverted",
            _("The two classes are inverted in the predictions."),
        ),
    ]
    for returns, label, text in wrong:
        yield LoopMistake(right._replace(returns=returns), label, text)
