"""Keep reading columns rightly when writes change how their values are written."""

from __future__ import annotations

from collections.abc import Iterable

from nldb.domain.inference.attributes import read_attribute
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Kind
from nldb.domain.profile.survey import Survey

_DECIDED_BY_VALUES = (Kind.MEASURE, Kind.YEAR, Kind.DATE, Kind.FLAG)


def follow_writes(attributes: Iterable[Attribute], survey: Survey) -> None:
    facts = survey.snapshot.facts
    columns = {(t.name, column.name): column for t in survey.catalog.tables for column in t.columns}
    for attribute in attributes:
        table, stored = attribute.place
        is_surveyed = table in facts and (table, stored) in columns and not attribute.held
        if is_surveyed and (profile := facts[table].profiles[stored]).distinct_count:
            column, name = columns[table, stored], Name(attribute.words, ())
            _adopt(attribute, read_attribute(attribute.entity, column, name, profile, True))


def _adopt(attribute: Attribute, now: Attribute) -> None:
    if now.storage is not attribute.storage:
        if attribute.kind not in _DECIDED_BY_VALUES:
            return
        attribute.kind, attribute.storage = now.kind, now.storage
    attribute.noise, attribute.capitals = now.noise, now.capitals
    attribute.low, attribute.high = now.low, now.high
    attribute.has_missing |= now.has_missing
    attribute.has_blanks |= now.has_blanks
    attribute.has_variants |= now.has_variants
    attribute.has_accents |= now.has_accents
    attribute.has_time |= now.has_time
    if attribute.kind is now.kind is Kind.FLAG:
        attribute.true_values = now.true_values
