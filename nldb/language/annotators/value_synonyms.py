"""Everyday words for a status, a kind or a flag: "fell through", "corporate", "successful"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.text import fold, squeeze
from nldb.domain.values.cores import cores
from nldb.language.annotators.names import Match, attribute_role, senses_of_name
from nldb.language.annotators.value_cores import short_lists
from nldb.language.lexicon import Lexicon, Name
from nldb.language.marks import BY_RULE
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word, attributes_of, entity_of
from nldb.language.vocabulary import entries, word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Condition, Field, IsTrue, Not, OneOf, Present, Things
from nldb.words.concepts import is_place
from nldb.words.dictionary import is_proper
from nldb.words.morphology import is_participle, singular

LONGEST_PHRASE = 5  # words
FIRM = 0.85  # strength
_IDLE_IN_NAMES = {
    Kind.FLAG: word_class("idle_in_flag"),
    Kind.DATE: frozenset({"date", "time", "timestamp", "at", "on"}),
}
_PERIODS = frozenset({"month", "period", "day", "currency"})
_TIMES = ("yesterday", "today", "last", "this")
_ADVERBS = word_class("before_state")


class Rewording(NamedTuple):
    """One line of value_synonyms.txt, as one of its phrases has it."""

    sort: str  # "same", "first" or "all"
    meant: tuple[str, ...]
    only_describes: bool


class Said(NamedTuple):
    start: int
    end: int
    rewording: Rewording


def synonym_senses(words: list[Word], named: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    """Each column takes the longest phrase, and of its lines the first that fits."""
    taken: set[tuple[int, Attribute]] = set()
    for said in _phrases(words):
        span, claimed = range(said.start, said.end), set[tuple[int, Attribute]]()
        for sense in (*_values(said, lexicon), *_flags(said, words, lexicon)):
            column = sense.target
            assert isinstance(column, Attribute)
            places = {(index, column) for index in span}
            if taken.isdisjoint(places) and _is_wanted(said, column, words, named, lexicon):
                claimed |= places
                sense.features += (BY_RULE, f"reworded:words={min(len(span), 3)}")
                yield replace(sense, doubt=_plain_denial(sense, words, lexicon))
        taken |= claimed


def _plain_denial(
    failed: Sense, words: list[Word], lexicon: Lexicon
) -> tuple[Condition, Condition] | None:
    """What is "not successful" has failed, or may also be undecided: only the asker knows."""
    denial, *rest = words[failed.start : failed.end]
    if denial.text != "not" or len(rest) != 1:
        return None
    senses = (sense for said in _phrases(rest) for sense in _values(said, lexicon))
    opposite = next((sense.meaning for sense in senses if sense.target is failed.target), None)
    match failed.meaning, opposite:
        case Has(Things(where=(OneOf(Field(column)) as bad,))), Has(
            Things(where=(OneOf() as good,))
        ):
            if column.has_missing or column.distinct_count > len(bad.options + good.options):
                return bad, Not(good)
    return None


@cache
def _rewordings() -> dict[str, list[Rewording]]:
    found = defaultdict(list)
    for key, text in entries("value_synonyms.txt"):
        sort = "same" if key == "same" else "all" if key.startswith("all ") else "first"
        meant = text if sort == "same" else key.removeprefix("all ")
        stored = tuple(phrase.removeprefix("~") for phrase in meant.split(" | "))
        for phrase in text.split(" | "):
            found[phrase.removeprefix("~")].append(Rewording(sort, stored, phrase[0] == "~"))
    return dict(found)


def _phrases(words: list[Word]) -> Iterator[Said]:
    """The longest first. A phrase's first verb or last noun may be in any form."""
    said = [
        (index, word)
        for index, word in enumerate(words)
        if word.text != "-" and not word.token.quoted
    ]
    for length in range(LONGEST_PHRASE, 0, -1):
        for place in range(len(said) - length + 1):
            run = said[place : place + length]
            (start, first), (last, _) = run[0], run[-1]
            if start and first.token.text.istitle() and is_proper(first.text):
                continue
            texts = [word.text for _, word in run]
            head = int(length > 1 and first.text in ("not", "never"))
            forms = [texts, [*texts[:-1], singular(texts[-1])]]
            forms += [[*texts[:head], verb, *texts[head + 1 :]] for verb in run[head][1].lemmas]
            for turn, phrase in enumerate(dict.fromkeys(map(" ".join, forms))):
                for rewording in _rewordings().get(phrase, ()):
                    if not (turn and rewording.only_describes):
                        yield Said(start, last + 1, rewording)


