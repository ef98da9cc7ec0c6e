"""English questions on each real engine, through the public interface."""

import datetime as dt
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa
from engines import ENGINES, best_rows, scratch_engine, write
from sqlalchemy.dialects import mysql

import nldb
from nldb.domain.profile import scan, transactions
from nldb.samples import SAMPLES, sample_path, shipped_domain_file

OTHERS = ENGINES[1:]
CONVERSATIONS = [
    turns
    for block in (Path(__file__).parent / "questions" / "shop.txt").read_text("utf-8").split("\n\n")
    if (turns := re.findall(r"^\? (.*)", block, re.M))
]
TYPES = {
    "INTEGER": sa.Integer,
    "TEXT": sa.String(80),
    "REAL": sa.Double,
    "DATE": sa.Date,
    "BOOLEAN": sa.Boolean,
}


@contextmanager
def loaded(engine, metadata, rows):
    """The URL of a database that holds these tables."""
    metadata.create_all(engine)
    try:
        with engine.begin() as connection:
            for table in metadata.sorted_tables:
                for start in range(0, len(rows[table.key]), 500):
                    connection.execute(table.insert().values(rows[table.key][start : start + 500]))
        engine.dispose()
        yield engine.url
    finally:
        metadata.drop_all(engine)


def copy_of_sample(has_keys, has_self_links):
    source, metadata, rows = sa.create_engine(f"sqlite:///{sample_path()}"), sa.MetaData(), {}
    original = sa.MetaData()
    original.reflect(source)
    for table in original.sorted_tables:
        columns = [
            sa.Column(
                column.name,
                TYPES[str(column.type)],
                *(
                    sa.ForeignKey(key.target_fullname)
                    for key in column.foreign_keys
                    if has_keys and (has_self_links or key.column.table is not table)
                ),
                primary_key=has_keys and column.primary_key,
                autoincrement=False,
            )
            for column in table.columns
        ]
        sa.Table(table.name, metadata, *columns)
        with source.connect() as connection:
            rows[table.name] = list(map(tuple, connection.execute(table.select())))
    source.dispose()
    return metadata, rows


def plain(answer):
    def cell(value):
        if isinstance(value, dt.date):
            return value.isoformat()
        return round(value, 5) if isinstance(value, float) else value

    return [tuple(map(cell, row)) for row in answer.rows]


def assert_same_rows(theirs, ours):
    report = f"{ours.question}\n{ours.sql}\n{theirs.sql or theirs.text}"
    assert theirs.restatement == ours.restatement, report
    assert Counter(plain(theirs)) == Counter(plain(ours)), report
    if ours.readings and (order := ours.readings[0].form.order):
        outputs = ours.readings[0].form.outputs
        if order[0].value == outputs[-1]:  # rows that tie may come in any order
            assert [row[-1] for row in plain(theirs)] == [row[-1] for row in plain(ours)], report


class TestTheSample:
    @pytest.fixture(scope="class", params=OTHERS)
    @classmethod
    def shop(cls, request, tmp_path_factory):
        # DuckDB checks a key to the same table before it has all of a statement's rows.
        tables = copy_of_sample(request.param != "trino", request.param != "duckdb")
        with (
            scratch_engine(request.param, tmp_path_factory.mktemp("shop")) as engine,
            loaded(engine, *tables) as url,
            nldb.connect(url, today=SAMPLES["shop"].today) as database,
        ):
            yield database

    @pytest.mark.parametrize("turns", CONVERSATIONS, ids=lambda turns: turns[0])
    def test_gives_the_rows_that_sqlite_does(self, shop, sample_shop, turns):
        chat, expected = shop.conversation(), sample_shop.conversation()
        for question in turns:
            ours, theirs = expected.ask(question), chat.ask(question)
            if ours.status != "answered":
                assert ours.status == "ambiguous" or not theirs.rows, question
                continue
            if theirs.status == "ambiguous":  # readings are tried out only on a small SQLite file
                offered = [reading.restatement for reading in theirs.readings]
                theirs = chat.choose(offered.index(ours.restatement))
            assert_same_rows(theirs, ours)

    def test_serves_threads(self, shop):
        assert_threads_agree(shop, [turns[0] for turns in CONVERSATIONS[::4]])


