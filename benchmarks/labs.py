"""Key to picture in JupyterLab and Chromium, beside the usual `interact` redraw.

python -m benchmarks.labs [LAB ...]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from helpers import labs
from tests import browser

MOVES = 20

# The playground's 2,000 steps in plain NumPy, with only a boundary and a cost curve.
USUAL_TRAINING = """
import helpers, ipywidgets, matplotlib.pyplot as plt, numpy as np
X, Y, X_test, Y_test = helpers.datasets.split(*helpers.datasets.flower())
x1, x2 = np.meshgrid(*[np.linspace(-4.8, 4.8, 80)] * 2)
m = Y.size

@ipywidgets.interact(rate=ipywidgets.FloatLogSlider(1.2, min=-3, max=2, step=0.1))
def redraw(rate):
    W1, b1, W2, b2 = helpers.network.initialize(2, 4).values()
    costs = []
    for _ in range(2000):
        A1 = np.tanh(W1 @ X + b1)
        A2 = 1 / (1 + np.exp(-(W2 @ A1 + b2)))
        costs.append(-np.mean(Y * np.log(A2) + (1 - Y) * np.log(1 - A2)))
        dZ2 = A2 - Y
        dZ1 = W2.T @ dZ2 * (1 - A1**2)
        W1, b1 = W1 - rate * (dZ1 @ X.T) / m, b1 - rate * dZ1.sum(axis=1, keepdims=True) / m
        W2, b2 = W2 - rate * (dZ2 @ A1.T) / m, b2 - rate * dZ2.sum(axis=1, keepdims=True) / m
    Z = W2 @ np.tanh(W1 @ np.stack([x1.ravel(), x2.ravel()]) + b1) + b2
    _, (left, right) = plt.subplots(1, 2, figsize=(8.2, 2.9))
    left.contourf(x1, x2, (1 / (1 + np.exp(-Z))).reshape(x1.shape))
    left.scatter(*X, c=Y)
    right.plot(costs)
    plt.show()
"""

# A lab's own picture, rebuilt for each move and saved as the inline backend saves it.
USUAL_REDRAW = """
import io, ipywidgets
from IPython.display import Image, display
from helpers import labs
lab = labs.{name}()
lab.controls[{control!r}].unobserve(lab._moved, "value")

@ipywidgets.interact(value=lab.controls[{control!r}])
def redraw(value):
    scene = lab.make_scene()
    shown = scene.show(**lab.settings)
    print(shown if isinstance(shown, str) else list(shown)[-1])
    for canvas in scene.canvases:
        file = io.BytesIO()
        canvas.figure.savefig(file, format="png", dpi=100, bbox_inches="tight")
        display(Image(file.getvalue()))
