"""An invented music school's PHP application: prefixed tables, Y/N enums, one table of people."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2025-03-12"
# After a column's name, # marks an integer and $ a decimal. Each table gets its own ID column.
SCHEMA = """
Person title surname firstName preferredName officialName gender dob username status canLogin
  cadenzaRoleIDPrimary# cadenzaFamilyID# email emailAlternate phone1Type phone1 phone2 address1
  address1District postcode dateStart dateEnd departureReason lastSchool profession employer
  emergency1Name emergency1Number photoConsent lockerNumber lastTimestamp image_240 fields;
Role category name nameShort type; Family name status homeAddress languageHomePrimary;
SchoolYear name status sequenceNumber# firstDay lastDay;
SchoolYearTerm cadenzaSchoolYearID# name nameShort firstDay lastDay;
Staff cadenzaPersonID# type jobTitle hourlyRate$ firstAidQualified dbsExpiry biography;
Discipline name nameShort section active; Space name type capacity# piano bookable comment;
Tuition cadenzaSchoolYearID# cadenzaPersonIDStudent# cadenzaPersonIDTutor# cadenzaDisciplineID#
  cadenzaSpaceID# dayOfWeek timeStart length# termFee$ status reportable comment timestampCreated;
AttendanceLog cadenzaTuitionID# date type reason context cadenzaPersonIDTaker# timestampTaken;
ExamEntry cadenzaPersonID# cadenzaDisciplineID# board level# date mark# descriptor comment;
Ensemble name type dayOfWeek cadenzaPersonIDLeader# maxParticipants# active description;
EnsemblePerson cadenzaEnsembleID# cadenzaPersonID# status timestamp;
FinanceInvoice cadenzaPersonID# cadenzaSchoolYearTermID# status invoiceIssueDate invoiceDueDate
  amount$ paidDate paidAmount$ paymentType reminderCount# notes;
