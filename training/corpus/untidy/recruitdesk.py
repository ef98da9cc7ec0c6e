"""An invented recruitment agency's application: vacancies, candidates, interviews, placements."""

import sqlite3

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2026-05-13"
STAMPS = ("inserted_at", "updated_at")
TABLES = """
branches sectors skills candidate_sources pipeline_stages rejection_reasons: name position#
consultants: full_name email branch>branches annual_target$ is_active? +
clients: name town sector>sectors account_manager>consultants fee_pct$ terms_signed_on! +
client_contacts: client>clients full_name job_title phone +
candidates: first_name last_name email mobile town current_title desired_salary# notice_weeks#
  source>candidate_sources rtw_checked? registered_on! deleted_at@ +
candidate_skills: candidate>candidates skill>skills years#
vacancies: ref title client>clients consultant>consultants contract_type work_pattern salary_min#
  salary_max# state opened_on! closed_on! +
applications: vacancy>vacancies candidate>candidates stage>pipeline_stages applied_on!
  rejection_reason>rejection_reasons +
interviews: application>applications round_no# starts_at@ format outcome +
placements: application>applications consultant>consultants placed_on! start_date! salary# fee$ +
invoices: number placement>placements issued_on! due_on! amount$ paid_on! +
job_boards: name monthly_cost$
adverts: vacancy>vacancies job_board>job_boards views# clicks# +
candidate_documents consent_records: candidate>candidates kind +
talent_pools saved_searches: name consultant>consultants +
talent_pool_entries: talent_pool>talent_pools candidate>candidates
email_templates: name subject body +
audit_events: consultant>consultants action entity +
login_tokens: consultant>consultants context +
app_settings feature_switches: name value
import_batches background_jobs webhook_deliveries: state payload +
"""
LOOKUPS = {
    "branches": "Leeds, Manchester, Newcastle",
    "sectors": "Technology, Finance, Healthcare, Manufacturing, Retail",
    "skills": "Excel, Python, SQL, Payroll, AutoCAD, German, Negotiation, Bookkeeping",
    "candidate_sources": "Website, Referral, LinkedIn, Job fair, Headhunted",
    "pipeline_stages": "Applied, Shortlisted, Interviewing, Offered, Placed, Rejected, Withdrawn",
    "rejection_reasons": "Lacks experience, Salary too high, Poor fit, Role cancelled",
    "email_templates": "Interview invite, Regret, Offer letter",
}
FIRST = "Amara Ben Chloe Dev Erin Femi Grace Hugo Isla Jamal Kasia Liam Maya Noel Orla Piotr Rosa"
LAST = "Ackroyd Bashir Corbett Dunne Eze Firth Gill Haigh Iqbal Jowett Kaur Lister Moss Naylor"
LAST += " Oddy Pickles Quinn Rhodes Sykes Tordoff Usman Vickers Wray"
TEAM = "Priya Nair, Tom Beckett, Sian Lloyd, Marcus Hale, Zoe Platt, Owen Farr, Nadia Karim"
FIRMS = "Aire Digital, Calder Mutual, Wharfe Care, Brightside Castings, Penny Stores, Nidd Systems"
FIRMS += ", Tyne Capital, Rowan Clinics, Holme Plastics, Kirkgate Outfitters, Swale Data, Ure Loans"
JOBS = "Data Analyst, Accountant, Software Developer, Practice Nurse, Buyer, Project Manager"
TOWNS = "Leeds, Leeds, Leeds, Manchester, Manchester, York, Bradford, Newcastle, Durham"


