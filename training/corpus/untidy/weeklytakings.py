"""An invented small cinema chain's sheet of admissions and takings, a row per screen and week."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2026-07-15"
COLUMNS = """"W/C" TEXT, "Cinema" TEXT, "Screen" INTEGER, "Film" TEXT, "Distributor" TEXT,
"Genre" TEXT, "Cert" TEXT, "Wk of Run" INTEGER, "Shows" INTEGER, "Adult" INTEGER, "Child" INTEGER,
"Senior" INTEGER, "Total Adm" INTEGER, "Box Office £" REAL, "Kiosk £" REAL, "Film Hire %" TEXT,
"School Hols?" TEXT, "Comments" TEXT"""
SCREENS = [("Regent", 1), ("Regent", 2), ("Regent", 3), ("Plaza", 1), ("Plaza", 2), ("Tivoli", 1)]
OPENERS = "Paper Silent Iron Midnight Golden Hollow Winter Crimson Wild Distant Broken Little Salt"
CLOSERS = "Harbour Kingdom Orchard Signal Tigers Road Summer Engine Witness Moons Parade"


def build(db: sqlite3.Connection) -> None:
    d = Dice(4105)
    db.execute(f'CREATE TABLE "Weekly Returns" ({COLUMNS})')
    films = []
    for i in range(135):
        title = f"{OPENERS.split()[i % 13]} {CLOSERS.split()[i % 11]}"
        genre = d.pick("Drama, Drama, Action, Comedy, Family, Horror, Documentary")
        cert = d.pick({"Family": "U, PG", "Horror": "15, 18"}.get(genre, "PG, 12A, 12A, 15"))
        maker = d.pick("Northlight, Northlight, Meridian, Meridian, Foxglove, Blue Door")
        films.append(
            ((title, maker, genre, cert), d.lognormvariate(6, 0.5), d.pick("35%, 45%, 50%"))
        )
    runs = {}
    for week in range(132):
        day = date(2024, 1, 1) + timedelta(weeks=week)
        holiday = day.isocalendar().week in (1, 8, 14, 15, 22, 30, 31, 32, 33, 34, 35, 44, 52)
        for cinema, screen in SCREENS:
            index, run = runs.get((cinema, screen), (None, 0))
            # Each screen of a cinema draws on its own third of the releases.
            if index is None or d.chance(0.2 * run):
                fresh = week - week % 3 + (screen + len(cinema)) % 3
                index, run = fresh, run if fresh == index else 0
            runs[cinema, screen] = index, run + 1
            film, pull, hire = films[index]
            crowd = pull * 0.75**run * d.uniform(0.7, 1.3) * (1.3 if holiday else 1)
            young = {"U": 0.9, "PG": 0.5, "12A": 0.15}.get(film[3], 0)
            heads = (int(crowd), int(crowd * young), int(crowd * d.uniform(0.1, 0.4)))
            gross = heads[0] * (9 + (day.year - 2024) / 2) + heads[1] * 5.5 + heads[2] * 7
            kiosk = round(sum(heads) * d.uniform(1.8, 4.2), 2) if d.chance(0.98) else None
            note = d.pick("projector fault, heating off, Q&A night") if d.chance(0.04) else None
            row = (day, cinema, screen, *film, run + 1, d.randint(7, 24), *heads, sum(heads))
            insert(db, '"Weekly Returns"', *row, gross, kiosk, hire, "Y" if holiday else "N", note)
