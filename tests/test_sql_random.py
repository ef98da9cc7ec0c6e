"""Random forms on random databases give the same rows through SQL as through plain Python."""

import datetime as dt
import os
from collections import Counter
from contextlib import ExitStack
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random

import pytest
from engines import ENGINES, scratch_engine
from evaluator import Evaluator
from evaluator_values import DATE_PATTERNS, Label, meaning
from random_database import RandomDatabase
from random_forms import RandomForms

from nldb.domain.model import Kind, Storage
from nldb.logic import form as f
from nldb.logic.columns import output_columns
from nldb.sql.compiler import Compiler
from nldb.sql.execution import Runner
from nldb.sql.intact import intact_links

EFFORT = int(os.environ.get("NLDB_TEST_EFFORT", 1))  # raise it for a longer search


def comparable(cell):
    if isinstance(cell, Label):
        return cell.text
    return round(float(cell), 6) if isinstance(cell, Fraction | Decimal | float) else cell


def understood(value, cell):
    """A cell of a result, read as the evaluator holds it."""
    is_stored = isinstance(value, f.Field)
    while isinstance(value, f.Aggregate) and value.function in ("minimum", "maximum"):
        value = value.value
    if not isinstance(value, f.Field) or value.attribute.kind is Kind.MEASURE:
        return comparable(cell)
    attribute = value.attribute
    if attribute.kind is Kind.DATE and not (is_stored and attribute.storage in DATE_PATTERNS):
        return dt.datetime.fromisoformat(str(cell)) if cell else None
    if attribute.storage is Storage.NUMBER:
        return cell
    return meaning(attribute, cell)


def assert_same(query, runs, rows, sql):
    columns = output_columns(query)
    found = [tuple(map(understood, columns, row)) for row in rows]
    runs = [[tuple(map(comparable, row)) for row in run] for run in runs]
    report = f"{query}\n{sql}\nwanted {runs}\nfound {found}"
    assert len(found) == len([row for run in runs for row in run][: query.limit]), report
    remaining = iter(found)
    for run in runs:
        assert Counter(islice(remaining, len(run))) <= Counter(run), report


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("name", ENGINES)
def test_sql_agrees_with_python(name, seed, tmp_path):
    random = Random(seed)
    with scratch_engine(name, tmp_path) as engine, ExitStack() as afterwards:
        database = RandomDatabase(random, seed, name)
        database.create(engine)
        afterwards.callback(database.drop, engine)
        forms, evaluator = RandomForms(random, database), Evaluator(database.tables)
        compiler, runner = Compiler(engine.dialect), Runner(engine, timeout=30)
        rounds = EFFORT * (50 if name == "sqlite" else 12)
        for make in [forms.query] * rounds + [forms.analysis] * (rounds // 2):
            query = make()
            runs = evaluator.rows(query)
            statement = compiler.statement(query)
            sql = compiler.text(statement)
            result = runner.run(statement, max_rows=100_000)
            assert_same(query, runs, result.rows, sql)
            assert len(set(map(str.lower, result.columns))) == len(output_columns(query))
            if intact := intact_links(query):
                trusting = compiler.statement(query, intact)
                rows = runner.run(trusting, max_rows=100_000).rows
                assert_same(query, runs, rows, compiler.text(trusting))
            with engine.connect() as connection:
                printed = connection.exec_driver_sql(sql, execution_options={"no_parameters": True})
                assert_same(query, runs, printed.all(), sql)