@lru_cache(maxsize=16)
def _listed(lexicon: Lexicon) -> dict[str, list[tuple[Attribute, str]]]:
    """The values of short lists, by what each is called."""
    index = defaultdict(list)
    for column, values in short_lists(lexicon):
        is_places = 2 * sum(is_place(fold(value)) for value in values) > len(values) > 2
        is_calendar = not _PERIODS.isdisjoint(column.words)  # whose "Dec" is not declined
        if is_places or is_calendar:
            continue
        for called, value in (*((fold(value), fold(value)) for value in values), *cores(values)):
            index[squeeze(called)].append((column, value))
    return dict(index)


@lru_cache(maxsize=16)
def _marks(lexicon: Lexicon) -> dict[str, list[Attribute]]:
    """Flags, and dates that only some rows have, by what each says of a row."""
    index = defaultdict(list)
    for column in attributes_of(list(lexicon.domain.entities)):
        if column.kind is Kind.FLAG or (column.kind is Kind.DATE and column.has_missing):
            idle = _IDLE_IN_NAMES[column.kind].union(column.entity.words)
            index["".join(word for word in column.words if word not in idle)].append(column)
    return dict(index)


def _values(said: Said, lexicon: Lexicon) -> Iterator[Sense]:
    held: dict[Attribute, dict[str, None]] = defaultdict(dict)
    for phrase in said.rewording.meant:
        for column, value in _listed(lexicon).get(squeeze(phrase), ()):
            held[column][value] = None
    for column, values in held.items():
        hits = lexicon.values.exact(values)
        found = [hit.stored for v in values for hit in hits.get(v, ()) if hit.attribute is column]
        if said.rewording.sort == "all" and found:
            found = [tuple(dict.fromkeys(chain.from_iterable(found)))]
        role = attribute_role(column, lexicon)
        notes = ("match=alias", f"is={role}", f"words={min(said.end - said.start, 3)}")
        features = tuple(f"VALUE:{note}" for note in notes)
        for stored in found[: 1 if said.rewording.sort == "first" else None]:
            meaning = Has(Things(column.entity, (OneOf(Field(column), stored),)))
            tag = "name" if role == "label" else "value"
            sense = Sense(said.start, said.end, "VALUE", meaning, tag, features, column, FIRM)
            yield replace(sense, gloss=" or ".join(text.strip() for text in stored))


def _flags(said: Said, words: list[Word], lexicon: Lexicon) -> Iterator[Sense]:
    for phrase in said.rewording.meant:
        is_denied = phrase.startswith("not ")
        for column in _marks(lexicon).get(squeeze(phrase.removeprefix("not ")), ()):
            if column.kind is Kind.FLAG:
                test: tuple[Condition, ...] = (IsTrue(Field(column)),)
                if is_denied:
                    test = (Not(test[0]), *[Present(Field(column))] * column.has_missing)
                meaning, features = Has(Things(column.entity, test)), ("implied:state",)
                yield Sense(said.start, said.end, "FLAG", meaning, "flag", features, column, 0.8)
            elif said.rewording.sort == "same" and not is_denied:
                name = Name(column, lexicon.words_of[column])
                match = Match(said.start, said.end, name.words, "listed")
                yield from senses_of_name(name, (match,), words, set(), lexicon)


