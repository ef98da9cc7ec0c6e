"""The fields of a column of JSON objects, as columns."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from nldb.domain.catalog.exclusions import names_secret
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import split_identifier

PLAIN_KEY = re.compile(r"[^\W\d][\w -]{0,40}")
_MOST_FIELDS = 30  # more different keys than this are data, and not names
_DEEPEST = 2
_ROWS_READ = 500


def add_json_fields(editor: Editor, entity: Entity) -> None:
    for attribute in editor.open_columns(entity):
        if _may_hold_objects(editor, attribute):
            with editor.unless_refused(entity):
                _add_fields(editor, attribute)


def _may_hold_objects(editor: Editor, attribute: Attribute) -> bool:
    if attribute.kind is Kind.BLOB:  # as a server's JSON type is taken to be
        return editor.sql.engine != "sqlite"
    seen = editor.commonest(attribute)
    return bool(seen) and all(str(cell).lstrip().startswith("{") for cell in seen)


def _add_fields(editor: Editor, holder: Attribute) -> None:
    found = _fields(editor, holder)
    if not found or len(found) > _MOST_FIELDS:
        return
    if holder.storage is Storage.TEXT:
        holder.kind = Kind.TEXT
    declared = {other.computed for other in holder.entity.attributes}
    for path in found:
        if _field(editor, holder, path) not in declared and not any(map(names_secret, path)):
            add_json_field(editor, holder, path, "_".join(path))


def add_json_field(
    editor: Editor, holder: Attribute, path: tuple[str, ...], column: str
) -> Attribute:
    words = split_identifier(" ".join(path))
    name = Name(words, ((*holder.words, *words),))
    return editor.add_attribute(holder.entity, column, name, _field(editor, holder, path))


def _field(editor: Editor, holder: Attribute, path: tuple[str, ...]) -> Computed:
    return Computed(editor.sql.json_field("{0}", path), (holder.column,))


def _fields(editor: Editor, attribute: Attribute) -> list[tuple[str, ...]]:
    """The paths to the values in the first cells, if every cell holds an object."""
    column, sql = editor.sql.name(attribute.column), editor.sql
    cells = editor.run(
        f"SELECT substr({sql.text(column)}, 1, 20000) AS cell"
        f" FROM (SELECT {column} FROM {sql.source(attribute.entity)} LIMIT {_ROWS_READ}) AS t",
        _ROWS_READ,
    )
    found: dict[tuple[str, ...], None] = {}
    for (cell,) in cells:
        try:
            parsed = json.loads(cell) if cell else {}
        except (ValueError, RecursionError):
            return []
        found |= dict.fromkeys(_paths(parsed, ()))
    return list(found)


def _paths(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict) and len(path) < _DEEPEST:
        for key, inner in value.items():
            if PLAIN_KEY.fullmatch(key):
                yield from _paths(inner, (*path, key))
    elif path and isinstance(value, str | int | float):
        yield path
