"""An invented trade union's membership and casework system, with one table for its pick lists."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-06-17"
# No foreign key is declared. "#" marks an integer and "." a real.
SCHEMA = """
picklist: list_name label weight#
region: title
branch: title region_id# branch_no# is_active#
employer: title sector headcount# is_recognised#
workplace: title employer_id# town
subs_band: title monthly_rate.
member: memb_no first_name last_name gender dob email mobile postcode job_title branch_id#
  workplace_id# subs_band_id# status_id# pay_method_id# date_joined date_left leave_reason_id#
  political_fund# no_email# is_deleted#
officer: display_name job_title region_id# email
member_role: member_id# role_id# start_date end_date
subs_payment: member_id# paid_date amount. result
casefile: case_ref member_id# officer_id# type_id# status opened_date closed_date outcome_id#
  settlement_amt. is_urgent#
casefile_activity: casefile_id# officer_id# type activity_date duration_mins#
tribunal_claim: casefile_id# lodged_date hearing_date solicitor legal_costs.
ballot: title employer_id# close_date entitled# votes_cast# votes_yes# votes_no#
course: title start_date venue places#
course_booking: course_id# member_id# status
hardship_grant: member_id# applied_date amount. status
member_note member_address_log member_consent member_tag member_merge member_card dd_mandate
  portal_account portal_token: member_id# type value status created
casefile_document casefile_tag casefile_reminder casefile_referral: casefile_id# title type status
branch_meeting branch_motion branch_account branch_return: branch_id# title status created
checkoff_file agreement employer_contact pay_claim: employer_id# title status created
mailing mailing_list mailing_bounce sms_batch template campaign petition survey
  conference: title type status created
