"""An invented makerspace's members and machine bookings, kept as a Rails application keeps them."""

import sqlite3
from functools import partial

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2024-11-13"
STAMPS = ("created_at", "updated_at")
TABLES = """
schema_migrations: version
ar_internal_metadata settings feature_flags: key value +
active_storage_blobs: key filename content_type byte_size# created_at@
active_storage_attachments: name record_type record_id# blob>active_storage_blobs created_at@
action_text_rich_texts: name body record_type record_id# +
delayed_jobs: priority# attempts# handler run_at@ failed_at@ queue +
versions: item_type item_id# event whodunnit created_at@
friendly_id_slugs: slug sluggable_type sluggable_id#
roles tags: name +
users_roles: user>users role>roles
taggings: tag>tags taggable_type taggable_id#
sessions api_tokens: user>users token expires_at@ +
notifications: recipient_type recipient_id# type read_at@ +
pages announcements email_templates polls projects: title body status user>users published_at@ +
coupons gift_cards: name code amount_cents# expires_at@ +
comments: commentable_type commentable_id# user>users body +
users: first_name last_name email phone city postcode born_on! pronouns bio fob_number
  emergency_contact_name referral_source sign_in_count# last_sign_in_at@ confirmed_at@
  waiver_signed_at@ suspended_at@ newsletter? bookings_count# stripe_customer_ref +
plans: name price_cents# interval description subscriptions_count# archived_at@ +
subscriptions: user>users plan>plans started_at@ canceled_at@ cancellation_reason +
areas: name slug floor# capacity# machines_count# +
machines: name slug area>areas manufacturer model serial_number description hourly_rate_cents#
  purchase_price_cents# purchased_on! requires_induction? out_of_order_at@ retired_at@
  bookings_count# position# +
bookings: user>users machine>machines starts_at@ ends_at@ duration_minutes# price_cents#
  checked_in_at@ canceled_at@ no_show_at@ notes lock_version# +
inductions: user>users machine>machines trainer>users passed_at@ revoked_at@ +
workshops: title area>areas instructor>users starts_at@ capacity# price_cents#
  registrations_count# description +
registrations: workshop>workshops user>users attended_at@ +
payments: user>users payable_type payable_id# amount_cents# currency payment_method paid_at@
  failed_at@ refunded_at@ +
faults: machine>machines reporter>users summary severity repair_cost_cents# resolved_at@ +
materials: name unit unit_price_cents# stock_quantity# reorder_level# area>areas +
lockers: number size user>users +
waitlist_entries: user>users waitable_type waitable_id# +
"""
FIRST = "Nora Idris Beth Mateo Suki Owen Farah Jonas Tess Ravi Carla Wendell Imogen"
LAST = "Pike Okafor Lindqvist Marsh Duarte Hale Kowal Abbasi Trent Moreau Yoon"
MACHINES = [
    ("Big Laser", 1, "Trotec", 1200),
    ("Little Laser", 1, "Epilog", 800),
    ("Resin Printer", 1, "Formlabs", 400),
    ("Vinyl Cutter", 1, "Roland", 200),
    ("CNC Router", 2, "Axiom", 1500),
    ("Table Saw", 2, "SawStop", 300),
    ("Wood Lathe", 2, "Jet", 350),
    ("TIG Welder", 3, "Miller", 900),
    ("Mill", 3, "Jet", 1000),
    ("Embroidery Machine", 4, "Brother", 450),
    ("Kiln", 5, "Skutt", 600),
    ("Loom", 4, "Ashford", 100),
]


