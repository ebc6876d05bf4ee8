package journal_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/testdb"
	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
	"github.com/wayfare/wayfare/journal/internal/archive"
	"github.com/wayfare/wayfare/journal/internal/database"
)

func unwatched(string, int64, int64) {}

// furnish gives every table a row.
func (f *fixture) furnish() {
	f.Helper()
	ctx, level := f.Context(), []byte("a level")
	release := fmt.Sprintf("%x", sha256.Sum256(level))
	f.welcome()
	f.equal(f.supplying(5, flask(0, 0, 5)).Err(), nil)
	f.sweep()
	f.move(Move{Thing: crate(), To: inA, Home: "a", Destroyed: true, Spawned: true})
	f.refused(f.commit(f.op(Move{Thing: cart(7), From: inA, To: inB})), "version")
	f.equal(f.commit(Operation{ID: "score", Region: "west", Writes: []Write{{Verb: Set, Key: "scores/é\"", Value: "\x00\xff", Number: -MaxNumber}}}).Err(), nil)
	f.save(f.a, ann(1))
	_, err := f.store.Secret(ctx, "west")
	f.is(errors.Join(err,
		f.store.CreateAccount(ctx, "bo", [32]byte{2}, Everywhere), f.store.SignIn(ctx, [32]byte{2}, [32]byte{3}),
		f.store.CreateAccount(ctx, "cy", [32]byte{4}), f.store.SetAccountKey(ctx, "cy", nil, "revoked"), f.store.Ban(ctx, AccountName("cy").Subject(), "why"),
		f.store.Publish(ctx, level), f.store.PutDocument(ctx, "empty", nil), f.store.MarkDropped(ctx, map[RoomID]bool{"c": true})), nil)
	_, err = f.store.Declare(ctx, "node", "west", []World{{ID: "court", Release: release}})
	f.is(err, nil)
	_, err = f.store.Pin(ctx, f.a, "west", "court")
	f.is(errors.Join(err, f.store.Release(ctx, f.a), f.store.Release(ctx, f.b), f.store.Resign(ctx, "node")), nil)
}

func (f *fixture) contents() map[string][]string {
	f.Helper()
	tables, err := database.Tables(f.Context())
	f.is(err, nil)
	all := map[string][]string{}
	for _, t := range tables {
		all[t.Name], err = f.store.Rows(f.Context(), t.Name, t.Columns)
		f.is(err, nil)
	}
	return all
}

func (f *fixture) backup() []byte {
	f.Helper()
	var file bytes.Buffer
	f.is(f.store.Backup(f.Context(), &file, unwatched), nil)
	return file.Bytes()
}

func restore(ctx context.Context, to Config, file []byte, overwrite bool, progress Progress) error {
	a, err := OpenArchive(bytes.NewReader(file), int64(len(file)))
	if err == nil {
		_, err = Restore(ctx, to, a, overwrite, progress)
	}
	return err
}

// elsewhere returns an empty place of the other kind.
func (f *fixture) elsewhere() Config {
	if f.config.URL == "" {
		return Config{URL: testdb.URL(f.T)}
	}
	return Config{Dir: f.TempDir()}
}

func (f *fixture) at(config Config) *fixture {
	return &fixture{T: f.T, config: config, store: f.open(config)}
}

func TestABackupRestoresToTheOtherDatabaseRowForRow(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.furnish()
		want, there := f.contents(), f.elsewhere()
		for table, rows := range want {
			if len(rows) == 0 {
				f.Errorf("the test leaves %s empty", table)
			}
		}
		f.is(restore(f.Context(), there, f.backup(), false, unwatched), nil)
		moved := f.at(there)
		f.equal(moved.contents(), want)
		moved.sound()
		moved.holds(&f.a, ann(1), flask(1, 0, 5).Thing, lamp(1))
	})
}

func TestBothDatabasesHaveTheTablesThatABackupReads(t *testing.T) {
	f := newFixture(t, Config{URL: testdb.URL(t)})
	inPostgres, err := f.store.PostgresColumns(t.Context())
	f.is(err, nil)
	tables, err := database.Tables(t.Context())
	f.is(err, nil)
	for _, table := range tables {
		f.equal(table.Columns, inPostgres[table.Name])
		delete(inPostgres, table.Name)
	}
	f.equal(slices.Sorted(maps.Keys(inPostgres)), []string{"declarations", "locks", "nodes", "restores", "schema_versions"})
}

func TestABackupBesideCommitsIsOfOneMoment(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		version, from, to := int64(1), inA, inB
		var file bytes.Buffer
		beside := f.open(Config{URL: f.config.URL, Dir: f.config.Dir, Shared: true})
		f.is(beside.Backup(f.Context(), &file, func(string, int64, int64) {
			f.move(Move{Thing: ann(version), From: from, To: to})
			version, from, to = version+1, to, from
		}), nil)
		there := f.elsewhere()
		f.is(restore(f.Context(), there, file.Bytes(), false, unwatched), nil)
		moved := f.at(there)
		moved.sound()
		moved.holds(&f.a, ann(1), lamp(1))
		f.equal(moved.audit().Receipts, 1)
	})
}

