"""Things that are no people, but that one asks for with "who": firms, clubs, customer accounts."""

from __future__ import annotations

from nldb.domain.model import Entity
from nldb.domain.shapes.cues import says


def is_party(entity: Entity) -> bool:
    if entity.is_person or not entity.labels:
        return entity.is_person
    if entity.words[-1] == "account":  # and not one of a ledger
        return any(says(attribute.words, "of_parties") for attribute in entity.attributes)
    return says(entity.words[-1:], "party")
