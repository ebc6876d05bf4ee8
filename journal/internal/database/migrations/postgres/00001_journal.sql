-- Names collate as bytes, so that lock order is the same here as in Go.

-- +goose Up
CREATE TABLE rosters (
    region      text COLLATE "C" PRIMARY KEY,
    secret      text, -- NULL until a node starts without one of its own
    last_number bigint NOT NULL DEFAULT 0
);

CREATE TABLE nodes (
    id          text COLLATE "C" NOT NULL PRIMARY KEY,
    expires_ms  bigint NOT NULL,
    region      text COLLATE "C" NOT NULL DEFAULT '',
    name        text NOT NULL DEFAULT '',
    number      bigint NOT NULL DEFAULT 0,
    address     text NOT NULL DEFAULT '',
    page        text NOT NULL DEFAULT '',
    build       text NOT NULL DEFAULT '',
    fingerprint text NOT NULL DEFAULT '',
    max_rooms   bigint NOT NULL DEFAULT 0,
    reported_ms bigint NOT NULL DEFAULT 0,
    report      bytea
);

CREATE TABLE rooms (
    id         text COLLATE "C" PRIMARY KEY,
    epoch      bigint NOT NULL,
    node       text COLLATE "C", -- NULL while parked
    region     text COLLATE "C" NOT NULL DEFAULT '',
    changed_ms bigint NOT NULL DEFAULT 0
);
CREATE INDEX rooms_by_change ON rooms (region, changed_ms);
CREATE INDEX rooms_running ON rooms (region) WHERE node IS NOT NULL;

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
