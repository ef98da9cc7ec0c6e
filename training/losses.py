"""Where a suite's questions are lost, with the weights that ship.

    python -m training.losses BENCH/suites/real-train.jsonl --db sakila --show

Each turn of a conversation is asked after the right reading of the one before, where there is one.
"""

from __future__ import annotations

import argparse
import datetime as dt
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain
from pathlib import Path

import nldb
from nldb.answering.interpreter import Interpretation
from nldb.answering.responder import Responder
from nldb.dialogue.context import Context
from nldb.domain.model import Attribute, Domain, Kind
from nldb.logic.node import walk
from nldb.parsing.chart import TooMuchWorkError
from nldb.ranking.candidate import Candidate
from nldb.sql.errors import UnsupportedForm
from training.rows import MAX_ROWS, Json, RowJudge, canonical_rows, names_in, open_database

BEAM_JUDGED = 12


class Fate(StrEnum):
    RIGHT = "right"
    REFUSED = "refused"  # as it must be
    ASKED_BACK = "asked-back"  # or declined, though the first reading is right
    RANKED_LOWER = "ranked-lower"
    NOT_IN_BEAM = "not-in-beam"
    NOT_IN_LATTICE = "not-in-lattice"  # a column that the gold query needs
    WRONG = "answered-wrongly"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("suite", type=Path)
    parser.add_argument("--db", nargs="+", help="only these databases")
    parser.add_argument("--kind", nargs="+", help="only these kinds of question")
    parser.add_argument("--every", type=int, default=1, help="take every Nth case")
    parser.add_argument("--domain", type=Path, help="a domain file, or a folder of DATABASE.yaml")
    parser.add_argument("--show", action="store_true", help="print each question that is lost")
    arguments = parser.parse_args()
    if arguments.show and arguments.suite.stem.endswith("-check"):
        parser.error("a -check suite is for figures only")
    cases = defaultdict(list)
    for case in map(
        json.loads, arguments.suite.read_text("utf-8").splitlines()[:: arguments.every]
    ):
        is_wanted = not arguments.db or case["db"] in arguments.db
        if is_wanted and (not arguments.kind or case.get("kind") in arguments.kind):
            cases[case["db"], case.get("today")].append(case["turns"])
    total = Counter[str]()
    for (name, today), conversations in cases.items():
        path, domain = arguments.suite.parents[1] / "db" / f"{name}.sqlite", arguments.domain
        domain = domain / f"{name}.yaml" if domain and domain.is_dir() else domain
        counts = Counter[str]()
        with nldb.connect(path, domain, today and dt.date.fromisoformat(today), MAX_ROWS) as db:
            for turns in conversations:
                for fate, in_beam, report in _fates(db.responder, path, turns):
                    counts.update([fate, *["(a right form in the beam)"] * in_beam])
                    if arguments.show and fate not in (Fate.RIGHT, Fate.REFUSED):
                        print(f"[{fate}] {name}: {report}")
        total += counts
        print(f"{name}: {_summary(counts)}")
    print(f"all: {_summary(total)}")


def _summary(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {fate}" for fate, count in counts.most_common())


def _fates(responder: Responder, path: Path, turns: list[Json]) -> Iterator[tuple[Fate, bool, str]]:
    """Each turn's fate, whether its beam holds a right form, and what to print of it."""
    context, gold_database = Context(), open_database(path)
    for turn in turns:
        judge = RowJudge(gold_database, turn)
        response = responder.respond(turn["ask"], context)
        answer, right, missing = response.answer, None, set[str]()
        is_answered = answer.status is nldb.Status.ANSWERED
        if is_answered and judge.rows_right(canonical_rows(answer.rows)):
            fate, right = Fate.RIGHT, next(iter(response.candidates), None)
        elif not turn["gold"]:
            fate = Fate.WRONG if is_answered else Fate.REFUSED
        else:
            try:
                found = responder.interpret(turn["ask"], context)
            except TooMuchWorkError:
                yield Fate.NOT_IN_BEAM, False, f"{turn['ask']}\n    {answer.text}"
                continue
            beam = [*response.candidates[:1], *found.candidates[:BEAM_JUDGED]]
            right = next((c for c in beam if _is_right(responder, judge, c)), None)
            missing = _missing_columns(turn, found, responder.lexicon.domain)
            if is_answered:
                fate = Fate.WRONG
            elif right:
                fate = Fate.ASKED_BACK if right is beam[0] else Fate.RANKED_LOWER
            else:
                fate = Fate.NOT_IN_LATTICE if missing else Fate.NOT_IN_BEAM
        lines = [turn["ask"], *(f"gold: {gold['sql'][:300]}" for gold in turn["gold"][:1])]
        lines.append(f"said: {answer.restatement or answer.text[:300]}")
        if right and fate is not Fate.ASKED_BACK:
            lines.append(f"right: {responder.restater.restate(right.core)}")
        elif missing and not right:
            lines.append(f"no sense for: {', '.join(sorted(missing))}")
        yield fate, right is not None, "\n    ".join(lines)
        if taken := right or next(iter(response.candidates), None):
            context = context.after(responder.turn(taken))


def _is_right(responder: Responder, judge: RowJudge, found: Candidate) -> bool:
    try:
        return judge.sql_right(responder.compiler.text(responder.compiler.statement(found.form)))
    except UnsupportedForm:
        return False


def _missing_columns(turn: Json, found: Interpretation, domain: Domain) -> set[str]:
    """The gold query's columns that no sense names, less those that a reading adds by itself."""
    senses = found.lattice.senses
    parts = chain.from_iterable(walk((sense.target, sense.meaning)) for sense in senses)
    offered = {part.column.lower() for part in parts if isinstance(part, Attribute)}
    offered |= {a.column.lower() for e in domain.entities for a in (*e.shown, e.default_date) if a}
    columns = {
        attribute.column.lower()
        for entity in domain.entities
        for attribute in entity.attributes
        if attribute.kind is not Kind.IDENTIFIER
    }
    return min(((names_in(g["sql"]) & columns) - offered for g in turn["gold"]), key=len)


if __name__ == "__main__":
    main()
