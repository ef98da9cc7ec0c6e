"""A domain file speaks of reshaped tables in the names that `describe` shows."""

import datetime as dt
import re
import sqlite3
from contextlib import ExitStack, closing
from itertools import count

import pytest
from engines import ENGINES, made, scratch_engine
from test_shapes import offered, statements

import nldb
from nldb.domain.model import Kind, Tier
from nldb.teaching.readback import read_back


@pytest.fixture
def opened(tmp_path):
    numbers = count()
    with ExitStack() as stack:

        def connect(tables, text=""):
            path, file = tmp_path / "data.sqlite", tmp_path / f"{next(numbers)}.yaml"
            if not path.exists():
                with closing(sqlite3.connect(path)) as connection:
                    connection.executescript(";".join(statements(tables)))
            file.write_text(f"version: 1\n{text}")
            return stack.enter_context(nldb.connect(path, file, today=dt.date(2025, 6, 15)))

        yield connect


def column(database, name):
    columns = (a for entity in database.domain.entities for a in entity.attributes)
    return next(attribute for attribute in columns if repr(attribute) == name)


def checked(database):
    return list(read_back(database.file, database.vocabulary))


CREW = {
    "pilots": (
        'id INTEGER PRIMARY KEY, name TEXT, pay INTEGER, zq INTEGER, mk TEXT, "size, in cm" REAL',
        [(1, "Ida", 90, 1, "X", 170), (2, "Jon", 40, 0, "", 180), (3, "Kit", 60, 1, "", 190)],
    ),
    "cooks": ("id INTEGER PRIMARY KEY, name TEXT, pay INTEGER", [(1, "Lou", 7)]),
}


def test_an_adjective_of_several_words_is_read_back(opened):
    database = opened(CREW, "adjectives: {well paid/ill-paid: pilots.pay}")
    assert checked(database) == ["well paid/ill-paid: high/low pilots.pay"]


def test_a_key_lists_columns_or_tables_unless_it_is_one_name(opened):
    text = (
        "tables:\n  pilots, cooks: [hand]\n"
        "columns:\n  pilots.pay, cooks.pay: [screw]\n  pilots.size, in cm: [stature]"
    )
    assert checked(opened(CREW, text)) == [
        "hand: the table pilots",
        "hand: the table cooks",
        "screw: the column pilots.pay",
        "screw: the column cooks.pay",
        "stature: the column pilots.size, in cm",
    ]


def test_a_column_can_be_declared_a_flag(opened):
    assert column(opened(CREW), "pilots.zq").kind is Kind.MEASURE
    text = "columns:\n  pilots.zq: {name: licensed, kind: flag}\n  pilots.mk: {name: retired, kind: flag}"  # noqa: E501
    database = opened(CREW, text)
    assert [(2,)] in offered(database, "how many pilots are licensed")
    assert [(2,)] in offered(database, "how many pilots are not retired")
    with pytest.raises(nldb.DomainFileError, match=r"line 2: pilots\.pay holds more than yes and"):
        opened(CREW, "columns: {pilots.pay: {kind: flag}}")


def test_a_nought_marks_no_row_as_deleted(opened):
    database = opened(CREW, "shapes: {pilots: {deleted: zq}}")
    assert offered(database, "how many pilots are there")[0] == [(1,)]


SHELF = "title TEXT, filed_under TEXT, length TEXT, added DATE, lent BOOLEAN"
SHELVES = {
    "attic": (
        SHELF,
        [
            ("Ash", "Folk, Jazz", "90 min", 2460384.5, 1),
            ("Birch", "Jazz, Soul", "40 min", 2460385.5, 0),
            ("Cedar", "Soul, Folk", "55 min", 2460000.5, 0),
        ],
    ),
    "cellar": (
        SHELF.replace("length", "Length"),
        [("Ash", "Jazz", "20 min", 2460386.5, 1), ("Ash", "Jazz, Folk", "25 min", 2460001.5, 1)],
    ),
}


def test_a_union_keeps_the_shapes_and_kinds_of_its_sources(opened):
    text = (
        "shapes: {tapes: {union: [attic, cellar]}}\n"
        "columns: {tapes.filed_under: {name: genre}, tapes.length: [runtime]}\n"
        "adjectives: {epic: tapes.length}\n"
        "definitions: {airtime: = sum(tapes.length)}"
    )
    database = opened(SHELVES, text)
    for question, rows in {
        "how many tapes are there": [(5,)],
        "number of tapes per genre": [("Folk", 3), ("Jazz", 4), ("Soul", 2)],
        "total runtime of tapes": [(230,)],
        "what is the airtime": [(230,)],
        "how many tapes were added in 2024": [(3,)],
        "how many tapes are lent": [(3,)],
    }.items():
        assert rows in offered(database, question), question


