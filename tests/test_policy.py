"""The answer policy, on made-up contests and models: no trained weight is involved."""

from dataclasses import dataclass, field

import pytest

from nldb.answering.policy import weigh
from nldb.ranking.confidence import JUDGE_WEIGHT, Models
from nldb.ranking.contest import Contender, Finding
from nldb.ranking.trees import Forest
from nldb.ranking.weights import Weights

SURE_IF_SUPPORTED = Forest([["support", 0.9, -2.0, 3.0]])
DOUBTING = Forest([-2.0])


def models(trees=SURE_IF_SUPPORTED, **calibration):
    return Models(Weights(), trees, Weights({"trees": 1, **calibration}))


def reading(score, unexplained=(), guess=False, spelt_out=False, typed=()):
    return Contender(("rule",), score, frozenset(unexplained), guess, spelt_out, frozenset(typed))


@dataclass
class Contest:
    contenders: list
    may_try: bool = False
    same_rows: bool = False
    vetoed: bool = False
    found: Finding = Finding.ROWS
    judgements: tuple = ()
    setting: dict = field(default_factory=lambda: {"words": 5, "follows": False})

    def judged(self, places):
        return [self.judgements[place] for place in places]

    def covers(self, one, other, tried):
        return one == other or (tried and self.same_rows)

    def finding(self, place):
        return self.found if place == 0 else Finding.ROWS

    def is_vetoed(self, place):
        return self.vetoed


def test_a_clear_winner_is_answered_and_a_close_race_is_not():
    assert weigh(Contest([reading(5), reading(0)]), models()).is_answered
    assert not weigh(Contest([reading(5), reading(4.5)]), models()).is_answered


@pytest.mark.parametrize(
    "contest",
    [
        Contest([reading(5, unexplained=[2])]),
        Contest([reading(5, guess=True)]),
        Contest([reading(5)], vetoed=True),
    ],
)
def test_no_confidence_overrules_the_rules(contest):
    verdict = weigh(contest, models())
    assert verdict.ratings[0].confidence > 0.9 and not verdict.is_answered


def test_rivals_with_the_same_rows_are_one_reading_once_they_are_tried():
    rivals = [reading(5), reading(4.5)]
    assert not weigh(Contest(rivals, same_rows=True), models()).is_answered
    verdict = weigh(Contest(rivals, same_rows=True, may_try=True), models())
    assert verdict.is_answered and [rating.place for rating in verdict.ratings] == [0]


def test_the_judge_can_put_another_reading_first():
    contest = Contest([reading(5), reading(4.5)], judgements=(-3, 3))
    verdict = weigh(contest, models(**{JUDGE_WEIGHT: 1}))
    assert [rating.place for rating in verdict.ratings] == [1, 0]


def test_the_judge_can_doubt_the_only_reading():
    judging = models(judge=1, **{JUDGE_WEIGHT: 1})
    assert weigh(Contest([reading(5)], judgements=(1,)), judging).is_answered
    assert not weigh(Contest([reading(5)], judgements=(-4,)), judging).is_answered


def test_finding_nothing_lowers_confidence_only_beside_a_rival_that_finds_something():
    blank = Contest([reading(5), reading(2)], may_try=True, found=Finding.BLANK)
    assert weigh(blank, models(blank=0)).is_answered
    assert not weigh(blank, models(blank=-3)).is_answered
    blank.contenders.pop()
    assert weigh(blank, models(blank=-3)).is_answered


def test_a_question_that_spells_out_its_only_reading_is_answered():
    assert weigh(Contest([reading(5, spelt_out=True)]), models(DOUBTING)).is_answered
    assert not weigh(Contest([reading(5, spelt_out=True), reading(5)]), models()).is_answered


def test_a_value_given_with_its_column_beats_dropping_it():
    contest = Contest([reading(5, unexplained=[4]), reading(1, typed=[4])])
    verdict = weigh(contest, models(DOUBTING))
    assert verdict.is_answered and verdict.ratings[0].place == 1


def test_a_word_that_only_the_linker_knows_needs_the_judge_too():
    linked = [Contender(("name:match=linked",), 5, frozenset(), False, False, frozenset())]
    judging = models(**{JUDGE_WEIGHT: 1})
    assert weigh(Contest(linked, judgements=(1,)), judging).is_answered
    assert not weigh(Contest(linked, judgements=(-1,)), judging).is_answered
