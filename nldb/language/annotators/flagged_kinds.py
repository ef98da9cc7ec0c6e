"""Kinds of thing that share a table and are told apart by a flag: `is_customer`, `is_company`."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.marks import marked
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases, is_for_each
from nldb.logic.form import Compare, Condition, Field, IsTrue, Literal, Not, Operator, Things
from nldb.logic.sets import either, restrict
from nldb.words.morphology import is_participle, is_plural

FLAGGED = "ENTITY:is=flagged"


def with_flagged_kinds(words: list[Word], named: list[Sense]) -> list[Sense]:
    senses = [_narrowed(sense, words, named) for sense in named]
    senses = [new for sense in senses for new in _as_key(sense, words) or [sense]]
    for first, second in permutations([s for s in senses if FLAGGED in s.features], 2):
        if _are_listed(first, second, words):
            senses = _as_two_lots(first, second, senses, words)
    return senses


def _narrowed(noun: Sense, words: list[Word], named: list[Sense]) -> Sense:
    """A word for a whole table means only the rows that the table itself marks as such."""
    entity, things = noun.target, noun.meaning
    if noun.terminal != "ENTITY" or not (isinstance(entity, Entity) and isinstance(things, Things)):
        return noun
    tests = [
        test
        for sense in named
        if (sense.start, sense.end) == (noun.start, noun.end)
        if (test := _mark_of_kind(sense, noun))
    ]
    if words[noun.start].text in word_class("humans"):
        tests = [Not(IsTrue(Field(a))) for a in entity.attributes if _marks_no_human(a)]
    return replace(noun, meaning=restrict(things, tests)) if tests else noun


def _mark_of_kind(sense: Sense, noun: Sense) -> Condition | None:
    column = sense.target
    if not isinstance(column, Attribute) or column.entity is not noun.target:
        return None
    if sense.terminal == "FLAG" and "FLAG:whole" in sense.features:
        is_firm = sense.strength >= max(noun.strength, 0.7) and column.distinct_count > 1
        return IsTrue(Field(column)) if is_firm and column.kind is Kind.FLAG else None
    # Ranks start at 1, so a row whose `supplier_rank` is 0 is no supplier.
    is_rank = column.words[1:] == ("rank",) and column.low == 0
    if is_rank and noun.strength < 0.7 and "ATTRIBUTE:missing=head" in sense.features:
        return Compare(Field(column), Operator.GREATER, Literal(0))
    return None


def _marks_no_human(column: Attribute) -> bool:
    called = [word for word in column.words if word not in word_class("idle_in_flag")]
    return column.kind is Kind.FLAG and len(called) == 1 and called[0] in word_class("no_human")


def _as_key(flag: Sense, words: list[Word]) -> list[Sense]:
    """ "By supplier" is for each of the suppliers, and not of them all together."""
    column = flag.target
    if flag.terminal != "FLAG" or not isinstance(column, Attribute) or not column.entity.labels:
        return []
    is_last = all(word.weight is not Weight.CONTENT for word in words[flag.end : flag.end + 1])
    is_noun = words[flag.end - 1].part == "noun" and column.words[0] == "is" and is_last
    if not (is_noun and "FLAG:whole" in flag.features and is_for_each(words, flag.start)):
        return []
    is_agent = flag.start > 1 and is_participle(words[flag.start - 2].text)  # "logged by staff"
    if is_agent or is_plural(words[flag.end - 1].text):
        return []
    assert isinstance(flag.meaning, Has)
    features = (*(note.replace("FLAG:", "ENTITY:") for note in flag.features), FLAGGED)
    things = flag.meaning.things
    kind = replace(flag, terminal="ENTITY", meaning=things, tag="entity-", features=features)
    return [marked(flag.start - 1, flag.start, "_BY", "kind"), kind]


def _are_listed(first: Sense, second: Sense, words: list[Word]) -> bool:
    """ "Customers and suppliers" are two lots, unless some things are said to be both."""
    before = [word.text for word in words[: first.start][-1:]]
    is_claim = not (cue_phrases("be") | cue_phrases("both")).isdisjoint(before)
    return not is_claim and [word.text for word in words[first.end : second.start]] == ["and"]


def _as_two_lots(
    first: Sense, second: Sense, senses: list[Sense], words: list[Word]
) -> list[Sense]:
    """One list holds both lots. A count may be of each or of all, and so is only offered."""
    one, other = first.meaning, second.meaning
    if (
        not (isinstance(one, Things) and isinstance(other, Things))
        or one.entity is not other.entity
    ):
        return senses
    inside = [s for s in senses if first.start <= s.start and s.end <= second.end]
    outside = [s for s in senses if s.start < first.start or second.end < s.end]
    if any(word.text in word_class("counting") for word in words[: first.start]):
        return outside + [replace(sense, is_guess=True) for sense in inside]
    lots = Things(one.entity, either(one.where, other.where))
    return [*outside, replace(first, end=second.end, meaning=lots)]
