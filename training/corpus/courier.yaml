# The glossary of an invented parcel carrier, for the questions in courier-taught.txt.
version: 1

tables:
  parcel: [consignment]
  customer: [shipper]
  certificate: [ticket]

values:
  parcel.service_level:
    priority: [express, overnight]
  parcel.status:
    live: [at_depot, in_transit]
  customer.country:
    Benelux: [Belgium, Netherlands]
  vehicle.fuel_type:
    ICE, combustion: [diesel, petrol]

adjectives:
  worn/fresh: vehicle.odometer_km
  oversize: = parcel where weight_kg > 20 or length_cm > 120
  punctual: = trip where delay_min <= 10

definitions:
  key account: = customer where count(parcel) >= 20
  exception: = parcel where status in ('lost', 'returned')
  billings: = sum(parcel.price_eur where status != 'lost')
  yield: = sum(parcel.price_eur) / sum(parcel.weight_kg)
  exception rate: = percent(count(exception), count(parcel))
  wheel time: = trip.duration_min - trip.delay_min

verbs:
  tender: {subject: customer, object: parcel}
  inject: {subject: parcel.origin_depot_id, object: parcel}
