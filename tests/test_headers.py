"""What a sheet's headers, cells and file name say of its columns and its rows."""

import datetime as dt
import sqlite3
from contextlib import ExitStack, closing

import pytest

import nldb
from nldb.domain.model import Kind

ROWS = range(60)


@pytest.fixture
def sheet(tmp_path):
    """The entities of a one-table database. Each column's cells repeat to fill the rows."""
    with ExitStack() as opened:

        def sheet(columns, table="Sheet1", file="book1"):
            path = tmp_path / f"{file}.sqlite"
            rows = [[cells[n % len(cells)] for cells in columns.values()] for n in ROWS]
            with closing(sqlite3.connect(path)) as connection, connection:
                headers = ", ".join(f'"{header}"' for header in columns)
                connection.execute(f'CREATE TABLE "{table}" ({headers})')
                slots = ", ".join("?" * len(columns))
                connection.executemany(f'INSERT INTO "{table}" VALUES ({slots})', rows)
            return opened.enter_context(nldb.connect(path)).domain.entities

        yield sheet


def by_header(entities):
    return {a.column: a for entity in entities for a in entity.attributes}


NAMES = {
    "Est £": "estimated cost",
    "Awarded ($)": "awarded amount",
    "Fee (GBP)": "fee",
    "Cost ($)": "cost dollar",
    "Cost (€)": "cost euro",
    "£/kg": "price per kg",
    "Price/btl": "price per bottle",
    "Month/Year": "month year",
    "Rate p/n": "rate per night",
    "rent_sqm": "rent per sqm",
    "Rating (1-5)": "rating",
    "Children (0-5)": "children 0 5",
    "Score /100": "score",
    "of which VAT": "vat",
    "Total (inc VAT)": "total including vat",
    "No. attending": "number attending",
    "YouTube Plays": "youtube plays",
    "Topic(s)": "topics",
    "Easting": "easting",
}


def test_headers_are_read_as_people_say_them(sheet):
    columns = by_header(sheet({header: [2.5, 7, 9] for header in NAMES}))
    assert {header: columns[header].name for header in NAMES} == NAMES
    assert columns["Fee (GBP)"].unit == "pound sterling"
    assert columns["rent_sqm"].unit is None


@pytest.mark.parametrize(("other", "name"), [("Mileage", "registration"), ("Sales", "region")])
def test_other_columns_settle_an_abbreviation(sheet, other, name):
    assert by_header(sheet({"Reg": ["A", "B"], other: ROWS}))["Reg"].name == name


def test_a_slash_gives_two_names_unless_it_lists_the_values(sheet):
    columns = by_header(sheet({"Town/City": ["Hull", "Ely"], "Cash/Card": ["Cash", "Card"]}))
    assert {("town",), ("city",)} <= set(columns["Town/City"].synonyms)
    assert ("cash",) not in columns["Cash/Card"].synonyms


def test_ticks_and_minus_one_are_yes(sheet):
    cells = {"Insured": [-1, 0, 0], "Key Holder": ["x", None, "X"], "Rank Change": [-1, 0]}
    columns = by_header(sheet(cells))
    assert columns["Insured"].true_values == (-1,)
    assert set(columns["Key Holder"].true_values) == {"x", "X"}
    assert columns["Rank Change"].kind is Kind.MEASURE


def test_a_last_column_called_number_is_a_count(sheet):
    cells = {"Year": range(2005, 2025), "Level": ["Low", "Mid", "Top"], "Number": range(10, 50)}
    assert by_header(sheet(cells))["Number"].kind is Kind.MEASURE


DAYS = [f"2024-03-{day:02}" for day in range(1, 29)]
TAGS = [f"T{n:03}" for n in ROWS]