def build(db: sqlite3.Connection) -> None:
    d = Dice(3101, (9, 16))
    create_tables(db, TABLES, STAMPS)
    last_id: dict[str, int] = {}

    def put(table: str, *row: object) -> int:
        names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")][1:]
        add_stamped(db, STAMPS, table, **dict(zip(names, row, strict=False)))
        last_id[table] = last_id.get(table, 0) + 1
        return last_id[table]

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            put(table, name)
    for board in ("NorthJobs", 340), ("HireWire", 520), ("CareerPost", 195):
        put("job_boards", *board)
    put("app_settings", "currency", "GBP")
    for i, name in enumerate(TEAM.split(", ")):
        email = f"{name.split()[0].lower()}@agency.example"
        put("consultants", name, email, i % 3 + 1, 60000 + 7500 * i, i != 5)
    for i, name in enumerate(FIRMS.split(", ")):
        signed = None if i in (4, 11) else day(-d.randint(800, 1500))
        key = put("clients", name, d.pick(TOWNS), i % 5 + 1, i % 5 + 1, 15 + i % 4 * 2.5, signed)
        contact = " ".join(nth_person(FIRST, LAST, 370 + i))
        put("client_contacts", key, contact, d.pick("HR Manager, Director"), f"0113 496 01{i:02}")
    for i in range(360):
        first, last = nth_person(FIRST, LAST, i)
        email = None if i % 19 == 18 else f"{first}.{last}@mail.example".lower()
        person = first, last, email, f"07700 900{i:03}", d.pick(TOWNS), d.pick(JOBS)
        wants = d.randrange(24000, 75000, 500), d.choice([0, 1, 4, 4, 4, 8, 12])
        source, joined = d.choice([1, 1, 1, 2, 3, 3, 4, 5]), -900 + i * 5 // 2
        gone = d.moment(day(-3)) if i % 40 == 39 else None
        key = put("candidates", *person, *wants, source, d.chance(0.85), day(joined), gone)
        for skill in d.sample(range(1, 9), d.randint(1, 3)):
            put("candidate_skills", key, skill, d.randint(1, 12))
    for i in range(170):
        at, client = -760 + i * 758 // 169, min(d.randint(1, 11), d.randint(1, 14))
        owner, low = d.choice([1, 1, 2, 2, 3, 4, 5, 7]), d.randrange(24000, 62000, 1000)
        state = d.pick("filled, filled, filled, lost") if at < -75 else "open"
        state = {157: "on_hold", 161: "on_hold", 159: "filled", 162: "filled"}.get(i, state)
        closed = min(at + d.randint(20, 60), -14) if state in ("filled", "lost") else None
        terms = d.pick("permanent, permanent, fixed_term"), d.pick("onsite, hybrid, hybrid, remote")
        head = f"V{1001 + i}", d.pick(JOBS), client, owner, *terms, low, low + 6000
        job = put("vacancies", *head, state, day(at), closed and day(closed))
        put("adverts", job, d.randint(1, 3), d.randint(200, 2500), d.randint(5, 160))
        pool = [k for k in range(1, (at + 900) * 2 // 5) if k % 40]
        for n, who in enumerate(d.sample(pool, 0 if i > 167 else d.randint(2, 10))):
            stage = d.choice([6, 6, 6, 7] if closed else [1, 1, 2, 3, 3, 4])
            stage = 5 if state == "filled" and n == 0 else stage
            reason = d.choice([1, 1, 2, 3, 4]) if stage == 6 else None
            key = put("applications", job, who, stage, day(at + d.randint(0, 8)), reason)
            if stage in (3, 4, 5) or (stage == 6 and d.chance(0.3)):
                for round_no in range(1, d.randint(2, 3)):
                    when = d.randint(0, 5) + 5 * (round_no - 1) if stage == 3 else at + 9 * round_no
                    result = d.pick("failed, failed, no_show") if stage == 6 else "passed"
                    slot = d.moment(day(when)), d.pick("video, video, phone, in_person")
                    put("interviews", key, round_no, *slot, result if when < 0 else None)
            if stage == 5 and closed:
                pay = low + d.randrange(0, 6000, 250)
                fee = pay * (15 + (client - 1) % 4 * 2.5) / 100
                deal = put("placements", key, owner, day(closed), day(closed + 30), pay, fee)
                paid = closed + d.randint(10, 55)
                settled = day(paid) if paid < 0 and d.chance(0.92) else None
                dates = day(closed), day(closed + 30)
                put("invoices", f"INV{500 + deal}", deal, *dates, fee, settled)
        put("audit_events", owner, "create", "vacancy")
