"""Domain files, judged by the rows that questions give on the sample shop."""

import datetime as dt
import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import nldb
from nldb.domain.profile import survey
from nldb.logic.node import walk
from nldb.samples import SAMPLES, sample_path, shipped_domain_file
from nldb.teaching.definitions import query_for, read_meanings
from nldb.teaching.examples import run_examples
from nldb.teaching.file import EXAMPLE_SETTINGS, SECTIONS
from nldb.teaching.overrides import COLUMN_SETTINGS, TABLE_SETTINGS
from nldb.teaching.structure import LINK_SETTINGS

TODAY = SAMPLES["shop"].today
GUIDE = (Path(__file__).parents[1] / "docs" / "domains.md").read_text("utf-8")
FORMULAS = GUIDE[GUIDE.index("| formula | is |") : GUIDE.index("| part | choices |")]
SPENDERS = "SELECT customer_id FROM orders GROUP BY 1 HAVING sum(total) > 5000"


def sql(query):
    with closing(sqlite3.connect(sample_path())) as connection:
        return connection.execute(query).fetchall()


def cells(rows):
    return Counter(tuple(round(c, 4) if isinstance(c, float) else c for c in row) for row in rows)


@pytest.fixture
def taught(tmp_path):
    def taught(text, source=None, today=TODAY):
        (tmp_path / "words.yaml").write_text(f"version: 1\n{text}", "utf-8")
        return nldb.connect(source or sample_path(), tmp_path / "words.yaml", today)

    return taught


