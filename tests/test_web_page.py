"""The web page in headless Chromium, served by a real `nldb serve` on the sample shop."""

import base64
import codecs
import csv
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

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


class Server:
    def __init__(self, database):
        self.database, self.port = database, 0

    def __enter__(self):
        command = [sys.executable, "-c", "from nldb.cli import main; main()", "serve"]
        command += ["--db", str(self.database), "--port", str(self.port), "--token", TOKEN]
        self.process, said = subprocess.Popen(command, stderr=subprocess.PIPE, text=True), ""
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", said)):
            line = self.process.stderr.readline()
            assert line, said
            said += line
        self.url, self.port = found[0], found[1]
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def restart(self):
        self.__exit__()
        self.__enter__()


@pytest.fixture(scope="module")
def server(browser):
    with Server(sample_path()) as running:
        yield running


@contextmanager
def signed_in(browser, server, address=None, **options):
    """Afterwards, the page must have thrown nothing and asked nothing of another address."""
    faults, own = [], (server.url, f"blob:{server.url}", "data:")
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page.goto(address or server.url)
        page.get_by_label("access token").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.get_by_role("combobox")).to_be_visible()
        settle(page)
        yield page
    assert faults == []


@pytest.fixture
def page(browser, server, request):
    with signed_in(browser, server, **getattr(request, "param", {})) as opened:
        yield opened


