"""Links that a definition in English follows, though none of its words chose them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from nldb.domain.model import Link, Path, Step
from nldb.domain.paths import LinkGraph
from nldb.language.lattice import SURE, Lattice
from nldb.language.senses import Sense
from nldb.logic.node import walk
from nldb.teaching.routes import choice_between, rivals

HINT_FROM = 0.4  # how surely a word must point at a link, or at a table of pairs


def unsaid_links(
    meaning: object, senses: list[Sense], lattice: Lattice, graph: LinkGraph
) -> Iterator[str]:
    """The choice that was left open, wherever there is another way between the same tables."""
    parts = list(walk(tuple(sense.meaning for sense in senses)))
    said: set[object] = {part.link for part in parts if isinstance(part, Step)}
    said |= {part for part in parts if isinstance(part, Link)}
    # "Films" hints at their director, but is there to name its table.
    tables = [sense for sense in senses if sense.terminal == "ENTITY" and sense.strength >= SURE]
    naming = {index for sense in tables for index in range(sense.start, sense.end)}
    hints = [s for s in lattice.senses if s.strength >= HINT_FROM and s.start not in naming]
    said |= {sense.target for sense in (*senses, *hints)}
    steps = list(dict.fromkeys(part for part in walk(meaning) if isinstance(part, Step)))
    # A link with no role of its own, as from a player to their team, goes without saying.
    hops: list[Path] = [(step,) for step in steps if step.link.role]
    hops += [
        (down, up)
        for down, up in permutations(steps, 2)
        if not down.up and up.up and down.target is up.source and down.target.is_junction
    ]
    for hop in hops:
        marks = {*(step.link for step in hop), *(step.target for step in hop[:-1])}
        if said.isdisjoint(marks) and (others := rivals(graph, hop)):
            yield choice_between([hop, *others])
