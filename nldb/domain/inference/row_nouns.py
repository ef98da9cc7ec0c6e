"""What to call a table's rows, where its key says more than its name does."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from nldb.domain.inference.attributes import KEY_WORDS
from nldb.domain.inference.entities import singulars
from nldb.domain.inference.key_names import other_words
from nldb.domain.model import Attribute, Entity, Kind, Link, Tier, Words
from nldb.domain.text import word_set
from nldb.words.dictionary import is_word, names_person
from nldb.words.store import listed_words

_FILE_WORDS = listed_words("table_names.txt", "nameless")
_MARKS = word_set("tag serial object unique sequence")  # a tree with a tag number is no tag
_ROLES = listed_words("keys.txt", "role")
_LONGEST_CODE = 4  # letters, of each part of a name such as `AB.CDE.FGHI`


def name_rows(entities: Sequence[Entity], links: Sequence[Link]) -> None:
    """A table `bank` whose key is `branch_id` holds branches, unless another table does."""
    foreign = {attribute for link in links for attribute in link.child_columns}
    taken, heads = {entity.words for entity in entities}, {e.words[-1:] for e in entities}
    uses = Counter(attribute.words for entity in entities for attribute in entity.attributes)
    claims = defaultdict(list)
    for entity in entities:
        ids = [a for a in _own_ids(entity) if a not in foreign]
        if ids and entity.tier in (Tier.ORIGINAL, Tier.EMPTY):
            claims[singulars(ids[0].words[:-1])].append(entity)
    for name, (entity, *rivals) in claims.items():
        is_quoted = uses[_own_ids(entity)[0].words] > 2  # so it is what all the tables mean by it
        if name not in taken and (is_quoted or name not in heads) and not rivals:
            is_poll = (
                len(entities) == 1 and names_person(name[-1]) and not names_person(entity.name)
            )
            if (is_poll or _is_unreadable(entity)) and all(map(is_word, name)):
                _rename(entity, name)
            elif name not in entity.synonyms:
                entity.synonyms += (name,)
    unread = list(filter(_is_unreadable, entities))
    for entity in unread:
        _rename(entity, ("row",) if len(unread) == 1 else (*entity.words, "row"))


def name_by_referrers(entities: Sequence[Entity], links: Sequence[Link]) -> None:
    """Where several tables refer to a stock table by an `item_code`, its rows are items."""
    taken = {name for entity in entities for name in (entity.words, *entity.synonyms)}
    twins = Counter((link.child, link.parent) for link in links)
    callers: dict[Words, list[Link]] = defaultdict(list)
    for link in links:
        first, *rest = singulars(link.child_columns[0].words)
        is_plain = rest in ([], ["id"], ["code"], ["number"], ["key"]) and is_word(first)
        is_plain &= first not in KEY_WORDS and link.parent_columns == link.parent.key
        if is_plain and link.child is not link.parent and twins[link.child, link.parent] == 1:
            callers[first,].append(link)
    for name, found in callers.items():
        (parent, *others) = {link.parent for link in found}
        # Not every user is an owner. But a table that all call so, and is no "user", has no other.
        is_only = all(link in found for link in links if link.parent is parent)
        is_truer = names_person(name[0]) and is_only and not names_person(parent.name)
        is_alike = parent.name in other_words(found[0].child_columns[0])
        is_role = (names_person(name[0]) and not (is_truer or is_alike)) or name[0] in _ROLES
        if (len(found) > 1 or is_alike) and not (others or is_role or name in taken):
            if is_truer and not all(map(is_word, parent.words)):
                _rename(parent, name)
            else:
                parent.synonyms += (name,)
            for link in found:
                link.role, link.synonyms = (), ()
    for link in links:
        _name_bare_key(link)


def _name_bare_key(link: Link) -> None:
    """A column `patient` that holds ids is a patient id, and leaves "patient" to the table."""
    own, theirs = link.child_columns[0], link.parent_columns[0]
    is_opaque = theirs.words[-1] == "id" and len(link.child_columns) == 1
    if is_opaque and not link.role and KEY_WORDS.isdisjoint(own.words):
        own.words, own.synonyms = (*own.words, "id"), ()


def name_by_pairings(links: Sequence[Link]) -> None:
    """Where `book_genre` only pairs books with genres, a "book genre" is a genre."""
    for link in links:
        pairs, parent = link.child, link.parent
        if pairs.is_junction and pairs.words[1:] == parent.words and not link.role:
            keys = {a for other in links if other.child is pairs for a in other.child_columns}
            if all(a in keys or a in pairs.key or a.is_audit for a in pairs.attributes):
                parent.synonyms += (pairs.words,)
    _name_items(links)


def _name_items(links: Sequence[Link]) -> None:
    """Where `loan_items` only says which objects are on which loans, the objects are items."""
    tables = {end for link in links for end in (link.child, link.parent) if end.row_count}
    lists = [table for table in tables if table.words[-1] == "item"]
    if len(lists) == 1 and lists[0].is_junction:
        (pairs,) = lists
        ends = [link.parent for link in links if link.child is pairs and not link.is_audit]
        listed = [end for end in ends if end.words[-1] not in pairs.words]
        if len(listed) == 1 and all(a.kind is not Kind.MEASURE for a in pairs.attributes):
            listed[0].synonyms += (("item",),)


def _own_ids(entity: Entity) -> list[Attribute]:
    candidates = list(entity.key) if len(entity.key) == 1 else []
    if _is_unreadable(entity):
        candidates += [a for a in entity.attributes if a.unique and not a.has_missing]
        candidates.sort(key=lambda attribute: not all(map(is_word, attribute.words[:-1])))
    return [
        a
        for a in candidates
        if len(a.words) > 1 and a.words[-1] in ("id", "number") and len(a.words[0]) > 2
        if a.words[-2] not in _MARKS
    ]


def _is_unreadable(entity: Entity) -> bool:
    """Whether it is named after a file or by a code: `Sheet1`, `export_2024`, `dm`."""
    words = entity.words
    if all(word in _FILE_WORDS or word.isdigit() for word in words):
        return words not in (("file",), ("table",), ("query",), ("export",), ("import",))
    parts = entity.stored_name.split(".")
    is_dotted = len(parts) > 2 and all(len(part) <= _LONGEST_CODE for part in parts)
    return is_dotted or (len(words) == 1 and len(words[0]) <= 2 and words[0] not in ("ad", "tv"))


def _rename(entity: Entity, words: Words) -> None:
    entity.words, entity.synonyms = words, (entity.words, *entity.synonyms)
