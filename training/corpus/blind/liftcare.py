"""An invented field-service application of a firm that maintains lifts."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, add_stamped, create_tables, nth_person

TODAY = "2026-05-20"
STAMPS = ("inserted_at", "updated_at")
TABLES = """
org_depots asset_makes asset_kinds svc_fault_causes crm_sectors svc_cover_levels: name +
org_engineers: full_name depot>org_depots grade mobile hired_on! left_on! +
org_vans: registration engineer>org_engineers mileage# mot_due_on!
org_qualifications: engineer>org_engineers title expires_on!
crm_accounts: name sector>crm_sectors phone terms_days# on_stop? +
crm_contacts: account>crm_accounts full_name email
crm_sites: account>crm_accounts name town depot>org_depots access_notes +
svc_contracts: contract_no account>crm_accounts cover_level>svc_cover_levels annual_value$
  starts_on! ends_on! state +
asset_units: unit_no site>crm_sites make>asset_makes kind>asset_kinds floors_served#
  rated_load_kg# install_year# out_of_service? deleted_at@ +
svc_jobs: job_no unit>asset_units engineer>org_engineers job_type state reported_at@ closed_at@
  response_mins# labour_hours$ is_entrapment? cause>svc_fault_causes +
svc_defects: unit>asset_units description severity found_on! rectified_on!
stock_suppliers: name phone
stock_parts: sku name supplier>stock_suppliers unit_cost$ qty_on_hand# reorder_level#
svc_job_parts: job>svc_jobs part>stock_parts qty#
fin_quotes: quote_no unit>asset_units summary amount$ state sent_on!
fin_invoices: invoice_no account>crm_accounts issued_on! due_on! amount$ paid_on! +
auth_users: login engineer>org_engineers password_digest +
auth_roles doc_templates svc_checklists: name +
auth_user_roles: user>auth_users role>auth_roles
sys_settings: key value
sys_audit_trail: user>auth_users action entity +
sys_mobile_syncs sys_mail_queue sys_webhooks: payload state +
svc_job_photos svc_job_signatures: job>svc_jobs path +
"""
LOOKUPS = {
    "org_depots": "Leeds, Sheffield, Hull",
    "asset_makes": "Otis, Kone, Schindler, Stannah, Orona",
    "asset_kinds": "Passenger, Goods, Platform, Dumbwaiter",
    "svc_fault_causes": "Doors, Controller, Power failure, Vandalism, Levelling",
    "crm_sectors": "Housing, Healthcare, Retail, Education",
    "svc_cover_levels": "Basic, Standard, Comprehensive",
    "auth_roles": "admin, dispatcher, field",
}
ACCOUNTS = "Ridings Homes, Calder Health, Marlow Stores, Aire College, Pennine Living, Elm Care"
ACCOUNTS += ", Kirkgate Arcades, Wolds Academy, Humber Estates, Dales Hospice, Bexley Outlets"
PARTS = "Door roller, Door operator, Brake shoe, Push button, Light curtain, Contactor"
PARTS += ", Backup battery, Autodialler, Guide shoe, Drive inverter, Oil seal, Governor rope"
FIRST = "Gary Imran Kelly Tomasz Dean Niamh Owen"
LAST = "Holroyd Akhtar Firth Nowak Sykes Booth Haigh Clegg Dyson Lumb Ogden"
PLACES = "Albion Beacon Canal Drake Exchange Foundry Granary Harbour Ivy Jubilee Kestrel"
TOWNS = ["Leeds, Leeds, Bradford", "Sheffield, Rotherham", "Hull, Beverley"]


def build(db: sqlite3.Connection) -> None:
    d, today = Dice(4101, (6, 20)), date.fromisoformat(TODAY)
    create_tables(db, TABLES, STAMPS)

    def put(table: str, *row: object) -> None:
        names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")][1:]
        cells = [str(cell) if isinstance(cell, date) else cell for cell in row]
        add_stamped(db, STAMPS, table, **dict(zip(names, cells, strict=False)))

    def ago(least: int, most: int) -> date:
        return d.days_before(today, least, most)

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            put(table, name)
    put("sys_settings", "job_prefix", "J")
    for i in range(1, 15):
        name = " ".join(nth_person(FIRST, LAST, i - 1))
        grade = ["Technician", "Senior", "Technician", "Apprentice"][i % 4]
        left = ago(30, 300) if i > 12 else None
        put("org_engineers", name, i % 3 + 1, grade, f"07700 9001{i:02}", ago(600, 5000), left)
        put("auth_users", name.lower().replace(" ", "."), i)
        put("auth_user_roles", i, 3)
        put("sys_audit_trail", i, "login", "session")
        if not left:
            put("org_vans", f"YK{60 + i} LFT", i, d.randint(9000, 130000), ago(-300, -2))
            put("org_qualifications", i, "First aid", ago(-500, 200))
    for i, name in enumerate(ACCOUNTS.split(", "), 1):
        put("crm_accounts", name, (i - 1) % 4 + 1, f"0113 496 0{i:03}", 30, i in (3, 9))
        first, last = nth_person("Ann Raj Sue Paul", "Webb Shah Cole Moss Tate", i)
        put("crm_contacts", i, f"{first} {last}", f"{first}.{last}@example.com".lower())
        for old in range(1 + i % 2):
            end = today + timedelta(i * 31 - 20 - 365 * old)
            terms = (end - timedelta(364), end, "expired" if old else "active")
            value = d.randint(30, 400) * 100
            put("svc_contracts", f"MC{i + 50 * old + 100}", i, d.randint(1, 3), value, *terms)
    for i in range(40):
        name = " ".join(nth_person(PLACES, "House Court Tower Mill", i))
        account = i + 1 if i < 11 else d.choice([1, 1, 1, 2, 2, 3, 5, 7, 9])
        put("crm_sites", account, name, d.pick(TOWNS[i % 3]), i % 3 + 1)
    for i in range(1, 141):
        site = i if i <= 40 else d.randint(1, 28)
        model = (d.choice([1, 1, 2, 2, 2, 3, 4, 5]), d.choice([1, 1, 1, 1, 2, 3, 4]))
        size = (d.randint(2, 19), d.choice([320, 630, 1000, 1600]), d.randint(1974, 2023))
        gone = d.moment(ago(50, 400)) if i > 136 else None
        put("asset_units", f"L{1000 + i}", site, *model, *size, i % 19 == 0, gone)
    put("stock_suppliers", "Northern Lift Spares", "0114 496 0100")
    put("stock_suppliers", "Hoistway Direct", "0114 496 0200")
    for i, name in enumerate(PARTS.split(", ")):
        put("stock_parts", f"P-{i:03}", name, i % 2 + 1, d.randint(8, 600), d.randint(1, 40), 12)
    for i in range(1, 1601):
        day = today - timedelta((1600 - i) * 45 // 100)
        kind = d.pick("service, service, service, breakdown, breakdown, repair")
        fault, live = kind == "breakdown", i > 1540 and d.chance(0.45)
        state = "open" if live else "cancelled" if d.chance(0.03) else "completed"
        done = state == "completed"
        closed = f"{day} 23:{d.randrange(60):02}:00" if done else None
        who = (f"J{20000 + i}", int(130 * d.random() ** 1.5) + 1, d.randint(1, 12))
        time = (d.randint(15, 220) if fault and done else None, d.randint(2, 14) / 2 * done)
        why = (fault and d.chance(0.2), d.choice([1, 1, 1, 2, 2, 3, 4, 5]) if fault else None)
        put("svc_jobs", *who, kind, state, d.moment(day), closed, *time, *why)
        if done and kind != "service" and d.chance(0.5):
            put("svc_job_parts", i, d.randint(1, 10), d.randint(1, 4))
    for i in range(90):
        day = ago(30, 500)
        fixed = day + timedelta(d.randint(1, 28)) if d.chance(0.7) else None
        what = d.pick("Worn ropes, Water in pit, Alarm not working, Oil leak")
        put("svc_defects", d.randint(1, 130), what, d.pick("minor, major, critical"), day, fixed)
        offer = (d.pick("Re-rope, Door upgrade, New controller"), d.randint(90, 2500) * 10)
        state = d.pick("accepted, declined, pending")
        put("fin_quotes", f"Q{500 + i}", d.randint(1, 130), *offer, state, ago(1, 500))
    for i in range(320):
        day = today - timedelta((320 - i) * 2)
        paid = day + timedelta(d.randint(5, 55))
        paid = paid if paid < today and d.chance(0.93) else None
        bill = (day, day + timedelta(30), d.randint(150, 6000), paid)
        put("fin_invoices", f"INV{7000 + i}", min(d.randint(1, 11), d.randint(1, 14)), *bill)
