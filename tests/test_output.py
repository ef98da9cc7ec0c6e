"""Stored text stays text, and values keep their meaning, in every format."""

import csv
import datetime as dt
import io
import json
import sys
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pytest
from markdown_it import MarkdownIt

import nldb
from nldb.output.markup import html_table, markdown_text
from nldb.output.workbook import Sheet, write_workbook

PRODUCTS = "list the names and prices of all products"
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", "\t=1+1", "{=1+1}", "<r><t>x</t></r>"]
MARKUP = [
    *("<b>bold</b>", "a | b", "[red]x[/red]", "[a](b)", "*a* _b_ `c` ~~d~~", "a\\|b", "&amp;"),
    *("# one", "1. two", "- three", "---", "> four", "snake_case", "__init__"),
]


@pytest.fixture
def ask_about(cli, products_file):
    def run(names, *options):
        database = products_file([(name, -2.5) for name in names])
        result = cli("ask", PRODUCTS, "--db", database, *options)
        assert result.exit_code == 0
        return result

    return run


def texts(html, tag):
    cells = list(ElementTree.fromstring(f"<page>{html}</page>").iter(tag))
    assert not any(len(cell) for cell in cells)
    return [cell.text for cell in cells]


def test_csv_has_no_live_formula(ask_about):
    harmless = ["-5", 'a,"b"\nc', "Żubr"]
    printed = ask_about([*FORMULAS[:6], *harmless], "-f", "csv").stdout
    _, *rows = csv.reader(io.StringIO(printed))
    assert rows == [[name, "-2.5"] for name in [*(f"'{f}" for f in FORMULAS[:6]), *harmless]]


def test_a_workbook_has_no_live_formula(ask_about, tmp_path):
    ask_about(FORMULAS, "-o", tmp_path / "out.xlsx")
    _, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    found = [(name.value, name.data_type, price.value) for name, price in rows]
    assert found == [(text, "s", -2.5) for text in FORMULAS]


def test_a_markdown_table_renders_as_it_was_stored(ask_about):
    html = MarkdownIt("js-default").render(ask_about(MARKUP, "-f", "markdown").stdout)
    assert texts(html, "td")[::2] == MARKUP


@pytest.mark.parametrize("text", MARKUP)
def test_a_markdown_paragraph_renders_as_it_was_stored(text):
    assert texts(MarkdownIt().render(markdown_text(text)), "p") == [text]


def test_a_terminal_gets_no_control_codes_and_no_markup(ask_about):
    printed = ask_about(["\x1b[2Jone", "\x9btwo", "th\rree", "\u202efour", *MARKUP], "--chart", "-")
    assert (printed.stdout + printed.stderr).replace("\n", "").isprintable()
    assert all(text in printed.stdout for text in ["\\u001b[2Jone", *MARKUP])


def test_json_is_strict(cli, products_file):
    database = products_file([("Pan", float("inf")), ("Pot", 1), ("Jar", 2), ("Cup", None)])
    printed = cli("ask", PRODUCTS, "--db", database, "-f", "jsonl").stdout
    rows = [json.loads(line, parse_constant=pytest.fail) for line in printed.splitlines()]
    assert [row["price"] for row in rows] == ["inf", 1, 2, None]


def test_dates_and_bytes_are_ready_for_json(sample_shop):
    row = (dt.date(2024, 3, 1), b"\x00\xff")
    answer = replace(sample_shop.ask(PRODUCTS), rows=[row])
    assert answer.to_dict()["rows"] == [["2024-03-01", "00ff"]]


def test_keys_are_not_shown_as_quantities(cli):
    assert "\n| 2185 | " in cli("ask", "list the orders", "-f", "markdown").stdout


@pytest.mark.parametrize(
    ("prices", "shown"),
    [
        ([637.5, 649], ["637.50", "649.00"]),
        ([0.1 + 0.2, 4887.0], ["0.30", "4,887.00"]),
        ([100 / 3, 4887.0], ["33.33", "4,887.00"]),
        ([0.125, 2.0], ["0.125", "2.000"]),
        ([5, 1200], ["5", "1,200"]),
    ],
)
def test_a_column_of_money_has_one_format(products_file, prices, shown):
    with nldb.connect(products_file(zip("AB", prices, strict=True))) as database:
        assert texts(html_table(database.ask(PRODUCTS)), "td")[1::2] == shown


def test_a_workbook_keeps_types_and_long_numbers():
    file, row = io.BytesIO(), (True, dt.datetime(2024, 3, 1, 9), 12345678901234567, None, 0.5)
    write_workbook(file, [Sheet("Types", "abcde", [row], ["About"])])
    lines = list(openpyxl.load_workbook(file).active.values)
    assert lines[0][0] == "About"
    assert lines[-1] == (True, row[1], "12345678901234567", None, 0.5)


def test_a_full_sheet_goes_on_in_another_and_titles_are_made_legal(monkeypatch):
    monkeypatch.setattr("nldb.output.workbook.SHEET_ROWS", 301)
    file, rows = io.BytesIO(), [(number,) for number in range(700)]
    write_workbook(file, [Sheet("a/b", ["n"], rows), Sheet("A B", ["n"], [])])
    book = openpyxl.load_workbook(file)
    assert book.sheetnames == ["a b", "a b (2)", "a b (3)", "A B (4)"]
    assert [row for sheet in book for row in list(sheet.values)[1:]] == rows


def test_a_notebook_shows_text_as_text_and_says_what_it_left_out(products_file):
    with nldb.connect(products_file([(name, 1.5) for name in MARKUP * 3])) as database:
        html = database.ask(PRODUCTS)._repr_mimebundle_()["text/html"]
    assert texts(html, "td")[::2] == (MARKUP * 3)[:30]
    assert "first 30 of 42 rows" in html


def test_to_pandas(sample_shop):
    frame = sample_shop.ask("number of orders by status").to_pandas()
    assert list(frame.columns) == ["status", "order_count"]
    assert frame.order_count.sum() == 2185


def test_to_pandas_never_passes_off_a_part_as_the_whole(products_file):
    with nldb.connect(products_file([("Pan", 1), ("Pot", 2)]), max_rows=1) as database:
        with pytest.raises(nldb.UsageError, match="max_rows"):
            database.ask(PRODUCTS).to_pandas()
        with pytest.raises(nldb.UsageError, match="not answered"):
            database.ask("").to_pandas()


def test_to_pandas_names_its_extra(sample_shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(nldb.UsageError, match=r'pip install "\.\[pandas\]"'):
        sample_shop.ask(PRODUCTS).to_pandas()
