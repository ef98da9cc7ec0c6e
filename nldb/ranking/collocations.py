"""Words that go with a part of a reading and add nothing to it: "votes cast", "prize money"."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from nldb.domain.model import Attribute, Entity
from nldb.language.lattice import SURE, Lattice
from nldb.language.measures import is_money
from nldb.language.senses import Sense, Word, entity_of
from nldb.language.vocabulary import entries, word_class
from nldb.ranking.outline import Outline
from nldb.words.morphology import is_participle, singular

FEW_SORTS = 30


@cache
def _nouns_of() -> dict[str, set[str]]:
    nouns: dict[str, set[str]] = defaultdict(set)
    for key, verbs in entries("collocations.txt"):
        for verb in verbs.split():
            nouns[verb].update(key.split())
    return dict(nouns)


def collocation(index: int, lattice: Lattice, used: list[Sense], outline: Outline) -> str | None:
    """The excuse for passing over a word, if the reading uses one that it goes with."""
    words, word = lattice.words, lattice.words[index]
    forms = {word.text, *word.lemmas}
    if word.text.rstrip(".") in word_class("honorific"):
        is_title = any(s.start == index + 1 and s.terminal == "VALUE" for s in used)
        return "honorific" if is_title else None
    if _has_own_sense(lattice.covering[index], outline):
        return None
    named = [s for s in used if s.target and s.strength >= 0.5]
    columns = [s.target for s in named if isinstance(s.target, Attribute)]
    if _is_support_verb(index, words, named, outline):
        return "support-verb"
    tables = [
        entity.words[-1] for entity in outline.entities if entity is not outline.form.source.entity
    ]
    if is_participle(word.text) and not _nouns_from(word.lemmas[-1]).isdisjoint(tables):
        return "verb-of-name"
    sums = [s.target for s in named if s.strength >= SURE and s.terminal == "ATTRIBUTE"]
    if forms & word_class("paying") and any(type(a) is Attribute and is_money(a) for a in sums):
        return "paying"
    if singular(word.text) == "size" and _sizes_by_money(named, outline):
        return "size-in-money"
    for family in ("reason", "departure"):
        told = any(word_class(family).intersection(a.words) for a in columns)
        if told and forms & word_class(f"of_{family}"):
            return f"of-{family}"
    after_sort = any(s.end == index and _says_sort(s, outline) for s in used)
    return "tail-of-value" if after_sort and singular(word.text) in word_class("sort") else None


def _says_sort(sense: Sense, outline: Outline) -> bool:
    """Whether it is a category of the rows, be that in a column or in a small table of its own."""
    if sense.terminal not in ("VALUE", "FLAG") or sense.target is None:
        return False
    owner = entity_of(sense.target)
    is_lookup = owner is not outline.form.source.entity and owner.row_count <= FEW_SORTS
    return sense.tag != "name" or (is_lookup and not owner.is_person)


def _sizes_by_money(named: list[Sense], outline: Outline) -> bool:
    """The size of an order or of a loan is its amount."""
    deals = [s.target for s in named if isinstance(s.target, Entity)]
    is_deal = any(deal.words[-1] in _nouns_of()["amount"] for deal in deals)
    is_summed = bool(outline.nodes["Aggregate"] or outline.nodes["Best"])
    return is_deal and is_summed and any(map(is_money, outline.attributes))


def _nouns_from(verb: str) -> set[str]:
    """Whoever is inducted has an induction."""
    return {verb.removesuffix("e") + ending for ending in ("ion", "ation", "ment", "ement", "ance")}


def _has_own_sense(senses: list[Sense], outline: Outline) -> bool:
    """Where tickets have a "raised by" or a status "submitted", the verb may well mean that."""
    known = {*outline.parts, *outline.shown}
    return any(s.target and s.strength >= 0.8 and s.target not in known for s in senses)


def _is_support_verb(index: int, words: list[Word], named: list[Sense], outline: Outline) -> bool:
    word = words[index]
    nouns = set().union(*(_nouns_of().get(form, ()) for form in {word.text, *word.lemmas}))
    if not nouns:
        return False
    if is_participle(word.text) and any(s.start == index + 1 for s in named):
        is_active = any(s.end <= index for s in named)
        if not is_active:
            return False  # "signed contracts" are only some of them
    ends_clause = not any(later.text.isalnum() for later in words[index + 1 : index + 2])
    if ends_clause and word.text in word_class("stateful"):
        return False  # "how many reviews are left"
    said = {singular(w.text) for s in named for w in words[s.start : s.end]}
    parts = [*(s.target for s in named), *outline.attributes]
    names = {name for part in parts for name in getattr(part, "words", ())}
    return not nouns.isdisjoint(said | names | set(map(singular, names)))
