"""What the linker says of a whole reading, and of the words that it passes over."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity
from nldb.language.annotators.linked import level
from nldb.language.lattice import Lattice
from nldb.language.senses import Sense
from nldb.ranking.outline import Outline

VOUCHED_FROM = 0.6  # probability


def linking_features(lattice: Lattice, outline: Outline, used: list[Sense]) -> Iterator[str]:
    believed, said = lattice.links.of_question, {sense.target for sense in used}
    for part in outline.parts:
        if part not in said and isinstance(part, Entity | Attribute):
            yield f"linker:unsaid-{type(part).__name__}={level(believed.get(part, 0))}"
    known = {*outline.parts, *outline.shown, *said}
    missed = max((p for target, p in believed.items() if target not in known), default=0)
    yield f"linker:left-out={level(missed)}"
    covered = {index for sense in used for index in range(sense.start, sense.end)}
    for index, word in enumerate(lattice.words):
        if index not in covered and not word.is_glue:
            targets = lattice.links.of_word[index]
            inside = sum(p for target, p in targets.items() if target in known)
            yield f"linker:passed-inside={level(inside)}"
            yield f"linker:passed-outside={level(sum(targets.values()) - inside)}"


def vouched_part(lattice: Lattice, index: int, outline: Outline) -> Entity | Attribute | None:
    """The part of a form that a word passed over most likely speaks of, if it surely does."""
    targets = lattice.links.of_word[index]
    parts: list[Entity | Attribute] = [*outline.entities, *outline.attributes]
    own = {part: targets.get(part, 0) for part in parts}
    return max(own, key=own.__getitem__) if sum(own.values()) >= VOUCHED_FROM else None
