"""Ranges of values that come in an order: "medium or higher", "worse than fair"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from nldb.domain.model import Attribute, Grades
from nldb.domain.text import fold
from nldb.language.annotators.value_cores import short_lists
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import phrase_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Field, OneOf, Things

_LEADS = ("from", "above", "up to", "below", "better", "worse")
_TAILS = ("and up", "and down", "and better", "and worse")
_ENDS = ("top", "bottom", "best", "worst")
_FEATURES = ("VALUE:match=exact", "VALUE:graded", BY_RULE)
_LONGEST_LEAD = 3  # words


def with_grades(words: list[Word], named: list[Sense], lexicon: Lexicon) -> list[Sense]:
    marks = Marks(words, named)
    senses = []
    for sense in named:
        scale = _scales(lexicon).get(sense.target) if sense.terminal == "VALUE" else None
        senses += (scale and list(_ranges(sense, scale, marks, lexicon))) or [sense]
    ends = list(_ends(marks, lexicon))
    inside = {index for sense in ends for index in range(sense.start, sense.end)}
    return [s for s in senses if s.terminal != "VALUE" or s.start not in inside] + ends


def _ends(marks: Marks, lexicon: Lexicon) -> Iterator[Sense]:
    """ "The highest priority" is the top of the scale, and neither High nor the last by name."""
    if not cue_phrases("grouping").isdisjoint(marks.said) or marks.said[:2] == ["what", "is"]:
        return  # each group has a highest of its own
    for start in range(len(marks.said)):
        for way in _ENDS:
            end = marks.end_of(start, _phrases(way))
            if not end or marks.starting(start, "VALUE", strength=1):
                continue
            named = {s.target: s.end for s in marks.starting(end, "ATTRIBUTE")}
            for column, scale in _scales(lexicon).items():
                is_harm = scale.sort == "harm"
                if isinstance(column, Attribute) and column in named and scale.sort != "rank":
                    is_top = way in ("top", "worst" if is_harm else "best")
                    rung = (max if is_top else min)(scale.rungs.values())
                    meant = [text for text, other in scale.rungs.items() if other == rung]
                    features = (*_FEATURES, MARKED)
                    meaning, last = _holding(column, meant, lexicon), named[column]
                    yield Sense(start, last, "VALUE", meaning, "value", features, column, 0.9)


def _holding(column: Attribute, meant: list[str], lexicon: Lexicon) -> Has:
    hits = (hit for found in lexicon.values.exact(meant).values() for hit in found)
    options = tuple(text for hit in hits if hit.attribute is column for text in hit.stored)
    return Has(Things(column.entity, (OneOf(Field(column), options),)))


def _ranges(value: Sense, scale: Grades, marks: Marks, lexicon: Lexicon) -> Iterator[Sense]:
    """Where a noun parts the value from "and above", each of the two says the whole range."""
    match value.meaning:
        case Has(Things(where=(OneOf(Field(column), (stored, *_)),))):
            rung = scale.rungs.get(fold(str(stored)))
        case _:
            return
    way, spans = _wording(value, marks)
    if rung is None or not way:
        return
    is_rising = way in ("from", "above", "and up")
    if way.endswith(("better", "worse")):
        is_rising = way.endswith("worse") == (scale.sort == "harm")
    is_inclusive = way in ("from", "up to", *_TAILS)
    meant = [
        text
        for text, other in sorted(scale.rungs.items(), key=lambda pair: pair[1])
        if (is_inclusive if other == rung else (other > rung) == is_rising)
    ]
    features = (*_FEATURES, *[MARKED] * (len(spans) == 1))
    for start, end in spans if meant else ():
        meaning = _holding(column, meant, lexicon)
        ranged = replace(value, start=start, end=end, meaning=meaning, features=features)
        yield replace(ranged, tag="value", strength=max(value.strength, 0.9))


def _wording(value: Sense, marks: Marks) -> tuple[str, list[tuple[int, int]]]:
    def past(place: int, terminal: str) -> list[int]:
        nouns = marks.starting(place, terminal, strength=0.55)
        return [s.end for s in nouns if terminal == "ENTITY" or s.target is value.target]

    own = [value.end, *past(value.end, "ATTRIBUTE")]
    for place in (*own, *(end for start in own for end in past(start, "ENTITY"))):
        for way in _TAILS:
            if (end := marks.end_of(place, _phrases(way))) and marks.text(end) != "than":
                parted = [(value.start, value.end), (place, end)]
                return way, [(value.start, end)] if place in own else parted
    last = value.start - (marks.text(value.start - 1) in ("a", "an"))
    for start in range(max(last - _LONGEST_LEAD, 0), last):
        for way in _LEADS:
            if " ".join(marks.said[start:last]) in _phrases(way):
                return way, [(start, value.end)]
    return "", []


@lru_cache(maxsize=16)
def _scales(lexicon: Lexicon) -> dict[object, Grades]:
    """The columns whose values are all of one scale, with those values folded."""
    return {
        column: Grades(grades.sort, {fold(value): rung for value, rung in grades.rungs.items()})
        for column, _ in short_lists(lexicon)
        if (grades := column.grades)
    }


def _phrases(name: str) -> frozenset[str]:
    return phrase_class("grades.txt", name)
