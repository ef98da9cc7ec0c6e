"""Invented animals, the reserves they live in and who eats whom."""

import random
import sqlite3

TODAY = "2025-10-09"

SCHEMA = """
CREATE TABLE regions (id INTEGER PRIMARY KEY, name TEXT, area_km2 INTEGER);
CREATE TABLE habitats (id INTEGER PRIMARY KEY, name TEXT, rainfall_mm INTEGER, mean_temp_c REAL);
CREATE TABLE reserves (
  id INTEGER PRIMARY KEY, name TEXT, region_id INTEGER REFERENCES regions(id), area_km2 INTEGER,
  founded_year INTEGER, annual_visitors INTEGER, entry_fee REAL);
CREATE TABLE species (
  id INTEGER PRIMARY KEY, name TEXT, animal_class TEXT, weight_kg REAL, length_cm INTEGER,
  top_speed_kmh INTEGER, lifespan_years INTEGER, status TEXT, is_nocturnal BOOLEAN,
  habitat_id INTEGER REFERENCES habitats(id));
CREATE TABLE diets (
  predator_id INTEGER REFERENCES species(id), prey_id INTEGER REFERENCES species(id),
  PRIMARY KEY (predator_id, prey_id));
CREATE TABLE populations (
  species_id INTEGER REFERENCES species(id), reserve_id INTEGER REFERENCES reserves(id),
  headcount INTEGER, PRIMARY KEY (species_id, reserve_id));
CREATE TABLE rangers (
  id INTEGER PRIMARY KEY, name TEXT, age INTEGER, reserve_id INTEGER REFERENCES reserves(id));
"""

REGIONS = "Ostrel, Kelmar, Vantry, Sulwen, Norhaven"
HABITATS = [
    ("Rainforest", 2900, 26.5),
    ("Wetland", 1500, 17.0),
    ("Woodland", 950, 11.5),
    ("Grassland", 600, 19.0),
    ("Tundra", 240, -6.0),
    ("Desert", 90, 29.5),
]
RESERVES = (
    "Amberfen, Brackwater, Corrin Vale, Dunmarrow, Elder Reach, Farrowmere, Glimmerwood, "
    "Hollin Ridge, Ivory Flats, Juniper Gap, Kestermoor, Larkspire"
)
# Lightest first, so that an animal eats only those listed before it.
SPECIES = (
    "Pip Frog:amphibian, Glass Minnow:fish, Ember Wren:bird, Dune Skink:reptile, "
    "Tuft Vole:mammal, Velvet Newt:amphibian, Sable Finch:bird, Moss Shrew:mammal, "
    "Copper Toad:amphibian, Ribbon Perch:fish, Fen Plover:bird, Zigzag Adder:reptile, "
    "Frost Hare:mammal, Lantern Owl:bird, Bramble Stoat:mammal, Mirror Pike:fish, "
    "Storm Falcon:bird, Ashen Heron:bird, Silk Otter:mammal, Cinder Fox:mammal, "
    "Crag Eagle:bird, Pebble Tortoise:reptile, Ghost Lynx:mammal, Thorn Python:reptile, "
    "Dusk Wolf:mammal, Marble Sturgeon:fish, Reed Antelope:mammal, Bristle Boar:mammal, "
    "Onyx Panther:mammal, Mire Caiman:reptile, Crown Elk:mammal, Slate Bear:mammal"
)
HUNTERS = (6, 9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 23, 24, 25, 29, 30, 32)
STATUSES = "secure, secure, secure, vulnerable, endangered, critically endangered"
FIRST = "Tamsin Oren Lio Marit Keda Bram Sunniva"
LAST = "Varrow Okell Dathe Penhal Isk"


def build(db: sqlite3.Connection) -> None:
    rng = random.Random(11)

    def add(table: str, *row: object) -> None:
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    db.executescript(SCHEMA)
    for name in REGIONS.split(", "):
        add("regions", None, name, rng.randint(90, 600) * 100)
    for habitat in HABITATS:
        add("habitats", None, *habitat)
    for index, name in enumerate(RESERVES.split(", ")):
        figures = (rng.randint(40, 1900), rng.randint(1920, 2018), rng.randint(20, 1500) * 100)
        add("reserves", None, name, index % 5 + 1, *figures, max(0, rng.randint(-8, 40)) / 2)
    for number, entry in enumerate(SPECIES.split(", "), 1):
        name, group = entry.split(":")
        weight = round(0.02 * 1.37**number * rng.uniform(0.9, 1.1), 2)
        length = round(38 * weight ** (1 / 3) * rng.uniform(0.7, 1.3))
        speed = rng.randint(*{"bird": (40, 160), "mammal": (15, 90)}.get(group, (2, 35)))
        life = (rng.randint(1, 6 + number), rng.choice(STATUSES.split(", ")), rng.random() < 0.35)
        habitat_id = 2 if group == "fish" else rng.randint(1, 6)
        add("species", number, name, group, weight, length, speed, *life, habitat_id)
        if number in HUNTERS:
            smaller = range(max(1, number - 16), number)
            for prey in rng.sample(smaller, rng.randint(2, min(7, number // 2))):
                add("diets", number, prey)
        for reserve in rng.sample(range(1, 13), 0 if number in (8, 26) else rng.randint(1, 6)):
            add("populations", number, reserve, rng.randint(5, 9000 // number))
    first, last = FIRST.split(), LAST.split()
    for index in range(22):
        name = f"{first[index % len(first)]} {last[index % len(last)]}"
        add("rangers", None, name, rng.randint(21, 64), rng.randint(1, 11))
