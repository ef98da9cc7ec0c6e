"""Tables that look like a shape and are not, and domain files that inference must not break."""

import pytest
from engines import best_rows
from test_inference import made, series  # noqa: F401

from nldb.domain.model import Tier


def loans(table, first, days, column="", cell=()):
    day = f"date('2024-01-01', (n + {days}) || ' days')"
    return (
        f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, lent_on DATE, fee INT, desk TEXT{column});"
        f"""INSERT INTO {table} {series(12, f"n + {first}", day, "n * 3", "'north'", *cell)};"""
    )


def entity(database, table):
    return next(it for it in database.domain.entities if it.table == table)


def figure(database, question):
    return best_rows(database, question)[0][0]


@pytest.mark.parametrize(
    ("other", "count"),
    [
        (loans("loans_old", 0, -50), 24),
        (loans("loans_old", 100, 0), 12),
        (loans("loans_old", 0, 0), 12),
        (loans("loans_history", 0, -50, ", loan_id INT", ["n % 4 + 101"]), 12),
    ],
    ids=["archive", "backup", "renumbered backup", "log of changes"],
)
def test_no_row_is_counted_twice(made, other, count):  # noqa: F811
    assert figure(made(loans("loans", 100, 0) + other), "how many loans are there") == count


def test_an_archive_does_not_bring_back_a_hidden_column(made):  # noqa: F811
    extra = (", deposit INT", ["n * 7"])
    script = loans("loans", 100, 0, *extra) + loans("loans_old", 0, -50, *extra)
    columns = entity(made(script, "hide: [loans.deposit]"), "loans").attributes
    assert "deposit" not in [attribute.column for attribute in columns]


def test_a_formula_that_names_an_archive_keeps_its_meaning(made):  # noqa: F811
    database = made(
        loans("loans", 100, 0) + loans("loans_old", 0, -50),
        "definitions:\n  growth factor: = sum(loans.fee) / sum(loans_old.fee)",
    )
    assert figure(database, "total fee of loans") == 3 * sum(range(13))


def test_periods_are_not_joined_without_the_present_one(made):  # noqa: F811
    years = loans("loans_2023", 0, -200) + loans("loans_2024", 0, 0)
    assert entity(made(years), "loans").row_count == 24
    database = made(years + loans("loans_current", 0, 400))
    assert not any(it.select for it in database.domain.entities)


def test_yearly_lists_of_the_same_things_stay_apart(made):  # noqa: F811
    script = "".join(
        f"CREATE TABLE boats_{year} (id INTEGER PRIMARY KEY, name TEXT, surveyed_on DATE);"
        f"INSERT INTO boats_{year} " + series(9, "n", "'Tern ' || n", f"'{year}-03-0' || n") + ";"
        for year in (2023, 2024)
    )
    assert not any(it.select for it in made(script).domain.entities)


def test_namesakes_are_not_versions_of_one_person(made):  # noqa: F811
    rows = series(40, "n", "'Sailor ' || max(n, 2)", "n NOT IN (1, 7, 8, 9, 10)")
    database = made(
        "CREATE TABLE sailors (id INTEGER PRIMARY KEY, name TEXT, is_current INT);"
        f"INSERT INTO sailors {rows};"
    )
    assert figure(database, "how many sailors are there") == 40


def test_spoken_languages_are_not_translations(made):  # noqa: F811
    database = made(
        "CREATE TABLE guides (id INTEGER PRIMARY KEY, name TEXT);"
        "CREATE TABLE guide_languages (guide_id INT REFERENCES guides, language TEXT, level TEXT);"
        "INSERT INTO guides VALUES (1, 'Ines'), (2, 'Joris');"
        "INSERT INTO guide_languages VALUES"
        " (1, 'English', 'basic'), (1, 'French', 'fluent'), (2, 'English', 'basic');"
    )
    assert [it.column for it in entity(database, "guides").attributes] == ["id", "name"]


def test_a_type_beside_a_key_need_not_name_its_table(made):  # noqa: F811
    database = made(
        "CREATE TABLE refunds (id INTEGER PRIMARY KEY, reason TEXT);"
        "CREATE TABLE entries (entry_id INTEGER PRIMARY KEY, entry_type TEXT,"
        " slip_id INT, slip_type TEXT, item_id INT, payment_type TEXT);"
        f"""INSERT INTO refunds {series(9, "n", "'reason ' || n")};"""
        "INSERT INTO entries "
        + series(9, "n", "'refund'", "n + 700", "'refund'", "n % 3 + 1", "'refund'")
    )
    assert not database.domain.links


def test_real_figures_and_dates_are_not_missing(made):  # noqa: F811
    database = made(
        "CREATE TABLE counts (id INTEGER PRIMARY KEY, stock_change INT, taken_on DATE);"
        "INSERT INTO counts VALUES (1, -99, '1900-01-01'), (2, -99, '1900-01-01'),"
        " (3, 200, '1950-01-01'), (4, -1, '2000-01-01');"
    )
    assert not any(it.has_missing for it in entity(database, "counts").attributes)


def test_the_duration_of_a_flight_is_in_hours(made):  # noqa: F811
    database = made(
        "CREATE TABLE flights (id INTEGER PRIMARY KEY, duration TEXT, gate_time TEXT);"
        "INSERT INTO flights VALUES (1, '1:30', '9:00'), (2, '2:00', '10:15:30'),"
        " (3, '0:45', '17:20');"
    )
    (seconds,) = (it for it in entity(database, "flights").attributes if it.is_stopwatch)
    assert (seconds.column, seconds.high) == ("duration_seconds", 7200)


def test_batches_by_the_row_of_a_field_are_no_loads(made):  # noqa: F811
    tables = {"vines": "name", "casks": "name", "buyers": "name", "batches": "row_number"}
    script = "".join(
        f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, {column}); INSERT INTO {name} VALUES (1, 5);"
        for name, column in tables.items()
    )
    assert entity(made(script), "batches").tier is Tier.ORIGINAL


def test_a_formula_still_finds_the_stored_column(made):  # noqa: F811
    database = made(
        "CREATE TABLE tools (id INTEGER PRIMARY KEY, price INT);"
        "CREATE TABLE tool_translations (tool_id INT REFERENCES tools, locale TEXT, title TEXT);"
        "INSERT INTO tools VALUES (1, 5), (2, 8);"
        "INSERT INTO tool_translations VALUES (1, 'en', 'Saw'), (2, 'en', 'Awl');",
        "definitions:\n  variety: = count(distinct title)",
    )
    assert figure(database, "variety") == 2


def test_millimetres_are_not_millions(made):  # noqa: F811
    database = made(
        "CREATE TABLE storms (rain_total_mm REAL, cost_m REAL);"
        "INSERT INTO storms VALUES (12.5, 3.5), (40.5, 8.5);"
    )
    rain, cost = entity(database, "storms").attributes[:2]
    assert (rain.unit, cost.words) == ("millimetre", ("cost", "millions"))
