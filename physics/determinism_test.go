package physics

import (
	"encoding/binary"
	"hash/fnv"
	"testing"

	"pgregory.net/rapid"
)

// A fair is a scene with some of everything, so that it runs every kernel and every kind of contact.
type fair struct {
	stage
	lift, door BodyID
	bodies     []BodyID
	carts      []cart
	movers     []MoverID
	random     random
	tick       int
}

func newFair(t testing.TB, seed uint64) *fair {
	f := &fair{stage: newStage(t), random: seeded(seed)}
	f.ground(rolling)
	f.solid(v(6, 0.5, 10), Pose{Position: v(6, 0.5, 0), Rotation: QuatFromEuler(v(0.2, 0.4, 0))})
	f.lift = f.platform(v(7, 0.4, 7), at(-8, 1, 0))
	f.bodies = append(f.bodies, f.lift, f.crate(v(5, 0.3, 6), 300, at(0, 1, 10)))
	for range 45 {
		pose := f.random.pose(3)
		pose.Position.Y += 6
		f.bodies = append(f.bodies, f.crate(f.random.size(1), 20+f.random.within(15), pose))
	}
	for _, place := range []Pose{at(-8, 1.3, 0), at(0, 1.3, 10), at(6, 2, 2), at(0, 1, 20), at(1, 1, -9)} {
		c := f.customCart(v(1.5, 0.25, 2.5), 200, VehicleSettings{
			Mounts:  [4]Vec3{v(-0.7, -0.1, -1), v(0.7, -0.1, -1), v(-0.7, -0.1, 1), v(0.7, -0.1, 1)},
			Forward: v(0, 0, -1), WheelRadius: 0.2, Travel: 0.25, Stiffness: 8000, Damping: 700, Grip: 0.8,
		}, place)
		f.carts, f.bodies = append(f.carts, c), append(f.bodies, c.body)
		f.movers = append(f.movers, f.traveler(place.Apply(v(0, 1, 0))), f.traveler(flat(f.random.vec(6)).Add(v(0, 2, 0))))
	}
	f.addRides()
	f.SetWater(Water{Level: -0.2, Density: 1000})
	return f
}

// addRides adds joints, bounces, a sleeping tower that is knocked over, and a crate that is struck at the ground.
func (f *fair) addRides() {
	f.door = f.crate(v(1, 2, 0.1), 30, at(-7.5, 3.5, 2))
	f.join(JointSettings{Kind: Hinge, A: f.door, B: f.lift, Limited: true, Lower: -0.3, Upper: 0.2, Friction: 1, Damping: 2}, at(-8, 3, 2))
	trailer := f.crate(v(1, 0.2, 1), 30, at(0, 1.5, 23))
	f.join(JointSettings{A: trailer, B: f.carts[3].body}, at(0, 1.5, 21.5))
	f.join(JointSettings{Kind: Fixed, A: f.bodies[2], B: f.bodies[3]}, f.Body(f.bodies[2]).Pose)
	f.bodies = append(f.bodies, f.door, trailer)
	f.solid(v(3, 1, 3), at(-30, 1, 30))
	for i := range 3 {
		f.bodies = append(f.bodies, f.crate(cube, 10, at(-30, 2+float32(i), 30)))
	}
	for _, settings := range []BodySettings{
		{Shape: Sphere(0.3), Pose: at(-30.2, 40, 30), Mass: 5, Restitution: 0.7, RollingResistance: 0.05},
		{Shape: Box(cube), Pose: at(20, 5, 20), Mass: 5, Restitution: 0.9},
		{Shape: Box(v(0.2, 0.2, 0.2)), Pose: at(30, 2, -30), Mass: 1},
		{Shape: Box(cube), Pose: at(30, 4, -30), Mass: 500, Velocity: v(0, -150, 0)},
	} {
		settings.Kind, settings.Friction = Dynamic, 0.5
		f.bodies = append(f.bodies, f.AddBody(settings))
	}
}

