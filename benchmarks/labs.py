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

# The playground's 2,000 steps, with only a boundary and a cost curve.
USUAL_TRAINING = """
import helpers, ipywidgets, matplotlib.pyplot as plt, numpy as np
X, Y, X_test, Y_test = helpers.datasets.split(*helpers.datasets.flower())
x1, x2 = np.meshgrid(*[np.linspace(-4.8, 4.8, 80)] * 2)

@ipywidgets.interact(rate=ipywidgets.FloatLogSlider(1.2, min=-3, max=2, step=0.1))
def redraw(rate):
    fit = helpers.train_network(X, Y, learning_rate=rate, steps=2000, seed=2)
    _, (left, right) = plt.subplots(1, 2, figsize=(8.2, 2.9))
    left.contourf(x1, x2, fit.probability(np.stack([x1.ravel(), x2.ravel()])).reshape(x1.shape))
    left.scatter(*X, c=Y)
    right.plot(fit.costs)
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

# A picture counts once the browser has loaded it.
WATCH = """() => {
    window.pictures = [];
    document.addEventListener('keydown', () => { window.keyAt = performance.now() }, true);
    document.addEventListener('load', event => {
        if (event.target.closest?.('.jp-OutputArea')) window.pictures.push(performance.now());
    }, true);
}"""
QUIET = "() => pictures.length && performance.now() - pictures.at(-1) > 350"


def open_cell(page, address, folder, name, source):
    browser.write_notebook(folder / f"{name}.ipynb", source)
    browser.run_all(page, address(f"{name}.ipynb"))
    page.locator(".jp-OutputArea img").first.wait_for()
    page.wait_for_timeout(1000)
    page.evaluate(WATCH)


def time_moves(page, handle):
    """Median milliseconds from a key to the first picture, and to the last."""
    handle.focus()
    firsts, lasts = [], []
    keys = ["ArrowLeft", "ArrowRight"]
    if handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin"):
        keys.reverse()
    for move in range(MOVES + 2):
        page.evaluate("pictures.length = 0")
        page.keyboard.press(keys[move % 2])
        page.wait_for_timeout(300)
        page.wait_for_function(QUIET, polling=100)
        first, last = page.evaluate("[pictures[0] - keyAt, pictures.at(-1) - keyAt]")
        firsts.append(first)
        lasts.append(last)
    return statistics.median(firsts[2:]), statistics.median(lasts[2:])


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
    _, bare = time_moves(page, browser.slider(page, "rate"))
    show("usual_playground", USUAL_REDRAW.format(name="playground", control="learning_rate"))
    _, usual = time_moves(page, browser.slider(page, "learning rate"))
    show("playground", "from helpers import labs\nlabs.playground()")
    handle = browser.slider(page, "learning rate")
    first, last = time_moves(page, handle)
    print(f"playground: usual {usual:.0f} ms for the same views, {bare:.0f} ms for two bare panels")
    for name, wait in (("first", first), ("trained", last)):
        print(f"  {name} picture {wait:.0f} ms: {usual / wait:.1f}× and {bare / wait:.1f}× sooner")
    print(f"  last picture after a drag {time_drag(page, handle):.0f} ms")
    print(f"  {pictures_per_second(page):.0f} pictures a second while playing")


def other_lab(page, show, name):
    controls = getattr(labs, name)().controls
    sliders = [key for key, each in controls.items() if "Slider" in type(each).__name__]
    control = "learning_rate" if "learning_rate" in sliders else sliders[0]
    label = controls[control].description
    show(f"usual_{name}", USUAL_REDRAW.format(name=name, control=control))
    _, usual = time_moves(page, browser.slider(page, label))
    show(name, f"from helpers import labs\nlabs.{name}()")
    first, _ = time_moves(page, browser.slider(page, label))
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
    # The upload lab trains on a button press, so it has no slider to follow.
    main(sys.argv[1:] or [name for name in labs.__all__ if name not in ("Lab", "own_data")])
