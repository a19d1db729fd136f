"""The Voilà app."""

import re
import sys
import time

import psutil
from playwright.sync_api import expect

from helpers import labs
from shallownets import app

from . import browser


def test_the_menu_offers_every_lab():
    assert set(app.LABS.values()) == set(labs.__all__) - {"Lab", "Scene", "controls"}


def assert_fits_a_phone(page, smallest=0.8):
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_timeout(300)
    for picture in page.locator(".shallownets-lab img").all():
        box = picture.bounding_box()
        assert box["width"] >= smallest * int(picture.get_attribute("width"))
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390
    status = page.locator(".shallownets-status")
    assert status.evaluate("box => box.scrollHeight <= box.clientHeight")


def test_the_app_works_offline_behind_a_token_and_releases_idle_kernels(page):
    port = browser.free_port()
    command = [sys.executable, "-m", "shallownets", "app", "--no-browser", f"--port={port}"]
    blocked = browser.block_outside(page)
    with browser.server([*command, "--idle-minutes=0.3"], port) as process:
        server = psutil.Process(process.pid)
        assert {each.laddr.ip for each in server.net_connections()} == {"127.0.0.1"}
        page.goto(f"http://127.0.0.1:{port}/")
        assert "login" in page.url and not server.children()

        page.goto(re.search(r"http://\S+token=\w+", process.log.read_text())[0])
        browser.slider(page, "learning rate").press("Home")
        expect(page.locator(".shallownets-lab")).to_contain_text("too small")
        page.get_by_role("spinbutton", name="initial scale").fill("0.05")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="pin this run").click()
        expect(page.locator(".shallownets-lab")).to_contain_text("initial scale = 0.05")
        assert_fits_a_phone(page)
        page.get_by_label("shallownets").select_option(label="09 · Backpropagation")
        expect(page.locator(".shallownets-lab")).to_contain_text("Backward: dW1")
        assert_fits_a_phone(page, smallest=0.7)
        assert "import" not in page.locator("body").inner_text()
        assert blocked == []

        deadline = time.monotonic() + 90
        while server.children() and time.monotonic() < deadline:
            page.wait_for_timeout(250)
        assert not server.children()
        expect(page.get_by_role("alert")).to_contain_text("This page was idle")
        with page.expect_navigation(wait_until="commit"):
            page.get_by_role("button", name="Start again").click()
        assert "login" not in page.url
