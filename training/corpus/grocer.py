"""An invented grocery chain, in upper case as a till system exports it."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2026-05-14"

SCHEMA = """
CREATE TABLE STORES (
  STORE_ID INTEGER PRIMARY KEY, STORE_NAME TEXT, CITY TEXT, FORMAT TEXT, FLOOR_AREA_SQFT INT,
  OPENED_DATE DATE, HAS_PHARMACY INT);
CREATE TABLE SUPPLIERS (
  SUPPLIER_ID INTEGER PRIMARY KEY, SUPPLIER_NAME TEXT, COUNTRY TEXT, LEAD_TIME_DAYS INT,
  PHONE TEXT, PARENT_SUPPLIER_ID INT REFERENCES SUPPLIERS);
CREATE TABLE PRODUCTS (
  PRODUCT_ID INTEGER PRIMARY KEY, PRODUCT_NAME TEXT, CATEGORY TEXT,
  SUPPLIER_ID INT REFERENCES SUPPLIERS, RETAIL_PRICE NUMERIC, WEIGHT_GRAMS INT,
  SHELF_LIFE_DAYS INT, IS_ORGANIC INT, IS_DISCONTINUED INT);
CREATE TABLE STOCK (
  STORE_ID INT REFERENCES STORES, PRODUCT_ID INT REFERENCES PRODUCTS, QTY_ON_HAND INT,
  REORDER_LEVEL INT, PRIMARY KEY (STORE_ID, PRODUCT_ID));
CREATE TABLE MEMBERS (
  MEMBER_ID INTEGER PRIMARY KEY, MEMBER_NAME TEXT, EMAIL TEXT, TIER TEXT, POINTS INT,
  BIRTH_DATE DATE, JOIN_DATE DATE);
CREATE TABLE SALES (
  SALE_ID INTEGER PRIMARY KEY, STORE_ID INT REFERENCES STORES, MEMBER_ID INT REFERENCES MEMBERS,
  SOLD_AT DATETIME, PAYMENT_TYPE TEXT, IS_SELF_CHECKOUT INT);
CREATE TABLE SALE_LINES (
  LINE_ID INTEGER PRIMARY KEY, SALE_ID INT REFERENCES SALES, PRODUCT_ID INT REFERENCES PRODUCTS,
  QTY INT, UNIT_PRICE NUMERIC);
CREATE TABLE DELIVERIES (
  DELIVERY_ID INTEGER PRIMARY KEY, SUPPLIER_ID INT REFERENCES SUPPLIERS,
  STORE_ID INT REFERENCES STORES, EXPECTED_DATE DATE, RECEIVED_DATE DATE, PALLETS INT,
  FREIGHT_COST NUMERIC, STATUS TEXT);
CREATE TABLE TRANSFERS (
  TRANSFER_ID INTEGER PRIMARY KEY, FROM_STORE_ID INT REFERENCES STORES,
  TO_STORE_ID INT REFERENCES STORES, TRANSFER_DATE DATE, CRATES INT, REASON TEXT);
