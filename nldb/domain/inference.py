"""Find the keys that a schema does not declare, from names and from shared values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum

from nldb.domain.attributes import KEY_WORDS, is_key_name
from nldb.domain.entities import own_words, rest_of
from nldb.domain.links import columns_named
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage, Words
from nldb.domain.probes import Probes
from nldb.words.dictionary import names_person
from nldb.words.morphology import singular

_GENERIC = KEY_WORDS | {"name", "title"}
_SUPERIORS = frozenset({"parent", "manager", "supervisor", "boss", "reports", "mentor", "super"})
_NEIGHBOURS = _SUPERIORS | {"next", "previous", "original"}
_FEWEST_TELLING_VALUES = 4


class Evidence(IntEnum):
    """How much two columns' names say that one refers to the other."""

    NONE = 0
    PERSON = 1  # `author_id` and a table of people
    SAME_NAME = 2
    ROLE = 3  # `origin_airport_id`, `parent_id`, or just `airport`
    NAMED = 4  # `airport_id`


_LEAST_OVERLAP = {
    Evidence.NONE: 0.95,
    Evidence.PERSON: 0.95,
    Evidence.SAME_NAME: 0.8,
    Evidence.ROLE: 0.7,
    Evidence.NAMED: 0.3,
}


def infer_links(entities: Sequence[Entity], declared: Sequence[Link], probes: Probes) -> list[Link]:
    foreign = {attribute for link in declared for attribute in link.child_columns}
    finder = _Finder(entities, declared, probes)
    links: list[Link] = []
    for entity in entities:
        for child in entity.attributes:
            if child not in foreign and _can_be_key(child) and (parent := finder.parent_of(child)):
                links.append(Link((child,), (parent,), declared=False))
    joined = {(link.child_columns, link.parent_columns) for link in declared}
    kept = []
    for link in links:
        if (link.parent_columns, link.child_columns) not in joined:
            joined.add((link.child_columns, link.parent_columns))
            kept.append(link)
    return kept + list(_composite_links(entities, [*declared, *kept], probes))


def _can_be_key(attribute: Attribute) -> bool:
    return attribute.kind not in (Kind.DATE, Kind.YEAR, Kind.FLAG, Kind.BLOB)


def _stem(words: Words) -> Words:
    """A key's name without its ending: "origin airport" for `origin_airport_id`."""
    stem = tuple(singular(word) for word in words if not word.isdigit())
    while stem and stem[-1] in _GENERIC:
        stem = stem[:-1]
    return stem


def _is_own(attribute: Attribute) -> bool:
    """Whether the column is named as its table's own id or name."""
    stem, entity = _stem(attribute.words), attribute.entity
    names = (entity.words, *entity.synonyms)
    return not stem or any(tuple(map(singular, name[-len(stem) :])) == stem for name in names)


