"""An invented hotel group, in PascalCase with singular tables."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2026-06-11"

SCHEMA = """
CREATE TABLE Hotel (
  HotelId INTEGER PRIMARY KEY, Name NVARCHAR(80) NOT NULL, City NVARCHAR(40), Country NVARCHAR(40),
  Stars INT, OpeningDate DATE, IsPetFriendly BIT);
CREATE TABLE Amenity (AmenityId INTEGER PRIMARY KEY, Name NVARCHAR(40) NOT NULL);
CREATE TABLE HotelAmenity (
  HotelId INT REFERENCES Hotel(HotelId), AmenityId INT REFERENCES Amenity(AmenityId),
  PRIMARY KEY (HotelId, AmenityId));
CREATE TABLE RoomType (
  RoomTypeId INTEGER PRIMARY KEY, Name NVARCHAR(40) NOT NULL, MaxOccupancy INT, BaseRate MONEY);
CREATE TABLE Room (
  RoomId INTEGER PRIMARY KEY, HotelId INT NOT NULL REFERENCES Hotel(HotelId),
  RoomTypeId INT NOT NULL REFERENCES RoomType(RoomTypeId), RoomNumber INT NOT NULL, Floor INT,
  AreaSqm INT, HasBalcony BIT, IsAccessible BIT, UNIQUE (HotelId, RoomNumber));
CREATE TABLE Guest (
  GuestId INTEGER PRIMARY KEY, FirstName NVARCHAR(40), LastName NVARCHAR(40), Email NVARCHAR(80),
  Country NVARCHAR(40), BirthDate DATE, LoyaltyTier NVARCHAR(10), LoyaltyPoints INT, IsVip BIT);
CREATE TABLE Employee (
  EmployeeId INTEGER PRIMARY KEY, FullName NVARCHAR(80) NOT NULL, JobTitle NVARCHAR(40),
  HotelId INT REFERENCES Hotel(HotelId), ManagerId INT REFERENCES Employee(EmployeeId),
  HireDate DATE, HourlyWage MONEY);
CREATE TABLE Reservation (
  ReservationId INTEGER PRIMARY KEY, ConfirmationCode CHAR(7) UNIQUE,
  GuestId INT NOT NULL REFERENCES Guest(GuestId), RoomId INT NOT NULL REFERENCES Room(RoomId),
  BookedAt DATETIME, CheckInDate DATE, CheckOutDate DATE, Nights INT, Adults INT, Children INT,
  Channel NVARCHAR(20), Status NVARCHAR(20), BreakfastIncluded BIT, TotalAmount MONEY);
CREATE TABLE Review (
  ReviewId INTEGER PRIMARY KEY, ReservationId INT NOT NULL REFERENCES Reservation(ReservationId),
  ReviewDate DATE, Rating INT, CleanlinessScore INT, WouldRecommend BIT);
CREATE TABLE MaintenanceRequest (
  MaintenanceRequestId INTEGER PRIMARY KEY, RoomId INT NOT NULL REFERENCES Room(RoomId),
  ReportedById INT REFERENCES Employee(EmployeeId),
  AssignedToId INT REFERENCES Employee(EmployeeId), Category NVARCHAR(20), Priority NVARCHAR(10),
  ReportedAt DATETIME, ResolvedAt DATETIME, RepairCost MONEY);
