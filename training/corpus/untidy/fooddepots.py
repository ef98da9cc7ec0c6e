"""An invented food wholesaler's back office: catalogue, depots, orders, deliveries and views."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2026-03-19"
SCHEMA = """
CREATE TABLE tblDepot (DepotID INTEGER PRIMARY KEY, DepotName TEXT, Manager TEXT, PalletSpaces INT);
CREATE TABLE tblRange (RangeID INTEGER PRIMARY KEY, RangeName TEXT, TempZone TEXT);
CREATE TABLE tblSupplier (SuppID INTEGER PRIMARY KEY, SuppName TEXT, Country TEXT, LeadDays INT);
CREATE TABLE tblCatalogue (ItemID INTEGER PRIMARY KEY, ItemCode TEXT, ItemDesc TEXT,
  RangeID INT REFERENCES tblRange, SuppID INT REFERENCES tblSupplier, CaseKg REAL, CaseCost REAL,
  CasePrice REAL, Allergens TEXT, Delisted INT);
CREATE TABLE tblDepotStock (DepotID INT REFERENCES tblDepot, ItemID INT REFERENCES tblCatalogue,
  CasesOnHand INT, ReorderAt INT, PRIMARY KEY (DepotID, ItemID));
CREATE TABLE tblCustomer (CustID INTEGER PRIMARY KEY, TradingName TEXT, OutletType TEXT, Town TEXT,
  Tel TEXT, DepotID INT REFERENCES tblDepot, CreditLimit REAL, OnStop TEXT, DateOpened TEXT);
CREATE TABLE tblDriver (DriverID INTEGER PRIMARY KEY, DriverName TEXT,
  DepotID INT REFERENCES tblDepot, LicenceExpiry TEXT);
CREATE TABLE tblOrder (OrderNo INTEGER PRIMARY KEY, CustID INT REFERENCES tblCustomer,
  OrderDate TEXT, TakenVia TEXT, OrderStatus TEXT, NetTotal REAL);
CREATE TABLE tblOrderLine (OrderNo INT REFERENCES tblOrder, ItemID INT REFERENCES tblCatalogue,
  Cases INT, CasePrice REAL, LineNet REAL, PRIMARY KEY (OrderNo, ItemID));
CREATE TABLE tblDelivery (DelivID INTEGER PRIMARY KEY, OrderNo INT REFERENCES tblOrder,
  DriverID INT REFERENCES tblDriver, DepotID INT REFERENCES tblDepot, DelivDate TEXT, MinsLate INT);
CREATE TABLE tblWaste (WasteID INTEGER PRIMARY KEY, DepotID INT REFERENCES tblDepot,
  ItemID INT REFERENCES tblCatalogue, WasteDate TEXT, Cases INT, Reason TEXT, CostValue REAL);
CREATE TABLE tblSysParam (ParamName TEXT, ParamValue TEXT);
CREATE TABLE tmpPriceImport (ItemCode TEXT, NewPrice TEXT);
CREATE VIEW vwPriceList AS SELECT ItemCode, ItemDesc, RangeName, CasePrice
  FROM tblCatalogue JOIN tblRange USING (RangeID) WHERE Delisted = 0;
CREATE VIEW vwStockValue AS SELECT DepotName, ItemDesc, CasesOnHand,
  CasesOnHand * CaseCost AS StockValue
  FROM tblDepotStock JOIN tblDepot USING (DepotID) JOIN tblCatalogue USING (ItemID);
CREATE VIEW vwMonthlySales AS SELECT substr(OrderDate, 1, 7) AS SalesMonth, COUNT(*) AS Orders,
  SUM(NetTotal) AS NetSales FROM tblOrder GROUP BY 1;
