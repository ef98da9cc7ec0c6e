"""An invented plant nursery's sales, exported as one sheet with a row for each line of an order."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-02-11"

SCHEMA = """
CREATE TABLE export (
  "Order No" TEXT, "Order Date" TEXT, "Delivery Method" TEXT, "Town" TEXT, "Customer Name" TEXT,
  "Customer Type" TEXT, "Product Name" TEXT, "Family" TEXT, "Features" TEXT, "Height" TEXT,
  "Quantity" INTEGER, "Discount" REAL, "Sales" REAL, "Profit" REAL);
"""
PLANTS = {
    "Shrub": "Lavender, Rosemary, Hebe, Camellia, Viburnum, Dogwood",
    "Tree": "Rowan, Birch, Hazel, Medlar, Quince",
    "Climber": "Clematis, Jasmine, Wisteria, Honeysuckle",
    "Perennial": "Aster, Lupin, Foxglove, Peony, Salvia",
}
FEATURES = ["scented", "evergreen", "hardy", "edible", "native"]
FIRST = "Alba Boris Cleo Dario Edda Finn Greta Hamid Ines"
LAST = "Amsel Brandt Corry Dunne Eklund Farrow Galt"


def build(db: sqlite3.Connection) -> None:
    rng = Dice(4101)
    pick, add, day = rng.pick, partial(insert, db), partial(day_from, TODAY)

    db.executescript(SCHEMA)
    kinds = [(name, family) for family, names in PLANTS.items() for name in names.split(", ")]
    products = [
        (*kind, ", ".join(rng.sample(FEATURES, rng.randint(1, 3))), f"{height} cm")
        for kind, height in zip(kinds, rng.sample(range(20, 240), len(kinds)), strict=True)
    ]
    customers = [
        (" ".join(nth_person(FIRST, LAST, index)), pick("Retail, Retail, Trade, Council"))
        for index in range(26)
    ]
    for number, offset in enumerate(sorted(rng.sample(range(-760, -2), 150)), 5001):
        delivery = (
            pick("Courier, Courier, Van, Collection"),
            pick("Ely, Diss, Holt, Bures, Clare"),
        )
        order = (f"PN-{number}", day(offset), *delivery, *rng.choice(customers))
        for product in rng.sample(products, rng.randint(1, 5)):
            quantity = rng.randint(1, 12)
            sales = round(quantity * rng.uniform(4, 40), 2)
            money = (
                rng.choice([0, 0, 0.1, 0.15, 0.3]),
                sales,
                round(sales * rng.uniform(-0.2, 0.5), 2),
            )
            add("export", *order, *product, quantity, *money)
