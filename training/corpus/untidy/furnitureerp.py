"""An invented old ERP of a furniture maker, with terse upper-case names and no foreign keys."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2024-09-18"
# The first column is the key where it ends in "*"; "#" marks a whole number and "$" a decimal.
TABLES = {
    "CUSMST": "CUSNO* CUSNM CITY TELNO REPCD CRLIM$ CRHOLD TRMCD",
    "SLSREP": "REPCD* REPNM COMMPCT$",
    "PAYTRM": "TRMCD* TRMDSC NETDAYS#",
    "PRDGRP": "GRPCD* GRPDSC",
    "ITMMST": "ITMNO* ITMDSC GRPCD UOM LSTPRC$ STDCST$ WGT_KG$ OBSFLG",
    "WHSMST": "WHSCD* WHSNM",
    "STKBAL": "ITMNO WHSCD QTYOH# REORDLVL#",
    "BOMDTL": "PAR_ITMNO CMP_ITMNO QTYPER$",
    "ORDSTS": "STSCD* STSDSC",
    "SOHDR": "SONO* CUSNO ORDDT DUEDT SHPDT STSCD ORDVAL$",
    "SODTL": "SONO LINNO# ITMNO QTY# UNTPRC$ LINVAL$",
    "ARINV": "INVNO* SONO CUSNO INVDT INVAMT$ BALDUE$",
    "SUPMST": "SUPNO* SUPNM CNTRY LEADDAYS#",
    "PURORD": "PONO* SUPNO ITMNO PODT QTY# POVAL$ RCVDT",
    "WRKCTR": "WCCD* WCDSC HRLYRT$",
    "WRKORD": "WONO* ITMNO WCCD STRTDT CMPDT QTY# SCRAPQTY# LABHRS$",
    "SYSCTL": "CTLKEY* CTLVAL",
    "EDIQUE": "MSGNO* MSGTYP MSGDTA",
    "SOHDR_BAK": "SONO CUSNO ORDDT ORDVAL$",
}
CODES: dict[str, list[tuple[object, ...]]] = {
    "SLSREP": [("AM", "ALAN MOSS", 3), ("JK", "JANET KERR", 3.5), ("RP", "RAVI PATEL", 2.5)],
    "PAYTRM": [("30", "NET 30", 30), ("60", "NET 60", 60), ("PF", "PRO FORMA", 0)],
    "PRDGRP": [
        ("DN", "DINING"),
        ("BD", "BEDROOM"),
        ("LV", "LIVING"),
        ("OF", "OFFICE"),
        ("RM", "RAW MATERIALS"),
    ],
    "WHSMST": [("01", "FACTORY"), ("02", "DERBY DEPOT")],
    "ORDSTS": [("O", "OPEN"), ("S", "SHIPPED"), ("H", "ON HOLD")],
    "SUPMST": [
        ("V1", "BALTIC TIMBER", "LATVIA", 35),
        ("V2", "HARDWOOD DIRECT", "UK", 10),
        ("V3", "KRUGER FITTINGS", "GERMANY", 21),
        ("V4", "MIDLAND COATINGS", "UK", 5),
    ],
    "WRKCTR": [("10", "MACHINE SHOP", 42), ("20", "ASSEMBLY", 31), ("30", "POLISHING", 36)],
    "SYSCTL": [("CONAME", "WENLOW FURNITURE LTD"), ("CURR", "GBP")],
}
PIECES = [
    ("DINING TABLE", "DN", 520),
    ("CHAIR", "DN", 95),
    ("SIDEBOARD", "DN", 430),
    ("WARDROBE", "BD", 690),
    ("BED FRAME", "BD", 410),
    ("BOOKCASE", "LV", 240),
    ("COFFEE TABLE", "LV", 170),
    ("DESK", "OF", 330),
]
MATERIALS = [
    ("OAK BOARD", "M2", 48, 2),
    ("PINE BOARD", "M2", 14, 1),
    ("WALNUT BOARD", "M2", 77, 2),
    ("ASH BOARD", "M2", 35, 1),
    ("BRASS HINGE", "EA", 2.4, 3),
    ("LACQUER", "LT", 11, 4),
]
OWNERS = "HARTLEY BEVAN COPELAND DRAPER ELLISON FAIRFAX GOODWIN INGRAM JESSOP KENDAL LOMAX MERCER"


def build(db: sqlite3.Connection) -> None:
    d, day, put = Dice(414), partial(day_from, TODAY), partial(insert, db)
    kinds = {"*": "CHAR(10) PRIMARY KEY", "#": "INTEGER", "$": "DECIMAL(11,2)"}
    for table, words in TABLES.items():
        columns = [
            f"{word.rstrip('*#$')} {kinds.get(word[-1], 'CHAR(30)')}" for word in words.split()
        ]
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
        for row in CODES.get(table, []):
            put(table, *row)
    names = [
        f"{owner} {trade}"
        for trade in ("INTERIORS", "FURNISHINGS", "HOMESTORE")
        for owner in OWNERS.split()
    ]
    for n, name in enumerate(names):
        put(
            "CUSMST",
            f"C{100 + n}",
            name,
            d.pick("LEEDS, LEEDS, LONDON, LONDON, BRISTOL, YORK, CARDIFF"),
            f"01632 960{200 + n}",
            d.pick("AM, AM, JK, JK, RP"),
            d.randint(1, 12) * 5000,
            "Y" if n % 8 == 3 else "N",
            d.pick("30, 30, 60, PF"),
        )
    for n, (name, unit, cost, _) in enumerate(MATERIALS):
        put("ITMMST", f"RM{10 + n}", name, "RM", unit, None, cost, None, "N")
        put("STKBAL", f"RM{10 + n}", "01", d.randint(40, 600), 150)
    prices: dict[str, int] = {}
    for n, wood in enumerate(("OAK", "PINE", "WALNUT", "ASH")):
        for piece, group, base in PIECES:
            item = f"FG{100 + len(prices)}"
            price = prices[item] = round(base * (1.2, 0.7, 1.6, 1)[n])
            put(
                "ITMMST",
                item,
                f"{wood} {piece}",
                group,
                "EA",
                price,
                round(price * d.uniform(0.45, 0.7), 2),
                round(base / d.uniform(8, 12), 1),
                "Y" if len(prices) > 29 else "N",
            )
            put("BOMDTL", item, f"RM{10 + n}", round(base / 130, 1))
            put("BOMDTL", item, "RM15", 0.5)
            if piece in ("SIDEBOARD", "WARDROBE"):
                put("BOMDTL", item, "RM14", 6)
            for store in ("01", "02"):
                put("STKBAL", item, store, max(0, d.randint(-6, 60)), 10)
    sold = list(prices)[:30]
    for n, ago in enumerate(sorted((d.randint(1, 990) for _ in range(900)), reverse=True)):
        order, customer, value = f"S{5000 + n}", f"C{100 + int(d.triangular(0, 34, 0))}", 0.0
        for line, item in enumerate(d.sample(sold, d.randint(1, 4)), 1):
            quantity, paid = (
                d.choice([1, 1, 2, 2, 4, 6, 10]),
                round(prices[item] * d.choice([1, 1, 0.9]), 2),
            )
            put("SODTL", order, line, item, quantity, paid, round(quantity * paid, 2))
            value = round(value + quantity * paid, 2)
        sent = d.randint(10, 36) - ago
        shipped = sent < 0 and (ago > 70 or d.chance(0.8))
        put(
            "SOHDR",
            order,
            customer,
            day(-ago),
            day(28 - ago),
            day(sent) if shipped else None,
            "S" if shipped else d.pick("O, O, O, H"),
            value,
        )
        if shipped:
            put(
                "ARINV",
                f"I{8000 + n}",
                order,
                customer,
                day(sent),
                value,
                value if d.chance(0.7 if ago < 90 else 0.02) else 0,
            )
    for n in range(220):
        material, ago, quantity = d.randrange(6), d.randint(1, 700), d.randint(2, 30) * 10
        _, _, cost, supplier = MATERIALS[material]
        put(
            "PURORD",
            f"P{3000 + n}",
            f"V{supplier}",
            f"RM{10 + material}",
            day(-ago),
            quantity,
            round(quantity * cost, 2),
            day(d.randint(4, 35) - ago) if ago > 35 else None,
        )
    for n in range(450):
        ago, quantity = d.randint(1, 700), d.randint(1, 8) * 5
        put(
            "WRKORD",
            f"W{1000 + n}",
            d.choice(sold),
            d.pick("10, 20, 20, 30"),
            day(-ago),
            day(d.randint(2, 18) - ago) if ago > 18 else None,
            quantity,
            d.choice([0, 0, 0, 1, 1, 3]),
            round(quantity * d.uniform(0.8, 3), 1),
        )
