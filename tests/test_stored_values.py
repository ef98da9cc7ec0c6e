"""Values as people and programs really store them, on each engine."""

import datetime as dt
from contextlib import contextmanager
from decimal import Decimal

import pytest
from engines import ENGINES, scratch_engine
from scripts import scripted

import nldb
from nldb.domain.profile import scan
from nldb.output.records import csv_chunks

ALL = ENGINES[:4]
SERVERS = ALL[1:]


@pytest.fixture
def holding(tmp_path):
    """Opens a database of one table, `name (columns)`, whose rows are given as SQL."""

    @contextmanager
    def holding(engine_name, table, rows, settings=""):
        values = ", ".join(f"({number}, {row})" for number, row in enumerate(rows, 1))
        name, columns = table.split(" (", 1)
        script = f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, {columns};"
        script += f"INSERT INTO {name} VALUES {values}"
        (tmp_path / "a.yaml").write_text(f"version: 1\n{settings}")
        with (
            scratch_engine(engine_name, tmp_path) as engine,
            scripted(engine, script) as url,
            nldb.connect(url, tmp_path / "a.yaml", dt.date(2025, 6, 15)) as database,
        ):
            yield database

    return holding


def answer(database, question):
    """By the first reading, however sure nldb is of it."""
    asked = database.ask(question)
    assert asked.readings, asked.text
    return asked if asked.status == "answered" else database.responder.run(asked)


def cells(database, question, column=-1):
    return [row[column] for row in answer(database, question).rows]


def texts(*values):
    return [f"'{value}'" for value in values]


@pytest.fixture(params=["whole", "sampled"])
def size(request, monkeypatch):
    if request.param == "sampled":
        monkeypatch.setattr(scan, "SAMPLE_ROWS", 2)
        monkeypatch.setattr(scan, "_BATCH", 3)
    return request.param


@pytest.mark.parametrize("name", ALL)
def test_an_odd_cell_among_amounts_is_left_out_and_named(holding, name, size):
    rows = texts(5, 20, 100, "pending")
    with holding(name, "payments (amount VARCHAR(20))", rows) as database:
        assert cells(database, "highest payment amount") == [100]
        total = answer(database, "total amount of payments")
    assert total.rows == [(125,)]
    assert total.notes == ['Left out of amount, as not plainly a number: "pending".']


def test_a_word_in_a_column_of_real_numbers(holding, size):
    with holding("sqlite", "payments (amount REAL)", [5, 20.5, 100, "'pending'"]) as database:
        assert cells(database, "highest payment amount") == [100]
        assert cells(database, "how many payments have amount pending") == [1]


def test_the_note_names_just_what_is_left_out(holding):
    rows = texts("1,000", "2,000", "3", "4", "5", "06", "1,5")
    with holding("sqlite", "payments (amount TEXT)", rows) as database:
        total = answer(database, "total amount of payments")
    assert (total.rows, total.notes[0].endswith(': "1,5".')) == ([(3018,)], True)


def test_zero_dates_do_not_make_a_column_text(holding):
    rows = texts("0000-00-00", "2023-01-01")
    with holding("sqlite", "orders (order_date TEXT)", rows) as database:
        assert cells(database, "how many orders before 2024") == [1]


def test_codes_that_are_mostly_digits_stay_text(holding):
    with holding("sqlite", "shirts (size TEXT)", texts(8, 10, 12, 14, "XL")) as database:
        assert "XL" in cells(database, "list the sizes of all shirts")


def test_settings_that_are_mostly_digits_stay_text(holding):
    with holding("sqlite", "options (value TEXT)", texts(8, 10, 12, "dark")) as database:
        assert "dark" in cells(database, "list the values of all options")


@pytest.mark.parametrize("name", ALL)
def test_an_odd_date_is_read_if_it_can_be(holding, name):
    days = [f"2023-01-{day:02}" for day in range(1, 10)]
    rows = texts("03/15/2023", "1 May 2023", "soon", "0000-00-00", *days)
    with holding(name, "orders (order_date VARCHAR(20))", rows) as database:
        counted = answer(database, "how many orders have an order date in 2023")
        assert cells(database, "how many orders have an order date in March 2023") == [1]
        assert cells(database, "how many orders have an order date before 2023") == [0]
        assert cells(database, "the most recent order", 0) == [2]
    assert counted.rows == [(11,)]
    assert '"0000-00-00" and "soon"' in counted.notes[0]


