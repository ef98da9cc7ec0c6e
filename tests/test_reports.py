"""Saved reports, through `nldb report`, on a small database."""

import datetime
import re
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from typer.testing import CliRunner

import nldb
from nldb.cli.app import app
from nldb.reports.documents import markdown_document, write_report_workbook
from nldb.reports.file import Report, Section, read_report
from nldb.reports.running import run_report

CUSTOMERS = [
    ("Ada", "France", "Paris", 30, "2024-03-04"),
    ("Bo", "France", "Lyon", 50, "2024-04-03"),
    ("<b>Di</b>", "Spain", "Madrid", 41, "2025-05-09"),
    ("=1+1", "Spain", "Madrid", 22, "2023-01-20"),
    ('Cy "Ace" Day', "Spain", "Bilbao", 64, "2023-07-15"),
    ("Ed", "Trinidad and Tobago", "Arima", 35, "2023-08-15"),
]
REPORT = """\
version: 1
title: Customers in {country}
description: For the weekly meeting.
parameters:
  country: France
sections:
  - title: Who
    question: customers in {country}
  - title: Everywhere
    question: number of customers by country
"""
UNANSWERABLE = "  - title: Lost\n    question: customers in Zorblax\n"


def make_database(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, city TEXT,"
            " age INTEGER, signup_date DATE)"
        )
        connection.executemany("INSERT INTO customers VALUES (NULL, ?, ?, ?, ?, ?)", CUSTOMERS)
    return path


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return make_database(tmp_path_factory.mktemp("reports") / "club.sqlite")


@pytest.fixture(scope="module")
def database(path):
    with nldb.connect(path, today=datetime.date(2025, 6, 15)) as opened:
        yield opened


