"""States that are an activity under way, after a verb that ends it: "not finished reviewing"."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.logic.form import OneOf
from nldb.logic.node import walk
from nldb.words.morphology import is_participle


def heeding_endings(words: list[Word], named: list[Sense], closed: list[Sense]) -> list[Sense]:
    """What we have not finished reviewing is "Under review", and what we have finished is not."""
    ended = [sense for sense in named if _is_ended(sense, words)]
    going_on = [
        replace(sense, start=denial.start)
        for sense in ended
        for denial in closed
        if denial.terminal == "_NOT" and denial.end == sense.start - 1
    ]
    return going_on + [
        sense
        for sense in named
        if all(sense is not other for other in ended)
        if not any(whole.start <= sense.start < whole.end for whole in going_on)
    ]


def _is_ended(sense: Sense, words: list[Word]) -> bool:
    """Not so "Packed", which is just what "finished packing" means."""
    if sense.terminal != "VALUE" or not sense.start or not words[sense.start].text.endswith("ing"):
        return False
    if word_class("ceasing").isdisjoint(words[sense.start - 1].lemmas):
        return False
    values = (
        value for test in walk(sense.meaning) if type(test) is OneOf for value in test.options
    )
    stored = (word for value in values for word in str(value).lower().replace("_", " ").split())
    return not any(is_participle(word) and not word.endswith("ing") for word in stored)
