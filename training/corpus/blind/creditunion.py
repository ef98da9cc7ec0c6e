"""An invented credit union's membership, savings and lending application."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, day_from, nth_person

TODAY = "2026-09-17"
# The first column is the key, and a column named as another table's key refers to that table.
TABLES = """
BRANCH: BRANCH_ID BRANCH_NAME PHONE
STAFF: STAFF_ID STAFF_NAME JOB_TITLE BRANCH_ID VOLUNTEER_YN
EMPLOYER: EMPLOYER_ID EMPLOYER_NAME
MBR_STATUS: MBR_STATUS_CD STATUS_DESC
MEMBER: MEMBER_NO FIRST_NAME LAST_NAME DOB SEX TOWN EMAIL BRANCH_ID EMPLOYER_ID MBR_STATUS_CD
  JOIN_DT LEAVE_DT MKT_CONSENT_YN
MBR_NOMINEE: NOMINEE_ID MEMBER_NO NOMINEE_NAME RELATIONSHIP
MBR_ID_CHECK: CHECK_ID MEMBER_NO DOC_TYPE EXPIRY_DT
SAV_PRODUCT: SAV_PRODUCT_ID PRODUCT_NAME NOTICE_DAYS
SAV_ACCOUNT: ACCOUNT_NO MEMBER_NO SAV_PRODUCT_ID OPEN_DT CURR_BAL
TXN_TYPE: TXN_TYPE_CD TYPE_DESC
SAV_TXN: TXN_ID ACCOUNT_NO TXN_TYPE_CD TXN_DT TXN_AMT CHANNEL
LN_PRODUCT: LN_PRODUCT_ID PRODUCT_NAME APR_PCT MAX_AMT
LN_PURPOSE: PURPOSE_ID PURPOSE_DESC
LN_APPLICATION: APPL_ID MEMBER_NO APPL_DT REQUESTED_AMT DECISION DECLINE_REASON STAFF_ID
LN_STATUS: LN_STATUS_CD STATUS_DESC
LOAN: LOAN_NO APPL_ID MEMBER_NO LN_PRODUCT_ID PURPOSE_ID ISSUE_DT PRINCIPAL_AMT TERM_MTHS
  OUTSTANDING_BAL ARREARS_AMT ARREARS_DAYS LN_STATUS_CD
