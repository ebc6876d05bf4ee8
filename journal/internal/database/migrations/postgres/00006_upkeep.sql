-- +goose Up
CREATE TABLE documents (
    name       text COLLATE "C" PRIMARY KEY,
    data       bytea NOT NULL,
    changed_ms bigint NOT NULL
);

CREATE TABLE locks (
    name       text COLLATE "C" PRIMARY KEY,
    holder     text NOT NULL,
    expires_ms bigint NOT NULL
);

CREATE TABLE tombstones (
    key       text COLLATE "C" PRIMARY KEY, -- of a spawned thing that has been destroyed
    buried_ms bigint NOT NULL
);

CREATE TABLE supplies (
    goods text COLLATE "C" PRIMARY KEY,
    count bigint NOT NULL -- what swept receipts created, less what they consumed
);

CREATE TABLE restores (begun_ms bigint NOT NULL); -- has a row while one is unfinished

CREATE INDEX receipts_by_age ON receipts (stored_ms);

ALTER TABLE nodes ADD COLUMN version text NOT NULL DEFAULT '';
ALTER TABLE nodes ADD COLUMN protocol text NOT NULL DEFAULT '';
