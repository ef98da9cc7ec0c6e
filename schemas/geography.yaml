# yaml-language-server: $schema=domain.schema.json
# For the US geography database of GeoQuery (Zelle and Mooney 1996), with the tables of
# Finegan-Dollak et al. 2018. A river or lake has one row for each state that it lies in, so
# counts of rivers, and "does not flow through", go by those stretches.
version: 1

# Everything is in one country, so it is enough that the states say so.
hide: [city.country_name, lake.country_name, mountain.country_name, river.country_name]

tables:
  city: town
  mountain: [mount, peak]
  river: {one_per_name: true}
  # One row holds a state's two extreme points.
  highlow: {name: point, synonyms: [spot], show: [highest_point, lowest_point]}
  border_info: {name: pair}

columns:
  state.population: [people, citizens, inhabitants, residents]
  city.population: [people, citizens, inhabitants, residents, size]
  state.area: [size]
  state.density: [population density, population per square km]
  state.country_name: {name: nation}
  mountain.mountain_altitude: [height]
  highlow.highest_point: {name: summit}
  highlow.lowest_point: {name: bottom}
  highlow.highest_elevation: {name: summit elevation, synonyms: [height]}
  highlow.lowest_elevation: {name: floor elevation}
  river.traverse: {name: state name}
  border_info.border: {name: second}
  border_info.state_name: {name: first}

values:
  state.country_name:
    us, america, united states, country, continental us: usa

links:
  river.traverse: {role: }

verbs:
  border, neighbor, adjoin, surround, next to, adjacent to, adjacent:
    {subject: border_info.border, object: border_info.state_name}
  flow through, run through, pass through, go through, cross, traverse, wash:
    {subject: river, object: state}

adjectives:
  big, large / small: [state.area, city.population, river.length, lake.area]
  long/short: river.length
  populous, populated: [state.population, city.population]
  dense/sparse: state.density
  high, tall: [mountain.mountain_altitude, highlow.highest_elevation]
  /low: highlow.lowest_elevation
  major:
    - = city where population > 150000
    - = river where length > 750
    - = lake where area > 750

definitions:
  capital, capital city, state capital:
    - = state.capital
    - = city where city_name = state.capital
  elevation:
    - = highlow.highest_elevation
    - = highlow.lowest_elevation
  big city: major cities
  high point: = highlow.highest_point
  low point: = highlow.lowest_point

examples:
  - which states border texas
  - what is the longest river that flows through colorado
  - how many major cities are in florida
  - what is the population of the largest state
