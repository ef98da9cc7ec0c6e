# The glossary of an invented chain of gyms, for the questions in gym-taught.txt.
version: 1
fiscal_year_starts: April

tables:
  clubs: [site, branch]
  visits: [swipe]
  equipment: [kit]

values:
  equipment.type:
    cardio machine: [Bike, Cross Trainer, Rower, Treadmill]
  membershipPlans.name:
    concession: [Student, Off-Peak]
  payments.status:
    bounced: failed

adjectives:
  dormant: active members with no visits in the last 30 days
  strenuous/gentle: classes.caloriesBurned
  roomy/cramped: clubs.floorAreaSqft

definitions:
  regular: = members where count(visits) >= 30
  leaver: = members where status = 'cancelled'
  no-show: = bookings where not attended and classDate < today
  takings: = sum(payments.amount where status = 'paid')
  secondary spend: = sum(payments.amount where status = 'paid' and purpose != 'Membership')
  churn rate: = percent(count(members where status = 'cancelled'), count(members))
  BMI: = members.weightKg * 10000 / (members.heightCm * members.heightCm)

verbs:
  lead: {subject: classes.trainerId, object: classes}
  bring in: {subject: members.referredById, object: members}
