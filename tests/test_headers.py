"""What a sheet's headers, cells and file name say of its columns and its rows."""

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
    cells = {"Year": [2022, 2023], "Level": ["Low", "Mid", "Top"], "Number": range(10, 50)}
    assert by_header(sheet(cells))["Number"].kind is Kind.MEASURE
