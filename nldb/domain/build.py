"""Read a database into a domain and an index of its values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlalchemy import Engine

from nldb.domain.catalog.exclusions import SECRET, exclude
from nldb.domain.catalog.reflection import read_by_inspector
from nldb.domain.catalog.secrets import with_secrets_marked
from nldb.domain.catalog.sqlite import read_by_pragmas
from nldb.domain.catalog.tables import Catalog, Table
from nldb.domain.connection.engines import display_name, reading
from nldb.domain.connection.read_only import inspecting
from nldb.domain.inference import entities as rows
from nldb.domain.inference.attributes import KEY_WORDS, is_key_name, read_attribute
from nldb.domain.inference.foreign_keys import infer_links
from nldb.domain.inference.links import (
    columns_named,
    declared_links,
    is_declared_unique,
    name_rival_links,
)
from nldb.domain.inference.naming import Namer
from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Storage
from nldb.domain.profile.changes import ChangeDetector
from nldb.domain.profile.probes import Probes
from nldb.domain.profile.scan import SAMPLE_ROWS, Facts
from nldb.domain.profile.survey import Progress, Survey
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.hints import Hints
from nldb.domain.shapes.inference import infer_shapes
from nldb.domain.values.index import ValueIndex
from nldb.errors import DatabaseError
from nldb.words.morphology import singular


def read_domain(
    engine: Engine,
    progress: Progress | None = None,
    shape: Callable[[Catalog], Catalog] = exclude,
    timeout: float = 30,
    hints: Callable[[Catalog], Hints] = lambda _: Hints(),
    earlier: ValueIndex | None = None,
) -> tuple[Domain, ValueIndex]:
    """`shape` decides which tables, columns and keys are read at all.

    `timeout` is in seconds, for each query on a server. `earlier` is the index to replace.
    """
    is_sqlite = engine.dialect.name == "sqlite"
    with reading(engine.url):
        changes = ChangeDetector(engine, timeout)
        with inspecting(engine, timeout, "Reading the catalog") as connection:
            declared = (read_by_pragmas if is_sqlite else read_by_inspector)(connection)
        catalog = shape(with_secrets_marked(engine, declared, timeout))
        survey = Survey(engine, catalog, changes, timeout, progress, earlier and earlier.survey)
        if not catalog.tables:
            survey.close()
            raise DatabaseError(f"{display_name(engine.url)} has no tables to ask about.")
        facts, hinted = survey.snapshot.facts, hints(catalog)

        def derive() -> Domain:
            with inspecting(engine, timeout, "Examining the data") as connection:
                domain = _domain(catalog, facts, Probes(connection, facts), is_sqlite)
                infer_shapes(Editor(domain, connection, facts, hinted))
                return domain

        domain = survey.cached.kept_domain(str(hinted), derive) if survey.cached else derive()
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    return domain, ValueIndex(survey, attributes, timeout)


def _domain(catalog: Catalog, facts: dict[str, Facts], probes: Probes, is_sqlite: bool) -> Domain:
    catalog = _without_secret_values(catalog, facts)
    namer = Namer(catalog.tables, has_app_prefixes="django_migrations" in catalog.skipped)
    entities = [_entity(table, namer, facts[table.name], is_sqlite) for table in catalog.tables]
    links = declared_links(catalog, entities, probes)
    _name_after_keys(entities, links)
    links += infer_links(entities, links, probes)
    name_rival_links(links)
    outgoing = defaultdict(list)
    for link in links:
        outgoing[link.child].append(link)
    parents = {link.parent for link in links}
    tables = {table.name: table for table in catalog.tables}
    for entity in entities:
        if not tables[entity.table].primary_key and not entity.is_view and entity not in parents:
            _key_by_links(entity, outgoing[entity], probes)
        _describe(entity, outgoing[entity], entity in parents, probes)
    for link in links:
        link.one_to_one = _is_one_to_one(link, tables[link.child.table])
        link.was_intact = _is_intact(link, tables[link.parent.table], probes)
    return Domain(tuple(entities), tuple(links), catalog.skipped)


def _without_secret_values(catalog: Catalog, facts: dict[str, Facts]) -> Catalog:
    """Password hashes and private keys are known by their look, whatever their column's name."""
    tables, skipped = [], dict(catalog.skipped)
    for table in catalog.tables:
        columns = []
        for column in table.columns:
            name = f"{table.name}.{column.name}"
            if facts[table.name].profiles[column.name].has_secrets and name not in catalog.revealed:
                skipped[name] = SECRET
            else:
                columns.append(column)
        if columns:
            tables.append(replace(table, columns=tuple(columns)))
    return replace(catalog, tables=tables, skipped=skipped)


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
    entity.attributes = tuple(
        read_attribute(entity, column, name, facts.profiles[column.name], is_sqlite)
        for column, name in zip(table.columns, namer.columns(table), strict=True)
    )
    for attribute in entity.attributes:
        attribute.unique |= is_declared_unique(table, [attribute])
        attribute.is_indexed = facts.row_count > SAMPLE_ROWS and attribute.column in table.indexed
        attribute.is_scattered = not facts.profiles[attribute.column].is_ascending
    entity.key = columns_named(entity, table.primary_key) or rows.natural_key(entity)
    return entity


def _name_after_keys(entities: Sequence[Entity], links: Sequence[Link]) -> None:
    """A table `bank` whose key is `branch_id` holds branches, unless another table does."""
    foreign = {attribute for link in links for attribute in link.child_columns}
    taken = {name for entity in entities for name in (entity.words, entity.words[-1:])}
    claims = defaultdict(list)
    for entity in entities:
        if len(entity.key) == 1 and entity.key[0] not in foreign:
            key = entity.key[0]
            if key.words[-1] in KEY_WORDS | {"name"} and len(key.words[0]) > 2:
                claims[tuple(map(singular, key.words[:-1]))].append(entity)
    for name, (entity, *rivals) in claims.items():
        is_spare = name and name not in taken and name not in entity.synonyms
        if is_spare and not rivals and entity.key[0].words[-1] in ("id", "number"):
            entity.synonyms += (name,)


def _key_by_links(entity: Entity, links: Sequence[Link], probes: Probes) -> None:
    """Rows that pair things are told apart by the pair, even if one side is unique so far."""
    foreign = {attribute for link in links for attribute in link.child_columns}
    if len(links) > 1 and foreign.issuperset(entity.key):
        pair = tuple(attribute for attribute in entity.attributes if attribute in foreign)
        if not any(attribute.has_missing for attribute in pair) and probes.are_unique(pair):
            entity.key = pair


def _describe(entity: Entity, links: Sequence[Link], is_referenced: bool, probes: Probes) -> None:
    foreign = {attribute for link in links for attribute in link.child_columns}
    entity.labels = rows.find_labels(entity, foreign)
    for attribute in entity.attributes:
        if attribute in entity.labels:
            attribute.kind = Kind.LABEL
        elif attribute in foreign or (attribute,) == entity.key:
            _mark_as_key(attribute, attribute in foreign)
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
