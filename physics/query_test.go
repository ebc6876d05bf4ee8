package physics

import (
	"testing"

	"pgregory.net/rapid"
)

func TestQueriesMeasureABox(t *testing.T) {
	s := newStage(t)
	wall := s.solid(v(2, 4, 4), at(5, 0, 0))
	for name, c := range map[string]struct {
		shape    Shape
		from     Pose
		distance float32
	}{
		"box":           {Box(cube), Pose{}, 3.5},
		"turned box":    {Box(cube), Pose{Rotation: QuatFromYaw(45 * degree)}, 4 - 0.7071},
		"capsule":       {Capsule(0.3, 1.8), Pose{}, 3.7},
		"lying capsule": {Capsule(0.3, 1.8), Pose{Rotation: QuatFromEuler(v(0, 0, 90*degree))}, 3.1},
	} {
		hit, _ := s.Sweep(c.shape, c.from, v(10, 0, 0), Filter{})
		s.expect(hit.Body == wall, "%s missed", name)
		s.near(name+": distance", hit.Distance, c.distance, 1e-4)
		s.near(name+": point", hit.Point.X, 4, 1e-3)
		s.nearVec(name+": normal", hit.Normal, v(-1, 0, 0), 1e-5)
		c.from.Position.X = c.distance + 0.4
		overlap, _ := s.Overlap(c.shape, c.from, Filter{})
		s.near(name+": depth", overlap.Depth, 0.4, 1e-4)
		s.nearVec(name+": way out", overlap.Normal, v(-1, 0, 0), 1e-5)
		hit, ok := s.Sweep(c.shape, c.from, v(-1, 0, 0), Filter{})
		s.expect(ok && hit.Distance == 0, "%s started inside but gave %+v", name, hit)
	}
	hit, _ := s.CastRay(v(0, 1, 0), v(8, 0, 0), Filter{})
	s.expect(hit == Hit{Body: wall, Distance: 4, Point: v(4, 1, 0), Normal: v(-1, 0, 0)}, "ray = %+v", hit)
	_, fromInside := s.CastRay(v(5, 0, 0), v(8, 0, 0), Filter{})
	_, tooShort := s.CastRay(Vec3{}, v(3.9, 0, 0), Filter{})
	s.expect(!fromInside && !tooShort, "hit from inside: %v, out of reach: %v", fromInside, tooShort)
}

func TestASweepIsNotStoppedByWhatItSlidesOn(t *testing.T) {
	s := newStage(t)
	s.ground(level)
	s.solid(v(4, 1, 4), at(5, -0.5, 0))
	for _, shape := range []Shape{Box(v(1, 1.8, 1)), Capsule(0.3, 1.8)} {
		hit, ok := s.Sweep(shape, at(-10, 0.9, 0), v(30, 0, 3), Filter{})
		s.expect(!ok, "hit %+v", hit)
	}
}

func TestFiltersChooseBodies(t *testing.T) {
	s := newStage(t)
	crate, lift, wall := s.crate(cube, 1, at(2, 0, 0)), s.platform(cube, at(4, 0, 0)), s.solid(cube, at(6, 0, 0))
	for filter, want := range map[Filter]BodyID{
		{}: crate, {Ignore: crate}: lift, {Kinds: StaticBodies}: wall, {Kinds: KinematicBodies | StaticBodies}: lift,
		{Kinds: DynamicBodies, Ignore: crate}: {},
	} {
		ray, _ := s.CastRay(Vec3{}, v(9, 0, 0), filter)
		sweep, _ := s.Sweep(Box(cube), Pose{}, v(9, 0, 0), filter)
		s.expect(ray.Body == want && sweep.Body == want, "%+v saw %v and %v, want %v", filter, ray.Body, sweep.Body, want)
	}
}

func TestRaysHitTerrainOnEveryBorder(t *testing.T) {
	s := newStage(t)
	terrain := hills(t, 128, rolling)
	s.AddBody(BodySettings{Shape: terrain.Shape()})
	mix := func(x0, z0, x1, z1, share float32) float32 { return rolling(x0, z0)*(1-share) + rolling(x1, z1)*share }
	for _, want := range []Vec3{
		v(5, mix(5, 2, 5, 3, 0.63), 2.63), v(9.5, mix(9, 5, 10, 5, 0.5), 5), v(5, rolling(5, 5), 5), v(5.5, mix(5, 5, 6, 6, 0.5), 5.5),
		v(64, rolling(64, 64), 64), v(-64, mix(-64, 0, -64, 1, 0.5), 0.5), v(32, rolling(32, 0), 0),
	} {
		hit, _ := s.CastRay(v(want.X, 5, want.Z), v(0, -10, 0), Filter{})
		s.nearVec("ray", hit.Point, want, 1e-5)
		height, _ := terrain.Height(want.X, want.Z)
		s.near("height", height, want.Y, 1e-5)
	}
	_, beyond := s.CastRay(v(64.01, 5, 0), v(0, -10, 0), Filter{})
	_, covered := terrain.Height(64.01, 0)
	s.expect(!beyond && !covered, "there is ground beyond the edge")
}

