"""Tables as public releases keep them: scoreboards, a row for each season, and like tables."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest
from test_shapes import offered, statements

import nldb

TODAY = dt.date(2025, 6, 15)
CATALOGUE = "title TEXT, kind TEXT, director TEXT, runtime INT"
TABLES = {
    "teams": (
        "name TEXT, year INT, P INT, W INT, D INT, L INT, GF INT, GA INT",
        [
            ("Otters", 2021, 30, 25, 2, 3, 61, 20),
            ("Otters", 2022, 30, 4, 6, 20, 22, 58),
            ("Otters", 2023, 32, 5, 5, 22, 25, 49),
            ("Herons", 2021, 30, 15, 3, 12, 40, 33),
            ("Herons", 2022, 30, 17, 4, 9, 44, 31),
            ("Herons", 2023, 32, 16, 7, 9, 47, 36),
        ],
    ),
    "players": ("id INTEGER PRIMARY KEY, name TEXT", [(1, "Ada Ness"), (2, "Bo Kemp")]),
    "bowling": (
        "player_id INT REFERENCES players, year INT, Mat INT, Runs INT, Wkts INT",
        [
            (1, 2021, 9, 300, 40),
            (1, 2022, 8, 280, 3),
            (2, 2021, 7, 250, 20),
            (2, 2022, 9, 310, 22),
            (2, 2023, 6, 190, 18),
        ],
    ),
}
OF_SEASONS = {
    "how many games did the Herons win in 2022": [(17,)],
    "how many goals did the Otters concede in 2023": [(49,)],
    "total draws": [(27,)],
    "how many teams are there": [(2,)],
    "which team has the most wins": [("Herons", 48)],
    "which team won the most games in a single season": [("Otters", 2021, 25)],
    "total wins by team": [("Herons", 48), ("Otters", 34)],
    "which bowler has the most career wickets": [("Bo Kemp", 60)],
    "who took the most wickets in a season": [("Ada Ness", 2021, 40)],
    "how many bowlers are there": [(2,)],
}
CINEMAS = {
    "quay_films": (
        CATALOGUE,
        [("Tide", "Drama", "Ida Moss", 95), ("Salt", "Comedy", "Jo Penn", 130)],
    ),
    "mill_films": (
        CATALOGUE,
        [("Grain", "Drama", "Al Roy", 150), ("Wheel", "Comedy", "Di Voss", 88)],
    ),
}


def opened(folder, tables):
    with closing(sqlite3.connect(folder / "release.sqlite")) as connection:
        connection.executescript(";".join(statements(tables)))
    return nldb.connect(folder / "release.sqlite", today=TODAY)


def test_seasons_add_up_to_careers(tmp_path):
    with opened(tmp_path, TABLES) as database:
        found = {question: offered(database, question) for question in OF_SEASONS}
    assert {it: found[it] for it, right in OF_SEASONS.items() if right not in found[it]} == {}


def test_it_asks_which_of_two_like_tables_is_meant(tmp_path):
    with opened(tmp_path, CINEMAS) as database:
        assert database.ask("average runtime").status is nldb.Status.AMBIGUOUS
        assert [(112.5,)] in offered(database, "average runtime of quay films")


def test_a_film_runs_for_minutes(tmp_path):
    with opened(tmp_path, CINEMAS) as database:
        assert [(1,)] in offered(database, "how many quay films are longer than 2 hours")


def test_a_bin_is_no_figure(tmp_path):
    deals = (
        'id INTEGER PRIMARY KEY, profit REAL, "profit (bin)" INT',
        [(1, 12.5, 0), (2, 260, 200)],
    )
    with opened(tmp_path, {"deals": deals}) as database:
        (entity,) = database.domain.entities
        assert [a.column for a in entity.attributes if a.kind == "measure"] == ["profit"]


@pytest.mark.parametrize("question", ["average wage by gender", "total wage"])
def test_a_history_is_summed_up_as_it_stands_today(tmp_path, question):
    staff = [(1, "Ada Ness", "F"), (2, "Bo Kemp", "M")]
    wages = [
        (1, 100, "2020-01-01", "2022-01-01"),
        (1, 300, "2022-01-01", "9999-01-01"),
        (2, 200, "2021-01-01", "9999-01-01"),
    ]
    tables = {
        "staff": ("id INTEGER PRIMARY KEY, name TEXT, gender TEXT", staff),
        "wages": ("staff_id INT REFERENCES staff, wage INT, from_date DATE, to_date DATE", wages),
    }
    with opened(tmp_path, tables) as database:
        assert offered(database, question)[0] in ([("F", 300), ("M", 200)], [(500,)])


def test_a_name_and_a_header_ask_for_the_figure_under_it(tmp_path):
    columns = 'country TEXT, "2020" INT, "2021" INT, "2022" INT'
    harvest = (columns, [("Peru", 11, 12, 13), ("Chile", 21, 22, 23)])
    with opened(tmp_path, {"harvest": harvest}) as database:
        assert [(22,)] in offered(database, "Chile 2021")
