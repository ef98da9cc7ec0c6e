"""An invented café chain's till export, a row per item sold, with a small tab of shops."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2025-07-09"
EXPORT = """
"Rcpt #" TEXT, "Ln" INTEGER, "Trading Day" TEXT, "Time Rung" TEXT, "Site" TEXT, "Till" TEXT,
"Served By" TEXT, "Btn Code" INTEGER, "Item Desc" TEXT, "Menu Group" TEXT, "Cup Size" TEXT,
"Milk Opt" TEXT, "Qty" INTEGER, "Price Ea" REAL, "Disc Amt" REAL, "Disc Reason" TEXT,
"Line Value" REAL, "of which VAT" REAL, "In/Out" TEXT, "Tender" TEXT, "Stamp Card No" TEXT,
"Kitchen Msg" TEXT, "Export Batch" TEXT
"""
SHOPS = [
    ("CLF", "Clifton Village", "Bristol", "Maya Thorne", 38, "2017-03-06", 3400, "Y"),
    ("HBS", "Harbourside", "Bristol", "Owen Pryce", 54, "2019-05-20", 4100, "Y"),
    ("TMK", "Station Kiosk", "Bristol", "Lena Wojcik", 0, "2022-09-12", 1650, "N"),
    ("WAL", "Walcot Street", "Bath", "Sam Adeyemi", 26, "2021-06-14", 2900, "N"),
    ("FRM", "Catherine Hill", "Frome", "Bea Lockyer", 22, "2024-10-07", 1400, "Y"),
]
STAFF = ["Aisha, Tom, Freya", "Marco, Jess, Dylan", "Noor, Callum", "Ruby, Theo", "Esme, Kofi"]
MENU = {
    "Coffee": "Flat White:3.6, Latte:3.7, Cappuccino:3.6, Americano:3.1, Espresso:2.5, Mocha:4",
    "Tea": "Breakfast Tea:2.7, Earl Grey:2.8, Chai Latte:3.9",
    "Cold Drinks": "Iced Latte:4.1, Orange Juice:3.4, Lemonade:3",
    "Bakery": "Croissant:2.9, Cinnamon Bun:3.6, Brownie:3.3, Banana Bread:3.2",
    "Lunch": "Cheese Toastie:6.5, Falafel Wrap:6.9, Soup:5.8",
    "Retail": "House Beans 250g:9.5, Travel Mug:14",
}
MILKY = ("Flat White", "Latte", "Cappuccino", "Mocha", "Chai Latte", "Iced Latte")


def build(db: sqlite3.Connection) -> None:
    d = Dice(815)
    db.execute(f"CREATE TABLE till_export ({EXPORT})")
    db.execute(
        'CREATE TABLE "Shops" ("Code" TEXT, "Shop" TEXT, "Town" TEXT, "Manager" TEXT,'
        ' "Seats" INTEGER, "Opened" TEXT, "Rent pcm" INTEGER, "Outside tables?" TEXT)'
    )
    for shop in SHOPS:
        insert(db, "Shops", *shop)
    items = [(g, *item.split(":")) for g, menu in MENU.items() for item in menu.split(", ")]
    weights = [{"Coffee": 6, "Bakery": 4, "Retail": 0.5}.get(item[0], 2) for item in items]
    receipt = 40000
    for offset in range(-130, 0):
        day = day_from(TODAY, offset)
        for minute in sorted(int(d.triangular(420, 1050, 540)) for _ in range(d.randint(14, 30))):
            receipt += 1
            site = d.choices(range(5), [5, 6, 3, 4, 2])[0]
            head = day, f"{minute // 60:02}:{minute % 60:02}", SHOPS[site][0], d.pick("T1, T1, T2")
            server, tender = d.pick(STAFF[site]), d.pick("Card, Card, Card, Card, Cash, Voucher")
            where = "Takeaway" if site == 2 else d.pick("Eat In, Takeaway")
            card = f"L{d.randint(100, 260)}" if d.chance(0.25) else None
            reason = d.pick("Staff, Student, Student, Happy Hour") if d.chance(0.1) else None
            picked = dict.fromkeys(d.choices(items, weights, k=d.choice([1, 1, 2, 2, 3, 4])))
            for line, item in enumerate(picked, 1):
                group, name, base = item
                if site == 2 and name in ("Soup", "Travel Mug"):
                    group, name, base = item = items[0]
                size = d.pick("Regular, Regular, Large") if group in ("Coffee", "Tea") else None
                milk = d.pick("Whole, Whole, Skimmed, Oat, Oat, Soya") if name in MILKY else None
                qty, price = d.choice([1, 1, 1, 1, 2, 3]), float(base) + 0.5 * (size == "Large")
                off = round(qty * price * {None: 0, "Staff": 0.5}.get(reason, 0.15), 2)
                value = round(qty * price - off, 2)
                vat = 0 if group == "Bakery" and where == "Takeaway" else round(value / 6, 2)
                sold = 100 + items.index(item), name, group, size, milk, qty, price, off, reason
                tail = value, vat, where, tender, card, None, f"EXP-{day[:7]}"
                insert(db, "till_export", f"R{receipt}", line, *head, server, *sold, *tail)
