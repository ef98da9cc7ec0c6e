"""Decide what a table's rows are: what tells them apart, names them and dates them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from nldb.domain.inference.attributes import KEY_WORDS, head_of, is_dialled, is_key_name
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage, Words
from nldb.domain.text import word_set
from nldb.words.dictionary import is_word, names_person
from nldb.words.morphology import is_participle, lemmas, singular
from nldb.words.store import fellows, listed_in_order, listed_words

OWN_NAMES = ("name", "fullname", "displayname")
_PERSONAL = listed_words("entities.txt", "personal")
_OF_PEOPLE = listed_words("entities.txt", "of respondents")
_ORIGINS = listed_words("dates.txt", "origin")
_ARRIVALS = word_set("receive report")  # of word about something, which may have a date of its own
_AFTERMATHS = listed_words("dates.txt", "aftermath")
_STAGES = listed_words("dates.txt", "stage")
_UNIX_EPOCH = 1970  # which stands for never
_ENTERED = ("created", "inserted")
_SELDOM_PEOPLE = word_set("ward fundraiser master")
_ACCOUNTS = word_set("profile login identity individual")
_OF_ACCOUNTS = listed_words("entities.txt", "of accounts")
_BIRTHS = frozenset({"birth", "born", "birthday", "birthdate", "dob"})
LINES = ("line", "item", "detail")
_TELLING_ROWS = 20  # from here, a column with one value says nothing
_FRONT_NAMES: dict[Words, Words] = {("species",): ("genus",), ("model",): ("make", "brand")}
_GOODS = listed_words("entities.txt", "goods")
_AMOUNTS = listed_in_order("entities.txt", "amount")
_OF_ANY_DATE = listed_words("dates.txt", "of any date")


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
        if attribute.storage is Storage.TEXT and "".join(rest) in ("", "title", *OWN_NAMES):
            return 3
        is_name = attribute.kind in (Kind.TEXT, Kind.CATEGORY, Kind.IDENTIFIER)
        return 2 if attribute is entity.attributes[0] and is_name else 0

    candidates = [a for a in entity.attributes if a.unique and not a.has_missing and rank(a)]
    return (max(candidates, key=rank),) if candidates else ()


def is_person(entity: Entity) -> bool:
    words = {word for attribute in entity.attributes for word in attribute.words}
    is_account = entity.words[-1] in _ACCOUNTS or not _OF_ACCOUNTS.isdisjoint(words)
    has_email = any(a.name in ("email", "email address") for a in entity.attributes)
    if entity.words[-1] in _SELDOM_PEOPLE and len(entity.labels) < 2:
        return False
    if names_person(entity.name) or (is_account and entity.labels and has_email):
        return True
    has_full_name = len(entity.labels) == 2 and not any(
        attribute.kind is Kind.DATE and _BIRTHS.isdisjoint(attribute.words)
        for attribute in entity.attributes
    )
    has_full_name |= len(entity.labels) == 2 and not is_word(entity.words[-1])
    is_sample = not words.isdisjoint(("gender", "sex")) and not words.isdisjoint(_OF_PEOPLE)
    return has_full_name or is_sample or (bool(entity.labels) and not _PERSONAL.isdisjoint(words))


def is_junction(entity: Entity, links: Sequence[Link], is_referenced: bool) -> bool:
    """Whether the table's rows are pairs of other things, with little of their own."""
    links = [link for link in links if not link.is_audit]
    words = set(map(singular, entity.words))
    parents = {link.parent for link in links if link.parent is not entity}
    named_parents = sum(link.parent in parents and link.parent.words[-1] in words for link in links)
    is_somebody = len(entity.key) == 1 and names_person(entity.name) and named_parents < 2
    if len(links) < 2 or entity.is_view or entity.labels or is_somebody:
        return False
    foreign = {attribute for link in links for attribute in link.child_columns}
    own = [
        a
        for a in entity.attributes
        if not (a in foreign or a in entity.key or a.is_audit or a.repeats)
        and (a.distinct_count > (entity.row_count >= _TELLING_ROWS) or not entity.row_count)
    ]
    if len(entity.key) == 1 and entity.key[0] in foreign:
        return False
    has_own_id = len(entity.key) == 1
    if not has_own_id:
        is_keyed_by_links = len(foreign.intersection(entity.key)) >= 2
        is_lines = entity.words[-1] in LINES and len(entity.words) > 1
        return len(own) <= (4 if is_keyed_by_links or is_lines else 3)
    is_line = named_parents == 1 and entity.words[-1] in LINES
    return (not own and not is_referenced) or ((named_parents >= 2 or is_line) and len(own) <= 4)


def is_aftermath(date: Attribute) -> bool:
    """Whether it says when a row ended, or when someone was born, rather than when it happened."""
    said = {lemma for word in date.words for lemma in (word, *lemmas(word))}
    return not said.isdisjoint((_AFTERMATHS - own_words(date.entity)) | _BIRTHS)


