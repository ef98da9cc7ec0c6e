import csv
import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import openpyxl
import pytest

from nldb.samples import sample_path

COUNT = "how many customers are there"
PRODUCTS = "list the names and prices of all products"
UNKNOWN = "left-handed customers in Brazil"


def rows_of(sql):
    with closing(sqlite3.connect(sample_path())) as connection:
        return connection.execute(sql).fetchall()


def test_the_answer_goes_to_stdout_and_the_rest_to_stderr(cli):
    result = cli("ask", COUNT)
    assert (result.exit_code, result.stdout) == (0, "There are 200 customers.\n")
    assert "sample" in result.stderr
    assert "the number of customers" in result.stderr


def test_the_question_needs_no_quotes_and_the_database_can_come_from_the_environment(
    cli, products_file, monkeypatch
):
    monkeypatch.setenv("NLDB_DB", str(products_file([("Pan", 2), ("Pot", 3)])))
    result = cli("ask", "how", "many", "products", "are", "there")
    assert result.stdout == "There are 2 products.\n"
    assert "sample" not in result.stderr


def test_numbers_line_up(cli, products_file):
    result = cli("ask", PRODUCTS, "--db", products_file([("Pan", 1200), ("Teapot", 3.25)]))
    assert result.stdout.splitlines()[-2:] == ["Pan     1,200.00", "Teapot      3.25"]


def test_a_shortened_table_says_so(cli):
    result = cli("ask", "list the customers", "--rows", 3)
    assert "first 3 of 200 rows" in result.stderr
    assert len(result.stdout.split("─\n")[1].splitlines()) == 3


def test_today_moves_relative_dates(cli):
    result = cli("ask", "how many orders last year", "--today", "2023-05-01", "-f", "json")
    expected = rows_of("SELECT count(*) FROM orders WHERE order_date LIKE '2022%'")
    assert json.loads(result.stdout)["rows"] == [list(expected[0])]


def test_json_is_the_answer_as_a_dictionary(cli, sample_shop):
    printed = json.loads(cli("ask", COUNT, "--format", "json").stdout)
    assert printed == sample_shop.ask(COUNT).to_dict()
    assert (printed["status"], printed["rows"]) == ("answered", [[200]])


def test_sql_runs_nothing_and_runs_as_printed(cli, monkeypatch):
    monkeypatch.delattr("nldb.sql.execution.Runner.run")
    result = cli("ask", "how many customers are in Brazil", "--sql")
    assert result.exit_code == 0
    assert rows_of(result.stdout) == [(14,)]


def test_a_refusal_underlines_the_word(cli):
    result = cli("ask", UNKNOWN)
    assert (result.exit_code, result.stdout) == (3, "")
    assert f"{UNKNOWN}\n^^^^^^^^^^^\n" in result.stderr


def test_a_refusal_offers_questions_that_work(cli):
    result = cli("ask", "why is the sky blue")
    offered = result.stderr.partition("Questions that work here:\n")[2].splitlines()
    assert [cli("ask", question).exit_code for question in offered] == [0, 0, 0]


def test_a_refusal_in_json_is_still_one_object(cli):
    result = cli("ask", UNKNOWN, "--format", "json")
    printed = json.loads(result.stdout)
    assert (result.exit_code, printed["rows"]) == (3, [])
    assert printed["marks"] == [{"start": 0, "end": 11, "correction": None}]


@pytest.mark.parametrize(
    ("question", "cause"), [("", "empty"), ("delete all orders", "only reads")]
)
def test_what_is_no_question_is_declined(cli, question, cause):
    result = cli("ask", question, "--explain")
    assert (result.exit_code, result.stdout) == (3, "")
    assert cause in result.stderr


def test_explain_shows_each_stage(cli):
    result = cli("ask", "customers in Brazil", "--explain", "--format", "csv")
    for part in ("Word senses", "VALUE customers.country", "Parse tree", "OneOf", "confidence"):
        assert part in result.stderr
    assert len(result.stdout.splitlines()) == 15


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no database file"), (b"just some text " * 20, "not a SQLite"), (b"", "no tables")],
)
def test_a_bad_database_gets_one_line(cli, tmp_path, content, cause):
    path = tmp_path / "data.sqlite"
    if content is not None:
        path.write_bytes(content)
    result = cli("ask", COUNT, "--db", path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert [cause in line for line in result.stderr.splitlines()] == [True]
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content] * (content is not None)


def test_a_locked_database_gets_one_line(cli, products_file, monkeypatch):
    monkeypatch.setattr("nldb.domain.connection.engines.LOCK_WAIT_SECONDS", 0.01)
    path = products_file([("Pan", 2)])
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        result = cli("ask", PRODUCTS, "--db", path)
    assert (result.exit_code, result.stderr) == (1, f"{path} is locked by another program.\n")