"""

# A picture counts once the browser has loaded it. `pictures` leaves out the playground's lower row.
WATCH = """() => {
    window.pictures = [];
    window.lastOfAll = 0;
    const lowerRow = [...document.querySelectorAll('.shallownets-pictures img')].slice(3);
    document.addEventListener('keydown', () => { window.keyAt = performance.now() }, true);
    document.addEventListener('load', event => {
        const output = event.target.closest?.('.jp-OutputArea');
        if (!output) return;
        lastOfAll = performance.now();
        if (!lowerRow.includes(event.target)) pictures.push(lastOfAll);
    }, true);
}"""
QUIET = "() => pictures.length && performance.now() - pictures.at(-1) > 350"


def open_cell(page, address, folder, name, source):
    browser.write_notebook(folder / f"{name}.ipynb", source)
    browser.run_all(page, address(f"{name}.ipynb"))
    page.locator(".jp-OutputArea img:visible").first.wait_for()
    page.wait_for_timeout(1000)
    page.evaluate(WATCH)


def time_moves(page, handle):
    """Median milliseconds from a key to the first picture, to the last, and to the lower row."""
    handle.focus()
    waits = []
    keys = ["ArrowLeft", "ArrowRight"]
    if handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin"):
        keys.reverse()
    for move in range(MOVES + 2):
        page.evaluate("pictures.length = 0")
        page.keyboard.press(keys[move % 2])
        page.wait_for_timeout(300)
        page.wait_for_function(QUIET, polling=100)
        waits.append(page.evaluate("[pictures[0], pictures.at(-1), lastOfAll].map(t => t - keyAt)"))
    return [statistics.median(each) for each in zip(*waits[2:], strict=True)]


def time_drag(page, handle):
    """Milliseconds from letting go after a long drag to the last picture."""
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for offset in [*range(0, -50, -2), *range(-50, 0, 2)] * 3:
        page.mouse.move(x + offset, y)
    page.mouse.up()
    released = page.evaluate("performance.now()")
    page.wait_for_timeout(1500)
    return max(page.evaluate("pictures.at(-1)") - released, 0)


def pictures_per_second(page):
    page.evaluate(
        """() => { window.played = 0; document.querySelector('.shallownets-lab img')
                   .addEventListener('load', () => played++) }"""
    )
    page.get_by_role("button", name="play", exact=True).click()
    page.wait_for_timeout(5000)
    count = page.evaluate("played")
    page.get_by_role("button", name="pause").click()
    return count / 5


def playground(page, show):
    show("usual", USUAL_TRAINING)
    *_, bare = time_moves(page, browser.slider(page, "rate"))
    show("usual_playground", USUAL_REDRAW.format(name="playground", control="learning_rate"))
    *_, usual = time_moves(page, browser.slider(page, "learning rate"))
    show("playground", "from helpers import labs\nlabs.playground()")
    handle = browser.slider(page, "learning rate")
    first, last, whole = time_moves(page, handle)
    print(
        f"playground: usual {usual:.0f} ms for the same views, {bare:.0f} ms for two plain panels"
    )
    for name, wait in (("first", first), ("trained", last), ("lower row's", whole)):
        print(f"  {name} picture {wait:.0f} ms: {usual / wait:.1f}× and {bare / wait:.1f}× sooner")
    print(f"  last picture after a drag {time_drag(page, handle):.0f} ms")
    print(f"  {pictures_per_second(page):.0f} pictures a second while playing")
    show("large", "from helpers import labs\nlabs.playground(hidden=50)")
    first, last, _ = time_moves(page, browser.slider(page, "learning rate"))
    print(f"  with 50 hidden units: rough picture {first:.0f} ms, trained {last:.0f} ms")


def other_lab(page, show, name):
    controls = getattr(labs, name)().controls
    sliders = [key for key, each in controls.items() if "Slider" in type(each).__name__]
    control = "learning_rate" if "learning_rate" in sliders else sliders[0]
    label = controls[control].description
    show(f"usual_{name}", USUAL_REDRAW.format(name=name, control=control))
    *_, usual = time_moves(page, browser.slider(page, label))
    show(name, f"from helpers import labs\nlabs.{name}()")
    first, *_ = time_moves(page, browser.slider(page, label))
    print(f"{name}: usual {usual:.0f} ms, lab {first:.0f} ms, {usual / first:.1f}× sooner")


def main(names):
    with browser.chromium() as chromium:
        for name in names:
            with tempfile.TemporaryDirectory() as folder, browser.jupyter(folder) as address:
                page = browser.new_page(chromium)

                def show(name, source, page=page, address=address, folder=folder):
                    open_cell(page, address, Path(folder), name, source)

                if name == "playground":
                    playground(page, show)
                else:
                    other_lab(page, show, name)
                page.close()


if __name__ == "__main__":
    # The last two labs train many runs for each move, so their wait is not for a redraw.
    skipped = ("Lab", "Scene", "controls", "own_data", "experiments")
    main(sys.argv[1:] or [name for name in labs.__all__ if name not in skipped])