def _is_wanted(
    said: Said, column: Attribute, words: list[Word], named: list[Sense], lexicon: Lexicon
) -> bool:
    """Words that the database has for something else are left to that."""
    owner = column.entity
    below = [step.target for step in lexicon.graph.steps_from(owner) if not step.up]
    owners = {owner, *(below if column in owner.labels else ())}
    nouns = [s for s in named if s.terminal == "ENTITY" and s.target in owners]
    nouns = [s for s in nouns if s.strength >= 0.55 and not s.start <= said.start < s.end]
    for rival in named:
        if not rival.target or rival.is_guess or rival.start > said.start or rival.end < said.end:
            continue
        if rival.terminal in ("VALUE", "FLAG") and rival.strength >= FIRM:
            if entity_of(rival.target) in owners or not nouns:
                return False
        elif rival.terminal == "ENTITY" and rival.strength >= 0.6 and not nouns:
            return False  # "companies" are the organisations, and not those on a Business plan
        elif rival.strength >= FIRM or (rival.target is column and rival.strength >= 0.75):
            return False
    if not nouns and _is_done_by_asker(said, words):
        return False
    if _has_object(said, words) or _names_a_date(said, owner, words):
        return False
    return not said.rewording.only_describes or _describes(said, nouns, words)


def _is_done_by_asker(said: Said, words: list[Word]) -> bool:
    """In "venues we have booked for events" the verb is no status of some third thing."""
    before = [word.text for word in words[: said.start]][-2:]
    following = [word.text for word in words[said.end :]][:1]
    is_verb = said.end - said.start == 1 and before in (["we", "have"], ["i", "have"])
    return is_verb and following == ["for"]


def _names_a_date(said: Said, owner: Entity, words: list[Word]) -> bool:
    """Beside a `check_in_date`, those who "check in" on Friday need not have checked in yet."""
    first, *rest = (word for word in words[said.start : said.end] if word.text != "-")
    if not rest or is_participle(first.text):
        return False
    names = {squeeze(lemma + "".join(word.text for word in rest)) for lemma in first.lemmas}
    dates = (column.words for column in owner.attributes if column.kind is Kind.DATE)
    return any("".join(name[:n]) in names for name in dates for n in (1, len(rest) + 1))


def _has_object(said: Said, words: list[Word]) -> bool:
    """What "went through PayPal" or "goes out of date" has not gone through, or out.

    Nor was what is "paid in cash" or "paid in May" paid in.
    """
    is_paid_in = "pay" in words[said.start].lemmas and words[said.end - 1].text == "in"
    if not (is_paid_in or words[said.start].lemmas[0] == "go") or said.end == len(words):
        return False
    following = words[said.end]
    if is_paid_in and following.weight is Weight.CONTENT:
        return following.text not in _TIMES
    is_noun = following.weight is Weight.CONTENT and following.part in ("noun", "name", "unknown")
    is_time = following.text in _TIMES
    return following.text in ("of", "the", "a") or (is_noun and not is_time)


def _describes(said: Said, nouns: list[Sense], words: list[Word]) -> bool:
    """ "Empty tanks", "which tanks are empty" and "how many tanks came", but no "empty notes"."""
    if any(noun.start == said.end for noun in nouns):
        return True
    before = [word.text for word in words[: said.start] if word.text not in _ADVERBS]
    following = words[said.end] if said.end < len(words) else None
    if following and following.text in word_class("after_no_state"):
        return False
    is_predicate = not {*cue_phrases("be"), "'s", "ones"}.isdisjoint(before[-1:])
    is_last = not (following and following.text.isalnum())
    is_said_of_noun = is_last and any(noun.end == said.start for noun in nouns)
    is_before_ones = following is not None and following.text == "ones"
    ends_phrase = not following or is_last or following.weight is not Weight.CONTENT
    return (is_predicate and ends_phrase) or is_said_of_noun or is_before_ones
