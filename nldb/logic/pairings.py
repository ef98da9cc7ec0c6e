"""Show a row that only pairs other things by their names, and not by their keys."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Step
from nldb.logic.form import Field, Query, Thing, Things, Value


def with_pairs_named(query: Query) -> Query:
    entity = query.source.entity
    row = Thing(entity)
    if not (isinstance(query.source, Things) and entity.pairs and row in query.outputs):
        return query
    keys = {*entity.key, *(key for link in entity.pairs for key in link.child_columns)}
    parts: list[Value] = [Thing(link.parent, (Step(link, up=True),)) for link in entity.pairs]
    parts += [Field(a) for a in entity.shown if not (a in keys or a.repeats)][:1]
    outputs = (part for output in query.outputs for part in (parts if output == row else [output]))
    return replace(query, outputs=tuple(dict.fromkeys(outputs)))
