"""Tokens to words: their forms and weight, with mistyped words put right."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from nldb.domain.model import Entity, Kind
from nldb.domain.values.index import fold
from nldb.language.asides import asides_in
from nldb.language.dates.written import is_the_month
from nldb.language.lexicon import Lexicon
from nldb.language.paraphrases import in_plain_words
from nldb.language.senses import Weight, Word
from nldb.language.tokens import Token
from nldb.language.vocabulary import closed_words, word_class
from nldb.words.concepts import aliases, expansions
from nldb.words.dictionary import frequency, is_proper, is_word, part_of_speech
from nldb.words.morphology import is_participle, is_plural, lemmas, plural
from nldb.words.units import unit_named

SHORTEST_CORRECTED = 3
RAREST_MEANT = 2.0  # Zipf frequency; a rarer word beside a name of the schema is a slip
LONGEST_ACRONYM = 4  # letters
TWO_SLIPS_FROM = 7  # letters
_OPENERS = (".", "?", "!", ",", ";", "and", "also", "to")
_SIGNED = re.compile(r"(?:[a-z]|[A-Z]{1,3})(?:\+\+?|[-#])")
NEGATIVE_PREFIXES = ("un", "in", "non", "dis")


def read_words(tokens: list[Token], lexicon: Lexicon) -> list[Word]:
    words = []
    if len(tokens) > 2 and "".join(token.text for token in tokens).isupper():
        # No question opens with the pronoun "us", and "the it" is none either.
        before = ["the", *(token.word for token in tokens)]
        tokens = [
            token
            if token.word in ("us", "it") and previous == "the"
            else token._replace(text=token.text.lower())
            for token, previous in zip(tokens, before, strict=False)
        ]
    tokens = in_plain_words(tokens, lexicon)
    signed = set(_signed_codes(tokens))
    asides = asides_in(tokens, lexicon)
    for index, token in enumerate(tokens):
        if index in asides:
            words.append(_word(token, asides[index]))
        elif plain := _without_accents(token, lexicon):
            words.append(_word(token, plain))
        elif stem := _negated_stem(token, lexicon):
            words += [_word(token, "not"), _word(token, stem)]
        elif (is_unknown := _is_unknown(token, lexicon)) and (meant := _correction(token, lexicon)):
            words += [_word(token, part, corrected=True) for part in meant.split()]
        elif is_unknown and (stem := _mistyped_stem(token, lexicon)):
            words += [_word(token, "not"), _word(token, stem, corrected=True)]
        elif is_unknown and (full := _expansion(token.word, lexicon)):
            words += [_word(token, part) for part in full.split()]
        else:
            word = _word(token, token.word)
            opens = not words or words[-1].weight is Weight.FILLER or words[-1].text in _OPENERS
            if opens and word.text in word_class("asking") and not _after_article(words):
                if not _names_kind(word, tokens[index + 1 : index + 2], lexicon):
                    word = replace(word, weight=Weight.FILLER)
            elif is_the_month(tokens, index) or (
                word.lemmas[0] in _asking_verbs() and _names_table(word, words, lexicon)
            ):
                word = replace(word, weight=Weight.CONTENT, part="noun")
            elif index in signed:
                word = replace(word, weight=Weight.CONTENT, part="name")
            words.append(word)
    return words


def _without_accents(token: Token, lexicon: Lexicon) -> str | None:
    """The dictionary has "cafe" and "resume", but neither "café" nor "résumé"."""
    if token.word.isascii() or token.quoted or lexicon.knows(token.word):
        return None
    plain = fold(token.word)
    is_common = is_word(plain) and plain not in closed_words() and token.text[1:].islower()
    return plain if is_common and (token.text.islower() or not token.start) else None


def _signed_codes(tokens: list[Token]) -> Iterator[int]:
    """The tokens of "A-" and of "C++", which are neither an article nor idle marks."""
    runs: list[list[int]] = []
    for index, token in enumerate(tokens):
        touches = index > 0 and tokens[index - 1].end == token.start
        if touches and token.text not in ".,?!;:)" and tokens[index - 1].text != "(":
            runs[-1].append(index)
        else:
            runs.append([index])
    for run in runs:
        if _SIGNED.fullmatch("".join(tokens[index].text for index in run)):
            yield from run


def _names_table(word: Word, before: list[Word], lexicon: Lexicon) -> bool:
    """ "Shows" and "a show", where there is a table of them."""
    is_noun = is_plural(word.text) or _after_article(before)
    names = lexicon.names.get(word.lemmas[0], ())
    return is_noun and any(isinstance(name.target, Entity) for name in names)


def _names_kind(word: Word, following: list[Token], lexicon: Lexicon) -> bool:
    """ "Return tickets" and "state schools", where that table has such a value or flag."""
    nouns = (lemma for token in following for lemma in lemmas(token.word))
    names = (name for noun in nouns for name in lexicon.names.get(noun, ()))
    tables = {name.target for name in names if isinstance(name.target, Entity)}
    if not tables:
        return False
    flags = (a for table in tables for a in table.attributes if a.kind is Kind.FLAG)
    hits = lexicon.values.exact([word.text]).get(word.text, ())
    return any(word.text in flag.words for flag in flags) or any(
        hit.attribute.entity in tables for hit in hits
    )


def _after_article(words: list[Word]) -> bool:
    return bool(words) and words[-1].text in ("the", "a", "an", "our", "my")


def _word(token: Token, text: str, *, corrected: bool = False) -> Word:
    if token.quoted:
        return Word(token, text, (text,), Weight.CONTENT, "quoted")
    forms, weight, part = (
        _classify(text) if len(text) < 30 else ((text,), Weight.CONTENT, "unknown")
    )
    return Word(token, text, forms, weight, part, corrected)


def _classify(text: str) -> tuple[tuple[str, ...], Weight, str]:
    if any(character.isdigit() for character in text):
        return (text,), Weight.CONTENT, "number"
    forms = lemmas(text)
    part = part_of_speech(text) or ("name" if is_proper(text) else "unknown")
    light_verb = not word_class("verb").isdisjoint(forms)
    light_noun = not word_class("noun").isdisjoint(forms) and not is_participle(text)
    if text in word_class("link"):
        weight = Weight.LINK
    elif text in word_class("filler") or forms[0] in _asking_verbs():
        weight = Weight.FILLER
    elif light_noun or text in word_class("idle"):
        weight = Weight.LIGHT_NOUN
    elif light_verb:
        weight = Weight.LIGHT_VERB
    else:
        weight = Weight.CONTENT if text.isalpha() else Weight.OPERATOR
    return forms, weight, part


@cache
def _asking_verbs() -> frozenset[str]:
    return frozenset({"show", "display", "give", "list"})


def _is_unknown(token: Token, lexicon: Lexicon) -> bool:
    word = token.word
    if token.quoted or not word.isalpha() or len(word) < 2 or word in closed_words():
        return False
    if (
        (is_word(word) and frequency(word) >= RAREST_MEANT)
        or lexicon.knows(word)
        or unit_named(word)
        or aliases(word)
        or "listed" in lexicon.kin(word).values()
    ):
        return False
    return not lexicon.values.containing(fold(word), 1)


def _negated_stem(token: Token, lexicon: Lexicon) -> str | None:
    """ "paid" for "unpaid", where the database knows the one and not the other."""
    for prefix in NEGATIVE_PREFIXES:
        stem = token.word.removeprefix(prefix)
        if token.quoted or stem == token.word or len(stem) < 4 or not is_word(stem):
            continue
        if not (is_participle(stem) or part_of_speech(stem) == "adjective"):
            continue
        if prefix == "in" and is_word(f"out{stem}"):  # "inbound" and "incoming" are directions
            continue
        if prefix != "un" and part_of_speech(token.word) not in ("adjective", None):
            continue
        is_known = lexicon.knows(token.word) or token.word in closed_words()
        is_known = is_known or bool(lexicon.values.exact(aliases(token.word)))
        if not is_known and not lexicon.values.containing(token.word, 1):
            return stem
    return None


def _mistyped_stem(token: Token, lexicon: Lexicon) -> str | None:
    """ "assigned" for "unasigned"."""
    stem = token.word.removeprefix("un")
    if stem == token.word or len(stem) < 5 or lexicon.values.similar(fold(token.word), 1):
        return None
    meant = _correction(token._replace(text=stem, word=stem), lexicon)
    return meant if meant and is_participle(meant) else None


def _expansion(word: str, lexicon: Lexicon) -> str | None:
    for full in expansions(word):
        if all(lexicon.knows(part) or part in closed_words() for part in full.split()):
            return full
    stem = word.removesuffix("s")
    return next((plural(full) for full in expansions(stem) if lexicon.knows(full)), None)


def _correction(token: Token, lexicon: Lexicon) -> str | None:
    """The word of the schema or the grammar that a slip of the fingers turned into this one."""
    word = token.word
    if len(word) < SHORTEST_CORRECTED or _expansion(word, lexicon):
        return None
    acronym = token.text.removesuffix("s")  # "PRs"
    if acronym.isupper() and len(acronym) <= LONGEST_ACRONYM:
        return None
    if is_proper(word):
        near_name = process.extractOne(word, lexicon.names.keys(), scorer=OSA.distance)
        is_slip = token.text.islower() and len(word) > 5 and near_name and near_name[1] == 1
        return near_name[0] if near_name and is_slip and near_name[0][:3] == word[:3] else None
    slips = 2 if len(word) >= TWO_SLIPS_FROM and not is_word(word) else 1
    in_schema = [*lexicon.names, *(plural(name) for name in lexicon.names if name[0] == word[0])]
    in_schema += sorted(lexicon.taught_words)
    known = in_schema + _everyday_words()
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    ranked = sorted(
        (distance, place >= len(in_schema), sorted(meant) != sorted(word), -frequency(meant), meant)
        for meant, distance, place in near
        if (
            meant[0] == word[0]
            or sorted(meant) == sorted(word)
            or (distance == 1 and len(word) > 4)
        )
        # Of three letters, another one makes another word: "vip" is not "via".
        and (len(word) > 3 or len(meant) > 3 or sorted(meant) == sorted(word))
        and len(meant) > (2 if distance == 1 or place < len(in_schema) else TWO_SLIPS_FROM - 1)
    )
    if ranked:
        stored = lexicon.values.similar(fold(word), 1)
        # A stored value wins a tie with an everyday word, and loses one with a word of the schema.
        is_stored = stored and stored[0][1] < ranked[0][0] + ranked[0][1] * (len(word) > 5)
        return None if is_stored else ranked[0][-1]
    halves = None if is_word(word) else _two_words(word, lexicon)
    return None if halves and lexicon.values.similar(fold(word), 1) else halves


def _two_words(word: str, lexicon: Lexicon) -> str | None:
    for cut in range(2, len(word) - 1):
        halves = word[:cut], word[cut:]
        if all(
            half in closed_words() or (len(half) > 2 and lexicon.knows(half)) for half in halves
        ):
            return " ".join(halves)
    return None


@cache
def _everyday_words() -> list[str]:
    classes = ("verb", "noun", "takings", "spelt")
    return sorted(closed_words().union(*map(word_class, classes)))
