"""An invented research release of an archaeological survey: sites, walked tracts and finds."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2026-03-11"
SCHEMA = """
CREATE TABLE lu_period (period_cd TEXT PRIMARY KEY, period_label TEXT, yr_from INT, yr_to INT);
CREATE TABLE lu_landuse (landuse_cd TEXT PRIMARY KEY, landuse_label TEXT);
CREATE TABLE site_gazetteer (site_id TEXT PRIMARY KEY, toponym TEXT, zone TEXT, site_class TEXT,
  main_period_cd TEXT REFERENCES lu_period, area_ha REAL, elev_masl INT, dist_water_m INT,
  lat_dd REAL, lon_dd REAL, preservation TEXT, looted_flag INT, excavated_flag INT,
  yr_recorded INT);
CREATE TABLE tracts (tract_id TEXT PRIMARY KEY, zone TEXT, field_season INT, date_walked TEXT,
  team_lead TEXT, n_walkers INT, area_ha REAL, visibility_pct INT,
  landuse_cd TEXT REFERENCES lu_landuse, site_id TEXT REFERENCES site_gazetteer);
CREATE TABLE finds_catalogue (find_no TEXT PRIMARY KEY, tract_id TEXT REFERENCES tracts,
  site_id TEXT REFERENCES site_gazetteer, field_season INT, material TEXT, object_type TEXT,
  period_cd TEXT REFERENCES lu_period, wt_g REAL, max_dim_mm INT, is_diagnostic INT,
  is_drawn INT, storage_box TEXT);
CREATE TABLE c14_dates (lab_code TEXT PRIMARY KEY, site_id TEXT REFERENCES site_gazetteer,
  sample_material TEXT, age_bp INT, error_1sd INT, d13c REAL);
CREATE TABLE release_meta (item TEXT, value TEXT);
CREATE VIEW v_dated_sites AS SELECT site_id, toponym, period_label
  FROM site_gazetteer JOIN lu_period ON period_cd = main_period_cd;
"""
PERIODS = [
    ("ROM", "Roman", -150, 450),
    ("IA", "Iron Age", -900, -150),
    ("MED", "Medieval", 450, 1500),
    ("BA", "Bronze Age", -2300, -900),
    ("NEO", "Neolithic", -5500, -2300),
]
LAND = {"PL": "Ploughed", "OL": "Olive grove", "VN": "Vineyard", "SC": "Scrub", "PA": "Pasture"}
OBJECTS = {
    "pottery": "bowl, jar, jar, amphora, lamp, loom weight",
    "flint": "flake, flake, blade, scraper, arrowhead",
    "glass": "bead, bottle",
    "metal": "coin, nail, brooch",
    "stone": "quern, axe",
}
PLACES = "Alto Rosso Lungo Secco Bruno Vecchio Tondo Freddo Nero Grande Basso Chiaro Largo"
ZONES = "Valley Floor, Valley Floor, Foothills, Foothills, Uplands, Coast"


def build(db: sqlite3.Connection) -> None:
    d = Dice(4103)
    db.executescript(SCHEMA)
    db.executemany("INSERT INTO lu_period VALUES (?, ?, ?, ?)", PERIODS)
    db.executemany("INSERT INTO lu_landuse VALUES (?, ?)", LAND.items())
    insert(db, "release_meta", "version", "2.1")

    def period() -> str:
        return PERIODS[min(d.randrange(5), d.randrange(7))][0]

    sites = []
    for i in range(64):
        key, zone = f"S{i + 1:03}", d.pick(ZONES)
        name = " ".join(nth_person("Colle Monte Campo Poggio Piano", PLACES, i))
        kind = d.pick("farmstead, farmstead, farmstead, village, villa, cemetery, kiln, hillfort")
        size = (round(d.lognormvariate(0, 0.9), 2), d.randint(5, 900), d.randint(2, 180) * 10)
        place = (round(d.uniform(41, 41.3), 4), round(d.uniform(15, 15.4), 4))
        state = (d.pick("good, fair, fair, poor"), d.chance(0.2), i % 6 == 0)
        dated = period() if d.chance(0.92) else None
        insert(db, "site_gazetteer", key, name, zone, kind, dated, *size, *place, *state, 2019)
        sites.append((key, zone))
        for n in range(d.randint(1, 4) if i % 6 == 0 else 0):
            result = (d.randint(70, 650) * 10, d.choice([25, 30, 40, 60]), -d.randint(19, 27))
            insert(
                db,
                "c14_dates",
                f"VL-{4000 + i * 5 + n}",
                key,
                d.pick("charcoal, bone, seed"),
                *result,
            )
    found = 0
    for i in range(640):
        year = d.choice([2019, 2021, 2022, 2022, 2023, 2024])
        site, zone = (None, d.pick(ZONES))
        if i < 64 or d.chance(0.15):
            site, zone = sites[i if i < 64 else d.randrange(25)]
        tract, day = f"T{1000 + i}", date(year, 7, 1) + timedelta(d.randrange(70))
        lead = d.pick("Elena Ruggeri, Elena Ruggeri, Tom Askew, Noor Haddad, Piet Claes")
        ground = (d.randint(20, 250) / 100, d.randint(1, 10) * 10, d.pick("PL, PL, OL, VN, SC, PA"))
        insert(db, "tracts", tract, zone, year, day, lead, d.randint(3, 7), *ground, site)
        for _ in range(d.randint(3, 30) if site else d.choice([0, 0, 1, 2, 4])):
            found += 1
            material = d.pick("pottery, " * 8 + "flint, flint, glass, metal, stone")
            dated = period() if d.chance(0.75) else None
            grams = round(d.lognormvariate(5.5 if material == "stone" else 2.6, 0.8), 1)
            what = (material, d.pick(OBJECTS[material]), dated, grams, d.randint(9, 160))
            kept = (bool(dated) and d.chance(0.5), d.chance(0.15), f"B{found // 80 + 1:02}")
            insert(db, "finds_catalogue", f"F{found:04}", tract, site, year, *what, *kept)
    db.executescript("""
        UPDATE site_gazetteer SET yr_recorded =
          (SELECT MIN(field_season) FROM tracts WHERE site_id = site_gazetteer.site_id);
        CREATE TABLE season_summary AS SELECT field_season, COUNT(*) AS n_tracts,
          ROUND(SUM(area_ha), 2) AS ha_walked FROM tracts GROUP BY 1;
    """)
