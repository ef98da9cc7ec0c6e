"""An invented online school, with the prefixed tables that Django makes."""

import sqlite3
from functools import partial

from invent import Dice, day_from, insert, nth_person

TODAY = "2026-04-22"

SCHEMA = """
CREATE TABLE lms_category (
  id integer PRIMARY KEY, name varchar(60), parent_id integer REFERENCES lms_category(id));
CREATE TABLE lms_instructor (
  id integer PRIMARY KEY, display_name varchar(80), country varchar(40), years_experience integer,
  hourly_rate decimal, is_verified bool, joined_on date);
CREATE TABLE lms_course (
  id integer PRIMARY KEY, title varchar(120), category_id integer REFERENCES lms_category(id),
  author_id integer REFERENCES lms_instructor(id),
  reviewer_id integer REFERENCES lms_instructor(id), level varchar(20), language varchar(20),
  price_usd decimal, is_featured bool, status varchar(12), published_on date);
CREATE TABLE lms_lesson (
  id integer PRIMARY KEY, course_id integer REFERENCES lms_course(id), title varchar(120),
  kind varchar(10), duration_seconds integer, is_free_preview bool);
CREATE TABLE lms_skill (id integer PRIMARY KEY, name varchar(40));
CREATE TABLE lms_course_skills (
  id integer PRIMARY KEY, course_id integer REFERENCES lms_course(id),
  skill_id integer REFERENCES lms_skill(id));
CREATE TABLE lms_student (
  id integer PRIMARY KEY, first_name varchar(40), last_name varchar(40), email varchar(254),
  country varchar(40), date_of_birth date, occupation varchar(40), is_active bool,
  date_joined datetime, last_login datetime);
CREATE TABLE lms_enrolment (
  id integer PRIMARY KEY, student_id integer REFERENCES lms_student(id),
  course_id integer REFERENCES lms_course(id), enrolled_at datetime, completed_at datetime,
  status varchar(12), progress_pct integer, final_score integer, amount_paid decimal,
  coupon_code varchar(20));
CREATE TABLE lms_rating (
  id integer PRIMARY KEY, enrolment_id integer REFERENCES lms_enrolment(id), stars integer,
  comment text, helpful_votes integer, created_at datetime);
CREATE TABLE django_migrations (
  id integer PRIMARY KEY, app varchar(255), name varchar(255), applied datetime);
"""

FIRST = "Amara Ben Chloe Diego Elif Farah Gavin Hana Ivan Júlia Kofi Lena Mateo Nadia Omar Pia Raj"
LAST = "Okafor Whitlock Marsh Fuentes Demir Haddad Pryce Sato Volkov Brandão Mensah Kraus Nair"
COUNTRIES = "India, India, United States, United States, Brazil, Germany, Nigeria, Canada, Spain"
CATEGORIES = [
    ("Technology", None),
    ("Business", None),
    ("Creative", None),
    ("Programming", 1),
    ("Data Science", 1),
    ("Marketing", 2),
    ("Finance", 2),
    ("Photography", 3),
    ("Design", 3),
    ("Music", 3),
]
INSTRUCTORS = (
    "Tara Lindgren, Victor Osei, Wendy Chao, Yusuf Karim, Sofia Bellini, Neil Drummond, Ruth Adler"
)
SKILLS = "Python, SQL, Excel, Statistics, Storytelling, Photoshop, Git, Leadership"
# Title, category, author, level, price and skills.
COURSES = [
    ("Coding from Scratch", 4, 1, "beginner", 49, [1, 7]),
    ("Practical Machine Learning", 5, 2, "advanced", 199, [1, 2, 4]),
    ("Databases for Analysts", 5, 2, "intermediate", 79, [2, 3]),
    ("Brand Strategy", 6, 3, "intermediate", 89, [5]),
    ("Street Portraits", 8, 5, "beginner", 35, [5, 6]),
    ("Budgeting Basics", 7, 4, "beginner", 0, [3]),
    ("Web Apps in a Weekend", 4, 1, "intermediate", 119, [1, 2, 7]),
    ("Company Valuation", 7, 4, "advanced", 249, [3, 4]),
    ("Typography Essentials", 9, 5, "beginner", 29, [6]),
    ("Copywriting Bootcamp", 6, 3, "beginner", 59, [5]),
    ("Charts That Persuade", 5, 2, "beginner", 0, [3, 4, 5]),
    ("Compilers Demystified", 4, 6, "advanced", 159, []),
    ("Night Skies", 8, 5, "intermediate", 65, [6]),
    ("Deep Learning Lab", 5, 2, "advanced", 229, [1]),
    ("Logo Workshop", 9, 3, "intermediate", 45, []),
]

