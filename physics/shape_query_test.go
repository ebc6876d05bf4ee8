package physics

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A cloud is the hull of some points with a radius round it, which is measured here with none of the engine's code.
type cloud struct {
	points []Vec3
	radius float32
}

func cloudOf(shape Shape, pose Pose) cloud {
	points, _ := shape.Triangles()
	var radius float32
	if inner := shape.inner(); inner.Form == Sphere(1).form {
		radius, points = inner.Half.X, []Vec3{{Y: inner.Half.X - inner.Half.Y}, {Y: inner.Half.Y - inner.Half.X}}
	} else if points == nil {
		points = cornersOf(shape.Size())
	}
	for i := range points {
		points[i] = pose.Apply(points[i])
	}
	return cloud{points, radius}
}

func (c cloud) reach(direction Vec3) float32 {
	most := c.points[0].Dot(direction)
	for _, p := range c.points {
		most = max(most, p.Dot(direction))
	}
	return most + c.radius
}

func (c cloud) gapAlong(other cloud, direction Vec3) float32 {
	return -c.reach(direction.Neg()) - other.reach(direction)
}

// gapTo tries many directions, closing in on the best, and then a hint. The true gap is the widest on any, so it is never
// less than this.
func (c cloud) gapTo(other cloud, hint Vec3, random random) float32 {
	best, widest := Vec3{}, float32(-1e9)
	for i := range 1500 {
		direction := best.Add(random.vec(3 / float32(1+max(i-500, 0)*max(i-500, 0)/300))).Normalized()
		if gap := c.gapAlong(other, direction); gap > widest {
			best, widest = direction, gap
		}
	}
	if hint != (Vec3{}) {
		widest = max(widest, c.gapAlong(other, hint))
	}
	return widest
}

// target returns any shape but a terrain, and the convex pieces that it has at a pose.
func (r random) target(pose Pose) (Shape, []cloud) {
	var pieces []cloud
	switch r.Uint64() % 4 {
	case 0:
		parts := r.parts()
		shape := built(NewCompound(parts))
		for _, part := range parts {
			part.Pose.Position = part.Pose.Position.Sub(shape.Centre())
			pieces = append(pieces, cloudOf(part.Shape, pose.Mul(part.Pose)))
		}
		return shape, pieces
	case 1:
		var vertices []Vec3
		var triangles [][3]int32
		for i := range int32(6) {
			a, b, c := r.vec(1), r.vec(1), r.vec(1)
			vertices, triangles = append(vertices, a, b, c), append(triangles, [3]int32{3 * i, 3*i + 1, 3*i + 2})
			pieces = append(pieces, cloud{points: []Vec3{pose.Apply(a), pose.Apply(b), pose.Apply(c)}})
		}
		return built(NewMesh(vertices, triangles)), pieces
	default:
		shape := r.convex()
		return shape, []cloud{cloudOf(shape, pose)}
	}
}

// An overlap is right if moving by its depth along its normal clears a piece, and no shorter way clears them all.
func TestOverlapsAgreeWithTryingEveryDirection(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, random := stage{NewWorld(Settings{}), rapidTB{t, rt}}, randomFrom(rt)
		pose := random.pose(5)
		shape, pieces := random.target(pose)
		s.put(Static, shape, pose)
		for range 4 {
			probe, place := random.convex(), pose.Mul(random.pose(0.6))
			c := cloudOf(probe, place)
			overlap, ok := s.Overlap(probe, place, Filter{})
			var depth float32
			for _, piece := range pieces {
				// The search can settle on a way out that is only the best nearby, so it gets several tries.
				gap := float32(-1e9)
				for try := 0; try < 20 && -gap > overlap.Depth+0.005; try++ {
					gap = max(gap, c.gapTo(piece, overlap.Normal, random))
				}
				depth = max(depth, -gap)
			}
			s.expect(overlap.Depth <= depth+1e-3, "it is %v deep, but there is a way out in %v", overlap.Depth, depth)
			s.expect(overlap.Depth >= depth-0.02, "it is %v deep, but the best way found is %v", overlap.Depth, depth)
			s.expect(!ok || slices.ContainsFunc(pieces, func(piece cloud) bool {
				return abs(c.gapAlong(piece, overlap.Normal)+overlap.Depth) < 1e-3
			}), "%+v leads out of no piece", overlap)
		}
	})
}

