"""An invented PHP course platform: prefixed tables, undeclared keys and unix times."""

import sqlite3

from invent import Dice, nth_person

TODAY = "2025-11-18"
NOW, DAY = 1763424000, 86400
TABLES = """user: auth confirmed# deleted# suspended# username idnumber firstname lastname
 middlename email phone1 phone2 institution department address city country lang timezone
 firstaccess# lastaccess# lastip description
course: categoryid# fullname shortname idnumber summary format startdate# enddate# visible# lang
 teacherid# level studyhours# maxbytes# groupmode# theme sortorder#
course_category: name description parent# visible# sortorder#
enrol_method: courseid# method name status# cost# currency password enrolperiod#
enrolment: methodid# userid# status timestart# timeend# timecompleted# progress# modifierid#
payment: userid# courseid# amount# currency gateway status couponcode txnid
course_grade: userid# courseid# rawgrade# finalgrade# grademax# letter locked# feedback
quiz: courseid# name intro timelimit# maxattempts# passmark# timeopen# timeclose#
quiz_attempt: quizid# userid# attempt# state score# timestart# timefinish#
certificate_issue: userid# courseid# code emailed#
course_review: userid# courseid# rating# reviewtext approved#
forum_post: courseid# userid# parent# subject message
log: userid# courseid# action target ip
config: name value
role: name shortname description
role_assign: roleid# userid# contextid#"""
UNUSED = """badge badge_issued block block_position blog_entry cache_flag calendar_event chat
 chat_message cohort cohort_member competency config_log context course_section
 course_request customfield customfield_data file filter glossary glossary_entry group
 group_member lesson lesson_page message notification oauth_token plugin question_bank
 role_capability scale scorm scorm_track session tag tag_instance task_queue upgrade_log wiki"""
COURSES = """\
Python for Beginners|PY101|1|120;Advanced SQL|SQL301|1|180;Web Design Basics|WEB101|1|90
Cloud Fundamentals|CLD110|1|200;Bookkeeping Essentials|BK100|2|150;Project Management|PM200|2|240
Negotiation Skills|NEG150|2|110;Spanish A1|ES-A1|3|80;Business German|DE-B2|3|160
Fire Safety|FS01|4|30;Food Hygiene|FH02|4|40;First Aid Refresher|FA03|4|45
Portrait Photography|PHO210|5|130;Watercolour Painting|ART120|5|70;Podcasting|POD100|5|60"""
FIRST = """Amara Ben Chloe Dmitri Elif Farid Greta Hugo Ines Jamal Keiko Liam Marta Nikhil Orla
Pablo Rosa"""
LAST = "Okafor Walsh Novak Haddad Lindgren Tanaka Moreau Silva Brandt Kaur Doyle Petrov Quinn"


