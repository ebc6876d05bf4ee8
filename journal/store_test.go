package journal_test

import (
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/wayfare/wayfare/internal/testdb"
	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func refusesToOpen(t *testing.T, config Config, want string) {
	t.Helper()
	_, err := Open(t.Context(), config)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "secret") {
		t.Errorf("%+v: got %v, want one line with %q and no password", config, err, want)
	}
}

func TestTheEmbeddedJournalIsPrivateAndHasOneWriter(t *testing.T) {
	f := newFixture(t, Config{Dir: filepath.Join(t.TempDir(), "my data #1 100%")})
	f.welcome()
	refusesToOpen(t, f.config, "another server or a restore is using it")
	_, err := f.open(Config{Dir: f.config.Dir, Shared: true}).Acquire(t.Context(), "c", "other")
	f.is(err, ErrInvalid)
	for _, name := range []string{"", "journal.db", "journal.db-wal", "journal.db-shm", "journal.lock"} {
		info, err := os.Stat(filepath.Join(f.config.Dir, name))
		f.is(err, nil)
		if info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%q has mode %v", name, info.Mode())
		}
	}
	f.is(f.store.Close(), nil) // without resigning, as after a kill
	claim, err := f.open(f.config).Acquire(t.Context(), "a", "successor")
	f.is(err, nil)
	f.equal(claim.Checkpoint.Things, []Thing{ann(1), lamp(1)})
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	dir := t.TempDir()
	refusesToOpen(t, Config{}, "needs a data folder")
	refusesToOpen(t, Config{Dir: filepath.Join(dir, "x"), Shared: true}, "no journal")
	refusesToOpen(t, Config{URL: testdb.URL(t), Shared: true}, "no journal")
	nobodyListens := "?host=" + url.QueryEscape(dir)
	refusesToOpen(t, Config{URL: "postgres://u:secret@/secret" + nobodyListens}, "cannot open the journal in PostgreSQL")
	for _, start := range []string{"postgres://u:1/secret@/db", "postgres://u:a@secret@/db", "postgres://u:%secret@/db"} {
		refusesToOpen(t, Config{URL: start + nobodyListens}, "is not valid")
	}
	if err := os.WriteFile(filepath.Join(dir, "journal.db"), []byte("some other file"), 0o600); err != nil {
		t.Fatal(err)
	}
	refusesToOpen(t, Config{Dir: dir}, "not a database")
	refusesToOpen(t, Config{Dir: filepath.Join(dir, "journal.db", "x")}, "cannot open the journal in")
}

func TestANewerJournalIsRefused(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.exec(`INSERT INTO schema_versions (version_id, is_applied) VALUES (9999, true)`)
		f.is(f.store.Close(), nil)
		refusesToOpen(f.T, f.config, "use a newer wayfare")
	})
}

func TestNodesStartingAtOnceMigrateOnce(t *testing.T) {
	config := Config{URL: testdb.URL(t)}
	var nodes errgroup.Group
	for range 6 {
		nodes.Go(func() error {
			store, err := Open(t.Context(), config)
			if err != nil {
				return err
			}
			return store.Close()
		})
	}
	if err := nodes.Wait(); err != nil {
		t.Fatal(err)
	}
	newFixture(t, config).welcome()
}

func TestAJournalInMemory(t *testing.T) {
	store, err := OpenMemory(t.Context())
	f := &fixture{T: t, store: store}
	f.is(err, nil)
	f.a, f.b = f.acquire("a").Fence, f.acquire("b").Fence
	f.welcome()
	f.holds(&f.a, ann(1), lamp(1))
	f.sound()
	f.is(store.Close(), nil)
	if store.Renew(t.Context(), "node") == nil {
		t.Error("a closed journal took a write")
	}
}
