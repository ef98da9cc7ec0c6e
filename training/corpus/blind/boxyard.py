"""An invented container yard system: ninety tables, most of them minor or empty."""

import sqlite3

from invent import Dice, create_tables, day_from, insert, nth_person

TODAY = "2026-05-13"
SCHEMA = """
ref_party_role ref_hold_type ref_damage_type ref_move_kind ref_equip_class ref_charge_code
  ref_commodity ref_country ref_currency ref_uom ref_seal_type ref_grade ref_delay_reason
  ref_package_type ref_tax_code ref_pay_term ref_shift ref_lane ref_trade ref_incident_type:
  code name description status
ref_iso_type: code name length_ft# teu# is_reefer?
org_party: code name role>ref_party_role city phone email credit_limit$ status is_deleted?
org_contact: party>org_party name type phone email status
hr_operator: code name shift>ref_shift hired_on! licence_expiry! status
yd_block: code name type capacity_teu# status
vsl_vessel: code name owner>org_party flag loa_m$ capacity_teu# built# status
vsl_visit: code vessel>vsl_vessel berth eta@ ata@ atd@ status remarks
inv_unit: unit_nbr iso>ref_iso_type line>org_party block>yd_block visit>vsl_visit category
  frght_kind gross_kg$ commodity>ref_commodity imdg_class pod time_in@ time_out@ status remarks
inv_hold: unit>inv_unit type>ref_hold_type applied_at@ released_at@ remarks
inv_damage: unit>inv_unit type>ref_damage_type severity reported_at@ est_cost$ status
eq_machine: code name class>ref_equip_class make hour_meter# status
eq_work_order: machine>eq_machine type description opened_at@ downtime_hrs$ cost$ status
ops_move: unit>inv_unit kind>ref_move_kind machine>eq_machine operator>hr_operator done_at@
gate_txn: unit>inv_unit haulier>org_party truck_reg type started_at@ turn_mins# status
bil_invoice: code party>org_party issued_on! due_on! amount$ paid_amount$ status
bil_invoice_item: invoice>bil_invoice charge>ref_charge_code qty# rate$ amount$
sys_user sys_role sys_menu sys_report sys_printer sys_job sys_plugin sys_locale sys_theme
  sys_sequence sys_dashboard sys_widget sys_filter sys_template: code name type status +
sys_setting sys_user_pref sys_feature: name value type +
sys_audit sys_login_log sys_job_run sys_error sys_mail_queue sys_notice: user>sys_user type
  description status +
sys_user_role: user>sys_user role>sys_role
edi_partner edi_mailbox edi_batch edi_message edi_map edi_reject: party>org_party name type status +
inv_seal inv_note inv_photo inv_flex inv_reefer_alarm inv_weighing inv_document: unit>inv_unit
  name type value status +
vsl_stow_plan vsl_delay vsl_crane_plan vsl_note: visit>vsl_visit name type status +
yd_zone yd_allocation yd_closure yd_plug: block>yd_block name type status +
gate_appointment gate_ban gate_card: party>org_party code type status +
rail_train rail_wagon rail_track: code name type status +
bil_credit_note bil_contract bil_dispute bil_export: party>org_party code amount$ status +
eq_part eq_checklist: machine>eq_machine code name status +
"""
LOOKUPS = {
    "ref_party_role": "Shipping Line, Haulier, Forwarder",
    "ref_hold_type": "Customs, Port Health, Line, Unpaid Charges",
    "ref_damage_type": "Dent, Hole, Door, Floor, Corner Post",
    "ref_move_kind": "Discharge, Load, Rehandle, Receive, Deliver",
    "ref_equip_class": "Quay Crane, Straddle Carrier, Reach Stacker, Empty Handler",
    "ref_charge_code": "Storage, Lift, Reefer Power, Weighing, Inspection",
    "ref_commodity": "Furniture, Frozen Fish, Bananas, Scrap Metal, Whisky, Chemicals, Timber",
    "ref_shift": "Day, Back, Night",
    "ref_currency": "Sterling, Euro",
    "ref_country": "Spain, Norway, Panama, Malta, Liberia",
    "ref_lane": "In 1, In 2, Out 1",
    "ref_grade": "Food, General, Scrap",
}
LINES = "Norvik Line, Azura Shipping, Kestrel Container Line, Baltmar, Oriente Maritima"
HAULIERS = "Dunn Haulage, McAteer Transport, Redway Logistics, J Pike & Sons, Coastline Freight"
SHIPS = "Norvik Star, Azura Dawn, Kestrel Bay, Helga B, Santa Ines, Norvik Fjord, Azura Pearl"
FIRST, LAST = "Craig Donna Piotr Sean Aisha Gary Lee", "Baird Nowak Tolan Reid Okoro"


