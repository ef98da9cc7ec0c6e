"""Show a row that only pairs other things by their names, and not by their keys."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Step
from nldb.logic.form import Field, Query, Thing, Things, Value

_MOST_COLUMNS = 4


def with_pairs_named(query: Query) -> Query:
    entity = query.source.entity
    row = Thing(entity)
    if not (isinstance(query.source, Things) and entity.pairs and row in query.outputs):
        return query
    keys = {key for link in entity.pairs for key in link.child_columns}
    keys.update(entity.key if entity.is_junction else ())
    parts: list[Value] = [Thing(link.parent, (Step(link, up=True),)) for link in entity.pairs]
    own = [Field(a) for a in entity.shown if not (a in keys or a.repeats)]
    room = _MOST_COLUMNS - bool(query.source.best) - sum(len(k.parent.shown) for k in entity.pairs)
    parts += own[: min(max(room, 0), 3 - len(parts))]
    outputs = (part for output in query.outputs for part in (parts if output == row else [output]))
    return replace(query, outputs=tuple(dict.fromkeys(outputs)))
