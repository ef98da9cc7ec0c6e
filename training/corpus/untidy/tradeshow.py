"""An invented star schema of exhibition bookings, with staging copies and no keys."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-12-03"
SCHEMA = """d_show(show_sk INT, show_nm, venue_city, open_dt, floor_sqm INT, src_cd)
;d_exhibitor(exh_sk INT, exh_nm, sector_desc, country_nm, assoc_member_ind, src_cd)
;d_stand_type(stand_type_sk INT, stand_type_desc, list_rate_sqm REAL)
;d_rep(rep_sk INT, rep_nm, team_nm)
;d_day(day_sk INT, cal_dt, cal_yr INT, cal_qtr INT, mth_nm)
;f_stand_booking(booking_ref, show_sk INT, exh_sk INT, stand_type_sk INT, rep_sk INT,
 booked_day_sk INT, area_sqm INT, gross_amt REAL, disc_amt REAL, net_amt REAL, cancelled_ind,
 load_id INT)
;f_footfall(show_sk INT, show_day_no INT, registered_cnt INT, attended_cnt INT, load_id INT)
;load_run(load_id INT, target_nm, status, run_dt)"""


def build(db: sqlite3.Connection) -> None:
    d = Dice(96)
    for spec in SCHEMA.split(";"):
        db.execute(f"CREATE TABLE {spec}")
    for offset in range(1065):
        day = date(2023, 1, 1) + timedelta(offset)
        insert(db, "d_day", f"{day:%Y%m%d}", day, day.year, (day.month + 2) // 3, f"{day:%B}")
    rates = {"Shell Scheme": 340, "Space Only": 280, "Island": 410, "Startup Pod": 190}
    for i, (name, rate) in enumerate(rates.items(), 1):
        insert(db, "d_stand_type", i, name, rate)
    for i, name in enumerate(
        ["Lena Vogt", "Sam Achebe", "Rosa Marin", "Dev Kapoor", "Isla Reid"], 1
    ):
        insert(db, "d_rep", i, name, "Key Accounts" if i < 3 else "New Business")
    for i in range(1, 131):
        words = nth_person(
            "Arden Borealis Corvus Delmar Elstow Fenwick Granta Halden Istra Juno Kite Lyra Oak",
            "Systems Group Works Labs Trading Industries Partners Supply Tech Global Direct",
            i,
        )
        sector = d.pick("Machinery, Software, Logistics, Materials, Consulting")
        country = d.pick("United Kingdom, United Kingdom, Germany, Italy, Netherlands, China")
        insert(db, "d_exhibitor", i, " ".join(words), sector, country, d.flag(0.35), "CRM")
    brands = [("PackForward", "Birmingham"), ("AgriNext", "Harrogate")]
    brands += [("BuildNorth", "Manchester"), ("ColdChain Live", "Birmingham")]
    for s in range(1, 9):
        (brand, city), year = brands[(s - 1) % 4], 2024 + (s - 1) // 4
        opens = f"{year}-{2 + (s - 1) % 4 * 3:02}-{d.randint(5, 20):02}"
        insert(db, "d_show", s, f"{brand} {year}", city, opens, d.randint(36, 60) * 100, "OPS")
        for n in range(1, 4):
            signed = d.randint(2000, 6000)
            insert(db, "f_footfall", s, n, signed, int(signed * d.uniform(0.5, 0.8)), s)
        for exhibitor in d.sample(range(1, 124), d.randint(50, 85)):
            kind = d.choice([1, 1, 1, 2, 2, 3, 4])
            area = d.randint(*[(9, 30), (24, 80), (60, 150), (4, 6)][kind - 1])
            gross = area * list(rates.values())[kind - 1]
            off = gross * d.choice([0, 0, 5, 10, 20]) / 100
            booked = day_from(opens, -d.randint(15, 330)).replace("-", "")
            keys = (f"BK{s}{exhibitor:03}", s, exhibitor, kind, d.randint(1, 5), booked)
            insert(db, "f_stand_booking", *keys, area, gross, off, gross - off, d.flag(0.06), s)
        insert(db, "load_run", s, "f_stand_booking", "OK", day_from(opens, 5))
    db.execute("CREATE TABLE stg_stand_booking AS SELECT * FROM f_stand_booking WHERE load_id = 8")
    db.execute("CREATE TABLE stg_exhibitor AS SELECT * FROM d_exhibitor WHERE exh_sk > 100")