def assert_threads_agree(database, questions):
    def ask(question):
        answer = database.ask(question)
        return answer.status, answer.restatement, Counter(plain(answer))

    with ThreadPoolExecutor(16) as pool:
        together = list(pool.map(ask, questions * 2))
    assert together == list(map(ask, questions)) * 2


def test_sixteen_threads_give_the_answers_of_one():
    with nldb.connect(sample_path(), shipped_domain_file("shop")) as database:
        assert_threads_agree(database, [turns[0] for turns in CONVERSATIONS])


@pytest.fixture(params=OTHERS)
def engine(request, tmp_path):
    with scratch_engine(request.param, tmp_path) as engine:
        yield engine


def staff(metadata, schema=None):
    return sa.Table(
        "staff",
        metadata,
        sa.Column("name", sa.String(40)),
        sa.Column("city", sa.String(40)),
        sa.Column("c17", sa.Integer, comment="Annual bonus"),
        sa.Column("password_hash", sa.String(40)),
        schema=schema,
    )


STAFF = [("Ann", "Oslo", 10, "x"), ("Bob", "Oslo", 30, "y"), ("Cy", "Łódź", 50, "z")]


def test_a_comment_names_its_column_and_a_secret_stays_hidden(engine):
    table = staff(sa.MetaData())
    if engine.name == "trino":  # whose dialect reads comments, but does not write them
        sa.event.listen(
            table, "after_create", sa.DDL("COMMENT ON COLUMN staff.c17 IS 'Annual bonus'")
        )
    with loaded(engine, table.metadata, {"staff": STAFF}) as url, nldb.connect(url) as database:
        assert database.ask("average annual bonus of staff").rows == [(30,)]
        assert database.ask("password hash of Ann").status != "answered"


def test_a_row_added_while_open_is_seen(engine):
    table = staff(sa.MetaData())
    with loaded(engine, table.metadata, {"staff": STAFF}) as url, nldb.connect(url) as database:
        assert database.domain is database.domain
        write(engine, "INSERT INTO staff VALUES ('Di', 'OSLO ', 5, 'w')")
        assert best_rows(database, "how many different cities are there") == [(2,)]


def test_a_value_beyond_the_sample_is_looked_up(engine, monkeypatch):
    monkeypatch.setattr(scan, "SAMPLE_ROWS", 1)
    table, rows = staff(sa.MetaData()), [*STAFF, ("Di", " OSLO", 5, "w")]
    with loaded(engine, table.metadata, {"staff": rows}) as url, nldb.connect(url) as database:
        assert database.ask("how many staff are in Oslo").rows == [(3,)]
        assert database.ask("how many staff are in Lodz").rows == [(1,)]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_every_schema_is_read(engine):
    metadata = sa.MetaData()
    key = {"primary_key": True, "autoincrement": False}
    sa.Table("teams", metadata, sa.Column("id", sa.Integer, **key), sa.Column("name", sa.Text))
    sa.Table(
        "players",
        metadata,
        sa.Column("name", sa.Text),
        sa.Column("team_id", sa.Integer),
        schema="former",
    )
    sa.Table("players", metadata, sa.Column("name", sa.Text), sa.Column("team_id", sa.Integer))
    sa.Table(
        "coaches",
        metadata,
        sa.Column("name", sa.Text),
        sa.Column("team_id", sa.Integer),
        schema="former",
    )
    rows = {
        "teams": [(1, "Rovers"), (2, "Albion")],
        "players": [("Ann", 1)],
        "former.players": [("Bob", 1), ("Cy", 2), ("Di", 2)],
        "former.coaches": [("Ed", 2)],
    }
    sa.event.listen(metadata, "before_create", sa.DDL("CREATE SCHEMA former"))
    sa.event.listen(metadata, "after_drop", sa.DDL("DROP SCHEMA former"))
    with loaded(engine, metadata, rows) as url, nldb.connect(url) as database:
        assert database.ask("how many players are there").rows == [(1,)]
        assert database.ask("how many former players are there").rows == [(3,)]
        assert database.ask("coaches of the team Albion").rows == [("Ed",)]


