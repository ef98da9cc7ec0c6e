"""An invented video service, named as in a data warehouse: long snake_case, `_ts` and `is_`."""

import sqlite3
from functools import partial
from itertools import count

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-09-18"

SCHEMA = """
CREATE TABLE plans (
  plan_id INTEGER PRIMARY KEY, plan_name TEXT, monthly_price_usd REAL, max_screens INTEGER,
  has_ads BOOLEAN);
CREATE TABLE subscribers (
  subscriber_id INTEGER PRIMARY KEY, display_name TEXT, email TEXT, country TEXT, age INTEGER,
  plan_id INTEGER REFERENCES plans, acquisition_channel TEXT, account_status TEXT,
  signup_date DATE, cancel_date DATE);
CREATE TABLE shows (
  show_id INTEGER PRIMARY KEY, title TEXT, genre TEXT, language TEXT, release_year INTEGER,
  budget_usd INTEGER, is_original BOOLEAN);
CREATE TABLE episodes (
  episode_id INTEGER PRIMARY KEY, show_id INTEGER REFERENCES shows, season_number INTEGER,
  episode_number INTEGER, episode_title TEXT, runtime_minutes INTEGER, air_date DATE);
CREATE TABLE devices (
  device_id INTEGER PRIMARY KEY, subscriber_id INTEGER REFERENCES subscribers, device_type TEXT,
  manufacturer TEXT, registered_date DATE);
CREATE TABLE viewings (
  viewing_id INTEGER PRIMARY KEY, subscriber_id INTEGER REFERENCES subscribers,
  episode_id INTEGER REFERENCES episodes, device_id INTEGER REFERENCES devices,
  started_ts TIMESTAMP, minutes_watched INTEGER, is_completed BOOLEAN);
CREATE TABLE ratings (
  subscriber_id INTEGER REFERENCES subscribers, show_id INTEGER REFERENCES shows, stars INTEGER,
  rated_date DATE, PRIMARY KEY (subscriber_id, show_id));
CREATE TABLE payments (
  payment_id INTEGER PRIMARY KEY, subscriber_id INTEGER REFERENCES subscribers, amount_usd REAL,
  payment_method TEXT, payment_status TEXT, payment_date DATE);
"""

FIRST = "Amara Bruno Celia Dev Elsa Felix Gita Hugo Ines Jonas Keiko Liam Mona Nico Opal Pavel Rhea"
LAST = "Okafor Lindqvist Marsh Tanaka Duarte Whitlock Brandt Nair Castillo Fenwick Adler"
PLANS = [
    ("Lite", 5.99, 1, 1),
    ("Standard", 10.99, 2, 0),
    ("Premium", 16.99, 4, 0),
    ("Household", 21.99, 6, 0),
    ("Campus", 3.99, 1, 1),
]
SHOWS = [
    ("Cold Harbour", "Crime", "English", 2021, 1),
    ("The Night Ferry", "Drama", "English", 2022, 1),
    ("Orbit Nine", "Sci-Fi", "English", 2023, 1),
    ("Flatmates", "Comedy", "English", 2018, 0),
    ("Casa Roja", "Drama", "Spanish", 2020, 0),
    ("Wild Coasts", "Documentary", "English", 2022, 0),
    ("Paper Tigers", "Crime", "Korean", 2023, 1),
    ("Desk Job", "Comedy", "English", 2021, 1),
    ("Glass Valley", "Sci-Fi", "German", 2019, 0),
    ("Salt and Smoke", "Documentary", "Spanish", 2023, 1),
    ("Moonlit Palace", "Drama", "Korean", 2022, 0),
    ("Red Ledger", "Crime", "German", 2020, 0),
    ("Tin Soldiers", "Drama", "English", 2025, 1),
    ("Slow Rivers", "Documentary", "German", 2024, 0),
]
OPENERS = "Broken Silent Hidden Burning Far Hollow Golden Bitter Crooked Frozen Sudden Pale Lost"
CLOSERS = "Promise Signal Bridge Letter Garden Mirror Oath Tide Bargain Echo Anchor Crown Map Key"

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(311, hours=(6, 23))
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for plan_row in PLANS:
        add("plans", None, *plan_row)
    titles = (" ".join(nth_person(OPENERS, CLOSERS, index)) for index in count())
    for show, (*about, year, original) in enumerate(SHOWS, 1):
        add("shows", show, *about, year, rng.randint(15, 600) * 100_000, original)
        for season in range(rng.randint(1, 3) if year < 2024 else 1):
            for number in range(1, rng.randint(5, 8)):
                aired = day_from(f"{year + season}-01-10", show * 9 + number * 7)
                runtime = rng.randint(21, 68)
                add("episodes", None, show, season + 1, number, next(titles), runtime, aired)
    for subscriber in range(1, 181):
        first, last = nth_person(FIRST, LAST, subscriber - 1)
        founder = subscriber < 13
        joined = -rng.randint(500, 900) if founder else -int(900 * rng.random() ** 1.4)
        status = "active" if founder else pick("active, active, active, paused, cancelled")
        end = int(joined * rng.random() ** 2) if status == "cancelled" else 0
        email = f"{first}.{last}@example.com".lower() if founder or chance(0.92) else None
        country = pick("Canada, Canada, Germany, Brazil, Mexico, Japan, Ireland, Australia")
        plan = rng.choice([1, 1, 2, 2, 2, 3, 3, 4])
        channel = pick("Organic, Organic, Social, Referral, Podcast")
        profile = (f"{first} {last}", email, country, rng.randint(18, 76), plan, channel, status)
        cancelled = day(end) if status == "cancelled" else None
        add("subscribers", subscriber, *profile, day(joined), cancelled)
        for offset in range(joined + 14, end + 1, 30):
            outcome = "succeeded" if chance(0.92) else pick("failed, failed, refunded")
            method = pick("Credit Card, Credit Card, PayPal, Gift Card")
            add("payments", None, subscriber, PLANS[plan - 1][1], method, outcome, day(offset))
        devices = []
        for _ in range(rng.randint(1, 4) if subscriber < 175 else 0):
            model = (pick("TV, TV, Phone, Tablet, Laptop, Console"), pick("Samsung, Sony, Lenovo"))
            devices.append(add("devices", None, subscriber, *model, day(joined)))
        seen = set()
        for _ in range(rng.randint(3, 45) if subscriber < 168 else 0):
            offset = rng.randint(joined, end)
            aired_by_then = db.execute(
                "SELECT episode_id, show_id, runtime_minutes FROM episodes"
                " WHERE show_id < 14 AND air_date <= ? ORDER BY 1",
                [day(offset)],
            ).fetchall()
            episode, show, runtime = rng.choice(aired_by_then)
            finished = chance(0.65)
            watched = (runtime if finished else rng.randint(1, runtime - 1), finished)
            started = rng.moment(day(offset))
            add("viewings", None, subscriber, episode, rng.choice(devices), started, *watched)
            if show not in seen and show != 12 and chance(0.4):
                stars = min(5, rng.randint(1, 5) + rng.randint(0, show % 3))
                add("ratings", subscriber, show, stars, day(offset))
            seen.add(show)
