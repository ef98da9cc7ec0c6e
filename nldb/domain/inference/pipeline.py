"""Work out the entities and links of a database from its catalog and the profile of its rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from nldb.domain.catalog.tables import Catalog, Table
from nldb.domain.inference import entities as rows
from nldb.domain.inference.attributes import (
    find_switches,
    is_key_name,
    read_attribute,
)
from nldb.domain.inference.audit import is_audit
from nldb.domain.inference.column_names import name_columns
from nldb.domain.inference.copies import mark_copies
from nldb.domain.inference.foreign_keys import infer_links
from nldb.domain.inference.housekeeping import mark_loading_tables
from nldb.domain.inference.keys import find_shared_keys
from nldb.domain.inference.labels import find_labels
from nldb.domain.inference.links import (
    columns_named,
    declared_links,
    is_declared_unique,
    name_rival_links,
)
from nldb.domain.inference.naming import Namer
from nldb.domain.inference.redundancy import mark_bands, mark_repeats
from nldb.domain.inference.row_nouns import name_by_pairings, name_by_referrers, name_rows
from nldb.domain.inference.symbols import mark_tallies, spell_out_symbols
from nldb.domain.inference.trees import mark_trees
from nldb.domain.inference.usual_units import find_running_time
from nldb.domain.model import Attribute, Computed, Domain, Entity, Kind, Link, Storage
from nldb.domain.profile.probes import Probes
from nldb.domain.profile.scan import SAMPLE_ROWS, Facts


def infer_domain(
    catalog: Catalog, facts: dict[str, Facts], probes: Probes, is_sqlite: bool
) -> Domain:
    namer = Namer(catalog.tables, has_app_prefixes="django_migrations" in catalog.skipped)
    entities = [_entity(table, namer, facts[table.name], is_sqlite) for table in catalog.tables]
    tables = {table.name: table for table in catalog.tables}
    mark_copies(entities, tables, probes)
    mark_loading_tables(entities)
    find_shared_keys(entities, probes)
    links = declared_links(catalog, entities, probes)
    name_rows(entities, links)
    links += infer_links(entities, links, probes)
    name_by_referrers(entities, links)
    name_rival_links(links)
    mark_repeats(links, probes)
    outgoing = defaultdict(list)
    for link in links:
        outgoing[link.child].append(link)
    parents = {link.parent for link in links}
    for entity in entities:
        if not tables[entity.table].primary_key and not entity.is_view and entity not in parents:
            _key_by_links(entity, outgoing[entity], probes)
        _describe(entity, outgoing[entity], entity in parents, probes)
    for link in links:
        link.one_to_one = _is_one_to_one(link, tables[link.child.table])
        link.was_intact = _is_intact(link, tables[link.parent.table], probes)
    name_by_pairings(links)
    mark_trees(links, probes)
    return Domain(tuple(entities), tuple(links), catalog.skipped)


def _entity(table: Table, namer: Namer, facts: Facts, is_sqlite: bool) -> Entity:
    name = namer.table(table)
    entity = Entity(
        table.name,
        name.words,
        schema=table.schema,
        synonyms=name.synonyms,
        row_count=facts.row_count,
        is_view=table.is_view,
    )
    names = spell_out_symbols(table, namer.columns(table))
    entity.attributes = tuple(
        read_attribute(entity, column, name, facts.profiles[column.name], is_sqlite)
        for column, name in zip(table.columns, names, strict=True)
    )
    for attribute, column in zip(entity.attributes, table.columns, strict=True):
        if column.conversion:
            attribute.computed = Computed(column.conversion, (column.name,))
            attribute.unit = column.unit or attribute.unit
        attribute.unique |= is_declared_unique(table, [attribute])
        attribute.is_indexed = facts.row_count > SAMPLE_ROWS and attribute.column in table.indexed
        attribute.is_scattered = not facts.profiles[attribute.column].is_ascending
    find_switches(entity.attributes)
    name_columns(entity, facts)
    mark_tallies(entity)
    mark_bands(entity)
    find_running_time(entity)
    entity.key = columns_named(entity, table.primary_key) or rows.natural_key(entity)
    for attribute in entity.attributes:
        attribute.is_audit = is_audit(attribute)
    return entity


def _key_by_links(entity: Entity, links: Sequence[Link], probes: Probes) -> None:
    """Rows that pair things are told apart by the pair, even if one side is unique so far."""
    foreign = {attribute for link in links for attribute in link.child_columns}
    if len(links) > 1 and foreign.issuperset(entity.key):
        pair = tuple(attribute for attribute in entity.attributes if attribute in foreign)
        if not any(attribute.has_missing for attribute in pair) and probes.are_unique(pair):
            entity.key = pair


def _describe(entity: Entity, links: Sequence[Link], is_referenced: bool, probes: Probes) -> None:
    foreign = {attribute for link in links for attribute in link.child_columns}
    entity.labels = find_labels(entity, foreign, probes, is_referenced)
    for attribute in entity.attributes:
        if attribute in entity.labels:
            attribute.kind, attribute.repeats = Kind.LABEL, None
        elif attribute in foreign or (attribute,) == entity.key:
            _mark_as_key(attribute, attribute in foreign)
        elif attribute in entity.key and attribute.words[-1] in rows.LINES:
            attribute.kind, attribute.words = Kind.IDENTIFIER, (*attribute.words, "number")
    entity.is_junction = rows.is_junction(entity, links, is_referenced)
    entity.is_person = rows.is_person(entity) and not entity.is_junction
    entity.default_date = rows.default_date(entity)
    are_unique = bool(entity.labels) and probes.are_unique(entity.labels)
    entity.shown = rows.shown_columns(entity, are_unique)


def _mark_as_key(attribute: Attribute, is_foreign: bool) -> None:
    if attribute.is_temporal or attribute.kind is Kind.BLOB:
        return
    if attribute.kind is Kind.MEASURE and not is_foreign and attribute.words[-1] in ("rank", "age"):
        return
    is_code = is_key_name(attribute.words) and not (is_foreign and attribute.words[-1] == "code")
    holds_names = attribute.storage is Storage.TEXT and not is_code
    attribute.kind = Kind.CATEGORY if holds_names else Kind.IDENTIFIER
    attribute.unit, attribute.true_values = None, ()


def _is_one_to_one(link: Link, child_table: Table) -> bool:
    """Distinct keys in today's rows may be chance, unless the child is a kind of its parent."""
    if is_declared_unique(child_table, link.child_columns):
        return True
    child = link.child
    is_kind_of = child.is_person and link.parent.is_person and not child.labels and not link.role
    is_extension = child.key == link.child_columns and child.row_count == link.parent.row_count
    return all(attribute.unique for attribute in link.child_columns) and (
        is_kind_of or is_extension
    )


def _is_intact(link: Link, parent_table: Table, probes: Probes) -> bool:
    names = tuple(attribute.column for attribute in link.parent_columns)
    is_to_rowid = parent_table.is_keyed_by_rowid and names == parent_table.primary_key
    return is_to_rowid and probes.is_intact(*link.child_columns, *link.parent_columns)
