"""Each cause of an empty answer is found and said."""

import pytest
from shop_forms import COUNT, Forms, listing, related, shop, total

from nldb.answering.emptiness import explain_empty
from nldb.errors import QueryTimeoutError
from nldb.logic.form import (
    Aggregate,
    Best,
    Function,
    Groups,
    Matches,
    Not,
    Position,
    Query,
)

things, field, up, down, equals = shop.things, shop.field, shop.up, shop.down, shop.equals
compare, in_year = shop.compare, shop.in_year

ORDERS, LINES = down("orders.customer_id"), down("order_lines.order_id")
BRAZIL, CANCELLED = equals("customers.country", "Brazil"), equals("orders.status", "cancelled")
ORDER_COUNT = Aggregate(Function.COUNT, path=(ORDERS,))
PRICE, COUNTRY = field("products.price"), field("customers.country")
CATEGORY, BUYER = up("products.category_id"), ORDERS.back

EXPLANATIONS = [
    (
        total(things("customers", BRAZIL, related(ORDERS, in_year("orders.order_date", 2019)))),
        "There are 14 customers in Brazil, but none has an order in 2019. Orders run from "
        "2021 to 2025.",
        True,
    ),
    (
        listing(things("orders", equals("orders.status", "lost"))),
        "There are no orders whose status is lost. The status is always delivered, cancelled,"
        " returned, pending or shipped.",
        True,
    ),
    (
        listing(
            things(
                "orders",
                in_year("orders.order_date", 2024),
                Matches(field("orders.status"), Position.WHOLE, "lost"),
            )
        ),
        'There are no orders whose status matches "lost". The status is always delivered, '
        "cancelled, returned, pending or shipped.",
        True,
    ),
    (
        listing(things("customers", equals("customers.country", "Atlantis"))),
        "There are no customers in Atlantis. The most common countries are United States, "
        "United Kingdom and Germany.",
        True,
    ),
    (
        listing(things("products", compare("products.price", ">", 5000))),
        "There are 55 products, but none whose price is more than 5,000. The price runs from "
        "4.50 to 649.",
        False,
    ),
    (
        listing(
            things(
                "products",
                compare("products.price", ">", 300),
                related(CATEGORY, equals("categories.name", "Knives")),
            )
        ),
        "There are 6 products whose category is Knives, but none whose price is more than "
        "300. Their price runs from 34 to 119.",
        False,
    ),
    (
        listing(
            things(
                "orders",
                related(
                    BUYER,
                    equals("customers.first_name", "Nils"),
                    equals("customers.last_name", "Souza"),
                ),
            )
        ),
        "There are no customers named Nils Souza.",
        True,
    ),
    (
        total(
            things("orders", in_year("orders.order_date", 2019)),
            Aggregate(Function.SUM, field("orders.total")),
        ),
        "There are 2,185 orders, but none in 2019. Orders run from 2021 to 2025.",
        True,
    ),
    (
        total(things("orders", CANCELLED), Aggregate(Function.MAXIMUM, field("orders.ship_date"))),
        "There are 91 orders whose status is cancelled, but none has a recorded ship date.",
        False,
    ),
    (
        listing(things("orders", CANCELLED, best=Best(field("orders.ship_date"), True))),
        "There are 91 orders whose status is cancelled, but none has a recorded ship date.",
        False,
    ),
    (
        listing(things("categories", Not(related(CATEGORY.back)))),
        "There are 9 categories, but every one has a product.",
        False,
    ),
    (
        listing(things("customers", BRAZIL, equals("customers.city", "New York"))),
        "There are 14 customers in Brazil, but none in New York. Their city is always "
        "Brasília, São Paulo or Rio de Janeiro.",
        False,
    ),
    (
        listing(things("customers", compare(ORDER_COUNT, ">", 100))),
        "There are 200 customers, but none has more than 100 orders. The number of orders "
        "runs from 0 to 63.",
        False,
    ),
    (
        listing(things("orders", related(BUYER, Not(related(ORDERS))))),
        "There are 29 customers with no orders, but none has an order.",
        False,
    ),
    (
        listing(things("orders", equals("orders.id", 999999))),
        "There are no orders whose id is 999999. The id runs from 1001 to 3185.",
        True,
    ),
    (
        listing(things("employees", in_year("employees.hire_date", 1990))),
        "There are 14 employees, but none with hire date in 1990. The hire dates run from "
        "2018 to 2025.",
        True,
    ),
    (
        Query(Groups(things("customers"), (COUNTRY,), (compare(COUNT, ">", 100),)), (COUNTRY,)),
        "There are 11 countries, among customers, but none has more than 100 customers. The "
        "number of customers runs from 6 to 46.",
        False,
    ),
    (
        Query(
            Groups(things("orders", in_year("orders.order_date", 2030)), (field("orders.status"),)),
            (field("orders.status"), COUNT),
        ),
        "There are 2,185 orders, but none in 2030. Orders run from 2021 to 2025.",
        True,
    ),
    (
        listing(
            things(
                "orders",
                in_year("orders.order_date", 2019),
                related(
                    BUYER,
                    equals("customers.first_name", "Rafael"),
                    equals("customers.last_name", "Souza"),
                ),
            )
        ),
        "There are 29 orders whose customer is Rafael Souza, but none in 2019. Orders run "
        "from 2021 to 2025.",
        True,
    ),
    (
        listing(
            things(
                "customers",
                related(ORDERS, in_year("orders.order_date", 2019)),
                equals("customers.first_name", "Rafael"),
                equals("customers.last_name", "Souza"),
            )
        ),
        "There is 1 customer named Rafael Souza, but that customer has no orders in 2019. "
        "Orders run from 2021 to 2025.",
        True,
    ),
    (
        listing(
            things(
                "customers",
                BRAZIL,
                related(
                    ORDERS, CANCELLED, related(LINES, compare("order_lines.quantity", ">", 500))
                ),
            )
        ),
        "There are 14 customers in Brazil, but none has an order whose status is cancelled "
        "and that has an order line whose quantity is more than 500. There are 91 orders "
        "whose status is cancelled, but none has an order line whose quantity is more than 500. The"
        " quantity runs from 1 to 12.",
        False,
    ),
]