app_user app_group app_permission app_menu app_job app_report app_migration: title status created
app_log app_session app_setting import_batch import_error: title value created
"""
PICKLISTS = {
    "member_status": "Current, In Arrears, Lapsed, Resigned, Deceased",
    "pay_method": "Direct Debit, Check-off, Card",
    "leave_reason": "Changed job, Cost, Unhappy with service, Joined another union",
    "role": "Shop Steward, Health & Safety Rep, Learning Rep, Branch Secretary",
    "case_type": (
        "Disciplinary, Grievance, Redundancy, Discrimination, Sickness Absence, Unpaid Wages"
    ),
    "outcome": "Won, Settled, Lost, Withdrawn",
}
BRANCHES = "Tyneside, Wearside, Mersey Docks, Salford, Black Country, Potteries, Rugby"
EMPLOYERS = [
    ("Northgate Buses", "Transport", 900),
    ("Calder Foods", "Food", 640),
    ("Brightwell Care", "Care", 420),
    ("Parcelway", "Logistics", 1500),
    ("Ashby Castings", "Manufacturing", 210),
    ("Meadow Homes", "Care", 160),
]
SITES = [
    ("Byker Depot", 1, "Newcastle"),
    ("Pallion Depot", 1, "Sunderland"),
    ("Bootle Factory", 2, "Liverpool"),
    ("Elm House", 3, "Salford"),
    ("Tipton Hub", 4, "Dudley"),
    ("Longton Foundry", 5, "Stoke"),
    ("Meadow Lodge", 6, "Stoke"),
]
JOBS = [
    "Driver, Driver, Fitter",
    "Line Operative, Packer",
    "Care Assistant, Cook",
    "Sorter, Driver",
    "Moulder, Fitter",
    "Care Assistant, Cleaner",
]
BANDS = {"Full Time": 16.5, "Part Time": 9.25, "Apprentice": 3.0, "Retired": 2.0}
FIRST = (
    "Karen Darren Amina Lee Joanne Pawel Tracy Kwame Nicola Steve Bushra Carl Denise "
    "Liam Grace Terry Leanne Mo Paula Gavin Ewa Keith Jade Sunil Carol Wayne Maxine "
    "Ian Shona Femi"
)
LAST = (
    "Robson Hughes Begum Platt Charlton Wojcik Doyle Appiah Hodgson Bates Malik Finch"
    " Naylor Quinn Eze Tranter Dodds Hussain Keogh Shenton Lis Pratt Milburn Patel "
    "Rigby Cope Foy Bagnall Heslop Ojo Tunney"
)
OFFICERS = "Brenda Stokoe, Alun Price, Yusuf Demir, Cath Molloy, Neville Grant"


def add_masters(db: sqlite3.Connection, d: Dice) -> None:
    for name, labels in PICKLISTS.items():
        for weight, label in enumerate(labels.split(", ")):
            insert(db, "tu_picklist", None, name, label, weight)
    for name in ["North East", "North West", "Midlands"]:
        insert(db, "tu_region", None, name)
    for i, name in enumerate(BRANCHES.split(", ")):
        insert(db, "tu_branch", None, name, min(3, i // 2 + 1), 101 + i * 7, i < 6)
    for i, employer in enumerate(EMPLOYERS):
        insert(db, "tu_employer", None, *employer, i not in (3, 5))
    for table, rows in {"tu_workplace": SITES, "tu_subs_band": BANDS.items()}.items():
        for row in rows:
            insert(db, table, None, *row)
    for i, name in enumerate(OFFICERS.split(", ")):
        insert(
            db,
            "tu_officer",
            None,
            name,
            "Regional Officer" if i < 3 else "Caseworker",
            i % 3 + 1,
            f"{name.split()[0].lower()}@union.example",
        )
        insert(db, "tu_app_user", None, name.split()[0].lower(), "active", "2021-03-01")
    for i, (title, employer) in enumerate(
        [
            ("Northgate pay 2024", 1),
            ("Calder shift changes", 2),
            ("Brightwell sick pay", 3),
            ("Northgate pay 2026", 1),
            ("Ashby redundancies", 5),
        ]
    ):
        entitled = d.randint(60, 260)
        cast = int(entitled * [0.71, 0.44, 0.58, 0.8, 0.39][i])
        yes = int(cast * d.uniform(0.45, 0.95))
        insert(
            db,
            "tu_ballot",
            None,
            title,
            employer,
            day_from("2024-05-10", i * 185),
            entitled,
            cast,
            yes,
            cast - yes,
        )
    for i, title in enumerate(
        [
            "New Reps Induction",
            "Risk Assessment",
            "Negotiating Skills",
            "Equality at Work",
            "Pensions Basics",
        ]
    ):
        insert(
            db,
            "tu_course",
            None,
            title,
            day_from(TODAY, i * 70 - 170),
            d.pick("Head Office, Online"),
            20 + i * 2,
        )
        for member in d.sample(range(1, 400), d.randint(8, 20) if i < 4 else 0):
            insert(
                db,
                "tu_course_booking",
                None,
                i + 1,
                member,
                d.pick("attended, attended, attended, no_show") if i < 3 else "booked",
            )


def add_case(db: sqlite3.Connection, d: Dice, member: int, age: int, number: int) -> None:
    opened = -d.randint(1, min(age, 900))
    ended, officer = opened + d.randint(10, 260), d.choice([1, 1, 2, 3, 4, 4, 5])
    outcome = d.choice([23, 23, 24, 24, 25, 26]) if ended < 0 else None
    case = insert(
        db,
        "tu_casefile",
        None,
        f"C{4000 + number}",
        member,
        officer,
        d.choice([17, 17, 17, 18, 18, 19, 20, 21, 22]),
        "closed" if outcome else "open",
        day_from(TODAY, opened),
        day_from(TODAY, ended) if outcome else None,
        outcome,
        d.randint(30, 1800) * 10 if outcome == 24 else None,
        d.chance(0.15),
    )
    for _ in range(d.randint(0, 6)):
        insert(
            db,
            "tu_casefile_activity",
            None,
            case,
            officer,
            d.pick("phone, phone, email, meeting, hearing"),
            day_from(TODAY, d.randint(opened, min(ended, -1))),
            d.choice([10, 15, 30, 60, 120]),
        )
    if d.chance(0.12):
        insert(
            db,
            "tu_tribunal_claim",
            None,
            case,
            day_from(TODAY, min(-1, opened + 9)),
            day_from(TODAY, ended if outcome else ended + 30),
            d.pick("Harker Law, Harker Law, Singh & Bell"),
            d.randint(400, 7000),
        )


def build(db: sqlite3.Connection) -> None:
    d = Dice(816)
    for line in SCHEMA.replace("\n  ", " ").strip().splitlines():
        tables, words = line.split(": ")
        kinds = {"#": "int(11)", ".": "decimal(10,2)"}
        columns = ", ".join(
            f"{w.rstrip('#.')} {kinds.get(w[-1], 'varchar(128)')}" for w in words.split()
        )
        for table in tables.split():
            db.execute(f"CREATE TABLE tu_{table} (id INTEGER PRIMARY KEY, {columns})")
    add_masters(db, d)
    cases = 0
    for i in range(880):
        first, last = nth_person(FIRST, LAST, i)
        site, band = (
            d.choice([0, 0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 6]),
            d.choice([0] * 8 + [1, 1, 1, 2, 3]),
        )
        age, status = (
            3 + int(7000 * d.random() ** 2),
            1 if i < 6 else d.choice([1] * 15 + [2, 3, 3, 4, 4]) if i % 97 else 5,
        )
        left, deleted = -d.randint(1, min(age, 800)) if status > 2 else 0, i >= 874
        born = day_from(TODAY, -d.randint(*((24200, 29000) if band == 3 else (6600 + age, 23500))))
        insert(
            db,
            "tu_member",
            None,
            f"M{20100 + i}",
            first,
            last,
            "FM"[i % 2] if d.chance(0.96) else None,
            born,
            f"{first}.{last}@mail.example".lower() if i < 6 or d.chance(0.85) else None,
            f"07700 900{i:03}",
            f"{['NE', 'SR', 'L', 'M', 'DY', 'ST', 'ST'][site]}{d.randint(1, 9)} {i % 9 + 1}AB",
            d.pick(JOBS[SITES[site][1] - 1]),
            min(site + 1, 6),
            site + 1,
            band + 1,
            status,
            d.choice([6, 6, 6, 7, 7, 8]),
            day_from(TODAY, -age),
            day_from(TODAY, left) if left else None,
            d.choice([9, 9, 10, 10, 10, 11, 12]) if status == 4 else None,
            d.chance(0.6),
            d.chance(0.1),
            deleted,
        )
        if deleted:
            continue
        for month in range(12):
            day = f"{2025 + (month + 6) // 12}-{(month + 6) % 12 + 1:02}-01"
            if day_from(TODAY, -age) <= day <= day_from(TODAY, left):
                insert(
                    db,
                    "tu_subs_payment",
                    None,
                    i + 1,
                    day,
                    list(BANDS.values())[band],
                    "failed" if d.chance(0.02) or (status == 2 and month > 9) else "paid",
                )
        if status == 1 and site != 6 and d.chance(0.09):
            insert(
                db,
                "tu_member_role",
                None,
                i + 1,
                d.choice([13, 13, 13, 14, 14, 15]),
                day_from(TODAY, -age + 1),
                day_from(TODAY, -age // 3) if d.chance(0.2) else None,
            )
        for _ in range(1 if i < 2 else d.choice([0] * 9 + [1, 1, 1, 2])):
            cases += 1
            add_case(db, d, i + 1, age, cases)
        if d.chance(0.05):
            insert(
                db,
                "tu_hardship_grant",
                None,
                i + 1,
                day_from(TODAY, -d.randint(1, min(age, 500))),
                d.randint(2, 20) * 25,
                d.pick("paid, paid, refused, pending"),
            )
