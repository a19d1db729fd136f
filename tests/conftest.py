import os

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from . import browser

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    if browser.CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("SHALLOWNETS_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium: put chromium on PATH, or set CHROMIUM to a Chrome executable")
    with browser.chromium() as running:
        yield running


@pytest.fixture
def page(chromium):
    opened = browser.new_page(chromium)
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def jupyterlab(tmp_path_factory):
    with browser.jupyter(tmp_path_factory.getbasetemp()) as address:
        yield address


@pytest.fixture
def address(page, jupyterlab, tmp_path):
    """From the name of a notebook in `tmp_path` to its address, on a server that tests share."""
    yield lambda name: jupyterlab(f"{tmp_path.name}/{name}")
    page.evaluate("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
