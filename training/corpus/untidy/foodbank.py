"""An invented food bank's application: referrals, parcels, stock, gifts and volunteers."""

import sqlite3
from functools import partial

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2026-03-11"
STAMPS = ("date_added", "date_changed")
TABLES = """
core_centre: name address open_day has_freezer? is_active?
core_ward core_dietaryneed referrals_crisisreason stock_category people_role: name display_order#
core_setting: key value
core_smstemplate: name body +
core_smslog: household>clients_household status sent_at@
core_changelog: account>access_account model_name object_pk# action +
core_importjob: filename status +
clients_household: case_no contact_name phone ward>core_ward num_adults# num_children# housing
  registered_on! is_deleted? +
clients_household_dietary_needs: household>clients_household dietaryneed>core_dietaryneed
clients_casenote: household>clients_household text +
clients_consent: household>clients_household purpose granted? +
referrals_agency: name sector contact_email is_approved? +
referrals_voucher: code household>clients_household agency>referrals_agency
  reason>referrals_crisisreason issued_on! status +
distribution_parcel: voucher>referrals_voucher household>clients_household centre>core_centre
  packed_by>people_volunteer handed_out_on! size weight_kg$ people_fed# is_delivery?
distribution_route: name centre>core_centre
stock_item: name category>stock_category unit_weight_kg$ units_in_stock# min_level# is_chilled?
stock_intake: donor>giving_donor item>stock_item centre>core_centre received_on! weight_kg$
stock_wastage: item>stock_item centre>core_centre logged_on! weight_kg$ reason
stock_stocktake: centre>core_centre taken_on! notes
giving_donor: display_name donor_type email gift_aid_declared? +
giving_appeal: title target_amount$ starts_on! ends_on!
giving_gift: donor>giving_donor appeal>giving_appeal amount$ given_on! channel
giving_grant: funder purpose amount_requested$ amount_awarded$ status applied_on!
people_volunteer: full_name phone role>people_role home_centre>core_centre joined_on!
  dbs_expires_on! is_active? +
people_shift: volunteer>people_volunteer centre>core_centre shift_date! hours$ no_show?
people_course: title valid_months#
people_trainingrecord: volunteer>people_volunteer course>people_course passed_on!
access_account: username is_admin? last_seen@
access_team: name
access_account_teams: account>access_account team>access_team
"""
LOOKUPS = {
    "core_ward": "Eastfield, Dockside, Marsh Green, Northgate, Holme, Kingsway",
    "core_dietaryneed": "Vegetarian, Halal, Gluten free, Diabetic",
    "referrals_crisisreason": "Low income, Benefit delay, Debt, Sickness, Homelessness",
    "stock_category": "Tins, Dry goods, Dairy, Toiletries, Baby",
    "people_role": "Packer, Driver, Greeter, Team leader",
    "access_team": "Office, Warehouse",
}
CENTRES = [
    ("St Luke's", "Monday"),
    ("Quay Hall", "Tuesday"),
    ("The Hub", "Thursday"),
    ("Bethel", "Friday"),
]
AGENCIES = [
    ("Advice Point", "Charity"),
    ("Jobcentre", "Government"),
    ("Harbour Surgery", "Health"),
    ("Elmtree Primary", "School"),
    ("Haven Housing", "Housing"),
    ("Family First", "Charity"),
    ("Westway College", "School"),
]
ITEMS = {
    "Baked beans": 1,
    "Soup": 1,
    "Tuna": 1,
    "Tinned fruit": 1,
    "Pasta": 2,
    "Rice": 2,
    "Cereal": 2,
    "Tea bags": 2,
    "UHT milk": 3,
    "Cheese": 3,
    "Yoghurt": 3,
    "Shampoo": 4,
    "Toothpaste": 4,
    "Nappies": 5,
    "Formula": 5,
}
FIRMS = {
    "Freshway": "supermarket",
    "Pricewise": "supermarket",
    "Corner Larder": "supermarket",
    "Trinity Church": "church",
    "Tolson Engineering": "business",
    "Grange Academy": "school",
}
FIRST = (
    "Aisha Brian Carla Darren Eva Femi Gemma Hassan Iris Jamie Kelly Luis Maya Nigel Orla Piotr"
    " Rosa Sean Tina Umar Val Wayne Zoe"
)
LAST = (
    "Abbott Baines Chowdhury Dale Evans Frost Gray Hussain Ince Jones Kerr Lowe Marsh Novak "
    "Okoro Patel Reid Stone Todd"
)