class _Finder:
    """Looks parents up by word, so that the work grows with the columns and not their square."""

    def __init__(
        self, entities: Sequence[Entity], declared: Sequence[Link], probes: Probes
    ) -> None:
        self._probes = probes
        foreign = {link.child_columns[0] for link in declared if len(link.child_columns) == 1}
        self._referenced = {attribute for link in declared for attribute in link.parent_columns}
        self._by_word: dict[str, list[Attribute]] = {}
        self._by_value: dict[object, list[Attribute]] = {}
        self._people: list[Attribute] = []
        for entity in entities:
            for parent in entity.attributes if not entity.is_view else ():
                is_key = entity.key == (parent,)
                is_alias = parent.unique and set(rest_of(parent)) <= _GENERIC and _is_own(parent)
                if not _can_be_key(parent) or not (is_key or is_alias):
                    continue
                heads = [
                    name[-1]
                    for name in (entity.words, *entity.synonyms, _stem(parent.words))
                    if name
                ]
                for word in dict.fromkeys([*heads, parent.column.lower()]):
                    self._by_word.setdefault(word, []).append(parent)
                if parent not in foreign:
                    for value in probes.profile(parent).commonest:
                        self._by_value.setdefault(value, []).append(parent)
                    if is_key and names_person(entity.name):
                        self._people.append(parent)

    def parent_of(self, child: Attribute) -> Attribute | None:
        scored = []
        for parent in self._candidates(child):
            if parent is child or not self._probes.can_compare(child, parent):
                continue
            evidence = self._evidence(child, parent)
            if evidence is None:
                continue
            is_untestable = not child.distinct_count and evidence >= Evidence.ROLE
            overlap = (
                1
                if is_untestable and is_key_name(child.words)
                else self._probes.overlap(child, parent)
            )
            if overlap >= _LEAST_OVERLAP[evidence]:
                is_key = parent.entity.key == (parent,)
                fit = len(own_words(parent.entity) & set(_stem(child.words))) / len(
                    parent.entity.words
                )
                scored.append(((evidence, _is_own(parent), fit, overlap, is_key), parent))
        scored.sort(key=lambda option: option[0], reverse=True)
        if len(scored) > 1 and scored[1][0][0] == scored[0][0][0] <= Evidence.PERSON:
            is_tied = scored[0][0][0] == Evidence.PERSON or scored[0][0] == scored[1][0]
            if is_tied:
                return None
        return scored[0][1] if scored else None

    def _candidates(self, child: Attribute) -> list[Attribute]:
        stem = _stem(child.words)
        found = [p for word in (*stem, child.column.lower()) for p in self._by_word.get(word, ())]
        if len(child.entity.key) == 1 and not _NEIGHBOURS.isdisjoint(child.words):
            found += child.entity.key
        if _names_a_person(child):
            found += self._people
        if self._has_telling_values(child):
            values = self._probes.profile(child).commonest
            found += [parent for value in values for parent in self._by_value.get(value, ())]
        return list(dict.fromkeys(found))

    def _has_telling_values(self, child: Attribute) -> bool:
        """Whether sharing them would be no accident, as sharing 1, 2 and 3 is."""
        profile = self._probes.profile(child)
        if profile.distinct_count < _FEWEST_TELLING_VALUES or child.unit or profile.has_fractions:
            return False
        if child.storage is Storage.TEXT:
            return profile.mean_length >= 2
        is_reference = is_key_name(child.words) or names_person(child.name)
        return is_reference and (profile.low or 0) >= 100

    def _evidence(self, child: Attribute, parent: Attribute) -> Evidence | None:
        """None where the names rule a link out, whatever the values."""
        stem, entity = _stem(child.words), parent.entity
        is_key = entity.key == (parent,)
        if child.entity is entity:
            is_superior = not _NEIGHBOURS.isdisjoint(child.words) and (
                is_key_name(child.words)
                or len(child.words) == 1
                or child.words[-1] in ("to", "name")
            )
            if is_superior and (set(stem) <= _NEIGHBOURS | own_words(entity) | {"to"}):
                return Evidence.ROLE
        is_own_id = _is_own(child) and (child.unique or not stem or child.entity.key == (child,))
        if is_own_id and not (stem and stem == entity.words != child.entity.words):
            return None
        is_number = child.storage is not Storage.TEXT
        if is_number and not is_key and child.words != parent.words:
            return None
        if child.kind is Kind.MEASURE and (
            child.unit or child.words[-1] != singular(child.words[-1])
        ):
            return None
        names = [tuple(map(singular, name)) for name in (entity.words, *entity.synonyms)]
        if (
            _is_own(parent)
            or parent in self._referenced
            or (is_key and not parent.entity.row_count)
        ):
            names.append(_stem(parent.words))
        names = [name for name in names if name]
        is_reference = is_key_name(child.words) or child.words[-1] == "name"
        if stem in names:
            return Evidence.NAMED if is_reference else Evidence.ROLE
        if stem and any(stem[-len(name) :] == name for name in names):
            if is_reference or not is_number:
                return Evidence.ROLE
        if stem and is_reference and stem == entity.words[-len(stem) :]:
            return Evidence.ROLE
        is_same = child.column.lower() == parent.column.lower() or child.words == parent.words
        if is_same and is_key and (is_key_name(child.words) or not is_number):
            is_lesser = not child.unique or child.distinct_count <= parent.distinct_count
            return Evidence.SAME_NAME if is_lesser and parent.kind is not Kind.MEASURE else None
        if self._has_telling_values(child) and child.entity.key != (child,):
            if not is_number or (_is_sparse(parent) and is_key):
                return Evidence.NONE
        if (
            _names_a_person(child)
            and parent in self._people
            and stem not in map(_stem, [child.entity.words])
        ):
            return Evidence.PERSON if stem[-1] not in self._by_word else None
        return None


def _names_a_person(child: Attribute) -> bool:
    stem = _stem(child.words)
    if not stem:
        return False
    return stem[-1] in ("by", "to") or (child.words[-1] == "id" and names_person(stem[-1]))


def _is_sparse(parent: Attribute) -> bool:
    return (parent.high or 0) > 5 * parent.distinct_count


def _composite_links(
    entities: Sequence[Entity], links: Sequence[Link], probes: Probes
) -> Iterator[Link]:
    """A table that has every column of another's composite key refers to it."""
    foreign = {attribute for link in links for attribute in link.child_columns}
    joined = {
        pair for link in links for pair in ((link.child, link.parent), (link.parent, link.child))
    }
    by_column: dict[str, list[Entity]] = {}
    for entity in entities:
        for attribute in entity.attributes:
            by_column.setdefault(attribute.column.lower(), []).append(entity)
    for parent in entities:
        own = [a for a in parent.key if a not in foreign and a.kind is Kind.IDENTIFIER]
        if len(parent.key) < 2 or not own or not _stem(own[0].words):
            continue
        for child in by_column[own[0].column.lower()]:
            columns = columns_named(child, [attribute.column for attribute in parent.key])
            if child is parent or not columns or (child, parent) in joined:
                continue
            comparable = all(map(probes.can_compare, columns, parent.key))
            if comparable and probes.joint_overlap(columns, parent.key) >= 0.9:
                joined.update([(child, parent), (parent, child)])
                yield Link(columns, parent.key, declared=False)
