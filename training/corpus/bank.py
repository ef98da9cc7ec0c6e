"""An invented retail bank, with lower-case names run together and codes for keys."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2024-09-19"

SCHEMA = """
CREATE TABLE branch (
  branchcode TEXT PRIMARY KEY, branchname TEXT, town TEXT, region TEXT, opendate DATE);
CREATE TABLE officer (
  officerid INTEGER PRIMARY KEY, fullname TEXT, grade TEXT, email TEXT,
  branchcode TEXT REFERENCES branch(branchcode));
CREATE TABLE customer (
  custid INTEGER PRIMARY KEY, fullname TEXT, birthdate DATE, occupation TEXT, town TEXT, email TEXT,
  homephone TEXT, mobilephone TEXT, income INTEGER, creditscore INTEGER, joindate DATE,
  branchcode TEXT REFERENCES branch(branchcode));
CREATE TABLE account (
  accountno TEXT PRIMARY KEY, custid INTEGER REFERENCES customer(custid), accounttype TEXT,
  balance NUMERIC, overdraftlimit INTEGER, status TEXT, opendate DATE);
CREATE TABLE transactions (
  txnid INTEGER PRIMARY KEY, accountno TEXT REFERENCES account(accountno), txntime TIMESTAMP,
  txntype TEXT, channel TEXT, amount NUMERIC, flagged BOOLEAN);
CREATE TABLE loan (
  loanid INTEGER PRIMARY KEY, custid INTEGER REFERENCES customer(custid),
  officerid INTEGER REFERENCES officer(officerid), purpose TEXT, principal INTEGER,
  interestrate REAL, termmonths INTEGER, startdate DATE, status TEXT);
CREATE TABLE repayment (
  repaymentid INTEGER PRIMARY KEY, loanid INTEGER REFERENCES loan(loanid), paiddate DATE,
  amount NUMERIC, dayslate INTEGER);
CREATE TABLE card (
  cardid INTEGER PRIMARY KEY, accountno TEXT REFERENCES account(accountno), network TEXT,
  dailylimit INTEGER, issuedate DATE, expirydate DATE, blocked BOOLEAN);
"""

FIRST = "Anita Bruno Celia Declan Esther Femi Gloria Henrik Irene Jamal Katya Lorenzo Miriam Neil"
LAST = "Archer Baptiste Chaudhry Delaney Engel Forsyth Grimaldi Holloway Iqbal Jarvis Kaminski"
BRANCHES = [
    ("B01", "Castle Street", "Norwich", "East", "1988-04-11"),
    ("B02", "Quayside", "Ipswich", "East", "2003-10-06"),
    ("B03", "Corn Exchange", "Exeter", "West", "1974-02-18"),
    ("B04", "Abbey Green", "Bath", "West", "2012-07-02"),
    ("B05", "Friargate", "Derby", "Midlands", "1997-01-20"),
    ("B06", "Lace Hall", "Nottingham", "Midlands", "2024-09-02"),
]
OFFICERS = (
    "Olive Pemberton, Pascal Renard, Rita Szabo, Stefan Toller, Thea Underwood, Umar Vaziri, "
    "Violet Wyatt, Xavier Young"
)

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(42)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for branch in BRANCHES:
        add("branch", *branch)
    for index, name in enumerate(OFFICERS.split(", ")):
        mailbox = f"{name.split()[0].lower()}@bank.example"
        grade = "Junior" if index % 3 else "Senior"
        add("officer", None, name, grade, mailbox, f"B0{index % 5 + 1}")
    account, loan = 1000, 0
    for customer in range(1, 151):
        first, last = person(customer - 1)
        known = customer < 15
        occupation = pick("Teacher, Nurse, Engineer, Farmer, Student, Retired, Plumber")
        identity = (f"{first} {last}", day(-rng.randint(8500, 30000)), occupation)
        town = pick("Norwich, Ipswich, Exeter, Bath, Derby, Taunton, Cromer")
        email = f"{first}.{last}@mail.example".lower() if known or chance(0.88) else None
        home = f"01632 960{customer:03}" if known or chance(0.6) else None
        joined = -rng.randint(700, 2000) if customer < 60 else -rng.randint(3, 900)
        standing = (rng.randint(90, 1200) * 100, rng.randint(380, 960), day(joined))
        contact = (town, email, home, f"07700 900{customer:03}")
        add("customer", customer, *identity, *contact, *standing, f"B0{rng.randint(1, 5)}")
        kinds = ["Checking", "Savings", "Business"]
        for kind in kinds if known else rng.sample(kinds, rng.randint(1, 2) * (customer < 146)):
            account += 1
            number, opened = f"AC{account}", rng.randint(joined, joined // 2)
            overdraft = 0 if kind == "Savings" else rng.randint(2, 12) * 250
            overdrawn = overdraft and chance(0.2)
            cents = -rng.randint(1, overdraft * 120) if overdrawn else rng.randint(100, 6000000)
            status = "active" if known or chance(0.8) else pick("dormant, dormant, frozen")
            add("account", number, customer, kind, cents / 100, overdraft, status, day(opened))
            for _ in range(0 if status == "dormant" else rng.randint(6, 30)):
                when = f"{day(rng.randint(max(opened, -990), 0))} {rng.randint(7, 21):02}:30:00"
                action = pick("deposit, deposit, withdrawal, withdrawal, transfer, fee")
                cents = rng.randint(100, 3500) if action == "fee" else rng.randint(1000, 500000)
                detail = (action, pick("ATM, Online, Online, Counter"), cents / 100, chance(0.03))
                add("transactions", None, number, when, *detail)
            for _ in range(0 if kind == "Savings" else rng.randint(known, 2)):
                issued = rng.randint(opened, 0)
                card = (pick("Visa, Visa, Mastercard"), rng.randint(1, 8) * 250, day(issued))
                add("card", None, number, *card, day(issued + 730), chance(0.12))
        for _ in range(rng.choice([1, 2] if known else [0, 0, 1, 1, 2])):
            loan += 1
            purpose = pick("Mortgage, Car, Car, Education, Renovation")
            large = purpose == "Mortgage"
            principal = 100 * (rng.randint(800, 3500) if large else rng.randint(20, 400))
            term, start = 300 if large else rng.choice([36, 48, 60]), rng.randint(joined, 0)
            status = pick("performing, performing, performing, defaulted, settled")
            terms = (purpose, principal, rng.randint(250, 1290) / 100, term, day(start), status)
            add("loan", loan, customer, rng.randint(1, 7), *terms)
            for offset in range(start + 30, 0, 30)[:term]:
                late = rng.randint(1, 40) if chance(0.08) else 0
                add("repayment", None, loan, day(offset), round(principal * 1.15 / term, 2), late)