def add_reference_data(db: sqlite3.Connection, dice: Dice) -> None:
    add = partial(add_stamped, db, STAMPS)
    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            add(table, name=name)
    for n, (name, weekday) in enumerate(CENTRES):
        add(
            "core_centre",
            name=name,
            address=f"{7 + n * 12} {LAST.split()[n]} Road",
            open_day=weekday,
            has_freezer=n % 2 == 0,
            is_active=True,
        )
    for n, (name, sector) in enumerate(AGENCIES):
        add(
            "referrals_agency",
            name=name,
            sector=sector,
            contact_email=f"{name.split()[0].lower()}@example.org",
            is_approved=n < 6,
        )
    for name, category in ITEMS.items():
        add(
            "stock_item",
            name=name,
            category_id=category,
            unit_weight_kg=dice.choice([0.2, 0.4, 0.5, 1]),
            units_in_stock=dice.randint(10, 600),
            min_level=dice.choice([100, 150, 250]),
            is_chilled=name in ("Cheese", "Yoghurt"),
        )
    for title in ("Food Hygiene", "Safeguarding", "Manual Handling"):
        add("people_course", title=title, valid_months=36)
    add("core_setting", key="voucher_valid_days", value="14")
    add("access_account", username="office", is_admin=True)


def add_clients(db: sqlite3.Connection, dice: Dice) -> None:
    add = partial(add_stamped, db, STAMPS)
    voucher = 0
    for n in range(1, 421):
        since, adults, children = (
            -dice.randint(1, 800),
            dice.choice([1, 1, 2, 2, 3]),
            dice.choice([0, 0, 0, 1, 2, 2, 3, 5]),
        )
        add(
            "clients_household",
            case_no=f"H{2000 + n}",
            contact_name=" ".join(nth_person(FIRST, LAST, n)),
            phone=f"07700 900{n:03}" if n % 9 else None,
            ward_id=int(dice.triangular(1, 7, 1)),
            num_adults=adults,
            num_children=children,
            housing=dice.pick(
                "social rent, social rent, private rent, private rent, temporary, owner"
            ),
            registered_on=day_from(TODAY, since),
            is_deleted=n % 70 == 0,
            date_added=dice.moment(day_from(TODAY, since)),
        )
        if n % 70 == 0:
            continue
        if dice.chance(0.25):
            add(
                "clients_household_dietary_needs",
                household_id=n,
                dietaryneed_id=dice.choice([1, 1, 2, 2, 3, 4]),
            )
        for _ in range(dice.choice([1, 1, 2, 3, 4, 7, 12])):
            voucher += 1
            day = dice.randint(since, -1)
            status = "issued" if day > -4 else "redeemed" if dice.chance(0.88) else "expired"
            add(
                "referrals_voucher",
                code=f"V{10000 + voucher}",
                household_id=n,
                agency_id=int(dice.triangular(1, 7, 1)),
                reason_id=dice.choice([1, 1, 1, 2, 2, 3, 4, 5]),
                issued_on=day_from(TODAY, day),
                status=status,
                date_added=dice.moment(day_from(TODAY, day)),
            )
            if status == "redeemed":
                people = adults + children
                add(
                    "distribution_parcel",
                    voucher_id=voucher,
                    household_id=n,
                    centre_id=dice.choice([1, 1, 1, 2, 2, 3, 4]),
                    packed_by_id=int(dice.triangular(1, 40, 1)),
                    handed_out_on=day_from(TODAY, day + dice.randint(0, 3)),
                    size="single" if people == 1 else "couple" if people == 2 else "family",
                    weight_kg=round(6 + people * dice.uniform(2.5, 4), 1),
                    people_fed=people,
                    is_delivery=dice.chance(0.18),
                )


