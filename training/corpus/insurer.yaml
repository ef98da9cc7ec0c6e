# The glossary of an invented insurer, for the questions in insurer-taught.txt.
version: 1
fiscal_year_starts: July

tables:
  BROKER: [producer, intermediary]
  RIDER: [endorsement, add-on]
  PRODUCT: [line of business, LOB]

values:
  CLAIM.CAUSE:
    cat, weather: [Flood, Hail]
  CUSTOMER.STATE:
    Gulf states: [Texas, Florida]
  POLICY.STATUS:
    in force: ACTIVE

adjectives:
  creditworthy: CUSTOMER.CREDIT_SCORE
  subprime: customers with a credit score below 600
  delinquent: = INSTALLMENT where PAID_DT is empty and DUE_DT < today

definitions:
  large loss: = CLAIM where CLAIMED_AMT >= 5000
  repeat claimant: = CUSTOMER where count(CLAIM) >= 5
  GWP, written premium: = sum(POLICY.ANNUAL_PREMIUM where STATUS != 'CANCELLED')
  indemnity: = sum(CLAIM.PAYOUT_AMT)
  loss ratio: = percent(indemnity, GWP)
  cycle time: = days(CLAIM.FILED_DT, CLAIM.SETTLED_DT)

verbs:
  place: {subject: BROKER, object: POLICY}
  sign off: {subject: CLAIM.APPROVED_BY, object: CLAIM}
  work: {subject: CLAIM.ADJUSTER_ID, object: CLAIM}
