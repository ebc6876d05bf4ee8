-- +goose Up
CREATE TABLE accounts (
    name     TEXT PRIMARY KEY,
    key_hash BLOB UNIQUE -- NULL once revoked
) WITHOUT ROWID;

CREATE TABLE sign_ins (
    hash    BLOB PRIMARY KEY,
    account TEXT NOT NULL,
    serial  INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX sign_ins_by_account ON sign_ins (account, serial);

CREATE TABLE invitations (
    account TEXT NOT NULL,
    scope   TEXT NOT NULL,
    PRIMARY KEY (account, scope)
) WITHOUT ROWID;

CREATE TABLE bans (
    subject TEXT PRIMARY KEY,
    reason  TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE dismissals (
    subject    TEXT PRIMARY KEY,
    generation INTEGER NOT NULL,
    reason     TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX dismissals_by_generation ON dismissals (generation);

CREATE TABLE access_clock (generation INTEGER NOT NULL);
INSERT INTO access_clock VALUES (1);
