"""Inside one run: its scores, gradients and units, over the steps."""

from typing import Any

import numpy as np

from helpers.fit import Fit
from helpers.training import progress_bar

from .layer_statistics import layer_statistics
from .replay import ReplayedRun
from .settings import Data, Settings
from .trace_plot import plot_trace

SAMPLES = 200  # at most this many rows after step 0, and one for the last step


class Trace:
    """One run. `table` has a row for each of `steps`, measured after that many updates."""

    def __init__(self, fit: Fit, rows: list[dict[str, float]], overflowed: bool) -> None:
        import pandas as pd

        self.fit, self.table = fit, pd.DataFrame(rows)
        self.steps = np.array([row["step"] for row in rows])
        self.diverged = overflowed or fit.diverged

    def plot(self) -> None:
        """Draw the costs, each layer's gradient size, and the dead and saturated shares."""
        plot_trace(self.table, self.diverged)

    def __repr__(self) -> str:
        diverged = " It diverged." if self.diverged else ""
        return f"<Trace of {self.steps[-1]:,} steps.{diverged} See .table, .plot() and .fit>"


def trace(X: Any, Y: Any, test: Any = None, **settings: Any) -> Trace:
    """Train once with `train_network`'s settings, and measure the run on its way.

    `test` is a pair (X_test, Y_test). `hidden=0` trains logistic regression. A run that
    overflows ends at its last finite step.
    """
    data = Data.checked(X, Y, test)
    given = Settings.checked(data.X, settings)
    run = ReplayedRun(given.model, data.X, data.Y, given.start(len(data.X)), given.learning_rate)
    # Every round step, such as 100 or 1,000, gets a row.
    strides = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    stride = next(each for each in strides if each * SAMPLES >= given.steps)
    rows = [_row(run, data)]
    with progress_bar("Training", "step", total=given.steps) as bar:
        while run.step < given.steps and not run.overflowed:
            run.advance(min(stride, given.steps - run.step))
            if taken := run.step - rows[-1]["step"]:
                rows.append(_row(run, data))
                bar.update(taken)
    return Trace(run.fit, rows, run.overflowed)


def _row(run: ReplayedRun, data: Data) -> dict[str, float]:
    gradients, dead, saturated = layer_statistics(run.model, run.params, data.X, data.Y)
    sizes = {f"gradient_{layer}": size for layer, size in enumerate(gradients, 1)}
    scores = data.scores(run.model, run.params)
    return {"step": run.step, **scores, **sizes, "dead": dead, "saturated": saturated}
