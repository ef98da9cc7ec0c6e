"""An invented law firm's practice system: matters, time, bills and disbursements."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2026-02-18"
# "name>table" is a foreign key; "#" marks a whole number and "." a real one.
TABLES = {
    "offices": "name phone",
    "practice_areas": "name code",
    "staff_grades": "name sort_order#",
    "matter_statuses": "name is_final#",
    "bill_statuses": "name is_final#",
    "activity_types": "name code",
    "disbursement_types": "name nominal_code",
    "referral_sources": "name",
    "fee_earners": "full_name initials grade_id>staff_grades office_id>offices hourly_rate."
    " joined_on left_on email extension",
    "clients": "display_name client_type town email source_id>referral_sources id_verified_on"
    " risk_rating created_at salutation address_1 postcode phone company_no legacy_ref notes",
    "matters": "matter_ref description client_id>clients practice_area_id>practice_areas"
    " handler_id>fee_earners supervisor_id>fee_earners status_id>matter_statuses opened_on"
    " closed_on fee_basis fee_estimate. created_at other_side court_ref archive_box destroy_after",
    "bills": "bill_no matter_id>matters status_id>bill_statuses issued_on due_on fees_net."
    " disbursements_net. vat. total. balance_due. narrative",
    "time_entries": "matter_id>matters fee_earner_id>fee_earners activity_id>activity_types"
    " work_date minutes# rate. charge_value. is_chargeable# bill_id>bills narrative",
    "disbursements": "matter_id>matters type_id>disbursement_types incurred_on amount."
    " bill_id>bills payee",
    "bill_receipts": "bill_id>bills received_on amount. method",
    "key_dates": "matter_id>matters kind due_on completed_on",
    "complaints": "matter_id>matters received_on subject outcome",
    "conflict_searches": "client_id>clients searched_on result",
    "matter_documents": "matter_id>matters name type created_at",
    "logins": "fee_earner_id>fee_earners username status",
    "access_roles": "name description",
    "login_roles": "login_id>logins role_id>access_roles",
    "change_history": "login_id>logins table_name action created_at",
    "firm_options": "name value",
    "letter_precedents": "name type body",
    "extra_field_defs": "name type",
    "extra_field_values": "def_id>extra_field_defs matter_id>matters value",
    "portal_invites": "client_id>clients status created_at",
    "undertakings": "matter_id>matters description status",
    "db_patches": "name applied_at",
}
LOOKUPS = {
    "offices": "Norwich, Ipswich, Ely",
    "practice_areas": "Conveyancing, Family, Wills & Probate, Employment, Commercial, Litigation",
    "staff_grades": "Partner, Associate, Solicitor, Trainee, Paralegal",
    "activity_types": "Drafting, Telephone, Meeting, Research, Court attendance, Travel",
    "disbursement_types": "Court fee, Counsel, Searches, Expert report, Courier",
    "referral_sources": "Website, Word of mouth, Estate agent, Accountant",
    "access_roles": "Admin, Accounts, Standard",
    "db_patches": "initial, add_portal",
}
WORK = [
    "House purchase, House sale, Remortgage",
    "Divorce, Child arrangements",
    "Will, Estate administration",
    "Unfair dismissal, Settlement agreement",
    "Share sale, Lease renewal",
    "Boundary dispute, Debt recovery",
]
FIRST = "Helen Rajiv Moira Daniel Yasmin Philip Tessa Conor Abena Stuart Lydia"
LAST = "Thurlow Mehta Garrod Cubitt Rahman Utting Larwood Doyle Mensah Kerrison Howlett Bunn Seago"
FIRMS = "Wensum Foods Ltd, Fenland Haulage Ltd, Orwell Marine Ltd, Broadgate Homes Ltd"
FIRMS += ", Saxon Print Ltd, Yare Dental LLP, Breck Timber Ltd, Stour Brewing Ltd"


def build(db: sqlite3.Connection) -> None:
    d = Dice(816, (9, 17))
    for table, spec in TABLES.items():
        columns = ["id INTEGER PRIMARY KEY"]
        for field in spec.split():
            name, _, target = field.partition(">")
            kind = {"#": "INTEGER", ".": "REAL"}.get(name[-1], "TEXT")
            kind = f"INTEGER REFERENCES {target}(id)" if target else kind
            columns.append(f"{name.rstrip('#.')} {kind}")
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")

    def put(table: str, *row: object) -> int | None:
        row += (None,) * (len(TABLES[table].split()) - len(row))
        marks = ",".join("?" * len(row))
        return db.execute(f"INSERT INTO {table} VALUES (NULL, {marks})", row).lastrowid

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    def bill(matter: int, at: int, fees: float, costs: float) -> int | None:
        total = round((fees + costs) * 1.2, 2)
        status = d.choice([1, 1, 2, 3] if at > -60 else [3] * 14 + [1, 2, 4])
        paid = {2: round(total / 2, 2), 3: total}.get(status, 0)
        balance = 0 if status == 4 else round(total - paid, 2)
        sums = fees, costs, round(total - fees - costs, 2), total, balance
        key = put("bills", f"B{7000 + matter}", matter, status, day(at), day(at + 30), *sums)
        if paid:
            when = day(min(0, at + d.randint(2, 55)))
            put("bill_receipts", key, when, paid, d.pick("Transfer, Transfer, Card, Cheque"))
        return key

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            put(table, name)
    for i, name in enumerate(["Open", "On hold", "Closed"]):
        put("matter_statuses", name, i == 2)
    for i, name in enumerate(["Issued", "Part paid", "Paid", "Written off"]):
        put("bill_statuses", name, i > 1)
    rates = {}
    for i, grade in enumerate([1, 1, 1, 2, 2, 3, 3, 3, 4, 5, 3], 1):
        first, last = nth_person(FIRST, LAST, i - 1)
        rates[i] = 400 - grade * 55 + d.randint(0, 6) * 5
        dates = day(-d.randint(900, 5000)), "2023-12-22" if i == 11 else None
        put(
            "fee_earners", f"{first} {last}", first[0] + last[0], grade, i % 3 + 1, rates[i], *dates
        )
        put("logins", i, last.lower(), "disabled" if i == 11 else "active")
    firms = FIRMS.split(", ")
    for i in range(110):
        name = firms[i] if i < 8 else " ".join(nth_person(FIRST, LAST, i + 11))
        town = d.pick("Norwich, Norwich, Ipswich, Ely, Diss, Thetford, Cromer")
        email = name.lower().replace(" ", ".") + "@example.com"
        joined = -d.randint(760, 2000)
        checks = day(joined + 3) if d.chance(0.9) else None, d.pick("low, low, low, medium, high")
        about = name, "company" if i < 8 else "individual", town, email, d.randint(1, 4)
        put("clients", *about, *checks, d.moment(day(joined)))
        put("conflict_searches", i + 1, day(joined), "clear")
    for m in range(1, 261):
        opened, area, handler = (
            m * 29 // 10 - 760,
            d.choice([1, 1, 2, 3, 4, 5, 6]),
            d.randint(1, 10),
        )
        client = d.randint(1, 8) if area == 5 else d.randint(9, 110)
        end = opened + d.randint(50, 330)
        closed = end < -5 and d.chance(0.9)
        end, status = min(end, -1), 3 if closed else d.choice([1] * 6 + [2])
        head = (
            f"M{2000 + m}",
            d.pick(WORK[area - 1]),
            client,
            area,
            handler,
            d.randint(1, 3),
            status,
        )
        terms = "fixed" if area == 1 else "hourly", d.randint(4, 24) * 250, d.moment(day(opened))
        put("matters", *head, day(opened), day(end) if closed else None, *terms)
        put("matter_documents", m, "Client care letter", "letter", d.moment(day(opened)))
        work = []
        for i in range(d.randint(3, 20)):
            who = handler if d.chance(0.7) else d.randint(1, 10)
            minutes, charged = d.randint(1, 30) * 6, not i or d.chance(0.88)
            at = d.randint(opened, end) if i else opened
            work.append((at, who, minutes, round(minutes * rates[who] / 60, 2) * charged, charged))
        kinds = d.sample(range(1, 6), d.randint(0, 2))
        costs = [(k, d.randint(500, 2800) if k in (2, 4) else d.randint(15, 400)) for k in kinds]
        cut, key = end if closed else (opened + end) // 2, None
        if closed or (opened < -40 and d.chance(0.6)):
            fees = round(sum(w[3] for w in work if w[0] <= cut), 2)
            key = bill(m, cut, fees, sum(amount for _, amount in costs))
        for at, who, minutes, value, charged in work:
            row = m, who, d.choice([1, 1, 2, 2, 3, 4, 5, 6]), day(at), minutes, rates[who], value
            put("time_entries", *row, charged, key if charged and at <= cut else None)
        for kind_id, amount in costs:
            put("disbursements", m, kind_id, day(d.randint(opened, cut)), amount, key)
        if not closed:
            due = d.randint(-20, 70)
            event = "Completion" if area == 1 else d.pick("Hearing, Filing deadline, Limitation")
            put("key_dates", m, event, day(due), day(due) if due < 0 and d.chance(0.6) else None)
        if d.chance(0.05):
            put(
                "complaints",
                m,
                day(end),
                d.pick("Delay, Costs, Advice"),
                d.pick("upheld, rejected"),
            )
    put("firm_options", "firm_name", "Thurlow Garrod LLP")