def add_supporters(db: sqlite3.Connection, dice: Dice) -> None:
    add = partial(add_stamped, db, STAMPS)
    for n in range(45):
        add(
            "people_volunteer",
            full_name=" ".join(
                nth_person(
                    "Ann Bob Celia Doug Edith Frank Gwen Hugh",
                    "Archer Bell Cope Drew East Ford Gale Hope Irwin",
                    n,
                )
            ),
            phone=f"07700 9008{n:02}",
            role_id=dice.choice([1, 1, 1, 2, 3, 4]),
            home_centre_id=dice.randint(1, 4),
            joined_on=day_from(TODAY, -dice.randint(810, 3000)),
            dbs_expires_on=day_from(TODAY, dice.randint(-120, 900)),
            is_active=n % 8 != 7,
        )
        for course in dice.sample([1, 2, 3], dice.randint(1, 3)):
            add(
                "people_trainingrecord",
                volunteer_id=n + 1,
                course_id=course,
                passed_on=day_from(TODAY, -dice.randint(5, 800)),
            )
    for name, kind in FIRMS.items():
        add("giving_donor", display_name=name, donor_type=kind)
    for n in range(60):
        first, last = nth_person(
            "Alec Bryony Clive Dinah Euan Fay Giles",
            "Wren Yates Voss Unwin Tate Sayer Rook Quill Penn",
            n,
        )
        add(
            "giving_donor",
            display_name=f"{first} {last}",
            donor_type="individual",
            email=f"{first}.{last}@example.com".lower(),
            gift_aid_declared=dice.chance(0.6),
        )
    appeals = [
        ("Winter Warmth", 6000, "2024-11-01", "2025-01-31"),
        ("Holiday Hunger", 1500, "2025-06-15", "2025-08-31"),
        ("New Van", 15000, "2025-10-01", "2026-04-30"),
    ]
    for title, target, start, end in appeals:
        add("giving_appeal", title=title, target_amount=target, starts_on=start, ends_on=end)
    for n in range(1100):
        day = day_from(TODAY, (n - 1100) * 8 // 11)
        add(
            "stock_intake",
            donor_id=dice.choice([1, 1, 1, 2, 2, 3, 4, 5, 6]),
            item_id=int(dice.triangular(1, 16, 1)),
            centre_id=dice.randint(1, 4),
            received_on=day,
            weight_kg=round(dice.uniform(3, 48), 1),
        )
        add(
            "people_shift",
            volunteer_id=int(dice.triangular(1, 44, 1)),
            centre_id=dice.randint(1, 4),
            shift_date=day,
            hours=0 if n % 23 == 0 else dice.choice([2, 3, 3.5, 4]),
            no_show=n % 23 == 0,
        )
        if n % 2:
            running = [i for i, appeal in enumerate(appeals, 1) if appeal[2] <= day <= appeal[3]]
            add(
                "giving_gift",
                donor_id=dice.randint(4, 62),
                appeal_id=running[0] if running else None,
                amount=dice.choice([5, 10, 10, 20, 25, 50, 100, 400]),
                given_on=day,
                channel=dice.pick("online, online, standing order, cash, cheque"),
            )
        if n % 9 == 0:
            add(
                "stock_wastage",
                item_id=dice.randint(1, 15),
                centre_id=dice.randint(1, 4),
                logged_on=day,
                weight_kg=round(dice.uniform(0.5, 9), 1),
                reason=dice.pick("out of date, out of date, damaged, opened"),
            )
    for n, funder in enumerate(
        [
            "Borough Council",
            "Lacey Trust",
            "Port Foundation",
            "Rotary",
            "Mercer Fund",
            "Coastal Fund",
        ]
    ):
        status = ["awarded", "declined", "awarded", "awarded", "pending", "pending"][n]
        asked = dice.randint(4, 40) * 500
        add(
            "giving_grant",
            funder=funder,
            purpose=dice.pick("Rent, Food, Salaries"),
            amount_requested=asked,
            amount_awarded=asked * 0.8 if status == "awarded" else None,
            status=status,
            applied_on=day_from(TODAY, n * 110 - 600),
        )


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4106, (9, 16))
    create_tables(db, TABLES, STAMPS)
    add_reference_data(db, dice)
    add_clients(db, dice)
    add_supporters(db, dice)
