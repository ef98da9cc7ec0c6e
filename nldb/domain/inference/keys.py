"""Find what tells rows apart in tables that declare no key and have no id of their own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from nldb.domain.inference.attributes import is_dialled, is_key_name
from nldb.domain.inference.key_names import is_own, stem_of
from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.profile.probes import Probes

_FEWEST_ROWS = 10


def find_shared_keys(entities: Sequence[Entity], probes: Probes) -> None:
    """A key is an identifier that other tables repeat, alone or with a year or another id."""
    namesakes: dict[str, list[Attribute]] = defaultdict(list)
    for entity in entities:
        for attribute in entity.attributes if not entity.is_view else ():
            namesakes[attribute.column.lower()].append(attribute)

    def sharers(attribute: Attribute) -> list[Attribute]:
        return [other for other in namesakes[attribute.column.lower()] if other is not attribute]

    for entity in entities:
        if entity.key or entity.is_view or entity.row_count < _FEWEST_ROWS:
            continue
        shared = [a for a in entity.attributes if _is_reference(a) and sharers(a)]
        fullest = [
            a
            for a in shared
            if a.unique
            and all(not b.unique and b.distinct_count <= a.distinct_count for b in sharers(a))
        ]
        own = [a for a in shared if is_key_name(a.words) and stem_of(a) and is_own(a)]
        pairs = ((a, b) for a in own[:1] for b in shared if b is not a)
        entity.key = tuple(fullest[:1]) or next(filter(probes.are_unique, pairs), ())


def _is_reference(attribute: Attribute) -> bool:
    is_id = attribute.kind in (Kind.IDENTIFIER, Kind.YEAR) and not is_dialled(attribute.words)
    return is_id and attribute.distinct_count > 1 and not attribute.has_missing
