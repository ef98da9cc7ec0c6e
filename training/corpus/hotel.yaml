# The glossary of an invented hotel group, for the questions in hotel-taught.txt.
version: 1

tables:
  Hotel: [property]
  MaintenanceRequest: [work order, job card]

values:
  Reservation.Channel:
    direct: [Website, Phone]
    third party: [Expedia, Travel Agent]
  Hotel.Country:
    Iberia, Iberian: [Spain, Portugal]
  Guest.LoyaltyTier:
    elite: [Gold, Platinum]

adjectives:
  spacious/poky: Room.AreaSqm
  upscale: hotels with at least 4 stars
  outstanding: = MaintenanceRequest where ResolvedAt is empty

definitions:
  long stay: = Reservation where Nights >= 7
  detractor: = Review where Rating <= 2
  room revenue: = sum(Reservation.TotalAmount where Status in ('Checked In', 'Checked Out'))
  room nights: = sum(Reservation.Nights where Status in ('Checked In', 'Checked Out'))
  ADR, average daily rate: = room revenue / room nights
  pax: = Reservation.Adults + Reservation.Children
  wash rate: = percent(count(Reservation where Status in ('Cancelled', 'No Show')), count(Reservation))

verbs:
  raise: {subject: MaintenanceRequest.ReportedById, object: MaintenanceRequest}
  handle: {subject: MaintenanceRequest.AssignedToId, object: MaintenanceRequest}
