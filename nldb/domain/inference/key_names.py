"""How much the names of two columns say that one refers to the other."""

from __future__ import annotations

from enum import IntEnum
from functools import cache

from nldb.domain.inference.attributes import COUNTS, KEY_WORDS, head_of, is_key_name
from nldb.domain.inference.entities import own_words, singulars
from nldb.domain.model import Attribute, Entity, Kind, Storage, Words
from nldb.domain.text import word_set
from nldb.words.dictionary import names_person
from nldb.words.morphology import is_plural
from nldb.words.store import listed_words, read_lines

_ENDINGS = KEY_WORDS | {"name", "title"}
_RELATIVES = listed_words("keys.txt", "relative")
_BESIDE = word_set("to line direct immediate")
_ANYBODY = word_set("person user")
_DOERS = listed_words("keys.txt", "doer")
_JOBS = listed_words("keys.txt", "job")
_OUTSIDERS = listed_words("keys.txt", "outsider")
_OF_ANYBODY = listed_words("keys.txt", "job of anybody")
_SERVED = listed_words("keys.txt", "served")
_SORTS = listed_words("keys.txt", "sort")
_QUALIFIERS = listed_words("keys.txt", "qualifier")
_NAME_PARTS = (("surname",), ("forename",), *((it, "name") for it in ("first", "last", "given")))
_SUMMARIES = COUNTS | listed_words("keys.txt", "summary")


class Evidence(IntEnum):
    PART = 0  # `status_id` and a table of some other thing's statuses
    VALUES = 1  # nothing in the names
    PERSON = 2  # `author_id` and a table of people
    SYNONYM = 3  # `customer_id` and a table of clients
    SAME_NAME = 4
    ROLE = 5  # `origin_airport_id`, `parent_id`, or just `airport`
    NAMED = 6  # `airport_id`


def stem_of(attribute: Attribute) -> Words:
    """A key's name without its ending: "origin airport" for `origin_airport_id`."""
    stem = tuple(word for word in singulars(attribute.words) if not word.isdigit())
    while stem and stem[-1] in _ENDINGS:
        stem = stem[:-1]
    return stem[1:] if stem[:1] in (("id",), ("fk",)) else stem


def names_of(entity: Entity) -> list[Words]:
    return [singulars(name) for name in (entity.words, *entity.synonyms)]


def is_own(attribute: Attribute) -> bool:
    """Whether the column is named as its table's own id or name."""
    stem = stem_of(attribute)
    return not stem or any(_ends_with(name, stem) for name in names_of(attribute.entity))


def names_a_relative(child: Attribute) -> bool:
    """Whether it is called like another row of its table: `parent_id`, `reports_to`."""
    stem = set(stem_of(child))
    return bool(stem & _RELATIVES) and stem <= _RELATIVES | own_words(child.entity) | _BESIDE


def names_somebody(child: Attribute) -> bool:
    stem = stem_of(child)
    if not stem:
        return False
    is_doer = names_person(stem[-1]) or stem[-1] in _DOERS or stem[-1] in _JOBS
    is_agent = stem[-1] == "by" or stem[-2:] in (("assigned", "to"), ("allocated", "to"))
    is_job = stem[-1] in _JOBS and child.words[-1] == stem[-1] and child.storage is Storage.NUMBER
    return is_agent or is_job or (child.words[-1] in ("id", "fk", "key") and is_doer)


def other_words(child: Attribute) -> list[str]:
    """What else the table that a key is named after may be called."""
    stem = stem_of(child) if is_key_name(child.words) else ()
    return [word for words in _alike() if stem and stem[-1] in words for word in sorted(words)]


@cache
def _alike() -> list[frozenset[str]]:
    return list(map(word_set, read_lines("key_synonyms.txt")))


def could_be(child: Attribute, people: Entity) -> bool:
    """A `customer_id` may be a person or a user, but not an employee."""
    is_open = people.words[-1] in _ANYBODY or stem_of(child)[-1] not in _OUTSIDERS
    is_job = stem_of(child)[-1] in _JOBS - _OF_ANYBODY
    return is_open and people is not child.entity and not (is_job and people.words[-1] in _SERVED)


