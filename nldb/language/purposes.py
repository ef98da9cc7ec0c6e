"""What a question is asked for, which is no part of it: "we want to send cards"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from nldb.domain.values.index import fold
from nldb.language.dates.phrase import MONTHS, WEEKDAYS
from nldb.language.lexicon import Lexicon
from nldb.language.tokens import Token
from nldb.language.vocabulary import closed_words, entries, function_phrases, word_class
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
        if not word_class("shunning").isdisjoint(said[start:end]):
            continue  # "we want to avoid Oban"
        telling = (i for i in range(rest, end) if _matters(tokens, i, elsewhere, lexicon))
        first = next(telling, None)
        if first is None:
            yield from range(start, end)
        else:  # "we want to send cards to | the crews in Oban"
            leads = (i + 1 for i in range(rest, first) if said[i] in ("to", "for"))
            yield from range(start, max(leads, default=rest))


@cache
def _by_first_word() -> dict[str, list[tuple[str, list[str]]]]:
    found = defaultdict(list)
    for kind, text in entries("purposes.txt"):
        for phrase in map(str.split, text.split(" | ")):
            found[phrase[0]].append((kind, phrase))
    return dict(found)


def _openings(said: list[str]) -> Iterator[tuple[int, int]]:
    """Where each purpose starts, and where its opening words and its verb end."""
    for start, word in enumerate(said):
        for kind, phrase in _by_first_word().get(word, ()):
            end = start + len(phrase)
            opens = kind == "reason" or not start or said[start - 1] in _STOPS
            if said[start:end] != phrase or end == len(said) or not opens:
                continue
            if kind == "occasion":
                yield start, end
            elif can_be(said[end], "verb") and not _is_operative(said[end], kind):
                yield start, end + 1


def _is_operative(verb: str, kind: str) -> bool:
    """ "We want to rank" opens the question itself, and "so we can exclude" narrows it."""
    return verb in closed_words() and (kind != "reason" or _denies(verb))


def _denies(verb: str) -> bool:
    return any(name in ("_NOT", "_EXCLUDING") for name, _ in function_phrases().get(verb, ()))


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
