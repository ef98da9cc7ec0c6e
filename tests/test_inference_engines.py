"""What inference asks of the data, and the SQL that it adds, on every engine."""

import pytest
from engines import ENGINES, best_rows, scratch_engine
from scripts import scripted

import nldb

CLAIMS = ", ".join(
    f"({n}, {1 + n % 2}, '{'AR'[n % 3 == 0]}', {1 + n % 3}, '{('Cog', 'Nut', 'Pin')[n % 3]}')"
    for n in range(1, 25)
)
SCRIPT = f"""
CREATE TABLE lookups (list_type VARCHAR(20), code VARCHAR(4), label VARCHAR(20));
INSERT INTO lookups VALUES ('priority', '1', 'Urgent'), ('priority', '2', 'Routine'),
    ('claim_verdict', 'A', 'Upheld'), ('claim_verdict', 'R', 'Refused');
CREATE TABLE zones (id INT PRIMARY KEY, name VARCHAR(9), parent_id INT);
INSERT INTO zones VALUES (1, 'Europe', NULL), (2, 'Norway', 1), (3, 'Troms', 2), (4, 'Asia', NULL);
CREATE TABLE parts (id INT PRIMARY KEY, name VARCHAR(9), zone_id INT);
INSERT INTO parts VALUES (1, 'Cog', 3), (2, 'Nut', 2), (3, 'Pin', 4);
CREATE TABLE claims (
    id INT PRIMARY KEY, priority_id INT, verdict VARCHAR(1), part_id INT, part_name VARCHAR(9)
);
INSERT INTO claims VALUES {CLAIMS};
CREATE TABLE texts (id INT PRIMARY KEY, caption VARCHAR(9));
INSERT INTO texts VALUES (7, 'Hammer'), (8, 'Chisel');
CREATE TABLE tools (id INT PRIMARY KEY, name_id INT, price INT,
    FOREIGN KEY (name_id) REFERENCES texts (id));
INSERT INTO tools VALUES (1, 7, 3), (2, 8, 11);
CREATE VIEW claim_list AS SELECT id, verdict FROM claims WHERE id > 20
"""


@pytest.mark.parametrize("name", ENGINES[:4])
def test_codes_trees_repeats_and_borrowed_labels(name, tmp_path):
    with (
        scratch_engine(name, tmp_path) as engine,
        scripted(engine, SCRIPT) as url,
        nldb.connect(url) as database,
    ):
        repeats = {repr(a.repeats) for e in database.domain.entities for a in e.attributes}
        assert "parts.name" in repeats
        assert best_rows(database, "how many claims are urgent") == [(12,)]
        assert best_rows(database, "how many claims were refused") == [(8,)]
        assert best_rows(database, "how many parts are in Europe") == [(2,)]
        assert best_rows(database, "which tool has the highest price") == [("Chisel", 11)]
