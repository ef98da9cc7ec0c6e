"""An invented research release on a team quoits cup: repeated names, codes and ready counts."""

import sqlite3
from itertools import combinations

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-11-04"
CUP = "edition_id edition_name"
TEAM = "nation_id nation_name nation_code"
WHO = "player_id family_name given_name"
TABLES = {
    "federations": "federation_id federation_name federation_code",
    "nations": f"{TEAM} federation_id federation_name first_year# count_editions# count_titles#",
    "editions": f"{CUP} year# start_date end_date host_city host_nation champion host_won#"
    " count_teams# count_ties# count_players#",
    "venues": "venue_id venue_name city_name nation_name capacity# indoor#",
    "players": f"{WHO} birth_date female# left_handed# nation_name count_editions# list_editions",
    "umpires": "umpire_id family_name given_name nation_name female#",
    "rosters": f"{CUP} {TEAM} {WHO} pitch_no# captain# rating#",
    "ties": f"{CUP} tie_id tie_name tie_date venue_id venue_name umpire_id side_a_name side_b_name"
    " score side_a_pts# side_b_pts# draw# attendance#",
    "tie_sides": (
        f"{CUP} tie_id tie_name {TEAM} opponent_name pts_for# pts_against# win# lose# draw#"
    ),
    "player_results": f"{CUP} {TEAM} {WHO} GP# W# L# ringers# fouls#",
    "standings": f"{CUP} position# {TEAM} played# wins# draws# losses# match_pts#",
    "prizes": "prize_id prize_name prize_description",
    "prize_winners": f"{CUP} prize_id prize_name {WHO} nation_name",
    "sanctions": f"{CUP} {WHO} nation_name offence warning# suspension#",
    "codebook": "dataset variable description",
}
NATIONS = "Scotland Wales Denmark Portugal Canada Chile Uruguay Kenya Ghana Japan India Nepal"
FEDERATIONS = ["Europe", "Americas", "Africa", "Asia"]
FEDERATION_OF = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3]
HOSTS = [
    ("Stirling", 0, "Kings Park Rink"),
    ("Aarhus", 2, "Havn Hall"),
    ("Halifax", 4, "Citadel Green"),
    ("Porto", 3, "Douro Pavilion"),
    ("Sapporo", 9, "Kita Dome"),
    ("Nairobi", 7, "Acacia Ground"),
]
FIRST = (
    "Morag Ewan Ines Kofi Yuki Tomas Priya Lars Amara Diego Sian Arjun Freya Noel "
    "Lucia Kenji Wanjiru Owen Maya"
)
LAST = (
    "Rennie Pugh Holm Teixeira Gagnon Soto Varela Kamau Boateng Mori Nair Gurung "
    "Baxter Lind Rocha Tremblay Ibarra Otieno Asante Ueda Rao Thapa Vaughan"
)
PRIZES = {
    "Golden Ring": "most ringers",
    "Best Newcomer": "best debut",
    "Fair Play": "umpires' vote",
}


def player(number: int) -> tuple[str, str, str]:
    given, family = nth_person(FIRST, LAST, number)
    return f"P-{number + 1:04}", family, given


def nation(number: int) -> tuple[str, str, str]:
    name = NATIONS.split()[number]
    return f"N-{number + 1:02}", name, name[:3].upper()


def play_ties(
    db: sqlite3.Connection, d: Dice, n: int, cup: tuple[str, str], teams: list[int]
) -> list[int]:
    """Play a round robin, and give the teams in finishing order."""
    record = {team: [0, 0, 0] for team in teams}
    for i, (a, b) in enumerate(combinations(teams, 2)):
        pts = sum(d.chance(0.5 + (b - a) * 0.015) for _ in range(8))
        names = nation(a)[1], nation(b)[1]
        tie = f"T-{n + 1:02}-{i + 1:02}", " v ".join(names)
        insert(
            db,
            "ties",
            None,
            *cup,
            *tie,
            day_from(f"{cup[1][:4]}-08-03", i % 11),
            f"V-{n % 6 + 1}",
            HOSTS[n % 6][2],
            f"U-{d.choice([1, 1, 2, 3, 4, 5, 6, 7]):02}",
            *names,
            f"{pts}-{8 - pts}",
            pts,
            8 - pts,
            pts == 4,
            d.randint(150, 1400 + n * 150) if n else None,
        )
        for team, other, won in ((a, b, pts), (b, a, 8 - pts)):
            insert(
                db,
                "tie_sides",
                None,
                *cup,
                *tie,
                *nation(team),
                nation(other)[1],
                won,
                8 - won,
                won > 4,
                won < 4,
                won == 4,
            )
            record[team][(won <= 4) + (won < 4)] += 1
    order = sorted(teams, key=lambda team: -2 * record[team][0] - record[team][1])
    for place, team in enumerate(order, 1):
        insert(
            db,
            "standings",
            None,
            *cup,
            place,
            *nation(team),
            len(teams) - 1,
            *record[team],
            2 * record[team][0] + record[team][1],
        )
    return order