func TestSweepsAndRaysOfAllShapesStopWhereOverlapsBegin(t *testing.T) {
	terrain := hills(t, 32, func(x, z float32) float32 { return 2*rolling(2*x, 3*z) - 2 })
	rapid.Check(t, func(rt *rapid.T) {
		s, random := stage{NewWorld(Settings{}), rapidTB{t, rt}}, randomFrom(rt)
		s.put(Static, terrain.Shape(), Pose{})
		for range 12 {
			pose := random.pose(2)
			shape, _ := random.target(pose)
			s.put(Static, shape, pose)
		}
		for range 10 {
			from, motion := random.pose(3), random.vec(6)
			probe := random.convex()
			hit, ok := s.Sweep(probe, from, motion, Filter{})
			s.expectFirstTouch(probe, from, motion, hit, ok)
			if _, inside := s.Overlap(Sphere(0.002), from, Filter{}); !inside {
				hit, ok = s.CastRay(from.Position, motion, Filter{})
				s.expectFirstTouch(Sphere(0.002), from, motion, hit, ok)
			}
		}
	})
}

// expectFirstTouch checks that the way is free up to a hit, and that a body begins there.
func (s stage) expectFirstTouch(probe Shape, from Pose, motion Vec3, hit Hit, ok bool) {
	s.t.Helper()
	after := func(distance float32) Pose {
		return Pose{Position: from.Position.AddScaled(motion.Normalized(), distance), Rotation: from.Rotation}
	}
	free := motion.Length()
	if ok {
		if free = hit.Distance; free == 0 {
			return
		}
		touches := func(shape Shape, pose Pose) bool {
			return slices.ContainsFunc(s.OverlapAll(shape, pose, Filter{}, nil), func(o Overlap) bool { return o.Body == hit.Body })
		}
		s.expect(hit.Normal.Dot(motion) < 0 && abs(hit.Normal.Length()-1) < 1e-4, "the normal of %+v does not oppose %v", hit, motion)
		s.expect(touches(Sphere(0.01), Pose{Position: hit.Point}), "nothing is at the point of %+v", hit)
		s.near("the point's height over the probe", cloudOf(probe, after(free)).gapAlong(cloud{points: []Vec3{hit.Point}}, hit.Normal), 0, 0.0035)
		s.expect(cloudOf(probe, after(free)).gapTo(cloud{points: []Vec3{hit.Point}}, hit.Normal, seeded(1)) < 0.04, "the probe is not at the point of %+v", hit)
	}
	for i := range 41 {
		overlap, _ := s.Overlap(probe, after(free*float32(i)/40), Filter{})
		s.near("depth on the way", overlap.Depth, 0, 0.003)
	}
}

// Movers find their footing by dropping a ball, which must stop where a sweep does.
func TestADroppedBallStopsWhereASweepDoes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, random := stage{NewWorld(Settings{}), rapidTB{t, rt}}, randomFrom(rt)
		pose := random.pose(5)
		shape, _ := random.target(pose)
		id := s.put(Static, shape, pose)
		for range 10 {
			from := pose.Position.Add(random.vec(0.6)).Add(v(0, 3, 0))
			hit, ok := s.Sweep(Sphere(0.3), Pose{Position: from}, v(0, -6, 0), Filter{})
			rest, rests := s.scene.DropBall(id.handle.index, from, 0.3, 6)
			if s.expect(rests || !ok, "it fell past %+v", hit); !rests {
				continue
			}
			center := v(from.X, rest.Height, from.Z)
			s.near("distance to the point", center.Sub(rest.Point).Length(), 0.3, 2e-3)
			s.expect(!ok || rest.Height > from.Y-hit.Distance-0.003/hit.Normal.Y, "it fell to %+v, past %+v", rest, hit)
			s.expect(rest.OnEdge || abs(center.Sub(rest.Point).Y/0.3-rest.Level) < 0.02 || shape.model != nil, "it is not on a face: %+v", rest)
			overlap, _ := s.Overlap(Sphere(0.305), Pose{Position: center}, Filter{})
			s.near("depth of a larger ball", overlap.Depth, 0.005, 5e-4)
		}
	})
}

func TestRaysDoNotSlipBetweenAMeshsTriangles(t *testing.T) {
	s, random := newStage(t), seeded(1)
	pose := random.pose(100)
	s.put(Static, sheet(8, 0.5, rolling), pose)
	for i := range 2000 {
		x, z := float32(i%7-3)/2, float32(i/7%7-3)/2
		aim, from := pose.Apply(v(x, rolling(x, z), z)), pose.Rotation.Rotate(random.vec(1).Add(v(0, float32(i%2*8-4), 0)))
		hit, _ := s.CastRay(aim.Add(from), from.Scale(-2), Filter{})
		s.nearVec("hit", hit.Point, aim, 1e-4)
		s.expect(hit.Normal.Dot(from) > 0, "the normal faces away")
	}
}

