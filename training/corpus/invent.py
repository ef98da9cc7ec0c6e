"""What the generators share. Gold queries name generated rows, so the draws must not change."""

import random
import sqlite3
from datetime import date, timedelta


class Dice(random.Random):
    """Seeded draws. `hours` are the first and last hour in which a moment can fall."""

    def __init__(self, seed: int, hours: tuple[int, int] = (7, 21)) -> None:
        super().__init__(seed)
        self.hours = hours

    def pick(self, options: str) -> str:
        """One of "a, b, c". Repeating an option makes it likelier."""
        return self.choice(options.split(", "))

    def chance(self, share: float) -> bool:
        return self.random() < share

    def flag(self, share: float) -> str:
        return "Y" if self.chance(share) else "N"

    def moment(self, day: date | str) -> str:
        return f"{day} {self.randint(*self.hours):02}:{self.randrange(60):02}:00"

    def days_before(self, day: date, least: int, most: int) -> date:
        return day - timedelta(self.randint(least, most))


def day_from(today: str, offset: int) -> str:
    return str(date.fromisoformat(today) + timedelta(offset))


def nth_person(first_names: str, last_names: str, index: int) -> tuple[str, str]:
    """Give lists whose lengths share no factor, so that full names do not repeat."""
    first, last = first_names.split(), last_names.split()
    return first[index % len(first)], last[index % len(last)]


def insert(db: sqlite3.Connection, table: str, *row: object) -> int | None:
    """Add a row and give its rowid."""
    values = [str(value) if isinstance(value, date) else value for value in row]
    return db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", values).lastrowid


def create_tables(db: sqlite3.Connection, specs: str, stamps: tuple[str, ...]) -> None:
    """A line is "tables: columns", and `a>b` refers to table b.

    `#` marks a whole number, `$` a decimal, `?` a flag, `@` a moment and `!` a date. `+` stands
    for the time stamps.
    """
    kinds = {"#": "integer", "$": "decimal", "?": "bool DEFAULT 0", "@": "datetime", "!": "date"}
    for spec in specs.replace("\n  ", " ").strip().splitlines():
        tables, words = spec.split(": ")
        columns = ["id integer PRIMARY KEY"]
        for word in words.replace("+", " ".join(f"{stamp}@" for stamp in stamps)).split():
            name, _, parent = word.partition(">")
            if parent:
                columns.append(f"{name}_id integer REFERENCES {parent} (id)")
            else:
                columns.append(f'"{word.rstrip("#$?@!")}" {kinds.get(word[-1], "varchar(255)")}')
        for table in tables.split():
            db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")


def add_stamped(
    db: sqlite3.Connection, stamps: tuple[str, ...], table: str, /, **row: object
) -> None:
    """Add a row, with the slug and time stamps that a web framework would fill in."""
    names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
    filled = dict.fromkeys(stamps, row.get(stamps[0], "2022-03-14 09:30:00"))
    filled["slug"] = str(row.get("name", "")).lower().replace(" ", "-")
    row = {name: value for name, value in filled.items() if name in names} | row
    marks = ", ".join(f":{name}" for name in row)
    db.execute(f"INSERT INTO {table} ({', '.join(map(repr, row))}) VALUES ({marks})", row)
