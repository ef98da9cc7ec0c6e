"""An invented railway: its lines, stations, towns and operators."""

import random
import sqlite3
from itertools import pairwise

TODAY = "2025-09-17"

SCHEMA = """
CREATE TABLE counties (id INTEGER PRIMARY KEY, name TEXT, area_km2 INTEGER);
CREATE TABLE towns (
  id INTEGER PRIMARY KEY, name TEXT, county_id INTEGER REFERENCES counties(id),
  population INTEGER, is_coastal BOOLEAN);
CREATE TABLE operators (
  id INTEGER PRIMARY KEY, name TEXT, founded_year INTEGER, staff INTEGER, punctuality_pct REAL,
  head_office_town_id INTEGER REFERENCES towns(id));
CREATE TABLE lines (
  id INTEGER PRIMARY KEY, name TEXT, operator_id INTEGER REFERENCES operators(id),
  length_km INTEGER, top_speed_kmh INTEGER, opened_year INTEGER, is_electrified BOOLEAN);
CREATE TABLE stations (
  id INTEGER PRIMARY KEY, name TEXT, town_id INTEGER REFERENCES towns(id), platforms INTEGER,
  annual_passengers INTEGER, elevation_m INTEGER, opened_year INTEGER, is_step_free BOOLEAN);
CREATE TABLE stops (
  line_id INTEGER REFERENCES lines(id), station_id INTEGER REFERENCES stations(id),
  PRIMARY KEY (line_id, station_id));
CREATE TABLE connections (
  station_id INTEGER REFERENCES stations(id), neighbour_id INTEGER REFERENCES stations(id),
  PRIMARY KEY (station_id, neighbour_id));
"""

COUNTIES = "Averley, Brenshire, Caldmark, Dorrow"
TOWNS = {
    "Tarnwick": "Tarnwick Central, Tarnwick Docks, Foundry Lane, Abbots Gate",
    "Elsmouth": "Elsmouth Harbour, Gull Sands, Ropewalk",
    "Marlock": "Marlock Junction, Tanners Cross, Beacon Hill",
    "Quenby": "Quenby Parkway, Cloth Hall",
    "Harrowden": "Harrowden Road, Priory Fields, Kiln Bridge",
    "Pellham": "Pellham Spa, Orchard Halt",
    "Skelby": "Skelby Pier, Netherfold",
    "Wrayford": "Wrayford Market, Millrace",
    "Ulverne": "Ulverne Moor",
    "Fennick": "Fennick Green, Osier Bank",
    "Corbray": "Corbray Castle, Quarry Sidings",
    "Ashlode": "Ashlode Ferry",
    "Yarrowby": "",
    "Nethercombe": "",
}
COASTAL = ("Tarnwick", "Elsmouth", "Skelby", "Ashlode", "Nethercombe")
OPERATORS = "Redwing Rail, Crossvale, Meridian Trains, Swiftlink, Pennant Express"
LINES = "Amber, Cobalt, Drovers, Estuary, Heather, Jade, Mariner, Pilgrim, Saffron, Weavers"
LINE_OPERATORS = (1, 2, 1, 3, 4, 2, 1, 3, 2, 1)


def build(db: sqlite3.Connection) -> None:
    rng = random.Random(5)

    def add(table: str, *row: object) -> None:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    db.executescript(SCHEMA)
    for name in COUNTIES.split(", "):
        add("counties", None, name, rng.randint(90, 600) * 10)
    for town, (name, stations) in enumerate(TOWNS.items(), 1):
        population = rng.randint(900, 3000) // town * 100
        add("towns", town, name, (town - 1) % 4 + 1, population, name in COASTAL)
        for station in filter(None, stations.split(", ")):
            platforms = rng.randint(1, max(2, 12 - town))
            figures = (rng.randint(40, 600) * 1000 * platforms, rng.randint(3, 420))
            built = (rng.randint(1845, 2012), rng.random() < 0.6)
            add("stations", None, station, town, platforms, *figures, *built)
    for name in OPERATORS.split(", "):
        figures = (rng.randint(1948, 2020), rng.randint(12, 420) * 10)
        add("operators", None, name, *figures, rng.randint(740, 980) / 10, rng.randint(1, 6))
    for line, name in enumerate(LINES.split(", "), 1):
        route = rng.sample(range(1, 27), rng.randint(3, 9))
        track = (len(route) * rng.randint(9, 34), rng.randint(7, 25) * 10, rng.randint(1845, 1995))
        add("lines", line, f"{name} Line", LINE_OPERATORS[line - 1], *track, rng.random() < 0.55)
        for stop in route:
            add("stops", line, stop)
        for here, there in pairwise(route):
            add("connections", here, there)
            add("connections", there, here)
