"""An invented web application of a marina: berths, boats, contracts, meters and invoices."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-09-16"
# A column with ">" refers to a table, and one with "#" is a number.
TABLES = """pontoons name description
;berths code pontoon_id>pontoons max_loa_m# has_shore_power# status max_draft_m# map_x# map_y# notes
;owners display_name email phone town newsletter_opt_in# deleted_at company_name address_2 vat_no
 legacy_ref gate_pin notes
;boats name owner_id>owners craft_type builder loa_m# draft_m# year_built# insurance_expires_on
 is_liveaboard# previous_name sail_no call_sign hull_colour photo_path notes
;mooring_contracts boat_id>boats berth_id>berths term status starts_on ends_on fee# signed_pdf notes
;meter_readings berth_id>berths read_on kwh_used# dial_value# photo_path
;invoices number owner_id>owners category issued_on due_on total_gross# status paid_on po_ref notes
;yard_jobs boat_id>boats job_type booked_for status price# description
;waiting_list name loa_m# joined_on notes
;staff_logins name email status;access_roles name;role_grants role_id>access_roles ability
;app_options name value;db_patches name;web_sessions token;mail_outbox subject status
;mail_layouts name body;change_trail item_type action logged_on;labels name;boat_labels
 boat_id>boats label_id>labels;extra_fields name type;extra_values field_id>extra_fields value
;uploads name path;cron_runs name status;gate_fobs serial owner_id>owners;tax_bands name rate#
;promo_codes code;shop_items name price#;shop_sales item_id>shop_items total#;cms_pages title
;sms_outbox phone body;owners_import_tmp name email;saved_filters name;locker_units code status
;dashboard_tiles name position#"""
FIRST = "Alan Bridget Colin Dana Euan Farah Giles Hilary Ivo Jenny Kofi"
LAST = "Trelawny Hocking Marsh Penrose Quill Rowe Sandhu Tonkin Uren Vosper Webb Yeo Zielinski"


def build(db: sqlite3.Connection) -> None:
    d = Dice(94)
    width = {}
    for spec in TABLES.split(";"):
        table, *columns = spec.split()
        width[table] = len(columns)
        typed = []
        for column in columns:
            name, _, parent = column.partition(">")
            kind = "NUMERIC" if "#" in name else "TEXT"
            kind = f"INTEGER REFERENCES {parent}(id)" if parent else kind
            typed.append(f"{name.rstrip('#')} {kind}")
        db.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {', '.join(typed)}, row_stamp)")

    def add(table: str, *row: object) -> None:
        insert(db, table, None, *row, *[None] * (width[table] - len(row)), d.moment(ago(1, 400)))

    def ago(least: int, most: int) -> str:
        return day_from(TODAY, -d.randint(least, most))

    for name in ("Alder", "Beacon", "Curlew", "Dunlin"):
        add("pontoons", name)
    for i in range(120):
        state = "occupied" if i % 6 else d.pick("vacant, vacant, out_of_service")
        code, size = f"{'ABCD'[i // 30]}{i % 30 + 1:02}", d.choice([10, 12, 15, 18])
        add("berths", code, i // 30 + 1, size, int(d.chance(0.8)), state)
    for i in range(1, 89):
        first, last = nth_person(FIRST, LAST, i)
        contact = (f"{first}.{last}@example.com".lower(), f"07700 900{200 + i}")
        town, gone = d.pick("Falmouth, Truro, Exeter, Bristol, London"), ago(9, 300)
        add("owners", f"{first} {last}", *contact, town, i % 3 // 2, gone if i > 84 else None)
    for i in range(120):
        name = " ".join(
            nth_person(
                "Sea Silver Morning Wild Blue Lady Northern Little Dancing Misty Golden",
                "Otter Tern Star Breeze Heron Spray Gull Tide Dawn Pearl Rover Swift",
                i,
            )
        )
        owner, size = i % 78 + 1, d.randint(600, 1000) / 100
        size = round(size * db.execute("SELECT max_loa_m FROM berths").fetchall()[i][0] / 10, 2)
        row: list[object] = [name, owner, d.pick("yacht, yacht, motor cruiser, catamaran, RIB")]
        row += [d.pick("Harlow Marine, Nordvik, Castell, Baywright"), size, d.randint(5, 24) / 10]
        add("boats", *row, d.randint(1968, 2024), ago(-330, 35), int(d.chance(0.1)))
        term = d.pick("annual, annual, seasonal")
        start, fee = ago(5, 170), round(size * (410 if term == "annual" else 260))
        end = day_from(start, 364 if term == "annual" else 182)
        dates = (day_from(start, -365), day_from(end, -365))
        add("mooring_contracts", i + 1, i + 1, term, "ended", *dates, round(fee * 0.94))
        if i % 6:
            add("mooring_contracts", i + 1, i + 1, term, "active", start, end, fee)
            dial = d.randint(100, 9000)
            powered = db.execute("SELECT has_shore_power FROM berths").fetchall()[i][0]
            for month in range(1, 9 if powered else 1):
                used = d.randint(0, 260)
                dial += used
                add("meter_readings", i + 1, f"2025-{month:02}-28", used, dial)
        for _ in range(d.choice([0, 1, 2, 3])):
            day, job = ago(-40, 380), d.pick("lift out, antifoul, pressure wash, engine service")
            state = "booked" if day >= TODAY else "done"
            add("yard_jobs", i + 1, job, day, state, d.randint(80, 900))
    for i in range(620):
        day, category = ago(1, 600), d.pick("mooring, electricity, yard, fuel")
        total = d.randint(3000, 400000 if category == "mooring" else 60000) / 100
        paid: str | None = day_from(day, d.randint(0, 50))
        paid = paid if paid and paid < TODAY and d.chance(0.93) else None
        row = [f"INV-{4000 + i}", d.randint(1, 78), category, day, day_from(day, 30), total]
        add("invoices", *row, "paid" if paid else "unpaid", paid)
    for i in range(95, 112):
        add("waiting_list", " ".join(nth_person(FIRST, LAST, i)), d.randint(7, 17), ago(9, 900))
        add("change_trail", d.pick("boat, owner, invoice"), "update", ago(1, 60))
        add("mail_outbox", "Your mooring renewal", d.pick("sent, failed"))
    add("staff_logins", "Dock Office", "office@example.com", "active")
    add("app_options", "currency", "GBP")
