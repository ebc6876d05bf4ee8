package physics

import (
	"github.com/wayfare/wayfare/physics/internal/mover"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/vehicle"
	"github.com/wayfare/wayfare/physics/internal/water"
)

// actors are what a world has besides bodies and joints.
type actors struct {
	walker   mover.Walker
	vehicles slots[vehicle.Vehicle]
	movers   slots[taggedMover]
	water    water.Water
	floaters int // the bodies that the scene has room to hold up in the water
}

func newActors(scene *rigid.Scene) actors {
	return actors{walker: mover.Walker{Scene: scene}, vehicles: newSlots[vehicle.Vehicle]("vehicle"), movers: newSlots[taggedMover]("mover")}
}

// copyFrom follows the copying of the scene, which stays the receiver's own.
func (a *actors) copyFrom(from *actors) {
	a.vehicles.copyFrom(&from.vehicles)
	a.movers.copyFrom(&from.movers)
	a.water, a.floaters = from.water, from.floaters
	a.reserveActors()
}

// reserveActors makes room for all that wheels, movers and water may need in a tick.
func (a *actors) reserveActors() {
	scene := a.walker.Scene
	a.walker.Reserve()
	if more := scene.Mobile() - a.floaters; more > 0 && a.water.Density > 0 {
		scene.ReserveWheels(more * water.Floats)
		a.floaters += more
	}
	scene.ReserveLoads(len(a.movers.entries) + a.floaters)
}

func (w *World) prepareActors() {
	// Waking spreads to other chassis, so it all comes before the wheels.
	for v := range w.vehicles.all {
		if v.Strains() {
			w.scene.KeepAwake(v.Chassis)
		}
	}
	var convoy vehicle.Convoy
	for v := range w.vehicles.all {
		if !v.Floats && !w.scene.Asleep(v.Chassis) {
			convoy.Add(w.scene, v)
		}
	}
	convoy.Flush(w.scene)
	if w.water.Density > 0 {
		w.float()
	}
	for m := range w.movers.all {
		m.Lean(w.scene, w.water.Density > 0 && w.raftOf(m.Support) != nil)
	}
}

func (w *World) moveActors() {
	if w.water.Density > 0 {
		w.unburdenRafts()
	}
	w.walker.SetWater(w.water)
	if len(w.movers.entries) > 1 { // the first is the null handle's
		w.walker.WatchKinematics()
	}
	for m := range w.movers.all {
		w.walker.Move(&m.Mover)
	}
}
