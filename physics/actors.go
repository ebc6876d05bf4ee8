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
}

func newActors(scene *rigid.Scene) actors {
	return actors{walker: mover.Walker{Scene: scene}, vehicles: newSlots[vehicle.Vehicle]("vehicle"), movers: newSlots[taggedMover]("mover")}
}

func (w *World) prepareActors() {
	for v := range w.vehicles.all {
		v.Prepare(w.scene)
	}
	for m := range w.movers.all {
		m.Lean(w.scene)
	}
}

func (w *World) moveActors() {
	for m := range w.movers.all {
		w.walker.Move(&m.Mover)
	}
}
