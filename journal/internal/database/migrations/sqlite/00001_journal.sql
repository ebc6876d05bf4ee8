-- +goose Up
CREATE TABLE rosters (
    region      TEXT PRIMARY KEY,
    secret      TEXT, -- NULL until a node starts without one of its own
    last_number INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE nodes (
    id          TEXT NOT NULL PRIMARY KEY,
    expires_ms  INTEGER NOT NULL,
    region      TEXT NOT NULL DEFAULT '',
    name        TEXT NOT NULL DEFAULT '',
    number      INTEGER NOT NULL DEFAULT 0,
    address     TEXT NOT NULL DEFAULT '',
    page        TEXT NOT NULL DEFAULT '',
    build       TEXT NOT NULL DEFAULT '',
    fingerprint TEXT NOT NULL DEFAULT '',
    max_rooms   INTEGER NOT NULL DEFAULT 0,
    reported_ms INTEGER NOT NULL DEFAULT 0,
    report      BLOB
);

CREATE TABLE rooms (
    id         TEXT PRIMARY KEY,
    epoch      INTEGER NOT NULL,
    node       TEXT, -- NULL while parked
    region     TEXT NOT NULL DEFAULT '',
    changed_ms INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX rooms_by_change ON rooms (region, changed_ms);
CREATE INDEX rooms_running ON rooms (region) WHERE node IS NOT NULL;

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
