"""Any formula is learnt or refused in one line, and what is learnt can be asked about."""

import os
from random import Random

import pytest

import nldb

EFFORT = int(os.environ.get("NLDB_TEST_EFFORT", 1))  # raise it for a longer search
TABLES = ["orders", "customers", "products", "order_lines", "employees", "tags"]
NUMBERS = ["total", "price", "stock", "quantity", "salary", "orders.id", "0", "1", "-2.5", "100"]
DATES = ["order_date", "ship_date", "signup_date", "today", "'2024-02-29'", "'9999-12-31'"]
TEXTS = ["status", "customers.country", "is_subscribed", "'Brazil'", "'it''s'", "''"]
ODD = [
    *"()'\".,=<>-*/\0\\\ud800\u0663\u00b2\u2167",
    "9" * 400,
    '" "',
    "_",
    "where",
    "not",
    "distinct",
    " via ",
    " between ",
    "^",
]
CALLS = ["sum", "count", "avg", "min", "max", "median"]


def value(random, depth):
    pick = random.choice
    if depth <= 0:
        return pick(pick([NUMBERS, NUMBERS, NUMBERS, DATES, TEXTS, TABLES]))
    return pick(
        [
            lambda: value(random, 0),
            lambda: f"({value(random, depth - 1)} {pick('+-*/')} {value(random, depth - 1)})",
            lambda: f"{pick(CALLS)}({pick(['', '', 'distinct '])}{rows(random, depth - 1)})",
            lambda: f"count({pick(TABLES)})",
            lambda: f"{pick(['days', 'years', 'months'])}({pick(DATES)}, {pick(DATES)})",
            lambda: f"percent({value(random, depth - 1)}, {value(random, depth - 1)})",
        ]
    )()


def condition(random, depth):
    pick = random.choice
    sign = pick(["=", "!=", "<", ">="])
    return pick(
        [
            lambda: f"{value(random, depth)} {sign} {value(random, depth - 1)}",
            lambda: f"{pick(DATES)} {sign} {pick(DATES)}",
            lambda: f"{value(random, depth)} between {value(random, 0)} and {value(random, 0)}",
            lambda: f"{pick(TABLES)} via {pick([*TABLES, 'orders.customer_id'])}",
            lambda: f"{value(random, 0)} in ({pick(TEXTS[3:] + NUMBERS[6:])})",
            lambda: f"{value(random, depth)} is {pick(['', 'not '])}empty",
            lambda: pick([*TABLES, "is_subscribed"]),
            lambda: f"not {condition(random, depth - 1)}",
            lambda: f"({condition(random, 0)} {pick(['and', 'or'])} {pick(TABLES)})",
        ]
    )()


def rows(random, depth):
    if random.random() < 0.5:
        return value(random, depth)
    return f"{random.choice(TABLES + NUMBERS[:5])} where {condition(random, depth)}"


def damaged(random, text):
    start = random.randrange(len(text))
    return text[:start] + random.choice(ODD) + text[start + random.randrange(4) :]


def try_out(database, formula):
    """Whether it was learnt."""
    own = database.fork()
    try:
        own.teach("zorp", f"= {formula}")
    except nldb.UsageError as refusal:
        assert str(refusal) and "\n" not in str(refusal)
        return False
    assert own.ask("zorp").text
    return True


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas(sample_shop, seed):
    random, learnt = Random(seed), 0
    for _ in range(100 * EFFORT):
        formula = rows(random, random.randrange(3))
        learnt += try_out(sample_shop, random.choice([formula, damaged(random, formula)]))
    assert 0 < learnt < 100 * EFFORT


@pytest.mark.parametrize(
    "formula",
    [
        "(" * 290 + "total" + ")" * 290,
        "total" + "+1" * 295,
        "sum(total)" + "*2" * 290,
        "orders where " + "not " * 140 + "total > 1",
        "max(" * 85 + "total" + ")" * 85,
        "orders where " + " or ".join(f"id={n}" for n in range(60)),
        "count(orders) / 0." + "0" * 400 + "1",
        "total * " + "9" * 400,
        "orders where " + "total > max(orders where " * 8 + "total > 1" + ")" * 8,
        "orders where " + "total > avg(total where " * 8 + "total > 1" + ")" * 8,
        "total / (" * 8 + "total" + ")" * 8,
        "total" + "/2" * 22,
        "sum(total) / count(orders)" + "+1" * 20,
        "1 - (" * 7 + "sum(total) / count(orders)" + ")" * 7,
        "",
    ],
    ids=lambda formula: formula[:20],
)
def test_extreme_formulas(sample_shop, formula):
    assert try_out(sample_shop, formula) in (True, False)
    assert sample_shop.ask("how many customers are there").rows == [(200,)]
