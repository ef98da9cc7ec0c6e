"""The shipped TPC-H domain file on Trino, which declares no keys. `.ci/trino` runs these."""

import os

import pytest
import sqlalchemy as sa

import nldb
from nldb.samples import shipped_domain_file

REVENUE = "sum(extendedprice * (1 - discount))"
QUESTIONS = {
    "how many customers are in Brazil": (
        "SELECT count(*) FROM customer JOIN nation n USING (nationkey) WHERE n.name = 'BRAZIL'"
    ),
    "revenue by ship mode": f"SELECT shipmode, {REVENUE} FROM lineitem GROUP BY 1",
    "number of orders by year": (
        "SELECT CAST(year(orderdate) AS VARCHAR), count(*) FROM orders GROUP BY 1"
    ),
    "how many line items are late": "SELECT count(*) FROM lineitem WHERE receiptdate > commitdate",
    "top 5 customers by revenue": (
        f"SELECT name, {REVENUE} FROM lineitem JOIN orders USING (orderkey)"
        " JOIN customer USING (custkey) GROUP BY 1 ORDER BY 2 DESC LIMIT 5"
    ),
    "number of suppliers by region": (
        "SELECT r.name, count(*) FROM supplier JOIN nation USING (nationkey)"
        " JOIN region r USING (regionkey) GROUP BY 1"
    ),
    "how many customers have no orders": (
        "SELECT count(*) FROM customer WHERE custkey NOT IN (SELECT custkey FROM orders)"
    ),
}

__test__ = "NLDB_TEST_TRINO" in os.environ


def url(schema):
    return sa.make_url(os.environ["NLDB_TEST_TRINO"]).set(database=f"tpch/{schema}")


@pytest.fixture(scope="module")
def tiny():
    with nldb.connect(url("tiny"), shipped_domain_file("tpch")) as database:
        yield database


def rounded(rows):
    return sorted(tuple(round(v, 2) if isinstance(v, float) else v for v in row) for row in rows)


@pytest.mark.parametrize("question", QUESTIONS)
def test_trino_answers(tiny, question):
    answer = tiny.ask(question)
    with tiny.engine.connect() as connection:
        expected = connection.exec_driver_sql(QUESTIONS[question]).all()
    assert rounded(answer.rows) == rounded(expected), answer.text


def test_trino_tables_of_billions_of_rows_are_only_sampled():
    with nldb.connect(url("sf1000"), shipped_domain_file("tpch")) as database:
        assert database.ask("how many nations are there").rows == [(25,)]
