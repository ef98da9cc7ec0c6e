"""Notes on the words that only the linker vouches for."""

from __future__ import annotations

from nldb.language.lexicon import Lexicon
from nldb.ranking.accounting import LINKED
from nldb.ranking.candidate import Candidate
from nldb.ranking.linking import vouched_part
from nldb.ranking.outline import Outline


def glosses(candidate: Candidate, lexicon: Lexicon) -> list[str]:
    lattice = candidate.chart.lattice
    spans = {(sense.start, sense.end): sense.gloss for sense in candidate.senses if sense.gloss}
    for index in (index for index, excuse in candidate.excuses.items() if excuse == LINKED):
        if part := vouched_part(lattice, index, Outline(candidate.core, lexicon)):
            spans[index, index + 1] = part.name
    merged: list[tuple[int, int, str]] = []
    for (start, end), gloss in sorted(spans.items()):
        is_continued = bool(merged) and merged[-1][1:] == (start, gloss)  # "passed", "away"
        merged.append((merged.pop()[0] if is_continued else start, end, gloss))
    words, question = lattice.words, lattice.question
    return [
        f'Read "{question[words[start].token.start : words[end - 1].token.end]}" as {gloss}.'
        for start, end, gloss in merged
    ]
