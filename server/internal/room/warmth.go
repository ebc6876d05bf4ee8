package room

import "github.com/wayfare/wayfare/physics"

const (
	// The tiles within warmRange metres of each traveler are made every warmTicks, which is ahead of the fastest vehicle.
	warmRange = 64
	warmTicks = physics.TickRate
)

// warmth has a recipe's tiles made off the tick, before anything comes to them.
type warmth struct {
	places []physics.Vec3
	busy   bool
}

func (r *Room) warmGround() {
	w, t := &r.earth.warmth, r.site.Blueprint.Level.Terrain
	if t == nil || r.state.Tick%warmTicks != 0 || w.busy || len(r.players) == 0 || t.Hills == nil && len(t.Roads)+len(t.Rivers)+len(t.Brushes) == 0 {
		return
	}
	w.places, w.busy = w.places[:0], true
	for _, p := range r.players {
		w.places = append(w.places, r.state.Motions.Get(p.traveler).Position)
	}
	terrain := r.state.Ground().Terrain()
	r.workshop(func() {
		for _, at := range w.places {
			terrain.Warm(at.X, at.Z, warmRange)
		}
	}, func() { w.busy = false })
}
