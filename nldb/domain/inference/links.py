"""Turn declared foreign keys into links that are safe to join on, and name their roles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from nldb.domain.catalog.tables import Catalog, Table
from nldb.domain.inference.attributes import KEY_WORDS
from nldb.domain.inference.entities import own_words
from nldb.domain.model import Attribute, Entity, Link, Words
from nldb.domain.profile.probes import Probes
from nldb.words.morphology import is_participle, singular
from nldb.words.store import listed_words

Columns = tuple[Attribute, ...]

_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth"}
_REPORTING = (("reports", "to"), ("report", "to"), ("reporting", "to"), ("managed", "by"))
_PLAIN = listed_words("keys.txt", "plain")


def columns_named(entity: Entity, names: Sequence[str]) -> Columns:
    """All of the named columns in whatever letter case, or none."""
    exact = {attribute.column: attribute for attribute in entity.attributes}
    loose = {name.lower(): attribute for name, attribute in exact.items()}
    found = [exact.get(name) or loose.get(name.lower()) for name in names]
    return tuple(filter(None, found)) if all(found) else ()


def is_declared_unique(table: Table, columns: Sequence[Attribute]) -> bool:
    names = {attribute.column for attribute in columns}
    return any(key and names.issuperset(key) for key in (table.primary_key, *table.unique_keys))


def declared_links(catalog: Catalog, entities: Sequence[Entity], probes: Probes) -> list[Link]:
    tables = {table.name: table for table in catalog.tables}
    named = {e.table.lower(): e for e in entities} | {e.table: e for e in entities}

    def is_unique(columns: Columns) -> bool:
        table = tables[columns[0].entity.table]
        return is_declared_unique(table, columns) or probes.are_unique(columns)

    links: dict[tuple[Columns, Columns], Link] = {}
    for entity in entities:
        for key in tables[entity.table].foreign_keys:
            parent = named.get(key.parent) or named.get(key.parent.lower())
            own = columns_named(entity, key.columns)
            theirs = columns_named(parent, key.parent_columns) or parent.key if parent else ()
            is_misnamed = (
                key.parent_columns and parent and not columns_named(parent, key.parent_columns)
            )
            if not own or len(own) != len(theirs) or own == theirs or is_misnamed:
                name = f"{entity.table}.{'+'.join(key.columns)} -> {key.parent}"
                catalog.skipped[name] = "a key to something missing or left out"
                continue
            options = [(own, theirs), *_completions(own, theirs)]
            if is_declared_unique(tables[entity.table], own):  # declared the wrong way round
                options.append((theirs, own))
            safe = next((option for option in options if is_unique(option[1])), None)
            link = new_link(*(safe or options[0]), declared=True)
            link.fans_out = safe is None
            links.setdefault((link.child_columns, link.parent_columns), link)
    return list(links.values())


def _completions(own: Columns, theirs: Columns) -> Iterator[tuple[Columns, Columns]]:
    """A key that names only part of the parent's, with the rest if the child has it too."""
    child, parent = own[0].entity, theirs[0].entity
    missing = tuple(attribute for attribute in parent.key if attribute not in theirs)
    found = columns_named(child, [attribute.column for attribute in missing])
    if found and child is not parent and set(theirs) < set(parent.key):
        pairs = dict(zip(theirs + missing, own + found, strict=True))
        yield tuple(pairs[attribute] for attribute in parent.key), parent.key


def new_link(own: Columns, theirs: Columns, declared: bool) -> Link:
    """A link whose role is what the key's name says beyond the names of the things it joins."""
    link = Link(own, theirs, declared=declared)
    plain = own_words(link.parent) | KEY_WORDS | _PLAIN
    for attribute in link.parent_columns:
        plain.update(singular(w) for name in (attribute.words, *attribute.synonyms) for w in name)
    childs = own_words(link.child)

    def role_in(words: Words) -> Words:
        role = tuple(word for word in words if singular(word) not in plain and not _is_letter(word))
        while role and singular(role[0]) in childs and not is_participle(role[0]):
            role = role[1:]
        return role

    for attribute in link.child_columns:
        if role := role_in(attribute.words):
            others = dict.fromkeys(map(role_in, attribute.synonyms))
            link.role, link.synonyms = role, tuple(w for w in others if w and w != role)
            break
    if len(link.role) == 1 and link.role[0] in _ORDINALS:
        link.role, link.synonyms = (_ORDINALS[link.role[0]], *link.parent.words), (own[0].words,)
    elif link.is_audit and link.role and link.role[-1] != "by":  # `create_uid`, `user_id_change`
        act = "created" if link.role[-1].startswith("creat") else "changed"
        link.role, link.synonyms = (act, "by"), (link.role, *link.synonyms)
    elif link.child is link.parent and link.role in _REPORTING:
        link.synonyms += (("manager",),)
    return link


def name_rival_links(links: Sequence[Link]) -> None:
    """Two ways between the same tables need telling apart, if only by the child's own name."""
    unnamed = Counter((link.child, link.parent) for link in links if not link.role)
    for link in links:
        if not link.role and unnamed[link.child, link.parent] > 1:
            plain = own_words(link.parent) | KEY_WORDS
            words = link.child_columns[0].words
            link.role = tuple(w for w in words if singular(w) in own_words(link.child) - plain)


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isascii() and word.isalpha()
