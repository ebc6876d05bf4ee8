package database

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/testdb"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openPostgres(t *testing.T, url string) *postgresDB {
	t.Helper()
	db, err := OpenPostgres(t.Context(), url, false)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db.(*postgresDB)
}

func within(ctx context.Context, patience time.Duration, db DB, mode Mode, statements ...Statement) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return db.Transact(ctx, mode, func(tx Tx) error { return tx.Commit(statements...) })
}

var tick = Exec(`UPDATE access_clock SET generation = generation + 1`)

// fallSilent leaves a transaction that has run statement, and is part of the way through sending its COMMIT.
func fallSilent(t *testing.T, url string, statement Statement) DB {
	t.Helper()
	link := testdb.NewRelay(t, url)
	db := openPostgres(t, link.URL)
	check(t, within(t.Context(), time.Minute, db, Heartbeat, statement)) // So that no statement is left to describe.
	link.Arm(testdb.Cut{Silent: true})
	if err := within(t.Context(), 200*time.Millisecond, db, Heartbeat, statement); !errors.Is(err, ErrAway) {
		t.Fatalf("over a silent link: %v", err)
	}
	return db
}

func TestAConnectionThatFallsSilentSoonMakesWayForAnother(t *testing.T) {
	db := fallSilent(t, testdb.URL(t), Exec(`SELECT 1`))
	check(t, within(t.Context(), time.Minute, db, Heartbeat, tick))
}

func TestATransactionThatFallsSilentWithinABatchLosesItsLocks(t *testing.T) {
	url := testdb.URL(t)
	db := openPostgres(t, url)
	fallSilent(t, url, tick)
	db.stalledAfter = time.Hour
	for range 2 {
		if err := within(t.Context(), 100*time.Millisecond, db, Write, tick); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("behind a transaction that may only be slow: %v", err)
		}
	}
	if !db.heldUp.Load() {
		t.Error("a write that its caller gave up was not noted")
	}
	// This one is ended by the server, and not by its caller.
	hasty := Exec(`SET LOCAL statement_timeout = 50`)
	if db.heldUp.Store(false); within(t.Context(), time.Minute, db, Write, hasty, tick) == nil {
		t.Fatal("it passed a transaction that may only be slow")
	}
	db.stalledAfter = 100 * time.Millisecond
	check(t, within(t.Context(), time.Minute, db, Write, tick))

	var generation int64
	check(t, within(t.Context(), time.Minute, db, Read, Query(`SELECT generation FROM access_clock`).Into(nil, &generation)))
	if generation != 3 {
		t.Errorf("the clock is at %d after two commits", generation)
	}
}

func TestTheServersOwnRefusalIsNotBlamedOnTLS(t *testing.T) {
	plain := testdb.NewRelay(t, testdb.URL(t)).URL + "&dbname=absent"
	for mode, want := range map[string]string{"prefer": `"absent" does not exist`, "require": "refused TLS"} {
		_, err := OpenPostgres(t.Context(), strings.Replace(plain, "sslmode=disable", "sslmode="+mode, 1), false)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "TLS") != (mode == "require") {
			t.Errorf("with sslmode=%s: got %v, want only %s", mode, err, want)
		}
	}
}
