"""An invented volunteers' sheet of whale and seabird sightings, with gaps and uneven typing."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-10-15"
SHEET = '"Sightings MASTER (do not sort)"'
COLUMNS = """"Rec #" INTEGER, "Date" TEXT, "Time seen" TEXT, "Watchpoint" TEXT, "Seen by" TEXT,
"Bird/Cetacean" TEXT, "Species" TEXT, "No. (best est.)" INTEGER, "Calves/juvs" INTEGER,
"ID confidence" TEXT, "Behaviour" TEXT, "Heading" TEXT, "Dist. offshore (m)" INTEGER,
"Sea state (0-6)" INTEGER, "Wind dir" TEXT, "Vis" TEXT, "Photo?" TEXT,
"Sent to county recorder?" TEXT, "Comments" TEXT, "Unnamed: 19" TEXT"""
# Name, how often it is seen, and the largest group.
CETACEANS = [
    ("Harbour Porpoise", 22, 7),
    ("Minke Whale", 10, 3),
    ("Common Dolphin", 8, 90),
    ("Bottlenose Dolphin", 6, 16),
    ("Risso's Dolphin", 3, 9),
    ("Humpback Whale", 1.5, 2),
    ("Orca", 0.8, 7),
    ("dolphin sp.", 2, 12),
]
BIRDS = [
    ("Gannet", 20, 600),
    ("Manx Shearwater", 12, 1500),
    ("Kittiwake", 10, 300),
    ("Puffin", 7, 80),
    ("Fulmar", 7, 40),
    ("Great Skua", 4, 5),
    ("Arctic Skua", 3, 4),
    ("Storm Petrel", 2, 12),
    ("Sabine's Gull", 0.4, 1),
]
PLACES = (
    "Carrick Head, Carrick Head, Carrick Head, The Lighthouse, The Lighthouse, Gull "
    "Rock, Ardmore Point, Ferry, North Pier"
)
PEOPLE = (
    "Sheila Munn, Sheila Munn, Sheila Munn, Dougie Kerr, Dougie Kerr, Anya Petrov, "
    "Tom Laird, Tom Laird, Fiona Gow, Raj Sethi, Bill Orr, visitor"
)
COMMENTS = (
    "close to creel boat, with gannets overhead, lost in glare, rope round tail - "
    "reported, notched fin, following trawler"
)


def build(db: sqlite3.Connection) -> None:
    d = Dice(815)
    db.execute(f"CREATE TABLE {SHEET} ({COLUMNS})")
    kinds, number = CETACEANS + BIRDS, 0
    for offset in range(1290):
        day = date(2022, 4, 2) + timedelta(offset)
        summer = 5 <= day.month <= 10
        if not d.chance(0.8 if summer else 0.25):
            continue
        place, who, sea = d.pick(PLACES), d.pick(PEOPLE), d.choice([0, 1, 1, 2, 2, 3, 4, 5, None])
        if who == "Bill Orr" and day.year == 2025:
            who = "Morven Tait"
        weather = (
            sea,
            d.pick("SW, SW, W, NW, N, E, S"),
            d.pick("Good, Good, Excellent, Moderate, Poor"),
        )
        for _ in range(d.randint(1, 6)):
            kind = d.choices(kinds, [k[1] for k in kinds])[0]
            name, whale = kind[0], kind in CETACEANS
            if name == "Orca" and place in ("North Pier", "Ferry"):
                continue
            count, number = 1 + int(kind[2] * d.random() ** 3), number + 1
            doing = d.pick(
                "Feeding, Travelling, Travelling, Breaching, Milling"
                if whale
                else "Feeding, Flying past, Flying past, Rafting"
            )
            insert(
                db,
                SHEET,
                number,
                day,
                f"{d.randint(6, 20):02}:{d.randrange(12) * 5:02}" if d.chance(0.93) else None,
                place,
                who,
                "Cetacean" if whale else "Bird",
                name,
                count,
                d.randint(1, 1 + count // 8) if count > 2 and d.chance(0.2) else None,
                d.pick("Definite, Definite, Definite, Definite, Probable, Possible"),
                doing if d.chance(0.9) else None,
                d.choice(["N", "S", "S", "W", None]),
                d.randint(1, 60) * 50 if d.chance(0.85) else None,
                *weather,
                d.choice(["Y", "Y", "y", "N", "N", "N", "N", None]),
                "yes" if offset < 1200 and d.chance(0.9) else None,
                d.pick(COMMENTS) if whale and d.chance(0.08) else None,
                None,
            )
