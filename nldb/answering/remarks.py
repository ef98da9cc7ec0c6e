"""Say, with each answer, what was left out of the files that it comes from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from nldb.answer import Answer, Status
from nldb.domain.model import Attribute, Entity, Step
from nldb.logic.node import walk
from nldb.sources.sheet import Remark


def with_remarks(answer: Answer, remarks: Sequence[Remark]) -> Answer:
    """An answer that has no query, or is no answer, gets those that bear on every table."""
    if not remarks:
        return answer
    entities = set[Entity]()
    is_run = answer.status is Status.ANSWERED and answer.readings
    for part in walk(answer.readings[0].form if is_run else ()):
        if isinstance(part, Entity | Attribute):
            entities.add(part if isinstance(part, Entity) else part.entity)
        elif isinstance(part, Step):
            entities |= {part.source, part.target}
    is_derived = any(entity.select for entity in entities)  # from any of the stored tables
    tables = {"", *(entity.table for entity in entities)}
    notes = [str(remark) for remark in remarks if is_derived or remark.table in tables]
    return replace(answer, notes=[*answer.notes, *notes])
