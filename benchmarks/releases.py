"""Time this checkout beside an earlier revision, in one run.

    python -m benchmarks.releases REVISION BENCH/suites/real-check.jsonl

The two take turns on each database. Only times are printed, so any suite may be used.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path

from benchmarks.speed.timing import process

ROOT = Path(__file__).parents[1]
ASKING = """
import datetime, json, sys, time, nldb
path, today, conversations = json.load(sys.stdin)
with nldb.connect(path, today=today and datetime.date.fromisoformat(today)) as database:
    database.ask("how many")  # loads what the first question loads
    for questions in conversations:
        chat = database.conversation()
        for question in questions:
            start = time.process_time()
            chat.ask(question)
            print(time.process_time() - start)
"""
PEAK = """
import re, sys
from nldb.cli import main
try:
    main()
finally:
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
ENCODING = """
import sys, time, nldb
start = time.process_time()
nldb.connect(sys.argv[1])
print(time.process_time() - start)
"""
QUESTION = ("ask", "number of customers by country")
NOUNS = [
    "account",
    "asset",
    "batch",
    "claim",
    "contract",
    "device",
    "invoice",
    "lease",
    "permit",
    "route",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("revision")
    parser.add_argument("suite", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive, earlier = Path(folder, "earlier.tar"), Path(folder, "earlier")
        subprocess.run(["git", "archive", "-o", archive, arguments.revision], check=True, cwd=ROOT)
        shutil.unpack_archive(archive, earlier)
        sides = {ROOT: Path(folder, "cache"), earlier: Path(folder, "earlier-cache")}
        times: dict[Path, list[float]] = defaultdict(list)
        for job, code in product(_jobs(arguments.suite.resolve()), sides):
            times[code] += map(float, _run(code, sides[code], ASKING, given=job).split())
        print("| Work | Now | Then | Ratio |\n|---|--:|--:|--:|")
        for name, place in (("median question", 49), ("99th percentile", 98)):
            _row(name, *(1000 * statistics.quantiles(times[c], n=100)[place] for c in sides), "ms")
        starts: dict[Path, list[float]] = defaultdict(list)
        for _, code in product(range(6), sides):
            os.environ.update(PYTHONPATH=str(code), XDG_CACHE_HOME=str(sides[code]))
            starts[code].append(process(sys.executable, "-P", "-m", "nldb", *QUESTION).seconds)
        _row("`nldb ask` on the sample", *(1000 * min(starts[code]) for code in sides), "ms")
        peaks = (int(_run(code, sides[code], PEAK, *QUESTION).split()[-1]) / 1024 for code in sides)
        _row("its memory at peak", *peaks, "MB")
        seconds = float(_run(ROOT, sides[ROOT], ENCODING, str(_wide_database(Path(folder)))))
        print(f"| first open of 2,000 columns, with their encoding | {seconds:.1f} s | | |")


def _jobs(suite: Path) -> list[str]:
    cases = defaultdict(list)
    for case in map(json.loads, suite.read_text("utf-8").splitlines()):
        path = suite.parents[1] / "db" / f"{case['db']}.sqlite"
        cases[str(path), case.get("today")].append([turn["ask"] for turn in case["turns"]])
    return [json.dumps([*key, conversations]) for key, conversations in cases.items()]


def _run(code: Path, cache: Path, script: str, *arguments: str, given: str = "") -> str:
    environment = os.environ | {"PYTHONPATH": str(code), "XDG_CACHE_HOME": str(cache)}
    command = [sys.executable, "-P", "-c", script, *arguments]
    return subprocess.run(
        command, input=given, env=environment, capture_output=True, text=True, check=True
    ).stdout


def _wide_database(folder: Path) -> Path:
    path = folder / "wide.sqlite"
    columns = ", ".join(f"{noun}_{kind} REAL" for noun in NOUNS for kind in ("cost", "weight"))
    with closing(sqlite3.connect(path)) as db:
        for first, second in product(NOUNS, NOUNS):
            db.execute(f"CREATE TABLE {first}_{second} ({columns})")
            db.execute(f"INSERT INTO {first}_{second} VALUES ({', '.join(['1.5'] * 20)})")
        db.commit()
    return path


def _row(work: str, now: float, then: float, unit: str) -> None:
    print(f"| {work} | {now:.0f} {unit} | {then:.0f} {unit} | {now / then:.2f} |")


if __name__ == "__main__":
    main()
