"""An invented running festival's results over six years, as the timing company exports them."""

import sqlite3

from invent import Dice, insert, nth_person

TODAY = "2025-06-02"
COLUMNS = """
"Year" INTEGER, "Race" TEXT, "Race Date" TEXT, "Bib #" INTEGER, "Name" TEXT, "Sex" TEXT,
"Age" INTEGER, "Cat" TEXT, "Club" TEXT, "Nat." TEXT, "Home Town" TEXT, "Wave" TEXT,
"Status" TEXT, "Pos" INTEGER, "Gender Pos" INTEGER, "Cat Pos" INTEGER, "5K Split" TEXT,
"Gun Time" TEXT, "Chip Time" TEXT, "Pace (min/km)" TEXT, "PB?" TEXT, "Charity" TEXT,
"Prize (€)" INTEGER
"""
DAYS = {2019: 12, 2021: 16, 2022: 15, 2023: 14, 2024: 12, 2025: 11}
RACES = {"Marathon": 42.195, "Half Marathon": 21.0975, "10K": 10.0}
FIRST = """
Aoife Declan Marta Niall Grace Pieter Sinead Lukas Chloe Eamon Hanna Joseph Orla Mateo Freya
Ciaran Leila Tom Roisin Daniel Emma Fergus
"""
LAST = """
Brennan Keane Vidal Tierney Chebet Visser Mulcahy Brandt Moreau Hegarty Lindqvist Kiptoo Devlin
Ortega Whelan Costello Haddad Pryce Nolan Fischer Garvey Lacey Sheridan Boyle Furlong Madden
Kinsella Rowe Talbot Cullen Dunphy Egan Harte Joyce Lenihan Maher Noonan Phelan Quirke Redmond
Scanlon
"""
CLUBS = (
    "Corrib Harriers, Shannon Striders, Burren AC, Liffey Road Runners, Westport Tri Club, "
    "Slaney Pacers, Lee Valley AC"
)
TOWNS = {
    "IRL": "Galway, Galway, Dublin, Cork, Limerick, Sligo, Ennis",
    "GBR": "London, Belfast, Bristol",
    "USA": "Boston, Chicago",
    "GER": "Berlin, Hamburg",
    "FRA": "Paris, Nantes",
    "ESP": "Madrid",
    "NED": "Utrecht",
    "KEN": "Eldoret",
}


def clock(seconds: float) -> str:
    whole = round(seconds)
    return f"{whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}"


def build(db: sqlite3.Connection) -> None:
    dice = Dice(304)
    db.execute(f"CREATE TABLE results_2019_2025 ({COLUMNS})")
    runners = []
    for index in range(900):
        nation = dice.choices(list(TOWNS), [62, 16, 7, 5, 4, 3, 2, 1])[0]
        club = dice.pick(CLUBS) if nation == "IRL" and dice.chance(0.65) else None
        usual = 200 if nation == "KEN" else dice.triangular(205, 470, 320) + 22 * (1 - index % 2)
        name = " ".join(nth_person(FIRST, LAST, index))
        runners.append(
            (
                name,
                "FM"[index % 2],
                dice.randint(1952, 2000),
                club,
                nation,
                dice.pick(TOWNS[nation]),
                usual,
            )
        )
    for year, day in DAYS.items():
        entries = []
        for bib, runner in enumerate(
            dice.sample(runners, 330 + (year - 2019) * 35 + dice.randrange(70)), 101
        ):
            race = dice.pick("Marathon, Marathon, Marathon, Half Marathon, Half Marathon, 10K")
            pace = runner[-1] * dice.uniform(0.95, 1.1) * (RACES[race] / 42) ** 0.06
            entries.append((race, pace, bib, runner))
        places: dict[tuple[str, str], int] = {}
        for race, pace, bib, (name, sex, born, club, nation, town, _) in sorted(
            entries, key=lambda entry: entry[:3]
        ):
            age = year - born
            category = f"{sex}{min(age // 10 * 10, 70)}" if age >= 40 else f"{sex} Open"
            status = dice.choices(["Finished", "DNF", "DNS", "DQ"], [90, 4, 5.5, 0.5])[0]
            wave = 0 if pace < 285 else 1 if pace < 360 else 2
            split = None if status == "DNS" else clock(pace * 5 * dice.uniform(0.92, 1))
            result: list[object] = [None, None, None, split, None, None, None, None]
            prize = None
            if status == "Finished":
                groups = [(race, group) for group in ("all", sex, category)]
                for group in groups:
                    places[group] = places.get(group, 0) + 1
                chip = pace * RACES[race]
                result = [
                    *(places[group] for group in groups),
                    split,
                    clock(chip + 3 + wave * 120),
                    clock(chip),
                ]
                result += [clock(pace)[3:], "Y" if dice.chance(0.17) else None]
                if places[race, sex] <= 3:
                    prize = (1500 if race == "Marathon" else 600) // places[race, sex]
            charity = (
                dice.pick("Hospice West, Lifeboats, Guide Dogs, Cancer Care")
                if dice.chance(0.14)
                else None
            )
            row = [
                year,
                race,
                f"{day}-May-{year}",
                bib,
                name,
                sex,
                age,
                category,
                club,
                nation,
                town,
            ]
            insert(
                db,
                "results_2019_2025",
                *row,
                ("Red", "Blue", "Green")[wave],
                status,
                *result,
                charity,
                prize,
            )
