"""Invented telescopes and observations, in upper-case tables with abbreviated columns."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-01-20"

SCHEMA = """
CREATE TABLE SITE (
  site_code TEXT PRIMARY KEY, sname TEXT, country TEXT, alt_m INTEGER, clear_nights INTEGER,
  yr_opened INTEGER);
CREATE TABLE TELESCOPE (
  tel_id INTEGER PRIMARY KEY, tname TEXT, tel_type TEXT, aperture REAL, mfr TEXT, cost INTEGER,
  site_code TEXT REFERENCES SITE(site_code));
CREATE TABLE INSTITUTE (
  inst_id INTEGER PRIMARY KEY, iname TEXT, city TEXT, budget INTEGER, num_students INTEGER);
CREATE TABLE ASTRONOMER (
  astro_id INTEGER PRIMARY KEY, fname TEXT, lname TEXT, sex TEXT, job_title TEXT, salary INTEGER,
  hire_date TEXT, inst_id INTEGER REFERENCES INSTITUTE(inst_id),
  mentor_id INTEGER REFERENCES ASTRONOMER(astro_id));
CREATE TABLE TARGET (
  tgt_id INTEGER PRIMARY KEY, tgt_name TEXT, obj_type TEXT, constellation TEXT, mag REAL,
  dist_ly INTEGER, disc_year INTEGER);
CREATE TABLE OBSERVATION (
  obs_id INTEGER PRIMARY KEY, astro_id INTEGER REFERENCES ASTRONOMER(astro_id),
  tel_id INTEGER REFERENCES TELESCOPE(tel_id), tgt_id INTEGER REFERENCES TARGET(tgt_id),
  obs_date TEXT, exposure_mins INTEGER, filter TEXT, quality TEXT);
"""

SITES = [
    ("CBL", "Cerro Blanco", "Chile", 2850, 312, 1976),
    ("PSE", "Pampa Seca", "Chile", 4920, 298, 2008),
    ("LMA", "Loma Alta", "Chile", 2240, 331, 1994),
    ("RDM", "Red Mesa", "USA", 2110, 265, 1958),
    ("EGP", "Eagle Peak", "USA", 3190, 240, 1983),
    ("RQN", "Roque Negro", "Spain", 2390, 281, 1987),
    ("SFR", "Sierra Fria", "Spain", 1760, 205, 2001),
    ("WRG", "Warrigal Ridge", "Australia", 1140, 222, 1969),
    ("KRF", "Karoo Flats", "South Africa", 1480, 254, 2013),
    ("GLM", "Glen Moor", "Scotland", 420, 68, 1931),
]
INSTITUTES = [
    ("Halden Institute", "Boston", 8400000, 310),
    ("Marlowe College", "Durham", 3100000, 145),
    ("Andes Space Centre", "Santiago", 5600000, 220),
    ("Verhoef Laboratory", "Leiden", 7200000, 95),
    ("Southern Sky Institute", "Perth", 2700000, 180),
    ("Tolliver College", "Boston", 4500000, 420),
    ("Brera Physics School", "Milan", 1900000, 260),
    ("Wearside Laboratory", "Durham", 6300000, 60),
    ("Charles River Academy", "Boston", 1200000, 130),
    ("Mapocho Academy", "Santiago", 950000, 75),
]
TELESCOPES = (
    "Argus, Big Eye, Condor, Dawnwatch, Echo Dish, Farsight, Goliath, Heron, Iris, Janus, Kestrel, "
    "Long Ear, Meridian, Nightjar, Oracle, Pathfinder"
)
TARGETS = {
    "Star": "Aldwin, Belisar, Corvane, Delphar, Eskil Major, Fenwick Prime, Gault, Hesper Minor",
    "Nebula": "Moth Cloud, Anvil Cloud, Silver Veil, Ember Ring, Ghost Lantern, Thistle",
    "Cluster": "Seven Lamps, Jewel Drift, Amber Swarm, Frost Ring, Little Hive",
    "Pulsar": "Metronome, Drummer, Quickbeat",
    "Supernova": "Tarrant Flare, Okada Flash",
}
FIRST = "Amara Bruno Celia Dmitri Elena Farouk Greta Hiro Imogen Jonas Keiko Lucas"
LAST = "Quiroga Whitlock Nakamura Osei Varga Lindgren Castell Moreau Abara Petrov Sandoval"


def build(db: sqlite3.Connection) -> None:
    rng = Dice(1609)
    pick, add = rng.pick, partial(insert, db)

    db.executescript(SCHEMA)
    for site in SITES:
        add("SITE", *site)
    for institute in INSTITUTES:
        add("INSTITUTE", None, *institute)
    apertures, costs = rng.sample(range(8, 120), 16), rng.sample(range(5, 95), 16)
    for index, name in enumerate(TELESCOPES.split(", ")):
        kind = pick("Optical, Optical, Optical, Radio, Radio, Infrared, Ultraviolet")
        maker = pick("Zellner, Zellner, Brightwell, Optika, Norcross, Hanamura")
        make = (apertures[index] / 10, maker, costs[index] * 100000)
        add("TELESCOPE", None, name, kind, *make, rng.choice(SITES[:8])[0])
    for index, salary in enumerate(rng.sample(range(38, 125), 28)):
        title = pick("Professor, Lecturer, Lecturer, Postdoc, Postdoc, Postdoc, Technician")
        job = ("Professor" if index < 3 else title, salary * 1000)
        hired = day_from(TODAY, -rng.randint(1200, 8000))
        mentor = rng.randint(1, min(index, 7)) if index > 3 else None
        person = (*nth_person(FIRST, LAST, index), "FM"[index % 2])
        add("ASTRONOMER", None, *person, *job, hired, rng.randint(1, 8), mentor)
    targets = [(name, kind) for kind, names in TARGETS.items() for name in names.split(", ")]
    rng.shuffle(targets)
    for target, magnitude in zip(targets, rng.sample(range(15, 180), 24), strict=True):
        constellation = pick("Orion, Orion, Cygnus, Cygnus, Lyra, Draco, Carina, Perseus")
        figures = (magnitude / 10, rng.randint(4, 1500) * 10, rng.randint(1780, 2020))
        add("TARGET", None, *target, constellation, *figures)
    nights = sorted(rng.sample(range(1090), 60))
    for night, exposure in zip(nights, rng.sample(range(5, 240), 60), strict=True):
        links = (rng.randint(1, 20), rng.randint(1, 13), rng.randint(1, 20))
        image = (pick("Red, Red, Blue, Green, Clear"), pick("Excellent, Good, Good, Fair, Poor"))
        add("OBSERVATION", None, *links, day_from("2023-01-01", night), exposure, *image)
