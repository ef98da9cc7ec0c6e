"""Tables with the same columns for one period after another, which are read as one."""

from __future__ import annotations

from itertools import pairwise

from nldb.domain.model import Entity, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import SORTABLE
from nldb.domain.shapes.unions import add_beside, are_dates_alike, shared_columns
from nldb.domain.text import split_identifier

_MOST_TABLES = 60
_MOST_ROWS = 200_000  # in all: each column of the union is profiled afresh


def join_partitions(editor: Editor, first: Entity) -> None:
    stem = _stem(first)
    if stem is None:
        return
    tables = [entity for entity in editor.domain.entities if _stem(entity) == stem]
    if 1 < len(tables) <= _MOST_TABLES and _are_alike(editor, tables):
        names = (split_identifier(entity.stored_name) for entity in editor.domain.entities)
        is_taken = stem in names
        if not is_taken and _follow_each_other(editor, tables):
            parts = {table.table: table for table in tables}
            union = add_beside(editor, "_".join(stem) or "rows", parts, "source_table")
            _hide_source(union)
            for table in tables:
                table.tier, table.source = Tier.SPARE, union


def _stem(entity: Entity) -> Words | None:
    """What is left of a name without its period, if it has one: "sales" of `sales_2024_q1`."""
    if entity.select or entity.is_view or entity.tier is Tier.EMPTY:
        return None
    words = split_identifier(entity.stored_name)
    stem = tuple(word for word in words if not (word.isdigit() or says([word], "period_name")))
    return stem if stem != words else None


def _are_alike(editor: Editor, tables: list[Entity]) -> bool:
    shared = shared_columns(tables)
    return (
        sum(table.row_count for table in tables) <= _MOST_ROWS
        and all(len(table.attributes) == len(shared) for table in tables)
        and all(map(editor.is_surveyable, tables))
        and all(link.child in tables for it in tables for link in editor.children_of(it))
        and all(map(are_dates_alike, shared))
        and all(len({a.storage for a in same if a.distinct_count}) < 2 for same in shared)
        and not any(editor.hints.mentions(a) or editor.hints.pins(a) for s in shared for a in s)
    )


def _follow_each_other(editor: Editor, tables: list[Entity]) -> bool:
    """Copies of one list, taken each year, have the same dates again. Partitions have not."""
    sql, ranges = editor.sql, []
    for table in tables:
        date = table.default_date
        if date is None or date.storage not in SORTABLE or not date.distinct_count:
            return False
        name = sql.name(date.column)
        rows = f"{sql.rows([date])} WHERE {sql.text(name)} <> ''"
        ranges += editor.run(f"SELECT min({name}) AS a, max({name}) AS b FROM {rows}", 1)
    return all(one[1] < other[0] for one, other in pairwise(sorted(ranges)))


def _hide_source(union: Entity) -> None:
    """The dates say which period a row is of, so the names of the tables need not."""
    source = union.attributes[0]
    source.is_audit, source.held = True, ()
    union.shown = tuple(attribute for attribute in union.shown if attribute is not source)
