"""Wide sheets: families of columns, places, stopwatch times, bands, surveys and panels."""

import csv
import datetime as dt

import pytest
from engines import ENGINES, made, scratch_engine
from test_shapes import offered, statements

import nldb

TODAY = dt.date(2025, 6, 15)
DAYS = [dt.date(2025, 1, 1) + dt.timedelta(n) for n in range(40)]
PIERS = ("North Pier", "Old Mill", "Lighthouse")


def gate_row(number, day):
    guests = [10 + number, 50 - number, 5 + 95 * (number == 7)]
    cells = [cell for count in guests for cell in (count, count * 2.5)]
    return [day, f"{day:%a}", *cells, sum(guests), sum(guests) * 2.5]


GATES = [
    [
        "Date",
        "Day",
        *(f"{pier} - {it}" for pier in PIERS for it in ("Visitors", "Takings ($)")),
        "Total Visitors",
        "Total Takings ($)",
    ],
    *(gate_row(number, day) for number, day in enumerate(DAYS)),
]
OF_GATES = {
    "how much money did the mill make": [(3050.0,)],
    "total revenue at the lighthouse": [(737.5,)],
    "total takings from the pier": [(2950.0,)],
    "average visitors": [(67.375,)],
    "how many people came to the lighthouse": [(295,)],
    "how many days had more than 100 visitors": [(1,)],
    "date of the busiest day": [("2025-01-08",)],
    "the lighthouse's record takings": [(250.0,)],
    "what share of visitors went to the mill": [(pytest.approx(100 * 1220 / 2695),)],
}

SWIMS = [
    ["Year", "Event", "Name", "Sex", "Place", "Gender Place", "Net Time"],
    [2023, "Lake", "Ada Ness", "F", 2, 1, "1:02:10"],
    [2023, "Lake", "Bo Kemp", "M", 1, 1, "59:30"],
    [2023, "Lake", "Cy Dorn", "M", 3, 2, "1:10:00"],
    [2023, "Lake", "Di Voss", "F", 4, 2, "10:00:20"],
    [2024, "Lake", "Ada Ness", "F", 1, 1, "58:00"],
    [2024, "Lake", "Bo Kemp", "M", 2, 1, "1:00:00"],
    [2024, "Estuary", "Bo Kemp", "M", 1, 1, "2:00:00"],
    [2024, "Estuary", "Cy Dorn", "M", 2, 2, "2:30:00"],
]
OF_SWIMS = {
    "who won the lake in 2023": "Bo Kemp",
    "who came third in the lake in 2023": "Cy Dorn",
    "who finished last in the estuary": "Cy Dorn",
    "the female winner of the lake in 2023": "Ada Ness",
    "who had the slowest net time": "Di Voss",
    "who had a net time under 59:00": "Ada Ness",
    "Cy Dorn's net time in the estuary": "2:30:00",
    "average net time in minutes for the estuary": 135,
    "how many different people are there": 4,
}

AGES = ("Under 20", "20-39", "40-59", "60+", "Prefer not to say")
POLL = [
    [
        "What is your age?",
        "Which ferry do you take?",
        "Would you pay more for a night service?",
        "What do you bring aboard? (Select all that apply) - Bicycle",
        "What do you bring aboard? (Select all that apply) - Pram",
    ],
    *(
        [
            AGES[n % 5],
            ("Red", "Green")[n % 2],
            ("Yes", "No", "Maybe")[n % 3],
            "Bicycle" * (n < 7),
            "Pram" * (n > 26),
        ]
        for n in range(30)
    ),
]
OF_POLLS = {
    "how many responses are under 40": [(12,)],
    "how many responses have an age of 40 or more": [(12,)],
    "number of responses by ferry": [("Green", 15), ("Red", 15)],
    "how many responses have a bicycle": [(7,)],
    "how many responses have no pram": [(27,)],
    "how many responses said maybe": [(10,)],
}

MISHAPS = [
    ["Ref", "Quay", "Craft 1", "Craft 2", "Persons Killed", "Crew Killed", "Divers Killed", "Note"],
    [1, "East", "Tug", "Yacht", 0, 0, 0, "Fog"],
    [2, "East", "Yacht", "Barge", 2, 1, 1, ""],
    [3, "East", "Barge", "Tug", 0, 0, 0, "Fog"],
    [4, "West", "Tug", "Tug", 1, 1, 0, "Ice"],
    [5, "West", "Barge", "Yacht", 0, 0, 0, "Ice"],
    [6, "Far", "Barge", "Barge", 0, 0, 0, ""],
]
OF_MISHAPS = {
    "how many accidents involved a tug": [(3,)],
    "how many accidents have craft 1 tug": [(2,)],
    "how many fatal accidents": [(2,)],
    "total deaths": [(3,)],
    "worst quay by number of accidents": [("East", 3)],
    "list the different notes": [("Fog",), ("Ice",)],
}

CATCH = {"Norway": 9, "Chile": 7, "Peru": 8, "Japan": 3, "Spain": 1}
PANEL = [
    ["country", "year", "catch"],
    *(
        [country, 1990 + n, size * (n + 1) ** 2]
        for country, size in {**CATCH, "Europe": 10, "South America": 15, "World": 28}.items()
        for n in range(30)
    ),
]
OF_PANELS = {
    "total catch in 1991": [(112,)],
    "how many countries are there": [(5,)],
    "total catch for Europe in 1991": [(40,)],
    "total global catch in 1990": [(28,)],
    "total catch of Spain": [(9455,)],
}

