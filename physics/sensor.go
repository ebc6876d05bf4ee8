package physics

import (
	"cmp"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
)

// Sense appends the bodies of some kinds, or with none of all, and the movers that are in a sensor now by more than
// 1 mm. It leaves out other sensors, and whatever its layers pass through. It remembers nothing: compare two ticks'
// lists to learn what came and went.
//
// The order depends only on the order in which things were added and removed. It does not allocate if the slices have
// room. A mesh has no inside, so it counts only where its surface crosses the other shape, and never with another mesh
// or a terrain.
func (w *World) Sense(sensor BodyID, kinds Kinds, bodies []BodyID, movers []MoverID) ([]BodyID, []MoverID) {
	body := w.index(sensor)
	if !w.scene.Traits[body].Sensor {
		misuse("Sense needs a sensor")
	}
	for _, other := range w.scene.Inside(body, cmp.Or(rigid.Kind(kinds), rigid.AnyKind)) {
		bodies = append(bodies, w.bodyID(other))
	}
	for i := range w.movers.entries {
		entry := &w.movers.entries[i]
		if entry.generation&1 == 0 {
			continue
		}
		m := &entry.value
		capsule := geom.Capsule{A: m.Position.Add(Vec3{Y: m.Radius}), B: m.Position.Add(Vec3{Y: m.Height - m.Radius}), Radius: m.Radius}
		if w.scene.Senses(body, &capsule, m.Layers, m.Ignores) {
			movers = append(movers, MoverID{w.movers.handleAt(int32(i))})
		}
	}
	return bodies, movers
}