@pytest.mark.parametrize(
    "options",
    [
        ["--today", "Tuesday"],
        ["--format", "pdf"],
        ["--format", "xlsx"],
        ["--output", "out.pdf"],
        ["--chart", "out.gif"],
        ["--sql", "--output", "out.csv"],
    ],
)
def test_misuse_is_status_2(cli, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("ask", COUNT, *options).exit_code == 2
    assert list(tmp_path.iterdir()) == []


READERS = {
    "csv": lambda path: list(csv.reader(io.StringIO(path.read_text())))[1:],
    "json": lambda path: json.loads(path.read_text())["rows"],
    "jsonl": lambda path: [[*json.loads(line).values()] for line in path.read_text().splitlines()],
    "md": lambda path: [line[2:].split(" | ") for line in path.read_text().splitlines()[2:]],
    "xlsx": lambda path: list(openpyxl.load_workbook(path).active.values)[1:],
}


@pytest.mark.parametrize("ending", READERS)
def test_an_export_holds_rows_beyond_max_rows(cli, products_file, tmp_path, ending):
    names = [f"Pan {number}" for number in range(10_050)]
    database, target = products_file([(name, 2) for name in names]), tmp_path / f"out.{ending}"
    assert cli("ask", PRODUCTS, "--db", database, "--output", target).exit_code == 0
    assert sorted(row[0] for row in READERS[ending](target)) == sorted(names)


@pytest.mark.parametrize("name", ["products.sqlite", "products.sqlite-wal", "link.csv"])
def test_the_database_is_never_the_output(cli, products_file, tmp_path, name):
    database = products_file([("Pan", 2)])
    (tmp_path / "link.csv").symlink_to(database)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = cli("ask", PRODUCTS, "--db", database, "-f", "csv", "-o", tmp_path / name)
    assert result.exit_code == 1
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_an_old_file_outlives_a_refusal_and_a_failure(cli, products_file, tmp_path):
    database, target = products_file([("Pan", 1), ("x" * 40_000, 2)]), tmp_path / "out.xlsx"
    target.write_text("old")
    assert cli("ask", UNKNOWN, "-o", target).exit_code == 3
    result = cli("ask", PRODUCTS, "--db", database, "-o", target)
    assert (result.exit_code, target.read_text()) == (1, "old")
    assert "40,000 characters" in result.stderr
    assert sorted(tmp_path.iterdir()) == [target, database]


def test_a_replaced_file_keeps_its_permissions(cli, tmp_path):
    target = tmp_path / "out.csv"
    target.touch(0o600)
    cli("ask", COUNT, "-o", target)
    assert (target.read_text().split()[1], target.stat().st_mode & 0o777) == ("200", 0o600)


def test_a_missing_folder_is_named(cli, tmp_path):
    result = cli("ask", COUNT, "-o", tmp_path / "nowhere" / "out.csv")
    assert result.exit_code == 1
    assert "nowhere/out.csv: No such file" in result.stderr


@pytest.mark.parametrize("format", ["csv", "table"])
def test_a_closed_pipe_is_quiet(format):
    command = [sys.executable, "-m", "nldb", "ask", "list the orders", "-f", format]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        said = process.stderr.read().decode().splitlines()
    assert [line.split()[0] for line in said] == ["Using", "Understood:"]


@pytest.mark.parametrize(
    ("module", "option", "file", "extra"),
    [
        ("xlsxwriter", "--output", "out.xlsx", "xlsx"),
        ("vl_convert", "--chart", "out.png", "charts"),
    ],
)
def test_a_missing_extra_names_its_install_command(
    cli, monkeypatch, tmp_path, module, option, file, extra
):
    monkeypatch.setitem(sys.modules, module, None)
    result = cli("ask", COUNT, option, tmp_path / file)
    assert result.exit_code == 1
    assert f'pip install ".[{extra}]"' in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_asking_imports_nothing_optional():
    command = [sys.executable, "-X", "importtime", "-m", "nldb", "ask", COUNT]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "sqlalchemy" in imported
    assert not imported & {"fastapi", "prompt_toolkit", "vl_convert", "xlsxwriter"}


def test_describe_shows_links_values_and_examples(cli, sample_shop):
    printed = cli("describe", "--all").stdout
    for part in ("orders: 2,185 rows", "links to employees as manager", "delivered, cancelled"):
        assert part in printed
    assert sample_shop.examples[0] in printed


def test_describe_starts_with_one_screen_and_takes_a_table(cli, sample_shop):
    overview = cli("describe").stdout
    assert len(overview.splitlines()) <= 24
    assert "order_date" in overview
    assert sample_shop.examples[0] in overview
    orders = cli("describe", "ORDERS").stdout
    assert "links to customers" in orders
    assert "weight_kg" not in orders
    assert "Did you mean 'orders'?" in cli("describe", "ordrs").stderr


def test_describe_gives_json(cli):
    described = json.loads(cli("describe", "orders", "--format", "json").stdout)
    (orders,) = described["tables"]
    assert (described["version"], orders["rows"], orders["date"]) == (1, 2185, "order_date")
    assert "customers" in [link["to_table"] for link in orders["links"]]
