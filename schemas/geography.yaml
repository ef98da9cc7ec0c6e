# yaml-language-server: $schema=domain.schema.json
# For the US geography database of GeoQuery (Zelle and Mooney 1996), with the tables of
# Finegan-Dollak et al. 2018. A river or lake has one row for each state that it lies in.
version: 1

tables:
  state: {label: state_name}
  city: town
  mountain: peak
  highlow: {name: elevation record}

columns:
  state.population: [people, citizens, inhabitants, residents]
  city.population: [people, citizens, inhabitants, residents, size]
  state.area: [size]
  state.density: [population density, population per square km]
  state.capital: [capital city]
  mountain.mountain_altitude: [height, elevation]
  highlow.highest_point: [high point, highest spot, highest peak]
  highlow.lowest_point: [low point, lowest spot]
  highlow.highest_elevation: [elevation, height]

values:
  state.country_name, city.country_name, river.country_name, lake.country_name, mountain.country_name:
    us, america, united states, country, continental us: usa

links:
  city.state_name: {preferred: true}
  border_info.border: {role: neighbor}

verbs:
  border, neighbor, adjoin, surround, next to, adjacent to, adjacent:
    - {subject: border_info.border, object: border_info.state_name}
    - {subject: state, object: river}
  flow through, run through, pass through, go through, cross, traverse, wash:
    {subject: river, object: state}

adjectives:
  big, large / small: [state.area, city.population, river.length, lake.area]
  long/short: river.length
  populous, populated: [state.population, city.population]
  dense/sparse: state.density
  high, tall: [mountain.mountain_altitude, highlow.highest_elevation]
  major:
    - = city where population > 150000
    - = river where length > 750
    - = lake where area > 750
  big: = city where population > 150000

examples:
  - which states border texas
  - what is the longest river that flows through colorado
  - how many major cities are in florida
  - what is the population of the largest state
