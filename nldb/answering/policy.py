"""Whether to answer, ask back or decline, and with which readings."""

from __future__ import annotations

from dataclasses import dataclass

from nldb.answer import Mark, Status
from nldb.answering.vetoes import command, listed_together, never_happened, unsettled_column
from nldb.domain.values.index import fold
from nldb.english import refusal
from nldb.language.lattice import Lattice
from nldb.language.lexicon import Lexicon
from nldb.language.pronouns import pronoun_at
from nldb.language.senses import Weight, Word
from nldb.ranking.candidate import Candidate
from nldb.ranking.confidence import Trial, rate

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
    if verb := command(first):
        return Decision(Status.DECLINED, [], refusal.only_reads(verb))
    if kinds := listed_together(first):
        return Decision(Status.DECLINED, [], refusal.one_kind_at_a_time(*kinds))
    if column := unsettled_column(first.core):
        return Decision(Status.DECLINED, [], refusal.unsettled_dates(column))
    if any(sense.tag == "either-way" for sense in first.senses):
        return Decision(Status.AMBIGUOUS, _by_date(candidates))
    rival = never_happened(first)
    if rival and not (trial and trial(first).covers(trial(rival))):
        return Decision(Status.AMBIGUOUS, [first, rival])
    if trial and (first.confidence < TRY_BELOW or first.is_guess):
        candidates = rate(unrated, trial)
    is_sure = candidates[0].confidence >= ANSWER_FROM and not first.is_guess
    offered = _worth_offering(candidates)[:OFFERED]
    return Decision(Status.ANSWERED if is_sure else Status.AMBIGUOUS, offered)


def _worth_offering(candidates: list[Candidate]) -> list[Candidate]:
    return [candidates[0], *(found for found in candidates[1:] if found.share >= OFFER_FROM)]


def _by_date(candidates: list[Candidate]) -> list[Candidate]:
    """The best reading for each way to take a date such as 03/04/2024."""
    best: dict[tuple[object, ...], Candidate] = {}
    for found in candidates:
        dates = tuple(sense.meaning for sense in found.senses if sense.tag == "either-way")
        if dates:
            best.setdefault(dates, found)
    return list(best.values())[:OFFERED]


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
