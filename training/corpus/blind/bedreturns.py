"""An invented government sheet of weekly bed and ambulance figures, every cell of it text."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-03-13"
SHEET = '"Table 2 - Weekly UEC return"'
HEADERS = [
    "Week ending (Sunday)",
    "Health Region",
    "Org Code",
    "Reporting Site Name",
    "Site Type",
    "General & Acute Beds Open (daily average)",
    "General & Acute Beds Occupied (daily average)",
    "Bed Occupancy Rate (%)",
    "Adult Critical Care Beds Occupied",
    "Patients Medically Fit for Discharge but Remaining in Hospital [note 3]",
    "Total A&E Attendances",
    "Number of Emergency Admissions",
    "Number of Arrivals by Ambulance",
    "Ambulance Handovers Delayed Over 60 Minutes",
    "Hours Lost to Handover Delays (rounded)",
    "Patients Admitted with Confirmed Influenza",
    "Data Quality Notes",
]
SITES = {
    "Northern": "Aldwick Royal Infirmary, Skelby General Hospital, St Oswin's Hospital",
    "Midland": "Queen Adela Hospital, Harbury University Hospital, Tamford General Hospital",
    "South Coast": "Port Ellery Hospital, Marlsea District Hospital",
    "Western": "Penhallow Hospital, Wyecombe General Hospital, Brackmoor Hospital",
}
BEDS = [1120, 430, 260, 780, 1310, 390, 610, 240, 330, 520, 150]


def build(db: sqlite3.Connection) -> None:
    d = Dice(812)
    columns = ", ".join(f'"{header}" TEXT' for header in HEADERS)
    db.execute(f"CREATE TABLE {SHEET} ({columns})")
    sites = [(region, name) for region, names in SITES.items() for name in names.split(", ")]
    for week in range(114):
        day = date(2023, 1, 8) + timedelta(weeks=week)
        winter = day.month in (12, 1, 2)
        for i, ((region, name), size) in enumerate(zip(sites, BEDS, strict=True)):
            beds = size + d.randint(-12, 12) + winter * size // 25
            full = int(beds * min(1, d.uniform(0.8, 0.94) + winter * 0.05 + i % 3 * 0.01))
            seen = int(size * d.uniform(2.1, 2.9))
            brought = int(seen * d.uniform(0.22, 0.32))
            late = int(brought * d.uniform(0, 0.05 + winter * 0.1) * (1 + i % 4))
            counts = [
                int(size * d.uniform(0.02, 0.05)),
                int(size * d.uniform(0.06, 0.17)),
                seen,
                int(seen * d.uniform(0.24, 0.33)),
                brought,
                late,
                int(late * d.uniform(1.2, 3.9)),
                int(size * d.uniform(0, 0.09 if winter else 0.006)),
            ]
            cells = [f"{count:,}" for count in counts]
            note = d.pick("Estimated, Revised, Revised") if d.chance(0.04) else ""
            if d.chance(0.012):
                cells[5:7], note = ["", ""], "Handover data not submitted"
            kind = "Teaching" if size > 700 else "District General" if size > 300 else "Rural"
            insert(
                db,
                SHEET,
                day.strftime("%d/%m/%Y"),
                region,
                f"H{region[0]}{i + 11}",
                name,
                kind,
                f"{beds:,}",
                f"{full:,}",
                f"{100 * full / beds:.1f}%",
                *cells,
                note,
            )
