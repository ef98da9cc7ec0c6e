"""An invented chess league, in singular CamelCase, with two links from a game to its players."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-02-10"

SCHEMA = """
CREATE TABLE Club (
  ClubID INTEGER PRIMARY KEY, ClubName TEXT, City TEXT, YearFounded INTEGER, NumOfBoards INTEGER,
  AnnualFee REAL);
CREATE TABLE Player (
  PlayerID INTEGER PRIMARY KEY, Fname TEXT, Lname TEXT, Sex TEXT, Age INTEGER, Country TEXT,
  Title TEXT, Rating INTEGER, ClubID INTEGER REFERENCES Club(ClubID));
CREATE TABLE Tournament (
  TournID INTEGER PRIMARY KEY, TournName TEXT, Format TEXT, StartDate TEXT, NumOfRounds INTEGER,
  PrizeFund INTEGER, HostClubID INTEGER REFERENCES Club(ClubID));
CREATE TABLE Opening (
  OpeningID INTEGER PRIMARY KEY, OpeningName TEXT, Style TEXT, FirstMove TEXT);
CREATE TABLE Entry (
  PlayerID INTEGER REFERENCES Player(PlayerID), TournID INTEGER REFERENCES Tournament(TournID),
  Points REAL, FeePaid INTEGER, PRIMARY KEY (PlayerID, TournID));
CREATE TABLE Game (
  GameID INTEGER PRIMARY KEY, TournID INTEGER REFERENCES Tournament(TournID),
  WhitePlayerID INTEGER REFERENCES Player(PlayerID),
  BlackPlayerID INTEGER REFERENCES Player(PlayerID),
  OpeningID INTEGER REFERENCES Opening(OpeningID), GameDate TEXT, NumOfMoves INTEGER, Result TEXT);
"""

FIRST = "Anouk Bruno Celia Dario Elke Fabian Greta Henrik Ines Jonas Katya Lucian Mirela Nestor"
LAST = "Varga Lindqvist Okoro Brandt Salcedo Petrik Moravec Duarte Halloran Tessier Novik"
CLUBS = [
    ("Iron Rook", "Ghent", 1921, 40, 120),
    ("Harbour Knights", "Porto", 1968, 24, 85),
    ("Quiet Bishop", "Ghent", 1987, 12, 45),
    ("Passed Pawn", "Graz", 2004, 18, 60),
    ("Long Diagonal", "Tartu", 1953, 32, 150),
    ("Riverside Knights", "Graz", 1999, 20, 72.5),
    ("Back Rank", "Ghent", 2015, 8, 30),
    ("Old Clock", "Leiden", 1899, 28, 95),
    ("Corner Square", "Porto", 2011, 10, 55),
    ("Open File", "Brno", 1976, 45, 110),
]
TOURNAMENTS = [
    ("Winter Crown", "Classical", "2021-01-16", 9, 12000, 1),
    ("Lantern Cup", "Rapid", "2021-10-02", 7, 3500, 2),
    ("Amber Masters", "Classical", "2022-03-12", 11, 25000, 5),
    ("Midnight Dash", "Blitz", "2022-06-25", 13, 1500, 1),
    ("Orchard Cup", "Rapid", "2022-09-10", 6, 4200, 4),
    ("Canal Trophy", "Classical", "2023-02-18", 7, 8000, 8),
    ("Granite Shield", "Rapid", "2023-05-06", 8, 9500, 1),
    ("Solstice Sprint", "Blitz", "2023-06-17", 15, 2000, 2),
    ("Juniper Cup", "Rapid", "2023-11-04", 5, 900, 3),
    ("Copper Masters", "Classical", "2024-04-13", 10, 18000, 4),
    ("Beacon Trophy", "Rapid", "2024-08-24", 9, 6000, 5),
    ("Thaw Festival", "Blitz", "2025-03-22", 12, 5000, 10),
]
OPENINGS = [
    ("Sicilian Defence", "Sharp", "e4"),
    ("Caro-Kann", "Solid", "e4"),
    ("Ruy Lopez", "Positional", "e4"),
    ("London System", "Solid", "d4"),
    ("Slav Defence", "Solid", "d4"),
    ("Benko Gambit", "Sharp", "d4"),
    ("Catalan", "Positional", "d4"),
    ("Evans Gambit", "Sharp", "e4"),
    ("Reti", "Positional", "Nf3"),
    ("Latvian Gambit", "Sharp", "e4"),
]
ENTRANTS = (6, 4, 8, 5, 3, 6, 7, 4, 3, 5, 4)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(641)
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for club_row in CLUBS:
        add("Club", None, *club_row)
    for opening_row in OPENINGS:
        add("Opening", None, *opening_row)
    for tournament_row in TOURNAMENTS:
        add("Tournament", None, *tournament_row)
    ages, ratings = rng.sample(range(14, 72), 32), rng.sample(range(1750, 2700), 32)
    for index, (age, rating) in enumerate(zip(ages, ratings, strict=True)):
        country = rng.pick("Belgium, Belgium, Portugal, Austria, Austria, Estonia, Norway, Peru")
        titles = [(2480, "Grandmaster"), (2300, "Master"), (2050, "Expert")]
        title = next((name for least, name in titles if rating >= least), None)
        club = None if index % 13 == 12 else rng.choice([1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 8, 10])
        person = (*nth_person(FIRST, LAST, index), "FM"[index % 2], age, country)
        add("Player", None, *person, title, rating, club)
    for tournament, size in enumerate(ENTRANTS, 1):
        start, rounds = TOURNAMENTS[tournament - 1][2:4]
        players = rng.sample(range(1, 28), size)
        for player in players:
            points = rng.randint(2, 2 * rounds - 1) / 2
            add("Entry", player, tournament, points, rng.choice([15, 20, 25, 40, 60]))
        for _ in range(size + rng.randint(-1, 1)):
            opening = rng.choice([1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8])
            result = rng.pick("White win, White win, Black win, Draw, Draw")
            played = (day_from(start, rng.randint(0, 4)), rng.randint(17, 104), result)
            add("Game", None, tournament, *rng.sample(players, 2), opening, *played)
