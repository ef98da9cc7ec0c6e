"""Names, places and small tools that the generators share."""

from datetime import date, timedelta
from random import Random
from typing import Any

Row = dict[str, Any]
Tables = dict[str, list[Row]]

# Given names, family names and cities.
_COUNTRIES = {
    "United States": (
        "Emily Jacob Madison Tyler Hannah Marcus Olivia Ethan Naomi Derek",
        "Johnson Miller Alvarez Nguyen Thompson Robinson Patel Sullivan Reed Kowalski",
        "New York,Chicago,Seattle,Austin,San Francisco",
    ),
    "United Kingdom": (
        "Oliver Amelia Harry Isla Callum Freya Rhys Imogen",
        "Smith Davies Evans O'Neill Hughes Khan Whitfield MacLeod",
        "London,Manchester,Edinburgh,Bristol",
    ),
    "Germany": (
        "Lukas Anna Jürgen Lena Felix Katrin Jonas Sabine",
        "Müller Schneider Fischer Weber Schäfer Becker Hoffmann Krüger",
        "Berlin,Munich,Hamburg,Düsseldorf",
    ),
    "France": (
        "Camille Léa Hugo Chloé François Inès Théo Margaux",
        "Dubois Lefèvre Moreau Girard Rousseau Fontaine Mercier Chevalier",
        "Paris,Lyon,Bordeaux,Orléans",
    ),
    "Brazil": (
        "João Mariana Luís Beatriz Rafael Letícia Thiago Camila",
        "Silva Gonçalves Oliveira Araújo Souza Ribeiro Almeida Carvalho",
        "São Paulo,Rio de Janeiro,Brasília,Curitiba",
    ),
    "Canada": (
        "Liam Sophie Noah Élise Owen Avery",
        "Tremblay Campbell Gagnon Wilson Singh Côté",
        "Toronto,Montréal,Vancouver",
    ),
    "Spain": (
        "Lucía Javier Carmen Álvaro Marta Sergio",
        "García Fernández Muñoz Navarro Ortega Jiménez",
        "Madrid,Barcelona,Málaga",
    ),
    "Japan": (
        "Haruto Yui Kenji Sakura Daiki Aoi",
        "Sato Tanaka Watanabe Kobayashi Nakamura Ito",
        "Tokyo,Osaka,Kyoto",
    ),
    "India": (
        "Priya Arjun Ananya Rohan Kavya Vikram",
        "Sharma Iyer Gupta Reddy Menon Banerjee",
        "Mumbai,Bengaluru,Delhi",
    ),
    "Sweden": (
        "Astrid Björn Elsa Nils Maja Oskar",
        "Lindqvist Åberg Johansson Nyström Holm Ekström",
        "Stockholm,Malmö",
    ),
    "Australia": (
        "Matilda Lachlan Zoe Angus Harper Toby",
        "Kelly Murphy Papadopoulos Tran Fraser Dawson",
        "Sydney,Melbourne,Perth",
    ),
}


def table(columns: str, text: str) -> list[Row]:
    """Rows from lines of cells between bars. Whole numbers become ints and empty cells None."""
    return [
        dict(zip(columns.split(), map(_cell, line.split("|")), strict=True))
        for line in text.strip().splitlines()
    ]


def numbered(rows: list[Row], key: str = "id", first: int = 1) -> list[Row]:
    return [{key: number, **row} for number, row in enumerate(rows, first)]


def pick(random: Random, weights: dict[str, int]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def day_between(random: Random, first: date, last: date) -> date:
    return first + timedelta(random.randint(0, (last - first).days))


def new_name(random: Random, country: str, taken: set[tuple[str, str]]) -> tuple[str, str]:
    """A given and a family name that nobody in `taken` has, and which now joins it."""
    given, family, _ = _COUNTRIES[country]
    names = [(first, last) for first in given.split() for last in family.split()]
    name = random.choice([name for name in names if name not in taken])
    taken.add(name)
    return name


def city_in(random: Random, country: str) -> str:
    return random.choice(_COUNTRIES[country][2].split(","))


def _cell(text: str) -> str | int | None:
    text = text.strip()
    return int(text) if text.isdecimal() else text or None
