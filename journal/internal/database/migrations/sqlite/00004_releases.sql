-- +goose Up
CREATE TABLE blobs (
    hash TEXT NOT NULL PRIMARY KEY, -- the SHA-256 of data, in hex
    data BLOB NOT NULL
);

CREATE TABLE releases (
    hash         TEXT NOT NULL PRIMARY KEY, -- that of its level's blob
    published_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE regions (
    id      TEXT NOT NULL PRIMARY KEY,
    edition TEXT NOT NULL, -- the one in force
    version INTEGER NOT NULL -- raised when nodes must read the worlds and pins again
) WITHOUT ROWID;

CREATE TABLE editions (
    digest TEXT NOT NULL PRIMARY KEY -- has been in force
) WITHOUT ROWID;

CREATE TABLE declarations (
    node    TEXT NOT NULL PRIMARY KEY,
    edition TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE worlds (
    region  TEXT NOT NULL,
    id      TEXT NOT NULL,
    release TEXT NOT NULL,
    follows INTEGER NOT NULL,
    PRIMARY KEY (region, id)
) WITHOUT ROWID;

CREATE TABLE pins (
    room    TEXT NOT NULL PRIMARY KEY,
    region  TEXT NOT NULL,
    world   TEXT NOT NULL,
    release TEXT NOT NULL,
    kept_ms INTEGER NOT NULL -- the room is in play until then
) WITHOUT ROWID;
CREATE INDEX pins_by_world ON pins (region, world);

CREATE TABLE dropped_rooms (
    room TEXT NOT NULL PRIMARY KEY
) WITHOUT ROWID;