@pytest.fixture(scope="module")
def shop():
    with nldb.connect(sample_path(), today=TODAY) as database:
        yield database


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            "tables: {suppliers: [wholesaler, zorb]}",
            "how many zorbs",
            "SELECT count(*) FROM suppliers",
        ),
        ("columns: {products.stock: zorb}", "total zorb", "SELECT sum(stock) FROM products"),
        ("tables: {suppliers: {show: city}}", "list the suppliers", "SELECT city FROM suppliers"),
        ("tables: {products: {label: sku}}", "list the products", "SELECT sku FROM products"),
        (
            "tables: {orders: {date: ship_date}}",
            "how many orders in 2024",
            "SELECT count(*) FROM orders WHERE ship_date LIKE '2024%'",
        ),
        (
            "columns: {products.weight_kg: {unit: tonne}}",
            "how many products have a weight over 2000 kg",
            "SELECT count(*) FROM products WHERE weight_kg > 2",
        ),
        (
            "values: {customers.country: {home market: [united states, Canada]}}",
            "how many customers are not in the home market",
            "SELECT count(*) FROM customers WHERE country NOT IN ('United States', 'Canada')",
        ),
        (
            "fiscal_year_starts: July",
            "how many orders in FY2024",
            "SELECT count(*) FROM orders WHERE order_date BETWEEN '2023-07-01' AND '2024-06-30'",
        ),
        (
            "adjectives: {deep/shallow: products.stock}",
            "the deepest product",
            "SELECT name, stock FROM products WHERE stock = (SELECT max(stock) FROM products)",
        ),
        (
            "adjectives: {/affordable: products.price}",
            "the most affordable product",
            "SELECT name, price FROM products WHERE price = (SELECT min(price) FROM products)",
        ),
        (
            "adjectives: {returned: = orders where total < 20}",
            "how many returned orders are there",
            "SELECT count(*) FROM orders WHERE total < 20",
        ),
        (
            "adjectives: {major: [= orders where total > 500, = products where price > 50]}",
            "how many major products are there",
            "SELECT count(*) FROM products WHERE price > 50",
        ),
        (
            "verbs: {pamper: {subject: customers.support_rep_id, object: customers}}",
            "how many customers are pampered by Wei Zhang",
            "SELECT count(*) FROM customers c JOIN employees e ON e.id = support_rep_id"
            " WHERE e.last_name = 'Zhang'",
        ),
        (
            "definitions:\n  steal: bargains cheaper than 8\n  bargain: = products where stock>40",
            "how many steals are there",
            "SELECT count(*) FROM products WHERE price < 8 AND stock > 40",
        ),
        (
            "definitions: {revenue: = sum(orders.total where status = 'delivered')}",
            "revenue in 2024",
            "SELECT sum(total) FROM orders WHERE status = 'delivered' AND order_date LIKE '2024%'",
        ),
        (
            "definitions: {big spender: = customers where sum(orders.total) > 5000}",
            "how many big spenders are in Canada",
            f"SELECT count(*) FROM customers WHERE id IN ({SPENDERS}) AND country = 'Canada'",
        ),
        (
            "definitions: {zorb: '= 100 - percent(count(orders where total > 90), count(orders))'}",
            "zorb by status",
            "SELECT status, 100 * avg(total <= 90) FROM orders GROUP BY 1",
        ),
        (
            "definitions: {zorb: = sum(order_lines.quantity) / products.stock}",
            "how many products have a zorb over 2",
            "SELECT count(*) FROM products p WHERE"
            " (SELECT sum(quantity) FROM order_lines WHERE product_id = p.id) * 1.0 / stock > 2",
        ),
        (
            "definitions: {zorb: = sum(order_lines.quantity) / sum(orders.total)}",
            "zorb by status",
            "SELECT status, sum((SELECT sum(quantity) FROM order_lines WHERE order_id = o.id))"
            " / sum(total) FROM orders o GROUP BY 1",
        ),
        (
            "definitions: {zorb: = sum(orders.total) / count(customers)}",
            "zorb by country",
            "SELECT country, total(total) / count(DISTINCT c.id)"
            " FROM customers c LEFT JOIN orders ON customer_id = c.id GROUP BY 1",
        ),
        (
            "definitions: {zorb: = sum(orders.total) / count(customers)}",
            "zorb by status",
            "SELECT status, sum(total) / count(DISTINCT customer_id) FROM orders GROUP BY 1",
        ),
        (
            "verbs: {buy: {subject: customers, object: products, via: orders}}",
            "how many customers bought the Copper Saucepan",
            "SELECT count(DISTINCT customer_id) FROM orders o JOIN order_lines ON order_id = o.id"
            " JOIN products p ON p.id = product_id WHERE name = 'Copper Saucepan'",
        ),
        (
            "verbs: {under: {subject: products, object: categories}}",
            "how many products are under Tea",
            "SELECT count(*) FROM products JOIN categories c ON c.id = category_id"
            " WHERE c.name = 'Tea'",
        ),
    ],
)
def test_taught_words_give_the_right_rows(taught, text, question, expected):
    answer = taught(text).ask(question)
    assert cells(answer.rows) == cells(sql(expected)), answer.text


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (
            "count(products where price < 10 and not is_discontinued)",
            "count(*) FROM products WHERE price < 10 AND NOT is_discontinued",
        ),
        (
            "count(products where price > avg(products.price))",
            "count(*) FROM products WHERE price > (SELECT avg(price) FROM products)",
        ),
        (
            "count(customers where not orders)",
            "count(*) FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)",
        ),
        (
            "count(customers where company is empty or (city = 'austin'))",
            "count(*) FROM customers WHERE company IS NULL OR city = 'Austin'",
        ),
        (
            "count(orders where customers.country != 'Japan')",
            "count(*) FROM orders JOIN customers c ON c.id = customer_id WHERE country != 'Japan'",
        ),
        (
            "count(orders where order_date <= '2022-03-31')",
            "count(*) FROM orders WHERE order_date < '2022-04'",
        ),
        (
            "sum(order_lines.quantity * (products.price - 1))",
            "sum(quantity * (price - 1)) FROM order_lines JOIN products p ON p.id = product_id",
        ),
        (
            "avg(days(orders.order_date, orders.ship_date))",
            "avg(julianday(ship_date) - julianday(order_date)) FROM orders",
        ),
        ("0.2 * (max(price) - min(price)) / 4", "0.05 * (max(price) - min(price)) FROM products"),
        (
            "100 * count(orders where status = 'returned') / count(orders)",
            "100 * avg(status = 'returned') FROM orders",
        ),
        (
            "percent(count(orders where total > 90), count(orders))",
            "100 * avg(total > 90) FROM orders",
        ),
        (
            'SUM("order_lines".Quantity) / count(distinct order_id)',
            "1.0 * sum(quantity) / count(DISTINCT order_id) FROM order_lines",
        ),
        ("1 - count(orders where total > 90) / count(orders)", "avg(total <= 90) FROM orders"),
        ("sum(total) / count(orders) - 2.5", "avg(total) - 2.5 FROM orders"),
        (
            "50 + percent(count(orders where total > 90), count(orders))",
            "50 + 100 * avg(total > 90) FROM orders",
        ),
        ("500 - (max(price) - min(price))", "500 - max(price) + min(price) FROM products"),
        ("-1 * sum(total)", "-sum(total) FROM orders"),
        ("max(price) / -2", "max(price) / -2 FROM products"),
        ("-2 * (count(orders) - min(total))", "-2 * (count(*) - min(total)) FROM orders"),
        ("sum(total) / count(orders) + -3", "avg(total) - 3 FROM orders"),
        ("avg(price) + 1", "avg(price) + 1 FROM products"),
        ("count(products where stock between 0 and 40)", "sum(stock <= 40) FROM products"),
        ("count(products where stock not between 0 and 40)", "sum(stock > 40) FROM products"),
        (
            "count(orders where order_date between '2024-01-01' and '2024-12-31')",
            "count(*) FROM orders WHERE order_date LIKE '2024%'",
        ),
        (
            "count(orders where days(order_date, today) between 0 and 29)",
            f"count(*) FROM orders WHERE order_date BETWEEN date('{TODAY}', '-29 days')"
            f" AND '{TODAY}'",
        ),
        (
            "sum(order_lines.quantity) / products.stock",
            "(SELECT total(quantity) FROM order_lines WHERE product_id = p.id) / stock"
            " FROM products p",
        ),
        (
            "sum(order_lines.quantity) / sum(orders.total)",
            "(SELECT sum(quantity) FROM order_lines) / sum(total) FROM orders",
        ),
    ],
)
def test_formulas(shop, formula, expected):
    (meaning,) = read_meanings(f"= {formula}", shop.responder)
    assert cells(shop.responder.rows(query_for(meaning), 99)) == cells(sql(f"SELECT {expected}"))


