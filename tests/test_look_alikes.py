"""Ordinary columns that resemble a convention which nldb knows, and must be left as they are."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

import nldb
from nldb.domain.model import Kind

ROWS = range(60)
MONTHS = [100 * year + month for year in range(2020, 2024) for month in range(1, 13)]
TAGS = [f"T{n:03}" for n in ROWS]


@pytest.fixture
def table(tmp_path):
    """A one-table database. Each column's cells repeat to fill the rows."""
    with ExitStack() as opened:

        def table(columns, name="records", rows=ROWS):
            path = tmp_path / "book1.sqlite"
            cells = [[cells[n % len(cells)] for cells in columns.values()] for n in rows]
            with closing(sqlite3.connect(path)) as connection, connection:
                headers = ", ".join(f'"{header}"' for header in columns)
                connection.execute(f'CREATE TABLE "{name}" ({headers})')
                slots = ", ".join("?" * len(columns))
                connection.executemany(f'INSERT INTO "{name}" VALUES ({slots})', cells)
            return opened.enter_context(nldb.connect(path))

        yield table


def columns_of(database):
    return {a.column: a for a in database.domain.entities[0].attributes}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Event", ["Marathon 2019", "Decathlon 2020"]),
        ("Class", ["2019 Junior", "2020 Novice"]),
        ("Period", ["Jan 15", "Jan 31", "Feb 15", "Feb 28"]),
        ("Month and Day", ["Mar-14", "Apr-15"]),
        ("Period", [*MONTHS, *MONTHS[:11], 202413]),
        ("Blend", ["10-10-10", "20-10-10", "15-5-10"]),
        ("Date", [f"{year}/{month:02}/01" for year in (23, 24) for month in range(1, 13)]),
        ("Date Key", [40001, 40002, 40003]),
        ("Balance at Date", [41000, 45500, 52000]),
        ("Date", [20089, 20120, 20148]),  # days since 1970
    ],
)
def test_what_is_no_date(table, header, cells):
    columns = columns_of(table({header: cells, "Fee": ROWS}))
    assert {column: a.is_temporal for column, a in columns.items()} == {header: False, "Fee": False}


@pytest.mark.parametrize(
    ("header", "years", "ends"),
    [
        ("Date Built", range(48, 76), (1948, 1975)),
        ("Date of Birth", range(24, 66), (1924, 1965)),
        ("Maturity Date", range(25, 66), (2025, 2065)),
        ("Date", [97, 98, 99, 0, 1], (1997, 2001)),
    ],
)
def test_a_run_of_short_years_is_not_cut_in_two(table, header, years, ends):
    database = table({header: [f"13/{1 + y % 12}/{y:02}" for y in years], "Fee": ROWS})
    date = database.domain.entities[0].default_date
    assert (date.low, date.high) == ends


def test_a_rare_date_in_full_is_kept_among_short_ones(table):
    days = [f"{day}/{month}/23" for month in (1, 3, 5, 7) for day in range(1, 29)]
    cells = {"Date": [*days, *days, "15/6/2024"], "Fee": [5]}
    assert table(cells, rows=range(225)).ask("total fee in 2024").rows == [(5,)]


def test_a_numbered_day_keeps_its_time(table):
    database = table({"Date": [45385.25, 45385.75], "Fee": ROWS})
    assert sorted(database.domain.entities[0].default_date.held) == [
        "2024-04-03 06:00:00",
        "2024-04-03 18:00:00",
    ]


def test_the_quarters_of_a_game_are_not_those_of_the_year(table):
    cells = {"Year": [2022, 2023, 2024], "Quarter": [1, 2, 3, 4], "Yards": ROWS}
    assert list(columns_of(table(cells, "plays"))) == list(cells)


@pytest.mark.parametrize(
    "headers",
    [
        ["Jan-08", "Jan-15", "Jan-22", "Feb-05", "Mar-04"],
        ["Mar-11", "Mar-12", "Mar-13", "Mar-14"],
        ["15-Jan-24", "15-Feb-24", "15-Mar-24"],
        [f"q{n}_2020" for n in range(1, 8)],
        [f"sales_{year}_{month}" for year in (2009, 2010, 2011) for month in (10, 11, 12)],
    ],
)
def test_headers_that_are_not_the_periods_they_resemble(table, headers):
    database = table({"Team": TAGS, **dict.fromkeys(headers, ROWS)})
    held = {str(v) for e in database.domain.entities[1:] for v in e.attributes[1].held}
    assert held <= {"2009", "2010", "2011"}


def test_a_change_between_two_years_is_no_year(table):
    headers = ["pop_2018", "pop_2019", "pop_2020", "change_2019_2020"]
    wide, long = table({"Town": TAGS, **dict.fromkeys(headers, ROWS)}).domain.entities
    assert sorted(long.attributes[1].held) == [2018, 2019, 2020]
    assert wide.attributes[-1].column == "change_2019_2020"


@pytest.mark.parametrize(("header", "odd"), [("Year", "2019-"), ("Score", "2-"), ("Count", "(3)")])
def test_only_an_account_writes_a_negative_so(table, header, odd):
    cells = [*map(str, range(2010, 2019) if header == "Year" else range(5, 14)), odd]
    assert columns_of(table({header: cells}))[header].odd_cells == {odd: None}


def test_a_whole_amount_in_brackets_is_negative(table):
    amount = columns_of(table({"Amount": ["15", "25", "30", "8", "(12)"]}))["Amount"]
    assert amount.odd_cells == {"(12)": "-12"}


def test_a_minus_one_that_is_a_number(table):
    headers = ["Temperature", "Floor", "Sentiment", "Vote", "Handicap"]
    columns = columns_of(table({header: [-1, 0] for header in headers}))
    assert not any(column.kind is Kind.FLAG for column in columns.values())


def test_metres_and_kelvins_are_no_magnitudes(table):
    headers = ["Cables (m)", "Elevations (m)", "Temperatures (K)"]
    columns = columns_of(table(dict.fromkeys(headers, ROWS)))
    assert [column.words[-1] for column in columns.values()] == ["m", "m", "k"]


def test_the_sides_of_a_box_are_no_results(table):
    columns = columns_of(table({"Name": TAGS, "W": ROWS, "L": ROWS, "D": ROWS}, "boxes"))
    assert not any(column.is_tally for column in columns.values())


def test_the_results_of_a_team_need_no_other_column(table):
    columns = columns_of(table({"Team": TAGS, "W": ROWS, "L": ROWS, "D": ROWS}))
    assert columns["D"].name == "draws"


@pytest.mark.parametrize(
    "cells",
    [
        {"Year": [2022, 2023], "Level": ["Low", "Mid", "Top"], "Number": range(10, 90, 2)},
        {"Year": range(2005, 2025), "Level": ["Low", "Mid", "Top"], "Number": range(1, 61)},
    ],
)
def test_a_last_number_that_counts_nothing(table, cells):
    assert columns_of(table(cells))["Number"].kind is not Kind.MEASURE


@pytest.mark.parametrize("figure", ["Postage", "Fare", "Distance"])
def test_what_each_row_incurs_is_added_for_each(table, figure):
    cells = {"Town": ["Ash", "Elm", "Oak", "Yew"], figure: [2, 3, 5, 10], "Weight": ROWS}
    cells["Population"] = [400, 550, 700, 900]
    assert table(cells, "deliveries").ask(f"total {figure.lower()}").rows == [(300,)]
