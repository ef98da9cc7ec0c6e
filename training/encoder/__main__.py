"""Fine-tune the encoder from its public checkpoint, on the beams that `python -m training` kept.

    python -m training.encoder

Then run `python -m training` again: the ranker's weights rest on the encoder's links.
"""

from __future__ import annotations

import argparse
import random
import time
from collections import defaultdict

import torch

from nldb.encoder.transformer import DATA
from training.encoder.model import Model
from training.encoder.tasks import judged_readings, judging_loss, linking_loss
from training.mentions.sketches import Sketch, read_sketches, sketch_files
from training.records import Judged, Question, load
from training.suites import BEAMS, REAL, is_held_out

STEPS = 3_000
QUESTIONS = 12  # judged in a step
SKETCHES_JUDGED = 6
LINKED = 24  # questions in a step
SKETCHED = 0.55  # of the steps link the words of a sketch
RATE = 1.2e-4
RESUMED_RATE = 5e-5
WARMUP = 0.05
NEAR = 2  # the distance from the gold query up to which right rows are taken for a right reading


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--resume", action="store_true", help="go on from the encoder that ships")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.manual_seed(1)
    model = Model()
    if arguments.resume:
        model.resume(DATA)
    questions = [q for q in load(BEAMS).questions if not is_held_out(q.database)]
    sketches = [sketch for path in sketch_files() for sketch in read_sketches(path)]
    train(model, questions, sketches, arguments.steps, RESUMED_RATE if arguments.resume else RATE)
    model.export(DATA)


def train(
    model: Model, questions: list[Question], sketches: list[Sketch], steps: int, rate: float
) -> None:
    chance = random.Random(1)
    judged = [question for question in questions if _teaches_judging(question, chance)]
    judging = chance.choices(judged, [*map(_frequency, judged)], k=steps * QUESTIONS)
    schemas = defaultdict(list)
    for question in questions:
        if question.alignment:
            schemas[question.database, tuple(question.alignment.referents)].append(question)
    groups = list(schemas.values())
    sizes = [sum(map(_frequency, group)) for group in groups]
    optimizer = torch.optim.AdamW(model.parameters(), rate, (0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARMUP * steps), 1 - step / steps)
    )
    began, totals = time.monotonic(), torch.zeros(2)
    for step, group in enumerate(chance.choices(groups, sizes, k=steps), 1):
        aligned = [question.alignment for question in group if question.alignment]
        if chance.random() < SKETCHED:
            aligned = chance.choice(sketches).alignments
        lessons = [
            Judged(question.ask, question.earlier, judged_readings(question, chance))
            for question in judging[(step - 1) * QUESTIONS : step * QUESTIONS]
        ]
        lessons += filter(
            None, (s.judged(chance) for s in chance.choices(sketches, k=SKETCHES_JUDGED))
        )
        losses = (
            judging_loss(model, lessons),
            linking_loss(model, chance.sample(aligned, min(LINKED, len(aligned))), chance),
        )
        sum(losses).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        totals += torch.stack(losses).detach() / 50
        if step % 50 == 0:
            minutes = (time.monotonic() - began) / 60
            print(
                f"{step}: judge {totals[0]:.3f}, linker {totals[1]:.3f}, {minutes:.1f} min",
                flush=True,
            )
            totals.zero_()


def _teaches_judging(question: Question, chance: random.Random) -> bool:
    """Where a public suite has no right reading, its gold query is too often at fault."""
    distances = [reading.distance for reading in question.readings if reading.right]
    if distances:
        return min(distances) <= (2 * NEAR if question.suite in REAL else NEAR)
    is_public = question.suite.startswith(("spider", "synonyms", "dialogue"))
    return not is_public and bool(judged_readings(question, chance))


def _frequency(question: Question) -> float:
    """Real databases come up most, and questions that the ranker finds easy least."""
    first, *rivals = question.readings or [None]
    is_easy = first and first.right and all(r.right or r.score < first.score - 3 for r in rivals)
    return (3 if question.suite in REAL else 1) * (0.5 if is_easy else 1)


if __name__ == "__main__":
    main()
