"""A kitchen shop whose trade grows each year and peaks before Christmas."""

import unicodedata
from datetime import date, timedelta
from random import Random

from sample_db.generate import shop_catalogue as catalogue
from sample_db.generate.common import Row, Tables, city_in, day_between, new_name, numbered, pick

_OPENED = date(2021, 1, 1)
_CUSTOMERS = {
    "United States": 46, "United Kingdom": 30, "Germany": 27, "France": 22, "Canada": 17,
    "Brazil": 14, "Spain": 12, "Japan": 10, "Australia": 9, "India": 7, "Sweden": 6,
}  # fmt: skip
_BUSINESSES = ("Bakery", "Bistro", "Catering", "Deli")
_PAYMENT_METHODS = {"credit card": 60, "debit card": 20, "bank transfer": 14, "voucher": 6}
_BUSY_MONTHS = {1: 0.8, 7: 0.8, 8: 0.8, 11: 1.5, 12: 1.9}
_YEARLY_PRICE_RISE = 1.04


def generate(random: Random, today: date) -> Tables:
    customers = _customers(random, today)
    products = numbered(catalogue.PRODUCTS)
    orders, lines = _orders(random, today, customers, products)
    tag_ids = {tag["name"]: tag["id"] for tag in catalogue.TAGS}
    return {
        "employees": catalogue.EMPLOYEES,
        "customers": customers,
        "categories": catalogue.CATEGORIES,
        "suppliers": catalogue.SUPPLIERS,
        "products": [_product(random, product) for product in products],
        "tags": catalogue.TAGS,
        "product_tags": [
            {"product_id": product["id"], "tag_id": tag_ids[tag]}
            for product in products
            if product["tags"]
            for tag in product["tags"].split(",")
        ],
        "orders": orders,
        "order_lines": numbered(lines),
    }


def _product(random: Random, product: Row) -> Row:
    category_ids = {category["name"]: category["id"] for category in catalogue.CATEGORIES}
    discontinued = product["name"] in catalogue.DISCONTINUED
    sold_out = discontinued or random.random() < 0.06
    return {
        "id": product["id"],
        "name": product["name"],
        "sku": f"{product['category'][:3].upper()}-{100 + product['id']}",
        "category_id": category_ids[product["category"]],
        "supplier_id": product["supplier_id"],
        "price": product["price"],
        "stock": 0 if sold_out else random.randint(1, 12 + 14 * product["popularity"]),
        "weight_kg": product["weight_kg"],
        "is_discontinued": int(discontinued),
    }


def _customers(random: Random, today: date) -> list[Row]:
    taken: set[tuple[str, str]] = set()
    customers = [
        _customer(random, today, country, new_name(random, country, taken))
        for country, count in _CUSTOMERS.items()
        for _ in range(count)
    ]
    return numbered(sorted(customers, key=lambda customer: customer["signup_date"]))


def _customer(random: Random, today: date, country: str, name: tuple[str, str]) -> Row:
    is_early = random.random() < 0.2
    signup = day_between(random, date(2020, 10, 1), _OPENED if is_early else today)
    reps = [
        employee["id"]
        for employee in catalogue.EMPLOYEES
        if employee["title"] == "Support Rep" and employee["hire_date"] <= signup.isoformat()
    ]
    mailbox = unicodedata.normalize("NFD", ".".join(name).lower().replace("'", ""))
    return {
        "first_name": name[0],
        "last_name": name[1],
        "email": mailbox.encode("ascii", "ignore").decode() + "@example.com",
        "company": f"{name[1]} {random.choice(_BUSINESSES)}" if random.random() < 0.15 else None,
        "city": city_in(random, country),
        "country": country,
        "signup_date": signup,
        "is_subscribed": int(random.random() < 0.55),
        "support_rep_id": random.choice(reps) if random.random() < 0.92 else None,
    }


def _orders(
    random: Random, today: date, customers: list[Row], products: list[Row]
) -> tuple[list[Row], list[Row]]:
    habits = [(customer, *_habit(random, today, customer)) for customer in customers]
    orders: list[Row] = []
    lines: list[Row] = []
    for elapsed in range((today - _OPENED).days + 1):
        day = _OPENED + timedelta(elapsed)
        for customer, daily_chance, last_day in habits:
            is_active = customer["signup_date"] <= day <= last_day
            if is_active and random.random() < daily_chance * _BUSY_MONTHS.get(day.month, 1):
                order_id = 1001 + len(orders)
                basket = _basket(random, day, today, products, bool(customer["company"]))
                lines += [{"order_id": order_id, **line} for line in basket]
                orders.append({"id": order_id, **_order(random, day, today, customer, basket)})
    return orders, lines


def _habit(random: Random, today: date, customer: Row) -> tuple[float, date]:
    """How likely a customer is to order on a day, and until when. Some never do; some leave."""
    orders_a_year = random.choice((0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 12))
    leaves = random.random() < 0.25
    last_day = day_between(random, customer["signup_date"], today) if leaves else today
    return orders_a_year / 365, last_day


def _basket(
    random: Random, day: date, today: date, products: list[Row], is_business: bool
) -> list[Row]:
    on_sale = [
        product
        for product in products
        if day.isoformat() <= catalogue.DISCONTINUED.get(product["name"], today.isoformat())
    ]
    weights = [product["popularity"] for product in on_sale]
    chosen = random.choices(on_sale, weights, k=random.choice((1, 1, 2, 2, 2, 3, 3, 4, 5)))
    inflation = _YEARLY_PRICE_RISE ** (today.year - day.year)
    lines = []
    for product in {product["id"]: product for product in chosen}.values():
        price = float(product["price"])
        quantities = (2, 4, 6, 12) if is_business else (1, 1, 1, 2, 2, 3, 4)
        lines.append(
            {
                "product_id": product["id"],
                "quantity": random.choice(quantities) if price < 30 else 1,
                "unit_price": f"{round(2 * price / inflation) / 2:.2f}",
            }
        )
    return lines


def _order(random: Random, day: date, today: date, customer: Row, basket: list[Row]) -> Row:
    ship_date = day + timedelta(random.choice((0, 1, 1, 2, 2, 3, 4, 6, 11)))
    if random.random() < 0.04:
        status = "cancelled"
    elif ship_date > today:
        status = "pending"
    elif (today - ship_date).days < 7:
        status = "shipped"
    else:
        status = pick(random, {"delivered": 97, "returned": 3})
    return {
        "customer_id": customer["id"],
        "status": status,
        "order_date": day,
        "ship_date": None if status in ("cancelled", "pending") else ship_date,
        "payment_method": pick(random, _PAYMENT_METHODS),
        "total": f"{sum(line['quantity'] * float(line['unit_price']) for line in basket):.2f}",
    }
