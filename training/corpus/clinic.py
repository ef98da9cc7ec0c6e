"""An invented veterinary practice, in snake_case with plural tables."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert

TODAY = "2025-09-17"

SCHEMA = """
CREATE TABLE employees (
  id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, role TEXT NOT NULL,
  supervisor_id INTEGER REFERENCES employees(id), annual_salary INTEGER, is_part_time BOOLEAN,
  hired_on DATE);
CREATE TABLE owners (
  id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, email TEXT,
  phone TEXT, city TEXT, registered_on DATE, newsletter_opt_in BOOLEAN);
CREATE TABLE pets (
  id INTEGER PRIMARY KEY, owner_id INTEGER NOT NULL REFERENCES owners(id), name TEXT NOT NULL,
  species TEXT NOT NULL, breed TEXT, sex TEXT, date_of_birth DATE, weight_kg REAL,
  is_neutered BOOLEAN, is_insured BOOLEAN, microchip_number TEXT);
CREATE TABLE treatments (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, category TEXT, price DECIMAL(8,2),
  requires_anaesthesia BOOLEAN);
CREATE TABLE medications (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, form TEXT, manufacturer TEXT,
  unit_price DECIMAL(8,2), units_in_stock INTEGER, is_controlled BOOLEAN, expires_on DATE);
CREATE TABLE appointments (
  id INTEGER PRIMARY KEY, pet_id INTEGER NOT NULL REFERENCES pets(id),
  vet_id INTEGER NOT NULL REFERENCES employees(id), nurse_id INTEGER REFERENCES employees(id),
  starts_at DATETIME NOT NULL, duration_minutes INTEGER, reason TEXT, status TEXT,
  is_emergency BOOLEAN);
CREATE TABLE appointment_treatments (
  appointment_id INTEGER REFERENCES appointments(id),
  treatment_id INTEGER REFERENCES treatments(id), PRIMARY KEY (appointment_id, treatment_id));
CREATE TABLE invoices (
  id INTEGER PRIMARY KEY, number TEXT UNIQUE, appointment_id INTEGER REFERENCES appointments(id),
  issued_on DATE, due_on DATE, total DECIMAL(8,2), status TEXT, paid_on DATE, payment_method TEXT);
CREATE TABLE prescriptions (
  id INTEGER PRIMARY KEY, pet_id INTEGER REFERENCES pets(id),
  medication_id INTEGER REFERENCES medications(id), prescriber_id INTEGER REFERENCES employees(id),
  prescribed_on DATE, dose_mg REAL, duration_days INTEGER, refills INTEGER);
CREATE TABLE vaccinations (
  id INTEGER PRIMARY KEY, pet_id INTEGER REFERENCES pets(id), vaccine TEXT, given_on DATE,
  next_due_on DATE);
