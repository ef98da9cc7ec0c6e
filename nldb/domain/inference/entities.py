"""Decide what a table's rows are: what tells them apart, names them and dates them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from nldb.domain.inference.attributes import KEY_WORDS, head_of, is_dialled, is_key_name
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage, Words
from nldb.domain.text import word_set
from nldb.words.dictionary import names_person
from nldb.words.morphology import lemmas, singular

_FIRST_NAMES = ("firstname", "givenname", "forename", "personalname", "first")
_LAST_NAMES = ("lastname", "familyname", "surname", "last")
_OWN_NAMES = ("name", "fullname", "displayname")
_OTHER_NAMES = ("shortname", "commonname", "username", "nickname", "loginname")
_HEADINGS = ("subject", "headline", "heading", "label", "caption", "topic", "theme")
_BUSINESS_NUMBERS = ("number", "reference", "referencenumber", "serialnumber", "sku")
_FIRMS = ("company", "organization", "organisation", "business", "firm")
_DESCRIPTIONS = ("description", "detail", "text", "summary")
_PERSONAL = frozenset({"gender", "sex", "birth", "birthday", "birthdate", "salary"})
_ORIGINS = word_set(
    "create creation place join hire open opening start begin issue register registration make"
    " departure depart purchase release publish publication launch add post send submit signup"
    " enrol enroll book build found establish become raise from in occur record"
)
_AFTERMATHS = word_set(
    "update modify change last latest due end close expire expiry expiration delete cancel"
    " leave to out until death next"
)
_BIRTHS = frozenset({"birth", "born", "birthday", "birthdate", "dob"})
_LINES = ("line", "item", "detail")
_AMOUNTS = ("total", "amount", "cost", "price", "value", "balance", "quantity")


@lru_cache(maxsize=10_000)
def singulars(words: Words) -> Words:
    return tuple(map(singular, words))


def own_words(entity: Entity) -> set[str]:
    return {word for name in (entity.words, *entity.synonyms) for word in singulars(name)}


def rest_of(attribute: Attribute) -> Words:
    """An attribute's words without those of its entity: "name" for a customer's customer name."""
    own = own_words(attribute.entity)
    words = singulars(attribute.words)
    return tuple(word for word in words if word not in own or word in ("name", "detail"))


def natural_key(entity: Entity) -> tuple[Attribute, ...]:
    """For a table with no primary key: an id or a name that every row has and none shares."""

    def rank(attribute: Attribute) -> int:
        rest = rest_of(attribute)
        if is_key_name(attribute.words) and set(rest) <= KEY_WORDS:
            return 4
        if attribute.storage is Storage.TEXT and "".join(rest) in ("", "title", *_OWN_NAMES):
            return 3
        is_name = attribute.kind in (Kind.TEXT, Kind.CATEGORY, Kind.IDENTIFIER)
        return 2 if attribute is entity.attributes[0] and is_name else 0

    candidates = [a for a in entity.attributes if a.unique and not a.has_missing and rank(a)]
    return (max(candidates, key=rank),) if candidates else ()


def find_labels(entity: Entity, foreign: set[Attribute]) -> tuple[Attribute, ...]:
    texts = [
        attribute
        for attribute in entity.attributes
        if attribute.storage is Storage.TEXT
        and attribute.kind is not Kind.FLAG
        and attribute not in foreign
        and (attribute.distinct_count or not entity.row_count)
    ]
    rests = {attribute: "".join(rest_of(attribute)) for attribute in texts}

    def first(test: Callable[[Attribute], object]) -> tuple[Attribute, ...]:
        return tuple(filter(test, texts))[:1]

    def called(*names: str) -> tuple[Attribute, ...]:
        return tuple(a for name in names for a in texts if rests[a] == name)[:1]

    def is_telling(attribute: Attribute) -> bool:
        return attribute.distinct_count >= 0.7 * entity.row_count

    def telling(found: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
        return tuple(filter(is_telling, found))

    given, family = called(*_FIRST_NAMES), called(*_LAST_NAMES)
    is_person = names_person(entity.name)
    if is_person and not (given and family):
        given = given or first(lambda a: rests[a].endswith(_FIRST_NAMES[:-1]))
        family = family or first(lambda a: rests[a].endswith(_LAST_NAMES[:-1]))
    name = called(*_OWN_NAMES)
    if name and family and not given and rests[name[0]] == "name":
        return name + family
    return (
        name
        or (given + family if given and family else ())
        or (() if is_person else called("title"))
        or first(lambda a: not rests[a] and _is_named_as_table(a) and is_telling(a))
        or family
        or given
        or telling(called(*_OTHER_NAMES))
        or called(*_HEADINGS)
        or first(lambda a: a.words[-1] in ("name", "title") and is_telling(a) and _leads(a))
        or telling(called(*_BUSINESS_NUMBERS))
        or first(
            lambda a: (
                (a,) == entity.key and a.kind is not Kind.IDENTIFIER and not is_key_name(a.words)
            )
        )
        or called(*_DESCRIPTIONS)
        or first(lambda a: not rests[a] and (is_telling(a) or _is_named_as_table(a)))
        or telling(called("code", "model", "email", "emailaddress"))
        or (telling(called(*_FIRMS)) if is_person and not foreign else ())
    )


def _is_named_as_table(attribute: Attribute) -> bool:
    return singular(attribute.words[-1]) == attribute.entity.words[-1]


def _leads(attribute: Attribute) -> bool:
    """Whether only keys come before it, and it is not the name of somebody else."""
    entity = attribute.entity
    before = entity.attributes[: entity.attributes.index(attribute)]
    is_others = len(attribute.words) > 1 and names_person(attribute.words[-2])
    if is_others and entity.key != (attribute,):
        return names_person(entity.name)
    return all(other.kind is Kind.IDENTIFIER or other in entity.key for other in before)


def is_person(entity: Entity) -> bool:
    words = {word for attribute in entity.attributes for word in attribute.words}
    if names_person(entity.name):
        return True
    has_full_name = len(entity.labels) == 2 and not any(
        attribute.kind is Kind.DATE and _BIRTHS.isdisjoint(attribute.words)
        for attribute in entity.attributes
    )
    return has_full_name or (bool(entity.labels) and not _PERSONAL.isdisjoint(words))


def is_junction(entity: Entity, links: Sequence[Link], is_referenced: bool) -> bool:
    """Whether the table's rows are pairs of other things, with little of their own."""
    if (
        len(links) < 2
        or entity.is_view
        or entity.labels
        or (len(entity.key) == 1 and names_person(entity.name))
    ):
        return False
    foreign = {attribute for link in links for attribute in link.child_columns}
    own = [a for a in entity.attributes if a not in foreign and a not in entity.key]
    if len(entity.key) == 1 and entity.key[0] in foreign:
        return False
    has_own_id = len(entity.key) == 1
    if not has_own_id:
        is_keyed_by_links = len(foreign.intersection(entity.key)) >= 2
        is_lines = entity.words[-1] in _LINES and len(entity.words) > 1
        return len(own) <= (4 if is_keyed_by_links or is_lines else 3)
    words = set(map(singular, entity.words))
    named_parents = sum(
        link.parent.words[-1] in words for link in links if link.parent is not entity
    )
    is_line = named_parents == 1 and entity.words[-1] in _LINES
    return (not own and not is_referenced) or ((named_parents >= 2 or is_line) and len(own) <= 4)


