package journal_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func (f *fixture) publish(level string) string {
	f.Helper()
	f.is(f.store.Publish(f.Context(), []byte(level)), nil)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(level)))
}

func TestAReleaseIsStoredUnderItsHashAndVerified(t *testing.T) {
	onBoth(t, func(f *fixture) {
		hash, absent := f.publish("a level"), strings.Repeat("0", 64)
		missing, err := f.store.Unpublished(f.Context(), []string{absent, hash})
		f.is(err, nil)
		f.equal(missing, []string{absent})
		for _, unknown := range []string{absent, "", "\x00", hash[:12], strings.ToUpper(hash)} {
			_, err = f.store.Level(f.Context(), unknown)
			f.is(err, ErrUnknown)
		}
		f.is(f.store.Publish(f.Context(), []byte{}), ErrInvalid)

		f.exec(`UPDATE blobs SET data = $1`, []byte("a lever"))
		_, err = f.store.Level(f.Context(), hash)
		f.is(err, ErrDamaged)
		f.publish("a level")
		level, err := f.store.Level(f.Context(), hash)
		f.is(err, nil)
		f.equal(string(level), "a level")
	})
}

func TestTheCensusCountsDormantTravelersAndDroppingDeletesNothing(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.exec(`UPDATE things SET dormant = TRUE WHERE key = 'ann'`)
		f.acquire("a_1")
		f.acquire("ab")
		f.is(f.store.MarkDropped(f.Context(), map[RoomID]bool{"a": true, "ab": true}), nil)
		f.is(f.store.MarkDropped(f.Context(), map[RoomID]bool{"a": true, "ab": false}), nil)
		for prefix, want := range map[string]map[RoomID]bool{"a": {"a": true, "a_1": false, "ab": false}, "a_": {"a_1": false}} {
			rooms, err := f.store.StoredRooms(f.Context(), prefix)
			f.is(err, nil)
			f.equal(rooms, want)
		}
		census, err := f.store.Census(f.Context())
		f.is(err, nil)
		f.equal(census, map[RoomID]int{"a": 1})
	})
}
