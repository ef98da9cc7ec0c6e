"""An invented sheet of economic indicators, a row per region and month."""

import sqlite3

from invent import Dice, insert

TODAY = "2026-01-22"
COLUMNS = """"Month" TEXT, "Region" TEXT, "Zone" TEXT, "Labour Force" INTEGER,
"Unemployed" INTEGER, "Unemp. Rate (%)" REAL, "Inflation YoY %" REAL, "Avg Weekly Wage ($)" REAL,
"Job Vacancies" INTEGER, "Retail Sales ($m)" REAL, "Exports ($m)" REAL, "Imports ($m)" REAL,
"Housing Starts" INTEGER, "Median House Price" TEXT, "New Businesses" INTEGER,
"Bankruptcies" INTEGER, "Consumer Confidence" REAL, "Status" TEXT, "Comment" TEXT"""
# Each region's zone, labour force in thousands and usual unemployment.
REGIONS = {
    "Capital District": ("Central", 1450, 4.4),
    "Midvale": ("Central", 620, 5.2),
    "Lakeland": ("Central", 380, 4.0),
    "Highmoor": ("Northern", 210, 7.6),
    "Iron Range": ("Northern", 340, 7.9),
    "Pine Coast": ("Northern", 290, 5.9),
    "Redplains": ("Southern", 450, 6.3),
    "Port Sable": ("Southern", 830, 4.9),
    "Sun Isles": ("Southern", 120, 6.8),
}
INFLATION = {2019: 1.8, 2020: 0.5, 2021: 3.1, 2022: 7.4, 2023: 5.0, 2024: 2.9, 2025: 2.4}


def build(db: sqlite3.Connection) -> None:
    d = Dice(4106)
    db.execute(f'CREATE TABLE "Monthly Indicators" ({COLUMNS})')
    for step in range(84):
        year, month = 2019 + step // 12, step % 12 + 1
        slump = max(0, 3.5 - (step - 15) * 0.2) if step >= 15 else 0
        for region, (zone, size, usual) in REGIONS.items():
            force = int(size * 1000 * (1 + step * 0.0007) * d.uniform(0.995, 1.005))
            rate = round(usual + slump + d.gauss(0, 0.35), 1)
            prices = round(INFLATION[year] + d.gauss(0, 0.5), 1)
            wealth = (1.5 - usual / 12) * (1 + step * 0.003)
            wage = round(900 * wealth * d.uniform(0.98, 1.02), 2)
            jobs = (
                force,
                round(force * rate / 100),
                rate,
                prices,
                wage,
                int(size * d.uniform(12, 25)),
            )
            retail = size * wealth * d.uniform(0.9, 1.1) * (1.3 if month == 12 else 1)
            exports = (
                size * d.uniform(0.4, 0.8) * (1.8 if region in ("Iron Range", "Port Sable") else 1)
            )
            trade = [round(value, 1) for value in (retail, exports, size * d.uniform(0.55, 0.9))]
            homes = (
                int(size * d.uniform(0.3, 0.9)),
                f"${round(310 * wealth * d.uniform(0.96, 1.04)) * 1000:,}",
            )
            firms = (
                int(size * d.uniform(0.4, 0.8)),
                int(size * d.uniform(0.02, 0.09) * (1 + slump / 4)),
            )
            # The smallest region joined the confidence survey late.
            mood = None if size < 150 and year < 2021 else round(d.gauss(101 - slump * 6, 5), 1)
            status = "Provisional" if step > 81 else "Revised" if d.chance(0.06) else "Final"
            comment = (
                d.pick("flooding, port strike, plant closure, small sample")
                if d.chance(0.03)
                else None
            )
            insert(
                db,
                '"Monthly Indicators"',
                f"{year}-{month:02}",
                region,
                zone,
                *jobs,
                *trade,
                *homes,
                *firms,
                mood,
                status,
                comment,
            )
