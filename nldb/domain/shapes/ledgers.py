"""A balance that each row moves by its own amount, which tells whose it is and the rows' order."""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.editor import ROW_ID, Editor

_ROWS_READ = 2_000
_FEWEST_MOVES = 3
_AGREEING = 0.9  # of the moves; an opening balance or a correction need not
_MOST_OWNERS = 5


class Ledger(NamedTuple):
    owners: tuple[Attribute, ...]
    entry_order: Attribute


def find_ledger(editor: Editor, balance: Attribute) -> Ledger | None:
    entity, sql = balance.entity, editor.sql
    amounts = [a for a in entity.attributes if a.kind is Kind.MEASURE and a is not balance]
    number = _row_number(editor, entity)
    if not (balance.kind is Kind.MEASURE and amounts and number and editor.is_surveyable(entity)):
        return None
    foreign = [key for link in editor.parents_of(entity) for key in link.child_columns]
    kinds = [a for a in entity.attributes if a.kind in (Kind.CATEGORY, Kind.LABEL, Kind.IDENTIFIER)]
    names = [a for a in dict.fromkeys([*foreign, *kinds]) if not a.unique][:_MOST_OWNERS]
    order, figures = _entry_order(entity, number, "{0}"), [balance, *amounts]
    read = [f"{sql.amount(a, sql.name(a.column))} AS n{i}" for i, a in enumerate(figures)]
    rows = editor.run(
        f"SELECT {', '.join([sql.columns([order, *names]), *read])}"
        f" FROM {sql.rows([order, *names, *figures])} ORDER BY 1 LIMIT {_ROWS_READ}",
        _ROWS_READ,
    )
    rows.sort(key=lambda row: number_in(row[0]) or 0)
    found = []
    for places in (*((p,) for p in range(len(names))), ()):
        runs = defaultdict(list)
        for row in rows:
            runs[tuple(row[1 + p] for p in places)].append(
                tuple(map(number_in, row[-len(figures) :]))
            )
        forward = _agreement(list(runs.values()))
        backward = _agreement([run[::-1] for run in runs.values()])  # the newest row is first
        if forward != backward and max(forward, backward) >= _AGREEING:
            signed = order if forward > backward else _entry_order(entity, number, "-{0}")
            found.append((max(forward, backward), Ledger(tuple(names[p] for p in places), signed)))
    # One account after another nearly agrees as a single one. In a tie, the fewest owners do.
    return max(found, key=lambda it: (it[0], -len(it[1].owners)))[1] if found else None


def number_in(cell: object) -> float | None:
    try:
        return float(str(cell))
    except ValueError:
        return None


def _row_number(editor: Editor, entity: Entity) -> str | None:
    """The stored column that counts the rows off."""
    match entity.key:
        case (key,) if key.storage is Storage.NUMBER and not key.computed:
            return key.column
    return ROW_ID if editor.has_row_ids(entity) else None


def _entry_order(entity: Entity, column: str, pattern: str) -> Attribute:
    order = Attribute(entity, "entry order", ("entry", "order"), Kind.IDENTIFIER, Storage.NUMBER)
    order.computed = Computed(pattern, (column,))
    return order


def _agreement(runs: list[list[tuple[Any, ...]]]) -> float:
    """How often a row's first figure differs from that of the row before by one of its others."""
    moves = [
        any(
            math.isclose(abs(after[0] - before[0]), abs(amount), abs_tol=0.005)
            for amount in after[1:]
            if amount is not None
        )
        for run in runs
        for before, after in pairwise(row for row in run if row[0] is not None)
        if before[0] != after[0]
    ]
    return sum(moves) / len(moves) if len(moves) >= _FEWEST_MOVES else 0
