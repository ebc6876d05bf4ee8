package database

import (
	"slices"
	"testing"
	"testing/synctest"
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
