"""Restatements are natural, and no two meanings share one."""

from dataclasses import replace
from itertools import combinations

import pytest
from shop_forms import COUNT, Forms, listing, related, shop, total

from nldb.logic.form import (
    Aggregate,
    AllOf,
    Among,
    AnyOf,
    Arithmetic,
    Best,
    Compare,
    Elapsed,
    Frame,
    Function,
    Grain,
    Groups,
    IsTrue,
    Matches,
    Not,
    Operation,
    Operator,
    Order,
    Period,
    Position,
    Present,
    Query,
    Scalar,
    Thing,
    Window,
)

things, field, up, down, equals = shop.things, shop.field, shop.up, shop.down, shop.equals
compare, in_year = shop.compare, shop.in_year

ORDERS, LINES = down("orders.customer_id"), down("order_lines.order_id")
BRAZIL, CANCELLED = equals("customers.country", "Brazil"), equals("orders.status", "cancelled")
ORDER_COUNT = Aggregate(Function.COUNT, path=(ORDERS,))
PRICE, COUNTRY = field("products.price"), field("customers.country")
CATEGORY = up("products.category_id")
BIG, SUBSCRIBED = compare("orders.total", ">", 500), IsTrue(field("customers.is_subscribed"))
ANA = equals("employees.first_name", "Ana"), equals("employees.last_name", "Lima")
COST = Arithmetic(
    Operation.MULTIPLY, field("order_lines.quantity"), field("order_lines.unit_price")
)
SPEND = Aggregate(Function.SUM, COST, (ORDERS, LINES))
SALES = Aggregate(Function.SUM, field("orders.total"))
MONTH = Period(field("orders.order_date"), Grain.MONTH)

