"""Several tables as one, whose columns are read as theirs were."""

from __future__ import annotations

from collections.abc import Sequence

from nldb.domain.inference import entities as rows
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.computed import name_of
from nldb.domain.shapes.editor import ROW_ID, Editor

Namesakes = tuple[Attribute, ...]  # one column, as each of the tables has it
_ROW_NUMBER = "union_row_id"
_BY_CHANCE = 0.2  # of the rows of the smaller table


def shared_columns(parts: Sequence[Entity]) -> list[Namesakes]:
    """Those that all the tables have, in any letter case."""
    first, *others = ({a.column.casefold(): a for a in part.attributes} for part in parts)
    names = [name for name in first if all(name in other for other in others)]
    return [tuple(part[name] for part in (first, *others)) for name in names]


def are_dates_alike(namesakes: Namesakes) -> bool:
    """Whether one way of reading dates suits all the tables."""
    dates = (a for a in namesakes if a.kind is Kind.DATE and a.distinct_count)
    return len({(a.storage, a.noise) for a in dates if a.storage is not Storage.UNSETTLED_DATE}) < 2


def are_repeated(editor: Editor, columns: Sequence[Namesakes]) -> bool:
    """Whether two tables have many of the same rows, as far as these columns tell."""
    sides = list(zip(*columns, strict=True))
    one, other = (f"SELECT {editor.sql.columns(it)} FROM {editor.sql.rows(it)}" for it in sides)
    ((same,),) = editor.run(f"SELECT count(*) AS n FROM ({one} INTERSECT {other}) AS t", 1)
    return bool(same > _BY_CHANCE * min(side[0].entity.row_count for side in sides))


def add_union(editor: Editor, table: str, parts: dict[str, Entity], source: str) -> Entity:
    """The rows of several tables in their place, with a column `source` that says which."""
    union = add_beside(editor, table, parts, source)
    editor.drop([part for part in parts.values() if not editor.is_referred_to(part)])
    return union


def add_beside(editor: Editor, table: str, parts: dict[str, Entity], source: str) -> Entity:
    """The same, but the tables stay."""
    tables = list(parts.values())
    first, shared = tables[0], shared_columns(tables)
    key = next((key for part in tables if (key := _key_of_all(editor, part, shared))), [])
    is_numbered = not key and all(map(editor.has_row_ids, tables))
    select = _select(editor, parts, source, shared, is_numbered)
    union = editor.add_entity(table, rows.singulars(name_of(table).words), select)
    which = editor.add_attribute(union, source, name_of(source))
    which.kind = Kind.CATEGORY
    copies = {namesakes[0]: _add_column(editor, union, namesakes) for namesakes in shared}
    for link in editor.parents_of(first):
        if all(own in copies for own in link.child_columns) and link.parent not in tables:
            own = [copies[column] for column in link.child_columns]
            added = editor.add_link(own, link.parent_columns)
            added.role, added.synonyms, added.declared = link.role, link.synonyms, link.declared
    union.key = (which, *(copies[namesakes[0]] for namesakes in key)) if key else ()
    union.labels = tuple(copies[label] for label in first.labels if label in copies)
    for label in union.labels:
        label.kind = Kind.LABEL
    union.is_person, union.default_date = first.is_person, rows.default_date(union)
    union.shown = (which, *union.labels) if union.labels else rows.shown_columns(union, False)
    if is_numbered:
        editor.add_row_id(union, _ROW_NUMBER)
    union.is_view = not union.key  # so that no row id is looked for
    editor.unions.add(union)
    for part in tables:  # their keys may have looked like links to each other
        among = (link for link in editor.parents_of(part) if link.parent in set(tables) - {part})
        editor.drop_links({link for link in among if not link.declared})
    return union


def _key_of_all(editor: Editor, part: Entity, shared: list[Namesakes]) -> list[Namesakes]:
    """The key of one table, if it tells apart the rows of each."""
    key = [namesakes for own in part.key for namesakes in shared if own in namesakes]
    fits = len(key) == len(part.key) and all(
        own == own[0].entity.key
        or (
            (not any(a.has_missing for a in own) and editor.is_surveyable(own[0].entity))
            and editor.are_unique(own)
        )
        for own in zip(*key, strict=True)
    )
    return key if fits else []


def _select(
    editor: Editor, parts: dict[str, Entity], source: str, shared: list[Namesakes], numbered: bool
) -> str:
    sql, selects = editor.sql, []
    for place, (name, part) in enumerate(parts.items()):
        own = [namesakes[place] for namesakes in shared]
        names = [namesakes[0].column for namesakes in shared]
        if numbered:
            number = Computed(f"{{0}} * {len(parts)} + {place}", (ROW_ID,))
            own.append(
                Attribute(part, _ROW_NUMBER, (), Kind.IDENTIFIER, Storage.NUMBER, computed=number)
            )
            names.append(_ROW_NUMBER)
        cells = (f"{sql.name(a.column)} AS {sql.name(n)}" for a, n in zip(own, names, strict=True))
        selects.append(
            f"SELECT {sql.literal(name)} AS {sql.name(source)}, {', '.join(cells)}"
            f" FROM {sql.rows(own)}"
        )
    return " UNION ALL ".join(selects)


def _add_column(editor: Editor, union: Entity, namesakes: Namesakes) -> Attribute:
    """Its values are profiled afresh. What declared types and keys said is taken over."""
    first = namesakes[0]
    copy = editor.add_attribute(union, first.column, Name(first.words, first.synonyms))
    copy.is_audit = first.is_audit
    model, *others = [a for a in namesakes if a.distinct_count] or [first]
    if any((a.kind, a.storage) != (model.kind, model.storage) for a in others):
        return copy
    if model.kind is Kind.FLAG:
        copy.kind, copy.storage = model.kind, model.storage
        copy.true_values = tuple(dict.fromkeys(v for a in namesakes for v in a.true_values))
    elif model.kind is Kind.DATE and copy.storage is not model.storage:
        copy.kind, copy.storage, copy.noise = model.kind, model.storage, model.noise
        copy.has_time, copy.clock = any(a.has_time for a in namesakes), model.clock
        copy.low = min((a.low for a in namesakes if a.low is not None), default=None)
        copy.high = max((a.high for a in namesakes if a.high is not None), default=None)
    elif copy.storage is model.storage and model.kind is not Kind.TEXT:
        copy.kind = model.kind
        copy.unit = model.unit if all(a.unit == model.unit for a in others) else None
    return copy
