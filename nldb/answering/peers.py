"""Tables with the same columns, such as one for each shop, between which a question must choose."""

from __future__ import annotations

from nldb.domain.model import Entity, Tier
from nldb.language.senses import entity_of
from nldb.logic.form import Query
from nldb.logic.node import walk
from nldb.ranking.candidate import Candidate

_FEWEST_COLUMNS = 4


def same_of_peers(first: Candidate, candidates: list[Candidate]) -> list[Candidate]:
    """The readings that ask the same of a like table, if no word says which is meant."""
    if first.is_edit or any(name.startswith("topic:main") for name in first.features):
        return []
    own, found = _tables(first.core), dict[Entity, Candidate]()
    for rival in candidates:
        theirs = _tables(rival.core)
        if len(own - theirs) == len(theirs - own) == 1 and _spans(rival) == _spans(first):
            (table,), (peer,) = own - theirs, theirs - own
            is_whole = not (rival.unexplained or rival.is_guess)
            if is_whole and _are_peers(table, peer) and not _is_singled_out(first, table, peer):
                found.setdefault(peer, rival)
    return list(found.values())


def _tables(form: Query) -> set[Entity]:
    entities = (getattr(part, "entity", part) for part in walk(form))
    return {entity for entity in entities if type(entity) is Entity and not entity.part_of}


def _spans(reading: Candidate) -> list[tuple[int, int, str]]:
    return [(sense.start, sense.end, sense.terminal) for sense in reading.senses]


def _are_peers(one: Entity, other: Entity) -> bool:
    """Each has a word of its own, so neither is the plain one of which the other is a variant."""
    columns = [[a.words for a in e.attributes if a.is_stored] for e in (one, other)]
    are_alike = len(columns[0]) >= _FEWEST_COLUMNS and sorted(columns[0]) == sorted(columns[1])
    first, second = set(one.words), set(other.words)
    are_named_apart = bool(first & second and first - second and second - first)
    return are_alike and are_named_apart and one.tier is other.tier is Tier.ORIGINAL


def _is_singled_out(reading: Candidate, table: Entity, peer: Entity) -> bool:
    """Whether some word fits the table better than its peer."""
    covering = reading.chart.lattice.covering
    for used in reading.senses:
        if used.target and entity_of(used.target) is table:
            alike = (s for s in covering[used.start] if s.end == used.end and s.target)
            theirs = (s.strength for s in alike if s.target and entity_of(s.target) is peer)
            if used.strength > max(theirs, default=0) + 0.1:
                return True
    said = {word.text for word in reading.chart.lattice.words}
    return not said.isdisjoint(set(table.words) - set(peer.words))
