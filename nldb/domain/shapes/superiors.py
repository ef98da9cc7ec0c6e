"""A list of people in which a column holds the full name of somebody else in the list."""

from __future__ import annotations

from nldb.domain.inference.key_names import names_a_relative
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import LOOKED_UP, key_name

_LEAST_FOUND = 0.9


def link_by_full_names(editor: Editor, people: Entity) -> None:
    if len(people.labels) != 2 or len(people.key) != 1 or not editor.is_surveyable(people):
        return
    sql, linked = editor.sql, editor.linked_columns(people)
    first, last = (sql.name(label.column) for label in people.labels)
    for column in editor.open_columns(people):
        if column.storage is Storage.TEXT and column not in linked and names_a_relative(column):
            for full in (
                sql.concatenated(first, "' '", last),
                sql.concatenated(last, "', '", first),
            ):
                if _holds_names(editor, column, full):
                    _add_link(editor, column, full)
                    break


def _holds_names(editor: Editor, column: Attribute, full: str) -> bool:
    """Whether nearly all its values are somebody's name, and none is that of two people."""
    sql, name = editor.sql, editor.sql.name(column.column)
    rows = sql.rows([*column.entity.labels, column])
    named = f"SELECT {full} AS name FROM {rows} WHERE {full} IN (SELECT {name} FROM {rows})"
    select = f"SELECT count(*) AS n, count(DISTINCT name) AS names FROM ({named}) AS t"
    ((people, names),) = editor.run(select, 1)
    return bool(people == names >= max(1, _LEAST_FOUND * column.distinct_count))


def _add_link(editor: Editor, column: Attribute, full: str) -> None:
    sql, people = editor.sql, column.entity
    (key,) = people.key
    look_up = (
        f"SELECT {full} AS {key_name(0)}, {sql.name(key.column)} AS {LOOKED_UP}"
        f" FROM {sql.rows([*people.labels, key])}"
    )
    computed = Computed("{0}", (), look_up, (column.column,))
    own = editor.add_copy(people, key, "_".join((*column.words, "id")), computed)
    words = tuple(word for word in column.words if word != "name")
    role = ("manager",) if words[-1] == "to" else words  # of `reports_to`
    own.words, own.synonyms, own.kind = (*role, "id"), (), Kind.IDENTIFIER
    own.has_missing, own.distinct_count = True, column.distinct_count
    column.words, column.synonyms = (*role, "name"), ()
    link = editor.add_link([own], people.key)
    link.role, link.declared = role, False
