"""An invented vehicle rental firm, kept as a Laravel application keeps it."""

import sqlite3
from functools import partial

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2026-04-22"
STAMPS = ("created_at", "updated_at")
TABLES = """
migrations: migration batch#
jobs failed_jobs: queue payload attempts# failed_at@
sessions personal_access_tokens password_reset_tokens: user>users token last_activity#
cache settings: key value
roles permissions: name guard_name +
model_has_roles: role>roles model_type model_id#
role_has_permissions: role>roles permission>permissions
activity_log: log_name description subject_type subject_id# properties +
media: model_type model_id# collection_name name mime_type size# +
pages faqs banners email_templates: title slug content status is_active? + deleted_at@
languages countries: name code
translations: translatable_type translatable_id# locale field value
vehicle_statuses reservation_statuses payment_statuses damage_statuses fuel_types transmissions
  payment_methods booking_sources vehicle_makes service_types: name slug color sort_order# +
vehicle_categories: name slug daily_rate$ deposit$ min_driver_age# +
vehicle_models: name vehicle_make>vehicle_makes vehicle_category>vehicle_categories seats# +
branches: name city phone is_airport? settings + deleted_at@
users: name email branch>branches email_verified_at@ remember_token + deleted_at@
customers: first_name last_name email phone country>countries date_of_birth! licence_number
  licence_expires_on! company_name vat_number is_blacklisted? locale preferences notes + deleted_at@
vehicles: plate vin vehicle_model>vehicle_models vehicle_status>vehicle_statuses branch>branches
  fuel_type>fuel_types transmission>transmissions colour year# odometer_km# purchase_price$
  insurance_expires_on! tracker_ref meta + deleted_at@
coupons: code percent_off# + deleted_at@
reservations: reference customer>customers vehicle>vehicles pickup_branch>branches
  return_branch>branches reservation_status>reservation_statuses booking_source>booking_sources
  coupon>coupons created_by>users pickup_at@ return_at@ days# daily_rate$ discount$ total$
  km_driven# flight_number notes + deleted_at@
extras: name price_per_day$ +
extra_reservation: extra>extras reservation>reservations
payments: reservation>reservations payment_method>payment_methods payment_status>payment_statuses
  amount$ paid_at@ + deleted_at@
damages: vehicle>vehicles reservation>reservations damage_status>damage_statuses description
  repair_cost$ + deleted_at@
services: vehicle>vehicles service_type>service_types garage cost$ serviced_on! +
reviews: reservation>reservations rating# comment +
"""
LISTS = {
    "vehicle_statuses": "Available, On Hire, In Workshop, Sold",
    "reservation_statuses": "Confirmed, In Progress, Completed, Cancelled, No Show",
    "payment_statuses": "Paid, Pending, Refunded",
    "damage_statuses": "Reported, In Workshop, Completed",
    "fuel_types": "Petrol, Diesel, Hybrid",
    "transmissions": "Manual, Automatic",
    "payment_methods": "Card, Cash, PayPal",
    "booking_sources": "Website, Walk-in, Phone, Broker",
    "vehicle_makes": "Renault, Toyota, Ford, BMW",
    "service_types": "Oil Change, Tyres, Brakes, Inspection",
    "countries": "Portugal, Spain, Germany, France, United Kingdom",
    "languages": "English, Portuguese",
    "roles": "admin, manager, counter",
}
CATEGORIES = [
    ("Economy", "Económico", 29),
    ("Compact", "Compacto", 41),
    ("SUV", "Jipe", 64),
    ("Van", "Carrinha", 78),
    ("Premium", "Luxo", 115),
]
MODELS = [
    ("Clio", 1, 1, 5),
    ("Yaris", 2, 1, 4),
    ("Focus", 3, 2, 5),
    ("Corolla", 2, 2, 5),
    ("RAV4", 2, 3, 5),
    ("Transit", 3, 4, 3),
    ("Trafic", 1, 4, 9),
    ("520", 4, 5, 5),
]
FIRST = "Rui Marta Lukas Chloe Javier Ines Graham Sabine Nuno Elodie Pilar Oliver Greta"
LAST = "Teixeira Vogel Ashby Roux Navarro Pires Keller Doyle Serrano Blanc Matos Webb Faria Lang"


