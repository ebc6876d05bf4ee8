-- +goose Up
CREATE TABLE nodes (
    id         TEXT PRIMARY KEY,
    expires_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE rooms (
    id    TEXT PRIMARY KEY,
    epoch INTEGER NOT NULL,
    node  TEXT -- NULL while parked
) WITHOUT ROWID;

CREATE TABLE checkpoints (
    room TEXT NOT NULL PRIMARY KEY,
    data BLOB NOT NULL
);

CREATE TABLE things (
    key      TEXT NOT NULL PRIMARY KEY,
    kind     INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    room     TEXT,
    holder   TEXT,
    home     TEXT,
    dormant  INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    payload  BLOB NOT NULL,
    CONSTRAINT one_owner CHECK ((room IS NULL) <> (holder IS NULL))
);
CREATE INDEX things_by_room ON things (room) WHERE NOT dormant;
CREATE INDEX things_by_holder ON things (holder) WHERE holder IS NOT NULL;
CREATE INDEX things_by_home ON things (home) WHERE home IS NOT NULL;

CREATE TABLE receipts (
    id        TEXT NOT NULL PRIMARY KEY,
    committed INTEGER NOT NULL,
    reason    TEXT NOT NULL,
    stored_ms INTEGER NOT NULL,
    effects   BLOB
);

CREATE TABLE credentials (
    hash     BLOB PRIMARY KEY,
    traveler TEXT NOT NULL
) WITHOUT ROWID;
