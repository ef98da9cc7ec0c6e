"""Senses that need no database: function words, degrees, numbers, units and dates."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator

from nldb.language.dates import Range, find_dates
from nldb.language.meanings import Comparator, Degree, Quantity, When
from nldb.language.numbers import find_numbers
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import function_phrases
from nldb.words.concepts import scales
from nldb.words.morphology import degree
from nldb.words.units import Unit, unit_named

LONGEST_PHRASE = 5
_CLOCK = re.compile(r"(?<![\d:])(?!00:00)\d\d?:\d\d")
_TRUTHS = ("yes", "no", "true", "false")
_COMPARING = frozenset({"than", "above", "below", "over", "under", "exceeds", "exceed", ">", "<"})
_AVERAGES = frozenset({"average", "avg", "mean", "median"})
_ROLLING = ("the past", "the last", "the next", "the previous", "the coming")
_LEADING = ("with", "that", "which", "who", "whose", "in", "from", "at", "under", "over")
_GRADING = {
    "most": ("SUPERLATIVE", True),
    "least": ("SUPERLATIVE", False),
    "more": ("COMPARATOR", True),
    "less": ("COMPARATOR", False),
}


def function_senses(words: list[Word]) -> Iterator[Sense]:
    phrases = function_phrases()
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1):
            if words[end - 1].token.quoted and words[end - 1].text not in _TRUTHS:
                break
            phrase = " ".join(word.text for word in words[start:end])
            for terminal, meaning in phrases.get(phrase, ()):
                if _is_idle(terminal, words, start, end):
                    continue
                if terminal == "_NOT" and _is_prefix(words, start):
                    yield Sense(start, end, "_UN", None, "un")
                    continue
                features = (f"{terminal}:{phrase}", f"{terminal}:words={min(end - start, 3)}")
                yield Sense(start, end, terminal, meaning, phrase, features)
                if terminal == "_NOT" and (stand_in := left_out_at(words, end)):
                    yield Sense(
                        start, stand_in, terminal, meaning, phrase, (*features, "_NOT:ones")
                    )


def left_out_at(words: list[Word], start: int) -> int | None:
    """Where "the ones" ends in "leave out the ones that ...", as it only leads to the condition."""
    for stand_in in (("the", "ones"), ("those",)):
        end = start + len(stand_in)
        if _says(words, start, *stand_in) and words[end:] and words[end].text in _LEADING:
            return end
    return None


def _is_prefix(words: list[Word], index: int) -> bool:
    """Whether a "not" is the front of a word such as "unpaid"."""
    return any(word.token is words[index].token for word in words[index + 1 : index + 2])


def _is_idle(terminal: str, words: list[Word], start: int, end: int) -> bool:
    """Where the words on either side rule a sense out."""
    before = words[start - 1].text if start else ""
    match terminal:
        case "_OR":
            return before in ("his", "her", "he", "she", "him")
        case "_BY":
            return before in ("sorted", "ordered", "sort", "arranged", "divided", "multiplied")
        case "_ONLY":
            at_edge = all(w.is_glue for w in words[:start]) or all(w.is_glue for w in words[end:])
            return at_edge or before == "not"
        case "_COUNT" if words[start].text == "number" and end - start == 1 and start:
            following = words[end].text if end < len(words) else ""
            return following != "of" and words[start - 1].weight is Weight.CONTENT
        case "_OWN":
            return not _is_compared_with_own(words, start, end)
        case "SUPERLATIVE" if words[start].text == "last":
            return is_lasting(words, start)
        case "COMPARATOR" if words[start].text in ("over", "within"):
            return " ".join(word.text for word in words[end : end + 2]) in _ROLLING
        case "_NOT":
            return end < len(words) and words[end].text == "only"
    return False


def is_lasting(words: list[Word], index: int) -> bool:
    """Whether "last" is the verb, as in "how long does a call last"."""
    said = [word.text for word in words]
    following = said[index + 1] if index + 1 < len(said) else ""
    asks_length = not {"does", "do", "did"}.isdisjoint(said[:index]) and "how" in said[:index]
    ends_clause = following in ("on", "for", "in") or not following.isalnum()
    return asks_length and ends_clause and said[index - 1] != "the"


def _is_compared_with_own(words: list[Word], start: int, end: int) -> bool:
    """As in "above the average for their grade" and "more than their team's average"."""
    said = [word.text for word in words]
    if _COMPARING.isdisjoint(said[:start]):
        return False
    if said[start - 1] in _COMPARING:
        return not _AVERAGES.isdisjoint(said[end : end + 4])
    is_linked = said[start - 1] in ("for", "of", "in", "within", "at", "on", "across", "with")
    return is_linked and not _AVERAGES.isdisjoint(said[max(start - 6, 0) : start])


def degree_senses(words: list[Word], taught: set[str]) -> Iterator[Sense]:
    """Comparatives and superlatives, by ending or with "more" and "most"."""
    for index, word in enumerate(words):
        following = words[index + 1].text if index + 1 < len(words) else ""
        if word.token.quoted:
            continue
        if word.text in ("more", "less", "fewer") and _chooses(words, index):
            yield _choice(index, index + 1, Degree("", word.text == "more"))
        if word.text in _GRADING:
            adjective = following.removesuffix("ly") if not scales(following) else following
            if scales(adjective) or adjective in taught:
                terminal, more = _GRADING[word.text]
                yield _graded(index, index + 2, terminal, Degree(adjective, more))
                if terminal == "COMPARATOR" and _chooses(words, index):
                    yield _choice(index, index + 2, Degree(adjective, more))
        elif (graded := degree(word.text)) and word.text not in ("fewest", "fewer", "lesser"):
            terminal = "SUPERLATIVE" if graded[1].name == "SUPERLATIVE" else "COMPARATOR"
            sense = _graded(index, index + 1, terminal, Degree(graded[0]))
            yield sense
            if terminal == "COMPARATOR" and _chooses(words, index):
                yield _choice(index, index + 1, Degree(graded[0]))
            if terminal == "COMPARATOR" and _says(words, index - 2, "how", "much"):
                gap = Degree(graded[0])
                yield Sense(index - 2, index + 1, "MARGIN", gap, "margin", ("MARGIN",))
            if terminal == "COMPARATOR":
                inclusive = Comparator(Degree(graded[0]), inclusive=True)
                if index and words[index - 1].text in ("or", "and"):
                    yield Sense(index - 1, index + 1, "OR_BEYOND", inclusive, "or", ("OR_BEYOND",))
        elif index and scales(word.text) and word.part == "adjective":
            # "Top 3 expensive rooms", "5 recent orders".
            ranks = (index > 1 and words[index - 2].text == "top") or word.text in ("recent", "new")
            if ranks and (words[index - 1].part == "number" or words[index - 2].text == "top"):
                yield _graded(index, index + 1, "SUPERLATIVE", Degree(word.text))


def _says(words: list[Word], start: int, *phrase: str) -> bool:
    return start >= 0 and tuple(w.text for w in words[start : start + len(phrase)]) == phrase


def _chooses(words: list[Word], index: int) -> bool:
    """ "Which is heavier, A or B": with nothing to compare with, a comparative picks one."""
    said = [word.text for word in words]
    has_figure = any(word.part == "number" for word in words[max(index - 3, 0) : index + 3])
    asks = not {"which", "who"}.isdisjoint(said[:index]) or "or" in said[index:]
    return asks and "than" not in said and said[index - 1] not in ("or", "and") and not has_figure


def _choice(start: int, end: int, graded: Degree) -> Sense:
    sense = _graded(start, end, "SUPERLATIVE", graded)
    sense.tag = sense.tag if graded.adjective else "most"
    sense.features += ("SUPERLATIVE:choice",)
    return sense


def _graded(start: int, end: int, terminal: str, graded: Degree) -> Sense:
    meaning = graded if terminal == "SUPERLATIVE" else Comparator(graded)
    plain = graded.adjective in ("high", "low", "large", "small", "big", "great")
    tag = "plain" if plain else "graded"
    return Sense(start, end, terminal, meaning, tag, (f"{terminal}:{tag}&{end - start}",))


def number_senses(words: list[Word], today: dt.date, fiscal_start: int | None) -> Iterator[Sense]:
    tokens = [word.token._replace(word=word.text) for word in words]
    for span in find_numbers(tokens):
        first = words[span.start]
        look = "digits" if first.part == "number" or span.symbol else first.text
        look = look if look in ("digits", "one", "once", "twice") else "word"
        if span.ordinal:
            yield Sense(span.start, span.end, "ORDINAL", int(span.value), "ordinal", ("ORDINAL",))
            place = Quantity(span.value)
            yield Sense(
                span.start, span.end, "NUMBER", place, "ordinal", ("NUMBER:ordinal",), strength=0.6
            )
            continue
        if isinstance(span.value, int) and 1800 < span.value < 2100 and look == "digits":
            look = "year"
        features = (f"NUMBER:{look}", f"NUMBER:words={min(span.end - span.start, 2)}")
        unit = unit_named(span.symbol) if span.symbol else None
        yield Sense(span.start, span.end, "NUMBER", Quantity(span.value, unit), look, features)
        if not unit and (named := _unit_at(words, span.end)):
            measured = Quantity(span.value, named[1])
            yield Sense(span.start, named[0], "NUMBER", measured, "unit", ("NUMBER:unit",))
            if named[1].name == "pound":
                money = Quantity(span.value, unit_named("£"))
                yield Sense(span.start, named[0], "NUMBER", money, "unit", ("NUMBER:unit",))
    for index, word in enumerate(words):
        if word.token.quoted:
            inner = [token._replace(quoted=False) for token in tokens[index : index + 1]]
            for span in find_numbers(inner):
                quantity = Quantity(span.value)
                yield Sense(index, index + 1, "NUMBER", quantity, "quoted", ("NUMBER:quoted",))
        elif len(word.text) > 1 and not word.is_glue and (named := _unit_at(words, index)):
            end, unit = named
            yield Sense(index, end, "UNIT", unit, "unit", ("UNIT",))
            if _says(words, index - 2, "half", "an") or _says(words, index - 2, "half", "a"):
                yield Sense(index - 2, end, "NUMBER", Quantity(0.5, unit), "unit", ("NUMBER:unit",))
            elif index and words[index - 1].text in ("a", "an"):
                one = Quantity(1, unit)
                yield Sense(index - 1, end, "NUMBER", one, "unit", ("NUMBER:a",), strength=0.6)
    for found in find_dates(tokens, today, fiscal_start):
        when = found.when
        if isinstance(when, Range) and words[found.start - 1].text == "a" and not when.year_stated:
            continue  # "on a Friday" is any Friday
        if not isinstance(when, Range):
            look = "recurring"
        elif found.end - found.start == 1 and words[found.start].text.isdigit():
            look = "year" if 1800 < when.start.year < 2100 else "odd-year"
        elif found.end - found.start == 1 and not when.year_stated:
            look = "bare-glue" if words[found.start].is_glue else "bare"
        else:
            look = "date"
        features = (f"DATE:{look}", f"DATE:words={min(found.end - found.start, 4)}")
        strength = 0.5 if found.ambiguous or look == "bare-glue" else 1.0
        tag = "either-way" if found.ambiguous else look
        meaning = When(when, is_ago=words[found.end - 1].text == "ago")
        # Dates go by whole days, so a time of day makes the reading only a near one.
        timed = any(_CLOCK.search(word.text) for word in words[found.start : found.end])
        yield Sense(
            found.start, found.end, "DATE", meaning, tag, features, None, strength, is_guess=timed
        )


def _unit_at(words: list[Word], start: int) -> tuple[int, Unit] | None:
    """The longest name of a unit that starts at a word, and where it ends."""
    for end in range(min(start + 3, len(words)), start, -1):
        phrase = " ".join(word.text for word in words[start:end])
        if phrase != "in" and (unit := unit_named(phrase)):
            return end, unit
    return None
