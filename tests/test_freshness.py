"""An open database answers as a fresh one would, whatever has happened to it."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from engines import ENGINES, best_rows, scratch_engine, write

import nldb
from nldb.domain.profile import scan, survey, transactions

TABLES = ("parcels", "depots", "fines", "couriers")
START = (
    "CREATE TABLE depots (id INTEGER PRIMARY KEY, name VARCHAR(20))",
    "CREATE TABLE parcels (id INTEGER PRIMARY KEY, depot_id INTEGER, status VARCHAR(20),"
    " is_insured VARCHAR(3), weight INTEGER)",
    "CREATE TABLE fines (amount VARCHAR(9))",
    "INSERT INTO depots VALUES (1, 'Ashby'), (2, 'Brill'), (3, 'Corfe')",
    "INSERT INTO parcels VALUES (1, 1, 'open', 'yes', 5), (2, 2, 'lost', 'no', 7),"
    " (3, 3, 'open', 'yes', 9)",
)
QUESTIONS = (
    "how many parcels are insured",
    "number of parcels by status",
    "total weight of parcels by depot",
    "highest amount of fines",
    "average volume of parcels",
    "how many couriers are there",
    "how many parcels are delayed",
)


def random_change(rng, step):
    status = rng.choice(["open ", "Open", "lost", "delayed"])
    flag, key = rng.choice(["YES", "yes", "no"]), rng.randint(1, 3)
    return rng.choice(
        [
            f"INSERT INTO parcels (id, depot_id, status, is_insured, weight)"
            f" VALUES ({10 + step}, {key}, '{status}', '{flag}', {step})",
            f"UPDATE parcels SET is_insured = '{flag}' WHERE id = {key}",
            f"UPDATE parcels SET status = '{status}' WHERE id = {key}",
            f"DELETE FROM depots WHERE id = {key}",
            "INSERT INTO fines VALUES ('9'), ('100'), ('1020')",
            "DROP TABLE fines",
            f"ALTER TABLE parcels ADD COLUMN volume INTEGER DEFAULT {step + 2}",
            "CREATE TABLE couriers AS SELECT name FROM depots",
        ]
    )


def try_to_write(engine, statement):
    try:
        write(engine, statement)
    except sa.exc.DBAPIError:  # the table is gone, or the column is there already
        engine.dispose()


def outcomes(database):
    answers = map(database.ask, QUESTIONS)
    return [[it.status, it.restatement, sorted(map(repr, it.rows))] for it in answers]


def read_as_big(set_value=setattr):
    set_value(survey, "_BIG_BYTES", 0)
    set_value(scan, "SAMPLE_ROWS", 2)


@pytest.fixture(params=[name for name in ENGINES if name != "trino"])
def engine(request, tmp_path):
    with scratch_engine(request.param, tmp_path) as engine:
        write(engine, *START)
        yield engine
        write(engine, *(f"DROP TABLE IF EXISTS {table}" for table in TABLES))


on_sqlite = pytest.mark.parametrize("engine", ["sqlite"], indirect=True)


@pytest.mark.parametrize("is_callers", [False, True], ids=["url", "caller's engine"])
def test_after_random_changes_an_open_database_agrees_with_a_fresh_one(engine, is_callers):
    rng = random.Random(f"{engine.name} {is_callers}")
    source = engine if is_callers else engine.url
    with nldb.connect(source) as live:
        for step in range(6):
            try_to_write(engine, change := random_change(rng, step))
            with nldb.connect(source) as fresh:
                assert outcomes(live) == outcomes(fresh), change


IN_A_NEW_PROCESS = """
import json, sys, nldb, test_freshness as it
it.read_as_big()
with nldb.connect(sys.argv[1]) as database:
    print(json.dumps(it.outcomes(database)))
