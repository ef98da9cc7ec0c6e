"""An invented support desk, kept as a Django application keeps it."""

import sqlite3
from functools import partial

from invent import Dice, add_stamped, create_tables, day_from, nth_person

TODAY = "2025-09-17"
STAMPS = ("created", "last_updated")
TABLES = """
django_content_type: app_label model
django_migrations: app name applied@
django_session: session_data expire_date@
django_admin_log: action_time@ object_repr user>auth_user content_type>django_content_type
auth_user: username first_name last_name email is_staff? is_active? last_login@ date_joined@
auth_group django_site: name
auth_permission: name codename content_type>django_content_type
auth_user_groups: user>auth_user group>auth_group
auth_group_permissions: group>auth_group permission>auth_permission
crm_industry crm_region desk_team desk_product extras_tag kb_category: name slug description +
desk_tickettype desk_calendar extras_dashboard assets_assettype: name slug description +
desk_macro desk_savedfilter mail_template extras_webhook extras_customfield extras_exporttemplate
  chat_widget desk_escalationrule extras_report: name slug description type status enabled? +
mail_mailbox mail_outbound chat_session extras_job: name status priority# user>auth_user +
desk_queue: name slug description parent>desk_queue lft# rght# level# team>desk_team +
crm_plan: name slug description response_hours# monthly_fee$ +
crm_organization: name slug description status city country plan>crm_plan industry>crm_industry
  region>crm_region account_manager>auth_user seats# renewal_date! website comments +
crm_contact: name email phone title organization>crm_organization language is_vip? +
desk_agent: user>auth_user team>desk_team signature timezone +
desk_ticket: subject description status priority source queue>desk_queue type>desk_tickettype
  product>desk_product requester>crm_contact assigned_to>auth_user merged_into>desk_ticket
  due_date! resolved@ first_response_minutes# reopen_count# sla_breached? is_escalated?
  external_ref resolution custom_field_data +
desk_ticket_tags: ticket>desk_ticket tag>extras_tag
desk_ticket_watchers desk_ticket_mentions: ticket>desk_ticket user>auth_user
desk_comment: ticket>desk_ticket author>auth_user body is_internal? +
desk_timeentry: ticket>desk_ticket user>auth_user minutes# billable? date! +
desk_rating: ticket>desk_ticket score# comment +
desk_attachment: ticket>desk_ticket name size# mime_type +
kb_article: title status category>kb_category author>auth_user view_count# helpful_votes# +
kb_article_tags: article>kb_article tag>extras_tag
assets_asset: name status type>assets_assettype organization>crm_organization +
extras_objectchange: action changed_object_type>django_content_type changed_object_id# time@
extras_bookmark extras_notification: object_type>django_content_type object_id# user>auth_user +
"""
LISTS = {
    "crm_industry": "Healthcare, Retail, Education, Logistics, Legal",
    "crm_region": "North, South, Overseas",
    "desk_team": "Frontline, Engineering, Accounts",
    "desk_product": "Payroll, Rota, Expenses, Mobile App",
    "extras_tag": "regression, refund, gdpr, outage, how-to",
    "kb_category": "Getting Started, Billing, Troubleshooting",
    "desk_tickettype": "Bug, Question, Feature Request, Incident",
    "auth_group": "Agents, Supervisors, Billing",
    "desk_macro": "Refund, Close as solved, Ask for logs",
    "desk_savedfilter": "Open, Urgent, My tickets",
}
FIRST = "Priya Tom Aoife Marek Lucia Kwame Hannah Yusuf Ingrid Callum Mei Diego Freya"
LAST = "Nair Whitlock Byrne Sobol Ferraro Mensah Adler Demir Solberg Reid Tanaka"
SUBJECTS = (
    "Cannot log in, Password reset loop, Invoice is wrong, Export times out, Payslip missing, "
    "Add a new user, Charged twice, Calendar sync fails, App crashes on start"
)


