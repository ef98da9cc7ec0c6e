"""Answers to a question back: by number, by "yes", or by a word that tells the readings apart."""

from __future__ import annotations

import re

from nldb.dialogue.manner import phrase_end, phrases
from nldb.english.literals import MONTHS
from nldb.language.numbers import find_numbers
from nldb.language.tokens import Token, tokenize
from nldb.language.vocabulary import word_class
from nldb.words.morphology import lemmas

_LONGEST_PICK = 3  # telling words
_MONTH_OF_DATE = re.compile(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d\b")


def chosen(reply: str, restatements: list[str]) -> int | None:
    """The index of the reading that a reply picks, if it is a pick at all."""
    tokens = tokenize(reply)
    said = [token.word for token in tokens]
    if len(restatements) == 1 and phrase_end("yes", said, 0) and len(tokens) <= _LONGEST_PICK:
        return 0
    telling = _telling(tokens)
    if said == ["one"]:
        return 0
    if len(telling) == 1:
        if telling[0].word in ("last", "latter"):
            return len(restatements) - 1
        for number in find_numbers(telling):
            if number.value in range(1, len(restatements) + 1):
                return int(number.value) - 1
    wanted = {lemmas(token.word)[0] for token in telling}
    holding = [index for index, text in enumerate(restatements) if wanted <= _words_of(text)]
    is_pick = 0 < len(wanted) <= _LONGEST_PICK and len(holding) == 1 < len(restatements)
    return holding[0] if is_pick else None


def is_attempt_to_choose(reply: str) -> bool:
    """Whether a reply is put as a pick and as nothing else: "the blue one", "7", "yes"."""
    tokens = [token for token in tokenize(reply) if token.word not in ",.!?"]
    said, telling = [token.word for token in tokens], _telling(tokens)
    if not telling or all(word.isdecimal() or (word,) in phrases("yes") for word in said):
        return True
    return said[-1] in ("one", "option", "reading") and len(said) <= _LONGEST_PICK + 1


def _telling(tokens: list[Token]) -> list[Token]:
    idle = word_class("link") | word_class("filler") | {",", "!", "?"}
    said = [token.word for token in tokens]
    is_denial = said[:1] == ["no"] and said[1:2] != [","]  # "no orders" is not "no, orders"
    return [
        token
        for index, token in enumerate(tokens)
        if (is_denial and not index)
        or (token.word not in idle and (token.word,) not in phrases("picking"))
    ]


def _words_of(restatement: str) -> set[str]:
    """Its words, with the names of the months that it gives in figures."""
    months = [MONTHS[int(month) - 1] for month in _MONTH_OF_DATE.findall(restatement)]
    return {lemmas(token.word)[0] for token in tokenize(" ".join([restatement, *months]))}
