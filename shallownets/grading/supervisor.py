"""Mark handed-in notebooks, each in a process that can be stopped and started again."""

import multiprocessing
import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import psutil
from tqdm import tqdm

from ..checker import MARKS, Feedback
from ..practice import Results
from ..translations import N_, _, language
from .step_timer import POLL_SECONDS, StepTimer
from .submission import Submission
from .worker import Step, examine, failed

IMPORT_SECONDS = 120  # a first import may compile a library, or list the computer's fonts
MOST_RESTARTS = 20
MEMORY_MB = 2000
# Not the course's own packages: the fork server looks first in the current folder, where a
# student's helpers.py may be.
PRELOADED = ["numpy", "matplotlib.pyplot", "IPython", "psutil"]
_STARTING = Step(0, 0, imports=True)


@dataclass
class Result:
    """One file's marks: the feedback that counts for each exercise, in the notebook's order."""

    practice: list[str] = field(default_factory=list)  # such as "3_activations"
    marks: dict[str, Feedback] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # whole sentences, for the teacher


def mark_all(work: Mapping[str, Submission | str], seconds: float) -> dict[str, Result]:
    """`seconds` is the time allowed for any one statement or check."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers share the cores
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda each: _mark(each, seconds), work.values())
        shown = tqdm(results, total=len(work), desc=_("Marking"), unit="")
        return dict(zip(work, shown, strict=True))


def _mark(submission: Submission | str, seconds: float) -> Result:
    if isinstance(submission, str):
        return Result(problems=[submission])
    result = Result(submission.practice, problems=list(submission.problems))
    stopped: dict[Step, Feedback | None] = {}
    while failure := _attempt(submission, stopped, seconds, result):
        step, mistake = failure
        text = _(_STOPS[mistake][bool(step.exercise)]).format(
            **step._asdict(), seconds=_allowed(step, seconds), memory=MEMORY_MB
        )
        if step.cell or step.exercise:
            result.problems.append(text)
        if step in stopped or step == _STARTING or len(stopped) == MOST_RESTARTS:
            result.problems.append(_("Marking could not finish, so these marks may be too low."))
            break
        stopped[step] = failed(step.exercise, mistake, text) if step.exercise else None
    failures = (name for name, mark in result.marks.items() if not mark.passed)
    if lost := [name for name in failures if submission.shown.get(name) == MARKS["passed"]]:
        result.problems.append(
            _(
                "The saved output shows a pass for these, but the code does not pass when it is "
                "run from the top: {exercises}."
            ).format(exercises=", ".join(lost))
        )
    result.problems = list(dict.fromkeys(result.problems))
    return result


# For a statement, and for a check.
_STOPS = {
    "timed out": (
        N_("Cell {cell}, line {line} timed out after {seconds:g} s, and was skipped."),
        N_("The check of {exercise} timed out after {seconds:g} s. Look for an endless loop."),
    ),
    "out of memory": (
        N_("Cell {cell}, line {line} took over {memory} MB of memory, and was skipped."),
        N_("The check of {exercise} took over {memory} MB of memory."),
    ),
    "the kernel died": (
        N_("The kernel died at cell {cell}, line {line}, which was skipped."),
        N_("The kernel died during the check of {exercise}."),
    ),
}


def _allowed(step: Step, seconds: float) -> float:
    return max(seconds, IMPORT_SECONDS) if step.imports else seconds


def _context() -> Any:
    """Importing the libraries once saves most of the time, where forking after that is safe."""
    if not psutil.LINUX:
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload(PRELOADED)
    return multiprocessing.get_context("forkserver")


def _attempt(
    submission: Submission, stopped: dict[Step, Feedback | None], seconds: float, result: Result
) -> tuple[Step, str] | None:
    """Fill in the result. If the process hangs or dies, return the step and what happened."""
    result.marks = {name: Results().check(name, None) for name in submission.exercises}
    context = _context()
    inbox, outbox = context.Pipe(duplex=False)
    with inbox, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        given = submission, stopped, folder, outbox, language()
        process = context.Process(target=examine, args=given)
        process.start()
        outbox.close()
        step = _STARTING
        try:
            watched = psutil.Process(process.pid)
            timer = StepTimer(watched)
            while True:
                heard = inbox.poll(POLL_SECONDS)
                if timer.charge(step, silent=not heard) > _allowed(step, seconds):
                    return step, "timed out"
                if not heard:
                    if watched.memory_info().rss > MEMORY_MB * 10**6:
                        return step, "out of memory"
                    continue
                match inbox.recv():
                    case "start", step:
                        pass
                    case "mark", name, feedback:
                        result.marks[name] = feedback
                    case "problem", text:
                        result.problems.append(text)
                    case _:
                        return None
        except (EOFError, OSError, psutil.Error):
            return step, "the kernel died"
        finally:
            process.kill()
            process.join()
