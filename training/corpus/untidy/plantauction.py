"""An invented auctioneer's sheet of results for used farm and building machinery."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2026-07-08"
# Category, make, model and price when new.
MACHINES = [
    ("Tractor", "John Deere", "6155R", 120000),
    ("Tractor", "John Deere", "6120M", 85000),
    ("Tractor", "Massey Ferguson", "7718", 105000),
    ("Tractor", "New Holland", "T6.180", 92000),
    ("Excavator", "JCB", "JS130", 88000),
    ("Excavator", "Kubota", "KX080", 64000),
    ("Excavator", "Caterpillar", "320", 150000),
    ("Telehandler", "JCB", "535-95", 72000),
    ("Telehandler", "Manitou", "MLT 737", 76000),
    ("Dumper", "Thwaites", "6 Tonne", 31000),
    ("Roller", "Bomag", "BW120", 29000),
    ("Combine", "Claas", "Lexion 760", 310000),
    ("Baler", "New Holland", "RB150", 38000),
    ("Forklift", "Toyota", "8FD25", 24000),
]
VENDORS = (
    "Harker Plant Hire, Harker Plant Hire, Harker Plant Hire, Wold Farms, Wold Farms, Apex "
    "Asset Finance, T Burrell & Sons, Lindsey Civils, Private"
)
BUYERS = (
    "Delta Export, Delta Export, Delta Export, Kowal Maszyny, Murphy Machinery, Murphy "
    "Machinery, R Stead, Fen Agri, Van Dijk Trading, Coates Groundworks"
)
ABROAD = {
    "Delta Export": "UAE",
    "Kowal Maszyny": "Poland",
    "Murphy Machinery": "Ireland",
    "Van Dijk Trading": "Netherlands",
}


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4105)
    db.execute(
        'CREATE TABLE "Sale Results" ("Lot #" INTEGER, "Sale Date" TEXT, "Yard" TEXT,'
        ' "Category" TEXT, "Make" TEXT, "Model" TEXT, "YOM" INTEGER, "Hours" INTEGER,'
        ' "Condition" TEXT, "Vendor" TEXT, "Reserve (£)" INTEGER, "Hammer Price (£)" INTEGER,'
        ' "Buyer\'s Premium" REAL, "No. of Bids" INTEGER, "Result" TEXT, "Buyer" TEXT,'
        ' "Buyer Country" TEXT, "Online?" TEXT, "Notes" TEXT)'
    )
    lot = 1000
    for sale in range(42):
        day, yard = day_from("2024-02-17", sale * 21), dice.pick("Newark, Newark, Carlisle, Exeter")
        for _ in range(dice.randint(25, 65)):
            lot += 1
            category, make, model, new = dice.choice(MACHINES)
            age = dice.randint(2, 22)
            condition = dice.pick("Excellent, Good, Good, Good, Fair, Fair, Non-runner")
            worth = new * 0.89**age * (0.4 if condition == "Non-runner" else 1)
            reserve = int(round(worth * 0.85, -2)) if dice.chance(0.8) else None
            bid = int(round(worth * dice.uniform(0.72, 1.3), -1))
            result = (
                "Withdrawn" if lot % 53 == 0 else "Sold" if bid >= (reserve or 0) else "Not Sold"
            )
            buyer = dice.pick(BUYERS)
            bids = None if result == "Withdrawn" else dice.randint(2, 45 if result == "Sold" else 9)
            terms = [
                bid,
                round(bid * 0.06, 2),
                bids,
                result,
                buyer,
                ABROAD.get(buyer, "UK"),
                dice.pick("Y, Y, N"),
            ]
            if result != "Sold":
                terms = [None, None, bids, result, None, None, None]
            insert(
                db,
                '"Sale Results"',
                lot,
                day,
                yard,
                category,
                make,
                model,
                int(day[:4]) - age,
                None if category == "Baler" or dice.chance(0.06) else age * dice.randint(250, 800),
                condition,
                dice.pick(VENDORS),
                reserve,
                *terms,
                dice.pick("One owner, No keys, Oil leak, New tyres") if dice.chance(0.12) else None,
            )
