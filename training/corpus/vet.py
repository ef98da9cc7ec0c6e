"""An invented veterinary practice, in singular PascalCase with Y/N flags, as Access keeps it."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-04-22"

SCHEMA = """
CREATE TABLE Owner (
  OwnerID INTEGER PRIMARY KEY, Forename TEXT, Surname TEXT, Town TEXT, PhoneNo TEXT, Email TEXT,
  DateRegistered TEXT);
CREATE TABLE Pet (
  PetID INTEGER PRIMARY KEY, OwnerID INTEGER REFERENCES Owner(OwnerID), PetName TEXT, Species TEXT,
  Breed TEXT, Sex TEXT, DateOfBirth TEXT, WeightKg REAL, Neutered TEXT, Insured TEXT,
  MicrochipNo TEXT);
CREATE TABLE Vet (
  VetID INTEGER PRIMARY KEY, VetName TEXT, Speciality TEXT, Branch TEXT, Salary INTEGER,
  StartDate TEXT, SupervisorID INTEGER REFERENCES Vet(VetID));
CREATE TABLE Appointment (
  ApptID INTEGER PRIMARY KEY, PetID INTEGER REFERENCES Pet(PetID),
  VetID INTEGER REFERENCES Vet(VetID), ApptDateTime TEXT, Reason TEXT, DurationMins INTEGER,
  ApptStatus TEXT);
CREATE TABLE Treatment (
  TreatmentID INTEGER PRIMARY KEY, TreatmentName TEXT, Category TEXT, ListPrice REAL);
CREATE TABLE AppointmentTreatment (
  ApptID INTEGER REFERENCES Appointment(ApptID),
  TreatmentID INTEGER REFERENCES Treatment(TreatmentID), Qty INTEGER,
  PRIMARY KEY (ApptID, TreatmentID));
CREATE TABLE Vaccination (
  VaccinationID INTEGER PRIMARY KEY, PetID INTEGER REFERENCES Pet(PetID), Vaccine TEXT,
  DateGiven TEXT, NextDueDate TEXT, GivenByVetID INTEGER REFERENCES Vet(VetID));
CREATE TABLE Invoice (
  InvoiceNo INTEGER PRIMARY KEY, OwnerID INTEGER REFERENCES Owner(OwnerID), InvoiceDate TEXT,
  TotalAmount REAL, Paid TEXT, PaymentMethod TEXT);
