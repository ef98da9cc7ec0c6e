"""Words that their neighbours mark as part of one construction, and of nothing else."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Entity
from nldb.language.annotators.anniversaries import anniversary_senses, every_year
from nldb.language.annotators.comparing import comparing_senses
from nldb.language.annotators.coverage import coverage_senses
from nldb.language.annotators.cut_words import cut_senses
from nldb.language.annotators.deadlines import deadline_senses
from nldb.language.annotators.debts import debt_senses
from nldb.language.annotators.dimensions import dimension_senses, without_other_figures
from nldb.language.annotators.horizons import horizon_senses
from nldb.language.annotators.last_doers import last_doer_senses
from nldb.language.annotators.levels import level_senses
from nldb.language.annotators.money import price_senses
from nldb.language.annotators.quantifiers import quantifier_senses
from nldb.language.annotators.repeaters import repeater_senses
from nldb.language.annotators.roles import with_roles
from nldb.language.annotators.states import state_senses
from nldb.language.annotators.taxed_sums import taxed_sum_senses
from nldb.language.lexicon import Lexicon
from nldb.language.marks import MARKED, Marks, marked
from nldb.language.meanings import Role
from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.logic.form import Arithmetic
from nldb.words.dictionary import names_person
from nldb.words.morphology import is_participle, is_plural, singular

_OF_STATES = (state_senses, deadline_senses, debt_senses)


def with_constructions(
    words: list[Word],
    named: list[Sense],
    closed: list[Sense],
    near: list[Entity],
    lexicon: Lexicon,
    today: dt.date,
) -> tuple[list[Sense], list[Sense]]:
    """The senses that name things and those that do not, less the ones that are displaced."""
    marks = Marks(words, named + closed)
    states = [sense for find in _OF_STATES for sense in find(marks, near, lexicon, today)]
    states += [*anniversary_senses(marks, near), *level_senses(marks, lexicon)]
    states += [*dimension_senses(marks, near), *price_senses(marks, lexicon)]
    states += taxed_sum_senses(marks, near)
    states += repeater_senses(marks, lexicon)
    found = [*quantifier_senses(marks), *cut_senses(marks), *horizon_senses(marks, today)]
    found += [*_contrasts(marks), *comparing_senses(marks), *last_doer_senses(marks)]
    found += coverage_senses(marks, near)
    found += _unknown_stock(Marks(words, named + states))
    taken = {i for s in states + found if MARKED in s.features for i in range(s.start, s.end)}

    def stays(sense: Sense) -> bool:
        is_stored = sense.terminal in ("VALUE", "FLAG") and sense.strength >= 0.85
        return is_stored or taken.isdisjoint(range(sense.start, sense.end))

    named = [_in_voice(sense, marks) for sense in named if stays(sense)]
    named = with_roles(without_other_figures(named, states), marks, near, lexicon)
    acting = {
        s.start for s in named if s.tag == "role-subject" and is_participle(marks.text(s.start))
    }
    named = [s for s in named if s.tag != "reference-as-thing" or s.start not in acting]
    named = [
        sense for sense in named if not (_is_list_price(sense, marks) or _is_count(sense, marks))
    ]
    closed = list(filter(stays, closed))
    return _with_periods_of_dates(named, marks) + states, every_year(closed + found, marks, today)


def _with_periods_of_dates(named: list[Sense], marks: Marks) -> list[Sense]:
    """ "Month of launch date" is a period of that date, and of no other."""
    whole = [
        replace(period, end=date.end, strength=1.0, features=("implied:period&of-column",))
        for period in named
        if period.tag == "period" and marks.text(period.end) == "of"
        for date in marks.starting(
            period.end + 1 + (marks.text(period.end + 1) == "the"), "ATTRIBUTE"
        )
        if date.target is period.target and date.strength == 1
    ]
    starts = {sense.start for sense in whole}
    return [s for s in named if s.tag != "period" or s.start not in starts] + whole


def _unknown_stock(marks: Marks) -> Iterator[Sense]:
    """Where nothing says what is held, to be "in stock" is more than to be a product."""
    for index, text in enumerate(marks.said):
        if text == "stock" and marks.text(index - 1) == "in" and "many" in marks.said:
            senses = [s for s in marks.senses if s.start <= index < s.end and s.target]
            if all(sense.strength < 0.7 and sense.terminal != "FLAG" for sense in senses):
                yield marked(index, index + 1, "_UNKNOWN", "stock")


def _contrasts(marks: Marks) -> Iterator[Sense]:
    """After "compare", a plain "and" sets two dates or two values against each other."""
    opening = min(
        (s.end for s in marks.senses if s.terminal == "_COMPARE"), default=len(marks.said)
    )
    for index in range(opening, len(marks.said)):
        if marks.text(index) in ("and", "with", "to"):
            after = index + 1 + (marks.text(index + 1) in ("in", "the"))
            before = {s.target for s in marks.ending(index, "DATE", "VALUE")}
            if before & {s.target for s in marks.starting(after, "DATE", "VALUE")}:
                yield marked(index, index + 1, "_VERSUS", "vs")


def _in_voice(sense: Sense, marks: Marks) -> Sense:
    """Whoever has coached someone is the coach."""
    role, verb = sense.meaning, marks.text(sense.start)
    if not isinstance(role, Role) or role.voice != "noun" or not is_participle(verb):
        return sense
    before = sense.start - 1 - (marks.text(sense.start - 1) in ("not", "never", "ever"))
    names = marks.ending(before + 1, "VALUE")
    before = min((name.start - 1 for name in names if name.tag == "name"), default=before)
    has_subject = marks.text(before) in ("who", "that", "have", "has", "had")
    is_passive = marks.text(sense.end) in ("by", "to")
    has_object = marks.text(sense.end) in ("a", "an", "the") or any(
        name.tag == "name" for name in marks.starting(sense.end, "VALUE")
    )
    if (
        (has_subject or has_object)
        and not is_passive
        and any(map(names_person, role.link.role[-1:]))
    ):
        acting = replace(sense, meaning=Role(role.link, "subject"), tag="role-subject")
        return (
            replace(acting, features=(*sense.features, MARKED))
            if sense.strength >= 0.7 and has_object
            else acting
        )
    return sense


def _is_list_price(sense: Sense, marks: Marks) -> bool:
    """ "Revenue" is no price, where lines say how many were sold at it."""
    if sense.strength >= 0.8 or "price" not in getattr(sense.target, "words", ()):
        return False
    rivals = marks.starting(sense.start, "ATTRIBUTE", strength=0)
    is_sold = any(
        s.tag == "takings" and type(getattr(s.meaning, "value", None)) is Arithmetic for s in rivals
    )
    return is_sold and singular(marks.text(sense.start)) in word_class("sums")


def _is_count(sense: Sense, marks: Marks) -> bool:
    """The 3 of "the 3 crews with the most wins" is no stored value."""
    if (
        sense.terminal != "VALUE"
        or not marks.starting(sense.start, "NUMBER")
        or sense.end > sense.start + 1
    ):
        return False
    if any(number.tag == "year" for number in marks.starting(sense.start, "NUMBER")):
        return False
    if marks.is_cue(sense.start - 1, "ranking"):
        return True
    is_ranked = any(s.terminal == "SUPERLATIVE" and s.start >= sense.end for s in marks.senses)
    return is_ranked and marks.text(sense.start - 1) == "the" and is_plural(marks.text(sense.end))
