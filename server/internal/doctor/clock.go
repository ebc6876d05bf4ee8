package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/version"
)

// Nodes judge each other's tickets, which last 30 s, by their own clocks.
const noticeableSkew, harmfulSkew = 2 * time.Second, 15 * time.Second

// Clock checks this machine's against what is at hand: the program's age, and a journal, which may be nil.
func Clock(ctx context.Context, store *journal.Store) Finding {
	var skew time.Duration
	if store != nil {
		if c, err := store.Condition(ctx); err == nil {
			skew = time.Since(c.Now).Abs()
		}
	}
	return clock(time.Now(), version.Committed(), skew, isAdrift())
}

func clock(now, committed time.Time, skew time.Duration, adrift bool) Finding {
	const subject, remedy = "clock", "turn on network time, as with `timedatectl set-ntp true`"
	fact := "it is " + now.UTC().Format(time.RFC3339)
	differs := fmt.Sprintf("%s, which is %v from the database's", fact, skew.Round(time.Second))
	switch {
	case now.Before(committed.Add(-24 * time.Hour)):
		return fail(subject, fact+", before this program was written, so browsers would refuse its certificates", remedy)
	case skew > harmfulSkew:
		return fail(subject, differs, remedy+", on both machines")
	case skew > noticeableSkew:
		return Warn(subject, differs, remedy+", on both machines")
	case adrift:
		return Warn(subject, fact+", but nothing keeps it right", remedy)
	default:
		return pass(subject, fact)
	}
}
