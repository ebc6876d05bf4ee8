package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

func (r *room) expectSensed(ticks int, want ...string) {
	r.t.Helper()
	var got []string
	for _, e := range r.watch(ticks, sim.EventEnter, sim.EventLeave) {
		got = append(got, fmt.Sprint(map[sim.EventKind]string{sim.EventEnter: "+", sim.EventLeave: "-"}[e.Kind], e.Key))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the sensors told %v, want %v", got, want)
	}
}

func TestASensorTellsEachEntryAndExitOnceEvenAcrossARestart(t *testing.T) {
	r := newRoom(t, floor(), sensor("zone", vec(0, 1, -5)), crate("crate", vec(1, 0.25, -5)))
	ada := r.add("ada", vec(0, 0, 0))
	r.expectSensed(90, "+crate@a")
	r.hold(ada, sim.Input{Forward: 1}, 30)
	r.must(r.Teleport(ada, at(0, 0, -5)))
	r.expectSensed(5, "+ada")
	r = r.restart()
	r.expectSensed(5)
	if inside := slices.Collect(r.Inside(r.Find("zone"))); len(inside) != 2 {
		t.Errorf("%d things are inside", len(inside))
	}
	r.hold(r.Find("ada"), sim.Input{Forward: 1}, 120)
	if r.position(r.Find("ada")).Z > -9 {
		t.Error("the sensor was in the way")
	}
	r.must(r.Destroy(r.Find("crate")))
	r.expectSensed(5, "-crate@a")
}

func TestASensorKeepsARiderWhoSitsDownOrIsPutBack(t *testing.T) {
	r := newRoom(t, floor(), sensor("zone", vec(0, 1, 0)), cart())
	ada := r.add("ada", vec(1.3, 0, 0))
	r.expectSensed(1, "+cart@a", "+ada")
	r.must(r.Seat(ada, r.Find("cart"), 0))
	r.expectSensed(5)
	island := r.Island(r.Find("cart"))
	records := r.records(island)
	r.Remove(island)
	_, _, err := r.Land(records, sim.Entry{})
	r.must(err)
	r.expectSensed(5)
	r.Remove([]ecs.Entity{r.Find("ada")})
	r.expectSensed(5, "-ada")
}

func TestASensorGoesWithItsParentAndDoesNotSenseIt(t *testing.T) {
	r := newRoom(t, floor(), crate("crate", vec(20, 0.25, 0)))
	ada, aura := r.add("ada", vec(0, 0, 0)), sensor("aura", vec(0, 1, 0))
	aura.Parent = "ada"
	r.spawn(aura)
	r.expectSensed(5)
	r.must(r.Teleport(ada, at(19, 0, 0)))
	r.expectSensed(5, "+crate@a")
}
