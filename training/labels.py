"""Whether a reading is right, and how far it is from the gold query when it is."""

from __future__ import annotations

import hashlib
import re
import sqlite3
from collections import Counter
from collections.abc import Mapping

from nldb.answering.responder import Responder
from nldb.answering.trials import Trials
from nldb.domain.model import Attribute, Kind
from nldb.errors import DatabaseError
from nldb.logic.columns import output_columns
from nldb.logic.form import Aggregate, Field, Function, Groups, Query, Thing
from nldb.logic.node import walk
from training.rows import (
    ASKS_DISTINCT,
    EXTRA_COLUMNS,
    Expected,
    Json,
    Row,
    RowJudge,
    canonical_rows,
    names_in,
)

_QUOTED = re.compile(r"'[^']*'")
_JOIN = re.compile(r"\bon\b.*?(?=\b(?:join|where|group|order|intersect|except|union)\b|\)|$)")
# What a gold query shows when it really does what a kind of node does.
_SIGNS = {
    "Present": r"null|<>|!=",
    "Order": r"order by",
    "Best": r"limit|max|min|rank|row_number",
    "Among": r"\(\s*select|intersect|except|limit|having",
    "Keys": r"group by|intersect|except",
    "Not": r"not|<>|!=|except|null|= ?0|false",
    "AnyOf": r"\bor\b|union|\bin\b|like",
    "Matches": r"like|instr|glob|lower|substr",
    "Aggregate": r"count|sum|avg|min|max|intersect|except|total|limit",
}
SPARE_ROWS = 2_000  # read beyond twice the gold's, since repeated rows are allowed


class Labeller:
    """Judges forms by their rows. `known` keeps verdicts between rounds.

    `originals` gives the gold's name for each column that a disguise has renamed.
    """

    def __init__(
        self,
        responder: Responder,
        gold_database: sqlite3.Connection,
        originals: Mapping[str, str],
        known: dict[bytes, bool],
    ) -> None:
        self.responder, self.gold_database = responder, gold_database
        self.originals, self.known = originals, known
        attributes = (a for entity in responder.lexicon.domain.entities for a in entity.attributes)
        self._telling = {self.name(a) for a in attributes if a.kind is not Kind.IDENTIFIER}
        self._judges: dict[str, RowJudge] = {}

    def name(self, attribute: Attribute) -> str:
        return self.originals.get(attribute.column.lower(), attribute.column.lower())

    def is_right(self, turn: Json, form: Query, trials: Trials | None = None) -> bool:
        if not turn["gold"]:
            return False
        gold = f"{turn['gold']}{bool(ASKS_DISTINCT.search(turn['ask']))}"
        key = hashlib.md5(f"{gold}{form!r}".encode()).digest()
        if key not in self.known:
            if gold not in self._judges:
                self._judges[gold] = RowJudge(self.gold_database, turn)
            judge = self._judges[gold]
            limit = SPARE_ROWS + 2 * max(len(expected.rows) for expected in judge.expected)
            fits = any(_may_give(form, expected) for expected in judge.expected)
            self.known[key] = fits and judge.rows_right(self._rows(form, limit, trials))
        return self.known[key]

    def _rows(self, form: Query, limit: int, trials: Trials | None) -> list[Row]:
        tried = trials.whole_result(form, limit) if trials else None
        try:
            return canonical_rows(tried.rows if tried else self.responder.rows_if_any(form, limit))
        except DatabaseError:
            return []

    def distance(self, turn: Json, form: Query) -> int:
        """Columns that only one of the form and the gold uses: high where rows agree by chance."""
        used: list[Attribute] = []
        shown: list[Attribute] = []
        nodes: Counter[str] = Counter()
        for item in walk(form):
            nodes["Keys" if type(item) is Groups and item.keys else type(item).__name__] += 1
            used += [item.attribute] if type(item) is Field else []
            shown += item.entity.shown if type(item) is Thing else []
        ours = set(map(self.name, used))
        covered = ours | set(map(self.name, shown))
        nameless = [o.entity for o in form.outputs if type(o) is Thing and not o.entity.labels]
        width = len(form.outputs) + sum(len(entity.shown) - 1 for entity in nameless)
        distances = []
        for gold in turn["gold"]:
            sql = _QUOTED.sub("", gold["sql"].lower().replace('"', ""))
            unjoined = unjoined_names(gold["sql"]) & self._telling
            extra = {column for column in ours if column not in sql}
            idle = sum(nodes[n] > 0 and not re.search(sign, sql) for n, sign in _SIGNS.items())
            selected = re.split(r"\bfrom\b", sql)[0]
            surplus = width > selected.count(",") + 1 and "*" not in selected.replace("(*)", "")
            distances.append(len(extra) + len(unjoined - covered) + idle + surplus)
        return min(distances, default=0)


def _may_give(form: Query, expected: Expected) -> bool:
    """Whether its result has a shape that could be accepted. If not, it need not be run."""
    columns, width = output_columns(form), len(expected.rows[0])
    if not width <= len(columns) <= width + EXTRA_COLUMNS:
        return False
    if form.also:
        return True
    if type(form.source) is Groups and not form.source.keys and len(set(expected.rows)) > 1:
        return False
    texts = sum(any(type(row[i]) is str for row in expected.required) for i in range(width))
    counts = sum(type(c) is Aggregate and c.function is Function.COUNT for c in columns)
    return texts <= len(columns) - counts


def unjoined_names(sql: str) -> set[str]:
    """The names in a query, less those that only join its tables."""
    return names_in(_JOIN.sub(" ", sql.lower()))