@pytest.mark.parametrize(
    ("table", "file", "columns", "name"),
    [
        ("Sheet1", "book1", {"Tag No": TAGS, "Girth": ROWS, "Height": ROWS}, "tree"),
        ("Sheet1", "boatregister", {"Ref": TAGS, "Length": ROWS}, "boat"),
        ("raw_export", "repairs_2024", {"Date": DAYS, "Cost": ROWS}, "repair"),
        ("Log", "book1", {"Date of Visit": DAYS, "Cost": ROWS}, "visit"),
        ("Asset Register", "book1", {"Asset Tag": TAGS, "Cost": ROWS}, "asset"),
        ("Sheet1", "acme", {"Ref": TAGS, "Length": ROWS}, "row"),
        ("Sheet1", "meals", {"Date": DAYS, "Meals Served": ROWS}, "row"),
        ("Sheet1", "book1", {"Make": ["A", "B"], "Model": ["C", "D"], "Mileage": ROWS}, "row"),
    ],
)
def test_what_the_rows_of_a_nameless_sheet_are(sheet, table, file, columns, name):
    assert sheet(columns, table, file)[0].name == name


@pytest.mark.parametrize(
    ("figure", "tables"), [("Capacity", ["reading", "lake"]), ("Day Fee", ["reading"])]
)
def test_a_place_with_figures_of_its_own_is_a_thing(sheet, figure, tables):
    cells = {"Lake": ["Ash", "Elm", "Oak", "Yew"], figure: [40, 55, 70, 90], "Depth": ROWS}
    assert [entity.name for entity in sheet(cells, "readings")] == tables


def test_a_common_name_is_that_of_a_species(sheet):
    names = {"Common Name": TAGS[:10], "Family": [f"F{n % 4}" for n in range(10)], "Seen": ROWS}
    assert sheet(names, "counts")[1].name == "species"


@pytest.mark.parametrize(
    "months",
    [
        ["Dec-23", "Jan-24"],
        ["December 2023", "January 2024"],
        ["2023 DEC", "2024 JAN"],
        ["12/2023", "01/2024"],
        [202312, 202401],
    ],
)
def test_a_month_is_a_date_however_it_is_written(sheet, months):
    (entity,) = sheet({"Month": months, "Visits": ROWS})
    assert sorted(entity.default_date.held) == ["2023-12-01", "2024-01-01"]


def test_a_sheet_keeps_its_period_when_a_thing_takes_its_date(sheet):
    cells = {
        "Month": [f"2025-0{1 + n // 10}" for n in ROWS],
        "Video ID": TAGS[:10],
        "Published": DAYS[:10],
        "Views": ROWS,
    }
    rows, videos = sheet(cells, "stats")
    assert (rows.default_date.period, videos.default_date.column) == ("month", "Published")


