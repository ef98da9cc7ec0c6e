"""A participle before a time is an event with its own date: "returned in March" is no status."""

from __future__ import annotations

from functools import lru_cache

from nldb.domain.model import Attribute, Entity, Kind, Words
from nldb.language.annotators.event_dates import date_words
from nldb.language.lifecycles import beginning_of, is_called, lifecycle_words, qualifier
from nldb.language.senses import Sense, Word, entity_of
from nldb.words.kinship import Relation, relatives
from nldb.words.morphology import is_participle, lemmas

_TIMES = ("DATE", "BY_PERIOD")
_JOINERS = ("and", "or", ",")


def without_dated_states(named: list[Sense], closed: list[Sense], words: list[Word]) -> list[Sense]:
    """A row leaves a state, but keeps the date on which it entered it. So the date is meant."""
    columns = {s.target for s in named if s.terminal == "ATTRIBUTE" and s.strength >= 0.85}

    def is_event(state: Sense) -> bool:
        if state.terminal != "VALUE" or not state.target or state.target in columns:
            return False
        # The "in" of "booked in May" is that of the time, though "booked in" may be a status.
        rest = [word.text for word in words[state.start + 1 : state.end]]
        if rest not in ([], ["in"]) or (state.start and words[state.start - 1].text in _JOINERS):
            return False
        dates = timed_event(state.start, words, named + closed)
        holder = entity_of(state.target)
        is_listed = holder.words[-1] in lifecycle_words("status")
        return any(is_listed or date.entity is holder for date in dates)

    return [sense for sense in named if not is_event(sense)]


def timed_event(index: int, words: list[Word], senses: list[Sense]) -> list[Attribute]:
    """The dates that a word stands for, if it is an event and a time follows it."""
    dates = dates_of_event(words[index], [sense for sense in senses if sense.start == index])
    return dates if dates and is_timed(index + 1, words, senses) else []


def is_timed(after: int, words: list[Word], senses: list[Sense]) -> bool:
    """Whether a time comes next."""
    times = {s.start for s in senses if s.terminal in _TIMES or s.tag == "period"}
    times |= {s.start for s in senses if s.terminal == "COMPARATOR" and s.end in times}
    while after < len(words) and after not in times and words[after].is_glue:
        after += 1
    return after in times


def dates_of_event(word: Word, senses: list[Sense]) -> list[Attribute]:
    """Among a participle's senses, the dates that are named after its verb."""
    return [
        date
        for date in (sense.target for sense in senses)
        if isinstance(date, Attribute) and date.kind is Kind.DATE and is_participle(word.text)
        if any(_is_of_verb(part, word) for part in date.words)
    ]


def _is_of_verb(part: str, verb: Word) -> bool:
    """As "booking" and "booked" are of "book"."""
    return any(form in verb.lemmas for form in (*lemmas(part), part.removesuffix("ing")))


def dates_of_state(sense: Sense, words: list[Word]) -> list[Attribute]:
    """The dates on which rows came to be as a sense says: won, cancelled, paid so much."""
    dates = _dates_of_sense(sense, words)
    return [] if dates and _is_denied(sense, words) else dates


def dates_not_reached(sense: Sense, words: list[Word]) -> list[Attribute]:
    """What is unpaid has no date of payment."""
    dates = _dates_of_sense(sense, words)
    return dates if dates and _is_denied(sense, words) else []


def _is_denied(sense: Sense, words: list[Word]) -> bool:
    said = (word.text for word in words[: sense.end - 1])
    return [text for text in said if text not in ("been", "yet")][-1:] in (
        ["not"],
        ["n't"],
        ["never"],
    )


def _dates_of_sense(sense: Sense, words: list[Word]) -> list[Attribute]:
    column = sense.target
    if not isinstance(column, Attribute) or column.is_temporal or sense.strength < 0.7:
        return []
    said = tuple(word.text for word in words[sense.start : sense.end])
    return dates_of_verbs(column.entity, (*said * (sense.tag != "name"), *column.words))


@lru_cache(maxsize=2048)
def dates_of_verbs(entity: Entity, said: Words) -> list[Attribute]:
    verbs = {
        verb
        for word in said
        if is_participle(word) or word.endswith(("ing", "tion", "tions"))
        for form in lemmas(word)
        for verb in (form, *(w for w, how in relatives(form).items() if how is Relation.DERIVED))
    }
    if not verbs:
        return []
    beginning = beginning_of(entity)
    dates = [a for a in entity.attributes if a.kind is Kind.DATE and not a.is_audit]
    dates = [date for date in dates if date is not beginning]
    akin = frozenset(word for verb in verbs for word in date_words().get(verb, ()))
    named = [date for date in dates if is_called(date, frozenset(verbs))]
    return (named or [d for d in dates if is_called(d, akin) and not qualifier(d, akin)])[:1]


def state_dates(senses: list[Sense]) -> frozenset[Attribute]:
    """The dates of the states that a question speaks of, but for those that just qualify a noun."""
    nouns = {sense.start for sense in senses if sense.terminal == "ENTITY"}
    return frozenset(d for s in senses if s.end not in nouns for d in s.entered_on)
