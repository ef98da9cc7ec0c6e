"""The losses of the encoder's two jobs."""

from __future__ import annotations

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from nldb.encoder.transformer import SHARPNESS
from training.encoder.model import Model
from training.records import NOTHING, Alignment, Judged, Question

WRONG_READINGS = 2
FROM_THE_BEST = 5  # wrong readings are drawn from so many
LONGEST_READING = 400  # characters
NAMES = 72  # set against the words of one batch
WITHHELD = 0.1  # of the names that words stand for: such a word then stands for nothing
IMPOSSIBLE = -1e4


def judged_readings(question: Question, chance: random.Random) -> list[tuple[str, bool]]:
    """The right restatement first, if there is one, and then some wrong ones."""
    readings = [r for r in question.readings if len(r.restatement) <= LONGEST_READING]
    rights = sorted((r for r in readings if r.right), key=lambda reading: reading.distance)
    taken = {reading.restatement for reading in rights}
    wrong = [r.restatement for r in readings if r.restatement not in taken]
    if not rights:
        return [(text, False) for text in wrong[:1] + chance.sample(wrong[1:3], len(wrong) > 1)]
    likeliest = wrong[:1] if chance.random() < 0.6 else []
    others = wrong[len(likeliest) : FROM_THE_BEST]
    wrong = (likeliest + chance.sample(others, len(others)))[:WRONG_READINGS]
    if question.mutant and question.mutant not in taken and chance.random() < 0.5:
        wrong.append(question.mutant)
    return [(rights[0].restatement, True), *((text, False) for text in wrong)]


def judging_loss(model: Model, lessons: Sequence[Judged]) -> Tensor:
    groups = [lesson.readings for lesson in lessons]
    pairs = [
        model.tokenizer.pair(ask, text, earlier)
        for ask, earlier, readings in lessons
        for text, _ in readings
    ]
    odds = model.judge(torch.stack([hidden.mean(0) for hidden in model(pairs)]))[:, 0]
    labels = torch.tensor([float(right) for group in groups for _, right in group])
    ranked = (
        -own.log_softmax(0)[0]
        for own, group in zip(odds.split([len(group) for group in groups]), groups, strict=True)
        if group and group[0][1]
    )
    return sum(ranked) / len(groups) + functional.binary_cross_entropy_with_logits(odds, labels)


def linking_loss(model: Model, alignments: Sequence[Alignment], chance: random.Random) -> Tensor:
    """The alignments are of one database."""
    texts = alignments[0].referents
    used = {place for each in alignments for places in each.allowed.values() for place in places}
    used |= {place for each in alignments for place in each.needed}
    withheld = {place for place in sorted(used) if chance.random() < WITHHELD}
    rivals = sorted({place for each in alignments for place in each.rivals})
    others = chance.sample(rivals, len(rivals)) + chance.sample(range(len(texts)), len(texts))
    kept = [
        p for p in dict.fromkeys([*sorted(used), *others]) if p != NOTHING and p not in withheld
    ]
    kept = kept[: max(NAMES, len(used))]
    column = {place: number for number, place in enumerate([*kept, NOTHING])}
    questions = [model.tokenizer.words(each.words) for each in alignments]
    hidden = model([*(t for t, _ in questions), *(model.tokenizer.text(texts[p]) for p in kept)])
    names = functional.normalize(torch.stack([name.mean(0) for name in hidden[len(questions) :]]))
    losses = []
    for each, (_, places), pieces in zip(alignments, questions, hidden, strict=False):
        pooling = torch.zeros(len(places), len(pieces))
        allowed = torch.full((len(places), len(column)), IMPOSSIBLE)
        for word, place in enumerate(places):
            pooling[word, place.start : place.stop] = 1 / len(place)
            known = each.allowed.get(word)
            # Where what a word stands for is withheld, a namesake may serve as well as nothing.
            if known is None or (known[0] in withheld and _has_namesake(known[0], kept, texts)):
                allowed[word] = 0
            else:
                allowed[word, [column.get(p, column[NOTHING]) for p in known]] = 0
        words = pooling @ pieces
        scores = SHARPNESS * functional.normalize(words) @ names.T
        log_p = torch.cat([scores, model.nothing(words)], 1).log_softmax(1)
        losses.append(-(log_p + allowed).logsumexp(1).sum())
        if needed := [column[place] for place in each.needed if place in column]:
            losses.append(-0.3 * log_p[:, needed].max(0).values.mean())
    return sum(losses) / len(alignments) / 3


def _has_namesake(place: int, kept: list[int], texts: list[str]) -> bool:
    own = texts[place].rpartition(": ")[2].partition(" (")[0]
    return any(own in texts[other] for other in kept)
