-- Names collate as bytes, so that lock order is the same here as in Go.

-- +goose Up
CREATE TABLE nodes (
    id         text COLLATE "C" PRIMARY KEY,
    expires_ms bigint NOT NULL
);

CREATE TABLE rooms (
    id    text COLLATE "C" PRIMARY KEY,
    epoch bigint NOT NULL,
    node  text COLLATE "C" -- NULL while parked
);

CREATE TABLE checkpoints (
    room text COLLATE "C" PRIMARY KEY,
    data bytea NOT NULL
);

CREATE TABLE things (
    key      text COLLATE "C" PRIMARY KEY,
    kind     smallint NOT NULL,
    version  bigint NOT NULL,
    room     text COLLATE "C",
    holder   text COLLATE "C",
    home     text COLLATE "C",
    dormant  boolean NOT NULL,
    checksum bigint NOT NULL,
    payload  bytea NOT NULL,
    CONSTRAINT one_owner CHECK ((room IS NULL) <> (holder IS NULL))
);
CREATE INDEX things_by_room ON things (room) WHERE NOT dormant;
CREATE INDEX things_by_holder ON things (holder) WHERE holder IS NOT NULL;
CREATE INDEX things_by_home ON things (home) WHERE home IS NOT NULL;

CREATE TABLE receipts (
    id        text COLLATE "C" PRIMARY KEY,
    committed boolean NOT NULL,
    reason    text NOT NULL,
    stored_ms bigint NOT NULL,
    effects   bytea
);

CREATE TABLE credentials (
    hash     bytea PRIMARY KEY,
    traveler text COLLATE "C" NOT NULL
);
