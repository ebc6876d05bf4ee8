package physics

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// boxEnergy returns the potential and kinetic energy of a box.
func (s stage) boxEnergy(id BodyID, size Vec3) float32 {
	state := s.Body(id)
	w := state.Pose.Rotation.Inverse().Rotate(state.Spin)
	spin := (w.LengthSquared()*size.LengthSquared() - v(w.X*size.X, w.Y*size.Y, w.Z*size.Z).LengthSquared()) / 24
	return s.Mass(id) * (gravity*state.Pose.Position.Y + state.Velocity.LengthSquared()/2 + spin)
}

// An energyWatch fails a test in which a heap gains energy.
//
// Contacts are springs, so a crash holds energy in overlaps, which is not counted, and gives a little back within a few
// ticks. Beyond those the only gain is the lift as resting overlaps close, for which 0.1% of the start's is about 5 mm.
type energyWatch struct {
	start, most float32
	recent      []float32
}

func watchEnergy(start float32) *energyWatch { return &energyWatch{start, start, []float32{start}} }

// check takes each tick's energy. While strained, the heap holds more than that.
func (w *energyWatch) check(s stage, now float32, strained bool) {
	const crashTicks = 6
	s.expect(now <= min(w.start, w.most+w.start/1000), "energy rose from %v to %v, having started at %v", w.most, now, w.start)
	if strained {
		now = w.most
	}
	w.recent = append(w.recent[max(len(w.recent)+1-crashTicks, 0):], now)
	w.most = min(w.most, slices.Max(w.recent))
}

func TestBouncyAndJoinedHeapsNeverGainEnergy(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, random := newStage(t), randomFrom(rt)
		s.floor()
		var ids []BodyID
		var sizes []Vec3
		var joints []JointSettings
		for i := range 8 {
			size, pose := random.size(1), random.pose(0.5)
			pose.Position.Y = float32(2*i + 2)
			id := s.AddBody(BodySettings{
				Kind: Dynamic, Shape: Box(size), Pose: pose, Mass: 20 + random.within(15), Friction: 0.6, Restitution: abs(random.within(1)),
			})
			if kind := JointKind(random.Uint64() % 6); i > 0 && kind <= Fixed {
				_, joint := s.join(JointSettings{Kind: kind, A: id, B: ids[i-1]}, Pose{Position: v(0, float32(2*i+1), 0), Rotation: pose.Rotation})
				joints = append(joints, joint)
			}
			ids, sizes = append(ids, id), append(sizes, size)
		}
		energy := func() (sum float32) {
			for i, id := range ids {
				sum += s.boxEnergy(id, sizes[i])
			}
			return sum
		}
		watch := watchEnergy(energy())
		s.watch(5*second, func() {
			stretched := slices.ContainsFunc(joints, func(joint JointSettings) bool { gap, _ := s.strain(joint); return gap > 0.005 })
			watch.check(s, energy(), stretched)
		})
	})
}

func TestABoxNeverBouncesOffACornerWithMoreEnergy(t *testing.T) {
	for seed := range uint64(1000) {
		s, random := stage{NewWorld(Settings{Weightless: true}), t}, seeded(seed)
		s.floor()
		size := random.size(1)
		box := s.AddBody(BodySettings{
			Kind: Dynamic, Shape: Box(size), Pose: at(0, 1.5, 0).Mul(random.pose(0.2)), Mass: 1, Friction: 0.6, Restitution: 1,
			Velocity: random.vec(8).Add(v(0, -12, 0)), Spin: random.vec(10),
		})
		kinetic := func() float32 { return s.boxEnergy(box, size) - gravity*s.position(box).Y }
		start := kinetic()
		s.watch(second/2, func() {
			s.expect(kinetic() < 1.001*start, "seed %d: energy rose from %v to %v", seed, start, kinetic())
		})
	}
}

func TestAnElasticGlancingBlowKeepsEnergyAndMomentum(t *testing.T) {
	for _, offset := range []float32{0.2, 0.5, 0.8} {
		s := stage{NewWorld(Settings{Weightless: true}), t}
		cue := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.5), Pose: at(-2, 0, offset), Mass: 2, Restitution: 1, Velocity: v(3, 0, 0)})
		ball := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.5), Mass: 2})
		s.run(second)
		a, b := s.Body(cue).Velocity, s.Body(ball).Velocity
		s.nearVec("momentum", a.Add(b), v(3, 0, 0), 1e-4)
		s.near("energy", a.LengthSquared()+b.LengthSquared(), 9, 0.01)
		s.near("the sine of the struck ball's course", -b.Normalized().Z, offset, 0.04)
	}
}

// logarithmic returns a number whose logarithm is spread evenly.
func (r random) logarithmic(low, high float64) float32 {
	return float32(low * math.Pow(high/low, 0.001+0.998*float64(abs(r.within(1)))))
}

func TestNoAllowedSizeMassOrJointTurnsNaN(t *testing.T) {
	for seed := range uint64(400) {
		s, random := newStage(t), seeded(seed)
		s.floor()
		ids := []BodyID{{}}
		size := func() float32 { return random.logarithmic(minSize, MaxDynamicSize) }
		for i := range 4 {
			shape := Box(v(size(), size(), size()))
			if random.Uint64()%4 == 0 {
				shape = Sphere(max(size()/2, minSize))
			}
			ids = append(ids, s.AddBody(BodySettings{
				Kind: Dynamic, Shape: shape, Pose: random.pose(2), Mass: random.logarithmic(minMass, maxMass), Velocity: random.vec(100),
				Spin: random.vec(30), Friction: abs(random.within(2)), Restitution: max(random.within(1), 0), RollingResistance: max(random.within(1), 0),
			}))
			if kind := JointKind(random.Uint64() % 5); kind <= Fixed && seed%2 == 0 {
				s.AddJoint(JointSettings{Kind: kind, A: ids[i+1], B: ids[i], FrameA: random.pose(size()), FrameB: random.pose(size()), Limited: kind == Hinge})
			}
		}
		s.watch(second, func() {
			for _, id := range ids[1:] {
				state := s.Body(id)
				s.expect(state.Pose.IsFinite() && state.Velocity.IsFinite() && state.Spin.IsFinite(), "seed %d: %+v", seed, state)
			}
		})
	}
}

func TestTheLargestBoxLandsAndRests(t *testing.T) {
	s := newStage(t)
	s.solid(v(1e4, 100, 1e4), at(0, -50, 0))
	box := s.crate(cube.Scale(MaxDynamicSize), 1e9, Pose{Position: v(0, MaxDynamicSize/2+5, 0), Rotation: QuatFromEuler(v(0.002, 1, 0))})
	s.run(10 * second)
	s.near("height", s.position(box).Y, MaxDynamicSize/2, 0.01)
}