@pytest.mark.parametrize("formula", re.findall(r"(?m)^\| `(.*?)` \|", FORMULAS))
def test_the_guide_s_formulas_give_rows(shop, formula):
    (meaning,) = read_meanings(f"= {formula}", shop.responder)
    assert shop.responder.rows(query_for(meaning), 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tabels: {}", "line 2: 'tabels' is not a setting here. Did you mean 'tables'?"),
        (
            "tables:\n  custmers: a",
            "line 3: there is no table 'custmers'. Did you mean 'customers'?",
        ),
        ("hide: [orders.totl]", "line 2: there is no table or column 'orders.totl'. Did you mean"),
        ("tables: {orders: {date: total}}", "Columns that do: order_date, ship_date."),
        ("values: {orders.status: {late: pendng}}", "holds no 'pendng'. Did you mean 'pending'?"),
        ("today: soon", "'soon' is not a date"),
        ("fiscal_year_starts: Jully", "Did you mean 'July'?"),
        ("links: {orders.total: {role: a}}", "'orders.total' is not a link"),
        ("verbs: {obey: {subject: employees, object: employees}}", "name the link's column"),
        ("adjectives: {dear: products.prise}", "Did you mean 'products.price'?"),
        ("definitions:\n  foo: bars in Japan\n  bar: foos", "circular: foo -> bar -> foo"),
        ("definitions:\n  foo: foos in Japan", "line 3: in 'foo', the definition is circular"),
        ("definitions:\n  foo: left-footed customers", "line 3: in 'foo', I don't know"),
        ("definitions:\n  foo: = sum(orders.totl)", "Did you mean 'orders.total'?"),
        ("definitions:\n  foo: = sum(orders.total", "the formula ends too soon"),
        ("definitions:\n  foo: = SELECT * FROM orders; --", "the formula goes wrong at '; --'"),
        ("definitions:\n  foo: = sum(orders.status)", "orders.status does not hold numbers"),
        ("definitions:\n  foo: = customers where orders.total > 5", "has many of orders"),
        ("definitions:\n  foo: = count(orders) + 1", "multiplied or divided"),
        ("definitions:\n  foo: = products.price ^ 2", "no powers: multiply instead"),
        ("definitions:\n  foo: = products.price ** 2", "no powers: multiply instead"),
        ("definitions: {foo: = price * 2}\nadjectives: {dear/cheap: foo}", "a stored column"),
        (
            "hide: orders.total\ndefinitions: {foo: = sum(orders.total)}",
            "there is no table, column",
        ),
    ],
)
def test_a_mistake_names_its_place_and_cause(taught, text, message):
    with pytest.raises(nldb.DomainFileError, match=r"words\.yaml, line \d") as caught:
        taught(text)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        ("subject: employees, object: employees.manager_id", "manager_id = 4"),
        ("subject: employees.manager_id, object: employees", "id = 1"),
    ],
)
def test_a_verb_within_one_table_keeps_its_direction(taught, roles, expected):
    database = taught(f"verbs: {{obey: {{{roles}}}}}")
    first = database.interpret("which employees obey Wei Zhang")[0]
    assert cells(sql(first.sql)) == cells(
        sql(f"SELECT first_name, last_name FROM employees WHERE {expected}")
    )


def test_a_question_cannot_change_who_qualifies(taught):
    database = taught("definitions: {whale: = customers where sum(orders.total) > 5000}")
    readings = database.interpret("whales in 2024")
    assert readings
    (defined,) = database.vocabulary.meanings.values()
    assert len(database.responder.rows(query_for(defined[0]), 999)) == len(sql(SPENDERS))
    for reading in readings:
        assert defined[0].where[0] in set(walk(reading.form)), reading.restatement


