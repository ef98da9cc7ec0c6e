"""Stored values said in part, by their initials, in other words, or as a bare number."""

# ruff: noqa: E501

import pytest
from scripts import connect_to_script

from nldb.dialogue.context import Context

SCRIPT = """
CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT, state TEXT, tier TEXT);
INSERT INTO clients VALUES
    (1, 'Marlowe Bakery', 'CO', 'Tier 1 (Gold)'), (2, 'Quillon Press', 'TX', 'Tier 2 (Silver)'),
    (3, 'Ostrava Glass', 'NY', 'Tier 2 (Silver)'), (4, 'Pellam Dairy', 'CA', 'Tier 2 (Silver)'),
    (5, 'Tarn Mills', 'TX', 'Tier 1 (Gold)');
CREATE TABLE fitters (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, contract TEXT);
INSERT INTO fitters VALUES
    (1, 'Jon', 'Okoro', 'Employed full-time'), (2, 'Rita', 'Okoro', 'Employed part-time'),
    (3, 'Sam', 'Vance', 'Employed full-time'), (4, 'Una', 'Weir', 'Contractor');
CREATE TABLE roles (id INTEGER PRIMARY KEY, name TEXT, created_at DATE);
INSERT INTO roles VALUES (1, 'supervisor', '2020-01-01'), (2, 'driver', '2020-03-01');
CREATE TABLE fitter_roles (fitter_id INTEGER REFERENCES fitters, role_id INTEGER REFERENCES roles);
INSERT INTO fitter_roles VALUES (2, 1), (3, 1), (3, 2), (4, 2);
CREATE TABLE quotes (id INTEGER PRIMARY KEY, stage TEXT, origin TEXT, outcome TEXT, postcode TEXT);
INSERT INTO quotes VALUES
    (1, '1 - New', 'src_web', 'PEND', 'SW1 2AB'), (2, '2 - Open', 'src_web', 'CANC', 'SW10 4CD'),
    (3, '2 - Open', 'src_call', 'CANC', 'SW1 9EF'), (4, '3 - Done', 'src_shop', 'SGND', 'SW11 1GH'),
    (5, '2 - Open', 'src_call', 'CANC', 'N1 3JK'), (6, '1 - New', 'src_call', 'PEND', 'N10 5LM'),
    (7, '2 - Open', 'src_call', 'CANC', 'N12 6NP'), (8, '1 - New', 'src_web', 'PEND', 'N13 7QR');
CREATE TABLE trades (id INTEGER PRIMARY KEY, name TEXT, created_at DATE);
INSERT INTO trades VALUES (1, 'Boilers', '2020-01-01'), (2, 'Radiators', '2020-01-02');
CREATE TABLE parts (id INTEGER PRIMARY KEY, name TEXT, trade_id INTEGER REFERENCES trades, weight INTEGER, features TEXT);
INSERT INTO parts VALUES
    (1, 'Ember', 1, 40, 'Timer|Thermostat'), (2, 'Blaze', 1, 55, 'Thermostat|Remote'),
    (3, 'Glow', 2, 70, 'Remote|Timer'), (4, 'Fin', 2, 12, 'Timer'), (5, 'Slat', 2, 14, 'Thermostat|Timer');
CREATE TABLE repairs (id INTEGER PRIMARY KEY, reference TEXT, client_id INTEGER REFERENCES clients,
    fitter_id INTEGER REFERENCES fitters, fault TEXT, status_cd TEXT, surveyor TEXT, cost INTEGER);
INSERT INTO repairs VALUES
    (70411, 'REP-00071', 1, 1, 'Limescale in the pipes', 'AP', 'M. Ibekwe', 110),
    (70412, 'REP-00072', 1, 2, 'Faulty zone valve', 'AP', 'M. Ibekwe', 220),
    (70413, 'REP-00073', 2, 2, 'Faulty zone valve', 'OV', 'T. Lindgren', 330),
    (70414, 'REP-00074', 3, 3, 'Leak at joint', 'OK', 'T. Lindgren', 440),
    (70415, 'REP-00075', 3, NULL, 'Limescale in the pipes', 'RJ', 'T. Lindgren', 550),
    (70416, 'REP-00076', 4, 3, 'Limescale in the pipes', 'OV', 'T. Lindgren', 660);
CREATE TABLE code_values (id INTEGER PRIMARY KEY, code_type TEXT, code TEXT, description TEXT);
INSERT INTO code_values VALUES
    (1, 'REPSTAT', 'AP', 'Awaiting parts'), (2, 'REPSTAT', 'OV', 'On van'), (3, 'REPSTAT', 'OK', 'OK'),
    (4, 'REPSTAT', 'RJ', 'Rejected'), (5, 'FUEL', 'G', 'Gas'), (6, 'FUEL', 'O', 'Oil');
"""
CASES = {
    "cost of #70412": [220],
    "what is the cost for 70413": [330],
    "cost of repair 74": [440],
    "cost of rep-75": [550],
    "how many repairs involved limescale": [3],
    "how many FZV repairs are there": [2],
    "how many repairs are leaking": [1],
    "how many repairs are waiting for parts": [2],
    "how many repairs are on the van": [2],
    "how many repairs were turned down": [1],
    "how many repairs did R Okoro do": [2],
    "how many repairs by Mary Ibekwe": [2],
    "how many repairs for quilon": [1],
    "how many full-time fitters": [2],
    "how many tier 1 clients": [2],
    "cost of repair no. 70412": [220],
    "cost of repairs 70411, 70413 and 70414": [110, 330, 440],
    "cost of repairs 71 and 72": [110, 220],
    "how many repairs did Rita O do": [2],
    "how many repairs for Tarn Mills Ltd": [0],
    "how many repairs mention a leak": [1],
    "anything in Boilers": ["Blaze", "Ember"],
    "how many quotes are at the new stage": [3],
    "how many quotes are done": [1],
    "how many call quotes": [4],
    "how many gold clients": [2],
    "how many cancelled quotes": [4],
    "how many quotes are signed": [1],
    "how many quotes in SW1": [2],
    "search repairs for valve": ["REP-00072", "REP-00073"],
    "list the supervisors": ["Rita", "Sam"],
    "anything with a remote": ["Blaze", "Glow"],
}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    path = tmp_path_factory.mktemp("workshop") / "workshop.sqlite"
    with connect_to_script(path, SCRIPT) as database:
        yield database


@pytest.mark.parametrize("question", CASES)
def test_the_right_rows_are_among_the_readings(workshop, question):
    responder = workshop.responder
    found = responder.interpret(question, Context()).candidates
    results = [responder.rows_if_any(one.core, 99) for one in found[:4] if not one.unexplained]
    columns = [sorted(column, key=str) for rows in results for column in zip(*rows, strict=True)]
    assert sorted(CASES[question]) in columns


@pytest.mark.parametrize(
    "question",
    [
        "how many companies are there",  # CO is a state
        "repairs with a cost over 70412",
        "repairs with a COTS",  # an acronym is no slip
    ],
)
def test_a_word_that_is_no_value_is_not_taken_for_one(workshop, question):
    lattice = workshop.responder.interpret(question, Context()).lattice
    assert not [sense for sense in lattice.senses if sense.terminal == "VALUE"]
    assert not any(word.corrected for word in lattice.words)


def test_a_first_name_that_is_stored_as_an_initial_is_only_offered(workshop):
    assert workshop.ask("how many repairs by Mary Ibekwe").status != "answered"
