package physics

import (
	"encoding/binary"
	"hash/fnv"
	"runtime"
	"testing"

	"pgregory.net/rapid"
)

// A harbour is a shore with rafts, carts, swimmers and flotsam of every shape, all given random inputs.
type harbour struct {
	stage
	random   random
	bodies   []BodyID
	vehicles []VehicleID
	movers   []MoverID
}

func newHarbour(t testing.TB, random random) *harbour {
	h := &harbour{stage: newLake(t), random: random}
	h.ground(func(_, z float32) float32 { return z / 4 })
	h.solid(v(4, 6, 12), at(-9, -2.5, -6))
	wheels := VehicleSettings{
		Mounts:  [4]Vec3{v(-0.7, -0.1, -1), v(0.7, -0.1, -1), v(-0.7, -0.1, 1), v(0.7, -0.1, 1)},
		Forward: v(0, 0, -1), WheelRadius: 0.2, Travel: 0.25, Stiffness: 8000, Damping: 700, Grip: 0.8,
	}
	for _, c := range []cart{
		h.raft(raftDeck, 40, 0, -14), h.raft(v(2, 0.3, 2), 200, 6, -9),
		h.customCart(deck, 200, wheels, at(0, 0.3, -14)), h.customCart(deck, 200, wheels, at(0, 3, 10)),
	} {
		h.bodies, h.vehicles = append(h.bodies, c.body), append(h.vehicles, c.id)
		h.movers = append(h.movers, h.traveler(h.position(c.body).Add(v(0.5, 2, 0.5))), h.traveler(flat(random.vec(3)).Add(v(-4, 0, -7))))
	}
	forms := slabs(t, v(1, 0.5, 2))
	for i, shape := range []Shape{forms["box"], forms["hull"], forms["compound"], Sphere(0.5), Capsule(0.25, 2)} {
		pose := random.pose(1)
		pose.Position = pose.Position.Add(v(float32(3*i-6), 2, -22))
		h.bodies = append(h.bodies, h.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Pose: pose, Mass: 301 + random.within(300), Friction: 0.5}))
	}
	return h
}

func (h *harbour) play(ticks int) {
	for tick := range ticks {
		if tick%45 == 0 {
			for _, id := range h.vehicles {
				input := cruising(h.random.within(5), 2+h.random.within(1), h.random.within(0.6))
				input.Handbrake = h.random.within(1) > 0.6
				h.Drive(id, input)
			}
			for _, m := range h.movers {
				h.Walk(m, MoverInput{Velocity: h.random.vec(3), Jump: max(h.random.within(5), 0)})
			}
		}
		h.Step()
	}
}

func (h *harbour) hash() uint64 {
	sum := fnv.New64a()
	write := func(values ...any) {
		for _, value := range values {
			if err := binary.Write(sum, binary.LittleEndian, value); err != nil {
				h.t.Fatal(err)
			}
		}
	}
	for _, id := range h.bodies {
		write(h.Body(id))
	}
	for _, id := range h.vehicles {
		for _, wheel := range h.Wheels(id) {
			write(wheel.Length, wheel.Speed)
		}
	}
	for _, id := range h.movers {
		m := h.Mover(id)
		write(m.Position, m.Velocity, m.Swimming, m.Crushed)
	}
	return sum.Sum64()
}

// Any change to the simulation's arithmetic changes this hash. A new one must be the same on every target.
func TestGoldenHashOfWaterAndActors(t *testing.T) {
	const golden uint64 = 0xbe7249eeef73a3b0
	h := newHarbour(t, seeded(1))
	h.play(10 * second)
	if got := h.hash(); got != golden {
		t.Errorf("hash = %#x, want %#x", got, golden)
	}
}

func TestAHarbourStaysCalmWhateverItsInputs(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		h := newHarbour(t, randomFrom(rt))
		for range 8 {
			h.play(45)
			for _, id := range h.bodies {
				state := h.Body(id)
				h.expect(state.Velocity.Length() < 12 && state.Spin.Length() < 15, "a body is %+v", state)
			}
			for _, m := range h.movers {
				h.expectClear(m)
				h.expect(h.Mover(m).Velocity.Length() < 15 && !h.Mover(m).Crushed, "a mover is %+v", h.Mover(m))
			}
		}
	})
}

func TestAHarbourDoesNotAllocate(t *testing.T) {
	// The count is the whole process's, and the runtime allocates now and then. The harbour would do so every time.
	var before, after runtime.MemStats
	for range 4 {
		h := newHarbour(t, seeded(2))
		runtime.ReadMemStats(&before)
		h.play(10 * second)
		if runtime.ReadMemStats(&after); after.Mallocs == before.Mallocs {
			return
		}
	}
	t.Errorf("%d allocations", after.Mallocs-before.Mallocs)
}

func TestBadActorArgumentsAreNamed(t *testing.T) {
	s := newStage(t)
	c := s.cart(200, at(0, 0, 0))
	for want, call := range map[string]func(){
		"Cruise.Speed is 201, but must be from -200 to 200":      func() { s.Drive(c.id, cruising(201, 1, 0)) },
		"Cruise.Acceleration is -1, but must be from 0 to 1e+06": func() { s.Drive(c.id, cruising(1, -1, 0)) },
		"Water.Density is -1, but must be from 0 to 100000":      func() { s.SetWater(Water{Density: -1}) },
		"Water.Level is 2e+06, but must be from -1e+06 to 1e+06": func() { s.SetWater(Water{Level: 2e6}) },
		"VehicleSettings.Forward needs an X or a Z":              func() { s.TuneVehicle(c.id, VehicleSettings{Floats: true}) },
		"a mover cannot be a sensor": func() {
			s.AddMover(MoverSettings{Radius: 1, Height: 2, Mass: 1, Collision: Collision{Sensor: true}})
		},
	} {
		func() {
			defer func() {
				got := recover()
				s.expect(got == "physics: "+want, "panic = %v, want %v", got, want)
			}()
			call()
		}()
	}
}
