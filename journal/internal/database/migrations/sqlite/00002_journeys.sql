-- +goose Up
CREATE TABLE credentials (
    traveler TEXT NOT NULL PRIMARY KEY,
    hash     BLOB NOT NULL,
    played   INTEGER NOT NULL -- highest for the last played of those with one hash
) WITHOUT ROWID;
CREATE INDEX credentials_by_hash ON credentials (hash);