def explain(query, forms=shop):
    """The explanation, and how many queries it took."""
    asked = []

    def run(probe):
        asked.append(probe)
        return forms.run(probe)

    return explain_empty(query, forms.run(query), forms.restater, run), len(asked)


@pytest.mark.parametrize(("query", "sentence", "false_premise"), EXPLANATIONS)
def test_cause(query, sentence, false_premise):
    explanation, _ = explain(query)
    assert (explanation.sentence, explanation.false_premise) == (sentence, false_premise)


def test_an_answer_with_rows_costs_no_query():
    assert explain(total(things("customers", BRAZIL))) == (None, 0)
    assert explain(listing(things("customers", BRAZIL))) == (None, 0)


def test_a_true_zero_is_not_explained():
    explanation, _ = explain(total(things("customers"), Aggregate(Function.MINIMUM, ORDER_COUNT)))
    assert explanation is None


def test_many_conditions_cost_a_bounded_number_of_queries():
    harmless = [compare("products.price", ">", -n) for n in range(20)]
    explanation, cost = explain(listing(things("products", *harmless, compare(PRICE, "<", 0))))
    assert "is less than 0" in explanation.sentence
    assert cost <= 8


def test_an_empty_table(tmp_path):
    bare = Forms.made(tmp_path, "CREATE TABLE pets (id INTEGER PRIMARY KEY, age INTEGER)")
    explanation, _ = explain(total(bare.things("pets", bare.compare("pets.age", ">", 3))), bare)
    assert explanation.sentence == "There are no pets at all."
    assert explanation.false_premise


def test_a_slow_probe_leaves_the_answer_unexplained():
    def too_slow(_):
        raise QueryTimeoutError

    assert explain_empty(listing(things("customers", BRAZIL)), [], shop.restater, too_slow) is None