def build(db: sqlite3.Connection) -> None:
    d, put, day = Dice(412, (9, 18)), partial(add_stamped, db, STAMPS), partial(day_from, TODAY)
    n = d.randint

    def at(offset: int, share: float = 1) -> str | None:
        return d.moment(day(offset)) if d.chance(share) else None

    def pay(user: int, kind: str, key: int, cents: int, offset: int) -> None:
        paid = at(offset, 0.95)
        put(
            "payments",
            user_id=user,
            payable_type=kind,
            payable_id=key,
            amount_cents=cents,
            currency="usd",
            payment_method=d.pick("card, card, cash, bank_transfer"),
            paid_at=paid,
            failed_at=None if paid else at(offset),
            refunded_at=at(offset + 1, 0.03) if paid else None,
            created_at=paid or at(offset),
        )

    create_tables(db, TABLES, STAMPS)
    for name in ("admin", "trainer", "keyholder"):
        put("roles", name=name)
    for key, value in [("currency", "usd"), ("max_booking_minutes", "240"), ("city", "Portland")]:
        put("settings", key=key, value=value)
    for i, name in enumerate(["Digital Fab", "Woodshop", "Metal Shop", "Textiles", "Ceramics"]):
        put("areas", name=name, floor=i % 2 + 1, capacity=n(4, 18))
    plans = [("Student", 2500), ("Weekender", 4000), ("Standard", 6500), ("Pro", 12000)]
    for name, cents in plans:
        put("plans", name=name, price_cents=cents, interval="month")
    for i, (name, area, maker, rate) in enumerate(MACHINES):
        put(
            "machines",
            name=name,
            area_id=area,
            manufacturer=maker,
            hourly_rate_cents=rate,
            serial_number=f"SN{n(10000, 99999)}",
            purchase_price_cents=rate * n(5, 14) * 100,
            purchased_on=day(-n(700, 2400)),
            requires_induction=rate > 250,
            position=i,
            out_of_order_at=at(-1) if i in (2, 7) else None,
        )
    for i in range(1, 121):
        first, last = nth_person(FIRST, LAST, i)
        joined, plan = -660 + i * 5, n(1, 4)
        left = n(joined + 20, -1) if d.chance(0.25) else 0
        put(
            "users",
            first_name=first,
            last_name=last,
            email=f"{first}{last}@mail.example".lower(),
            phone=f"503-555-{100 + i:04}",
            city=d.pick("Portland, Portland, Beaverton, Gresham"),
            born_on=day(-n(6800, 25000)),
            fob_number=str(7000 + i),
            sign_in_count=n(1, 300),
            referral_source=d.pick("friend, instagram, open_day, search"),
            confirmed_at=at(joined),
            last_sign_in_at=at(-n(1, 50)),
            waiver_signed_at=at(joined, 0.92),
            suspended_at=at(-n(1, 9), 0.04),
            newsletter=d.chance(0.6),
            created_at=at(joined),
        )
        put(
            "subscriptions",
            user_id=i,
            plan_id=plan,
            started_at=at(joined),
            created_at=at(joined),
            canceled_at=at(left) if left else None,
            cancellation_reason=d.pick("moved_away, too_expensive, no_time") if left else None,
        )
        for offset in range(joined, left - 1, 30):
            pay(i, "Subscription", i, plans[plan - 1][1], offset)
        for machine in d.sample(range(1, 12), n(0, 4)):
            put(
                "inductions",
                user_id=i,
                machine_id=machine,
                trainer_id=n(1, 4),
                passed_at=at(joined + n(1, 40)),
            )
        if i < 10:
            put("users_roles", user_id=i, role_id=2 if i < 5 else 1 if i < 7 else 3)
        if i <= 30:
            put(
                "lockers",
                number=f"L{i}",
                size=d.pick("small, large"),
                user_id=i * 3 if i % 4 else None,
            )
    for i in range(1, 1001):
        user, machine, hours, hour = n(1, 110), min(n(1, 11), n(1, 14)), n(1, 4), n(9, 17)
        offset, fate = n(-660 + user * 5, 14), d.random()
        start, cents = f"{day(offset)} {hour:02}:00:00", hours * MACHINES[machine - 1][3]
        put(
            "bookings",
            user_id=user,
            machine_id=machine,
            starts_at=start,
            ends_at=f"{day(offset)} {hour + hours}:00:00",
            duration_minutes=hours * 60,
            price_cents=cents,
            canceled_at=at(min(offset, 0) - 1) if fate < 0.1 else None,
            no_show_at=start if fate > 0.93 and offset < 0 else None,
            checked_in_at=start if 0.1 <= fate <= 0.93 and offset < 0 else None,
            created_at=at(min(offset, 0) - n(2, 9)),
        )
        if fate >= 0.1 and offset < 0:
            pay(user, "Booking", i, cents, offset)
    for i in range(1, 21):
        title = " ".join(
            nth_person(
                "Beginner Advanced Weekend Evening", "Welding Pottery Joinery Sewing Soldering", i
            )
        )
        offset, cents, size = i * 16 - 260, 500 * n(4, 18), d.choice([6, 8, 10])
        put(
            "workshops",
            title=title,
            area_id=[3, 5, 2, 4, 1][i % 5],
            instructor_id=n(1, 4),
            starts_at=at(offset),
            capacity=size,
            price_cents=cents,
        )
        for user in d.sample(range(5, 75), min(size, n(3, 11))):
            put(
                "registrations",
                workshop_id=i,
                user_id=user,
                attended_at=at(offset, 0.85 * (offset < 0)),
                created_at=at(min(offset, 0) - 9),
            )
            pay(user, "Workshop", i, cents, min(offset, 0) - 9)
    for i in range(60):
        offset, fixed = i * 9 - 550, i < 48 or i % 3 == 0
        put(
            "faults",
            machine_id=n(1, 9),
            reporter_id=n(1, 22),
            severity=d.pick("minor, minor, major, unsafe"),
            summary=d.pick("Will not start, Loud rattle, Guard loose, Overheats"),
            repair_cost_cents=n(10, 400) * 100 if fixed else None,
            resolved_at=at(offset + n(1, 18)) if fixed else None,
            created_at=at(offset),
        )
    for name, unit, area in [
        ("Birch plywood", "sheet", 2),
        ("Clear acrylic", "sheet", 1),
        ("Resin", "bottle", 1),
        ("Stoneware clay", "bag", 5),
        ("Steel tube", "length", 3),
        ("Canvas", "yard", 4),
    ]:
        put(
            "materials",
            name=name,
            unit=unit,
            area_id=area,
            unit_price_cents=n(8, 90) * 50,
            stock_quantity=len(name) * 2,
            reorder_level=20,
        )
    for parent, child in [
        ("users", "bookings"),
        ("machines", "bookings"),
        ("areas", "machines"),
        ("plans", "subscriptions"),
        ("workshops", "registrations"),
    ]:
        count = f"SELECT COUNT(*) FROM {child} WHERE {parent[:-1]}_id = {parent}.id"
        db.execute(f"UPDATE {parent} SET {child}_count = ({count})")