def test_a_union_refuses_what_it_would_misread_or_drop(opened):
    tables = {
        "home": ("item TEXT, sold_on TEXT", [("jam", "25/01/2024"), ("tea", "03/02/2024")]),
        "away": ("item TEXT, sold_on TEXT", [("jam", "01/25/2024"), ("tea", "03/02/2024")]),
    }
    with pytest.raises(nldb.DomainFileError, match="dates are written in different ways"):
        opened(tables, "shapes: {sales: {union: [home, away]}}")
    text = (
        "hide: [away.sold_on]\nshapes: {home: {totals: {item: tea}}, sales: {union: [home, away]}}"
    )
    with pytest.raises(nldb.DomainFileError, match="a union replaces 'home'"):
        opened(tables, text)


def sheet(orders):
    return (
        "receipt_id TEXT, sold_on DATE, sent_on DATE, postage INTEGER, sales INTEGER",
        [
            (f"R-{n}", f"2025-0{1 + n % 3}-10", f"2025-0{2 + n % 3}-10", n, line + n)
            for n in orders
            for line in (1, 2)
        ],
    )


def test_a_union_of_sheets_has_their_things(opened):
    tables = {"early": sheet(range(30)), "late": sheet(range(30, 60))}
    database = opened(tables, "shapes: {export: {union: [early, late]}}")
    assert offered(database, "how many receipts are there")[0] == [(60,)]


def test_a_thing_within_a_sheet_can_be_shaped_and_named_in_formulas(opened):
    text = (
        "shapes:\n  receipt:\n    date: sent_on\n    where: postage > 0\n"
        "    columns: {doubled: = postage * 2}\n"
        "definitions:\n  early receipt: = receipt where receipt.sold_on < '2025-02-01'\n"
        "  early line: = export where sold_on < '2025-02-01' and sales > 3\n"
        "  lag: = days(export.sold_on, export.sent_on)"
    )
    database = opened({"export": sheet(range(30))}, text)
    for question, rows in {
        "how many receipts in April 2025": [(10,)],
        "total doubled": [(870,)],
        "how many early receipts are there": [(9,)],
        "how many early lines are there": [(18,)],
        "what is the highest lag": [(31,)],
    }.items():
        assert rows in offered(database, question), question
    with pytest.raises(nldb.DomainFileError, match=r"no table 'reciept'\. Did you mean 'receipt'"):
        opened({}, "shapes: {reciept: {date: sent_on}}")


def test_a_formula_on_a_sheet_is_of_its_rows_wherever_the_column_went(opened):
    database = opened({"export": sheet(range(30))}, "definitions: {load: = sum(export.postage)}")
    assert column(database, "receipt.postage")
    assert offered(database, "what is the load")[0] == [(870,)]


@pytest.mark.parametrize("date", ["month", "month_start"])
def test_a_history_may_be_dated_by_periods(opened, date):
    rows = [(f"2025-0{m}", pen, m * n) for m in (1, 2, 3) for pen, n in (("Top", 1), ("Low", 10))]
    tables = {"tallies": ("month TEXT, pen TEXT, sheep INTEGER", rows)}
    history = f"{{each: pen, date: {date}, levels: sheep}}"
    database = opened(tables, f"shapes: {{tallies: {{history: {history}}}}}")
    assert offered(database, "total sheep")[0] == [(33,)]
    assert offered(database, "total sheep in February 2025")[0] == [(22,)]


WORDED = {
    "texts": ("id INTEGER PRIMARY KEY, wording TEXT", [(1, "Anvil"), (2, "Heavy"), (3, "Rope")]),
    "wares": (
        "id INTEGER PRIMARY KEY, short_id REFERENCES texts, long_id REFERENCES texts, price REAL",
        [(1, 1, 2, 50), (2, 3, 2, 4)],
    ),
}


@pytest.mark.parametrize(
    "text",
    [
        "shapes: {wares: {label: texts.wording via wares.short_id}}",
        "shapes: {wares: {label: texts.wording}}\nlinks: {wares.long_id: {ignore: true}}",
        "shapes: {wares: {label: texts.wording}}\nlinks: {wares.short_id: {preferred: true}}",
    ],
)
def test_a_label_may_come_by_one_of_two_links(opened, text):
    assert offered(opened(WORDED, text), "list the wares")[0] in (
        [("Anvil",), ("Rope",)],
        [(1, "Anvil"), (2, "Rope")],
    )


def test_the_links_that_a_label_may_come_by_are_listed(opened):
    with pytest.raises(nldb.DomainFileError, match=r"via wares\.\w+_id or texts\.wording via"):
        opened(WORDED, "shapes: {wares: {label: texts.wording}}")
    with pytest.raises(nldb.DomainFileError, match="Under 'shapes'"):
        opened(WORDED, "tables: {wares: {label: texts.wording}}")


LANDS = [("Avalon", "AVA", 1), ("Brigadoon", "BRI", 2), ("Camelot", "CAM", 4), ("Realm", "RLM", 9)]


