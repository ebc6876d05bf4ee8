package headless

// pauseTicks is the longest that a move may stop a room for.
const pauseTicks = 6

// move has a room settle, a tick at a time, and then moves it.
func (g *trial) move(index int, tick, pause func()) {
	g.t.Helper()
	h := g.rooms[index]
	for waited := 0; !h.Settle() || len(h.writes) > 0; waited++ {
		if tick(); waited > 3*second {
			g.t.Fatal("the room does not settle")
		}
	}
	if err := g.handOver(g.t.Context(), h, pause); err != nil {
		g.t.Fatal(err)
	}
}

func (o *outing) move(index int) {
	o.t.Helper()
	o.trial.move(index, func() { o.steps(1) }, nil)
}

// move stops a room for some ticks, while its players and the other rooms go on.
func (r *road) move(index, ticks int) {
	r.t.Helper()
	r.trial.move(index, func() { r.run(1) }, func() {
		for range ticks {
			r.tick++
			for _, h := range r.rooms {
				if h != r.rooms[index] {
					h.Tick()
				}
			}
			r.network.serveClients(r.Now())
			for name, p := range r.players {
				if view := p.View(r.Now()); r.frame != nil {
					r.frame(name, view)
				}
			}
		}
	})
}
