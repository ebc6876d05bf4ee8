-- +goose Up
CREATE TABLE stacks (
    key   TEXT NOT NULL PRIMARY KEY, -- an item's
    goods TEXT NOT NULL,
    count INTEGER NOT NULL
);

CREATE TABLE entries (
    region  TEXT NOT NULL,
    key     TEXT NOT NULL,
    shelf   TEXT NOT NULL, -- the key up to its first slash
    version INTEGER NOT NULL, -- 0 only within a transaction, to lock a key that is absent
    number  INTEGER NOT NULL,
    value   BLOB NOT NULL,
    PRIMARY KEY (region, key)
);
CREATE INDEX entries_by_number ON entries (region, shelf, number, key);
