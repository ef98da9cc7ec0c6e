"""An invented housing association's web application: homes, tenancies, rent and repairs."""

import sqlite3
from functools import partial

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2026-03-11"
STAMPS = ("inserted_at", "updated_at")
TABLES = """
asset_dwelling_types repair_trades case_categories tenancy_tenure_types auth_roles: name slug +
auth_users: full_name email job_title is_active? last_login_at@ password_digest +
auth_user_roles: user>auth_users role>auth_roles
auth_tokens: user>auth_users context expires_at@
asset_estates: name town housing_officer>auth_users +
asset_dwellings: uprn address_line postcode estate>asset_estates dwelling_type>asset_dwelling_types
  bedrooms# year_built# epc_band is_adapted? is_void? +
asset_gas_checks: dwelling>asset_dwellings checked_on! expires_on! outcome +
asset_components: dwelling>asset_dwellings kind installed_on! +
crm_residents: first_name last_name date_of_birth! mobile email preferred_language is_vulnerable? +
crm_contact_notes: resident>crm_residents body +
tenancy_agreements: reference dwelling>asset_dwellings resident>crm_residents
  tenure_type>tenancy_tenure_types started_on! ended_on! end_reason weekly_rent$ arrears_balance$ +
tenancy_mutual_exchanges: agreement>tenancy_agreements state +
rent_payments: agreement>tenancy_agreements paid_on! amount$ method +
rent_import_batches: filename row_count# +
repair_contractors: name phone is_approved? +
repair_contractor_trades: contractor>repair_contractors trade>repair_trades
repair_priorities: name target_days#
repair_orders: reference dwelling>asset_dwellings trade>repair_trades priority>repair_priorities
  contractor>repair_contractors summary state reported_on! due_on! completed_on! cost$
  lock_version# deleted_at@ +
repair_appointments: order>repair_orders scheduled_on! slot outcome +
repair_surveys: order>repair_orders satisfaction_score# comment +
repair_attachments: order>repair_orders filename byte_size# +
case_complaints: resident>crm_residents category>case_categories stage# received_on! closed_on!
  outcome compensation$ +
sys_settings sys_feature_flags: key value +
sys_audit_events: user>auth_users action entity +
sys_outbox sys_jobs: queue payload state attempts# +
sys_migrations: version
"""
FIRST = (
    "Maureen Tariq Donna Kwame Sheila Piotr Leanne Abdi Colin Farida Wayne Ines Gareth Bev"
    " Yusuf Carly Neville"
)
LAST = (
    "Ackroyd Bashir Clegg Dunphy Eze Firth Gorski Hirst Iqbal Jowett Kaye Lumb Mensah"
    " Naylor Oddy Pryce Quarmby Rudd Sykes"
)
ESTATES = {
    "Alder Fields": "Brigholme",
    "Canal Side": "Brigholme",
    "Moor View": "Skelby",
    "Tenter Croft": "Skelby",
    "Orchard Green": "Harwick",
    "Foundry Court": "Brigholme",
}
FAULTS = {
    "Plumbing": "Leaking tap, Blocked toilet, Burst pipe",
    "Heating": "Boiler breakdown, Cold radiator, No hot water",
    "Electrical": "Dead socket, Faulty smoke alarm",
    "Joinery": "Broken door lock, Loose stair rail",
    "Roofing": "Slipped tiles, Blocked gutter",
    "Damp and Mould": "Mould in bedroom, Rising damp",
}
LOOKUPS = {
    "asset_dwelling_types": "Flat, House, Bungalow, Maisonette",
    "repair_trades": ", ".join(FAULTS),
    "case_categories": "Repair delay, Noise, Staff conduct, Service charges",
    "tenancy_tenure_types": "Assured, Starter, Fixed term",
    "auth_roles": "admin, officer",
    "repair_contractors": "Pennine Maintenance, Hallam Gas, Brightwire, Topside, Cobb Builders",
}