def add_masters(db: sqlite3.Connection, d: Dice) -> None:
    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            insert(db, table, None, name.replace(" ", "")[:4].upper(), name, None, "A")
    for code, name in [
        ("22G1", "20ft Dry"),
        ("42G1", "40ft Dry"),
        ("45G1", "40ft High Cube"),
        ("45R1", "40ft Reefer"),
        ("22K2", "20ft Tank"),
    ]:
        insert(db, "ref_iso_type", None, code, name, int(name[:2]), int(name[0]) // 2, "R" in code)
    for i, name in enumerate(
        f"{LINES}, {HAULIERS}, Tay Cargo, Brandt Forwarding, TEST CO".split(", ")
    ):
        word = max(name.split()[:2], key=len).lower()
        insert(
            db,
            "org_party",
            None,
            name.replace(" ", "")[:3].upper(),
            name,
            i // 5 + 1,
            d.pick("Glasgow, Leeds, Hull, Hull"),
            f"01632 96{d.randint(1000, 9999)}",
            f"ops{i}@{word}.example",
            d.randint(2, 60) * 2500,
            "STOP" if i in (3, 8) else "A",
            i == 12,
        )
        insert(
            db,
            "org_contact",
            None,
            i + 1,
            " ".join(nth_person("Ines Tom Karl Mei", "Voss Lund Shaw Ruiz Diaz", i)),
            "OPS",
            None,
            None,
            "A",
        )
    for i in range(26):
        insert(
            db,
            "hr_operator",
            None,
            f"OP{i + 101}",
            " ".join(nth_person(FIRST, LAST, i)),
            d.choice([1, 1, 2, 3]),
            day_from(TODAY, -d.randint(400, 6000)),
            day_from(TODAY, d.randint(-120, 600)),
            "A",
        )
    for code, kind in zip("ABCERH", ["GEN", "GEN", "GEN", "EMPTY", "REEFER", "HAZ"], strict=True):
        insert(db, "yd_block", None, code, f"Block {code}", kind, d.randint(20, 50) * 10, "A")
    for i, name in enumerate(SHIPS.split(", ")):
        insert(
            db,
            "vsl_vessel",
            None,
            9400100 + i * 731,
            name,
            i % 5 + 1,
            ["Malta", "Panama", "Norway"][i % 3],
            d.randint(130, 260),
            d.randint(800, 4200),
            d.randint(1999, 2022),
            "A",
        )
    for i in range(14):
        kind = 0 if i < 3 else 1 if i < 10 else 2 + i % 2
        code = f"{['QC', 'SC', 'RS', 'EH'][kind]}{i + 1:02}"
        insert(
            db,
            "eq_machine",
            None,
            code,
            code,
            kind + 1,
            d.pick("Halvar, Torvik, Lindqvist"),
            d.randint(2000, 41000),
            "DOWN" if i in (4, 11) else "AVAILABLE",
        )
    for name in ["admin", "gate1", "planner", "billing"]:
        insert(db, "sys_user", None, name, name, "LOCAL", "A", "2021-02-01 09:00:00", None)
        insert(db, "sys_setting", None, f"{name}.timeout", "30", "int", None, None)


def add_unit(db: sqlite3.Connection, d: Dice, i: int) -> None:
    call = d.randint(1, 60)
    came = call * 7 - 423
    left = came + d.choice([1, 2, 3, 4, 6, 9, 15, 40, 70])
    here = left >= 0 or i % 40 == 0
    iso, empty, line = (
        d.choice([1, 1, 2, 3, 3, 3, 4, 5]),
        d.chance(0.25),
        d.choice([1, 1, 1, 2, 2, 3, 4, 5]),
    )
    block = 4 if empty else {4: 5, 5: 6}.get(iso, d.randint(1, 3))
    goods = None if empty else {4: d.randint(2, 3), 5: 6}.get(iso, d.choice([1, 1, 4, 5, 7]))
    category, arrived = (
        d.pick("IMPRT, IMPRT, IMPRT, EXPRT, EXPRT, TRSHP"),
        d.moment(day_from(TODAY, came)),
    )
    number = (
        f"{['NVK', 'AZR', 'KCL', 'BLT', 'ORM'][line - 1] if i > 1 else 'NVK'}U{4410000 + i * 137}"
    )
    unit = insert(
        db,
        "inv_unit",
        None,
        number,
        iso,
        line,
        block if here else None,
        call,
        category,
        "MTY" if empty else "FCL",
        d.randint(2200, 4400) if empty else d.randint(8000, 31500),
        goods,
        d.pick("3, 8, 6.1") if goods == 6 else None,
        d.pick("Rotterdam, Rotterdam, Bilbao, Oslo, Gdansk") if category != "IMPRT" else None,
        arrived,
        None if here else d.moment(day_from(TODAY, left)),
        "YARD" if here else "DEPARTED",
        None,
    )
    for kind in [1 if category != "EXPRT" else 4] + [3] * d.choice([0, 0, 1, 2]):
        insert(
            db,
            "ops_move",
            None,
            unit,
            kind,
            d.randint(1, 3) if kind == 1 else d.randint(4, 13),
            d.randint(1, 24),
            arrived,
        )
    if not here:
        insert(
            db,
            "ops_move",
            None,
            unit,
            5 if category == "IMPRT" else 2,
            d.randint(1, 13),
            d.randint(1, 24),
            d.moment(day_from(TODAY, left)),
        )
    if category == "EXPRT" or (category == "IMPRT" and not here):
        inward = category == "EXPRT"
        insert(
            db,
            "gate_txn",
            None,
            unit,
            d.choice([6, 6, 6, 7, 7, 8, 9]),
            f"SK{d.randint(18, 25)} {d.pick('HFD, LMO, TRX')}",
            "IN" if inward else "OUT",
            arrived if inward else d.moment(day_from(TODAY, left)),
            int(12 + d.expovariate(0.05)),
            "REJECTED" if d.chance(0.05) else "COMPLETE",
        )
    if d.chance(0.2 if here else 0.06):
        insert(
            db,
            "inv_hold",
            None,
            unit,
            d.choice([1, 1, 1, 2, 3, 4]),
            arrived,
            None if here else d.moment(day_from(TODAY, left)),
            None,
        )
    if d.chance(0.06):
        insert(
            db,
            "inv_damage",
            None,
            unit,
            d.choice([1, 1, 2, 3, 4, 5]),
            d.pick("MINOR, MINOR, MAJOR"),
            arrived,
            d.randint(60, 2400),
            d.pick("OPEN, REPAIRED, REPAIRED"),
        )


def build(db: sqlite3.Connection) -> None:
    d = Dice(811)
    create_tables(db, SCHEMA, ("created", "changed"))
    add_masters(db, d)
    for call in range(1, 65):
        due, past = day_from(TODAY, call * 7 - 423), call <= 60
        insert(
            db,
            "vsl_visit",
            None,
            f"V{2500 + call}",
            d.choice([1, 1, 1, 2, 2, 3, 4, 5, 6]),
            d.pick("North Quay, North Quay, River Berth"),
            f"{due} 12:00:00",
            d.moment(due) if past else None,
            d.moment(day_from(due, 1)) if past else None,
            "SAILED" if past else "EXPECTED",
            None,
        )
    for i in range(1500):
        add_unit(db, d, i)
    for _ in range(110):
        insert(
            db,
            "eq_work_order",
            None,
            d.randint(1, 13),
            d.pick("BREAKDOWN, SERVICE, SERVICE"),
            d.pick("Hydraulics, Spreader, Tyres, Engine"),
            d.moment(day_from(TODAY, -d.randint(1, 420))),
            d.randint(2, 90) / 2,
            d.randint(150, 9000),
            d.pick("OPEN, DONE, DONE, DONE, DONE"),
        )
    for i in range(200):
        day, total = day_from(TODAY, i * 2 - 402), 0
        for charge in d.sample(range(5), d.randint(1, 3)):
            count, rate = d.randint(2, 90), [22, 65, 48, 19, 110][charge]
            total += count * rate
            insert(db, "bil_invoice_item", None, i + 1, charge + 1, count, rate, count * rate)
        paid = d.chance(0.92 if i < 175 else 0.3)
        insert(
            db,
            "bil_invoice",
            None,
            f"INV{7000 + i}",
            d.choice([1, 1, 2, 2, 3, 4, 5, 11]),
            day,
            day_from(day, 30),
            total,
            total * paid,
            "PAID" if paid else "ISSUED",
        )
