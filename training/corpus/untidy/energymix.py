"""An invented country-year energy panel, with continents and World among the countries."""

import sqlite3

from invent import Dice, insert

TODAY = "2024-06-20"
COUNTRIES = {
    "Europe": "Germany DEU 82, France FRA 61, Poland POL 38, Norway NOR 5, "
    "Spain ESP 41, United Kingdom GBR 59, Italy ITA 57, Denmark DNK 5",
    "Asia": "China CHN 1260, India IND 1050, Japan JPN 126, Vietnam VNM 79, "
    "South Korea KOR 47, Indonesia IDN 214",
    "Africa": "Kenya KEN 31, Egypt EGY 71, South Africa ZAF 47, Morocco MAR 29, Nigeria NGA 123",
    "North America": "United States USA 282, Canada CAN 31, Mexico MEX 98",
    "South America": "Brazil BRA 176, Chile CHL 15, Argentina ARG 37, Peru PER 27",
    "Oceania": "Australia AUS 19, New Zealand NZL 4",
}
NUCLEAR = {"DEU", "FRA", "ESP", "GBR", "CHN", "IND", "JPN", "KOR", "USA", "CAN", "BRA", "ZAF"}
MEASURES = (
    "population, gdp, coal_generation_twh, gas_generation_twh, oil_generation_twh, "
    "nuclear_generation_twh, hydro_generation_twh, wind_generation_twh, solar_generation_twh, "
    "net_imports_twh, total_generation_twh, renewables_generation_twh, fossil_generation_twh, "
    "demand_twh, co2_mt, co2_per_capita, demand_per_capita_kwh, carbon_intensity, "
    "renewables_share_pct, coal_share_pct, nuclear_share_pct, solar_share_pct"
)


def write(
    db: sqlite3.Connection, name: str, code: str | None, year: int, base: list[float]
) -> None:
    people, gdp, coal, gas, oil, nuclear, hydro, wind, solar, imports = base
    total, green = sum(base[2:9]), hydro + wind + solar
    co2, demand = coal * 0.95 + gas * 0.45 + oil * 0.7, total + imports
    rest = [*base[2:], total, green, coal + gas + oil, demand, co2, co2 * 1e6 / people]
    rest += [demand * 1e9 / people, 1000 * co2 / total]
    rest += [100 * part / total for part in (green, coal, nuclear, solar)]
    cells: list[float | None] = [round(value, 3) for value in rest]
    if code in ("NGA", "KEN", "VNM") and year < 2006:
        cells[12] = cells[13] = cells[15] = None  # emissions were not yet reported
    income = round(gdp) if code and year < 2023 else None
    insert(db, '"energy-mix-data"', name, year, code, round(people), income, *cells)


def build(db: sqlite3.Connection) -> None:
    dice = Dice(42)
    columns = ", ".join(f"{measure} REAL" for measure in MEASURES.split(", "))
    db.execute(
        f'CREATE TABLE "energy-mix-data" (country TEXT, year INTEGER, iso_code TEXT, {columns})'
    )
    totals: dict[tuple[str, int], list[list[float]]] = {}
    for continent, countries in COUNTRIES.items():
        for country in countries.split(", "):
            name, code, millions = country.rsplit(" ", 2)
            size = int(millions) ** 0.8 * dice.uniform(1, 3 if continent == "Africa" else 8)
            fuels = [size * dice.uniform(0.05, top) for top in (1.5, 1, 0.2, 1, 1.2)]
            fuels[3] *= code in NUCLEAR
            fuels += [size * 0.01, size * 0.002]
            trends = [dice.uniform(0.95, 1.04) for _ in range(5)]
            trends += [dice.uniform(1.08, 1.22), dice.uniform(1.15, 1.3)]
            growth, wealth = dice.uniform(0.998, 1.014), dice.uniform(4e9, 9e9)
            for age, year in enumerate(range(2000, 2024)):
                made = [
                    f * t**age * dice.uniform(0.92, 1.08)
                    for f, t in zip(fuels, trends, strict=True)
                ]
                made[6] *= year >= 2004 + len(name) % 7
                base = [int(millions) * 1e6 * growth**age, size * wealth * 1.03**age, *made]
                base.append(size * dice.uniform(-0.1, 0.1))
                write(db, name, code, year, base)
                for region in (continent, "World"):
                    totals.setdefault((region, year), []).append(base)
    for (region, year), rows in sorted(totals.items()):
        write(db, region, None, year, [sum(column) for column in zip(*rows, strict=True)])
