"""An invented pharmacy chain's warehouse: till sales, dispensing and stock, with dimensions."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2026-04-15"
SCHEMA = """
CREATE TABLE D_CALENDAR (DATE_SK INTEGER PRIMARY KEY, CAL_DATE TEXT, CAL_YEAR INTEGER,
  CAL_QTR INTEGER, YEAR_MONTH TEXT, DAY_NAME TEXT, WEEKEND_FLG TEXT);
CREATE TABLE D_BRANCH (BRANCH_SK INTEGER PRIMARY KEY, BRANCH_CD TEXT, BRANCH_NM TEXT,
  REGION_NM TEXT, FORMAT_DESC TEXT, MANAGER_NM TEXT, FLOOR_SQM INTEGER, OPEN_DT TEXT,
  LATE_NIGHT_FLG TEXT);
CREATE TABLE D_ITEM (ITEM_SK INTEGER PRIMARY KEY, SKU TEXT, ITEM_NM TEXT, CATEGORY_NM TEXT,
  SUPPLIER_NM TEXT, RX_ONLY_FLG TEXT, OWN_BRAND_FLG TEXT, LIST_PRICE REAL, UNIT_COST REAL);
CREATE TABLE D_PATIENT (PATIENT_SK INTEGER PRIMARY KEY, PATIENT_REF TEXT, GENDER_CD TEXT,
  AGE_BAND TEXT, LOYALTY_TIER TEXT);
CREATE TABLE D_PRESCRIBER (PRESCRIBER_SK INTEGER PRIMARY KEY, PRESCRIBER_NM TEXT,
  PRACTICE_NM TEXT, SPECIALTY TEXT);
CREATE TABLE D_PAYER (PAYER_SK INTEGER PRIMARY KEY, PAYER_NM TEXT, PAYER_TYPE TEXT);
CREATE TABLE F_RETAIL_SALES (RECEIPT_NO INTEGER, LINE_NO INTEGER, DATE_SK INTEGER,
  BRANCH_SK INTEGER, ITEM_SK INTEGER, QTY INTEGER, DISCOUNT_AMT REAL, NET_SALES_AMT REAL,
  COST_AMT REAL, MARGIN_AMT REAL, TENDER_TYPE TEXT, LOAD_ID INTEGER);
CREATE TABLE F_DISPENSING (RX_NO TEXT PRIMARY KEY, DATE_SK INTEGER, BRANCH_SK INTEGER,
  ITEM_SK INTEGER, PATIENT_SK INTEGER, PRESCRIBER_SK INTEGER, PAYER_SK INTEGER, PACKS INTEGER,
  COPAY_AMT REAL, REIMBURSED_AMT REAL, WAIT_MINS INTEGER, REPEAT_FLG TEXT, LOAD_ID INTEGER);
CREATE TABLE F_STOCK_CURRENT (BRANCH_SK INTEGER, ITEM_SK INTEGER, ON_HAND_QTY INTEGER,
  REORDER_LVL INTEGER, STOCK_VALUE_AMT REAL);
CREATE TABLE ETL_LOAD_LOG (LOAD_ID INTEGER PRIMARY KEY, LOADED_TS TEXT, STATUS TEXT);
CREATE TABLE STG_TILL_REJECTS (RAW_LINE TEXT, REASON TEXT, LOAD_ID INTEGER);
"""
SUMMARIES = """
CREATE TABLE AGG_BRANCH_MONTH AS SELECT BRANCH_SK, YEAR_MONTH, SUM(NET_SALES_AMT) NET_SALES_AMT,
  COUNT(DISTINCT RECEIPT_NO) RECEIPT_CNT FROM F_RETAIL_SALES JOIN D_CALENDAR USING (DATE_SK)
  GROUP BY 1, 2;
CREATE VIEW V_LOW_STOCK AS SELECT BRANCH_NM, ITEM_NM, ON_HAND_QTY, REORDER_LVL FROM F_STOCK_CURRENT
  JOIN D_BRANCH USING (BRANCH_SK) JOIN D_ITEM USING (ITEM_SK) WHERE ON_HAND_QTY < REORDER_LVL;
