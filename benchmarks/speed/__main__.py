"""Generate the data and print the speed table, as Markdown.

python -m benchmarks.speed [--rows 5000000] [--folder KEPT_DATA] [PART ...]
"""

from __future__ import annotations

import argparse
import os
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean, geometric_mean

import nldb
from benchmarks.speed import data
from benchmarks.speed.queries import time_questions
from benchmarks.speed.timing import best, least, process, seconds
from nldb.domain import cache
from nldb.samples import sample_path

ABOUT_TEN = 12  # sorting ten times the rows costs 11.7 times as much at these sizes
KEYS = (("no indexes", False), ("indexed keys", True))
IMPORTS = "import sqlalchemy, lark, rapidfuzz, typer, rich.table"
FIRST_OPEN = """
import re, sys, time
from nldb import connect
start = time.process_time()
connect(sys.argv[1])
seconds = time.process_time() - start
print(seconds, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
UNDERSTOOD = (
    "how many customers are in Brazil",
    "top 5 customers by number of orders last year",
    "average price per category",
    "products from suppliers in Japan",
    "who is the manager of Diego Rojas",
    "how many orders were cancelled in 2024",
    "how many custmers in germny",
    "what is the email of Emily Jonhson",
)


class Benchmark:
    def __init__(self, folder: Path, rows: int) -> None:
        self.folder, self.rows, self.name_count = folder, rows, rows // 5
        self.details: list[str] = []

    def startup(self) -> Iterator[str]:
        ask = (sys.executable, "-m", "nldb", "ask", "number of customers by country")
        runs = [(process(*ask), process(sys.executable, "-c", IMPORTS)) for _ in range(8)]
        ours, theirs = (min(run.seconds for run in side) for side in zip(*runs, strict=True))
        yield _row("`nldb ask` on the sample", ours, theirs, "importing the libraries", 1.5)

    def understanding(self) -> Iterator[str]:
        with ExitStack() as stack:
            sample, tables, names = (
                stack.enter_context(nldb.connect(path, today=data.TODAY))
                for path in (sample_path(), self._tables(), self._names())
            )
            base, on_tables, on_names = _understanding(
                *((database, UNDERSTOOD) for database in (sample, tables, names))
            )
            typos = [f"show the subscriber {_mistyped(name)}" for name in islice(data.names(3), 10)]
            one, mistyped = _understanding(
                (sample, ["show the product Stand Mixxr"]), (names, typos)
            )
        many = f"{self.name_count:,} names"
        yield _row("understanding, 500 tables", on_tables, base, "the sample", 3)
        yield _row(f"understanding, {many}", on_names, base, "the sample", 3)
        yield _row(f"a typo among {many}", mistyped, one, "one on the sample", 3)

    def questions(self) -> Iterator[str]:
        for label, is_indexed in KEYS:
            # Each question is timed at both sizes before the next, as the machine's load drifts.
            sizes = (self.rows, self.rows // 10)
            pairs = zip(*(time_questions(self._shop(n, is_indexed)) for n in sizes), strict=True)
            timings, tenths = zip(*pairs, strict=True)
            work, hand = f"20 questions, {label}", "hand-written"
            theirs = geometric_mean(it.by_hand for it in timings)
            ours = geometric_mean(it.ours for it in timings)
            yield _row(f"{work}: SQL, geometric mean", ours, theirs, hand, 1.2)
            worst = max(timings, key=lambda it: it.ours / it.by_hand)
            yield _row(f"{work}: SQL, worst", worst.ours, worst.by_hand, hand, 3)
            worst = max(timings, key=lambda it: it.printed / it.by_hand)
            yield _row(f"{work}: printed SQL, worst", worst.printed, worst.by_hand, hand)
            whole, theirs = sum(it.whole for it in timings), sum(it.by_hand for it in timings)
            yield _row(f"{work}: all of `ask`, total", whole, theirs, hand, 1.2)
            ours, tenth = sum(it.ours for it in timings), sum(it.ours for it in tenths)
            yield _row(f"{work}: SQL, total", ours, tenth, "a tenth of the rows", ABOUT_TEN)
            tenth = sum(it.by_hand for it in tenths)
            yield _row(f"{work}: hand-written SQL, total", theirs, tenth, "a tenth of the rows")
            self.details += [
                f"| {it.question} | {label} | {_time(it.whole)} | {_time(it.ours)}"
                f" | {_time(it.by_hand)} | {it.ours / it.by_hand:.2f} |"
                for it in timings
            ]

    def opening(self) -> Iterator[str]:
        rows = f"{self.rows:,} rows"
        for label, is_indexed in KEYS:
            yield _first_open(f"{rows}, {label}", self._shop(self.rows, is_indexed))
        yield _first_open(f"{self.name_count:,} names", self._names())
        paths = (sample_path(), self._shop(self.rows, is_indexed=True), self._tables())
        base, shop, tables = best(*(partial(_open, path) for path in paths))
        yield _row(f"later open, {rows}", shop, base, "the sample", 2)
        yield _row("later open, 500 tables", tables, base, "the sample", 2)

    def _shop(self, rows: int, is_indexed: bool) -> Path:
        plain = self._built(f"shop-{rows}", partial(data.build_shop, rows=rows))
        if not is_indexed:
            return plain
        return self._built(f"indexed-{rows}", partial(data.copy_with_indexes, plain))

    def _names(self) -> Path:
        count = self.name_count
        return self._built(f"names-{count}", partial(data.build_many_names, count=count))

    def _tables(self) -> Path:
        return self._built("tables", data.build_many_tables)

    def _built(self, name: str, build: Callable[[Path], None]) -> Path:
        path, draft = self.folder / f"{name}.sqlite", self.folder / "draft"
        if not path.exists():
            draft.unlink(missing_ok=True)
            build(draft)
            draft.rename(path)
        return path


def _mistyped(name: str) -> str:
    return f"{name[:-3]}x{name[-2:]}"


def _understanding(*cases: tuple[nldb.Database, Sequence[str]]) -> list[float]:
    """The mean time that each database takes to understand one of its questions."""
    times = iter(best(*(partial(db.interpret, text) for db, texts in cases for text in texts)))
    return [fmean(islice(times, len(texts))) for _, texts in cases]


def _first_open(label: str, path: Path) -> str:
    peaks = []

    def open_afresh() -> float:
        cache.clear()
        taken, kilobytes = process(sys.executable, "-c", FIRST_OPEN, str(path)).output.split()
        peaks.append(int(kilobytes) // 1024)
        return float(taken)

    ours, theirs = least(open_afresh, partial(seconds, partial(_distinct_texts, path)))
    work = f"first open, {label} ({max(peaks)} MB at peak)"
    return _row(work, ours, theirs, "`DISTINCT` on each text column", 3)


def _open(path: Path) -> None:
    nldb.connect(path).close()


def _distinct_texts(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        columns = connection.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.type IN ('TEXT', 'DATE')"
        ).fetchall()
        for table, column in columns:
            connection.execute(f"SELECT DISTINCT {column} FROM {table}").fetchall()


def _time(taken: float) -> str:
    return f"{taken:.2f} s" if taken >= 1 else f"{taken * 1000:.3g} ms"


def _row(work: str, ours: float, theirs: float, against: str, target: float | None = None) -> str:
    ratio = ours / theirs
    verdict = (str(target), "met" if ratio <= target else "**missed**") if target else ("none", "")
    cells = (work, _time(ours), f"{against}: {_time(theirs)}", f"{ratio:.2f}", *verdict)
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parts = ("startup", "understanding", "opening", "questions")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    parser.add_argument("--rows", type=int, default=5_000_000, help="a fifth as many names")
    parser.add_argument("--folder", type=Path, help="keep the generated data here, for reruns")
    options = parser.parse_args()
    if not set(options.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.pop("NLDB_DB", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        benchmark = Benchmark(folder, options.rows)
        print("| Work | Time | Against | Ratio | Target | |\n|---|--:|---|--:|--:|---|")
        for part in options.parts or parts:
            for row in getattr(benchmark, part)():
                print(row, flush=True)
        if benchmark.details:
            print("\n| Question | Keys | `ask` | Its SQL | By hand | Ratio |")
            print("|---|---|--:|--:|--:|--:|", *benchmark.details, sep="\n")


main()
