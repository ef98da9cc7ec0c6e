"""Whether to answer, ask back or decline, and with which readings."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise, permutations

from nldb.answer import Mark, Status
from nldb.domain.model import Attribute, Kind, Storage
from nldb.domain.values import fold
from nldb.english import refusal
from nldb.language.lattice import Lattice
from nldb.language.lexicon import Lexicon
from nldb.language.pronouns import pronoun_at
from nldb.language.senses import Sense, Weight, Word
from nldb.logic.form import (
    Aggregate,
    Best,
    During,
    Elapsed,
    Field,
    Grain,
    Not,
    OneOf,
    Order,
    Period,
    Present,
    Query,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.values import attribute_of
from nldb.ranking.confidence import Trial, rate
from nldb.ranking.interpreter import Candidate
from nldb.words.dictionary import can_be

OFFERED = 3
ANSWER_FROM = 0.78  # confidence
TRY_BELOW = 0.9  # confidence
OFFER_FROM = 0.01  # share
LIKELY = 0.05  # share


@dataclass
class Decision:
    status: Status
    candidates: list[Candidate]
    reason: str = ""  # why it is declined
    unknown: tuple[Mark, ...] = ()


def decide(
    lattice: Lattice, unrated: list[Candidate], lexicon: Lexicon, trial: Trial | None
) -> Decision:
    """`trial` runs a reading, where that is cheap enough to do for a few."""
    candidates = rate(unrated)
    if not candidates:
        lost = [i for i, word in enumerate(lattice.words) if _is_unknown(word, lattice, i)]
        return _declined(lattice, [], lost, lexicon)
    first = candidates[0]
    if first.unexplained:
        words = [lattice.words[index] for index in first.unexplained]
        marks = _marks(lattice, first.unexplained)
        pronouns = any(pronoun_at(lattice.words, index) for index in first.unexplained)
        if pronouns or any(map(_is_name, words)) or len(marks) > 2:
            return _declined(lattice, candidates, first.unexplained, lexicon)
        others = [c for c in candidates[1:] if c.share >= LIKELY and not c.unexplained]
        return Decision(Status.AMBIGUOUS, [first, *others][:OFFERED], unknown=marks)
    if verb := _command(first):
        return Decision(Status.DECLINED, [], refusal.only_reads(verb))
    if kinds := _listed_together(first):
        return Decision(Status.DECLINED, [], refusal.one_kind_at_a_time(*kinds))
    if column := _unsettled_column(first.core):
        return Decision(Status.DECLINED, [], refusal.unsettled_dates(column))
    if any(sense.tag == "either-way" for sense in first.senses):
        return Decision(Status.AMBIGUOUS, _by_date(candidates))
    rival = _never_happened(first)
    if rival and not (trial and trial(first).covers(trial(rival))):
        return Decision(Status.AMBIGUOUS, [first, rival])
    if trial and (first.confidence < TRY_BELOW or first.is_guess):
        candidates = rate(unrated, trial)
    is_sure = candidates[0].confidence >= ANSWER_FROM and not first.is_guess
    offered = _worth_offering(candidates)[:OFFERED]
    return Decision(Status.ANSWERED if is_sure else Status.AMBIGUOUS, offered)


def _worth_offering(candidates: list[Candidate]) -> list[Candidate]:
    return [candidates[0], *(found for found in candidates[1:] if found.share >= OFFER_FROM)]


def _never_happened(first: Candidate) -> Candidate | None:
    """ "Not shipped" may be any status but that one, delivered too, or no shipping date."""
    for denial in walk(first.core):
        if type(denial) is not Not or type(denial.condition) is not OneOf:
            continue
        state = denial.condition.value
        if type(state) is not Field:
            continue
        said = (s for s in first.senses if s.terminal == "VALUE" and s.target is state.attribute)
        for other in (o for sense in said for o in first.chart.lattice.covering[sense.start]):
            date = other.target
            if other.tag != "date-verb" or other.strength < 0.7 or not isinstance(date, Attribute):
                continue
            if date.entity is state.attribute.entity and date.has_missing:
                undated = Not(Present(Field(date, state.path)))
                return replace(first, core=_swapped(first.core, denial, undated))
    return None


def _swapped(form: Query, old: Not, new: Not) -> Query:
    return rewrite(form, lambda item: new if item == old else item)


def _command(first: Candidate) -> str | None:
    """ "Refund order 44" tells us to do it, where "refunded orders" asks."""
    opening = first.senses[0]
    words = first.chart.lattice.words
    word = words[opening.start]
    leads = all(w.weight is Weight.FILLER for w in words[: opening.start]) and len(first.senses) > 1
    is_bare_verb = word.text == word.lemmas[0] and can_be(word.text, "verb")
    is_state = opening.terminal in ("VALUE", "FLAG", "ROLE") and opening.strength < 0.9
    names_one = any(
        sense.tag == "name" or sense.terminal == "NUMBER" for sense in first.senses[1:3]
    )
    return word.text if leads and is_bare_verb and is_state and names_one else None


def _listed_together(first: Candidate) -> tuple[str, str] | None:
    """ "The emails of clients and staff" is one list from two tables, which no form can say."""
    lattice = first.chart.lattice
    said = [word.text for word in lattice.words]
    named = [s for s in lattice.senses if s.tag == "entity-plural" and s.strength >= 0.75]
    named += [s for s in lattice.senses if s.terminal == "ENTITY" and s.strength == 1]
    for one, other in permutations(named, 2):
        between = [word for word in said[one.end : other.start] if word not in ("the", "our")]
        if between != ["and"] or one.target is other.target or "of" not in said[: one.start]:
            continue
        before = [s for senses in lattice.covering[: one.start] for s in senses]
        columns = [
            {s.start: s.target for s in before if _is_column_of(s, sense.target)}
            for sense in (one, other)
        ]
        shared = [column for start, column in columns[1].items() if start in columns[0]]
        is_paired = not {"they", "their", "that", "which"}.isdisjoint(said[other.end :])
        # The names of two kinds of thing are mostly wanted in pairs: "of ships and captains".
        in_one = any(a in ("one", "single") and b == "list" for a, b in pairwise(said))
        both_people = all(getattr(sense.target, "is_person", False) for sense in (one, other))
        is_name = all(getattr(column, "kind", None) is Kind.LABEL for column in shared)
        if shared and not is_paired and (in_one or both_people or not is_name):
            return " ".join(said[one.start : one.end]), " ".join(said[other.start : other.end])
    return None


def _is_column_of(sense: Sense, entity: object) -> bool:
    is_column = sense.terminal == "ATTRIBUTE" and sense.strength >= 0.7
    return is_column and getattr(sense.target, "entity", None) is entity


def _by_date(candidates: list[Candidate]) -> list[Candidate]:
    """The best reading for each way to take a date such as 03/04/2024."""
    best: dict[tuple[object, ...], Candidate] = {}
    for found in candidates:
        dates = tuple(sense.meaning for sense in found.senses if sense.tag == "either-way")
        if dates:
            best.setdefault(dates, found)
    return list(best.values())[:OFFERED]


def _unsettled_column(form: Query) -> str | None:
    """A column whose day and month cannot be told apart, where the form needs them."""
    for item in walk(form):
        if isinstance(item, During):
            needs = any(day and (day.month, day.day) != (1, 1) for day in (item.start, item.end))
            values = [item.value] * needs
        elif isinstance(item, Period):
            values = [item.value] * (item.grain not in (Grain.YEAR, Grain.DECADE))
        elif isinstance(item, Elapsed):
            values = [item.start, item.end]
        elif isinstance(item, Order | Best) or (
            type(item) is Aggregate and item.function != "count"
        ):
            values = [item.value] if type(item.value) is Field else []
        else:
            continue
        for attribute in map(attribute_of, values):
            if attribute and attribute.storage is Storage.UNSETTLED_DATE:
                return repr(attribute)
    return None


def _is_unknown(word: Word, lattice: Lattice, index: int) -> bool:
    known = any(sense.strength >= 0.5 for sense in lattice.covering[index])
    return (word.weight is Weight.CONTENT and not known) or bool(pronoun_at(lattice.words, index))


def _is_name(word: Word) -> bool:
    is_capital = word.token.start > 0 and word.token.text[:1].isupper()
    return is_capital or word.part in ("name", "quoted")


def _marks(lattice: Lattice, indexes: list[int]) -> tuple[Mark, ...]:
    """Neighbouring words make one mark, and a name takes in the capitalised words beside it."""
    words, marked = lattice.words, set(indexes)
    for index in indexes:
        for side in (index - 1, index + 1):
            if 0 < side < len(words) and _is_name(words[index]) and _is_name(words[side]):
                marked.add(side)
    marks: list[Mark] = []
    for index in sorted(marked):
        start = marks.pop().start if index - 1 in marked else words[index].token.start
        marks.append(Mark(start, words[index].token.end))
    return tuple(marks)


def _declined(
    lattice: Lattice, candidates: list[Candidate], indexes: list[int], lexicon: Lexicon
) -> Decision:
    marks = _marks(lattice, indexes)
    phrases = [lattice.question[mark.start : mark.end].strip("\"'") for mark in marks]
    pronoun = next((i for i in indexes if pronoun_at(lattice.words, i)), None)
    name = next((lattice.words[i].token for i in indexes if _is_name(lattice.words[i])), None)
    if pronoun is not None:
        reason = refusal.no_antecedent(lattice.words[pronoun].text)
    elif name:
        phrase = next(
            p for p, m in zip(phrases, marks, strict=True) if m.start <= name.start < m.end
        )
        nearest = [hit.stored[0].strip() for hit in lexicon.values.nearest(fold(phrase))]
        reason = refusal.not_stored(phrase, list(dict.fromkeys(nearest)))
        if any(fold(value) == fold(phrase) for value in nearest):
            reason = f"I can't tell how {phrase} fits into the question."
    elif phrases:
        reason = f"{refusal.not_understood(phrases)}."
    else:
        reason = "I can't tell what the question asks for in this database."
    return Decision(Status.DECLINED, candidates[:OFFERED], reason, marks)
