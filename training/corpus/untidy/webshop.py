"""An invented tea shop's PHP store: prefixed tables, names in _lang tables, copied addresses."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2025-11-20"
# A column is an integer if it starts with id_ or ends in #, and a decimal if it ends in $.
# A table has its own id_ key unless it is a _lang table.
SCHEMA = """
product id_category_default id_brand reference price$ wholesale_price$ quantity# weight$ active#
  viewed# date_add ean13 upc location minimal_quantity# on_sale# ecotax$ width$ height$
  condition visibility date_upd;
product_lang id_product id_lang name link_rewrite description meta_title;
category id_parent active# position#; category_lang id_category id_lang name description;
brand name active#; lang name iso_code; country iso_code active#;
country_lang id_country id_lang name; carrier name active# deleted#;
customer firstname lastname email newsletter# id_group deleted# date_add telephone company birthday
  passwd secure_key is_guest# note last_ip;
address id_customer alias address1 city id_country; group reduction$;
group_lang id_group id_lang name;
order reference id_customer current_state# id_carrier payment_method delivery_name delivery_address1
  delivery_city delivery_country billing_city billing_country coupon_code total_products$
  total_discount$ total_shipping$ total_paid$ gift# date_add delivery_company delivery_address2
  gift_message tracking_number invoice_no# ip user_agent;
