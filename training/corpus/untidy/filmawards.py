"""An invented sheet of film award nominations, a row per nominee, category and year."""

import sqlite3

from invent import Dice, insert

TODAY = "2025-06-10"
COLUMNS = """"Year" INT, "Ceremony #" INT, "Category" TEXT, "Cat. Group" TEXT, "Nominee" TEXT,
"Nominee Nationality" TEXT, "Age at Nom" INT, "Film" TEXT, "Won?" TEXT, "Prior Noms" INT,
"Director" TEXT, "Studio / Distributor" TEXT, "Genre(s)" TEXT, "Country" TEXT, "Lang" TEXT,
"Released" TEXT, "Runtime (min)" INT, "Cert" TEXT, "Film Noms" INT, "Film Wins" INT,
"Budget ($M)" REAL, "Dom. BO ($M)" REAL, "WW BO ($M)" REAL, "Critic Score" INT, "Notes" TEXT"""
# Category: its group and the craft that its nominees come from.
CATEGORIES = {
    "Best Film": ("Main", "producer"),
    "Best Director": ("Main", "director"),
    "Best Actor": ("Acting", "actor"),
    "Best Actress": ("Acting", "actress"),
    "Supporting Actor": ("Acting", "actor"),
    "Supporting Actress": ("Acting", "actress"),
    "Screenplay": ("Main", "writer"),
    "Cinematography": ("Craft", "camera"),
    "Original Score": ("Craft", "composer"),
    "Editing": ("Craft", "editor"),
}
MEN = "Anton Bram Caleb Dario Emeka Florian Gideon Haruto Ivo Joaquin Kasper Lucian Mateo"
WOMEN = "Adaeze Beatrix Celia Dagny Esme Freya Giulia Hana Isolde Juno Katya Leonor Maren"
LAST = """Ashcombe Bellweather Castellan Draycott Eskildsen Farrugia Galloway Hartigan Imamura
Jessop Kovalenko Lachance Montoro Nakashima Oyelaran Pellerin Quennell Rasmark Sandoval Thackray
Underhill Valcourt Wexley Yarrow Zielinski"""
ADJECTIVES = "Paper Hollow Winter Copper Silent Burning Distant Crooked Amber Borrowed Salt Velvet"
NOUNS = """Harbour Orchard Kingdom Letters Tide Meridian Lanterns Daughters Frontier Carousel
Witness Parade Country Engine Garden Hours Bridge Sparrow Station Crown River Atlas Choir"""
STUDIOS = "Lodestar, Lodestar, Greyhorse, Northlight Films, Kinetic 9, Marlowe & Finch, Tinderbox"
PLACES = "USA English, USA English, UK English, France French, Japan Japanese, Mexico Spanish"


def build(db: sqlite3.Connection) -> None:
    d = Dice(74)
    db.execute(f'CREATE TABLE "All Nominations" ({COLUMNS})')
    men, women = (
        [f"{a} {b}" for a in names.split() for b in LAST.split()] for names in (MEN, WOMEN)
    )
    d.shuffle(men)
    d.shuffle(women)
    crafts = {"actor": [men.pop() for _ in range(70)], "actress": [women.pop() for _ in range(70)]}
    for craft in ["producer", "director", "writer", "camera", "composer", "editor"]:
        crafts[craft] = [d.choice([men, women]).pop() for _ in range(40)]
    nations = "American, American, British, Irish, French, Japanese, Mexican, Australian"
    people = {p: (d.pick(nations), d.randint(1942, 1980)) for c in crafts.values() for p in c}
    titles = [f"{d.choice(['The ', ''])}{a} {n}" for a in ADJECTIVES.split() for n in NOUNS.split()]
    d.shuffle(titles)
    history: list[str] = []
    for year in range(2001, 2026):
        films = {}
        for director in d.sample(crafts["director"], 11):
            budget = round(d.uniform(1.5, 12) ** 2, 1)
            gross = round(budget * d.uniform(0.3, 6), 1)
            genres = d.sample(
                ["Drama", "Comedy", "Thriller", "Romance", "War", "Sci-Fi"], d.randint(1, 2)
            )
            about = (
                director,
                d.pick(STUDIOS),
                ", ".join(genres),
                *d.pick(PLACES).split(),
                f"{year - 1}-{d.randint(1, 12):02}-{d.randint(1, 28):02}",
                d.randint(84, 195),
                d.pick("PG, PG-13, R, R"),
            )
            money = (
                None if d.chance(0.08) else budget,
                round(gross * d.uniform(0.2, 0.7), 1),
                gross,
            )
            films[titles.pop()] = (about, (*money, d.randint(52, 99)))
        slate = []
        for category, (_, craft) in CATEGORIES.items():
            if category == "Editing" and year < 2008:
                continue
            for i, (film, person) in enumerate(
                zip(d.sample(list(films), 5), d.sample(crafts[craft], 5), strict=True)
            ):
                slate.append(
                    (category, films[film][0][0] if craft == "director" else person, film, i == 0)
                )
        for category, person, film, won in sorted(slate):
            nation, born = people[person]
            wins = [row[3] for row in slate if row[2] == film]
            insert(
                db,
                '"All Nominations"',
                year,
                year - 2000,
                category,
                CATEGORIES[category][0],
                person,
                nation,
                year - born,
                film,
                "Y" if won else None,
                history.count(person),
                *films[film][0],
                len(wins),
                sum(wins),
                *films[film][1],
                d.pick("did not attend, late addition") if d.chance(0.03) else None,
            )
        history += [row[1] for row in slate]
