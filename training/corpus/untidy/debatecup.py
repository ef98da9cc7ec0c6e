"""An invented research release on a national schools debating championship, 1996 to 2025."""

import sqlite3
from collections import Counter

from invent import Dice, insert, nth_person

TODAY = "2025-11-20"
SCHEMA = """
CREATE TABLE editions (edition_id TEXT PRIMARY KEY, year INT, host_city TEXT, held_online INT,
  champion_name TEXT, runner_up_name TEXT, n_teams INT);
CREATE TABLE schools (school_id TEXT PRIMARY KEY, school_name TEXT, region_name TEXT,
  state_funded INT, boarding INT, year_founded INT);
CREATE TABLE entries (edition_id TEXT REFERENCES editions, year INT,
  school_id TEXT REFERENCES schools, school_name TEXT, region_name TEXT, n_wins INT, n_losses INT,
  reached_final INT, champion INT, debut INT);
CREATE TABLE debates (debate_id TEXT PRIMARY KEY, edition_id TEXT REFERENCES editions, year INT,
  round_name TEXT, motion_text TEXT, motion_topic TEXT, prop_school_name TEXT,
  opp_school_name TEXT, prop_points INT, opp_points INT, winner_name TEXT, prop_win INT,
  opp_win INT, split_decision INT, chair_judge_name TEXT);
CREATE TABLE speakers (speaker_id TEXT PRIMARY KEY, speaker_name TEXT, female INT,
  school_id TEXT REFERENCES schools, school_name TEXT, year INT, age INT, captain INT);
CREATE TABLE speeches (debate_id TEXT REFERENCES debates, year INT, round_name TEXT,
  speaker_id TEXT REFERENCES speakers, speaker_name TEXT, school_name TEXT, side TEXT, score INT,
  duration_sec INT, over_time INT);
CREATE TABLE awards (edition_id TEXT REFERENCES editions, year INT, award_name TEXT,
  speaker_id TEXT REFERENCES speakers, speaker_name TEXT, school_name TEXT);
CREATE TABLE codebook (table_name TEXT, variable TEXT, definition TEXT);
"""
PLACES = (
    "Ashgrove Belmont Carrick Dunmore Elmfield Fernhill Glenarm Highcliff Inverley Kingsmead"
    " Larkfield Millbrook Northgate Oakham Pinewood Queensferry Redcastle Stonebridge Thornby"
    " Uplands Valemount Westhaven"
)
FIRST = (
    "Aoife Ben Clara Dara Esme Felix Grace Hugo Isla Jonah Kira Liam Maya Niall Orla Pavel Rosa"
    " Sam Tess Umar Vera Will Yasmin Zach Anna Brian Cleo Declan Eva Finn Hana Ivan"
)
LAST = (
    "Abbott Brady Chen Devlin Egan Foley Gill Hayes Ito Joyce Keane Lynch Moran Nolan Okoro Power"
    " Quinn Roche Singh Tobin Usher Vance Walsh Young Zaman Boyle Costa Duffy Ennis Flood Garvey"
)
MOTIONS = {
    "Politics": "lower the voting age, make voting compulsory, abolish the senate",
    "Education": "ban homework, abolish school uniforms",
    "Economics": "tax inheritance in full, introduce a basic income",
    "Environment": "build nuclear power stations, ban cars from cities",
    "Ethics": "close all zoos",
}
ROUNDS = ("round of 16", "quarter-final", "semi-final", "final")
JUDGES = "Ruth Calder, Ruth Calder, Owen Pike, Owen Pike, Nadia Farr, Tom Leddy, Ingrid Holm"


def hold_edition(
    db: sqlite3.Connection, d: Dice, year: int, schools: list[tuple[str, str, str]], seen: set[str]
) -> None:
    edition, field = f"E{year}", d.sample(schools, 16)
    teams: dict[str, list[tuple[str, str]]] = {}
    for key, school, _ in field:
        first, captain = (year - 1996) * 32 + len(teams) * 2, d.randrange(2)
        for n in (first, first + 1):
            speaker = f"P{n + 1:04}", " ".join(nth_person(FIRST, LAST, n * 7))
            teams.setdefault(school, []).append(speaker)
            insert(
                db,
                "speakers",
                *speaker,
                1 - n % 2,
                key,
                school,
                year,
                d.randint(15, 18) if d.chance(0.95) else None,
                n % 2 == captain,
            )
    alive, wins, number = list(teams), Counter[str](), 0
    totals = Counter[tuple[str, str, str]]()
    for stage in ROUNDS:
        topic = d.choice(list(MOTIONS))
        motion = f"This house would {d.pick(MOTIONS[topic])}"
        pairs, alive = list(zip(alive[::2], alive[1::2], strict=True)), []
        for pair in pairs:
            number += 1
            debate, points = f"D{year}-{number:02}", [0, 0]
            for side, school in enumerate(pair):
                for speaker in teams[school]:
                    score, seconds = (
                        round(d.gauss(76 if school < "E" else 73, 5)),
                        round(d.gauss(395, 25)),
                    )
                    points[side] += score
                    totals[(*speaker, school)] += score
                    insert(
                        db,
                        "speeches",
                        debate,
                        year,
                        stage,
                        *speaker,
                        school,
                        ("proposition", "opposition")[side],
                        score,
                        seconds,
                        seconds > 420,
                    )
            carried = points[0] > points[1]
            winner, loser = pair if carried else pair[::-1]
            alive.append(winner)
            wins[winner] += 1
            insert(
                db,
                "debates",
                debate,
                edition,
                year,
                stage,
                motion,
                topic,
                *pair,
                *points,
                winner,
                carried,
                not carried,
                abs(points[0] - points[1]) < 4,
                d.pick(JUDGES),
            )
    online = year in (2020, 2021)
    insert(
        db,
        "editions",
        edition,
        year,
        None if online else d.pick("Port Ellis, Port Ellis, Marlow, Kilbride, Avonmouth"),
        online,
        winner,
        loser,
        len(field),
    )
    for key, school, region in field:
        insert(
            db,
            "entries",
            edition,
            year,
            key,
            school,
            region,
            wins[school],
            school != winner,
            wins[school] >= 3,
            school == winner,
            key not in seen,
        )
        seen.add(key)
    insert(db, "awards", edition, year, "Best Speaker", *totals.most_common(1)[0][0])
    if year >= 2005:
        insert(db, "awards", edition, year, "Most Promising", *d.choice(list(totals)))


def build(db: sqlite3.Connection) -> None:
    d = Dice(413)
    db.executescript(SCHEMA)
    schools = [
        (
            f"S{n:02}",
            f"{place} {('College', 'Academy', 'High School')[n % 3]}",
            d.pick("Northern, Southern, Southern, Midlands, Capital, Capital"),
        )
        for n, place in enumerate(PLACES.split())
    ]
    for school in schools:
        insert(db, "schools", *school, d.chance(0.6), d.chance(0.3), d.randint(1820, 1990))
    seen: set[str] = set()
    for year in range(1996, 2026):
        hold_edition(db, d, year, schools, seen)
    insert(db, "codebook", "debates", "split_decision", "1 if the judges were not unanimous")
    insert(db, "codebook", "entries", "debut", "1 in a school's first year")