def test_the_tables_of_a_release_share_their_things_and_years(tmp_path):
    path = tmp_path / "polls.sqlite"
    wards = [(2000 + 4 * (n // 10), f"W{n % 10}", f"Ward {'ABCDEFGHIJ'[n % 10]}") for n in ROWS]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE elections (year, winner)")
        connection.executemany("INSERT INTO elections VALUES (?, 'Blue')", {w[:1] for w in wards})
        for table, rows in (("turnouts", wards), ("votes", wards * 2)):
            connection.execute(f"CREATE TABLE {table} (year, ward_code, ward_name)")
            connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
    with nldb.connect(path) as database:
        links = {(link.child.table, link.parent.table) for link in database.domain.links}
    assert links == {
        (one, other) for one in ("turnouts", "votes") for other in ("ward", "elections")
    }


@pytest.mark.parametrize(
    "cells",
    [
        ["28/11/23", "3/4/24", None],
        ["11/28/23", "4/3/24", ""],
        ["28-Nov-23", "3-Apr-24"],
        ["Tuesday, 28 November 2023", "Wednesday, 3 April 2024"],
        [45258, 45385],
    ],
)
def test_dates_as_spreadsheets_leave_them(tmp_path, cells):
    path = tmp_path / "jobs.sqlite"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE jobs (date, fee)")
        connection.executemany(
            "INSERT INTO jobs VALUES (?, ?)", zip(cells, (5, 7, 9), strict=False)
        )
    with nldb.connect(path) as database:
        assert database.ask("total fee in April 2024").rows == [(7,)]


def test_a_year_in_front_is_not_taken_for_a_day(sheet):
    (entity,) = sheet({"Date": [f"24/03/{day:02}" for day in range(1, 29)], "Fee": ROWS})
    assert entity.default_date is None


def test_an_amount_in_brackets_is_negative(sheet):
    amounts = by_header(sheet({"Amount": ["1.50", "2.50", "30.00", "8.25", "(1,200.00)"]}))
    assert amounts["Amount"].odd_cells == {"(1,200.00)": "-1200.00"}


def test_a_year_and_a_quarter_make_a_date(sheet):
    (entity,) = sheet({"Year": [2023, 2024], "Qtr": ["Q4", "Q2"], "Starts": ROWS})
    assert sorted(entity.default_date.held) == ["2023-10-01", "2024-04-01"]


@pytest.mark.parametrize(
    ("headers", "periods", "figure"),
    [
        (["Jan-24", "Feb-24", "Mar-24"], ["2024-01", "2024-02", "2024-03"], "spend"),
        (["Q1 2024", "Q2 2024", "Q3 2024"], ["2024-Q1", "2024-Q2", "2024-Q3"], "spend"),
        (["2021/22", "2022/23", "2023/24"], ["2021/22", "2022/23", "2023/24"], "spend"),
        (["FY22 Cost", "FY23 Cost", "FY24 Cost"], [2022, 2023, 2024], "cost"),
        (["Apr Plan", "Aug Plan", "Dec Plan"], ["April", "August", "December"], "plan"),
    ],
)
def test_a_column_for_each_period(sheet, headers, periods, figure):
    _, long = sheet({"Team": TAGS, **dict.fromkeys(headers, ROWS)}, "Spend")
    assert (sorted(long.attributes[1].held), long.attributes[2].name) == (periods, figure)


def test_neighbours_say_what_a_column_is(sheet):
    cells = {"Budget": ROWS, "Actual": ROWS, "Pay (per annum)": ROWS, "Price Ea": ROWS}
    columns = by_header(sheet(cells))
    assert ("spend",) in columns["Actual"].synonyms
    assert ("pay",) in columns["Pay (per annum)"].synonyms
    assert ("unit", "price") in columns["Price Ea"].synonyms


@pytest.mark.parametrize(
    ("key", "fact", "noun"), [("Reg", "Make", "vehicle"), ("Key Code", "Item Name", "item")]
)
def test_a_thing_is_called_by_what_its_key_determines(sheet, key, fact, noun):
    cells = {key: TAGS[:10], fact: list("ABCDEFGHIJ"), "Cost": ROWS}
    assert [entity.name for entity in sheet(cells, "spend")[1:]] == [noun]


def test_a_grant_is_dated_by_its_award(sheet):
    cells = {"Start": DAYS, "Date of award": DAYS, "Amt Awarded (£)": ROWS}
    assert sheet(cells, "Grants")[0].default_date.column == "Date of award"


def test_numerals_scales_and_millions_in_headers(sheet):
    names = {
        "Top 10s": "top tens",
        "Service /10": "service score",
        "Overall (stars)": "overall star rating",
        "Views (m)": "views millions",
        "Height (m)": "height m",
    }
    columns = by_header(sheet(dict.fromkeys(names, ROWS)))
    assert {header: columns[header].name for header in names} == names
    assert [header for header in names if columns[header].unit] == ["Height (m)"]


def test_a_table_of_days_that_is_named_after_its_figure(sheet):
    days = [str(dt.date(2024, 1, 1) + dt.timedelta(n)) for n in ROWS]
    cells = {"Date": days, "Barn (kWh)": ROWS, "Total kWh": ROWS, "Cost": ROWS}
    (entity,) = sheet(cells, "Daily Usage")
    assert entity.name == "day"
    assert [a.name for a in entity.attributes[1:]] == ["barn usage kwh", "total usage kwh", "cost"]


def test_a_yes_beside_a_maybe_is_a_flag(tmp_path):
    path = tmp_path / "guests.csv"
    path.write_text("Name,Attending\nAda,Yes\nBo,No\nCy,Maybe\nDi,Yes\nEd,No\n")
    with nldb.connect(path) as database:
        assert database.ask("how many guests are attending").rows == [(2,)]


def test_the_next_word_keeps_a_short_word_whole(sheet):
    columns = by_header(
        sheet({"long_name": ["A", "B"], "sub_category": ["C", "D"], "renewal": ROWS})
    )
    assert (columns["long_name"].name, columns["sub_category"].name) == (
        "long name",
        "sub category",
    )
    others = {word for a in columns.values() for name in a.synonyms for word in name}
    assert others.isdisjoint({"longitude", "subscription"})
