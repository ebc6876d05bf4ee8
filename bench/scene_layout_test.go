package bench

import (
	"math"
	"slices"

	"github.com/wayfare/wayfare/physics"
)

func grid(i, total int, pitch float64) (x, z float64) {
	side := int(math.Ceil(math.Sqrt(float64(total))))
	middle := float64(side-1) / 2
	return (float64(i%side) - middle) * pitch, (float64(i/side) - middle) * pitch
}

func cartsScene(total int) *scene { return onTerrain().withCarts(total) }

func (s *scene) withCarts(total int) *scene {
	for i := range total {
		x, z := grid(i, total, 20)
		s.addCart(circle{x: x, z: z, radius: 6}, float64(i))
	}
	s.checks = func() []check {
		return []check{
			{"mean_distance", meanOf(s.carts, distance), 37, 43},
			{"min_distance", leastOf(s.carts, distance), 35, 43},
			{"max_off_circle", mostOf(s.carts, func(t *track) float64 { return t.offCircle }), 0, 1},
			{"min_up", leastOf(s.carts, func(t *track) float64 { return t.minUp }), 0.95, 1},
			{"min_height", leastOf(s.carts, minHeight), 0.3, 0.4},
			{"max_height", mostOf(s.carts, maxHeight), 0.3, 0.4},
		}
	}
	return s
}

func yardScene() *scene {
	s := onFloor()
	for _, wall := range []float64{-30.5, 30.5} {
		s.addStatic(vec(1, 3, 62), vec(wall, 1.5, 0))
		s.addStatic(vec(62, 3, 1), vec(0, 1.5, wall))
	}
	for i := range 32 {
		s.addCart(circle{radius: float64(9 + 5*(i/8)), sway: 3}, 2*math.Pi*float64(i%8)/8)
	}
	for i := range 512 {
		ring := circle{radius: 11.5 + float64(5*(i/128))}
		s.addCube(0.5, 5, s.onCircle(ring, 2*math.Pi*float64(i%64)/64, 0.25+0.5*float64(i/64%2)))
	}
	s.checks = func() []check {
		all := slices.Concat(s.carts, s.cubes)
		return []check{
			{"mean_distance", meanOf(s.carts, distance), 30, 43},
			{"carts_upright", countOf(s.carts, func(t *track) bool { return t.minUp > 0.5 }), 32, 32},
			{"crates_moved", countOf(s.cubes, func(t *track) bool { return t.distance > 1 }), 384, 512},
			{"min_height", leastOf(all, minHeight), 0.1, 0.3},
			{"escaped", countOf(all, func(t *track) bool { return !(math.Abs(t.x) <= 30 && math.Abs(t.z) <= 30) }), 0, 0},
		}
	}
	return s
}

func stacksScene() *scene {
	s := onFloor()
	var tops []*track
	for pyramid := range 5 {
		for row := range 20 {
			for i := range 20 - row {
				at := vec(1.1*(float64(i)-float64(19-row)/2), 0.5+float64(row), float64(5*(pyramid-2)))
				s.addCube(1, 10, physics.Pose{Position: at})
			}
		}
		tops = append(tops, s.cubes[len(s.cubes)-1])
	}
	drift := func(t *track) float64 { return math.Hypot(t.x-float64(t.start.X), t.z-float64(t.start.Z)) }
	s.checks = func() []check {
		return []check{
			{"top_drift", mostOf(tops, drift), 0, 0.1},
			{"top_sag", mostOf(tops, func(t *track) float64 { return math.Abs(t.y - float64(t.start.Y)) }), 0, 0.1},
			{"max_drift", mostOf(s.cubes, drift), 0, 0.25},
			{"min_height", leastOf(s.cubes, minHeight), 0.45, 0.55},
		}
	}
	return s
}

func walkersScene() *scene {
	s := onTerrain()
	for i := range 256 {
		x, z := grid(i, 256, 12)
		walker := s.addWalker(circle{x: x, z: z, radius: 4})
		walker.steps = []block{s.addBlock(x+4, z, 1.5, 0.2), s.addBlock(x-4, z, 1.5, 0.2)}
		walker.pillars = []block{s.addBlock(x+3.1, z-3.1, 1, 2), s.addBlock(x-3.1, z+3.1, 1, 2)}
	}
	s.checks = func() []check {
		return []check{
			{"mean_distance", meanOf(s.walkers, distance), 26, 31},
			{"min_distance", leastOf(s.walkers, distance), 20, 31},
			{"climbed", countOf(s.walkers, func(t *track) bool { return t.climbed }), 256, 256},
			{"min_pillar_gap", leastOf(s.walkers, func(t *track) float64 { return t.pillarGap }), 0.2, 0.4},
			{"min_height", leastOf(s.walkers, minHeight), 0.8, 1},
			{"max_height", mostOf(s.walkers, maxHeight), 1, 1.5},
		}
	}
	return s
}
