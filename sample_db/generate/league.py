"""An invented football league: three seasons played, and a fourth under way."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from random import Random

from sample_db.generate.common import Row, Tables, day_between, new_name, numbered, pick, table

_STADIUMS = table(
    "StadiumId Name Town Capacity YearOpened",
    """
    1|Quayside Park|Saltmere|31200|1998
    2|The Foundry|Irongate|27500|1924
    3|Abbey Meadow|Wexcombe|14800|1909
    4|Beacon Road|Northwick|18250|1951
    5|Tanners Lane|Eldersby|9600|1902
    6|Lighthouse Arena|Port Averil|22000|2014
    7|Heron Marsh|Fenbridge|7400|1967
    8|Crown Ground|Kingsholt|24100|1933
    9|Quarry Bank|Stannow|11300|1978
    10|Old Showground|Wexcombe|5200|1896
    """,
)
_TEAMS = table(
    "TeamId Name Colour YearFounded StadiumId",
    """
    1|Saltmere Mariners|blue|1889|1
    2|Irongate United|black|1894|2
    3|Kingsholt Royals|purple|1901|8
    4|Averil Albion|white|1921|6
    5|Northwick Rovers|green|1908|4
    6|Saltmere Athletic|orange|1932|1
    7|Wexcombe Wanderers|claret|1885|3
    8|Stannow Miners|grey|1946|9
    9|Eldersby Foxes|orange|1899|5
    10|Fenbridge Herons|blue|1963|7
    """,
)
_NATIONALITIES = {
    "United Kingdom": "British", "France": "French", "Brazil": "Brazilian", "Spain": "Spanish",
    "Germany": "German", "Sweden": "Swedish", "Japan": "Japanese", "United States": "American",
}  # fmt: skip
_SQUAD = ["goalkeeper"] * 2 + ["defender"] * 5 + ["midfielder"] * 5 + ["forward"] * 4
_SCORING = {"goalkeeper": 0, "defender": 1, "midfielder": 3, "forward": 8}
_GOAL_KINDS = {"shot": 68, "header": 18, "penalty": 9, "free kick": 5}
_KICK_OFFS = ((0, time(15)), (0, time(15)), (0, time(17, 30)), (1, time(14)), (-1, time(19, 45)))
_FIRST_SEASON = 2022
_FREE_AGENTS = 6


def generate(random: Random, today: date) -> Tables:
    taken: set[tuple[str, str]] = set()
    players = _players(random, taken)
    names = [" ".join(new_name(random, "Australia", taken)) for _ in range(8)]
    referees = numbered([{"Name": name} for name in names], "RefereeId")
    matches = numbered(sorted(_fixtures(random, today), key=lambda row: row["KickOff"]), "MatchId")
    goals: list[Row] = []
    cards: list[Row] = []
    for same_round in _by_round(matches):
        for match, referee in zip(same_round, random.sample(referees, 5), strict=True):
            if match["KickOff"].date() < today:
                match["RefereeId"] = referee["RefereeId"]
                _play(random, match, players, goals, cards)
    return {
        "Stadium": _STADIUMS,
        "Team": _TEAMS,
        "Player": players,
        "Referee": referees,
        "Match": matches,
        "Goal": numbered(sorted(goals, key=_in_match_order), "GoalId"),
        "Card": numbered(sorted(cards, key=_in_match_order), "CardId"),
    }


def _players(random: Random, taken: set[tuple[str, str]]) -> list[Row]:
    players = []
    for team in _TEAMS:
        captain = random.randint(3, 12)
        for shirt, position in enumerate(_SQUAD, 1):
            wage = random.randint(8, 40) * (14 - team["TeamId"]) * 25
            contract = {"TeamId": team["TeamId"], "ShirtNumber": shirt, "WeeklyWage": wage}
            players.append(
                _player(random, position, taken) | contract | {"IsCaptain": int(shirt == captain)}
            )
    players += [_player(random, random.choice(_SQUAD), taken) for _ in range(_FREE_AGENTS)]
    return numbered(players, "PlayerId")


def _player(random: Random, position: str, taken: set[tuple[str, str]]) -> Row:
    country = pick(random, dict.fromkeys(_NATIONALITIES, 1) | {"United Kingdom": 3})
    return {
        "Name": " ".join(new_name(random, country, taken)),
        "TeamId": None,
        "Position": position,
        "ShirtNumber": None,
        "Nationality": _NATIONALITIES[country],
        "BirthDate": day_between(random, date(1989, 1, 1), date(2004, 12, 31)),
        "HeightCm": random.randint(160, 188) + 8 * (position == "goalkeeper"),
        "WeeklyWage": None,
        "IsCaptain": 0,
    }


def _fixtures(random: Random, today: date) -> Iterator[Row]:
    """Each season every team hosts every other once, by the circle method."""
    for season in range(_FIRST_SEASON, today.year + 1):
        circle = random.sample([team["TeamId"] for team in _TEAMS], len(_TEAMS))
        march = date(season, 3, 1)
        first_saturday = march + timedelta((5 - march.weekday()) % 7)
        for round_index in range(2 * (len(circle) - 1)):
            saturday = first_saturday + timedelta(weeks=2 * round_index)
            for seat, (days, hour) in enumerate(_KICK_OFFS):
                pair = (circle[seat], circle[-1 - seat])
                home, away = pair[::-1] if round_index % 2 else pair
                yield {
                    "Season": season,
                    "Round": round_index + 1,
                    "KickOff": datetime.combine(saturday + timedelta(days), hour),
                    "HomeTeamId": home,
                    "AwayTeamId": away,
                    **dict.fromkeys(("WinnerId", "RefereeId", "HomeScore", "AwayScore")),
                    "Attendance": None,
                }
            circle.insert(1, circle.pop())


def _by_round(matches: list[Row]) -> list[list[Row]]:
    size = len(_KICK_OFFS)
    return [matches[first : first + size] for first in range(0, len(matches), size)]


def _play(
    random: Random, match: Row, players: list[Row], goals: list[Row], cards: list[Row]
) -> None:
    """Fill in the result, and add the goals and cards that go with it."""
    home, away = match["HomeTeamId"], match["AwayTeamId"]
    for column, team, advantage in (("HomeScore", home, 0.03), ("AwayScore", away, 0)):
        squad = [player for player in players if player["TeamId"] == team]
        booked = random.sample(squad, random.randint(0, 3))
        booked_cards = [_card(random, match, player) for player in booked]
        sent_off = [card["PlayerId"] for card in booked_cards if card["Colour"] == "red"]
        attackers = [player for player in squad if player["PlayerId"] not in sent_off]
        # Teams are listed from the strongest down.
        match[column] = sum(random.random() < 0.22 - 0.012 * team + advantage for _ in range(8))
        goals += [_goal(random, match, attackers) for _ in range(match[column])]
        cards += booked_cards
    if match["HomeScore"] != match["AwayScore"]:
        match["WinnerId"] = home if match["HomeScore"] > match["AwayScore"] else away
    capacity = _STADIUMS[_TEAMS[home - 1]["StadiumId"] - 1]["Capacity"]
    match["Attendance"] = round(capacity * random.uniform(0.5, 0.99))


def _goal(random: Random, match: Row, squad: list[Row]) -> Row:
    scorer = random.choices(squad, [_SCORING[player["Position"]] for player in squad])[0]
    others = [player for player in squad if player is not scorer and _SCORING[player["Position"]]]
    kind = pick(random, _GOAL_KINDS)
    is_assisted = kind == "header" or (kind == "shot" and random.random() < 0.75)
    return {
        "MatchId": match["MatchId"],
        "ScorerId": scorer["PlayerId"],
        "AssisterId": random.choice(others)["PlayerId"] if is_assisted else None,
        "Minute": random.randint(1, 90),
        "Kind": kind,
    }


def _card(random: Random, match: Row, player: Row) -> Row:
    return {
        "MatchId": match["MatchId"],
        "PlayerId": player["PlayerId"],
        "Minute": random.randint(5, 90),
        "Colour": pick(random, {"yellow": 95, "red": 5}),
    }


def _in_match_order(event: Row) -> tuple[int, int]:
    return event["MatchId"], event["Minute"]