"""
# An item's allergen follows its slash.
RANGES = {
    ("Dairy", "Chilled"): "Whole Milk/milk, Mature Cheddar/milk, Salted Butter/milk, Brie/milk",
    ("Meat", "Chilled"): "Back Bacon, Chicken Thighs, Beef Mince, Pork Sausages/gluten",
    ("Produce", "Chilled"): "Red Onions, Vine Tomatoes, Lemons, Baking Potatoes, Rocket",
    ("Freezer Lines", "Frozen"): "Skinny Fries, Garden Peas, Cod Fillets/fish, Croissants/gluten",
    ("Dry Goods", "Ambient"): "Plain Flour/gluten, Basmati Rice, Olive Oil, Walnuts/nuts, Penne"
    "/gluten, Caster Sugar",
    ("Drinks", "Ambient"): "Apple Juice, Coffee Beans, Still Water, Ginger Beer",
}
DEPOTS = {"Avonmouth": "Carol Pugh", "Exeter": "Sam Tregear", "Swindon": "Imran Malik"}
SUPPLIERS = "Mendip Creamery/UK, Harcombe Farms/UK, Huerta Sol/Spain, Polder Frost/Netherlands"
SUPPLIERS += ", Molino Verdi/Italy, Clearbrook/UK, Severn Provisions/UK"
DRIVERS = "Dave Hurd, Lucy Vowles, Kofi Addo, Pete Chidgey, Ana Sousa, Rob Yeo, Jan Novak"
OUTLETS = {"Cafe": "Cafe", "Arms": "Pub", "Hotel": "Hotel", "Kitchen": "Restaurant"}
PLACES = "Anchor Beacon Copper Dolphin Elm Foxglove Granary Heron Juniper Lantern Orchard"
TOWNS = ["Bristol, Bristol, Bath", "Taunton, Torquay", "Cirencester, Marlborough"]


def build(db: sqlite3.Connection) -> None:
    d = Dice(3104)
    db.executescript(SCHEMA)

    def put(table: str, *row: object) -> int | None:
        return insert(db, f"tbl{table}", *row)

    def day(offset: int) -> str:
        return day_from(TODAY, offset)

    put("SysParam", "OrderCutOff", "17:00")
    for name, manager in DEPOTS.items():
        put("Depot", None, name, manager, d.randrange(400, 1800, 50))
    for supplier in SUPPLIERS.split(", "):
        put("Supplier", None, *supplier.split("/"), d.randint(1, 14))
    for i, name in enumerate(DRIVERS.split(", ")):
        put("Driver", None, name, i % 3 + 1, day(60 + i * 130))
    prices: dict[int, tuple[float, float]] = {}
    for group, (head, items) in enumerate(RANGES.items(), 1):
        put("Range", group, *head)
        for item in items.split(", "):
            name, _, allergen = item.partition("/")
            key, cost = len(prices) + 1, round(d.uniform(5, 42), 2)
            prices[key] = cost, round(cost * d.uniform(1.12, 1.6), 2)
            made = group, 7 if key % 5 == 0 else group, d.choice([2, 5, 6, 10, 12.5, 16])
            tail = *prices[key], allergen or None, key in (13, 27)
            put("Catalogue", key, f"F{100 + key}", name, *made, *tail)
            for depot in (1, 2, 3):
                held = 0 if (key + depot * 3) % 11 == 0 else d.randint(4, 240)
                put("DepotStock", depot, key, held, d.choice([20, 30, 50]))
    homes = {}
    for i in range(44):
        suffix, depot = list(OUTLETS)[i % 4], d.choice([1, 1, 2, 3])
        homes[i + 1] = depot
        who = f"{PLACES.split()[i % 11]} {suffix}", OUTLETS[suffix], d.pick(TOWNS[depot - 1])
        terms = d.randrange(1000, 12000, 500), "Y" if i % 13 == 9 else "N", day(-2400 + i * 42)
        put("Customer", i + 1, *who, f"01632 9601{i:02}", depot, *terms)
    for i in range(1500):
        at, number = -530 + i * 530 // 1499, 50001 + i
        customer, net = min(d.randint(1, 41), d.randint(1, 60)), 0.0
        for key in d.sample([k for k in prices if k not in (4, 27)], d.randint(1, 6)):
            cases, price = 1 + int(d.expovariate(0.25)), prices[key][1]
            put("OrderLine", number, key, cases, price, round(cases * price, 2))
            net += cases * price
        due, depot = at + d.randint(1, 2), homes[customer]
        status = "Delivered" if due < 0 else "Picked" if at < 0 else "New"
        via = d.pick("Phone, Phone, Web, Web, Web, Rep")
        put("Order", number, customer, day(at), via, status, round(net, 2))
        if due < 0:
            late = d.randint(5, 130) if d.chance(0.16) else 0
            put("Delivery", None, number, d.randrange(depot, 8, 3), depot, day(due), late)
        if d.chance(0.12):
            key, cases = d.randint(1, 20), d.randint(1, 9)
            loss = d.pick("Out of date, Out of date, Damaged, Temperature"), cases * prices[key][0]
            put("Waste", None, depot, key, day(at), cases, loss[0], round(loss[1], 2))
