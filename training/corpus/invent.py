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