def test_an_odd_date_that_could_be_either_of_two_is_left_out(holding):
    rows = texts("03/04/2023", "2023-01-01", "2023-01-02")
    with holding("sqlite", "orders (order_date TEXT)", rows) as database:
        counted = answer(database, "how many orders in 2023")
    assert (counted.rows, "03/04/2023" in counted.notes[0]) == ([(2,)], True)


@pytest.mark.parametrize("name", SERVERS)
def test_an_odd_date_beyond_the_sample_is_left_out(holding, name, monkeypatch):
    monkeypatch.setattr(scan, "SAMPLE_ROWS", 2)
    rows = texts("2023-01-01", "2023-02-01", "2023-01-05", "soon")
    with holding(name, "orders (order_date VARCHAR(20))", rows) as database:
        latest = answer(database, "the most recent order")
    assert ([row[0] for row in latest.rows], '"soon"' in latest.notes[0]) == ([2], True)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(
    "times",
    [
        ("2025-03-01T23:00:00+09:00", "2025-03-01T18:00-05:00", "2025-03-01T22:59:59.5Z"),
        ("2025-03-01 23:00:00+09", "2025-03-01 18:00:00-0530", "2025-03-01 23:29:00 UTC"),
        ("2025-03-01T08:00:00", "2025-03-01 09:00:00", "2025-03-01T07:00:00"),
    ],
)
def test_times_are_ordered_as_instants(holding, name, times):
    with holding(name, "calls (created_at VARCHAR(40))", texts(*times)) as database:
        assert cells(database, "the most recent call", 0) == [2]


def test_an_offset_late_in_a_big_table_is_seen(holding, size):
    times = [f"2025-03-01T0{hour}:00:00+00:00" for hour in (1, 2, 9)] + [
        "2025-03-01T05:00:00-08:00"
    ]
    with holding("sqlite", "calls (created_at TEXT)", texts(*times)) as database:
        assert cells(database, "the most recent call", 0) == [4]


LENGTH = "definitions:\n  zorb: = hours(shifts.started_at, shifts.ended_at)"


@pytest.mark.parametrize("name", ALL)
def test_a_duration_counts_offsets(holding, name):
    table = "shifts (started_at VARCHAR(40), ended_at VARCHAR(40))"
    rows = ["'2025-03-01T18:00-05:00', '2025-03-02T06:00+00:00'"]
    with holding(name, table, rows, LENGTH) as database:
        assert cells(database, "total zorb") == [7]


@pytest.mark.parametrize("name", ["postgres", "duckdb"])
def test_a_duration_over_a_clock_change(holding, name, monkeypatch):
    monkeypatch.setenv("PGTZ", "America/New_York")
    table = "shifts (started_at TIMESTAMPTZ, ended_at TIMESTAMPTZ)"
    rows = ["'2025-03-08 22:00:00-05', '2025-03-09 06:00:00-04'"]
    with holding(name, table, rows, LENGTH) as database:
        assert cells(database, "total zorb") == [7]


# Just before and after midnight in Berlin, in winter and in summer.
INSTANTS = ("2025-01-31 22:30", "2025-01-31 23:30", "2025-05-31 21:30", "2025-05-31 22:30")
SECONDS = [int(dt.datetime.fromisoformat(f"{it}Z").timestamp()) for it in INSTANTS]


@pytest.mark.parametrize(
    ("name", "kind", "rows"),
    [
        *((name, "VARCHAR(40)", texts(*(f"{it}:00Z" for it in INSTANTS))) for name in ALL),
        *((name, "BIGINT", SECONDS) for name in ALL),
        ("sqlite", "BIGINT", [1000 * seconds for seconds in SECONDS]),
        ("postgres", "TIMESTAMPTZ", texts(*(f"{it}:00+00" for it in INSTANTS))),
        ("mysql", "TIMESTAMP", [f"from_unixtime({seconds})" for seconds in SECONDS]),
        ("duckdb", "TIMESTAMPTZ", texts(*(f"{it}:00+00" for it in INSTANTS))),
    ],
)
def test_days_begin_in_the_time_zone(holding, name, kind, rows):
    with holding(name, f"calls (created_at {kind})", rows, "time_zone: Europe/Berlin") as database:
        in_june = answer(database, "how many calls in June 2025")
        by_month = answer(database, "number of calls by month").rows
    assert (in_june.rows, in_june.notes) == ([(1,)], ["Days begin at midnight in Europe/Berlin."])
    assert [month for month, count in by_month if count] == [f"2025-0{n}" for n in (1, 2, 5, 6)]


