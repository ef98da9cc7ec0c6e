"""An invented software firm's CRM export: a tab of opportunities and a tab of accounts."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert

TODAY = "2025-08-18"
OPPORTUNITIES = """
"Opp ID" TEXT, "Opportunity Name" TEXT, "Account Name" TEXT, "Opportunity Owner" TEXT,
"Owner Team" TEXT, "Type" TEXT, "Product Line" TEXT, "Lead Source" TEXT, "Stage" TEXT,
"Forecast Category" TEXT, "Amount (USD)" REAL, "Probability (%)" INTEGER, "Weighted Amt" REAL,
"Disc %" INTEGER, "Term (mths)" INTEGER, "# Seats" INTEGER, "Created Date" TEXT,
"Close Date" TEXT, "Last Activity" TEXT, "Last Modified Date" TEXT, "Fiscal Period" TEXT,
"Next Step" TEXT, "Main Competitor" TEXT, "Loss Reason" TEXT, "Closed" TEXT, "Won" TEXT
"""
ACCOUNTS = """
"Account Name" TEXT, "Account Owner" TEXT, "Industry" TEXT, "Tier" TEXT, "Billing City" TEXT,
"Billing State/Province" TEXT, "Billing Country" TEXT, "Employees" INTEGER,
"Annual Revenue ($M)" REAL, "Primary Contact" TEXT, "Phone" TEXT, "Website" TEXT,
"Created Date" TEXT
"""
OWNERS = {
    "Dana Kessler": "East",
    "Marcus Oyelaran": "East",
    "Priya Raman": "West",
    "Cole Hutchins": "West",
    "Sofia Marchetti": "Central",
    "Wes Tanaka": "Central",
    "Bridget Foley": "East",
}
STEMS = """
Alder Bluestem Corvid Dunmore Eastgate Fennel Granite Halcyon Ironwood Juniper Kestrel Larkspur
Meridian Norcross Oakhurst Pinnacle Quarry Redfern Saltmarsh Tamarack Umber Vantage Westbrook
Yarrow Zephyr
"""
TRADES = {
    "Health": "Healthcare",
    "Freight": "Logistics",
    "Capital": "Financial Services",
    "Outfitters": "Retail",
    "Tooling": "Manufacturing",
    "Academy": "Education",
}
CITIES = (
    "Austin/TX/USA, Dallas/TX/USA, Denver/CO/USA, Boston/MA/USA, Chicago/IL/USA, San "
    "Diego/CA/USA, Oakland/CA/USA, Seattle/WA/USA, Toronto/ON/Canada, Calgary/AB/Canada"
)
STAGES = {
    "1 - Discovery": (10, "Pipeline"),
    "2 - Demo": (25, "Pipeline"),
    "3 - Proposal": (50, "Best Case"),
    "4 - Negotiation": (80, "Commit"),
    "Closed Won": (100, "Closed"),
    "Closed Lost": (0, "Omitted"),
}


def build(db: sqlite3.Connection) -> None:
    dice = Dice(305)
    today = date.fromisoformat(TODAY)
    db.execute(f'CREATE TABLE "Opps Export" ({OPPORTUNITIES})')
    db.execute(f'CREATE TABLE "Accounts" ({ACCOUNTS})')
    accounts = []
    for index, (stem, trade) in enumerate(
        (stem, trade) for stem in STEMS.split() for trade in TRADES
    ):
        if index % 6 != index // 6 % 6 and dice.chance(0.2):
            continue
        name, owner, staff = (
            f"{stem} {trade}",
            dice.choice(list(OWNERS)),
            int(dice.lognormvariate(6, 1.2)),
        )
        tier = "Enterprise" if staff > 1000 else "Mid-Market" if staff > 200 else "SMB"
        contact = dice.pick("Amy, Luis, Grant, Noor, Tess, Hugo, Joy, Ravi")
        contact += " " + dice.pick("Becker, Soto, Lindgren, Abara, Cho, Pruitt, Weiss")
        row: list[object] = [name, owner, TRADES[trade], tier, *dice.pick(CITIES).split("/"), staff]
        row += [
            round(staff * dice.uniform(0.1, 0.4), 1),
            contact,
            f"({201 + index * 4}) 555-01{index % 100:02}" if dice.chance(0.88) else None,
        ]
        insert(
            db,
            "Accounts",
            *row,
            f"www.{stem}{trade}.example".lower(),
            dice.days_before(today, 980, 2200),
        )
        if index % 13 != 12:
            accounts.append((name, owner))
    for index, created in enumerate(sorted(dice.days_before(today, 1, 960) for _ in range(950))):
        account, owner = dice.choice(accounts)
        if dice.chance(0.2):
            owner = dice.choice(list(OWNERS))
        close = created + timedelta(dice.randint(14, 210))
        closed = close < today and dice.chance(0.97 if (today - close).days > 90 else 0.75)
        won = closed and dice.chance(0.42)
        stage = "Closed Won" if won else "Closed Lost" if closed else dice.choice(list(STAGES)[:4])
        odds, forecast = STAGES[stage]
        kind = dice.pick("New Business, New Business, Renewal, Upsell")
        product = dice.pick("Scheduling, Scheduling, Payroll, Analytics, Compliance")
        seats, term = int(dice.lognormvariate(4.2, 0.9)) + 5, dice.choice([12, 12, 24, 36])
        discount = dice.choice([0, 0, 0, 5, 10, 15, 20, 30])
        amount = round(seats * term * dice.uniform(18, 30) * (1 - discount / 100), -1)
        active = close if closed else dice.days_before(today, 0, min(75, (today - created).days))
        row = [
            f"OPP-{2001 + index}",
            f"{account} - {product} {kind} {created:%b%y}",
            account,
            owner,
            OWNERS[owner],
            kind,
            product,
        ]
        row += [
            dice.pick("Website, Website, Referral, Trade Show, Outbound, Partner, Webinar"),
            stage,
            forecast,
        ]
        row += [amount, odds, amount * odds / 100, discount, term, seats, created, close, active]
        row += [
            dice.moment(min(today, active + timedelta(dice.randrange(9)))),
            f"Q{(close.month + 2) // 3}-{close.year}",
        ]
        row += [
            dice.pick("Send pricing, Book call with CFO, Security review, Legal redlines")
            if not closed and dice.chance(0.75)
            else None
        ]
        row += [dice.pick("Shiftly, Rotaworks, Paymint, Crewbase") if dice.chance(0.55) else None]
        row += [
            dice.pick("Price, Price, No Budget, Missing Feature, Went Dark, Timing")
            if closed and not won
            else None
        ]
        insert(db, '"Opps Export"', *row, str(closed).upper(), str(won).upper())
