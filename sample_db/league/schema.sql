CREATE TABLE Stadium (
    StadiumId INTEGER PRIMARY KEY,
    Name TEXT NOT NULL UNIQUE,
    Town TEXT NOT NULL,
    Capacity INTEGER NOT NULL,
    YearOpened INTEGER NOT NULL
);

CREATE TABLE Team (
    TeamId INTEGER PRIMARY KEY,
    Name TEXT NOT NULL UNIQUE,
    Colour TEXT NOT NULL,
    YearFounded INTEGER NOT NULL,
    StadiumId INTEGER NOT NULL REFERENCES Stadium (StadiumId)
);

CREATE TABLE Player (
    PlayerId INTEGER PRIMARY KEY,
    Name TEXT NOT NULL,
    TeamId INTEGER REFERENCES Team (TeamId),
    Position TEXT NOT NULL,
    ShirtNumber INTEGER,
    Nationality TEXT NOT NULL,
    BirthDate DATE NOT NULL,
    HeightCm INTEGER NOT NULL,
    WeeklyWage INTEGER,
    IsCaptain BOOLEAN NOT NULL
);

CREATE TABLE Referee (
    RefereeId INTEGER PRIMARY KEY,
    Name TEXT NOT NULL
);

CREATE TABLE Match (
    MatchId INTEGER PRIMARY KEY,
    Season INTEGER NOT NULL,
    Round INTEGER NOT NULL,
    KickOff DATETIME NOT NULL,
    HomeTeamId INTEGER NOT NULL REFERENCES Team (TeamId),
    AwayTeamId INTEGER NOT NULL REFERENCES Team (TeamId),
    WinnerId INTEGER REFERENCES Team (TeamId),
    RefereeId INTEGER REFERENCES Referee (RefereeId),
    HomeScore INTEGER,
    AwayScore INTEGER,
    Attendance INTEGER
);

CREATE TABLE Goal (
    GoalId INTEGER PRIMARY KEY,
    MatchId INTEGER NOT NULL REFERENCES Match (MatchId),
    ScorerId INTEGER NOT NULL REFERENCES Player (PlayerId),
    AssisterId INTEGER REFERENCES Player (PlayerId),
    Minute INTEGER NOT NULL,
    Kind TEXT NOT NULL
);

CREATE TABLE Card (
    CardId INTEGER PRIMARY KEY,
    MatchId INTEGER NOT NULL REFERENCES Match (MatchId),
    PlayerId INTEGER NOT NULL REFERENCES Player (PlayerId),
    Minute INTEGER NOT NULL,
    Colour TEXT NOT NULL
);
