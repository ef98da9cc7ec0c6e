"""Choose among the columns that hold a value, by the columns that the question names."""

from __future__ import annotations

from nldb.domain.model import Attribute
from nldb.language.annotators.value_hits import CROWDED
from nldb.language.events import dates_of_event
from nldb.language.lifecycles import lifecycle_words
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import closed_words, word_class
from nldb.logic.form import OneOf, Things
from nldb.words.dictionary import frequency
from nldb.words.morphology import degree, is_participle, singular

SOLE = "VALUE:sole"
_NEAR = 2  # words between a column and its value: "risk is not low"
_LONGEST_CODE = 3
_EVERYDAY = 4.7  # Zipf frequency
_EVERYDAY_AMONG_MANY = 4.25
_AFTER_A_CODE = ("", ".", "?", ",", "and", "or")


def heeding_columns(senses: list[Sense], words: list[Word]) -> list[Sense]:
    columns = [s for s in senses if s.terminal == "ATTRIBUTE" and s.strength >= 0.85]
    whole = [s for s in columns if not any(_is_inside(s, other) for other in columns)]
    values = [s for s in senses if s.terminal == "VALUE" and isinstance(s.target, Attribute)]
    named = [v for v in values if any(_is_beside(column, v, words) for column in whole)]

    def is_outdone(value: Sense) -> bool:
        """Whether a column of the same table that is named beside it holds it too."""
        return not any(value is other for other in named) and any(
            (other.start, other.end) == (value.start, value.end)
            and other.strength >= value.strength
            and getattr(other.target, "entity", None) is getattr(value.target, "entity", None)
            for other in named
        )

    def is_mere_word(value: Sense) -> bool:
        following = words[value.end].text if value.end < len(words) else ""
        is_given = following in _AFTER_A_CODE and any(value is other for other in named)
        return _looks_like_code(value, words) and not (is_given or value.gloss)

    tables = {(s.start, s.end) for s in senses if s.terminal == "ENTITY" and s.strength >= 0.5}

    def is_table(value: Sense) -> bool:
        """ "Companies" are the accounts, and not those whose tier is a synonym, "Enterprise"."""
        return "VALUE:match=listed" in value.features and (value.start, value.end) in tables

    dropped = {id(v) for v in values if is_outdone(v) or is_mere_word(v) or is_table(v)}
    dropped |= {id(value) for value in values if _is_event(value, senses, words)}
    answered = {value.target for value in values if value.strength >= 0.85}
    # "Very rude" says which of the answers that begin with "Yes" is meant.
    return [
        sense
        for sense in senses
        if id(sense) not in dropped and not (sense.terminal == "FLAG" and sense.target in answered)
    ]


def note_sole_senses(senses: list[Sense], words: list[Word]) -> None:
    """Part of a value is the likelier for being all that the database says of the word."""
    firm = [s for s in senses if s.strength >= (0.85 if s.terminal == "VALUE" else 0.6)]
    taken = {index for sense in firm for index in range(sense.start, sense.end)}
    for sense in senses:
        span, column = range(sense.start, sense.end), sense.target
        if sense.terminal != "VALUE" or not isinstance(column, Attribute) or sense.is_guess:
            continue
        telling = [word for word in words[sense.start : sense.end] if not word.is_glue]
        is_synonym = "VALUE:match=listed" in sense.features
        if is_synonym or not taken.isdisjoint(span) or all(map(_has_other_work, telling)):
            continue
        # Among many values, most everyday words are part of one.
        is_crowded = column.distinct_count > CROWDED
        bound = _EVERYDAY_AMONG_MANY if is_crowded else _EVERYDAY
        is_rare = len(telling) > 1 or frequency(singular(telling[0].text)) < bound
        if is_rare or not is_crowded:
            sense.features += (SOLE, f"{SOLE}&{sense.tag}&rare={is_rare}")


def _is_event(value: Sense, senses: list[Sense], words: list[Word]) -> bool:
    """What "was opened" need not be open now, and "when was it placed" asks for no status."""
    verb = words[value.start]
    if value.end - value.start > 1 or not is_participle(verb.text) or verb.token.quoted:
        return False
    dates = dates_of_event(verb, [s for s in senses if s.start == value.start])
    if value.strength < 1 and any(not date.has_missing for date in dates):
        return _stored(value) == verb.lemmas[0]
    said = [word.text for word in words if word.text.isalnum()]
    asks_when = said[:2] == ["when", "was"] or (said[1:3] in (["day", "was"], ["date", "was"]))
    is_first_step = not lifecycle_words("beginning").isdisjoint(verb.lemmas)
    return asks_when and said[-1] == verb.text and (is_first_step or bool(dates))


def _stored(value: Sense) -> str:
    match value.meaning:
        case Has(Things(where=(OneOf(_, options),))):
            return str(options[0]).strip().lower()
    return ""


def _has_other_work(word: Word) -> bool:
    is_time = singular(word.text) in word_class("of_time")
    return is_time or word.part in ("verb", "adverb") or bool(degree(word.text))


def _is_inside(one: Sense, other: Sense) -> bool:
    is_longer = other.end - other.start > one.end - one.start
    return is_longer and other.start <= one.start and one.end <= other.end


def _is_beside(column: Sense, value: Sense, words: list[Word]) -> bool:
    if column.target is not value.target:
        return False
    between = words[column.end : value.start]
    follows = column.end <= value.start and len(between) <= _NEAR
    is_parted = any(word.text in ("and", "or", ",", "of") for word in between)
    return (follows and not is_parted) or value.end == column.start


def _looks_like_code(value: Sense, words: list[Word]) -> bool:
    """Whether "in", "is" or "a" is taken for a code that is stored in capitals."""
    word = words[value.start]
    match value.meaning:
        case Has(Things(where=(OneOf(_, options),))) if value.end - value.start == 1:
            is_code = all(str(o).isupper() and len(str(o)) <= _LONGEST_CODE for o in options)
            text = word.token.text
            is_plain = text.islower() or (not value.start and text.istitle()) or text == "I"
            is_everyday = word.weight is not Weight.CONTENT or word.text in closed_words()
            is_noun = bool(value.start) and words[value.start - 1].text == "the"  # "the us"
            return is_code and is_plain and is_everyday and not (is_noun or word.token.quoted)
    return False
