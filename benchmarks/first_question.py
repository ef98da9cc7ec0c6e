"""Time and memory of the first question on a big CSV file, and of a later one.

python benchmarks/first_question.py [--rows 1000000]

The limits are on CPU time, which other work on the machine disturbs less than it does wall time.
"""

import argparse
import csv
import os
import pty
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

FIRST_LIMIT, LATER_LIMIT, LIMIT_MB = 5, 1.5, 500
QUESTION = "total amount by city"
LATER_RUNS = 2


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str
    terminal: str

    def __str__(self) -> str:
        return f"{self.cpu:5.2f} s of CPU, {self.wall:6.2f} s in all, {self.megabytes:4.0f} MB"


def build(database: Path, table: Path, rows: int) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "CREATE TABLE payments"
            " (id INTEGER PRIMARY KEY, city TEXT, method TEXT, items INT, amount REAL, paid DATE)"
        )
        connection.execute(
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO payments SELECT i, 'Town ' || (i % 50), iif(i % 3, 'card', 'cash'),"
            " i % 9 + 1, i * 37 % 100000 / 100.0, date('2020-01-01', (i % 2000) || ' days') FROM n",
            (rows,),
        )
        stored = connection.execute("SELECT * FROM payments")
        with table.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(column[0] for column in stored.description)
            writer.writerows(stored)


def measure(*arguments: object) -> Cost:
    """Of one Python process, with a terminal for its progress bar."""
    ours, theirs = pty.openpty()
    start, shown = time.perf_counter(), b""
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, text=True)
    os.close(theirs)
    with suppress(OSError):  # which is how Linux ends a terminal
        while chunk := os.read(ours, 65536):
            shown += chunk
    os.close(ours)
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(shown.decode())
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, time.perf_counter() - start, megabytes, output, shown.decode())


def ask(source: Path) -> Cost:
    return measure("-m", "nldb", "ask", QUESTION, "--db", source, "--reading", 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"XDG_CACHE_HOME": f"{folder}/cache", "TERM": "xterm"}
        database, table, tiny = (Path(folder, it) for it in ("p.sqlite", "payments.csv", "t.csv"))
        build(database, table, rows)
        tiny.write_text("city,amount\nLyon,1\nLyon,2\nNice,3\n")
        start_up = min(ask(tiny) for _ in range(LATER_RUNS))
        pandas = measure(
            "-c",
            "import pandas, sys, time; start = time.process_time(); pandas.read_csv(sys.argv[1]);"
            " print(time.process_time() - start)",
            table,
        )
        first, first_on_sqlite = ask(table), ask(database)
        later, on_sqlite = (min(ask(it) for _ in range(LATER_RUNS)) for it in (table, database))
    reading = float(pandas.output)
    first_ratio, later_ratio = (first.cpu - start_up.cpu) / reading, later.cpu / on_sqlite.cpu
    print(f"pandas.read_csv   {reading:5.2f} s of CPU")
    print(f"start-up          {start_up}")
    print(f"first, on CSV     {first}: start-up and {first_ratio:.1f} times read_csv")
    print(f"first, on SQLite  {first_on_sqlite}")
    print(f"later, on CSV     {later}: {later_ratio:.2f} times SQLite")
    print(f"later, on SQLite  {on_sqlite}")
    failures = {
        "The answers differ.": not first.output == later.output == on_sqlite.output,
        "No progress was shown.": "payments.csv" not in first.terminal,
        f"The first is over {FIRST_LIMIT} times read_csv.": first_ratio > FIRST_LIMIT,
        f"The first is over {LIMIT_MB} MB.": first.megabytes >= LIMIT_MB,
        f"A later one is over {LATER_LIMIT} times SQLite.": later_ratio > LATER_LIMIT,
    }
    sys.exit(" ".join(message for message, failed in failures.items() if failed) or None)


if __name__ == "__main__":
    main()
