"""An invented manufacturer's HR export: a row per employee, leavers included."""

import sqlite3
from datetime import date

from invent import Dice, insert, nth_person

TODAY = "2025-09-15"
COLUMNS = """
Emp No:INTEGER|Surname|Forename|Known As|Gender|DOB|Work Email|Job Title|Dept|Cost Ctr|Site
Grade|Reports To|Contract Type|FTE:REAL|Hrs/Wk:REAL|Annual Salary (GBP):INTEGER|Bonus %:REAL
Start Date|Probation End|Status|Leaving Date|Reason for Leaving|Last Appraisal (1-5):INTEGER
Hol. Remaining (days):REAL|Sick Days YTD:INTEGER|Pension Opt-In|First Aider?|Company Car
Union Member
"""
JOBS = {
    "Production": "Machine Operator, Machine Operator, Assembler, Welder, Shift Supervisor",
    "Warehouse": "Forklift Driver, Picker, Stock Controller",
    "Engineering": "Design Engineer, Maintenance Technician, Senior Design Engineer",
    "Sales": "Account Manager, Sales Administrator",
    "Customer Service": "Customer Advisor, Customer Advisor, Team Leader",
    "Finance": "Accountant, Payroll Clerk, Credit Controller",
    "Quality": "Quality Inspector, Auditor",
    "IT": "Support Analyst, Developer",
    "HR": "HR Advisor, Recruiter",
}
FIRST = """
Alison Rajesh Katherine Tomasz Bronwyn Gareth Yasmin Callum Ingrid Kwame Siobhan Robert Mei
Darren Olivia Hassan Fiona Anthony Zofia Lewis Elizabeth Idris Noreen Victor Amara Euan
"""
LAST = """
Pritchard Nair Doyle Kowalski Bevan Ashworth Rahman McBride Larsen Mensah Quigley Thackeray
Cheung Moss Fairley Osman Galloway Russo Wojcik Hartley Ingram Vaughan Kavanagh Petrov Eze
Drummond Sandhu Tranter Yates Lomax Oakes Birch Sutcliffe Jarvis Underhill Costa Naylor
"""
NICKNAMES = {
    "Katherine": "Kate",
    "Robert": "Bob",
    "Anthony": "Tony",
    "Elizabeth": "Liz",
    "Rajesh": "Raj",
}
REASONS = "Resignation, Resignation, Resignation, Redundancy, Dismissal, Relocation, Ill Health"


def build(db: sqlite3.Connection) -> None:
    dice = Dice(303)
    today = date.fromisoformat(TODAY)
    fields = [f"{field}:TEXT".split(":") for field in COLUMNS.strip().replace("\n", "|").split("|")]
    columns = ", ".join(f'"{field[0]}" {field[1]}' for field in fields)
    db.execute(f'CREATE TABLE "Staff List Sep25" ({columns})')
    departments = list(JOBS)
    managers: dict[str, list[str]] = {name: [] for name in departments}
    for index in range(420):
        first, last = nth_person(FIRST, LAST, index)
        dept = dice.choices(departments, [12, 6, 5, 4, 4, 2, 2, 2, 1])[0]
        if index == 0:
            dept, title, grade, boss = "Executive", "Managing Director", 9, None
        elif index <= 9:
            dept = departments[index - 1]
            title, grade, boss = f"Head of {dept}", 7, "Alison Pritchard"
        elif index < 24:
            title, grade, boss = f"{dept} Manager", dice.randint(5, 6), managers[dept][0]
        else:
            title, boss = dice.pick(JOBS[dept]), dice.choice(managers[dept])
            grade = dice.randint(1, 2) + 2 * any(
                word in title for word in ("Engineer", "Account", "Dev", "Super")
            )
        if 0 < index < 24:
            managers[dept].append(f"{first} {last}")
        start = dice.days_before(today, 5, dice.choice([900, 2500, 7500]))
        born = dice.days_before(start, 6600, 16000)
        gone = index > 40 and (today - start).days > 90 and dice.chance(0.27)
        left = dice.days_before(today, 1, min(1400, (today - start).days - 30)) if gone else None
        status = "Leaver" if gone else "Active"
        contract = (
            "Permanent"
            if index < 24 or dice.chance(0.82)
            else dice.pick("Fixed Term, Fixed Term, Casual, Apprentice")
        )
        fte = dice.choice([1.0] * 12 + [0.8, 0.6, 0.5])
        salary = (
            round((18500 + 4200 * grade + 550 * grade**2) * dice.uniform(0.94, 1.14) * fte / 10)
            * 10
        )
        cost_centre = f"CC{[*departments, 'Executive'].index(dept) + 1}00"
        row: list[object] = [
            10020 + index * 3,
            last,
            first,
            NICKNAMES.get(first),
            "FM"[index % 2],
            born,
        ]
        row += [f"{first}.{last}@brindlecast.example".lower(), title, dept, cost_centre]
        row += [
            dice.pick("Telford, Telford, Telford, Swindon, Swindon, Wrexham, Glasgow"),
            f"G{grade}",
            boss,
        ]
        row += [
            contract,
            fte,
            37.5 * fte,
            salary,
            15 if grade > 6 else 10 if dept == "Sales" else None,
            start,
        ]
        row += [
            date.fromordinal(start.toordinal() + 182),
            status,
            left,
            dice.pick(REASONS) if gone else None,
        ]
        row += [dice.choice([1, 2, 3, 3, 3, 3, 4, 4, 4, 5]) if (today - start).days > 270 else None]
        row += [None, None] if gone else [dice.randrange(44) / 2, int(dice.expovariate(0.22))]
        shares = (0.83, 0.1, 0.7 if grade > 4 or dept == "Sales" else 0, 0.5 if grade < 3 else 0.1)
        insert(
            db,
            '"Staff List Sep25"',
            *row,
            *("Yes" if dice.chance(share) else "No" for share in shares),
        )
