"""The player in Chromium, with real keys, from disk and from a plain web server."""

import math
import shutil
import sys

import pytest
from playwright.sync_api import expect

from shallownets import recording

from .. import browser
from .tiny import tiny_recordings

# On every screen frame, notes a picture that is not ready or has moved.
WATCH = """() => {
    window.faults = [];
    const lab = document.querySelector('.recorded-lab');
    const top = () => lab.querySelector('img').offsetTop, first = top();
    (function look() {
        if ([...document.images].some(image => !image.naturalWidth)) faults.push('blank');
        if (top() !== first) faults.push('moved');
        requestAnimationFrame(look);
    })();
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "课 程 #1"
    folder.mkdir()
    browser.write_notebook(folder / "labs.ipynb", "labs.loss()", "labs.backpropagation()")
    with tiny_recordings(tmp_path_factory.getbasetemp() / "cache"):
        recordings = recording.place(folder, folder)
    assert recordings.html("labs.cost()") is None
    for name, lab in recordings.labs.items():
        head = f'<!doctype html><meta charset="utf-8"><script src="{recording.SCRIPT}"></script>'
        head += f'<link rel="stylesheet" href="{recording.STYLE}">'
        (folder / f"{name}.html").write_text(head + recordings.html(f"labs.{name}()"), "utf-8")
        for frame in lab["frames"].values():
            frame[0] = "<img src=x>"
        assert "<img src=x>" not in recordings.html(f"labs.{name}()")
    return folder


def expect_loss(page, a):
    expect(page.get_by_role("status")).to_contain_text(f"{-math.log(a):.3f}")


def test_keys_move_a_lab_on_a_phone_with_no_flicker(page, folder):
    page.set_viewport_size({"width": 390, "height": 800})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((folder / "loss.html").as_uri())
    page.wait_for_function("[...document.images].every(image => image.naturalWidth)")
    expect_loss(page, 0.05)
    assert len([url for url in asked if "/loss/" in url]) == 2  # only the pictures on show
    first = page.locator("img").first.screenshot()
    page.evaluate(WATCH)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect_loss(page, 0.5)
    expect(page.get_by_label("prediction a")).to_have_attribute("aria-valuetext", "0.5")
    assert page.locator("img").first.screenshot() != first
    for key in ("ArrowRight", "Home", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect_loss(page, 0.95)
    assert page.evaluate("faults") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_combination_that_was_not_recorded_moves_another_control(page, folder):
    page.goto((folder / "loss.html").as_uri())
    page.get_by_label("label y").select_option("0 (dry)")
    expect_loss(page, 0.95)
    page.get_by_label("prediction a").press("End")
    expect(page.locator(".recorded-moved option:checked")).to_have_text("1 (rain)")
    expect(page.locator(".recorded-value")).to_have_text("1")


def test_backpropagation_steps_through_from_a_web_server(page, folder):
    port = browser.free_port()
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", str(port)]
    with browser.server(command, port, cwd=folder):
        page.goto(f"http://127.0.0.1:{port}/backpropagation.html")
        for button, formula in [("next", "db1"), ("next", "db1"), ("back", "dW1"), ("back", "dZ1")]:
            page.get_by_role("button", name=button).press("Enter")
            expect(page.get_by_role("status")).to_contain_text(f"Backward: {formula} =")


@pytest.mark.parametrize("lost", ["frames.js", "*.webp"])
def test_a_file_that_does_not_load_is_reported_and_tried_again(page, folder, tmp_path, lost):
    copy = shutil.copytree(folder, tmp_path / "copy")
    page.goto((copy / "loss.html").as_uri())
    for path in (copy / "recordings/loss").glob(lost):
        path.unlink()
    page.get_by_label("prediction a").press("ArrowRight")
    expect(page.get_by_role("alert")).to_be_visible()
    shutil.copytree(folder, copy, dirs_exist_ok=True)
    page.get_by_label("label y").select_option("0 (dry)")
    expect_loss(page, 0.5)
    expect(page.get_by_role("alert")).to_be_hidden()
