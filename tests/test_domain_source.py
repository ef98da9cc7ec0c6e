"""Opening a database: read-only, thread-safe, and clear about what went wrong."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from nldb.domain.build import read_domain
from nldb.domain.connection import engines as source
from nldb.domain.connection.engines import open_engine
from nldb.domain.connection.read_only import read_only
from nldb.errors import DatabaseError

PETS = "CREATE TABLE pet (name TEXT); INSERT INTO pet VALUES ('Rex');"


def make(path, script=PETS):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def run(engine, sql):
    with engine.begin() as connection:
        result = connection.exec_driver_sql(sql)
        return result.all() if result.returns_rows else None


def in_memory():
    engine = sa.create_engine(
        "sqlite://", poolclass=sa.StaticPool, connect_args={"check_same_thread": False}
    )
    for statement in PETS.split(";")[:2]:
        run(engine, statement)
    return engine


@pytest.mark.parametrize(
    "name_it",
    [str, lambda path: path, lambda path: sa.URL.create("sqlite", database=str(path))],
)
def test_a_file_can_be_read_but_not_written(tmp_path, name_it):
    engine = open_engine(name_it(make(tmp_path / "100% odd #name?.db")))
    assert run(engine, "SELECT name FROM pet") == [("Rex",)]
    with pytest.raises(sa.exc.OperationalError, match="readonly"):
        run(engine, "DELETE FROM pet")


@pytest.mark.parametrize(
    "name_it", [str, "sqlite:///{}".format, lambda path: sa.create_engine(f"sqlite:///{path}")]
)
def test_a_missing_file_is_not_created(tmp_path, name_it):
    with pytest.raises(DatabaseError, match="no database file"):
        open_engine(name_it(tmp_path / "missing.db"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "message"), [(b"name,age\n" * 99, "not a SQLite database"), (b"", "no tables")]
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(DatabaseError, match=message):
        read_domain(open_engine(tmp_path / "file"))
    assert (tmp_path / "file").read_bytes() == content


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(DatabaseError, match="is a folder"):
        open_engine(tmp_path)


def test_a_locked_database_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(make(tmp_path / "pets.db"))) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(DatabaseError, match="is locked"):
            open_engine(tmp_path / "pets.db")


def test_nothing_is_left_beside_a_wal_database(tmp_path):
    path = make(tmp_path / "pets.db", "PRAGMA journal_mode = WAL;" + PETS)
    before = path.read_bytes()
    engine = open_engine(path)
    _, values = read_domain(engine)
    with pytest.raises(sa.exc.OperationalError, match="readonly"):
        run(engine, "DELETE FROM pet")
    values.close()
    engine.dispose()
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == before


@pytest.mark.parametrize("url", ["nosuch://ann:hunter2@host/db", "no such://ann:hunter2@host/db"])
def test_a_bad_url_does_not_show_its_password(url):
    with pytest.raises(DatabaseError) as raised:
        open_engine(url)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "rest", [":hunter2@host/db", ":h@hunter2@host/db", "@host?password=hunter2"]
)
def test_a_driver_that_quotes_the_password_is_not_repeated(rest):
    url = sa.make_url(f"postgresql://ann{rest}")
    with pytest.raises(DatabaseError) as raised, source.reading(url):
        raise OSError("refused hunter2\nsecond line")
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("is_file", [True, False])
def test_a_callers_engine_is_left_as_found(tmp_path, is_file):
    theirs = sa.create_engine(f"sqlite:///{make(tmp_path / 'pets.db')}") if is_file else in_memory()
    ours = open_engine(theirs)
    _, values = read_domain(ours)
    with pytest.raises(sa.exc.OperationalError, match="readonly"), read_only(ours) as (reader, _):
        reader.exec_driver_sql("DELETE FROM pet")
    assert not values.is_outdated()
    run(theirs, "INSERT INTO pet VALUES ('Tom')")
    assert values.is_outdated()
    values.close()
    ours.dispose()
    run(theirs, "INSERT INTO pet VALUES ('Kit')")
    assert run(theirs, "SELECT count(*) FROM pet") == [(3,)]


@pytest.mark.parametrize("is_file", [True, False])
def test_many_threads_read_at_once(tmp_path, is_file):
    engine = open_engine(make(tmp_path / "pets.db") if is_file else in_memory())
    with ThreadPoolExecutor(16) as pool:
        results = list(pool.map(lambda _: run(engine, "SELECT name FROM pet"), range(200)))
    assert results == [[("Rex",)]] * 200


def test_badly_encoded_text_is_still_read(tmp_path):
    script = PETS + "INSERT INTO pet VALUES (CAST(x'4a6f73e9' AS TEXT))"
    engine = open_engine(make(tmp_path / "pets.db", script))
    assert run(engine, "SELECT name FROM pet")[1] == ("José",)
    assert "rex" in read_domain(engine)[1].exact(["rex"])
