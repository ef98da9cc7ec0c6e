"""An invented city's open-data release of building permits and their inspections."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2026-06-17"
SCHEMA = """
CREATE TABLE building_permits (objectid INTEGER, permit_no TEXT, permit_type TEXT,
  property_use TEXT, current_status TEXT, applied_date TEXT, issued_date TEXT, finaled_date TEXT,
  days_to_issue INTEGER, site_address TEXT, neighborhood TEXT, ward INTEGER, zip TEXT,
  est_project_cost REAL, fees_paid REAL, sq_ft INTEGER, units_added INTEGER,
  contractor_name TEXT, contractor_lic TEXT, historic_district TEXT, latitude REAL,
  longitude REAL, data_as_of TEXT);
CREATE TABLE permit_inspections (inspection_id INTEGER, permit_no TEXT, site_address TEXT,
  insp_type TEXT, insp_date TEXT, inspector TEXT, result TEXT, is_reinspection INTEGER);
CREATE TABLE inspection_violations (inspection_id INTEGER, code_section TEXT,
  violation_desc TEXT, fine_amt REAL, corrected TEXT);
CREATE TABLE licensed_contractors (license_no TEXT, business_name TEXT, city TEXT,
  license_status TEXT, license_expiry TEXT);
CREATE TABLE field_notes (dataset TEXT, field TEXT, definition TEXT);
INSERT INTO field_notes VALUES
  ('building_permits', 'est_project_cost', 'Value of the work as declared by the applicant'),
  ('building_permits', 'contractor_name', 'Blank where the owner does the work');
"""
SUMMARY = """CREATE TABLE annual_summary AS SELECT CAST(substr(issued_date, 1, 4) AS INTEGER) year,
  permit_type, COUNT(*) permits_issued, SUM(est_project_cost) total_est_cost
  FROM building_permits WHERE issued_date IS NOT NULL GROUP BY 1, 2"""
# Each type's typical cost and days to issue.
TYPES = {
    "Electrical": (5000, 5),
    "Plumbing": (6000, 6),
    "Remodel": (45000, 25),
    "Roofing": (14000, 8),
    "Solar": (20000, 14),
    "New Construction": (650000, 80),
    "Demolition": (25000, 30),
}
AREAS = "Old Town, Millrace, Cedar Flats, Lakeview, Tannery Row, Fairmount, Union Hill, Southgate"
STREETS = "Alder St, Canal Ave, Juniper Rd, Market St, Prospect Ave, Quarry Ln, Walnut St"
FIRMS = """Ridgeline Builders, Ortega & Sons, Bluebird Homes, Keel Contracting, Truefit Trades
Hartwell Group, Pinnacle Works, Dunn Brothers, Copperleaf LLC, Vega Services, Stonepath Inc
Marlow Projects, Ironwood Co, Tidewell LLC"""
FAULTS = [
    ("4.12", "Missing smoke alarm"),
    ("7.03", "Exposed wiring"),
    ("2.01", "Work not per plans"),
    ("5.40", "Blocked exit"),
    ("3.18", "No guardrail"),
]


def build(db: sqlite3.Connection) -> None:
    d = Dice(4104)
    db.executescript(SCHEMA)
    firms, areas = FIRMS.replace("\n", ", ").split(", "), AREAS.split(", ")

    def day(offset: int | None) -> str | None:
        return None if offset is None else day_from(TODAY, offset)

    for i, name in enumerate(firms):
        standing = {6: "SUSPENDED", 9: "EXPIRED", 13: "EXPIRED"}.get(i, "ACTIVE")
        expiry = day(d.randint(10, 600) * (-1 if standing == "EXPIRED" else 1))
        insert(
            db,
            "licensed_contractors",
            f"LC{3100 + i}",
            name,
            d.pick("Port Ellis, Port Ellis, Granby, Weston"),
            standing,
            expiry,
        )
    visit = 50000
    for i in range(2400):
        kind = d.choices(list(TYPES), [25, 20, 22, 14, 9, 7, 3])[0]
        typical, wait = TYPES[kind]
        applied = -1620 + i * 1620 // 2400
        took = int(d.expovariate(1 / wait)) + 1
        status = d.choices(
            ["FINALED", "ISSUED", "EXPIRED", "WITHDRAWN", "DENIED"],
            [75, 8, 7 * (applied < -400), 5, 4],
        )[0]
        if applied + took >= 0:
            status = "IN REVIEW"
        issued = applied + took if status in ("FINALED", "ISSUED", "EXPIRED") else None
        done = issued + d.randint(20, 260) if issued is not None and status == "FINALED" else None
        if done is not None and done >= 0:
            status, done = "ISSUED", None
        area = min(d.randrange(8), d.randrange(11))
        firm = None if d.chance(0.12) else min(d.randrange(12), d.randrange(15))
        cost = round(typical * d.lognormvariate(0, 0.7), -1)
        number, address = f"BP{10000 + i}", f"{d.randint(1, 2400)} {d.pick(STREETS)}"
        use = d.pick("Residential, Residential, Residential, Commercial, Industrial")
        new = kind == "New Construction"
        size = int(cost / d.uniform(150, 260)) if new or kind == "Remodel" else None
        homes = d.choice([1, 1, 1, 2, 4, 12, 36]) if new and use == "Residential" else 0
        dates = day(applied), day(issued), day(done), None if issued is None else took
        place = address, areas[area], area // 2 + 1, f"0471{area // 3}"
        builder = (None, None) if firm is None else (firms[firm], f"LC{3100 + firm}")
        point = round(d.uniform(43.1, 43.2), 5), round(d.uniform(-71.6, -71.5), 5)
        insert(
            db,
            "building_permits",
            i + 1,
            number,
            kind,
            use,
            status,
            *dates,
            *place,
            cost,
            round(60 + cost * 0.011, 2),
            size,
            homes,
            *builder,
            d.flag(0.6 if area == 0 else 0.03),
            *point,
            day(-1),
        )
        if issued is None:
            continue
        last = -1 if done is None else done
        stages = [
            (
                d.pick("Rough-In, Framing, Foundation, Fire Safety"),
                d.randint(issued, max(issued, min(last - 8, issued + 60))),
            )
        ]
        for stage, at in stages + ([] if done is None else [("Final", done - 4)]):
            who = d.pick("Alvarez, Alvarez, Chen, Dombrowski, Fitch, Nakamura")
            result = (
                "FAIL"
                if d.chance(0.3 if who == "Fitch" else 0.16)
                else "NO ACCESS"
                if d.chance(0.04)
                else "PASS"
            )
            visit += 1
            insert(db, "permit_inspections", visit, number, address, stage, day(at), who, result, 0)
            for fault in d.sample(FAULTS, d.randint(1, 2)) if result == "FAIL" else []:
                insert(
                    db,
                    "inspection_violations",
                    visit,
                    *fault,
                    d.choice([0, 50, 100, 250, 500]),
                    d.flag(0.85),
                )
            if result != "PASS" and at < -4:
                visit += 1
                insert(
                    db,
                    "permit_inspections",
                    visit,
                    number,
                    address,
                    stage,
                    day(at + 4),
                    who,
                    "PASS",
                    1,
                )
    db.execute(SUMMARY)
