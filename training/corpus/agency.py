"""An invented creative agency, with camelCase columns as a JavaScript ORM makes them."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2025-10-15"

SCHEMA = """
CREATE TABLE staff (
  id INTEGER PRIMARY KEY, firstName TEXT, lastName TEXT, role TEXT, office TEXT, hourlyRate REAL,
  isFreelance BOOLEAN, joinedOn DATE, managerId INTEGER REFERENCES staff(id));
CREATE TABLE clients (
  id INTEGER PRIMARY KEY, companyName TEXT, sector TEXT, country TEXT, website TEXT,
  paymentTermsDays INTEGER, onRetainer BOOLEAN, signedOn DATE);
CREATE TABLE projects (
  id INTEGER PRIMARY KEY, title TEXT, clientId INTEGER REFERENCES clients(id),
  leadId INTEGER REFERENCES staff(id), reviewerId INTEGER REFERENCES staff(id), service TEXT,
  status TEXT, budget REAL, estimatedHours INTEGER, startDate DATE, deadline DATE,
  completedOn DATE);
CREATE TABLE timesheets (
  id INTEGER PRIMARY KEY, staffId INTEGER REFERENCES staff(id),
  projectId INTEGER REFERENCES projects(id), workDate DATE, hours REAL, activity TEXT,
  isBillable BOOLEAN, isApproved BOOLEAN);
CREATE TABLE invoices (
  id INTEGER PRIMARY KEY, invoiceNumber TEXT UNIQUE, projectId INTEGER REFERENCES projects(id),
  issuedOn DATE, dueOn DATE, paidOn DATE, amount REAL, status TEXT);
CREATE TABLE expenses (
  id INTEGER PRIMARY KEY, projectId INTEGER REFERENCES projects(id), category TEXT, cost REAL,
  incurredOn DATE, isReimbursed BOOLEAN);
CREATE TABLE skills (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE staffSkills (
  staffId INTEGER REFERENCES staff(id), skillId INTEGER REFERENCES skills(id),
  PRIMARY KEY (staffId, skillId));
"""

STAFF = (
    "Nadia Brandt, Leo Castell, Maya Singh, Oscar Lund, Chloe Varga, Ben Achebe, Inès Roux, Theo "
    "Park, Ruby Walsh, Ivan Sokol, Hana Mori, Joel Pinto, Tara Quill, Max Eder"
)
ROLES = ["Designer", "Developer", "Copywriter", "Strategist"]
CLIENTS = (
    "Bluefin Bank, Corvo Coffee, Dalton Motors, Ember Health, Fable Books, Gravel Cycles, Halo "
    "Air, Juniper Hotels, Kite Insurance, Lumen Energy, Mango Mobile, Nimbus Toys"
)
CODE_NAMES = (
    "Apollo, Beacon, Comet, Drift, Echo, Falcon, Glacier, Harbor, Indigo, Jigsaw, Kestrel, Lantern"
)

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(42)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for name in ["Figma", "React", "Illustration", "Animation", "Photography", "Podcasting"]:
        add("skills", None, name)
    for person, name in enumerate(STAFF.split(", "), 1):
        role = "Director" if person == 1 else ROLES[person % 4]
        post = (role, ["London", "Berlin", "Dublin"][person % 3], 190 - person * 9, person % 5 == 0)
        manager = None if person == 1 else 1 if person < 4 else 2 + person % 2
        add("staff", person, *name.split(), *post, day(person * 200 - 2900), manager)
        for skill in rng.sample(range(1, 6), rng.randint(1, 3) if person < 13 else 0):
            add("staffSkills", person, skill)
    for client, name in enumerate(CLIENTS.split(", "), 1):
        sector = ["Retail", "Finance", "Travel", "Technology"][client % 4]
        country = ["Ireland", "Germany", "France"][client % 3]
        website = f"{name.split()[0].lower()}.example" if client % 5 else None
        terms = (rng.choice([14, 30, 30, 60]), chance(0.4), day(client * 130 - 2300))
        add("clients", client, name, sector, country, website, *terms)

    invoice = 2000
    titles = [
        f"{name} {kind}"
        for kind in ["Launch", "Refresh", "Campaign", "Portal"]
        for name in CODE_NAMES.split(", ")
    ]
    for project, title in enumerate(titles, 1):
        start = project * 14 - 680
        deadline = start + rng.randint(70, 170)
        end = deadline + rng.randint(-20, 25)
        status = "completed" if end < 0 else "active"
        status = "cancelled" if project % 13 == 0 else "on_hold" if project % 11 == 0 else status
        people = (rng.randint(1, 10), rng.randint(2, 8), rng.randint(1, 3) if project % 6 else None)
        service = pick("Branding, Web Design, Advertising, Social Media, Video")
        plan = (rng.randint(16, 240) * 500, rng.randint(10, 40) * 10, day(start), day(deadline))
        add(
            "projects",
            project,
            title,
            *people,
            service,
            status,
            *plan,
            day(end) if status == "completed" else None,
        )
        if status == "cancelled":
            continue
        last = min(end, -1)
        for _ in range(rng.randint(20, 70)):
            work = (day(rng.randint(start, last)), rng.randint(2, 18) / 2)
            activity = pick("production, production, meetings, research, revisions")
            add(
                "timesheets",
                None,
                rng.randint(2, 13),
                project,
                *work,
                activity,
                chance(0.75),
                chance(0.9),
            )
        for issued in range(start + 10, last + 1, 30):
            invoice += 1
            paid = issued + rng.randint(5, 50)
            settled = paid < 0 and chance(0.87)
            state = "paid" if settled else "overdue" if issued < -30 else pick("sent, sent, draft")
            dates = (day(issued), day(issued + 30), day(paid) if settled else None)
            add(
                "invoices",
                None,
                f"AG-{invoice}",
                project,
                *dates,
                rng.randint(90, 2200) * 10,
                state,
            )
        for _ in range(project % 7):
            category = pick("Printing, Software, Catering, Flights, Props")
            add(
                "expenses",
                None,
                project,
                category,
                rng.randint(1500, 150000) / 100,
                day(rng.randint(start, last)),
                chance(0.7),
            )
