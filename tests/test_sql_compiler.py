"""What random forms do not show: labels, printed text, plans, odd columns and ill-formed forms."""

import datetime as dt
from random import Random

import pytest
import sqlalchemy as sa
from engines import ENGINES, scratch_engine
from random_database import RandomDatabase
from random_forms import RandomForms

from nldb.domain.model import Attribute, Entity, Kind, Link, Step, Storage
from nldb.logic import form as f
from nldb.sql.compiler import Compiler, UnsupportedForm
from nldb.sql.execution import Runner

SCHEMA = """
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, boss_id INT, zip TEXT, seen TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, person_id INT, amount REAL, placed DATE, paid INT);
CREATE INDEX by_placed ON orders (placed);
CREATE INDEX by_paid ON orders (paid);
CREATE INDEX by_amount ON orders (amount);
INSERT INTO people VALUES (1, 'Ann', NULL, '007', '03/04/2023'), (2, 'Bob', 1, '7', '01/02/2024');
INSERT INTO orders VALUES (1, 1, 5, '2024-03-15', 1710460800), (2, 1, 7, '2024-04-01', NULL);
"""
KEY = (Kind.IDENTIFIER, Storage.NUMBER)


def entity(table, **columns):
    made = Entity(table, (table.removesuffix("s"),))
    made.attributes = tuple(Attribute(made, name, (name,), *columns[name]) for name in columns)
    made.key, made.shown = made.attributes[:1], made.attributes[1:2]
    return made, *map(f.Field, made.attributes)


PEOPLE, PERSON_ID, NAME, BOSS_ID, ZIP, SEEN = entity(
    "people",
    id=KEY,
    name=(Kind.LABEL, Storage.TEXT),
    boss_id=KEY,
    zip=(Kind.IDENTIFIER, Storage.NUMBER_TEXT),
    seen=(Kind.DATE, Storage.UNSETTLED_DATE),
)
ORDERS, _, BUYER_ID, AMOUNT, PLACED, PAID = entity(
    "orders",
    id=KEY,
    person_id=KEY,
    amount=(Kind.MEASURE, Storage.NUMBER),
    placed=(Kind.DATE, Storage.ISO_DATE),
    paid=(Kind.DATE, Storage.UNIX_SECONDS),
)
BUYER = Step(Link((BUYER_ID.attribute,), PEOPLE.key), up=True)
BOSS = Step(Link((BOSS_ID.attribute,), PEOPLE.key, role=("boss",)), up=True)
COUNT, TOTAL = f.Aggregate(f.Function.COUNT), f.Aggregate(f.Function.SUM, AMOUNT)
MONTH = f.Period(PLACED, f.Grain.MONTH)
MARCH = dt.date(2024, 3, 1), dt.date(2024, 4, 1)


@pytest.fixture
def engine(tmp_path):
    with scratch_engine("sqlite", tmp_path) as engine:
        with engine.connect() as connection:
            connection.connection.executescript(SCHEMA)
        yield engine


def run(engine, query):
    return Runner(engine, 30).run(Compiler(engine.dialect).statement(query), 100)


def printed(engine, query):
    compiler = Compiler(engine.dialect)
    return compiler.text(compiler.statement(query))


