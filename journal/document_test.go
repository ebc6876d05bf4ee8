package journal_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestDocuments(t *testing.T) {
	onBoth(t, func(f *fixture) {
		ctx, s := f.Context(), f.store
		f.is(errors.Join(s.AddDocument(ctx, "é%/a", []byte("first")), s.AddDocument(ctx, "é%/a", []byte("second")),
			s.PutDocument(ctx, "é%/b", []byte("first")), s.PutDocument(ctx, "é%/b", []byte("second")),
			s.PutDocument(ctx, "éx/c", nil), s.PutDocument(ctx, "é%/d", nil), s.DeleteDocument(ctx, "é%/d")), nil)
		found, err := s.Documents(ctx, "é%/")
		f.is(err, nil)
		f.equal(len(found), 2)
		f.equal(string(found[0].Data)+" "+string(found[1].Data), "first second")
		_, err = s.Document(ctx, "é%/d")
		f.is(err, ErrUnknown)
		f.is(s.PutDocument(ctx, strings.Repeat("n", 513), nil), ErrInvalid)
	})
}

func TestALockHasOneHolderUntilItEnds(t *testing.T) {
	onBoth(t, func(f *fixture) {
		takes := func(holder string, lasts time.Duration) bool {
			held, err := f.store.TryLock(f.Context(), "issue", holder, lasts)
			f.is(err, nil)
			return held
		}
		f.equal([]bool{takes("a", time.Hour), takes("b", time.Hour), takes("a", -time.Second), takes("b", time.Hour)}, []bool{true, false, true, true})
		f.is(f.store.Unlock(f.Context(), "issue", "a"), nil)
		f.equal(takes("a", time.Hour), false)
		f.is(f.store.Unlock(f.Context(), "issue", "b"), nil)
		f.equal(takes("a", time.Hour), true)
	})
}
