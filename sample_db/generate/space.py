"""Invented space programmes, which fly to real bodies of the solar system."""

from collections import Counter
from datetime import date, timedelta
from random import Random

from sample_db.generate.common import Row, Tables, day_between, new_name, numbered, pick, table

_AGENCIES = table(
    "code name country founded_year",
    """
    FSB|Federal Spaceflight Bureau|United States|1961
    IEO|Institut d'Études Orbitales|France|1966
    PRL|Pacific Rocket Laboratory|Japan|1970
    DAC|Deccan Astronautics Centre|India|1975
    CAE|Companhia Astronáutica Equatorial|Brazil|1988
    NPI|Nordic Polar Institute|Sweden|2019
    """,
)
_BODIES = table(
    "name kind orbits radius_km",
    """
    Sun|star||695700
    Mercury|planet|Sun|2440
    Venus|planet|Sun|6052
    Earth|planet|Sun|6371
    Mars|planet|Sun|3390
    Jupiter|planet|Sun|69911
    Saturn|planet|Sun|58232
    Uranus|planet|Sun|25362
    Neptune|planet|Sun|24622
    Ceres|dwarf planet|Sun|470
    Pluto|dwarf planet|Sun|1188
    Vesta|asteroid|Sun|263
    Moon|moon|Earth|1737
    Phobos|moon|Mars|11
    Deimos|moon|Mars|6
    Io|moon|Jupiter|1822
    Europa|moon|Jupiter|1561
    Ganymede|moon|Jupiter|2634
    Callisto|moon|Jupiter|2410
    Titan|moon|Saturn|2575
    Enceladus|moon|Saturn|252
    Triton|moon|Neptune|1353
    Charon|moon|Pluto|606
    """,
)
_ROCKETS = table(
    "name agency_code height_m stages capacity_kg first_year reusable",
    """
    Bison|FSB|38.5|2|8200|1968|N
    Bison Heavy|FSB|71.0|3|46000|1984|N
    Condor|FSB|64.2|2|24500|2012|Y
    Mistral|IEO|44.0|3|7600|1974|N
    Tramontane|IEO|56.8|2|20500|1999|N
    Tsuru|PRL|33.4|3|4800|1978|N
    Raiden|PRL|58.0|2|17000|2006|Y
    Garuda|DAC|41.7|4|5200|1983|N
    Garuda Plus|DAC|49.1|3|11800|2010|N
    Tucano|CAE|27.9|3|2900|1996|N
    Norrsken|NPI|21.5|2|900|2027|Y
    """,
)
_SPACEPORTS = table(
    "name country latitude",
    """
    Cape Pelican|United States|28.1
    Mesa Blanca|United States|33.4
    Pointe Corail|France|5.3
    Minami Point|Japan|30.6
    Coromandel Range|India|13.2
    Ponta do Sol|Brazil|-2.5
    Isvik|Sweden|67.7
    """,
)
_INSTRUMENTS = numbered(
    [
        {"name": name}
        for name in (
            "camera", "spectrometer", "magnetometer", "radar", "laser altimeter",
            "dust counter", "radiometer", "seismometer", "drill", "coronagraph",
        )
    ]
)  # fmt: skip
_NATIONALITIES = {
    "United States": "American", "France": "French", "Japan": "Japanese",
    "India": "Indian", "Brazil": "Brazilian",
}  # fmt: skip
# An agency's programmes: the crewed one, then two without crew.
_PROGRAMMES = {
    "FSB": ("Frontier", "Lodestar", "Wayfarer"),
    "IEO": ("Aurore", "Boussole", "Éclaireur"),
    "PRL": ("Kizuna", "Hotaru", "Tsubame"),
    "DAC": ("Sahas", "Dhruva", "Kiran"),
    "CAE": ("Alvorada", "Cruzeiro", "Sabiá"),
}
_LAUNCH_SHARES = {"FSB": 9, "IEO": 5, "PRL": 4, "DAC": 4, "CAE": 2}
_DESTINATIONS = {
    "Earth": 26, "Moon": 18, "Mars": 16, "Venus": 8, "Sun": 4, "Jupiter": 4, "Mercury": 3,
    "Saturn": 2, "Europa": 2, "Titan": 2, "Phobos": 2, "Ceres": 2, "Vesta": 1, "Pluto": 1,
}  # fmt: skip
_WITHOUT_A_SURFACE_TO_EXPLORE = ("Earth", "Sun", "Jupiter", "Saturn")
_PROFESSIONS = {"test pilot": 4, "engineer": 4, "physicist": 2, "physician": 1, "geologist": 1}
_ROLES = ("commander", "pilot", "flight engineer", "scientist")
_MISSIONS = 260
_CAREER_YEARS = 18


def generate(random: Random, today: date) -> Tables:
    astronauts = _astronauts(random, today)
    missions = _missions(random, today)
    return {
        "agency": _AGENCIES,
        "body": _BODIES,
        "rocket": _ROCKETS,
        "spaceport": _SPACEPORTS,
        "mission": missions,
        "astronaut": astronauts,
        "crew": _crews(random, missions, astronauts),
        "instrument": _INSTRUMENTS,
        "mission_instrument": [
            {"mission_code": mission["code"], "instrument_id": instrument}
            for mission in missions
            if mission["kind"] != "crewed"
            for instrument in _instrument_ids(random, mission)
        ],
    }


