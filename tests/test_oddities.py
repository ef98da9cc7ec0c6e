"""One odd column, grant or file costs neither its table nor the database."""

import os
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath

import pytest
import sqlalchemy as sa
from engines import best_rows, made, scratch_engine, write

import nldb
from nldb.domain.connection import engines, files, read_only
from nldb.domain.profile import scan

CREW = (
    "CREATE TABLE crew (id INTEGER PRIMARY KEY, name VARCHAR(9), city VARCHAR(9), wage INTEGER)",
    "INSERT INTO crew VALUES (1, 'Ann', 'Oslo', 10), (2, 'Bob', 'Malmö', 30), (3, 'Cy', 'Oslo', 5)",
)
COUNT = "how many crew are there"


@pytest.fixture
def engine(request, tmp_path):
    with (
        scratch_engine(request.param, tmp_path) as engine,
        made(engine, CREW, ["DROP TABLE crew"]),
    ):
        yield engine


def on(*names):
    return pytest.mark.parametrize("engine", names, indirect=True)


@on("postgres", "mysql")
def test_a_grant_on_some_columns_gives_those(engine):
    user = "clerk" if engine.name == "postgresql" else "clerk@localhost, clerk@'127.0.0.1'"
    grant = (
        f"CREATE USER {user}",
        "CREATE VIEW towns AS SELECT DISTINCT city AS name FROM crew",
        f"GRANT SELECT (id, name, city) ON crew TO {user}",
        f"GRANT SELECT ON towns TO {user}",
    )
    revoke = ("DROP VIEW towns", f"REVOKE ALL ON crew FROM {user}", f"DROP USER {user}")
    with made(engine, grant, revoke), nldb.connect(engine.url.set(username="clerk")) as database:
        assert best_rows(database, "how many crew have city Oslo") == [(2,)]
        assert best_rows(database, "how many towns are there") == [(2,)]
        assert database.ask("total wage of crew").status != "answered"


@on("postgres")
def test_dates_beyond_pythons_range(engine):
    write(
        engine,
        "ALTER TABLE crew ADD leaving_date DATE, ADD joined_at TIMESTAMPTZ DEFAULT '-infinity'",
        "UPDATE crew SET leaving_date = ('{infinity, 2024-03-01, 0044-03-15 BC}'::date[])[id]",
    )
    with nldb.connect(engine.url) as database:
        assert best_rows(database, "how many crew have a leaving date after 2030") == [(1,)]
        assert len(best_rows(database, "details of crew")) == 3


@on("postgres")
def test_domains_money_and_intervals_are_what_they_hold(engine):
    add = (
        "CREATE DOMAIN place AS TEXT",
        "CREATE DOMAIN pay AS MONEY",
        "ALTER TABLE crew ALTER city TYPE place, ALTER wage TYPE pay USING wage::money",
    )
    with (
        made(engine, add, ["DROP DOMAIN place, pay CASCADE"]),
        nldb.connect(engine.url) as database,
    ):
        assert best_rows(database, "average wage of crew in Oslo") == [(7.5,)]
        assert best_rows(database, "how many crew have a wage over 7") == [(2,)]


@on("postgres", "duckdb")
def test_an_interval_is_a_number_of_seconds(engine):
    write(engine, "ALTER TABLE crew ADD shift_length INTERVAL")
    write(engine, "UPDATE crew SET shift_length = INTERVAL '1 hour' * id")
    with nldb.connect(engine.url) as database:
        assert best_rows(database, "total shift length of crew") == [(6 * 3600,)]
        assert best_rows(database, "how many crew have a shift length over 90 minutes") == [(2,)]


@on("postgres")
def test_partitions_are_not_tables_of_their_own(engine):
    create = (
        "CREATE TABLE trips (id INTEGER, fare INTEGER) PARTITION BY RANGE (id)",
        "CREATE TABLE trips_early PARTITION OF trips FOR VALUES FROM (0) TO (5)",
        "CREATE TABLE trips_late PARTITION OF trips DEFAULT",
        "INSERT INTO trips VALUES (1, 4), (7, 6)",
    )
    with made(engine, create, ["DROP TABLE trips"]), nldb.connect(engine.url) as database:
        assert {entity.table for entity in database.domain.entities} == {"crew", "trips"}
        assert best_rows(database, "total fare of trips") == [(10,)]


@on("postgres")
def test_a_nondeterministic_collation(engine, monkeypatch):
    monkeypatch.setattr(scan, "SAMPLE_ROWS", 2)
    create = (
        "CREATE COLLATION loose (provider = icu, locale='und-u-ks-level2', deterministic=false)",
        "ALTER TABLE crew ALTER city TYPE TEXT COLLATE loose",
    )
    with (
        made(engine, create, ["DROP COLLATION loose CASCADE"]),
        nldb.connect(engine.url) as database,
    ):
        assert best_rows(database, "how many crew are in Malmo") == [(1,)]
        assert best_rows(database, "how many crew have a city containing sl") == [(2,)]


