"""nldb changes nothing for a database's other users, and sees just what a caller's Engine sees."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import sqlalchemy as sa
from engines import ENGINES, best_rows, made, scratch_engine, unavailable, write

import nldb

INVOICES = (
    "CREATE TABLE invoices (id INTEGER PRIMARY KEY, tenant VARCHAR(9), amount INTEGER)",
    "INSERT INTO invoices VALUES (1, 'north', 10), (2, 'south', 500)",
)
TOTAL = "total amount of invoices"


@pytest.fixture(params=[name for name in ENGINES if name != "trino"])
def engine(request, tmp_path):
    with (
        scratch_engine(request.param, tmp_path) as engine,
        made(engine, INVOICES, ["DROP TABLE invoices"]),
    ):
        yield engine


def on(*names):
    return pytest.mark.parametrize("engine", names, indirect=True)


@pytest.fixture
def pooled_url(engine):
    """Through PgBouncer in transaction mode, where all clients take turns on one session."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    with socket.create_server(("127.0.0.1", 0)) as free:
        url, port = engine.url, free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        Path(folder, "users").write_text(f'"{url.username}" ""\n')
        Path(folder, "settings").write_text(
            f"[databases]\n{url.database} = host={url.host} port={url.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = trust\n"
            f"auth_file = {folder}/users\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        command = [program or unavailable("pgbouncer is not installed"), "-q", f"{folder}/settings"]
        with subprocess.Popen(command, user="nobody" if os.getuid() == 0 else None) as pooler:
            try:
                for _ in range(200):
                    with socket.socket() as probe:
                        if probe.connect_ex(("127.0.0.1", port)) == 0:
                            break
                    time.sleep(0.05)
                yield url.set(host="127.0.0.1", port=port)
            finally:
                pooler.kill()


@on("postgres")
@pytest.mark.parametrize("is_callers", [False, True])
def test_a_poolers_other_clients_find_their_session_as_it_was(pooled_url, is_callers):
    other = sa.create_engine(pooled_url)

    def session():
        with other.connect() as connection:
            settings = "SELECT name, setting FROM pg_settings"
            prepared = "SELECT name, statement FROM pg_prepared_statements"
            return connection.exec_driver_sql(f"{settings} UNION ALL {prepared}").all()

    write(other, "PREPARE theirs AS SELECT 1")
    before = session()
    with nldb.connect(other if is_callers else pooled_url) as database:
        for _ in range(7):  # psycopg would prepare a statement on its sixth use
            assert best_rows(database, TOTAL) == [(510,)]
        assert session() == before
        write(other, "INSERT INTO invoices VALUES (3, 'north', 1)")
        assert best_rows(database, TOTAL) == [(511,)]


@on("postgres")
@pytest.mark.parametrize("event", ["begin", "engine_connect"])
def test_row_level_security_set_up_by_a_listener_holds(engine, event):
    secure = (
        "CREATE ROLE tenant",
        "GRANT SELECT ON invoices TO tenant",
        "ALTER TABLE invoices ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY own ON invoices USING (tenant = current_setting('app.tenant'))",
    )
    theirs, tenant = sa.create_engine(engine.url), "north"

    @sa.event.listens_for(theirs, event)
    def as_tenant(connection):
        connection.exec_driver_sql(f"SET LOCAL ROLE tenant; SET LOCAL app.tenant = '{tenant}'")

    with (
        made(engine, secure, ["DROP OWNED BY tenant", "DROP ROLE tenant"]),
        nldb.connect(theirs) as database,
    ):
        assert best_rows(database, TOTAL) == [(10,)]
        assert database.suggest("invoices of sou") == []
        tenant = "south"
        assert database.suggest("invoices of nort") == []
        assert database.suggest("invoices of sou") == ["invoices of south"]
        assert best_rows(database, TOTAL) == [(500,)]
    theirs.dispose()


@on("sqlite", "duckdb")
def test_a_temporary_view_made_by_a_listener_holds(engine):
    theirs = sa.create_engine(engine.url)
    stored = "main" if engine.name == "sqlite" else "scratch.main"

    @sa.event.listens_for(theirs, "engine_connect")
    def as_tenant(connection):
        connection.exec_driver_sql(
            "CREATE TEMP VIEW IF NOT EXISTS invoices AS"
            f" SELECT * FROM {stored}.invoices WHERE tenant = 'north'"
        )

    with nldb.connect(theirs) as database:
        assert best_rows(database, TOTAL) == [(10,)]
        assert database.suggest("invoices of sou") == []
    theirs.dispose()


@on("sqlite")
def test_a_listener_may_begin_its_own_kind_of_transaction(engine):
    theirs = sa.create_engine(engine.url, connect_args={"isolation_level": None})
    sa.event.listen(theirs, "begin", lambda it: it.exec_driver_sql("BEGIN IMMEDIATE"))
    with nldb.connect(theirs) as database:
        assert best_rows(database, TOTAL) == [(510,)]


def test_a_schema_translate_map_chooses_the_tables(engine, tmp_path):
    create, drop = ["CREATE SCHEMA west"], ["DROP TABLE west.invoices", "DROP SCHEMA west"]
    if engine.name == "sqlite":
        create, drop = [], []
        attach = f"ATTACH '{tmp_path / 'west'}' AS west"
        sa.event.listen(engine, "connect", lambda connection, _: connection.execute(attach))
    create.append("CREATE TABLE west.invoices AS SELECT id, amount + 1 AS amount FROM invoices")
    theirs = engine.execution_options(schema_translate_map={None: "west"})
    with made(engine, create, drop), nldb.connect(theirs) as database:
        assert best_rows(database, TOTAL) == [(512,)]
        assert [entity.table for entity in database.domain.entities] == ["invoices"]
        write(engine, "ALTER TABLE west.invoices ADD COLUMN tax INTEGER DEFAULT 3")
        assert best_rows(database, "total tax of invoices") == [(6,)]


def test_an_engine_in_autocommit_is_read_and_stays_so(engine):
    theirs, disposed = engine.execution_options(isolation_level="AUTOCOMMIT"), []
    sa.event.listen(theirs, "engine_disposed", disposed.append)
    with nldb.connect(theirs) as database:
        assert best_rows(database, TOTAL) == [(510,)]
    assert not disposed
    with theirs.connect() as connection:
        connection.exec_driver_sql("DELETE FROM invoices WHERE id = 2")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT sum(amount) FROM invoices").scalar() == 10


@on("duckdb")
def test_an_open_duckdb_file_can_be_written_by_others(engine):
    with nldb.connect(engine.url) as database:
        assert best_rows(database, TOTAL) == [(510,)]
        write(engine, "DELETE FROM invoices WHERE id = 2")
        assert best_rows(database, TOTAL) == [(10,)]


@on("sqlite", "postgres", "mysql")
@pytest.mark.parametrize("is_callers", [False, True])
@pytest.mark.parametrize("statement", ["DELETE FROM invoices", "DROP TABLE invoices"])
def test_the_engine_that_is_handed_out_cannot_write(engine, is_callers, statement):
    theirs = engine.execution_options(isolation_level="AUTOCOMMIT")
    with nldb.connect(theirs if is_callers else engine.url) as database:
        with database.engine.connect() as connection:
            assert connection.exec_driver_sql("SELECT count(*) FROM invoices").scalar() == 2
            connection.commit()
            with pytest.raises(sa.exc.DBAPIError, match=r"(?i)read.?only"):
                connection.exec_driver_sql(statement)
        assert best_rows(database, TOTAL) == [(510,)]


@on("duckdb")
def test_a_callers_duckdb_keeps_its_settings(engine):
    with engine.connect() as theirs:
        before = theirs.exec_driver_sql("SELECT name, value FROM duckdb_settings()").all()
        with nldb.connect(engine) as database:
            assert best_rows(database, TOTAL) == [(510,)]
        assert theirs.exec_driver_sql("SELECT name, value FROM duckdb_settings()").all() == before
