"""Small questions put to the data, where a profile does not have the answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from nldb.domain.catalog.tables import quoted
from nldb.domain.model import Attribute, Link, Stored
from nldb.domain.profile.columns import EXACT_FLOATS, Profile
from nldb.domain.profile.scan import SAMPLE_ROWS, Facts
from nldb.domain.shapes.spelling import Spelling, Subquery

_MOST_ROWS = 5 * SAMPLE_ROWS  # no probe groups more rows than this
_TRIED_KEYS = 50
_COMPARED_ROWS = 2_000

Pair = tuple[Attribute, Attribute]


class Probes:
    def __init__(self, connection: sa.Connection, facts: dict[str, Facts]) -> None:
        self._connection = connection
        self._facts = facts

    def profile(self, attribute: Attribute) -> Profile:
        return self._facts[attribute.entity.table].profiles[attribute.column]

    def are_unique(self, attributes: Sequence[Attribute]) -> bool:
        """Whether no two rows are known to agree in all the columns."""
        if any(attribute.unique for attribute in attributes):
            return True
        entity = attributes[0].entity
        is_small = self._facts[entity.table].is_complete and entity.row_count <= _MOST_ROWS
        if len(attributes) == 1 or not is_small:
            return False
        repeated = (
            self._select(attributes).group_by(*_columns(attributes)).having(sa.func.count() > 1)
        )
        return self._connection.execute(repeated.limit(1)).first() is None

    def is_intact(self, child: Attribute, key: Attribute) -> bool:
        """Whether each value in a big table is known to be one of another's integer row ids."""
        own, theirs = self.profile(child), self.profile(key)
        is_current = all(self._facts[each.entity.table].is_complete for each in (child, key))
        if not (is_current and own.is_whole_key):
            return False
        low, high = theirs.low or 0, theirs.high or 0
        if high - low + 1 == theirs.distinct_count and max(-low, high) < EXACT_FLOATS:  # no gaps
            return low <= (own.low or 0) and (own.high or 0) <= high
        if not child.is_indexed:  # the search would take longer than reading the table did
            return False
        keys = sa.select(sa.table(quoted(key.entity.stored_name), sa.column(quoted(key.column))))
        orphans = self._select([child]).where(sa.column(quoted(child.column)).not_in(keys))
        return self._connection.execute(orphans.limit(1)).first() is None

    def can_compare(self, child: Attribute, parent: Attribute) -> bool:
        """Only SQLite matches the text '7' with the number 7."""
        own, theirs = self.profile(child), self.profile(parent)
        if not own.distinct_count or not theirs.distinct_count or own.has_text == theirs.has_text:
            return True
        return self._connection.dialect.name == "sqlite" and (
            own.is_number_text or theirs.is_number_text
        )

    def overlap(self, child: Attribute, parent: Attribute, but: Sequence[str] = ()) -> float:
        """The share of the child's commonest values, but for some, that the parent column holds."""
        tried, held = self.profile(child).commonest, self.profile(parent)
        tried = [value for value in tried if _plain(value) not in but] or tried
        if held.is_listed:
            found: Sequence[Stored] = held.commonest
        else:
            column: sa.ColumnElement[Any] = sa.column(quoted(parent.column))
            if held.has_text and self._connection.dialect.name != "sqlite":
                column = sa.cast(column, sa.String)  # a UUID does not compare with its text
            query = self._select([parent]).where(column.in_(tried))
            found = self._connection.scalars(query.limit(len(tried))).all()
        return len(set(map(_plain, tried)) & set(map(_plain, found))) / max(1, len(tried))

    def rows(self, attributes: Sequence[Attribute], limit: int) -> list[tuple[Any, ...]]:
        return list(map(tuple, self._connection.execute(self._select(attributes).limit(limit))))

    def agreeing(self, link: Link, pairs: Sequence[Pair]) -> list[Pair]:
        """The pairs of a child's column and its parent's that are equal in the first rows."""
        if not (link.declared or self._facts[link.parent.table].is_complete):
            return []  # with no index, the join could read all of a huge table
        own, theirs = zip(*pairs, strict=True)
        near = (
            self._select([*dict.fromkeys(link.child_columns + own)])
            .limit(_COMPARED_ROWS)
            .subquery()
        )
        far = self._select([*dict.fromkeys(link.parent_columns + theirs)]).subquery()
        keys = zip(link.child_columns, link.parent_columns, strict=True)
        joined = near.outerjoin(
            far, sa.and_(*(near.c[a.column] == far.c[b.column] for a, b in keys))
        )
        columns = [c for a, b in pairs for c in (near.c[a.column], far.c[b.column])]
        labelled = (column.label(f"c{place}") for place, column in enumerate(columns))
        rows = self._connection.execute(sa.select(*labelled).select_from(joined)).all()
        return [
            pair
            for place, pair in enumerate(pairs)
            if all(row[2 * place] == row[2 * place + 1] for row in rows)
        ]

    def joint_overlap(self, children: Sequence[Attribute], parents: Sequence[Attribute]) -> float:
        """The same for a key of several columns."""
        present = [column.is_not(None) for column in _columns(children)]
        sample = self._connection.execute(self._select(children).where(*present).limit(_TRIED_KEYS))
        tried = list(dict.fromkeys(map(tuple, sample)))
        matches = [
            sa.and_(
                *(column == value for column, value in zip(_columns(parents), key, strict=True))
            )
            for key in tried
        ]
        found = self._connection.execute(
            self._select(parents).where(sa.or_(sa.false(), *matches))
        ).all()
        return len(found) / max(1, len(tried))

    def _select(self, attributes: Sequence[Attribute]) -> sa.Select[Any]:
        entity = attributes[0].entity
        table: sa.FromClause = sa.table(quoted(entity.stored_name), schema=entity.schema)
        if any(attribute.computed for attribute in attributes):  # as money and odd collations are
            converted = Spelling(self._connection.dialect.name).select(attributes)
            table = Subquery(converted).alias("converted")
        return sa.select(*_columns(attributes)).select_from(table)


def _columns(attributes: Sequence[Attribute]) -> list[sa.ColumnClause[Any]]:
    return [sa.column(quoted(attribute.column)) for attribute in attributes]


def _plain(value: object) -> str:
    return str(value).removesuffix(".0")
