"""An invented spreadsheet of a charity bicycle-repair workshop's daily counts."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-11-12"
SHEET = """CREATE TABLE "Daily tally" ("Date" TEXT, "Day" TEXT, "Site" TEXT, "Lead mechanic" TEXT,
  "No. of volunteers" INTEGER, "Vol hrs" REAL, "Visitors" INTEGER, "of which first-timers" INTEGER,
  "Bikes repaired" INTEGER, "Punctures" INTEGER, "Brakes" INTEGER, "Gears" INTEGER,
  "Bikes donated (in)" INTEGER, "Bikes given away" INTEGER, "Bikes sold" INTEGER,
  "Sales (£)" REAL, "Donations tin" TEXT, "Parts spend (£)" REAL, "Turned away" INTEGER,
  "Weather" TEXT, "Youth session?" TEXT, "Notes" TEXT)"""
NOTES = "Power cut, School visit, Ran out of inner tubes, Card reader down, Closed early"


def build(db: sqlite3.Connection) -> None:
    d = Dice(3103)
    db.execute(SHEET)
    day = date(2023, 3, 1)
    while (day := day + timedelta(1)) < date.fromisoformat(TODAY):
        if day.weekday() in (0, 6) or (day.month == 12 and day.day > 22):
            continue
        weather = d.pick("Sunny, Cloudy, Cloudy, Rain, Rain, Windy")
        pace = (1.5 if 4 <= day.month <= 9 else 1) * (1.6 if day.weekday() == 5 else 1)
        visitors = int(d.randint(7, 22) * pace * (0.6 if weather == "Rain" else 1))
        fixed, helpers = int(visitors * d.uniform(0.5, 0.85)), d.randint(1, 8)
        sold = d.choice([0, 0, 1, 1, 2, 3, 4])
        insert(
            db,
            '"Daily tally"',
            day,
            f"{day:%a}",
            d.pick("Railway Arch, Railway Arch, Railway Arch, Market Stall, Eastfield Hub"),
            d.pick("Gwen, Gwen, Gwen, Tariq, Tariq, Bea, Col, Mirek"),
            helpers,
            helpers * d.choice([3, 3.5, 4, 5]) if d.chance(0.96) else None,
            visitors,
            d.randint(0, visitors // 2),
            fixed,
            d.randint(0, fixed // 2),
            d.randint(0, fixed // 3),
            d.randint(0, fixed // 4),
            int(d.expovariate(0.35)),
            d.choice([0, 0, 0, 1, 1, 2, 5]),
            sold,
            sum(d.randrange(35, 125, 5) for _ in range(sold)),
            f"£{visitors * d.uniform(0.6, 3):.2f}" if d.chance(0.95) else None,
            round(fixed * d.uniform(1, 7), 2),
            d.randint(1, 7) if visitors > helpers * 6 else 0,
            weather,
            "Y" if day.weekday() in (2, 5) and d.chance(0.5) else "N",
            d.pick(NOTES) if d.chance(0.07) else None,
        )
