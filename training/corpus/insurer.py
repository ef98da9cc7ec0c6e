"""An invented insurer's old system: short upper-case names, Y/N flags, few declared keys."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-09-16"

SCHEMA = """
CREATE TABLE BROKER (
  BROKER_ID INTEGER PRIMARY KEY, BROKER_NAME VARCHAR(60), REGION VARCHAR(20),
  COMMISSION_PCT DECIMAL(4,1), APPOINTED_DT DATE, ACTIVE_FLG CHAR(1));
CREATE TABLE STAFF (
  STAFF_ID INTEGER PRIMARY KEY, STAFF_NAME VARCHAR(60), DEPT VARCHAR(20), SALARY DECIMAL(9,2),
  HIRE_DT DATE, SUPERVISOR_ID INTEGER REFERENCES STAFF(STAFF_ID));
CREATE TABLE CUSTOMER (
  CUST_ID INTEGER PRIMARY KEY, FIRST_NM VARCHAR(30), LAST_NM VARCHAR(30), BIRTH_DT DATE,
  CITY VARCHAR(30), STATE VARCHAR(20), PHONE_NO VARCHAR(14), CREDIT_SCORE INTEGER,
  SMOKER_FLG CHAR(1));
CREATE TABLE PRODUCT (
  PRODUCT_CD CHAR(3) PRIMARY KEY, PRODUCT_NAME VARCHAR(30), TERM_MONTHS INTEGER);
CREATE TABLE POLICY (
  POLICY_NO CHAR(6) PRIMARY KEY, CUST_ID INTEGER REFERENCES CUSTOMER(CUST_ID), PRODUCT_CD CHAR(3),
  BROKER_ID INTEGER, START_DT DATE, EXPIRY_DT DATE, STATUS VARCHAR(10),
  ANNUAL_PREMIUM DECIMAL(9,2), COVERAGE_AMT DECIMAL(11,2), DEDUCTIBLE DECIMAL(7,2),
  AUTO_RENEW_FLG CHAR(1));
CREATE TABLE RIDER (RIDER_ID INTEGER PRIMARY KEY, RIDER_NAME VARCHAR(40), FEE_AMT DECIMAL(7,2));
CREATE TABLE POLICY_RIDER (POLICY_NO CHAR(6), RIDER_ID INTEGER, PRIMARY KEY (POLICY_NO, RIDER_ID));
CREATE TABLE INSTALLMENT (
  INSTALLMENT_ID INTEGER PRIMARY KEY, POLICY_NO CHAR(6), DUE_DT DATE, PAID_DT DATE,
  AMT DECIMAL(9,2), PAY_METHOD VARCHAR(10));
CREATE TABLE CLAIM (
  CLAIM_NO CHAR(6) PRIMARY KEY, POLICY_NO CHAR(6) REFERENCES POLICY(POLICY_NO), CAUSE VARCHAR(20),
  FILED_DT DATE, SETTLED_DT DATE, STATUS VARCHAR(10), CLAIMED_AMT DECIMAL(11,2),
  PAYOUT_AMT DECIMAL(11,2), FRAUD_FLG CHAR(1), ADJUSTER_ID INTEGER REFERENCES STAFF(STAFF_ID),
  APPROVED_BY INTEGER REFERENCES STAFF(STAFF_ID));
