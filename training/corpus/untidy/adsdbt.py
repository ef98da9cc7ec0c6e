"""An invented dbt project for marketing and subscriptions, whose layers repeat each other."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, day_from, insert

TODAY = "2025-06-18"
SOURCES = """
CREATE TABLE raw_ads_campaign (id INTEGER, name TEXT, platform TEXT, objective TEXT, status TEXT,
  daily_budget_micros INTEGER, owner TEXT, start_date DATE, end_date DATE, _synced TIMESTAMP);
CREATE TABLE raw_ads_report (campaign_id INTEGER, date DATE, impressions INTEGER, clicks INTEGER,
  cost_micros INTEGER, conversions INTEGER, _synced TIMESTAMP);
CREATE TABLE raw_app_account (id INTEGER, name TEXT, country TEXT, industry TEXT, employees INTEGER,
  utm_campaign_id INTEGER, created DATE, _deleted BOOLEAN, _synced TIMESTAMP);
CREATE TABLE raw_billing_plan (id TEXT, nickname TEXT, unit_amount INTEGER, _synced TIMESTAMP);
CREATE TABLE raw_billing_subscription (id TEXT, account_id INTEGER, plan_id TEXT, quantity INTEGER,
  interval TEXT, status TEXT, start_date DATE, canceled_at DATE, reason TEXT, _synced TIMESTAMP);
CREATE TABLE fct_email_sends (email_id INTEGER, subject TEXT, email_type TEXT, sent_date DATE,
  recipients INTEGER, opens INTEGER, clicks INTEGER, unsubscribes INTEGER,
  _dbt_updated_at TIMESTAMP);
CREATE TABLE util_months (date_month DATE);
CREATE TABLE dbt_run_results (name TEXT, resource_type TEXT, status TEXT, execution_time REAL,
  created_at TIMESTAMP);
CREATE TABLE raw_ads_keyword (id INTEGER, campaign_id INTEGER, name TEXT, status TEXT,
  _synced TIMESTAMP);
