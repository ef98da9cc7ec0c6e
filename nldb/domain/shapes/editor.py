"""Look into the rows of a domain, and give it derived entities and computed attributes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import sqlalchemy as sa

from nldb.domain.catalog.tables import Column, Declared
from nldb.domain.inference.attributes import read_attribute
from nldb.domain.inference.entities import is_person, shown_columns
from nldb.domain.inference.labels import find_labels
from nldb.domain.inference.naming import Name
from nldb.domain.inference.trees import mark_trees
from nldb.domain.model import (
    Attribute,
    Computed,
    Domain,
    Entity,
    Kind,
    Link,
    Storage,
    Stored,
    Words,
)
from nldb.domain.profile.columns import LONGEST_VALUE, Profile, profile_of
from nldb.domain.profile.probes import Probes
from nldb.domain.profile.scan import SAMPLE_ROWS, Facts
from nldb.domain.shapes.hints import Hints
from nldb.domain.shapes.spelling import Spelling, Subquery

MOST_ROWS = 1_000_000  # of a table that a derived entity or a look-up may read whole
ROW_ID = "_rowid_"
_MOST_HELD = 100_000
_GLIMPSE = 5_000


class Editor:
    def __init__(
        self, domain: Domain, connection: sa.Connection, facts: dict[str, Facts], hints: Hints
    ) -> None:
        self.domain, self.hints = domain, hints
        self.sql = Spelling(connection.dialect.name)
        self.file_name = _file_name(connection.engine.url)
        self.unions: set[Entity] = set()  # derived, but with shapes as a stored table has
        self._connection, self._facts = connection, facts
        self._indexed_links: tuple[Link, ...] = ()
        self._links_by_entity: dict[Entity, list[Link]] = {}

    # Looking

    def run(self, select: str, limit: int) -> list[tuple[Any, ...]]:
        query: Any = sa.select(sa.text("*")).select_from(Subquery(select).alias("probed"))
        # An error would spoil PostgreSQL's whole transaction.
        with self._connection.begin_nested() if self.sql.engine == "postgresql" else nullcontext():
            return list(map(tuple, self._connection.execute(query.limit(limit))))

    def finds(self, select: str) -> bool:
        return bool(self.run(select, 1))

    def sample(
        self, attributes: Sequence[Attribute], limit: int = _GLIMPSE
    ) -> list[tuple[Any, ...]]:
        """The first rows of some different attributes of one entity."""
        return self.run(self.sql.select(attributes), limit)

    def commonest(self, attribute: Attribute) -> Sequence[Stored]:
        table, column = attribute.place
        facts = self._facts.get(table)
        if facts is None or column not in facts.profiles or attribute.held:
            return attribute.held[:50]
        return facts.profiles[column].commonest

    def is_surveyable(self, entity: Entity) -> bool:
        """Whether reading every row is known to be quick."""
        if entity.select:
            return entity.row_count <= MOST_ROWS
        return entity.row_count <= MOST_ROWS and self._facts[entity.table].is_complete

    def are_unique(self, attributes: Sequence[Attribute]) -> bool:
        columns = self.sql.columns(attributes)
        return not self.finds(
            f"SELECT 1 AS one FROM {self.sql.rows(attributes)}"
            f" GROUP BY {columns} HAVING count(*) > 1"
        )

    def _links_of(self, entity: Entity) -> list[Link]:
        if self._indexed_links is not self.domain.links:
            self._indexed_links, self._links_by_entity = self.domain.links, {}
            for link in self.domain.links:
                for end in {link.child, link.parent}:
                    self._links_by_entity.setdefault(end, []).append(link)
        return self._links_by_entity.get(entity, [])

    def parents_of(self, entity: Entity) -> list[Link]:
        return [link for link in self._links_of(entity) if link.child is entity]

    def children_of(self, entity: Entity) -> list[Link]:
        return [link for link in self._links_of(entity) if link.parent is entity]

    def linked_columns(self, entity: Entity) -> set[Attribute]:
        return {
            attribute
            for link in self._links_of(entity)
            for attribute in (*link.child_columns, *link.parent_columns)
        }

    def labels_of(self, entity: Entity, foreign: set[Attribute]) -> tuple[Attribute, ...]:
        return find_labels(entity, foreign, _DerivedProbes(self, self._connection, self._facts))

    def open_columns(self, entity: Entity) -> list[Attribute]:
        """The stored attributes in which a shape may be sought."""
        return [a for a in entity.attributes if a.computed is None and self.hints.allows(a)]

    # Changing

    @contextmanager
    def atomically(self, entity: Entity) -> Iterator[None]:
        """Leave an entity as it was if a change to it fails."""
        domain, own = self.domain, dict(vars(entity))
        before = domain.entities, domain.links
        attributes = {attribute: dict(vars(attribute)) for attribute in entity.attributes}
        try:
            yield
        except Exception:
            domain.entities, domain.links = before
            for part, fields in ((entity, own), *attributes.items()):
                vars(part).update(fields)
            raise

    @contextmanager
    def unless_refused(self, entity: Entity) -> Iterator[None]:
        """Pass over an entity if the engine cannot read its cells as is tried."""
        try:
            with self.atomically(entity):
                yield
        except sa.exc.DBAPIError as error:
            if error.connection_invalidated or "is locked" in str(error.orig):
                raise

    def has_row_ids(self, entity: Entity) -> bool:
        return not entity.select and self._facts[entity.table].has_rowid

    def find_key(self, entity: Entity) -> bool:
        """Whether the rows can be told apart: if need be, by the number that SQLite gives each."""
        if not entity.key and self.has_row_ids(entity):
            self.add_row_id(entity).computed = Computed("{0}", (ROW_ID,))
        return bool(entity.key)

    def add_row_id(self, entity: Entity, column: str = "row_id") -> Attribute:
        number = Attribute(entity, column, ("row", "id"), Kind.IDENTIFIER, Storage.NUMBER)
        number.unique = True
        entity.attributes, entity.key = (*entity.attributes, number), (number,)
        return number

    def add_entity(self, table: str, words: Words, select: str) -> Entity:
        taken = {entity.table.casefold() for entity in self.domain.entities}
        entity = Entity(_unused(table, taken), words, select=select)
        ((entity.row_count,),) = self.run(f"SELECT count(*) AS n FROM ({select}) AS t", 1)
        self.domain.entities += (entity,)
        return entity

    def add_link(self, own: Sequence[Attribute], theirs: Sequence[Attribute]) -> Link:
        link = Link(tuple(own), tuple(theirs))
        self.domain.links += (link,)
        return link

    def add_attribute(
        self, entity: Entity, column: str, name: Name, computed: Computed | None = None
    ) -> Attribute:
        """A computed attribute, or a column of a derived entity, profiled like a stored one."""
        column = _unused(column, {a.column.casefold() for a in entity.attributes})
        bare = Attribute(entity, column, name.words, Kind.TEXT, Storage.TEXT, computed=computed)
        attribute = self.profiled(bare, name)
        entity.attributes += (attribute,)
        return attribute

    def profiled(self, bare: Attribute, name: Name) -> Attribute:
        entity, column = bare.entity, self.sql.name(bare.column)
        is_whole = self.is_surveyable(entity)
        rows = self.sql.select([bare]) + ("" if is_whole else f" LIMIT {SAMPLE_ROWS}")
        tally = f"SELECT {column}, count(*) AS n FROM ({rows}) AS t GROUP BY {column}"
        counts = Counter[Any](dict(self.run(tally, _MOST_HELD)))
        profile = profile_of(counts)
        if not is_whole or len(counts) == _MOST_HELD:
            profile.has_nulls = profile.has_repeats = True
        declared = Column(bare.column, Declared.TEXT if profile.has_text else Declared.NUMBER)
        attribute = read_attribute(entity, declared, name, profile, self.sql.engine == "sqlite")
        attribute.computed = bare.computed
        texts = (v for v, _ in counts.most_common() if type(v) is str and len(v) <= LONGEST_VALUE)
        names = [text for text in texts if text.strip()]
        attribute.held = tuple(names if profile.has_names else profile.commonest)
        return attribute

    def add_copy(
        self, entity: Entity, original: Attribute, column: str, computed: Computed | None = None
    ) -> Attribute:
        """An attribute whose values are all values of another, and are read alike."""
        attribute = replace(
            original,
            entity=entity,
            column=_unused(column, {a.column.casefold() for a in entity.attributes}),
            computed=computed,
            origin=original.place,
            unique=False,
            is_indexed=False,
            is_level=False,
            increment=None,
            unit_column=None,
            unit_links=(),
            total_values=(),
            items=None,
            names_figure=None,
            repeats=None,
            scales=dict(original.scales),
        )
        entity.attributes += (attribute,)
        return attribute

    def name_again(self, owner: Entity) -> None:
        """The things' names may be among their new columns."""
        is_named = any(label.words[-1] in ("name", "title") for label in owner.labels)
        if is_named and not any(label.has_missing for label in owner.labels):
            return
        labels = self.labels_of(owner, self.linked_columns(owner))
        if labels and labels != owner.labels:
            for attribute in owner.labels:
                attribute.kind = Kind.TEXT
            for attribute in labels:
                attribute.kind = Kind.LABEL
            owner.labels, owner.shown = labels, labels
            owner.is_person = is_person(owner)
            owner.shown = shown_columns(owner, self.are_unique(labels))
            mark_trees(self.parents_of(owner), Probes(self._connection, self._facts))

    def is_referred_to(self, entity: Entity) -> bool:
        return any(link.parent is entity for link in self._links_of(entity))

    def drop(self, entities: Sequence[Entity]) -> None:
        domain = self.domain
        domain.entities = tuple(entity for entity in domain.entities if entity not in entities)
        self.drop_links({link for link in domain.links if link.child in entities})
        for entity in domain.entities:
            entity.source = None if entity.source in entities else entity.source
            for attribute in entity.attributes:
                if attribute.repeats and attribute.repeats.entity in entities:
                    attribute.repeats = None

    def drop_links(self, links: set[Link]) -> None:
        self.domain.links = tuple(link for link in self.domain.links if link not in links)
        for link in self.domain.links:
            link.shortens = link.shortens if links.isdisjoint(link.shortens) else ()
        for child in {link.child for link in links}:
            child.links_to_totals = tuple(it for it in child.links_to_totals if it not in links)

    def remove(self, *attributes: Attribute) -> None:
        for attribute in attributes:
            entity = attribute.entity
            entity.attributes = tuple(a for a in entity.attributes if a is not attribute)
            entity.labels = tuple(a for a in entity.labels if a is not attribute)
            entity.shown = tuple(a for a in entity.shown if a is not attribute)
            if entity.default_date is attribute:
                entity.default_date = None
        for other in (a for entity in self.domain.entities for a in entity.attributes):
            if other.repeats in attributes:
                other.repeats = None


class _DerivedProbes(Probes):
    """For attributes that the survey may not know."""

    def __init__(self, editor: Editor, connection: sa.Connection, facts: dict[str, Facts]) -> None:
        super().__init__(connection, facts)
        self._editor = editor

    def profile(self, attribute: Attribute) -> Profile:
        return profile_of(Counter(self._editor.commonest(attribute)))


def _file_name(url: sa.URL) -> str:
    """What its owner called the database. The name of a cached copy says nothing."""
    path = PurePath((url.database or "").partition("?")[0])
    return "" if path.suffix == ".copy" else path.stem


def _unused(wanted: str, taken: set[str]) -> str:
    name, number = wanted, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted}_{number}"
    return name
