"""Senses that a question implies without naming them: who, when, how long, by month."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.shapes.parties import is_party
from nldb.language.annotators.dimensions import is_plain_length
from nldb.language.annotators.money import pay_senses, stock_senses, trade_senses
from nldb.language.annotators.spans import span_senses
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import is_called, lifecycle_words
from nldb.language.meanings import Has, Role
from nldb.language.measures import (
    in_unit,
    measures_in,
    scale_attributes,
    sort_of,
)
from nldb.language.senses import Sense, Word, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.language.wording import is_for_each
from nldb.logic.form import (
    Condition,
    Elapsed,
    Field,
    Grain,
    IsTrue,
    Literal,
    Not,
    Period,
    Present,
    Thing,
    Things,
    Value,
)
from nldb.words.dictionary import can_be, names_person
from nldb.words.kinship import Relation, relatives
from nldb.words.morphology import is_participle, lemmas, singular
from nldb.words.units import CALENDAR_PERIODS, Unit


def implied_senses(
    words: list[Word], found: list[Sense], entities: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    """`entities` are those near enough to the question to be worth trying."""
    for index, word in enumerate(words):
        if not word.token.quoted:
            yield from _asked_for(index, words, entities, today)
            yield from trade_senses(index, words, lexicon)
            yield from _ways(index, word, entities, lexicon)
            yield from pay_senses(index, word, entities)
            yield from stock_senses(index, words, entities, lexicon)
            yield from _opposite_flags(index, word, entities, lexicon)
    yield from span_senses(words, entities, today)
    grains = [range(s.start, s.end) for s in found if s.terminal == "GRAIN"]
    for sense in found:
        if any(sense.start in span and sense.end - sense.start < len(span) for span in grains):
            continue  # "day of the week" is neither a day nor a week
        if (
            sense.terminal == "PERIODIC"
            and words[sense.end : sense.end + 1]
            and words[sense.end].text == "ones"
        ):
            continue
        if isinstance(sense.meaning, Grain) and sense.terminal in ("GRAIN", "PERIODIC"):
            yield from _periods(sense, sense.meaning, entities, lexicon)
        elif isinstance(sense.meaning, Unit):
            for attribute in attributes_of(entities):
                is_named = singular(words[sense.start].text) in lexicon.words_of[attribute]
                if not is_named and _asks_for_unit(words, sense.start, attribute, sense.meaning):
                    value = in_unit(Field(attribute), attribute, sense.meaning)
                    yield implied_term(sense.start, sense.end, attribute, value, "unit", "measure")


def _asks_for_unit(words: list[Word], index: int, attribute: Attribute, unit: Unit) -> bool:
    """ "Hours of jazz" is a length in another unit; "sales by year" is not."""
    if not measures_in(attribute, unit) or (index and words[index - 1].part == "number"):
        return False
    is_converted = unit.name != attribute.unit and unit.dimension == "time"
    if is_converted and any(map(is_participle, attribute.words)):
        return False  # "days lost" are not just any time
    is_calendar = unit.name in CALENDAR_PERIODS
    is_plain = is_plain_length(attribute) or not is_converted
    return not is_calendar or (is_plain and index > 0 and words[index - 1].text == "many")


def _asked_for(
    index: int, words: list[Word], entities: list[Entity], today: dt.date
) -> Iterator[Sense]:
    text, end = words[index].text, index + 1
    following = words[end].text if end < len(words) else ""
    opens = "opening" if all(w.is_glue or not w.text.isalpha() for w in words[:index]) else "later"
    if text == "whose" and opens == "later" and words[index - 1].part == "noun":
        return  # it is the noun before it that has what follows
    if text in (
        "who",
        "whom",
        "whose",
        "people",
        "person",
        "anyone",
        "someone",
        "everyone",
        "everybody",
    ):
        how = f"who-{opens}" if text.startswith("who") else "people"
        for entity in entities:
            if entity.is_person or (how == "who-opening" and entity.labels):
                features = (f"implied:{how}", f"implied:{how}&person={is_party(entity)}")
                yield Sense(index, end, "ENTITY", Things(entity), "who", features, entity, 0.3)
        for attribute in attributes_of(entities if how == "who-opening" else []):
            if not attribute.is_numeric and names_person(singular(attribute.words[-1])):
                yield implied_term(index, end, attribute, Field(attribute), "who", "who")
    elif text == "what" and opens == "opening" and _asks_for_things(words[end:]):
        for entity in entities:
            if not entity.is_junction:
                features = ("implied:what", f"implied:what&person={entity.is_person}")
                yield Sense(index, end, "ENTITY", Things(entity), "what", features, entity, 0.3)
    elif text == "number" and index and words[index - 1].text in ("his", "her", "'s", "their"):
        for attribute in attributes_of(entities):
            if "phone" in attribute.words or "mobile" in attribute.words:
                yield implied_term(index, end, attribute, Field(attribute), "phone", "identifier")
    elif text == "when":
        for attribute in attributes_of(entities):
            if attribute.is_temporal:
                default = f"default={attribute is attribute.entity.default_date}"
                yield implied_term(
                    index, end, attribute, Field(attribute), "when", "when", default, opens
                )
    elif text == "where" and opens == "opening":
        for attribute in attributes_of(entities):
            if not attribute.is_numeric and word_class("place").intersection(attribute.words):
                yield implied_term(index, end, attribute, Field(attribute), "where", "where")
    elif text == "how" and can_be(following, "adjective") and following not in ("many", "much"):
        for entity in entities:
            for attribute, place, _ in scale_attributes(following, entity):
                if not attribute.is_temporal and (following != "old" or "age" in attribute.words):
                    rank = f"rank={min(place, 2)}"
                    yield implied_term(
                        index, end + 1, attribute, Field(attribute), "how", "measure", rank
                    )
        if following == "old":
            yield from _ages(index, end + 1, entities, today)
    elif singular(text) == "age" or text == "aged":
        yield from _ages(index, end, entities, today)
    elif singular(text) in ("name", "title") and words[index - 1].text not in ("first", "last"):
        start = index - 1 if index and words[index - 1].text == "full" else index
        for entity in entities:
            named = any(singular(text) in label.words for label in entity.labels)
            if len(entity.labels) > 1 or not named:
                notes = (f"labels={len(entity.labels)}", f"{singular(text)}&{end - start}")
                yield implied_term(start, end, entity, Thing(entity), "name", "label", *notes)
    elif singular(text) in ("id", "identifier", "code"):
        for entity in entities:
            if len(entity.key) == 1 and singular(text) not in entity.key[0].words:
                yield implied_term(
                    index, end, entity.key[0], Field(entity.key[0]), "id", "identifier"
                )
    elif text in ("from", "to"):
        for attribute in attributes_of(entities):
            if not attribute.is_temporal and word_class(text).intersection(attribute.words):
                yield implied_term(index, end, attribute, Field(attribute), "way", "way")


def _state(index: int, attribute: Attribute, *conditions: Condition) -> Sense:
    meaning = Has(Things(attribute.entity, conditions))
    return Sense(index, index + 1, "FLAG", meaning, "flag", ("implied:state",), attribute, 0.8)


def _asks_for_things(rest: list[Word]) -> bool:
    """ "What is on the list", "what did she buy"."""
    said = [word.text for word in rest[:2]]
    if len(said) == 2 and can_be(said[0], "verb") and said[0].endswith("s") and not rest[0].is_glue:
        # "What sells best" has a verb where "what sizes are there" has a noun.
        is_graded = said[1] in ("most", "best", "least", "worst", "the", "fastest")
        return is_graded or (said[0] in ("gets", "needs") and can_be(said[1], "verb"))
    return said[:1] in (["does"], ["did"], ["do"], ["has"], ["have"], ["else"]) or (
        len(said) == 2
        and said[0] in ("is", "'s", "was")
        and (said[1] in ("on", "in") or not rest[1].is_glue)
    )


def _ages(start: int, end: int, entities: list[Entity], today: dt.date) -> Iterator[Sense]:
    for attribute in attributes_of(entities):
        if attribute.is_temporal and _starts_age(attribute):
            age = Elapsed("year", Field(attribute), Literal(today))
            yield implied_term(start, end, attribute, age, "age", "measure")


def _starts_age(date: Attribute) -> bool:
    """A date of birth does. So does a year of birth or of making, where nothing else tells."""
    births, entity = word_class("birth"), date.entity
    if date.kind is Kind.DATE and births.intersection(date.words):
        return True
    is_told = any(
        "age" in a.words or (a.kind is Kind.DATE and births.intersection(a.words))
        for a in entity.attributes
    )
    return not is_told and is_called(
        date, births if entity.is_person else births | word_class("making")
    )


def _opposite_flags(
    index: int, word: Word, entities: list[Entity], lexicon: Lexicon
) -> Iterator[Sense]:
    """What failed is what is not marked as passed."""
    if word.is_glue or lexicon.knows(word.text):
        return
    if word.text != word.lemmas[0] and word.lemmas[0] in lifecycle_words("beginning"):
        return  # what was opened may have been closed since
    opposites = {w for w, how in relatives(word.lemmas[0]).items() if how is Relation.OPPOSITE}
    for flag in attributes_of(entities) if opposites else ():
        said = [w for w in lexicon.words_of[flag] if w not in ("flag", "yn", *flag.entity.words)]
        if flag.kind is Kind.FLAG and len(said) == 1 and opposites & {said[0], *lemmas(said[0])}:
            known = [Present(Field(flag))] * flag.has_missing
            yield _state(index, flag, Not(IsTrue(Field(flag))), *known)


def _periods(
    sense: Sense, grain: Grain, entities: list[Entity], lexicon: Lexicon
) -> Iterator[Sense]:
    for attribute in attributes_of(entities):
        if attribute.kind is Kind.DATE and (grain is not Grain.HOUR or attribute.has_time):
            value: Value = Period(Field(attribute), grain)
        elif attribute.kind is Kind.YEAR and grain in (Grain.YEAR, Grain.DECADE):
            value = Field(attribute) if grain is Grain.YEAR else Period(Field(attribute), grain)
        else:
            continue
        notes = (
            sort_of(attribute.entity, lexicon),
            f"default={attribute is attribute.entity.default_date}",
            f"word={'date' if sense.tag.startswith('date') else 'grain'}",
            f"words={min(sense.end - sense.start, 2)}",
        )
        period = implied_term(sense.start, sense.end, attribute, value, "period", "period", *notes)
        period.terminal = "ATTRIBUTE" if sense.terminal == "GRAIN" else "BY_PERIOD"
        yield period


def without_loose_periods(senses: list[Sense], words: list[Word]) -> list[Sense]:
    """In "per year" a year is a period, and neither a school grade nor a column of years served."""
    periods = {
        (s.start, s.end)
        for s in senses
        if s.tag == "period" and s.start
        if is_for_each(words, s.start) or words[s.start - 1].text in ("what", "which")
    }
    return [
        s
        for s in senses
        if s.tag == "period" or s.strength >= 0.8 or (s.start, s.end) not in periods
    ]


def _ways(index: int, word: Word, entities: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    """Roles that "from" and "to" name, or "sent" and "received"."""
    forms = {word.text, *word.lemmas}
    if word.text in ("from", "to"):
        for link in lexicon.domain.links:
            if link.child in entities and word_class(word.text).intersection(link.role):
                yield Sense(
                    index,
                    index + 1,
                    "ROLE",
                    Role(link, "object"),
                    "way",
                    ("implied:way-role",),
                    link,
                    0.5,
                )
    for way, verbs in (("from", "sending"), ("to", "receiving")):
        for link in lexicon.domain.links if forms & word_class(verbs) else ():
            if link.child in entities and word_class(way).intersection(link.role):
                features = ("implied:way-verb",)
                yield Sense(index, index + 1, "ROLE", Role(link), "role-noun", features, link, 0.7)
