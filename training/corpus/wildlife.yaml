version: 1

tables:
  species: [animal, creature]
  reserves: [park, nature reserve, sanctuary]
  rangers: [warden]
  habitats: [environment]

columns:
  species.animal_class: [class, kind]
  species.status: [conservation status]
  species.lifespan_years: [life expectancy]
  reserves.area_km2: [size]
  reserves.entry_fee: [admission, ticket price]
  habitats.rainfall_mm: [rain]
  habitats.mean_temp_c: [temperature]
  populations.headcount: [population]

values:
  species.status:
    threatened, at risk: [vulnerable, endangered, critically endangered]
  species.animal_class:
    cold blooded: [reptile, amphibian, fish]

adjectives:
  heavy/light: species.weight_kg
  big/small: [species.weight_kg, reserves.area_km2, regions.area_km2]
  large: [species.weight_kg, reserves.area_km2, regions.area_km2]
  long/short: species.length_cm
  fast/slow: species.top_speed_kmh
  wet/dry: habitats.rainfall_mm
  hot/cold: habitats.mean_temp_c
  new/old: reserves.founded_year
  old/young: rangers.age
  popular, busy/quiet: reserves.annual_visitors
  expensive/cheap: reserves.entry_fee
  free: = reserves where entry_fee = 0
  giant: species heavier than 100 kg
  major: = reserves where area_km2 > 1000
  rare: = species where sum(populations.headcount) < 500

verbs:
  eat, hunt, prey on, feed on: {subject: diets.predator_id, object: diets.prey_id}
  live in, inhabit:
    - {subject: species, object: reserves, via: populations}
    - {subject: species, object: habitats}
    - {subject: species, object: regions, via: populations}
  shelter, protect: {subject: reserves, object: species, via: populations}
  patrol, work at, look after: {subject: rangers, object: reserves}
  lie in: {subject: reserves, object: regions}

definitions:
  predator, carnivore: species that eat a species
  herbivore: species that do not eat any species
  apex predator: predators that are not eaten by any species
  crowding: = reserves.annual_visitors / reserves.area_km2
