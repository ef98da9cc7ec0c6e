"""An invented CSV of one airport's flight movements, with two look-up tabs."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-01-14"
CARRIERS = """BQ,Bluequill Airways,Mainline,0
CZ,Cascade Air,Mainline,6
PN,Pinyon Express,Regional,14
RV,Redvale Airlines,Low Cost,22
SK,Skylark Connect,Regional,3
TW,Tidewater Jet,Low Cost,10
NF,Northfork Air,Regional,0"""
AIRPORTS = """DEN,Denver Intl,Denver,CO,US,649
SEA,Seattle-Tacoma Intl,Seattle,WA,US,399
SFO,San Francisco Intl,San Francisco,CA,US,522
LAX,Los Angeles Intl,Los Angeles,CA,US,674
ORD,O'Hare Intl,Chicago,IL,US,1437
MDW,Midway Intl,Chicago,IL,US,1448
PHX,Sky Harbor Intl,Phoenix,AZ,US,735
LAS,Harry Reid Intl,Las Vegas,NV,US,520
DFW,Dallas/Fort Worth Intl,Dallas,TX,US,1271
ATL,Hartsfield-Jackson,Atlanta,GA,US,1838
YVR,Vancouver Intl,Vancouver,BC,CA,508
PVR,Diaz Ordaz Intl,Puerto Vallarta,JAL,MX,1700
MSP,Minneapolis-St Paul Intl,Minneapolis,MN,US,1142
AUS,Austin-Bergstrom Intl,Austin,TX,US,1374"""
SEATS = {"A320": 174, "B738": 166, "B39M": 179, "E175": 76, "CRJ7": 69}


def clock(minutes: int) -> int:
    return minutes // 60 % 24 * 100 + minutes % 60


def build(db: sqlite3.Connection) -> None:
    d = Dice(72)
    db.executescript("""
    CREATE TABLE movements_export (year INT, month INT, day INT, dow TEXT, arr_dep TEXT,
      carrier TEXT, flt_no INT, tail_num TEXT, ac_type TEXT, origin TEXT, dest TEXT, sched_time INT,
      actual_time INT, delay_min INT, taxi_min INT, gate TEXT, rwy TEXT, seats INT, pax INT,
      bags INT, cargo_lbs INT, dist_mi INT, cancelled INT, cxl_reason TEXT, delay_cause TEXT,
      deiced TEXT, remarks TEXT);
    CREATE TABLE carrier_codes (Code TEXT, Description TEXT, Type TEXT);
    CREATE TABLE airport_codes (iata TEXT, name TEXT, city TEXT, state TEXT, country TEXT)""")
    carriers = [line.split(",") for line in CARRIERS.splitlines()]
    airports = [line.split(",") for line in AIRPORTS.splitlines()]
    for carrier in carriers:
        insert(db, "carrier_codes", *carrier[:3])
    for airport in [*airports, ["BOI", "Boise Airport", "Boise", "ID", "US"]]:
        insert(db, "airport_codes", *airport[:5])
    services = [
        (carrier, airport, way, d.randint(100, 2900), d.randint(66, 264) * 5)
        for i, carrier in enumerate(carriers[:6])
        for airport in d.sample(airports[:13], 7 - i // 2)
        for way in "AD"
    ]
    for offset in range(731):
        day = date(2023, 1, 1) + timedelta(offset)
        winter = day.month in (12, 1, 2)
        for carrier, airport, way, number, due in d.sample(services, d.randint(3, 9)):
            code, _, kind, lateness = carrier
            fleet = ["E175", "CRJ7"] if kind == "Regional" else ["A320", "B738", "B39M"]
            frame = d.randrange(8)
            plane = fleet[frame % len(fleet)]
            ends = (airport[0], "BOI") if way == "A" else ("BOI", airport[0])
            delay = int(d.expovariate(1 / (16 + int(lateness) + 12 * winter))) - 12
            pax = int(SEATS[plane] * min(1, d.uniform(0.45, 1.04)))
            cause = d.pick("Weather, Late Aircraft, Late Aircraft, Crew, Mechanical, ATC")
            plan = (
                day.year,
                day.month,
                day.day,
                f"{day:%a}",
                way,
                code,
                number,
                f"N{410 + frame * 7}{code}",
                plane,
                *ends,
                clock(due),
            )
            if d.chance(0.06 if winter else 0.02):
                reason = d.pick("Weather, Weather, Crew, Mechanical")
                insert(
                    db,
                    "movements_export",
                    *plan,
                    *[None] * 5,
                    SEATS[plane],
                    None,
                    None,
                    None,
                    airport[5],
                    1,
                    reason,
                    None,
                    None,
                    None,
                )
                continue
            insert(
                db,
                "movements_export",
                *plan,
                clock(due + delay),
                delay,
                d.randint(4, 24),
                d.pick("B10, B11, B14, B15, B21, C3, C5, C8"),
                d.pick("10L, 10R, 28L, 28R, 28R"),
                SEATS[plane],
                pax,
                int(pax * d.uniform(0.4, 1)),
                d.randint(50, 4000) if kind == "Mainline" else 0,
                airport[5],
                0,
                None,
                cause if delay >= 15 else None,
                d.flag(0.4 * winter) if way == "D" else None,
                d.pick("bird strike, medical on board, gate change") if d.chance(0.02) else None,
            )
