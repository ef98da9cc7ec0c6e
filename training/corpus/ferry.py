"""An invented ferry network, in abbreviated lower case, with two links from a route to ports."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2024-10-07"

SCHEMA = """
CREATE TABLE port (
  port_code TEXT PRIMARY KEY, port_name TEXT, region TEXT, num_berths INTEGER, depth_m REAL,
  has_customs TEXT);
CREATE TABLE operator (
  op_id INTEGER PRIMARY KEY, op_name TEXT, hq_city TEXT, founded_yr INTEGER, num_staff INTEGER);
CREATE TABLE vessel (
  vsl_id INTEGER PRIMARY KEY, vsl_name TEXT, vsl_type TEXT, built_yr INTEGER, length_m REAL,
  max_speed INTEGER, pax_capacity INTEGER, flag TEXT, op_id INTEGER REFERENCES operator(op_id));
CREATE TABLE captain (
  capt_id INTEGER PRIMARY KEY, capt_name TEXT, age INTEGER, nationality TEXT, yrs_exp INTEGER,
  salary INTEGER);
CREATE TABLE route (
  route_no INTEGER PRIMARY KEY, origin_port TEXT REFERENCES port(port_code),
  dest_port TEXT REFERENCES port(port_code), distance INTEGER, fare REAL);
CREATE TABLE crossing (
  crossing_id INTEGER PRIMARY KEY, route_no INTEGER REFERENCES route(route_no),
  vsl_id INTEGER REFERENCES vessel(vsl_id), capt_id INTEGER REFERENCES captain(capt_id),
  dep_date TEXT, num_passengers INTEGER, num_cars INTEGER, delay_mins INTEGER, weather TEXT);
"""

FIRST = "Astrid Callum Dagny Eamon Freya Gunnar Hedda"
LAST = "Rourke Solberg Maclean Thorsen Quill Dahl Kerrigan Voss Lunde"
PORTS = [
    ("ALD", "Aldersund", "Northern Isles", 9, 14.5, "Y"),
    ("BRK", "Brackwater", "Mainland", 14, 18.0, "Y"),
    ("CUL", "Culhaven", "Mainland", 6, 9.5, "N"),
    ("DRM", "Drumness", "Western Isles", 3, 7.0, "N"),
    ("ESK", "Eskby", "Northern Isles", 4, 11.0, "N"),
    ("FAR", "Farrow Bay", "Western Isles", 2, 5.5, "N"),
    ("GLM", "Glimmerhaven", "Mainland", 11, 21.0, "Y"),
    ("HOL", "Holmvik", "Outer Banks", 5, 12.5, "Y"),
    ("INV", "Inverlea", "Mainland", 7, 8.0, "N"),
    ("JUT", "Jutting Point", "Outer Banks", 1, 6.5, "N"),
    ("KEL", "Kelp Bay", "Western Isles", 8, 10.0, "Y"),
]
OPERATORS = [
    ("Bluewake", "Bergen", 1962, 840),
    ("Skerry Lines", "Oban", 1931, 460),
    ("Tidelink", "Aarhus", 1998, 215),
    ("Northgate Lines", "Bergen", 1975, 1120),
    ("Puffin Express", "Galway", 2009, 64),
    ("Saltway", "Oban", 1986, 150),
    ("Longreach", "Bergen", 2016, 38),
    ("Greyseal Marine", "Turku", 1954, 390),
    ("Fairwind", "Aarhus", 2020, 22),
    ("Isle Hopper", "Cork", 2003, 95),
]
VESSELS = (
    "Sea Thistle, Morning Tern, Lady Isolde, Storm Petrel, Silver Otter, Kittiwake, Polar Star, "
    "Lady Maren, Grey Heron, Fulmar, Evening Star, Red Cormorant, Sandpiper, Guillemot, "
    "Wave Dancer, Curlew, Lady Sunniva, Razorbill"
)
ROUTES = (
    "BRK ALD, ALD BRK, BRK DRM, BRK HOL, CUL DRM, DRM FAR, GLM ALD, GLM HOL, HOL ALD, ESK ALD, "
    "BRK ESK, CUL KEL, KEL BRK, GLM ESK, INV FAR, ALD HOL"
)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(877)
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for port in PORTS:
        add("port", *port)
    for operator in OPERATORS:
        add("operator", None, *operator)
    years, speeds = rng.sample(range(1982, 2023), 18), rng.sample(range(14, 44), 18)
    capacities = rng.sample(range(120, 1500, 20), 18)
    for name, year, speed, capacity in zip(
        VESSELS.split(", "), years, speeds, capacities, strict=True
    ):
        kind = rng.pick("Catamaran, Catamaran, Monohull, Monohull, Monohull, Hydrofoil, Trimaran")
        size = (rng.randint(300, 1700) / 10, speed, capacity)
        flag = rng.pick("Norway, Norway, Denmark, Ireland, Finland, Malta")
        add("vessel", None, name, kind, year, *size, flag, rng.choice([1, 1, 1, 2, 2, 3, 4, 5, 8]))
    for index, age in enumerate(rng.sample(range(30, 66), 14)):
        person = (" ".join(nth_person(FIRST, LAST, index)), age)
        nationality = rng.pick("Norwegian, Norwegian, Irish, Danish, Scottish")
        career = (rng.randint(2, age - 24), rng.randrange(48000, 98000, 500))
        add("captain", None, *person, nationality, *career)
    for number, ends in enumerate(ROUTES.split(", "), 101):
        add("route", number, *ends.split(), rng.randint(8, 190), rng.randint(18, 170) / 2)
    for offset in sorted(rng.sample(range(-700, 0), 60)):
        vessel = rng.randint(1, 15)
        trip = (rng.randint(101, 114), vessel, rng.randint(1, 12), day_from(TODAY, offset))
        load = (rng.randint(30, capacities[vessel - 1]), rng.randint(0, 140))
        delay = rng.randint(5, 150) if rng.chance(0.6) else 0
        add("crossing", None, *trip, *load, delay, rng.pick("Calm, Calm, Calm, Fog, Rain, Gale"))
