"""Whether a reading is right, and how far it is from the gold query when it is."""

from __future__ import annotations

import hashlib
import re
from typing import Any

from nldb.domain.model import Attribute, Kind
from nldb.logic.form import Field, Query, Thing
from nldb.logic.node import walk
from nldb.sql.compiler import Compiler
from nldb.sql.errors import UnsupportedForm

_QUOTED = re.compile(r"'[^']*'")
_JOIN = re.compile(r"\bon\b.*?(?=\b(?:join|where|group|order|intersect|except|union)\b|\)|$)")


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
    for item in walk(form):
        used += [item.attribute] if type(item) is Field else []
        shown += item.entity.shown if type(item) is Thing else []
    ours = {a.column.lower() for a in used}
    covered = ours | {a.column.lower() for a in shown}
    distances = []
    for gold in turn["gold"]:
        sql = _QUOTED.sub("", gold["sql"].lower().replace('"', ""))
        unjoined = set(re.findall(r"\w+", _JOIN.sub(" ", sql))) & columns
        extra = {column for column in ours if column not in sql}
        distances.append(len(extra) + len(unjoined - covered))
    return min(distances, default=0)


def telling_columns(attributes: list[Attribute]) -> set[str]:
    return {a.column.lower() for a in attributes if a.kind is not Kind.IDENTIFIER}