GAMES = [
    ["Date", "Home Team", "Away Team", "Home Score", "Away Score"],
    ["2025-01-04", "Otters", "Herons", 2, 0],
    ["2025-01-11", "Herons", "Pikes", 3, 3],
    ["2025-01-18", "Pikes", "Otters", 1, 4],
    ["2025-01-25", "Herons", "Otters", 5, 2],
    ["2025-02-01", "Otters", "Pikes", 6, 0],
]
OF_GAMES = {
    "how many games did the Otters play": [(4,)],
    "how many games did the Otters win": [(3,)],
    "how many games have the Pikes lost": [(2,)],
    "how many games were drawn": [(1,)],
    "how many games did the Otters play at home": [(2,)],
    "who won the most games": [("Otters", 3)],
}

CENSUS = [
    ["year", "month", "species", "count"],
    *(
        [year, month, species, size + year - 2024]
        for year in (2024, 2025)
        for month in ("February", "May")
        for species, size in (("Tern", 40), ("Gull", 7))
    ),
    [2024, "December", "Gull", 2],
]
OF_CENSUSES = {
    "how many birds in 2025": [(98,)],
    "how many birds last month": [(49,)],
    "which species has the most birds": [("Tern", 162)],
    "how many rows are there": [(9,)],
}


def sheet(folder, name, rows):
    path = folder / f"{name}.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return nldb.connect(path, today=TODAY)


@pytest.mark.parametrize(
    ("name", "rows", "answers"),
    [
        ("gates", GATES, OF_GATES),
        ("responses", POLL, OF_POLLS),
        ("accidents", MISHAPS, OF_MISHAPS),
        ("fisheries", PANEL, OF_PANELS),
        ("games", GAMES, OF_GAMES),
        ("birds", CENSUS, OF_CENSUSES),
    ],
    ids=["families", "survey", "tallies", "panel", "games", "counted"],
)
def test_the_right_rows_are_offered(tmp_path, name, rows, answers):
    with sheet(tmp_path, name, rows) as database:
        found = {question: offered(database, question) for question in answers}
    assert {it: found[it] for it, right in answers.items() if right not in found[it]} == {}


def test_places_and_times_pick_the_right_row(tmp_path):
    with sheet(tmp_path, "results", SWIMS) as database:
        found = {question: offered(database, question) for question in OF_SWIMS}
    missed = {
        question: found[question]
        for question, cell in OF_SWIMS.items()
        if not any(len(rows) == 1 and cell in rows[0] for rows in found[question])
    }
    assert missed == {}


def test_a_line_through_a_band_gives_no_count(tmp_path):
    with sheet(tmp_path, "responses", POLL) as database:
        assert not database.ask("how many responses have an age under 30").rows


def test_a_follow_up_keeps_the_other_half_of_a_column(tmp_path):
    with sheet(tmp_path, "gates", GATES) as database:
        talk = database.conversation()
        talk.ask("total lighthouse takings")
        answer = talk.ask("visitors instead")
    assert "lighthouse visitors" in answer.readings[0].restatement


@pytest.mark.parametrize("engine_name", ENGINES)
def test_times_are_compared_as_lengths_and_shown_as_written(engine_name, tmp_path):
    laps = [(1, "Ash", "59:30.5"), (2, "Elm", "1:02:10.0"), (3, "Fir", "9:05.2"), (4, "Oak", "DNF")]
    tables = {"boats": ("id INTEGER PRIMARY KEY, name VARCHAR(9), duration VARCHAR(12)", laps)}
    with (
        scratch_engine(engine_name, tmp_path) as engine,
        made(engine, statements(tables), ["DROP TABLE boats"]),
        nldb.connect(engine.url) as database,
    ):
        assert [("Fir", "9:05.2")] in offered(database, "the boat with the shortest duration")
        assert [(2,)] in offered(database, "how many boats have a duration under 1 hour")
        assert database.ask("what is the duration of Elm").rows == [("1:02:10.0",)]


@pytest.mark.parametrize("engine_name", ENGINES)
def test_the_winner_of_a_game_may_be_in_another_table(engine_name, tmp_path):
    key = "INTEGER REFERENCES teams (id)"
    tables = {
        "teams": ("id INTEGER PRIMARY KEY, name VARCHAR(9)", [(1, "Otters"), (2, "Herons")]),
        "games": (
            f"id INTEGER PRIMARY KEY, home_team_id {key}, away_team_id {key},"
            " home_goals INTEGER, away_goals INTEGER",
            [(1, 1, 2, 2, 0), (2, 2, 1, 3, 4), (3, 2, 1, 5, 2), (4, 1, 2, 1, 1), (5, 1, 2, 7, 6)],
        ),
    }
    with (
        scratch_engine(engine_name, tmp_path) as engine,
        made(engine, statements(tables), ["DROP TABLE games", "DROP TABLE teams"]),
        nldb.connect(engine.url) as database,
    ):
        assert [(3,)] in offered(database, "how many games did the Otters win")
        assert [("Otters", 3)] in offered(database, "which team won the most games")
