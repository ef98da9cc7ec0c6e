"""The figures that competitors run up, such as wins and goals, and the ways to speak of each."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from nldb.words.store import read_lines

Phrase = tuple[str, ...]


class Tally(NamedTuple):
    names: tuple[Phrase, ...]  # the usual one first
    deeds: tuple[Phrase, ...]  # each a verb and then its noun: "win games"


def tally_named(words: Phrase) -> Tally | None:
    return _tallies().get(words)


@cache
def tally_verbs() -> frozenset[str]:
    return frozenset(deed[0] for tally in _tallies().values() for deed in tally.deeds)


@cache
def _tallies() -> dict[Phrase, Tally]:
    tallies = []
    for line in read_lines("tallies.txt"):
        name, others, deeds = map(_phrases, line.split(":"))
        tallies.append(Tally((*name, *others), deeds))
    by_other_name = {name: tally for tally in reversed(tallies) for name in tally.names}
    return by_other_name | {tally.names[0]: tally for tally in tallies}


def _phrases(text: str) -> tuple[Phrase, ...]:
    return tuple(tuple(phrase.split()) for phrase in text.split(",") if phrase.strip())
