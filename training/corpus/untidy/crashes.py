"""An invented city's road collision file, with a row per crash."""

import sqlite3
from datetime import date

from invent import Dice, insert

TODAY = "2025-03-12"
STREETS = {
    "CAMDEN": "EUSTON ROAD, FINCHLEY ROAD, KENTISH TOWN ROAD, HIGH HOLBORN",
    "HACKNEY": "MARE STREET, KINGSLAND ROAD, GREEN LANES",
    "LAMBETH": "BRIXTON ROAD, CLAPHAM ROAD, STREATHAM HILL",
    "SOUTHWARK": "OLD KENT ROAD, JAMAICA ROAD, WALWORTH ROAD, OLD KENT ROAD",
    "ISLINGTON": "HOLLOWAY ROAD, UPPER STREET, GREEN LANES",
}
FACTORS = (
    "Unspecified, Driver Distraction, Driver Distraction, Driver Distraction, Failure to Give Way, "
    "Following Too Closely, Unsafe Speed, Alcohol Involvement, Slippery Surface, Defective Brakes, "
    "Disobeyed Traffic Signal, Mobile Phone Use, Fatigue"
)
VEHICLES = "Car, Car, Car, Car, Van, Van, Taxi, Bus, Lorry, Motorcycle"
COLUMNS = (
    "COLLISION_REF INTEGER, CRASH DATE TEXT, CRASH TIME TEXT, BOROUGH TEXT, LATITUDE REAL, "
    "LONGITUDE REAL, ON STREET TEXT, CROSS STREET TEXT, SPEED LIMIT INTEGER, WEATHER TEXT, "
    "LIGHT COND TEXT, SURFACE COND TEXT, HIT AND RUN TEXT, NO OF VEHICLES INTEGER, "
    "PERSONS INJURED INTEGER, PERSONS KILLED INTEGER, PEDESTRIANS INJURED INTEGER, "
    "PEDESTRIANS KILLED INTEGER, CYCLISTS INJURED INTEGER, CYCLISTS KILLED INTEGER, "
    "MOTORISTS INJURED INTEGER, MOTORISTS KILLED INTEGER, CONTRIB FACTOR 1 TEXT, "
    "CONTRIB FACTOR 2 TEXT, VEH TYPE 1 TEXT, VEH TYPE 2 TEXT, POLICE ATTENDED TEXT, "
    "REPORTED DATE TEXT"
)


def build(db: sqlite3.Connection) -> None:
    dice = Dice(43)
    columns = ", ".join('"{}" {}'.format(*c.rsplit(" ", 1)) for c in COLUMNS.split(", "))
    db.execute(f"CREATE TABLE Road_Collisions_20250312 ({columns})")
    today = date.fromisoformat(TODAY)
    for n, day in enumerate(sorted(dice.days_before(today, 1, 1166) for _ in range(4200))):
        borough = dice.choice(list(STREETS))
        hour = dice.choice([*range(24), *range(7, 20), 8, 17, 17])
        cross = dice.pick("CHURCH STREET, STATION ROAD, PARK ROAD, MILL LANE, ALBERT GROVE")
        place = [
            borough if dice.chance(0.92) else None,
            round(dice.uniform(51.43, 51.57), 5),
            round(dice.uniform(-0.19, -0.04), 5),
            dice.pick(STREETS[borough]),
            cross if dice.chance(0.6) else None,
            dice.choice([20, 20, 30, 30, 30, 40]),
        ]
        weather = dice.pick("Clear, Clear, Clear, Cloudy, Rain, Rain, Fog")
        if day.month in (1, 2, 12) and dice.chance(0.1):
            weather = "Snow"
        light = "Daylight" if 7 <= hour < 19 else dice.pick("Dark - Lit, Dark - Lit, Dark - Unlit")
        surface = {"Rain": "Wet", "Snow": "Ice"}.get(weather) or dice.pick("Dry, Dry, Dry, Wet")
        vehicles = dice.choice([1, 2, 2, 2, 2, 3])
        hurt = [
            dice.choice([1, 1, 1, 2, most]) * dice.chance(p)
            for most, p in ((3, 0.12), (1, 0.1), (dice.randint(2, 8), 0.25))
        ]
        dead = [int(dice.chance(p)) for p in (0.008, 0.004, 0.006)]
        counts = [sum(hurt), sum(dead), hurt[0], dead[0], hurt[1], dead[1], hurt[2], dead[2]]
        factors = [
            dice.pick(FACTORS),
            dice.pick(FACTORS) if vehicles > 1 and dice.chance(0.3) else None,
        ]
        types = [dice.pick(VEHICLES), dice.pick(VEHICLES) if vehicles > 1 else None]
        if hurt[1] or dead[1]:
            vehicles, types[1] = max(vehicles, 2), "Bicycle"
        reported = min(today, dice.days_before(day, -9, 0) if dice.chance(0.3) else day)
        when = (410000 + n, day, f"{hour:02}:{dice.randrange(60):02}")
        scene = (weather, light, surface, dice.flag(0.09), vehicles)
        insert(
            db,
            "Road_Collisions_20250312",
            *when,
            *place,
            *scene,
            *counts,
            *factors,
            *types,
            dice.flag(0.7),
            reported,
        )
