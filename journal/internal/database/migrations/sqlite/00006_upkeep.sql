-- +goose Up
CREATE TABLE documents (
    name       TEXT NOT NULL PRIMARY KEY,
    data       BLOB NOT NULL,
    changed_ms INTEGER NOT NULL
);

CREATE TABLE locks (
    name       TEXT NOT NULL PRIMARY KEY,
    holder     TEXT NOT NULL,
    expires_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE tombstones (
    key       TEXT NOT NULL PRIMARY KEY, -- of a spawned thing that has been destroyed
    buried_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE supplies (
    goods TEXT NOT NULL PRIMARY KEY,
    count INTEGER NOT NULL -- what swept receipts created, less what they consumed
) WITHOUT ROWID;

CREATE TABLE restores (begun_ms INTEGER NOT NULL); -- has a row while one is unfinished

CREATE INDEX receipts_by_age ON receipts (stored_ms);

ALTER TABLE nodes ADD COLUMN version TEXT NOT NULL DEFAULT '';
ALTER TABLE nodes ADD COLUMN protocol TEXT NOT NULL DEFAULT '';
