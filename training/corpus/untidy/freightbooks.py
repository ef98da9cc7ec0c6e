"""An invented freight forwarder's system, with Oracle-style abbreviated names."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-11-12"
# The first column is the key. A trailing > names the table that a column points to.
TABLES = """RGN RGN_CD RGN_NM
CNTRY CNTRY_CD CNTRY_NM RGN_CD>RGN
CITY CITY_CD CITY_NM CNTRY_CD>CNTRY
OFC OFC_NBR OFC_NM CITY_CD>CITY OPEN_DT
JOB_TYP JOB_CD JOB_DESC
EMP EMP_NBR FRST_NM LST_NM JOB_CD>JOB_TYP MGR_EMP_NBR>EMP OFC_NBR>OFC HIRE_DT ANNL_SAL_AMT TERM_DT
CUST_MSTR CUST_NBR CUST_NM CITY_CD>CITY INDSTRY_DESC SLS_EMP_NBR>EMP CR_LMT_AMT PYMT_TERM_DAYS
 CR_HOLD_IND ACTV_IND SHRT_NM TAX_ID FAX_TXT ATTRIBUTE1 ATTRIBUTE2
CARR_MSTR CARR_CD CARR_NM MODE_CD>TRNSP_MODE PREF_IND
TRNSP_MODE MODE_CD MODE_DESC
SHPMT_STAT STAT_CD STAT_DESC
CMDTY CMDTY_CD CMDTY_DESC
CHRG_TYP CHRG_CD CHRG_DESC
SHPMT_HDR SHPMT_NBR CUST_NBR>CUST_MSTR OFC_NBR>OFC OPS_EMP_NBR>EMP CARR_CD>CARR_MSTR
 MODE_CD>TRNSP_MODE ORIG_CITY_CD>CITY DEST_CITY_CD>CITY STAT_CD>SHPMT_STAT CMDTY_CD>CMDTY
 INCOTERM_CD
 BKG_DT DEP_DT ETA_DT DLVR_DT GRS_WGT_KG VOL_CBM PCS_QTY HAZMAT_IND INSRD_IND DCLR_VAL_AMT
 CUST_REF_TXT
 RMK_TXT ATTRIBUTE1 ATTRIBUTE2
SHPMT_CHRG CHRG_ID SHPMT_NBR>SHPMT_HDR CHRG_CD>CHRG_TYP SELL_AMT COST_AMT
SHPMT_CNTNR CNTNR_NBR SHPMT_NBR>SHPMT_HDR SIZE_CD SEAL_TXT
INVC_HDR INVC_NBR SHPMT_NBR>SHPMT_HDR CUST_NBR>CUST_MSTR INVC_DT DUE_DT INVC_AMT PD_IND PD_DT
CLM CLM_NBR SHPMT_NBR>SHPMT_HDR CLM_DT RSN_DESC CLM_AMT STLD_AMT OPEN_IND
APP_USR USR_ID USR_NM STAT_CD LST_LOGIN_DT
SYS_PARM PARM_NM PARM_VAL_TXT
EDI_MSG_LOG MSG_ID MSG_TYP_CD STAT_CD MSG_DT
WHSE_RCPT RCPT_NBR CUST_NBR>CUST_MSTR RCPT_DT PCS_QTY
TMP_RATE_LOAD ROW_NBR CARR_NM RATE_AMT"""
ROWS = {
    "RGN": "EUR,Europe;APA,Asia Pacific;AMR,Americas",
    "CNTRY": """NL,Netherlands,EUR;DE,Germany,EUR;CN,China,APA;JP,Japan,APA;US,United States,AMR;
BR,Brazil,AMR""",
    "CITY": """NLRTM,Rotterdam,NL;DEHAM,Hamburg,DE;DEBRE,Bremen,DE;CNSHA,Shanghai,CN;
CNSZX,Shenzhen,CN;JPOSA,Osaka,JP;USCHI,Chicago,US;USSAV,Savannah,US;BRSSZ,Santos,BR""",
    "OFC": """1,Head Office,NLRTM,1998-04-01;2,Elbe Branch,DEHAM,2004-09-01;
