"""An invented export of a podcast network's figures, with a row per episode and month."""

import sqlite3

from invent import Dice, insert, nth_person

TODAY = "2025-07-09"
SHOWS = (
    ("Second Helpings", "Nadia Rahman", "Food", 5000, "Sourdough, Chillies, Cheese, Pickles"),
    ("Cold Trail", "Owen Maddox", "True Crime", 9000, "The Ferry, The Forger, The Vault, The Heir"),
    ("Small Change", "Tess Oyelaran", "Money", 4000, "Pensions, Rent, Inflation, Side Hustles"),
    ("Extra Time Talk", "Owen Maddox", "Sport", 6000, "Penalties, Referees, Derbies, Transfers"),
    ("Night Lab", "Ines Carvalho", "Science", 3000, "Sleep, Comets, Fungi, Volcanoes"),
)
ANGLES = ("Explained", "Revisited", "Up Close", "on Trial")


def build(db: sqlite3.Connection) -> None:
    d = Dice(93)
    db.execute(
        'CREATE TABLE network_export ("Report Month" TEXT, "Show" TEXT, "Category" TEXT,'
        ' "Host" TEXT, "Ep Ref" TEXT, "Episode Title" TEXT, "Ep Type" TEXT, "Guest" TEXT,'
        ' "Released" TEXT, "Length (min)" INT, "Explicit" TEXT, "DL Apple" INT, "DL Spotify" INT,'
        ' "DL YouTube" INT, "DL Other" INT, "DL Total" INT, "Completion %" REAL, "Sponsor" TEXT,'
        ' "Ad Income (USD)" REAL, "Export Batch" TEXT)'
    )
    months = [f"{2024 + m // 12}-{m % 12 + 1:02}" for m in range(18)]
    for s, (show, host, category, reach, topics) in enumerate(SHOWS):
        for e, start in enumerate(sorted(d.sample(range(18), 16 - s))):
            title = f"{topics.split(', ')[e % 4]} {ANGLES[e // 4]}"
            person = nth_person(
                "Ravi Clara Jonas Mei Femi", "Adler Brandt Costa Dunne Eze Frost", d.randrange(26)
            )
            fixed: list[object] = [show, category, host, f"EP{s + 1}{e + 1:02}", title]
            fixed += [d.pick("Full, Full, Full, Full, Bonus")]
            fixed += [" ".join(person) if d.chance(0.75) else None]
            fixed += [f"{months[start]}-{d.randint(1, 27):02}", d.randint(14, 96)]
            fixed += [d.pick("No, No, No, Yes")]
            sponsor = d.pick("Brightmat, Kettle & Co, Lumo Bank, Trailhead VPN")
            paid, size = d.chance(0.8), reach * d.uniform(0.4, 2)
            for age, month in enumerate(months[start:], 1):
                counts = [int(size * w * d.uniform(0.5, 1.5) / age) for w in (1, 0.9, 0.3, 0.1)]
                income = round(sum(counts) * d.uniform(0.014, 0.028), 2) if paid else 0
                tail = (round(d.uniform(45, 92), 1), sponsor if paid else None, income, "B0701")
                insert(db, "network_export", month, *fixed, *counts, sum(counts), *tail)
