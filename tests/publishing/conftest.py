import pytest

from .. import browser


@pytest.fixture(scope="module")
def tab(chromium):
    """One tab for a whole module, so that its large scripts are compiled once."""
    opened = browser.new_page(chromium)
    yield opened
    opened.close()


@pytest.fixture
def offline(tab):
    """Nothing may fail to load, or be asked of the network."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url),
        "requestfailed": lambda r: "ABORTED" in r.failure or faults.append(r.url),
    }
    tab.context.set_offline(True)
    tab.emulate_media(media="screen")
    tab.set_viewport_size({"width": 1280, "height": 720})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
