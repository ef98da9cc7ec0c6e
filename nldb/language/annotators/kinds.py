"""A kind in the plural stands for the things of that kind: "comedies" are films, not genres."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Kind, Path, Tier
from nldb.domain.paths import LinkGraph, is_unused, reverse
from nldb.language.meanings import Has
from nldb.language.measures import is_money, is_trade_line
from nldb.language.senses import Sense, Word, is_other_sort
from nldb.logic.form import Things
from nldb.logic.sets import relate
from nldb.words.morphology import Degree, degree, is_plural

MOST_KINDS = 60  # rows, in a table that only lists kinds
KINDS_TRIED = 2
_SORTS = ("category", "class", "type", "family", "genre", "kind", "model")


def kind_senses(words: list[Word], senses: list[Sense], graph: LinkGraph) -> Iterator[Sense]:
    tables = {(s.start, s.end) for s in senses if s.terminal == "ENTITY" and s.strength >= 0.85}
    for value in senses:
        before = [word.text for word in words[: value.start] if word.text not in ("the", "our")]
        is_container = before[-4:] == ["how", "many", "are", "in"]
        is_one = value.terminal == "VALUE" and _is_one_of_kind(value, before, words)
        is_noun = is_container or is_one or is_plural(words[value.end - 1].text)
        is_noun &= value.terminal == "VALUE"
        if (
            not is_noun
            or value.strength < 0.55
            or value.is_guess
            or (value.start, value.end) in tables
        ):
            continue
        assert isinstance(value.meaning, Has) and isinstance(value.meaning.things, Things)
        kinds, length = value.meaning.things, min(value.end - value.start, 3)
        if value.tag == "name" and _lists_kinds(kinds.entity):
            for rank, path in enumerate(_ways_to_things(kinds.entity, graph)[:KINDS_TRIED]):
                things = relate(reverse(path), kinds)
                noun = words[value.end - 1]
                are_people = things.entity.is_person and noun.token.text.islower()
                if are_people and is_other_sort(noun, things.entity) and not is_container:
                    continue  # those who work in the warehouse are no warehouses
                notes: tuple[str, ...] = (f"ENTITY:of-kind={rank}", f"ENTITY:words={length}")
                notes += ("ENTITY:of-kind-counted",) * is_container
                notes += ("ENTITY:of-kind-in-part",) * (value.strength < 0.85)
                span, strength = (value.start, value.end), min(0.8, value.strength)
                yield Sense(
                    *span, "ENTITY", things, "entity-plural", notes, things.entity, strength
                )


def _is_one_of_kind(value: Sense, before: list[str], words: list[Word]) -> bool:
    """ "Our longest comedy" and "which comedy is", but not "the longest comedy series"."""
    if not before or not words[value.start].token.text.islower():
        return False
    is_picked = before[-1] == "which" or before[-2:-1] in (["most"], ["least"])
    is_picked |= (degree(before[-1]) or ("", ""))[1] is Degree.SUPERLATIVE
    is_head = all(word.is_glue or word.part != "noun" for word in words[value.end : value.end + 1])
    return is_picked and is_head and words[value.end - 1].part == "noun"


def is_of_kind(sense: Sense) -> bool:
    return any(feature.startswith("ENTITY:of-kind") for feature in sense.features)


def _lists_kinds(entity: Entity) -> bool:
    is_dated = any(a.kind is Kind.DATE and a.distinct_count for a in entity.shown)
    is_priced = any(is_money(a) and a.distinct_count > 1 for a in entity.attributes)  # products
    return entity.row_count <= MOST_KINDS and not (entity.is_person or is_dated or is_priced)


def _ways_to_things(kinds: Entity, graph: LinkGraph, depth: int = 2) -> list[Path]:
    """To the tables that are sorted into these kinds, the most prominent first."""
    paths: list[Path] = []
    for step in graph.steps_from(kinds):
        if step.up or step.link.is_audit or step.target is kinds or is_unused(step):
            continue
        if is_trade_line(step.target):
            continue  # a sale of three lemons is not a lemon
        onward = [s for s in graph.steps_from(step.target) if s.up and s.link is not step.link]
        onward = [s for s in onward if not (s.link.is_audit or is_unused(s))]
        is_pairing = step.target.is_junction and len(onward) == 1
        head = step.target.words[-1]
        is_finer = head.endswith((kinds.words[-1], *_SORTS))
        if is_finer and _lists_kinds(step.target) and depth:
            finer = _ways_to_things(step.target, graph, depth - 1)  # a category's subcategories
            paths += [(step, *path) for path in finer]
        else:
            paths.append((step, *onward) if is_pairing else (step,))
    full = [p for p in paths if p[-1].target.row_count > kinds.row_count]
    originals = [path for path in full if all(s.target.tier is Tier.ORIGINAL for s in path)]
    return sorted(originals, key=lambda path: -path[-1].target.prominence)
