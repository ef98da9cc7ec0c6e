"""Explain the tokens of an identifier: abbreviations, run-together words and slips."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from nldb.domain.model import Words
from nldb.domain.text import word_set
from nldb.words.clippings import contracted, unabridged
from nldb.words.concepts import expansions
from nldb.words.dictionary import (
    can_be,
    frequency,
    is_proper,
    is_word,
    names_person,
    part_of_speech,
)
from nldb.words.morphology import is_plural, plural, respellings, singular
from nldb.words.store import listed_in_order, listed_words, read_lines
from nldb.words.units import unit_named

Readings = tuple[Words, ...]  # of one token, best first

_TAILS = listed_in_order("identifiers.txt", "tail")
_UNIT_TAILS = listed_words("identifiers.txt", "unit tail")
_SHORT_TAILS = {"desc": "description", "no": "number", "num": "number"}
_KEPT = listed_words("identifiers.txt", "kept")
_BRANDS = listed_words("identifiers.txt", "brand")
_NAME_PARTS = {"f": "first", "l": "last", "m": "middle"}
_MONTHS = listed_words("dates.txt", "clipped month")
_SUFFIXES = listed_in_order("identifiers.txt", "suffix")
_PARTNERS = {
    "lng": "lat",
    "long": "lat",
    "dr": "cr",
    "ins": "upd",
    "arr": "dep",
    "dep": "arr",
    "lo": "hi",
    "hi": "lo",
}
_SHORT_PAIR = 6  # letters, in which two abbreviations still fit
_LONGEST_TOKEN = 40
_EVERYDAY = 4.2  # Zipf frequency
_SMALL_WORDS = listed_words("identifiers.txt", "small word")


class Context(NamedTuple):
    """The words that an abbreviation may stand for, from the least telling to the most."""

    vocabulary: Mapping[str, None]  # of the whole schema
    nouns: Mapping[str, None]  # of its tables' names
    learnt: dict[str, Words]  # from its keys
    own: Words = ()  # of this table's name
    siblings: Words = ()  # this table's columns
    acronyms: frozenset[str] = frozenset()  # letters that start several run-together names
    things: frozenset[str] = frozenset()  # what columns refer to: `provider`, `patient_id`
    heads: frozenset[str] = frozenset()  # the last words of its tables' names
    topics: frozenset[str] = frozenset()  # the words of this table and its columns, as written
    people: frozenset[str] = frozenset()  # the names, as written, of tables that hold surnames
    is_table: bool = False
    is_terse: bool = False  # the schema abbreviates as a habit


def explain(tokens: Words, context: Context) -> list[Readings]:
    """The readings of each token of one identifier."""
    if whole := _whole("".join(tokens), context):
        return [(whole,)]
    return [_readings(tokens, index, context) for index in range(len(tokens))]


def _whole(name: str, context: Context) -> Words | None:
    if name.endswith("name") and name[:-4] in _NAME_PARTS and _has_name_parts(context):
        return (_NAME_PARTS[name[0]], "name")
    if name == "sname" and "fname" in context.siblings and "lname" not in context.siblings:
        return ("surname",)
    if name in context.learnt and len(context.learnt[name]) > 1:
        learnt = context.learnt[name]
        is_rival = len(name) <= 4 and context.siblings[:1] == (name,) and len(context.own) == 1
        if is_rival and context.own[0][0] == name[0] and name[1:] in _TAILS:
            return (*context.own, learnt[-1])
        return learnt
    return None


def _has_name_parts(context: Context) -> bool:
    return all(any(s.endswith(end) for s in context.siblings) for end in ("fname", "lname"))


def _readings(tokens: Words, index: int, context: Context) -> Readings:
    token, after = tokens[index], tokens[index + 1 :]
    as_written = ((token,),)
    if token in _KEPT or not (token.isalpha() and token.isascii()) or len(token) > _LONGEST_TOKEN:
        return as_written
    if token in _BRANDS:
        return as_written
    if token == "tmp" and context.is_table:
        return ((token,), ("temporary",))
    if token == "mast" and context.is_table and context.is_terse and index and not after:
        return (("master",), (token,))
    if token == "no":
        is_number = not after or index > 0 or after[0] == "of" or is_plural(after[-1])
        return (("number",), ("no",)) if is_number else (("no",), ("number",))
    if token in ("fname", "lname", "mname") and _has_name_parts(context):
        return ((_NAME_PARTS[token[0]], "name"),)
    if token.endswith("lname") and f"{token[:-5]}fname" in context.siblings:
        return (("last", "name"),)  # `emplname` is not `empl` and `name`
    if token in _NAME_PARTS and after == ("name",) and _has_name_parts(context):
        return ((_NAME_PARTS[token],),)
    if token in ("st", "nd", "rd", "th") and index and tokens[index - 1].isdigit():
        return as_written
    if len(token) == 1:
        is_prefix = index == 0 and after and after[0].isalpha()
        meant = _initial(token, context) if is_prefix else None
        is_evident = meant and (meant[0] in context.own or after[0] in _TAILS)
        meant = meant if is_evident or token in context.learnt else None
        return (meant, (token,)) if meant else as_written
    if settled := _by_neighbours(tokens, index, context):
        return (*settled, (token,))
    if topical := _by_topic(token, context):
        return (topical, (token,))
    if is_word(token):
        return _word_readings(token, after, context)
    if len(token) == 2 and after[:1] in (("2",), ("3",), ("4",)):  # CO2, NO3
        return as_written
    if any(_is_suffixed(token, suffix) for suffix in _SUFFIXES):
        return as_written
    if any(map(is_word, respellings(token))):
        return as_written
    if plural(token) in context.nouns or (token in _MONTHS and len(_MONTHS & context.topics) > 2):
        return as_written
    if len(token) > 6 and token.endswith("er") and is_word(f"{token[:-1]}d"):  # "prescriber"
        return as_written
    if token.endswith(("ing", "ings")) and is_word(token.removesuffix("s")):  # "weighings"
        return as_written
    found = [*_expansions(token, context)]
    if not found and not token.endswith(_TAILS):
        found = [*_misspelt(token, context)]
    is_cut = not found and (len(token) > 3 or context.is_terse) and not unit_named(token)
    if is_cut and (word := _completed(token, context)) and not _is_run_together(token, context):
        is_fit = can_be(word, "noun") or not context.is_table
        found = [*_begun(token, context)] or [(word,)] * is_fit
    found = found or [*_splits(token, context)] or [*_begun(token, context)]
    found = found or [*_after_acronym(token)]
    is_phrase = bool(found) and len(found[0]) > 1 and " ".join(found[0]) in expansions(token)
    # Two initials could stand for anything, and a unit is best known by its symbol.
    stays = is_phrase and (len(token) == 2 or unit_named(token))
    stays = stays and not (context.is_table and found[0][-1] == "order")
    return tuple(dict.fromkeys([*(as_written if stays else ()), *found[:3], (token,)]))


def _completed(token: str, context: Context) -> str | None:
    word = unabridged(token) or (contracted(token) if context.is_terse else None)
    is_amiss = token in context.people and len(token) <= 3 and not names_person(word or "")
    return None if is_amiss else word


def _by_neighbours(tokens: Words, index: int, context: Context) -> Readings:
    """A `dep_dt` is a departure's date, whatever departments there are, and `dr` goes with `cr`."""

    def meanings(words: Words) -> list[str]:
        return [meaning for word in words for meaning in (word, *expansions(word)[:1])]

    token, before, after = tokens[index], tokens[:index], tokens[index + 1 :]
    keys = [f"{token} {word}" for word in meanings(after[:1])]
    keys += [f"{word} > {token}" for word in meanings(before[-1:])]
    partner = _PARTNERS.get(token)
    if partner and "".join((*before, partner, *after)) in context.siblings:
        keys.append(f"{token} & {partner}")
    return tuple(dict.fromkeys(tuple(phrase.split()) for key in keys for phrase in expansions(key)))