def build(db: sqlite3.Connection) -> None:
    d = Dice(71)
    specs = TABLES.replace("\n ", " ").splitlines()
    spare = ["name description status#", "userid# courseid# type", "name type courseid# value"]
    for spec in specs + [f"{name}: {d.choice(spare)}" for name in UNUSED.split()]:
        name, words = spec.split(": ")
        columns = [w[:-1] + " BIGINT" if "#" in w else w + " VARCHAR(255)" for w in words.split()]
        db.execute(
            f"CREATE TABLE lp_{name} (id INTEGER PRIMARY KEY, {', '.join(columns)}, "
            "timecreated BIGINT, timemodified BIGINT)"
        )

    def add(table: str, at: int, **row: object) -> int | None:
        row |= {"timecreated": at, "timemodified": min(NOW, at + d.randrange(20 * DAY))}
        sql = f"INSERT INTO lp_{table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return db.execute(sql, list(row.values())).lastrowid

    old = NOW - 720 * DAY
    for name in ["Technology", "Business", "Languages", "Compliance", "Creative"]:
        add("course_category", old, name=name, parent=0, visible=1)
    for name in ["Manager", "Teacher", "Student"]:
        add("role", old, name=name, shortname=name.lower())
    for name, value in [("theme", "slate"), ("country", "GB"), ("currency", "GBP")]:
        add("config", old, name=name, value=value)
    courses = COURSES.replace("\n", ";").split(";")
    for c, line in enumerate(courses, 1):
        name, code, category, cost = line.split("|")
        add(
            "course",
            old,
            categoryid=category,
            fullname=name,
            shortname=code,
            idnumber="",
            format=d.pick("topics, weeks"),
            startdate=old + c * 3 * DAY,
            enddate=0,
            visible=int(c not in (9, 15)),
            lang="en",
            teacherid=c % 6 + 1,
            maxbytes=0,
            level=["beginner", "intermediate", "advanced"][(c + 2) % 4 % 3],
            studyhours=d.randint(3, 60),
            sortorder=c * 100,
        )
        for method in ["manual", "self", "paid"]:
            add(
                "enrol_method",
                old,
                courseid=c,
                method=method,
                status=0,
                currency="GBP",
                cost=cost if method == "paid" else None,
                enrolperiod=0,
            )
        for part in ["Checkpoint", "Final Exam"]:
            add(
                "quiz",
                old,
                courseid=c,
                name=f"{code} {part}",
                timelimit=d.randint(1, 6) * 600,
                maxattempts=3,
                passmark=d.choice([50, 60, 70]),
                timeopen=0,
                timeclose=0,
            )
    for u in range(1, 201):
        first, last = nth_person(FIRST, LAST, u - 1)
        city, country = d.pick(
            "Leeds GB, London GB, Bristol GB, Dublin IE, Cork IE, Berlin DE, Madrid ES, Toronto CA"
        ).split()
        joined = old if u < 7 else NOW - d.randint(5 * DAY, 660 * DAY)
        seen = 0 if u % 19 == 0 else d.randint((joined + NOW) // 2, NOW)
        add(
            "user",
            joined,
            auth=d.pick("email, email, google, manual"),
            confirmed=int(u % 38 > 0),
            deleted=0,
            suspended=int(u % 23 == 0),
            username=f"{first}.{last}".lower(),
            firstname=first,
            lastname=last,
            email=f"{first}{u}@example.org".lower(),
            phone1="",
            institution=d.pick(", , Harbour Foods, Kestrel Bank, Alder Council"),
            city=city,
            department=d.pick(", , Finance, Operations, IT"),
            country=country,
            lang="en",
            timezone="99",
            firstaccess=seen and joined,
            lastaccess=seen,
        )
        add("role_assign", joined, roleid=2 if u < 7 else 3, userid=u, contextid=1)
        for c in d.sample(range(1, 15), d.randint(1, 5) if u > 6 and seen else 0):
            at, method = d.randint(joined, seen), d.choice([0, 1, 2, 2])
            status = d.pick("active, active, completed, completed, dropped")
            end, done = d.randint(at, min(seen, at + 90 * DAY)), status == "completed"
            who = {"userid": u, "courseid": c}
            add(
                "enrolment",
                at,
                methodid=c * 3 - 2 + method,
                userid=u,
                status=status,
                timeend=0,
                timestart=at,
                timecompleted=end if done else None,
                progress=100 if done else d.randrange(95),
            )
            add("log", at, **who, action="viewed", target="course", ip=f"192.0.2.{u}")
            if method == 2:
                coupon = d.choice([None, None, None, "WELCOME20", "SPRING20"])
                add(
                    "payment",
                    at,
                    **who,
                    currency="GBP",
                    gateway=d.pick("stripe, stripe, paypal"),
                    amount=int(courses[c - 1].split("|")[3]) * (0.8 if coupon else 1),
                    status="refunded" if status == "dropped" and u % 2 else "paid",
                    couponcode=coupon,
                    txnid=f"tx{at:x}",
                )
            for attempt in range(1, d.randint(1, 4)):
                over = d.chance(0.9)
                add(
                    "quiz_attempt",
                    end,
                    quizid=c * 2 - (not done),
                    userid=u,
                    attempt=attempt,
                    state="finished" if over else "abandoned",
                    timestart=end,
                    score=d.randint(25, 100) if over else None,
                    timefinish=end + d.randint(200, 600) if over else 0,
                )
            if d.chance(0.3):
                add("forum_post", end, **who, parent=0, subject=d.pick("Hello, Deadline, Stuck"))
            if done:
                grade = d.randint(45, 99)
                add(
                    "course_grade",
                    end,
                    **who,
                    rawgrade=grade,
                    finalgrade=grade,
                    grademax=100,
                    letter="DDCBAA"[grade // 10 - 4],
                    locked=0,
                )
                if grade >= 55:
                    add("certificate_issue", end, **who, code=f"C{u:03}{c:02}", emailed=1)
                if d.chance(0.6):
                    add(
                        "course_review",
                        end,
                        **who,
                        rating=d.choice([1, 2, 3, 4, 4, 5, 5]),
                        approved=int(d.chance(0.85)),
                    )
