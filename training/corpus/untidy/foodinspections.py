"""An invented city's restaurant inspection file, with a row per violation."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2024-10-14"
COLUMNS = (
    "PERMIT_NO, DBA, OWNER NAME, FACILITY TYPE, CUISINE DESCRIPTION, SEATS, BLDG, STREET, "
    "NEIGHBORHOOD, ZIP, PHONE, RISK, INSP_ID, INSPECTION DATE, INSPECTION TYPE, SANITARIAN, "
    "RESULT, SCORE, GRADE, VIOL_CODE, VIOLATION DESCRIPTION, CRITICAL FLAG, CORRECTED ON SITE, "
    "FINE_AMT, RECORD DATE"
)
NAMES = {
    "Chinese": "GOLDEN LOTUS, JADE, LUCKY PANDA",
    "Mexican": "EL FAROL, LA PALOMA, DON CHUY",
    "Italian": "BELLA NOTTE, MARCONI, VESUVIO",
    "American": "RUSTY ANCHOR, MAPLE, BIG EARL'S, LAKESIDE",
    "Thai": "BANGKOK ORCHID, LEMONGRASS",
    "Indian": "SAFFRON, TAJ",
    "Coffee/Tea": "DAILY GRIND, BLUE HERON",
}
VIOLATIONS = [
    ("02A", "Cold food held above 41 F", "Critical"),
    ("02B", "Hot food held below 135 F", "Critical"),
    ("04K", "Evidence of rats or mice", "Critical"),
    ("04M", "Live roaches present", "Critical"),
    ("05D", "Hand washing sink blocked or without soap", "Critical"),
    ("08C", "Garbage not covered", "Not Critical"),
    ("09B", "Food not labeled or dated", "Not Critical"),
    ("10B", "Plumbing not maintained", "Not Critical"),
    ("10F", "Floors, walls or ceilings unclean", "Not Critical"),
    ("20A", "Permit not posted", "Not Critical"),
]
AREAS = {
    "Bay View": 53207,
    "Riverwest": 53212,
    "Downtown": 53202,
    "Walker's Point": 53204,
    "Sherman Park": 53210,
}


def build(db: sqlite3.Connection) -> None:
    dice = Dice(41)
    types = {"SEATS": "INTEGER", "SCORE": "INTEGER", "FINE_AMT": "REAL"}
    columns = ", ".join(f'"{c}" {types.get(c, "TEXT")}' for c in COLUMNS.split(", "))
    db.execute(f"CREATE TABLE Food_Inspections ({columns})")
    places = [
        (f"{name} {end}", cuisine)
        for cuisine, names in NAMES.items()
        for name in names.split(", ")
        for end in ("KITCHEN", "CAFE", "EXPRESS", "GRILL", "HOUSE")
    ]
    places += [("SUB STATION", "Sandwiches")] * 6
    serial = 770100
    for n, (name, cuisine) in enumerate(places):
        area = dice.choice(list(AREAS))
        kind = dice.pick("Restaurant, Restaurant, Restaurant, Tavern, Mobile Vendor, Caterer")
        owner = dice.pick("NOWAK, TRAN, ORTIZ, PATEL, KRUEGER, VANG, RUSSO, BANKS") + dice.pick(
            " LLC,  FOODS INC,  GROUP"
        )
        seats = dice.randint(8, 220) if kind in ("Restaurant", "Tavern") else None
        street = dice.pick("N WATER ST, W NATIONAL AVE, E LOCUST ST, S HOWELL AVE, W BURLEIGH ST")
        phone = f"414555{n + 100:04}" if dice.chance(0.9) else None
        risk = dice.pick("Risk 1 (High), Risk 2 (Medium), Risk 3 (Low)")
        place = (
            f"FD{5000 + n * 7}",
            name,
            owner,
            kind,
            cuisine,
            seats,
            dice.randint(100, 4800),
            street,
            area,
            AREAS[area],
            phone,
            risk,
        )
        day = date(2022, 1, 3) + timedelta(dice.randrange(150))
        result = ""
        while str(day) < TODAY:
            serial += 1
            reason = (
                "Re-inspection"
                if result == "Fail"
                else dice.pick("Routine, Routine, Routine, Complaint")
            )
            found = dice.sample(VIOLATIONS, dice.randint(0, 3 + n % 4))
            score = 100 - sum(
                dice.randint(4, 10) if v[2] == "Critical" else dice.randint(1, 4) for v in found
            )
            grade = "A" if score >= 90 else "B" if score >= 80 else "C"
            result = "Closed" if score < 72 else "Fail" if score < 80 else "Pass"
            inspector = dice.pick("M. Okafor, J. Lindqvist, R. Delgado, T. Xiong, A. Brandt")
            visit = (serial, day, reason, inspector, result, score, grade)
            for violation in found or [(None, None, "Not Applicable")]:
                fine = dice.randint(2, 24) * 25 if found and dice.chance(0.4) else None
                fixed = dice.flag(0.35) if found else None
                insert(db, "Food_Inspections", *place, *visit, *violation, fixed, fine, TODAY)
            day += timedelta(dice.randint(10, 30) if result == "Fail" else dice.randint(50, 330))
