package ground

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
)

var materials = level.Materials()

func checkBrush(b *level.Brush) error {
	least, most := float32(0), float32(level.MaxBrushAmount)
	if b.Kind == level.Flatten {
		least, most = -maxPlace, maxPlace
	}
	switch {
	case b.Kind < level.Crater || b.Kind > level.Paint:
		return fmt.Errorf("there is no brush of kind %d", b.Kind)
	case !within(b.X, -maxPlace, maxPlace) || !within(b.Z, -maxPlace, maxPlace):
		return fmt.Errorf("there is no ground at %v, %v", b.X, b.Z)
	case !within(b.Radius, level.MinBrushRadius, level.MaxBrushRadius):
		return fmt.Errorf("a brush's radius is %v; allowed: %v to %v", b.Radius, level.MinBrushRadius, level.MaxBrushRadius)
	case !within(b.Amount, least, most):
		return fmt.Errorf("a brush's depth or height is %v; allowed: %v to %v", b.Amount, least, most)
	case (b.Kind == level.Paint || b.Material != "") && !slices.Contains(materials, b.Material):
		return fmt.Errorf("there is no material %.40q", b.Material)
	}
	return nil
}

// under returns a block that holds every sample which a brush reaches.
func (g grid) under(b *level.Brush) block {
	e := around(b.X, b.Z, b.Radius)
	return block{spot{g.x.before(e.x0), g.z.before(e.z0)}, spot{g.x.before(e.x1) + 1, g.z.before(e.z1) + 1}}.within(g.samples())
}

// A dab is a brush as it falls on one sample.
type dab struct {
	*level.Brush
	out float32 // from 0 at its centre to 1 at its radius
}

func dabAt(b *level.Brush, x, z float32) (d dab, reaches bool) {
	out := hypot(x-b.X, z-b.Z) / b.Radius
	return dab{b, out}, out < 1
}

// plateau is full within half the radius.
func (d dab) plateau() float32 { return fade(mul(d.out, 2) - 1) }

// rise returns how far the sample goes up. Only Flatten reads its height.
func (d dab) rise(height float32) float32 {
	bowl := 1 - mul(d.out, d.out)
	switch d.Kind {
	case level.Crater, level.Lower:
		return -mul(mul(bowl, bowl), d.Amount)
	case level.Raise:
		return mul(mul(bowl, bowl), d.Amount)
	case level.Flatten:
		return mul(d.Amount-height, d.plateau())
	default:
		return 0
	}
}

// A coat is what brushes have left on a sample: paint, and bared earth over that.
type coat struct{ bare, paint, material uint8 }

func (d dab) coat() coat {
	switch d.Kind {
	case level.Crater:
		// Never 0, which would let plants grow just inside the rim.
		return coat{bare: max(toByte(d.plateau()), 1)}
	case level.Paint:
		return coat{paint: toByte(d.plateau()), material: uint8(slices.Index(materials, d.Material))}
	default:
		return coat{}
	}
}

// under returns the coat with another over it. A sample keeps one paint: whichever shows more.
func (c coat) under(top coat) coat {
	showing := func(share uint8) uint8 { return uint8(int(share) * (255 - int(top.paint)) / 255) }
	c.bare, c.paint = max(showing(c.bare), top.bare), showing(c.paint)
	switch {
	case c.material == top.material:
		c.paint += top.paint
	case top.paint > c.paint:
		c.paint, c.material = top.paint, top.material
	}
	if c.paint == 0 {
		c.material = 0
	}
	return c
}

func (s *Surface) cover(top coat) {
	c := coat{s.Bare, s.Paint, s.PaintMaterial}.under(top)
	s.Bare, s.Paint, s.PaintMaterial = c.bare, c.paint, c.material
}

// applyBrushes puts the recipe's own brushes on.
func (r *recipe) applyBrushes(l *lattice) {
	whole := l.extent()
	for n := range r.Brushes {
		b := &r.Brushes[n]
		if reach := around(b.X, b.Z, b.Radius); reach.overlaps(whole) {
			l.each(reach, func(i int, x, z float32) {
				if d, reaches := dabAt(b, x, z); reaches {
					l.heights[i] += d.rise(l.heights[i])
					if l.surfaces != nil {
						l.surfaces[i].cover(d.coat())
					}
				}
			})
		}
	}
}
