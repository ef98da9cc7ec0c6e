"""An invented single sheet of restaurant reviews, kept by a city's eating-out guide."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2026-05-13"
HEADERS = """
"Review #" INTEGER, "Date of visit" TEXT, "Restaurant" TEXT, "Cuisine" TEXT, "Area" TEXT,
"Price band" TEXT, "Reviewer" TEXT, "Meal" TEXT, "Party size" INTEGER, "Food /10" INTEGER,
"Service /10" INTEGER, "Atmosphere /10" INTEGER, "Overall (stars)" REAL, "Bill (£)" REAL,
"Wait for table (mins)" INTEGER, "Booked ahead?" TEXT, "Would go back?" TEXT, "Best dish" TEXT,
"Comments" TEXT
"""
KITCHENS = {
    "Italian": ("Nonna Pia, Il Faro, Trattoria Bruno, Forno Rosso", "lasagne, tiramisu, gnocchi"),
    "Indian": ("Saffron Yard, Tiffin Room, Monsoon Gate", "biryani, dosa, lamb chops"),
    "Japanese": ("Koji, Paper Crane", "ramen, sashimi"),
    "British": ("The Copper Pot, The Drovers, Salt & Barley, Maggie's", "fish pie, roast beef"),
    "Mexican": ("Casa Lupe, El Gallo", "tacos, churros"),
    "Thai": ("Lime Leaf, Baan Nok", "green curry, pad thai"),
    "French": ("Chez Odile", "duck confit, onion soup"),
}
AREAS = ("Old Town", "Harbourside", "West End", "Old Town", "Station Quarter")
REVIEWERS = "Priya Nair, " * 3 + "Tom Ashby, Marcus Bell, " * 2 + "Greta Lund, Jo Finch"
PRAISE = "Lovely staff, Great value, Generous portions, Great wine list, Lovely but noisy"
GRIPES = "Food arrived cold, Too noisy, Slow service, Overpriced, Rude waiter and cold plates"


def build(db: sqlite3.Connection) -> None:
    d = Dice(415)
    db.execute(f"CREATE TABLE Sheet1 ({HEADERS})")
    places = [
        (name, cuisine, d.choice([1, 2, 2, 3]), d.uniform(5.2, 8.6))
        for cuisine, (names, _) in KITCHENS.items()
        for name in names.split(", ")
    ]
    weights = [d.randint(1, 8) for _ in places]
    for number, ago in enumerate(sorted((d.randint(1, 1100) for _ in range(850)), reverse=True), 1):
        (n,) = d.choices(range(len(places)), weights)
        name, cuisine, band, quality = places[n]
        food, service, room = (max(1, min(10, round(d.gauss(quality, 1.7)))) for _ in range(3))
        stars, party, booked = (
            round((2 * food + service + room) / 4) / 2,
            d.choice([1, 2, 2, 2, 3, 4, 4, 6, 8]),
            d.chance(0.55),
        )
        insert(
            db,
            "Sheet1",
            number,
            day_from(TODAY, -ago),
            name,
            cuisine,
            AREAS[n % 5],
            ("Budget", "Mid-range", "Fine dining")[band - 1],
            d.pick(REVIEWERS),
            d.pick("Dinner, Dinner, Dinner, Lunch, Lunch, Brunch"),
            party,
            food,
            service,
            room if d.chance(0.93) else None,
            stars,
            round(party * band * d.uniform(12, 22), 2) if d.chance(0.96) else None,
            round(d.expovariate(1 / (4 if booked else 16))),
            "Yes" if booked else "No",
            "Yes" if stars >= 3.5 else d.pick("No, No, Maybe"),
            d.pick(KITCHENS[cuisine][1]) if food > 5 else None,
            d.pick(PRAISE if stars >= 3.5 else GRIPES) if d.chance(0.7) else None,
        )
