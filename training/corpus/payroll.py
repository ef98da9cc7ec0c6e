"""An invented employer's HR and pay records, with each column prefixed by its table's name."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-03-10"

SCHEMA = """
CREATE TABLE department (
  dept_id INTEGER PRIMARY KEY, dept_name TEXT, dept_location TEXT, dept_budget INTEGER);
CREATE TABLE staff (
  staff_id INTEGER PRIMARY KEY, staff_forename TEXT, staff_surname TEXT, staff_gender TEXT,
  staff_birth_date TEXT, staff_job_title TEXT, staff_contract_type TEXT, staff_salary INTEGER,
  staff_start_date TEXT, staff_is_remote INTEGER, staff_work_email TEXT, staff_personal_email TEXT,
  dept_id INTEGER REFERENCES department(dept_id), manager_id INTEGER REFERENCES staff(staff_id));
CREATE TABLE leave_request (
  leave_id INTEGER PRIMARY KEY, staff_id INTEGER REFERENCES staff(staff_id), leave_type TEXT,
  leave_start_date TEXT, leave_days INTEGER, leave_status TEXT);
CREATE TABLE review (
  review_id INTEGER PRIMARY KEY, staff_id INTEGER REFERENCES staff(staff_id), review_date TEXT,
  review_score REAL, review_outcome TEXT);
CREATE TABLE pay_run (run_id INTEGER PRIMARY KEY, run_pay_date TEXT, run_status TEXT);
CREATE TABLE payslip (
  slip_id INTEGER PRIMARY KEY, run_id INTEGER REFERENCES pay_run(run_id),
  staff_id INTEGER REFERENCES staff(staff_id), slip_gross_pay REAL, slip_net_pay REAL,
  slip_tax REAL, slip_bonus REAL, slip_overtime_hours INTEGER);
CREATE TABLE course (
  course_id INTEGER PRIMARY KEY, course_name TEXT, course_provider TEXT, course_hours INTEGER,
  course_fee INTEGER, course_is_mandatory INTEGER);
CREATE TABLE training (
  training_id INTEGER PRIMARY KEY, staff_id INTEGER REFERENCES staff(staff_id),
  course_id INTEGER REFERENCES course(course_id), training_date TEXT, training_result TEXT);
"""

FIRST = "Aisha Ben Carmen Dmitri Elena Farid Gemma Hamish Isla Joel Kavita Liam Maeve Noah"
LAST = "Adeyemi Birch Castellano Dunmore Eriksen Fontaine Goodall Hussain Inglis"
DEPARTMENTS = [
    ("Engineering", "Manchester", 1900000, "Developer, Developer, Tester"),
    ("Finance", "London", 850000, "Accountant, Analyst"),
    ("Marketing", "London", 720000, "Copywriter, Analyst"),
    ("Operations", "Cardiff", 1100000, "Planner, Technician"),
    ("Customer Care", "Belfast", 640000, "Adviser"),
    ("Legal", "London", 150000, "Solicitor"),
]
COURSES = [
    ("First Aid", "Safehands", 8, 120, True),
    ("Fire Safety", "Safehands", 2, 45, True),
    ("Data Protection", "Learnwell", 3, 60, True),
    ("Leadership", "Summit Skills", 24, 1400, False),
    ("Negotiation", "Summit Skills", 12, 780, False),
    ("Advanced Excel", "Learnwell", 6, 210, False),
    ("Public Speaking", "Learnwell", 5, 330, False),
]

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(42)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for department in DEPARTMENTS:
        add("department", None, *department[:3])
    for course in COURSES:
        add("course", None, *course)
    pay_dates = [f"{2024 + month // 12}-{month % 12 + 1:02}-25" for month in range(26)]
    for pay_date in pay_dates:
        add("pay_run", None, pay_date, "amended" if chance(0.2) else "final")
    for staff, hundreds in enumerate(rng.sample(range(230, 780), 110), 1):
        first, last = person(staff - 1)
        unit = staff if staff <= 5 else rng.randint(1, 5)
        manager = None if staff == 1 else 1 if staff <= 5 else unit
        title = "Director" if staff <= 5 else pick(DEPARTMENTS[unit - 1][3])
        salary = 84000 - staff * 3550 if staff <= 5 else hundreds * 100
        started = -rng.randint(900, 5000) if staff < 50 else -rng.randint(5, 1100)
        identity = (first, last, "Female" if staff % 2 else "Male", day(-rng.randint(8500, 23000)))
        contract = pick("Permanent, Permanent, Permanent, Temporary, Casual")
        job = (title, contract if staff > 5 else "Permanent", salary, day(started), chance(0.3))
        handle = f"{first}.{last}".lower()
        personal = f"{handle}@mail.example" if staff < 15 or chance(0.8) else None
        add("staff", staff, *identity, *job, f"{handle}@firm.example", personal, unit, manager)
        for run, pay_date in enumerate(pay_dates, 1):
            if pay_date > day(started):
                bonus = rng.randint(2, 60) * 50 if chance(0.1) else 0
                overtime = rng.randint(1, 25) if chance(0.25) else 0
                gross = round(salary / 12 + bonus + overtime * 22, 2)
                tax = round((gross - 1000) * 0.24, 2)
                add("payslip", None, run, staff, gross, round(gross - tax, 2), tax, bonus, overtime)
        recent = max(started, -790)
        for _ in range(rng.randint(8 if staff < 15 else 1, 12) if staff < 104 else 0):
            kind = pick("Holiday, Holiday, Holiday, Sick, Sick, Parental, Unpaid")
            start = rng.randint(recent, 0 if kind == "Sick" else 50)
            status = pick("approved, pending") if start > 0 else "approved"
            status = "rejected" if kind != "Sick" and chance(0.1) else status
            add("leave_request", None, staff, kind, day(start), rng.randint(1, 12), status)
        for offset in range(recent + rng.randint(90, 300), 0, 365):
            score = rng.randint(15, 50) / 10
            outcome = "Promotion" if score > 4.6 else "Warning" if score < 2 else "Satisfactory"
            add("review", None, staff, day(offset), score, outcome)
        for course_id in rng.sample(range(1, 7), rng.randint(3 if staff < 15 else 0, 4)):
            result = "passed" if chance(0.83) else "failed"
            add("training", None, staff, course_id, day(rng.randint(recent, 0)), result)
