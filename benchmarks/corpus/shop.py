"""The bundled sample. Its questions are those of the tests, so that the manual stays true."""

from __future__ import annotations

import sqlite3
from contextlib import closing

from nldb.samples import SAMPLES, sample_path

TODAY = SAMPLES["shop"].today.isoformat()


def build(db: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(sample_path())) as sample:
        sample.backup(db)
