"""An invented spreadsheet of chart entries and certifications, a row per artist and year."""

import sqlite3

from invent import Dice, insert, nth_person

TODAY = "2026-03-09"
SHEET = '"Chart Tally"'
COLUMNS = """"Artist" TEXT, "Year" INTEGER, "Label" TEXT, "Genre" TEXT, "Home Country" TEXT,
"Solo/Group" TEXT, "Chart Entries" INTEGER, "Top 10s" INTEGER, "No. 1s" INTEGER,
"Wks on Chart" INTEGER, "Best Pos." INTEGER, "Silver" INTEGER, "Gold" INTEGER,
"Platinum" INTEGER, "Streams (m)" REAL, "Debut yr?" TEXT, "Notes" TEXT"""
SINGERS = "Mara Dex Juno Kofi Lena Otis Suki", "Quill Navarro Bright Adeyemi Frost Malone"
BANDS = "Paper Velvet Neon Hollow Static", "Foxes Harbours Pilots Saints Engines Lanterns Tides"
LABELS = "Redwing, Redwing, Northline, Northline, Big Tin, Halcyon, Low Orbit, Self-released"


def build(db: sqlite3.Connection) -> None:
    d = Dice(4102)
    db.execute(f"CREATE TABLE {SHEET} ({COLUMNS})")
    solo = [(" ".join(nth_person(*SINGERS, i)), "Solo") for i in range(42)]
    groups = [(" ".join(nth_person(*BANDS, i)), "Group") for i in range(35)]
    for acts in (solo, groups):
        for i, (artist, kind) in enumerate(acts):
            genre = d.pick("Pop, Pop, Pop, Rock, Rock, Hip-Hop, Dance, R&B, Folk")
            home = d.pick("UK, UK, UK, USA, USA, Ireland, Sweden, Canada, Nigeria")
            label = d.pick(LABELS)
            star = i < 4
            debut = d.randint(2012, 2015 if star else 2025)
            last = 2025 if star else min(2025, debut + d.randint(1, 14))
            for year in range(debut, last + 1):
                if not star and year > debut and d.chance(0.2):
                    continue
                if d.chance(0.06):
                    label = d.pick(LABELS)
                entries = d.randint(4, 13) if star else d.choice([1, 1, 1, 2, 2, 3, 4, 6])
                tens = sum(d.chance(0.45 if star else 0.18) for _ in range(entries))
                ones = sum(d.chance(0.3 if star else 0.12) for _ in range(tens))
                best = 1 if ones else d.randint(2, 10) if tens else d.randint(11, 75)
                weeks = entries * d.randint(2, 9) + tens * d.randint(5, 14)
                discs = (
                    d.randint(0, entries - tens),
                    d.randint(0, tens - ones),
                    ones + d.chance(tens / 12),
                )
                streams = round(weeks * d.uniform(0.8, 3), 1) if year > 2014 else None
                note = (
                    d.pick("comeback, film soundtrack, reissue, check figures")
                    if d.chance(0.08)
                    else None
                )
                counts = entries, tens, ones, weeks, best, *discs
                first = "Y" if year == debut else ""
                insert(
                    db, SHEET, artist, year, label, genre, home, kind, *counts, streams, first, note
                )
