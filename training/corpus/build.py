"""Build the corpus's databases and question suites: python build.py OUT [NAME...].

The databases are invented, and the questions are model-written and model-labelled.

NAME.py generates a database: it has `TODAY` and `build(db)`. NAME.txt holds its cases,
separated by blank lines. `## kind` starts a kind and `? question` a turn. Each `= SQL` line
after a question is one acceptable answer; a question with none must be refused.
`~ question` is the same turn in other words, and makes a further case.
NAME-taught.txt holds cases on the same database that use the words of its domain file, NAME.yaml.
invent.py has the helpers that generators share. The databases in untidy/ are kept as applications,
spreadsheets and warehouses keep theirs. So are those in blind/, which stand for a user's own: the
confidence is calibrated on them, so do not read their misses or write rules for them.
"""

import argparse
import json
import runpy
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

CORPUS = Path(__file__).parent
UNTIDY, BLIND = CORPUS / "untidy", CORPUS / "blind"

Json = dict[str, Any]


@dataclass
class Turn:
    line: int
    question: str
    queries: list[str] = field(default_factory=list)
    paraphrases: list[str] = field(default_factory=list)


def read_cases(path: Path) -> Iterator[tuple[str, list[Turn]]]:
    """Each case's kind and turns."""
    kind = ""
    turns: list[Turn] = []
    for number, line in enumerate([*path.read_text(encoding="utf-8-sig").splitlines(), ""], 1):
        mark, _, text = line.strip().partition(" ")
        if mark == "?":
            turns.append(Turn(number, text.strip()))
        elif mark == "=" and turns:
            turns[-1].queries.append(text.strip())
        elif mark == "~" and turns:
            turns[-1].paraphrases.append(text.strip())
        elif (mark, number) == ("today", 1):
            continue
        elif mark in ("", "##"):
            if turns:
                yield kind, turns
            kind, turns = text.strip() or kind, []
        else:
            sys.exit(f"{path.name}:{number}: expected '## kind', '? question' or its '= SQL'")


def with_sort_keys(query: exp.Select) -> str:
    """The query without its cut, and with what it sorts by as further columns."""
    aliased = {column.alias.lower(): column for column in query.selects if column.alias}
    keys = []
    for ordered in query.args["order"].expressions:
        key = ordered.this
        if key.is_int:
            key = query.selects[int(key.name) - 1]
        elif isinstance(key, exp.Column) and not key.table:
            key = aliased.get(key.name.lower(), key)
        keys.append(key.unalias().copy())
    keyed = query.select(*keys)
    keyed.set("limit", None)
    return keyed.sql(dialect="sqlite")


def describe_gold(sql: str) -> Json:
    """The query, with what the scorer needs to allow for ties and empty groups."""
    gold: Json = {"sql": sql}
    query = sqlglot.parse_one(sql, dialect="sqlite")
    # A row picked by its place ("second highest") is compared as it is.
    if not isinstance(query, exp.Select) or query.args.get("offset"):
        return gold
    limit = query.args.get("limit")
    if query.args.get("group") and not query.args.get("having") and not limit:
        gold["grouped"] = True
    if query.args.get("order"):
        gold["sort_keys"] = with_sort_keys(query)
        if limit:
            gold["limit"] = int(limit.expression.name)
        if query.args.get("distinct"):
            gold["distinct"] = True
    return gold


def checked_gold(db: sqlite3.Connection, sql: str) -> Json:
    if not any(any(row) for row in db.execute(sql).fetchall()):
        raise ValueError("the result is empty, NULL or 0")
    gold = describe_gold(sql)
    if "sort_keys" in gold:
        db.execute(gold["sort_keys"]).fetchall()
    return gold


def checked_cases(
    path: Path, db: sqlite3.Connection, name: str, today: str
) -> tuple[list[str], list[str]]:
    """A file's cases as JSON lines, and the faults of its gold queries."""
    lines, faults = [], []
    for kind, turns in read_cases(path):
        asked = []
        for turn in turns:
            try:
                gold = [checked_gold(db, sql) for sql in turn.queries]
                asked.append({"ask": turn.question, "gold": gold})
            except (sqlite3.Error, sqlglot.errors.SqlglotError, ValueError) as error:
                faults.append(f"{path.name}:{turn.line}: {turn.question}: {error}")
        for wording in zip_longest(*([turn.question, *turn.paraphrases] for turn in turns)):
            worded = zip(asked, wording, strict=False)  # a fault leaves a turn out
            reworded = [turn | {"ask": words or turn["ask"]} for turn, words in worded]
            case = {"db": name, "today": today, "kind": kind, "turns": reworded}
            lines.append(json.dumps(case, ensure_ascii=False) + "\n")
    return lines, faults


def corpus_suites() -> list[str]:
    return sorted(path.stem for path in CORPUS.rglob("*.txt"))


@cache
def folder_of(name: str) -> Path | None:
    """Where a database's generator is, if it is of the corpus."""
    return next((f for f in (CORPUS, UNTIDY, BLIND) if (f / f"{name}.py").exists()), None)


def build_suite(suite: str, out: Path) -> list[str]:
    """Write one database and, if every gold query holds, its suite. Returns the faults."""
    name = suite.removesuffix("-taught")
    if str(CORPUS) not in sys.path:
        sys.path.append(str(CORPUS))  # generators import invent.py
    source = folder_of(name) or CORPUS
    generator = runpy.run_path(str(source / f"{name}.py"))
    for folder in ("db", "suites"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    database = out / "db" / f"{name}.sqlite"
    database.unlink(missing_ok=True)
    with closing(sqlite3.connect(database)) as db:
        generator["build"](db)
        db.commit()
        lines, faults = checked_cases(source / f"{suite}.txt", db, name, generator["TODAY"])
    if not faults:
        (out / "suites" / f"{suite}.jsonl").write_text("".join(lines), encoding="utf-8")
    return faults


def main() -> None:
    known = corpus_suites()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="folder that gets db/ and suites/")
    parser.add_argument("names", nargs="*", help=f"default: all of {', '.join(known)}")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in known]:
        parser.error(f"no NAME.txt for {', '.join(unknown)}")
    if faults := [fault for name in args.names or known for fault in build_suite(name, args.out)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