func TestARayDoesNotHitAShapeThatItStartsIn(t *testing.T) {
	for name, c := range inOrder(specimens()) {
		s := newStage(t)
		s.put(Static, c.shape, c.pose)
		from := v(0, 0.25, 0)
		if name == "compound" {
			from = v(-0.5, 0.25, 0.3)
		}
		hit, ok := s.CastRay(from, v(5, 0, 0), Filter{})
		s.expect(!ok, "%s: hit %+v", name, hit)
	}
}

func TestNoProbeIsStoppedByWhatItSlidesOn(t *testing.T) {
	for under, slab := range inOrder(floorings()) {
		for name, c := range inOrder(specimens()) {
			if s := newStage(t); name != "compound" {
				s.put(Static, slab.shape, slab.pose)
				hit, ok := s.Sweep(c.shape, at(-6, -0.0005, 0).Mul(c.pose), v(12, 0, 1), Filter{})
				s.expect(!ok, "%s on %s: hit %+v", name, under, hit)
				hit, _ = s.Sweep(c.shape, at(0, 2, 0).Mul(c.pose), v(0, -5, 0), Filter{})
				s.near(name+" onto "+under, hit.Distance, 2, 1e-4)
			}
		}
	}
}

// A jumble is every shape, falling onto every other. Its arithmetic is as careful as the engine's.
type jumble struct {
	stage
	bodies []BodyID
	probes []Shape
	zone   BodyID
}

func newJumble(t testing.TB) jumble {
	j, random := jumble{stage: newStage(t)}, seeded(7)
	j.ground(rolling)
	j.put(Static, sheet(6, 1, rolling), Pose{Position: v(2, 1, 0), Rotation: QuatFromEuler(v(0.1, 0.3, 0.2))})
	j.zone = j.sensor(Static, random.hull(), at(0, 1, 0))
	for i := range 60 {
		shape, pose := random.movable(), random.pose(2.5)
		pose.Position.Y += 5
		j.bodies, j.probes = append(j.bodies, j.put(min(Kind(i%12), Dynamic), shape, pose)), append(j.probes, random.convex())
	}
	j.launch(j.bodies[2], v(3, -90, 1))
	return j
}

// ask puts every kind of query at every body.
func (j jumble) ask(answer func(Vec3)) {
	var overlaps [8]Overlap
	var inside [64]BodyID
	for i, id := range j.bodies {
		pose := j.Body(id).Pose
		for _, overlap := range j.OverlapAll(j.probes[i], pose, Filter{Kinds: StaticBodies}, overlaps[:0]) {
			answer(overlap.Normal.AddScaled(overlap.Point, overlap.Depth))
		}
		pose.Position.Y += 9
		ray, _ := j.CastRay(pose.Position, v(0.1, -12, 0), Filter{})
		sweep, _ := j.Sweep(j.probes[i], pose, v(1, -12, 0), Filter{})
		answer(ray.Point.Add(ray.Normal))
		answer(sweep.Point.Add(sweep.Normal))
	}
	bodies, _ := j.Sense(j.zone, 0, inside[:0], nil)
	answer(Vec3{X: float32(len(bodies))})
}

// Any change to the arithmetic of shapes changes this hash. A new one must be the same on every target.
func TestGoldenHashOfAllShapes(t *testing.T) {
	const golden uint64 = 0x6871f01cfb21aadc
	j, h := newJumble(t), fnv.New64a()
	write := func(value any) {
		if err := binary.Write(h, binary.LittleEndian, value); err != nil {
			t.Fatal(err)
		}
	}
	j.run(3 * second)
	for _, id := range j.bodies {
		write(j.Body(id))
	}
	j.ask(func(answer Vec3) { write(answer) })
	if got := h.Sum64(); got != golden {
		t.Errorf("hash = %#x, want %#x", got, golden)
	}
}

func TestShapesAreSteppedAndQueriedWithoutAllocating(t *testing.T) {
	j := newJumble(t)
	j.run(2 * second)
	allocations := testing.AllocsPerRun(1, func() {
		j.run(second)
		j.ask(func(Vec3) {})
	})
	j.expect(allocations == 0, "%v allocations", allocations)
}
