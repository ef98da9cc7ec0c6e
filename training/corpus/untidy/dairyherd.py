"""An invented dairy farm's herd software, with terse names and no keys."""

import sqlite3

from invent import Dice, day_from

TODAY = "2025-10-14"
# "#" marks a whole number and "." a real one.
TABLES = {
    "anml": "an_no# eartag an_name sex brd dob dam_no# sire_cd grp# stat lact_no# dt_off"
    " collar ped_no horn rmk chg_dt",
    "sire": "sire_cd sire_name brd straw_cost. straws_left#",
    "brd": "brd descr",
    "grp": "grp# descr shed",
    "calv": "an_no# calv_dt lact_no# calf_no# calf_sex calf_kg. ease stillborn rmk",
    "mlk_day": "an_no# mlk_dt am_ltr. pm_ltr. tot_ltr. src",
    "mlk_test": "an_no# test_dt fat_pct. prot_pct. scc#",
    "insem": "an_no# ins_dt sire_cd tech pd_res",
    "trt": "trt_id# an_no# trt_dt diag drug_cd dose_ml. cost. given_by wd_end batch rmk",
    "drug": "drug_cd descr typ wd_days#",
    "sale": "an_no# sale_dt buyer rsn live_kg. price.",
    "tank": "coll_dt ltrs# temp_c. ppl.",
    "stat_cd": "stat descr",
    "oper": "op_id op_name lvl",
    "parm": "pkey pval",
    "sync_log": "run_dt dev stat n_recs#",
    "ration": "grp# descr kg_hd.",
    "usr_fld": "an_no# fld val",
}
NAMES = "Bramble Clover Damson Edie Fern Gypsy Hazel Ivy Juno Kizzy Lark Mabel Nettle Olive Poppy"
NAMES += " Quince Rowan Sorrel Tansy Una Violet Willow"
SIRES = [
    ("S01", "Ashcombe Ranger", "HF", 22, 14),
    ("S02", "Dunmere Falcon", "HF", 31, 3),
    ("S03", "Kelby Admiral", "JE", 18, 26),
    ("S04", "Torview Monarch", "AY", 16, 8),
    ("S05", "Redlake Bosun", "HF", 27, 0),
    ("S06", "Harlow Comet", "JE", 35, 20),
]
DRUGS = {
    "Mastitis": ("MT1", "Mastiguard tube", "Antibiotic", 5),
    "Lameness": ("KP2", "Ketoflex", "Anti-inflammatory", 1),
    "Milk fever": ("CA4", "Calcium 40", "Mineral", 0),
    "Metritis": ("OX3", "Oxyvet LA", "Antibiotic", 7),
}
LOOKUPS = {
    "brd": [("HF", "Holstein Friesian"), ("JE", "Jersey"), ("AY", "Ayrshire")],
    "grp": [(1, "High yielders"), (2, "Low yielders"), (3, "Dry cows"), (4, "Youngstock")],
    "stat_cd": [("M", "In milk"), ("D", "Dry"), ("Y", "Young"), ("S", "Sold"), ("X", "Died")],
    "oper": [("RP", "Rhys Pugh", "A"), ("CJ", "Carys Jones", "U")],
    "parm": [("FARM", "Pant Glas"), ("UNITS", "LTR")],
}