RESTATEMENTS = [
    (total(things("customers", BRAZIL)), "the number of customers whose country is Brazil"),
    (listing(things("customers")), "all customers"),
    (
        listing(things("customers", best=Best(SPEND, True, 5)), SPEND),
        "the 5 customers with the highest total (quantity \u00d7 unit price)",
    ),
    (
        listing(things("customers", BRAZIL, best=Best(ORDER_COUNT, True)), ORDER_COUNT),
        "the customer with the most orders, among customers whose country is Brazil",
    ),
    (
        listing(things("products", best=Best(PRICE, False, 2, nth=True)), PRICE),
        "the product with the second lowest price",
    ),
    (
        listing(
            things(
                "products", best=Best(PRICE, True, within=(Thing(CATEGORY.target, (CATEGORY,)),))
            )
        ),
        "the product with the highest price, within each category",
    ),
    (
        listing(things("orders", in_year("orders.order_date", 2024))),
        "the orders whose order date is in 2024 (Jan 1 to Dec 31)",
    ),
    (
        listing(things("orders", CANCELLED, Not(Present(field("orders.ship_date"))))),
        "the orders whose status is cancelled and ship date is missing",
    ),
    (listing(things("customers", Not(related(ORDERS)))), "the customers with no orders"),
    (
        listing(things("customers", Not(related(ORDERS, CANCELLED)))),
        "the customers with no orders whose status is cancelled",
    ),
    (
        listing(things("customers", related(ORDERS, Not(CANCELLED)))),
        "the customers with an order whose status is not cancelled",
    ),
    (
        listing(things("customers", related(ORDERS, CANCELLED, BIG))),
        "the customers with an order whose status is cancelled and total is more than 500",
    ),
    (
        listing(things("customers", related(ORDERS, CANCELLED), related(ORDERS, BIG))),
        "the customers with an order (whose status is cancelled) and an order whose total is "
        "more than 500",
    ),
    (
        listing(things("customers", BRAZIL, AnyOf((SUBSCRIBED, Not(related(ORDERS)))))),
        "the customers whose country is Brazil and (that are subscribed or have no orders)",
    ),
    (
        listing(things("customers", AnyOf((AllOf((BRAZIL, SUBSCRIBED)), Not(related(ORDERS)))))),
        "the customers (that are subscribed and whose country is Brazil) or with no orders",
    ),
    (
        listing(
            things("customers", Not(equals("customers.country", "Brazil", "Trinidad and Tobago")))
        ),
        'the customers whose country is neither Brazil nor "Trinidad and Tobago"',
    ),
    (
        listing(
            things(
                "products",
                related(
                    down("product_tags.product_id"),
                    related(up("product_tags.tag_id"), equals("tags.name", "gift")),
                ),
            )
        ),
        "the products with a tag named gift",
    ),
    (
        listing(things("products", related(CATEGORY, equals("categories.name", "Knives")))),
        "the products whose category is Knives",
    ),
    (
        listing(things("products", related(CATEGORY, Not(equals("categories.name", "Knives"))))),
        "the products with a category whose name is not Knives",
    ),
    (
        listing(things("employees", related(up("employees.manager_id"), *ANA))),
        "the employees whose manager is Ana Lima",
    ),
    (
        listing(things("employees", related(down("employees.manager_id"), *ANA))),
        "the employees that are the manager of an employee named Ana Lima",
    ),
    (
        listing(things("orders", related(up("orders.customer_id"), best=Best(ORDER_COUNT, True)))),
        "the orders whose customer is the customer with the most orders",
    ),
    (
        listing(
            things(
                "products",
                Compare(
                    PRICE,
                    Operator.GREATER,
                    Scalar(total(things("products"), Aggregate(Function.AVERAGE, PRICE))),
                ),
            ),
            PRICE,
        ),
        "the products whose price is more than the average price of all products",
    ),
    (
        listing(
            things("customers", compare(ORDER_COUNT, ">=", 10)),
            field("customers.email"),
            order=(Order(ORDER_COUNT, True), Order(COUNTRY)),
        ),
        "the customers with at least 10 orders, showing their email, sorted by number of "
        "orders, highest first, then by country",
    ),
    (
        listing(
            things(
                "customers",
                Among((COUNTRY,), Query(things("suppliers"), (field("suppliers.country"),))),
            )
        ),
        "the customers whose country is the country of a supplier",
    ),
    (
        listing(
            things("products", Matches(field("products.name"), Position.START, "Cast")), limit=3
        ),
        'the products whose name starts with "Cast", limited to 3 rows',
    ),
    (
        listing(things("customers", BRAZIL), yes_or_no=True),
        "whether there are any customers whose country is Brazil",
    ),
    (
        Query(things("employees", *ANA), (field("employees.title"), field("employees.salary"))),
        "the title and salary of the employee named Ana Lima",
    ),
    (
        Query(things("products"), (field("products.name"), field("categories.name", CATEGORY))),
        "the name and category name of each product",
    ),
    (Query(things("customers"), (COUNTRY,), distinct=True), "the different countries of customers"),
    (
        total(things("customers"), Aggregate(Function.COUNT, COUNTRY, distinct=True)),
        "the number of different countries among customers",
    ),
    (
        total(things("customers", BRAZIL), Aggregate(Function.AVERAGE, ORDER_COUNT)),
        "the average number of orders per customer, for customers whose country is Brazil",
    ),
    (
        total(things("customers"), Aggregate(Function.AVERAGE, SPEND)),
        "the average total (quantity \u00d7 unit price) per customer",
    ),
    (
        total(
            things("products"),
            Aggregate(Function.MINIMUM, PRICE),
            Aggregate(Function.MAXIMUM, PRICE),
        ),
        "the lowest and highest price of products",
    ),
    (
        total(
            things("orders"),
            Arithmetic(Operation.PERCENT, Aggregate(Function.COUNT, where=(CANCELLED,)), COUNT),
        ),
        "the percentage of orders whose status is cancelled",
    ),
    (
        total(
            things("orders"),
            Aggregate(
                Function.AVERAGE,
                Elapsed("day", field("orders.order_date"), field("orders.ship_date")),
            ),
        ),
        "the average number of days from order date to ship date for orders",
    ),
    (
        total(Groups(things("customers"), (COUNTRY,), (compare(COUNT, ">", 10),))),
        "the number of countries with more than 10 customers",
    ),
    (
        Query(Groups(things("customers"), (COUNTRY,)), (COUNTRY, COUNT)),
        "the number of customers by country",
    ),
    (
        Query(Groups(things("customers"), (COUNTRY,), best=Best(COUNT, True)), (COUNTRY, COUNT)),
        "the country with the most customers",
    ),
    (
        Query(Groups(things("orders", CANCELLED), (MONTH,)), (MONTH, SALES)),
        "the combined total of orders whose status is cancelled, by month of order date",
    ),
    (
        Query(Groups(things("orders"), (MONTH,), best=Best(SALES, True, 3)), (MONTH, SALES)),
        "the 3 months of order date with the highest combined total of orders",
    ),
    (
        Query(Groups(things("orders"), (MONTH,)), (MONTH, Window(Frame.RUNNING, SALES, MONTH))),
        "the running combined total of orders by month of order date",
    ),
    (
        Query(
            Groups(things("orders"), (MONTH,)),
            (MONTH, Arithmetic(Operation.GROWTH, COUNT, Window(Frame.PREVIOUS, COUNT, MONTH))),
        ),
        "the percentage change in number of orders from the previous month by month of order date",
    ),
    (
        total(things("orders"), *(replace(SALES, where=(test,)) for test in (CANCELLED, BIG))),
        "the combined total of orders whose status is cancelled, and of those whose total is "
        "more than 500",
    ),
    (
        listing(things("customers", BRAZIL, SUBSCRIBED, Not(related(ORDERS)))),
        "the customers that are subscribed, whose country is Brazil and that have no orders",
    ),
    (listing(things("customers"), ORDER_COUNT), "the number of orders for each customer"),
]


