"""An invented guiding company's single sheet of mountaineering expeditions."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2025-12-09"
COLUMNS = """"Exp Ref" TEXT, "Mountain" TEXT, "Country" TEXT, "Height (m)" INTEGER, "Route" TEXT,
"Year" INTEGER, "Season" TEXT, "Start Date" TEXT, "Days" INTEGER, "Leader" TEXT,
"No. of Climbers" INTEGER, "No. Summited" INTEGER, "Porters" INTEGER, "O2 used?" TEXT,
"Outcome" TEXT, "Reason for turning back" TEXT, "High Point (m)" INTEGER, "Injuries" INTEGER,
"Cost (USD)" INTEGER, "Sponsor" TEXT, "Notes" TEXT"""
PEAKS = [
    ("Ama Dablam", "Nepal", 6812),
    ("Aconcagua", "Argentina", 6961),
    ("Manaslu", "Nepal", 8163),
    ("Denali", "USA", 6190),
    ("Everest", "Nepal", 8849),
    ("Spantik", "Pakistan", 7027),
    ("Baruntse", "Nepal", 7129),
    ("Broad Peak", "Pakistan", 8051),
    ("Alpamayo", "Peru", 5947),
    ("Huascaran", "Peru", 6768),
    ("K2", "Pakistan", 8611),
]
FIRST, LAST = "Ingrid Pasang Callum Marta Theo", "Solheim Tamang Reid Vidal Brandt Okada Lowry"
SEASONS = {"Winter": 1, "Spring": 4, "Summer": 6, "Autumn": 9}


def build(db: sqlite3.Connection) -> None:
    d = Dice(4102)
    db.execute(f'CREATE TABLE "Expedition Log" ({COLUMNS})')
    for i in range(340):
        peak, country, height = PEAKS[min(d.randrange(11), d.randrange(13))]
        year, season = 2006 + i // 17, d.pick("Spring, Spring, Autumn, Autumn, Summer, Winter")
        start = date(year, SEASONS[season], 1) + timedelta(d.randrange(45))
        team, days = d.randint(2, 14), height // 200 + d.randint(-10, 14)
        topped = d.chance(0.5 if height > 8000 else 0.7)
        reason = d.pick("Weather, Weather, Avalanche risk, Altitude sickness, Rockfall")
        row = [f"EX-{i + 1:03}", peak, country, height]
        row += [d.pick("Normal, Normal, Normal, North Ridge, West Face"), year, season, start, days]
        row += [" ".join(nth_person(FIRST, LAST, min(d.randrange(12), d.randrange(15))))]
        row += [team, d.randint(1, team) if topped else 0, d.choice([None, 2, 4, 6, 12, 20])]
        row += ["Yes" if height > 8000 and d.chance(0.75) else "No"]
        if topped:
            row += ["Summit", None, height]
        else:
            row += ["Turned back", reason, height - d.randint(5, 150) * 10]
        row += [d.choice([0] * 10 + [1, 1, 2, 3]), team * days * d.randint(14, 45) * 10]
        row += [d.choice([None, None, None, "Nordkit", "Cairn Outdoor", "Halden Bank"])]
        row += [d.choice([None] * 12 + ["frostbite", "helicopter evacuation", "bags lost"])]
        insert(db, '"Expedition Log"', *row)
