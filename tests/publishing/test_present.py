"""`shallownets present`, driven by the keys that a teacher or a clicker sends."""

import re
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from shallownets import course
from shallownets.publishing import present_settings
from shallownets.translations import using

from .. import browser

LESSON = "01_loss.ipynb"
SHOWN = """() => jupyterapp.shell.currentWidget.content.widgets
    .filter(cell => cell.node.checkVisibility()).map(cell => cell.model.id)"""
OPEN_ALONE = """async path => {
    for (const panel of [...jupyterapp.shell.widgets("main")]) panel.context && panel.dispose();
    await jupyterapp.commands.execute("docmanager:open", { path });
}"""
BOTTOM = "() => document.querySelector('.jp-WindowedPanel-viewport').getBoundingClientRect().bottom"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("present")


@pytest.fixture(scope="module")
def page(tab, folder):
    """JupyterLab, which is slow to load, so the tests share it."""
    port = browser.free_port()
    command = [sys.executable, "-m", "shallownets", "present", str(folder), f"--port={port}"]
    command += ["--no-browser", "--allow-root", "--expose-app-in-browser"]
    with browser.server([*command, f"--IdentityProvider.token={browser.TOKEN}"], port):
        tab.set_viewport_size({"width": 1280, "height": 720})
        tab.goto(f"http://127.0.0.1:{port}/lab?token={browser.TOKEN}&reset")
        tab.wait_for_function("() => window.jupyterapp?.restored.then(() => true)")
        yield tab


def open_alone(page, name):
    page.evaluate(OPEN_ALONE, name)
    page.wait_for_function(
        "() => jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def planned_slides():
    slides = []
    for cell in nbformat.read(course.NOTEBOOKS / LESSON, 4).cells:
        kind = cell.metadata.slideshow.slide_type
        slides += [[]] * (kind == "slide")
        if kind != "skip":
            slides[-1] = [*slides[-1], cell.id]
    return slides


def start(page):
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".present-bar")).to_contain_text("1 /")


def press(page, key):
    page.keyboard.press(key)
    return page.evaluate(SHOWN)


def test_keys_visit_every_slide_and_change_nothing_in_the_file(page, folder):
    slides = planned_slides()
    open_alone(page, LESSON)
    browser.command(page, "notebook:run-all-cells")
    start(page)
    assert page.evaluate(SHOWN) == slides[0]
    text = page.locator(".present-shown p").first
    assert text.evaluate("p => parseFloat(getComputedStyle(p).fontSize) * p.currentCSSZoom") >= 22
    for slide in slides[1:-1]:
        assert press(page, "ArrowRight") == slide
        assert page.evaluate(BOTTOM) <= 720
    assert press(page, "PageDown") == slides[-1]
    page.get_by_role("button", name="Check").first.wait_for()
    for _ in range(8):  # the quiz is long, so a clicker scrolls through it
        assert press(page, "PageDown") == slides[-1]
    expect(page.locator(".present-shown a").last).to_be_in_viewport()
    assert press(page, "Home") == slides[0]
    assert [press(page, "PageDown") for _ in range(4)] == slides[1:5]
    back = ["PageUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft"]
    assert [press(page, key) for key in back] == [*slides[3::-1], slides[0]]
    assert press(page, "Space") == slides[1]
    for key in ("b", "x", "d", "d", "F5", "Shift+Enter"):  # b and F5 are on clickers too
        assert press(page, key) == slides[1]

    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present")).to_be_visible()
    browser.command(page, "docmanager:save")
    saved, original = (nbformat.read(at / LESSON, 4).cells for at in (folder, course.NOTEBOOKS))
    assert [cell.source for cell in saved] == [cell.source for cell in original]
    assert not any("jp-MarkdownHeadingCollapsed" in cell.metadata for cell in saved)


def test_a_used_copy_presents_whole_and_a_slider_keeps_its_arrows(page, folder):
    slides = planned_slides()
    used = nbformat.read(course.NOTEBOOKS / LESSON, 4)
    for cell in used.cells:
        if cell.source.startswith("## "):
            cell.metadata["jp-MarkdownHeadingCollapsed"] = True
    used.cells.insert(1, nbformat.v4.new_markdown_cell("My own remark", id="mine"))
    nbformat.write(used, folder / "used.ipynb")
    open_alone(page, "used.ipynb")
    start(page)  # without Run All
    assert "mine" in page.evaluate(SHOWN)
    lab = page.locator(".shallownets-lab").first
    lab.wait_for(state="attached")
    number = 0
    while not lab.is_visible():
        number += 1
        assert press(page, "Space") == slides[number]

    status = lab.get_by_role("status")
    before = status.inner_text()
    lab.get_by_role("slider").first.focus()
    assert press(page, "ArrowLeft") == slides[number]
    expect(status).not_to_have_text(before, use_inner_text=True)
    assert press(page, "PageDown") == slides[number + 1]
    assert press(page, "ArrowLeft") == slides[number]

    page.keyboard.press("Home")
    page.locator(".present-shown a").last.click()
    expect(page.get_by_role("heading", name="02 · Cost")).to_be_visible()
    expect(page.locator(".present-bar")).to_have_count(0)


def test_every_word_of_the_extension_is_translated():
    scripts = "".join(path.read_text("utf-8") for path in course.SETTINGS.rglob("*.js"))
    with using("zh"):
        words = present_settings()["shallownets-present:plugin"]["words"]
    assert set(words) == set(re.findall(r'\b_\("(.*?)"\)', scripts))
    assert not any(text.isascii() for text in words.values())
