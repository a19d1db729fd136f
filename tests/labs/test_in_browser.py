"""The labs in real JupyterLab and Notebook 7."""

import pytest
from playwright.sync_api import expect

from .. import browser

BUSY_CELL = """
import io, matplotlib.pyplot as plt
pictures = set()
for _ in range(12):
    plt.plot([0, 1, 4]); plt.title("$x^2$")
    file = io.BytesIO(); plt.savefig(file, format="raw"); plt.close()
    pictures.add(file.getvalue())
print("different pictures:", len(pictures))
"""
EXECUTE = """async code => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    await kernel.requestExecute({ code }).done;
}"""


def changes_picture(page, action):
    expect(page.locator(".shallownets-lab [role=status]")).not_to_contain_text("Training…")
    picture = page.locator(".shallownets-lab img").first
    before, source = picture.screenshot(), picture.get_attribute("src")
    action()
    expect(picture).not_to_have_attribute("src", source)
    page.wait_for_timeout(300)
    return picture.screenshot() != before


@pytest.mark.parametrize("front_end", browser.FRONT_ENDS)
def test_the_playground_follows_the_keyboard(page, tmp_path, front_end):
    opening = "from helpers import labs\nmade = globals().get('made', []) + [labs.playground()]"
    browser.write_notebook(
        tmp_path / "lab.ipynb",
        f"{opening}\nprint('closed:', [lab.comm is None for lab in made])\nmade[-1]",
        BUSY_CELL,
    )
    with browser.jupyter(tmp_path, front_end) as address:
        browser.run_all(page, address("lab.ipynb"))
        lab = page.locator(".shallownets-lab")
        expect(lab).to_contain_text("step 2,000")
        height = lab.bounding_box()["height"]
        rate = browser.slider(page, "learning rate")
        assert changes_picture(page, lambda: rate.press("Home"))
        expect(lab).to_contain_text("too small")
        assert changes_picture(page, lambda: lab.get_by_label("activation").press("ArrowDown"))
        assert lab.bounding_box()["height"] == height
        cut_off = lab.locator("label, button, .widget-readout").evaluate_all(
            """all => all.filter(e => e.scrollWidth > e.clientWidth + 1
                || e.getBoundingClientRect().right > 1280).map(e => e.innerText)"""
        )
        assert cut_off == []

        # The browser snaps a slider to its stops, and must not undo what the code has set.
        between = "made[-1].set(learning_rate=0.7, test_share=0.33, scale=0.07, hidden=3)"
        page.evaluate(EXECUTE, between)
        expect(lab.get_by_role("slider", name="hidden units")).to_have_attribute(
            "aria-valuetext", "3"
        )
        for _ in range(2):  # each slider answers twice: with its old value, then with its new one
            page.evaluate(EXECUTE, "pass")
        lab.get_by_role("button", name="pin this run").click()
        expect(lab).to_contain_text("test share = 0.33")
        expect(lab).to_contain_text("learning rate = 0.7, initial scale = 0.07")
        lab.get_by_role("button", name="unpin").click()

        lab.get_by_role("button", name="play", exact=True).press("Enter")
        expect(lab).not_to_contain_text("step 2,000")
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        expect(page.get_by_text("closed: [True, False]")).to_be_visible()
        for _ in range(5):  # while the second cell draws
            rate.press("ArrowLeft")
        expect(page.get_by_text("different pictures: 1", exact=True)).to_be_attached()
        expect(lab).to_contain_text("step 2,000")


def test_a_saved_lab_shows_its_still_picture_until_run_all_wakes_it(page, tmp_path, address):
    browser.write_notebook(tmp_path / "used.ipynb", "from helpers import labs", "labs.loss()")
    live, saved = page.locator(".shallownets-lab"), page.locator(".shallownets-saved")
    browser.run_all(page, address("used.ipynb"))
    expect(page.get_by_role("slider", name="prediction a")).to_be_visible()
    expect(saved).to_be_hidden()
    browser.command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(live.get_by_role("alert")).to_contain_text("Python has stopped")

    page.reload()
    expect(saved.locator("img")).to_be_visible()
    expect(saved).to_contain_text("Run All Cells")
    expect(page.get_by_text("model not found")).to_be_hidden()
    browser.command(page, "notebook:run-all-cells")
    assert changes_picture(page, lambda: browser.slider(page, "prediction a").press("End"))
    expect(saved).to_be_hidden()
