"""What inference left most in doubt, each with the line of a domain file that would settle it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nldb.domain.inference.audit import is_idle
from nldb.domain.inference.entities import is_aftermath, own_words
from nldb.domain.inference.key_names import stem_of
from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Storage, Tier, Words
from nldb.domain.values.index import ValueIndex
from nldb.teaching.saving import scalar
from nldb.words.dictionary import is_proper, is_word

_MOST_CODES = 8
_LONGEST_CODE = 2
_PLAIN_WORDS = frozenset({"id", "url", "uuid", "email", "zip", "sku", "a", "of", "by", "to"})


class Doubt(NamedTuple):
    section: str
    line: str  # valid under its section, just as it is
    why: str


def main_tables(domain: Domain) -> list[Entity]:
    """The stored tables that are no copies, the most central first."""
    stored = [entity for entity in domain.entities if not entity.select]
    originals = [entity for entity in stored if entity.tier is Tier.ORIGINAL] or stored
    return sorted(originals, key=lambda e: (e.is_junction, -e.prominence, -e.row_count))


def doubts_about(domain: Domain, values: ValueIndex) -> Iterator[Doubt]:
    """Within each section, those that matter most come first."""
    tables = main_tables(domain)
    yield from _copies(domain)
    for entity in tables:
        yield from _table(entity)
    linked = {a for link in domain.links for a in (*link.child_columns, *link.parent_columns)}
    free = [
        attribute
        for entity in tables
        for attribute in entity.attributes
        if attribute.is_stored and not (attribute in linked or attribute.repeats)
        if attribute.distinct_count > 1 and not is_idle(attribute)
    ]
    for attribute in free:
        if parent := _likely_parent(attribute, tables):
            yield _link((attribute,), parent.key, "no link was found, but this one may be meant")
    guessed = (link for link in domain.links if link.child in tables and _is_loose(link))
    for link in sorted(guessed, key=lambda link: -link.child.prominence):
        why = "guessed from the values: if it is wrong, write {ignore: true}"
        yield _link(link.child_columns, link.parent_columns, why)
    for attribute in free:
        if attribute.kind is not Kind.IDENTIFIER and not _is_english(attribute.words):
            line = f"{named(attribute)}: {{name: {scalar(attribute.name)}}}"
            yield Doubt("columns", line, f"not read as English; {_glimpse(attribute, values)}")
        if codes := _codes(attribute, values):
            meanings = ", ".join(f"meaning {n}: {scalar(code)}" for n, code in enumerate(codes, 1))
            yield Doubt("values", f"{named(attribute)}: {{{meanings}}}", "nothing explains these")


def named(*attributes: Attribute) -> str:
    return scalar(", ".join(map(repr, attributes)))


def _copies(domain: Domain) -> Iterator[Doubt]:
    """Hiding a table hides the views of it, so what a view stands in for is not offered."""
    for entity in sorted(domain.entities, key=lambda entity: -entity.row_count):
        source = entity.source
        if entity.tier is Tier.SPARE and source is None:
            yield Doubt("hide", f"- {scalar(entity.table)}", "a staging or housekeeping table")
        elif entity.tier in (Tier.DERIVED, Tier.SPARE) and not (source and source.is_view):
            sort = "a view" if entity.is_view else "a summary"
            sort = sort if entity.tier is Tier.DERIVED else "a copy"
            why = f"{sort} of {source.table if source else 'other tables'}"
            yield Doubt("hide", f"- {scalar(entity.table)}", why)


def _table(entity: Entity) -> Iterator[Doubt]:
    settings, reasons = [], []
    if not _is_english(entity.words) or entity.words[-1] == "row":
        settings.append(f"name: {scalar(entity.name)}")
        reasons.append("what is one row?")
    texts = [a for a in entity.attributes if a.kind is Kind.TEXT and a.is_stored and a.unique]
    texts = [a for a in texts if a.storage is Storage.TEXT and not (a.is_audit or a.has_missing)]
    if texts and not entity.labels and not entity.is_junction and entity.row_count > 1:
        settings.append(f"label: {scalar(texts[0].column)}")
        reasons.append("nothing names its rows.")
    dates = [a for a in entity.attributes if a.is_temporal and a.is_stored and not is_idle(a)]
    date = entity.default_date
    others = [other.column for other in dates if other is not date and not is_aftermath(other)]
    if date and date in dates and others:
        settings.append(f"date: {scalar(date.column)}")
        reasons.append(f"or is it dated by {', '.join(others[:3])}?")
    if settings:
        line = f"{scalar(entity.table)}: {{{', '.join(settings)}}}"
        yield Doubt("tables", line, " ".join(reasons))


def _link(own: tuple[Attribute, ...], theirs: tuple[Attribute, ...], why: str) -> Doubt:
    return Doubt("links", f"{named(*own)}: {{to: {named(*theirs)}}}", why)


def _is_loose(link: Link) -> bool:
    """Whether it was inferred, and its column is not simply named after the other table."""
    stem = stem_of(link.child_columns[0])
    is_same = link.child_columns[0].words == link.parent_columns[0].words
    is_stored = all(column.is_stored for column in (*link.child_columns, *link.parent_columns))
    is_named = is_same or not own_words(link.parent).isdisjoint(stem[-1:])
    return is_stored and not (link.declared or is_named or link.is_audit)


def _likely_parent(column: Attribute, tables: list[Entity]) -> Entity | None:
    """A table that an unlinked id is named after, and whose keys span its values."""
    stem = stem_of(column)
    if column.words[-1] != "id" or not stem or column.entity.key == (column,):
        return None
    for table in tables:
        if table is not column.entity and len(table.key) == 1 and stem[-1] == table.words[-1]:
            (key,) = table.key
            is_akin = len(table.words) == 1 or not own_words(column.entity).isdisjoint(table.words)
            if is_akin and key.storage is column.storage and (column.high or 0) <= (key.high or 0):
                return table
    return None


def _is_english(words: Words) -> bool:
    return all(
        word in _PLAIN_WORDS or word.isdigit() or (len(word) > 1 and is_word(word))
        for word in words
        if not (len(word) > 4 and is_proper(word))
    )


def _codes(attribute: Attribute, values: ValueIndex) -> list[str]:
    if attribute.distinct_count > _MOST_CODES or attribute in attribute.entity.key:
        return []
    if attribute.words[-1] in ("unit", "number"):
        return []
    is_spelt_out = any(
        other.computed and other.computed.keys == (attribute.column,)
        for other in attribute.entity.attributes
    )
    is_numbered = attribute.kind is Kind.IDENTIFIER and attribute.is_numeric
    if is_spelt_out or not (attribute.kind is Kind.CATEGORY or is_numbered):
        return []
    codes = sorted(values.examples(attribute, _MOST_CODES))
    is_plain = {code.upper() for code in codes} <= {"F", "M"}
    return codes if not is_plain and all(len(code) <= _LONGEST_CODE for code in codes) else []


def _glimpse(attribute: Attribute, values: ValueIndex) -> str:
    return f"it holds {', '.join(text[:20] for text in values.examples(attribute, 3))}"
