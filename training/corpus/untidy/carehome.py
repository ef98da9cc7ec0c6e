"""An invented desktop system of a home care agency: terse names, Y/N flags and no keys."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-06-18"
TABLES = """CLIMAST CLINO FNAME SNAME DOB SEX TOWN FUNDCD STARTDT ACTIVEYN KEYSAFEYN LIVALONEYN
 MAINCRR NOKNAME NOKTEL ADDR2 OLDREF FAXNO USR1 USR2 AMDBY
;CRRMAST CRRNO FNAME SNAME GRADE TOWN PAYRT DRIVERYN DBSEXP STARTDT LEFTYN MOBTEL OLDREF USR1 AMDBY
;VISITS VISNO CLINO CRRNO VISDT CALLTYP PLANMINS ACTMINS MISSEDYN CHGAMT MILES INVDYN BATCHNO USR1
;CAREPLN PLNNO CLINO NEEDDESC RISKLVL REVDUEDT AMDBY;INCIDNT INCNO CLINO CRRNO INCDT INCTYP HOSPYN
 CLOSEDYN NOTETXT;FUNDER FUNDCD FUNDNAME;CRRTRN CRRNO COURSE DONEDT;SYSUSR USRID SNAME ACTIVEYN
;SYSPARM PNAME PVAL
;AUDTRL USRID LOGDT ACTTYP;PRNQ JOBNO STAT;RPTDEF RPTNO RPTNAME;MNUACC USRID MNU
;BANKHOL HOLDT DESCR;TMPROTA CLINO CRRNO VISDT;LETTMPL LETNO DESCR;NEXTNO TBL LASTNO
;RECLOCK TBL RNO
;BKUPLOG LOGDT OKYN;MEALORD CLINO ORDDT QTY;EQPLOAN CLINO DESCR;PAYEXP BATCHNO EXPDT
;UDFDEF FLD DESCR
;SMSOUT MOBTEL MSGTXT;POSTLKP PCODE TOWN"""
OLD = "Edith Harold Mavis Stanley Joyce Leonard Doreen Cyril Beryl Arthur"
YOUNG = "Priya Kelly Agnieszka Tom Blessing Donna Marek"
LAST = "Ackroyd Binns Crowther Dyson Firth Gledhill Haigh Iqbal Jagger Kaye Lumb Mellor Nowak"
TOWNS = "Halifax, Halifax, Elland, Brighouse, Todmorden"
NUMERIC = ("NO", "MINS", "AMT", "MILES", "RT", "CRR")


def build(db: sqlite3.Connection) -> None:
    d = Dice(92)
    width = {}
    for spec in TABLES.split(";"):
        name, *columns = spec.split()
        width[name] = len(columns)
        typed = [f"{c} {'NUMERIC' if c.endswith(NUMERIC) else 'TEXT'}" for c in columns]
        db.execute(f"CREATE TABLE {name} ({', '.join(typed)})")

    def add(table: str, *row: object) -> None:
        insert(db, table, *row, *[None] * (width[table] - len(row)))

    def ago(least: int, most: int) -> str:
        return day_from(TODAY, -d.randint(least, most))

    for code, name in ("LA", "Council"), ("NH", "NHS"), ("PV", "Private"):
        add("FUNDER", code, name)
    for i in range(1, 23):
        row: list[object] = [*nth_person(YOUNG, LAST, i), d.pick("Carer, Carer, Senior, Trainee")]
        row += [d.pick(TOWNS), d.randint(1221, 1490) / 100, d.flag(0.7), ago(-600, 120)]
        add("CRRMAST", i, *row, ago(300, 3000), "NY"[i > 19], f"07700 900{100 + i}")
        for course in d.sample(["First Aid", "Dementia", "Medication", "Moving & Handling"], 2):
            add("CRRTRN", i, course, ago(5, 290))
    for i in range(1, 71):
        row = [*nth_person(OLD, LAST, i), ago(24000, 35500), "FM"[i % 2], d.pick(TOWNS)]
        row += [d.pick("LA, LA, NH, PV"), ago(280, 2000), "YN"[i > 60], d.flag(0.5), d.flag(0.6)]
        kin = " ".join(nth_person("Sue Paul Janet", LAST, i))
        add("CLIMAST", i, *row, d.randint(1, 19), kin, f"01632 960{100 + i}")
        if i % 9:
            need = d.pick("Personal care, Dementia support, Companionship, Reablement")
            add("CAREPLN", i, i, need, d.pick("High, Medium, Low"), ago(-200, 50))
    for i in range(1, 3001):
        plan, missed = d.choice([30, 30, 45, 60]), d.chance(0.04)
        row = [d.randint(1, 57), d.randint(1, 19), ago(1, 270), d.pick("Morning, Lunch, Tea, Bed")]
        row += [plan, None if missed else plan + d.randint(-9, 14), "NY"[missed]]
        add("VISITS", i, *row, 0 if missed else plan * 0.45, d.randint(0, 9), d.flag(0.9))
    for i in range(1, 86):
        kind = d.pick("Fall, Fall, Medication error, Skin tear, Safeguarding")
        row = [d.randint(1, 57), d.randint(1, 19), ago(1, 270), kind]
        add("INCIDNT", i, *row, d.flag(0.2), d.flag(0.8))
        add("AUDTRL", d.pick("OFFICE, MGR"), ago(1, 90), d.pick("LOGIN, AMEND, PRINT"))
    add("SYSUSR", "MGR", "Firth", "Y")
    add("SYSPARM", "BRANCH", "Halifax")
