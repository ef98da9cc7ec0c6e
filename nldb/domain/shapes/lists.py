"""A column of lists, such as "Drama, Comedy", as a row for each item."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from nldb.domain.inference.entities import singulars
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Entity, Kind, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor

SEPARATORS = "|;,"
_LONGEST_ITEM = 4  # words, on average
_BRACKETS = '[]"'  # of a JSON array of texts


def split_lists(editor: Editor, entity: Entity) -> None:
    fixed = {*entity.key, *entity.labels, *editor.linked_columns(entity)}
    for attribute in editor.open_columns(entity):
        is_text = attribute.storage is Storage.TEXT and attribute.kind in (Kind.TEXT, Kind.CATEGORY)
        if (
            not is_text
            or attribute in fixed
            or attribute.items
            or says(attribute.words[-1:], "not_listed")
        ):
            continue
        seen = "".join(map(str, editor.commonest(attribute)))
        marks = [mark for mark in SEPARATORS if mark in seen]
        if marks and not seen.startswith("{") and editor.is_surveyable(entity):
            cells = list(dict.fromkeys(str(c) for (c,) in editor.sample([attribute]) if c))
            if _are_arrays(cells) or _are_lists(cells, marks[0]):
                add_items(editor, attribute, "," if _are_arrays(cells) else marks[0])


def _are_arrays(cells: Sequence[object]) -> bool:
    texts = [str(cell) for cell in cells if cell != "[]"]
    return bool(texts) and all(text[:2] == '["' and text[-2:] == '"]' for text in texts)


def _are_lists(cells: list[str], separator: str) -> bool:
    """An item of a list may stand anywhere in it. "Inc." and "TX" only ever come last."""
    lists = [[item.strip() for item in cell.split(separator)] for cell in cells]
    items = [item for listed in lists for item in listed]
    if sum(len(item.split()) for item in items) > _LONGEST_ITEM * len(items):
        return False
    uses, first = Counter(items), {listed[0] for listed in lists}
    later = {item for listed in lists for item in listed[1:] if item not in (listed[0], "")}
    recurring = {item for item in later if uses[item] > 1}
    movable = len(recurring & first)
    return movable >= 2 and movable >= 0.25 * len(recurring)


def add_items(editor: Editor, lists: Attribute, separator: str) -> Attribute | None:
    """None if nothing tells the rows that hold the lists apart."""
    owner, sql = lists.entity, editor.sql
    if not editor.find_key(owner):
        return None
    cell = f"t.{sql.name(lists.column)}"
    for bracket in _BRACKETS if _are_arrays(editor.commonest(lists)) else ():
        cell = f"replace({cell}, '{bracket}', '')"
    keys = ", ".join(f"t.{sql.name(key.column)}" for key in owner.key)
    select = (
        f"SELECT DISTINCT {keys}, trim(items.value) AS {sql.name(lists.column)}"
        f" FROM {sql.rows([*owner.key, lists])} CROSS JOIN {sql.items(cell, separator)}"
        " WHERE trim(items.value) != ''"
    )
    words = singulars(lists.words)
    entity = editor.add_entity(f"{owner.table}_{lists.column}", (*words, "entry"), select)
    own = [editor.add_copy(entity, key, key.column) for key in owner.key]
    for key, original in zip(own, owner.key, strict=True):
        key.kind, key.repeats = Kind.IDENTIFIER, original
    item = editor.add_attribute(entity, lists.column, Name(words, lists.synonyms))
    item.kind = Kind.CATEGORY if item.storage is Storage.TEXT else item.kind
    entity.key, entity.shown = (*own, item), (item,)
    entity.part_of = (editor.add_link(own, owner.key),)
    lists.items, lists.kind = item, Kind.TEXT
    return item