def test_with_no_time_zone_a_day_is_as_written(holding):
    rows = texts("2025-06-01T00:30:00+02:00", "2025-05-31T23:30:00+02:00")
    with holding("sqlite", "calls (created_at TEXT)", rows) as database:
        in_june = answer(database, "how many calls in June 2025")
    assert (in_june.rows, "as it is written" in in_june.notes[0]) == ([(1,)], True)


def test_an_unknown_time_zone_is_refused(holding):
    with (
        pytest.raises(nldb.DomainFileError, match="Did you mean 'Europe/Berlin'"),
        holding("sqlite", "calls (cost INT)", [1], "time_zone: Europe/Berln"),
    ):
        pass


@pytest.mark.parametrize("name", SERVERS)
def test_a_decimal_keeps_its_digits(holding, name):
    rows = ["12345678901234567.89", "0.01", "0.01"]
    with holding(name, "payments (amount DECIMAL(20, 2))", rows) as database:
        total = answer(database, "total amount of payments")
        assert cells(database, "lowest amount of payments")[0] == 0.01
        assert type(cells(database, "average amount of payments")[0]) is float
    assert total.rows == [(Decimal("12345678901234567.91"),)]
    assert "12,345,678,901,234,567.91" in total.text
    assert total.to_dict()["rows"] == [["12345678901234567.91"]]
    assert "".join(csv_chunks(["sum"], total.rows)).split() == ["sum", "12345678901234567.91"]


@pytest.mark.parametrize("name", ["postgres", "duckdb"])
def test_single_floats_add_up(holding, name):
    with holding(name, "payments (amount REAL)", [19.99] * 3000) as database:
        assert cells(database, "total amount of payments") == [pytest.approx(59_970, abs=1e-6)]


@pytest.mark.parametrize("name", ALL)
def test_whole_numbers_do_not_overflow(holding, name):
    kind = {"mysql": "INT UNSIGNED", "duckdb": "UINTEGER"}.get(name, "INTEGER")
    defined = "definitions:\n  zorb: = sales.price * sales.quantity\n"
    defined += "  quib: = sales.quantity - sales.price"
    table = f"sales (price {kind}, quantity {kind})"
    with holding(name, table, ["2000000, 30000"], defined) as database:
        assert cells(database, "total zorb") == [60_000_000_000]
        assert cells(database, "total quib") == [-1_970_000]


@pytest.mark.parametrize("name", ["postgres", "duckdb"])
def test_nan_is_missing(holding, name, size):
    with holding(name, "payments (amount FLOAT8)", [5, 150, 7, "'NaN'"]) as database:
        assert cells(database, "how many payments have an amount over 100") == [1]
        assert cells(database, "total amount of payments") == [162]


def test_a_zero_date_is_missing(holding, size):
    rows = texts("2023-01-01", "2024-01-01", "2024-02-01", "0000-00-00")
    with holding("mysql", "orders (order_date DATE)", rows) as database:
        assert cells(database, "how many orders before 2024") == [1]
        assert cells(database, "how many orders have no order date") == [1]
        assert cells(database, "the earliest order", 0) == [1]


def test_julian_days_are_dates(holding):
    rows = [f"julianday('{day}')" for day in ("2023-12-31", "2024-01-01", "2024-03-15")]
    with holding("sqlite", "orders (order_date DATE)", rows) as database:
        assert cells(database, "how many orders in 2024") == [2]
        assert "2024-03-15" in answer(database, "the most recent order").rows[0]


@pytest.mark.parametrize("name", ALL)
def test_odd_white_space_makes_no_other_value(holding, name):
    cities = ("New York", "New York\r", "\tNew York", "New\u00a0York", "Oslo")
    rows = [f"'{city}', '{size}\r'" for size, city in enumerate(cities, 8)]
    with holding(name, "shops (city VARCHAR(20), price VARCHAR(9))", rows) as database:
        assert cells(database, "how many shops are in New York") == [4]
        by_city = answer(database, "number of shops by city").rows
        assert cells(database, "highest price of shops") == [12]
    assert sorted(by_city) == [("New York", 4), ("Oslo", 1)]


def test_latin1_text_matches_itself(holding):
    cities = ("München".encode("latin-1"), "München".encode(), "Köln".encode("latin-1"), b"Oslo")
    rows = [f"CAST(x'{city.hex()}' AS TEXT)" for city in cities]
    with holding("sqlite", "shops (city TEXT)", rows) as database:
        assert cells(database, "how many shops are in München") == [2]
        assert cells(database, "how many shops have a city containing 'öl'") == [1]
        assert "Köln" in cells(database, "list the cities of all shops")
