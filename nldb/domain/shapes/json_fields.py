"""The fields of a column of JSON objects, as columns."""

from __future__ import annotations

import json
import re
from collections import defaultdict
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
        found = _fields(editor, attribute)
        if not found or len(found) > _MOST_FIELDS:
            continue
        if attribute.storage is Storage.TEXT:
            attribute.kind = Kind.TEXT
        for path, values in found.items():
            if not any(map(names_secret, path)):
                is_number = all(type(value) in (int, float) for value in values)
                add_json_field(editor, attribute, path, is_number)


def add_json_field(
    editor: Editor, holder: Attribute, path: tuple[str, ...], is_number: bool
) -> Attribute:
    words = split_identifier(" ".join(path))
    pattern = editor.sql.json_field("{0}", path)
    if is_number and editor.sql.engine != "sqlite":
        pattern = editor.sql.number(pattern)
    name = Name(words, ((*holder.words, *words),))
    return editor.add_attribute(
        holder.entity, "_".join(path), name, Computed(pattern, (holder.column,))
    )


def _fields(editor: Editor, attribute: Attribute) -> dict[tuple[str, ...], list[Any]]:
    """The values seen under each path, if every cell holds an object."""
    seen = editor.commonest(attribute)
    may_be_native = attribute.kind is Kind.BLOB and editor.sql.engine != "sqlite"
    if not (may_be_native or (seen and all(str(it).lstrip().startswith("{") for it in seen))):
        return {}
    column, sql = editor.sql.name(attribute.column), editor.sql
    cells = editor.run(
        f"SELECT substr({sql.text(column)}, 1, 20000) AS cell"
        f" FROM (SELECT {column} FROM {sql.source(attribute.entity)} LIMIT {_ROWS_READ}) AS t",
        _ROWS_READ,
    )
    found = defaultdict(list)
    for (cell,) in cells:
        try:
            parsed = json.loads(cell) if cell else {}
        except (ValueError, RecursionError):
            return {}
        for path, value in _leaves(parsed, ()):
            found[path].append(value)
    return found


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict) and len(path) < _DEEPEST:
        for key, inner in value.items():
            if PLAIN_KEY.fullmatch(key):
                yield from _leaves(inner, (*path, key))
    elif path and isinstance(value, str | int | float):
        yield path, value
