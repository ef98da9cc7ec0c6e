"""An invented bakery chain's back office, with views, history tables and a stale backup."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-03-19"
# "Name>Table" is a foreign key; "#" marks a whole number and "." a real one.
TABLES = {
    "Branch": "BranchName Town Area Tel OpenedDt ClosedDt Seats# AnnualRent.",
    "ProdGroup": "Descr VatPct.",
    "Product": "PLU# Descr ProdGroupID>ProdGroup SellPrice. UnitCost. Vegan Discontinued",
    "ProductPriceHist": "ProductID>Product SellPrice. ValidFrom ValidTo ChangedBy",
    "Product_bak2024": "PLU# Descr SellPrice.",
    "Supplier": "SuppName Tel TermsDays#",
    "Ingredient": "Descr SupplierID>Supplier CostPerKg. StockKg. ReorderKg. Allergen",
    "RecipeLine": "ProductID>Product IngredientID>Ingredient Grams#",
    "Staff": "Forename Surname JobTitle BranchID>Branch HourlyRate. ContractHrs# StartDt LeaveDt",
    "StaffPayHist": "StaffID>Staff HourlyRate. ValidFrom ValidTo",
    "DaySales": "TradeDt BranchID>Branch ProductID>Product QtyBaked# QtySold# QtyWaste# SalesVal.",
    "Purchase": "OrderDt SupplierID>Supplier IngredientID>Ingredient Kg. LineVal. RecdDt",
    "CakeOrder": "CustName BranchID>Branch Occasion TakenDt CollectDt Price. Deposit. Stat",
    "HygieneVisit": "BranchID>Branch VisitDt Score#",
    "TillImportLog": "BranchID>Branch RunDt Result",
    "Promo": "Descr ValidFrom ValidTo",
    "SysParam": "ParamName ParamValue",
}
VIEWS = """
CREATE VIEW vwCurrentStaff AS SELECT Forename || ' ' || Surname AS FullName, JobTitle, BranchName,
  HourlyRate FROM Staff JOIN Branch USING (BranchID) WHERE LeaveDt IS NULL;
CREATE VIEW vwBranchMonth AS SELECT BranchName, substr(TradeDt, 1, 7) AS Period,
  SUM(SalesVal) AS SalesVal, SUM(QtyWaste) AS QtyWaste FROM DaySales JOIN Branch USING (BranchID)
  GROUP BY 1, 2;
CREATE VIEW vwProductMargin AS SELECT Descr, SellPrice, UnitCost, SellPrice - UnitCost AS Margin
  FROM Product;