3,Pudong Branch,CNSHA,2011-02-14;4,Midwest Gateway,USCHI,2016-06-01;
5,Kansai Desk,JPOSA,2021-10-01""",
    "JOB_TYP": """MD,Managing Director;BM,Branch Manager;SR,Sales Rep;OC,Operations Coordinator;
CB,Customs Broker""",
    "TRNSP_MODE": "O,Ocean;A,Air;R,Rail",
    "CARR_MSTR": """BLMR,Bluemarlin Lines,O,Y;NSTR,Northstar Container,O,N;PCFA,Pacifica Marine,O,Y;
KSTL,Kestrel Cargo,A,Y;ALTA,Altair Airways,A,N;SLKR,Silkway Intermodal,R,N""",
    "SHPMT_STAT": "BK,Booked;IT,In Transit;CH,Customs Hold;DL,Delivered;CX,Cancelled",
    "CMDTY": "84,Machinery;85,Electronics;61,Apparel;29,Chemicals;09,Coffee;94,Furniture",
    "CHRG_TYP": """FRT,Freight;FSC,Fuel Surcharge;CCL,Customs Clearance;DEM,Demurrage;
DOC,Documentation""",
    "SYS_PARM": "BASE_CURRENCY,USD;EDI_RETRY,3",
}
FIRST = "Maarten Sofie Wei Hana Dirk Carla Jun Elke Marcus Lina Theo"
LAST = "Visser Brandt Zhao Mori Keller Duarte Chen Smit Boyd Jansen Ueda Reyes Lang"
FIRMS = "Aldermann Borealis Corvina Delmar Eastgate Fenwick Granta Hoshino Ibex Juniper Kinross"
VIEW = """CREATE VIEW V_OPEN_AR AS SELECT INVC_NBR, CUST_NM, DUE_DT, INVC_AMT
FROM INVC_HDR JOIN CUST_MSTR USING (CUST_NBR) WHERE PD_IND = 'N'"""


def column_type(name: str) -> str:
    if name.endswith(("_AMT", "_KG", "_CBM")):
        return "NUMBER(14,2)"
    if name.endswith(("_NBR", "_QTY", "_DAYS", "_ID")) and name != "CNTNR_NBR":
        return "NUMBER(10)"
    return (
        "DATE" if name.endswith("_DT") else "CHAR(1)" if name.endswith("_IND") else "VARCHAR2(60)"
    )


def build(db: sqlite3.Connection) -> None:
    d = Dice(503)
    width = {}
    for line in TABLES.replace("\n ", " ").splitlines():
        table, *names = line.split()
        columns = [
            f"{name} {column_type(name)}" + (f" REFERENCES {to}" if to else "")
            for name, _, to in (column.partition(">") for column in names)
        ]
        audit = "LST_UPD_DT DATE, LST_UPD_USR VARCHAR2(30)"
        db.execute(
            f"CREATE TABLE {table} ({', '.join(columns)}, {audit}, PRIMARY KEY ({names[0]}))"
        )
        width[table] = len(names)
    db.execute(VIEW)

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    def add(table: str, *row: object) -> None:
        blanks = [None] * (width[table] - len(row))
        insert(db, table, *row, *blanks, day(-d.randint(0, 30)), d.pick("BATCH, OPS01, SYSADM"))

    for table, rows in ROWS.items():
        for row in rows.split(";"):
            add(table, *row.strip().split(","))
    cities = [row.strip()[:5] for row in ROWS["CITY"].split(";")]
    for i in range(32):
        first, last = nth_person(FIRST, LAST, i)
        job = "MD" if i == 0 else "BM" if i < 6 else "SR" if i < 12 else "OC" if i < 27 else "CB"
        office = 1 if i == 0 else i if i < 6 else i - 11 if 12 <= i < 17 else d.randint(1, 5)
        boss = None if i == 0 else 100 if i < 6 else 100 + office
        pay = 182000 if i == 0 else d.randint(*((60, 92) if i < 6 else (42, 88))) * 1000
        add(
            "EMP",
            100 + i,
            first,
            last,
            job,
            boss,
            office,
            day(-d.randint(700, 1450 if i > 5 else 5000)),
            pay,
            day(-i * 4) if i in (28, 30) else None,
        )
        add("APP_USR", i, (first[0] + last).upper(), d.pick("A, A, L"), day(-d.randint(0, 40)))
        add("EDI_MSG_LOG", i, d.pick("IFTMIN, IFTSTA"), d.pick("OK, OK, ERR"), day(-i))
    terms = {}
    for i in range(40):
        name = " ".join(nth_person(FIRMS, "Trading Industries Imports Group", i)).upper()
        terms[5000 + i] = d.choice([14, 30, 30, 60])
        about = (
            d.choice(cities),
            d.pick("Retail, Automotive, Food, Manufacturing"),
            d.randint(106, 111),
        )
        add(
            "CUST_MSTR",
            5000 + i,
            name,
            *about,
            d.randint(2, 50) * 1000,
            terms[5000 + i],
            d.flag(0.15),
            d.flag(0.88),
            name[:6],
        )
    carriers = [row.strip().split(",") for row in ROWS["CARR_MSTR"].split(";")]
    for i in range(560):
        number, customer, booked = 240000 + i, d.randint(5000, 5036), -660 + int(i * 1.18)
        carrier, _, mode, _ = d.choice(carriers)
        route = d.sample(cities[:5] if mode == "R" else cities, 2)
        left = booked + d.randint(3, 12)
        due = left + d.randint(*{"O": (20, 40), "A": (3, 5), "R": (14, 22)}[mode])
        came = due + d.choice([-2, -1, 0, 0, 0, 1, 4, 9])
        status = (
            "CX"
            if d.chance(0.05)
            else "BK"
            if left > 0
            else "DL"
            if came < -4
            else d.pick("IT, IT, CH")
        )
        dates = (
            day(booked),
            None if status in ("BK", "CX") else day(left),
            day(due),
            day(came) if status == "DL" else None,
        )
        weight = d.randint(40, 2500) if mode == "A" else d.randint(2000, 26000)
        clerk = d.randint(112, 126)
        office = db.execute("SELECT OFC_NBR FROM EMP WHERE EMP_NBR = ?", [clerk]).fetchone()[0]
        kind = d.pick("84, 85, 85, 61, 29, 09, 94"), d.pick("FOB, FOB, CIF, EXW, DDP")
        cargo = (
            weight,
            round(weight / d.uniform(200, 500), 1),
            d.randint(1, 400),
            d.flag(0.7 if kind[0] == "29" else 0.03),
            d.flag(0.6),
            d.randint(5, 400) * 500,
        )
        add(
            "SHPMT_HDR",
            number,
            customer,
            office,
            clerk,
            carrier,
            mode,
            *route,
            status,
            *kind,
            *dates,
            *cargo,
        )
        if status == "CX":
            continue
        total = 0
        for n, code in enumerate(["FRT", *d.sample(["FSC", "CCL", "DEM", "DOC"], d.randint(1, 3))]):
            sell = d.randint(50, 600) if n else d.randint(900, 7000)
            total += sell
            add("SHPMT_CHRG", i * 4 + n, number, code, sell, round(sell * d.uniform(0.6, 1.06), 2))
        for n in range(d.randint(1, 3) if mode == "O" else 0):
            add(
                "SHPMT_CNTNR",
                f"{carrier[:3]}U{4100000 + i * 3 + n}",
                number,
                d.pick("20GP, 40GP, 40HC"),
            )
        if status == "DL":
            paid = came + d.randint(5, 55)
            payment = ("Y", day(paid)) if paid < 0 and d.chance(0.95) else ("N", None)
            add(
                "INVC_HDR",
                88000 + i,
                number,
                customer,
                day(came),
                day(came + terms[customer]),
                total,
                *payment,
            )
            if d.chance(0.08):
                claimed, pending = d.randint(3, 90) * 100, d.flag(0.3)
                add(
                    "CLM",
                    300 + i,
                    number,
                    day(came + 3),
                    d.pick("Water damage, Shortage, Theft, Crushed cartons"),
                    claimed,
                    None if pending == "Y" else claimed * d.choice([0, 0.5, 1]),
                    pending,
                )
