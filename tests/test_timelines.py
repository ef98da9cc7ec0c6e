"""Which time is meant: that of an event, of a day's last entry, of today, or of the last turn."""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import accumulate
from pathlib import Path

import pytest
from scripts import connect_to_script

import nldb

Open = Callable[..., nldb.Database]

ORDERS = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, order_date DATE, status TEXT, total REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 90)
INSERT INTO orders SELECT i, date('2025-03-18', i || ' days'),
    CASE i % 3 WHEN 0 THEN 'shipped' WHEN 1 THEN 'pending' ELSE 'cancelled' END, i * 3 FROM n;
"""
STAFF = """
CREATE TABLE employees (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO employees VALUES (1, 'Ada Weir'), (2, 'Bo Lock'), (3, 'Cy Reed'), (4, 'Di Marsh'),
    (5, 'Ed Fen');
CREATE TABLE departments (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO departments VALUES (1, 'Finance'), (2, 'Sales');
CREATE TABLE dept_manager (employee_id INTEGER REFERENCES employees,
    department_id INTEGER REFERENCES departments, start_date DATE, end_date DATE);
INSERT INTO dept_manager VALUES (1, 1, '2015-01-01', '2020-01-01'), (2, 1, '2020-01-01', {0}),
    (3, 2, '2016-01-01', '2021-01-01'), (4, 2, '2021-01-01', {0});
"""
MANAGE = "verbs:\n  manage: {subject: employees, object: departments, via: dept_manager}\n"
AMOUNTS = [i * 37 % 50 - 20.5 for i in range(30)]
BALANCES = list(accumulate(AMOUNTS))
ENTRIES = [
    f"'2025-05-{1 + i // 3:02}', {amount}, {balance}"
    for i, (amount, balance) in enumerate(zip(AMOUNTS, BALANCES, strict=True))
]


@pytest.fixture
def opened(tmp_path: Path) -> Iterator[Open]:
    with ExitStack() as stack:

        def connect(script: str, taught: str = "") -> nldb.Database:
            path, file = tmp_path / "data.sqlite", tmp_path / "words.yaml"
            file.write_text(f"version: 1\n{taught}")
            return stack.enter_context(
                connect_to_script(path, script, file, today=dt.date(2025, 6, 16))
            )

        yield connect


def last_column(answer: nldb.Answer) -> list[object]:
    assert answer.status == "answered", answer.text
    return [row[-1] for row in answer.rows]


@pytest.mark.parametrize("change", ["", "ALTER TABLE orders DROP status"])
def test_an_event_with_no_date_is_not_timed_by_another(opened: Open, change: str) -> None:
    shop = opened(ORDERS + change)
    for question in (
        "orders shipped last month",
        "orders go out today",
        "how many orders were cancelled in May",
        "orders shipped per month",
        "when was order 3 shipped",
    ):
        assert shop.ask(question).status != "answered", question
    assert last_column(shop.ask("how many orders were placed in May")) == [31]


def test_a_state_that_only_describes_the_rows_needs_no_date(opened: Open) -> None:
    shop = opened(ORDERS)
    assert last_column(shop.ask("how many cancelled orders in May")) == [11]
    assert last_column(shop.ask("how many orders in May were cancelled")) == [11]


def test_a_verb_does_not_choose_between_tables_that_are_not_named(opened: Open) -> None:
    garage = opened(
        "CREATE TABLE cars (id INTEGER PRIMARY KEY, plate TEXT);"
        "INSERT INTO cars VALUES (1, 'AB 12'), (2, 'CD 34');"
        "CREATE TABLE jobs (id INTEGER PRIMARY KEY, car_id INT REFERENCES cars, date_out DATE);"
        "INSERT INTO jobs VALUES (1, 1, '2025-06-15'), (2, 2, '2025-06-15'), (3, 2, '2025-06-01');"
        "CREATE TABLE letters (id INTEGER PRIMARY KEY, car_id INT REFERENCES cars, sent_on DATE);"
        "INSERT INTO letters VALUES (1, 1, '2025-06-15'), (2, 1, '2025-05-01');"
    )
    assert garage.ask("how many cars went out yesterday").status != "answered"
    assert last_column(garage.ask("how many letters went out yesterday")) == [1]


def test_a_flag_does_not_say_when_it_was_set(opened: Open) -> None:
    shop = opened(
        ORDERS + "ALTER TABLE orders ADD is_audited BOOLEAN; UPDATE orders SET is_audited = id % 2"
    )
    assert shop.ask("how many orders were audited in May").status != "answered"
    assert last_column(shop.ask("how many orders were audited")) == [45]


def test_a_length_of_time_is_no_amount_of_money(opened: Open) -> None:
    lettings = opened(
        "CREATE TABLE leases (id INTEGER PRIMARY KEY, tenant TEXT, monthly_rent REAL);"
        "INSERT INTO leases VALUES (1, 'Ada Weir', 650), (2, 'Bo Lock', 900);"
    )
    assert lettings.ask("how many 12 month leases").status != "answered"


def test_a_status_does_not_take_the_preposition_of_a_time(opened: Open) -> None:
    freight = opened(
        ORDERS + "ALTER TABLE orders RENAME order_date TO booking_date;"
        "UPDATE orders SET status = 'booked' WHERE id > 70"
    )
    assert last_column(freight.ask("how many orders were booked in May")) == [31]


def test_a_length_of_time_is_put_into_the_unit_of_its_column(opened: Open) -> None:
    sales = opened(
        "CREATE TABLE deals (id INTEGER PRIMARY KEY, name TEXT, term_months INT);"
        "INSERT INTO deals VALUES (1, 'Figs', 3), (2, 'Kale', 36), (3, 'Yams', 36), (4, 'Oats', 9);"
    )
    assert last_column(sales.ask("how many three year deals")) == [2]
    assert last_column(sales.ask("how many three month deals")) == [1]


@pytest.mark.parametrize("no_end", ["NULL", "'9999-01-01'"])
def test_a_taught_verb_keeps_its_tense(opened: Open, no_end: str) -> None:
    firm = opened(STAFF.format(no_end), MANAGE)
    assert last_column(firm.ask("who manages Finance")) == ["Bo Lock"]
    assert last_column(firm.ask("who has managed Finance")) == ["Ada Weir", "Bo Lock"]


@pytest.mark.parametrize("direction", [1, -1])
def test_a_days_balance_is_that_of_its_last_entry(opened: Open, direction: int) -> None:
    rows = ", ".join(f"({entry})" for entry in ENTRIES[::direction])
    bank = opened(
        "CREATE TABLE transactions (date DATE, amount REAL, balance REAL);"
        f"INSERT INTO transactions VALUES {rows}"
    )
    assert last_column(bank.ask("latest balance")) == BALANCES[-1:]
    assert last_column(bank.ask("what was the balance on 2 May 2025")) == [BALANCES[5]]
    assert last_column(bank.ask("total balance by day")) == BALANCES[2::3]
    assert last_column(bank.ask("total amount")) == [sum(AMOUNTS)]


def test_each_account_of_a_ledger_has_its_own_last_entry(opened: Open) -> None:
    rows = [f"(NULL, 1, {entry})" for entry in ENTRIES]
    rows += [f"(NULL, 2, {entry})" for entry in ENTRIES[:11]]
    bank = opened(
        "CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT);"
        "INSERT INTO accounts VALUES (1, 'Savings'), (2, 'Payroll');"
        "CREATE TABLE transactions (id INTEGER PRIMARY KEY, account_id INT REFERENCES accounts,"
        f" date DATE, amount REAL, balance REAL); INSERT INTO transactions VALUES {', '.join(rows)}"
    )
    assert last_column(bank.ask("current balance of Payroll")) == [BALANCES[10]]
    assert last_column(bank.ask("total balance")) == [BALANCES[-1] + BALANCES[10]]


def test_a_ledger_may_leave_its_debits_or_credits_blank(opened: Open) -> None:
    rows = ", ".join(f"({entry}, '')" for entry in ENTRIES)
    bank = opened(
        "CREATE TABLE statement (date DATE, credit REAL, balance REAL, debit REAL);"
        f"INSERT INTO statement VALUES {rows};"
        "UPDATE statement SET debit = -credit, credit = '' WHERE credit < 0"
    )
    assert last_column(bank.ask("latest balance")) == BALANCES[-1:]


def test_since_a_year_is_no_limit_to_an_amount(opened: Open) -> None:
    weather = opened(
        "CREATE TABLE storms (name TEXT, season INT, damage REAL);"
        "INSERT INTO storms VALUES ('Ana', 2014, 9000), ('Bob', 2015, 40), ('Cy', 2016, 2500);"
    )
    for reading in weather.interpret("yearly damage since 2015"):
        assert "damage >=" not in reading.sql
    assert last_column(weather.ask("total damage since 2015")) == [2540]


def test_the_figure_of_a_winner_keeps_the_period_of_the_ranking(opened: Open) -> None:
    talk = opened(
        "CREATE TABLE artists (id INTEGER PRIMARY KEY, name TEXT);"
        "INSERT INTO artists VALUES (1, 'Ada Weir'), (2, 'Bo Lock');"
        "CREATE TABLE gigs (id INTEGER PRIMARY KEY, artist_id INT REFERENCES artists,"
        " gig_date DATE, fee REAL);"
        "INSERT INTO gigs VALUES (1, 1, '2020-03-01', 50), (2, 1, '2021-03-01', 70),"
        " (3, 2, '2020-04-01', 30), (4, 2, '2021-04-01', 200), (5, 1, '2020-05-01', 5);"
    ).conversation()
    assert talk.ask("which artist had the highest total fee in 2020").rows[0][0] == "Ada Weir"
    assert last_column(talk.ask("how many gigs")) == [2]


TANKS = """
CREATE TABLE readings (date DATE, tank TEXT, zone TEXT, storage REAL, rainfall REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
INSERT INTO readings SELECT date('2025-04-30', i || ' days'), column1, column2,
    100 + abs(i - column3), i % 7 + 0.5
FROM n, (VALUES ('Ashby', 'North', 10), ('Birkin', 'North', 20), ('Corley', 'South', 5));
"""


def test_what_is_current_in_a_table_of_readings_is_in_the_last(opened: Open) -> None:
    water = opened(TANKS)
    assert sorted(last_column(water.ask("current storage by zone"))) == [125, 230]
    assert last_column(water.ask("what is the current rainfall at Ashby")) == [2.5]


def test_when_an_extreme_was_is_the_date_of_its_row(opened: Open) -> None:
    talk = opened(TANKS).conversation()
    assert last_column(talk.ask("lowest storage at Ashby")) == [100]
    assert str(*last_column(talk.ask("when was that"))) == "2025-05-10"
    assert str(*last_column(talk.ask("same for Birkin"))) == "2025-05-20"


def test_a_period_after_a_state_goes_by_the_date_of_that_state(opened: Open) -> None:
    talk = opened(
        "CREATE TABLE job_statuses (id INTEGER PRIMARY KEY, name TEXT);"
        "INSERT INTO job_statuses VALUES (1, 'Open'), (2, 'Completed');"
        "CREATE TABLE vendors (id INTEGER PRIMARY KEY, name TEXT);"
        "INSERT INTO vendors VALUES (1, 'Mendit'), (2, 'Tapwell');"
        "CREATE TABLE jobs (id INTEGER PRIMARY KEY, vendor_id INT REFERENCES vendors,"
        " status_id INT REFERENCES job_statuses, reported_on DATE, completed_on DATE);"
        "INSERT INTO jobs VALUES (1, 1, 2, '2024-12-20', '2025-01-05'),"
        " (2, 1, 2, '2024-12-21', '2025-01-06'), (3, 2, 2, '2023-12-01', '2024-01-09'),"
        " (4, 2, 1, '2025-02-01', NULL);"
    ).conversation()
    assert talk.ask("which vendor has completed the most jobs").rows == [("Mendit", 2)]
    assert talk.ask("in 2024").rows == [("Tapwell", 1)]


def test_a_name_takes_the_place_of_a_description(opened: Open) -> None:
    talk = opened(
        "CREATE TABLE festivals (id INTEGER PRIMARY KEY, name TEXT, city TEXT);"
        "INSERT INTO festivals VALUES (1, 'Brassfest', 'Leeds'), (2, 'Reedfest', 'York'),"
        " (3, 'Drumfest', 'Leeds');"
        "CREATE TABLE tickets (id INTEGER PRIMARY KEY, festival_id INT REFERENCES festivals);"
        "INSERT INTO tickets VALUES (1, 1), (2, 1), (3, 2), (4, 3);"
    ).conversation()
    assert last_column(talk.ask("how many tickets are for festivals in Leeds")) == [3]
    assert last_column(talk.ask("same for Reedfest")) == [1]


def test_another_figure_is_of_the_same_member_of_a_family(opened: Open) -> None:
    places = ("zoo", "aquarium", "museum", "total")
    columns = ", ".join(f"{place}_visitors INT, {place}_takings REAL" for place in places)
    talk = opened(
        f"CREATE TABLE attendance (date DATE, {columns});"
        "INSERT INTO attendance VALUES ('2025-05-01', 10, 50, 20, 70, 5, 9, 35, 129),"
        " ('2025-05-02', 11, 55, 22, 80, 6, 8, 39, 143),"
        " ('2025-04-02', 12, 60, 24, 90, 7, 7, 43, 157);"
    ).conversation()
    assert last_column(talk.ask("aquarium visitors in May 2025")) == [42]
    assert last_column(talk.ask("and its revenue?")) == [150]
    assert last_column(talk.ask("aquarium visitors in May 2025")) == [42]
    assert last_column(talk.ask("how many attendances have revenue over 130")) == [2]


def test_things_that_are_numbered_in_turn_are_counted_and_not_added(opened: Open) -> None:
    cinemas = opened(
        "CREATE TABLE returns (week DATE, cinema TEXT, screen INT, takings REAL);"
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 29)"
        "INSERT INTO returns SELECT date('2025-01-06', (i / 5 * 7) || ' days'),"
        " iif(i % 5 < 3, 'Ritz', 'Plaza'), i % 5 % 3 + 1, i * 9.5 FROM n;"
    )
    assert last_column(cinemas.ask("how many screens does the Ritz have")) == [3]
