"""An invented garden centre's export from its tills and loyalty scheme, with no declared keys."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2026-06-10"
SCHEMA = """
CREATE TABLE plu_export (PLU INTEGER, Description TEXT, Dept TEXT, Supplier TEXT,
  "Retail Price" REAL, "Cost Price" REAL, "On Hand" INTEGER, Discontinued TEXT);
CREATE TABLE receipts_export ("Receipt No" INTEGER, "Date" TEXT, "Time" TEXT, Till TEXT,
  Operator TEXT, Tender TEXT, "Card No" TEXT, "Receipt Total" REAL, "Points Earned" INTEGER);
CREATE TABLE receipt_lines_export ("Receipt No" INTEGER, PLU INTEGER, Qty INTEGER,
  "Unit Price" REAL, Discount REAL, "Line Total" REAL, Promo TEXT);
CREATE TABLE loyalty_members ("Card No" TEXT, "Member Name" TEXT, Town TEXT, Email TEXT,
  Tier TEXT, "Signed Up" TEXT, "Points Balance" INTEGER, "Newsletter" TEXT);
CREATE TABLE loyalty_vouchers ("Voucher Code" TEXT, "Card No" TEXT, Reason TEXT, Value REAL,
  Issued TEXT, Expires TEXT, Redeemed TEXT);
"""
RANGES = {
    ("Plants", "Fenside Nurseries"): "Lavender 2L:7.99, Geranium 6pk:4.99, Climbing Rose:18.99,"
    " Hosta:9.49, Japanese Maple:44.99, Olive Tree:79",
    ("Compost", "Loamwell"): "Peat Free Compost 40L:6.99, Ericaceous Compost:7.49, Bark Chips:8.5",
    ("Cafe", "Millers Pantry"): "Coffee:3.2, Pot of Tea:2.6, Cheese Scone:3.75",
    (
        "Seeds & Bulbs",
        "Fenside Nurseries",
    ): "Tomato Seeds:2.49, Sweet Pea Seeds:2.29, Tulip Bulbs:5.99",
    ("Tools", "Hartley Forge"): "Secateurs:16.99, Trowel:6.5, Spade:29.99, Hose Reel:49.99",
    ("Wildlife", "Loamwell"): "Bird Feeder:11.99, Fat Balls:3.99, Nest Box:14.5",
    ("Furniture", "Oakhurst"): "Teak Bench:249, Parasol:69, Bistro Set:179, Fire Pit:119",
    ("Pots", "Oakhurst"): "Terracotta Pot:8.99, Glazed Planter:27.5, Stone Urn:95, Zinc Trough:38",
}
FIRST = "Audrey Bernard Celia Derek Enid Frank Gita Harold Iris Joan Keith Lorna Martin Nina Oscar"
FIRST += " Pam Roy"
LAST = "Abbott Birch Chandra Dunn Ellis Frost Gale Hurst Innes Jolly Kemp Lamb Marsh"
BUSY = (2, 3, 6, 9, 11, 8, 6, 5, 4, 4, 4, 6)


def build(db: sqlite3.Connection) -> None:
    d, today = Dice(4107, (9, 17)), date.fromisoformat(TODAY)
    db.executescript(SCHEMA)
    goods = []
    for (dept, supplier), items in RANGES.items():
        for item in items.split(", "):
            name, price = item.split(":")[0], float(item.split(":")[1])
            plu, cost = 2001 + len(goods), round(price * d.uniform(0.35, 0.7), 2)
            held = None if dept == "Cafe" else 0 if plu % 9 == 0 else d.randint(1, 120)
            gone = "Yes" if name in ("Fire Pit", "Zinc Trough") else "No"
            insert(db, "plu_export", plu, name, dept, supplier, price, cost, held, gone)
            goods.append((plu, price))
    goods = goods[:-2]  # the last two have not sold
    weights = [d.uniform(0.5, 2) / price**0.7 for _, price in goods]
    members = []
    for i in range(200):
        card, (first, last) = f"GC{10001 + i}", nth_person(FIRST, LAST, i)
        joined = today - timedelta((200 - i) * 8)
        town = d.pick("Wexcombe, Wexcombe, Wexcombe, Thornby, Thornby, Ashwell, Little Harden")
        email = f"{first}.{last}@example.com".lower() if i < 6 or d.chance(0.85) else None
        tier = "Gold" if i < 18 else d.pick("Silver, Green, Green")
        extra = (joined, int(d.lognormvariate(5, 1)), "Yes" if email and d.chance(0.7) else "No")
        insert(db, "loyalty_members", card, f"{first} {last}", town, email, tier, *extra)
        members.append((card, joined))
        for n in range(d.randint(0, 3)):
            issued = d.days_before(today, 1, min(500, (today - joined).days))
            used = issued + timedelta(d.randint(1, 80))
            used = used if used < today and d.chance(0.55) else None
            gift = (
                d.pick("Birthday, Points reward, Points reward, Goodwill"),
                d.choice([5, 5, 10, 20]),
            )
            insert(
                db,
                "loyalty_vouchers",
                f"V{3000 + i * 3 + n}",
                card,
                *gift,
                issued,
                issued + timedelta(90),
                used,
            )
    receipt = 80000
    for back in range(525, 0, -1):
        day = today - timedelta(back)
        visits = d.randint(1, BUSY[day.month - 1]) + 3 * (day.weekday() > 4)
        for time in sorted(d.moment(day)[11:16] for _ in range(visits)):
            receipt += 1
            card, joined = members[int(200 * d.random() ** 2)]
            card = card if joined <= day and d.chance(0.55) else None
            total = 0.0
            for plu, price in dict.fromkeys(d.choices(goods, weights, k=d.randint(1, 4))):
                qty = d.choice([1, 1, 1, 2, 3]) if price < 20 else 1
                promo = (
                    d.pick("Manager Special, Weekly Deal, Clearance") if d.chance(0.12) else None
                )
                off = round(price * qty * d.choice([0.1, 0.2, 0.3]), 2) if promo else 0
                net = round(price * qty - off, 2)
                insert(db, "receipt_lines_export", receipt, plu, qty, price, off, net, promo)
                total += net
            desk = (
                d.pick("Main, Main, Main, Outdoor, Kiosk"),
                d.pick("Sandra, Sandra, Josh, Priti, Malcolm"),
            )
            paid = (d.pick("Card, Card, Card, Card, Cash, Cash, Gift Token"), card, round(total, 2))
            insert(
                db,
                "receipts_export",
                receipt,
                day,
                time,
                *desk,
                *paid,
                int(total) if card else None,
            )
