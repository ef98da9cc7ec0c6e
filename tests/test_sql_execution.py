"""Limits, cancellation and failures while a statement runs, on every engine."""

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from engines import ENGINES, scratch_engine

from nldb.errors import DatabaseError, QueryTimeoutError
from nldb.sql.execution import Runner

METADATA = sa.MetaData()
NUMBERS = sa.Table("numbers", METADATA, sa.Column("n", sa.Integer))
ALL = sa.select(NUMBERS).order_by(NUMBERS.c.n)
ENDLESS = sa.select(sa.literal_column("sum(a.n * b.n - c.n * d.n) AS endless")).select_from(
    sa.text("numbers a, numbers b, numbers c, numbers d")
)
RUNNING = {
    "postgresql": "SELECT query FROM pg_stat_activity WHERE state = 'active'",
    "mysql": "SELECT info FROM information_schema.processlist WHERE info IS NOT NULL",
}


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    with scratch_engine(request.param, tmp_path_factory.mktemp("runner")) as engine:
        METADATA.drop_all(engine)
        METADATA.create_all(engine)
        with engine.begin() as connection:
            connection.execute(NUMBERS.insert().values([{"n": n} for n in range(2_500)]))
        yield engine
        METADATA.drop_all(engine)


def assert_idle(engine):
    """The engine has stopped working, and answers the next query."""
    assert Runner(engine, 30).run(ALL, 1).rows == [(0,)]
    if engine.dialect.name in RUNNING:
        for _ in range(100):
            with engine.connect() as connection:
                if "endless" not in str(connection.scalars(sa.text(RUNNING[engine.name])).all()):
                    return
            time.sleep(0.05)
        pytest.fail("the query is still running on the server")


def test_rows_beyond_the_limit_are_cut_and_reported(engine):
    runner = Runner(engine, 30)
    assert runner.run(ALL, 2) == (["n"], [(0,), (1,)], True)
    assert runner.run(ALL.limit(2), 2) == (["n"], [(0,), (1,)], False)
    assert runner.run(ALL.limit(1), 2) == (["n"], [(0,)], False)


def test_a_stream_gives_every_row(engine):
    with Runner(engine, 30).stream(ALL) as (columns, rows):
        assert (columns, list(rows)) == (["n"], [(n,) for n in range(2_500)])


def test_a_stream_can_be_left_early_and_lets_the_readers_errors_through(engine):
    with pytest.raises(BrokenPipeError), Runner(engine, 30).stream(ALL) as (_, rows):
        next(rows)
        raise BrokenPipeError
    assert_idle(engine)


def test_sums_and_averages_are_plain_numbers(engine):
    figures = sa.select(sa.text("sum(n), avg(n)")).select_from(NUMBERS)
    (row,) = Runner(engine, 30).run(figures, 1).rows
    assert [(type(cell), cell) for cell in row] == [(int, 3_123_750), (float, 1249.5)]


def test_a_time_out_cancels_the_query(engine):
    with pytest.raises(QueryTimeoutError, match=r"0\.1 seconds"):
        Runner(engine, 0.1).run(ENDLESS, 1)
    with pytest.raises(QueryTimeoutError), Runner(engine, 0.1).stream(ENDLESS) as (_, rows):
        next(rows)
    assert_idle(engine)


def test_ctrl_c_cancels_the_query(engine):
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            Runner(engine, 30).run(ENDLESS, 1)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert_idle(engine)


def test_a_failure_is_one_line(engine):
    with pytest.raises(DatabaseError, match="absent") as caught:
        Runner(engine, 30).run(sa.select(sa.table("absent", sa.column("n"))), 1)
    assert "\n" not in str(caught.value)


def test_the_engine_cannot_write_during_a_run_and_can_after(engine):
    runner, insert = Runner(engine, 30), NUMBERS.insert().values(n=-1)
    with pytest.raises(DatabaseError, match=r"(?i)read.?only|syntax"), runner.stream(insert):
        pass
    runner.run(ALL, 1)
    with engine.connect() as connection:
        connection.execute(insert)
        assert connection.scalar(ALL.limit(1)) == -1


def test_threads_share_a_runner(engine):
    runner = Runner(engine, 30)
    with ThreadPoolExecutor(16) as pool:
        results = pool.map(lambda n: runner.run(ALL.where(NUMBERS.c.n == n), 1).rows, range(48))
        assert list(results) == [[(n,)] for n in range(48)]
