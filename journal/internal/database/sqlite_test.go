package database

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHeartbeatGoesAheadOfWaitingWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, err := OpenMemory(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = db.Close() }()
		var order []Mode
		proceed := make(chan struct{})
		for _, mode := range []Mode{Write, Write, Write, Heartbeat} {
			go func() {
				err := db.Transact(t.Context(), mode, func(Tx) error {
					order = append(order, mode)
					<-proceed
					return nil
				})
				if err != nil {
					t.Error(err)
				}
			}()
			synctest.Wait()
		}
		close(proceed)
		if synctest.Wait(); !slices.Equal(order, []Mode{Write, Heartbeat, Write, Write}) {
			t.Errorf("they went in the order %v", order)
		}
	})
}

func TestTheLogShrinksAfterALargeWrite(t *testing.T) {
	dir := t.TempDir()
	db, err := OpenSQLite(t.Context(), dir, false)
	check(t, err)
	defer func() { check(t, db.Close()) }()
	logBytes := func(after Statement) int64 {
		check(t, within(t.Context(), time.Minute, db, Write, after))
		info, err := os.Stat(filepath.Join(dir, sqliteFile+"-wal"))
		check(t, err)
		return info.Size()
	}
	large := Exec(`INSERT INTO blobs (hash, data) VALUES ('', $1)`, make([]byte, keptLogBytes))
	if grown, shrunk := logBytes(large), logBytes(tick); grown <= keptLogBytes || shrunk > keptLogBytes {
		t.Errorf("the log had %d bytes, and then %d", grown, shrunk)
	}
}
