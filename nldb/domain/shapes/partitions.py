"""Tables with the same columns for one period after another, which are read as one."""

from __future__ import annotations

from itertools import pairwise

from nldb.domain.model import Entity, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import SORTABLE
from nldb.domain.shapes.unions import add_beside, are_dates_alike, are_repeated, shared_columns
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
        is_whole = not any(_is_undated_part(it, stem, first) for it in editor.domain.entities)
        is_wanted = is_whole and not is_taken
        if is_wanted and _follow_each_other(editor, tables) and not _are_snapshots(editor, tables):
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


def _is_undated_part(table: Entity, stem: Words, part: Entity) -> bool:
    """Without `sales_current`, the other tables are not all the sales."""
    is_called_so = set(stem) < set(split_identifier(table.stored_name)) and _stem(table) is None
    is_alike = is_called_so and len(shared_columns([part, table])) == len(part.attributes)
    return is_alike and bool(table.row_count) and not table.is_view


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
    # As text, a date can be compared with a timestamp.
    ends = [[it if isinstance(it, int | float) else str(it) for it in row] for row in ranges]
    is_comparable = len({isinstance(it, str) for row in ends for it in row}) == 1
    return is_comparable and all(one[1:] < other[:1] for one, other in pairwise(sorted(ends)))


def _are_snapshots(editor: Editor, tables: list[Entity]) -> bool:
    """The same people or goods, listed again with the date of each count or review."""
    first, shared = tables[0], shared_columns(tables[:2])
    dates = (table.default_date for table in tables)
    if all(date and date.distinct_count == 1 < date.entity.row_count for date in dates):
        return True
    names = [pair for pair in shared if pair[0] in first.labels]
    if not (first.is_person or all(pair[0].unique for pair in names)):
        names = []
    # Rows are often numbered afresh each year, so only a code tells which thing a row is of.
    codes = [pair for pair in shared if pair[0] in first.key and not pair[0].is_numeric]
    identity = names or (codes if len(first.key) == 1 else [])
    return bool(identity) and are_repeated(editor, identity)


def _hide_source(union: Entity) -> None:
    """The dates say which period a row is of, so the names of the tables need not."""
    source = union.attributes[0]
    source.is_audit, source.held = True, ()
    union.shown = tuple(attribute for attribute in union.shown if attribute is not source)
