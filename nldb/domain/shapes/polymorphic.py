"""An `owner_id` that is of another table in each row, as an `owner_type` beside it says."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nldb.domain.inference.entities import singulars
from nldb.domain.inference.key_names import names_of
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage, Stored, Tier, Words
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import split_identifier
from nldb.words.store import listed_in_order

_DISCRIMINATORS = listed_in_order("keys.txt", "discriminator")
_GENERIC = ("object", "record", "row", "item", "resource")
_OF_ANY_TABLE = listed_in_order("keys.txt", "of any table")
_MOST_TABLES = 12
_LEAST_FOUND = 0.5  # no constraint removes the keys of deleted rows
_GLIMPSE = 500
_NAMESPACE = re.compile(r".*(\\|::|\.)")


def split_polymorphic_keys(editor: Editor, entity: Entity) -> None:
    """Give the table a key of its own for each table that it refers to."""
    columns, linked = editor.open_columns(entity), editor.linked_columns(entity)
    for key in columns:
        is_loose = key not in linked and (key,) != entity.key
        if key.words[-1] in ("id", "pk") and len(key.words) > 1 and is_loose:
            for sort in (it for it in columns if _tells_sort(it, key)):
                for stored, parent in _tables_named(editor, sort):
                    _add_key(editor, key, sort, stored, parent)


def _tells_sort(sort: Attribute, key: Attribute) -> bool:
    words = sort.words[:-1] if sort.words[-1] in ("id", "name") else sort.words
    if not words or words[-1] not in _DISCRIMINATORS or sort is key:
        return False
    is_generic = key.words[0] in _GENERIC and words[0] in (*_GENERIC, *_OF_ANY_TABLE)
    is_beside = key.words[:-1] in (words[:-1], words) or is_generic
    return is_beside and sort.distinct_count <= _MOST_TABLES


def _tables_named(editor: Editor, sort: Attribute) -> Iterator[tuple[Stored, Entity]]:
    """By each value, or by the `model` of the content type that it is the key of."""
    used = editor.commonest(sort)
    names = {stored: str(stored) for stored in used if isinstance(stored, str)}
    for link in editor.parents_of(sort.entity):
        models = [a for a in link.parent.attributes if a.words in (("model",), ("table", "name"))]
        if link.child_columns == (sort,) and models:
            rows = editor.sample([*link.parent_columns, models[0]])
            names = {stored: str(name) for stored, name in rows if stored in used}
    tables = [e for e in editor.domain.entities if e.tier is Tier.ORIGINAL and len(e.key) == 1]
    for stored, name in names.items():
        wanted = _run_together(split_identifier(_NAMESPACE.sub("", name)))
        found = [
            table
            for table in tables
            if wanted in map(_run_together, (*names_of(table), split_identifier(table.stored_name)))
        ]
        if len(found) == 1 and found[0] is not sort.entity:
            yield stored, found[0]


def _run_together(words: Words) -> str:
    return "".join(singulars(words))


def _are_keys(
    editor: Editor, key: Attribute, sort: Attribute, stored: Stored, theirs: Attribute
) -> bool:
    sql, name = editor.sql, editor.sql.name(key.column)
    own = (
        f"SELECT {name} FROM {sql.rows([key, sort])} WHERE {name} IS NOT NULL"
        f" AND {sql.name(sort.column)} = {sql.literal(stored)} LIMIT {_GLIMPSE}"
    )
    found = f"p.{sql.name(theirs.column)}"
    ((count, hits),) = editor.run(
        f"SELECT count(*) AS n, count({found}) AS hits FROM ({own}) AS t"
        f" LEFT JOIN {sql.rows([theirs], 'p')} ON {found} = t.{name}",
        1,
    )
    return bool(hits >= _LEAST_FOUND * count)


def _add_key(
    editor: Editor, key: Attribute, sort: Attribute, stored: Stored, parent: Entity
) -> None:
    sql, (theirs,) = editor.sql, parent.key
    is_comparable = theirs.storage is key.storage or (
        sql.engine == "sqlite" and Storage.TEXT not in (theirs.storage, key.storage)
    )
    if not (is_comparable and _are_keys(editor, key, sort, stored, theirs)):
        return
    named = sql.literal(stored).replace("{", "{{").replace("}", "}}")
    computed = Computed(f"CASE WHEN {{0}} = {named} THEN {{1}} END", (sort.column, key.column))
    own = editor.add_copy(key.entity, key, "_".join((*parent.words, "id")), computed)
    own.words, own.synonyms, own.has_missing = (*parent.words, "id"), (), True
    own.kind = Kind.IDENTIFIER
    is_rival = any(link.parent is parent for link in editor.parents_of(key.entity))
    link = editor.add_link([own], parent.key)
    link.declared, link.role = False, key.words[:-1] if is_rival else ()
