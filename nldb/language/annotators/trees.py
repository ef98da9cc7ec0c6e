"""A parent region or category includes all that lies below it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Link, Step
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has
from nldb.language.senses import Sense, entity_of
from nldb.logic.form import AnyOf, Condition, OneOf, Related, Things


def rolled_up(senses: list[Sense], lexicon: Lexicon) -> list[Sense]:
    return [found for sense in senses for found in _readings(sense, senses, lexicon)]


def _readings(sense: Sense, senses: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    link = _tree_of(sense, lexicon)
    if link is None:
        yield sense
        return
    assert isinstance(sense.meaning, Has) and isinstance(sense.meaning.things, Things)
    levels = list(sense.meaning.things.where)
    for _ in range(link.depth):
        levels.append(Related(Step(link, True), Things(link.child, (levels[-1],))))

    def reading(note: str, conditions: list[Condition]) -> Sense:
        any_of = AnyOf(tuple(conditions)) if len(conditions) > 1 else conditions[0]
        things, features = Things(link.child, (any_of,)), (*sense.features, f"VALUE:tree={note}")
        return replace(sense, meaning=Has(things), features=features)

    own = [
        other
        for other in senses
        if other.target and entity_of(other.target) is link.child and other.strength >= 0.75
        if other.terminal != "VALUE" and (other.end <= sense.start or other.start >= sense.end)
    ]
    is_listed = any(other.tag == "entity-plural" for other in own)  # "the regions in Europe"
    is_itself = any(other.terminal != "ENTITY" for other in own)  # "the parent of Europe"
    has_others = any(
        s.terminal == "ENTITY" and s.strength >= 0.55 and s.target is not link.child for s in senses
    )
    yield reading(f"whole&{is_itself}", levels)
    if is_listed:
        yield reading(f"below&{is_itself}", levels[1:])
    if is_itself or not has_others:
        yield reading(f"root&{is_itself}", levels[:1])


def _tree_of(sense: Sense, lexicon: Lexicon) -> Link | None:
    """The link to its parent, of a row that has children."""
    match sense.meaning, sense.target:
        case Has(Things(entity, (OneOf(_, options),))), Attribute() as label:
            for link, up in lexicon.graph.steps_from(entity) if label in entity.labels else ():
                if up and link.depth and any(option in link.branches for option in options):
                    return link
    return None
