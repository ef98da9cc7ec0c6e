"""Find the columns that a person knows a table's rows by."""

from __future__ import annotations

import re
from collections.abc import Callable

from nldb.domain.inference.attributes import is_key_name
from nldb.domain.inference.entities import LINES, OWN_NAMES, is_catalogued, rest_of
from nldb.domain.model import Attribute, Entity, Kind, Storage
from nldb.domain.profile.probes import Probes
from nldb.words.dictionary import names_person, names_place
from nldb.words.morphology import singular
from nldb.words.store import listed_in_order, listed_words

_FIRST_NAMES = ("firstname", "namefirst", "givenname", "forename", "personalname")
_LAST_NAMES = ("lastname", "namelast", "familyname", "surname")
_LONG_NAMES = listed_in_order("labels.txt", "long name")
_OTHER_NAMES = ("shortname", "commonname", "username", "nickname", "loginname")
_CAPTIONS = ("displayname", "label", "title")
_HEADINGS = listed_in_order("labels.txt", "heading")
_BUSINESS_NUMBERS = listed_in_order("labels.txt", "business number")
_MARKINGS = listed_in_order("labels.txt", "marking")
_FIRMS = ("company", "organization", "organisation", "business", "firm")
_PLACES = listed_in_order("labels.txt", "place")
_DESCRIPTIONS = ("description", "detail", "text", "summary")
_ADDRESSES = listed_in_order("labels.txt", "address")
_PREMISES = listed_words("labels.txt", "premises")
_ROWS_OF_A_CLASS = 30
_LONGEST_CODE = 4  # letters
_FOR_PROGRAMS = re.compile(r"\w+_\w+|[a-z]+[A-Z]\w+|[a-z]+")


def find_labels(
    entity: Entity, foreign: set[Attribute], probes: Probes, is_referenced: bool = False
) -> tuple[Attribute, ...]:
    texts = [
        attribute
        for attribute in entity.attributes
        if attribute.storage is Storage.TEXT
        and attribute.kind is not Kind.FLAG
        and not (attribute in foreign or attribute.is_audit)
        and (not attribute.repeats or _is_shared_surname(attribute))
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

    given, family = called(*_FIRST_NAMES, "first"), called(*_LAST_NAMES, "last")
    is_person = names_person(entity.name)
    is_pairing = len(foreign.intersection(entity.key)) > 1  # whose `vote` or `role` names no row
    if is_person and not (given and family):
        given = given or first(lambda a: rests[a].endswith(_FIRST_NAMES))
        family = family or first(lambda a: rests[a].endswith(_LAST_NAMES))
    name, caption = called(*OWN_NAMES), called(*_CAPTIONS)
    if name and family and not given and rests[name[0]] == "name":
        return name + family
    if name and caption and _is_for_programs(name[0], caption[0], probes):
        return caption
    is_unnumbered = not telling(called(*_BUSINESS_NUMBERS))
    firms = [f"{firm}name" for firm in _FIRMS]
    return (
        name
        or (given + family if given and family else ())
        or (() if is_person else called("title"))
        or (
            telling(called(*_DESCRIPTIONS))
            if is_referenced and _lists_codes(entity, probes)
            else ()
        )
        or first(lambda a: not rests[a] and _is_named_as_table(a) and is_telling(a))
        or family
        or given
        or telling(called(*firms))
        or telling(called(*_OTHER_NAMES))
        or telling(called(*_LONG_NAMES))
        or tuple(a for a in called(*_HEADINGS) if rests[a] != "label" or not _is_class(a))
        or first(lambda a: a.words[-1] in ("name", "title") and is_telling(a) and _leads(a))
        or (telling(called(*_DESCRIPTIONS)) if any(is_catalogued(entity, a) for a in texts) else ())
        or (telling(called(*_ADDRESSES)) if entity.words[-1] in _PREMISES and is_unnumbered else ())
        or telling(called(*_BUSINESS_NUMBERS))
        or first(
            lambda a: (
                (a,) == entity.key and a.kind is not Kind.IDENTIFIER and not is_key_name(a.words)
            )
        )
        or called(*_DESCRIPTIONS)
        or first(lambda a: not rests[a] and _is_word_for_row(a) and is_telling(a))
        or first(
            lambda a: not (rests[a] or is_pairing) and _is_named_as_table(a) and _is_word_for_row(a)
        )
        or telling(called("code", "model", "email", "emailaddress"))
        or (telling(called(*_FIRMS)) if is_person and not foreign else ())
        or first(lambda a: rests[a] in _MARKINGS and _singles_out(a))
        or first(lambda a: is_referenced and _singles_out(a) and _holds_names(a))
    )


def _lists_codes(entity: Entity, probes: Probes) -> bool:
    """Whether it says what a few letters stand for. A voucher's longer code is its name."""
    code = entity.attributes[0]
    is_short = probes.profile(code).mean_length <= _LONGEST_CODE
    is_pair = len(entity.attributes) == 2 and entity.key == (code,)
    return is_short and (entity.words[-1] == "code" or is_pair)


def _is_shared_surname(attribute: Attribute) -> bool:
    """Somebody's surname is their own, though their household's row has it too."""
    others = (a for a in attribute.entity.attributes if not a.repeats)
    is_last = "".join(rest_of(attribute)) in _LAST_NAMES
    return is_last and any("".join(rest_of(other)) in _FIRST_NAMES for other in others)


def _singles_out(attribute: Attribute) -> bool:
    return attribute.unique and not attribute.has_missing and attribute.distinct_count > 1


def _holds_names(attribute: Attribute) -> bool:
    """Of a table that others refer to: a handset's `model_name`, or a geography's `city`."""
    *front, last = attribute.words
    if any(other.is_temporal and not other.is_audit for other in attribute.entity.attributes):
        return False
    if last == "name":
        return not (front and names_person(front[-1]))
    return attribute.entity.words[-1] in _PLACES and names_place(last) and _leads(attribute)


def _is_for_programs(name: Attribute, caption: Attribute, probes: Probes) -> bool:
    """Whether `name` holds "gift_aid" where another column holds "Gift Aid"."""

    def share(attribute: Attribute) -> float:
        values = probes.profile(attribute).commonest
        return sum(bool(_FOR_PROGRAMS.fullmatch(str(v))) for v in values) / max(1, len(values))

    is_full = not caption.has_missing and caption.distinct_count >= 0.7 * name.distinct_count
    return is_full and share(name) >= 0.4 > share(caption) and not names_person(name.entity.name)


def _is_class(attribute: Attribute) -> bool:
    """Whether it has too few values to name rows: the `result` of results, a record `label`."""
    return attribute.distinct_count * _ROWS_OF_A_CLASS < attribute.entity.row_count


def _is_word_for_row(attribute: Attribute) -> bool:
    """A line's number within its order is part of the key, and names nothing."""
    key = attribute.entity.key
    if _is_class(attribute):
        return False
    return not (len(key) > 1 and attribute in key and attribute.words[-1] in LINES)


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
