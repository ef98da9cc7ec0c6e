"""A kind in the plural stands for the things of that kind: "comedies" are films, not genres."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Kind, Path, Step, Tier
from nldb.domain.paths import LinkGraph, is_unused, reverse
from nldb.domain.shapes.parties import is_party
from nldb.language.meanings import Has
from nldb.language.measures import is_money, is_trade_line
from nldb.language.senses import Sense, Weight, Word, is_other_sort
from nldb.language.vocabulary import word_class
from nldb.logic.form import Things
from nldb.logic.sets import relate
from nldb.words.dictionary import names_person
from nldb.words.morphology import Degree, degree, is_participle, is_plural, singular

MOST_KINDS = 60  # rows, in a table that only lists kinds
FEW = 12  # rows
KINDS_TRIED = 2
_SORTS = ("category", "class", "type", "family", "genre", "kind", "model")
_TAXA = ("species", "taxon", "taxa", "taxonomy")
_RANKS = word_class("rank_table")
_SOLD = ("class", "model")  # sorts that may themselves be what is paid for
_LISTING = ("list", "everything", "everyone", "everybody")


def kind_senses(words: list[Word], senses: list[Sense], graph: LinkGraph) -> Iterator[Sense]:
    tables = {(s.start, s.end) for s in senses if s.terminal == "ENTITY" and s.strength >= 0.85}
    for value in senses:
        before = [word.text for word in words[: value.start] if word.text not in ("the", "our")]
        is_container = before[-4:] == ["how", "many", "are", "in"]
        is_one = value.terminal == "VALUE" and _is_one_of_kind(value, before, words)
        is_alone = value.terminal == "VALUE" and _is_all_that_is_named(value, words, senses)
        is_noun = is_container or is_one or is_alone or is_plural(words[value.end - 1].text)
        is_noun &= value.terminal == "VALUE"
        if value.terminal == "VALUE" and value.tag == "name" and not value.is_guess:
            yield from _contents(value, words, senses, graph)
        if (
            not is_noun
            or value.strength < 0.55
            or value.is_guess
            or (value.start, value.end) in tables
        ):
            continue
        assert isinstance(value.meaning, Has) and isinstance(value.meaning.things, Things)
        kinds, length = value.meaning.things, min(value.end - value.start, 3)
        if is_alone and (owners := _owners_of_items(value, kinds)):
            notes: tuple[str, ...] = ("ENTITY:of-kind=0", "ENTITY:of-kind-alone")
            yield Sense(
                value.start, value.end, "ENTITY", owners, "entity-plural", notes, owners.entity, 0.8
            )
        elif (value.tag == "name" and _lists_kinds(kinds.entity)) or _is_taxon(kinds.entity, words):
            for rank, path in enumerate(_ways_to_things(kinds.entity, graph)[:KINDS_TRIED]):
                noun = words[value.end - 1]
                if value.strength < 0.85 and names_person(singular(noun.text)):
                    path += _on_to_doers(path[-1].target, graph)
                things = relate(reverse(path), kinds)
                are_people = things.entity.is_person and noun.token.text.islower()
                is_asked = is_container or "who" in before
                if are_people and is_other_sort(noun, things.entity) and not is_asked:
                    continue  # those who work in the warehouse are no warehouses
                notes = (f"ENTITY:of-kind={rank}", f"ENTITY:words={length}")
                notes += ("ENTITY:of-kind-counted",) * is_container
                notes += ("ENTITY:of-kind-alone",) * is_alone
                notes += ("ENTITY:of-kind-in-part",) * (value.strength < 0.85)
                span, strength = (value.start, value.end), min(0.8, value.strength)
                yield Sense(
                    *span, "ENTITY", things, "entity-plural", notes, things.entity, strength
                )


def _contents(
    value: Sense, words: list[Word], senses: list[Sense], graph: LinkGraph
) -> Iterator[Sense]:
    """To list the dairy range or the Okafor family, or what is in it, is to list its members."""
    before = [word.text for word in words[: value.start] if word.text not in ("the", "our")]
    is_asked = before[-1:] == ["in"] and before[0] in ("what", "who") and len(before) == 3
    if not is_asked and set(before).isdisjoint(_LISTING):
        return
    assert isinstance(value.meaning, Has) and isinstance(value.meaning.things, Things)
    whole = value.meaning.things
    if whole.entity.words[-1] not in word_class("collective") or value.strength < 0.85:
        return
    nouns = (s for s in senses if s.target is whole.entity and s.start == value.end)
    end = max((s.end for s in nouns if s.terminal == "ENTITY"), default=value.end)
    outside = (*words[: value.start], *words[end:])
    if all(word.weight is not Weight.CONTENT or word.text in _LISTING for word in outside):
        paths = _ways_to_things(whole.entity, graph)
        wants_people = not {"who", "everyone", "everybody"}.isdisjoint(before)
        people = [path for path in paths if path[-1].target.is_person]
        for path in (people if wants_people else paths)[:1]:
            things, notes = relate(reverse(path), whole), ("ENTITY:of-kind=0", "ENTITY:contents")
            yield Sense(value.start, end, "ENTITY", things, "entity-plural", notes, things.entity)


def _on_to_doers(deeds: Entity, graph: LinkGraph) -> Path:
    """Donors are not the payments of the kind Donation, but those who made them."""
    steps = (s for s in graph.steps_from(deeds) if s.up and not (s.link.role or s.link.is_audit))
    people = [step for step in steps if is_party(step.target)]
    return tuple(people) if len(people) == 1 and not is_party(deeds) else ()


def _is_taxon(entity: Entity, words: list[Word]) -> bool:
    """So many warblers are so many birds that were seen, unless species are asked for."""
    said = {lemma for word in words for lemma in (word.text, *word.lemmas)}
    return entity.words[-1] in _TAXA and said.isdisjoint((*_TAXA, *_SORTS))


def _owners_of_items(value: Sense, items: Things) -> Things | None:
    """The rows whose lists hold the value, if it is an item of a list."""
    for link in items.entity.part_of:
        if any(column.items is value.target for column in link.parent.attributes):
            return relate((Step(link, False),), items)
    return None


def _is_one_of_kind(value: Sense, before: list[str], words: list[Word]) -> bool:
    """ "Our longest comedy" and "which comedy is", but not "the longest comedy series"."""
    if not before or not words[value.start].token.text.islower():
        return False
    is_picked = before[-1] == "which" or before[-2:-1] in (["most"], ["least"])
    is_picked |= Degree.SUPERLATIVE in (degree(before[-1]) or ())
    is_head = all(word.is_glue or word.part != "noun" for word in words[value.end : value.end + 1])
    return is_picked and is_head and words[value.end - 1].part == "noun"


def _is_all_that_is_named(value: Sense, words: list[Word], senses: list[Sense]) -> bool:
    """ "Anything on hold" and "count of Corolla" ask about the things, and not about the kind."""
    outside = [word.text for word in (*words[: value.start], *words[value.end :])]
    before = [word.text for word in words[: value.start] if word.text not in ("a", "an", "the")]
    first = words[value.start]
    is_state = first.is_glue or first.part == "verb" or is_participle(first.text)
    if before[-2:] in (["what", "is"], ["what", "'s"]) and not is_state:
        return False  # asks what the kind itself is
    is_counted = not {"many", "count"}.isdisjoint(outside)
    return (is_counted or not word_class("unnamed").isdisjoint(before)) and not any(
        sense.terminal in ("ENTITY", "ATTRIBUTE", "ROLE") and sense.strength >= 0.55
        for sense in senses
        if sense.end <= value.start or sense.start >= value.end
        if not (words[sense.end - 1].is_glue or _is_verb_of(sense, value, words))
    )


def _is_verb_of(sense: Sense, value: Sense, words: list[Word]) -> bool:
    """As "tagged" is in "anything tagged urgent"."""
    return sense.end == value.start and is_participle(words[sense.start].text)


def is_of_kind(sense: Sense) -> bool:
    return any(feature.startswith("ENTITY:of-kind") for feature in sense.features)


def _lists_kinds(entity: Entity) -> bool:
    dates = [a for a in entity.shown if a.kind is Kind.DATE and a.distinct_count]
    # Software stamps every row, so a handful of names with such a date are still no events.
    is_stamped = all(a.words[0] in word_class("stamp") for a in dates) and entity.row_count <= FEW
    is_dated = bool(dates) and not is_stamped
    is_priced = any(is_money(a) and a.distinct_count > 1 for a in entity.attributes)  # products
    is_priced &= entity.words[-1] not in (*_SORTS, *_RANKS) or entity.words[-1] in _SOLD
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
        head = step.target.words[-1]
        is_finer = head.endswith((kinds.words[-1], *_SORTS))
        is_bare = step.target.is_junction or (is_finer and not step.target.labels)  # "user roles"
        is_pairing = is_bare and len(onward) == 1
        if is_finer and _lists_kinds(step.target) and depth and not is_pairing:
            finer = _ways_to_things(step.target, graph, depth - 1)  # a category's subcategories
            paths += [(step, *path) for path in finer]
        else:
            paths.append((step, *onward) if is_pairing else (step,))
    full = [p for p in paths if p[-1].target.row_count > kinds.row_count]
    originals = [path for path in full if all(s.target.tier is Tier.ORIGINAL for s in path)]
    return sorted(originals, key=lambda p: (-p[-1].target.prominence, -p[0].target.prominence))
