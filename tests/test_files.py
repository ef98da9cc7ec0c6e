"""Files, folders and DataFrames as sources."""

import datetime as dt
import json
import stat
import sys
from pathlib import Path

import pytest

import nldb
from nldb.domain import cache
from nldb.samples import SAMPLES

SHOP = Path(__file__).parent.parent / "sample_db" / "shop"
HEADER = "id,town,sold_on,amount"
LINES = ["1,Köln,2024-01-05,1200.50", "2,Lyon,2024-02-17,30.25", "3,Köln,2024-03-29,8.00"]
CLEAN = "\n".join([HEADER, *LINES]) + "\n"
ROWS = [
    (1, "Köln", "2024-01-05", 1200.5),
    (2, "Lyon", "2024-02-17", 30.25),
    (3, "Köln", "2024-03-29", 8),
]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
COUNT, TOTAL = "how many sales are there", "total amount"


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def write(tmp_path):
    def make(text, name="sales.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return make


def stored(database, table="sales"):
    with database.engine.connect() as connection:
        return [tuple(row) for row in connection.exec_driver_sql(f'SELECT * FROM "{table}"')]


def first_rows(database, question):
    """Those of the first reading, however sure nldb is of it."""
    chat = database.conversation()
    answer = chat.ask(question)
    return (answer if answer.status == "answered" else chat.choose(0)).rows


def big(extra_header="", extra="", last=""):
    lines = (f"{n},Town {n % 7},2024-01-{n % 28 + 1:02},{n % 90}.5{extra}" for n in range(1, 9001))
    return "\n".join([HEADER + extra_header, *lines]) + "\n" + last


def cached():
    return sorted(path for path in cache.folder().glob("*") if path.is_file())


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN, None),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), None),
        (CLEAN.replace("\n", "\r"), None),
        (CLEAN.replace(",", "\t"), None),
        (CLEAN.replace(",", ", "), None),
        (CLEAN.replace("\n", ",\n") + ",,,,\n\n", None),
        (CLEAN.replace("\n2", "\n\n2"), None),
        (EUROPEAN, None),
        (EUROPEAN.replace("1200", "1.200"), None),
        (EUROPEAN.replace("1200", "1\u00a0200"), None),
        ("sep=;\n" + EUROPEAN, None),
        ("Sales, 2024\nBy Lee, Ann\n" + EUROPEAN, "left out rows 1 and 2, above the header"),
        ("Sales report\n\n" + EUROPEAN, "left out row 1, above the header"),
        ("Sales,,,\nas of,2024-04-01,,\n" + CLEAN, "left out rows 1 and 2, above the header"),
        ("Details,,,Figures\n" + CLEAN, "left out row 1, above the header"),
        (CLEAN.replace("\n", "\n,,,EUR\n", 1), "left out row 2, as a row of units"),
        (CLEAN + "Total,,,1238.75\n", "left out row 5, as a total of other rows"),
        (CLEAN + ",,,1238.75\n", "left out row 5, as a total of other rows"),
        (
            CLEAN.replace("\n3", "\n,Subtotal,,1230.75\n3"),
            "left out row 4, as a total of other rows",
        ),
        (CLEAN.replace("\n3", f"\n{HEADER}\n3"), "left out row 4, as a repeat of the header"),
        (CLEAN + "\nSource: the till\n", "left out row 6, as a note or a heading"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_answer(write, text, note):
    with nldb.connect(write(text)) as database:
        assert stored(database) == ROWS
        answer = database.ask(COUNT)
        assert (answer.rows, answer.notes) == ([(3,)], [f"sales.csv: {note}."] if note else [])


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (CLEAN, "cp1252", "not UTF-8"),
        (CLEAN, "utf-16", "not UTF-8"),
        (CLEAN.replace("ö", "o"), "utf-16-le", "not UTF-8"),
        ("", "utf-8", "it is empty"),
        ("\n".join(LINES), "utf-8", "row 1 holds data"),
        (CLEAN + "4,Paris, France,2024-04-01,5\n", "utf-8", "row 5 has 5 cells"),
        (CLEAN.replace("Lyon", '"Lyon'), "utf-8", "quotation mark"),
        (CLEAN + "\ntown,mayor,since,party\n", "utf-8", "row 6 looks like the header of a second"),
        ("town;weight\nLyon;1.250\nNice;3\n", "utf-8", "whether 1.250 in the column weight"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_cause(write, text, encoding, cause):
    with pytest.raises(nldb.DatabaseError, match=cause):
        nldb.connect(write(text, encoding=encoding))


def test_semicolons_inside_the_cells_of_every_row_separate_nothing(write):
    with nldb.connect(write("town,tags\n" + "Lyon,old;big\n" * 30)) as database:
        assert stored(database) == [("Lyon", "old;big")] * 30


def test_other_columns_settle_whether_a_point_is_for_thousands(write):
    with nldb.connect(write("town;units;price\nLyon;1.250;2,50 €\nNice;3;1,25 €\n")) as database:
        assert first_rows(database, "total units") == [(1253,)]
        assert first_rows(database, "highest price") == [(2.5,)]


@pytest.mark.parametrize("loss", ["(8.10)", "8.10-", "\u22128.10", "($8.10)"])
def test_an_accountants_minus_counts(write, loss):
    with nldb.connect(write(CLEAN.replace("8.00", loss))) as database:
        assert database.ask(TOTAL).rows == [(pytest.approx(1222.65),)]


def test_totals_and_repeated_headers_are_found_deep_in_a_file(write):
    text = big(last=f"{HEADER}\n9001,Lyon,2024-01-01,1\nTOTAL,,,5\n")
    with nldb.connect(write(text)) as database:
        answer = database.ask(COUNT)
    assert (answer.rows, len(answer.notes)) == ([(9001,)], 2)


def test_a_last_row_called_total_stays_unless_it_adds_up(write):
    firms = "firm,revenue\nShell,300\nBP,200\nTotal,{}\n"
    with nldb.connect(write(firms.format(180))) as database:
        assert stored(database)[-1] == ("Total", 180)
        assert "kept row 4" in database.ask(COUNT).notes[-1]
    with nldb.connect(write(firms.format(500))) as database:
        assert stored(database) == [("Shell", 300), ("BP", 200)]


def test_odd_headers_and_short_rows_lose_no_cell(write):
    with nldb.connect(write(",town,amount,amount\n0,Lyon,1,2\n1,Nice,3,4\n2,Metz,5\n")) as database:
        assert stored(database) == [(0, "Lyon", 1, 2), (1, "Nice", 3, 4), (2, "Metz", 5, None)]
        assert database.ask(COUNT).notes == [
            "sales.csv: read the cells missing from row 4 as empty.",
            "sales.csv: another column is headed amount too, and is called amount 2.",
        ]


def test_cells_stay_as_written(write):
    text = "name,agent,version,card\nAda,007,1.10,4000123412341234567\nBo,12,1.1,5\n"
    with nldb.connect(write(text, "spies.csv")) as database:
        assert stored(database, "spies") == [
            ("Ada", "007", "1.10", "4000123412341234567"),
            ("Bo", "12", "1.1", "5"),
        ]
        assert first_rows(database, "what is the version of Ada")[0][-1] == "1.10"
        assert first_rows(database, "how many spies have version 1.10") == [(1,)]


def test_the_last_row_has_a_say_in_a_columns_type(write):
    with nldb.connect(write(big(last="0042,Town 1,2024-01-01,7.5\n"))) as database:
        rows = stored(database)
    assert (len(rows), rows[0][0], rows[-1][0]) == (9001, "1", "0042")


def test_a_folder_answers_as_its_data_does_in_sqlite(sample_shop):
    with nldb.connect(SHOP, today=SAMPLES["shop"].today) as folder:
        for question in (
            "how many customers are in Brazil",
            "number of orders by year",
            "top 3 customers by number of orders",
            "average price of products by category",
            "how many products are discontinued",
            "how many orders were placed last month",
        ):
            assert first_rows(folder, question) == first_rows(sample_shop, question), question


def test_several_files_are_linked(cli):
    files = ["--db", SHOP / "orders.csv", "--db", SHOP / "customers.csv"]
    question = "how many orders do customers in Brazil have"
    done = cli("ask", question, *files, "--reading", 1)
    assert done.exit_code == 0
    assert done.stdout == cli("ask", question, "--reading", 1).stdout


def test_sources_that_do_not_go_together(write, products_file, tmp_path):
    with pytest.raises(nldb.UsageError, match="asked by itself"):
        nldb.connect([write(CLEAN), products_file([])])
    with pytest.raises(nldb.DatabaseError, match="would be one table"):
        nldb.connect([write(CLEAN), write(CLEAN, "Sales.tsv")])
    with pytest.raises(nldb.DatabaseError, match="no file at"):
        nldb.connect(tmp_path / "missing.csv")
    with pytest.raises(nldb.UsageError, match="DataFrame"):
        nldb.connect(42)


def test_a_path_in_the_environment_may_hold_spaces(write, cli, monkeypatch):
    monkeypatch.setenv("NLDB_DB", str(write(CLEAN, "big sales.csv")))
    assert cli("ask", TOTAL, "--format", "csv").stdout.split()[-1] == "1238.75"


@pytest.mark.parametrize("text", [CLEAN, big().replace("Town 1", "Lyon")], ids=["small", "big"])
def test_an_edit_is_noticed(write, text):
    with nldb.connect(write(text)) as database:
        chat, (count,) = database.conversation(), database.ask(COUNT).rows[0]
        chat.ask("how many sales are in Lyon")
        write(text + "9999,Zagreb,2024-05-01,1.5\n")
        assert chat.ask("what about Zagreb").rows == [(1,)]
        assert database.ask(COUNT).rows == [(count + 1,)]


def test_a_file_added_to_a_folder_is_noticed(write, tmp_path):
    write(CLEAN), write("a lock", "~$sales.xlsx"), write("about", "README.md")
    with nldb.connect(tmp_path) as database:
        write("name,age\nRex,3\nTom,5\n", "pets.csv")
        assert database.ask("how many pets are there").rows == [(2,)]


def test_the_file_is_never_written(write, cli, tmp_path):
    path = write(CLEAN)
    for source in (path, tmp_path):
        done = cli("ask", TOTAL, "--db", source, "--output", path)
        assert (done.exit_code, "only reads" in done.stderr) == (1, True)
    refused = pytest.raises(Exception, match="readonly")
    with nldb.connect(path) as database, database.engine.connect() as connection, refused:
        connection.exec_driver_sql("DELETE FROM sales")
    assert (list(tmp_path.iterdir()), path.read_text("utf-8")) == ([path], CLEAN)


def test_the_domain_file_beside_it_is_found_and_hides_in_a_folder_too(write, cli, tmp_path):
    path = write(CLEAN)
    assert cli("init", "--db", path).exit_code == 0
    assert (tmp_path / "sales.nldb.yaml").exists()
    write("version: 1\nhide: [sales.town]\ntables:\n  sales: [gizmo]\n", "sales.nldb.yaml")
    for source in (path, tmp_path):
        with nldb.connect(source) as database:
            assert database.ask("how many gizmos are there").rows == [(3,)]
            assert database.ask("sales in Lyon").status != "answered"


def test_printed_sql_says_what_it_runs_on(write, cli):
    sql = cli("ask", COUNT, "--db", write(CLEAN), "--sql").stdout
    assert sql.startswith("-- Runs in SQLite, on nldb's copy of sales.csv\nSELECT")
    with nldb.connect(write(CLEAN)) as database, database.engine.connect() as connection:
        assert connection.exec_driver_sql(sql).all() == [(3,)]


def test_a_big_files_copy_is_private_reused_pruned_and_cleared(write, cli):
    path, steps = write("Report\n" + big()), []
    nldb.connect(path, progress=lambda *step: steps.append(step[2])).close()
    assert "sales.csv: 9,000 rows" in steps
    first = {file: file.stat().st_mtime_ns for file in cached()}
    assert ".copy" in {file.suffix for file in first}
    assert {stat.S_IMODE(file.stat().st_mode) for file in first} == {0o600}
    with nldb.connect(path) as database:
        assert "left out row 1" in database.ask(COUNT).notes[0]
        assert first.items() <= {file: file.stat().st_mtime_ns for file in cached()}.items()
        assert (cli("clear-cache").exit_code, cached()) == (0, [])
        assert database.ask(COUNT).rows == [(9000,)]
    path.unlink()
    nldb.connect(write(CLEAN, "other.csv")).close()
    assert {file.suffix for file in cached()}.isdisjoint({".copy", ".note", ".index", ".domain"})


@pytest.mark.parametrize(
    ("column", "value", "hide"),
    [
        ("nickname", "Zanzibar", "hide: [Sales.nickname]"),
        ("nickname", "Zanzibar", 'hide: ["*.nick*"]'),
        ("nickname", "Zanzibar", "keep: [sales.id, sales.amount]"),
        ("password", "Zanzibar", ""),
        ("x", "xoxb-1Zanzibar", ""),
    ],
)
def test_nothing_hidden_or_secret_stays_in_the_cache(write, column, value, hide):
    path = write(big(f",{column}", f",{value}"))
    nldb.connect(path).close()
    write(f"version: 1\n{hide}\n", "sales.nldb.yaml")
    with nldb.connect(path) as database:
        assert database.ask(TOTAL).rows == [(405_000,)]
    assert [file for file in cached() if b"Zanzibar" in file.read_bytes()] == []


def test_a_cache_that_cannot_be_written_is_done_without(write, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("", "not a folder")))
    with nldb.connect(write(big())) as database:
        assert database.ask(COUNT).rows == [(9000,)]


def test_a_workbook_has_a_table_for_each_sheet(tmp_path):
    pytest.importorskip("python_calamine")
    book = pytest.importorskip("openpyxl").Workbook()
    sales, towns, private = book.active, book.create_sheet("Towns"), book.create_sheet("Pay")
    book.create_sheet("Unused")
    rows = [(n, town, dt.date.fromisoformat(day), amount) for n, town, day, amount in ROWS]
    for row in [["Sales"], [], HEADER.split(","), *rows, ["Total", None, None, 1238.75]]:
        sales.append([None, *row])
    for row in [[], ["country", "name", "code"], ["France", "Lyon", "069"], [None, "Nice", "006"]]:
        towns.append([None, *row])
    towns.merge_cells("B3:B4")
    private.append(["name", "salary"])
    private.sheet_state = "hidden"
    book.save(tmp_path / "sales.xlsx")
    with nldb.connect(tmp_path / "sales.xlsx") as database:
        assert stored(database) == ROWS
        assert stored(database, "Towns") == [("France", "Lyon", "069"), ("France", "Nice", "006")]
        assert database.ask(COUNT).notes == [
            "sales.xlsx, sheet Sheet: left out row 1, above the header.",
            "sales.xlsx, sheet Sheet: left out row 7, as a total of other rows.",
            "sales.xlsx, sheet Pay: left out, because the sheet is hidden.",
        ]


def test_an_exported_workbook_is_asked_by_its_files_name(cli, write, tmp_path):
    pytest.importorskip("python_calamine")
    pytest.importorskip("xlsxwriter")
    cli("ask", "list the customers", "--output", tmp_path / "customers.xlsx")
    with nldb.connect(tmp_path / "customers.xlsx") as database:
        assert database.ask("how many customers are there").rows == [(200,)]


def test_parquet(write, tmp_path):
    duckdb = pytest.importorskip("duckdb")
    path = tmp_path / "sales.parquet"
    duckdb.read_csv(str(write(CLEAN))).write_parquet(str(path))
    with nldb.connect(path) as database:
        assert stored(database) == ROWS
    odd = "SELECT ['a'] AS tags, {'n': 1} AS extra, TIMESTAMPTZ '2024-01-05 10:00:00+02' AS sent"
    duckdb.sql(odd).write_parquet(str(path))
    with nldb.connect(path) as database:
        assert stored(database) == [('["a"]', '{"n":1}', "2024-01-05 08:00:00+00")]


def test_json_lines(write):
    records = [dict(zip(HEADER.split(","), row, strict=True)) for row in ROWS]
    records[-1]["paid"] = True
    text = "\n".join(map(json.dumps, records))
    with nldb.connect(write(text + "\n\n", "sales.jsonl")) as database:
        assert stored(database) == [(*ROWS[0], None), (*ROWS[1], None), (*ROWS[2], "true")]
    with pytest.raises(nldb.DatabaseError, match="line 4"):
        nldb.connect(write(text + "\n{", "sales.jsonl"))


@pytest.mark.parametrize(
    ("name", "module", "extra"),
    [("sales.xlsx", "python_calamine", "xlsx"), ("sales.parquet", "duckdb", "parquet")],
)
def test_a_damaged_file_and_a_missing_extra_are_named(write, monkeypatch, name, module, extra):
    pytest.importorskip(module)
    with pytest.raises(nldb.DatabaseError, match=f"Cannot read {name} as"):
        nldb.connect(write(CLEAN, name))
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(nldb.UsageError, match=rf"\[{extra}\]"):
        nldb.connect(write(CLEAN, name))


def test_data_frames(write):
    pandas = pytest.importorskip("pandas")
    sales = pandas.read_csv(write(CLEAN), parse_dates=["sold_on"], index_col="id")
    with nldb.connect(sales) as database:
        assert stored(database, "records") == ROWS
        assert database.ask(TOTAL).rows == [(1238.75,)]
    typed = pandas.DataFrame({"typed": ["2.450", "1.000,25"], "mixed": ["12,5", 1.125]})
    with nldb.connect(typed) as database:
        assert stored(database, "records") == [(2450, "12,5"), (1000.25, "1.125")]
    items = pandas.DataFrame({"sale_id": [1, 1, 2, None], "weight": [0.1, 2, None, 4]})
    with nldb.connect({"sales": sales, "items": items.astype("float32")}) as database:
        assert stored(database, "items") == [(1, 0.1), (1, 2), (2, None), (None, 4)]
        assert first_rows(database, "how many items do sales in Köln have") == [(2,)]
    assert not any(file.suffix == ".copy" for file in cached())