def _astronauts(random: Random, today: date) -> list[Row]:
    taken: set[tuple[str, str]] = set()
    astronauts = [
        {
            "full_name": " ".join(new_name(random, agency["country"], taken)),
            "nationality": _NATIONALITIES[agency["country"]],
            "profession": pick(random, _PROFESSIONS),
            "born_on": day_between(random, date(year - 39, 1, 1), date(year - 27, 1, 1)),
            "selected_year": year,
            "agency_code": agency["code"],
        }
        for agency in _AGENCIES
        if agency["code"] in _PROGRAMMES
        for year in range(agency["founded_year"] + 1, today.year + 1, 5)
        for _ in range(3 if agency["code"] == "FSB" else 2)
    ]
    return numbered(sorted(astronauts, key=lambda astronaut: astronaut["selected_year"]))


def _missions(random: Random, today: date) -> list[Row]:
    first, last = date(1970, 1, 1), today + timedelta(days=3 * 365)
    # The later of two draws, so that launches grow more frequent.
    days = [max(day_between(random, first, last) for _ in range(2)) for _ in range(_MISSIONS)]
    flown: Counter[str] = Counter()
    missions = []
    for day in sorted(days):
        rockets = [
            rocket
            for rocket in _ROCKETS
            if rocket["first_year"] <= day.year and rocket["agency_code"] in _PROGRAMMES
        ]
        rocket = random.choices(rockets, [_LAUNCH_SHARES[row["agency_code"]] for row in rockets])[0]
        missions.append(_mission(random, day, today, rocket, flown))
    return missions


def _mission(random: Random, day: date, today: date, rocket: Row, flown: Counter[str]) -> Row:
    agency = next(agency for agency in _AGENCIES if agency["code"] == rocket["agency_code"])
    kind, destination = _purpose(random, rocket)
    programme = _PROGRAMMES[agency["code"]][0 if kind == "crewed" else 1 + (kind != "orbiter")]
    flown.update((programme, agency["code"]))
    ports = [port["name"] for port in _SPACEPORTS if port["country"] == agency["country"]]
    outcome, ended = _fate(random, day, today, kind, destination)
    share = random.uniform(0.4, 0.9) * (1 if destination == "Earth" else 0.3)
    millions = random.randint(40, 400) * (1 if destination == "Earth" else 3)
    return {
        "code": f"{agency['code']}-{flown[agency['code']]:03}",
        "name": f"{programme} {flown[programme]}",
        "kind": kind,
        "agency_code": agency["code"],
        "rocket": rocket["name"],
        "spaceport": random.choice(ports),
        "destination": destination,
        "launched_on": None if outcome == "planned" else day,
        "ended_on": ended,
        "outcome": outcome,
        "mass_kg": round(rocket["capacity_kg"] * share / 10) * 10,
        "cost_usd": millions * 1_000_000 if random.random() < 0.93 else None,
    }


def _purpose(random: Random, rocket: Row) -> tuple[str, str]:
    if rocket["capacity_kg"] > 7000 and random.random() < 0.4:
        reaches_moon = rocket["capacity_kg"] > 24000 and random.random() < 0.4
        return "crewed", "Moon" if reaches_moon else "Earth"
    destination = pick(random, _DESTINATIONS)
    if destination in _WITHOUT_A_SURFACE_TO_EXPLORE:
        return "orbiter", destination
    return pick(random, {"orbiter": 4, "flyby": 2, "lander": 3, "rover": 2}), destination


def _fate(
    random: Random, day: date, today: date, kind: str, destination: str
) -> tuple[str, date | None]:
    if day > today:
        return "planned", None
    if kind != "crewed" and random.random() < 0.13:
        return "failure", day
    if kind == "crewed":
        days = random.randint(8, 20 if destination == "Moon" else 190)
    else:
        is_near = destination in ("Earth", "Moon", "Mars", "Venus", "Sun")
        days = random.randint(300, 3000) + (0 if is_near else 2500)
    ended = day + timedelta(days)
    return ("ongoing", None) if ended > today else ("success", ended)


def _crews(random: Random, missions: list[Row], astronauts: list[Row]) -> list[Row]:
    back_on: dict[int, date] = {}
    seats = []
    for mission in missions:
        if mission["kind"] != "crewed" or not (day := mission["launched_on"]):
            continue
        ready = [
            astronaut
            for astronaut in astronauts
            if 0 < day.year - astronaut["selected_year"] <= _CAREER_YEARS
            and back_on.get(astronaut["id"], date.min) < day
        ]
        # An agency seats its own people first, and a guest now and then.
        ready.sort(
            key=lambda row: random.random() + 0.8 * (row["agency_code"] != mission["agency_code"])
        )
        for role, astronaut in zip(_ROLES[: random.randint(2, 4)], ready, strict=False):
            back_on[astronaut["id"]] = mission["ended_on"] or date.max
            seats.append(
                {
                    "mission_code": mission["code"],
                    "astronaut_id": astronaut["id"],
                    "role": role,
                    "spacewalk_minutes": random.randint(90, 900) if random.random() < 0.35 else 0,
                }
            )
    return seats


def _instrument_ids(random: Random, mission: Row) -> list[int]:
    unfit = [] if mission["kind"] in ("lander", "rover") else ["seismometer", "drill"]
    unfit += [] if mission["destination"] == "Sun" else ["coronagraph"]
    fitting = [instrument["id"] for instrument in _INSTRUMENTS if instrument["name"] not in unfit]
    return sorted(random.sample(fitting, random.randint(1, 4)))
