"""Figures from cross-validation: every question is rated by models that never saw its database."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from nldb.answering.policy import ANSWER_FROM
from training.beams import Question
from training.boosting import Rescored

PLOTTED = {
    "spider-train": "#1f5fa8",
    "synonyms-train": "#c2571a",
    "everyday": "#1a7f55",
    "everyday follow-ups": "#7a4fa3",
}


def group_of(question: Question) -> str:
    is_public = question.suite.endswith("-train") or question.suite == "gaps"
    return (question.suite if is_public else "everyday") + " follow-ups" * bool(question.turn)


def _answers(rescored: list[Rescored]) -> list[tuple[float, bool]]:
    """The confidence and rightness of each first reading that the rules allow to be answered."""
    firsts = ((each.readings[0], each.confidence) for each in rescored)
    return [(p, first.right) for first, p in firsts if not first.unexplained and not first.is_guess]


def _grouped(rescored: list[Rescored]) -> dict[str, list[Rescored]]:
    groups = defaultdict(list)
    for each in rescored:
        groups[group_of(each.question)].append(each)
    return groups


def table(questions: list[Question], rescored: list[Rescored]) -> str:
    lines = [
        "| questions | n | oracle | guess | right | precision |",
        "|---" * 6 + "|",
    ]
    for name, group in sorted(_grouped(rescored).items()):
        answerable = [q for q in questions if q.gold and group_of(q) == name]
        given = [right for confidence, right in _answers(group) if confidence >= ANSWER_FROM]
        if not answerable:
            lines.append(
                f"| {name} | {len(group)} | refused {100 - 100 * len(given) / len(group):.1f} |"
            )
            continue
        counts = (
            sum(any(reading.right for reading in question.readings) for question in answerable),
            sum(each.readings[0].right for each in group),
            sum(given),
        )
        shares = [100 * count / len(answerable) for count in counts] + [
            100 * sum(given) / len(given)
        ]
        lines.append(f"| {name} | {len(answerable)} | {' | '.join(f'{s:.1f}' for s in shares)} |")
    return "\n".join(lines)


def plot(rescored: list[Rescored], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    for name, group in _grouped(rescored).items():
        if name not in PLOTTED:
            continue
        answers, right, points = sorted(_answers(group), reverse=True), 0, []
        for count, (_, is_right) in enumerate(answers, 1):
            right += is_right
            points.append((100 * count / len(group), 100 * right / count))
        axes.plot(*zip(*points[len(points) // 10 :], strict=True), color=PLOTTED[name], label=name)
        chosen = points[sum(confidence >= ANSWER_FROM for confidence, _ in answers) - 1]
        axes.plot(*chosen, "o", color=PLOTTED[name])
    axes.set(xlabel="questions answered (%)", ylabel="precision (%)", xlim=(0, 100))
    axes.set_title("Precision on unseen databases; dots mark the threshold in use", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower left")
    figure.savefig(path, metadata={"Software": None})
