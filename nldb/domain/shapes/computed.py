"""Columns that only a domain file can ask for: arithmetic, bands and look-ups."""

from __future__ import annotations

from collections.abc import Sequence

from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Kind, Link, Storage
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