"""

HOTELS = [
    ("Miradouro Palace", "Lisbon", "Portugal", 5, "1998-05-01", 0),
    ("Ribeira House", "Porto", "Portugal", 3, "2015-03-20", 1),
    ("Casa Almendra", "Seville", "Spain", 4, "2009-09-12", 1),
    ("The Marlowe", "Barcelona", "Spain", 5, "2019-06-01", 0),
    ("Villa Serena", "Florence", "Italy", 4, "1994-04-15", 1),
    ("Alpenblick Lodge", "Zürich", "Switzerland", 4, "2012-12-01", 1),
    ("Tejo Inn", "Lisbon", "Portugal", 2, "2021-07-10", 0),
    ("Dune Retreat", "Málaga", "Spain", 4, "2026-05-25", 0),
]
AMENITIES = {
    "Pool": [1, 3, 4, 5, 8],
    "Spa": [1, 4, 6],
    "Gym": [1, 2, 4, 6, 8],
    "Parking": [1, 3, 5, 6],
    "Rooftop Bar": [2, 4],
    "Airport Shuttle": [1, 6],
    "Sauna": [6],
    "Tennis Court": [],
}
ROOM_TYPES = [
    ("Single", 1, 79.0),
    ("Double", 2, 119.0),
    ("Twin", 2, 112.0),
    ("Family", 5, 185.0),
    ("Suite", 4, 320.0),
    ("Penthouse", 6, 890.0),
]
JOBS = [
    ("General Manager", 41.0),
    ("Receptionist", 15.0),
    ("Housekeeper", 12.5),
    ("Technician", 19.0),
    ("Chef", 23.0),
    ("Housekeeper", 12.5),
    ("Concierge", 17.0),
]
GUEST_FIRST = "Anna, Bruno, Carla, David, Emma, Felix, Greta, Hugo, Irene, James, Keiko, Lars, Zoë"
GUEST_LAST = (
    "Abbott, Becker, Carvalho, Dubois, Evans, Fischer, García, Hansen, Ito, Jansen, Keller, "
    "Lindqvist, Moreau, O'Brien, Petrov, Quinn"
)
STAFF_FIRST = "Marta, Nuno, Olga, Paolo, Rita, Sergio, Teresa, Ugo, Vera, Xavier"
STAFF_LAST = "Rocha, Santos, Toledo, Urbano, Vidal, Weber, Zanetti"
COUNTRIES = "Germany, Germany, France, France, United Kingdom, USA, USA, Spain, Japan, Brazil"

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(23, hours=(6, 23))
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    def people(first: str, last: str, count: int) -> list[tuple[str, str]]:
        return rng.sample([(a, b) for a in first.split(", ") for b in last.split(", ")], count)

    db.executescript(SCHEMA)
    for row in HOTELS:
        add("Hotel", None, *row)
    for room_type in ROOM_TYPES:
        add("RoomType", None, *room_type)
    for amenity, (name, hotels) in enumerate(AMENITIES.items(), 1):
        add("Amenity", amenity, name)
        for hotel in hotels:
            add("HotelAmenity", hotel, amenity)

    rooms: list[tuple[int, int]] = []
    for hotel, size in enumerate([30, 16, 22, 27, 18, 20, 12, 10], 1):
        for index in range(size):
            kind = rng.choice([0, 1, 1, 1, 2, 2, 3] + [4] * (HOTELS[hotel - 1][3] > 3))
            kind = 5 if index == 26 else kind
            floor = index // 6 + 1
            place = (floor * 100 + index % 6 + 1, floor)
            area = [14, 22, 22, 34, 52, 120][kind] + rng.randint(0, 9)
            add("Room", None, hotel, kind + 1, *place, area, chance(0.35), chance(0.15))
            rooms.append((hotel, kind))

    for first, last in people(GUEST_FIRST, GUEST_LAST, 190):
        email = f"{first[0]}{last[0]}{rng.randint(1000, 9999)}@example.org".lower()
        tier = rng.choice([None, None, "Silver", "Silver", "Gold", "Platinum"])
        loyalty = (tier, rng.randint(5, 900) * 50 if tier else 0, chance(0.1))
        origin = (pick(COUNTRIES), day(-rng.randint(7000, 29000)))
        add("Guest", None, first, last, email if chance(0.9) else None, *origin, *loyalty)

    names = iter(people(STAFF_FIRST, STAFF_LAST, 50))
    staff: dict[int, range] = {}
    add("Employee", 1, "Beatriz Nogueira", "Operations Director", None, None, "2008-01-14", 72.0)
    for hotel, size in enumerate([7, 5, 6, 7, 5, 6, 4, 4], 1):
        head = 2 + sum(map(len, staff.values()))
        staff[hotel] = range(head, head + size)
        for employee, (job, wage) in zip(staff[hotel], JOBS, strict=False):
            post = (job, hotel, 1 if employee == head else head)
            hired = day(-rng.randint(20, 120) if hotel == 8 else -rng.randint(300, 1790))
            wage = round(wage * rng.uniform(0.9, 1.25), 2)
            add("Employee", employee, " ".join(next(names)), *post, hired, wage)

    # The newest hotel, whose rooms come last, has had no bookings and no repairs.
    used_rooms = len(rooms) - 10
    arrivals = [rng.randint(-880, 0) for _ in range(560)]
    arrivals += [rng.randint(-30, 60) for _ in range(130)] + [-1, -1, 0, 0, 1, 1]
    for reservation, arrival in enumerate(sorted(arrivals), 1):
        room = rng.randint(1, used_rooms)
        hotel, kind = rooms[room - 1]
        _, beds, rate = ROOM_TYPES[kind]
        nights = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 7, 10, 14])
        departure = arrival + nights
        status = "Confirmed" if arrival >= 0 else "Checked In" if departure >= 0 else "Checked Out"
        if chance(0.16):
            status = "No Show" if arrival < 0 and chance(0.3) else "Cancelled"
        booked = rng.moment(day(min(arrival - rng.randint(1, 100), -rng.randint(1, 20))))
        stay = (booked, day(arrival), day(departure), nights)
        party = (rng.randint(1, min(beds, 3)), rng.randint(0, 2) if beds > 3 else 0)
        channel = pick("Website, Website, Website, Expedia, Expedia, Phone, Travel Agent")
        total = round(nights * rate * (0.6 + HOTELS[hotel - 1][3] * rng.uniform(0.1, 0.16)), 2)
        keys = (reservation, f"RS{52000 + reservation * 7}", rng.randint(1, 180), room)
        add("Reservation", *keys, *stay, *party, channel, status, chance(0.55), total)
        if status == "Checked Out" and chance(0.55):
            rating = rng.choice([1, 2, 3, 3, 4, 4, 4, 5, 5, 5])
            cleanliness = min(10, rating + rng.randint(1, 6)) if chance(0.9) else None
            written = day(min(0, departure + rng.randint(0, 9)))
            add("Review", None, reservation, written, rating, cleanliness, rating + chance(0.4) > 3)

    for reported in sorted(-int(700 * rng.random() ** 1.5) - 1 for _ in range(220)):
        room = rng.randint(1, used_rooms)
        team = staff[rooms[room - 1][0]]
        resolved = reported + rng.choice([1, 1, 2, 3, 6, 12])
        assigned = team[rng.choice([3, 3, 3, 2])] if chance(0.92) else None
        done = assigned and resolved < 0 and chance(0.92)
        outcome = (rng.moment(day(resolved)), rng.randint(30, 1800) / 2) if done else (None, None)
        category = pick("Plumbing, Plumbing, Electrical, Heating, Furniture, Air Conditioning")
        fault = (
            category,
            pick("Low, Low, Medium, Medium, High, Urgent"),
            rng.moment(day(reported)),
        )
        add("MaintenanceRequest", None, room, rng.choice(team[:3]), assigned, *fault, *outcome)
