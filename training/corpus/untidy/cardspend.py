"""An invented council's export of purchase-card transactions, loaded with every column as text."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2025-04-14"
COLUMNS = """Body Name|Trans Ref|Transaction Date|Posting Date|Fin Year|Period|Card No (last 4)
Cardholder|Directorate|Service Area|Cost Centre|Merchant Name|Merchant Town|MCC|MCC Description
Expense Type|Purpose of Spend|Net Amount (£)|VAT (£)|Gross Amount (£)|Orig Currency|Receipt Y/N
Review Status|Approved By"""
SERVICES = {
    "Children's Services": ("Fostering, Leaving Care, Youth Justice", "Helen Marsh"),
    "Adult Social Care": ("Day Centres, Reablement", "Tunde Bakare"),
    "Place & Environment": ("Highways, Parks & Open Spaces, Waste", "Colin Frith"),
    "Communities": ("Libraries, Homelessness, Museums", "Sadia Anwar"),
    "Corporate Resources": ("ICT, Legal, Elections", "Moira Kemp"),
}
# Expense type, category code and name, VAT rate, usual amount, merchants, purposes.
SPEND = [
    "Accommodation|7011|Hotels and Motels|20|190|"
    "PREMIER INN/DUNSTABLE, TRAVELODGE/THAME|"
    "Emergency placement, Overnight stay for course",
    "Travel|4112|Passenger Railways|0|60|"
    "TRAINLINE/LONDON, LNER/YORK|"
    "Rail fare to court, Family contact visit, Travel to conference",
    "Travel|4121|Taxicabs|0|18|"
    "UBER *TRIP/LONDON, ACE CABS/WAKEFIELD|"
    "Client taxi, Family contact visit",
    "Food & Catering|5411|Grocery Stores|0|32|"
    "TESCO STORES 3012/WAKEFIELD, TESCO STORES 5570/LEEDS, ASDA SUPERSTORE/LEEDS, ALDI/OSSETT|"
    "Food parcel, Refreshments, Cookery group",
    "Food & Catering|5814|Fast Food Restaurants|20|12|"
    "GREGGS PLC/WAKEFIELD, MCDONALDS/LEEDS|"
    "Lunch with young person, Refreshments",
    "Equipment|5399|General Merchandise|20|65|"
    "AMAZON.CO.UK/LUXEMBOURG, AMAZON MARKETPLACE/LUXEMBOURG, ARGOS LTD/LEEDS|"
    "Headsets, Bedding, Craft materials, Microwave",
    "Repairs & Materials|5251|Hardware Stores|20|85|"
    "SCREWFIX DIRECT/YEOVIL, B&Q 1187/WAKEFIELD, TOOLSTATION/OSSETT|"
    "Padlocks, Paint, Fence repair",
    "Software|5734|Computer Software|0|110|"
    "ZOOM.US/SAN JOSE, ADOBE SYSTEMS/DUBLIN, CANVA/SYDNEY|"
    "Licence renewal, Monthly subscription",
    "Training|8299|Educational Services|20|320|"
    "EVENTBRITE/LONDON, ST JOHN AMBULANCE/LONDON|"
    "First aid course, Conference ticket",
    "Fuel|5541|Service Stations|20|55|SHELL/OSSETT, ESSO/WAKEFIELD|Minibus diesel, Fuel for mowers",
    "Fees|9399|Government Services|0|70|"
    "DVLA VEHICLE TAX/SWANSEA, HM PASSPORT OFFICE/DURHAM|"
    "Statutory fee, Renewal",
]
CURRENCIES = {"SAN JOSE": "USD", "DUBLIN": "EUR", "SYDNEY": "AUD"}
FIRST = """
Janet Imran Carol Dean Priya Owen Beth Marek Lorna Femi Gail Stuart Nadia
"""
LAST = """
Holroyd Akhtar Sykes Nowak Barlow Okafor Pickles Dyson Mistry Firth Lumb Crowther Walsh Tate Ng
"""


def pounds(amount: float) -> str:
    return f"{'-' if amount < 0 else ''}£{abs(amount):,.2f}"


def build(db: sqlite3.Connection) -> None:
    dice = Dice(301)
    columns = ", ".join(f'"{name}" TEXT' for name in COLUMNS.replace("\n", "|").split("|"))
    db.execute(f"CREATE TABLE pcard_transactions ({columns})")
    kinds = [line.split("|") for line in SPEND]
    areas = [
        (name, area, boss) for name, (own, boss) in SERVICES.items() for area in own.split(", ")
    ]
    cards = []
    for index in range(32):
        who = " ".join(nth_person(FIRST, LAST, index))
        last_day = date(2024, 10, 20) if index % 9 == 4 else date(2025, 4, 11)
        tastes = [dice.choice([0, 0, 1, 2, 6]) for _ in kinds]
        cards.append((who, f"{index * 307 + 412:04}", index % len(areas), last_day, tastes))
    days = sorted(dice.days_before(date(2025, 4, 11), 0, 741) for _ in range(4200))
    for index, day in enumerate(days):
        who, card, area, last_day, tastes = dice.choices(cards, range(8, 40))[0]
        if day > last_day or (day.weekday() > 4 and dice.chance(0.8)):
            continue
        directorate, service, boss = areas[area]
        kind, code, category, rate, usual, merchants, purposes = dice.choices(kinds, tastes)[0]
        merchant, town = dice.pick(merchants).split("/")
        refund = dice.chance(0.04)
        net = round(int(usual) * dice.lognormvariate(0, 0.8), 2) * (-1 if refund else 1)
        vat = round(net * int(rate) / 100, 2)
        year = day.year - (day.month < 4)
        settled = day < date(2025, 3, 10) or dice.chance(0.3)
        status = "Queried" if dice.chance(0.025) else "Approved" if settled else "Awaiting Review"
        purpose = "Refund" if refund else "" if dice.chance(0.06) else dice.pick(purposes)
        posted = day + timedelta(dice.randint(1, 3))
        row = [
            "Calderbeck Borough Council",
            f"PC{100001 + index}",
            f"{day:%d/%m/%Y}",
            f"{posted:%d/%m/%Y}",
        ]
        row += [
            f"{year}/{year - 1999}",
            f"P{(day.month - 4) % 12 + 1:02}",
            card,
            who,
            directorate,
            service,
        ]
        row += [f"R{4100 + area * 35}", merchant, town, code, category, kind, purpose]
        row += [
            pounds(net),
            pounds(vat),
            pounds(net + vat),
            CURRENCIES.get(town, "GBP"),
            dice.flag(0.88),
        ]
        insert(db, "pcard_transactions", *row, status, boss if status == "Approved" else "")
