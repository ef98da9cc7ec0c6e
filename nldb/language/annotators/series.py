"""Senses for tables of figures over time, of which a database may hold several unrelated ones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute
from nldb.domain.paths import LinkGraph
from nldb.language.meanings import Has, Term
from nldb.language.senses import Sense, entity_of
from nldb.logic.form import Field, Things


def figure_senses(named: list[Sense]) -> Iterator[Sense]:
    """ "Net income" is a line of a statement, and so the amount on that line."""
    for sense in named:
        column, meaning = sense.target, sense.meaning
        if sense.terminal == "VALUE" and isinstance(column, Attribute) and column.names_figure:
            rows = meaning.things if isinstance(meaning, Has) else None
            if isinstance(rows, Things) and rows.entity is column.entity:
                term = Term(rows, Field(column.names_figure))
                features = (*sense.features, "shape:value-names-figure")
                yield replace(
                    sense, terminal="ATTRIBUTE", meaning=term, tag="measure", features=features
                )


def without_foreign_periods(named: list[Sense], graph: LinkGraph) -> list[Sense]:
    """ "By month" is not by the `month` of a table that has no link to anything else named."""
    periods = {(sense.start, sense.end) for sense in named if sense.tag == "period"}
    sure = [s for s in named if s.target and s.strength >= 0.85 and (s.start, s.end) not in periods]
    reached = {e for s in sure if s.target for e in graph.distances(entity_of(s.target))}
    return [
        sense
        for sense in named
        if not (reached and sense.target and (sense.start, sense.end) in periods)
        or entity_of(sense.target) in reached
    ]