def add_edition(db: sqlite3.Connection, d: Dice, n: int, years: dict[int, list[int]]) -> None:
    year = 1991 + 3 * n
    cup, (city, host, _) = (f"QC-{year}", f"{year} Nations Quoits Cup"), HOSTS[n % 6]
    teams = sorted({host, 0, *d.sample(range(12), min(11, 6 + n // 2))})
    order, ringers = play_ties(db, d, n, cup, teams), {}
    for team in teams:
        for pitch, slot in enumerate(d.sample(range(n, n + 6), 4), 1):
            who, games = slot * 12 + team, 2 * len(teams) - 2
            years.setdefault(who, []).append(year)
            ringers[who], won = d.randint(8, games * 7), d.randint(1, games)
            insert(
                db,
                "rosters",
                None,
                *cup,
                *nation(team),
                *player(who),
                pitch,
                pitch == 1,
                d.randint(1400, 2300),
            )
            insert(
                db,
                "player_results",
                None,
                *cup,
                *nation(team),
                *player(who),
                games,
                won,
                games - won,
                ringers[who],
                d.choice([0, 0, 1, 2, 5]),
            )
            if d.chance(0.1):
                banned = d.chance(0.3)
                insert(
                    db,
                    "sanctions",
                    None,
                    *cup,
                    *player(who),
                    nation(team)[1],
                    d.pick("dissent, dissent, slow play, overweight quoit"),
                    not banned,
                    banned,
                )
    newcomers = [who for who in ringers if len(years[who]) == 1]
    winners = [max(ringers, key=ringers.__getitem__), d.choice(newcomers), d.choice(list(ringers))]
    for i, (prize, who) in enumerate(zip(PRIZES, winners, strict=True), 1):
        insert(db, "prize_winners", None, *cup, f"A-{i}", prize, *player(who), nation(who % 12)[1])
    size = len(teams)
    insert(
        db,
        "editions",
        None,
        *cup,
        year,
        f"{year}-08-03",
        f"{year}-08-13",
        city,
        nation(host)[1],
        nation(order[0])[1],
        order[0] == host,
        size,
        size * (size - 1) // 2,
        size * 4,
    )


def build(db: sqlite3.Connection) -> None:
    d = Dice(813)
    for table, words in TABLES.items():
        columns = [w[:-1] + " INTEGER" if w[-1] == "#" else w + " TEXT" for w in words.split()]
        db.execute(f"CREATE TABLE {table} (key_id INTEGER PRIMARY KEY, {', '.join(columns)})")
    years: dict[int, list[int]] = {}
    for n in range(12):
        add_edition(db, d, n, years)
    for who, played in sorted(years.items()):
        born = day_from(f"{played[0] - 18}-01-01", -d.randint(0, 7000))
        insert(
            db,
            "players",
            None,
            *player(who),
            None if d.chance(0.04) else born,
            who % 19 % 2 == 0,
            d.chance(0.12),
            nation(who % 12)[1],
            len(played),
            ", ".join(map(str, played)),
        )
    for i, name in enumerate(FEDERATIONS, 1):
        insert(db, "federations", None, f"F-{i}", name, name[:2].upper() + "QF")
    for i, f in enumerate(FEDERATION_OF):
        counts = db.execute(
            (
                "SELECT MIN(substr(edition_id, 4)), COUNT(*), SUM(position = 1) FROM standings "
                "WHERE nation_id = ?"
            ),
            nation(i)[:1],
        ).fetchone()
        insert(db, "nations", None, *nation(i), f"F-{f + 1}", FEDERATIONS[f], *counts)
    for i, (city, host, venue) in enumerate(HOSTS, 1):
        insert(
            db,
            "venues",
            None,
            f"V-{i}",
            venue,
            city,
            nation(host)[1],
            3100 + d.randint(0, 40) * 100,
            i in (2, 4, 5),
        )
    for i in range(8):
        given, family = nth_person(
            "Hilda Bruno Edith Ravi", "Crane Falk Osei Munro Sato Ferro Quill Dale", i
        )
        insert(
            db, "umpires", None, f"U-{i + 1:02}", family, given, nation(i * 5 % 12)[1], i % 2 == 0
        )
    for i, prize in enumerate(PRIZES.items(), 1):
        insert(db, "prizes", None, f"A-{i}", *prize)
    for variable, meaning in {"GP": "games played", "W": "games won", "L": "games lost"}.items():
        insert(db, "codebook", None, "player_results", variable, meaning)
