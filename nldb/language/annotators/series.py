"""In a table with a row for each figure, the name of a figure stands for its amount."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute
from nldb.language.meanings import Has, Term
from nldb.language.senses import Sense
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
