"""What every lab promises, driven from Python."""

import asyncio
import base64
import gc
import io
import random
import sys
import tracemalloc

import ipywidgets as widgets
import pytest
from matplotlib import pyplot
from PIL import Image

from helpers import labs
from shallownets import app
from shallownets.labs import controls as ui
from shallownets.labs import history
from shallownets.labs.canvas import DENSITY, WIDTH
from shallownets.labs.lab import Lab, Scene
from shallownets.labs.page import MOST_UNCONFIRMED
from shallownets.labs.playground import STEPS_PER_PICTURE

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


def ends(control):
    if isinstance(control, widgets.FloatLogSlider):
        return [10**control.min, 10**control.max]
    if hasattr(control, "options"):
        return [each[1] if isinstance(each, tuple) else each for each in control.options]
    if hasattr(control, "min"):
        return [control.min, control.max]
    return [True, False] if isinstance(control.value, bool) else [control.value]


@pytest.fixture(params=app.LABS.values())
def lab(request):
    made = getattr(labs, request.param)()
    if request.param == "experiments":  # each move trains 100 networks
        made.controls["steps"].max = 200
    yield made
    made.close()


def assert_sound(lab):
    assert lab.error is None, lab.settings
    assert lab.status and "Training…" not in lab.status
    assert "nan" not in lab.status.lower().replace(",", " ").split(), lab.status
    for image in lab.images:
        size = Image.open(io.BytesIO(image.value)).size
        assert size == (int(image.width) * DENSITY, int(image.height) * DENSITY)


def test_every_control_at_its_ends_alone_and_together(lab):
    opening = lab.settings
    for name, control in lab.controls.items():
        for value in ends(control):
            control.value = value
            assert_sound(lab)
        control.value = opening[name]
    chooser = random.Random(0)
    for _ in range(10):
        lab.set(**{name: chooser.choice(ends(each)) for name, each in lab.controls.items()})
        assert_sound(lab)


def test_a_lab_has_a_still_picture_and_leaves_pyplot_alone(lab):
    bundle, _ = lab._repr_mimebundle_()
    still = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"])))
    assert still.width == WIDTH * DENSITY
    assert still.convert("L").getextrema()[0] < 100
    known = [pyplot.figure(number) for number in pyplot.get_fignums()]
    assert lab.scene.canvas.figure not in known


@pytest.mark.parametrize("make", [labs.hidden_units, labs.vectorization])
def test_a_kept_caption_looks_like_a_new_one(make):
    lab = make()
    canvas = lab.scene.canvas
    for control in lab.controls.values():
        for value in ends(control)[:2]:
            control.value = value
            kept = canvas.render().tobytes()
            canvas.invalidate()
            assert kept == canvas.render().tobytes(), lab.settings


def test_a_closed_lab_leaves_no_widgets_behind():
    registry = sys.modules["ipywidgets.widgets.widget"]._instances
    before = set(registry)
    lab = labs.playground()
    assert lab.image.value
    lab.close()
    assert set(registry) <= before


def test_memory_is_flat_over_many_moves():
    lab = labs.playground()
    lab.set(step=10)

    def held_after(moves):
        for move in range(moves):
            lab.controls["learning_rate"].value = 0.5 + move / 1000
        gc.collect()
        return len(gc.get_objects()), tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        (objects, size), (later_objects, later_size) = held_after(50), held_after(200)
    finally:
        tracemalloc.stop()
    # Python's own bounded caches fill a little; one leaked object or picture a move would show.
    assert later_objects - objects < 100
    assert later_size - size < 200_000


class Slow(Scene):
    def __init__(self):
        super().__init__(20)
        self.finished = []

    def show(self, x):
        yield f"rough {x}"
        yield None
        self.finished.append(x)
        yield f"<b>done</b> {1 / x}"


def test_a_first_picture_comes_at_once_and_stale_work_is_dropped():
    async def drag():
        lab = Lab(Slow, {"x": ui.slider("x", 1, 0, 9)})
        for x in (2, 3, 4):
            lab.controls["x"].value = x
            assert lab.status == f"rough {x}"
        while "done" not in lab.status:
            await asyncio.sleep(0.001)
        return lab.scene.finished

    assert asyncio.run(drag()) == [1, 4]


def test_a_slow_browser_gets_only_the_newest_picture_then_a_sharp_one(monkeypatch):
    monkeypatch.setattr("shallownets.labs.page.FAST_LINK", 1e15)

    async def drag():
        lab = labs.loss()
        page, asked, widths = lab._page, [], []
        page.observe(lambda change: asked.append(change.new), "number")
        lab.image.observe(lambda c: widths.append(Image.open(io.BytesIO(c.new)).width), "value")
        page._handle_custom_msg({"kind": "opened"}, [])
        for a in (0.2, 0.3, 0.4, 0.9):
            lab.set(a=a)
        assert len(asked) == 1 and "happened 0.20" in page.status
        assert "happened 0.90" in lab.status
        while len(asked) < 4:  # the two drafts, then each canvas in full
            page._handle_custom_msg({"kind": "received", "number": asked[-1]}, [])
            await asyncio.sleep(0.01)
        assert "happened 0.90" in page.status
        lab.close()
        return widths

    assert asyncio.run(asyncio.wait_for(drag(), 30)) == [410, 410, 820]


def test_a_fast_link_confirms_single_moves_only_now_and_then(monkeypatch):
    monkeypatch.setattr("shallownets.labs.page.REST_SECONDS", 0)

    async def move():
        lab = labs.loss()
        page, sizes = lab._page, []
        page._handle_custom_msg({"kind": "opened"}, [])
        page._is_fast = True
        page.observe(lambda change: sizes.append(len(change.new)), list(page.names.values()))
        for a in range(1, 12):
            lab.set(a=a / 100)
        number = page.number
        lab.close()
        return number, sizes

    number, sizes = asyncio.run(move())
    assert number == 1 and sum(sizes[:-2]) <= MOST_UNCONFIRMED < sum(sizes)


@pytest.mark.parametrize(
    ("make", "hidden", "is_rough"),
    [(labs.playground, 3, False), (labs.playground, 50, True), (labs.two_layer_network, 3, True)],
)
def test_only_a_quick_playground_run_has_no_rough_picture(monkeypatch, make, hidden, is_rough):
    async def move():
        lab.set(hidden=hidden)
        return lab.status

    lab = make()
    monkeypatch.setattr(history, "QUICK_SECONDS", 60)  # however busy this computer is
    assert ("Training…" in asyncio.run(move())) == is_rough
    lab.close()


def test_play_waits_for_the_browser():
    async def play():
        lab = labs.playground(step=0)
        lab._page._handle_custom_msg({"kind": "opened"}, [])
        lab.play()
        await asyncio.sleep(0.3)
        step = lab.settings["step"]
        lab.close()
        return step

    assert asyncio.run(play()) == STEPS_PER_PICTURE


def test_slices_of_work_use_no_timer(monkeypatch):
    async def move():
        lab = Lab(Slow, {"x": ui.slider("x", 1, 0, 9)})
        monkeypatch.setattr(asyncio.get_running_loop(), "call_at", None)
        lab.set(x=2)
        while "rough" in lab.status:
            await asyncio.sleep(0)
        return lab.status

    assert "done" in asyncio.run(move())


def test_an_error_is_a_message_and_a_status_is_text():
    lab = Lab(Slow, {"x": ui.slider("x", 1, 0, 9)})
    lab.set(x=0)
    assert "ZeroDivisionError" in lab.status
    lab.set(x=2)
    assert lab.error is None
    assert lab._page.status == "<b>done</b> 0.5"