order_line id_order id_product product_name product_quantity# unit_price$ line_total$;
order_state color paid#; order_state_lang id_order_state id_lang name;
order_history id_order id_order_state id_employee date_add;
review id_product id_customer grade# validate# date_add content;
coupon code reduction_percent$ date_to active#; cart id_customer id_order date_add;
search_stat keywords results# date_add; employee firstname lastname email id_profile;
configuration name value; module name active#; hook name title; hook_module id_hook id_module;
profile name; access id_profile id_tab; tab class_name; log severity# message date_add;
session token date_upd; cms active#; cms_lang id_cms id_lang meta_title content; banner name image;
tax name rate$; zone name; currency iso_code conversion_rate$; image id_product position#;
attribute color; attribute_lang id_attribute id_lang name; tag name; product_tag id_product id_tag;
wishlist id_customer name; url_alias query keyword; affiliate name status commission$; mail subject
"""
RANGE = {
    "Black Tea/Schwarztee": "Assam Gold, Earl Grey, Darjeeling First Flush, Lapsang, Ceylon, Chai",
    "Green Tea/Grüntee": "Sencha, Matcha, Jasmine Pearls, Gunpowder, Genmaicha, Dragon Well",
    "Herbal/Kräutertee": "Peppermint, Chamomile, Rooibos, Lemon Ginger, Hibiscus",
    "Teapots/Teekannen": "Cast Iron Teapot, Glass Teapot, Stoneware Teapot, Clay Teapot",
    "Accessories/Zubehör": "Bamboo Whisk, Mesh Infuser, Tea Caddy, Travel Flask, Tea Cosy, Timer",
}
GERMAN = {"Teapot": "Teekanne", "Peppermint": "Pfefferminze", "Chamomile": "Kamille"}
STATES = """Awaiting payment/Zahlung offen, Processing/In Bearbeitung, Shipped/Versandt, \
Delivered/Zugestellt, Cancelled/Storniert, Refunded/Erstattet"""
COUNTRIES = [
    ("IE", "Ireland/Irland", "Dublin, Dublin, Cork, Galway"),
    ("DE", "Germany/Deutschland", "Berlin, Hamburg, Leipzig"),
    ("FR", "France/Frankreich", "Lyon, Paris"),
    ("AT", "Austria/Österreich", "Vienna, Graz"),
]
FIRST = """Aoife Bernd Ciara Declan Elke Femi Greta Hugo Ines Jonas Katja Luc Maeve Niall
Oona Piotr Rita"""
LAST = """Byrne Conti Dubois Egan Fischer Gallagher Huber Jung Keane Laurent Murphy Nolan Ortiz
Power Richter Silva Tierney Vogel Weber"""


def build(db: sqlite3.Connection) -> None:
    r = Dice(214)
    kinds = {"#": "INT DEFAULT 0", "$": "DECIMAL(20,6) DEFAULT 0"}
    for spec in SCHEMA.split(";"):
        table, *names = spec.split()
        columns = [] if table.endswith("_lang") else [f"id_{table} INTEGER PRIMARY KEY"]
        for name in names:
            kind = "INT" if name.startswith("id_") else kinds.get(name[-1], "VARCHAR(128)")
            columns.append(f'"{name.rstrip("#$")}" {kind}')
        db.execute(f"CREATE TABLE kx_{table} ({', '.join(columns)})")

    def add(table: str, *row: object) -> int:
        names = [c[1] for c in db.execute(f"PRAGMA table_info(kx_{table})") if not c[5]][: len(row)]
        sql = f"INSERT INTO kx_{table} ({', '.join(names)}) VALUES ({', '.join('?' * len(row))})"
        return db.execute(sql, row).lastrowid or 0

    def named(table: str, names: str, *row: object) -> int:
        key = add(table, *row)
        for lang, name in enumerate(names.split("/"), 1):
            add(f"{table}_lang", key, lang, name)
        return key

    def ago(least: int, most: int) -> str:
        return r.moment(day_from(TODAY, -r.randint(least, most)))

    add("lang", "English", "en")
    add("lang", "Deutsch", "de")
    add("configuration", "KX_LANG_DEFAULT", "1")
    add("currency", "EUR", 1)
    add("employee", "Sinead", "Roche", "sinead@example.ie", 1)
    named("group", "Retail/Privat", 0)
    named("group", "Wholesale/Großhandel", 15)
    for name in ("Leaf & Kettle", "Hoshino", "Old Quay", "Brennan Pottery"):
        add("brand", name, 1)
    for name in ("An Post", "DHL", "DPD"):
        add("carrier", name, 1, 0)
    for i, names in enumerate(STATES.split(", ")):
        named("order_state", names, "#32CD32", 0 < i < 4)
    for code, names, _ in COUNTRIES:
        named("country", names, code, 1)
    coupons = {"WELCOME10": 10, "TEATIME15": 15, "VIP20": 20}
    for code, percent in (coupons | {"EASTER25": 25}).items():
        add("coupon", code, percent, "2025-04-30" if percent > 20 else "2026-06-30", percent < 25)
    products = []
    for position, (names, items) in enumerate(RANGE.items()):
        category = named("category", names, 0, 1, position)
        for name in items.split(", "):
            n, german = len(products), name
            for word, translation in GERMAN.items():
                german = german.replace(word, translation)
            price = r.randint(*(25, 70) if category == 4 else (4, 22)) + 0.95
            stock = 0 if n % 8 == 3 else r.randint(1, 90)
            brand = 4 if category == 4 else r.randint(1, 3)
            row = category, brand, f"TK-{101 + n}", price, round(price * r.uniform(0.3, 0.7), 2)
            rest = stock, r.randint(1, 12) / 10, n % 11 != 5, r.randint(40, 5000), ago(700, 900)
            products.append((named("product", f"{name}/{german}", *row, *rest), name, price))
    buyers = []
    for i in range(150):
        first, last = nth_person(FIRST, LAST, i)
        country, age = r.choice((0, 0, 0, 1, 1, 2, 3)), r.randint(10, 680)
        email = f"{first}.{last}@example.com".lower()
        row = r.chance(0.45), 1 + (i % 14 == 6), i > 145, ago(age, age), f"+353 20 91{i:04}"
        key = add("customer", first, last, email, *row)
        place = (
            f"{r.randint(1, 80)} {r.pick('Main St, Ringweg, Quay Rd')}",
            r.pick(COUNTRIES[country][2]),
        )
        add("address", key, "Home", *place, country + 1)
        buyers.append((key, f"{first} {last}", *place, COUNTRIES[country][1].split("/")[0], age))
    placed = [(ago(0, b[-1] - 1), b) for b in r.choices(buyers[:135], k=480)]
    for number, (when, (key, name, street, city, country, _)) in enumerate(sorted(placed), 1):
        recent = when > day_from(TODAY, -10)
        state = r.randint(1, 3) if recent else r.choice((4,) * 16 + (5, 6))
        goods = 0.0
        for product, title, price in r.sample(products[:-2], r.randint(1, 4)):
            units = r.choice((1, 1, 1, 2, 3))
            add("order_line", number, product, title, units, price, round(units * price, 2))
            goods = round(goods + units * price, 2)
        code = r.choice(list(coupons)) if r.chance(0.2) else ""
        off, post = round(goods * coupons.get(code, 0) / 100, 2), 0 if goods > 70 else 5.5
        gift = r.chance(0.1)
        to = r.choice(buyers)[1:5] if gift else (name, street, city, country)
        how = r.randint(1, 3), r.pick("Card, Card, Card, PayPal, PayPal, Bank transfer")
        totals = goods, off, post, round(goods - off + post, 2)
        add(
            "order",
            f"W{5000 + number}",
            key,
            state,
            *how,
            *to,
            city,
            country,
            code,
            *totals,
            gift,
            when,
        )
        day = when
        for step in (1, 5) if state == 5 else (s for s in range(1, state + 1) if s != 5):
            add("order_history", number, step, 1, day)
            day = min(TODAY, day_from(day[:10], r.randint(1, 3))) + f" 22:0{step}:00"
        if r.chance(0.4):
            add("cart", key, number if r.chance(0.6) else 0, when)
        if state == 4 and r.chance(0.3):
            add("review", product, key, r.choice((1, 2, 3, 4, 4, 5, 5, 5)), r.chance(0.88), day)
        if r.chance(0.3):
            word = r.pick("matcha, matcha, teapot, oolong, decaf, earl grey, gift card")
            add("search_stat", word, sum(word in p[1].lower() for p in products), when)
