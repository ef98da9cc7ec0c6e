"""What nldb made of a database, as plain data for other programs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nldb.domain.model import Attribute, Domain, Entity, Kind, Link
from nldb.domain.values.index import ValueIndex

VERSION = 1
_VALUES_GIVEN = 5


def description_of(
    domain: Domain, tables: Sequence[Entity], values: ValueIndex, examples: Sequence[str]
) -> dict[str, Any]:
    return {
        "version": VERSION,
        "tables": [_table(entity, domain, values) for entity in tables],
        "left_out": dict(domain.skipped),
        "examples": list(examples),
    }


def _table(entity: Entity, domain: Domain, values: ValueIndex) -> dict[str, Any]:
    return {
        "table": entity.table,
        "name": entity.name,
        "synonyms": [" ".join(words) for words in entity.synonyms],
        "rows": entity.row_count,
        "tier": entity.tier,
        "copy_of": entity.source and entity.source.table,
        "is_stored": not entity.select,
        "key": _columns(entity.key),
        "label": _columns(entity.labels),
        "date": entity.default_date and entity.default_date.column,
        "columns": [_column(attribute, values) for attribute in entity.attributes],
        "links": [_link(link) for link in domain.links if link.child is entity],
    }


def _column(attribute: Attribute, values: ValueIndex) -> dict[str, Any]:
    has_names = attribute.kind in (Kind.CATEGORY, Kind.LABEL)
    return {
        "column": attribute.column,
        "name": attribute.name,
        "synonyms": [" ".join(words) for words in attribute.synonyms],
        "kind": attribute.kind,
        "unit": attribute.unit,
        "is_stored": attribute.is_stored,
        "has_missing": attribute.has_missing,
        "repeats": attribute.repeats and repr(attribute.repeats),
        "values": values.examples(attribute, _VALUES_GIVEN) if has_names else [],
    }


def _link(link: Link) -> dict[str, Any]:
    return {
        "columns": _columns(link.child_columns),
        "to_table": link.parent.table,
        "to_columns": _columns(link.parent_columns),
        "role": " ".join(link.role) or None,
        "is_declared": link.declared,
    }


def _columns(attributes: Sequence[Attribute]) -> list[str]:
    return [attribute.column for attribute in attributes]
