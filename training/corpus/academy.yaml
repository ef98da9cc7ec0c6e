# The glossary of an invented online school, for the questions in academy-taught.txt.
version: 1
fiscal_year_starts: September

tables:
  lms_enrolment: [seat]
  lms_instructor: [creator]

values:
  lms_student.country:
    EMEA: [Germany, Spain, Nigeria]
    Americas: [Brazil, Canada, United States]
  lms_enrolment.status:
    abandoned: [dropped, refunded]

adjectives:
  seasoned/green: lms_instructor.years_experience
  premium: courses with a price over 100
  stalled: = lms_enrolment where status = 'in_progress' and progress_pct < 25

definitions:
  alumnus, alumni: = lms_student where count(lms_enrolment where status = 'completed') >= 1
  power learner: = lms_student where count(lms_enrolment) >= 6
  distinction: = lms_enrolment where final_score >= 85
  rave: = lms_rating where stars = 5
  net sales: = sum(lms_enrolment.amount_paid where status != 'refunded')
  finish rate: = percent(count(lms_enrolment where status = 'completed'), count(lms_enrolment))
  runtime: = sum(lms_lesson.duration_seconds) / 60

verbs:
  build: {subject: lms_course.author_id, object: lms_course}
  vet: {subject: lms_course.reviewer_id, object: lms_course}
  sit: {subject: lms_student, object: lms_course, via: lms_enrolment}
