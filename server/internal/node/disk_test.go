package node

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"modernc.org/sqlite"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// withJournalIn plays on another node of g's region, which has an embedded journal.
func (g *game) withJournalIn(dir string, play func(*game)) {
	store, err := journal.Open(g.t.Context(), journal.Config{Dir: dir})
	check(g.t, err)
	layout, err := atlas.New(g.plan)
	check(g.t, err)
	other := &game{t: g.t}
	other.Node, err = Start(g.t.Context(), Config{Atlas: layout, Journal: store, Log: slog.New(slog.NewTextHandler(&other.logged, nil))})
	check(g.t, err)
	other.door = OpenDoor(g.t.Context(), other.Node)
	play(other)
	report, err := store.Audit(g.t.Context())
	_ = other.Stop() // On a full disk, its last saves may fail.
	if check(g.t, errors.Join(err, store.Close())); len(report.Problems) > 0 {
		g.t.Errorf("the audit found %v", report.Problems)
	}
}

func TestACrossingThatDoesNotFitOnTheDiskIsRefusedAndTheLastOneKept(t *testing.T) {
	var capped atomic.Bool
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, _ string) (err error) {
		if capped.Load() {
			_, err = conn.ExecContext(context.Background(), "PRAGMA max_page_count = 1", nil) // It stops at the present size.
		}
		return err
	})
	defer capped.Store(false)
	dir := t.TempDir()
	onTheCourt(t, func(t *testing.T, first *game) {
		var credential, key string
		first.withJournalIn(dir, func(g *game) {
			p := g.seated()
			credential, key = p.credential, g.self(p).Key
		})

		var last journal.RoomID
		capped.Store(true)
		first.withJournalIn(dir, func(g *game) {
			p := g.join(credential)
			const enoughToFillAPage = 100
			for crossings := 0; len(p.notices) == 0 && crossings < enoughToFillAPage; crossings++ {
				last = journal.RoomID(p.entered[len(p.entered)-1].Room)
				g.interact(p)
			}
			g.run(time.Second)
			if len(p.entered) < 4 || !strings.Contains(strings.Join(p.notices, ""), "You cannot cross: the journal's disk is full") {
				t.Errorf("the player entered %d rooms, and was told %q", len(p.entered), p.notices)
			}
			if log := g.logged.String(); !strings.Contains(log, `msg="a commit was refused"`) || !strings.Contains(log, "disk is full") {
				t.Errorf("the operator was told:\n%s", log)
			}
			g.expect(last, key, standing{present: true, belongings: 1})
		})

		capped.Store(false)
		first.withJournalIn(dir, func(g *game) {
			p := g.join(credential)
			g.expect(last, key, standing{present: true, belongings: 1})
			if g.interact(p); len(p.entered) != 2 || len(p.notices) > 0 {
				t.Errorf("with space again, the player entered %v, and was told %q", p.entered, p.notices)
			}
		})
	}, func(world *level.Level) { world.Doorways[0].Reach, world.Doorways[0].WalkThrough = 100, false })
}