def _by_topic(token: str, context: Context) -> Words:
    """A `reg` beside a `make` is a registration, and a `rep` beside a `quota` sells."""
    if token in context.learnt and context.learnt[token][0] not in expansions(token):
        return ()
    found = (meaning for meaning, cues in _topics().get(token, ()) if cues & context.topics)
    return next(found, ())


@cache
def _topics() -> dict[str, list[tuple[Words, frozenset[str]]]]:
    topics: dict[str, list[tuple[Words, frozenset[str]]]] = {}
    for line in read_lines("abbreviation_topics.txt"):
        token, meaning, cues = line.split(": ")
        topics.setdefault(token, []).append((tuple(meaning.split()), word_set(cues)))
    return topics


def _is_suffixed(token: str, suffix: str) -> bool:
    """Whether it is a word that the dictionary lacks: "paperless" is not "paper less"."""
    stem = token.removesuffix(suffix)
    forms = (stem, f"{stem}e", stem[:-1] if stem[-1:] == stem[-2:-1] else stem)
    return 3 < len(stem) < len(token) and any(map(is_word, forms))


def _is_run_together(token: str, context: Context) -> bool:
    """Whether it is two abbreviations, or a word of the schema and a usual ending: `deptid`."""
    cuts = range(3, len(token) - 2) if set(token[1:]) & set("aeiou") else ()
    halves = ((token[:cut], token[cut:]) for cut in cuts if not context.is_table)
    if any(expansions(a) and (expansions(b) or b in (*_TAILS, "rate")) for a, b in halves):
        return True
    stems = (token.removesuffix(tail) for tail in _TAILS if token.endswith(tail))
    return any(s in context.vocabulary or s in context.nouns or s in context.learnt for s in stems)