def settle(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def press(within, name):
    within.get_by_role("button", name=name).first.click()
    settle(within.page)


def say(page, text):
    page.get_by_role("combobox").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def ask(page, question):
    turn = page.get_by_role("article").nth(page.get_by_role("article").count())
    say(page, question)
    expect(turn).to_be_visible()
    return turn


def download(turn):
    with turn.page.expect_download() as started:
        press(turn, "Download CSV")
    return started.value.suggested_filename, started.value.path().read_bytes()


def drawn(turn):
    picture = turn.get_by_role("img").get_attribute("src").partition(",")[2]
    return base64.b64decode(picture).decode()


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
    press(turn, "2024-04-03")
    expect(turn.locator(".restatement")).to_contain_text("2024-04-03")

    turn.get_by_role("button", name="SQL").click()
    expect(turn.get_by_text("GROUP BY")).to_be_visible()
    _, *rows = csv.reader(download(turn)[1].decode().splitlines())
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
    expect(ask(page, "orders of Katrin Fisher").locator("ins")).to_have_text("Katrin Fischer")
    turn = ask(page, "\N{GRINNING FACE} customers in Zorblax")
    expect(turn.locator("mark").last).to_have_text("Zorblax")
    turn = ask(page, 'products whose name contains "<i>x</i>"')
    expect(turn).to_contain_text("<i>x</i>")
    expect(turn.locator("i")).to_have_count(0)


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_phone_needs_no_sideways_scrolling(page):
    page.locator("#examples button").first.tap()
    expect(page.locator(".restatement")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Start over").tap()
    expect(page.get_by_role("article")).to_have_count(0)
    settle(page)
    turn = ask(page, "list the first name, last name, email, city and country of customers")
    turn.get_by_role("button", name="SQL").tap()
    for part in ("html", "main"):
        assert page.locator(part).evaluate("part => part.scrollWidth") <= 360
    expect(page.get_by_role("combobox")).to_be_in_viewport()
    more = turn.get_by_role("button", name="more column")
    while more.is_visible():
        before = more.text_content()
        more.tap()
        expect(turn.locator(".more-columns")).not_to_have_text(before)
    expect(turn.locator("th").last).to_be_in_viewport()


def test_a_chart_keeps_its_kind_or_says_why_not_and_a_list_has_none(page):
    expect(ask(page, "list the orders").get_by_role("img")).to_have_count(0)
    ask(page, "show the number of orders by status as a pie chart")
    assert "mark-arc" in drawn(ask(page, "only in 2024"))
    turn = ask(page, "as a scatter chart")
    expect(turn.locator(".caption")).to_contain_text("A scatter chart needs")
    press(page.locator("header"), "Start over")
    turn = ask(page, "number of orders by month, 2024 vs 2023")
    assert drawn(turn).count('aria-roledescription="line mark"') == 2


def test_the_thread_outlasts_a_reload_back_and_a_restart_and_keeps_no_rows(page, server):
    [[name]] = stored("SELECT last_name FROM customers WHERE country = 'Brazil' LIMIT 1")
    first = ask(page, "customers in Brazil")
    ask(page, "gadgets means products with a price over 100")
    page.goto(f"{server.url}openapi.json")
    page.go_back()
    expect(first).to_contain_text(name)
    settle(page)
    kept = page.evaluate("sessionStorage['nldb-thread']")
    assert '"version":1' in kept and name not in kept
    assert page.evaluate("localStorage.length") == 0

    [[count]] = stored("SELECT count(*) FROM customers WHERE country = 'Brazil'")
    expect(ask(page, "how many of them are there")).to_contain_text(f"There are {count} ")
    server.restart()
    assert name.encode() in download(first)[1]
    [[count]] = stored("SELECT count(*) FROM products WHERE price > 100")
    expect(ask(page, "how many gadgets are there")).to_contain_text(f"There are {count} ")
    page.reload()
    expect(page.get_by_role("article").nth(3)).to_contain_text(f"There are {count} ")
    settle(page)  # restoring ends by scrolling to the last card
    first.scroll_into_view_if_needed()
    expect(first).to_contain_text(name)

    settle(page)
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("combobox")).to_have_value("how many of them are there")


def test_a_link_gives_a_colleague_the_same_reading(page, browser, server):
    ask(page, "number of customers by city")
    turn = ask(page, "only Germany")
    press(turn, "Link")
    address = turn.get_by_label("Link to this answer").input_value()
    assert TOKEN not in address
    with signed_in(browser, server, address) as other:
        theirs = other.get_by_role("article")
        for part in (".restatement", "tbody"):
            expect(theirs.locator(part)).to_have_text(turn.locator(part).text_content())
        expect(ask(other, "only France").locator(".restatement")).to_contain_text("by city")


def test_a_csv_is_named_after_the_whole_question_and_keeps_its_accents(page):
    ask(page, "list the products")
    name, content = download(ask(page, "only those with a price under 100"))
    assert re.fullmatch(r"products-.*price.*-100\.csv", name)
    assert content.startswith(codecs.BOM_UTF8) and "Cafetière".encode() in content


def test_an_unknown_word_stays_selected_and_can_be_replaced_or_taught(page):
    box = page.get_by_role("combobox")
    turn = ask(page, "how many customers are in Swedenland")
    selection = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert box.evaluate(selection) == "Swedenland"
    press(turn.locator(".meanings"), "Sweden")
    expect(page.locator(".restatement").last).to_contain_text("Sweden")
    expect(box).to_have_value("")

    turn = ask(page, "how many zorbish products are there")
    assert box.evaluate(selection) == "zorbish"
    turn.get_by_label("Teach it").fill("blarg")
    press(turn, "Teach")
    expect(turn.get_by_role("alert")).to_contain_text("blarg")
    turn.get_by_label("Teach it").fill("products with a price over 100")
    press(turn, "Teach")
    expect(turn.locator(".restatement")).to_contain_text("100")
    expect(box).to_have_value("")
    learnt = ask(page, "gadgets means products with a price over 100")
    expect(learnt).to_contain_text("Learnt")
    expect(learnt.get_by_role("button")).to_have_count(0)


def test_a_choice_can_be_undone_and_an_accepted_offer_shows_the_word_left_out(page):
    question = "orders with order date on 03/04/2024"
    turn = ask(page, question)
    press(turn, "2024-04-03")
    ask(page, "how many products are there")
    press(turn, "Undo choice")
    expect(turn).to_contain_text("Which did you mean?")
    expect(ask(page, question)).to_contain_text("Which did you mean?")

    turn = ask(page, "list the zorbish products")
    press(turn.locator(".choices"), "products")
    expect(turn.locator("mark")).to_have_text("zorbish")
    expect(turn).to_contain_text('Left out "zorbish"')


def test_a_table_sorts_and_pages_over_the_whole_result(page):
    turn = ask(page, "list the orders")
    notice, ids = turn.locator(".notice"), turn.locator("td:first-child")
    expect(notice).to_have_text("Rows 1 to 200 of 2,185.")
    press(turn.locator("thead"), "total")
    press(turn.locator("thead"), "total")
    by_total = [row[0] for row in stored("SELECT id FROM orders ORDER BY total DESC, id")]
    assert ids.all_text_contents() == by_total[:200]
    say(page, "next 200")
    assert ids.all_text_contents() == by_total[200:400]
    press(turn, "Previous")
    expect(notice).to_have_text("Rows 1 to 200 of 2,185.")
    expect(page.get_by_role("article")).to_have_count(1)
    assert all(re.search(r"\.\d\d$", t) for t in turn.locator("td:last-child").all_text_contents())


def test_a_large_schema_can_be_searched_and_long_text_is_clipped(browser, tmp_path):
    script = "".join(f"CREATE TABLE shelf_{n} (id INTEGER, size_{n} INTEGER);" for n in range(200))
    script += "CREATE TABLE memos (id INTEGER PRIMARY KEY, body TEXT);"
    script += f"INSERT INTO memos (body) VALUES ('short'), ('{'long words ' * 80}')"
    with closing(sqlite3.connect(tmp_path / "large.sqlite")) as connection:
        connection.executescript(f"BEGIN; {script}; COMMIT")
    with Server(tmp_path / "large.sqlite") as server, signed_in(browser, server) as page:
        short, long = ask(page, "list the body of all memos").locator("tbody tr").all()
        assert long.bounding_box()["height"] == short.bounding_box()["height"]
        long.click()
        assert long.bounding_box()["height"] > short.bounding_box()["height"]

        page.get_by_role("button", name="Tables").click()
        expect(page.locator("details:not([open])")).to_have_count(201)
        page.keyboard.insert_text("size 137")
        expect(page.locator("details[open] summary")).to_contain_text("shelf_137")
        expect(page.get_by_role("dialog")).to_contain_text("1 of 201 tables")


def test_a_wrong_token_is_told_by_its_field(page):
    page.evaluate("sessionStorage.clear()")
    page.reload()
    page.get_by_label("access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#sign-in").get_by_role("alert")).to_contain_text("missing or wrong")
