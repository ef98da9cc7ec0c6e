"""Columns whose symbols explain each other: beside `W` and `L`, a `D` is for draws."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from nldb.domain.catalog.tables import Table
from nldb.domain.inference.naming import Name
from nldb.domain.model import Entity, Kind, Words
from nldb.domain.shapes.cues import says
from nldb.domain.text import split_identifier, word_set
from nldb.words.morphology import is_participle
from nldb.words.store import read_lines
from nldb.words.tallies import tally_named

_PADDING = re.compile(r"^x(?=\d)|_")  # R puts an X before a name that starts with a digit
_FEWEST_TALLIES = 2
_TELLING_LETTERS = 4


def spell_out_symbols(table: Table, names: Sequence[Name]) -> list[Name]:
    symbols = [_PADDING.sub("", column.name.lower()) for column in table.columns]
    meanings: dict[str, Words] = {}
    said = [*split_identifier(table.name), *(word for name in names for word in name.words)]
    for cues, family in reversed(_families()):
        met = [
            cue
            for cue in cues
            if all((it.lstrip("-") in symbols) != it.startswith("-") for it in cue)
        ]
        # Three letters alone may be a width, a length and a depth.
        is_telling = any(len(it) > 1 for cue in met for it in cue)
        is_telling |= len(family.keys() & symbols) >= _TELLING_LETTERS
        if met and (is_telling or says(said, "competing")):
            meanings |= family
    return [
        Name(meanings[symbol], ((symbol,),), is_symbol=True) if symbol in meanings else name
        for symbol, name in zip(symbols, names, strict=True)
    ]


def mark_tallies(entity: Entity) -> None:
    """One column of points or errors could be anything, but several such make a scoreboard."""
    figures = (a for a in entity.attributes if a.kind is Kind.MEASURE)
    tallies = {a: tally for a in figures if (tally := tally_named(a.words))}
    if len(tallies) >= _FEWEST_TALLIES:
        taken = {attribute.words for attribute in entity.attributes}
        for figure, tally in tallies.items():
            figure.is_tally = True
            # A bare "won" may head a column, but in a question it could be about anything.
            nouns = (name for name in tally.names if name[1:] or not is_participle(name[0]))
            figure.synonyms += tuple(name for name in nouns if name not in taken)


@cache
def _families() -> list[tuple[list[frozenset[str]], dict[str, Words]]]:
    families = []
    for line in read_lines("symbols.txt"):
        cues, entries = line.split(": ")
        spelt = {symbol: tuple(name) for symbol, *name in map(str.split, entries.split(", "))}
        families.append(([word_set(cue) for cue in cues.split(" | ")], spelt))
    return families