@pytest.mark.parametrize(("query", "expected"), RESTATEMENTS)
def test_restatement(query, expected):
    assert shop.restater.restate(query) == expected


def combined(tests):
    """Tests alone, negated, and joined in pairs."""
    signed = [*tests, *map(Not, tests)]
    pairs = [join(pair) for pair in combinations(signed, 2) for join in (AllOf, AnyOf)]
    return signed + pairs


def test_groupings_that_read_alike_have_the_same_rows():
    of_orders = combined([CANCELLED, related(ORDERS.back, BRAZIL)])
    tests = combined([BRAZIL, *(related(ORDERS, test) for test in of_orders)])
    tests += combined(combined([BRAZIL, SUBSCRIBED]))
    alike = {}
    for test in tests:
        query = listing(things("customers", test))
        alike.setdefault(shop.restater.restate(query), []).append(query)
    assert len(alike) > 1000
    for words, queries in alike.items():
        if queries[1:]:
            assert len({frozenset(shop.run(query)) for query in queries}) == 1, words


def test_two_links_between_the_same_tables_are_told_apart(tmp_path):
    air = Forms.made(
        tmp_path,
        """
        CREATE TABLE airports (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE flights (id INTEGER PRIMARY KEY,
            origin_id INTEGER REFERENCES airports, destination_id INTEGER REFERENCES airports);
    """,
    )
    departures = Aggregate(Function.COUNT, path=(air.down("flights.origin_id"),))
    arriving = related(air.up("flights.destination_id"), air.equals("airports.name", "Faro"))
    unserved = Not(related(air.down("flights.destination_id")))
    sets = (
        air.things("airports", best=Best(departures, True)),
        air.things("flights", arriving),
        air.things("airports", unserved),
    )
    assert [air.restater.restate(listing(members)) for members in sets] == [
        "the airport with the most flights (as their origin)",
        "the flights whose destination is Faro",
        "the airports that are not the destination of any flight",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Rio de Janeiro", "Rio de Janeiro"),
        ("Lyon or Paris", '"Lyon or Paris"'),
        ("missing", '"missing"'),
        ("12", '"12"'),
        ("", '""'),
        ("a\x1b[2J\n", r'"a\u001b[2J\n"'),
    ],
)
def test_text_is_quoted_where_it_could_be_misread(text, written):
    query = listing(things("customers", equals("customers.city", text)))
    assert shop.restater.restate(query) == f"the customers whose city is {written}"