"""
BRANCHES = "Ashcombe, Brindley, Corley Cross, Dunmere, Elmstead, Foxhill, Garston Quay, Holbeck"
RETAIL = {
    "Pain Relief": "Paracetamol, Ibuprofen, Aspirin, Heat Patches",
    "Cold & Flu": "Cough Syrup, Throat Lozenges, Nasal Spray",
    "Vitamins": "Vitamin D, Fish Oil, Iron Tablets, Zinc",
    "Skincare": "Sun Cream, Hand Cream, Lip Balm",
    "Baby": "Nappies, Wipes, Teething Gel",
    "First Aid": "Plasters, Thermometer, Bandage",
}
DRUGS = {
    "Antibiotics": "Amoxicillin, Doxycycline",
    "Cardiovascular": "Atorvastatin, Ramipril, Amlodipine",
    "Diabetes": "Metformin, Insulin",
    "Respiratory": "Salbutamol, Montelukast",
}
PEOPLE = "Nadia Colm Ruth Imran Beth", "Sethi Brogan Ellery Wojcik Tarrant Osei Lam"


def build(db: sqlite3.Connection) -> None:
    d = Dice(4103)
    db.executescript(SCHEMA)
    for i, name in enumerate(BRANCHES.split(", "), 1):
        region = ["North", "South", "Coast"][i % 3]
        shape = "High Street" if i % 2 else d.pick("Health Centre, Retail Park")
        manager = " ".join(nth_person(*PEOPLE, i))
        insert(
            db,
            "D_BRANCH",
            i,
            f"B{i:02}",
            name,
            region,
            shape,
            manager,
            d.randint(70, 420),
            f"{2004 + i * 2}-0{i}-01",
            "Y" if i in (1, 4, 6) else "N",
        )
    items = [
        (name, group) for group, names in (RETAIL | DRUGS).items() for name in names.split(", ")
    ]
    prices = {}
    for i, (name, group) in enumerate(items, 1):
        price = round(d.uniform(1.5, 28 if group in DRUGS else 14), 2)
        cost = round(price * d.uniform(0.4, 0.8), 2)
        prices[i] = price, cost
        supplier = d.pick("Medway Wholesale, Medway Wholesale, Kestrel Pharma, Alder Health")
        flags = ("Y", "N") if group in DRUGS else ("N", d.flag(0.35))
        insert(db, "D_ITEM", i, f"SK{500 + i}", name, group, supplier, *flags, price, cost)
        for branch in range(1, 9):
            held = 0 if d.chance(0.05) else d.randint(2, 140)
            insert(
                db, "F_STOCK_CURRENT", branch, i, held, d.choice([10, 20]), round(held * cost, 2)
            )
    for i in range(1, 501):
        band = d.pick("0-17, 18-39, 40-64, 40-64, 65+, 65+")
        insert(
            db,
            "D_PATIENT",
            i,
            f"P{9000 + i}",
            d.pick("F, M"),
            band,
            d.choice([None, None, "Basic", "Plus"]),
        )
    for i in range(1, 15):
        practice = d.pick("Mill Lane Surgery, Oakfield Clinic, Riverside Practice")
        insert(
            db,
            "D_PRESCRIBER",
            i,
            "Dr " + " ".join(nth_person(*PEOPLE, i + 10)),
            practice,
            "General Practice" if i < 11 else d.pick("Cardiology, Paediatrics"),
        )
    payers = [("State Scheme", "Public"), ("Vitalis", "Private"), ("CareSure", "Private")]
    for i, payer in enumerate(payers, 1):
        insert(db, "D_PAYER", i, *payer)
    receipt, script = 70000, 1000
    day = date(2024, 1, 1)
    while str(day) < TODAY:
        key = int(day.strftime("%Y%m%d"))
        weekend = day.weekday() > 4
        insert(
            db,
            "D_CALENDAR",
            key,
            day,
            day.year,
            (day.month + 2) // 3,
            str(day)[:7],
            day.strftime("%A"),
            "Y" if weekend else "N",
        )
        load = insert(db, "ETL_LOAD_LOG", None, f"{day} 23:30:00", "OK")
        for _ in range(d.randint(2, 7)):
            receipt += 1
            branch, tender = min(d.randint(1, 8), d.randint(1, 11)), d.pick("Card, Card, Cash, App")
            for line, item in enumerate(d.sample(range(1, 20), d.randint(1, 3)), 1):
                price, cost = prices[item]
                qty = d.choice([1, 1, 1, 2, 3])
                off = round(price * qty * 0.2, 2) if d.chance(0.15) else 0
                net, spent = round(price * qty - off, 2), round(cost * qty, 2)
                insert(
                    db,
                    "F_RETAIL_SALES",
                    receipt,
                    line,
                    key,
                    branch,
                    item,
                    qty,
                    off,
                    net,
                    spent,
                    round(net - spent, 2),
                    tender,
                    load,
                )
        for _ in range(d.randint(0, 2) if weekend else d.randint(2, 8)):
            script += 1
            item, packs = d.randint(21, 29), d.randint(1, 3)
            who = (
                d.randint(1, 480),
                min(d.randint(1, 14), d.randint(1, 18)),
                d.choice([1, 1, 1, 2, 3]),
            )
            money = d.choice([0, 0, 5, 9.5]), round(prices[item][0] * packs, 2)
            insert(
                db,
                "F_DISPENSING",
                f"RX{script}",
                key,
                d.randint(1, 8),
                item,
                *who,
                packs,
                *money,
                int(d.expovariate(1 / 11)) + 2,
                d.flag(0.55),
                load,
            )
        day += timedelta(1)
    db.executescript(SUMMARIES)
