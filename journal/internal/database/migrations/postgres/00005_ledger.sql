-- +goose Up
CREATE TABLE stacks (
    key   text COLLATE "C" PRIMARY KEY, -- an item's
    goods text COLLATE "C" NOT NULL,
    count bigint NOT NULL
);

CREATE TABLE entries (
    region  text COLLATE "C" NOT NULL,
    key     text COLLATE "C" NOT NULL,
    shelf   text COLLATE "C" NOT NULL, -- the key up to its first slash
    version bigint NOT NULL, -- 0 only within a transaction, to lock a key that is absent
    number  bigint NOT NULL,
    value   bytea NOT NULL,
    PRIMARY KEY (region, key)
);
CREATE INDEX entries_by_number ON entries (region, shelf, number, key);
