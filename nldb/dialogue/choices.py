"""Answers to a question back: by number, by "yes", or by a word that tells the readings apart."""

from __future__ import annotations

from nldb.language.numbers import find_numbers
from nldb.language.tokens import tokenize
from nldb.language.vocabulary import word_class
from nldb.words.morphology import lemmas

_YES = frozenset({"yes", "y", "yeah", "yep", "sure", "ok", "okay", "correct", "right"})
_POINTING = frozenset({"one", "option", "number", "reading", "choice", "mean", "meant", "#", "."})


def chosen(reply: str, restatements: list[str]) -> int | None:
    """The index of the reading that a reply picks, if it is a pick at all."""
    tokens = tokenize(reply)
    if len(restatements) == 1 and tokens and tokens[0].word in _YES and len(tokens) <= 3:
        return 0
    idle = _POINTING | word_class("link") | word_class("filler") | {",", "!", "?"}
    telling = [token for token in tokens if token.word not in idle]
    if [token.word for token in tokens] == ["one"]:
        return 0
    if len(telling) == 1:
        if telling[0].word in ("last", "latter"):
            return len(restatements) - 1
        for number in find_numbers(telling):
            if number.value in range(1, len(restatements) + 1):
                return int(number.value) - 1
    wanted = {lemmas(token.word)[0] for token in telling}
    holding = [
        index
        for index, text in enumerate(restatements)
        if wanted <= {lemmas(token.word)[0] for token in tokenize(text)}
    ]
    return holding[0] if 0 < len(wanted) <= 3 and len(holding) == 1 < len(restatements) else None
