"""Search the database itself for values that the index may lack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from nldb.domain.catalog.tables import quoted
from nldb.domain.connection.engines import reading
from nldb.domain.connection.read_only import time_limited
from nldb.domain.model import Attribute
from nldb.domain.shapes.spelling import Spelling, Subquery
from nldb.domain.text import fold, squeeze

_NEVER_ACCENTED = frozenset("bfjmpqvx0123456789")
_COLUMNS_IN_A_SCAN = 20  # SQLite limits the depth of an expression


def stored_spellings(
    engine: sa.Engine, attributes: Sequence[Attribute], keys: Sequence[str], timeout: float
) -> Iterator[tuple[Attribute, str]]:
    """The texts that fold and squeeze to one of the keys. A table's columns share one scan."""
    wanted = set(keys)
    for entity, group in groupby(attributes, attrgetter("entity")):
        own, work = list(group), f"Searching {entity.table}"
        for start in range(0, len(own), _COLUMNS_IN_A_SCAN):
            columns = own[start : start + _COLUMNS_IN_A_SCAN]
            with reading(engine.url), time_limited(engine, timeout, work) as connection:
                rows = connection.execute(_candidates(engine.name, columns, keys)).all()
            cells = (cell for row in rows for cell in zip(columns, row, strict=True))
            for attribute, text in dict.fromkeys(cells):
                if text and squeeze(fold(text)) in wanted:
                    yield attribute, text


def _candidates(
    engine: str, attributes: Sequence[Attribute], keys: Sequence[str]
) -> sa.Select[Any]:
    """No engine folds text as nldb does, so this finds somewhat more than is wanted."""
    texts = [sa.cast(sa.column(quoted(attribute.column)), sa.String) for attribute in attributes]
    tests = [_may_match(engine, text, keys) for text in texts]
    found: list[sa.ColumnElement[Any]] = [sa.case(pair) for pair in zip(tests, texts, strict=True)]
    entity = attributes[0].entity
    table: sa.FromClause = sa.table(quoted(entity.stored_name), schema=entity.schema)
    if not all(attribute.is_stored for attribute in attributes):
        table = Subquery(Spelling(engine).select(attributes)).alias("derived")
    return sa.select(*found).select_from(table).where(sa.or_(*tests)).distinct()


def _may_match(
    engine: str, text: sa.ColumnElement[str], keys: Sequence[str]
) -> sa.ColumnElement[bool]:
    lowered = text if engine == "sqlite" else sa.func.lower(text)  # whose LIKE ignores case

    def holds_in_order(spellings: list[str]) -> sa.ColumnElement[bool]:
        # A text that holds a longer key holds its parts too.
        least = [a for a in spellings if not any(b != a and b in a for b in spellings)]
        return sa.or_(*(lowered.like(f"%{'%'.join(key)}%") for key in dict.fromkeys(least)))

    plain = ["".join(filter(_NEVER_ACCENTED.__contains__, key)) for key in keys]
    accented = sa.and_(_is_beyond_ascii(engine, text), holds_in_order(plain))
    # Room for the spaces, punctuation and accents that folding drops.
    is_short = sa.func.length(sa.func.trim(text)) <= 4 * max(map(len, keys)) + 8
    return sa.and_(sa.or_(holds_in_order(list(keys)), accented), is_short)


def _is_beyond_ascii(engine: str, text: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    if engine == "sqlite":
        return sa.func.length(text) != sa.func.length(sa.cast(text, sa.LargeBinary))
    if engine == "trino":
        return sa.func.length(text) != sa.func.length(sa.func.to_utf8(text))
    return sa.func.char_length(text) * 8 != sa.func.bit_length(text)
