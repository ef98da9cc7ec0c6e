version: 1

tables:
  operators: [company, train company]
  lines: [route, railway line]
  stations: [train station]
  towns: [city, place]

columns:
  stations.annual_passengers: [passengers, footfall]
  stations.elevation_m: [altitude, height]
  towns.population: [people, inhabitants, residents]
  operators.staff: [employees, workers]

links:
  operators.head_office_town_id: {role: head office, synonyms: [headquarters]}
  connections.neighbour_id: {role: neighbour, synonyms: [neighbor]}

adjectives:
  long/short: lines.length_km
  fast/slow: lines.top_speed_kmh
  busy/quiet: stations.annual_passengers
  high/low: stations.elevation_m
  big/small: [towns.population, counties.area_km2, operators.staff, stations.platforms]
  large: [towns.population, counties.area_km2, operators.staff, stations.platforms]
  new/old: [stations.opened_year, lines.opened_year, operators.founded_year]
  punctual, reliable: operators.punctuality_pct
  major:
    - = stations where annual_passengers > 1500000
    - = towns where population > 50000
  accessible: = stations where is_step_free
  seaside: coastal towns
  inland: towns that are not coastal
  electric: electrified lines
  diesel: = lines where not is_electrified
  victorian: stations opened before 1902

verbs:
  run, operate: {subject: operators, object: lines}
  stop at, call at: {subject: lines, object: stations, via: stops}
  serve:
    - {subject: lines, object: stations, via: stops}
    - {subject: lines, object: towns, via: stops}
    - {subject: operators, object: stations, via: stops}
  go through, pass through, run through:
    - {subject: lines, object: towns, via: stops}
    - {subject: lines, object: counties, via: stops}
  on: {subject: stations, object: lines, via: stops}
  connect to, connect with, next to: {subject: connections.station_id, object: connections.neighbour_id}
  based in: {subject: operators, object: operators.head_office_town_id}

definitions:
  interchange: = stations where count(stops) > 1
  high speed line: = lines where top_speed_kmh >= 200
  village: towns with a population under 15000
  population density: = sum(towns.population) / sum(counties.area_km2)