def _word_readings(word: str, after: Words, context: Context) -> Readings:
    """A real word may also be short for another, as "prod" is, or two in one."""
    phrases = [*expansions(word)[:2], *(p for p in expansions(word)[2:] if p in context.own)]
    listed = [tuple(phrase.split()) for phrase in phrases]
    is_noun = not after or after[0] in _TAILS or frequency(word) < _EVERYDAY  # unlike "pay later"
    margin = 0.3 if context.is_terse and len(word) < 5 and not unit_named(word) else 1.2
    likelier = [
        words
        for words in listed
        if (word not in context.nouns or (words[0] in context.heads and word not in context.heads))
        and (abbreviates(word, words[0]) or word == words[0][0] + words[0][-1])
        and (
            (words[0] in context.nouns and is_noun and words[0].startswith(word))
            or (
                frequency(words[0]) > frequency(word) + margin
                and (words == listed[0] or words[0] in context.vocabulary)
            )
        )
    ]
    compounds = [
        (head, tail)
        for tail in _TAILS
        if len(tail) > 3 and word.endswith(tail)
        if len(head := word.removesuffix(tail)) > 2 and frequency(head) > 4 and is_word(head)
    ]
    likelier.sort(key=lambda words: words[0] not in context.nouns)
    return tuple(dict.fromkeys([*likelier[:1], (word,), *listed, *compounds]))


def _initial(letter: str, context: Context) -> Words | None:
    """The table that a letter stands for: this one, or the only one it can be."""
    if own := [word for word in context.own if word.startswith(letter) and word not in _KEPT]:
        return (own[-1],)
    others = [noun for noun in context.nouns if noun.startswith(letter) and noun not in _KEPT]
    return (others[0],) if len(others) == 1 else context.learnt.get(letter)


def _expansions(token: str, context: Context) -> list[Words]:
    """What the schema shows the token to be short for, or else what it commonly is."""
    phrases = expansions(token)
    is_several = token.endswith("s") and len(token) > 3  # two letters and an "s" are initials
    if is_several and (not phrases or phrases == expansions(token[:-1])):
        phrases = tuple(map(plural, expansions(token[:-1])))
    listed = [tuple(phrase.split()) for phrase in phrases]
    if context.is_table:  # which is of things: of definitions, not of defaults or hours
        listed = [words for words in listed if not unit_named(words[-1])] or listed
        listed.sort(key=lambda words: (words[-1] != "definition", words[-1] not in context.things))

    def is_start(words: Words) -> bool:
        return len(token) > 2 and words[0].startswith(token)

    own: list[Words] = [(w,) for w in context.own if abbreviates(token, w) and is_word(w)]
    shown = [words for words in own if words in listed or not listed or is_start(words)]
    if token in context.learnt:
        shown.append(context.learnt[token])
    if len(context.own) > 1 and token == "".join(word[0] for word in context.own):
        shown.append(context.own)
    # No thing called a cost has a name, but the `constituency` of a table's name does.
    is_named = f"{token}name" in context.siblings or f"{token}nm" in context.siblings
    is_unseen = not any(words[-1] in context.vocabulary for words in listed)
    if len(token) > 2 and (not listed or (is_named and is_unseen)):
        shown += [(n,) for n in context.nouns if abbreviates(token, n) and is_word(n)]
    shown += [words for words in listed if len(words) > 2 and plural(words[0]) in context.siblings]
    return shown[:1] or sorted(listed, key=lambda words: words[-1] not in context.nouns)


def abbreviates(short: str, word: str) -> bool:
    """Whether it is the word's start, or some of its consonants."""
    if len(short) >= len(word) or short[0] != word[0]:
        return False
    letters = iter(word)
    is_skeleton = len(short) > 2 and not set(short[1:]) & set("aeiou")
    return word.startswith(short) or (is_skeleton and all(letter in letters for letter in short))


