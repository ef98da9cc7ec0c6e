"""An invented phone company's Kimball warehouse, with no declared keys."""

import sqlite3
from datetime import date, timedelta

from invent import Dice, day_from, insert, nth_person

TODAY = "2025-07-09"
TABLES = """DimDate DateKey FullDate DayNameOfWeek MonthNumberOfYear MonthName CalendarQuarter
 CalendarYear FiscalYear IsWeekend
DimCustomer CustomerKey CustomerBK FullName MSISDN Segment GeographyKey PlanKey HandsetKey
 CustomerStatus CreditBand BirthDate Gender IsAutoPay IsPaperless ActivationDateKey ChurnDateKey
 ChurnReason RowStartDate RowEndDate IsCurrent SourceSystem Salutation AltPhone RowHash
DimGeography GeographyKey City ProvinceCode ProvinceName SalesRegion
DimPlan PlanKey PlanCode PlanName PlanType MonthlyFeeAmount DataAllowanceGB
 ContractMonthCount IsOnSale
DimHandset HandsetKey Manufacturer ModelName Is5G RetailPriceAmount
DimChannel ChannelKey ChannelName ChannelType
DimAgent AgentKey AgentName TeamName Status
DimIssue IssueKey IssueCategory IssueDescription
DimAudit AuditKey PackageName ExecStartDate Status InsertRowCount
DimPromotion PromotionKey PromotionName DiscountAmount StartDate EndDate
FactUsageMonthly MonthDateKey CustomerKey PlanKey VoiceMinutes SMSCount DataUsedGB RoamingMinutes
 DroppedCallCount AuditKey
FactBilling InvoiceNumber CustomerKey PlanKey BillDateKey DueDateKey PaidDateKey RecurringAmount
 OverageAmount RoamingAmount TaxAmount TotalBilledAmount PaymentMethod PromotionKey AuditKey
FactCareTicket TicketNumber CustomerKey AgentKey ChannelKey IssueKey OpenedDateKey ClosedDateKey
 HandleMinutes IsEscalated CSATScore GoodwillCreditAmount AuditKey
stg_CRM_Customer cust_no full_name msisdn segment status load_dt
stg_Billing_Invoice inv_no cust_no total bill_dt load_dt
stg_CDR_Reject file_name line_no error_desc
etl_Watermark TableName LastLoadDate"""
ROWS = {
    "DimGeography": """Toronto,ON,Ontario,Central;Ottawa,ON,Ontario,Central;Laval,QC,Quebec,East;
Halifax,NS,Nova Scotia,East;Calgary,AB,Alberta,West;Red Deer,AB,Alberta,West;
Kelowna,BC,British Columbia,West""",
    "DimPlan": """PP05,Pocket,Prepaid,19,5,0,1;PP12,Pocket Plus,Prepaid,29,12,0,1;
PO20,Everyday,Postpaid,45,20,12,1;PO50,Streamer,Postpaid,65,50,24,1;
PO99,Voyager,Postpaid,90,100,24,1;LG08,Heritage,Postpaid,38,8,36,0""",
    "DimHandset": """Apple,iPhone 15,1,1129;Apple,iPhone 11,0,549;Samsung,Galaxy S24,1,1099;
Samsung,Galaxy A14,0,239;Google,Pixel 8,1,949;Motorola,Moto G Play,0,179;Nokia,G42,1,299""",
    "DimChannel": "Phone,Assisted;Web Chat,Digital;Store,Assisted;Email,Digital",
    "DimIssue": """Billing,Disputed charge;Billing,Refund request;Network,No signal;
Network,Slow data;Device,SIM swap;Device,Cracked screen;Account,Password reset""",
    "DimAgent": """Noor Haddad,Tier 1,Active;Felix Roy,Tier 1,Active;Joy Abara,Tier 1,Left;
Wes Kowal,Tier 2,Active;Mina Park,Tier 2,Active;Remi Caron,Retention,Active""",
}
FIRST = "Aiden Chloe Harpreet Luc Mei Owen Sadie Tariq Yvonne Bruno Nadia Graham Ines"
LAST = (
    "Tremblay Singh MacNeil Wong Gagnon Fraser Petrov Dhillon Leblanc Osei Clarke Ito Silva Novak"
)


def column_type(name: str) -> str:
    if name.endswith(("Amount", "GB")):
        return "DECIMAL(12,2)"
    if name.startswith("Is") and not name.startswith("Issue"):
        return "BIT"
    if name.endswith(("Key", "Count", "Minutes", "Year", "Quarter", "Score")):
        return "INT"
    return "DATE" if name.endswith("Date") else "VARCHAR(80)"


def key(day: date | None) -> int:
    return int(day.strftime("%Y%m%d")) if day else -1


