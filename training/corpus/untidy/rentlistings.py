"""An invented scrape of a city's short-let listings and their reviews."""

import json
import sqlite3
from datetime import date

from invent import Dice, insert, nth_person

TODAY = "2024-09-18"
FIRST = "Maya Carlos Priya Dwight Hannah Tomas Keisha Owen Lucia Farid Greta Jun Noor"
LAST = "Whitaker Salinas Nguyen Boone Adeyemi Kowalski Reyes"
AREAS = {
    "Zilker": 78704,
    "Hyde Park": 78751,
    "Downtown": 78701,
    "East Cesar Chavez": 78702,
    "Mueller": 78723,
    "Travis Heights": 78704,
    "Clarksville": 78703,
}
AMENITIES = {
    "Wifi": 0.92,
    "Kitchen": 0.8,
    "Air conditioning": 0.85,
    "Washer": 0.5,
    "Dishwasher": 0.4,
    "Pool": 0.2,
    "Pool table": 0.06,
    "Hot tub": 0.1,
    "Free parking": 0.55,
    "EV charger": 0.07,
}
COMMENTS = {
    5: "Spotless and close to everything, Wonderful host, Would stay again",
    4: "Good value, Nice place but noisy at night, Easy check-in",
    3: "Smaller than the photos, Too noisy to sleep",
    2: "Bathroom was dirty, Host never answered",
    1: "Dirty sheets and a broken lock",
}
LISTINGS = """id INTEGER, listing_url TEXT, scraped_on TEXT, title TEXT, host_id INTEGER,
host_name TEXT, host_since TEXT, host_response_rate TEXT, host_is_superhost TEXT,
host_verified TEXT, host_neighbourhood TEXT, neighbourhood TEXT, city TEXT, zipcode TEXT,
property_type TEXT, room_type TEXT, accommodates INTEGER, bedrooms INTEGER, bathrooms_text TEXT,
amenities TEXT, price TEXT, cleaning_fee TEXT, security_deposit TEXT, min_nights INTEGER,
availability_365 INTEGER, instant_book TEXT, pets_allowed TEXT, cancellation_policy TEXT,
license TEXT, review_count INTEGER, last_review TEXT, rating REAL"""


def build(db: sqlite3.Connection) -> None:
    dice = Dice(45)
    today = date.fromisoformat(TODAY)
    db.execute(f"CREATE TABLE listings_austin ({LISTINGS})")
    db.execute(
        "CREATE TABLE reviews_austin (listing_id INTEGER, id INTEGER, date TEXT, "
        "reviewer_id INTEGER, reviewer_name TEXT, stars INTEGER, comments TEXT)"
    )

    def flag(share: float) -> str:
        return "t" if dice.chance(share) else "f"

    hosts = [
        (
            3100 + n * 17,
            " ".join(nth_person(FIRST, LAST, n)),
            dice.days_before(today, 1000, 4200),
            f"{dice.randint(60, 100)}%" if dice.chance(0.9) else "N/A",
            flag(0.3),
            flag(0.8),
            dice.choice(list(AREAS)),
        )
        for n in range(90)
    ]
    moods = ["Sunny", "Cozy", "Modern", "Quiet", "Charming", "Spacious", "Retro", "Stylish"]
    kinds = ["Loft", "Bungalow", "Condo", "Apartment", "House", "Cottage"]
    serial = 880000
    for n, (area, mood, kind) in enumerate((a, m, k) for a in AREAS for m in moods for k in kinds):
        if n % 11 and dice.chance(0.2):
            continue
        key = 52000 + n
        room = dice.choices(["Entire place", "Private room", "Shared room"], [14, 5, 1])[0]
        beds = dice.randint(1, 5) if room == "Entire place" else 1
        price = dice.randint(40, 260) * beds
        reviews = []
        for _ in range(dice.choice([0, 2, 5, dice.randint(6, 40)])):
            serial += 1
            guest, stars = dice.randrange(900), dice.choices([5, 4, 3, 2, 1], [12, 6, 2, 1, 1])[0]
            day = dice.days_before(today, 3, 990)
            name = nth_person(FIRST, LAST, guest)[0]
            insert(
                db,
                "reviews_austin",
                key,
                serial,
                day,
                70000 + guest,
                name,
                stars,
                dice.pick(COMMENTS[stars]),
            )
            reviews.append((day, stars))
        row = [
            *(key, f"https://stays.example/rooms/{key}", "2024-09-16", f"{mood} {area} {kind}"),
            *dice.choice(hosts[:8] if dice.chance(0.25) else hosts),
            *(area, "Austin", AREAS[area], kind, room, beds * 2 + dice.randint(0, 2), beds),
            dice.pick(
                "1 bath, 1.5 baths, 2 baths, 3 baths" if beds > 1 else "1 bath, 1 shared bath"
            ),
            json.dumps([a for a, share in AMENITIES.items() if dice.chance(share)]),
            f"${price:,.2f}",
            f"${dice.randint(4, 36) * 5:.2f}" if dice.chance(0.8) else None,
            f"${dice.randint(1, 15) * 100:,.2f}" if dice.chance(0.4) else None,
            dice.choice([1, 1, 2, 2, 3, 7, 30]),
            max(0, dice.randint(-40, 365)),
            *(flag(0.4), flag(0.3), dice.pick("flexible, moderate, strict")),
            f"OL-2023-{key % 9000}" if dice.chance(0.6) else None,
            len(reviews),
            max(reviews)[0] if reviews else None,
            round(sum(s for _, s in reviews) / len(reviews), 2) if reviews else None,
        ]
        insert(db, "listings_austin", *row)