"""
# Each model is its columns and its query.
MODELS = {
    "stg_ads__campaigns": (
        """campaign_id INTEGER, campaign_name TEXT, channel TEXT, objective TEXT, status TEXT,
        daily_budget REAL, owner_name TEXT, start_date DATE, end_date DATE, _synced TIMESTAMP""",
        """SELECT id, name, platform, lower(objective), lower(status), daily_budget_micros / 1e6,
        owner, start_date, end_date, _synced FROM raw_ads_campaign""",
    ),
    "stg_ads__daily_report": (
        """campaign_id INTEGER, date_day DATE, impressions INTEGER, clicks INTEGER, spend REAL,
        conversions INTEGER, _synced TIMESTAMP""",
        """SELECT campaign_id, date, impressions, clicks, cost_micros / 1e6, conversions, _synced
        FROM raw_ads_report""",
    ),
    "stg_app__accounts": (
        """account_id INTEGER, account_name TEXT, country TEXT, industry TEXT,
        employee_count INTEGER, first_touch_campaign_id INTEGER, signup_date DATE""",
        """SELECT id, name, country, industry, employees, utm_campaign_id, created
        FROM raw_app_account WHERE NOT _deleted""",
    ),
    "fct_subscriptions": (
        """subscription_id TEXT, account_id INTEGER, plan_name TEXT, seats INTEGER,
        billing_interval TEXT, status TEXT, started_on DATE, canceled_on DATE, cancel_reason TEXT,
        mrr REAL""",
        """SELECT s.id, account_id, nickname, quantity, interval, status, start_date, canceled_at,
        reason, quantity * unit_amount / 100.0
        FROM raw_billing_subscription s JOIN raw_billing_plan p ON p.id = plan_id""",
    ),
    "int_subscription_months": (
        "date_month DATE, subscription_id TEXT, account_id INTEGER, plan_name TEXT, mrr REAL",
        """SELECT date_month, subscription_id, account_id, plan_name, mrr
        FROM fct_subscriptions JOIN util_months ON date_month >= date(started_on, 'start of month')
        AND date_month < coalesce(date(canceled_on, 'start of month'), '9999-12-31')""",
    ),
    "fct_mrr": (
        "date_month DATE, account_id INTEGER, plan_name TEXT, mrr REAL, is_first_month BOOLEAN",
        """SELECT date_month, account_id, plan_name, mrr,
        date_month = min(date_month) OVER (PARTITION BY account_id) FROM int_subscription_months""",
    ),
    "dim_campaigns": (
        """campaign_id INTEGER, campaign_name TEXT, channel TEXT, objective TEXT, status TEXT,
        daily_budget REAL, owner_name TEXT, start_date DATE, end_date DATE,
        _dbt_updated_at TIMESTAMP""",
        "SELECT * FROM stg_ads__campaigns",
    ),
    "fct_campaign_daily": (
        """campaign_id INTEGER, date_day DATE, impressions INTEGER, clicks INTEGER, spend REAL,
        conversions INTEGER, _dbt_updated_at TIMESTAMP, channel TEXT, ctr REAL, cpc REAL""",
        """SELECT r.*, channel, round(1.0 * clicks / impressions, 4), round(spend / clicks, 2)
        FROM stg_ads__daily_report r JOIN dim_campaigns USING (campaign_id)""",
    ),
    "dim_accounts": (
        """account_id INTEGER, account_name TEXT, country TEXT, industry TEXT,
        employee_count INTEGER, first_touch_campaign_id INTEGER, signup_date DATE,
        acquisition_channel TEXT, lifecycle_stage TEXT, current_plan TEXT, current_mrr REAL,
        first_paid_date DATE, is_paying BOOLEAN, crm_id TEXT, parent_account_id INTEGER""",
        """SELECT a.*, coalesce(channel, 'Organic'),
        CASE WHEN started_on IS NULL THEN 'free' WHEN canceled_on IS NULL THEN 'customer'
        ELSE 'churned' END, iif(canceled_on IS NULL, plan_name, NULL),
        iif(canceled_on IS NULL, coalesce(mrr, 0), 0), started_on,
        started_on IS NOT NULL AND canceled_on IS NULL, NULL, NULL
        FROM stg_app__accounts a LEFT JOIN fct_subscriptions USING (account_id)
        LEFT JOIN dim_campaigns ON campaign_id = first_touch_campaign_id""",
    ),
}
CAMPAIGNS = """Brand Search,Google;Competitor Terms,Google;Spring Promo,Meta;Retargeting EU,Meta;
CFO Whitepaper,LinkedIn;Founder Stories,YouTube;Year End Push,Google;Webinar Invites,LinkedIn;
Lookalike US,Meta;Product Tour,YouTube;Ask Me Anything,Reddit;Summer Launch,Reddit"""
FIRMS = """Acorn Birch Cobalt Dune Ember Fable Glint Harbor Indigo Jetty Kite Lumen Marlow Nimbus
Onyx Pebble Quill Rook Sable Tonic Umber Vesper Willow"""
TRADES = {
    "Labs": "Software",
    "Studio": "Design",
    "Legal": "Legal",
    "Health": "Healthcare",
    "Goods": "Retail",
    "Media": "Marketing",
    "Systems": "Software",
}
TOPICS = "Invoicing tips, New dashboard, Tax season checklist, Meet the team, Upgrade and save"


def build(db: sqlite3.Connection) -> None:
    d, today, synced = Dice(504), date.fromisoformat(TODAY), f"{TODAY} 03:10:00"
    db.executescript(SOURCES)
    spans = {}
    for i, row in enumerate(CAMPAIGNS.split(";"), 1):
        name, platform = row.strip().split(",")
        running = i in (1, 4, 9, 10)
        last = -1 if running else -d.randint(20, 330)
        first = {3: -100, 7: -230}.get(i, last - d.randint(60, 150))
        last = {3: -35, 7: -170}.get(i, last)
        status = (
            "DRAFT" if i == 12 else "ACTIVE" if running else "PAUSED" if i in (2, 8) else "ENDED"
        )
        budget, owner = d.randint(4, 30) * 10, d.pick("Tess Okafor, Milo Grant, Anika Rao")
        dates = (
            day_from(TODAY, 14 if i == 12 else first),
            day_from(TODAY, last) if status == "ENDED" else None,
        )
        insert(
            db,
            "raw_ads_campaign",
            i,
            name,
            platform,
            d.pick("LEADS, AWARENESS, TRIALS"),
            status,
            budget * 10**6,
            owner,
            *dates,
            synced,
        )
        if i == 12:
            continue
        spans[i], rate = (first, last), d.uniform(0.005, 0.04)
        for offset in range(first, last + 1):
            views = d.randint(1500, 14000)
            clicks = int(views * rate * d.uniform(0.6, 1.4))
            cost = int(budget * d.uniform(50, 110)) * 10**4
            insert(
                db,
                "raw_ads_report",
                i,
                day_from(TODAY, offset),
                views,
                clicks,
                cost,
                int(clicks * d.uniform(0, 0.04)),
                synced,
            )
    for plan, cents in (("Starter", 900), ("Team", 1900), ("Scale", 3900)):
        insert(db, "raw_billing_plan", f"price_{plan.lower()}", plan, cents, synced)
    for i in range(161):
        suffix = list(TRADES)[i % 7]
        campaign = d.randint(1, 10) if d.chance(0.7) else None
        joined = today + timedelta(d.randint(*spans[campaign]) if campaign else -d.randint(1, 520))
        country = d.pick("United States, United States, United Kingdom, Germany, Canada, Australia")
        deleted = i % 40 == 39
        insert(
            db,
            "raw_app_account",
            1000 + i,
            f"{FIRMS.split()[i % 23]} {suffix}",
            country,
            TRADES[suffix],
            d.randint(2, 400),
            campaign,
            joined,
            deleted,
            synced,
        )
        start = joined + timedelta(d.randint(3, 30))
        if deleted or start >= today or (i > 5 and d.chance(0.25)):
            continue
        end = start + timedelta(d.randint(35, 250))
        gone = i > 5 and end < today and d.chance(0.5)
        status = "canceled" if gone else "past_due" if d.chance(0.1) else "active"
        why = d.pick("too_expensive, missing_features, switched_service, unused") if gone else None
        terms = (
            d.pick("price_starter, price_team, price_team, price_scale"),
            d.randint(1, 40),
            d.pick("month, month, year"),
        )
        insert(
            db,
            "raw_billing_subscription",
            f"sub_{7000 + i}",
            1000 + i,
            *terms,
            status,
            start,
            end if gone else None,
            why,
            synced,
        )
    for m in range(18):
        insert(db, "util_months", date(2024 + m // 12, m % 12 + 1, 1))
    for i in range(45):
        sent = d.randint(800, 4000)
        results = (
            int(sent * d.uniform(0.15, 0.5)),
            int(sent * d.uniform(0.01, 0.07)),
            d.randint(0, 30),
        )
        insert(
            db,
            "fct_email_sends",
            i + 1,
            f"{d.pick(TOPICS)} #{i + 1}",
            d.pick("newsletter, promo, product_update"),
            day_from(TODAY, i * 11 - 490),
            sent,
            *results,
            synced,
        )
    for name, (columns, query) in MODELS.items():
        db.execute(f"CREATE TABLE {name} ({columns})")
        db.execute(f"INSERT INTO {name} {query}")
        insert(db, "dbt_run_results", name, "model", "success", round(d.uniform(0.3, 9), 2), synced)
