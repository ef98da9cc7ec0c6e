"""An invented river monitoring archive: terse names, results in long form, and no keys."""

import sqlite3
from datetime import date

from invent import Dice, insert

TODAY = "2025-03-10"
TABLES = {
    "ctch": "ctch_cd, ctch_nm, area_km2 REAL, cnty, pop INT, rmk",
    "stn": (
        "stn_no, stn_nm, ctch_cd, wb_nm, stn_typ, lat REAL, lon REAL, elev_m INT, "
        "land_use, est_dt, clsd_dt, stat, bathing INT, owner, old_no, datum, access_txt, "
        "rmk, upd_dt"
    ),
    "vst": (
        "vst_no INT, stn_no, smp_dt, smp_tm, smplr, purp, wthr, flow_cond, depth_m REAL, "
        "odour, litter INT, lab_cd, rcvd_dt, rmk, upd_dt"
    ),
    "rslt": "vst_no INT, parm_cd, val REAL, uom, qual_cd, mdl REAL, meth, appr, upd_dt",
    "parm": "parm_cd, parm_nm, shrt_nm, parm_grp, uom, cas_no",
    "qual": "qual_cd, descr",
    "thresh": "parm_cd, lo_lim REAL, hi_lim REAL, uom, src",
    "smplr": "inits, nm, org, vol_yn, trained_dt",
    "lab": "lab_cd, nm, town, accred",
    "incid": "inc_no, stn_no, rpt_dt, cause, sev, fish_kill INT, stat, clsd_dt",
    "equip": "ser_no, nm, typ, cal_dt, stat",
    "imp_log": "fname, imp_dt, n_rows INT, stat, usr",
    "sys_cfg": "nm, val",
    "rslt_tmp": "vst_no INT, parm_cd, val, uom",
}
PARAMETERS = [
    ("0076", "Water temperature", "TEMP", "Field", "degC", 3, 22, None, 21),
    ("0061", "pH", "PH", "Field", "pH units", 5.8, 8.8, 6, 9),
    ("0082", "Dissolved oxygen", "DO", "Field", "mg/L", 4, 13, 5, None),
    ("0068", "Turbidity", "TURB", "Field", "NTU", 1, 70, None, None),
    ("0117", "Nitrate as N", "NO3", "Nutrient", "mg/L", 0.2, 11, None, 11.3),
    ("0180", "Orthophosphate as P", "PO4", "Nutrient", "mg/L", 0.01, 0.14, None, 0.12),
    ("2348", "E. coli", "ECOLI", "Bacteria", "cfu/100mL", 10, 1100, None, 900),
    ("6455", "Zinc", "ZN", "Metal", "ug/L", 1, 45, None, 50),
]
PLACES = (
    "Mill Bridge, Abbey Ford, Tanners Weir, Church Lane, Heron Pool, Quarry Outfall, "
    "Long Meadow, Packhorse Bridge, Station Road, Otter Holt, Kings Sluice, Dairy "
    "Farm, Sandy Steps, Viaduct, Willow Bend, Old Ferry, Fox Covert, Brewery Yard"
)
SAMPLERS = "Nia Probert, Tom Ashworth, Priya Raman, Colin Beddoes, Ewa Marek, Sam Udo"