"""

FIRST = "Alice Brian Carmen Derek Elena Frank Gloria Hector Ingrid Jamal Karen Luis Monica Nate"
LAST = "Pruitt Castillo Yoder Nakamura Sloan Tibbs Ferraro Wexler Boyd Landry Kimura Oakes D'Amato"
BROKERS = (
    "Keystone Partners, Redwood Risk, Halloran & Sons, Bluebird Agency, Summit Cover, "
    "Lakeshore Mutual, Pinnacle Group"
)
STAFF = [
    ("Olivia Strand", "Management", None),
    ("Paul Renner", "Claims", 1),
    ("Rosa Delgado", "Claims", 1),
    ("Steve Amato", "Claims", 2),
    ("Tina Voss", "Claims", 2),
    ("Walt Higgins", "Investigations", 3),
    ("Vera Lund", "Investigations", 3),
    ("Zack Moody", "Underwriting", 1),
    ("Uma Rao", "Underwriting", 8),
]
PLACES = [
    ("Austin", "Texas"),
    ("Dallas", "Texas"),
    ("Miami", "Florida"),
    ("Tampa", "Florida"),
    ("Denver", "Colorado"),
    ("Columbus", "Ohio"),
    ("Portland", "Oregon"),
]
# Code, name, usual premium and causes of claims.
PRODUCTS = [
    ("MTR", "Motor", 1300, "Collision, Collision, Theft, Hail"),
    ("HOM", "Home", 1900, "Fire, Flood, Theft, Hail"),
    ("TRV", "Travel", 260, "Illness, Lost Luggage"),
    ("PET", "Pet", 480, "Illness, Injury"),
    ("MAR", "Marine", 2500, ""),
]
RIDERS = [
    ("Legal Expenses", 35),
    ("Roadside Assistance", 60),
    ("Accidental Damage", 85),
    ("Identity Protection", 25),
    ("Earthquake", 210),
]

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(43)
    pick, chance, flag = rng.pick, rng.chance, rng.flag
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for index, name in enumerate(BROKERS.split(", ")):
        region = ["South", "West", "Midwest"][index % 3]
        terms = (rng.randint(60, 160) / 10, day(index * 500 - 4400), "N" if index == 4 else "Y")
        add("BROKER", None, name, region, *terms)
    for index, (name, department, supervisor) in enumerate(STAFF):
        add(
            "STAFF",
            None,
            name,
            department,
            rng.randint(96, 240) * 500,
            day(index * 450 - rng.randint(4000, 4900)),
            supervisor,
        )
    for code, name, _, _ in PRODUCTS:
        add("PRODUCT", code, name, 12)
    for rider_row in RIDERS:
        add("RIDER", None, *rider_row)
    for index in range(180):
        phone = f"555-{1000 + index * 37}" if index < 15 or chance(0.88) else None
        profile = (
            day(-rng.randint(7000, 30000)),
            *rng.choice(PLACES),
            phone,
            rng.randint(480, 840),
        )
        add("CUSTOMER", None, *person(index), *profile, flag(0.2))
    claims = 0
    for index in range(520):
        policy = f"P{10001 + index}"
        code, _, usual, causes = rng.choice([PRODUCTS[0], *PRODUCTS[:4]])
        start = -rng.randint(200, 900) if index < 30 else -int(1050 * rng.random() ** 1.2)
        status = (
            pick("LAPSED, CANCELLED") if chance(0.14) else "ACTIVE" if start > -365 else "EXPIRED"
        )
        premium = round(usual * rng.uniform(0.6, 1.9), 2)
        customer = index % 15 + 1 if index < 30 else rng.randint(1, 170)
        broker = rng.randint(1, 6) if index < 30 or chance(0.85) else None
        cover = (
            round(premium * rng.randint(60, 220), -3),
            rng.choice([0, 250, 500, 1000]),
            flag(0.6),
        )
        add(
            "POLICY",
            policy,
            customer,
            code,
            broker,
            day(start),
            day(start + 365),
            status,
            premium,
            *cover,
        )
        for rider in rng.sample(range(1, 5), rng.choice([0, 1, 2]) if index > 5 else 2):
            add("POLICY_RIDER", policy, rider)
        for due in range(start, start + 360, 91):
            paid = due + rng.choice([-5, -2, 0, 0, 0, 3, 18])
            settled = paid <= 0 and chance(0.95)
            method = pick("ACH, ACH, CARD, CHECK") if settled else None
            add(
                "INSTALLMENT",
                None,
                policy,
                day(due),
                day(paid) if settled else None,
                round(premium / 4, 2),
                method,
            )
        for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3]) if index > 14 else 1):
            claims += 1
            filed = rng.randint(start, min(0, start + 364))
            closed = filed + rng.randint(3, 100)
            state = (
                pick("SETTLED, SETTLED, SETTLED, SETTLED, DENIED, OPEN") if closed < 0 else "OPEN"
            )
            state = "SETTLED" if index < 15 else state
            claimed = round(usual * rng.uniform(0.1, 3) ** 2, 2)
            done = state == "SETTLED"
            money = (claimed, round(claimed * rng.choice([0.5, 0.8, 1, 1]), 2) if done else None)
            handlers = (
                rng.randint(4, 7) if done or chance(0.8) else None,
                rng.randint(1, 3) if done else None,
            )
            loss = (pick(causes), day(filed), day(closed) if done else None, state)
            add("CLAIM", f"C{50000 + claims}", policy, *loss, *money, flag(0.08), *handlers)
