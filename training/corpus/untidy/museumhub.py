"""An invented museum's web application: its collection, loans and exhibitions."""

import sqlite3

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2026-05-13"
STAMPS = ("inserted_at", "updated_at")
TABLES = """
departments object_types materials acquisition_methods tags roles: name slug +
locations: name code kind climate_controlled? +
users: full_name email job_title department>departments active? hashed_password +
makers: display_name nationality birth_year# death_year# +
donors: name town anonymous? +
institutions: name city country +
collection_objects: accession_no title maker>makers department>departments
  object_type>object_types location>locations acquisition_method>acquisition_methods
  donor>donors year_made# acquired_on! purchase_price$ insured_value$ height_cm$ weight_kg$
  condition published? deleted_at@ +
object_materials: object>collection_objects material>materials
exhibitions: title curator>users gallery>locations opens_on! closes_on! budget$ state +
exhibition_objects: exhibition>exhibitions object>collection_objects position#
exhibition_attendances: exhibition>exhibitions counted_on! visitors# ticket_income$
loans: reference direction institution>institutions registrar>users starts_on! due_on!
  returned_on! status fee$ +
loan_items: loan>loans object>collection_objects
treatments: object>collection_objects conservator>users kind completed_on! hours$ cost$ +
media_assets: object>collection_objects file_name content_type byte_size# +
object_tags: object>collection_objects tag>tags
user_roles: user>users role>roles
audit_events: user>users action entity_type +
user_tokens: user>users token context +
saved_searches export_jobs: user>users name status +
settings feature_toggles: name value +
label_templates cms_pages: title body +
background_jobs: queue state attempts# +
schema_versions: version
"""
LOOKUPS = {
    "departments": "Fine Art, Decorative Arts, Archaeology, Social History",
    "object_types": "Painting, Print, Vase, Clock, Coin, Brooch, Banner, Toy",
    "materials": "Silver, Bronze, Oak, Paper, Canvas, Porcelain, Silk",
    "acquisition_methods": "Gift, Purchase, Bequest, Excavation",
    "tags": "highlight, schools, fragile",
    "roles": "admin, editor, viewer",
    "settings": "site_name, default_currency",
}
ROOMS = "Long Gallery, East Wing, Garden Room, Basement Store, Offsite Store"
BORROWERS = """Harwick Gallery,Leeds,UK;Musee Valmont,Lyon,France;Kunsthaus Erlen,Bremen,Germany
Tolland Institute,Boston,USA;Castle Brae Museum,Perth,UK;Maison Aubrac,Nantes,France"""
SHOWS = "Salt and Sail, Buried Kingdoms, Keeping Time, Northern Light, Made for Play"
SHOWS += ", Threads of Protest, River Stories, Small Wonders, After Dark, Fired Earth"
FIRST = "Edith Tomas Priya Gareth Ingrid Lucien Maud"
LAST = "Varley Okafor Lindqvist Pryce Delorme Ashby Renner Coyle Stroud Hale Marsh"
MOODS = "Winter Golden Harbour Blue Royal Orchard Midnight Pilgrim Abbey Meadow Crimson"
MOTIFS = "Heron Rose Lion Star Hare Crown Willow Swan Stag Fern Moon Anchor Thistle"