func TestRaysAgreeWithMarchingOverTerrain(t *testing.T) {
	terrain := hills(t, 70, func(x, z float32) float32 { return 3 * rolling(2*x, 3*z) })
	s := newStage(t)
	s.AddBody(BodySettings{Shape: terrain.Shape()})
	rapid.Check(t, func(rt *rapid.T) {
		random := randomFrom(rt)
		origin, motion := flat(random.vec(20)).Add(v(0, 2, 0)), flat(random.vec(15)).Add(v(0, -abs(random.within(4)), 0))
		hit, ok := s.CastRay(origin, motion, Filter{})
		above := func(p Vec3) float32 { height, _ := terrain.Height(p.X, p.Z); return p.Y - height }
		end := origin.Add(motion)
		if ok {
			end = hit.Point
			s.near("hit's height over the ground", above(end), 0, 1e-4)
		}
		for i := range 500 {
			s.expect(above(origin.Lerp(end, float32(i)/500)) > -1e-4, "the ray passed through the ground")
		}
	})
}

// Sweeps and overlaps are separate code, so each checks the other.
func TestSweepsStopWhereOverlapsBegin(t *testing.T) {
	terrain := hills(t, 64, func(x, z float32) float32 { return 2*rolling(2*x, 3*z) - 3 })
	rapid.Check(t, func(rt *rapid.T) {
		s, random := newStage(t), randomFrom(rt)
		s.AddBody(BodySettings{Shape: terrain.Shape()})
		for range 8 {
			s.solid(random.size(3), random.pose(5))
		}
		for range 10 {
			shape, from, motion := random.shape(), random.pose(4), random.vec(10)
			overlapAt := func(distance float32) Overlap {
				overlap, _ := s.Overlap(shape, Pose{Position: from.Position.AddScaled(motion.Normalized(), distance), Rotation: from.Rotation}, Filter{})
				return overlap
			}
			free := motion.Length()
			if hit, ok := s.Sweep(shape, from, motion, Filter{}); ok {
				if free = hit.Distance; free == 0 {
					continue
				}
				if cosine := -hit.Normal.Dot(motion.Normalized()); cosine > 0.3 {
					s.expect(s.liesJustBehind(hit, shape, from, motion.Normalized()), "nothing lies behind %+v", hit)
				}
				_, there := s.Overlap(Capsule(0.01, 0.02), Pose{Position: hit.Point}, Filter{})
				s.expect(there, "nothing is at the point of %+v", hit)
			}
			for i := range 41 {
				s.near("depth on the way", overlapAt(free*float32(i)/40).Depth, 0, 0.003)
			}
		}
	})
}

// liesJustBehind looks all along the 2 cm after a hit, as a probe that clips a corner is soon out again. The probe is
// grown by the depth that overlaps overlook.
func (s stage) liesJustBehind(hit Hit, probe Shape, from Pose, direction Vec3) bool {
	probe.half = probe.half.Add(v(0.001, 0.001, 0.001))
	for i := range 21 {
		pose := Pose{Position: from.Position.AddScaled(direction, hit.Distance+float32(i)/1000), Rotation: from.Rotation}
		for _, overlap := range s.OverlapAll(probe, pose, Filter{}, nil) {
			if overlap.Body == hit.Body && overlap.Depth > 0.0014 {
				return true
			}
		}
	}
	return false
}

func TestQueriesAgreeWithAskingEachBody(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, random := newStage(t), randomFrom(rt)
		shapes := map[BodyID]Shape{}
		for i := range 40 {
			shape := Box(random.size(2))
			id := s.AddBody(BodySettings{Kind: Kind(i % 3), Shape: shape, Pose: random.pose(6), Mass: 1})
			s.run(1)
			if shapes[id] = shape; i%4 == 0 {
				s.SetBody(id, BodyState{Pose: random.pose(6)})
			} else if i%7 == 0 {
				s.RemoveBody(id)
				delete(shapes, id)
			}
		}
		probe, from, motion := random.shape(), random.pose(6), random.vec(12)
		ask := func(w *World) [3]float32 {
			answers := [3]float32{100, 100, 0}
			if hit, ok := w.CastRay(from.Position, motion, Filter{}); ok {
				answers[0] = hit.Distance
			}
			if hit, ok := w.Sweep(probe, from, motion, Filter{}); ok {
				answers[1] = hit.Distance
			}
			overlap, _ := w.Overlap(probe, from, Filter{})
			answers[2] = -overlap.Depth
			return answers
		}
		want := ask(NewWorld(Settings{}))
		for id, shape := range shapes {
			alone := NewWorld(Settings{})
			alone.AddBody(BodySettings{Shape: shape, Pose: s.Body(id).Pose})
			for i, answer := range ask(alone) {
				want[i] = min(want[i], answer)
			}
		}
		s.expect(ask(s.World) == want, "got %v, want %v", ask(s.World), want)
	})
}

func TestQueriesDoNotAllocate(t *testing.T) {
	s := newStage(t)
	s.ground(rolling)
	c := s.cart(200, at(0, 0, 0))
	allocations := testing.AllocsPerRun(20, func() {
		s.CastRay(v(0, 5, 0), v(9, -9, 0), Filter{})
		s.Wheels(c.id)
		for _, shape := range [2]Shape{Box(cube), Capsule(0.3, 1.8)} {
			s.Sweep(shape, at(0, 5, 0), v(1, -9, 0), Filter{})
			s.Overlap(shape, at(0, 0.3, 0), Filter{})
		}
	})
	s.expect(allocations == 0, "%v allocations", allocations)
}