func (f *fair) play(ticks int) {
	for range ticks {
		sin, _ := SinCos(float32(f.tick) / 50)
		f.MoveKinematic(f.lift, Pose{Position: v(-8, 1+sin, 0), Rotation: QuatFromYaw(sin)})
		if f.tick++; f.tick%40 == 0 {
			for _, c := range f.carts {
				f.Drive(c.id, VehicleInput{Force: 300 + f.random.within(600), Steer: f.random.within(0.5), Brake: max(f.random.within(500), 0)})
			}
			for _, m := range f.movers {
				f.Walk(m, MoverInput{Velocity: f.random.vec(2), Jump: max(f.random.within(5), 0)})
			}
		}
		f.Step()
	}
}

func (f *fair) hash() uint64 {
	h := fnv.New64a()
	write := func(values ...any) {
		for _, value := range values {
			if err := binary.Write(h, binary.LittleEndian, value); err != nil {
				f.t.Fatal(err)
			}
		}
	}
	for _, id := range f.bodies {
		write(f.Body(id))
	}
	for _, id := range f.movers {
		m := f.Mover(id)
		ray, _ := f.CastRay(m.Position.Add(v(0, 3, 0)), v(4, -9, 1), Filter{})
		box, _ := f.Sweep(Box(cube), Pose{Position: m.Position.Add(v(0, 4, 0))}, v(1, -9, 2), Filter{})
		capsule, _ := f.Sweep(Capsule(0.3, 1), Pose{Position: m.Position.Add(v(0, 4, 0))}, v(2, -9, 1), Filter{})
		write(m.Position, m.Velocity, m.Foothold, m.Turn, ray.Point, box.Point, capsule.Point)
	}
	return h.Sum64()
}

// Any change to the simulation's arithmetic changes this hash. A new one must be the same on every target.
func TestGoldenHashOfAMixedScene(t *testing.T) {
	const golden uint64 = 0x7c47925c4043ebcb
	f := newFair(t, 1)
	f.play(6 * second)
	if got := f.hash(); got != golden {
		t.Errorf("hash = %#x, want %#x", got, golden)
	}
}

func TestStatesAreRestoredToTheBit(t *testing.T) {
	original, restored := newFair(t, 2), newFair(t, 2)
	original.play(3 * second)
	for _, id := range original.bodies {
		restored.SetBody(id, original.Body(id))
	}
	for _, id := range original.movers {
		restored.SetMover(id, original.Mover(id))
	}
	if original.hash() != restored.hash() {
		t.Error("the restored world differs")
	}
}

func TestACartAndItsRiderContinueFromTheirStatesAlone(t *testing.T) {
	build := func() (stage, cart, MoverID) {
		s := newStage(t)
		s.ground(rolling)
		c := s.cart(300, at(0, 0.3, 0))
		s.Drive(c.id, VehicleInput{Force: 400, Steer: 0.1})
		return s, c, s.traveler(v(0, 1.2, 0.3))
	}
	original, c, m := build()
	original.run(2 * second)
	restored, _, _ := build()
	restored.SetBody(c.body, original.Body(c.body))
	restored.SetMover(m, original.Mover(m))
	original.run(2 * second)
	restored.run(2 * second)
	original.expect(original.Mover(m).Support == c.body, "the rider fell off")
	original.expect(original.Body(c.body) == restored.Body(c.body) && original.Mover(m) == restored.Mover(m), "they went different ways")
}

func TestHeapsLoseTheirEnergyAndStayAboveGround(t *testing.T) {
	terrain := hills(t, 64, func(x, z float32) float32 { return rolling(x, z) / 2 })
	rapid.Check(t, func(rt *rapid.T) {
		s, random := newStage(t), randomFrom(rt)
		s.AddBody(BodySettings{Shape: terrain.Shape(), Friction: 0.6})
		sizes := map[BodyID]Vec3{}
		for i := range 12 {
			size, pose := random.size(1), random.pose(0.5)
			pose.Position.Y = float32(2*i + 2)
			sizes[s.crate(size, 10, pose)] = size
		}
		energy := func() (sum float32) {
			for id, size := range sizes {
				sum += s.boxEnergy(id, size)
			}
			return sum
		}
		start := energy()
		s.watch(8*second, func() { s.expect(energy() <= start, "energy rose from %v to %v", start, energy()) })
		for id, size := range sizes {
			overlap, _ := s.Overlap(Box(size), s.Body(id).Pose, Filter{Ignore: id})
			s.near("depth", overlap.Depth, 0, 0.02)
			s.expect(s.position(id).Y > -0.3, "a crate is at %v", s.position(id))
		}
	})
}
