"""Columns and tables that only a domain file can ask for: arithmetic, bands, look-ups, unions."""

from __future__ import annotations

from collections.abc import Sequence

from nldb.domain.inference import entities as rows
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Storage
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import split_identifier


def name_of(column: str) -> Name:
    return Name(split_identifier(column) or (column,), ())


def add_arithmetic(
    editor: Editor, column: str, pattern: str, operands: Sequence[Attribute]
) -> Attribute:
    """`pattern` has a slot for each of some stored columns of numbers."""
    slots = [editor.sql.amount(it, f"{{{place}}}") for place, it in enumerate(operands)]
    computed = Computed(pattern.format(*slots), tuple(operand.column for operand in operands))
    added = editor.add_attribute(operands[0].entity, column, name_of(column), computed)
    added.kind, added.true_values = Kind.MEASURE, ()
    return added


def add_bands(
    editor: Editor, column: str, measure: Attribute, starts: dict[str, float]
) -> Attribute:
    """`starts` has the least value in each band."""
    sql = editor.sql
    amount = sql.amount(measure, "{0}")
    bands = sorted(starts.items(), key=lambda band: -band[1])
    cases = "".join(
        f" WHEN {amount} >= {least!r} THEN {sql.literal(name)}" for name, least in bands
    )
    computed = Computed(f"CASE{cases} END", (measure.column,))
    added = editor.add_attribute(measure.entity, column, name_of(column), computed)
    added.kind, added.storage, added.held = Kind.CATEGORY, Storage.TEXT, tuple(starts)
    return added


def add_looked_up(editor: Editor, column: str, link: Link, source: Attribute) -> Attribute:
    """A column of the row at the other end of a link. Of several rows, the last by key."""
    near, far = link.child_columns, link.parent_columns
    if source.entity is not link.parent:
        near, far = far, near
    look_up = editor.sql.look_up(far, source, source.entity.key or far)
    computed = Computed("{0}", (), look_up, tuple(key.column for key in near))
    added = editor.add_copy(near[0].entity, source, column, computed)
    added.words, added.synonyms, added.has_missing = name_of(column).words, (), True
    added.kind = Kind.CATEGORY if added.kind is Kind.LABEL else added.kind
    return added


def add_union(
    editor: Editor, table: str, parts: dict[str, Entity], source: str, shared: Sequence[str]
) -> Entity:
    """The rows of several tables in their place, with a column `source` that says which."""
    sql, first = editor.sql, next(iter(parts.values()))
    columns = ", ".join(map(sql.name, shared))
    select = " UNION ALL ".join(
        f"SELECT {sql.literal(name)} AS {sql.name(source)}, {columns} FROM {sql.source(part)}"
        for name, part in parts.items()
    )
    union = editor.add_entity(table, rows.singulars(name_of(table).words), select)
    which = editor.add_attribute(union, source, name_of(source))
    which.kind, copies = Kind.CATEGORY, {}
    for model in (attribute for attribute in first.attributes if attribute.column in shared):
        copy = editor.add_attribute(union, model.column, Name(model.words, model.synonyms))
        if model.storage in (Storage.NATIVE_DATE, Storage.BOOLEAN):
            copy.kind, copy.storage, copy.has_time = model.kind, model.storage, model.has_time
            copy.true_values = model.true_values
        elif model.kind in (Kind.LABEL, Kind.IDENTIFIER):
            copy.kind = model.kind
        copies[model] = copy
    for link in editor.parents_of(first):
        if all(key in copies for key in link.child_columns) and link.parent not in parts.values():
            added = editor.add_link(
                [copies[key] for key in link.child_columns], link.parent_columns
            )
            added.role, added.synonyms = link.role, link.synonyms
    if first.key and all(key in copies for key in first.key):
        union.key = (which, *(copies[key] for key in first.key))
    union.labels = tuple(copies[label] for label in first.labels if label in copies)
    union.is_person, union.default_date = first.is_person, rows.default_date(union)
    union.is_view = not union.key  # so that no row id is looked for
    union.shown = (which, *union.labels) if union.labels else rows.shown_columns(union, False)
    editor.drop([part for part in parts.values() if not editor.is_referred_to(part)])
    return union
