"""The sample shop, with short ways to write logical forms over it."""

import datetime as dt
import sqlite3
from contextlib import closing

from nldb.domain.build import read_domain
from nldb.domain.connection.engines import open_engine
from nldb.domain.model import Step
from nldb.english.restatement import Restater
from nldb.logic.form import (
    Aggregate,
    Compare,
    During,
    Field,
    Function,
    Groups,
    Literal,
    OneOf,
    Operator,
    Query,
    Related,
    Thing,
    Things,
)
from nldb.samples import sample_path
from nldb.sql.compiler import Compiler
from nldb.sql.execution import Runner

COUNT = Aggregate(Function.COUNT)


class Forms:
    """Writes and runs forms over one database, by table and column names."""

    def __init__(self, path):
        engine = open_engine(path)
        self.domain, self.values = read_domain(engine)
        self.restater = Restater(self.domain)
        self._compiler = Compiler(engine.dialect)
        self._runner = Runner(engine, 30)

    @classmethod
    def made(cls, folder, script):
        path = folder / "made.sqlite"
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
        return cls(path)

    def run(self, query):
        return self._runner.run(self._compiler.statement(query), 10_000).rows

    def things(self, table, *where, best=None):
        return Things(next(e for e in self.domain.entities if e.table == table), where, best)

    def field(self, name, *path):
        attributes = (a for entity in self.domain.entities for a in entity.attributes)
        return Field(next(a for a in attributes if repr(a) == name), path)

    def up(self, column):
        return Step(next(link for link in self.domain.links if repr(link) == column), True)

    def down(self, column):
        return self.up(column).back

    def equals(self, name, *options):
        return OneOf(self.field(name), options)

    def compare(self, value, operator, number):
        value = self.field(value) if isinstance(value, str) else value
        return Compare(value, Operator(operator), Literal(number))

    def in_year(self, name, year):
        return During(self.field(name), dt.date(year, 1, 1), dt.date(year + 1, 1, 1))


def related(step, *where, best=None):
    return Related(step, Things(step.target, where, best))


def listing(things, *extras, **options):
    return Query(things, (Thing(things.entity), *extras), **options)


def total(members, *figures):
    return Query(Groups(members), figures or (COUNT,))


shop = Forms(sample_path())
