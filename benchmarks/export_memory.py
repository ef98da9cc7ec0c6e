"""Peak memory and time of exporting a large answer.

python benchmarks/export_memory.py [--rows 1000000] [csv json jsonl md xlsx]
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

LIMIT_MB = 200
QUESTION = "show the id, city, amount and paid date of payments"


def build(path: Path, rows: int) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "CREATE TABLE payments (id INTEGER PRIMARY KEY, city TEXT, amount REAL, paid_date DATE)"
        )
        connection.execute(
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO payments SELECT i, 'Town ' || (i % 500), i * 37 % 100000 / 100.0,"
            " date('2020-01-01', (i % 2000) || ' days') FROM n",
            (rows,),
        )


def export(database: Path, target: Path) -> tuple[float, float]:
    """Megabytes and CPU seconds of one `nldb ask`, which starts with no cached profile."""
    command = [sys.executable, "-m", "nldb", "ask", QUESTION, "--db", database, "--output", target]
    environment = os.environ | {"XDG_CACHE_HOME": f"{target}.cache"}
    process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(process.communicate()[1])
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_maxrss * unit / 1e6, usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", nargs="*", default=["csv"])
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "payments.sqlite")
        build(database, options.rows)
        for ending in options.endings:
            target = Path(folder, f"payments.{ending}")
            peak, seconds = export(database, target)
            size = target.stat().st_size / 1e6
            print(f"{ending}: peak {peak:.0f} MB, {seconds:.1f} s of CPU, file {size:.0f} MB")
            if ending == "csv":
                with target.open() as lines:
                    if sum(1 for _ in lines) != options.rows + 1:
                        sys.exit("Rows are missing from the export.")
            if peak >= LIMIT_MB:
                sys.exit(f"That is over the limit of {LIMIT_MB} MB.")


if __name__ == "__main__":
    main()
