# yaml-language-server: $schema=domain.schema.json
# The words of the sample space programmes: nldb demo space
version: 1
today: 2025-06-30

tables:
  body: [world]
  rocket: [launcher]
  spaceport: {name: spaceport, synonyms: [launch site]}
  mission: {synonyms: [flight], date: launched_on}

columns:
  body.orbits: {name: primary}
  rocket.capacity_kg: [payload]

values:
  body.name:
    red planet: Mars
    gas giant: [Jupiter, Saturn]

links:
  body.orbits: {role: primary}

verbs:
  orbit, circle: {subject: body, object: body.orbits}
  fly to, visit:
    - {subject: mission, object: mission.destination}
    - {subject: rocket, object: mission.destination}
  carry: {subject: mission, object: instrument}
  fly on: {subject: astronaut, object: mission, via: crew}

adjectives:
  big, large / small: body.radius_km
  powerful/weak: rocket.capacity_kg
  heavy/light: mission.mass_kg

definitions:
  probe: = mission where kind != 'crewed'
  veteran: = astronaut where count(crew) >= 3
  reliability, success rate: >
    = percent(count(mission where outcome = 'success'),
    count(mission where outcome in ('success', 'failure')))

examples:
  - ask: the biggest moon
    gives: Ganymede
  - ask: how many veterans are there
    means: = count(astronaut where count(crew) >= 3)
  - the most powerful rocket
  - reliability by rocket
  - how many probes carried a radar
  - which missions visited a gas giant