def test_relative_dates_follow_the_day(taught):
    database = taught("adjectives: {fresh: orders in the last 30 days}")
    database.vocabulary.base.fixed_today = dt.date(2024, 1, 30)
    expected = sql(
        "SELECT count(*) FROM orders WHERE order_date BETWEEN '2024-01-01' AND '2024-01-30'"
    )
    assert database.ask("how many fresh orders are there").rows == expected


@pytest.fixture
def small(tmp_path):
    with closing(sqlite3.connect(tmp_path / "firm.db")) as connection:
        connection.executescript(
            """CREATE TABLE office (code TEXT, name TEXT, land TEXT, token TEXT);
            INSERT INTO office VALUES ('x', 'Fjord', 'NO', 't1'), ('y', 'Lake', 'SE', 't2');
            CREATE TABLE person (id INTEGER PRIMARY KEY, name TEXT, illness TEXT, at TEXT);
            INSERT INTO person VALUES (1, 'Ann', 'zygomycosis', 'x'), (2, 'Bo', 'gout', 'x'),
                (3, 'Cy', 'gout', 'y');"""
        )
    return tmp_path / "firm.db"


def test_an_added_link_joins_and_no_stays_text(taught, small):
    text = "links: {person.at: office.code}\nvalues: {office.land: {up north: NO}}"
    assert taught(text, small).ask("how many people are up north").rows == [(2,)]


def test_a_secret_looking_column_can_be_revealed(taught, small):
    assert taught("reveal: Office.Token", small).ask("the token of Fjord").rows == [("t1",)]


def test_what_is_hidden_is_never_read_or_cached(taught, small, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(survey, "_BIG_BYTES", 0)

    def cached():
        return b"".join(file.read_bytes() for file in (tmp_path / "cache").rglob("*.index"))

    nldb.connect(small).close()
    assert b"zygomycosis" in cached()
    database = taught("hide: [Person.Illness, office]", small)
    assert b"Ann" in cached()
    assert not re.search(b"zygomycosis|Fjord|illness", cached())
    for question in ("the illness of Ann", "people with gout", "list the offices"):
        assert database.ask(question).status != "answered"
    (row,) = database.ask("details of Ann").rows
    assert "Ann" in row
    assert "zygomycosis" not in row
    assert not database.responder.lexicon.values.nearest("zygomycosis")


def test_a_file_beside_the_database_is_found(tmp_path):
    copy = shutil.copy(sample_path(), tmp_path / "my.db")
    assert nldb.connect(copy).domain_file is None
    (tmp_path / "my.nldb.yaml").write_text("version: 1\ntoday: 2023-05-05")
    database = nldb.connect(copy)
    assert database.domain_file == tmp_path / "my.nldb.yaml"
    assert database.responder.today == dt.date(2023, 5, 5)
    assert nldb.connect(copy, today=TODAY).responder.today == TODAY


def test_a_declined_question_is_offered_the_examples_most_like_it(taught):
    database = taught("examples: [list the tags, which suppliers are in Japan, count the orders]")
    answer = database.ask("supplier Zanzibar Quux")
    assert (answer.status, answer.suggestions[0]) == ("declined", "which suppliers are in Japan")


@pytest.mark.parametrize("text", re.findall(r"```yaml\nversion: 1\n(.*?)```", GUIDE, re.S))
def test_the_guide_s_files_fit_the_shop(taught, text):
    assert [failure for _, failure in run_examples(taught(text)) if failure] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_a_demo_passes_its_examples_and_its_tour(name):
    database = nldb.connect(sample_path(name), shipped_domain_file(name))
    assert database.responder.today == SAMPLES[name].today
    assert [failure for _, failure in run_examples(database) if failure] == []
    chat = database.conversation()
    assert [q for q in SAMPLES[name].tour if chat.ask(q).status != "answered"] == []


def test_the_json_schema_has_every_setting():
    schema = json.loads(shipped_domain_file("shop").with_name("domain.schema.json").read_text())
    sections = schema["properties"]
    assert tuple(sections) == SECTIONS
    for name, known in (
        ("tables", TABLE_SETTINGS),
        ("columns", COLUMN_SETTINGS),
        ("links", LINK_SETTINGS),
    ):
        assert tuple(sections[name]["additionalProperties"]["anyOf"][1]["properties"]) == known
    assert tuple(sections["examples"]["items"]["anyOf"][1]["properties"]) == EXAMPLE_SETTINGS


def test_a_taught_name_heads_its_column(taught):
    with taught("columns: {products.stock: {name: shelf count}}") as database:
        assert database.ask("list the shelf count of each product").columns[-1] == "shelf_count"
