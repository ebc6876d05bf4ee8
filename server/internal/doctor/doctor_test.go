package doctor

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/certs"
)

func TestWhatNoTestCanDoToItsMachine(t *testing.T) {
	now, order := time.Now(), certs.Order{Domain: "game.example", Directory: "https://authority.example"}
	resolves := func(context.Context, string) ([]string, error) { return []string{"203.0.113.5"}, nil }
	unknown := func(context.Context, string) ([]string, error) { return nil, errors.New("no such host") }
	for _, c := range []struct {
		Finding
		verdict Verdict
		text    string
	}{
		{clock(now, now.Add(-time.Hour), time.Second, false), Passed, "it is 2"},
		{clock(now, time.Time{}, 0, true), Warned, "nothing keeps it right"},
		{clock(now, time.Time{}, 5*time.Second, false), Warned, "5s from the database's"},
		{clock(now, time.Time{}, time.Minute, false), Failed, "both machines"},
		{clock(now, now.Add(48*time.Hour), 0, false), Failed, "before this program"},
		{space("data", 2<<30), Passed, "2048 MiB"},
		{space("data", 100<<20), Warned, "free some space"},
		{space("data", 0), Failed, "free some space"},
		{Automatic(t.Context(), order, nil, unknown), Failed, "A or AAAA record"},
		{Automatic(t.Context(), order, nil, resolves), Warned, "443 of 203.0.113.5"},
		{Database(t.Context(), nil, journal.ErrRestoring, false), Failed, "wayfare restore"},
		{Database(t.Context(), nil, journal.ErrBehind, false), Warned, "back it up"},
	} {
		if c.Verdict != c.verdict || !strings.Contains(c.String(), c.text) || (c.Remedy == "") != (c.verdict == Passed) {
			t.Errorf("want %s and %q, got %+v", c.verdict, c.text, c.Finding)
		}
	}
}
