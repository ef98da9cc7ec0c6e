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
    "average wins in 2021": [(20.0,)],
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


@pytest.mark.parametrize(
    ("question", "rows"),
    [("average wage by gender", [("F", 300), ("M", 200)]), ("total wage", [(500,)])],
)
def test_a_history_is_summed_up_as_it_stands_today(tmp_path, question, rows):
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
        assert offered(database, question)[0] == rows


def test_a_name_and_a_header_ask_for_the_figure_under_it(tmp_path):
    columns = 'country TEXT, "2020" INT, "2021" INT, "2022" INT'
    harvest = (columns, [("Peru", 11, 12, 13), ("Chile", 21, 22, 23)])
    with opened(tmp_path, {"harvest": harvest}) as database:
        assert [(22,)] in offered(database, "Chile 2021")


def test_repeat_customers_have_several_orders(tmp_path):
    people = [(1, "Ada Ness"), (2, "Bo Kemp"), (3, "Cy Dorn"), (4, "Di Voss")]
    orders = [(n, who, f"2025-01-0{n}", 9.5) for n, who in enumerate((1, 1, 2, 3), 1)]
    columns = "id INTEGER PRIMARY KEY, customer_id INT REFERENCES customers, day DATE, total REAL"
    tables = {
        "customers": ("id INTEGER PRIMARY KEY, name TEXT", people),
        "orders": (columns, orders),
    }
    with opened(tmp_path, tables) as database:
        assert offered(database, "how many repeat customers")[0] == [(1,)]
        assert offered(database, "how many one-time customers")[0] == [(2,)]


def test_every_row_of_awards_was_won(tmp_path):
    columns = "id INTEGER PRIMARY KEY, player_id INT REFERENCES players, year INT"
    awards = (columns, [(1, 1, 2021), (2, 1, 2022), (3, 2, 2023)])
    with opened(tmp_path, {**TABLES, "awards": awards}) as database:
        assert offered(database, "how many awards has Ada Ness won")[0] == [(2,)]


def test_a_group_of_species_stands_for_its_sightings(tmp_path):
    species = [(1, "Blackcap", "Warbler"), (2, "Chiffchaff", "Warbler"), (3, "Rook", "Crow")]
    seen = [(n, kind, f"2025-01-0{n}") for n, kind in enumerate((1, 1, 2, 3, 1, 3), 1)]
    tables = {
        "species": ("id INTEGER PRIMARY KEY, name TEXT, family TEXT", species),
        "sightings": ("id INTEGER PRIMARY KEY, species_id INT REFERENCES species, day DATE", seen),
    }
    with opened(tmp_path, tables) as database:
        assert [(4,)] in offered(database, "how many warblers")
        assert offered(database, "how many species of warblers")[0] == [(2,)]


def test_weights_in_several_units_are_compared_alike(tmp_path):
    columns = "id INTEGER PRIMARY KEY, name TEXT, weight REAL, weight_unit TEXT"
    rows = [(1, "Pin", 40, "G"), (2, "Mug", 300, "G"), (3, "Clip", 0.05, "KG"), (4, "Urn", 3, "KG")]
    with opened(tmp_path, {"products": (columns, rows)}) as database:
        assert [(2,)] in offered(database, "how many products have a weight under 100 grams")


def test_a_blank_answer_is_not_a_no(tmp_path):
    answers = [(n, it) for n, it in enumerate(["Yes", "No", "No", None, None, "Yes", None])]
    survey = ('id INTEGER PRIMARY KEY, "Do you have any pets at home?" TEXT', answers)
    with opened(tmp_path, {"respondents": survey}) as database:
        assert [(2,)] in offered(database, "how many respondents have no pets")


def test_a_book_is_popular_by_the_loans_of_its_copies(tmp_path):
    key = "id INTEGER PRIMARY KEY"
    loans = [(n, copy, f"2025-01-0{n}") for n, copy in enumerate((3, 3, 3, 1), 1)]
    tables = {
        "books": (f"{key}, title TEXT", [(1, "Tide"), (2, "Salt")]),
        "copies": (f"{key}, book_id INT REFERENCES books", [(1, 1), (2, 1), (3, 2)]),
        "loans": (f"{key}, copy_id INT REFERENCES copies, lent_on DATE", loans),
    }
    with opened(tmp_path, tables) as database:
        assert [("Salt", 3)] in offered(database, "most popular book")


def test_daily_figures_of_a_running_total_are_not_summed(tmp_path):
    days = [(str(dt.date(2025, 1, 1) + dt.timedelta(n)), n * n) for n in range(50)]
    with opened(tmp_path, {"reports": ("day DATE, cumulative_cases INT", days)}) as database:
        assert len(offered(database, "daily new cases in February 2025")[0]) > 1
