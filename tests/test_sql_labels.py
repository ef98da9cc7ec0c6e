"""Result columns have headers that a person can read."""

import datetime as dt

import pytest
from shop_forms import COUNT, shop

from nldb.logic.form import Aggregate, Arithmetic, During, Function, Not, Operation
from nldb.sql.labels import result_labels

ORDERS = shop.things("orders").entity
DATE, TOTAL = shop.field("orders.order_date"), shop.field("orders.total")
CANCELLED = shop.equals("orders.status", "cancelled")
TAKINGS = Arithmetic(
    Operation.MULTIPLY, shop.field("order_lines.unit_price"), shop.field("order_lines.quantity")
)
LINES = (shop.down("order_lines.order_id"),)


def total(*where):
    return Aggregate(Function.SUM, TOTAL, where=where)


def count(*where):
    return Aggregate(Function.COUNT, where=where)


def during(start, end):
    return During(DATE, dt.date.fromisoformat(start), dt.date.fromisoformat(end))


YEARS = during("2023-01-01", "2024-01-01"), during("2024-01-01", "2025-01-01")


@pytest.mark.parametrize(
    ("values", "headers"),
    [
        ([Aggregate(Function.SUM, TAKINGS, LINES)], "sales"),
        ([Aggregate(Function.AVERAGE, TAKINGS, LINES)], "average_sales"),
        ([*map(total, YEARS)], "2023 2024"),
        (
            [total(during("2024-04-01", "2024-07-01")), total(during("2024-03-01", "2024-04-01"))],
            "2024-Q2 2024-03",
        ),
        (
            [count(during("2024-04-02", "2024-04-03")), count(during("2024-04-03", "2024-04-06"))],
            "2024-04-02 2024-04-03_to_2024-04-05",
        ),
        (
            [*map(total, YEARS), *map(count, YEARS)],
            "total_2023 total_2024 order_count_2023 order_count_2024",
        ),
        ([count(CANCELLED), count(Not(CANCELLED))], "cancelled not_cancelled"),
        ([COUNT, count(CANCELLED)], "order_count order_count_cancelled"),
        (
            [count(shop.equals("orders.status", text)) for text in ("=1+%(x)s", 'a"; b')],
            "1_x_s a_b",
        ),
    ],
)
def test_headers(values, headers):
    assert result_labels(values, ORDERS) == headers.split()
