"""A copy is no rival to its source: drop its senses, unless only it has what is asked."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind, Tier
from nldb.language.senses import Sense, Word, entity_of

_RANKS = {tier: rank for rank, tier in enumerate(Tier)}
_SLACK = 0.11  # in strength: a source may be named a little less exactly than its copy
_TELLING = 0.75  # the strength from which a sense may call for a copy


def without_copies(senses: list[Sense], words: list[Word]) -> list[Sense]:
    return _without_repeated_columns(_without_pairings(_without_copied_tables(senses, words)))


def _without_pairings(senses: list[Sense]) -> list[Sense]:
    """Beside a table of objects, "objects" are not the rows that put them in exhibitions."""
    named = {(s.start, s.end, s.target): s.strength for s in senses if s.terminal == "ENTITY"}

    def is_pairing(sense: Sense) -> bool:
        pairs = sense.target
        if not (isinstance(pairs, Entity) and pairs.is_junction and sense.terminal == "ENTITY"):
            return False
        is_head = any(f.startswith("ENTITY:missing=modifier") for f in sense.features)
        has_figures = any(a.kind is Kind.MEASURE and not _is_place(a) for a in pairs.attributes)
        rivals = (named.get((sense.start, sense.end, link.parent), 0) for link in pairs.pairs)
        return is_head and not has_figures and any(it >= sense.strength for it in rivals)

    return [sense for sense in senses if not is_pairing(sense)]


def _is_place(number: Attribute) -> bool:
    return number.words[-1] in ("position", "order", "sequence")


def _without_copied_tables(senses: list[Sense], words: list[Word]) -> list[Sense]:
    tables = [(sense, entity_of(sense.target)) for sense in senses if sense.target]
    if all(entity.tier is Tier.ORIGINAL for _, entity in tables):
        return senses
    strongest = [[0.0] * len(words) for _ in Tier]  # for each tier, among those before it
    for sense, entity in tables:
        for row in strongest[_RANKS[entity.tier] + 1 :]:
            for index in range(sense.start, sense.end):
                row[index] = max(row[index], sense.strength)

    def is_matched(sense: Sense, entity: Entity) -> bool:
        span = range(sense.start, sense.end)
        said = [index for index in span if not words[index].is_glue]  # "list" asks for no list
        is_full_name = sense.target is entity and sense.strength == 1 and len(said) > 1
        rivals = strongest[_RANKS[entity.tier]]
        slack = 0 if entity.tier in (Tier.CODES, Tier.EMPTY) and sense.target is entity else _SLACK
        return not (is_full_name or "taught" in sense.features) and all(
            rivals[i] >= sense.strength - slack for i in said
        )

    copies = [(sense, entity) for sense, entity in tables if entity.tier is not Tier.ORIGINAL]
    matched = {id(sense) for sense, entity in copies if is_matched(sense, entity)}
    needed = {e for s, e in copies if id(s) not in matched and s.strength >= _TELLING}
    dropped = {id(sense) for sense, entity in copies if entity not in needed} & matched
    return [sense for sense in senses if id(sense) not in dropped]


def _without_repeated_columns(senses: list[Sense]) -> list[Sense]:
    """A team's name is the team's, however many tables repeat it beside the team's key."""
    strengths: dict[tuple[int, int, str, object], float] = {}
    for sense in senses:
        place = sense.start, sense.end, sense.terminal, sense.target
        strengths[place] = max(strengths.get(place, 0), sense.strength)

    def is_repeat(sense: Sense) -> bool:
        source = sense.target.repeats if isinstance(sense.target, Attribute) else None
        place = sense.start, sense.end, sense.terminal, source
        is_key = source and source.kind is Kind.IDENTIFIER
        is_tie = is_key and sense.target and entity_of(sense.target).part_of
        if is_tie and sense.terminal == "ATTRIBUTE":
            return True  # it only ties a derived row to the one that it was taken from
        return source is not None and strengths.get(place, -1) >= sense.strength - _SLACK

    named = {
        sense.target
        for sense in senses
        if sense.terminal == "ATTRIBUTE" and sense.strength >= _TELLING and not is_repeat(sense)
    }
    return [
        sense
        for sense in senses
        if not is_repeat(sense) or (sense.terminal == "VALUE" and sense.target in named)
    ]
