"""Small random databases with NULLs, blanks, ties, duplicates, dangling keys and childless rows."""

import datetime as dt

import sqlalchemy as sa
from evaluator import Row
from evaluator_values import EPOCH
from sqlalchemy.schema import DropTable

from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Storage

MOMENTS = [
    dt.datetime.fromisoformat(text)
    for text in (
        "2019-12-31 23:30", "2023-01-01 00:00", "2023-03-31 12:05", "2023-12-25 09:15",
        "2023-12-31 18:00", "2024-01-01 00:20", "2024-01-02 07:00", "2024-01-02 21:45",
        "2024-02-29 12:00", "2024-03-04 01:00", "2024-07-01 15:10", "2024-09-30 10:00",
    )
]  # fmt: skip
DATE_STORAGES = [
    Storage.ISO_DATE,
    Storage.NATIVE_DATE,
    Storage.UNIX_SECONDS,
    Storage.UNIX_MILLISECONDS,
    Storage.DAY_FIRST,
    Storage.MONTH_FIRST,
    Storage.DAY_MONTH_NAME,
    Storage.MONTH_NAME_DAY,
    Storage.YEAR_FIRST,
]
# Text must sort by code point everywhere, as it does in Python.
TEXT = sa.String(40).with_variant(sa.String(40, collation="utf8mb4_bin"), "mysql", "mariadb")


