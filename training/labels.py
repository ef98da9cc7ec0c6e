"""Whether a reading is right, and how far it is from the gold query when it is."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from typing import Any

from nldb.domain.model import Attribute, Kind
from nldb.logic.form import Field, Groups, Query, Thing
from nldb.logic.node import walk
from nldb.sql.compiler import Compiler
from nldb.sql.errors import UnsupportedForm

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


class Labeller:
    """Judges forms by their rows. `known` keeps verdicts between rounds."""

    def __init__(self, scorer: Any, database: Any, compiler: Compiler, known: dict[bytes, bool]):
        self.scorer, self.database, self.compiler, self.known = scorer, database, compiler, known
        self._judges: dict[str, Any] = {}

    def is_right(self, turn: dict[str, Any], form: Query) -> bool:
        if not turn["gold"]:
            return False
        gold = f"{turn['gold']}{bool(self.scorer.ASKS_DISTINCT.search(turn['ask']))}"
        key = hashlib.md5(f"{gold}{form!r}".encode()).digest()
        if key not in self.known:
            if gold not in self._judges:
                self._judges[gold] = self.scorer.Judge(self.database, turn)
            try:
                sql = self.compiler.text(self.compiler.statement(form))
                self.known[key] = self._judges[gold].sql_right(sql)
            except UnsupportedForm:
                self.known[key] = False
        return self.known[key]


def distance(turn: dict[str, Any], form: Query, columns: set[str]) -> int:
    """Columns that only one of the form and the gold uses: high where rows agree by accident."""
    used: list[Attribute] = []
    shown: list[Attribute] = []
    nodes: Counter[str] = Counter()
    for item in walk(form):
        nodes["Keys" if type(item) is Groups and item.keys else type(item).__name__] += 1
        used += [item.attribute] if type(item) is Field else []
        shown += item.entity.shown if type(item) is Thing else []
    ours = {a.column.lower() for a in used}
    covered = ours | {a.column.lower() for a in shown}
    nameless = [o.entity for o in form.outputs if type(o) is Thing and not o.entity.labels]
    width = len(form.outputs) + sum(len(entity.shown) - 1 for entity in nameless)
    distances = []
    for gold in turn["gold"]:
        sql = _QUOTED.sub("", gold["sql"].lower().replace('"', ""))
        unjoined = set(re.findall(r"\w+", _JOIN.sub(" ", sql))) & columns
        extra = {column for column in ours if column not in sql}
        idle = sum(nodes[node] > 0 and not re.search(sign, sql) for node, sign in _SIGNS.items())
        selected = re.split(r"\bfrom\b", sql)[0]
        surplus = width > selected.count(",") + 1 and "*" not in selected.replace("(*)", "")
        distances.append(len(extra) + len(unjoined - covered) + idle + surplus)
    return min(distances, default=0)


def telling_columns(attributes: list[Attribute]) -> set[str]:
    return {a.column.lower() for a in attributes if a.kind is not Kind.IDENTIFIER}
