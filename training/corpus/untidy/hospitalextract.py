"""An invented de-identified hospital extract: no keys, UUIDs, and START and STOP timestamps."""

import sqlite3
import uuid
from datetime import datetime, timedelta

from invent import Dice, day_from, insert, nth_person

TODAY = "2024-09-16"
TABLES = {
    "pt_demog": (
        "Id, STUDY_NO, BIRTH_YR INT, DEATHDATE, SEX, RACE, MARITAL, PREF_LANG, CITY, "
        "ZIP3, SMOKING_STATUS, VETERAN_YN, PCP, NAME, SSN, ADDRESS, BATCH INT"
    ),
    "enc": (
        "Id, START, STOP, PATIENT, PROVIDER, PAYER, ENC_CLASS, DEPT, LOS_DAYS INT, "
        "DISCH_DISP, ARRIVAL_MODE, ESI INT, TOT_CHG REAL, PAYER_PAID REAL, DRG, STATUS, "
        "BATCH INT"
    ),
    "dx": "PATIENT, ENCOUNTER, SEQ INT, CODE, PRIMARY_YN, POA",
    "d_icd": "CODE, DESCRIPTION, CHAPTER, CHRONIC_IND INT",
    "px": "START, STOP, PATIENT, ENCOUNTER, CODE, DESCRIPTION, CHG REAL",
    "med_orders": (
        "START, STOP, PATIENT, ENCOUNTER, DESCRIPTION, THERA_CLASS, ROUTE, DOSES INT, COST REAL"
    ),
    "obs": "DATE, PATIENT, ENCOUNTER, CATEGORY, DESCRIPTION, VALUE REAL, UNITS, ABN_FLAG",
    "prov": "Id, NAME, SPECIALTY, CRED, SEX, ACTIVE_YN, NPI",
    "payer": "Id, NAME, FIN_CLASS, CITY",
    "extract_log": "BATCH INT, NAME, START, STOP, STATUS, ROW_CNT INT",
    "deid_rules": "NAME, TYPE, DESCRIPTION",
    "devices": "START, STOP, PATIENT, ENCOUNTER, CODE, DESCRIPTION",
}
ICD = [
    x.split("|")
    for x in [
        "I10|Essential hypertension|Circulatory|1",
        "I50.9|Heart failure, unspecified|Circulatory|1",
        "I48.91|Atrial fibrillation|Circulatory|1",
        "E11.9|Type 2 diabetes mellitus|Endocrine|1",
        "J18.9|Pneumonia, unspecified organism|Respiratory|0",
        "J45.909|Asthma, uncomplicated|Respiratory|1",
        "A41.9|Sepsis, unspecified organism|Infectious|0",
        "N39.0|Urinary tract infection|Genitourinary|0",
        "N17.9|Acute kidney failure|Genitourinary|0",
        "R07.9|Chest pain|Symptoms|0",
        "S72.001A|Fracture of neck of femur|Injury|0",
        "A15.0|Tuberculosis of lung|Infectious|0",
        "B54|Malaria|Infectious|0",
    ]
]
PROCEDURES = [
    ("71046", "Chest X-ray", 240),
    ("70450", "CT head", 1400),
    ("93306", "Echocardiogram", 1100),
    ("45378", "Colonoscopy", 2300),
    ("36430", "Blood transfusion", 900),
]
DRUGS = [
    x.split("|")
    for x in [
        "Metformin 500 MG tablet|Antidiabetic|PO",
        "Ceftriaxone 1 G injection|Antibiotic|IV",
        "Amoxicillin 500 MG capsule|Antibiotic|PO",
        "Morphine 4 MG injection|Opioid|IV",
        "Oxycodone 5 MG tablet|Opioid|PO",
        "Warfarin 5 MG tablet|Anticoagulant|PO",
        "Furosemide 40 MG tablet|Diuretic|PO",
    ]
]
TESTS = [
    ("vital", "Heart rate", 52, 125, 100, "/min"),
    ("vital", "Systolic blood pressure", 95, 185, 140, "mmHg"),
    ("vital", "Body mass index", 18, 42, 30, "kg/m2"),
    ("lab", "Hemoglobin A1c", 4.6, 11, 6.4, "%"),
    ("lab", "Creatinine", 0.5, 2.6, 1.3, "mg/dL"),
]


