"""An invented baking circuit, with plain `id` and `name` columns and two junction tables."""

import sqlite3
from functools import partial

from invent import Dice, insert, nth_person

TODAY = "2025-11-03"

SCHEMA = """
CREATE TABLE baker (
  id INTEGER PRIMARY KEY, Name TEXT, Age INTEGER, Hometown TEXT, Occupation TEXT,
  Is_professional TEXT);
CREATE TABLE recipe (
  id INTEGER PRIMARY KEY, Title TEXT, Category TEXT, Difficulty TEXT, Baking_time INTEGER,
  Oven_temp INTEGER, Num_of_servings INTEGER, Calories INTEGER,
  Author_id INTEGER REFERENCES baker(id));
CREATE TABLE ingredient (
  id INTEGER PRIMARY KEY, Name TEXT, Type TEXT, Price_per_kg REAL, Country_of_origin TEXT);
CREATE TABLE recipe_ingredient (
  Recipe_id INTEGER REFERENCES recipe(id), Ingredient_id INTEGER REFERENCES ingredient(id),
  Grams INTEGER, PRIMARY KEY (Recipe_id, Ingredient_id));
CREATE TABLE contest (
  id INTEGER PRIMARY KEY, Name TEXT, Year INTEGER, Venue TEXT, Theme TEXT, Prize_money INTEGER,
  Num_of_spectators INTEGER);
CREATE TABLE submission (
  id INTEGER PRIMARY KEY, Contest_id INTEGER REFERENCES contest(id),
  Baker_id INTEGER REFERENCES baker(id), Recipe_id INTEGER REFERENCES recipe(id), Score REAL,
  Medal TEXT);
"""

FIRST = "Agnes Bertie Cleo Dev Effie Fergus Gita Hamish Imogen Joel Keiko"
LAST = "Plumley Sandhu Crane Odell Marchetti Yeo Tranter"
INGREDIENTS = [
    ("Wheat Flour", "Grain", 1.2, "France"),
    ("Rye Flour", "Grain", 1.9, "Poland"),
    ("Oats", "Grain", 1.6, "Ireland"),
    ("Butter", "Dairy", 8.5, "Ireland"),
    ("Cream", "Dairy", 5.4, "France"),
    ("Ricotta", "Dairy", 7.2, "Italy"),
    ("Sugar", "Sweetener", 1.1, "Brazil"),
    ("Honey", "Sweetener", 11.0, "Spain"),
    ("Almonds", "Nut", 14.5, "Spain"),
    ("Walnuts", "Nut", 12.8, "France"),
    ("Lemon", "Fruit", 2.7, "Italy"),
    ("Cherries", "Fruit", 9.3, "Spain"),
    ("Apple", "Fruit", 2.1, "Poland"),
    ("Cinnamon", "Spice", 24.0, "India"),
    ("Ginger", "Spice", 16.0, "India"),
    ("Cardamom", "Spice", 58.0, "India"),
    ("Figs", "Fruit", 10.4, "Spain"),
    ("Pistachios", "Nut", 31.0, "Italy"),
]
# Title, category and the numbers of its ingredients.
RECIPES = [
    ("Sunday Sponge", "Cake", (1, 4, 7, 5)),
    ("Sicily Slice", "Cake", (6, 11, 9, 7)),
    ("Orchard Ring", "Cake", (1, 13, 14, 4, 7, 10)),
    ("Midnight Torte", "Cake", (12, 5, 9)),
    ("Beehive Stack", "Cake", (1, 8, 5)),
    ("Bonfire Parkin", "Cake", (3, 15, 4)),
    ("Miller Loaf", "Bread", (2, 1)),
    ("Harvest Loaf", "Bread", (2, 10, 8)),
    ("Morning Plait", "Bread", (1, 4, 14)),
    ("Crofter Loaf", "Bread", (3, 2)),
    ("Sunshine Tart", "Pastry", (1, 4, 11, 7)),
    ("Ruby Tart", "Pastry", (1, 12, 9, 4)),
    ("Autumn Turnover", "Pastry", (1, 13, 4)),
    ("Nordic Knot", "Pastry", (1, 16, 7)),
    ("Golden Baklava", "Pastry", (10, 8, 4)),
    ("Fireside Snaps", "Biscuit", (15, 7, 14)),
    ("Highland Rounds", "Biscuit", (3, 4)),
    ("Little Moons", "Biscuit", (9, 7)),
]
CONTESTS = [
    ("Golden Whisk", 2019, "Corn Hall", "Heritage", 2500, 640),
    ("Rolling Pin Cup", 2020, "Abbey Barn", "Picnic", 800, 120),
    ("Spring Rise", 2021, "Corn Hall", "Floral", 1200, 410),
    ("Copper Tin Trophy", 2021, "Pier Pavilion", "Seaside", 3000, 980),
    ("Crumb Derby", 2022, "Abbey Barn", "Heritage", 450, 260),
    ("Frost Fair", 2022, "Corn Hall", "Festive", 1800, 1350),
    ("Village Apron", 2023, "Market Tent", "Picnic", 300, 175),
    ("Grand Oven Cup", 2023, "Pier Pavilion", "Heritage", 5000, 1120),
    ("Yule Table", 2023, "Corn Hall", "Festive", 1500, 720),
    ("Petal Prize", 2024, "Glasshouse", "Floral", 950, 330),
    ("Wooden Spoon Cup", 2025, "Market Tent", "Heritage", 600, 205),
]
SUBMISSIONS = (6, 4, 5, 7, 3, 6, 4, 9, 5, 4)
MEDALS = ("Gold", "Silver", "Bronze")


def build(db: sqlite3.Connection) -> None:
    rng = Dice(293)
    add = partial(insert, db)

    db.executescript(SCHEMA)
    for ingredient_row in INGREDIENTS:
        add("ingredient", None, *ingredient_row)
    for contest_row in CONTESTS:
        add("contest", None, *contest_row)
    for index, age in enumerate(rng.sample(range(18, 76), 20)):
        person = (" ".join(nth_person(FIRST, LAST, index)), age)
        town = rng.pick("Whitby, Whitby, Whitby, Frome, Frome, Kendal, Truro, Alnwick")
        job = rng.pick("Teacher, Teacher, Nurse, Chef, Chef, Engineer, Florist, Caterer")
        add("baker", None, *person, town, job, "Yes" if job in ("Chef", "Caterer") else "No")
    minutes, calories = rng.sample(range(12, 95), 18), rng.sample(range(90, 620, 5), 18)
    for recipe, (title, category, ingredients) in enumerate(RECIPES, 1):
        oven = (minutes[recipe - 1], rng.randrange(150, 240, 10))
        portions = (rng.randint(4, 24), calories[recipe - 1])
        difficulty = rng.pick("Easy, Easy, Medium, Medium, Hard")
        author = rng.choice([1, 2, 2, 3, 5, 5, 5, 8, 9, 12, 14, 19])
        add("recipe", recipe, title, category, difficulty, *oven, *portions, author)
        for ingredient in ingredients:
            is_spice = INGREDIENTS[ingredient - 1][1] == "Spice"
            grams = rng.randint(3, 15) if is_spice else rng.randrange(40, 520, 10)
            add("recipe_ingredient", recipe, ingredient, grams)
    for contest, size in enumerate(SUBMISSIONS, 1):
        scores = sorted(rng.sample(range(420, 990), size), reverse=True)
        for place, baker in enumerate(rng.sample(range(1, 18), size)):
            medal = MEDALS[place] if place < len(MEDALS) else None
            add("submission", None, contest, baker, rng.randint(1, 16), scores[place] / 10, medal)