CREATE VIEW vwReorder AS SELECT Descr, StockKg, ReorderKg FROM Ingredient WHERE StockKg < ReorderKg;
"""
BRANCHES = [
    ("Market Place", "Ripon", "North", 24),
    ("Station Road", "Thirsk", "North", 0),
    ("Kirkgate", "Otley", "West", 16),
    ("The Grove", "Ilkley", "West", 32),
    ("Westgate", "Ripon", "North", 0),
    ("Bridge Street", "Tadcaster", "West", 8),
]
# Name, group, price and the ingredients by number.
PRODUCTS = [
    ("White Tin Loaf", 1, 2.2, "1 6"),
    ("Sourdough", 1, 4.5, "1 2"),
    ("Seeded Bloomer", 1, 3.1, "2 6 9"),
    ("Sausage Roll", 2, 1.9, "1 3 4 8"),
    ("Cheese Pasty", 2, 2.6, "1 3 10"),
    ("Croissant", 3, 2.1, "1 3 6"),
    ("Almond Slice", 4, 2.8, "1 3 4 5 7"),
    ("Custard Tart", 4, 2.4, "1 4 5"),
    ("Cinnamon Bun", 3, 2.95, "1 3 5 6"),
    ("Ginger Parkin", 4, 2.3, "2 5"),
    ("Lardy Cake", 4, 3.4, "1 5 8"),
    ("Hot Cross Bun", 3, 1.2, "1 4 5 6"),
]
INGREDIENTS = [
    ("Strong White Flour", 1, 0.72, "Gluten"),
    ("Wholemeal Flour", 1, 0.81, "Gluten"),
    ("Butter", 2, 7.4, "Milk"),
    ("Eggs", 2, 3.6, "Egg"),
    ("Caster Sugar", 3, 1.1, None),
    ("Yeast", 3, 2.9, None),
    ("Ground Almonds", 3, 9.8, "Nuts"),
    ("Pork", 4, 5.2, None),
    ("Sesame Seeds", 3, 4.4, "Sesame"),
    ("Cheddar", 2, 6.7, "Milk"),
    ("Glace Cherries", 3, 6.1, None),
]
FIRST, LAST = "Jean Marek Holly Imran Beth Colin Zofia", "Thwaite Kowal Dyson Akhtar Raw Peacock"


def add_catalogue(db: sqlite3.Connection, d: Dice) -> None:
    for name in ["Bread", "Savouries", "Morning Goods", "Cakes"]:
        insert(db, "ProdGroup", None, name, 20 * (name == "Savouries"))
    for name in [
        "Ure Valley Mill",
        "Dalesway Dairy",
        "Bakers Sundries Ltd",
        "H Metcalfe & Son",
        "Packrite",
    ]:
        insert(
            db, "Supplier", None, name, f"01632 960{d.randint(100, 999)}", d.choice([14, 30, 30])
        )
    for i, (name, supplier, cost, allergen) in enumerate(INGREDIENTS):
        insert(
            db,
            "Ingredient",
            None,
            name,
            supplier,
            cost,
            d.randint(60, 900) if i % 4 != 2 else 12 + i,
            50,
            allergen,
        )
    for i, (name, group, price, recipe) in enumerate(PRODUCTS, 1):
        vegan = not {"3", "4", "8", "10"} & set(recipe.split())
        insert(
            db,
            "Product",
            None,
            100 + i,
            name,
            group,
            price,
            round(price * d.uniform(0.22, 0.48), 2),
            "NY"[vegan],
            "NY"[i == 11],
        )
        starts = ["2023-04-01", "2025-01-06", "2026-01-05"][: 2 + i % 2]
        prices = [round(price * 0.92**k, 2) for k in reversed(range(len(starts)))]
        for start, end, old in zip(starts, [*starts[1:], None], prices, strict=True):
            insert(
                db,
                "ProductPriceHist",
                None,
                i,
                old,
                start,
                end and day_from(end, -1),
                d.pick("jt, admin"),
            )
        insert(db, "Product_bak2024", None, 100 + i, name, prices[0])
        for part in recipe.split():
            insert(db, "RecipeLine", None, i, int(part), d.randint(2, 60) * 5)


def add_trade(db: sqlite3.Connection, d: Dice) -> None:
    for back in range(1, 171):
        day = day_from(TODAY, -back)
        for branch, size in enumerate([60, 34, 45, 70, 25], 1):
            for i, (_, _, price, _) in enumerate(PRODUCTS[:10], 1):
                if (branch, i) != (5, 2) and day != "2025-12-25":
                    baked = int(size * d.uniform(0.6, 1.2) * (2.5 if i == 4 else 1.4 - i / 11))
                    waste = int(baked * d.uniform(0, 0.1 + branch * 0.03))
                    charged = round(price * 0.92, 2) if i % 2 and day < "2026-01-05" else price
                    insert(
                        db,
                        "DaySales",
                        None,
                        day,
                        branch,
                        i,
                        baked,
                        baked - waste,
                        waste,
                        round((baked - waste) * charged, 2),
                    )
        part, kg = d.choice([0, 0, 0, 2, *range(10)]), d.randint(2, 40) * 10
        insert(
            db,
            "Purchase",
            None,
            day,
            INGREDIENTS[part][1],
            part + 1,
            kg,
            round(kg * INGREDIENTS[part][2], 2),
            day_from(day, d.randint(1, 5)) if back > 5 else None,
        )
    for i in range(140):
        due, price = i * 2 - 250, d.randint(25, 320)
        name = " ".join(
            nth_person(
                "Ann Rob Tess Vic Nina Paul Gill Sam Ola Ken Eve",
                "Airey Bell Coates Dent Exley Firth Gaunt Hirst Ives Judd Kemp Lowe Moss",
                i,
            )
        )
        insert(
            db,
            "CakeOrder",
            None,
            name,
            d.choice([1, 1, 3, 4, 4, 2]),
            "Wedding" if price > 250 else d.pick("Birthday, Birthday, Christening, Retirement"),
            day_from(TODAY, min(due, 0) - d.randint(3, 30)),
            day_from(TODAY, due),
            price,
            d.choice([0, 10, 20]),
            "CANCELLED" if i % 13 == 7 else "COLLECTED" if due < 0 else "OPEN",
        )


def build(db: sqlite3.Connection) -> None:
    d = Dice(814)
    for table, words in TABLES.items():
        columns = [f"{table}ID INTEGER PRIMARY KEY"]
        for word in words.split():
            name, _, parent = word.partition(">")
            kind = {"#": "INT", ".": "DECIMAL(9,2)"}.get(name[-1], "NVARCHAR(60)")
            columns.append(
                f"{name} INT REFERENCES {parent}" if parent else f"{name.rstrip('#.')} {kind}"
            )
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
    db.executescript(VIEWS)
    for i, (name, town, area, seats) in enumerate(BRANCHES, 1):
        insert(
            db,
            "Branch",
            None,
            name,
            town,
            area,
            f"01632 96100{i}",
            f"{1994 + i * 4}-05-01",
            "2024-09-28" if i == 6 else None,
            seats,
            d.randint(24, 70) * 500,
        )
        for year in range(2022, 2026 if i < 6 else 2024):
            insert(
                db,
                "HygieneVisit",
                None,
                i,
                day_from(f"{year}-02-01", d.randint(0, 280)),
                5 if i == 4 else d.choice([3, 4, 5, 5]),
            )
        insert(db, "TillImportLog", None, i, day_from(TODAY, -1), "OK" if i < 6 else "NO FILE")
    add_catalogue(db, d)
    for i in range(41):
        job = (
            "Shop Manager"
            if i < 5
            else d.pick("Baker, Baker, Counter Assistant, Counter Assistant, Driver")
        )
        rate, start = (
            round(d.uniform(12.3, 14.5) + 3 * (i < 5), 2),
            day_from(TODAY, -d.randint(420, 4200)),
        )
        insert(
            db,
            "Staff",
            None,
            *nth_person(FIRST, LAST, i),
            job,
            i + 1 if i < 5 else d.choice([1, 1, 2, 3, 4, 4, 5]),
            rate,
            d.choice([16, 24, 38, 40]),
            start,
            day_from(TODAY, -d.randint(5, 340)) if i > 33 else None,
        )
        insert(
            db,
            "StaffPayHist",
            None,
            i + 1,
            round(rate - d.uniform(0.4, 1.1), 2),
            start,
            "2025-03-31",
        )
        insert(db, "StaffPayHist", None, i + 1, rate, "2025-04-01", None)
    add_trade(db, d)
    insert(db, "SysParam", None, "YearEnd", "31/03")
