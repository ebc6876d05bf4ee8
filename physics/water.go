package physics

import "github.com/wayfare/wayfare/physics/internal/water"

// FreshWater is the density of water with default settings, in kg/m³.
const FreshWater = 1000

const maxDensity = 1e5

// Water is still water that fills all space under a level. Dynamic bodies float or sink in it, and movers swim.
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

func (w *World) flood(next water.Water) { w.water = next }