def plan(engine, query):
    with engine.connect() as connection:
        return str(connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {printed(engine, query)}").all())


def test_a_simple_question_prints_as_simple_sql(engine):
    name = f.Field(NAME.attribute, (BUYER,))
    orders = f.Things(ORDERS, (f.OneOf(name, ("O'Neil  FROM (x",)),))
    query = f.Query(f.Groups(orders, (MONTH,)), (MONTH, COUNT), (f.Order(COUNT, True),), limit=3)
    assert printed(engine, query).splitlines() == [
        "SELECT substr(orders.placed, 1, 7) AS month, count(*) AS order_count",
        "FROM orders",
        "LEFT JOIN people ON people.id = orders.person_id",
        "WHERE people.name = 'O''Neil  FROM (x'",
        "GROUP BY substr(orders.placed, 1, 7)",
        "ORDER BY order_count DESC",
        "LIMIT 3",
    ]
    assert "Neil" not in str(Compiler(engine.dialect).statement(query))


def test_labels_say_whose_a_column_is_where_two_would_agree(engine):
    spent = f.Aggregate(f.Function.SUM, AMOUNT, (BUYER.back,))
    outputs = (f.Thing(PEOPLE), NAME, f.Thing(PEOPLE, (BOSS,)), spent)
    result = run(engine, f.Query(f.Things(PEOPLE), outputs, (f.Order(NAME),)))
    assert result.columns == ["name", "boss_name", "total_amount"]
    assert result.rows == [("Ann", None, 12), ("Bob", "Ann", 0)]


@pytest.mark.parametrize(
    "orders",
    [
        f.Things(ORDERS, (f.During(PLACED, *MARCH),)),
        f.Things(ORDERS, (f.During(PAID, *MARCH),)),
        f.Things(ORDERS, (f.Compare(PLACED, f.Operator.EQUAL, f.Literal(dt.date(2024, 3, 15))),)),
        f.Things(ORDERS, best=f.Best(AMOUNT, descending=False)),
    ],
)
def test_ranges_and_superlatives_use_an_index(engine, orders):
    query = f.Query(orders, (AMOUNT, PAID))
    assert run(engine, query).rows == [(5, "2024-03-15")]
    assert "SCAN" not in plan(engine, query)


def test_sqlite_is_never_given_a_correlated_subquery(tmp_path):
    database = RandomDatabase(Random(0), 0, "sqlite")
    forms = RandomForms(Random(0), database)
    with scratch_engine("sqlite", tmp_path) as engine:
        database.create(engine)
        assert not any("CORRELATED" in plan(engine, forms.query()) for _ in range(50))


def test_codes_keep_their_leading_zeros(engine):
    query = f.Query(f.Groups(f.Things(PEOPLE), (ZIP,)), (ZIP, COUNT))
    assert sorted(run(engine, query).rows) == [("007", 1), ("7", 1)]


def test_an_unsettled_date_gives_its_year(engine):
    people = f.Things(PEOPLE, (f.During(SEEN, dt.date(2024, 1, 1), None),))
    query = f.Query(people, (SEEN, f.Period(SEEN, f.Grain.YEAR)))
    assert run(engine, query).rows == [("01/02/2024", "2024")]


def test_a_group_with_no_keys_is_one_row_though_nothing_is_summed(engine):
    total = f.Scalar(f.Query(f.Groups(f.Things(ORDERS)), (TOTAL,)))
    half = f.Arithmetic(f.Operation.DIVIDE, total, f.Literal(24))
    assert run(engine, f.Query(f.Groups(f.Things(PEOPLE)), (half,))).rows == [(0.5,)]


def test_a_month_gives_its_year_to_a_running_total(engine):
    running = f.Window(f.Frame.RUNNING, TOTAL, MONTH, (f.Period(PLACED, f.Grain.YEAR),))
    query = f.Query(f.Groups(f.Things(ORDERS), (MONTH,)), (MONTH, running), (f.Order(MONTH),))
    assert run(engine, query).rows == [("2024-03", 5), ("2024-04", 12)]


def test_a_row_with_two_parents_still_counts_once(engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE people SET boss_id = 1")
    down = Step(Link((BUYER_ID.attribute,), (BOSS_ID.attribute,), fans_out=True), up=False)
    total = f.Aggregate(f.Function.SUM, AMOUNT, (down,))
    assert run(engine, f.Query(f.Groups(f.Things(PEOPLE), (BOSS_ID,)), (total,))).rows == [(12,)]


def test_a_limited_query_can_be_looked_in(engine):
    first = f.Query(f.Things(ORDERS), (AMOUNT,), (f.Order(PLACED),), limit=1)
    query = f.Query(f.Things(ORDERS, (f.Among((AMOUNT,), first),)), (AMOUNT,))
    assert run(engine, query).rows == [(5,)]


@pytest.mark.parametrize(
    "query",
    [
        f.Query(f.Things(PEOPLE), ()),
        f.Query(f.Things(PEOPLE), (AMOUNT,)),
        f.Query(f.Things(PEOPLE), (f.Field(NAME.attribute, (BUYER,)),)),
        f.Query(f.Things(PEOPLE, (f.Present(f.Field(AMOUNT.attribute, (BUYER.back,))),)), (NAME,)),
        f.Query(f.Things(PEOPLE, (f.Related(BUYER.back, f.Things(PEOPLE)),)), (NAME,)),
        f.Query(f.Things(PEOPLE, (f.During(NAME, *MARCH),)), (NAME,)),
        f.Query(f.Things(PEOPLE, (f.During(SEEN, *MARCH),)), (NAME,)),
        f.Query(f.Things(PEOPLE), (NAME,), (f.Order(SEEN),)),
        f.Query(f.Things(PEOPLE), (f.Period(SEEN, f.Grain.MONTH),)),
        f.Query(f.Things(ORDERS), (f.Scalar(f.Query(f.Things(ORDERS), (AMOUNT,))),)),
        f.Query(f.Groups(f.Things(ORDERS), (MONTH,)), (AMOUNT,)),
        f.Query(f.Groups(f.Things(ORDERS)), (f.Aggregate(f.Function.SUM, PLACED),)),
        f.Query(f.Groups(f.Things(ORDERS)), (f.Aggregate(f.Function.AVERAGE),)),
    ],
)
def test_an_ill_formed_form_is_refused(engine, query):
    with pytest.raises(UnsupportedForm):
        Compiler(engine.dialect).statement(query)


@pytest.mark.parametrize("name", ENGINES)
def test_odd_names_are_quoted(name, tmp_path):
    names = [
        "returning",
        "nothing",
        "window",
        "rank",
        "qualify",
        "lateral",
        "portion",
        "at",
        "5% (kg)",
        'a"b',
    ]
    odd, *fields = entity("select", **dict.fromkeys(names, KEY))
    columns = (sa.Column(column, sa.Integer, quote=True) for column in names)
    table = sa.Table("select", sa.MetaData(), *columns)
    with scratch_engine(name, tmp_path) as engine:
        table.drop(engine, checkfirst=True)
        table.create(engine)
        with engine.begin() as connection:
            connection.execute(table.insert().values(dict.fromkeys(names, sa.text("1"))))
        query = f.Query(f.Things(odd, best=f.Best(COUNT, True)), tuple(fields))
        assert run(engine, query) == (names, [(1,) * len(names)], False)
        table.drop(engine)


def test_postgresql_enumerations_in_another_schema_are_text(tmp_path):
    tasks, _, state = entity("tasks", id=KEY, state=(Kind.CATEGORY, Storage.TEXT))
    tasks.schema, state.attribute.has_variants = "other", True
    tests = (f.OneOf(state, ("Open",)), f.Matches(state, f.Position.ANYWHERE, "ope"))
    with scratch_engine("postgres", tmp_path) as engine:
        with engine.begin() as connection:
            connection.exec_driver_sql(
                "DROP SCHEMA IF EXISTS other CASCADE; CREATE SCHEMA other;"
                "CREATE TYPE other.state AS ENUM ('Open', 'Done');"
                "CREATE TABLE other.tasks (id int, state other.state);"
                "INSERT INTO other.tasks VALUES (1, 'Open'), (2, 'Done')"
            )
        query = f.Query(f.Groups(f.Things(tasks, tests), (state,)), (state, COUNT))
        assert run(engine, query).rows == [("Open", 1)]
        with engine.begin() as connection:
            connection.exec_driver_sql("DROP SCHEMA other CASCADE")
