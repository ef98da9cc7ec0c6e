"""An invented sheet of the storms that struck imaginary islands, with their damage."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-03-20"
SHEET = """CREATE TABLE storm_impacts_FINAL ("Storm Name" TEXT, "Season" INTEGER, "Type" TEXT,
  "Cat." INTEGER, "Start Date" TEXT, "End Date" TEXT, "Country" TEXT, "Landfall Location" TEXT,
  "Max Wind (km/h)" INTEGER, "Min Pressure (hPa)" INTEGER, "Rainfall mm" INTEGER, "Surge (m)" REAL,
  "Deaths" INTEGER, "Injured" INTEGER, "Evacuated" TEXT, "Homes Destroyed" INTEGER,
  "Damage (US$ m)" REAL, "Insured Loss (US$ m)" REAL, "Emergency Declared" TEXT, "Source" TEXT)"""
COASTS = {
    "Marovia": "Port Sable, Cape Lorne, Tamarind Bay",
    "San Telmo": "Punta Brava, Las Conchas",
    "Kessara": "Nuala, Turtle Point, Old Fort",
    "Verde Islands": "Grand Anse, Pelican Cay",
    "Oruna": "Matavi, Reef Town",
}
STEMS = "Al Bel Cor Dar El Fen Gal Hel Is Jor Kal Lor Mar Nor Or Per Ros Sel Tam Val Wen Yol Zor"
ENDINGS = "ina ando etta ian issa ius ara wick ena ton ita"


def build(db: sqlite3.Connection) -> None:
    d = Dice(3105)
    db.execute(SHEET)
    stems, endings = STEMS.split(), ENDINGS.split()
    for i in range(250):
        season = 1980 + i * 45 // 250
        start = date(season, 6, 1) + timedelta(int(d.triangular(0, 180, 100)))
        wind = int(d.triangular(45, 300, 80))
        category = sum(wind >= step for step in (119, 154, 178, 209, 252)) or None
        kind = "Hurricane" if category else "Tropical Storm" if wind > 62 else "Depression"
        country = d.choices(list(COASTS), [6, 4, 3, 2, 1])[0]
        force = (wind / 100) ** 4 * d.lognormvariate(0, 0.9)
        damage = round(force * (6 + season - 1980), 1) if d.chance(0.93) else None
        insured = round(damage * d.uniform(0.05, 0.6), 1) if damage and d.chance(0.75) else None
        insert(
            db,
            "storm_impacts_FINAL",
            stems[i % len(stems)] + endings[i % len(endings)],
            season,
            kind,
            category,
            start,
            start + timedelta(d.randint(1, 12)),
            country,
            d.pick(COASTS[country]),
            wind,
            1020 - wind * 2 // 5 + d.randint(-6, 6),
            d.randint(40, 300) + wind,
            round(wind / 60 * d.uniform(0.4, 1.4), 1) if season > 1986 else None,
            int(force * d.uniform(0.2, 2)),
            int(force * d.uniform(2, 9)),
            f"{int(force * d.uniform(3, 12)) * 100:,}",
            int(force * d.uniform(20, 90)),
            damage,
            insured,
            "Yes" if force > 7 else "No",
            d.pick("Met Service, Met Service, Civil Defence, Press reports, Insurers"),
        )
