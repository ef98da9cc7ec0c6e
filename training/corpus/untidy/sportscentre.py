"""An invented community sports centre's application: memberships, classes, hires and payments."""

import sqlite3
from datetime import date

from invent import Dice, create_tables, day_from, nth_person

TODAY = "2026-06-17"
TABLES = """
core_site: name domain
core_setting: key value
core_migration: app name applied@
core_auditentry: staff>staff_employee action object_repr created@
staff_role: name
staff_employee: name role>staff_role hourly_pay$ first_aid_expires! is_active?
staff_permission: codename
staff_role_permissions: role>staff_role permission>staff_permission
members_member: first_name surname card_no date_of_birth! gender email mobile area joined!
  marketing_opt_in? is_deleted?
members_plan: name monthly_fee$ includes_swim?
members_membership: member>members_member plan>members_plan start_date! end_date! status
  cancel_reason
members_emergencycontact: member>members_member name phone
members_note members_waiver: member>members_member body created@
members_visit: member>members_member checked_in@
venue_space: name capacity# hire_rate$
venue_club: name sport
venue_hire: club>venue_club space>venue_space date! hours# charge$
venue_closure: space>venue_space date! reason
venue_locker: number member>members_member
classes_category: name
classes_classtype: name category>classes_category duration_mins# drop_in_price$
classes_session: classtype>classes_classtype instructor>staff_employee space>venue_space starts@
  places# is_cancelled?
classes_booking: session>classes_session member>members_member status
classes_waitlist: session>classes_session member>members_member position#
billing_payment: member>members_member date! amount$ method purpose status
billing_refund: payment>billing_payment amount$ reason
billing_promocode: code percent_off#
billing_gatewayevent comms_outbox: status payload created@
comms_template: name body
"""
LOOKUPS = {
    "core_site": "Millbank Sports Centre",
    "staff_role": "Instructor, Lifeguard, Receptionist, Manager",
    "classes_category": "Cardio, Mind and Body, Aquatics, Strength",
    "comms_template": "Welcome, Renewal reminder",
}
PLANS = [("Adult", 34, 1), ("Off-Peak", 22, 0), ("Concession", 18, 1), ("Junior", 12, 1)]
SPACES = [("Main Hall", 120, 48), ("Studio", 24, 22), ("Pool", 60, 75), ("Astro Pitch", 30, 40)]
CLUBS = "Millbank Otters/Swimming, Northside Netters/Netball, Rovers Youth/Football"
CLUBS += ", Feathers/Badminton, Canal Street FC/Football, Red Crane/Karate"
# Name, category, minutes, drop-in price, space and weekday.
CLASSES = [
    ("Spin", 1, 45, 7.5, 2, 0),
    ("Yoga", 2, 60, 8, 2, 1),
    ("Aquafit", 3, 40, 6, 3, 2),
    ("Circuits", 4, 50, 6.5, 1, 3),
    ("Pilates", 2, 55, 8.5, 2, 4),
    ("Boxercise", 1, 30, 5, 1, 5),
]
STAFF = "Jess Okoro, Mike Dunn, Leila Shah, Craig Bell, Holly Wynn, Tomasz Bak"
STAFF += ", Sue Ingham, Ray Cole"
FIRST = "Alice Bilal Cara Dean Esme Frank Gita Harry Imogen Joel Kate Leon Mina Neil"
FIRST += " Olive Paul Ruth"
LAST = "Abbott Begum Clegg Dyer Ellis Frost Gupta Hirst Irwin Jones Kemp Lowe Marsh Nolan Owusu"
LAST += " Pratt Reid Stott Tran"