def default_date(entity: Entity) -> Attribute | None:
    own = own_words(entity)

    def rank(attribute: Attribute) -> tuple[int, bool]:
        said = {lemma for word in attribute.words for lemma in (word, *lemmas(word))}
        rest = [
            word
            for word in attribute.words
            if word not in ("date", "time", "datetime", "timestamp", "year", "at", "on", "of")
        ]
        if said & _AFTERMATHS - own:
            score = 0
        elif all(own.intersection((word, *lemmas(word))) for word in rest):
            score = 4
        elif said & _BIRTHS:
            score = 1
        else:
            score = 3 if said & _ORIGINS else 2
        return score, attribute.kind is Kind.DATE

    dates = [attribute for attribute in entity.attributes if attribute.is_temporal]
    return max(dates, key=rank, default=None)


def shown_columns(entity: Entity, are_labels_unique: bool) -> tuple[Attribute, ...]:
    if entity.labels:
        key = () if are_labels_unique else entity.key
        rest = tuple(attribute for attribute in key if attribute not in entity.labels)
        return rest[: 3 - len(entity.labels)] + entity.labels
    others = [a for a in entity.attributes if a not in entity.key and a.kind is not Kind.BLOB]
    measures = [attribute for attribute in others if attribute.kind is Kind.MEASURE]
    amounts = [a for word in _AMOUNTS for a in measures if head_of(a.words) == word]
    texts = [a for a in others if a.kind in (Kind.TEXT, Kind.CATEGORY) and a.distinct_count > 1]
    date = [entity.default_date] if entity.default_date else []
    codes = [a for a in others if _is_known_by(a)]
    telling = [*codes[:1], *date, *amounts[:1], *texts, *measures]
    if not entity.key:
        return tuple(dict.fromkeys([*others[:1], *telling[:2], *others]))[:3]
    return tuple(dict.fromkeys([*entity.key, *telling[:2]]))[:3]


def _is_known_by(attribute: Attribute) -> bool:
    """Whether it is a number that people quote: a plate, a tracking number, a room's number."""
    if attribute.kind is not Kind.IDENTIFIER or is_dialled(attribute.words):
        return False
    is_own = rest_of(attribute) == ("number",)
    is_unique_text = attribute.unique and attribute.storage is Storage.TEXT
    return is_own or (is_unique_text and attribute.words[-1] in ("number", "code", "reference"))