def is_ruled_out(child: Attribute, parent: Attribute) -> bool:
    """Whether the child is a quantity, or its table's own id, whatever values they share."""
    stem, other = stem_of(child), parent.entity
    if child.kind is Kind.MEASURE and (
        child.unit or is_plural(child.words[-1]) or not _SUMMARIES.isdisjoint(child.words)
    ):
        return True
    if child.words in _NAME_PARTS and parent.words != child.words:
        return True  # people share their names with families, firms and towns
    if any(a.words == child.words and a is not parent for a in _serials(other, child)):
        return True  # it is that column's value, not the key's
    if child.storage is not Storage.TEXT and other.key != (parent,):
        return child.words != parent.words or child.unique
    if not stem and child.words != (
        "name",
        "id",
    ):  # but `name` in a table of persons' friends is a person's
        is_about = other.words[-1] in child.entity.words[:-1]
        is_coded = child.words == parent.words == ("code",) and not child.unique
        is_text = child.storage is Storage.TEXT
        return child.entity.key == (child,) or not ((is_about or is_coded) and is_text)
    extends = not stem or (_ends_with(stem, other.words) and stem != child.entity.words)
    return is_own(child) and (child.unique or child.entity.key == (child,)) and not extends


def _serials(table: Entity, child: Attribute) -> list[Attribute]:
    """A table's own numbers besides its key, if the child is called a number too."""
    is_number = child.words[-1] == "number" and table.key[:1] != (child,)
    return [a for a in table.attributes if is_number and a.kind is Kind.IDENTIFIER and is_own(a)]


def evidence_of_names(child: Attribute, parent: Attribute, is_referenced: bool) -> Evidence | None:
    stem, other = stem_of(child), parent.entity
    if child.entity is other and names_a_relative(child):
        return Evidence.ROLE
    # Neither the `mark` of a mark nor the `item_id` of an order's item is another such row.
    is_fellow = is_key_name(child.words) and stem == singulars(other.words)
    if child.entity is other and stem and _ends_with(other.words, stem) and not is_fellow:
        return None
    names = names_of(other)
    if stem_of(parent) and (is_referenced or is_own(parent)):
        names.append(stem_of(parent))
    is_reference = is_key_name(child.words) or child.words[-1] == "name"
    if stem in names and (is_reference or stem[-1] not in _SORTS or stem in names_of(other)):
        return Evidence.NAMED if is_reference else Evidence.ROLE
    # An order's `status_id` is for a table of order statuses, not of ticket statuses.
    is_akin = not {*own_words(child.entity), *stem[:-1]}.isdisjoint(other.words[:-1])
    if any(_ends_with(stem, name) for name in names):
        is_loose = is_vague(child) and not any(_ends_with(stem, n) for n in names_of(other))
        return Evidence.PART if is_loose and not is_akin else Evidence.ROLE
    if stem and is_reference and _ends_with(other.words, stem):
        is_same = child.column.lower() == parent.column.lower()
        return Evidence.ROLE if is_akin or is_same else Evidence.PART
    if stem and is_reference and (head_of(stem),) in names:
        return Evidence.ROLE
    bare = tuple(word for word in stem if word not in _QUALIFIERS)
    if is_reference and bare in names:  # `depot_default_id`
        return Evidence.ROLE
    if bare and (*singulars(child.entity.words), *bare) in names_of(other):  # `visit.current_stage`
        return Evidence.ROLE
    is_same = child.column.lower() == parent.column.lower() or child.words == parent.words
    is_lesser = not child.unique or child.distinct_count <= parent.distinct_count
    return Evidence.SAME_NAME if is_same and is_lesser and child.kind is not Kind.MEASURE else None


def is_vague(child: Attribute) -> bool:
    """Whether it is called by a word that ends the names of all sorts of tables."""
    return stem_of(child)[-1] in _SORTS


def _ends_with(words: Words, ending: Words) -> bool:
    return words[-len(ending) :] == ending
