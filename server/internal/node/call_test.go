package node

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
)

func TestAVehicleIsCalledHomeFromARoomThatIsNotRunning(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		p := g.seated()
		p.Visit(string(secondCourt))
		g.run(time.Second)
		g.interact(p)
		p.Visit(string(firstCourt))
		g.run(62 * time.Second)
		hasCart := func(s *sim.State) bool { return !s.ByKey(cartKey).IsZero() }
		if g.running[secondCourt].Load() != nil || look(g, firstCourt, hasCart) {
			t.Fatal("the cart was not left in a room that has been parked")
		}
		p.CallHome(cartKey)
		g.run(time.Second)
		if !look(g, firstCourt, hasCart) || look(g, secondCourt, hasCart) {
			t.Error("the cart did not come home")
		}
	})
}
