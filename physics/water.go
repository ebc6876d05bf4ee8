package physics

import (
	"github.com/wayfare/wayfare/physics/internal/vehicle"
	"github.com/wayfare/wayfare/physics/internal/water"
)

// FreshWater is the density of water with default settings, in kg/m³.
const FreshWater = 1000

const maxDensity = 1e5

// Water is still water that fills all space under a level. Dynamic bodies float or sink in it, and movers swim.
//
// A body is lifted by the weight of the water that it displaces, up to 1,000 times its own. A compound displaces the
// sum of its parts, so an open boat does not keep water out. Rising and sinking are resisted by Density·area·v·(1.5 +
// 0.4v) newtons, and a slow body that drifts or spins loses about half its speed each second.
type Water struct {
	Level   float32 // the height of its surface
	Density float32 // kg/m³; zero means [FreshWater]
}

// SetWater gives the world water, or changes it. A new world has none.
func (w *World) SetWater(settings Water) {
	requireRange("Water.Level", settings.Level, -maxSize, maxSize)
	requireRange("Water.Density", settings.Density, 0, maxDensity)
	if settings.Density == 0 {
		settings.Density = FreshWater
	}
	w.flood(water.Water(settings))
}

// RemoveWater takes the world's water away, if it has any.
func (w *World) RemoveWater() { w.flood(water.Water{}) }

// Water returns the world's water, if it has any.
func (w *World) Water() (settings Water, ok bool) { return Water(w.water), w.water.Density > 0 }

// flood wakes all that is in the old water or the new.
func (w *World) flood(next water.Water) {
	if next == w.water {
		return
	}
	for body := range int32(len(w.scene.Bodies)) {
		if w.water.Reaches(w.scene, body) || next.Reaches(w.scene, body) {
			w.scene.KeepAwake(body)
		}
	}
	w.water = next
	w.reserveActors()
}

// float hands the solver the buoyancy and drag of every awake body in the water, and the drive of those that are rafts.
func (w *World) float() {
	for body := range w.scene.Stirred {
		if !w.water.Reaches(w.scene, body) || w.scene.Asleep(body) {
			continue
		}
		immersion, ok := w.water.Immerse(w.scene, body)
		if !ok {
			continue
		}
		floats, raft := immersion.Buoy(w.scene), w.raftOf(body)
		if raft != nil {
			// A raft drags as much water along as it displaces. That keeps it heavier than its cargo, without which the
			// solver's few passes would let a cart creep over a light deck.
			w.scene.Burden(body, immersion.Displaced())
		}
		// A cruise would only have to make up for the drag.
		if raft == nil || !raft.Propel(w.scene, &floats) || raft.Cruise.Acceleration == 0 {
			immersion.Drag(w.scene)
		}
	}
}

// unburdenRafts undoes float's burdens, so that none lasts beyond a tick.
func (w *World) unburdenRafts() {
	for body := range w.scene.Stirred {
		if w.raftOf(body) != nil {
			w.scene.Burden(body, 0)
		}
	}
}

// raftOf returns the raft that a body is, or nil.
func (w *World) raftOf(body int32) *vehicle.Vehicle {
	if v := &w.vehicles.entries[w.bodies.entries[body].value.vehicle.handle.index].value; v.Floats {
		return v
	}
	return nil
}