Asset idTag name vendor purchaseCost$ status cadenzaPersonIDResponsible# returnExpected borrowable;
ApplicationForm surname firstName cadenzaDisciplineID# status howDidYouHear timestamp;
Setting scope name value; Module name type active; Action name category; Theme name active;
Permission cadenzaRoleID# cadenzaActionID#; Log cadenzaPersonID# title timestamp;
Session sessionData timestampModified; Migration name version; Hook name type; i18n code name;
Country printable_name iddCountryCode; Language name; District name; DaysOfWeek name schoolDay;
CustomField context name type active; EmailTemplate templateName templateBody; Tag name;
Notification cadenzaPersonID# status text; NotificationEvent event active; Alarm type status;
Messenger subject body timestamp; MessengerTarget type id#; MessengerReceipt contactType confirmed;
FileExtension type extension name; String original replacement; House name nameShort;
Rubric name category active; RubricRow cadenzaRubricID# title; Scale name usage;
ScaleGrade cadenzaScaleID# value descriptor; Unit name description; Resource name type tags;
PlannerEntry date name homework; FinanceBudget name active; FinanceExpense title status cost$;
Payment gateway status amount$; SpaceBooking cadenzaSpaceID# date; PersonReset key timestamp;
PersonUpdate cadenzaPersonID# status; StaffAbsence cadenzaPersonID# reason status
"""
FIRST = """Amara Ben Chloe Dev Elsie Finn Grace Hugo Isla Jonah Keira Leo Maya Noah Orla Pavel Rosa
Sam Tara Umar Vera Will Yasmin Zach Nina Oscar Priya Ruth Theo"""
LAST = """Abbott Bhatt Clarke Doyle Evans Fraser Gill Hughes Iqbal Jensen Kowalski Lloyd Mensah
Novak Okafor Price Quinn Reid Singh Turner Usman Vance Walsh Young Zhang Barker Costa Dunn Ellis
Frost Grant Holt Irwin Joyce Kerr Lamb Moss Nash Owen Patel Rowe Shaw Tait Webb Yates Ames Bell"""
SUBJECTS = """Piano:Keyboard Violin:Strings Cello:Strings Guitar:Strings Flute:Woodwind
Clarinet:Woodwind Saxophone:Woodwind Trumpet:Brass Drums:Percussion Singing:Voice Oboe:Woodwind"""
DAYS = "Monday, Tuesday, Wednesday, Thursday, Saturday, Saturday"


def build(db: sqlite3.Connection) -> None:
    r = Dice(211)
    for spec in SCHEMA.split(";"):
        table, *names = spec.split()
        kinds = {"#": "INT", "$": "DECIMAL(10,2)"}
        columns = ", ".join(f'"{n.rstrip("#$")}" {kinds.get(n[-1], "VARCHAR(90)")}' for n in names)
        db.execute(f"CREATE TABLE cadenza{table} (cadenza{table}ID INTEGER PRIMARY KEY, {columns})")

    def add(table: str, *row: object, **more: object) -> int:
        names = [c[1] for c in db.execute(f"PRAGMA table_info(cadenza{table})")][1:]
        values = dict(zip(names, row, strict=False)) | more
        marks = ", ".join("?" * len(values))
        sql = f"INSERT INTO cadenza{table} ({', '.join(values)}) VALUES ({marks})"
        return db.execute(sql, list(values.values())).lastrowid or 0

    def ago(least: int, most: int) -> str:
        return day_from(TODAY, -r.randint(least, most))

    def person(first: str, last: str, role: int, family: int | None, status: str = "Full") -> int:
        key = add(
            "Person",
            "",
            last,
            first,
            first,
            f"{first} {last}",
            r.pick("F, M"),
            ago(2300, 6500) if role == 3 else None,
            f"{first}.{last}".lower(),
            status,
            r.flag(0.7),
            role,
            family,
            f"{first}.{last}@example.org".lower() if r.chance(0.8) else "",
            "",
            "Mobile",
            f"07700 900{r.randint(100, 999)}",
            "",
            f"{r.randint(1, 90)} {r.pick('Mill Lane, Park Road, The Grove')}",
            r.pick("Headingley, Horsforth, Roundhay, Otley, Pudsey"),
            dateStart=ago(560, 1900),
            photoConsent=r.flag(0.8),
            lastTimestamp=r.moment(ago(1, 300)),
        )
        if status == "Left":
            db.execute(
                "UPDATE cadenzaPerson SET dateEnd = ?, departureReason = ? WHERE rowid = ?",
                (ago(195, 240), r.pick("Moved away, Cost, Lost interest, Lost interest"), key),
            )
        return key

    for role in ("Administrator", "Teacher", "Student", "Parent"):
        add("Role", role if role in ("Student", "Parent") else "Staff", role, role[:3], "Core")
        add("Module", f"{role} Dashboard", "Core", "Y")
        add("Setting", "System", f"allow{role}Login", "Y")
    terms = []
    for year, status in enumerate(("Past", "Current", "Upcoming"), 1):
        y = 2022 + year
        add("SchoolYear", f"{y}-{y - 1999}", status, year, f"{y}-09-01", f"{y + 1}-07-31")
        for name, start, end in (
            ("Autumn", f"{y}-09-04", f"{y}-12-16"),
            ("Spring", f"{y + 1}-01-06", f"{y + 1}-03-29"),
            ("Summer", f"{y + 1}-04-22", f"{y + 1}-07-19"),
        ):
            terms.append(
                (add("SchoolYearTerm", year, f"{name} Term", name[:3], start, end), year, start)
            )
    for subject in SUBJECTS.split():
        name, section = subject.split(":")
        add("Discipline", name, name[:3].upper(), section, "Y")
    for name, size in (
        ("Recital Hall", 120),
        ("Studio 1", 6),
        ("Studio 2", 4),
        ("Attic", 8),
        ("Annexe", 25),
    ):
        add(
            "Space",
            name,
            "Performance" if size > 20 else "Teaching",
            size,
            "NY"[size % 3 == 0],
            "Y",
        )
    for i in range(14):
        key = person(*nth_person(FIRST, LAST, i * 3 + 500), 2 if i < 12 else 1, None)
        add(
            "Staff",
            key,
            "Teaching" if i < 12 else "Support",
            "Tutor" if i < 12 else "Office",
            24 + i * 5 % 17 if i < 12 else 14,
            r.flag(0.4),
            day_from(TODAY, i * 55 - 130),
        )
    for i, name in enumerate(
        ("Junior Strings", "Jazz Band", "Chamber Choir", "Wind Band", "Samba Group")
    ):
        add(
            "Ensemble",
            name,
            "Vocal" if i == 2 else "Instrumental",
            r.pick(DAYS),
            i * 2 + 2,
            12 + i * 4,
            "YN"[i == 4],
        )
    for i, last in enumerate(LAST.split()):
        add(
            "Family",
            last,
            r.pick("Married, Single, Separated"),
            "",
            r.pick("English, English, Polish, Urdu"),
        )
        person(FIRST.split()[(i + 20) % 29], last, 4, i + 1)
    for i in range(115):
        left = i % 8 == 7
        pupil = person(*nth_person(FIRST, LAST, i), 3, i % 47 + 1, "Left" if left else "Full")
        for subject in r.sample(range(1, 11), r.choice((1, 1, 2))) + [1] * (i % 19 == 18):
            tutor = r.choice((1, 11, 12)) if subject == 1 else subject
            length = r.choice((30, 30, 45, 60))
            for year in (1,) if left else r.choice(((1, 2), (1, 2), (2,))):
                slot = add(
                    "Tuition",
                    year,
                    pupil,
                    tutor,
                    subject,
                    r.randint(2, 5),
                    r.pick(DAYS),
                    f"{r.randint(14, 19)}:00:00",
                    length,
                    length * (5 + year),
                    "Active" if year == 2 else "Ended",
                    "Y",
                )
                for week in range(9 if year == 2 else 0):
                    day = day_from("2025-01-06", week * 7 + slot % 4)
                    kind = r.pick("Present, " * 9 + "Absent, Late")
                    add(
                        "AttendanceLog",
                        slot,
                        day,
                        kind,
                        r.pick("Illness, Illness, Holiday, School trip")
                        if kind == "Absent"
                        else "",
                        "Lesson",
                        tutor,
                        r.moment(day),
                    )
            for level in range(start := r.randint(1, 6), start + r.randint(0, 2)):
                mark = r.randint(88, 146)
                result = ("Fail", "Pass", "Merit", "Distinction")[
                    sum(mark >= m for m in (100, 120, 130))
                ]
                add(
                    "ExamEntry",
                    pupil,
                    subject,
                    r.pick("ABRSM, ABRSM, Trinity"),
                    level,
                    ago(10, 540),
                    mark,
                    result,
                )
        fees = dict(
            db.execute(
                "SELECT cadenzaSchoolYearID, SUM(termFee) FROM cadenzaTuition"
                " WHERE cadenzaPersonIDStudent = ? GROUP BY 1",
                (pupil,),
            )
        )
        for term, year, day in terms[:5]:
            if year in fees:
                status = r.pick("Paid, " * (5 if term == 5 else 25) + "Issued, Issued, Cancelled")
                paid = (
                    (
                        day_from(day, r.randint(1, 50)),
                        fees[year],
                        r.pick("Bank Transfer, Bank Transfer, Card, Cheque"),
                    )
                    if status == "Paid"
                    else (None, None, None)
                )
                add(
                    "FinanceInvoice",
                    pupil,
                    term,
                    status,
                    day,
                    day_from(day, 28),
                    fees[year],
                    *paid,
                    r.randint(0, 3) if status == "Issued" else 0,
                )
        for group in r.sample(range(1, 5), 0 if left else r.choice((0, 0, 1, 2))):
            add(
                "EnsemblePerson",
                group,
                pupil,
                r.pick("Accepted, Accepted, Accepted, Waiting List"),
                r.moment(ago(20, 180)),
            )
        if i % 3 == 0:
            status = r.pick("On Loan, On Loan, On Loan, Available, Repair")
            loan = (pupil, ago(-120, 40)) if status == "On Loan" else (None, None)
            add(
                "Asset",
                f"INS{i:03}",
                r.pick("Violin 1/2, Violin 3/4, Cello, Flute, Trumpet"),
                r.pick("Yamaha, Stentor, Jupiter"),
                r.randint(90, 900),
                status,
                *loan,
                "Y",
            )
            add(
                "ApplicationForm",
                *nth_person(FIRST, LAST, i + 800)[::-1],
                r.randint(1, 5),
                r.pick("Pending, Waiting List, Accepted, Withdrawn"),
                r.pick("Friend, Friend, Facebook, School, Leaflet"),
                r.moment(ago(1, 300)),
            )
            add("Log", pupil, r.pick("Login - Success, Login - Failed"), r.moment(ago(0, 60)))