"""

FIRST = "Alison Barry Carys Derek Esme Farid Gwen Howard Isla Jamal Kirsty Lewis Maeve"
LAST = "Pritchard Oakes Rahman Bellamy Tudor Nowak Garside Finch"
REGULARS = "Biscuit Luna Milo Pepper Ziggy Nala Otis Willow Rufus Clover Mabel Jasper Tilly Bramble"
PET_NAMES = "Bella Max Poppy Alfie Daisy Teddy Coco Monty Rosie Dexter Pip Smudge Toffee Ollie"
# Each species has its breeds, its range of weights in kilos and its vaccines.
SPECIES = {
    "Dog": ("Labrador, Beagle, Whippet, Border Collie, Poodle", 7, 42, "Parvovirus, Rabies"),
    "Cat": ("Siamese, Bengal, Maine Coon, Ragdoll", 2.5, 8, "Feline Leukaemia, Rabies"),
    "Rabbit": ("Lionhead, Mini Lop", 1, 3, "Myxomatosis"),
    "Ferret": ("Sable, Albino", 0.7, 2, "Distemper, Rabies"),
}
VETS = [
    ("Helen Armitage", "Orthopaedics", "Castle Street", 78000, "2012-06-11", None),
    ("Raj Kapoor", "Dermatology", "Mill Lane", 66500, "2016-02-01", 1),
    ("Sofia Marin", "Cardiology", "Castle Street", 69000, "2018-09-03", 1),
    ("Tom Ellery", "Exotics", "Mill Lane", 48000, "2021-01-18", 2),
    ("Nia Bowen", "Orthopaedics", "Quayside", 54500, "2022-08-08", 1),
    ("Patrick Shaw", "Dermatology", "Quayside", 41000, "2023-10-02", 2),
    ("Yuki Mori", "Exotics", "Castle Street", 38500, "2026-04-13", 3),
]
TREATMENTS = [
    ("X-Ray", "Diagnostic", 135),
    ("Blood Test", "Diagnostic", 72),
    ("Ultrasound", "Diagnostic", 160),
    ("Antibiotics", "Medication", 28.5),
    ("Painkillers", "Medication", 19),
    ("Worming", "Preventive", 14),
    ("Flea Drops", "Preventive", 16.5),
    ("Nail Clip", "Preventive", 12),
    ("Tooth Extraction", "Surgical", 240),
    ("Lump Removal", "Surgical", 410),
    ("Hip Replacement", "Surgical", 3200),
]

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(523, hours=(8, 18))
    pick, chance, flag = rng.pick, rng.chance, rng.flag
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for vet in VETS:
        add("Vet", None, *vet)
    for treatment_row in TREATMENTS:
        add("Treatment", None, *treatment_row)
    for owner in range(1, 101):
        name = nth_person(FIRST, LAST, owner - 1)
        email = f"{'.'.join(name).lower()}@example.org" if owner < 9 or chance(0.8) else None
        town = pick("Ludlow, Ludlow, Hereford, Leominster, Kington, Tenbury")
        registered = -rng.randint(800, 2500) if owner < 91 else -rng.randint(1, 110)
        add("Owner", owner, *name, town, f"01632 960{owner:03}", email, day(registered))
    for pet, name_of_pet in enumerate([*REGULARS.split(), *[""] * 166], 1):
        owner = (pet + 1) // 2 if name_of_pet else rng.randint(1, 90)
        species = pick("Dog, Dog, Dog, Dog, Cat, Cat, Cat, Rabbit, Ferret")
        breeds, lightest, heaviest, vaccines = SPECIES[species]
        kind = (name_of_pet or rng.choice(PET_NAMES.split()), species, pick(breeds))
        born = -rng.randint(250, 5400)
        body = (pick("Male, Female"), day(born), round(rng.uniform(lightest, heaviest), 1))
        chip = f"9851{pet:05}" if name_of_pet or chance(0.8) else None
        add("Pet", pet, owner, *kind, *body, flag(0.7), flag(0.45), chip)
        earliest = max(born + 60, -790)
        for _ in range(rng.randint(2 if name_of_pet else 0, 4)):
            given = rng.randint(earliest, 0)
            dose = (pick(vaccines), day(given), day(given + 365), rng.randint(1, 6))
            add("Vaccination", None, pet, *dose)
        for _ in range(rng.randint(6 if name_of_pet else 0, 14)):
            offset = rng.randint(earliest, 30)
            outcome = "Completed" if chance(0.84) else pick("Cancelled, Cancelled, No Show")
            status = outcome if offset < 0 else "Booked"
            reason = pick("Checkup, Checkup, Injury, Vomiting, Limping, Itching, Emergency")
            slot = (rng.moment(day(offset)), reason, rng.choice([10, 15, 20, 30, 45, 60]))
            appointment = add("Appointment", None, pet, rng.randint(1, 6), *slot, status)
            if status != "Completed":
                continue
            total = 38.0
            for treatment in rng.sample(range(1, 11), rng.randint(0, 2)):
                quantity = rng.randint(1, 3) if 3 < treatment < 8 else 1
                total += quantity * TREATMENTS[treatment - 1][2]
                add("AppointmentTreatment", appointment, treatment, quantity)
            paid = flag(0.94 if offset < -45 else 0.55)
            method = pick("Card, Card, Cash, Bank Transfer") if paid == "Y" else None
            add("Invoice", None, owner, day(offset), total, paid, method)