@pytest.fixture
def run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, text=REPORT):
        (tmp_path / "report.yaml").write_bytes(text.encode())
        arguments = ["report", "report.yaml", "--db", str(path), "--today", "2025-06-15", *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


def answer_to(database, question, default, value):
    report = Report("Title", "", {"x": default}, (Section("Section", question),))
    return run_report(database, report, {"x": value}).sections[0].answer


def test_markdown_has_each_sections_restatement_and_rows(run, database):
    result = run("--set", "Country=Spain")
    assert result.exit_code == 0
    assert result.stdout.startswith("# Customers in Spain\n\nFor the weekly meeting.\n")
    assert database.ask("customers in Spain").restatement in result.stdout
    assert "| &lt;b&gt;Di&lt;/b&gt; |" in result.stdout and "Ada" not in result.stdout
    assert "| Spain | 3 |" in result.stdout


def test_the_page_is_self_contained_and_text_stays_text(run, tmp_path):
    text = REPORT.replace("title: Who", "title: <script>Who")
    assert run("--set", "country=Spain", "-o", "out.html", text=text).exit_code == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Di&lt;/b&gt;" in page and "<b>" not in page and "<script" not in page
    assert set(re.findall(r'(?:src|srcset|href)="([^,"]*)', page)) == {"data:image/svg+xml;base64"}
    assert page.count("Read as ") == 2


def test_the_workbook_has_a_summary_and_no_formula(run, tmp_path):
    result = run("--set", "country=Spain", "-o", "out.xlsx", text=REPORT + UNANSWERABLE)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert (result.exit_code, book.sheetnames) == (3, ["Summary", "Who", "Everywhere", "Lost"])
    assert list(book["Summary"].values)[-1][:2] == ("Lost", "not answered")
    assert book["Who"]["A3"].value.startswith("Read as ")
    assert [cell.data_type for cell in book["Who"]["A"] if cell.value == "=1+1"] == ["s"]
    assert ("Spain", 3) in book["Everywhere"].values


def test_a_short_table_says_so_and_the_workbook_has_every_row(path, tmp_path):
    report = Report("Title", "", {}, (Section("All", "names of customers"),))
    with nldb.connect(path, max_rows=2) as database:
        findings = run_report(database, report)
        write_report_workbook(database, findings, tmp_path / "out.xlsx")
    assert "Showing the first 2 of more than 2 rows." in markdown_document(findings)
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx")["All"].values)
    assert rows[-7:] == [("name",), *(customer[:1] for customer in CUSTOMERS)]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_an_unanswered_section_is_shown_and_the_rest_are_kept(run, format):
    result = run("--format", format, text=REPORT + UNANSWERABLE)
    assert result.exit_code == 3
    assert "1 of 3 sections was not answered" in result.stdout
    assert "Not answered." in result.stdout and "Ada" in result.stdout
    assert '"Lost" was not answered' in result.stderr


def test_a_failing_query_is_an_unanswered_section(tmp_path):
    path = make_database(tmp_path / "club.sqlite")
    (tmp_path / "report.yaml").write_text(REPORT)
    with nldb.connect(path) as database:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("DROP TABLE customers")
        findings = run_report(database, read_report(tmp_path / "report.yaml"))
    assert [section.title for section in findings.unanswered] == ["Who", "Everywhere"]


def test_a_question_may_name_its_chart(database):
    answer = answer_to(
        database, "number of customers in {x} by city as a pie chart", "Spain", "France"
    )
    assert sorted(answer.rows) == [("Lyon", 1), ("Paris", 1)]
    assert answer.chart()["mark"]["type"] == "arc"


@pytest.mark.parametrize(
    ("question", "default", "value", "count"),
    [
        ("how many customers are in {x}", "France", "spain", 3),
        ("how many customers are in { X }", "France", "Trinidad and Tobago", 1),
        ("number of customers whose name contains {x}", "Ad", 'y "Ace" D', 1),
        ("number of customers whose name contains '{x}'", "Ad", "%", 0),
        ("number of customers with age over {x}", "30", "45.5", 2),
        ("number of customers with signup date in {x}", "2024", "2023", 3),
        ("number of customers with signup date in {x}", "2024", "last month", 1),
        ("number of customers with signup date in the last {x} days", "7", "60", 1),
    ],
)
def test_a_parameter_is_text_a_number_or_a_date(database, question, default, value, count):
    assert answer_to(database, question, default, value).rows == [(count,)]


def test_a_parameter_may_be_the_size_of_a_cut(database):
    answer = answer_to(database, "top {x} customers by age", "3", "2")
    assert [row[-1] for row in answer.rows] == [64, 50]


@pytest.mark.parametrize(
    ("question", "default", "value"),
    [
        ("customers in {x}", "France", "France or Spain"),
        ("customers in {x}", "France", 'France" or "Spain'),
        ("customers in {x}", "France", "France\u201d or \u201cSpain"),
        ("customers in {x}", "France", 'France" or \' or ` or "Spain'),
        ("customers in {x}", "France", "France with age over 40"),
        ("customers in {x}", "France", "Madrid"),
        ("customers in {x}", "France", "2024"),
        ("customers in {x}", "France", "Frannce"),
        ("customers in {x}", "France", "France " * 100),
        ("customers with age over {x}", "30", "30 or under 25"),
        ("customers with age over {x}", "30", "average"),
        ("customers with signup date in {x}", "2024", "2024 by country"),
        ("customers with signup date on {x}", "2024-03-04", "03/04/2024"),
        ("average {x} of customers", "age", "age"),
        ("how many {x}", "customers", "customers"),
    ],
)
def test_a_value_cannot_change_the_question(database, question, default, value):
    answer = answer_to(database, question, default, value)
    assert answer.status != "answered" and answer.rows == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "line 1: this nldb reads version 1"),
        ("version: 1\n", "", "'version' is missing"),
        ("sections:", "sectons:", "line 6: 'sectons' is not a setting here. Did you mean"),
        (": customers in {country}", ": in {contry}", "line 8: 'contry' is not among"),
        ("country: France", "country:", "line 5: give 'country' a default"),
        ("country: France", "country: France\n  year: 2024", "line 6: nothing uses"),
        ("title: Who", "title: {country}", "line 7: put quotes around the title"),
        ("    question: number of customers by country\n", "", "line 9: 'question' is missing"),
    ],
)
def test_a_mistake_names_its_line(run, old, new, message):
    result = run(text=REPORT.replace(old, new))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_file_saved_on_windows_reads_the_same(run):
    assert run(text="\ufeff" + REPORT.replace("\n", "\r\n\r\n")).stdout == run().stdout != ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "contry=Spain"], "Did you mean 'country'?"),
        (["--set", "country="], "needs a value"),
        (["--set", "country=Espa\udcf1a"], "UTF-8"),
        (["--set", "Spain"], "NAME=VALUE"),
        (["--set", "country=Spain", "--set", "country=France"], "set twice"),
        (["--format", "xlsx"], "needs --output"),
        (["--output", "out.pdf"], "give --format"),
        (["--format", "html", "--output", "report.yaml"], "is made from"),
    ],
)
def test_wrong_options_are_usage_errors_and_write_nothing(run, tmp_path, options, message):
    result = run(*options)
    assert result.exit_code == 2 and message in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == [REPORT]


def test_the_database_is_never_overwritten(run, path):
    before = path.read_bytes()
    assert run("--format", "html", "--output", str(path)).exit_code == 1
    assert path.read_bytes() == before
