"""An invented laboratory's samples and freezers, kept as a Django application keeps them."""

import sqlite3
from functools import partial

from invent import Dice, day_from, nth_person

TODAY = "2025-03-11"
COMMON = "created@ last_updated@"
STAMPS = ("created", "last_updated")
TABLES = """
django_content_type: app_label model
django_migrations: app name applied@
django_session: session_data expire_date@
django_admin_log: action_time@ object_repr user>auth_user content_type>django_content_type
auth_user: username first_name last_name email is_active? is_superuser? last_login@
auth_group: name
auth_permission: name codename content_type>django_content_type
auth_user_groups: user>auth_user group>auth_group
auth_group_permissions: group>auth_group permission>auth_permission
storage_manufacturer storage_freezerrole samples_sampletype samples_organism samples_samplerole
  extras_tag shipping_carrier: name slug description +
extras_customfield extras_webhook extras_savedfilter extras_exporttemplate labels_template
  labels_printer reagents_reagent samples_protocol: name slug description type status +
extras_job extras_importbatch storage_audit shipping_shipment: name status user>auth_user date! +
extras_objectchange: action changed_object_type>django_content_type changed_object_id# time@
extras_journalentry extras_attachment: object_type>django_content_type object_id# comments +
tenancy_lab: name slug description pi>auth_user cost_centre +
tenancy_project: name slug description status lab>tenancy_lab funder end_date! +
tenancy_membership: user>auth_user lab>tenancy_lab role +
storage_building: name slug description physical_address +
storage_room: name slug description building>storage_building floor# biosafety_level# +
storage_freezertype: model slug manufacturer>storage_manufacturer setpoint_c# volume_litres# +
storage_freezer: name description status room>storage_room freezer_type>storage_freezertype
  role>storage_freezerrole lab>tenancy_lab serial asset_tag purchase_date! purchase_cost$
  warranty_end! has_backup_power? comments custom_field_data +
storage_shelf: name freezer>storage_freezer position# description +
storage_boxtype: name slug capacity# manufacturer>storage_manufacturer +
storage_box: name label shelf>storage_shelf box_type>storage_boxtype color description +
samples_sample: name barcode description status box>storage_box position#
  sample_type>samples_sampletype organism>samples_organism role>samples_samplerole
  project>tenancy_project owner>auth_user parent>samples_sample volume_ul$ concentration_ng_ul$
  thaw_count# collected_on! expires_on! is_hazardous? external_ref comments custom_field_data +
samples_sample_tags: sample>samples_sample tag>extras_tag
samples_checkout: sample>samples_sample user>auth_user purpose checked_out@ returned@ +
monitoring_reading: freezer>storage_freezer recorded@ temperature_c$
monitoring_alarm: freezer>storage_freezer kind severity triggered@ duration_minutes#
  acknowledged_by>auth_user +
storage_maintenance: freezer>storage_freezer kind date! cost$ vendor +
"""
LISTS = {
    "storage_manufacturer": "Eppendorf, Haier, Liebherr, Nalgene",
    "storage_freezerrole": "Working, Archive, Backup",
    "samples_sampletype": "DNA, RNA, Plasma, Serum, Tissue, Cell Line",
    "samples_organism": "Human, Mouse, Zebrafish, Rat",
    "samples_samplerole": "Experimental, Control, Reference",
    "extras_tag": "irreplaceable, low-yield, sequenced, archive",
    "storage_building": "Franklin Building, Medical School, West Annex",
    "auth_group": "Researchers, Technicians",
    "extras_savedfilter": "Expired, Plasma, Quarantined",
    "shipping_carrier": "DHL, FedEx",
}
FIRST = "Anika Piotr Leila Ewan Chidi Rosa Henrik Wei Maeve Samir Olga Theo Yara"
LAST = "Rao Zielinski Haddad Munro Eze Quintero Dahl Zhang Costello Bakr Petrova"
PROJECTS = (
    "Sepsis Cohort, Gut Atlas, Fin Repair, Sleep Study, Vaccine Response, "
    "Twin Registry, Tumour Bank, Ageing Brain, Malaria Pilot"
)


