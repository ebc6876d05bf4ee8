package level

import "github.com/wayfare/wayfare/physics"

// The limits of a terrain's recipe.
const (
	MaxCurvePoints = 10_000 // of all its roads and rivers
	MaxBrushes     = 10_000
)

// Materials lists what things may be made of. A place in the list is stored, so it only ever grows.
func Materials() []string {
	return []string{"stone", "paving", "brick", "plaster", "tile", "cedar", "bark", "iron", "brass", "grass", "leaves", "earth", "cloth"}
}

// Hills are rolling ground between 0 and Height.
type Hills struct {
	Seed       uint32
	Height     float32
	Wavelength float32 // about the distance from one top to the next
}

// Road is a strip of ground that follows a smooth curve through its points, at the curve's height.
type Road struct {
	Points   []physics.Vec3
	Width    float32
	Shoulder float32 // how far beyond each edge it eases into the land
	Verge    float32 // how far beyond each edge nothing grows
	Material string
}

// River is a bed whose deepest line is a smooth curve through its points. The level's sea fills it.
type River struct {
	Points []physics.Vec3
	Width  float32 // at the water's surface
	Bank   float32 // how far beyond each edge it eases into the land
}

// Scatter is how many plants grow on 100 m² of open ground. They are only drawn: nothing collides with them.
type Scatter struct {
	Grass, Trees float32
}

func (h *Hills) fields(c *codec) {
	number(c, 1, &h.Seed, 1<<32-1)
	c.floats(2, &h.Height)
	c.floats(3, &h.Wavelength)
}

func (r *Road) fields(c *codec) {
	c.points(1, &r.Points)
	c.floats(2, &r.Width)
	c.floats(3, &r.Shoulder)
	c.floats(4, &r.Verge)
	c.text(5, &r.Material)
}

func (r *River) fields(c *codec) {
	c.points(1, &r.Points)
	c.floats(2, &r.Width)
	c.floats(3, &r.Bank)
}

func (s *Scatter) fields(c *codec) {
	c.floats(1, &s.Grass)
	c.floats(2, &s.Trees)
}