def build(db: sqlite3.Connection) -> None:
    d = Dice(814)
    kinds = {"#": "INTEGER", ".": "REAL"}
    for table, spec in TABLES.items():
        columns = [f"{c.rstrip('#.')} {kinds.get(c[-1], 'TEXT')}" for c in spec.split()]
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")

    def put(table: str, *row: object) -> None:
        row += (None,) * (len(TABLES[table].split()) - len(row))
        db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    def animal(no: int, sex: str, breed: str, born: int, dam: int | None, *state: object) -> None:
        name = NAMES.split()[no - 101] if no < 123 else None
        sire = d.choice([s[0] for s in SIRES[:5] if s[2] == breed])
        put("anml", no, f"UK74210{no:05}", name, sex, breed, day(born), dam, sire, *state)

    def sell(no: int, at: int, reasons: str, kg: int) -> None:
        buyer = d.pick(
            "Carmarthen Mart, Carmarthen Mart, Whitland Mart, E Bowen & Son, Teifi Meats"
        )
        put("sale", no, day(at), buyer, d.pick(reasons), kg, round(kg * d.uniform(1.6, 2.8)))

    for table, rows in {**LOOKUPS, "sire": SIRES, "drug": list(DRUGS.values())}.items():
        for row in rows:
            put(table, *row)
    calf, treatment = 500, 0
    for no in range(101, 181):
        breed, lactations = d.pick("HF, HF, HF, JE, AY"), d.randint(1, 5)
        status = "M" if no < 108 else d.pick("M, M, M, M, M, M, M, D, D, S, S, X")
        gone = -d.randint(20, 500) if status in "SX" else 0
        last = gone - (d.randint(310, 360) if status == "D" else d.randint(15, 290))
        calvings = [last - 385 * n - d.randint(0, 30) * bool(n) for n in range(lactations)][::-1]
        level = d.uniform(22, 38) * {"HF": 1, "JE": 0.7, "AY": 0.85}[breed]
        group = {"M": 1 if level > 27 else 2, "D": 3}.get(status)
        state = group, status, lactations, day(gone) if gone else None
        animal(no, "F", breed, calvings[0] - d.randint(700, 850), None, *state)
        if status == "S":
            sell(no, gone, "Infertility, Infertility, Lameness, High SCC, Age", d.randint(480, 720))
        for lactation, at in enumerate(calvings, 1):
            sex, dead, kg = d.pick("F, M"), d.chance(0.06), round(d.uniform(27, 48), 1)
            calf += 1
            birth = sex, kg, d.pick("Unassisted, Unassisted, Unassisted, Assisted, Assisted, Vet")
            put("calv", no, day(at), lactation, None if dead else calf, *birth, "NY"[dead])
            if dead:
                continue
            if at < -700 or (sex == "M" and at < -45):
                animal(calf, sex, breed, at, no, None, "S", 0, day(at + 40))
                sell(calf, at + 40, "Surplus calf", d.randint(55, 85))
            else:
                animal(calf, sex, breed, at, no, 4, "Y", 0)
        for at in range(max(last + 4, -75), 0) if status == "M" else ():
            am, pm = (round(level * s * d.uniform(0.88, 1.12), 1) for s in (0.55, 0.45))
            put("mlk_day", no, day(at), am, pm, round(am + pm, 1), "PARLOUR")
            if at in (-66, -36, -6):
                fat = round(d.uniform(3.6, 4.5) + (breed == "JE"), 2)
                cells = int(d.lognormvariate(4.7, 0.8))
                put("mlk_test", no, day(at), fat, round(d.uniform(3, 3.8), 2), cells)
        for at in range(last + 60, min(gone, last + 170), 42):
            result = None if at > -35 else d.pick("POS, NEG")
            put("insem", no, day(at), d.choice(SIRES[:5])[0], d.pick("Rhys, Carys, Gwyn"), result)
            if result == "POS":
                break
        for i in range(d.choice([0, 1, 2, 3, 5]) + (no < 104)):
            diagnosis = d.pick("Mastitis, Mastitis, Lameness, Lameness, Milk fever, Metritis")
            at = gone - d.randint(1, 480)
            if no < 104 and not i:
                diagnosis, at = "Mastitis", 100 - no
            code, _, _, days = DRUGS[diagnosis]
            treatment += 1
            dose = d.randint(1, 8) * 5, round(d.uniform(8, 95), 2), d.pick("Rhys, Carys, Vet")
            put("trt", treatment, no, day(at), diagnosis, code, *dose, day(at + days))
    totals = db.execute("SELECT mlk_dt, SUM(tot_ltr) FROM mlk_day GROUP BY 1").fetchall()
    for when, litres in totals:
        put("tank", when, int(litres * 0.96), round(d.uniform(2.8, 4.9), 1), 33 + int(when[5:7]))
        put("sync_log", when, "PARLOUR", d.pick("OK, OK, OK, ERR"), d.randint(40, 55))
