"""Whether to answer, ask back or decline, and with which readings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from nldb.answer import Mark, Status
from nldb.answering.contest import LiveContest
from nldb.domain.values.index import fold
from nldb.english import refusal
from nldb.language.lattice import Lattice
from nldb.language.lexicon import Lexicon
from nldb.language.pronouns import pronoun_at
from nldb.language.senses import Weight, Word
from nldb.ranking.candidate import Candidate
from nldb.ranking.confidence import JUDGE_WEIGHT, Models, Ranking, Rating, trained_models
from nldb.ranking.contest import Contest

OFFERED = 3
ANSWER_FROM = 0.8  # confidence
TRY_BELOW = 0.97  # confidence
AS_TYPED = 0.85  # confidence
UNRIVALLED = 0.9  # share
OFFER_FROM = 0.01  # share
LIKELY = 0.05  # share


@dataclass
class Decision:
    status: Status
    candidates: list[Candidate]
    reason: str = ""  # why it is declined
    unknown: tuple[Mark, ...] = ()


class Verdict(NamedTuple):
    ratings: list[Rating]  # likeliest first
    may_answer: bool  # whether the rules allow the first, should it be sure enough

    @property
    def is_answered(self) -> bool:
        return self.may_answer and self.ratings[0].confidence >= ANSWER_FROM


def weigh(contest: Contest, models: Models) -> Verdict:
    """The whole policy, but for its wording. Training and cross-validation call this too."""
    ranking = Ranking(contest, models.calibration[JUDGE_WEIGHT])
    ratings = _heeding_plain_words(contest, ranking.ratings(models, tried=False))
    first = contest.contenders[ratings[0].place]
    if first.unexplained or contest.is_vetoed(ratings[0].place):
        return Verdict(ratings, may_answer=False)
    # The linker can take a word for its opposite, which the judge sees.
    is_guess = first.is_guess or (
        first.rests_on_linker and ranking.judgements.get(ratings[0].place, 0) < 0
    )
    # Nor is it the encoder's place to choose between gross and net sales.
    equals = ranking.equals(ratings[0].place, False, models.weights)
    if contest.may_try and (ratings[0].confidence < TRY_BELOW or is_guess or equals):
        ratings = _heeding_plain_words(contest, ranking.ratings(models, tried=True))
        equals = ranking.equals(ratings[0].place, True, models.weights)
    ratings = [r._replace(share=max(r.share, LIKELY)) if r.place in equals else r for r in ratings]
    return Verdict(ratings, may_answer=not (is_guess or equals))


def _heeding_plain_words(contest: Contest, ratings: list[Rating]) -> list[Rating]:
    """No question to learn from has an empty answer, so the models doubt every one that does."""
    best = contest.contenders[ratings[0].place]
    sure = next((r for r in ratings if contest.contenders[r.place].typed_words), None)
    if sure and best.unexplained != contest.contenders[sure.place].typed_words:
        sure = None
    if best.typed_words or (best.is_spelt_out and ratings[0].share >= UNRIVALLED):
        sure = ratings[0]
    if sure is None:
        return ratings
    raised = sure._replace(confidence=max(sure.confidence, AS_TYPED))
    return [raised, *(rating for rating in ratings if rating is not sure)]


def rate(contest: LiveContest) -> tuple[list[Candidate], Verdict]:
    """The readings that differ, likeliest first, each with its share and confidence set."""
    verdict = weigh(contest, trained_models())
    for place, share, confidence in verdict.ratings:
        contest.candidates[place].share, contest.candidates[place].confidence = share, confidence
    return [contest.candidates[rating.place] for rating in verdict.ratings], verdict


def decide(lattice: Lattice, contest: LiveContest, lexicon: Lexicon) -> Decision:
    if not contest.candidates:
        lost = [i for i, word in enumerate(lattice.words) if _is_unknown(word, lattice, i)]
        return _declined(lattice, [], lost, lexicon)
    candidates, verdict = rate(contest)
    first = candidates[0]
    if first.unexplained:
        words = [lattice.words[index] for index in first.unexplained]
        marks = _marks(lattice, first.unexplained)
        pronouns = any(pronoun_at(lattice.words, index) for index in first.unexplained)
        if pronouns or any(word.is_name for word in words) or len(marks) > 2:
            return _declined(lattice, candidates, first.unexplained, lexicon)
        whole = [found for found in candidates[1:] if not found.unexplained]
        others = [found for found in whole if _is_worth_a_try(found)]
        others = others or [found for found in whole[:1] if _uses_firmly(found, first.unexplained)]
        return Decision(Status.AMBIGUOUS, [first, *others][:OFFERED], unknown=marks)
    if not verdict.may_answer and (veto := contest.veto(verdict.ratings[0].place)):
        status = Status.DECLINED if veto.reason else Status.AMBIGUOUS
        return Decision(status, veto.choices[:OFFERED], veto.reason)
    offered = [first, *(found for found in candidates[1:] if found.share >= OFFER_FROM)]
    return Decision(Status.ANSWERED if verdict.is_answered else Status.AMBIGUOUS, offered[:OFFERED])


def _is_worth_a_try(rival: Candidate) -> bool:
    """Beside a reading that drops a word, a guess that it is a stored code is worth offering."""
    return rival.share >= LIKELY or any(
        sense.is_guess and sense.terminal == "VALUE" and not sense.gloss for sense in rival.senses
    )


def _uses_firmly(rival: Candidate, indexes: list[int]) -> bool:
    """Whether it has a use for each of these words, with no guess."""
    used = {index for sense in rival.senses for index in range(sense.start, sense.end)}
    return not rival.is_guess and used.issuperset(indexes)


def _is_unknown(word: Word, lattice: Lattice, index: int) -> bool:
    known = any(sense.strength >= 0.5 for sense in lattice.covering[index])
    return (word.weight is Weight.CONTENT and not known) or bool(pronoun_at(lattice.words, index))


def _marks(lattice: Lattice, indexes: list[int]) -> tuple[Mark, ...]:
    """Neighbouring words make one mark, and a name takes in the capitalised words beside it."""
    words, marked = lattice.words, set(indexes)
    for index in indexes:
        for side in (index - 1, index + 1):
            if 0 < side < len(words) and words[index].is_name and words[side].is_name:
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
    name = next((lattice.words[i].token for i in indexes if lattice.words[i].is_name), None)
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
