"""An invented translation bureau's desktop database: jobs, freelancers and invoices."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2026-10-14"
SCHEMA = """
CREATE TABLE tblLanguage (LangCode TEXT PRIMARY KEY, LangName TEXT);
CREATE TABLE tblClient (ClientID INTEGER PRIMARY KEY, CompanyName TEXT, Country TEXT,
  ContactEmail TEXT, PayTermsDays INTEGER, ClientSince TEXT);
CREATE TABLE tblFreelancer (FreelancerID INTEGER PRIMARY KEY, Forename TEXT, Surname TEXT,
  NativeLang TEXT REFERENCES tblLanguage, Email TEXT, RatePerWord REAL, Sworn INTEGER,
  NDASigned TEXT, Active INTEGER);
CREATE TABLE tblInvoice (InvoiceNo TEXT PRIMARY KEY, ClientID INTEGER REFERENCES tblClient,
  InvDate TEXT, DueDate TEXT, InvAmt REAL, DatePaid TEXT, RemindersSent INTEGER);
CREATE TABLE tblJob (JobNo TEXT PRIMARY KEY, ClientID INTEGER REFERENCES tblClient,
  FreelancerID INTEGER REFERENCES tblFreelancer, SourceLang TEXT REFERENCES tblLanguage,
  TargetLang TEXT REFERENCES tblLanguage, Service TEXT, SubjectArea TEXT, WordCount INTEGER,
  DateIn TEXT, Deadline TEXT, DateDelivered TEXT, Rush INTEGER, JobStatus TEXT, ProjectMgr TEXT,
  ClientPrice REAL, FreelancerFee REAL, QAScore INTEGER, InvoiceNo TEXT REFERENCES tblInvoice);
CREATE TABLE tblComplaint (ComplaintID INTEGER PRIMARY KEY, JobNo TEXT REFERENCES tblJob,
  DateRaised TEXT, Reason TEXT, Upheld INTEGER);
CREATE TABLE tmpMailMerge (Addressee TEXT, Line1 TEXT);
"""
LANGUAGES = {"de": "German", "fr": "French", "en": "English", "es": "Spanish", "pl": "Polish"}
LANGUAGES |= {"it": "Italian", "ja": "Japanese"}
CLIENTS = "Veltra Pharma, Harlow Legal, Brightmill, Kessler Pumps, Novapay, Atlas Ferries"
CLIENTS += ", Lumen Press, Orrin Medical, Tessel Games, Fairbank Trust, Corvo Wines, Redgate Tools"
CLIENTS += ", Juniper Travel, Monk Audio"
FIRST = "Anke Luc Grace Pilar Marek Chiara Yuki Jonas Odile Simon Nuria Kasia Enzo"
LAST = "Vogel Perrin Ashby Serrano Wrona Galli Mori Lenz Fabre Hale Roig Bielak Conti Ono Stark"


def build(db: sqlite3.Connection) -> None:
    d, today, codes = Dice(4104), date.fromisoformat(TODAY), list(LANGUAGES)
    db.executescript(SCHEMA)
    db.executemany("INSERT INTO tblLanguage VALUES (?, ?)", LANGUAGES.items())
    for i, name in enumerate(CLIENTS.split(", "), 1):
        country = ["Ireland", "UK", "Germany", "UK", "France"][i % 5]
        email, since = f"office@{name.split()[0].lower()}.example", d.days_before(today, 950, 4000)
        insert(db, "tblClient", i, name, country, email, 60 if i % 4 == 0 else 30, since)
    rates = [d.randint(60, 140) / 1000 for _ in range(30)]
    for i, rate in enumerate(rates):
        first, last = nth_person(FIRST, LAST, i)
        nda = d.days_before(today, 950, 2000) if i % 6 != 5 else None
        terms = (f"{first}.{last}@example.com".lower(), rate, i % 3 == 0, nda, i % 10 != 9)
        insert(db, "tblFreelancer", i + 1, first, last, codes[i % 7], *terms)
    for i in range(1200):
        day = today - timedelta((1200 - i) * 3 // 4)
        client, who = min(d.randint(1, 13), d.randint(1, 16)), min(d.randrange(27), d.randrange(34))
        target = codes[who % 7]
        source = d.pick("de, fr, es, ja") if target == "en" else "en"
        service = d.pick("Translation, Translation, Translation, Proofreading, Post-editing")
        words, rush = int(d.lognormvariate(7.6, 0.9)), d.chance(0.15)
        deadline = day + timedelta(d.randint(1, 3) if rush else d.randint(4, 25))
        out = max(day, deadline + timedelta(d.choice([-2, -1, -1, 0, 0, 0, 0, 0, 1, 4])))
        status = "Delivered" if out < today else "In progress"
        status = "In progress" if i > 1160 and d.chance(0.3) else status
        status = "Cancelled" if d.chance(0.03) else status
        done, job, invoice = status == "Delivered", f"TR{3000 + i}", None
        fee = round(words * rates[who] * (1 if service == "Translation" else 0.4), 2)
        fee = None if status == "Cancelled" else fee
        price = fee and round(fee * d.uniform(1.3, 2.1), 2)
        if done and (i < 1140 or d.chance(0.5)):
            invoice, paid = f"B-{8000 + i}", out + timedelta(d.randint(7, 70))
            paid = paid if paid < today and d.chance(0.96) else None
            due = out + timedelta(60 if client % 4 == 0 else 30)
            chased = d.randint(1, 3) if (paid or today) > due else 0
            insert(db, "tblInvoice", invoice, client, out, due, price, paid, chased)
        subject = d.pick("Legal, Legal, Medical, Technical, Technical, Marketing, Financial")
        row = [job, client, who + 1, source, target, service, subject, words, day, deadline]
        row += [out if done else None, rush, status, d.pick("Bronagh, Bronagh, Felix, Samira")]
        insert(db, "tblJob", *row, price, fee, d.randint(68, 100) if done else None, invoice)
        if done and d.chance(0.04):
            reason = d.pick("Terminology, Terminology, Formatting, Omission")
            insert(db, "tblComplaint", None, job, out + timedelta(1), reason, d.chance(0.6))
