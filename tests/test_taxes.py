"""Sums with and without tax, and the other conventions of a ledger's headers."""

import sqlite3
from contextlib import closing

import pytest

import nldb
from nldb.dialogue.context import Context

BILLS = """
CREATE TABLE bills (
    id INTEGER PRIMARY KEY, net_amount REAL, vat REAL, gross_amount REAL, "Insured (Y/N)" TEXT,
    sic INTEGER);
INSERT INTO bills VALUES
    (1, 100, 20, 120, 'Y', 4711), (2, 50, 10, 60, 'N', 5610), (3, 7, 0, 7, 'Y', 4711);
"""
PAYSLIPS = """
CREATE TABLE payslips (id INTEGER PRIMARY KEY, gross_pay REAL, tax REAL, net_pay REAL);
INSERT INTO payslips VALUES (1, 900, 200, 700), (2, 500, 100, 400);
"""


def figures(folder, schema, question):
    """The rows of each reading that accounts for every word."""
    path = folder / "ledger.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(schema)
        with nldb.connect(path) as database:
            compiler = database.responder.compiler
            return [
                connection.execute(compiler.text(compiler.statement(found.form))).fetchall()
                for found in database.responder.interpret(question, Context()).candidates[:6]
                if not found.unexplained
            ]


@pytest.mark.parametrize(
    ("schema", "question", "expected"),
    [
        (BILLS, "total of the bills including VAT", 187),
        (BILLS, "total of the bills ex VAT", 157),
        (BILLS, "total of the bills before tax", 157),
        (BILLS, "total VAT", 30),
        (BILLS, "how many bills are insured", 2),
        (PAYSLIPS, "total pay before tax", 1400),
        (PAYSLIPS, "total pay after tax", 1100),
    ],
)
def test_the_figure_is_among_the_readings(tmp_path, schema, question, expected):
    assert [(expected,)] in figures(tmp_path, schema, question)


def test_an_industry_code_is_not_taken_for_an_amount(tmp_path):
    assert [(15032,)] not in figures(tmp_path, BILLS, "how much are the bills in total")