def build(db: sqlite3.Connection) -> None:
    r = Dice(604, (0, 23))

    def key() -> str:
        return str(uuid.UUID(int=r.getrandbits(128), version=4))

    for table, spec in TABLES.items():
        columns = ", ".join(c if " " in c else c + " TEXT" for c in spec.split(", "))
        db.execute(f"CREATE TABLE {table} ({columns})")
    for row in ICD:
        insert(db, "d_icd", *row)
    doctors, payers = [key() for _ in range(13)], [key() for _ in range(5)]
    for i, doctor in enumerate(doctors):
        first, last = nth_person(
            "Amara Luis Mei Tomas Ruth Imran Greta",
            (
                "Okafor Brandt Nair Castillo Whitlock Haddad Yoon Petrov Dunne Abara Lindgren "
                "Sato Moreau"
            ),
            i,
        )
        insert(
            db,
            "prov",
            doctor,
            f"{last}, {first}",
            ["Cardiology", "Internal Medicine", "Family Medicine", "Pulmonology"][i % 4],
            r.pick("MD, MD, DO, NP"),
            "FM"[i % 7 % 2],
            "N" if i % 5 == 4 else "Y",
            None,
        )
    for payer, name, kind in zip(
        payers,
        ["Medicare", "Medicaid", "Buckeye Mutual", "Lakeshore Health", "Self Pay"],
        ["Government", "Government", "Commercial", "Commercial", "Self"],
        strict=True,
    ):
        insert(db, "payer", payer, name, kind, r.pick("Columbus, Toledo"))
    for n in range(220):
        patient, dead = key(), r.chance(0.08)
        insert(
            db,
            "pt_demog",
            patient,
            f"P{1001 + n}",
            r.randint(1934, 2003),
            day_from(TODAY, -r.randint(1, 12)) if dead else None,
            r.pick("F, M"),
            r.pick("white, white, black, asian, other"),
            r.choice(["M", "S", "W", "D", None]),
            r.pick("English, English, English, Spanish, Arabic"),
            r.pick("Toledo, Toledo, Maumee, Sylvania, Perrysburg"),
            r.pick("435, 436"),
            r.pick("Never, Never, Former, Current"),
            r.flag(0.1),
            r.choice([*doctors, None, None]),
            "REDACTED",
            None,
            None,
            3,
        )
        for _ in range(r.choice([0, 1, 2, 3, 4, 7]) if n > 20 else 4):
            enc, kind = key(), r.pick("inpatient, emergency, outpatient, outpatient")
            start = datetime.fromisoformat(r.moment(day_from(TODAY, -r.randint(30, 900))))
            stay = r.randint(1, 15) if kind == "inpatient" else None
            a, b = (
                f"{t.isoformat()}Z"
                for t in (
                    start,
                    start + (timedelta(stay) if stay else timedelta(minutes=r.randint(20, 400))),
                )
            )
            charge, payer, ed = (
                round(r.uniform(900, 3200) * (stay or 0.4), 2),
                r.choice(payers),
                kind == "emergency",
            )
            insert(
                db,
                "enc",
                enc,
                a,
                b,
                patient,
                r.choice(doctors[:12]),
                payer,
                kind,
                r.pick("ICU, Med/Surg, Telemetry")
                if stay
                else "ED"
                if ed
                else r.pick("Heart Clinic, Primary Care"),
                stay,
                r.pick("Home, Home, Home, SNF, Home Health, AMA") if stay or ed else None,
                r.pick("Ambulance, Walk-in, Walk-in") if ed else None,
                r.randint(1, 5) if ed else None,
                charge,
                0 if payer == payers[4] else round(charge * r.uniform(0.3, 0.9), 2),
                None,
                "Closed",
                3,
            )
            for seq, code in enumerate(r.sample(ICD[:11], r.randint(1, 2)), 1):
                insert(
                    db,
                    "dx",
                    patient,
                    enc,
                    seq,
                    code[0],
                    "Y" if seq == 1 else "N",
                    r.flag(0.8) if stay else None,
                )
            for code_no, name, price in r.sample(PROCEDURES, r.choice([0, 0, 1, 2])):
                insert(
                    db, "px", a, b, patient, enc, code_no, name, round(price * r.uniform(0.8, 1.3))
                )
            for drug in r.sample(DRUGS, r.randint(0, 2)):
                insert(
                    db,
                    "med_orders",
                    a,
                    b if r.chance(0.8) else None,
                    patient,
                    enc,
                    *drug,
                    r.randint(1, 30),
                    round(r.uniform(4, 300), 2),
                )
            for category, name, low, high, limit, unit in r.sample(TESTS, 2):
                value = round(r.uniform(low, high), 1 if high < 50 else 0)
                insert(
                    db,
                    "obs",
                    a,
                    patient,
                    enc,
                    category,
                    name,
                    value,
                    unit,
                    "H" if value > limit else None,
                )
    for batch in (1, 2, 3):
        insert(
            db,
            "extract_log",
            batch,
            "full refresh",
            f"2024-09-1{batch + 2}T02:00:00Z",
            None,
            "FAILED" if batch < 3 else "Closed",
            batch * 1700,
        )
    for name in ("NAME", "SSN", "ADDRESS"):
        insert(db, "deid_rules", name, "suppress", "Direct identifier")