def build(db: sqlite3.Connection) -> None:
    r = Dice(602, (7, 16))
    today = date.fromisoformat(TODAY)
    for table, spec in TABLES.items():
        columns = ", ".join(c if " " in c else c + " TEXT" for c in spec.split(", "))
        db.execute(f"CREATE TABLE {table} ({columns})")
    rivers = ["Teme", "Lugg", "Arrow", "Clun", "Monnow"]
    for i, river in enumerate(rivers):
        insert(
            db,
            "ctch",
            f"C{i + 1}",
            river,
            r.randint(200, 1600),
            ["Shropshire", "Herefordshire", "Herefordshire", "Shropshire", "Monmouthshire"][i],
            r.randint(4000, 60000),
            None,
        )
    for code, name, short, group, unit, _, _, low, high in PARAMETERS:
        insert(db, "parm", code, name, short, group, unit, None)
        if low or high:
            insert(db, "thresh", code, low, high, unit, "Trust standard 2021")
    insert(db, "parm", "0105", "Mercury", "HG", "Metal", "ug/L", "7439-97-6")
    for row in [("<", "Below detection limit"), ("E", "Estimated"), ("H", "Holding time exceeded")]:
        insert(db, "qual", *row)
    initials = []
    for i, name in enumerate(SAMPLERS.split(", ")):
        initials.append("".join(word[0] for word in name.split()))
        insert(
            db,
            "smplr",
            initials[-1],
            name,
            "Rivers Trust" if i < 2 else r.pick("Angling Club, Wild Swimmers"),
            "N" if i < 2 else "Y",
            r.days_before(today, 900, 2000),
        )
    insert(db, "lab", "MAL", "Marches Analytical", "Ludlow", "Y")
    insert(db, "lab", "BWS", "Border Water Science", "Hereford", "N")
    visit = 5000
    for i, place in enumerate(PLACES.split(", ")):
        station, closed, dirt = f"RW{101 + i}", i in (8, 13), r.uniform(0.6, 1.35)
        insert(
            db,
            "stn",
            station,
            place,
            f"C{i % 5 + 1}",
            f"River {rivers[i % 5]}",
            "Outfall" if i in (5, 17) else r.pick("Main stem, Main stem, Tributary"),
            round(r.uniform(51.8, 52.5), 4),
            round(r.uniform(-3.1, -2.5), 4),
            r.randint(30, 320),
            r.pick("Arable, Pasture, Urban, Woodland"),
            r.days_before(today, 1200, 5000),
            "2024-04-30" if closed else None,
            "Closed" if closed else "Active",
            int(i % 4 == 0),
            "Rivers Trust",
            None,
            "WGS84",
            r.choice([None, "Park in lay-by"]),
            None,
            "2024-11-02",
        )
        for day in sorted(
            {
                r.days_before(today, 320 if closed else 3, 1100)
                for _ in range(r.randint(18, 42) if i < 16 else 0)
            }
        ):
            visit += 1
            weather = r.pick("Dry, Dry, Showers, Heavy rain")
            insert(
                db,
                "vst",
                visit,
                station,
                day,
                r.moment(day)[11:16],
                r.choice(initials),
                r.pick("Routine, Routine, Routine, Follow-up, Incident"),
                weather,
                r.pick("Low, Normal, Normal, High"),
                round(r.uniform(0.1, 1.5), 2),
                r.choice([None] * 7 + ["Sewage", "Earthy"]),
                int(r.chance(0.2)),
                r.pick("MAL, MAL, BWS"),
                day,
                None,
                "2025-03-08",
            )
            for code, _, _, group, unit, least, most, _, _ in PARAMETERS:
                if r.chance(0.2):
                    continue
                field = group == "Field"
                qualifier = None if field or r.chance(0.85) else r.pick("<, <, E, H")
                value = (
                    least if qualifier == "<" else r.uniform(least, most if field else most * dirt)
                )
                insert(
                    db,
                    "rslt",
                    visit,
                    code,
                    round(value, 0 if most > 100 else 2),
                    unit,
                    qualifier,
                    None if field else least,
                    "Probe" if field else "Lab",
                    r.flag(0.93),
                    "2025-03-08",
                )
    for i in range(34):
        day, done = r.days_before(today, 10, 1000), r.chance(0.7)
        insert(
            db,
            "incid",
            f"I-{i + 1:03}",
            f"RW{r.randint(101, 113)}",
            day,
            r.pick("Slurry, Sewage overflow, Sewage overflow, Oil, Silt"),
            r.pick("Minor, Minor, Major"),
            r.choice([0, 0, r.randint(5, 400)]),
            "Closed" if done else "Open",
            date.fromordinal(day.toordinal() + r.randint(1, 9)) if done else None,
        )
    for i in range(6):
        insert(
            db,
            "equip",
            f"SN{4400 + i}",
            f"Kit {i + 1}",
            r.pick("Multiprobe, Turbidity meter"),
            r.days_before(today, 5, 500),
            "Active",
        )
        insert(
            db,
            "imp_log",
            f"lab_{i}.csv",
            r.days_before(today, 2, 200),
            r.randint(20, 300),
            r.pick("OK, OK, Failed"),
            "NP",
        )
    insert(db, "sys_cfg", "default_lab", "MAL")
