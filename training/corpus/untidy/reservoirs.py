"""An invented water company's sheet of daily reservoir levels and rainfall."""

import math
import sqlite3

from invent import Dice, day_from, insert

TODAY = "2025-11-12"
# Name, supply zone, capacity in megalitres, top water level in metres, usual reader.
SITES = [
    ("Blackmoss", "North", 8400, 312.5, "G. Pugh"),
    ("Cold Edge", "North", 2150, 355.0, "G. Pugh"),
    ("Harrop Water", "Central", 15600, 198.2, "S. Iqbal"),
    ("Lower Wray", "Central", 960, 142.8, "S. Iqbal"),
    ("Upper Wray", "Central", 3300, 176.4, "M. Devlin"),
    ("Stainby", "South", 5750, 88.6, "A. Roche"),
]


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4102)
    db.execute(
        'CREATE TABLE "Daily Readings" ("Date" TEXT, "Reservoir" TEXT, "Supply Zone" TEXT,'
        ' "Level (m AOD)" REAL, "Storage (Ml)" REAL, "Capacity (Ml)" INTEGER, "% Full" REAL,'
        ' "Rainfall (mm)" REAL, "Inflow Ml/d" REAL, "Draw-off Ml/d" REAL, "Spilling?" TEXT,'
        ' "Read By" TEXT, "Comments" TEXT)'
    )
    stored = {site[0]: site[2] * 0.9 for site in SITES}
    for offset in range(-1045, 0):
        day = day_from(TODAY, offset)
        winter = math.cos((int(day[5:7]) - 1) * math.pi / 6)
        storm = dice.expovariate(1 / (6 + 2 * winter)) if dice.chance(0.52 + 0.14 * winter) else 0
        for n, (name, zone, capacity, top, reader) in enumerate(SITES):
            rain = round(storm * dice.uniform(0.6, 1.5) * (1.2 - n * 0.06), 1)
            inflow = round(capacity * (0.0006 + rain * 0.0011 * (1 + 0.5 * winter)), 1)
            drawn = round(capacity * dice.uniform(0.0036, 0.0048) * (1 - 0.2 * winter), 1)
            stored[name] = min(capacity, max(capacity * 0.2, stored[name] + inflow - drawn))
            share = stored[name] / capacity
            comment = None
            if dice.chance(0.02):
                comment = dice.pick(
                    "Gauge blocked, Algae seen, Valve test, Estimated, Screens cleared"
                )
            insert(
                db,
                '"Daily Readings"',
                day,
                name,
                zone,
                round(top - 14 * (1 - share), 2),
                round(stored[name]),
                capacity,
                round(100 * share, 1),
                None if comment == "Gauge blocked" else rain,
                inflow,
                drawn,
                "Yes" if share == 1 else "No",
                reader if dice.chance(0.75) else "Telemetry",
                comment,
            )