day = partial(day_from, TODAY)
person = partial(nth_person, FIRST, LAST)


def build(db: sqlite3.Connection) -> None:
    rng = Dice(41, hours=(6, 21))
    pick, chance = rng.pick, rng.chance
    add = partial(insert, db)

    db.executescript(SCHEMA)
    add("django_migrations", 1, "lms", "0001_initial", rng.moment(day(-1300)))
    for category in CATEGORIES:
        add("lms_category", None, *category)
    for skill_name in SKILLS.split(", "):
        add("lms_skill", None, skill_name)
    for index, name in enumerate(INSTRUCTORS.split(", ")):
        terms = (rng.randint(2, 25), rng.randint(40, 140), index % 3 != 2, day(index * 40 - 1400))
        add("lms_instructor", None, name, pick(COUNTRIES), *terms)
    for course, (title, subject, author, level, price, skills) in enumerate(COURSES, 1):
        status = "draft" if course > 13 else "archived" if course == 9 else "published"
        reviewer = (author + course % 3) % 7 + 1 if course % 5 else None
        offer = (level, "Spanish" if course % 5 == 0 else "English", price, course % 3 == 1, status)
        published = day(course * 35 - 1280) if course < 14 else None
        add("lms_course", course, title, subject, author, reviewer, *offer, published)
        for skill in skills:
            add("lms_course_skills", None, course, skill)
        for part in range(1, rng.randint(5, 19) if course < 15 else 0):
            lesson = (pick("video, video, video, quiz, reading"), rng.randint(90, 2700), part < 3)
            add("lms_lesson", None, course, f"{title}: part {part}", *lesson)
    enrolment = 0
    for student in range(1, 216):
        first, last = person(student - 1)
        joined = -rng.randint(500, 820) if student < 40 else -int(820 * rng.random() ** 1.4)
        job = pick("Engineer, Teacher, Nurse, Designer, Accountant") if chance(0.8) else None
        profile = (f"learner{student}@{pick('example.com, example.org')}", pick(COUNTRIES))
        login = rng.moment(day(int(joined * rng.random() ** 3))) if student < 205 else None
        account = (
            day(-rng.randint(6200, 23000)),
            job,
            chance(0.85),
            rng.moment(day(joined)),
            login,
        )
        add("lms_student", student, first, last, *profile, *account)
        count = rng.randint(3 if student < 15 else 1, 6) if student < 196 else 0
        for course in rng.sample(range(1, 14), count):
            start = rng.randint(joined, 0)
            end = start + rng.randint(5, 90)
            done = end < 0 and chance(0.55)
            status = "completed" if done else pick("in_progress, in_progress, dropped, refunded")
            result = (100, rng.randint(45, 100)) if done else (rng.randint(0, 95), None)
            coupon = pick("WELCOME20, SPRING20, FRIEND20") if chance(0.3) else None
            paid = round(COURSES[course - 1][4] * (0.8 if coupon else 1), 2)
            enrolment += 1
            dates = (rng.moment(day(start)), rng.moment(day(end)) if done else None)
            add("lms_enrolment", enrolment, student, course, *dates, status, *result, paid, coupon)
            if done and course != 12 and chance(0.75):
                comment = (
                    pick("Too fast, Great examples, Poor audio, Great pace")
                    if chance(0.6)
                    else None
                )
                stars = rng.choice([1, 2, 3, 4, 4, 5, 5, 5])
                add(
                    "lms_rating",
                    None,
                    enrolment,
                    stars,
                    comment,
                    rng.randint(0, 60),
                    rng.moment(day(end)),
                )