def create(db: sqlite3.Connection) -> None:
    """In TABLES, `a>b` refers to table b, `#` marks a whole number, `$` a decimal, `?` a flag."""
    kinds = {"#": "integer", "$": "decimal", "?": "bool DEFAULT 0", "@": "datetime", "!": "date"}
    for spec in TABLES.replace("\n  ", " ").strip().splitlines():
        tables, words = spec.split(": ")
        columns = ["id integer PRIMARY KEY"]
        for word in words.replace("+", COMMON).split():
            name, _, parent = word.partition(">")
            if parent:
                columns.append(f"{name}_id integer REFERENCES {parent} (id)")
            else:
                columns.append(f'"{word.rstrip("#$?@!")}" {kinds.get(word[-1], "varchar(255)")}')
        for table in tables.split():
            db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")


def add(db: sqlite3.Connection, table: str, **row: object) -> None:
    """Add a row, with the slug and time stamps that the framework would fill in."""
    names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
    filled = dict.fromkeys(STAMPS, row.get(STAMPS[0], "2022-03-14 09:30:00"))
    filled["slug"] = str(row.get("name", "")).lower().replace(" ", "-")
    row = {name: value for name, value in filled.items() if name in names} | row
    marks = ", ".join(f":{name}" for name in row)
    db.execute(f"INSERT INTO {table} ({', '.join(map(repr, row))}) VALUES ({marks})", row)


