"""An invented newspaper's small warehouse of subscriptions, billing and delivery complaints."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-10-14"
SCHEMA = """
CREATE TABLE D_CALENDAR (DATE_KEY INT PRIMARY KEY, CAL_DATE TEXT, CAL_YEAR INT, CAL_QTR INT,
  MONTH_NM TEXT, DAY_NM TEXT);
CREATE TABLE D_PLAN (PLAN_KEY INT PRIMARY KEY, PLAN_NM TEXT, MEDIUM TEXT, MONTHLY_RATE REAL);
CREATE TABLE D_CHANNEL (CHANNEL_KEY INT PRIMARY KEY, CHANNEL_NM TEXT, PAID_MEDIA_IND TEXT);
CREATE TABLE D_ROUTE (ROUTE_KEY INT PRIMARY KEY, ROUTE_CD TEXT, CARRIER_NM TEXT, DEPOT TEXT);
CREATE TABLE D_SUBSCRIBER (SUBSCRIBER_KEY INT PRIMARY KEY, ACCT_NO TEXT, FULL_NM TEXT, EMAIL TEXT,
  CITY TEXT, AGE_BAND TEXT, AUTOPAY_IND TEXT, ETL_LOAD_TS TEXT);
CREATE TABLE F_SUBSCRIPTION (SUBSCRIPTION_KEY INT PRIMARY KEY, SUBSCRIBER_KEY INT, PLAN_KEY INT,
  CHANNEL_KEY INT, ROUTE_KEY INT, START_DT TEXT, STOP_DT TEXT, STATUS TEXT, STOP_REASON TEXT,
  PROMO_CD TEXT, TENURE_MTHS INT);
CREATE TABLE F_BILLING (DATE_KEY INT, SUBSCRIBER_KEY INT, PLAN_KEY INT, GROSS_AMT REAL,
  DISCOUNT_AMT REAL, NET_AMT REAL, PAY_METHOD TEXT);
CREATE TABLE F_COMPLAINT (COMPLAINT_KEY INT PRIMARY KEY, DATE_KEY INT, SUBSCRIBER_KEY INT,
  ROUTE_KEY INT, COMPLAINT_TYPE TEXT, CREDIT_AMT REAL);
CREATE TABLE ETL_RUN_LOG (RUN_ID INT, FINISHED_TS TEXT, OUTCOME TEXT);
INSERT INTO ETL_RUN_LOG VALUES (1, '2026-10-14 02:10:00', 'OK');
CREATE VIEW V_ACTIVE_BY_PLAN AS SELECT PLAN_NM, COUNT(*) AS ACTIVE_CNT
  FROM F_SUBSCRIPTION JOIN D_PLAN USING (PLAN_KEY) WHERE STATUS = 'Active' GROUP BY 1;
"""
SUMMARY = """CREATE TABLE AGG_REVENUE_MTH AS SELECT substr(CAL_DATE, 1, 7) AS YEAR_MTH, PLAN_NM,
  COUNT(*) AS BILL_CNT, SUM(NET_AMT) AS NET_AMT FROM F_BILLING JOIN D_CALENDAR USING (DATE_KEY)
  JOIN D_PLAN USING (PLAN_KEY) GROUP BY 1, 2"""
PLANS = [
    ("Digital Basic", "Digital", 9),
    ("Digital Plus", "Digital", 15),
    ("Sunday Only", "Print", 18),
    ("Seven Day", "Print", 42),
    ("All Access", "Bundle", 49),
    ("Student", "Digital", 4),
]
CHANNELS = ["Paywall", "Facebook", "Direct mail", "Telesales", "Newsletter"]
CARRIERS = ["Hank Ruiz", "Dolores Finn", "Tyrell Banks", "Mei Lund", "Walt Kruger"]
FIRST = (
    "Alice Bruce Cindy Dwight Elena Floyd Grace Hector Irma Jerome Kara Lloyd Marcy Neal Opal "
    "Preston Rita Scott Tanya Vern Wanda Xavier Yvonne"
)
LAST = (
    "Adler Boyd Castro Dunn Ellis Fox Garza Holt Ibarra Jensen Koch Lyons Meyer Nunez Olsen "
    "Pratt Ramos Sims Tran Ulrich Vega Webb Young Zeller Ames Brandt Cole Diaz Eaton Fry Goff"
)


def date_key(offset: int) -> int:
    return int(day_from(TODAY, offset).replace("-", ""))


def add_subscriber(db: sqlite3.Connection, dice: Dice, n: int) -> None:
    first, last = nth_person(FIRST, LAST, n)
    insert(
        db,
        "D_SUBSCRIBER",
        n,
        f"A{40000 + n}",
        f"{first} {last}",
        f"{first}.{last}@example.com".lower() if n % 11 else None,
        dice.pick(
            "Millbrook, Millbrook, Millbrook, Cedar Falls, Cedar Falls, Lakeview, Dunlap, Orrin"
        ),
        dice.pick("18-34, 35-49, 50-64, 50-64, 65+, 65+"),
        dice.flag(0.7),
        f"{TODAY} 02:10:00",
    )
    plan, start = dice.choice([1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6]), -dice.randint(1, 1010)
    _, medium, rate = PLANS[plan - 1]
    route = None if medium == "Digital" else dice.randint(1, 8)
    stop = start + 30 + int(dice.expovariate(1 / (800 if route else 500)))
    stopped, end = stop < 0, min(stop, 0)
    promo = dice.pick("HALFOFF, HALFOFF, ELECTION, WELCOME") if dice.chance(0.35) else None
    insert(
        db,
        "F_SUBSCRIPTION",
        n,
        n,
        plan,
        dice.choice([1, 1, 1, 2, 2, 3, 4, 5]),
        route,
        day_from(TODAY, start),
        day_from(TODAY, stop) if stopped else None,
        "Cancelled" if stopped else "Paused" if n % 25 == 0 else "Active",
        dice.pick("Price, Price, Price, Moved, Non-payment, No time to read, Editorial")
        if stopped
        else None,
        promo,
        (end - start) // 30,
    )
    method = dice.pick("Card, Card, Card, ACH, PayPal, Check")
    for month, day in enumerate(range(start, end, 30)):
        discount = rate / 2 if promo and month < 3 else 0
        insert(db, "F_BILLING", date_key(day), n, plan, rate, discount, rate - discount, method)
        if route and dice.chance(0.04 + route * 0.015):
            insert(
                db,
                "F_COMPLAINT",
                n * 100 + month,
                date_key(dice.randint(day, end - 1)),
                n,
                route,
                dice.pick(
                    "Missed delivery, Missed delivery, Late, Late, Wet paper, Missing section"
                ),
                dice.choice([0, 1.5, 3]),
            )


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4107)
    db.executescript(SCHEMA)
    for n in range(1096):
        day = date(2024, 1, 1) + timedelta(n)
        insert(
            db,
            "D_CALENDAR",
            int(f"{day:%Y%m%d}"),
            day,
            day.year,
            (day.month + 2) // 3,
            f"{day:%B}",
            f"{day:%A}",
        )
    for n, plan in enumerate(PLANS, 1):
        insert(db, "D_PLAN", n, *plan)
    for n, channel in enumerate(CHANNELS, 1):
        insert(db, "D_CHANNEL", n, channel, "Y" if n in (2, 3) else "N")
    for n in range(1, 9):
        insert(db, "D_ROUTE", n, f"R{n:02}", CARRIERS[n % 5], "Eastside" if n < 4 else "Downtown")
    for n in range(1, 701):
        add_subscriber(db, dice, n)
    db.execute(SUMMARY)
