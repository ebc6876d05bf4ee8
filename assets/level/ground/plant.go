package ground

import (
	"slices"

	"github.com/wayfare/wayfare/physics"
)

// maxPlants is how many places for a plant a tile may have. Cells of many metres get fewer than the recipe asks for.
const maxPlants = 1 << 14

// Plant is a tuft of grass or a tree.
type Plant struct {
	Position physics.Vec3 // on the ground
	Variety  float32      // from 0 up to 1, for its size, kind and turn
}

// Grass returns the tufts in an area. A brush may remove or lift a plant, but never moves it aside.
func (g *Ground) Grass(area Area) []Plant { return g.scatter(area, g.recipe.Scatter.Grass, 0) }

// Trees returns the trees in an area, as [Ground.Grass] does the tufts.
func (g *Ground) Trees(area Area) []Plant { return g.scatter(area, g.recipe.Scatter.Trees, 3) }

// scatter gives each square of a grid one place for a plant, somewhere within it. It uses three seeds.
func (g *Ground) scatter(area Area, density float32, seed uint32) (plants []Plant) {
	r := g.recipe
	cells := block{spot{area.X, area.Z}, spot{area.X + area.Cells - 1, area.Z + area.Cells - 1}}.within(block{last: spot{r.x.cells - 1, r.z.cells - 1}})
	if density == 0 || cells.size() == 0 {
		return nil
	}
	spacing := max(physics.Sqrt(100/max(density, 1e-6)), mul(r.Cell, tileCells)/physics.Sqrt(maxPlants))
	for z := cells.first.z; z <= cells.last.z; z += tileCells {
		for x := cells.first.x; x <= cells.last.x; x += tileCells {
			e := extent{r.x.place(x), r.z.place(z), r.x.place(min(x+tileCells, cells.last.x+1)), r.z.place(min(z+tileCells, cells.last.z+1))}
			p := plot{r, g.look(spot{x, z}, tileCells+1, 1), r.roadsNear(e, func(road int) float32 { return r.Roads[road].Verge })}
			plants = p.sow(plants, e, spacing, seed)
		}
	}
	return plants
}

// A plot is a piece of ground that is being planted.
type plot struct {
	*recipe
	*lattice
	verges []segment
}

func (p plot) sow(plants []Plant, e extent, spacing float32, seed uint32) []Plant {
	// A square more all round, since rounding may put a plant just outside its own.
	square := func(place float32) int32 { return int32(floor(place / spacing)) }
	for j := square(e.z0) - 1; j <= square(e.z1)+1; j++ {
		for i := square(e.x0) - 1; i <= square(e.x1)+1; i++ {
			x, z := mul(float32(i)+chance(seed, i, j), spacing), mul(float32(j)+chance(seed+1, i, j), spacing)
			if x < e.x0 || x >= e.x1 || z < e.z0 || z >= e.z1 {
				continue
			}
			if height, ok := p.soil(x, z); ok && !p.onVerge(x, z) {
				plants = append(plants, Plant{physics.Vec3{X: x, Y: height, Z: z}, chance(seed+2, i, j)})
			}
		}
	}
	return plants
}

// soil returns the height of the ground at a place, and whether anything grows on its cell.
func (p plot) soil(x, z float32) (height float32, grows bool) {
	const beach, thinPaint = 0.4, 64
	l := p.lattice
	column, row := cellIn(l.x, x), cellIn(l.z, z)
	first, side := row*len(l.x)+column, len(l.x)
	for _, i := range [...]int{first, first + 1, first + side, first + side + 1} {
		if s := &l.surfaces[i]; s.Bare > 0 || s.Paint > thinPaint && materials[s.PaintMaterial] != "grass" {
			return 0, false
		}
	}
	u, v, h := (x-l.x[column])/p.Cell, (z-l.z[row])/p.Cell, l.heights[first:]
	riseX, riseZ := h[1]-h[0], h[side+1]-h[1]
	if v > u {
		riseX, riseZ = h[side+1]-h[side], h[side]-h[0]
	}
	height = h[0] + (mul(riseX, u) + mul(riseZ, v))
	return height, hypot(riseX, riseZ) <= p.Cell && (p.sea == nil || height > p.sea.Level+beach)
}

// cellIn takes a place that is at or after the first of some places, and before the last.
func cellIn(places []float32, place float32) int {
	i, exact := slices.BinarySearch(places, place)
	if !exact {
		i--
	}
	return i
}

func (p plot) onVerge(x, z float32) bool {
	for i := range p.verges {
		if s := &p.verges[i]; s.reach.overlaps(extent{x, z, x, z}) {
			if past, _ := p.pastEdge(s, x, z); past <= p.Roads[s.owner].Verge {
				return true
			}
		}
	}
	return false
}
