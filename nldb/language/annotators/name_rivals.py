"""Where the same words match several names of the schema, which of them stand."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Tier
from nldb.language.lexicon import STRENGTH
from nldb.language.measures import is_trade
from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.words.morphology import is_participle, is_plural

_LOOSE_MATCHES = {f"name:match={kind}" for kind, strength in STRENGTH.items() if strength < 0.8}
_UNSAID_TIMES = {f"ATTRIBUTE:missing=generic-{word}" for word in ("date", "time", "number")}


def without_vaguer_kinds(senses: list[Sense]) -> list[Sense]:
    """ "Genre" is a word for a bare `type` only if it is none for a column of lists beside it."""
    loose = [
        (sense, sense.target)
        for sense in senses
        if isinstance(sense.target, Attribute) and "name:match=listed" in sense.features
    ]
    lists = {(s.start, s.end, column.entity) for s, column in loose if column.items}
    vaguer = {
        id(s)
        for s, column in loose
        if column.words == ("type",) and not column.items
        if (s.start, s.end, column.entity) in lists
    }
    return [sense for sense in senses if id(sense) not in vaguer]


def without_needless_guesses(senses: list[Sense]) -> list[Sense]:
    """A guess that scored higher would hide a firm sense with the very same meaning."""
    firm = {(s.start, s.end, s.meaning) for s in senses if s.strength >= 0.85 and not s.is_guess}
    return [s for s in senses if not (s.is_guess and (s.start, s.end, s.meaning) in firm)]


def without_strays(senses: list[Sense], words: list[Word]) -> list[Sense]:
    """ "Customers" are not customer orders, and "located in" names no table of locations."""
    whole = {(s.start, s.end) for s in senses if s.terminal == "ENTITY" and s.strength == 1}

    def is_stray(sense: Sense) -> bool:
        if (sense.start, sense.end) in whole:
            return "ENTITY:missing=head" in sense.features
        word = words[sense.start]
        if "sell" in word.lemmas and isinstance(sense.target, Entity) and sense.strength < 0.8:
            return not (is_trade(sense.target) or sense.target.is_person)
        return is_participle(word.text) and not word_class("being").isdisjoint(word.lemmas)

    tables = {
        (s.start, s.end)
        for s in senses
        if isinstance(s.target, Entity) and s.strength == 1 and s.target.tier is Tier.ORIGINAL
        if "ENTITY:synonym" not in s.features and words[s.end - 1].part != "verb"
    }

    def is_second_best(sense: Sense) -> bool:
        """Where a table is called "stops", they are neither stop times nor end dates."""
        is_partial = any(f.startswith("ENTITY:missing=generic") for f in sense.features)
        is_loose = any(f in _LOOSE_MATCHES for f in sense.features) and sense.terminal != "ROLE"
        return (sense.start, sense.end) in tables and (is_partial or is_loose)

    rows = {
        (s.start, s.end, s.target)
        for s in senses
        if s.terminal == "ENTITY" and s.strength == 1 and is_plural(words[s.end - 1].text)
    }

    def is_their_time(sense: Sense) -> bool:
        """ "Crashes" are not the `crash_time`s of a table that also goes by that name."""
        is_timely = not _UNSAID_TIMES.isdisjoint(sense.features)
        is_timely |= getattr(sense.target, "words", ()) == ("day", "of", "week")  # "top 5 days"
        return is_timely and (sense.start, sense.end, getattr(sense.target, "entity", None)) in rows

    senses = [sense for sense in senses if not (is_second_best(sense) or is_their_time(sense))]
    return [sense for sense in senses if sense.terminal != "ENTITY" or not is_stray(sense)]
