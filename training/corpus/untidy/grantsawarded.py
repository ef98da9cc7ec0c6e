"""An invented sheet of the grants that a foundation has awarded."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2025-11-12"
COLUMNS = """
"Our Ref" TEXT, "Organisation" TEXT, "Org type" TEXT, "Charity no." TEXT, "Project" TEXT,
"Funding Programme" TEXT, "Town/City" TEXT, "Region" TEXT, "Amt Applied For (£)" INTEGER,
"Amt Awarded (£)" INTEGER, "Paid to date" INTEGER, "App. received" TEXT, "Date of award" TEXT,
"FY" TEXT, "Start" TEXT, "End" TEXT, "Duration (mths)" INTEGER, "Core/Project/Capital" TEXT,
"Lead officer" TEXT, "Decided by" TEXT, "Est. no. benefiting" INTEGER, "Grant status" TEXT,
"Final report in?" TEXT, "Comments" TEXT, "Column1" TEXT
"""
PLACES = {
    "North East": "Sunderland, Gateshead, Hartlepool",
    "North West": "Oldham, Blackpool, Wigan, Carlisle",
    "Yorkshire": "Hull, Bradford, Rotherham",
    "Midlands": "Walsall, Derby, Leicester",
    "South West": "Plymouth, Penzance",
    "Wales": "Swansea, Wrexham",
    "London": "Hackney, Croydon",
}
BODIES = {
    "Youth Project": ("Young Futures", "Peer mentoring, Holiday club, Youth worker salary"),
    "Food Pantry": ("Tackling Poverty", "Debt advice, Community kitchen, Delivery van"),
    "Carers Network": ("Health & Wellbeing", "Respite breaks, Counselling, Befriending"),
    "Community Theatre": ("Arts for All", "Touring show, Schools workshops, Roof repairs"),
    "Wildlife Group": ("Green Places", "Tree planting, River clean-up, Community garden"),
    "Refugee Welcome": ("Tackling Poverty", "English classes, Debt advice, Drop-in centre"),
}


def build(db: sqlite3.Connection) -> None:
    d = Dice(812)
    db.execute(f'CREATE TABLE "Grants Master" ({COLUMNS})')
    recipients = []
    for region, towns in PLACES.items():
        for town in towns.split(", "):
            for body in BODIES:
                kind = d.pick("Registered charity, Registered charity, CIC, Unincorporated group")
                number = str(d.randint(1100000, 1199999)) if kind[0] == "R" else None
                recipients.append((town, region, body, kind, number))
    for i in range(520):
        town, region, body, kind, number = recipients[0] if i % 97 == 5 else d.choice(recipients)
        programme, projects = BODIES[body]
        at = (i - 520) * 4 - d.randint(0, 3)
        asked, months = d.randint(12, 240) * 500, d.choice([12, 12, 18, 24, 36])
        if d.chance(0.2):
            programme, asked, months = "Small Grants", d.randint(8, 50) * 100, 6
        given = asked if d.chance(0.45) else int(round(asked * d.uniform(0.4, 0.95), -2))
        awarded, end = day_from(TODAY, at), at + 30 + int(months * 30.4)
        year = int(awarded[:4]) - (awarded[5:7] < "04")
        status = "Withdrawn" if d.chance(0.025) else "Live" if end >= 0 else "Closed"
        paid = {"Withdrawn": 0, "Live": given * d.randint(1, 3) // 4, "Closed": given}[status]
        project = d.pick(projects)
        use = "Capital" if project[:4] in ("Roof", "Deli") else d.pick("Core, Project, Project")
        row: list[object] = [f"G-{1001 + i}", f"{town} {body}", kind, number, project, programme]
        row += [town, region, asked, given, paid, day_from(awarded, -d.randint(25, 150)), awarded]
        row += [f"{year}/{year % 100 + 1}", day_from(awarded, 30), day_from(TODAY, end), months]
        row += [use, d.pick("Nadia Rahimi, Tom Ellwood, Grace Okoro, Huw Bevan")]
        row += ["Trustees" if given > 20000 else d.pick("Director, Panel")]
        row += [d.randint(15, 900) if d.chance(0.85) else None, status]
        row += [d.pick("Yes, Yes, Yes, Yes, Yes, No") if status == "Closed" else None]
        row += [d.pick("Visit due, Budget revised, New CEO") if d.chance(0.08) else None, None]
        insert(db, '"Grants Master"', *row)
