"""An invented pump manufacturer's ERP, kept the SQL Server way."""

import sqlite3
import uuid

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-09-17"
# A trailing > names the table that a key points to.
TABLES = """SalesDistrict DistrictID Name DistrictGroup SalesYTD
Department DepartmentID Name CostCenterCode
Staff StaffID FirstName LastName JobTitle DepartmentID>Department HireDate HourlyRate UnionFlag
 ActiveFlag LoginName MiddleName BadgeNumber TerminationDate
ItemFamily ItemFamilyID Name
ItemClass ItemClassID Name ItemFamilyID>ItemFamily
Item ItemID ItemNumber Name ItemClassID>ItemClass Material ManufacturedFlag SellableFlag
 CurrentCost CatalogPrice WeightKg MinStockQty LeadTimeDays ObsoleteDate DrawingNumber Revision
ItemCostHistory ItemCostHistoryID ItemID>Item EffectiveFrom EffectiveTo Cost
ItemPriceHistory ItemPriceHistoryID ItemID>Item EffectiveFrom EffectiveTo CatalogPrice
BomLine BomLineID ParentItemID>Item ComponentItemID>Item QtyPer ScrapFactor
StockLocation StockLocationID Name NettableFlag
ItemStock ItemStockID ItemID>Item StockLocationID>StockLocation OnHandQty Bin LastCountDate
Account AccountID AccountNumber Name AccountType City StateCode DistrictID>SalesDistrict
 CreditLimit CreditHoldFlag TaxExemptFlag Phone Fax Website ParentAccountNumber Comment
Carrier CarrierID Name
OrderStatus Status Name
CustomerOrderHeader OrderID OrderNumber AccountID>Account SalesRepID>Staff Status>OrderStatus
 OrderDate PromisedDate ShippedDate CarrierID>Carrier RushFlag NetAmt FreightAmt GrossAmt
 CustomerPONumber RevisionNumber Comment
CustomerOrderDetail OrderDetailID OrderID>CustomerOrderHeader ItemID>Item Qty UnitPrice
 DiscountPct ExtendedAmt
Supplier SupplierID Name City Country ApprovedFlag QualityRating
SupplyOrderHeader SupplyOrderID SupplierID>Supplier BuyerID>Staff Status OrderDate TotalAmt
SupplyOrderDetail SupplyOrderDetailID SupplyOrderID>SupplyOrderHeader ItemID>Item OrderedQty
 UnitCost ReceivedQty RejectedQty
ScrapCause ScrapCauseID Name
WorkCell WorkCellID Name HourlyRate
ShopJob ShopJobID ItemID>Item WorkCellID>WorkCell PlannedQty ScrapQty ScrapCauseID>ScrapCause
 StartDate FinishDate PlannedHrs ActualHrs
AppSetting AppSettingID Name Value
AuditTrail AuditTrailID TableName EventType LoginName EventDate
EngineeringChange EngineeringChangeID ItemID>Item Description Status
Attachment AttachmentID Name Type Description"""
VIEWS = """CREATE VIEW vItemOnHand AS SELECT ItemID, ItemNumber, Name, SUM(OnHandQty) AS OnHandQty
FROM Item JOIN ItemStock USING (ItemID) GROUP BY ItemID;
CREATE VIEW vOpenOrder AS SELECT OrderNumber, Name AS AccountName, PromisedDate, NetAmt
FROM CustomerOrderHeader JOIN Account USING (AccountID) WHERE Status IN (1, 2, 3);"""
NAMES = {
    "Department": "Sales, Purchasing, Machining, Assembly, Quality",
    "ItemFamily": "Pumps, Components",
    "StockLocation": "Main Warehouse, Line Side, Quarantine, Houston Depot",
    "Carrier": "Redline Freight, Prairie Express, Customer Pickup",
    "OrderStatus": "Entered, In Production, Backordered, Shipped, Cancelled",
    "ScrapCause": "Porous casting, Out of tolerance, Failed pressure test, Handling damage",
    "WorkCell": "Cell North, Cell South, Heavy Bay",
    "AppSetting": "FiscalYearStart, DefaultCarrier, SmtpHost",
}
CLASSES = "Centrifugal Submersible Diaphragm Impeller Casing Seal Motor"
CITIES = "Tulsa OK 1,Houston TX 1,Odessa TX 1,Toledo OH 2,Peoria IL 2,Fresno CA 3,Reno NV 3"
FIRST = "Dale Marisol Kenji Ruth Omar Tess Victor Ingrid Lamar Priya Colm"
LAST = "Hruska Ortega Whitlock Nakamura Bell Sandoval Pruitt Okoye Lindgren Tran Foss Yoder Amin"
FIRMS = "Bluestem Caprock Harlan Ironwood Keystone Lakeland Mesa Norvell Ozark Pinyon Tamarack"
SUPPLIERS = """Brandt Foundry,Erie,USA;Sellmann Dichtungen,Kassel,Germany;Volta Drives,Monterrey,\
Mexico;Haiyun Castings,Ningbo,China;Apex Alloy,Gary,USA;Tri-County Rubber,Akron,USA"""