def build(db: sqlite3.Connection) -> None:
    d, day, add = Dice(411), partial(day_from, TODAY), partial(add_stamped, db, STAMPS)
    create_tables(db, TABLES, STAMPS)

    def put(table: str, *values: object) -> None:
        columns = [column[1] for column in db.execute(f"PRAGMA table_info({table})")][1:]
        add(table, **dict(zip(columns, values, strict=False)))

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            put(table, name)
    db.execute("UPDATE repair_contractors SET phone = '01632 96010' || id, is_approved = id < 5")
    priorities = [("Emergency", 1), ("Urgent", 7), ("Routine", 28)]
    for priority in priorities:
        put("repair_priorities", *priority)
    for n, name in enumerate(["Helen Varley", "Imran Shah", "Jo Whitlock"], 1):
        put("auth_users", name, f"{name.split()[0].lower()}@homes.example", "Housing Officer", 1)
        put("auth_user_roles", n, 2)
    for n, (name, town) in enumerate(ESTATES.items()):
        put("asset_estates", name, town, n % 3 + 1)
    streets = [
        "Larch Road",
        "Wharf Lane",
        "Heather Rise",
        "Mill Street",
        "Pippin Close",
        "Anvil Way",
    ]
    for n in range(1, 301):
        estate = n % 6 if n < 90 else d.choice([0, 0, 0, 1, 1, 2, 3, 4, 5])
        void, beds, since = n % 23 == 0, d.choice([1, 1, 2, 2, 2, 3, 3, 4]), d.randint(70, 5000)
        put(
            "asset_dwellings",
            f"U{7000 + n}",
            f"{n} {streets[estate]}",
            f"BH{estate + 1} {n % 9}QA",
            estate + 1,
            d.choice([1, 1, 1, 2, 2, 3, 4]),
            beds,
            d.randint(1932, 2021),
            d.pick("B, C, C, C, D, D, E"),
            d.chance(0.1),
            void,
        )
        checked = -d.randint(1, 380)
        put(
            "asset_gas_checks",
            n,
            day(checked),
            day(checked + 365),
            "fail" if d.chance(0.04) else "pass",
        )
        first, last = nth_person(FIRST, LAST, n)
        put(
            "crm_residents",
            first,
            last,
            day(-d.randint(11500, 32000)),
            f"07700 900{n:03}",
            f"{first}.{last}@mail.example".lower() if n % 5 else None,
            d.pick("English, English, English, English, Urdu, Polish, Somali"),
            d.chance(0.15),
        )
        rent = round(72 + beds * 15 + d.uniform(0, 20), 2)
        owed = round(d.expovariate(1 / 600), 2) if n % 4 == 1 and not void else 0
        put(
            "tenancy_agreements",
            f"T{4000 + n}",
            n,
            n,
            d.choice([1, 1, 1, 2, 3]),
            day(-since),
            day(-d.randint(3, 65)) if void else None,
            d.pick("Transfer, Transfer, Evicted, Abandoned") if void else None,
            rent,
            owed,
        )
        method = d.pick("direct_debit, direct_debit, universal_credit, card, housing_benefit")
        for ago in range(d.randint(1, 28), 0 if void else min(since, 440), 30):
            put("rent_payments", n, day(-ago), round(rent * 52 / 12, 2), method)
    for n in range(1, 1101):
        trade, urgency = d.choice([0, 0, 0, 1, 1, 2, 3, 4, 5]), d.choice([0, 1, 1, 2, 2, 2])
        ago, target = d.randint(0, 620), priorities[urgency][1]
        end = d.randint(0, target + target // 3 + 1) - ago
        state = "open" if end > 0 or (ago < 150 and d.chance(0.2)) else "completed"
        state = "cancelled" if d.chance(0.04) else state
        done = state == "completed"
        put(
            "repair_orders",
            f"R{20000 + n}",
            d.randint(1, 280),
            trade + 1,
            urgency + 1,
            d.choice([1, [1, 2, 3, 5, 4, 5][trade]]),
            d.pick(list(FAULTS.values())[trade]),
            state,
            day(-ago),
            day(target - ago),
            day(end) if done else None,
            round(d.lognormvariate(5, 0.8), 2) if done else None,
            1,
            d.moment(day(-ago)) if n % 97 == 0 else None,
        )
        if state != "cancelled" and n % 97:
            put(
                "repair_appointments",
                n,
                day(end),
                d.pick("AM, PM"),
                ("no_access" if d.chance(0.1) else "attended") if end < 0 else None,
            )
        if done and n % 97 and d.chance(0.4):
            put("repair_surveys", n, d.choice([1, 2, 3, 4, 4, 5, 5, 5]))
    for _ in range(90):
        ago = d.randint(1, 500)
        outcome = d.pick("upheld, not_upheld") if ago > 60 else None
        put(
            "case_complaints",
            d.randint(1, 300),
            d.choice([1, 1, 1, 2, 2, 3, 4]),
            d.choice([1, 1, 1, 2]),
            day(-ago),
            day(d.randint(5, 40) - ago) if outcome else None,
            outcome,
            d.randint(1, 12) * 25 if outcome == "upheld" else None,
        )
        put("sys_audit_events", d.randint(1, 3), "create", "Complaint")
    put("sys_settings", "organisation", "Brigholme Homes")
