"""An invented research release of an imaginary country's general elections, 1978 to 2022."""

import sqlite3

from invent import Dice, insert, nth_person

TODAY = "2025-09-10"
SCHEMA = """
CREATE TABLE party_codes (party_abbr TEXT PRIMARY KEY, party_name TEXT, family TEXT,
  founded INTEGER, lr_score REAL);
CREATE TABLE elections (year INTEGER PRIMARY KEY, polling_date TEXT, snap INTEGER, pm_after TEXT);
CREATE TABLE constituency_results (year INTEGER, cst_code TEXT, cst_name TEXT, region TEXT,
  urban INTEGER, electorate INTEGER, ballots_cast INTEGER, invalid_votes INTEGER, turnout_pct REAL,
  winner_party TEXT, margin_votes INTEGER, recount_flag INTEGER, PRIMARY KEY (year, cst_code));
CREATE TABLE candidate_results (year INTEGER, cst_code TEXT, cst_name TEXT, region TEXT,
  cand_name TEXT, sex TEXT, party_abbr TEXT, party_name TEXT, votes INTEGER, vote_share REAL,
  place INTEGER, elected INTEGER, incumbent INTEGER);
CREATE TABLE codebook (variable TEXT, description TEXT);
"""
SUMMARY = """CREATE TABLE national_summary AS SELECT year, party_abbr, party_name,
  SUM(votes) AS total_votes, ROUND(100.0 * SUM(votes) / (SELECT SUM(votes) FROM candidate_results
  WHERE year = c.year), 1) AS vote_pct, SUM(elected) AS seats_won
  FROM candidate_results c GROUP BY 1, 2"""
PARTIES = [
    ("WRK", "Workers Party", "Social democratic", 1904, 3.4, 30),
    ("NU", "National Union", "Conservative", 1887, 7.2, 30),
    ("LIB", "Liberal Alliance", "Liberal", 1921, 5.3, 21),
    ("AGR", "Farmers League", "Agrarian", 1932, 6.1, 16),
    ("GRN", "Green Party", "Ecologist", 1988, 2.6, 15),
    ("HF", "Homeland Front", "Conservative", 2004, 8.9, 17),
]
SEATS = {
    "Capital": "Alderport East, Alderport West, Kingsquay, Mintgate, Old Harbour, Tanners Hill",
    "Highlands": "Corrie, Glenvarra, Stonefell, Ravenscar, Upper Tarn",
    "Lakes": "Merrow, Reedham, Silverwater, Otterby, Fenwick, Longmere, Brackwater",
    "South Coast": "Saltby, Gullhaven, Port Ansel, Dunmouth, Shingleton, Marram",
    "Plains": "Barleyford, Oxmoor, Wheatley Cross, Harrowden",
}
FIRST = "Anna Bram Clara Dirk Elsa Felix Greta Henrik Ida Jonas Karin Lars Marta Niels Olga Pavel"
FIRST += " Rita Stefan Tilda Ulrik Vera Willem Yara Anton Britt Casper Dora Emil Freya"
LAST = "Aldren Borg Castell Dahl Ekner Falk Grell Holm Ivers Jansky Kroll Lund Morck Nyland Orr"
LAST += " Prell Quist Roos Sandt Thorne Ulven Voss Wendt Yorke Zeller Amsel Brandt Crane Dorn"
LAST += " Esk Fry"


def build(db: sqlite3.Connection) -> None:
    d = Dice(3102)
    db.executescript(SCHEMA)
    for party in PARTIES:
        insert(db, "party_codes", *party[:5])
    insert(db, "codebook", "lr_score", "Position from 0 (left) to 10 (right)")
    insert(db, "codebook", "vote_share", "Percent of valid votes in the constituency")
    seats = [(name, region) for region, names in SEATS.items() for name in names.split(", ")]
    sizes = [d.randint(22000, 70000) for _ in seats]
    standing: dict[tuple[str, str], int] = {}
    sitting: dict[str, int] = {}
    people = 0
    for year in (1978, 1982, 1986, 1990, 1993, 1997, 2001, 2005, 2009, 2011, 2014, 2018, 2022):
        premier = d.pick("Ingrid Sollen, Mats Verhoy") if year < 2000 else "Tomas Reike"
        premier = "Lena Oster" if year > 2012 else premier
        polled = f"{year}-{d.pick('05, 06, 10')}-{d.randint(10, 28)}"
        insert(db, "elections", year, polled, year in (1993, 2011, 2014), premier)
        mood = {party[0]: d.uniform(0.8, 1.25) for party in PARTIES}
        for i, (seat, region) in enumerate(seats):
            roll = sizes[i] + (year - 1978) * (i % 7 - 1) * 70 + d.randint(0, 900)
            cast = int(roll * (d.uniform(0.72, 0.88) - (year - 1978) * 0.003))
            spoilt = d.randint(60, 700)
            field = [p for n, p in enumerate(PARTIES) if p[3] < year and (n < 3 or d.chance(0.7))]
            pull = {p[:2]: p[5] * mood[p[0]] * d.uniform(0.25, 1.7) for p in field}
            votes = {p: int((cast - spoilt) * w / sum(pull.values())) for p, w in pull.items()}
            order, valid = sorted(votes, key=lambda p: -votes[p]), sum(votes.values())
            margin, where = votes[order[0]] - votes[order[1]], (year, f"C{i + 1:02}", seat, region)
            polls = roll, valid + spoilt, spoilt, round(100 * (valid + spoilt) / roll, 1)
            outcome = order[0][0], margin, margin < 300
            insert(db, "constituency_results", *where, i < 6 or i % 5 == 0, *polls, *outcome)
            holder = sitting.get(seat)
            for place, p in enumerate(order, 1):
                if (seat, p[0]) not in standing or d.chance(0.35):
                    standing[seat, p[0]], people = people, people + 1
                who = standing[seat, p[0]]
                person = " ".join(nth_person(FIRST, LAST, who)), "FM"[who % 29 % 2]
                result = votes[p], round(100 * votes[p] / valid, 1), place, place == 1
                insert(db, "candidate_results", *where, *person, *p, *result, who == holder)
                if place == 1:
                    sitting[seat] = who
    db.execute(SUMMARY)
