"""An invented legislature's records: members, terms, bills, divisions, committees and expenses."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, insert, nth_person

TODAY = "2025-06-16"
TABLES = {
    "Person": (
        "PersonID INTEGER PRIMARY KEY, Title, Forename, Surname, DisplayAs, ListAs, "
        "Gender, DOB, BirthPlace, PriorOccupation, Email, Twitter, Website, PhotoURL, "
        "IsCurrent INT, LegacyRef, Notes, LastModified"
    ),
    "Party": "PartyID INTEGER PRIMARY KEY, Name, Abbrev, Colour, Founded INT, InGovt INT",
    "Constituency": "ConstID INTEGER PRIMARY KEY, Name, Region, Type, Electorate INT",
    "MemberTerm": (
        "TermID INTEGER PRIMARY KEY, PersonID INT REFERENCES Person, ConstID INT "
        "REFERENCES Constituency, PartyID INT REFERENCES Party, FromDate, ToDate, "
        "EndReason, Majority INT"
    ),
    "Bill": (
        "BillID INTEGER PRIMARY KEY, ShortTitle, LongTitle, Type, PolicyArea, IntroDate, "
        "Stage, Status, AssentDate, ActNo, LeadCtteeID INT REFERENCES Cttee, Notes, "
        "LastModified"
    ),
    "BillSponsor": "BillID INT REFERENCES Bill, PersonID INT REFERENCES Person, IsLead INT",
    "Division": (
        "DivID INTEGER PRIMARY KEY, BillID INT REFERENCES Bill, DivDate, Motion, Ayes "
        "INT, Noes INT, Result"
    ),
    "DivVote": "DivID INT REFERENCES Division, PersonID INT REFERENCES Person, Vote, ByProxy INT",
    "Cttee": "CtteeID INTEGER PRIMARY KEY, Name, Type, Room",
    "CtteeMember": (
        "CtteeID INT REFERENCES Cttee, PersonID INT REFERENCES Person, Role, FromDate, ToDate"
    ),
    "ExpClaim": (
        "ClaimNo INTEGER PRIMARY KEY, MemberID INT, ClaimDate, FinYear, Category, "
        "AmtClaimed REAL, AmtPaid REAL, Status, Receipted, Notes"
    ),
    "WebPage": "PageID INT, Title, Type, Status, LastModified",
    "SysUser": "UserID INT, Name, Role, Email",
    "Petition": "PetitionID INT, Title, Status, Signatures INT",
    "SchemaVersion": "Version INT, Applied",
}
SEATS = (
    "Oban Perth Elgin Nairn Wick Thurso Ayr Troon Kelso Hawick Peebles Stirling "
    "Falkirk Alloa Forfar Arbroath Montrose Banff Huntly Dunoon Largs Lanark Moffat "
    "Crieff Cupar Dunbar Airdrie Paisley Lerwick Kirkwall"
)
FIRST = "Moira Callum Aisha Ewan Freya Tariq Isla Gregor Nadia Hamish Elspeth Piotr Rhona Dougal"
LAST = (
    "Tulloch Renwick Mirza Galbraith Oyelaran Strachan Kowal Buchan Lennox Farquhar "
    "Imrie Chaudhry Rennick Kinnear Mowat Laidlaw Soutar Beattie Cargill Drysdale "
    "Eadie Fyfe Guthrie Haldane Inglis Jardine Keir Lorimer Muirhead Niven Orrock "
    "Pringle Quigley Rattray Semple Tait Urquhart Veitch Wishart Yuill Zaman"
)
TOPICS = (
    "Ferries:Transport, Rural Buses:Transport, Road Safety:Transport, School "
    "Meals:Education, Apprenticeships:Education, Student Support:Education, Dental "
    "Care:Health, Care Homes:Health, Vaping:Health, Peatland:Environment, Wild "
    "Salmon:Environment, Deposit Return:Environment, Rent Control:Housing, Empty "
    "Homes:Housing, Visitor Levy:Finance, Land Tax:Finance"
)


def build(db: sqlite3.Connection) -> None:
    r = Dice(603)
    today, election = date.fromisoformat(TODAY), date(2022, 5, 5)
    for table, spec in TABLES.items():
        columns = ", ".join(c if " " in c else c + " TEXT" for c in spec.split(", "))
        db.execute(f"CREATE TABLE {table} ({columns})")
    for i, name in enumerate(
        ["Civic Union", "Land and Sea", "Progress Alliance", "Heritage League"]
    ):
        insert(
            db,
            "Party",
            None,
            name,
            ["CU", "LS", "PA", "HL"][i],
            ["Blue", "Green", "Orange", "Purple"][i],
            r.randint(1920, 2010),
            int(i < 2),
        )
    for i in range(41):
        first, last = nth_person(FIRST, LAST, i)
        insert(
            db,
            "Person",
            None,
            r.choice([None, None, None, "Dr"]),
            first,
            last,
            f"{first} {last}",
            f"{last}, {first}",
            "FM"[i % 2],
            r.days_before(today, 11000, 27000),
            r.pick("Glasgow, Dundee, Aberdeen, Leeds"),
            r.pick("Teacher, Solicitor, Farmer, Nurse, Journalist"),
            f"{last.lower()}@assembly.example",
            f"@{first}{last}" if r.chance(0.6) else None,
            None,
            None,
            int(i < 30),
            None,
            None,
            "2025-01-09",
        )
    for n, seat in enumerate(SEATS.split(), 1):
        region = (
            "Islands"
            if n > 28
            else "North"
            if n in (3, 4, 5, 6, 18, 19)
            else "South"
            if n in (7, 8, 9, 10, 11, 22, 23)
            else "Central"
        )
        insert(
            db, "Constituency", n, seat, region, r.pick("County, Burgh"), r.randint(18000, 62000)
        )
        party, new = r.choice([1, 1, 2, 3, 3, 4]), n > 19
        insert(
            db,
            "MemberTerm",
            None,
            n + 11 if new else n,
            n,
            r.randint(1, 4) if new or n % 6 == 0 else party,
            "2018-05-03",
            "2022-05-04",
            r.pick("Defeated, Retired") if new else "Re-elected",
            r.randint(40, 9000),
        )
        insert(db, "MemberTerm", None, n, n, party, election, None, None, r.randint(40, 9000))
        for _ in range(r.randint(8, 35) if n % 13 else 0):
            day, amount = r.days_before(today, 1, 1100), round(r.uniform(12, 1400), 2)
            year, status = (
                day.year - (day.month < 4),
                r.pick("Paid, Paid, Paid, Paid, Rejected, Pending"),
            )
            insert(
                db,
                "ExpClaim",
                None,
                n,
                day,
                f"{year}/{year - 1999}",
                r.pick("Travel, Travel, Accommodation, Office Costs, Staffing"),
                amount,
                amount if status == "Paid" else 0,
                status,
                r.flag(0.85),
                None,
            )
    areas = ["Transport", "Education", "Health", "Environment", "Housing", "Finance", "Standards"]
    for n, area in enumerate(areas, 1):
        insert(db, "Cttee", n, f"{area} Committee", "Subject" if n < 6 else "Mandatory", f"CR{n}")
        for k, person in enumerate(r.sample(range(1, 31), r.randint(5, 8))):
            insert(
                db,
                "CtteeMember",
                n,
                person,
                "Member" if k else "Chair",
                "2022-06-01",
                "2024-02-01" if k == 3 else None,
            )
    for n, topic in enumerate(TOPICS.split(", ") * 2, 1):
        name, area = topic.split(":")
        day, status = (
            r.days_before(today, 200, 1080),
            r.pick("Passed, Passed, Defeated, Withdrawn, In Progress"),
        )
        passed = status == "Passed"
        insert(
            db,
            "Bill",
            n,
            f"{name} Bill" if n < 17 else f"{name} (Amendment) Bill",
            f"A Bill to make provision about {name.lower()}",
            r.pick("Government, Government, Private Member"),
            area,
            day,
            "Assent" if passed else r.pick("First Reading, Committee, Report"),
            status,
            day + timedelta(r.randint(120, 195)) if passed else None,
            f"A{n}" if passed else None,
            areas.index(area) + 1,
            None,
            "2025-06-02",
        )
        for k, person in enumerate(r.sample(range(1, 27), r.randint(1, 4))):
            insert(db, "BillSponsor", n, person, int(k == 0))
        for k in range(r.randint(1, 3) if n % 7 else 0):
            votes = {
                p: r.pick("Aye, Aye, Aye, Aye, No, No, No, Abstain")
                for p in range(1, 31)
                if r.chance(0.88)
            }
            ayes, noes = (list(votes.values()).count(v) for v in ("Aye", "No"))
            division = insert(
                db,
                "Division",
                None,
                n,
                day + timedelta(30 * k + 20),
                ["Second reading", "Amendment", "Timetable"][k],
                ayes,
                noes,
                "Carried" if ayes > noes else "Lost",
            )
            for person, vote in votes.items():
                insert(db, "DivVote", division, person, vote, int(r.chance(0.04)))
    for n, title in enumerate(["Visit us", "Health Committee", "Expenses", "Bills"], 1):
        insert(db, "WebPage", n, title, "Page", r.pick("Live, Withdrawn"), "2025-02-11")
        insert(db, "SysUser", n, f"clerk{n}", r.pick("Editor, Admin"), None)
        insert(db, "SchemaVersion", n, f"202{n}-01-15")
