version: 1

tables:
  films: [movie, picture]
  studios: [production company]
  awards: [prize]

columns:
  films.runtime_minutes: [length, running time]
  films.box_office: {synonyms: [gross, takings, earnings], unit: dollar}
  films.budget: {synonyms: [cost], unit: dollar}
  films.rating: [score]

values:
  films.genre:
    scary: [horror, thriller]
    funny: comedy

adjectives:
  long/short: films.runtime_minutes
  expensive/cheap: films.budget
  successful: films.box_office
  good/bad: films.rating
  new/old: [films.release_year, studios.founded_year]
  recent/early: films.release_year
  young/old: people.birth_year
  tall/short: people.height_cm
  valuable: awards.prize_money
  profitable: = films where box_office > budget
  acclaimed: films with a rating of at least 8
  award winning: = films where wins
  prolific: = people where count(roles) >= 8

verbs:
  direct: {subject: films.director_id, object: films}
  act in, star in, appear in, play in: {subject: people, object: films, via: roles}
  star, feature: {subject: films, object: people, via: roles}
  make, produce, release: {subject: studios, object: films}
  win, receive: {subject: films, object: awards, via: wins}
  go to: {subject: awards, object: films, via: wins}
  follow: {subject: films, object: films.sequel_of_id}
  work for: {subject: films.director_id, object: studios}

definitions:
  profit: = films.box_office - films.budget
  flop: = films where box_office < budget
  blockbuster: films with a box office over 200 million
  epic: films longer than 150 minutes
  sequel: = films where sequel_of_id is not empty
  actor: = people where roles
  director: people who directed a film
