CREATE TABLE agency (
    code TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    country TEXT NOT NULL,
    founded_year INTEGER NOT NULL
);

CREATE TABLE body (
    name TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    orbits TEXT REFERENCES body (name),
    radius_km REAL NOT NULL
);

CREATE TABLE rocket (
    name TEXT PRIMARY KEY,
    agency_code TEXT NOT NULL REFERENCES agency (code),
    height_m REAL NOT NULL,
    stages INTEGER NOT NULL,
    capacity_kg INTEGER NOT NULL,
    first_year INTEGER NOT NULL,
    reusable TEXT NOT NULL
);

CREATE TABLE spaceport (
    name TEXT PRIMARY KEY,
    country TEXT NOT NULL,
    latitude REAL NOT NULL
);

CREATE TABLE mission (
    code TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    agency_code TEXT NOT NULL REFERENCES agency (code),
    rocket TEXT NOT NULL REFERENCES rocket (name),
    spaceport TEXT NOT NULL REFERENCES spaceport (name),
    destination TEXT NOT NULL REFERENCES body (name),
    launched_on DATE,
    ended_on DATE,
    outcome TEXT NOT NULL,
    mass_kg INTEGER NOT NULL,
    cost_usd INTEGER
);

CREATE TABLE astronaut (
    id INTEGER PRIMARY KEY,
    full_name TEXT NOT NULL,
    nationality TEXT NOT NULL,
    profession TEXT NOT NULL,
    born_on DATE NOT NULL,
    selected_year INTEGER NOT NULL,
    agency_code TEXT NOT NULL REFERENCES agency (code)
);

CREATE TABLE crew (
    mission_code TEXT NOT NULL REFERENCES mission (code),
    astronaut_id INTEGER NOT NULL REFERENCES astronaut (id),
    role TEXT NOT NULL,
    spacewalk_minutes INTEGER NOT NULL,
    PRIMARY KEY (mission_code, astronaut_id)
);

CREATE TABLE instrument (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE mission_instrument (
    mission_code TEXT NOT NULL REFERENCES mission (code),
    instrument_id INTEGER NOT NULL REFERENCES instrument (id),
    PRIMARY KEY (mission_code, instrument_id)
);