class RandomDatabase:
    def __init__(self, random, number, dialect):
        """Successive `number`s go through every way of storing a date."""
        self.random, self.dialect = random, dialect
        self.tables, self.types, self.pools = {}, {}, {}
        first, second = (DATE_STORAGES[(number + shift) % 9] for shift in (0, 3))
        blank = "" if dialect == "mysql" else " "  # which ignores trailing spaces
        regions = self.entity("regions", 3, name=self.text("North", "South", "north"))
        people = self.entity(
            "People list",
            7,
            name=self.text("Ann", "Ann", "Bob", "O'Neil", "a_b", "5%", "a\\b", "%(x)s :y"),
            city=self.text(
                "Oslo", "OSLO", " oslo ", "Rome", "", blank, has_variants=True, has_blanks=True
            ),
            region_id=self.reference(3),
            boss_id=self.reference(7),
            born=(Kind.YEAR, Storage.NUMBER, sa.Integer, [2019, 2023, 2023, 2024], {}),
            active=self.flag(number),
            joined=self.date(first, has_time=False),
            credit=(
                Kind.MEASURE,
                Storage.NUMBER_TEXT,
                TEXT,
                ["$1,200.50", "$9", "10", "-2", "", "n/a"],
                {"noise": "$,", "has_blanks": True},
            ),
        )
        passports = self.entity("passports", 4, pages=self.measure(sa.Integer, 1, 2, 4))
        orders = self.entity(
            "order",
            12,
            person_id=self.reference(7),
            amount=self.measure(sa.Double, 0.0, 1.5, 2.0, 2.0, 10.0, -3.0),
            placed=self.date(second, has_time=True),
            group=self.text("open", "paid"),
        )
        products = self.entity(
            "ranked",
            4,
            size=self.reference(2),
            title=self.text("Café", "cafe", "ÉCLAIR [x]", "tea*", has_accents=True),
            price=self.measure(sa.Integer, 1, 2, 2, 5),
        )
        lines = self.entity(
            "lines",
            14,
            order_id=self.reference(12),
            size=self.reference(1),
            quantity=self.measure(sa.Integer, 0, 1, 1, 3),
        )
        # Products have a key of two columns. Lines point at it with theirs, and have no key.
        products.key, lines.key = products.attributes[:2], ()
        products.shown = products.attributes[2:3]
        for index, row in enumerate(self.tables[products]):
            row.cells.update(zip(products.key, (index // 2 + 1, index % 2 + 1), strict=True))
        for row in self.tables[lines]:
            row.cells[lines.attributes[0]] = random.choice([1, 2, None])
        if dialect == "sqlite" and number % 2:
            for attribute in self.types:
                attribute.is_indexed = attribute.is_scattered = True
        people.shown = people.attributes[1:3]
        self.domain = Domain(
            tuple(self.tables),
            (
                Link(people.attributes[3:4], regions.key),
                Link(people.attributes[4:5], people.key, role=("boss",)),
                Link(passports.key, people.key, one_to_one=True),
                Link(orders.attributes[1:2], people.key),
                Link(lines.attributes[1:2], orders.key),
                Link(lines.attributes[0:3:2], products.key),
            ),
        )
        if dialect == "sqlite" and number >= 5:
            for link in self.domain.links[:5]:
                self.mend(link)
            orders.row_count = lines.row_count = 10**6

    def mend(self, link):
        """Give dangling keys a parent, and half the time missing ones too."""
        (key,), count = link.child_columns, len(self.tables[link.parent])
        key.has_missing, link.was_intact = self.random.random() < 0.5, True
        for row in self.tables[link.child]:
            value = row.cells[key]
            if not key.has_missing if value is None else value > count:
                row.cells[key] = self.random.randint(1, count)

    def entity(self, table, count, **columns):
        entity = Entity(table, tuple(table.lower().split()))
        columns = {"id": self.reference(count), **columns}
        attributes = []
        for name, (kind, storage, type_, pool, facts) in columns.items():
            attributes.append(Attribute(entity, name, (name,), kind, storage, **facts))
            self.types[attributes[-1]], self.pools[attributes[-1]] = type_, pool
        entity.attributes = tuple(attributes)
        entity.key, entity.shown = entity.attributes[:1], entity.attributes[1:2]
        self.tables[entity] = [
            Row(
                entity, {each: self.random.choice([*self.pools[each], None]) for each in attributes}
            )
            for _ in range(count)
        ]
        for number, row in enumerate(self.tables[entity], 1):
            row.cells[attributes[0]] = number
        return entity

    def reference(self, count):
        return Kind.IDENTIFIER, Storage.NUMBER, sa.Integer, list(range(1, count + 2)), {}

    def text(self, *pool, **facts):
        return Kind.CATEGORY, Storage.TEXT, TEXT, list(pool), facts

    def measure(self, type_, *pool):
        return Kind.MEASURE, Storage.NUMBER, type_, list(pool), {}

    def flag(self, number):
        if number % 3 == 0:
            return Kind.FLAG, Storage.TEXT, TEXT, ["Y", "N"], {"true_values": ("Y",)}
        if number % 3 == 1 or self.dialect == "sqlite":
            return Kind.FLAG, Storage.NUMBER, sa.Integer, [1, 0], {"true_values": (1,)}
        return Kind.FLAG, Storage.BOOLEAN, sa.Boolean, [True, False], {"true_values": (1,)}

    def date(self, storage, has_time):
        if storage is Storage.NATIVE_DATE and self.dialect == "sqlite":
            storage = Storage.ISO_DATE
        has_time &= storage not in (Storage.DAY_MONTH_NAME, Storage.MONTH_NAME_DAY)
        moments = MOMENTS if has_time else [each.replace(hour=0, minute=0) for each in MOMENTS]
        pool = [written(moment, storage, has_time) for moment in moments]
        type_ = {int: sa.BigInteger, dt.datetime: sa.DateTime, dt.date: sa.Date}.get(type(pool[0]))
        has_blanks = type_ is None or self.dialect == "sqlite"
        noise = {Storage.DAY_FIRST: ".", Storage.MONTH_FIRST: "/", Storage.YEAR_FIRST: "-"}.get(
            storage, " "
        )
        facts = {"has_time": has_time, "has_blanks": has_blanks, "noise": noise}
        return Kind.DATE, storage, type_ or TEXT, pool + [""] * has_blanks, facts

    def create(self, engine):
        with engine.begin() as connection:
            for entity, rows in self.tables.items():
                columns = (sa.Column(each.column, self.types[each]) for each in entity.attributes)
                table = sa.Table(entity.table, sa.MetaData(), *columns)
                connection.execute(DropTable(table, if_exists=True))
                table.create(connection)
                cells = [{each.column: cell for each, cell in row.cells.items()} for row in rows]
                connection.execute(table.insert().values(cells))

    def drop(self, engine):
        for entity in self.tables:
            sa.Table(entity.table, sa.MetaData()).drop(engine)


def written(moment, storage, has_time):
    match storage:
        case Storage.ISO_DATE:
            return moment.isoformat() if has_time else f"{moment:%Y-%m-%d}"
        case Storage.NATIVE_DATE:
            return moment if has_time else moment.date()
        case Storage.UNIX_SECONDS | Storage.UNIX_MILLISECONDS:
            scale = 1 if storage is Storage.UNIX_SECONDS else 1000
            return int((moment - EPOCH).total_seconds()) * scale
        case Storage.DAY_FIRST:
            time = f" {moment.hour}:{moment:%M}" * has_time
            return f"{moment.day}.{moment.month}.{moment.year}{time}"
        case Storage.MONTH_FIRST:
            return f"{moment:%m/%d/%Y}" + f" {moment:%I:%M:%S %p}" * has_time
        case Storage.YEAR_FIRST:
            return f"{moment.year}-{moment.month}-{moment.day}" + f" {moment:%H:%M}" * has_time
        case Storage.DAY_MONTH_NAME:
            return f"{moment.day} {moment:%B %Y}"
    return f"{moment:%b} {moment.day}, {moment.year}"