@pytest.mark.parametrize("engine", ["postgres"], indirect=True)
def test_a_search_path_chooses_the_schemas(engine):
    metadata = staff(sa.MetaData(), "payroll").metadata
    sa.Table("teams", metadata, sa.Column("name", sa.Text))
    sa.event.listen(metadata, "before_create", sa.DDL("CREATE SCHEMA payroll"))
    sa.event.listen(metadata, "after_drop", sa.DDL("DROP SCHEMA payroll"))
    with (
        loaded(engine, metadata, {"payroll.staff": STAFF, "teams": [("Rovers",)]}) as url,
        nldb.connect(url.update_query_dict({"options": "-csearch_path=payroll"})) as database,
    ):
        assert [entity.table for entity in database.domain.entities] == ["staff"]
        assert database.ask("how many staff are in Oslo").rows == [(2,)]


def test_a_view_that_is_too_slow_is_left_out(engine, monkeypatch):
    monkeypatch.setattr(transactions, "VIEW_SECONDS", 0.2)
    table = staff(sa.MetaData())
    endless = (
        "SELECT sum(a.c17 * b.c17 - c.c17 * d.c17) AS n FROM staff a, staff b, staff c, staff d"
    )
    sa.event.listen(table, "after_create", sa.DDL(f"CREATE VIEW slow AS {endless}"))
    sa.event.listen(table, "before_drop", sa.DDL("DROP VIEW slow"))
    with (
        loaded(engine, table.metadata, {"staff": STAFF * 500}) as url,
        nldb.connect(url) as database,
    ):
        assert database.domain.skipped["slow"] == "cannot be read: too slow"
        assert database.ask("how many staff are there").rows == [(1500,)]


@pytest.mark.parametrize("engine", ["postgres", "mysql"], indirect=True)
def test_a_refused_login_does_not_show_the_password(engine, cli):
    url = engine.url.set(username="nobody", password="hunter2").render_as_string(False)
    result = cli("ask", "how many staff are there", "--db", url)
    assert result.exit_code == 1
    assert "nobody" in result.stderr and "hunter2" not in result.stdout + result.stderr


def test_a_column_may_be_named_by_a_reserved_word(engine):
    names = ("manual", "sets", "lateral")
    columns = [sa.Column(name, sa.Integer, quote=True) for name in names]
    table = sa.Table("library", sa.MetaData(), *columns, quote=True)
    with (
        loaded(engine, table.metadata, {"library": [(1, 2, 3)]}) as url,
        nldb.connect(url) as database,
    ):
        assert database.ask("details of libraries").rows == [(1, 2, 3)]


@pytest.mark.parametrize("width", [4, 8])
def test_a_float_equals_the_number_that_was_stored(engine, width):
    single = sa.REAL().with_variant(sa.FLOAT(), "mysql")
    height = sa.Column("height", single if width == 4 else sa.Double)
    table = sa.Table("players", sa.MetaData(), sa.Column("name", sa.String(9)), height)
    rows = {"players": [("Ann", 1.7), ("Bob", 1.8), ("Cy", 1.9)]}
    with loaded(engine, table.metadata, rows) as url, nldb.connect(url) as database:
        for test, count in (("1.8", 1), ("over 1.7", 2), ("under 1.8", 1), ("1.7 or 1.9", 2)):
            assert database.ask(f"how many players have height {test}").rows == [(count,)], test


@pytest.mark.parametrize("engine", ["mysql"], indirect=True)
def test_the_types_peculiar_to_mysql(engine):
    table = sa.Table(
        "players",
        sa.MetaData(),
        sa.Column("name", mysql.VARCHAR(9, charset="latin1")),
        sa.Column("is_active", mysql.BIT(1)),
        sa.Column("birth_year", mysql.YEAR),
    )
    rows = {"players": [("Zoë", 1, 1999), ("Bob", 0, 2001), ("Cy", 1, 2005)]}
    with loaded(engine, table.metadata, rows) as url, nldb.connect(url) as database:
        assert database.ask("how many players are active").rows == [(2,)]
        assert database.ask("how many players are not active").rows == [(1,)]
        assert database.ask("how many players have a birth year after 2000").rows == [(2,)]
        assert database.ask("players whose name contains zo").rows == [("Zoë",)]
        assert database.ask("details of Bob").rows == [("Bob", 0, 2001)]
