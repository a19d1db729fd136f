import re
import shutil
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from shallownets.translations import heading, using

from .. import browser


def chinese_heading(page_stem, title):
    with using("zh"):
        return heading(page_stem, title)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def address(chinese, home):
    """The folder is opened with no --language, as on any later day."""
    folder, port = shutil.copytree(chinese, home / "course"), browser.free_port()
    # Each citation is of a section far down its page.
    browser.write_notebook(
        folder / "citations.ipynb",
        "from IPython.display import HTML\nfrom shallownets.checker import sections\n"
        "cited = sections.SIGMOID_SLOPE, sections.OUTPUT_ERROR, sections.PLAIN_ZERO\n"
        "HTML('<br>'.join(each.link() for each in cited))",
    )
    command = [sys.executable, "-m", "shallownets", "open", str(folder), f"--port={port}"]
    command += ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"]
    command += [f"--IdentityProvider.token={browser.TOKEN}"]
    with browser.server(command, port, env={"JUPYTERLAB_SETTINGS_DIR": str(home / "settings")}):
        yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?token={browser.TOKEN}&reset"


def follow_citation(page, *cited):
    title = chinese_heading(*cited)
    assert title != cited[1]
    page.locator(".lm-DockPanel-tabBar").get_by_text("citations.ipynb").click()
    page.locator(".jp-OutputArea a:visible", has_text=title).click()
    expect(page.locator("h2:visible", has_text=title)).to_be_in_viewport()


def test_the_menus_citations_bold_text_and_mathematics_offline(page, address, home, chinese):
    blocked = browser.block_outside(page)
    # On a busy computer the browser is never idle, and a link must not wait until it is.
    page.add_init_script("window.requestIdleCallback = () => 0")
    browser.run_all(page, address("citations.ipynb"))
    expect(page.get_by_role("menuitem", name="运行", exact=True)).to_be_visible()

    follow_citation(page, "03_sigmoid", "The slope of the sigmoid")
    cells = nbformat.read(chinese / "03_sigmoid.ipynb", 4).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.search(r"\*\*[：（，。]", source) and re.search(r"\$[，。]", source)
    prose = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
    bold = re.sub("`[^`]*`", "", source).count("**") // 2
    expect(prose.locator("strong")).to_have_count(bold)
    expect(prose.filter(has_text="$")).to_have_count(0)
    expect(prose.locator("mjx-container").first).to_be_attached()
    expect(prose.locator("mjx-merror")).to_have_count(0)

    follow_citation(page, "04_gradient_descent", "Where does dZ = A − Y come from?")
    follow_citation(page, "errata", "b2 as a plain zero")
    assert not blocked and not list(home.glob("settings/**/translation-extension/*"))
