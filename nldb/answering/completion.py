"""Completions for a question that is being typed.

The grammar says which terminals may come next. It allows far more than is likely, so the last
sense and the link graph then decide what to offer first.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, pairwise

from nldb.answering.screening import LONGEST_QUESTION
from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.values.index import fold
from nldb.language.annotators.function_words import function_senses
from nldb.language.annotators.names import name_senses
from nldb.language.lexicon import Lexicon
from nldb.language.senses import entity_of
from nldb.language.spelling import read_words
from nldb.language.tokens import tokenize
from nldb.language.vocabulary import closed_words, function_phrases
from nldb.parsing.grammar import SENTENCE, english
from nldb.words.morphology import plural
from nldb.words.units import LONG_PERIODS

_LONGEST_PHRASE = 4  # words
_WORD_START = re.compile(r'(?<![^\s("])[^\s("]')
_SURE = 0.85
_NEAR = 2  # links
_VALUES_TRIED = 50
_VALUES_OF_EACH = 3
_OPENERS = ("how many", "list", "which", "average", "total", "top 5")
_JOINERS = ("in", "with", "by", "without", "sorted by")
_COMPARISONS = ("over", "under", "at least", "between")
_DATES = ("last month", "this year", "last year", "last 30 days")
_PLACING = ("in", "from", "at", "for", "during")
_LEADING = ("_BY", "_SORT", "_COUNT", "_AND", "_OR", "_NOT")  # linking words that open a phrase


def completions(prefix: str, lexicon: Lexicon, examples: tuple[str, ...], limit: int) -> list[str]:
    """Whole texts, likeliest first, each of which finishes the last phrase or adds one."""
    if len(prefix) > LONGEST_QUESTION:
        return []
    typed = prefix.lstrip().casefold()
    whole = [text for text in examples if text.casefold().startswith(typed)]
    texts = chain(whole, _continuations(prefix, lexicon))
    return list(islice(_distinct(texts, but=prefix), max(limit, 0)))


def _continuations(prefix: str, lexicon: Lexicon) -> Iterator[str]:
    starts = [found.start() for found in _WORD_START.finditer(prefix)][-_LONGEST_PHRASE:]
    is_mid_word = bool(prefix[-1:].strip())
    if not is_mid_word:
        starts.append(len(prefix))
    places = [_Place(prefix, start, lexicon) for start in starts]
    places = [place for place in places if place.begun or place.done == prefix]
    # A name that is under way is finished first: "New Z" is "New Zealand".
    for place in places[:-1]:
        if place.begun.partition(" ")[0] not in closed_words():
            names = list(place.finished(chain(place.likely(), place.allowed())))
            yield from names
            if names and is_mid_word:
                return
    for place in reversed(places):
        yield from place.finished(place.likely())
    for place in places if is_mid_word else ():
        yield from place.finished(place.allowed())


def _distinct(texts: Iterable[str], but: str) -> Iterator[str]:
    seen = {but.strip().casefold()}
    for text in texts:
        if text.strip().casefold() not in seen:
            seen.add(text.strip().casefold())
            yield text


class _Place:
    """A cut in the text: what the words before it last said, and which entities they are about."""

    def __init__(self, prefix: str, cut: int, lexicon: Lexicon) -> None:
        self.lexicon, self.done, self.begun = lexicon, prefix[:cut], fold(prefix[cut:])
        if self.begun and prefix[-1].isspace():
            self.begun += " "
        words = read_words(tokenize(self.done), lexicon)
        named = [sense for sense in name_senses(words, lexicon) if sense.strength >= _SURE]
        named.sort(key=lambda sense: (sense.terminal != "ENTITY", -sense.end, -sense.strength))
        senses = [*named, *function_senses(words)]
        self.is_ranked = any(sense.terminal == "SUPERLATIVE" for sense in senses)
        self.link = words[-1].text if words and words[-1].is_glue else ""
        end = len(words)
        leads = {sense.end for sense in senses if sense.terminal in _LEADING}
        leads |= {place for place, word in enumerate(words, 1) if word.text in _COMPARISONS}
        while end and words[end - 1].is_glue and end not in leads:
            end -= 1
        last = [sense for sense in senses if sense.end == end]
        start = min((sense.start for sense in last), default=0)
        self.last = {sense.terminal for sense in last if sense.start == start}
        if end and words[end - 1].part == "number":
            self.last.add("NUMBER")
        subjects = list(dict.fromkeys(entity_of(sense.target) for sense in named if sense.target))
        self.subject = subjects[0] if subjects else None
        self.near = list(lexicon.domain.entities)
        if self.subject:
            steps = lexicon.graph.distances(self.subject)
            self.near = list(dict.fromkeys(subjects + [e for e in steps if steps[e] <= _NEAR]))
        columns = [s.target for s in last if s.start == start and isinstance(s.target, Attribute)]
        self.column = min(columns, key=lambda column: self.near.index(column.entity), default=None)

    def finished(self, phrases: Iterable[str]) -> Iterator[str]:
        """The whole text with each phrase that fits what has been begun."""
        closing = '"' * (self.done.count('"') % 2)
        for phrase in phrases:
            if phrase.isprintable() and fold(phrase).startswith(self.begun):
                yield self.done + phrase + closing

    def likely(self) -> Iterator[str]:
        last, column = self.last, self.column
        if not self.done.strip():
            return chain(_OPENERS, self._things())
        if "ENTITY" in last and not self.link:
            return iter(_JOINERS)
        if "_SORT" in last and "ENTITY" not in last:
            return self._columns(Kind.MEASURE, Kind.DATE, Kind.LABEL, Kind.CATEGORY)
        if "_BY" in last:
            return self._columns(Kind.MEASURE) if self.is_ranked else self._groupings()
        if "_COUNT" in last and not column:
            return self._things()
        if "FUNCTION" in last and not (column and self.subject and self.link):
            return self._columns(Kind.MEASURE)
        if column and self.link in ("", "is", "was", "are"):
            return self._tests(column)
        if self.link in _COMPARISONS or ("COMPARATOR" in last and not self.link):
            return iter(())  # a number is wanted
        if self.link in _PLACING and self.subject:
            return chain(self._values(), _DATES if self.subject.default_date else ())
        if "SUPERLATIVE" in last:
            return chain(self._columns(Kind.MEASURE), self._things())
        if "NUMBER" in last and self.is_ranked:
            return self._things()
        if self.link == "of" or not self.subject:
            return self._things()
        if self.link or last & {"_NOT", "_AND", "_OR"}:
            own = self._columns(Kind.MEASURE, Kind.CATEGORY, Kind.DATE, within=[self.subject])
            return chain(own, self._things(but=self.subject))
        return iter(_JOINERS)

    def allowed(self) -> Iterator[str]:
        """Everything else that begins so, and that the grammar lets come next."""
        lexicon, begun = self.lexicon, self.begun
        following = _followers(frozenset(self.last))
        everywhere = list(dict.fromkeys([*self.near, *lexicon.domain.entities]))
        initial = begun[0]
        yield from (_plural(e) for e in everywhere if not e.is_junction and e.name[:1] == initial)
        yield from (a.name for e in everywhere for a in e.attributes if a.name[:1] == initial)
        yield from (" ".join(link.role) for link in lexicon.domain.links if link.role)
        yield from (" ".join(words) for taught in lexicon.taught.values() for words, _ in taught)
        hits = lexicon.values.starting(begun, _VALUES_TRIED)
        hits.sort(
            key=lambda hit: (
                hit.attribute.entity not in self.near,
                hit.attribute.kind is not Kind.CATEGORY,
            )
        )
        yield from (hit.stored[0].strip() for hit in hits)
        for phrase, senses in function_phrases().items():
            if phrase[0] == initial and any(t in following for t, _ in senses):
                yield phrase

    def _things(self, but: Entity | None = None) -> Iterator[str]:
        return (_plural(e) for e in self.near if not e.is_junction and e is not but)

    def _columns(self, *kinds: Kind, within: list[Entity] | None = None) -> Iterator[str]:
        return (a.name for e in within or self.near for a in e.attributes if a.kind in kinds)

    def _groupings(self) -> Iterator[str]:
        if self.subject:
            yield from self._columns(Kind.CATEGORY, within=[self.subject])
            for step in self.lexicon.graph.steps_from(self.subject):
                if step.up:
                    yield " ".join(step.link.role) or step.target.name
            yield from LONG_PERIODS if self.subject.default_date else ()
        yield from self._columns(Kind.CATEGORY)

    def _tests(self, column: Attribute) -> Iterator[str]:
        if column.kind is Kind.MEASURE:
            yield from _COMPARISONS
        elif column.is_temporal:
            yield from ("before", "after", *_DATES)
        elif column.kind in (Kind.CATEGORY, Kind.LABEL):
            yield from self.lexicon.values.examples(column, _VALUES_TRIED)
        yield from ("of", "by")

    def _values(self) -> Iterator[str]:
        """A few of each category that a row of the subject has just one of."""
        steps = self.lexicon.graph.steps_from(self.subject) if self.subject else []
        for entity in [*self.near[:1], *(step.target for step in steps if step.up)]:
            for attribute in sorted(entity.attributes, key=lambda a: a.distinct_count):
                names_a_kind = attribute.kind is Kind.LABEL and entity is not self.subject
                if attribute.kind is Kind.CATEGORY or (names_a_kind and not entity.is_person):
                    yield from self.lexicon.values.examples(attribute, _VALUES_OF_EACH)


def _plural(entity: Entity) -> str:
    return " ".join((*entity.words[:-1], *map(plural, entity.words[-1:])))


@cache
def _followers(terminals: frozenset[str]) -> frozenset[str]:
    """The terminals that a rule lets stand just after any of these, or after a whole part."""
    rules = english().rules

    def closure(symbols: set[str], edges: list[tuple[str, str]]) -> set[str]:
        while more := {end for start, end in edges if start in symbols} - symbols:
            symbols |= more
        return symbols

    ended = closure(
        set(terminals or [SENTENCE]), [(rule.symbols[-1], rule.category) for rule in rules]
    )
    after = {b for rule in rules for a, b in pairwise(rule.symbols) if a in ended}
    return frozenset(closure(after, [(rule.category, rule.symbols[0]) for rule in rules]))
