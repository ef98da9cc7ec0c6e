"""Invented films, with their directors, casts, studios, sequels and awards."""

import random
import sqlite3

TODAY = "2025-08-21"

SCHEMA = """
CREATE TABLE studios (id INTEGER PRIMARY KEY, name TEXT, city TEXT, founded_year INTEGER);
CREATE TABLE people (
  id INTEGER PRIMARY KEY, name TEXT, birth_year INTEGER, country TEXT, height_cm INTEGER);
CREATE TABLE films (
  id INTEGER PRIMARY KEY, title TEXT, release_year INTEGER, genre TEXT, runtime_minutes INTEGER,
  budget INTEGER, box_office INTEGER, rating REAL, studio_id INTEGER REFERENCES studios(id),
  director_id INTEGER REFERENCES people(id), sequel_of_id INTEGER REFERENCES films(id));
CREATE TABLE roles (
  film_id INTEGER REFERENCES films(id), actor_id INTEGER REFERENCES people(id),
  PRIMARY KEY (film_id, actor_id));
CREATE TABLE awards (id INTEGER PRIMARY KEY, name TEXT, prize_money INTEGER);
CREATE TABLE wins (
  award_id INTEGER REFERENCES awards(id), film_id INTEGER REFERENCES films(id),
  PRIMARY KEY (award_id, film_id));
"""

STUDIOS = (
    "Lanternfish:Port Averil, Bluegate:Sarn, Halcyon Pictures:Port Averil, Ironbark:Velmont, "
    "Moth House:Sarn, Tinderbox:Velmont"
)
PEOPLE = (
    "Ilsa Marrow, Teodor Vane, Nika Solberg, Anselm Roake, Petra Quill, Jonah Elvery, "
    "Mirela Dask, Caspar Thule, Odile Ferrant, Ruben Ashgrove, Suki Landau, Emeric Stroud, "
    "Lena Corvin, Dario Pell, Wren Halloway, Tobias Kerne, Zadie Orlan, Felix Brandreth, "
    "Noor Tavish, Hugo Sellick, Greta Maund, Idris Calloway, Yara Venn, Milo Drace, "
    "Coralie Nash, Bastian Orr, Ines Falk, Otto Lindqvar"
)
COUNTRIES = ("Ardenia", "Belmora", "Corvalia", "Dravonne")
# In order of release; a sequel names the film that it follows.
FILMS = (
    "Salt Orchard, Iron Meridian, Paper Wolves, Velvet Static, Hollow Tide, Glass Harvest, "
    "Midnight Ledger, Copper Sky, Iron Eclipse<Iron Meridian, Winter Arcade, Borrowed Thunder, "
    "Pale Carousel, Paper Lions<Paper Wolves, Neon Pilgrim, Quiet Engines, Amber Verdict, "
    "Hollow Shore<Hollow Tide, Clockwork Summer, Iron Requiem<Iron Eclipse, Distant Bells, "
    "Crooked Lullaby, Feral Moon, Neon Exodus<Neon Pilgrim, Marzipan Heist, Silent Cartographer, "
    "Tin Parade, Copper Dawn<Copper Sky, Saffron Alibi, Drowned Atlas, Lucky Scarecrow, "
    "Feral Sun<Feral Moon, Ember Road, Porcelain Army, Vanishing Ferry, Sugar Comet, Ashen Waltz"
)
GENRES = ("drama", "comedy", "thriller", "horror", "western", "drama", "comedy")
AWARDS = "Golden Heron, Silver Reel, Critics Laurel, Crystal Mask, Bronze Lyre"


def build(db: sqlite3.Connection) -> None:
    rng = random.Random(8)

    def add(table: str, *row: object) -> None:
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    db.executescript(SCHEMA)
    for studio in STUDIOS.split(", "):
        add("studios", None, *studio.split(":"), rng.randint(1921, 1986))
    for name in PEOPLE.split(", "):
        born = (rng.randint(1940, 1978), rng.choice(COUNTRIES))
        add("people", None, name, *born, rng.randint(154, 198))
    made: dict[str, tuple[int, str]] = {}
    for film, entry in enumerate(FILMS.split(", "), 1):
        title, _, follows = entry.partition("<")
        original, genre = made[follows] if follows else (None, rng.choice(GENRES))
        made[title] = (film, genre)
        budget = rng.randint(2, 120)
        money = (budget * 1_000_000, int(budget * rng.uniform(3, 45)) * 100_000)
        facts = (1995 + film * 5 // 6, genre, rng.randint(78, 175), *money)
        makers = (rng.randint(1, 5), rng.randint(1, 9))
        add("films", film, title, *facts, rng.randint(38, 93) / 10, *makers, original)
        for actor in rng.sample(range(6, 28), rng.randint(2, 6)):
            add("roles", film, actor)
    for award, name in enumerate(AWARDS.split(", "), 1):
        add("awards", award, name, rng.randint(2, 40) * 5000)
        for film in rng.sample(range(1, 37), rng.randint(3, 8)):
            add("wins", award, film)
