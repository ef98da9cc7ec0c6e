"""The words that mean the same on every database, read from data files."""

from __future__ import annotations

from ast import literal_eval
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from nldb.language.meanings import Comparator, Degree
from nldb.logic.form import Function, Grain, Operation, Position

_DEGREES = {"more": Degree(""), "less": Degree("", more=False)}
_COMPARATORS = {
    ">": Comparator(_DEGREES["more"]),
    "<": Comparator(_DEGREES["less"]),
    ">=": Comparator(_DEGREES["more"], inclusive=True),
    "<=": Comparator(_DEGREES["less"], inclusive=True),
    "=": Comparator(None),
    "before": Comparator(Degree("early")),
    "after": Comparator(Degree("late")),
    "since": Comparator(Degree("late"), inclusive=True),
    "until": Comparator(Degree("early"), inclusive=True),
}


def _degree(name: str) -> Degree:
    return _DEGREES.get(name) or Degree(name)


_MEANINGS: dict[str, Callable[[str], object]] = {
    "OPERATION": Operation,
    "OVER_PERIOD": Grain,
    "FUNCTION": Function,
    "SUPERLATIVE": _degree,
    "COMPARATOR": _COMPARATORS.__getitem__,
    "OR_BEYOND": _COMPARATORS.__getitem__,
    "MATCH": Position,
    "DIRECTION": _degree,
    "GRAIN": Grain,
    "PERIODIC": Grain,
    "FACTOR": literal_eval,
    "PORTION": float,
    "TREND": _degree,
    "ON_PREVIOUS": Grain,
    "TEST": str,
}


@cache
def entries(name: str) -> tuple[tuple[str, str], ...]:
    """The "key: text" lines of a data file."""
    lines = (files("nldb.language") / "data" / name).read_text("utf-8").splitlines()
    pairs = (line.split(": ", 1) for line in lines if line and not line.startswith("#"))
    return tuple((key, text) for key, text in pairs)


@cache
def function_phrases() -> dict[str, list[tuple[str, object]]]:
    """Each phrase, with the terminals that it can be and its meaning as each."""
    phrases = defaultdict(list)
    for key, text in (*entries("function_words.txt"), *entries("analysis_words.txt")):
        terminal, _, name = key.partition(" ")
        meaning = _MEANINGS[terminal](name) if name else None
        for phrase in text.split(" | "):
            phrases[phrase].append((terminal, meaning))
    return dict(phrases)


@cache
def word_class(name: str) -> frozenset[str]:
    """One class of light_words.txt, topics.txt or value_words.txt."""
    lines = [*entries("light_words.txt"), *entries("topics.txt"), *entries("value_words.txt")]
    return frozenset(word for key, text in lines if key == name for word in text.split())


@cache
def phrase_class(file: str, name: str) -> frozenset[str]:
    """The phrases of all the "name: phrase | phrase" lines of a data file."""
    lines = (text for key, text in entries(file) if key == name)
    return frozenset(phrase for text in lines for phrase in text.split(" | "))


@cache
def closed_words() -> frozenset[str]:
    """Every word that the grammar knows without a database."""
    in_phrases = {word for phrase in function_phrases() for word in phrase.split()}
    return word_class("link") | word_class("filler") | word_class("asking") | in_phrases
