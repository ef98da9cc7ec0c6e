"""An invented box office, with keys named for their tables and true/false as text."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-02-19"

SCHEMA = """
CREATE TABLE venues (
  venue_id INTEGER PRIMARY KEY, venue_name TEXT, city TEXT, seating_capacity INTEGER,
  wheelchair_accessible TEXT, year_built INTEGER);
CREATE TABLE performers (
  performer_id INTEGER PRIMARY KEY, stage_name TEXT, home_country TEXT, booking_fee NUMERIC);
CREATE TABLE shows (
  show_id INTEGER PRIMARY KEY, title TEXT, genre TEXT, venue_id INTEGER REFERENCES venues,
  headliner_id INTEGER REFERENCES performers, support_act_id INTEGER REFERENCES performers,
  show_date DATE, runtime_minutes INTEGER, min_age INTEGER, sold_out TEXT, status TEXT);
CREATE TABLE sponsors (sponsor_id INTEGER PRIMARY KEY, company TEXT, industry TEXT);
CREATE TABLE show_sponsors (
  show_id INTEGER REFERENCES shows, sponsor_id INTEGER REFERENCES sponsors,
  PRIMARY KEY (show_id, sponsor_id));
CREATE TABLE customers (
  customer_id INTEGER PRIMARY KEY, name TEXT, email TEXT, city TEXT, newsletter_opt_in TEXT,
  signup_date DATE, referred_by INTEGER REFERENCES customers);
CREATE TABLE promo_codes (code TEXT PRIMARY KEY, percent_off INTEGER, expires_on DATE);
CREATE TABLE orders (
  order_id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, placed_at TIMESTAMP,
  sales_channel TEXT, order_status TEXT, delivery_method TEXT,
  promo_code TEXT REFERENCES promo_codes);
CREATE TABLE order_lines (
  order_id INTEGER REFERENCES orders, line_no INTEGER, show_id INTEGER REFERENCES shows,
  section TEXT, ticket_type TEXT, unit_price NUMERIC, quantity INTEGER,
  PRIMARY KEY (order_id, line_no));
"""

FIRST = "Aoife Barry Ciara Declan Erin Finn Gemma Harry Isla Jonah Katie Liam Maeve Noel Orla Seán"
LAST = "Brennan Walsh Tierney Moss Galvin Roche Naylor Quigley Devlin Foley Hurst Keane O'Shea"
VENUES = [
    ("The Lantern", "Dublin", 850, "true", 1911),
    ("Dockside Arena", "Dublin", 9000, "true", 2008),
    ("Corn Exchange", "Cork", 1200, "false", 1874),
    ("Atlantic Hall", "Galway", 2100, "true", 1996),
    ("The Cellar", "Belfast", 180, "false", 1962),
    ("Abbey Gardens", "Limerick", 3000, "true", 2024),
]
PERFORMERS = [
    ("Velvet Foxes", "Ireland", 18000),
    ("Mira Solen", "Norway", 9500),
    ("Danny Malarkey", "Ireland", 4000),
    ("Blue Hour Trio", "France", 3200),
    ("Tin Roof Players", "England", 7000),
    ("Nova Ballet", "France", 22000),
    ("Static Bloom", "Canada", 12500),
    ("Juno Pike", "England", 1500),
]
GENRES = ["Rock", "Pop", "Comedy", "Jazz", "Theatre", "Dance", "Rock"]
TITLES = (
    "Electric Summer, Northern Lights, Mind the Gap, Midnight Standards, The Long Goodbye, "
    "Winter Swans, Feedback Loop, Homecoming, Paper Hearts, No Refunds, Smoke Rings, Glass Houses, "
    "Firebird, White Noise, Wild Country, Golden Hour, Small Talk, Autumn Leaves, The Inheritance, "
    "Moonlit Steps, Afterglow, Encore, Neon Nights, Last Laugh, Spring Sessions, Family Secrets, "
    "Gravity, Overdrive, Farewell Tour, Daydream"
)
SPONSORS = [
    ("Harp Telecom", "Telecoms"),
    ("Copperpot Brewing", "Drinks"),
    ("Shannon Bank", "Banking"),
    ("Fizzwell", "Drinks"),
    ("Greenway Motors", "Automotive"),
]
PROMOS = [
    ("EARLYBIRD", 15, "2026-06-30"),
    ("FLASH25", 25, "2026-01-31"),
    ("LOYAL10", 10, None),
    ("PRESS50", 50, "2025-12-31"),
]
SECTIONS = [("Stalls", 48), ("Stalls", 48), ("Balcony", 32), ("Standing", 25), ("VIP", 120)]

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(44, hours=(6, 21))
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    def flag(holds: bool) -> str:
        return "true" if holds else "false"

    db.executescript(SCHEMA)
    for venue in VENUES:
        add("venues", None, *venue)
    for performer in PERFORMERS:
        add("performers", None, *performer)
    for sponsor_row in SPONSORS:
        add("sponsors", None, *sponsor_row)
    for promo_row in PROMOS:
        add("promo_codes", *promo_row)
    dates = [index * 24 - 600 if index < 24 else (index - 23) * 13 - 8 for index in range(30)]
    dates[:4] = [-740, -690, -640, -580]
    for index, title in enumerate(TITLES.split(", ")):
        support = (index + 3) % 8 + 1 if index % 3 else None
        bill = (index % 5 + 1, index % 7 + 1, None if support == index % 7 + 1 else support)
        status = (
            "cancelled" if index in (9, 18) else "finished" if dates[index] < 0 else "scheduled"
        )
        terms = (rng.randint(12, 38) * 5, rng.choice([None, 12, 16, 18]), flag(index % 4 == 0))
        add("shows", None, title, GENRES[index % 7], *bill, day(dates[index]), *terms, status)
        for sponsor in rng.sample(range(1, 5), (index + 2) % 3):
            add("show_sponsors", index + 1, sponsor)
    for index in range(200):
        email = f"fan{index + 100}@example.com" if index < 15 or chance(0.9) else None
        city = pick("Dublin, Dublin, Dublin, Cork, Galway, Belfast, Limerick, Sligo")
        joined = day(-rng.randint(800, 1300) if index < 180 else -rng.randint(0, 120))
        referrer = rng.randint(1, 8) if index > 7 and (index < 12 or chance(0.2)) else None
        add(
            "customers",
            None,
            " ".join(person(index)),
            email,
            city,
            flag(chance(0.55)),
            joined,
            referrer,
        )
    for order, placed in enumerate(
        sorted(-int(780 * rng.random() ** 1.3) for _ in range(1100)), 1001
    ):
        channel = pick("web, web, web, app, app, phone, box office")
        status = "paid" if chance(0.86) else pick("refunded, cancelled, pending")
        promo = pick("EARLYBIRD, FLASH25, LOYAL10") if chance(0.22) else None
        delivery = pick("e-ticket, e-ticket, post, collection")
        add(
            "orders",
            order,
            rng.randint(1, 180),
            rng.moment(day(placed)),
            channel,
            status,
            delivery,
            promo,
        )
        on_sale = [show for show in range(1, 29) if dates[show - 1] >= placed][:5]
        for line in range(1, rng.choice([2, 2, 3, 4])):
            show = rng.choice(on_sale)
            section, price = rng.choice(SECTIONS)
            kind = pick("Adult, Adult, Adult, Child, Student, Senior")
            unit_price = (price + show % 7 * 3) * (1 if kind == "Adult" else 0.75)
            add(
                "order_lines",
                order,
                line,
                show,
                section,
                kind,
                unit_price,
                rng.choice([1, 2, 2, 2, 3, 4, 6]),
            )