func TestEveryCutAndEveryChangedByteIsRefused(t *testing.T) {
	f := newFixture(t, Config{Dir: t.TempDir()})
	f.welcome()
	whole := f.backup()
	for i := range whole {
		altered := bytes.Clone(whole)
		altered[i] ^= 1
		for _, file := range [][]byte{whole[:i], altered, append(bytes.Clone(whole), whole[i])} {
			if _, err := OpenArchive(bytes.NewReader(file), int64(len(file))); err == nil {
				t.Fatalf("at %d of %d bytes, a file of %d passed", i, len(whole), len(file))
			}
		}
	}
}

func forged(schema int64, write func(*archive.Writer)) []byte {
	var file bytes.Buffer
	w := archive.NewWriter(&file)
	_ = w.Head(archive.Head{Schema: schema, Taken: time.Now(), Rows: 1}) // A Buffer never fails.
	write(w)
	_ = w.Close()
	return file.Bytes()
}

func TestARestoreThatFailsLeavesWhatWasThere(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.furnish()
		before, good := f.contents(), f.backup()
		f.is(f.store.Close(), nil)
		f.is(restore(f.Context(), f.config, good, false, unwatched), ErrOccupied)
		clock := func(w *archive.Writer) { _ = w.Table("access_clock", []string{"generation"}) }
		for want, file := range map[string][]byte{
			"use a newer wayfare":      forged(9999, clock),
			"not as the schema has it": forged(database.SchemaVersion, func(w *archive.Writer) { _ = w.Table("things; DROP TABLE things", nil) }),
			"a row has 2 values":       forged(database.SchemaVersion, func(w *archive.Writer) { clock(w); _ = w.Row([]any{nil, nil}) }),
			"accounts is missing":      forged(database.SchemaVersion, func(w *archive.Writer) { clock(w); _ = w.Row([]any{int64(1)}) }),
			"its head says 1":          forged(database.SchemaVersion, clock),
		} {
			if err := restore(f.Context(), f.config, file, true, unwatched); err == nil || !strings.Contains(err.Error(), want) {
				f.Errorf("got %v, want %q", err, want)
			}
		}
		f.is(restore(interruptedMidway(f.Context(), f.config, good)), context.Canceled)
		f.equal(f.at(f.config).contents(), before)
	})
}

func interruptedMidway(ctx context.Context, to Config, file []byte) (context.Context, Config, []byte, bool, Progress) {
	ctx, cancel := context.WithCancel(ctx)
	return ctx, to, file, true, func(step string, done, total int64) {
		if step == "Restoring" && done > total/2 {
			cancel()
		}
	}
}

func TestNothingIsServedUntilARestoreIsComplete(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.furnish()
		file, there := f.backup(), f.elsewhere()
		f.is(restore(interruptedMidway(f.Context(), there, file)), context.Canceled)
		_, err := Open(f.Context(), there)
		f.is(err, ErrRestoring)

		meanwhile := sync.OnceFunc(func() { refusesToOpen(f.T, there, "restore") })
		f.is(restore(f.Context(), there, file, false, func(string, int64, int64) { meanwhile() }), nil)
		f.equal(f.at(there).contents(), f.contents())
	})
}

func TestARestoreAndAServerExcludeEachOther(t *testing.T) {
	onBoth(t, func(f *fixture) {
		if err := restore(f.Context(), f.config, f.backup(), true, unwatched); err == nil || !strings.Contains(err.Error(), "stop") {
			f.Errorf("beside a server: got %v", err)
		}
		f.exec(`INSERT INTO restores VALUES (1)`)
		_, err := f.store.Join(f.Context(), Member{ID: "late", Region: "west", Name: "late"})
		f.is(err, ErrRestoring)
	})
}

func TestABackupOfAnEarlierSchemaIsMigrated(t *testing.T) {
	var file bytes.Buffer
	w := archive.NewWriter(&file)
	f := &fixture{T: t}
	f.is(errors.Join(w.Head(archive.Head{Schema: 1, Rows: 1}), w.Table("checkpoints", []string{"room", "data"}),
		w.Table("receipts", []string{"id", "committed", "reason", "stored_ms", "effects"}),
		w.Table("rooms", []string{"id", "epoch", "node", "region", "changed_ms"}), w.Row([]any{"a", int64(41), nil, "west", int64(0)}),
		w.Table("rosters", []string{"region", "secret", "last_number"}),
		w.Table("things", []string{"key", "kind", "version", "room", "holder", "home", "dormant", "checksum", "payload"}), w.Close()), nil)
	there := f.elsewhere()
	f.is(restore(t.Context(), there, file.Bytes(), false, unwatched), nil)
	moved := f.at(there)
	f.equal(moved.acquire("a").Fence.Epoch, int64(42))
	f.equal(moved.contents()["access_clock"], []string{"1|"})
}
