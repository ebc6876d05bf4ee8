package room

import (
	"testing"

	"github.com/wayfare/wayfare/server/internal/atlas"
)

func pinned(tb testing.TB, site *atlas.Site) *atlas.Pinned {
	tb.Helper()
	p, err := site.Pin()
	if err != nil {
		tb.Fatal(err)
	}
	return p
}
