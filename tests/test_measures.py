"""Which figure a question means, where no column is named for it."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

import nldb
from nldb.dialogue.context import Context
from nldb.language.measures import is_money, main_sums, stock_of, takings

CAFE = """
CREATE TABLE products (
    id INTEGER PRIMARY KEY, name TEXT, cost REAL, price REAL, on_shelf INTEGER, reorder_at INTEGER);
INSERT INTO products VALUES (1, 'Latte', 1, 3, 40, 10), (2, 'Scone', 0.5, 2, 6, 8);
CREATE TABLE orders (id INTEGER PRIMARY KEY, order_date DATE, is_paid BOOLEAN);
INSERT INTO orders VALUES (1, '2025-03-01', 1), (2, '2025-03-02', 0), (3, '2025-03-02', 1);
CREATE TABLE order_lines (
    order_id INTEGER REFERENCES orders, product_id INTEGER REFERENCES products, qty INTEGER,
    unit_price REAL, line_value REAL, of_which_vat REAL);
INSERT INTO order_lines VALUES
    (1, 1, 4, 3, 11, 2), (1, 2, 2, 2, 4, 0), (2, 1, 3, 3, 9, 1.5), (3, 2, 7, 2, 13, 0);
CREATE TABLE recipe_lines (product_id INTEGER REFERENCES products, step TEXT, quantity REAL);
INSERT INTO recipe_lines VALUES (1, 'milk', 0.2), (1, 'beans', 0.02), (2, 'flour', 0.1);
"""
GRANTS = """
CREATE TABLE grants (
    id INTEGER PRIMARY KEY, amount_requested REAL, amount_awarded REAL, paid_to_date REAL,
    views_web INTEGER, views_app INTEGER, views_total INTEGER, net_weight REAL, day_rate REAL);
INSERT INTO grants VALUES (1, 900, 700, 300, 1, 2, 3, 5, 80), (2, 500, 400, 400, 4, 5, 9, 6, 95);
"""
FIRM = """
CREATE TABLE activities (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO activities VALUES (1, 'Drafting'), (2, 'Calls');
CREATE TABLE time_entries (
    id INTEGER PRIMARY KEY, activity_id INTEGER REFERENCES activities, minutes INTEGER);
INSERT INTO time_entries VALUES (1, 1, 240), (2, 2, 6), (3, 2, 12), (4, 2, 18);
CREATE TABLE payments (id INTEGER PRIMARY KEY, amount REAL, status TEXT);
INSERT INTO payments VALUES (1, 50, 'paid'), (2, 70, 'failed'), (3, 25, 'paid'), (4, 5, 'paid');
"""
SALON = """
CREATE TABLE services (id INTEGER PRIMARY KEY, name TEXT, price REAL);
INSERT INTO services VALUES (1, 'Cut', 30), (2, 'Tint', 55);
CREATE TABLE appointments (
    id INTEGER PRIMARY KEY, service_id INTEGER REFERENCES services, starts_on DATE);
INSERT INTO appointments VALUES (1, 1, '2025-03-01'), (2, 1, '2025-03-02'), (3, 2, '2025-03-02');
"""


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """Each schema as a database, and a plain connection to it."""
    found = {}

    def open_once(schema):
        if schema not in found:
            path = tmp_path_factory.mktemp("measures") / "data.sqlite"
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript(schema)
            found[schema] = nldb.connect(path, None, dt.date(2025, 3, 3)), sqlite3.connect(path)
        return found[schema]

    yield open_once
    for database, connection in found.values():
        database.close()
        connection.close()


def table(database, name):
    return next(entity for entity in database.domain.entities if entity.table == name)


def test_a_stored_line_total_is_the_only_sale(opened):
    database, _ = opened(CAFE)
    sales = [value for _, value, how in takings(database.responder.lexicon) if "trade" in how]
    assert [value.attribute.column for value in sales] == ["line_value"]
    assert [column.column for column in stock_of(table(database, "products"))] == ["on_shelf"]


def test_the_main_sum_is_what_was_awarded(opened):
    grants = table(opened(GRANTS)[0], "grants")
    assert [column.column for column in main_sums(grants)] == ["amount_awarded"]
    assert [column.column for column in grants.attributes if is_money(column)] == [
        "amount_requested",
        "amount_awarded",
        "paid_to_date",
        "day_rate",
    ]


@pytest.mark.parametrize(
    ("schema", "question", "expected"),
    [
        (CAFE, "total sales", 37),
        (CAFE, "how much did we take yesterday", 22),
        (CAFE, "total sales excluding VAT", 33.5),
        (CAFE, "how much are we owed", 9),
        (CAFE, "how much is a latte", 3),
        (CAFE, "how many lattes yesterday", 3),
        (CAFE, "how many scones are in stock", 6),
        (CAFE, "what is our stock worth at cost", 43),
        (CAFE, "total profit", 25.5),
        (CAFE, "which products are low on stock", "Scone"),
        (GRANTS, "how much is left to pay", 400),
        (FIRM, "which activity takes the most time", "Drafting"),
        (FIRM, "total of the payments received", 80),
        (SALON, "total revenue", 115),
    ],
    ids=lambda value: value if isinstance(value, str) and "CREATE" not in value else "",
)
def test_the_figure_is_among_the_readings(opened, schema, question, expected):
    database, connection = opened(schema)
    compiler = database.responder.compiler
    results = [
        connection.execute(compiler.text(compiler.statement(found.form))).fetchall()
        for found in database.responder.interpret(question, Context()).candidates[:4]
        if not found.unexplained
    ]
    assert any(len(rows) == 1 and expected in rows[0] for rows in results), results
