"""Invented sailing races, in singular tables with Title_Case columns and twin links."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-02-10"

SCHEMA = """
CREATE TABLE club (
  Club_ID INTEGER PRIMARY KEY, Club_Name TEXT, Town TEXT, Country TEXT, Year_Founded INTEGER,
  Num_of_Members INTEGER, Annual_Fee INTEGER);
CREATE TABLE sailor (
  Sailor_ID INTEGER PRIMARY KEY, Name TEXT, Nationality TEXT, Age INTEGER, Gender TEXT, Weight REAL,
  World_Rank INTEGER, Club_ID INTEGER REFERENCES club(Club_ID));
CREATE TABLE boat (
  Boat_ID INTEGER PRIMARY KEY, Boat_Name TEXT, Class TEXT, Builder TEXT, Length_m REAL,
  Year_Built INTEGER, Price INTEGER, Owner_ID INTEGER REFERENCES sailor(Sailor_ID),
  Skipper_ID INTEGER REFERENCES sailor(Sailor_ID));
CREATE TABLE race (
  Race_ID INTEGER PRIMARY KEY, Race_Name TEXT, Race_Date TEXT, Venue TEXT, Distance INTEGER,
  Wind_Speed INTEGER, Prize_Money INTEGER, Host_Club_ID INTEGER REFERENCES club(Club_ID));
CREATE TABLE race_result (
  Race_ID INTEGER REFERENCES race(Race_ID), Boat_ID INTEGER REFERENCES boat(Boat_ID),
  Position INTEGER, Points INTEGER, Elapsed_Minutes INTEGER, PRIMARY KEY (Race_ID, Boat_ID));
CREATE TABLE crew (
  Boat_ID INTEGER REFERENCES boat(Boat_ID), Sailor_ID INTEGER REFERENCES sailor(Sailor_ID),
  Role TEXT, Year_Joined INTEGER, PRIMARY KEY (Boat_ID, Sailor_ID));
CREATE TABLE protest (
  Protest_ID INTEGER PRIMARY KEY, Race_ID INTEGER REFERENCES race(Race_ID),
  Protesting_Boat_ID INTEGER REFERENCES boat(Boat_ID),
  Protested_Boat_ID INTEGER REFERENCES boat(Boat_ID), Reason TEXT, Outcome TEXT);
"""

CLUBS = [
    ("Royal Tamar", "Plymouth", "England", 1871, 640, 520),
    ("Harbour Lights", "Falmouth", "England", 1962, 215, 260),
    ("Saltmarsh Corinthians", "Plymouth", "England", 1924, 330, 310),
    ("Old Head Mariners", "Kinsale", "Ireland", 1889, 480, 450),
    ("Claddagh Keels", "Galway", "Ireland", 1978, 125, 180),
    ("Nordvind", "Bergen", "Norway", 1908, 710, 395),
    ("Fjord Runners", "Stavanger", "Norway", 1995, 90, 610),
    ("Cercle du Ponant", "Brest", "France", 1896, 555, 340),
    ("Royal Lorne", "Oban", "Scotland", 1858, 270, 480),
    ("Pendennis Watersports", "Falmouth", "England", 2004, 160, 150),
    ("Voiles de Groix", "Lorient", "France", 1951, 405, 225),
    ("Skagen Sejlere", "Skagen", "Denmark", 2011, 75, 200),
]
FIRST = "Ingrid Callum Maelle Ronan Freya Anders Niamh Tristan Solveig Hugo"
LAST = "Trevane Halloran Lindqvist Kerouan Brandt Mackie Rosewall"
BOATS = (
    "Kittiwake, Blue Petrel, Morning Star, Tern Again, Halcyon, Sea Holly, Wild Goose, Mistral, "
    "Blue Moon, Firecrest, Osprey, North Star, Sandpiper, Valkyrie, Lady Jane, Spindrift, "
    "Merganser, Quicksilver, Puffin, Driftwood"
)
RACES = (
    "Spring Cup, Lighthouse Dash, Commodore Trophy, Midsummer Challenge, Three Buoys, Autumn Cup, "
    "Icicle Sprint, Founders Trophy, Channel Classic, Herring Run, Island Circuit, Equinox Cup, "
    "Lantern Chase, Frostbite Finale"
)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(811)
    pick, add = rng.pick, partial(insert, db)

    db.executescript(SCHEMA)
    for club in CLUBS:
        add("club", None, *club)
    ages, ranks = rng.sample(range(17, 64), 36), rng.sample(range(1, 150), 36)
    for index, weight in enumerate(rng.sample(range(520, 990), 36)):
        name = " ".join(nth_person(FIRST, LAST, index))
        nationality = pick("British, British, British, Irish, Irish, French, Norwegian, Danish")
        person = (name, nationality, ages[index], "FM"[index % 2], weight / 10)
        add("sailor", None, *person, ranks[index], rng.randint(1, 10))
    years, prices = rng.sample(range(1984, 2023), 20), rng.sample(range(12, 160), 20)
    lengths = rng.sample(range(60, 160), 20)
    for index, name in enumerate(BOATS.split(", ")):
        make = (
            pick("Sloop, Sloop, Sloop, Ketch, Ketch, Catamaran, Cutter, Trimaran"),
            pick("Penrose Marine, Penrose Marine, Aldous, Vikstrom, Le Goff, Tidewell"),
        )
        figures = (lengths[index] / 10, years[index], prices[index] * 1000)
        owner = rng.randint(1, 14)
        skipper = owner if rng.chance(0.25) else rng.randint(6, 22)
        boat = add("boat", None, name, *make, *figures, owner, skipper)
        for sailor in rng.sample(range(3, 31), rng.randint(1, 4) if index < 18 else 0):
            role = pick("Trimmer, Trimmer, Navigator, Bowman, Tactician")
            add("crew", boat, sailor, role, rng.randint(max(2015, years[index]), 2025))
    distances, winds = rng.sample(range(8, 95), 14), rng.sample(range(5, 32), 14)
    prizes = rng.sample(range(2, 40), 14)
    for index, name in enumerate(RACES.split(", ")):
        held = day_from("2023-04-15", index * 72)
        venue = pick("Carrick Roads, Carrick Roads, Bantry Bay, Iroise Sea, Byfjord, Mull Sound")
        figures = (distances[index], winds[index], prizes[index] * 500)
        race = add("race", None, name, held, venue, *figures, rng.randint(1, 8))
        if index > 11:
            continue
        fleet, minutes = rng.sample(range(1, 18), rng.randint(3, 6)), distances[index] * 9
        for position, boat in enumerate(fleet, 1):
            minutes += rng.randint(2, 25)
            add("race_result", race, boat, position, [25, 18, 14, 9, 5, 2][position - 1], minutes)
        for _ in range(rng.randint(0, 3)):
            reason = pick("Collision, Collision, False start, Missed mark, Obstruction")
            outcome = pick("Upheld, Dismissed, Dismissed, Withdrawn")
            add("protest", None, race, *rng.sample(fleet, 2), reason, outcome)