def default_date(entity: Entity) -> Attribute | None:
    own = own_words(entity)
    stamps = [a for a in entity.attributes if a.is_temporal and set(_ENTERED) & set(a.words)]

    def is_own_act(word: str) -> bool:
        """An inspection is dated by when it was inspected."""
        stem = word.removesuffix("ed")
        return stem != word and entity.words[-1] in (f"{stem}ion", f"{stem}ment", f"{stem}ation")

    def is_other_name(word: str) -> bool:
        """A grant with an amount awarded is an award, and dated by that."""
        figures = (a for a in entity.attributes if a.kind is Kind.MEASURE)
        acts = (act for a in figures for act in a.words[-1:] if is_participle(act))
        is_done = any(word in lemmas(act) for act in acts)
        return is_done and entity.words[-1] in fellows("synonyms.txt", word)

    def rank(attribute: Attribute) -> tuple[int, bool, bool, bool]:
        said = {lemma for word in attribute.words for lemma in (word, *lemmas(word))}
        rest = [word for word in attribute.words if word not in _OF_ANY_DATE]
        # When something began or happened says more than when its row was created.
        is_filled = not attribute.has_missing and attribute.low != _UNIX_EPOCH
        is_first_stage = said.isdisjoint(_STAGES - own) and is_filled
        is_deed = any(map(is_participle, rest)) and is_first_stage and not entity.is_person
        is_deed &= "pay" not in said or entity.words[-1] == "payment"
        if said & _AFTERMATHS - own:
            score = 0
        elif attribute in stamps:
            score = 3
        elif all(
            own.intersection((word, *lemmas(word))) or is_own_act(word) or is_other_name(word)
            for word in rest
        ):
            score = 4
        elif said & _BIRTHS:
            score = 1
        else:
            score = 3 if said & _ORIGINS or (stamps and (said & _ARRIVALS or is_deed)) else 2
        is_event = bool(stamps) and attribute not in stamps and said.isdisjoint(_STAGES - own)
        return score, attribute.kind is Kind.DATE, not attribute.has_missing, is_event

    dates = [a for a in entity.attributes if a.is_temporal and not a.is_audit]
    dates = [attribute for attribute in dates if attribute.distinct_count or not entity.row_count]
    best = max(dates, key=rank, default=None)
    if best and best.has_missing and rank(best)[0] < 3:  # a task is dated before it is done
        due = (a for a in dates if not a.has_missing and {"due", "deadline"} & set(a.words))
        best = next(due, best)
    if best and best.words == ("year",) and best not in entity.key:  # of which date?
        days = (a for a in dates if a.kind is Kind.DATE and not (a.has_missing or is_aftermath(a)))
        return next((a for a in days if (a.low, a.high) == (best.low, best.high)), best)
    return best


def shown_columns(entity: Entity, are_labels_unique: bool) -> tuple[Attribute, ...]:
    if entity.labels:
        fronts = _FRONT_NAMES.get(entity.labels[0].words, ())
        front = [a for a in entity.attributes if a.name in fronts and a not in entity.labels]
        names = (*front[:1], *entity.labels)
        key = () if are_labels_unique else entity.key
        rest = tuple(attribute for attribute in key if attribute not in names)
        codes = [a for a in entity.attributes if a.unique and _is_known_by(a) and a not in names]
        if codes and is_catalogued(entity, codes[0]) and names[0].words[-1] == "description":
            return (codes[0], *names)
        if rest and codes and not codes[0].has_missing:  # which tells namesakes apart as well
            rest = (codes[0],)
        return rest[: 3 - len(names)] + names
    others = [a for a in entity.attributes if a not in entity.key and a.kind is not Kind.BLOB]
    others = [a for a in others if not a.is_audit and a.distinct_count] or others
    measures = [attribute for attribute in others if attribute.kind is Kind.MEASURE]
    amounts = [a for word in _AMOUNTS for a in measures if head_of(a.words) == word]
    texts = [a for a in others if a.kind in (Kind.TEXT, Kind.CATEGORY) and a.distinct_count > 1]
    date = [entity.default_date] if entity.default_date else []
    codes = [a for a in others if _is_known_by(a)]
    telling = [*codes[:1], *date, *amounts[:1], *texts, *measures]
    if not entity.key:
        return tuple(dict.fromkeys([*others[:1], *telling[:2], *others]))[:3]
    return tuple(dict.fromkeys([*entity.key, *telling[:2]]))[:3]


def is_catalogued(entity: Entity, number: Attribute) -> bool:
    """Whether the rows are goods, and this is the number that they are ordered by."""
    is_number = number.storage is Storage.TEXT and number.words[-1] in ("number", "sku")
    return is_number and entity.words[-1] in _GOODS


def _is_known_by(attribute: Attribute) -> bool:
    """Whether it is a number that people quote: a plate, a tracking number, a room's number."""
    if attribute.kind is not Kind.IDENTIFIER or is_dialled(attribute.words):
        return False
    is_own = rest_of(attribute) == ("number",)
    is_unique_text = attribute.unique and attribute.storage is Storage.TEXT
    return is_own or (is_unique_text and attribute.words[-1] in ("number", "code", "reference"))