def build(db: sqlite3.Connection) -> None:
    d, put, day = Dice(413), partial(add_stamped, db, STAMPS), partial(day_from, TODAY)
    n = d.randint

    def gone(share: float) -> str | None:
        return d.moment(day(-1)) if d.chance(share) else None

    create_tables(db, TABLES, STAMPS)
    for table, names in LISTS.items():
        for name in names.split(", "):
            put(table, name=name)
    put("settings", key="billing", value='{"currency": "EUR", "vat": 23}')
    for i, (name, portuguese, rate) in enumerate(CATEGORIES, 1):
        put(
            "vehicle_categories", name=name, daily_rate=rate, deposit=150 * i, min_driver_age=20 + i
        )
        put(
            "translations",
            translatable_type="App\\Models\\VehicleCategory",
            translatable_id=i,
            locale="pt",
            field="name",
            value=portuguese,
        )
    for name, make, category, seats in MODELS:
        put(
            "vehicle_models",
            name=name,
            vehicle_make_id=make,
            vehicle_category_id=category,
            seats=seats,
        )
    for name in ("Lisbon Airport", "Lisbon Centre", "Porto Airport", "Faro Airport", "Coimbra"):
        put(
            "branches",
            name=name,
            city=name.split()[0],
            phone=f"+351 21{n(1000000, 9999999)}",
            is_airport="Airport" in name,
            settings=f'{{"opens": "0{n(6, 9)}:00"}}',
        )
    for i in range(10):
        name = nth_person(FIRST, LAST, 170 + i)
        put(
            "users",
            name=" ".join(name),
            email=f"{name[0].lower()}@hire.example",
            branch_id=i % 5 + 1,
        )
        put("model_has_roles", role_id=n(1, 3), model_type="App\\Models\\User", model_id=i + 1)
    for name, price in [("Child Seat", 6), ("GPS", 5), ("Extra Driver", 8), ("Full Cover", 17)]:
        put("extras", name=name, price_per_day=price)
    for code, percent in [("WELCOME10", 10), ("SUMMER15", 15), ("STAFF30", 30)]:
        put("coupons", code=code, percent_off=percent)
    for i in range(160):
        first, last = nth_person(FIRST, LAST, i)
        put(
            "customers",
            first_name=first,
            last_name=last,
            email=f"{first}.{last}@mail.example".lower(),
            phone=f"9{n(10000000, 69999999)}",
            country_id=n(1, 5),
            date_of_birth=day(-n(8000, 26000)),
            licence_number=f"L-{n(100000, 999999)}",
            licence_expires_on=day(n(-150, 3000)),
            is_blacklisted=d.chance(0.04),
            locale=d.pick("en, pt"),
            preferences="{}",
            deleted_at=gone(0.8 * (i > 152)),
        )
    key = 0
    for v in range(1, 49):
        model, home, status = v % 8, n(1, 5), 3 if v % 11 == 0 else 4 if v % 17 == 0 else 1
        offset, end = -n(440, 480), -n(40, 100) if status > 1 else 40
        while v < 44 and offset < end:
            key, days, rate = key + 1, n(1, 14), CATEGORIES[MODELS[model][2] - 1][2] + n(-4, 12)
            state = (
                1 if offset >= 0 else 2 if offset + days >= 0 else d.choice([3] * 14 + [4, 4, 5])
            )
            status, coupon = 2 if state == 2 else status, d.choice([None] * 9 + [1, 1, 2])
            discount = round(rate * days * {None: 0, 1: 0.1, 2: 0.15}[coupon], 2)
            total, start, back = (
                round(rate * days - discount, 2),
                d.moment(day(offset)),
                d.moment(day(offset + days)),
            )
            put(
                "reservations",
                reference=f"R-{1000 + key}",
                customer_id=n(1, 148),
                vehicle_id=v,
                pickup_branch_id=home,
                return_branch_id=home if d.chance(0.85) else n(1, 5),
                reservation_status_id=state,
                booking_source_id=min(n(1, 4), n(1, 5)),
                coupon_id=coupon,
                created_by_id=n(1, 10),
                pickup_at=start,
                return_at=back,
                days=days,
                daily_rate=rate,
                discount=discount,
                total=total,
                km_driven=days * n(30, 220) if state == 3 else None,
                created_at=d.moment(day(min(offset, 0) - n(1, 40))),
                deleted_at=gone(0.03 * (state > 2)),
            )
            for extra in d.sample(range(1, 5), d.choice([0, 0, 1, 2])):
                put("extra_reservation", extra_id=extra, reservation_id=key)
            if state < 5:
                put(
                    "payments",
                    reservation_id=key,
                    payment_method_id=n(1, 3),
                    amount=total,
                    payment_status_id={1: 2, 4: 3}.get(state, 1),
                    paid_at=None if state == 1 else start,
                )
            if state == 3 and d.chance(0.08):
                put(
                    "damages",
                    vehicle_id=v,
                    reservation_id=key,
                    damage_status_id=n(1, 3),
                    description=d.pick(
                        "Scratched bumper, Cracked windscreen, Dented door, Kerbed wheel"
                    ),
                    repair_cost=n(60, 1400),
                    created_at=back,
                )
            if state == 3 and d.chance(0.35):
                put("reviews", reservation_id=key, rating=max(n(1, 5), n(1, 5)), created_at=back)
            offset += days + n(1, 28)
        put(
            "vehicles",
            plate=f"A{chr(65 + v % 20)}-{10 + v}-TX",
            vin=f"VF1{n(10**13, 10**14 - 1)}",
            vehicle_model_id=model + 1,
            vehicle_status_id=status,
            branch_id=home,
            fuel_type_id=n(1, 3),
            transmission_id=n(1, 2),
            colour=d.pick("White, Black, Grey, Red"),
            year=n(2019, 2024),
            odometer_km=n(30000, 160000),
            purchase_price=n(140, 220) * 100 + model * 4000,
            insurance_expires_on=day(n(2, 300)),
            meta="{}",
            deleted_at=gone(v > 45),
        )
        for _ in range(n(0, 5) if v < 46 else 0):
            put(
                "services",
                vehicle_id=v,
                service_type_id=n(1, 4),
                cost=n(45, 620),
                garage=d.pick("Auto Ribeiro, Garagem Central, PneuSul"),
                serviced_on=day(-n(1, 470)),
            )
