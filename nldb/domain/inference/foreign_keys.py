"""Find the keys that a schema does not declare, from names and from shared values."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nldb.domain.inference.attributes import is_dialled, is_key_name
from nldb.domain.inference.entities import own_words
from nldb.domain.inference.key_names import (
    Evidence,
    could_be,
    evidence_of_names,
    is_own,
    is_ruled_out,
    is_vague,
    names_a_relative,
    names_of,
    names_somebody,
    other_words,
    stem_of,
)
from nldb.domain.inference.links import columns_named, new_link
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage, Tier
from nldb.domain.profile.probes import Probes
from nldb.words.dictionary import names_person
from nldb.words.morphology import singular

_FEWEST_TELLING_VALUES = 4
_TELLING_ODDS = 20
_STANDING_FOR_NONE = ("0", "-1")  # in a key that may not be NULL
_DISCRIMINATORS = ("type", "table", "model")
_LEAST_OVERLAP = {
    Evidence.PART: 0.9,
    Evidence.VALUES: 0.95,
    Evidence.PERSON: 0.95,
    Evidence.SYNONYM: 0.95,
    Evidence.SAME_NAME: 0.8,
    Evidence.ROLE: 0.7,
    Evidence.NAMED: 0.3,
}


def infer_links(entities: Sequence[Entity], declared: Sequence[Link], probes: Probes) -> list[Link]:
    # A key declared to its own table under another table's name is taken for a slip.
    nouns = {name[-1] for entity in entities for name in names_of(entity)}
    settled = {
        attribute
        for link in declared
        for attribute in link.child_columns
        if link.child is not link.parent
        or names_a_relative(attribute)
        or nouns.isdisjoint(stem_of(attribute))
    }
    finder = _Finder(entities, declared, probes)
    found = [
        new_link((child,), (parent,), declared=False)
        for entity in entities
        for child in entity.attributes
        if child not in settled and _can_be_key(child) and (parent := finder.parent_of(child))
    ]
    by_key = {
        (link.child, link.parent, link.role) for link in (*declared, *found) if _is_to_key(link)
    }
    joined = {frozenset(link.child_columns + link.parent_columns) for link in declared}
    links = []
    # Of tables alike that each could refer to the other, the first is the one referred to.
    for link in sorted(found, key=lambda link: _is_to_later_twin(link, entities)):
        columns = frozenset(link.child_columns + link.parent_columns)
        is_copy = not _is_to_key(link) and (link.child, link.parent, link.role) in by_key
        if columns not in joined and not is_copy:
            joined.add(columns)
            links.append(link)
    return links + list(_composite_links(entities, [*declared, *links], probes))


def _is_to_later_twin(link: Link, entities: Sequence[Entity]) -> bool:
    own, theirs = ([a.column for a in end.attributes] for end in (link.child, link.parent))
    return own == theirs and entities.index(link.child) < entities.index(link.parent)


def _is_to_key(link: Link) -> bool:
    return link.parent_columns == link.parent.key


def _can_be_key(attribute: Attribute) -> bool:
    return attribute.kind not in (Kind.DATE, Kind.YEAR, Kind.FLAG, Kind.BLOB)


def _can_be_parent(attribute: Attribute) -> bool:
    if attribute.entity.key == (attribute,):
        return _can_be_key(attribute)
    is_code = attribute.kind is Kind.IDENTIFIER and not is_key_name(attribute.words)
    is_leading = attribute is attribute.entity.attributes[0] and attribute.storage is Storage.TEXT
    is_leading &= not is_key_name(attribute.words)  # two lists may each number their own rows
    is_leading &= attribute not in attribute.entity.key
    is_name = is_own(attribute) or is_leading or (is_code and not is_dialled(attribute.words))
    return attribute.unique and is_name and _can_be_key(attribute)


def _holds_people(entity: Entity) -> bool:
    """A `team_user` of nothing but ids and dates only says who is in which team."""
    has_text = any(
        a.storage is Storage.TEXT and not is_key_name(a.words) for a in entity.attributes
    )
    return names_person(entity.name) and (has_text or len(entity.words) == 1)


def _draws_on(child: Attribute, parent: Attribute) -> bool:
    """Whether it holds about as many of the keys as its rows could, and so not just 1, 2 and 3."""
    return child.distinct_count >= 0.4 * min(parent.distinct_count, child.entity.row_count)


def _likeliest_people(child: Attribute, keys: list[Attribute]) -> Attribute | None:
    """Many ids that all fall among those of a few staff are not by chance those of customers."""
    least, *others = sorted(keys, key=lambda key: key.distinct_count)
    users = [key for key in keys if key.entity.words[-1] == "user"]
    if others and child.is_audit and len(users) == 1:
        return users[0]
    if not others:
        is_reference = is_key_name(child.words) or child.words[-1] == "by"
        return least if is_reference or _draws_on(child, least) else None
    odds = (others[0].distinct_count / max(1, least.distinct_count)) ** min(
        child.distinct_count, 20
    )
    return least if odds >= _TELLING_ODDS and _draws_on(child, least) else None


class _Score(NamedTuple):
    evidence: Evidence
    is_own: bool
    name_share: float
    overlap: float
    is_key: bool


class _Finder:
    """Looks parents up by word and by value, so work grows with the columns, not their square."""

    def __init__(
        self, entities: Sequence[Entity], declared: Sequence[Link], probes: Probes
    ) -> None:
        self._probes = probes
        self._referenced = {attribute for link in declared for attribute in link.parent_columns}
        self._by_word: dict[str, list[Attribute]] = defaultdict(list)
        self._by_value: dict[object, list[Attribute]] = defaultdict(list)
        self._people: list[Attribute] = []
        foreign = {link.child_columns[0] for link in declared if len(link.child_columns) == 1}
        tables = [entity for entity in entities if entity.tier in (Tier.ORIGINAL, Tier.EMPTY)]
        self._tables = {name: e for e in tables for name in (e.table.lower(), "".join(e.words))}
        self._sorts = Counter(entity.words[-1] for entity in tables)
        self._by_column: dict[str, list[Attribute]] = defaultdict(list)
        for parent in filter(_can_be_parent, (a for entity in tables for a in entity.attributes)):
            heads = [name[-1] for name in (*names_of(parent.entity), stem_of(parent)) if name]
            for word in dict.fromkeys(heads):
                self._by_word[word].append(parent)
            if parent.entity.key == (parent,) and stem_of(parent) and parent not in foreign:
                self._by_column[parent.column.lower()].append(parent)
            if parent in foreign:
                continue
            for value in probes.profile(parent).commonest:
                self._by_value[value].append(parent)
            if parent.entity.key == (parent,) and _holds_people(parent.entity):
                self._people.append(parent)

    def parent_of(self, child: Attribute) -> Attribute | None:
        if (tables := self._tables_named_beside(child)) is not None:
            keys = [table.key[0] for table in tables if len(table.key) == 1]
            is_one = len(tables) == len(keys) == 1 and self._probes.can_compare(child, keys[0])
            is_held = (
                is_one and self._probes.overlap(child, keys[0]) >= _LEAST_OVERLAP[Evidence.NAMED]
            )
            return keys[0] if is_held else None
        scored = [
            (score, parent)
            for parent, evidence in self._candidates(child).items()
            if (score := self._score(child, parent, evidence))
        ]
        if not scored:
            return None
        (best, parent), *rivals = sorted(scored, key=lambda option: option[0], reverse=True)
        if best.evidence is Evidence.PERSON:
            return _likeliest_people(child, [p for s, p in scored if s.evidence is best.evidence])
        is_tied = any(rival == best for rival, _ in rivals)
        return None if is_tied and best.evidence <= Evidence.SYNONYM else parent

    def _tables_named_beside(self, child: Attribute) -> list[Entity] | None:
        """The tables that an `owner_id` is of, where an `owner_type` names one for each row."""
        is_loose = child.words[-1] == "id" and child.entity.key != (child,)
        for other in child.entity.attributes if is_loose else ():
            if other.words[:-1] == child.words[:-1] and other.words[-1] in _DISCRIMINATORS:
                names = [str(name).lower() for name in self._probes.profile(other).commonest]
                found = [self._tables.get(n) or self._tables.get(singular(n)) for n in names]
                if found and all(found):
                    return list(filter(None, found))
                if any(found) or other.words[-1] == "table":
                    return []
        return None

    def _candidates(self, child: Attribute) -> dict[Attribute, Evidence | None]:
        """Possible parents, with what speaks for each should their names not."""
        stem = stem_of(child)
        named = [parent for word in stem for parent in self._by_word.get(word, ())]
        if len(child.entity.key) == 1 and names_a_relative(child):
            named += child.entity.key
        named += self._by_column.get(child.column.lower(), ())
        found: dict[Attribute, Evidence | None] = dict.fromkeys(named)
        for value in self._telling_values(child):
            for parent in self._by_value.get(value, ()):
                is_sparse = (parent.high or 0) > 5 * parent.distinct_count
                if child.storage is Storage.TEXT or is_sparse:
                    found[parent] = Evidence.VALUES
        for parent in child.entity.attributes if child.unique else ():
            if found.get(parent) is Evidence.VALUES:  # two ids of one thing are often alike
                del found[parent]
        if names_somebody(child) and stem[-1] not in self._by_word:
            people = [parent for parent in self._people if could_be(child, parent.entity)]
            found |= dict.fromkeys(people, Evidence.PERSON)
        if stem and all(p.entity is child.entity for p in self._by_word.get(stem[-1], ())):
            for parent in (p for word in other_words(child) for p in self._by_word.get(word, ())):
                is_whole = len(parent.entity.words) == 1 and parent.entity.key == (parent,)
                if is_whole and parent.entity is not child.entity and _draws_on(child, parent):
                    found[parent] = Evidence.SYNONYM
        return found

    def _telling_values(self, child: Attribute) -> Sequence[object]:
        """Its values, if sharing them would be no accident, as sharing 1, 2 and 3 is."""
        profile = self._probes.profile(child)
        if profile.distinct_count < _FEWEST_TELLING_VALUES or child.entity.key == (child,):
            return ()
        if child.storage is Storage.TEXT:
            is_copy = child.unique and child.kind is Kind.TEXT and not names_person(child.name)
            return profile.commonest if profile.mean_length >= 2 and not is_copy else ()
        is_reference = is_key_name(child.words) or names_person(child.name)
        return profile.commonest if is_reference and (profile.low or 0) >= 100 else ()

    def _score(self, child: Attribute, parent: Attribute, other: Evidence | None) -> _Score | None:
        if parent is child or is_ruled_out(child, parent):
            return None
        if child in self._referenced and parent not in self._referenced and child.unique:
            return None  # others are declared to refer to the child, so it is the source
        evidence = evidence_of_names(child, parent, parent in self._referenced)
        if evidence is Evidence.PART:
            is_little_used = child.distinct_count < max(2, parent.distinct_count / 2)
            if self._sorts[parent.entity.words[-1]] > 1 or (is_vague(child) and is_little_used):
                evidence = None
        is_own_key = child.entity.key == (child,) and len(self._by_column[child.column.lower()]) > 2
        if evidence is Evidence.SAME_NAME and is_own_key:
            evidence = None  # every table calls its own key `rowid`
        evidence = max((it for it in (evidence, other) if it is not None), default=None)
        if evidence is None or not self._probes.can_compare(child, parent):
            return None
        is_key = parent.entity.key == (parent,)
        if child.distinct_count:
            is_id = is_key_name(child.words)
            overlap = self._probes.overlap(child, parent, _STANDING_FOR_NONE if is_id else ())
        else:
            overlap = evidence >= Evidence.ROLE and is_key and is_key_name(child.words)
        if overlap < _LEAST_OVERLAP[evidence]:
            return None
        shared = own_words(parent.entity).intersection(stem_of(child))
        return _Score(
            evidence, is_own(parent), len(shared) / len(parent.entity.words), overlap, is_key
        )


def _composite_links(
    entities: Sequence[Entity], links: Sequence[Link], probes: Probes
) -> Iterator[Link]:
    """A table that has every column of another's composite key refers to it."""
    foreign = {attribute for link in links for attribute in link.child_columns}
    joined = {
        pair for link in links for pair in ((link.child, link.parent), (link.parent, link.child))
    }
    by_column: dict[str, list[Entity]] = defaultdict(list)
    for entity in entities:
        for attribute in entity.attributes:
            by_column[attribute.column.lower()].append(entity)
    for parent in entities:
        own = [a for a in parent.key if a not in foreign and a.kind is Kind.IDENTIFIER]
        if (
            len(parent.key) < 2
            or parent.tier is not Tier.ORIGINAL
            or not own
            or not stem_of(own[0])
        ):
            continue
        for child in by_column[own[0].column.lower()]:
            columns = columns_named(child, [attribute.column for attribute in parent.key])
            if child is parent or not columns or (child, parent) in joined:
                continue
            comparable = all(map(probes.can_compare, columns, parent.key))
            if comparable and probes.joint_overlap(columns, parent.key) >= 0.9:
                joined.update([(child, parent), (parent, child)])
                yield new_link(columns, parent.key, declared=False)