"""

EMPLOYEES = [
    ("Helen", "Marchetti", "practice manager", None, 68000, 0, "2012-04-02"),
    ("Priya", "Raman", "vet", 1, 74500, 0, "2014-09-15"),
    ("Tom", "Okafor", "vet", 2, 61000, 0, "2018-01-08"),
    ("Ingrid", "Solberg", "vet", 2, 38500, 1, "2020-06-22"),
    ("Callum", "Reid", "vet", 2, 52000, 0, "2022-03-14"),
    ("Yasmin", "Haddad", "vet", 2, 47000, 0, "2022-11-01"),
    ("Grace", "Tilley", "nurse", 1, 39500, 0, "2016-02-29"),
    ("Owen", "Pryce", "nurse", 7, 28500, 0, "2019-10-07"),
    ("Lucia", "Ferraro", "nurse", 7, 17200, 1, "2021-05-17"),
    ("Dev", "Malhotra", "nurse", 7, 26000, 0, "2022-08-30"),
    ("Sandra", "Boyle", "receptionist", 1, 24000, 0, "2017-07-03"),
    ("Kieran", "Walsh", "receptionist", 11, 13500, 1, "2024-02-12"),
    ("Noemi", "Varga", "vet", 2, 44000, 0, "2025-09-01"),
]
TREATMENTS = [
    ("Consultation", "general", 42.0, 0),
    ("Nail Clipping", "general", 14.5, 0),
    ("Wound Dressing", "general", 36.0, 0),
    ("Ear Flush", "general", 55.0, 0),
    ("Blood Test", "diagnostics", 88.0, 0),
    ("Urinalysis", "diagnostics", 39.5, 0),
    ("X-Ray", "imaging", 165.0, 0),
    ("Ultrasound", "imaging", 210.0, 0),
    ("Scale and Polish", "dental", 240.0, 1),
    ("Tooth Extraction", "dental", 310.0, 1),
    ("Lump Removal", "surgery", 480.0, 1),
    ("Fracture Repair", "surgery", 1250.0, 1),
    ("Hip Replacement", "surgery", 3900.0, 1),
    ("Acupuncture", "therapy", 60.0, 0),
]
MEDICATIONS = [
    ("Amoxicillin", "tablet", "Norvale", 0.85, 640, 0, "2026-08-31"),
    ("Meloxicam", "liquid", "Kestrel Labs", 18.4, 52, 0, "2026-02-28"),
    ("Prednisolone", "tablet", "Norvale", 0.4, 910, 0, "2027-01-31"),
    ("Gabapentin", "capsule", "Ardent Pharma", 1.1, 300, 1, "2025-10-31"),
    ("Insulin", "injection", "Kestrel Labs", 46.0, 9, 0, "2025-10-15"),
    ("Tramadol", "tablet", "Ardent Pharma", 1.35, 120, 1, "2026-05-31"),
    ("Doxycycline", "capsule", "Norvale", 0.95, 0, 0, "2025-06-30"),
    ("Furosemide", "tablet", "Bexmoor", 0.3, 475, 0, "2026-11-30"),
    ("Fusidic Acid", "cream", "Bexmoor", 12.75, 18, 0, "2025-12-31"),
    ("Phenobarbital", "tablet", "Ardent Pharma", 0.7, 210, 1, "2027-03-31"),
    ("Ketamine", "injection", "Kestrel Labs", 29.9, 6, 1, "2026-04-30"),
    ("Lactulose", "liquid", "Bexmoor", 7.2, 0, 0, "2025-08-31"),
]
BREEDS = {
    "dog": ("Labrador, Beagle, Border Collie, Poodle, German Shepherd, Whippet", 7.0, 44.0),
    "cat": ("Siamese, Maine Coon, Bengal, British Shorthair", 2.5, 8.5),
    "rabbit": ("Mini Lop, Lionhead", 1.0, 3.0),
    "guinea pig": ("Abyssinian", 0.7, 1.3),
    "parrot": ("African Grey", 0.3, 0.6),
}
FIRST_NAMES = "Alice, Ben, Chloe, Daniel, Elena, Farid, Gemma, Harry, Isla, Jonas, Karen, Liam, Mei"
LAST_NAMES = "Ashworth, Bianchi, Cole, Dunne, Eriksen, Fraser, Gupta, Hughes, Iqbal, Jarvis, Novak"
RARE_PET_NAMES = "Biscuit, Waffles, Ziggy, Pickles, Juniper, Mochi, Bramble, Nacho, Tofu, Gizmo"
PET_NAMES = (
    "Bella, Luna, Milo, Charlie, Daisy, Coco, Rocky, Poppy, Teddy, Lola, Oscar, Ruby, Simba, Nala, "
    "Alfie, Rosie, Loki, Willow, Archie, Pepper, Toby, Millie, Bruno, Hazel, Felix, Olive, Rex, "
    "Dexter, Mabel, Otis, Pippa, Rufus, Suki, Tilly, Winston, Zara, Monty, Bonnie, Jasper, Cleo"
)

day = partial(day_from, TODAY)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(11)
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    def add_invoice(appointment: int, when: int, total: float) -> None:
        paid = when + rng.choice([0, 0, 0, 2, 9, 21, 40])
        status = "unpaid" if when >= -30 else pick("overdue, overdue, overdue, written off")
        payment: tuple[str | None, str | None] = (None, None)
        if paid <= 0 and chance(0.88):
            status, payment = "paid", (day(paid), pick("card, card, card, cash, bank transfer"))
        number, dates = f"INV-{4000 + appointment}", (day(when), day(when + 30))
        add("invoices", None, number, appointment, *dates, total, status, *payment)

    db.executescript(SCHEMA)
    for employee in EMPLOYEES:
        add("employees", None, *employee)
    for service in TREATMENTS:
        add("treatments", None, *service)
    for medication in MEDICATIONS:
        add("medications", None, *medication)

    names = [(first, last) for first in FIRST_NAMES.split(", ") for last in LAST_NAMES.split(", ")]
    for owner, (first, last) in enumerate(rng.sample(names, 120), 1):
        email = f"{first}.{last}@example.com".lower() if chance(0.88) else None
        phone = f"07700 900{owner:03}" if chance(0.93) else None
        city = pick("Leeds, Leeds, Leeds, York, York, Harrogate, Bradford, Wakefield, Otley")
        registered = day(-rng.randint(0, 90) if owner > 110 else -rng.randint(200, 2400))
        add("owners", owner, first, last, email, phone, city, registered, chance(0.55))

    rare_names = RARE_PET_NAMES.split(", ")
    for pet in range(1, 211):
        name = rare_names[pet - 1] if pet <= len(rare_names) else pick(PET_NAMES)
        species = pick("dog, dog, dog, dog, dog, cat, cat, cat, cat, rabbit, guinea pig, parrot")
        breeds, lightest, heaviest = BREEDS[species]
        kind = (species, pick(breeds) if chance(0.9) else None, pick("male, female"))
        born = day(-rng.randint(40, 600) if pet > 190 else -rng.randint(990, 5600))
        weight = round(rng.uniform(lightest, heaviest), 1) if chance(0.96) else None
        chip = f"CH{rng.randint(100000, 999999)}" if chance(0.8) else None
        flags = (chance(0.65), chance(0.4))
        add("pets", pet, rng.randint(1, 110), name, *kind, born, weight, *flags, chip)

    def patient() -> int:
        return rng.randint(1, 10) if chance(0.08) else rng.randint(1, 190)

    days = [rng.randint(-985, 0) for _ in range(560)] + [rng.randint(-45, 25) for _ in range(110)]
    for appointment, when in enumerate(sorted([*days, -1, -1, 0, 0, 0, 1, 1]), 1):
        status = rng.choices(["completed", "cancelled", "no-show"], [82, 11, 7])[0]
        status = "scheduled" if when >= 0 else status
        staff = (rng.choice([2, 2, 3, 3, 3, 4, 5, 5, 6]), rng.choice([7, 8, 8, 9, 10, None, None]))
        starts = f"{day(when)} {rng.randint(8, 18):02}:{pick('00, 15, 30, 45')}:00"
        minutes = rng.choice([10, 15, 15, 20, 20, 30, 30, 45, 60, 90, 120])
        reason = pick("checkup, checkup, checkup, injury, vomiting, skin problem, limping, cough")
        visit = (starts, minutes, reason, status, when < 0 and chance(0.13))
        add("appointments", appointment, patient(), *staff, *visit)
        if status == "completed":
            weights = [30, 9, 8, 6, 12, 6, 8, 5, 5, 3, 2, 1]
            given = sorted(set(rng.choices(range(12), weights, k=rng.randint(1, 3))))
            for treatment in given:
                add("appointment_treatments", appointment, treatment + 1)
            add_invoice(appointment, when, sum(TREATMENTS[i][2] for i in given))

    for when in sorted(rng.randint(-900, 0) for _ in range(280)):
        course = (rng.choice([2.5, 5, 10, 25, 50, 100, 250]), rng.choice([3, 5, 7, 14, 28, 90]))
        who = (patient(), rng.randint(1, 10), rng.randint(2, 6))
        add("prescriptions", None, *who, day(when), *course, rng.choice([0, 0, 0, 1, 2, 3]))
    for when in sorted(rng.randint(-900, 0) for _ in range(300)):
        vaccine = pick("rabies, rabies, parvovirus, leptospirosis, distemper, bordetella")
        add("vaccinations", None, patient(), vaccine, day(when), day(when + 365))
