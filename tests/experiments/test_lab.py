"""The experiments lab, held against `compare` and `train_network`."""

import asyncio
import itertools
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers import datasets, experiments, labs, network
from helpers.activations import ACTIVATIONS

from .. import browser

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
RATES = [0.03, 0.3, 1.2, 5, 30]


@pytest.fixture(scope="module")
def lab():
    made = labs.experiments()
    yield made
    made.close()


def kind_of_true_sentence(sentence, cell, fits, X):
    """Fails unless the sentence is a known one, and true of these five runs."""
    numbers = [int(number) for number in re.findall(r"\d+", sentence)]
    low, high = round(100 * cell.test_accuracy.min()), round(100 * cell.test_accuracy.max())
    dead = [(network.forward(fit, X)["Z1"] < 0).all() for fit in fits if fit.activation == "relu"]
    truths = {
        "diverged": numbers == [cell.diverged.sum(), 5],
        "dead": numbers == [sum(dead), 5],
        "above where it began": numbers[0] <= sum(fit.costs[-1] > fit.costs[0] for fit in fits),
        "hardly moved": all(np.ptp(fit.costs) < 0.07 for fit in fits),
        "seed matters": numbers == [low, high] and high - low >= 10,
        "alike": numbers == [low, high] and high - low < 10,
        "All 5 seeds score": numbers[1:] == [low] == [high],
    }
    (kind,) = [words for words in truths if words in sentence]
    assert truths[kind], sentence
    return kind


def test_every_status_and_picture_is_true_of_its_runs(lab):
    scene, kinds = lab.scene, set()
    for data, hidden, steps in (("flower", 4, 300), ("xor", 1, 100), ("blobs", 9, 100)):
        X, Y, *test = datasets.split(*getattr(datasets, data)())
        fixed = {"hidden": hidden, "steps": steps}
        varied = {"activation": list(ACTIVATIONS), "learning_rate": RATES, "seed": range(5)}
        runs = experiments.compare(X.astype("f4"), Y, test, **varied, **fixed)
        medians = runs.table.groupby(["activation", "learning_rate"]).test_accuracy.median()
        for (row, name), (column, rate) in itertools.product(*map(enumerate, (ACTIVATIONS, RATES))):
            *_, status = scene.show(data=data, activation=name, learning_rate=rate, **fixed)
            cell = runs.table.query("activation == @name and learning_rate == @rate")
            fits = [runs.fits[index] for index in cell.index]
            headline, comparison = status.split("\n")
            kinds.add(kind_of_true_sentence(headline, cell, fits, X))

            here = f"{medians[name, rate]:.0%}"
            assert comparison.startswith(f"{name} at learning rate {rate} ") and here in comparison
            if best := re.search(r"highest is (\d+%), for (\w+) at (.*)\.$", comparison):
                assert medians[best[2], float(best[3])] == medians.max() > medians[name, rate]
                assert best[1] == f"{medians.max():.0%}"
            else:
                assert medians[name, rate] == medians.max()

            written = scene.canvas.figure.axes[0].texts[2 * (5 * row + column)]
            assert written.get_text() == here
            assert tuple(scene.frame.get_center()) == (column, row)
            for seed, (fit, run) in enumerate(zip(fits, cell.itertuples(), strict=True)):
                caption = f"seed {seed}: {run.test_accuracy:.0%}" + ", diverged" * run.diverged
                assert scene.captions[seed].get_text() == caption
                np.testing.assert_allclose(scene.curves[seed].get_ydata(), np.fmin(fit.costs, 1e4))
            above = sum(fit.costs.max() > 1000 for fit in fits)
            assert re.findall(r"\d", scene.note.get_text()) == [str(above)] * bool(above)
            if (
                not cell.diverged.iloc[4]
                and (line := np.array(scene.planes[4].line.get_data())).size
            ):
                on_line = fits[4].probability(line[:, ~np.isnan(line[0])])
                assert np.median(on_line) == pytest.approx(0.5, abs=0.1)
    assert len(kinds) == 7, kinds


def test_a_cell_chosen_during_training_is_the_one_shown(lab):
    async def move():
        lab.set(data="xor", hidden=3, steps=100)
        assert "Training…" in lab.status
        await asyncio.sleep(0.02)
        lab.set(activation="relu")
        lab.finish()

    asyncio.run(move())
    interrupted = lab.status
    lab.set(data="moons")
    lab.set(data="xor")
    assert lab.status == interrupted and "\nrelu at" in interrupted


def test_a_click_or_an_arrow_key_chooses_a_cell(page, tmp_path, address):
    browser.write_notebook(tmp_path / "lab.ipynb", "from helpers import labs\nlabs.experiments()")
    browser.run_all(page, address("lab.ipynb"))
    status = page.locator(".shallownets-lab [role=status]")
    picture = page.get_by_role("application", name="Map of test accuracy")
    picture.click(position={"x": 385, "y": 220})
    expect(status).to_contain_text("leaky_relu at learning rate 30 has")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
    expect(status).to_contain_text("sigmoid at learning rate 5 has")
    expect(page.get_by_label("activation")).to_have_value("sigmoid")