"""


@on_sqlite
@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_so_it_does_after_file_swaps_with_the_cache_and_without(
    engine, journal, tmp_path, monkeypatch
):
    read_as_big(monkeypatch.setattr)
    write(engine, f"PRAGMA journal_mode = {journal}")
    rng, path, spare = random.Random(journal), Path(engine.url.database), tmp_path / "spare"
    with nldb.connect(path) as live:
        for step in range(9):
            change, swap = random_change(rng, step), [None, os.replace, shutil.copy2][step % 3]
            if swap:
                shutil.copy(path, spare)
                try_to_write(sa.create_engine(f"sqlite:///{spare}"), change)
                shutil.copystat(path, spare)
                swap(spare, path)
            else:
                try_to_write(engine, change)
            with nldb.connect(path) as cached, monkeypatch.context() as patch:
                found = outcomes(live)
                patch.setenv("XDG_CACHE_HOME", str(tmp_path / f"empty {step}"))
                with nldb.connect(path) as uncached:
                    assert found == outcomes(cached) == outcomes(uncached), (swap, change)
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
        printed = subprocess.check_output([sys.executable, "-c", IN_A_NEW_PROCESS, path])
        assert json.loads(printed) == outcomes(live)


@on_sqlite
def test_a_link_pointed_at_another_file_is_followed(engine, tmp_path):
    link, other = tmp_path / "current.sqlite", shutil.copy(engine.url.database, tmp_path / "next")
    link.symlink_to(engine.url.database)
    write(sa.create_engine(f"sqlite:///{other}"), "DELETE FROM parcels WHERE id = 1")
    with nldb.connect(link) as database:
        assert best_rows(database, "how many parcels are there") == [(3,)]
        link.unlink()
        link.symlink_to(other)
        assert best_rows(database, "how many parcels are there") == [(2,)]


@on_sqlite
def test_a_new_spelling_of_yes_in_a_big_table_is_counted(engine):
    write(
        engine,
        "CREATE TABLE couriers AS"
        " WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 220000)"
        " SELECT i AS id, iif(i % 2, 'yes', 'no') AS is_insured, i * 0.7 AS mileage FROM n",
    )
    with nldb.connect(engine.url) as before:
        write(engine, "UPDATE couriers SET is_insured = 'YES' WHERE id <= 50")
        with nldb.connect(engine.url) as after:
            for database in (after, before):
                assert best_rows(database, "how many couriers are insured") == [(110_025,)]


def test_a_table_that_was_empty_gets_its_types_and_new_spellings_are_one_group(engine):
    with nldb.connect(engine.url) as database:
        write(
            engine,
            "INSERT INTO fines VALUES ('9'), ('100'), ('1020')",
            "INSERT INTO parcels VALUES (4, 1, 'open ', 'no', 1), (5, 1, 'Open', 'no', 1)",
        )
        assert best_rows(database, "highest amount of fines")[0][-1] == 1020
        assert sorted(n for _, n in best_rows(database, "number of parcels by status")) == [1, 4]


@on_sqlite
def test_a_link_is_one_to_one_only_while_it_is(engine):
    write(
        engine,
        "CREATE TABLE couriers (depot_id INTEGER REFERENCES depots, wage INTEGER)",
        "INSERT INTO couriers VALUES (1, 10), (2, 20), (3, 30)",
    )

    def is_one_to_one():
        (link,) = (it for it in database.domain.links if it.child.table == "couriers")
        return link.one_to_one

    with nldb.connect(engine.url) as database:
        assert is_one_to_one()
        write(engine, "INSERT INTO couriers VALUES (1, 40)")
        assert not is_one_to_one()


@on_sqlite
def test_a_conversation_and_its_taught_words_outlive_a_change(engine):
    with nldb.connect(engine.url) as database:
        chat = database.conversation()
        chat.teach("hefty parcels", "parcels with weight over 6")
        chat.teach("stiff fines", "fines")
        chat.ask("parcels with status open")
        write(engine, "INSERT INTO parcels VALUES (4, 1, 'OPEN', 'no', 8)", "DROP TABLE fines")
        assert chat.ask("how many of them are there").rows == [(3,)]
        assert chat.ask("how many hefty parcels are there").rows == [(3,)]


@on_sqlite
def test_a_reading_of_a_dropped_table_is_not_run(engine):
    with nldb.connect(engine.url) as database:
        chat = database.conversation()
        chat.ask("how many fines are there")
        write(engine, "DROP TABLE fines")
        with pytest.raises(nldb.UsageError, match="has changed"):
            chat.choose(0)


@pytest.mark.parametrize("engine", ["postgres", "mysql"], indirect=True)
def test_only_the_changed_tables_of_a_server_are_read_again(engine, monkeypatch):
    with nldb.connect(engine.url) as database:
        read = []
        monkeypatch.setattr(survey, "scan", lambda *it: read.append(it[1].name) or scan.scan(*it))
        before = database.domain
        assert database.domain is before
        write(engine, "INSERT INTO depots VALUES (4, 'Dent')")
        assert database.domain is not before
        assert read == ["depots"]


@on_sqlite
def test_a_slow_view_is_not_waited_for_again(engine, monkeypatch):
    monkeypatch.setattr(transactions, "VIEW_SECONDS", 0.05)
    endless = (
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    )
    write(engine, f"CREATE VIEW slow AS {endless}")
    with nldb.connect(engine.url) as database:
        run = []
        sa.event.listen(database.engine, "before_cursor_execute", lambda *it: run.append(it[2]))
        write(engine, "DELETE FROM parcels WHERE id = 1")
        assert best_rows(database, "how many parcels are there") == [(2,)]
        assert database.domain.skipped["slow"] == "cannot be read: too slow"
        assert not any("slow" in statement for statement in run)


@on_sqlite
def test_a_question_waits_for_anothers_reading_no_longer_than_its_time_limit(engine, monkeypatch):
    begun, released = threading.Event(), threading.Event()

    def held_up(*arguments):
        begun.set()
        released.wait()
        return scan.scan(*arguments)

    with nldb.connect(engine.url, timeout=0.2) as database:
        monkeypatch.setattr(survey, "scan", held_up)
        write(engine, "DELETE FROM parcels")
        reader = threading.Thread(target=database.refresh)
        reader.start()
        try:
            assert begun.wait(30)
            with pytest.raises(nldb.QueryTimeoutError, match="still being read"):
                database.ask("how many parcels are there")
        finally:
            released.set()
            reader.join()


@on_sqlite
def test_a_write_that_is_still_in_the_log_is_seen(engine):
    with closing(sqlite3.connect(engine.url.database, isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode = WAL")
        with nldb.connect(engine.url) as database:
            writer.execute("UPDATE parcels SET status = 'delayed' WHERE id = 1")
            assert best_rows(database, "how many parcels have status delayed") == [(1,)]
            read = database.domain
            database.ask("how many parcels are there")
            assert database.domain is read
