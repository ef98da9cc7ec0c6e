"""An invented production and sales database of a brewery, with some keys and two views."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-11-12"
SCHEMA = """Recipe(RecipeID INTEGER PRIMARY KEY, BeerName, Style, TargetABV REAL, IBU INT,
 IsSeasonal INT, KegPrice REAL, ClipArtPath, OldCode, MashNotes)
;Ingredient(IngredientID INTEGER PRIMARY KEY, Name, Kind, Supplier, CostPerKg REAL, OnHandKg REAL,
 ReorderKg REAL, BinRef, Notes)
;RecipeLine(RecipeID INT REFERENCES Recipe, IngredientID INT REFERENCES Ingredient, QtyKg REAL)
;Tank(TankID INTEGER PRIMARY KEY, Name, CapacityL INT, Status, SerialNo)
;Batch(BatchID INTEGER PRIMARY KEY, GyleNo, RecipeID INT REFERENCES Recipe, TankID INT, BrewDate,
 Brewer, VolumeL INT, ActualABV REAL, Status, MashTemp REAL, BoilMins INT, YeastGen INT, DutyRef,
 Notes, EditedBy, EditedOn)
;Pub(PubID INTEGER PRIMARY KEY, Name, Town, Landlord, Phone, CreditLimit REAL, OnStop INT,
 Address2, Fax, CellarNotes, LedgerCode, EditedOn)
;Keg(KegID INTEGER PRIMARY KEY, Barcode, SizeL INT, Status, AtPubID INT, LastScanDate, Notes)
;PubOrder(OrderID INTEGER PRIMARY KEY, PubID INT REFERENCES Pub, OrderDate, DeliveredDate,
 IsPaid INT, TakenBy, CustRef, Notes)
;PubOrderLine(OrderID INT, RecipeID INT, Kegs INT, UnitPrice REAL, LineValue REAL)
;AppLogin(Name, Role);AppOption(Name, Value);EditTrail(TableName, EditedOn, EditedBy)
;LabelLayout(Name, Body);DutyBand(Name, Rate);DrayRoute(Name, DayOfWeek);ReportMenu(Name, Type)
;ImportErrors(Field, Description);PubOld(Name, Town);TaproomTab(Name, Total);DbBuild(BuildNo)
;MailShot(Subject, Status);ScannerSync(Device, Status)"""
BEERS = (
    "Towpath/Bitter, Lock Keeper/Bitter, Black Barge/Stout, Kingfisher Haze/IPA, Long Pound/IPA,"
    " Windlass/Pale Ale, Gongoozler/Pale Ale, Frost Fair/Porter, Summit Level/Lager,"
    " Old Legger/Mild"
)
STORES = (
    "Maris Otter/Malt, Crystal/Malt, Roast Barley/Malt, Munich/Malt, Citra/Hop, Fuggles/Hop,"
    " Goldings/Hop, Mosaic/Hop, Cascade/Hop, Ale Yeast/Yeast, Lactose/Adjunct"
)


def build(db: sqlite3.Connection) -> None:
    d = Dice(95)
    for spec in SCHEMA.split(";"):
        db.execute(f"CREATE TABLE {spec}")

    def add(table: str, *row: object) -> None:
        width = len(db.execute(f"PRAGMA table_info({table})").fetchall())
        insert(db, table, *row, *[None] * (width - len(row)))

    def ago(least: int, most: int) -> str:
        return day_from(TODAY, -d.randint(least, most))

    strengths = [3.8, 4.2, 5.1, 6.4, 5.7, 4.0, 4.5, 5.4, 4.8, 3.4]
    for i, beer in enumerate(BEERS.split(", "), 1):
        abv = strengths[i - 1]
        add("Recipe", i, *beer.split("/"), abv, d.randint(15, 70), int(i > 7), round(40 + abv * 15))
        add("RecipeLine", i, d.randint(1, 4), d.randint(180, 340))
        add("RecipeLine", i, 10, 0.5)
        for hop in d.sample(range(5, 10), 2):
            add("RecipeLine", i, hop, d.randint(2, 14))
    for i, item in enumerate(STORES.split(", "), 1):
        cost = d.uniform(1, 2) if i < 5 else d.uniform(14, 40)
        supplier = d.pick("Vale Brew Supply, Teme Growers, Anglia Grain")
        stock = (d.randint(5, 200), d.choice([40, 80, 100]))
        add("Ingredient", i, *item.split("/"), supplier, round(cost, 2), *stock)
    for i in range(1, 9):
        add("Tank", i, f"FV{i}", 1600 + i * 200, "In Use" if i < 6 else "Empty")
    for i in range(1, 171):
        r, tank = d.randint(1, 10), i - 165 if i > 165 else d.randint(1, 8)
        state = "Fermenting" if i > 165 else "Dumped" if d.chance(0.07) else "Packaged"
        actual = None if i > 165 else round(strengths[r - 1] + d.uniform(-0.3, 0.3), 1)
        row = (day_from(TODAY, i * 4 - 682), d.pick("Hattie, Marcus, Sunil"), d.randint(900, 1800))
        add("Batch", i, f"G{500 + i}", r, tank, *row, actual, state)
    for i in range(1, 43):
        sign = nth_person(
            "Red White Golden Black Old Royal Jolly", "Lion Hart Swan Bull Oak Fox", i
        )
        person = nth_person("Pat Gwen Raj Mick Zoe", "Ash Bell Cope Dale Egan Ford Gill Hay Ito", i)
        town, phone = d.pick("Stone, Stafford, Leek, Nantwich, Lichfield"), f"01632 960{300 + i}"
        terms = (d.choice([500, 1000, 2500]), int(i % 11 == 0))
        add("Pub", i, "The " + " ".join(sign), town, " ".join(person), phone, *terms)
    for i in range(1, 401):
        state = d.pick("At Pub, At Pub, Full, Empty, Empty, Full, At Pub, Lost")
        pub = d.randint(1, 38) if state == "At Pub" else None
        add("Keg", i, f"K{i:04}", d.choice([30, 50]), state, pub, ago(1, 150))
    for i in range(1, 801):
        day = day_from(TODAY, int(i * 0.8) - 641)
        sent = day_from(day, d.randint(1, 6)) if i < 792 else None
        paid = int(bool(sent) and d.chance(0.93))
        add("PubOrder", i, d.randint(1, 38), day, sent, paid, d.pick("Bev, Callum, Web"))
        for r in d.sample(range(1, 11), d.randint(1, 3)):
            kegs, price = d.randint(1, 5), round(40 + strengths[r - 1] * 15)
            add("PubOrderLine", i, r, kegs, price, kegs * price)
    add("AppLogin", "Hattie", "Admin")
    add("AppOption", "VatRate", "20")
    add("PubOld", "The Red Lion", "Stone")
    db.execute("CREATE VIEW qryLowStock AS SELECT * FROM Ingredient WHERE OnHandKg < ReorderKg")
    db.execute(
        "CREATE VIEW qryOrderValue AS SELECT OrderID, PubID, OrderDate, SUM(LineValue) OrderValue"
        " FROM PubOrder JOIN PubOrderLine USING (OrderID) GROUP BY OrderID"
    )
