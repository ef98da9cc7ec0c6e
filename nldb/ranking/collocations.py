"""Words that go with a part of a reading and add nothing to it: "votes cast", "prize money"."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.lattice import SURE, Lattice
from nldb.language.measures import is_money
from nldb.language.senses import Sense, Word, entity_of, says_at
from nldb.language.vocabulary import entries, word_class
from nldb.logic.form import Function
from nldb.ranking.compounds import is_in_compound
from nldb.ranking.outline import Outline
from nldb.words.morphology import is_participle, singular

FEW_SORTS = 30
_PLURAL_PARTICLES = ("ins", "outs", "ups", "offs")
_NOUN_ENDINGS = ("ion", "ation", "ment", "ement", "ance")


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
    following = {sense.terminal for sense in used if sense.start == index + 1}
    if word.text in word_class("honorific"):
        return "honorific" if "VALUE" in following else None
    named = [s for s in used if s.target and s.strength >= 0.5]
    if _has_own_sense(lattice.covering[index], outline) or _is_denied_alone(index, words, named):
        return None
    forms = {word.text, *word.lemmas}
    if _is_support_verb(index, words, named, outline) or (
        "support" in forms and "FLAG" in following
    ):
        return "support-verb"
    if forms & word_class("deeming") and _introduces_condition(index, words, used):
        return "support-verb"
    if forms & word_class("ending") and _introduces_outcome(index, words, used):
        return "support-verb"
    if (
        "sign" in forms
        and says_at(words, index + 1, "up")
        and _are_sign_ups(index, lattice, outline)
    ):
        return "support-verb"
    is_counted = outline.nodes[Function.COUNT] and following & {"SUPERLATIVE", "COMPARATOR"}
    if is_counted and forms & word_class("contributing"):
        return "contributing"
    if is_participle(word.text) and _names_a_table(word.lemmas[-1], outline):
        return "verb-of-name"
    sums = [s.target for s in named if s.strength >= SURE and s.terminal == "ATTRIBUTE"]
    if forms & word_class("paying") and any(type(a) is Attribute and is_money(a) for a in sums):
        return "paying"
    if "size" in forms and _sizes_by_money(named, outline):
        return "size-in-money"
    if any(forms & _made_idle_by(s.target) for s in named if isinstance(s.target, Attribute)):
        return "of-reason"
    after_sort = any(s.end == index and _says_sort(s, outline) for s in used)
    return "tail-of-value" if after_sort and singular(word.text) in word_class("sort") else None


def rounds_out_name(index: int, lattice: Lattice, used: list[Sense], outline: Outline) -> bool:
    words = lattice.words
    is_idle = _is_plural_particle(index, words, used) or is_in_compound(index, words, used, outline)
    # A longer name must be all but exact: "hourly labour" is no `labour_hrs`.
    senses = [s for s in lattice.covering[index] if s.end - s.start == 1 or s.strength >= 0.85]
    return is_idle and not _has_own_sense(senses, outline)


def _is_plural_particle(index: int, words: list[Word], used: list[Sense]) -> bool:
    """The end of "check-ins", where the rest stands for a column `checked_in` or `checked_at`."""
    if words[index].text not in _PLURAL_PARTICLES:
        return False
    particle, is_usual = words[index].text[:-1], words[index].text in ("ins", "ups")
    names = (getattr(s.target, "words", ()) for s in used if s.end == index and s.target)
    return any(particle in name or (is_usual and "out" not in name) for name in names)


def _introduces_condition(index: int, words: list[Word], used: list[Sense]) -> bool:
    start = index + 1 + says_at(words, index + 1, "as")
    start += says_at(words, start, "a") or says_at(words, start, "an")
    is_told = any(s.start == start and s.terminal in ("VALUE", "FLAG") for s in used)
    return is_told and is_participle(words[index].text)


def _introduces_outcome(index: int, words: list[Word], used: list[Sense]) -> bool:
    """As in "ended in a draw", but not in "ended in Leeds", where it says which end is meant."""
    start = index + 1
    while start < len(words) and words[start].text in word_class("after_ending"):
        start += 1
    columns = (s.target for s in used if s.start == start and s.terminal in ("VALUE", "FLAG"))
    return start > index + 1 and any(
        column.kind is Kind.FLAG or not word_class("outcome").isdisjoint(column.words)
        for column in columns
        if isinstance(column, Attribute)
    )


def _are_sign_ups(index: int, lattice: Lattice, outline: Outline) -> bool:
    """Every customer has signed up, unless something else records that, or a date says when."""
    rows = outline.form.source.entity
    if len(outline.entities) > 1 or word_class("signing_up").isdisjoint(rows.words[-1:]):
        return False
    is_recorded = any(
        s.target not in (None, rows) and s.strength >= 0.6 and s.target not in outline.parts
        for s in lattice.covering[index]
    )
    dates = [a for a in outline.attributes if a.is_temporal]
    if not dates and any(word.text.isalnum() for word in lattice.words[index + 2 :]):
        return False  # "signed up in 2010" needs a date
    return not is_recorded and all(word_class("generic").issuperset(a.words) for a in dates)


def _is_denied_alone(index: int, words: list[Word], named: list[Sense]) -> bool:
    """In "contracts not signed yet" the verb is all that is denied."""
    is_denied = any(word.text in ("not", "never") for word in words[max(index - 3, 0) : index])
    return is_denied and not any(sense.start > index for sense in named)


def _made_idle_by(column: Attribute) -> frozenset[str]:
    """A reason says "because", and a reason for cancelling says "leave" as well."""
    if word_class("reason").isdisjoint(column.words):
        return frozenset()
    is_for_going = not word_class("departure").isdisjoint(column.words)
    return word_class("of_reason").union(word_class("of_departure") if is_for_going else ())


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


def _names_a_table(verb: str, outline: Outline) -> bool:
    """Whoever is inducted has an induction."""
    nouns = {verb.removesuffix("e") + ending for ending in _NOUN_ENDINGS}
    return any(
        e.words[-1] in nouns for e in outline.entities if e is not outline.form.source.entity
    )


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
    is_ours = any(earlier.text in ("we", "i") for earlier in words[max(index - 3, 0) : index])
    if ends_clause and word.text in word_class("stateful") and not is_ours:
        return False  # "how many reviews are left"
    said = {singular(w.text) for s in named for w in words[s.start : s.end]}
    parts = [*(s.target for s in named), *outline.attributes]
    names = {name for part in parts for name in getattr(part, "words", ())}
    return not nouns.isdisjoint(said | names | set(map(singular, names)))
