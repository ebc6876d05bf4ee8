package node

import (
	"testing"
	"time"
)

func TestCommitsAreHeldSideBySide(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		g.CommitDelay = time.Second
		for range 3 {
			p := g.open("")
			p.Connect(p, g.now())
		}
		for _, stage := range []struct {
			wait time.Duration
			in   bool
		}{{900 * time.Millisecond, false}, {300 * time.Millisecond, true}} {
			g.run(stage.wait)
			for i, p := range g.players {
				if in := g.self(p) != nil; in != stage.in {
					t.Errorf("at %v player %d is in the room: %v", g.now(), i, in)
				}
			}
		}
	})
}
