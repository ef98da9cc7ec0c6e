"""An invented research release of greyhound racing: races, runs, dogs and season summaries."""

import sqlite3

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-02-10"
SCHEMA = """
CREATE TABLE tracks (track_code TEXT PRIMARY KEY, track_name TEXT, region TEXT,
  circumference_m INT, opened INT);
CREATE TABLE trainers (trainer_id INT PRIMARY KEY, trainer_name TEXT, home_track TEXT,
  licensed_since INT);
CREATE TABLE dogs (dog_id INT PRIMARY KEY, dog_name TEXT, sex TEXT, colour TEXT, whelp_date TEXT,
  sire TEXT, dam TEXT, bred_in TEXT, trainer_id INT, retired_flag INT);
CREATE TABLE races (race_id INT PRIMARY KEY, race_date TEXT, season INT, track_code TEXT,
  race_no INT, grade TEXT, dist_m INT, going TEXT, prize_gbp INT, n_runners INT, win_time_s REAL);
CREATE TABLE runs (race_id INT, dog_id INT, season INT, track_code TEXT, trap INT, fin_pos INT,
  run_time_s REAL, split_s REAL, weight_kg REAL, sp_decimal REAL, is_fav INT, dnf INT,
  PRIMARY KEY (race_id, dog_id));
CREATE TABLE injuries (injury_id INT PRIMARY KEY, race_id INT, dog_id INT, body_site TEXT,
  severity TEXT, days_off INT);
CREATE TABLE codebook (variable TEXT, description TEXT);
INSERT INTO codebook VALUES ('sex', 'D dog, B bitch'), ('sp_decimal', 'Starting price'),
  ('dnf', 'Did not finish'), ('split_s', 'Seconds to the first bend');
CREATE VIEW winners AS SELECT race_id, race_date, dog_name, trap, run_time_s
  FROM runs JOIN races USING (race_id) JOIN dogs USING (dog_id) WHERE fin_pos = 1;
"""
SUMMARY = """CREATE TABLE dog_season_summary AS SELECT dog_id, dog_name, season, COUNT(*) AS starts,
  COUNT(CASE WHEN fin_pos = 1 THEN 1 END) AS wins,
  COUNT(CASE WHEN fin_pos = 2 THEN 1 END) AS seconds
  FROM runs JOIN dogs USING (dog_id) GROUP BY dog_id, season"""
TRACKS = [
    ("ASH", "Ashby Park", "Midlands", 412, 1932),
    ("BRN", "Brandon Lane", "North", 385, 1947),
    ("CLF", "Cliffside", "South", 440, 1928),
    ("DNM", "Denmoor", "North", 398, 1976),
    ("ELM", "Elm Cross", "South", 425, 1995),
]
PREFIXES = "Kilbrack Swift Ballyrue Romany Coolna Slaney Jetstream Moyle Tullow Hazy Drumna"
NAMES = "Rocket Belle Duke Pearl Bandit Daisy Chief Ruby Flash Molly Ace Queen Storm Lass Major Ivy"


def add_race(db: sqlite3.Connection, dice: Dice, race: int, pace: dict[int, float]) -> None:
    day = day_from("2022-01-03", race * 1092 // 1200)
    season, track = int(day[:4]), dice.pick("ASH, ASH, ASH, BRN, BRN, CLF, CLF, DNM, ELM")
    metres = dice.choice([270, 480, 480, 480, 500, 660])
    grade = dice.pick("A1, A2, A3, A3, A4, A4, A5, OR")
    newest = 50 + race // 10
    field = dice.sample(range(max(1, newest - 75), newest), dice.choice([5, 6, 6, 6]))
    times = {dog: round(metres / 16.4 * (pace[dog] + dice.gauss(0, 0.014)), 2) for dog in field}
    prices = {
        dog: round(max(1.5, 6 + (pace[dog] - 1) * 250 + dice.gauss(0, 2)), 1) for dog in field
    }
    order = sorted(field, key=lambda dog: times[dog])
    prize = dice.choice([500, 750, 2000]) if grade == "OR" else 260 - 25 * int(grade[1])
    insert(
        db,
        "races",
        race,
        day,
        season,
        track,
        dice.randint(1, 12),
        grade,
        metres,
        dice.pick("Normal, Normal, Normal, Slow, Fast"),
        prize,
        len(field),
        times[order[0]],
    )
    for trap, dog in enumerate(field, 1):
        stopped = dog == order[-1] and dice.chance(0.05)
        insert(
            db,
            "runs",
            race,
            dog,
            season,
            track,
            trap,
            None if stopped else order.index(dog) + 1,
            None if stopped else times[dog],
            None if metres == 270 else round(dice.gauss(4.5, 0.12), 2),
            round(dice.gauss(27 if dog % 2 else 32.5, 1), 1),
            prices[dog],
            dog == min(field, key=lambda d: prices[d]),
            stopped,
        )
        if dice.chance(0.6 if stopped else 0.012):
            severity, days = dice.choice(
                [("minor", 7), ("minor", 10), ("moderate", 28), ("serious", 90)]
            )
            insert(
                db,
                "injuries",
                race * 10 + trap,
                race,
                dog,
                dice.pick("hock, wrist, wrist, shoulder, toe"),
                severity,
                days + dice.randint(0, 12),
            )


def build(db: sqlite3.Connection) -> None:
    dice = Dice(4103)
    db.executescript(SCHEMA)
    for track in TRACKS:
        insert(db, "tracks", *track)
    for n in range(14):
        name = nth_person(
            "Pat Maureen Barry Elaine Seamus Donna Kevin",
            "Tierney Goode Maddox Platt Cahill Rudd Oakes Finch Leary Spry Noble Vance Weir",
            n,
        )
        insert(db, "trainers", n + 1, " ".join(name), TRACKS[n % 5][0], dice.randint(1984, 2020))
    for dog in range(1, 176):
        insert(
            db,
            "dogs",
            dog,
            " ".join(nth_person(PREFIXES, NAMES, dog)),
            "DB"[dog % 2],
            dice.pick("black, black, black, brindle, blue, fawn, white and black"),
            day_from("2018-06-01", dog * 9 + dice.randint(0, 60)),
            dice.pick("Top Harbour, Top Harbour, Lenny Gold, Night Signal, Mister Tansy"),
            dice.pick("Annie Oak, Silver Thread, Cora Bay, Miss Tully, Fern Hill, Good Gossip"),
            dice.pick("Ireland, Ireland, Ireland, UK"),
            int(dice.triangular(1, 15, 2)),
            dog < 92,
        )
    pace = {dog: dice.gauss(1, 0.007) for dog in range(1, 176)}
    for race in range(1, 1201):
        add_race(db, dice, race, pace)
    db.execute(SUMMARY)
