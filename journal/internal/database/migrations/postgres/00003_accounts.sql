-- +goose Up
CREATE TABLE accounts (
    name     text COLLATE "C" PRIMARY KEY,
    key_hash bytea UNIQUE -- NULL once revoked
);

CREATE TABLE sign_ins (
    hash    bytea PRIMARY KEY,
    account text COLLATE "C" NOT NULL,
    serial  bigint NOT NULL
);
CREATE INDEX sign_ins_by_account ON sign_ins (account, serial);

CREATE TABLE invitations (
    account text COLLATE "C" NOT NULL,
    scope   text COLLATE "C" NOT NULL,
    PRIMARY KEY (account, scope)
);

CREATE TABLE bans (
    subject text COLLATE "C" PRIMARY KEY,
    reason  text NOT NULL
);

CREATE TABLE dismissals (
    subject    text COLLATE "C" PRIMARY KEY,
    generation bigint NOT NULL,
    reason     text NOT NULL
);
CREATE INDEX dismissals_by_generation ON dismissals (generation);

CREATE TABLE access_clock (generation bigint NOT NULL);
INSERT INTO access_clock VALUES (1);
