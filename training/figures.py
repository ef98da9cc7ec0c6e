"""Figures from cross-validation: the policy that ships, with models that never saw the database."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from nldb.answering.policy import weigh
from nldb.ranking.confidence import Models
from training.records import Question, StoredContest
from training.suites import REAL, fold_of


class Result(NamedTuple):
    question: Question
    is_first_right: bool = False
    is_answered: bool = False
    confidence: float = 0  # 0 where the rules forbid an answer


def results(questions: list[Question], by_fold: Sequence[Models]) -> list[Result]:
    return [_result(question, by_fold[fold_of(question.database)]) for question in questions]


def _result(question: Question, models: Models) -> Result:
    if not question.readings:
        return Result(question)
    contest = StoredContest(question, models.weights)
    verdict = weigh(contest, models)
    first = verdict.ratings[0]
    right = contest.contenders[first.place].right
    return Result(question, right, verdict.is_answered, first.confidence * verdict.may_answer)


def group_of(question: Question) -> str:
    if question.suite.endswith("-disguised"):
        return "disguised"
    if question.suite in (*REAL, "gaps", "misread"):
        return question.suite
    name = question.suite if question.suite.endswith("-train") else "everyday"
    return name + " follow-ups" * bool(question.turn)


def table(found: list[Result]) -> str:
    groups = defaultdict(list)
    for result in found:
        groups[group_of(result.question)].append(result)
    lines = [
        "| questions | n | in beam | guess | right | precision | right at 90 | refused |",
        "|---" + "|--:" * 7 + "|",
    ]
    for name, group in sorted(groups.items()):
        answerable = [result for result in group if result.question.is_answerable]
        cells = (
            _share([any(r.right for r in result.question.readings) for result in answerable]),
            _share([result.is_first_right for result in answerable]),
            _share([result.is_first_right and result.is_answered for result in answerable]),
            _share([result.is_first_right for result in group if result.is_answered]),
            f"{100 * _right_at(0.9, group) / len(answerable):.1f}" if answerable else "",
            _share([not r.is_answered for r in group if not r.question.is_answerable]),
        )
        lines.append(f"| {name} | {len(group)} | {' | '.join(cells)} |")
    return "\n".join(lines)


def _share(flags: list[bool]) -> str:
    return f"{100 * sum(flags) / len(flags):.1f}" if flags else ""


def _right_at(precision: float, group: list[Result]) -> int:
    """The most right answers that any threshold gives at this precision."""
    best = right = 0
    allowed = sorted((r for r in group if r.confidence), key=lambda result: -result.confidence)
    for given, result in enumerate(allowed, 1):
        right += result.is_first_right
        best = right if right >= precision * given else best
    return best