def _begun(token: str, context: Context) -> Iterator[Words]:
    return ((word,) for word in context.vocabulary if len(token) > 2 and word.startswith(token))


def _after_acronym(token: str) -> Iterator[Words]:
    """A few unknown letters, run into an everyday word: "vlangroup"."""
    for cut in range(2, 5) if not is_proper(token) else ():
        word = token[cut:]
        if len(word) > 4 and is_word(word) and frequency(word) >= 4:
            yield (token[:cut], word)
            return


def _misspelt(token: str, context: Context) -> Iterator[Words]:
    """A word of the schema that is one slip away."""
    if len(token) > 5 and not is_proper(token):
        words = list(context.vocabulary)
        if near := process.extractOne(token, words, scorer=OSA.distance, score_cutoff=1):
            yield (near[0],)


def _splits(token: str, context: Context) -> Iterator[Words]:
    """The likeliest way to read the token as several words, and those words as written."""
    if is_proper(token) and not token.endswith(_TAILS):
        return
    best: dict[int, tuple[float, Words, Words]] = {0: (0, (), ())}
    for end in range(1, len(token) + 1):
        options = []
        for start in [start for start in best if (start, end) != (0, len(token))]:
            if part := _part(token[start:end], token[end:], start == 0, context):
                cost, words, written = best[start]
                options.append((cost + part[0], words + part[1], (*written, token[start:end])))
        if options:
            best[end] = min(options)
    slack = context.is_terse and len(token) <= _SHORT_PAIR and not frequency(token)
    if len(token) in best and best[len(token)][0] <= 4 + 0.55 * len(token) + slack:
        _, words, parts = best[len(token)]
        yield _settled(words, parts, context)
        yield parts


def _settled(words: Words, parts: Words, context: Context) -> Words:
    """The parts of `depamt` tell as much of each other as those of `dep_amt` do."""
    if len(words) != len(parts):
        return words
    meant = (
        next(iter(_by_neighbours(parts, index, context)), ()) or (word,)
        for index, word in enumerate(words)
    )
    return tuple(word for phrase in meant for word in phrase)


def _part(text: str, rest: str, is_first: bool, context: Context) -> tuple[float, Words] | None:
    """The cost of taking some letters as one word of a run-together name, and that word."""
    if text in _TAILS and not rest:
        return 1, (_SHORT_TAILS.get(text, text),)
    if text == "no" and is_first and is_word(rest):  # "noshow", "nobeds"
        return 3, ("number" if is_plural(rest) else text,)
    if text in _UNIT_TAILS and not rest:
        return 2.5, (text,)
    if len(text) == 1:
        meant = _initial(text, context) if is_first else None
        is_own = meant and meant[0] in context.own and len(rest) > 3 and is_word(rest)
        is_likely = bool(meant and meant[0] in context.own) or not is_word(rest)
        is_short = len(rest) > 2 and is_likely and expansions(rest)
        if meant and (rest in _TAILS or is_own or is_short):
            return 3, meant
        return (4.5, (text,)) if is_first and rest in _TAILS and len(rest) > 2 else None
    if text in _SMALL_WORDS or (text == "it" and is_first and is_word(rest)):
        return (1.5 if text in ("at", "by") and not rest else 3), (text,)
    if text == "oh" and not rest:  # "qtyoh"
        return 3.5, ("on", "hand")
    if is_first and text in context.acronyms and not expansions(text):
        return 2.5, (text,)
    if len(text) > 2 and is_word(text):
        if meant := _clipped(text, context):
            return (1.5 if text in context.vocabulary else 2.5), meant
        is_known = singular(text) in context.vocabulary
        return (1.5 if is_known else 2 + max(0, 5 - frequency(text)) + (len(text) == 3)), (text,)
    if meant := next(iter(_expansions(text, context)), None):
        is_known = meant[-1] in context.own or text in context.learnt
        return (2.5 if is_known else 3 if len(text) > 2 else 4.5), meant
    if is_first and rest in _TAILS and len(text) > 3 - context.is_terse:
        return 5, next(_begun(text, context), (text,))
    return None


def _clipped(word: str, context: Context) -> Words:
    """Run into other words, "cat" and "trans" are the starts of longer ones."""
    full, *others = expansions(word) or [""]
    is_start = full.startswith(word) and not others and word not in _KEPT
    is_likely = full in context.vocabulary or frequency(word) < _EVERYDAY
    is_likely |= part_of_speech(word) is None
    return tuple(full.split()) if is_start and is_likely else ()
