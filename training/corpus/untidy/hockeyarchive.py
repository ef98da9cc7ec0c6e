"""An invented ice-hockey league history, kept by a fan, with names repeated across its tables."""

import sqlite3
from collections import Counter
from datetime import date, timedelta
from itertools import permutations

from invent import Dice, insert, nth_person

TODAY = "2024-08-12"
TABLES = {
    "seasons": "season_id, year INT, season_name, champion, count_teams INT",
    "teams": "team_id, team_name, team_code, city, province, founded INT, arena_id, defunct INT",
    "arenas": "arena_id, arena_name, city, capacity INT, opened INT, wiki_link",
    "players": (
        "player_id, family_name, given_name, birth_date, birth_country, pos, shoots, "
        "ht_cm INT, wt_kg INT, hall_of_fame INT, nickname, death_date, wiki_link, notes"
    ),
    "rosters": (
        "season_id, team_id, team_name, player_id, family_name, given_name, sweater INT, "
        "captain INT"
    ),
    "coaches": "coach_id, family_name, given_name, country",
    "coach_appointments": "season_id, team_id, team_name, coach_id, family_name, given_name",
    "referees": "referee_id, family_name, given_name, country",
    "games": (
        "game_id, season_id, game_name, game_date, arena_id, arena_name, home_team_id, "
        "home_team_name, away_team_id, away_team_name, score, home_score INT, away_score "
        "INT, overtime INT, result, home_win INT, away_win INT, attendance INT, "
        "referee_id, notes"
    ),
    "goals": (
        "goal_id, game_id, season_id, team_id, team_name, player_id, family_name, "
        "given_name, assist_id, period INT, minute INT, power_play INT, short_handed INT"
    ),
    "penalties": (
        "penalty_id, game_id, season_id, team_id, team_name, player_id, family_name, "
        "given_name, period INT, infraction, pim INT"
    ),
    "standings": (
        "season_id, position INT, team_id, team_name, gp INT, w INT, l INT, gf INT, ga INT, pts INT"
    ),
    "awards": "award_id, award_name, award_description",
    "award_winners": (
        "season_id, award_id, award_name, player_id, family_name, given_name, team_name"
    ),
    "sources": "source_id, name, type, year INT",
    "todo": "item, done INT",
}
TEAMS = (
    "Sudbury Smelters, Timmins Prospectors, Brandon Threshers, Kenora Muskrats, "
    "Moncton Tides, Rimouski Pilots"
)
FIRST = "Luc Owen Mikko Brett Anders Remi Cole Pavel Dale Jonas Marc Teemu Wade"
LAST = (
    "Arsenault Bielak Corrigan Dufresne Eklund Fontaine Gauvin Halonen Iverson Jandl "
    "Kostiuk Lachance Maddox Nyberg Ouimet Prokop Quill Rasmus Sorley Thibault Ulmer "
    "Vachon Wozny Yelland Zelenka Amberg Boudreau Crandall Demchuk Ellery Falk "
    "Gosselin Hruska Innes Joyal Kerrigan Lindqvist Mercer Novak Orchard Pelletier "
    "Rudd Sauve Tkach Varga Whalen Yarrow Zubek Aho Brisk Cyr Doyle Engel"
)


