"""An invented spreadsheet of daily output from a co-operative's solar and wind sites."""

import math
import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-10-15"
FIRST_DAY = date(2023, 1, 1)
HEADERS = """
"Date" TEXT, "Day" TEXT, "Hollow Farm Solar (kWh)" INTEGER, "Depot Roof Solar (kWh)" INTEGER,
"Marsh Lane Solar (kWh)" INTEGER, "Crag Hill Wind (kWh)" INTEGER, "Crag Hill downtime (hrs)" REAL,
"Ness Point Wind (kWh)" INTEGER, "Ness Point downtime (hrs)" REAL, "TOTAL kWh" INTEGER,
"Sun hrs" REAL, "Avg wind m/s" REAL, "Export price p/kWh" REAL, "Income £" REAL,
"Curtailed?" TEXT, "Read by" TEXT, "Notes" TEXT
"""


def build(db: sqlite3.Connection) -> None:
    d = Dice(412)
    db.execute(f'CREATE TABLE "Daily Generation" ({HEADERS})')
    for offset in range((date.fromisoformat(TODAY) - FIRST_DAY).days):
        day = FIRST_DAY + timedelta(offset)
        summer = (1 - math.cos((offset + 10) / 365.25 * math.tau)) / 2
        sun = round(d.random() * (4 + 10 * summer), 1)
        wind = round(d.weibullvariate(8.5 - 3 * summer, 2.2), 1)
        solar: list[int | None] = [
            round(size * (0.3 + sun / 2) * d.uniform(0.85, 1.1)) for size in (2400, 250, 1500)
        ]
        note = None
        if day < date(2023, 9, 18):
            solar[2] = None  # not yet built
        if d.chance(0.015):
            solar[1], note = None, "meter offline"
        elif d.chance(0.02):
            solar[0], note = 0, "inverter fault"
        down = [d.choice([1.5, 2, 4, 6, 8, 24]) if d.chance(share) else 0 for share in (0.07, 0.11)]
        if any(down) and not note:
            note = d.pick("scheduled service, scheduled service, gearbox alarm, grid outage")
        load = min(1, (wind / 12) ** 2) if wind >= 2.5 else 0
        crag, ness = (
            round(size * load * (24 - hours) * d.uniform(0.8, 1))
            for size, hours in zip((1800, 900), down, strict=True)
        )
        total = sum(kwh or 0 for kwh in solar) + crag + ness
        price = round(d.uniform(6, 12) + 2025 - day.year, 2)
        insert(
            db,
            '"Daily Generation"',
            day,
            f"{day:%A}",
            *solar,
            crag,
            down[0],
            ness,
            down[1],
            total,
            sun,
            wind,
            price,
            round(total * price / 100, 2),
            d.flag(0.4 if wind > 10 else 0.02),
            d.pick("Morag, Morag, Morag, Dev, Dev, Alun"),
            note,
        )
