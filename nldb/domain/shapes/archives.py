"""A table of events whose older rows were moved to another: the two are read as one."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.inference.entities import singulars
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Entity, Kind, Storage, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import SORTABLE
from nldb.domain.shapes.unions import are_dates_alike, are_repeated

_IS_LIVE = "is_live_row"
_SHARED_COLUMNS = 0.8
_FEWEST_COLUMNS = 4
# What is known of a column's values, as opposed to what it means.
_PROFILE = (
    *("unique", "has_missing", "has_blanks", "has_variants", "has_accents", "capitals", "spaces"),
    *("distinct_count", "low", "high", "held"),
)


def join_archive(editor: Editor, live: Entity) -> None:
    # Whoever asks for "products" or "staff" does not mean those that are gone.
    is_named = live.is_person or any(label.words[-1] == "name" for label in live.labels)
    if len(live.key) != 1 or live.select or is_named:
        return
    archives = [other for other in editor.domain.entities if _is_called_archive(other, live)]
    if any(map(editor.hints.has_formula_on, archives)):
        return  # it may add the two up itself
    if len(archives) == 1 and _holds_older_rows(editor, archives[0], live):
        _unite(editor, live, archives[0])


def _is_called_archive(table: Entity, live: Entity) -> bool:
    if len(table.words) != len(live.words) + 1 or table.is_view or not table.row_count:
        return False
    rest = tuple(word for word in singulars(table.words) if not says([word], "archive"))
    return rest == singulars(live.words)


def _by_name(entity: Entity) -> dict[str, Attribute]:
    return {attribute.column.casefold(): attribute for attribute in entity.attributes}


def _holds_older_rows(editor: Editor, archive: Entity, live: Entity) -> bool:
    """A backup or a log of changes has the keys of the live rows again. An archive has not."""
    sql, own, theirs = editor.sql, _by_name(live), _by_name(archive)
    pairs = [(own[name], theirs[name]) for name in own if name in theirs]
    key, date = live.key[0], live.default_date
    if len(pairs) < max(_FEWEST_COLUMNS, _SHARED_COLUMNS * len(own)) or date is None:
        return False
    old_key, old_date = (theirs.get(attribute.column.casefold()) for attribute in (key, date))
    if not (old_key and old_key.unique and old_date and date.storage in SORTABLE):
        return False
    columns = (*live.attributes, *archive.attributes)
    is_plain = all(it.computed is None and editor.hints.allows(it) for it in columns)
    is_small = editor.is_surveyable(live) and editor.is_surveyable(archive)
    if not (is_plain and is_small and all(map(_are_alike, pairs))):
        return False
    if own.keys() != theirs.keys() and any(map(editor.hints.trims, (live, archive))):
        return False  # what one of them lacks may have been hidden
    if any(_points_to(editor, it, live) for name, it in theirs.items() if name not in own):
        return False
    name, day = sql.name(key.column), sql.name(date.column)
    keys = f"SELECT {sql.name(old_key.column)} FROM {sql.source(archive, 'a')}"
    first = f"SELECT min({sql.name(old_date.column)}) FROM {sql.source(archive, 'a')}"
    repeats = f"SELECT 1 AS one FROM {sql.source(live)} WHERE {name} IN ({keys})"
    later = f"SELECT 1 AS one FROM {sql.source(live)} WHERE {day} > ({first})"
    if editor.finds(repeats) or not editor.finds(later):
        return False
    # A copy may have been given new keys.
    facts = [pair for pair in pairs if pair[0] is date or _is_fact(pair, key)]
    return not are_repeated(editor, facts)


def _points_to(editor: Editor, column: Attribute, live: Entity) -> bool:
    """As the `order_id` of a log of changes does, whose rows have keys of their own."""
    links = (link for link in editor.children_of(live) if column in link.child_columns)
    stem = singulars(column.words[:-1])
    is_called_so = stem == singulars(live.words) or says(stem, "original")
    return any(links) or (column.kind is Kind.IDENTIFIER and is_called_so)


def _is_fact(pair: tuple[Attribute, Attribute], key: Attribute) -> bool:
    is_filled = all(attribute.distinct_count and not attribute.is_audit for attribute in pair)
    return is_filled and pair[0] is not key and pair[0].kind in (Kind.MEASURE, Kind.LABEL)


def _are_alike(pair: tuple[Attribute, Attribute]) -> bool:
    own, theirs = pair
    is_unfilled = not (own.distinct_count and theirs.distinct_count)
    return is_unfilled or (own.storage is theirs.storage and are_dates_alike(pair))


def _unite(editor: Editor, live: Entity, archive: Entity) -> None:
    """The archive stays, for a question that names it."""
    sql, own, theirs = editor.sql, _by_name(live), _by_name(archive)
    columns = theirs | own

    def select(table: Entity, had: dict[str, Attribute]) -> str:
        cells = (
            f"{sql.name(had[name].column) if name in had else 'NULL'} AS {sql.name(it.column)}"
            for name, it in columns.items()
        )
        is_live = int(table is live)
        return f"SELECT {', '.join(cells)}, {is_live} AS {_IS_LIVE} FROM {sql.source(table)}"

    live.select = f"{select(live, own)} UNION ALL {select(archive, theirs)}"
    live.row_count += archive.row_count
    editor.unions.add(live)
    for name, attribute in columns.items():
        if name not in own:
            attribute = editor.add_copy(live, attribute, attribute.column)
        elif name in theirs and not attribute.distinct_count:  # filled in only once a row is done
            taken = replace(theirs[name], entity=live, column=attribute.column)
            vars(attribute).update(vars(taken), origin=theirs[name].place)
        _profile_again(editor, attribute)
    mark = editor.add_attribute(live, _IS_LIVE, Name(("current",), (("live",),)))
    mark.kind, mark.true_values = Kind.FLAG, (1,)
    archive.tier, archive.source = Tier.SPARE, live
    for link in editor.children_of(live):
        link.was_intact = False
    for link in editor.parents_of(live):
        link.was_intact, link.shortens = False, ()
        link.one_to_one &= all(key.unique for key in link.child_columns)
    # What referred to an archived row finds it among the rest.
    for link in editor.children_of(archive):
        link.parent_columns = tuple(
            _by_name(live)[a.column.casefold()] for a in link.parent_columns
        )
        link.was_intact, link.role = False, ()


def _profile_again(editor: Editor, attribute: Attribute) -> None:
    if attribute.kind is Kind.BLOB:
        return
    attribute.is_indexed = False
    if attribute.storage in (Storage.NATIVE_DATE, Storage.BOOLEAN):
        sql, name = editor.sql, editor.sql.name(attribute.column)
        select = f"SELECT 1 AS one FROM {sql.source(attribute.entity)} WHERE {name} IS NULL"
        attribute.has_missing, attribute.low = editor.finds(select), None
        return
    fresh = editor.profiled(attribute, Name(attribute.words, attribute.synonyms))
    for field in _PROFILE:
        setattr(attribute, field, getattr(fresh, field))
    if attribute.kind is fresh.kind is Kind.FLAG:
        attribute.true_values = fresh.true_values