LN_REPAYMENT: REPAYMENT_ID LOAN_NO PAID_DT PAID_AMT INTEREST_AMT
LN_GUARANTOR: GUARANTOR_ID LOAN_NO MEMBER_NO
LN_RESCHEDULE: RESCHEDULE_ID LOAN_NO EFFECTIVE_DT
DIVIDEND_DECL: FIN_YR RATE_PCT AGM_DT
COMPLAINT: COMPLAINT_ID MEMBER_NO RECEIVED_DT TOPIC RESOLVED_DT
SYS_ROLE: ROLE_ID ROLE_NAME
SYS_STAFF_ROLE: LINK_ID STAFF_ID ROLE_ID
SYS_PARAM: PARAM_KEY PARAM_VAL
SYS_EOD_LOG: RUN_ID RUN_DT RESULT_CD
SYS_LETTER_Q: LETTER_ID MEMBER_NO TEMPLATE_NAME
SYS_IMPORT_ERR: ERR_ID FILE_NAME ERR_TEXT
TILL_SESSION: SESSION_ID STAFF_ID FLOAT_AMT
"""
NUMBERED = {
    "EMPLOYER": "County Council, Westway Buses, General Hospital, Dunmore Foods",
    "LN_PURPOSE": "Car, Home improvement, Holiday, Debt consolidation, Wedding, Funeral",
    "SYS_ROLE": "Counter, Lending, Supervisor",
}
FIXED = {
    "BRANCH": [
        (1, "High Street", "01632 960101"),
        (2, "Eastfield", "01632 960102"),
        (3, "Quayside", "01632 960103"),
    ],
    "MBR_STATUS": [("A", "Active"), ("D", "Dormant"), ("C", "Closed")],
    "LN_STATUS": [("L", "Live"), ("R", "Repaid"), ("W", "Written off")],
    "TXN_TYPE": [("DEP", "Deposit"), ("WDL", "Withdrawal")],
    "SAV_PRODUCT": [(1, "Regular Shares", 0), (2, "Christmas Club", 30), (3, "Notice Saver", 90)],
    "LN_PRODUCT": [
        (1, "Starter", 26.8, 1000),
        (2, "Standard", 12.7, 7500),
        (3, "Loyalty", 6.9, 15000),
    ],
    "DIVIDEND_DECL": [
        (2023, 0.75, "2024-02-12"),
        (2024, 1.5, "2025-02-10"),
        (2025, 1.25, "2026-02-09"),
    ],
    "SYS_PARAM": [("CURRENCY", "GBP")],
}
STAFF = "Maeve Tolan, Kofi Asare, Linda Pryce, Hamish Orr, Zara Malik, Colin Webb, Bea Lyons"
FIRST = "Agnes Brian Carla Declan Esther Farid Gwen Hugh Isla Jamal Karen Liam Mona Neil Orla"
FIRST += " Peter Rosa Sean Tina"
LAST = "Boyle Craig Devlin Eze Flynn Gault Hussain Irwin Jardine Keane Logan Munro Nolan Patel"
LAST += " Quinn Rankin Shaw Tierney Usher Vance Walsh Young Ziel"


def create_schema(db: sqlite3.Connection) -> None:
    specs = [line.split(": ") for line in TABLES.replace("\n  ", " ").strip().splitlines()]
    owners = {words.split()[0]: table for table, words in specs}
    kinds = dict.fromkeys(("ID", "NO", "DAYS", "MTHS", "YR"), "INTEGER")
    kinds |= dict.fromkeys(("AMT", "BAL", "PCT"), "DECIMAL(12,2)") | {"DT": "DATE", "DOB": "DATE"}
    for table, words in specs:
        columns = []
        for name in words.split():
            link = f"REFERENCES {owners[name]}" if name in owners else ""
            kind = kinds.get(name.split("_")[-1], "VARCHAR(60)")
            columns.append(f"{name} {kind} {link if columns else 'PRIMARY KEY'}")
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")


def build(db: sqlite3.Connection) -> None:
    d, today = Dice(4106), date.fromisoformat(TODAY)
    create_schema(db)

    def put(table: str, *row: object) -> int | None:
        cells = [str(cell) if isinstance(cell, date) else cell for cell in row]
        marks = ", ".join("?" * len(row))
        return db.execute(f"INSERT INTO {table} VALUES ({marks})", cells).lastrowid

    def ago(least: int, most: int) -> date:
        return d.days_before(today, least, most)

    def lend(number: int, application: int | None, member: int, day: date, amount: int) -> None:
        product = 1 if amount <= 1000 else 2 if amount <= 7500 else 3
        term, due = d.choice([12, 12, 24, 36]), (today - day).days // 30
        missed = min(due, d.randint(1, 8)) if d.chance(0.2) and due < term + 6 else 0
        made = max(0, min(due, term) - missed)
        status = "R" if made == term else "W" if missed > 6 else "L"
        owed = round(amount * (1 - made / term), 2) if status == "L" else 0
        late = (round(missed * amount / term, 2), missed * 30 - d.randint(0, 25))
        late = late if missed and status == "L" else (0, 0)
        purpose = min(d.randint(1, 6), d.randint(1, 8))
        put(
            "LOAN",
            number,
            application,
            member,
            product,
            purpose,
            day,
            amount,
            term,
            owed,
            *late,
            status,
        )
        for n in range(made):
            interest = round(
                amount * (1 - n / term) * FIXED["LN_PRODUCT"][product - 1][2] / 1200, 2
            )
            paid = round(amount / term + interest, 2)
            put("LN_REPAYMENT", None, number, day + timedelta(30 * n + 30), paid, interest)

    for table, names in NUMBERED.items():
        for name in names.split(", "):
            put(table, None, name)
    for table, rows in FIXED.items():
        for row in rows:
            put(table, *row)
    for i, name in enumerate(STAFF.split(", ")):
        title = "Loan Officer" if i < 3 else "Manager" if i == 3 else "Teller"
        put("STAFF", None, name, title, i % 3 + 1, "Y" if i > 4 else "N")
        put("SYS_STAFF_ROLE", None, i + 1, 2 if i < 3 else 1)
        put("SYS_EOD_LOG", None, day_from(TODAY, i - 7), "OK")
    account, loan = 500000, 7000
    for i in range(400):
        member, (first, last) = 1001 + i, nth_person(FIRST, LAST, i)
        joined = today - timedelta(int(6000 * (1 - i / 401) ** 1.7) + 2)
        status = d.pick("A, " * 9 + "D, C") if 10 < i < 270 else "A"
        email = f"{first}.{last}@example.com".lower() if i < 10 or d.chance(0.8) else None
        town = d.pick("Kilbrae, Kilbrae, Kilbrae, Portnaven, Ardlow, Glenmuir")
        person = (first, last, ago(12500 - i * 14, 30000), d.pick("F, M"), town, email)
        links = (d.choice([1, 1, 2, 3]), d.choice([None, None, 1, 1, 2, 3, 4]), status)
        put(
            "MEMBER",
            member,
            *person,
            *links,
            joined,
            ago(5, 600) if status == "C" else None,
            d.flag(0.6),
        )
        put("MBR_ID_CHECK", None, member, d.pick("Passport, Driving licence"), ago(-3000, 300))
        if i < 5 or d.chance(0.6):
            heir = f"{d.choice(FIRST.split())} {last}"
            put("MBR_NOMINEE", None, member, heir, d.pick("Spouse, Child, Sibling"))
        age = min((today - joined).days, 900)
        for product in [1] + [n for n in (2, 3) if d.chance(0.5 / n)]:
            account += 1
            balance = 0 if status == "C" else round(d.lognormvariate(6.3, 1.2), 2)
            put("SAV_ACCOUNT", account, member, product, joined, balance)
            for _ in range(d.randint(1, 18) if status == "A" else 0):
                kind, channel = d.pick("DEP, DEP, WDL"), d.pick("Counter, Online, Online, App")
                put(
                    "SAV_TXN",
                    None,
                    account,
                    kind,
                    ago(0, age),
                    int(d.lognormvariate(4.3, 0.9)) + 1,
                    channel,
                )
        for _ in range((1 if i < 5 else d.choice([0, 0, 1, 1, 2])) if status == "A" else 0):
            day, amount = ago(1, age), min(150, int(d.lognormvariate(3, 0.9)) + 2) * 100
            decision = "Approved" if i < 5 or d.chance(0.78) else "Declined"
            decision = "Pending" if (today - day).days < 14 else decision
            why = d.pick("Affordability, Affordability, Credit history, Missing documents")
            why = why if decision == "Declined" else None
            application = put(
                "LN_APPLICATION", None, member, day, amount, decision, why, d.randint(1, 3)
            )
            if decision == "Approved":
                loan += 1
                lend(loan, application, member, day + timedelta(3), amount)
        if d.chance(0.08):
            day = ago(0, age)
            resolved = min(today, day + timedelta(d.randint(1, 30))) if d.chance(0.75) else None
            put("COMPLAINT", None, member, day, d.pick("Waiting time, Fees, Statements"), resolved)