"""

STORES = [
    ("Riverside", "Portland", "Superstore", 42000, "2004-03-15", 1),
    ("Old Town", "Portland", "Express", 3800, "2018-09-01", 0),
    ("Maple Square", "Salem", "Supermarket", 21000, "2011-06-20", 1),
    ("Hillcrest", "Eugene", "Supermarket", 18500, "1997-11-03", 0),
    ("Union Station", "Salem", "Express", 2900, "2022-02-14", 0),
    ("Lakeview", "Bend", "Superstore", 38000, "2026-05-11", 1),
]
SUPPLIERS = [
    ("Valley Farms", "USA", 2, None),
    ("Meadow Creamery", "USA", 1, 1),
    ("Golden Crust", "USA", 3, 1),
    ("Sol Fresco", "Mexico", 6, None),
    ("Northern Catch", "Canada", 5, None),
    ("Bella Tavola", "Italy", 21, None),
    ("Andes Roasters", "Peru", 28, 4),
]
RANGES = {
    "Produce": (4, "Bananas, Avocados, Carrots, Spinach, Lemons, Strawberries"),
    "Dairy": (2, "Whole Milk, Butter, Cheddar, Greek Yogurt, Sour Cream"),
    "Bakery": (3, "Sourdough, Bagels, Croissants, Rye Bread"),
    "Seafood": (5, "Salmon Fillet, Shrimp, Cod"),
    "Pantry": (6, "Olive Oil, Spaghetti, Pesto, Basmati Rice, Honey"),
    "Drinks": (1, "Orange Juice, Cider, Green Tea, Kombucha, Root Beer"),
}
FIRST = "Amy, Carlos, Dina, Eli, Fay, Gus, Holly, José"
LAST = "Nguyen, Ortiz, Patel, Reed, Shaw, Turner, Webb"

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(43)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for store_row in STORES:
        add("STORES", None, *store_row)
    for index, (name, country, lead_time, parent) in enumerate(SUPPLIERS):
        add(
            "SUPPLIERS",
            None,
            name,
            country,
            lead_time,
            f"555-01{index}7" if index % 4 else None,
            parent,
        )
    prices: list[float] = []
    for category, (supplier, names) in RANGES.items():
        for name in names.split(", "):
            prices.append(rng.randint(89, 1499) / 100)
            product = len(prices)
            life = rng.randint(120, 700) if category == "Pantry" else rng.randint(3, 40)
            traits = (rng.randint(3, 40) * 50, life, product % 3 == 1, product % 9 == 0)
            add("PRODUCTS", product, name, category, supplier, prices[-1], *traits)
            for store in range(1, 6):
                if (store + product) % 8:
                    add(
                        "STOCK",
                        store,
                        product,
                        max(0, rng.randint(-15, 160)),
                        rng.randint(2, 8) * 5,
                    )
    members = [f"{first} {last}" for first in FIRST.split(", ") for last in LAST.split(", ")]
    for member, name in enumerate(members, 1):
        email = f"member{member}@example.org" if member % 6 else None
        card = (pick("Bronze, Bronze, Silver, Gold"), rng.randint(10, 9000))
        add(
            "MEMBERS",
            member,
            name,
            email,
            *card,
            day(-rng.randint(7000, 29000)),
            day(-rng.randint(870, 2600)),
        )

    for sale, sold in enumerate(sorted(-int(865 * rng.random() ** 1.3) for _ in range(2400)), 1):
        buyer = rng.randint(1, 52) if chance(0.6) else None
        payment = pick("CARD, CARD, CARD, CASH, VOUCHER")
        add(
            "SALES",
            sale,
            rng.choice([1, 1, 1, 2, 3, 3, 4, 4, 5]),
            buyer,
            rng.moment(day(sold)),
            payment,
            chance(0.35),
        )
        for product in rng.sample(range(1, len(prices) - 1), rng.randint(1, 5)):
            price = round(prices[product - 1] * rng.choice([1, 1, 1, 0.8]), 2)
            add("SALE_LINES", None, sale, product, rng.randint(1, 6), price)
    for expected in sorted(rng.randint(-500, 14) for _ in range(520)):
        received = expected + rng.choice([-1, 0, 0, 0, 0, 1, 4])
        status = (
            "SCHEDULED"
            if received >= 0
            else "RECEIVED"
            if chance(0.88)
            else pick("REJECTED, CANCELLED")
        )
        dates = (day(expected), day(received) if status == "RECEIVED" else None)
        add(
            "DELIVERIES",
            None,
            rng.randint(1, 6),
            rng.randint(1, 5),
            *dates,
            rng.randint(1, 18),
            rng.randint(4000, 90000) / 100,
            status,
        )
    for moved in sorted(rng.randint(-400, -1) for _ in range(110)):
        add(
            "TRANSFERS",
            None,
            *rng.sample(range(1, 6), 2),
            day(moved),
            rng.randint(1, 60),
            pick("Shortage, Overstock, Promotion"),
        )
