"""What a question is asked for, which is no part of it: "we want to send cards"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.values.index import fold
from nldb.language.dates.phrase import MONTHS, WEEKDAYS
from nldb.language.lexicon import Lexicon
from nldb.language.tokens import Token
from nldb.language.vocabulary import closed_words, entries, word_class
from nldb.language.wording import cue_phrases
from nldb.words.dictionary import can_be, names_person, part_of_speech
from nldb.words.morphology import singular
from nldb.words.units import unit_named

_STOPS = (".", "?", "!", ";", ":", ",")
_SHORT_FORMS = {"'m": "am", "'re": "are", "'d": "would", "'s": "is"}


def purposes_in(tokens: list[Token], lexicon: Lexicon) -> Iterator[int]:
    """The places of a purpose's words, up to the first that could bear on the answer."""
    said = ["" if token.quoted else _SHORT_FORMS.get(token.word, token.word) for token in tokens]
    for start, rest in _openings(said):
        end = next((i for i in range(rest, len(said)) if said[i] in _STOPS), len(said))
        elsewhere = {singular(word) for word in said[:start] + said[end:] if word.isalnum()}
        if elsewhere <= closed_words() and elsewhere.isdisjoint(cue_phrases("request")):
            continue  # it is the question itself
        telling = (i for i in range(rest, end) if _matters(tokens, i, elsewhere, lexicon))
        first = next(telling, None)
        if first is None:
            yield from range(start, end)
        else:  # "we want to send cards to | the crews in Oban"
            leads = (i + 1 for i in range(rest, first) if said[i] in ("to", "for"))
            yield from range(start, max(leads, default=rest))


def _openings(said: list[str]) -> Iterator[tuple[int, int]]:
    """Where each purpose starts, and where its opening words and its verb end."""
    for kind, text in entries("purposes.txt"):
        for phrase in map(str.split, text.split(" | ")):
            for start in range(len(said) - len(phrase)):
                end = start + len(phrase)
                opens = kind == "reason" or not start or said[start - 1] in _STOPS
                if said[start:end] != phrase or not opens:
                    continue
                if kind == "occasion":
                    yield start, end
                elif can_be(said[end], "verb") and (kind == "reason" or not _asks(said[end])):
                    yield start, end + 1


def _asks(verb: str) -> bool:
    """ "We want to see" and "we want to rank" open the question itself."""
    return verb in closed_words()


def _matters(tokens: list[Token], index: int, elsewhere: set[str], lexicon: Lexicon) -> bool:
    token, word = tokens[index], tokens[index].word
    if token.quoted or word in MONTHS or word in WEEKDAYS or word in ("today", "this"):
        return True
    if word in word_class("link") | word_class("filler") or singular(word) in elsewhere:
        return False
    if word in closed_words() or unit_named(word) or lexicon.knows(word) or names_person(word):
        return True
    ends_phrase = not tokens[index + 1 :] or tokens[index + 1].word in (*_STOPS, "to", "for")
    if ends_phrase and not token.text.islower():
        return True
    is_object = ends_phrase and can_be(word, "noun") and not can_be(word, "adjective")
    is_noun = is_object or part_of_speech(word) == "noun"
    return not is_noun or bool(lexicon.values.containing(fold(word), 1))