def build(db: sqlite3.Connection) -> None:
    d = Dice(3106, (6, 20))
    create_tables(db, TABLES, ())
    widths: dict[str, int] = {}

    def put(table: str, *row: object) -> int | None:
        if table not in widths:
            widths[table] = len(db.execute(f"PRAGMA table_info({table})").fetchall())
        row = (None, *row, *[None] * (widths[table] - len(row) - 1))
        return db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row).lastrowid

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            put(table, name)
    for plan in PLANS:
        put("members_plan", *plan)
    for space in SPACES:
        put("venue_space", *space)
    for club in CLUBS.split(", "):
        put("venue_club", *club.split("/"))
    for i, name in enumerate(STAFF.split(", ")):
        role, pay = [1, 1, 1, 1, 2, 2, 3, 4][i], d.randrange(50, 100) / 4
        put("staff_employee", name, role, pay, day(-100 + i * 75), 1)
    spans = {}
    for i in range(240):
        first, last = nth_person(FIRST, LAST, i)
        start, plan = -1100 + i * 1098 // 239, d.choice([1, 1, 1, 1, 2, 2, 3, 4])
        born = day(-(d.randint(11, 17) if plan == 4 else d.randint(22, 80)) * 365)
        email = f"{first}.{last}@mail.example".lower() if d.chance(0.9) else None
        area = d.pick("Millbank, Millbank, Millbank, Northside, Northside, Canalside, Highfield")
        who = first, last, f"M{4001 + i}", born, "FM"[i % 17 % 2], email, f"07700 900{i:03}", area
        key = put("members_member", *who, day(start), d.chance(0.6), i % 60 == 50)
        if i % 60 == 50:
            continue
        end = d.randint(start + 60, -1) if i > 5 and start < -90 and d.chance(0.3) else 0
        status = "cancelled" if end else "frozen" if i % 23 == 20 else "active"
        reason = d.pick("Cost, Cost, Moved away, Injury, No time") if end else None
        put("members_membership", key, plan, day(start), day(end) if end else None, status, reason)
        spans[key] = start, end
        if d.chance(0.8):
            contact = f"{d.choice(FIRST.split())} {last}"
            put("members_emergencycontact", key, contact, f"01632 960{i:03}")
        for at in range(start, end, 30):
            if at > -535:
                method = "direct_debit" if i % 5 else d.pick("card, card, cash")
                state, fee = "failed" if d.chance(0.03) else "paid", PLANS[plan - 1][1]
                paid = put("billing_payment", key, day(at), fee, method, "membership", state)
                if state == "paid" and d.chance(0.012):
                    put("billing_refund", paid, fee, d.pick("Charged twice, Pool closure"))
        if d.chance(0.25):
            extra = d.choice([10, 30, 45]), "card", d.pick("personal_training, shop"), "paid"
            put("billing_payment", key, day(d.randint(start, end)), *extra)
        for _ in range(int(d.expovariate(0.06)) if end > -200 else 0):
            put("members_visit", key, d.moment(day(d.randint(max(start, -200), end) - (not end))))
    for kind in CLASSES:
        put("classes_classtype", *kind[:4])
    for at in range(-260, 14):
        weekday = date.fromisoformat(day(at)).weekday()
        current = [key for key, (a, b) in spans.items() if a <= at and (not b or at < b)]
        for n, kind in enumerate(CLASSES, 1):
            if kind[5] == weekday:
                off, places = d.chance(0.05), 12 + n % 3 * 4
                teacher = n % 4 + 1 if d.chance(0.85) else d.randint(1, 4)
                slot = f"{day(at)} {d.pick('09:30, 18:00, 19:15')}:00"
                session = put("classes_session", n, teacher, kind[4], slot, places, off)
                for key in d.sample(current, 0 if off else min(places, d.randint(4, 22 - n))):
                    seen = "no_show" if d.chance(0.12) else "attended"
                    put("classes_booking", session, key, seen if at < 0 else "booked")
        if at < 0 and d.chance(0.7):
            club, hours = d.choice([1, 1, 2, 3, 3, 3, 4, 5]), d.randint(1, 3)
            room = {1: 3, 3: 4, 5: 4}.get(club, 1)
            put("venue_hire", club, room, day(at), hours, hours * SPACES[room - 1][2])
