"""The web page in headless Chromium, served by a real `nldb serve` on the sample shop."""

import csv
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from nldb.samples import sample_path

TOKEN = "a-token-of-enough-length"
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Chromium is not on PATH: install Debian's chromium package.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def url(browser):
    command = [sys.executable, "-c", "from nldb.cli import main; main()", "serve"]
    command += ["--db", str(sample_path()), "--port", "0", "--token", TOKEN]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = ""
            while not (found := re.search(r"http://127\.0\.0\.1:\d+/", said)):
                line = server.stderr.readline()
                assert line, said
                said += line
            yield found[0]
        finally:
            server.terminate()


@pytest.fixture
def page(browser, url, request):
    """Signed in. Afterwards, it must have thrown nothing and asked nothing of another address."""
    faults = []
    with browser.new_context(**getattr(request, "param", {})) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: url in r.url or r.url[:5] == "data:" or faults.append(r.url))
        page.goto(url)
        page.get_by_label("access token").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.get_by_role("combobox")).to_be_visible()
        yield page
    assert faults == []


def ask(page, question):
    turn = page.get_by_role("article").nth(page.get_by_role("article").count())
    page.get_by_role("combobox").fill(question)
    page.keyboard.press("Enter")
    expect(turn).to_be_visible()
    return turn


def stored(sql):
    with closing(sqlite3.connect(f"{sample_path().as_uri()}?mode=ro", uri=True)) as connection:
        return [[str(cell) for cell in row] for row in connection.execute(sql)]


def test_ask_follow_up_pick_a_reading_and_download(page):
    by_status = "SELECT status, count(*) FROM orders WHERE {} GROUP BY status"
    turn = ask(page, "number of orders by status")
    expect(turn.locator(".restatement")).to_contain_text("status")
    expect(turn.get_by_role("img", name="Chart of")).to_be_visible()
    expect(turn.locator("tbody tr")).to_have_count(len(stored(by_status.format("true"))))

    turn = ask(page, "only on 03/04/2024")
    expect(turn).to_contain_text("Which did you mean?")
    turn.get_by_role("button", name="2024-04-03").click()
    expect(turn.locator(".restatement")).to_contain_text("2024-04-03")

    turn.get_by_role("button", name="SQL").click()
    expect(turn.get_by_text("GROUP BY")).to_be_visible()
    with page.expect_download() as download:
        turn.get_by_role("button", name="Download CSV").click()
    with open(download.value.path(), encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    assert sorted(rows) == stored(by_status.format("order_date = '2024-04-03'")) != []


def test_completing_and_asking_by_keyboard(page):
    box = page.get_by_role("combobox")
    expect(box).to_be_focused()
    page.keyboard.insert_text("How many prod")
    completion = page.get_by_role("option").first.text_content()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(box).to_have_value(completion)
    page.keyboard.press("Enter")
    [[products]] = stored("SELECT count(*) FROM products")
    expect(page.get_by_role("article")).to_contain_text(products)
    expect(box).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("button", name="Download CSV")).to_be_focused()


def test_marks_fall_on_the_right_words_and_text_stays_text(page):
    turn = ask(page, "how many custmers are there")
    expect(turn.locator("del")).to_have_text("custmers")
    expect(turn.locator("ins")).to_have_text("customers")
    turn = ask(page, "\N{GRINNING FACE} customers in Zorblax")
    expect(turn.locator("mark").last).to_have_text("Zorblax")
    turn = ask(page, 'products whose name contains "<i>x</i>"')
    expect(turn).to_contain_text("<i>x</i>")
    expect(turn.locator("i")).to_have_count(0)


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_phone_needs_no_sideways_scrolling(page):
    page.locator("#examples button").first.tap()
    expect(page.locator(".restatement")).to_be_visible()
    page.get_by_role("button", name="Start over").tap()
    expect(page.get_by_role("article")).to_have_count(0)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    turn = ask(page, "list the first name, last name, email, city and country of customers")
    turn.get_by_role("button", name="SQL").tap()
    for part in ("html", "main"):
        assert page.locator(part).evaluate("part => part.scrollWidth") <= 360
    expect(page.get_by_role("combobox")).to_be_in_viewport()
