// Package database runs the journal's SQL on PostgreSQL or SQLite, and owns the
// schema. It holds all that differs between the two, and none of the rules.
package database

import (
	"context"
	"errors"
	"net"
)

// DB is an open database whose schema is current.
type DB interface {
	// Transact calls body with a transaction, and rolls back unless body commits.
	Transact(ctx context.Context, mode Mode, body func(Tx) error) error
	// LocalIP returns the address from which the database is reached, or nil if that is not over IP.
	LocalIP() net.IP
	Close() error
}

// Tx is a transaction. Each call costs one round trip, however many statements it has.
type Tx interface {
	// Run executes statements in order, and stops at the first error.
	Run(statements ...Statement) error
	// Commit executes statements and commits.
	Commit(statements ...Statement) error
}

// Mode says what a transaction is for.
type Mode uint8

// The modes of a transaction.
const (
	Write     Mode = iota // each statement sees all that was committed before it
	Heartbeat             // a Write that waits in no queue of others, nor on PostgreSQL for the disk
	Read                  // a short read of one snapshot
	Scan                  // a Read that may take long
	Bulk                  // a Write that may take long
)

// Errors after which a transaction has certainly not committed.
var (
	ErrCollision = errors.New("a concurrent transaction wrote the same key")
	ErrFull      = errors.New("the journal's disk is full")
)

// ErrAway means that there was no connection, or that it failed.
var ErrAway = errors.New("the database is away")

var errClosed = errors.New("the journal is closed")
