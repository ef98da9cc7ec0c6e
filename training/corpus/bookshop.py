"""An invented online bookseller, in PascalCase with plural tables and keys ending in ID."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-06-18"

SCHEMA = """
CREATE TABLE Genres (GenreID INTEGER PRIMARY KEY, GenreName TEXT, IsFiction BOOLEAN);
CREATE TABLE Publishers (
  PublisherID INTEGER PRIMARY KEY, PublisherName TEXT, Country TEXT, FoundedYear INTEGER);
CREATE TABLE Authors (
  AuthorID INTEGER PRIMARY KEY, AuthorName TEXT, Nationality TEXT, BirthYear INTEGER);
CREATE TABLE Titles (
  TitleID INTEGER PRIMARY KEY, TitleName TEXT, AuthorID INTEGER REFERENCES Authors,
  PublisherID INTEGER REFERENCES Publishers, GenreID INTEGER REFERENCES Genres, Format TEXT,
  Pages INTEGER, ListPrice REAL, PublishedDate DATE, UnitsInStock INTEGER, OutOfPrint BOOLEAN);
CREATE TABLE SalesReps (
  RepID INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Region TEXT,
  ManagerID INTEGER REFERENCES SalesReps, Email TEXT, HireDate DATE, Salary INTEGER);
CREATE TABLE Customers (
  CustomerID INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Segment TEXT, City TEXT,
  Country TEXT, Email TEXT, HomePhone TEXT, WorkPhone TEXT, RepID INTEGER REFERENCES SalesReps,
  SignupDate DATE, CreditLimit INTEGER);
CREATE TABLE Invoices (
  InvoiceID INTEGER PRIMARY KEY, CustomerID INTEGER REFERENCES Customers, InvoiceDate DATE,
  DueDate DATE, PaidDate DATE, Channel TEXT, Total REAL);
CREATE TABLE InvoiceLines (
  LineID INTEGER PRIMARY KEY, InvoiceID INTEGER REFERENCES Invoices,
  TitleID INTEGER REFERENCES Titles, Quantity INTEGER, UnitPrice REAL);
"""

FIRST = "Alma Boris Cleo Desmond Edith Felix Greta Hugo Ingrid Jonas Keira Lionel Mona Nils"
LAST = "Abara Brandt Costello Dufresne Ekberg Farrow Gillespie Haddad Ivers Jansen Kerrigan"
GENRES = ["Crime", "Fantasy", "Romance", "Science Fiction", "History", "Travel", "Poetry", "Drama"]
PUBLISHERS = [
    ("Larkspur Press", "UK", 1921),
    ("Tidewater", "USA", 1968),
    ("Quillon House", "UK", 1987),
    ("Bluestem", "Canada", 2004),
    ("Marrow Editions", "Ireland", 1999),
    ("Foxglove", "USA", 2023),
]
AUTHORS = (
    "Odile Marchetti, Pavel Rusnak, Rhoda Quill, Silas Wren, Tamsin Okoro, Ulric Voss, "
    "Vera Lindqvist, Walter Penhale, Xenia Moraes, Yusuf Tarrant, Zelda Crane, Otto Bellamy"
)
TITLE_STARTS = ["Salt", "Winter", "Copper", "Hollow", "Amber", "Silent", "Crooked"]
TITLE_ENDS = ["Orchard", "Lantern", "Harbour", "Crown", "Meridian", "Tide", "Atlas", "Garden"]
REPS = [
    ("Paula", "Whitlock", "North", None),
    ("Rafael", "Soto", "South", 1),
    ("Sunita", "Rao", "Export", 1),
    ("Trevor", "Mabey", "South", 2),
    ("Ursula", "Finch", "North", 1),
    ("Victor", "Leung", "Export", 3),
    ("Wendy", "Achterberg", "South", 2),
    ("Yann", "Corbin", "Export", 3),
]
CITIES = [
    ("London", "UK"),
    ("Bristol", "UK"),
    ("Glasgow", "UK"),
    ("Dublin", "Ireland"),
    ("Boston", "USA"),
    ("Seattle", "USA"),
    ("Toronto", "Canada"),
    ("Berlin", "Germany"),
    ("Lyon", "France"),
]

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(42)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for index, genre in enumerate(GENRES):
        add("Genres", None, genre, index < 4)
    for publisher in PUBLISHERS:
        add("Publishers", None, *publisher)
    for index, author in enumerate(AUTHORS.split(", ")):
        nationality = ("Italian", "British", "American", "British", "Nigerian")[index % 5]
        add("Authors", None, author, nationality, rng.randint(1935, 1995))
    prices = [cents / 100 for cents in rng.sample(range(599, 4599, 50), 56)]
    for index, price in enumerate(prices):
        name = f"{TITLE_STARTS[index % 7]} {TITLE_ENDS[index % 8]}"
        links = (rng.randint(1, 11), rng.randint(1, 5), rng.randint(1, 7))
        book = (pick("Paperback, Paperback, Hardback, Spiral"), rng.randint(90, 900), price)
        stock = rng.randint(1, 240) if chance(0.85) else 0
        add("Titles", None, name, *links, *book, day(-rng.randint(900, 6000)), stock, chance(0.15))
    for index, rep in enumerate(REPS):
        terms = (day(index * 410 - 3100), rng.randint(280, 620) * 100)
        add("SalesReps", None, *rep, f"{rep[0].lower()}@books.example", *terms)
    invoice = 1000
    for customer in range(1, 141):
        first, last = person(customer - 1)
        segment = pick("Individual, Individual, Library, School, Reseller")
        email = f"{first}.{last}@mail.example".lower() if customer < 15 or chance(0.9) else None
        work = f"555-2{customer:03}" if customer < 15 or chance(0.6) else None
        joined = -rng.randint(700, 900) if customer < 40 else -rng.randint(1, 900)
        contact = (*rng.choice(CITIES), email, f"555-1{customer:03}", work)
        account = (rng.randint(2, 7), day(joined), rng.randint(1, 20) * 250)
        add("Customers", customer, first, last, segment, *contact, *account)
        for _ in range(rng.randint(6 if customer < 15 else 1, 14) if customer < 132 else 0):
            invoice += 1
            sold, total = rng.randint(joined, 0), 0.0
            for title in rng.sample(range(52), rng.randint(1, 4)):
                quantity = rng.randint(1, 2 if segment == "Individual" else 12)
                price = round(prices[title] * rng.choice([1, 1, 0.9]), 2)
                total += quantity * price
                add("InvoiceLines", None, invoice, title + 1, quantity, price)
            paid = sold + rng.randint(0, 45)
            dates = (day(sold), day(sold + 30), day(paid) if paid <= 0 and chance(0.93) else None)
            channel = pick("Website, Website, App, Marketplace")
            add("Invoices", invoice, customer, *dates, channel, round(total, 2))
