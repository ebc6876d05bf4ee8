-- +goose Up
CREATE TABLE blobs (
    hash text COLLATE "C" PRIMARY KEY, -- the SHA-256 of data, in hex
    data bytea NOT NULL
);

CREATE TABLE releases (
    hash         text COLLATE "C" PRIMARY KEY, -- that of its level's blob
    published_ms bigint NOT NULL
);

CREATE TABLE regions (
    id      text COLLATE "C" PRIMARY KEY,
    edition text COLLATE "C" NOT NULL, -- the one in force
    version bigint NOT NULL -- raised when nodes must read the worlds and pins again
);

CREATE TABLE editions (
    digest text COLLATE "C" PRIMARY KEY -- has been in force
);

CREATE TABLE declarations (
    node    text COLLATE "C" PRIMARY KEY,
    edition text COLLATE "C" NOT NULL
);

CREATE TABLE worlds (
    region  text COLLATE "C" NOT NULL,
    id      text COLLATE "C" NOT NULL,
    release text COLLATE "C" NOT NULL,
    follows boolean NOT NULL,
    PRIMARY KEY (region, id)
);

CREATE TABLE pins (
    room    text COLLATE "C" PRIMARY KEY,
    region  text COLLATE "C" NOT NULL,
    world   text COLLATE "C" NOT NULL,
    release text COLLATE "C" NOT NULL,
    kept_ms bigint NOT NULL -- the room is in play until then
);
CREATE INDEX pins_by_world ON pins (region, world);

CREATE TABLE dropped_rooms (
    room text COLLATE "C" PRIMARY KEY
);