def build(db: sqlite3.Connection) -> None:
    d, put, day = Dice(411), partial(add_stamped, db, STAMPS), partial(day_from, TODAY)
    n = d.randint
    create_tables(db, TABLES, STAMPS)
    for table, names in LISTS.items():
        for name in names.split(", "):
            put(table, name=name)
    for (table,) in db.execute("SELECT name FROM sqlite_master").fetchall():
        app, model = table.split("_", 1)
        put("django_content_type", app_label=app, model=model)
        put("auth_permission", name=f"Can view {model}", codename=f"view_{model}")
    queues = [
        ("Technical", None),
        ("Integrations", 1),
        ("Sign-in", 1),
        ("Billing", None),
        ("Refunds", 4),
        ("Invoices", 4),
        ("Onboarding", None),
    ]
    for name, parent in queues:
        put("desk_queue", name=name, parent_id=parent, level=int(bool(parent)), team_id=n(1, 3))
    for name, hours, fee in [("Basic", 24, 49), ("Business", 8, 199), ("Enterprise", 2, 750)]:
        put("crm_plan", name=name, response_hours=hours, monthly_fee=fee)
    for i in range(11):
        first, last = nth_person(FIRST, LAST, i)
        login = f"{first[0]}{last}".lower()
        put(
            "auth_user",
            username=login,
            first_name=first,
            last_name=last,
            is_staff=1,
            email=f"{login}@desk.example",
            is_active=i not in (6, 9),
            last_login=d.moment(day(-n(1, 50))),
            date_joined=d.moment(day(-n(700, 1500))),
        )
        put("desk_agent", user_id=i + 1, team_id=i % 3 + 1, timezone="Europe/London")
        put("auth_user_groups", user_id=i + 1, group_id=2 if i % 4 == 0 else 1)
    for i in range(36):
        name = nth_person(
            "Alder Brightwell Corvus Dunmore Eastgate Fenwick Halden",
            "Group Partners Trust Holdings Services Direct",
            i,
        )
        city, country = d.pick("Leeds/GB, Bristol/GB, Glasgow/GB, Dublin/IE, Utrecht/NL").split("/")
        put(
            "crm_organization",
            name=" ".join(name),
            city=city,
            country=country,
            status=d.pick("active, active, active, trial, churned"),
            plan_id=n(1, 3),
            industry_id=n(1, 5),
            region_id=n(1, 2) if country == "GB" else 3,
            account_manager_id=n(1, 4),
            seats=n(5, 400),
            renewal_date=day(n(1, 250)),
        )
    for i in range(110):
        name = nth_person(FIRST, LAST, i + 20)
        put(
            "crm_contact",
            name=" ".join(name),
            email=".".join(name).lower() + "@mail.example",
            phone=f"07700 900{n(100, 999)}",
            organization_id=i % 36 + 1,
            is_vip=d.chance(0.1),
            title=d.pick("Office Manager, Finance Director, IT Lead"),
            language="en",
        )
    for i in range(1, 901):
        at = -int((900 - i) * 0.68) - 1
        done = at < -6 and d.chance(0.9 if at < -60 else 0.5)
        agent = n(1, 10) if done or d.chance(0.8) else None
        end = d.moment(day(min(-1, at + n(1, 14)))) if done else None
        put(
            "desk_ticket",
            subject=d.pick(SUBJECTS),
            status=d.pick("solved, closed, closed" if done else "open, open, pending, on-hold"),
            priority=d.pick("low, normal, normal, high, urgent"),
            source=d.pick("email, email, web-form, phone, chat"),
            queue_id=n(1, 7),
            type_id=n(1, 4),
            product_id=n(1, 4),
            requester_id=d.choice([c for c in range(1, 106) if c % 36 < 34]),
            assigned_to_id=agent,
            due_date=day(at + 10),
            resolved=end,
            first_response_minutes=n(3, 900) if agent else None,
            reopen_count=d.choice([0] * 9 + [1, 2]),
            sla_breached=d.chance(0.15),
            is_escalated=d.chance(0.1),
            custom_field_data="{}",
            created=d.moment(day(at)),
        )
        for tag in d.sample(range(1, 6), d.choice([0, 0, 1, 2])):
            put("desk_ticket_tags", ticket_id=i, tag_id=tag)
        for _ in range(n(0, 2) if agent else 0):
            put(
                "desk_timeentry",
                ticket_id=i,
                user_id=n(1, 10),
                minutes=5 * n(1, 30),
                billable=d.chance(0.3),
                date=day(at),
                created=d.moment(day(at)),
            )
        for _ in range(n(0, 3)):
            put(
                "desk_comment",
                ticket_id=i,
                author_id=n(1, 11),
                is_internal=d.chance(0.3),
                body=d.pick("Looking into it, Please send logs, Chased"),
                created=d.moment(day(at + 1)),
            )
        if done and d.chance(0.5):
            put("desk_rating", ticket_id=i, score=d.choice([1, 2, 3, 4, 4, 5, 5]), created=end)
    for i in range(20):
        title = " ".join(
            nth_person(
                "Importing Exporting Approving Archiving",
                "timesheets payslips invoices receipts users",
                i,
            )
        )
        put(
            "kb_article",
            title=title,
            status=d.pick("published, published, draft, archived"),
            category_id=n(1, 3),
            author_id=n(1, 6),
            view_count=n(0, 5000),
            helpful_votes=n(0, 90),
        )