@pytest.mark.parametrize("sample_rows", [2, 20_000])
def test_a_collation_that_only_the_files_own_program_has(tmp_path, monkeypatch, sample_rows):
    monkeypatch.setattr(scan, "SAMPLE_ROWS", sample_rows)
    with closing(sqlite3.connect(tmp_path / "app.db")) as connection:
        connection.create_collation("backwards", lambda a, b: (a < b) - (a > b))
        connection.executescript("""
            CREATE TABLE crew (first_name TEXT COLLATE backwards, last_name TEXT COLLATE backwards,
                city TEXT COLLATE backwards, wage INTEGER COLLATE backwards);
            CREATE INDEX by_city ON crew (city);
            INSERT INTO crew VALUES ('Ann', 'Lee', 'Oslo', 1), ('Ann', 'Poe', 'Rome', 2),
                ('Cy', 'Lee', 'Oslo', 4), ('Di', 'Fox', 'Bonn', 8);
        """)
    with nldb.connect(tmp_path / "app.db") as database:
        assert best_rows(database, "how many crew are in Rome") == [(1,)]
        by_city = best_rows(database, "total wage of crew by city")
        assert sorted(by_city) == [("Bonn", 8), ("Oslo", 5), ("Rome", 2)]


@on("postgres")
def test_a_database_with_no_encoding(engine):
    admin = engine.execution_options(isolation_level="AUTOCOMMIT")
    create = "CREATE DATABASE plain ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0"
    url = engine.url.set(database="plain")
    with made(admin, [create], ["DROP DATABASE plain WITH (FORCE)"]):
        write(sa.create_engine(url, client_encoding="utf8"), *CREW)
        with nldb.connect(url) as database:
            assert best_rows(database, "crew in Malmö") == [("Bob",)]


@on("postgres", "mysql", "sqlite")
def test_opening_waits_on_a_lock_no_longer_than_the_time_limit(engine, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 1e6)
    lock = {"postgresql": "LOCK crew", "mysql": "LOCK TABLES crew WRITE"}
    with engine.connect() as holder:
        holder.exec_driver_sql(lock.get(engine.name, "BEGIN EXCLUSIVE"))
        with pytest.raises(nldb.Error, match=r"after 0\.3 seconds|is locked"):
            nldb.connect(engine.url, timeout=0.3)
        holder.invalidate()


@on("duckdb")
def test_a_duckdb_file_is_known_by_its_content(engine, tmp_path):
    (tmp_path / "crew.db").write_bytes(Path(engine.url.database).read_bytes())
    with nldb.connect(tmp_path / "crew.db") as database:
        assert best_rows(database, COUNT) == [(3,)]


@on("duckdb")
def test_ctrl_c_as_duckdb_2_reports_it(engine):
    with (
        pytest.raises(KeyboardInterrupt),
        read_only.time_limited(engine, 30, "Asking"),
    ):
        raise RuntimeError("Query interrupted")


@contextmanager
def without_privileges():
    is_root = os.geteuid() == 0
    try:
        if is_root:
            os.seteuid(65534)
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.skipif(sys.platform == "win32", reason="folders have no modes")
def test_an_idle_wal_database_in_a_read_only_folder_opens_and_is_followed():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crew.db")
        write(sa.create_engine(f"sqlite:///{path}"), "PRAGMA journal_mode = WAL", *CREW)
        with nldb.connect(path) as database:
            database.ask(COUNT)  # imports all that it needs, while it may
        assert os.listdir(folder) == [path.name]
        os.chmod(folder, 0o555)
        with without_privileges():
            database = nldb.connect(path)
            assert best_rows(database, COUNT) == [(3,)]
        os.chmod(folder, 0o755)
        with database, closing(sqlite3.connect(path, isolation_level=None)) as writer:
            writer.execute("DELETE FROM crew WHERE id = 1")
            assert best_rows(database, COUNT) == [(2,)]


def test_an_old_sqlite_is_named(products_file, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(nldb.DatabaseError, match=r"SQLite 3\.34\.1, and nldb needs 3\.35"):
        nldb.connect(products_file([("Tea", 1)]))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\office\share\a b.db", "file:////office/share/a%20b.db?mode=ro"),
        (r"C:\data\100%.db", "file:///C:/data/100%25.db?mode=ro"),
    ],
)
def test_a_windows_path_names_no_host(path, uri):
    assert files.sqlite_uri(PureWindowsPath(path), "mode=ro") == uri
