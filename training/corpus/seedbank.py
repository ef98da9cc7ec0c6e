"""Invented botanic collections, in singular CamelCase, with exchanges from garden to garden."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-05-12"

SCHEMA = """
CREATE TABLE PlantFamily (FamilyId INTEGER PRIMARY KEY, FamilyName TEXT, NumOfGenera INTEGER);
CREATE TABLE Species (
  SpeciesId INTEGER PRIMARY KEY, CommonName TEXT, ScientificName TEXT,
  FamilyId INTEGER REFERENCES PlantFamily(FamilyId), GrowthForm TEXT, MaxHeight REAL,
  FlowerColour TEXT, ConservationStatus TEXT, IsEdible INTEGER);
CREATE TABLE Garden (
  GardenId INTEGER PRIMARY KEY, GardenName TEXT, City TEXT, Country TEXT, AreaHectares INTEGER,
  FoundedYear INTEGER, AnnualVisitors INTEGER);
CREATE TABLE Collector (
  CollectorId INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Nationality TEXT,
  BirthYear INTEGER, NumExpeditions INTEGER);
CREATE TABLE Accession (
  AccessionId INTEGER PRIMARY KEY, SpeciesId INTEGER REFERENCES Species(SpeciesId),
  CollectorId INTEGER REFERENCES Collector(CollectorId),
  GardenId INTEGER REFERENCES Garden(GardenId), CollectionDate TEXT, OriginCountry TEXT,
  Habitat TEXT, Elevation INTEGER, SeedCount INTEGER);
CREATE TABLE GerminationTest (
  TestId INTEGER PRIMARY KEY, AccessionId INTEGER REFERENCES Accession(AccessionId), TestDate TEXT,
  Medium TEXT, Temperature INTEGER, GerminationRate INTEGER);
CREATE TABLE Exchange (
  ExchangeId INTEGER PRIMARY KEY, FromGardenId INTEGER REFERENCES Garden(GardenId),
  ToGardenId INTEGER REFERENCES Garden(GardenId), SpeciesId INTEGER REFERENCES Species(SpeciesId),
  ExchangeYear INTEGER, NumPackets INTEGER);
"""

# Each family has its number of genera and its species: common name, scientific name, growth form.
FAMILIES = {
    ("Rosaceae", 91): "Cliff Rose/Rosa rupicola/Shrub, Dwarf Cherry/Prunus minuta/Tree, "
    "Mountain Pear/Pyrus alticola/Tree, Frost Bramble/Rubus gelidus/Climber, "
    "Desert Rose/Rosa eremica/Shrub",
    ("Fabaceae", 765): "Sand Vetch/Vicia sabulosa/Climber, Moon Clover/Trifolium lunare/Herb, "
    "Silver Wattle/Acacia argyrea/Tree, Goat Pea/Lathyrus caprinus/Climber",
    (
        "Asteraceae",
        1620,
    ): "Mountain Daisy/Bellis montivaga/Herb, Ash Thistle/Cirsium favillae/Herb, "
    "Dwarf Yarrow/Achillea pusilla/Herb",
    ("Lamiaceae", 236): "River Mint/Mentha amnica/Herb, Woolly Sage/Salvia lanosa/Shrub, "
    "Rock Thyme/Thymus saxosus/Herb, Ghost Sage/Salvia pallens/Shrub",
    ("Ericaceae", 124): "Bog Heath/Erica uliginis/Shrub, Storm Berry/Vaccinium procellae/Shrub",
    ("Fagaceae", 8): "Cloud Oak/Quercus nubium/Tree, Copper Oak/Quercus aerea/Tree",
    ("Liliaceae", 15): "Snow Lily/Lilium nivale/Bulb, Flame Tulip/Tulipa ardens/Bulb, "
    "Mountain Lily/Lilium jugorum/Bulb",
    ("Apiaceae", 434): "Giant Fennel/Ferula ingens/Herb",
    ("Orchidaceae", 736): "",
    ("Cactaceae", 127): "",
}
GARDENS = [
    ("Thornfield", "Edinburgh", "Scotland", 28, 1790, 610000),
    ("Linden Park", "Berlin", "Germany", 43, 1879, 455000),
    ("Belvedere", "Lyon", "France", 9, 1857, 820000),
    ("Kelvin Glasshouses", "Glasgow", "Scotland", 11, 1921, 390000),
    ("Rosenau", "Munich", "Germany", 21, 1914, 275000),
    ("Quinta Verde", "Porto", "Portugal", 6, 1951, 98000),
    ("Havel Arboretum", "Berlin", "Germany", 67, 1968, 142000),
    ("Clos Fleuri", "Nantes", "France", 14, 1806, 530000),
    ("Alpenblick", "Innsbruck", "Austria", 3, 1987, 46000),
    ("Saltire Grove", "Edinburgh", "Scotland", 35, 2005, 187000),
]
FIRST = "Adela Benoit Chiara Duncan Edith Florian Gita Henrik Isaura"
LAST = "Marchetti Kessler Fairbairn Dufresne Almeida Thapa Voss"


def build(db: sqlite3.Connection) -> None:
    rng = Dice(1753)
    pick, add = rng.pick, partial(insert, db)

    db.executescript(SCHEMA)
    heights = {"Tree": (60, 320), "Shrub": (8, 40), "Climber": (15, 70)}
    for family_row, members in FAMILIES.items():
        family = add("PlantFamily", None, *family_row)
        for member in filter(None, members.split(", ")):
            common, scientific, form = member.split("/")
            height = rng.randint(*heights.get(form, (1, 18))) / 10
            colour = pick("White, White, Yellow, Pink, Purple, Red")
            status = pick("Secure, Secure, Secure, Vulnerable, Endangered, Endangered, Rare")
            traits = (form, height, colour, status, int(rng.chance(0.4)))
            add("Species", None, common, scientific, family, *traits)
    for garden in GARDENS:
        add("Garden", None, *garden)
    births, expeditions = rng.sample(range(1948, 1997), 16), rng.sample(range(1, 45), 16)
    for index in range(16):
        nationality = pick("German, German, British, British, French, Italian, Indian")
        career = (nationality, births[index], expeditions[index])
        add("Collector", None, *nth_person(FIRST, LAST, index), *career)
    gathered = rng.sample(range(1, 25), 20)
    for seeds in rng.sample(range(2, 500), 60):
        collected = day_from("2017-01-01", rng.randrange(2550))
        place = (
            pick("Turkey, Turkey, Nepal, Nepal, Chile, Morocco, Georgia, Mexico"),
            pick("Forest, Forest, Grassland, Wetland, Scree, Scrub"),
            rng.randint(5, 390) * 10,
        )
        links = (rng.choice(gathered), rng.randint(1, 14), rng.randint(1, 8))
        add("Accession", None, *links, collected, *place, seeds * 10)
    for rate in rng.sample(range(8, 100), 45):
        trial = (pick("Agar, Agar, Paper, Compost, Vermiculite"), rng.choice([10, 15, 20, 25, 30]))
        tested = day_from("2024-01-01", rng.randrange(800))
        add("GerminationTest", None, rng.randint(1, 60), tested, *trial, rate)
    for packets in rng.sample(range(1, 60), 30):
        sender = rng.randint(1, 7)
        receiver = rng.choice([garden for garden in range(2, 10) if garden != sender])
        add(
            "Exchange",
            None,
            sender,
            receiver,
            rng.choice(gathered),
            rng.randint(2021, 2025),
            packets,
        )
