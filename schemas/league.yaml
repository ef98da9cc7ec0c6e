# yaml-language-server: $schema=domain.schema.json
# The words of the sample football league: nldb demo league
version: 1
today: 2025-09-17

tables:
  Team: [club, side]
  Stadium: [ground]
  Card: [booking]
  Match: {synonyms: [game, fixture], date: KickOff}

columns:
  Match.Attendance: [crowd, gate]
  Player.WeeklyWage: [pay, salary]

values:
  Player.Position:
    keeper, goalie: goalkeeper
    striker: forward

links:
  Goal.ScorerId: {preferred: true}

verbs:
  play for: {subject: Player, object: Team}
  score: {subject: Goal.ScorerId, object: Goal}
  set up, assist: {subject: Goal.AssisterId, object: Goal}
  win: {subject: Match.WinnerId, object: Match}
  host: {subject: Match.HomeTeamId, object: Match.AwayTeamId}
  officiate: {subject: Referee, object: Match}

adjectives:
  big/small: Stadium.Capacity
  late: = Goal where Minute >= 80
  goalless: = Match where HomeScore + AwayScore = 0

definitions:
  draw: = Match where HomeScore = AwayScore
  thriller: = Match where HomeScore + AwayScore >= 6
  home lead: = Match.HomeScore - Match.AwayScore
  wage bill: = 52 * sum(Player.WeeklyWage)

examples:
  - ask: how many draws were there
    means: = count(Match where HomeScore = AwayScore)
  - which team won the most matches
  - wage bill by club
  - thrillers in 2025
  - the biggest ground
  - how many strikers play for Irongate United
