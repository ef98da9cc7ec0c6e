"""Profiles and domains as JSON, for the cache."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any

from nldb.domain.model import Attribute, Computed, Domain, Entity, Grades, Kind, Link, Storage, Tier
from nldb.domain.profile.columns import Profile

_PARTS = (Entity, Attribute, Link, Domain)


class PackedProfiles(Mapping[str, Profile]):
    """One table's, unpacked when first used: most questions need none."""

    def __init__(self, text: str) -> None:
        self._text = text

    @staticmethod
    def text_of(profiles: Mapping[str, Profile]) -> str:
        return json.dumps({column: list(vars(it).values()) for column, it in profiles.items()})

    @cached_property
    def _profiles(self) -> dict[str, Profile]:
        return {column: Profile(*values) for column, values in json.loads(self._text).items()}

    def __getitem__(self, column: str) -> Profile:
        return self._profiles[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._profiles)

    def __len__(self) -> int:
        return len(self._profiles)


def pack(domain: Domain) -> list[list[list[Any]]]:
    """For each class of part, the values of each field. Parts refer to others by position."""
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    groups: tuple[Sequence[Any], ...] = (domain.entities, attributes, domain.links, [domain])
    places = {part: place for group in groups for place, part in enumerate(group)}

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return list(map(plain, value))
        return places[value] if isinstance(value, _PARTS) else value

    return [
        [[plain(getattr(part, field.name)) for part in group] for field in fields(cls)]
        for cls, group in zip(_PARTS, groups, strict=True)
    ]


def unpack(packed: list[list[list[Any]]]) -> Domain:
    # Entities and attributes refer to each other, so all are made before any is filled in.
    groups: list[list[Any]] = [
        [object.__new__(cls) for _ in columns[0]]
        for cls, columns in zip(_PARTS, packed, strict=True)
    ]
    entities, attributes, links, (domain,) = groups
    readers: dict[object, Callable[[Any], object]] = {
        "Kind": Kind,
        "Storage": Storage,
        "Tier": Tier,
        "Words": tuple,
        "tuple[Stored, ...]": tuple,
        "tuple[str, ...]": tuple,
        "tuple[Condition, ...]": tuple,
        "Computed | None": lambda it: it and Computed(it[0], tuple(it[1]), it[2], tuple(it[3])),
        "Grades | None": lambda it: it and Grades(*it),
        "tuple[Words, ...]": _each(tuple),
        "Entity": entities.__getitem__,
        "Entity | None": lambda place: None if place is None else entities[place],
        "Attribute | None": lambda place: None if place is None else attributes[place],
        "tuple[Entity, ...]": _each(entities.__getitem__),
        "tuple[Attribute, ...]": _each(attributes.__getitem__),
        "tuple[Link, ...]": _each(links.__getitem__),
    }
    for cls, group, columns in zip(_PARTS, groups, packed, strict=True):
        read = [
            map(readers[field.type], column) if field.type in readers else column
            for field, column in zip(fields(cls), columns, strict=True)
        ]
        for part, *values in zip(group, *read, strict=True):
            part.__init__(*values)
    assert isinstance(domain, Domain)
    return domain


def _each(read: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda values: tuple(map(read, values))