def build(db: sqlite3.Connection) -> None:
    d = Dice(4101)
    create_tables(db, TABLES, STAMPS)

    def add(table: str, **row: object) -> None:
        add_stamped(db, STAMPS, table, **row)

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    for table, names in LOOKUPS.items():
        for name in names.split(", "):
            add(table, name=name)
    for i, room in enumerate(ROOMS.split(", ")):
        kind = "gallery" if i < 3 else "store"
        add("locations", name=room, code=f"L{i + 1}", kind=kind, climate_controlled=i in (0, 3))
    for place in BORROWERS.replace("\n", ";").split(";"):
        name, city, country = place.split(",")
        add("institutions", name=name, city=city, country=country)
    for i in range(60):
        first, last = nth_person(FIRST, LAST, i)
        name = f"{first} {last}"
        if i < 7:
            job = (["Curator"] * 3 + ["Registrar"] * 2 + ["Conservator"] * 2)[i]
            email = f"{first.lower()}@museum.example"
            add(
                "users",
                full_name=name,
                email=email,
                job_title=job,
                department_id=i % 4 + 1,
                active=1,
            )
            add("user_roles", user_id=i + 1, role_id=d.randint(1, 3))
        elif i < 40:
            born = d.randint(1740, 1860)
            nation = d.pick("British, British, British, French, Dutch, Swedish")
            add(
                "makers",
                display_name=name,
                nationality=nation,
                birth_year=born,
                death_year=born + d.randint(45, 90),
            )
        else:
            add("donors", name=name, town=d.pick("Whitby, York, Hull"), anonymous=d.chance(0.1))
    types = LOOKUPS["object_types"].split(", ")
    for i in range(1, 701):
        kind_no = d.choice([0, 0, 1, 1, 1, 2, 3, 4, 4, 5, 6, 7])
        ancient = kind_no in (4, 5)
        method = 4 if ancient and d.chance(0.6) else d.choice([1, 1, 1, 2, 2, 3])
        acquired = day(-int(d.expovariate(1 / 3500)) - 1)
        value = round(d.lognormvariate(8.2, 1.4), -1)
        title = " ".join(nth_person(MOODS, MOTIFS, i))
        add(
            "collection_objects",
            accession_no=f"HM{1000 + i}",
            title=f"{title} {['Study', 'Piece', 'Emblem', 'Motif', 'Design'][i // 143]}"
            if kind_no < 2
            else f"{title} {types[kind_no]} {i // 143 + 1}",
            maker_id=None if ancient else min(d.randint(1, 33), d.randint(1, 33)),
            department_id=kind_no // 2 + 1,
            object_type_id=kind_no + 1,
            location_id=d.choice([1, 2, 3, 4, 4, 4, 5, 5]),
            acquisition_method_id=method,
            donor_id=min(d.randint(1, 20), d.randint(1, 20)) if method in (1, 3) else None,
            year_made=d.randint(200, 1500) if ancient else d.randint(1780, 1920),
            acquired_on=acquired,
            purchase_price=round(value * 0.7) if method == 2 else None,
            insured_value=None if d.chance(0.06) else value,
            height_cm=round(d.uniform(1, 8) if ancient else d.uniform(12, 210), 1),
            weight_kg=round(d.uniform(0.01, 0.2) if ancient else d.uniform(0.3, 40), 2),
            condition=d.pick("good, good, good, excellent, fair, fair, poor"),
            published=d.chance(0.7),
            deleted_at=d.moment(day(-1)) if i > 692 else None,
        )
        if i > 692:
            continue
        for material in d.sample(range(1, 8), d.randint(1, 2)):
            add("object_materials", object_id=i, material_id=material)
        if d.chance(0.75):
            add(
                "media_assets",
                object_id=i,
                file_name=f"hm{1000 + i}.jpg",
                content_type="image/jpeg",
            )
        if d.chance(0.3):
            hours = d.randint(2, 80) / 2
            add(
                "treatments",
                object_id=i,
                conservator_id=d.choice([6, 6, 7]),
                kind=d.pick("Cleaning, Cleaning, Repair, Remounting, Pest treatment"),
                completed_on=day(-d.randint(1, 900)),
                hours=hours,
                cost=hours * 45 + d.randint(0, 200),
            )
    for i, title in enumerate(SHOWS.split(", "), 1):
        start = -920 + i * 110
        end = start + d.randint(100, 190)
        state = "planned" if start > 0 else "open" if end >= 0 else "closed"
        add(
            "exhibitions",
            title=title,
            curator_id=d.randint(1, 3),
            gallery_id=i % 3 + 1,
            opens_on=day(start),
            closes_on=day(end),
            budget=d.randint(20, 160) * 500,
            state=state,
        )
        for place_no, item in enumerate(d.sample(range(1, 693), d.randint(15, 60)), 1):
            add("exhibition_objects", exhibition_id=i, object_id=item, position=place_no)
        draw = d.randint(90, 400)
        for at in range(start, min(end, 0)):
            people = d.randint(draw // 3, draw)
            add(
                "exhibition_attendances",
                exhibition_id=i,
                counted_on=day(at),
                visitors=people,
                ticket_income=people * d.choice([4.5, 5, 6]),
            )
    lendable = d.sample(range(1, 693), 400)
    for i in range(1, 71):
        start = -1100 + i * 16
        due = start + d.randint(90, 300)
        back = due < 0 and d.chance(0.88)
        outgoing = d.chance(0.75)
        add(
            "loans",
            reference=f"LN{200 + i}",
            direction="outgoing" if outgoing else "incoming",
            institution_id=d.choice([1, 1, 1, 2, 2, 3, 4, 5, 6]),
            registrar_id=d.choice([4, 5]),
            starts_on=day(start),
            due_on=day(due),
            returned_on=day(min(-1, due + d.randint(-9, 9))) if back else None,
            status="returned" if back else "requested" if start > 0 else "active",
            fee=d.randint(2, 60) * 50,
        )
        for _ in range(d.randint(1, 5) if outgoing else 0):
            add("loan_items", loan_id=i, object_id=lendable.pop())
        add("audit_events", user_id=4, action="create", entity_type="Loan")
