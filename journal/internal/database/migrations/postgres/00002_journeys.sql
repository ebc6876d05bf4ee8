-- +goose Up
CREATE TABLE credentials (
    traveler text COLLATE "C" PRIMARY KEY,
    hash     bytea NOT NULL,
    played   bigint NOT NULL -- highest for the last played of those with one hash
);
CREATE INDEX credentials_by_hash ON credentials (hash);
