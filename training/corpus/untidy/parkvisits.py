"""An invented parks district's daily attendance at six venues, as pandas loads the sheet."""

import math
import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2024-10-07"
# Usual visitors, daily capacity and takings per head.
VENUES = {
    "Zoo": (1400, 4800, 14.5),
    "Botanical Garden": (620, 2400, 9.0),
    "Aquarium": (980, 2600, 18.0),
    "Water Park": (1100, 3500, 21.0),
    "Science Museum": (540, 1800, 11.5),
    "Heritage Farm": (210, 900, 6.0),
}
INDOORS = ("Aquarium", "Science Museum")
HOLIDAYS = {
    (1, 1): "New Year's Day",
    (6, 19): "Juneteenth",
    (7, 4): "Independence Day",
    (11, 11): "Veterans Day",
    (12, 24): "Christmas Eve",
}
EVENTS = "Food Truck Rally, Members Night, Jazz on the Lawn, Family Fun Day, Fun Run"
NOTES = "Power outage, Card readers down, Parking lot full, Gate counter reset"


def is_open(venue: str, day: date) -> bool:
    if venue == "Water Park":
        return 5 <= day.month <= 9
    if venue == "Heritage Farm":
        return day >= date(2022, 4, 15)
    return venue != "Science Museum" or day.weekday() != 0


def build(db: sqlite3.Connection) -> None:
    dice = Dice(302)
    columns = [
        '"Unnamed: 0" INTEGER, "Date" TEXT, "Day" TEXT, "Weather" TEXT, "High Temp (F)" INTEGER'
    ]
    columns += ['"Precip (in)" REAL, "Holiday" TEXT, "School Out?" INTEGER, "Special Event" TEXT']
    for venue in VENUES:
        count = "INTEGER" if venue in ("Zoo", "Botanical Garden", "Aquarium") else "REAL"
        columns += [
            f'"{venue} - Visitors" {count}',
            f'"{venue} - Takings ($)" REAL',
            f'"{venue} - % of Capacity" REAL',
        ]
    columns += ['"Total Visitors" REAL, "Total Takings ($)" REAL, "Duty Mgr" TEXT, "Notes" TEXT']
    db.execute(f"CREATE TABLE daily_attendance ({', '.join(columns)})")
    first = date(2021, 1, 1)
    for index in range((date.fromisoformat(TODAY) - first).days):
        day = first + timedelta(index)
        heat = round(62 - 25 * math.cos((day.timetuple().tm_yday - 18) / 58.1) + dice.gauss(0, 6))
        weather = dice.pick("Sunny, Sunny, Sunny, Cloudy, Cloudy, Rain, Fog")
        if weather == "Rain" and heat < 39:
            weather = "Snow"
        wet = weather in ("Rain", "Snow")
        holiday = HOLIDAYS.get((day.month, day.day))
        event = dice.pick(EVENTS) if dice.chance(0.06) else None
        school_out = day.month in (6, 7, 8) or (day.month == 12 and day.day > 20)
        lift = (1.6 if day.weekday() > 4 or holiday else 1) * (1.2 if school_out else 1)
        lift *= (1.25 if event else 1) * (0.85 + index / 6000)
        cells: list[float | None] = []
        for venue, (usual, capacity, price) in VENUES.items():
            if not is_open(venue, day):
                cells += [None] * 3
                continue
            sky = (1.25 if wet else 1) if venue in INDOORS else heat / 70 * (0.5 if wet else 1)
            visitors = round(usual * lift * sky * dice.uniform(0.7, 1.3))
            takings = round(visitors * price * dice.uniform(0.85, 1.15), 2)
            cells += [visitors, takings, round(100 * visitors / capacity, 1)]
        totals = [round(sum(cell or 0 for cell in cells[start::3]), 2) for start in (0, 1)]
        manager = dice.pick("Rosa Delgado, Ken Whitaker, Tamika Boyd, Neil Sorensen, Rosa Delgado")
        note = dice.pick(NOTES) if dice.chance(0.025) else None
        rain = round(dice.expovariate(2.2) + 0.01, 2) if wet else 0.0
        row = [
            index,
            f"{day.month}/{day.day}/{day.year}",
            f"{day:%a}",
            weather,
            heat,
            rain,
            holiday,
        ]
        insert(db, "daily_attendance", *row, school_out, event, *cells, *totals, manager, note)