@pytest.mark.parametrize("totals", ["[realm]", "{code: [RLM]}"])
def test_named_rows_are_totals_in_the_tables_below_them_too(opened, totals):
    tables = {
        "lands": (
            "id INTEGER PRIMARY KEY, name TEXT, code TEXT",
            [(n, name, code) for name, code, n in LANDS],
        ),
        "harvests": (
            "land_id REFERENCES lands, tons REAL",
            [(n, n) for *_, n in LANDS] + [(None, 8)],
        ),
    }
    database = opened(tables, f"shapes: {{lands: {{totals: {totals}}}}}")
    assert offered(database, "how many lands are there")[0] == [(3,)]
    assert offered(database, "total tons")[0] == [(15,)]
    assert offered(database, "total tons of Realm")[0] == [(9,)]
    assert offered(database, "which land has the highest total tons")[0] == [("Camelot", 4)]
    with pytest.raises(nldb.DomainFileError, match=r"holds no 'Relm'\. Did you mean 'Realm'"):
        opened(tables, "shapes: {lands: {totals: [Relm]}}")


@pytest.mark.parametrize(("factor", "tier"), [(1, Tier.SPARE), (2, Tier.ORIGINAL)])
def test_a_copy_agrees_in_its_figures(opened, factor, tier):
    columns = "name TEXT, motto TEXT, figure INTEGER"
    tables = {
        "rates": (columns, [(name, f"Up {code}", n // 3) for name, code, n in LANDS]),
        "other_rates": (
            columns,
            [(name, f"Up {code}", n // 3 * factor) for name, code, n in LANDS],
        ),
    }
    assert [
        entity.tier for entity in opened(tables).domain.entities if entity.table != "rates"
    ] == [tier]


def test_a_question_back_names_the_definitions_that_would_settle_it(opened):
    rows = [(1, "Ash", 10, 7), (2, "Elm", 30, 20)]
    tables = {
        "stalls": ("id INTEGER PRIMARY KEY, name TEXT, gross_sales REAL, net_sales REAL", rows)
    }
    answer = opened(tables).ask("average sales")
    assert answer.status == "ambiguous"
    (note,) = answer.notes
    (line,) = (line for line in re.findall(r"'(sales: .*?)'", note) if "net_sales" in line)
    assert opened(tables, f"definitions:\n  {line}").ask("total sales").rows == [(27,)]


def test_wide_tables_of_different_figures_are_each_read_by_year(opened):
    columns = "country_name TEXT, country_code TEXT, y2021 INTEGER, y2022 INTEGER, y2023 INTEGER"
    tables = {
        name: (columns, [(land, code, n, n * factor, n) for land, code, n in LANDS])
        for name, factor in (("births", 10), ("deaths", 100))
    }
    database = opened(tables)
    assert [(20,)] in offered(database, "total births of Brigadoon in 2022")
    assert [(200,)] in offered(database, "total deaths of Brigadoon in 2022")


def test_ids_that_tables_of_a_union_share_by_chance_are_no_things(opened):
    tables = {
        name: ("order_id TEXT, weight INTEGER", [(f"A{n}", n + more) for n in range(30)])
        for name, more in (("east", 0), ("west", 100))
    }
    database = opened(tables, "shapes: {parcels: {union: [east, west]}}")
    assert [entity.table for entity in database.domain.entities] == ["parcels"]


@pytest.mark.parametrize("name", ENGINES)
def test_a_union_with_lists_and_totals_on_each_engine(name, tmp_path):
    columns = "id INTEGER PRIMARY KEY, title VARCHAR(9), moods VARCHAR(20), plays INTEGER"
    tables = {
        "vinyl": (columns, [(1, "Ash", "Calm, Sad", 1), (2, "Elm", "Sad, Calm", 2)]),
        "shellac": (columns, [(1, "Oak", "Calm", 4), (2, "Sum", "", 4)]),
    }
    file = tmp_path / "discs.yaml"
    file.write_text("version: 1\nshapes: {discs: {union: [vinyl, shellac], totals: [sum]}}")
    with (
        scratch_engine(name, tmp_path) as engine,
        made(engine, statements(tables), [f"DROP TABLE {table}" for table in tables]),
        nldb.connect(engine, file) as database,
    ):
        assert [(7,)] in offered(database, "total plays")
        assert [(3,)] in offered(database, "how many calm discs are there")


def test_a_column_made_from_a_stored_one_can_be_taught(opened):
    times = [(1, "Ida", "1:05:30"), (2, "Jon", "0:58:10"), (3, "Kit", "1:12:05")]
    laps = {"laps": ("id INTEGER PRIMARY KEY, name TEXT, duration TEXT", times)}
    database = opened(laps, "columns:\n  laps.duration_seconds: [split]\n")
    assert column(database, "laps.duration_seconds").kind is Kind.MEASURE


def test_a_pattern_under_hide_is_not_blamed_for_an_unrelated_question(opened):
    database = opened(CREW, 'hide: ["cooks.*"]\n')
    assert "hides that" not in database.ask("how many").text