def build(db: sqlite3.Connection) -> None:
    d, put, day = Dice(414), partial(add, db), partial(day_from, TODAY)
    n = d.randint
    create(db)
    for table, names in LISTS.items():
        for name in names.split(", "):
            put(table, name=name)
    for (table,) in db.execute("SELECT name FROM sqlite_master").fetchall():
        app, model = table.split("_", 1)
        put("django_content_type", app_label=app, model=model)
        put("auth_permission", name=f"Can change {model}", codename=f"change_{model}")
    for i in range(16):
        first, last = nth_person(FIRST, LAST, i)
        login = f"{first[0]}{last}".lower()
        put(
            "auth_user",
            username=login,
            first_name=first,
            last_name=last,
            email=f"{login}@uni.example",
            is_active=i not in (7, 10),
        )
        put(
            "tenancy_membership",
            user_id=i + 1,
            lab_id=i % 4 + 1,
            role="pi" if i < 4 else d.pick("postdoc, phd-student, technician"),
        )
    for i, name in enumerate(["Immunology", "Genomics", "Development", "Neuroscience"], 1):
        put("tenancy_lab", name=name, pi_id=i, cost_centre=f"CC{n(1000, 9999)}")
    for i, name in enumerate(PROJECTS.split(", ")):
        put(
            "tenancy_project",
            name=name,
            lab_id=i % 4 + 1,
            status="closed" if i in (2, 5) else "active",
            funder=["Wellcome", "MRC", "BBSRC"][i % 3],
            end_date=day(-n(9, 60) if i in (2, 5) else n(60, 900)),
        )
    for i, name in enumerate(["G04", "B12", "110", "214", "B03", "Cold Store"]):
        put(
            "storage_room",
            name=name,
            building_id=i % 3 + 1,
            floor={"B": -1, "1": 1, "2": 2}.get(name[0], 0),
            biosafety_level=[1, 2, 2, 3, 1, 2][i],
        )
    types = [
        ("UX570", 1, -80, 570),
        ("DW-828", 2, -80, 828),
        ("LG 340", 3, -20, 340),
        ("Cryo 200", 2, -150, 200),
    ]
    for model, maker, cold, litres in types:
        put(
            "storage_freezertype",
            model=model,
            slug=model.lower(),
            manufacturer_id=maker,
            setpoint_c=cold,
            volume_litres=litres,
        )
    for name, capacity in [("5x5", 25), ("9x9", 81), ("10x10", 100)]:
        put("storage_boxtype", name=name, capacity=capacity, manufacturer_id=4)
    box = 0
    for f in range(1, 19):
        kind, bought = f % 4, -n(750, 3300)
        put(
            "storage_freezer",
            name=f"FZ-{f:02}",
            status={7: "defrosting", 17: "offline", 18: "decommissioned"}.get(f, "active"),
            room_id=f % 6 + 1,
            freezer_type_id=kind + 1,
            role_id=n(1, 3),
            lab_id=n(1, 4),
            serial=f"S{n(100000, 999999)}",
            asset_tag=f"UA{4400 + f}",
            purchase_date=day(bought),
            purchase_cost=n(20, 160) * 100,
            warranty_end=day(bought + 1825),
            has_backup_power=d.chance(0.6),
            custom_field_data="{}",
        )
        for s in range(1, 5):
            put("storage_shelf", name=f"Shelf {s}", freezer_id=f, position=s)
            for _ in range(n(0, 3) if f < 17 else 0):
                box += 1
                put(
                    "storage_box",
                    name=f"BX{box:03}",
                    shelf_id=f * 4 - 4 + s,
                    box_type_id=n(1, 3),
                    color=d.pick("blue, white, red, green"),
                )
        for offset in range(-45, 0 if f < 17 else -45):
            put(
                "monitoring_reading",
                freezer_id=f,
                recorded=f"{day(offset)} 08:00:00",
                temperature_c=round(types[kind][2] + d.gauss(0, 1) + 9 * d.chance(0.01), 1),
            )
        for _ in range(n(1, 14) if f % 5 else 0):
            when = d.moment(day(-n(1, 430)))
            put(
                "monitoring_alarm",
                freezer_id=f,
                kind=d.pick("door-open, door-open, high-temp, power-loss"),
                severity=d.pick("warning, warning, critical"),
                triggered=when,
                created=when,
                duration_minutes=n(2, 240),
                acknowledged_by_id=n(5, 16) if d.chance(0.85) else None,
            )
        for _ in range(n(1, 5)):
            put(
                "storage_maintenance",
                freezer_id=f,
                kind=d.pick("defrost, calibration, repair"),
                date=day(-n(1, 700)),
                cost=n(60, 1200),
                vendor=d.pick("Polar Service, ColdCare, Estates"),
            )
    for i in range(1, 1401):
        kind, offset = n(1, 6), -n(5, 1100)
        status = (
            d.pick(
                "stored, stored, stored, stored, stored, stored, depleted, discarded, quarantined"
            )
            if i % 45
            else "checked-out"
        )
        held = status not in ("depleted", "discarded")
        put(
            "samples_sample",
            name=f"S-{i:04}",
            barcode=f"FR{730000 + i * 7}",
            status=status,
            box_id=i % (box - 5) + 1 if held else None,
            position=i // (box - 5) + 1 if held else None,
            sample_type_id=kind,
            organism_id=min(n(1, 4), n(1, 4)),
            role_id=min(n(1, 3), n(1, 3)),
            project_id=n(1, 8),
            owner_id=n(3, 16),
            volume_ul=0 if status == "depleted" else n(2, 150) * 10,
            concentration_ng_ul=n(50, 9000) / 10 if kind < 3 else None,
            thaw_count=min(n(0, 7), n(0, 7)),
            collected_on=day(offset),
            expires_on=day(offset + 365 * n(2, 6)),
            is_hazardous=d.chance(0.08),
            custom_field_data="{}",
            created=d.moment(day(offset + n(0, 4))),
        )
        if d.chance(0.2):
            put("samples_sample_tags", sample_id=i, tag_id=n(1, 4))
        for _ in range(d.choice([0, 0, 0, 1, 2]) if i % 45 else 1):
            out = n(max(offset, -430 if i % 45 else -40), -3)
            put(
                "samples_checkout",
                sample_id=i,
                user_id=n(5, 16),
                purpose=d.pick("PCR, ELISA, sequencing, imaging"),
                checked_out=d.moment(day(out)),
                created=d.moment(day(out)),
                returned=d.moment(day(out + n(1, 2))) if i % 45 else None,
            )
