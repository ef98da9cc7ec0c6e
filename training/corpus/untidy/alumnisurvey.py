"""An invented college's alumni survey, as the form tool exported it."""

import sqlite3
from datetime import date

from invent import Dice, insert

TODAY = "2024-05-06"
AGREE = "Strongly agree, Agree, Agree, Neither agree nor disagree, Disagree, Strongly disagree"
SINGLE = {
    "Which degree did you earn?": "Bachelor's, Bachelor's, Bachelor's, Master's, Doctorate",
    "What was your major field of study?": (
        "Biology, Business, Business, Computer Science, Education, Engineering, History, Nursing"
    ),
    "What is your gender?": "Female, Female, Female, Female, Male, Male, Male, Non-binary",
    "Which state do you currently live in?": (
        "Ohio, Ohio, Ohio, Michigan, Illinois, New York, California, Texas, Outside the US"
    ),
    "Were you the first in your family to attend college?": "Yes, No, No",
    "How long after graduating did it take to find your first job?": (
        "Had a job before graduating, Less than 3 months, 3-6 months, 7-12 months, More than a year"
    ),
    "Overall, how satisfied are you with your education?": (
        "Very satisfied, Very satisfied, Satisfied, Satisfied, Neutral, Dissatisfied, "
        "Very dissatisfied"
    ),
    "How much do you agree? [My degree was worth the cost]": AGREE,
    "How much do you agree? [My courses prepared me for my career]": AGREE,
    "How much do you agree? [I feel connected to the college]": AGREE,
    "Have you donated to the college in the past 5 years?": "Yes, No, No, No",
    "Would you be willing to mentor a current student?": "Yes, No, Maybe",
    "How often do you read the alumni magazine?": "Every issue, Sometimes, Rarely, Never",
}
STATUS = (
    "Employed full-time, Employed full-time, Employed full-time, Employed part-time, "
    "Self-employed, Unemployed, In graduate school"
)
INCOMES = [
    "Under $25,000",
    "$25,000 - $49,999",
    "$50,000 - $74,999",
    "$75,000 - $99,999",
    "$100,000 - $149,999",
    "$150,000 or more",
    "Prefer not to say",
]
ACTIVITIES = {
    "Internship": 0.45,
    "Study abroad": 0.2,
    "Varsity athletics": 0.15,
    "Greek life": 0.25,
    "Undergraduate research": 0.3,
}
CHANNELS = {"Email": 0.7, "Text message": 0.3, "Postal mail": 0.15, "LinkedIn": 0.35}
EMPLOYERS = "Cleveland Clinic, Kroger, Deloitte, Honda, Google, Columbus City Schools, Nationwide"
COMMENTS = "More career help please, Loved my professors, Tuition was too high, Fix the parking"


def build(db: sqlite3.Connection) -> None:
    dice = Dice(44)
    for n in range(860):
        year = dice.randint(1980, 2023)
        age = 2024 - year + dice.randint(21, 26)
        low = (age - 5) // 10 * 10 + 5
        status = "Retired" if age > 60 and dice.chance(0.5) else dice.pick(STATUS)
        working = status.startswith("Employed")
        row: dict[str, object] = {
            "Response ID": 90100 + n,
            "Timestamp": dice.moment(dice.days_before(date(2024, 4, 30), 0, 57)),
            "Finished": "TRUE" if dice.chance(0.9) else "FALSE",
            "Duration (in seconds)": dice.randint(90, 1500),
            "What year did you graduate?": year,
            "What is your age?": "Under 25"
            if age < 25
            else "65+"
            if age > 64
            else f"{low}-{low + 9}",
            "Which best describes your current employment status?": status,
            "Who is your current employer?": dice.pick(EMPLOYERS)
            if working and dice.chance(0.6)
            else "",
            "What is your annual income before taxes?": dice.choice(
                INCOMES if working else [*INCOMES[:3], INCOMES[-1], ""]
            ),
        }
        for position, (question, answers) in enumerate(SINGLE.items()):
            skipped = position > 5 and (row["Finished"] == "FALSE" or dice.chance(0.02))
            row[question] = "" if skipped else dice.pick(answers)
        for activity, share in ACTIVITIES.items():
            header = f"Which did you take part in? (Select all that apply) - {activity}"
            row[header] = activity if dice.chance(share) else ""
        row["How should we contact you? (Select all that apply)"] = ";".join(
            c for c, share in CHANNELS.items() if dice.chance(share)
        )
        row["How likely are you to recommend us to a friend? (0-10)"] = (
            min(10, dice.randint(2, 12)) if row["Finished"] == "TRUE" else None
        )
        row["Any other comments?"] = dice.pick(COMMENTS) if dice.chance(0.12) else ""
        if n == 0:
            columns = ", ".join(
                f'"{q}" {"TEXT" if isinstance(a, str) else "INTEGER"}' for q, a in row.items()
            )
            db.execute(f'CREATE TABLE "Alumni Survey 2024 (Responses)" ({columns})')
        insert(db, '"Alumni Survey 2024 (Responses)"', *row.values())