def column_type(name: str) -> str:
    if name.endswith("Flag"):
        return "BIT"
    if name.endswith(("Date", "From", "To")):
        return "DATETIME"
    if name.endswith(("ID", "Qty", "Days", "Status", "Rating", "QtyPer")):
        return "INTEGER"
    decimal = ("Amt", "Cost", "Price", "Rate", "Pct", "Kg", "Hrs", "Limit", "YTD", "Factor")
    return "DECIMAL(19,4)" if name.endswith(decimal) else "NVARCHAR(60)"


def build(db: sqlite3.Connection) -> None:
    d = Dice(501)
    width = {}
    for line in TABLES.replace("\n ", " ").splitlines():
        table, key, *rest = line.split()
        columns = [f"{key} INTEGER PRIMARY KEY"]
        for name, _, to in (column.partition(">") for column in rest):
            columns.append(f"{name} {column_type(name)}" + (f" REFERENCES {to}" if to else ""))
        db.execute(
            f"CREATE TABLE {table} ({', '.join(columns)}, RowGuid TEXT, ModifiedDate DATETIME)"
        )
        width[table] = len(rest)
    db.executescript(VIEWS)

    def day(offset: int) -> str:
        return day_from(TODAY, offset) + " 00:00:00"

    def add(table: str, *row: object) -> int | None:
        guid = str(uuid.UUID(int=d.getrandbits(128))).upper()
        blanks = [None] * (width[table] - len(row))
        return insert(db, table, None, *row, *blanks, guid, day(-d.randint(1, 90)))

    for table, names in NAMES.items():
        for name in names.split(", "):
            add(table, name)
    for name in ("Gulf", "Great Lakes", "Pacific"):
        add("SalesDistrict", name, "Domestic", 0)
    titles = ["Sales Engineer", "Buyer", "Machinist", "Assembler", "Inspector"]
    for i in range(36):
        first, last = nth_person(FIRST, LAST, i)
        unit = 0 if i < 4 else 1 if i < 6 else d.choice([2, 2, 3, 3, 4])
        gone = i > 8 and i % 7 == 0
        pay = round(d.uniform(19, 48), 2)
        job = titles[unit], unit + 1, day(-d.randint(800, 6000)), pay, unit > 1 and d.chance(0.7)
        add(
            "Staff",
            first,
            last,
            *job,
            not gone,
            f"PW\\{last.lower()}{i}",
            None,
            400 + i,
            day(-i * 9) if gone else None,
        )
        add("AuditTrail", d.pick("Item, Account"), d.pick("UPDATE, INSERT"), "PW\\admin", day(-i))
    prices, costs = {}, {}
    for c, kind in enumerate(CLASSES.split()):
        add("ItemClass", kind + (" Pumps" if c < 3 else "s"), 1 if c < 3 else 2)
        for n in range(1, 7):
            item, pump = c * 6 + n, c < 3
            cost = costs[item] = round(d.uniform(500, 2600) if pump else d.uniform(8, 240), 2)
            price = prices[item] = round(cost * d.uniform(1.3, 2.1)) if pump or c == 5 else 0
            name = f"{['Torrent', 'Deepwell', 'Pulsar'][c]} {n}00" if pump else f"{kind} Size {n}"
            what = (
                f"{kind[:2].upper()}-{1000 + item}",
                name,
                c + 1,
                d.pick("Cast Iron, Stainless, Bronze"),
            )
            stock = round(cost / d.uniform(9, 25), 1), d.choice([10, 25, 60]), d.randint(3, 70)
            add(
                "Item",
                *what,
                pump,
                price > 0,
                cost,
                price,
                *stock,
                day(-50) if item % 13 == 0 else None,
            )
            spans = [
                ("2023-01-01", "2023-12-31"),
                ("2024-01-01", "2024-12-31"),
                ("2025-01-01", None),
            ]
            for span, share in zip(
                spans, (d.uniform(0.75, 0.9), d.uniform(0.9, 0.99), 1), strict=True
            ):
                add("ItemCostHistory", item, *span, round(cost * share, 2))
                if price:
                    add("ItemPriceHistory", item, *span, round(price * share))
            for place in d.sample(range(1, 5), d.randint(1, 3)):
                add(
                    "ItemStock",
                    item,
                    place,
                    d.randint(1, 70),
                    f"{d.choice('ABC')}{n}",
                    day(-d.randint(5, 300)),
                )
            for part in range(3, 7) if pump else ():
                add(
                    "BomLine",
                    item,
                    part * 6 + d.randint(1, 6),
                    d.randint(1, 4 if part == 5 else 2),
                    0,
                )
    for i in range(40):
        name = " ".join(nth_person(FIRMS, "Irrigation Waterworks Drilling Supply", i))
        city, state, district = d.choice(CITIES.split(",")).split()
        credit = d.randint(2, 40) * 5000, d.chance(0.15), d.chance(0.3), f"555-01{i:02}"
        add(
            "Account",
            f"C{2000 + i}",
            name,
            d.pick("Distributor, OEM, End User"),
            city,
            state,
            district,
            *credit,
        )
    for i in range(1, 481):
        ago = -620 + int(i * 1.29)
        status = 5 if d.chance(0.06) else d.randint(1, 3) if ago > -40 else 4
        net = 0.0
        for item in d.sample([*range(1, 17), 31, 32, 33], d.randint(1, 4)):
            qty, off = d.randint(1, 8), d.choice([0, 0, 0.05, 0.1, 0.2])
            amount = round(qty * prices[item] * (1 - off), 2)
            net = round(net + amount, 2)
            add("CustomerOrderDetail", i, item, qty, prices[item], off, amount)
        dates = day(ago), day(ago + 28), day(ago + d.randint(6, 36)) if status == 4 else None
        freight = d.randint(40, 600)
        who = f"CO{50000 + i}", d.randint(1, 36), d.randint(1, 4), status
        add(
            "CustomerOrderHeader",
            *who,
            *dates,
            d.randint(1, 3),
            d.chance(0.12),
            net,
            freight,
            net + freight,
        )
    for i, supplier in enumerate(SUPPLIERS.split(";")):
        add("Supplier", *supplier.split(","), i not in (3, 5), d.randint(1, 5))
    for i in range(1, 121):
        total = 0.0
        for item in d.sample(range(19, 43), 2):
            qty = d.randint(2, 20) * 10
            total += qty * costs[item]
            received = (qty, d.choice([0, 0, 0, 2, 7])) if i < 113 else (0, 0)
            add("SupplyOrderDetail", i, item, qty, costs[item], *received)
        add(
            "SupplyOrderHeader",
            d.randint(1, 5),
            d.randint(5, 6),
            4 if i < 113 else 2,
            day(i * 5 - 605),
            round(total, 2),
        )
    for i in range(200):
        scrap, hours, done = d.choice([0, 0, 0, 1, 2, 4]), d.randint(10, 80), i < 193
        made = (
            d.randint(1, 18),
            d.randint(1, 3),
            d.randint(5, 40),
            scrap,
            d.randint(1, 4) if scrap else None,
        )
        dates = day(i * 3 - 600), day(i * 3 - 600 + d.randint(2, 14)) if done else None
        add(
            "ShopJob", *made, *dates, hours, round(hours * d.uniform(0.8, 1.3), 1) if done else None
        )
