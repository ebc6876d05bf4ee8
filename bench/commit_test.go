package bench

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
)

// The least that a fenced write can do: one statement that checks an epoch and changes a row.
const (
	bareTable = `CREATE TABLE bare AS SELECT 0 AS version`
	bareWrite = `UPDATE bare SET version = version + 1 WHERE (SELECT epoch FROM rooms WHERE id = 'route:bench:court:1') = 1`
)

// BenchmarkCommit times a crossing of a cart with four riders and a bare fenced
// transaction by turns, so that both see the same disk. One op is one of each.
func BenchmarkCommit(b *testing.B) {
	onBothJournals(b, func(b *testing.B, config journal.Config) { compareCommits(b, crossingOn(b, config), bareOn(b, config)) })
}

func onBothJournals(b *testing.B, benchmark func(*testing.B, journal.Config)) {
	b.Run("sqlite", func(b *testing.B) { benchmark(b, journal.Config{Dir: b.TempDir()}) })
	b.Run("postgres", func(b *testing.B) { benchmark(b, journal.Config{URL: testdb.URL(b)}) })
}

// bareOn returns a function that does a bare fenced transaction in a journal's database.
func bareOn(b *testing.B, config journal.Config) func() error {
	if config.URL != "" {
		return bareOnPostgres(b, config.URL)
	}
	db, err := sql.Open("sqlite", filepath.Join(config.Dir, "journal.db")+"?_pragma=synchronous(FULL)&_pragma=fullfsync(1)")
	failOn(b, err)
	b.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(bareTable)
	failOn(b, err)
	write, err := db.Prepare(bareWrite)
	failOn(b, err)
	return func() error {
		result, err := write.Exec()
		if err != nil {
			return err
		}
		rows, err := result.RowsAffected()
		return errors.Join(err, expectOneRow(rows))
	}
}

func bareOnPostgres(b *testing.B, url string) func() error {
	conn, err := pgx.Connect(b.Context(), url)
	failOn(b, err)
	b.Cleanup(func() { _ = conn.Close(context.Background()) })
	_, err = conn.Exec(b.Context(), bareTable)
	failOn(b, err)
	return func() error {
		var batch pgx.Batch
		batch.Queue("BEGIN")
		batch.Queue(`SELECT 1 FROM rooms WHERE id = 'route:bench:court:1' FOR UPDATE`)
		batch.Queue(bareWrite).Exec(func(tag pgconn.CommandTag) error { return expectOneRow(tag.RowsAffected()) })
		batch.Queue("COMMIT")
		return conn.SendBatch(b.Context(), &batch).Close()
	}
}

// expectOneRow keeps a write that changes nothing, and so syncs nothing, from passing for one.
func expectOneRow(rows int64) error {
	if rows != 1 {
		return fmt.Errorf("the bare write changed %d rows", rows)
	}
	return nil
}

// crossingOn returns a function that takes a loaded cart to the other of two rooms.
func crossingOn(b *testing.B, config journal.Config) func() error {
	store, err := journal.Open(b.Context(), config)
	failOn(b, err)
	b.Cleanup(func() { failOn(b, store.Close()) })
	return crossingIn(b, store)
}

func crossingIn(b *testing.B, store *journal.Store) func() error {
	var fences []journal.Fence
	for _, room := range []journal.RoomID{"route:bench:court:1", "route:bench:court:2"} {
		claim, err := store.Acquire(b.Context(), room, "node")
		failOn(b, err)
		fences = append(fences, claim.Fence)
	}
	island := []journal.Thing{{Key: "cart@court:1", Kind: journal.Vehicle, Payload: make([]byte, 256)}}
	for rider := range 4 {
		island = append(island, journal.Thing{Key: journal.Key(fmt.Sprint("rider-", rider)), Kind: journal.Traveler, Payload: make([]byte, 128)})
	}
	var version int64
	return func() error {
		op := journal.Operation{ID: journal.OperationID(fmt.Sprint("crossing-", version)), Fences: fences}
		from, to := journal.Owner{Room: fences[version%2].Room}, journal.Owner{Room: fences[1-version%2].Room}
		for _, thing := range island {
			thing.Version = version
			op.Moves = append(op.Moves, journal.Move{Thing: thing, From: from, To: to})
		}
		version++
		receipt, err := store.Commit(b.Context(), op)
		if err == nil && !receipt.Committed {
			return fmt.Errorf("refused: %s", receipt.Reason)
		}
		return err
	}
}

// compareCommits uses the wall clock, since a commit mostly waits.
func compareCommits(b *testing.B, cross, bare func() error) {
	timed := func(commit func() error) time.Duration {
		start := time.Now()
		failOn(b, commit())
		return time.Since(start)
	}
	var crossings, bares timings
	for b.Loop() {
		crossings, bares = append(crossings, timed(cross)), append(bares, timed(bare))
	}
	crossings.report(b)
	b.ReportMetric(microseconds(bares.percentile(50)), "bare-us")
	b.ReportMetric(float64(crossings.percentile(50))/float64(bares.percentile(50)), "x-bare")
}

func failOn(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