def build(db: sqlite3.Connection) -> None:
    d, today = Dice(502), date.fromisoformat(TODAY)
    width = {}
    for line in TABLES.replace("\n ", " ").splitlines():
        table, *names = line.split()
        db.execute(f"CREATE TABLE {table} ({', '.join(f'{n} {column_type(n)}' for n in names)})")
        width[table] = len(names)

    def add(table: str, *row: object) -> int | None:
        return insert(db, table, *row, *[None] * (width[table] - len(row)))

    for table, rows in ROWS.items():
        for i, row in enumerate(rows.split(";"), 1):
            add(table, i, *row.strip().split(","))
        add(table, -1, *["Unknown"] * (3 if table in ("DimGeography", "DimPlan") else 2))
    add("DimPromotion", -1, "No Promotion")
    add("DimDate", -1, None, "Unknown")
    add("DimCustomer", -1, "N/A", "Unknown", None, "Unknown", -1, -1, -1, "Unknown")
    for n in range(1096):
        day = date(2023, 1, 1) + timedelta(n)
        parts = f"{day:%A}", day.month, f"{day:%B}", (day.month + 2) // 3, day.year
        add("DimDate", key(day), day, *parts, day.year + (day.month > 3), day.weekday() > 4)
    for n in range(1, 21):
        add(
            "DimAudit",
            n,
            d.pick("Load_Billing, Load_Usage"),
            day_from(TODAY, n - 21),
            d.pick("Success, Success, Failed"),
            d.randint(0, 300),
        )
    for table in ("FactBilling", "FactUsageMonthly", "FactCareTicket"):
        add("etl_Watermark", table, TODAY)
    plans = {
        p: (fee, gb)
        for p, fee, gb in db.execute(
            "SELECT PlanKey, MonthlyFeeAmount, DataAllowanceGB FROM DimPlan"
        )
    }
    months = [date(2024 + m // 12, m % 12 + 1, 1) for m in range(18)]
    invoice, ticket = 700000, 9000
    for i in range(1, 121):
        name, number = " ".join(nth_person(FIRST, LAST, i)), f"S{10000 + i}"
        start = d.days_before(today, 45, 900)
        end = d.days_before(today, 5, 300) if (today - start).days > 400 and d.chance(0.3) else None
        change = start + timedelta(80) if (today - start).days > 100 and d.chance(0.35) else None
        plan, old = d.sample(range(1, 7), 2)
        who = (
            number,
            name,
            f"1416555{i:04}",
            d.pick("Consumer, Consumer, Student, Business, Senior"),
            d.randint(1, 7),
        )
        handset = d.choice([-1, 1, 1, 2, 3, 3, 4, 5, 6])
        born = d.days_before(
            today, *{"Student": (6600, 9500), "Senior": (23800, 30000)}.get(who[3], (8000, 23000))
        )
        traits = d.pick("A, B, C"), born, d.pick("F, M"), d.chance(0.55), d.chance(0.7), key(start)
        status = "Churned" if end else "Suspended" if d.chance(0.08) else "Active"
        why = d.pick("Price, Price, Coverage, Moved abroad, Competitor offer") if end else None
        if change:
            add(
                "DimCustomer",
                500 + i,
                *who,
                old,
                handset,
                "Active",
                *traits,
                -1,
                None,
                start,
                change,
                0,
                "CRM",
            )
        add(
            "DimCustomer",
            i,
            *who,
            plan,
            handset,
            status,
            *traits,
            key(end),
            why,
            change or start,
            "9999-12-31",
            1,
            "CRM",
        )
        if i % 6 == 0:
            add("stg_CRM_Customer", number, name.upper(), who[2], who[3], status[0], TODAY)
        for month in months:
            if not start <= month <= (end or today):
                continue
            row, on = (500 + i, old) if change and month < change else (i, plan)
            fee, allowance = plans[on]
            data, roam = (
                round(allowance * d.uniform(0.2, 1.12), 2),
                d.randint(5, 120) if d.chance(0.08) else 0,
            )
            add(
                "FactUsageMonthly",
                key(month),
                row,
                on,
                d.randint(10, 900),
                d.randint(0, 400),
                data,
                roam,
                d.randint(0, 6),
                1,
            )
            charges = fee, round(max(0, data - allowance) * 10, 2), roam * 0.5
            tax, billed = round(sum(charges) * 0.13, 2), month + timedelta(27)
            paid = billed + timedelta(d.randint(1, 25))
            settled = paid <= today and d.chance(0.97)
            method = d.pick("Credit Card, Credit Card, Direct Debit, Cash") if settled else None
            invoice, total = invoice + 1, round(sum(charges) + tax, 2)
            dates = key(billed), key(billed + timedelta(21)), key(paid if settled else None)
            add(
                "FactBilling", f"INV{invoice}", row, on, *dates, *charges, tax, total, method, -1, 2
            )
            if month == months[-1]:
                add("stg_Billing_Invoice", f"INV{invoice}", number, total, billed, TODAY)
            if i % 9 and d.chance(0.3):
                ticket, opened = ticket + 1, month + timedelta(d.randrange(28))
                closed = opened + timedelta(d.randint(0, 9)) if d.chance(0.93) else None
                keys = (
                    row,
                    d.randint(1, 6),
                    d.choice([1, 1, 2, 2, 3, 4]),
                    d.randint(1, 7),
                    key(opened),
                    key(closed),
                )
                score = d.randint(1, 5) if closed and d.chance(0.7) else None
                add(
                    "FactCareTicket",
                    f"T{ticket}",
                    *keys,
                    d.randint(2, 75),
                    d.chance(0.14),
                    score,
                    d.choice([0, 0, 0, 10, 25]),
                    3,
                )