def build(db: sqlite3.Connection) -> None:
    r = Dice(601)
    for table, spec in TABLES.items():
        columns = ", ".join(c if " " in c else c + " TEXT" for c in spec.split(", "))
        db.execute(f"CREATE TABLE {table} ({columns})")
    teams = [(f"T-{i + 1:02}", name) for i, name in enumerate(TEAMS.split(", "))]
    rinks = [
        "Nickel Dome",
        "Goldfield Gardens",
        "Prairie Forum",
        "Lakeside Rink",
        "Bore Coliseum",
        "Harbour Centre",
    ]
    provinces = ["Ontario", "Ontario", "Manitoba", "Ontario", "New Brunswick", "Quebec"]
    for i, (team, name) in enumerate(teams):
        city = name.split()[0]
        insert(
            db,
            "teams",
            team,
            name,
            city[:3].upper(),
            city,
            provinces[i],
            r.randint(1946, 1995),
            f"A-{i + 1}",
            int(i == 3),
        )
        insert(
            db,
            "arenas",
            f"A-{i + 1}",
            rinks[i],
            city,
            r.randrange(3500, 7000, 50),
            r.randint(1940, 2005),
            None,
        )
    players = [(f"P-{i + 1:04}", *nth_person(FIRST, LAST, i)[::-1]) for i in range(53)]
    for i, player in enumerate(players):
        insert(
            db,
            "players",
            *player,
            r.days_before(date(2000, 1, 1), 0, 5000),
            r.pick("Canada, Canada, Canada, USA, Finland, Sweden"),
            "Goalie" if i < 6 else r.pick("Centre, Left Wing, Right Wing, Defence, Defence"),
            r.pick("L, L, R"),
            r.randint(170, 199),
            r.randint(74, 108),
            int(i % 11 == 7),
            None,
            None,
            None,
            None,
        )
    coaches = [
        (
            f"C-{i + 1}",
            *nth_person(
                "Guy Walt Ilkka Norm",
                "Tessier Bragg Salo Dorsey Hebert Mulvey Stroud Picard Lund",
                i,
            )[::-1],
        )
        for i in range(9)
    ]
    for coach in coaches:
        insert(db, "coaches", *coach, r.pick("Canada, Canada, USA"))
    for i in range(5):
        insert(
            db,
            "referees",
            f"R-{i}",
            *nth_person("Ian Denis Carla", "Pruitt Roche Basko Leduc Finch", i)[::-1],
            "Canada",
        )
    awards = [("AW-1", "Aurora Trophy"), ("AW-2", "Ironwood Cup"), ("AW-3", "Lantern Award")]
    for award, text in zip(
        awards, ["Most valuable player", "Hardest worker", "Sportsmanship"], strict=True
    ):
        insert(db, "awards", *award, text)
    game_no = goal_no = penalty_no = 0
    club = [i % 6 for i in range(53)]
    for year in range(2017, 2024):
        season = f"S-{year}"
        active = [i for i in range(6) if i != 3 or year < 2022]
        a, b = r.sample(range(6, 53), 2)
        club[a], club[b] = club[b], club[a]
        squad = {t: [p for p, c in zip(players, club, strict=True) if c == t] for t in active}
        for t in active:
            insert(
                db, "coach_appointments", season, *teams[t], *coaches[(t + (year - 2017) // 2) % 9]
            )
            for k, (player, number) in enumerate(
                zip(squad[t], r.sample(range(1, 60), 10), strict=False)
            ):
                insert(db, "rosters", season, *teams[t], *player, number, int(k == 2))
        tally: dict[int, Counter[str]] = {t: Counter() for t in active}
        for home, away in permutations(active, 2):
            game_no += 1
            game, h, v = f"G-{game_no:04}", r.randint(0, 7), r.randint(0, 5)
            overtime = h == v
            if overtime:
                h, v = r.choice([(h + 1, v), (h, v + 1)])
            insert(
                db,
                "games",
                game,
                season,
                f"{teams[away][1]} at {teams[home][1]}",
                date(year, 10, 5) + timedelta(r.randrange(165)),
                f"A-{home + 1}",
                rinks[home],
                *teams[home],
                *teams[away],
                f"{h}-{v}",
                h,
                v,
                int(overtime),
                "home win" if h > v else "away win",
                int(h > v),
                int(v > h),
                r.randint(900, 3500),
                f"R-{r.randrange(5)}",
                None,
            )
            for t, scored, against in ((home, h, v), (away, v, h)):
                tally[t].update(
                    gp=1,
                    w=int(scored > against),
                    l=int(scored < against),
                    gf=scored,
                    ga=against,
                    pts=2 * (scored > against),
                )
                for k in range(scored):
                    goal_no += 1
                    scorer, helper = r.sample(squad[t][1:], 2)
                    kind, winner = r.random(), overtime and k == against
                    insert(
                        db,
                        "goals",
                        f"GL-{goal_no}",
                        game,
                        season,
                        *teams[t],
                        *scorer,
                        helper[0] if r.chance(0.85) else None,
                        4 if winner else r.randint(1, 3),
                        r.randint(1, 5 if winner else 20),
                        int(kind < 0.2),
                        int(kind > 0.96),
                    )
                for _ in range(r.randint(0, 4)):
                    penalty_no += 1
                    call = r.pick(
                        "Tripping, Tripping, Hooking, Slashing, Boarding, Fighting, Misconduct"
                    )
                    insert(
                        db,
                        "penalties",
                        f"PN-{penalty_no}",
                        game,
                        season,
                        *teams[t],
                        *r.choice(squad[t][1:]),
                        r.randint(1, 3),
                        call,
                        {"Fighting": 5, "Misconduct": 10}.get(call, 2),
                    )
        order = [t for *_, t in sorted((-c["pts"], -c["gf"], t) for t, c in tally.items())]
        for place, t in enumerate(order, 1):
            insert(
                db,
                "standings",
                season,
                place,
                *teams[t],
                *(tally[t][c] for c in ("gp", "w", "l", "gf", "ga", "pts")),
            )
        insert(
            db, "seasons", season, year, f"{year}-{year - 1999}", teams[order[0]][1], len(active)
        )
        for award in awards:
            t = r.choice(order[:3])
            insert(db, "award_winners", season, *award, *r.choice(squad[t][:4]), teams[t][1])
        insert(db, "sources", f"SRC-{year}", f"League yearbook {year}", "book", year + 1)
    insert(db, "todo", "Check the Kenora attendance figures", 0)
