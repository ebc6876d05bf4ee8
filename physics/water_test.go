package physics

import (
	"fmt"
	"math"
	"testing"
)

var raftDeck = v(4, 0.3, 6)

func newLake(t testing.TB) stage {
	s := newStage(t)
	s.SetWater(Water{})
	return s
}

func (s stage) raft(size Vec3, mass float32, x, z float32) cart {
	body := s.crate(size, mass, at(x, float32(size.Y/2)-mass/FreshWater/size.X/size.Z, z))
	settings := VehicleSettings{Floats: true, Forward: v(0, 0, -1)}
	return cart{body, s.AddVehicle(body, settings), settings}
}

func TestABoxFloatsAtItsDraughtAndSleeps(t *testing.T) {
	for _, mass := range []float32{0.001, 1, 20, 200, 3000, 6800} {
		for _, water := range []Water{{}, {Level: 30, Density: 1200}} {
			t.Run(fmt.Sprint(mass, water), func(t *testing.T) {
				s := newStage(t)
				s.SetWater(water)
				water, _ = s.Water()
				box := s.crate(raftDeck, mass, Pose{Position: v(0, water.Level+2, 0), Rotation: QuatFromEuler(v(0.2, 1, 0.1))})
				s.watch(40*second, func() { s.expect(s.position(box).Y < water.Level+2, "it was thrown to %v", s.position(box)) })
				s.near("draught", water.Level+0.15-s.position(box).Y, mass/water.Density/24, 0.0005)
				s.near("tilt", s.up(box).Y, 1, 1e-5)
				s.expect(s.Body(box).Asleep, "it is awake: %+v", s.Body(box))
			})
		}
	}
}

func TestASphereFloatsAtItsDraught(t *testing.T) {
	for _, draught := range []float32{0.02, 0.3, 0.5, 0.9} {
		s, mass := newLake(t), FreshWater*math.Pi*draught*draught*(1.5-draught)/3
		ball := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.5), Mass: mass, Pose: at(0, -5, 0), Spin: v(1, 2, 3)})
		s.run(60 * second)
		s.near("draught", 0.5-s.position(ball).Y, draught, 0.001)
		s.expect(s.Body(ball).Asleep, "at %v it is awake: %+v", draught, s.Body(ball))
	}
}

func boxCorners(size Vec3) (corners []Vec3) {
	for i := range 8 {
		corners = append(corners, v(size.X*(float32(i&1)-0.5), size.Y*(float32(i>>1&1)-0.5), size.Z*(float32(i>>2)-0.5)))
	}
	return corners
}

// slabs returns the same box as every form that can have its shape.
func slabs(t testing.TB, size Vec3) map[string]Shape {
	t.Helper()
	half := Box(v(size.X/2, size.Y, size.Z))
	hull, hullErr := NewHull(boxCorners(size))
	compound, compoundErr := NewCompound([]Part{{Shape: half, Pose: at(-size.X/4, 0, 0)}, {Shape: half, Pose: at(size.X/4, 0, 0)}})
	if hullErr != nil || compoundErr != nil {
		t.Fatal(hullErr, compoundErr)
	}
	return map[string]Shape{"box": Box(size), "hull": hull, "compound": compound}
}

func TestEveryShapeFloatsOnItsBroadSide(t *testing.T) {
	shapes := slabs(t, v(2, 0.4, 3))
	shapes["capsule"] = Capsule(0.2, 3)
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			s := newLake(t)
			pose := Pose{Rotation: QuatFromEuler(v(0.9, 0, 0.2))}
			body := s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Mass: shape.Volume() * FreshWater / 2, Pose: pose})
			s.run(30 * second)
			s.near("height", s.position(body).Y, 0, 0.001)
			s.near("tilt", abs(s.up(body).Y), map[bool]float32{false: 1}[name == "capsule"], 0.01)
		})
	}
}

func TestAStoneSinksSlowlyAndADriftingCrateStops(t *testing.T) {
	s := newLake(t)
	stone, crate := s.crate(v(1, 1, 1), 2500, at(0, 0, 0)), s.crate(v(1, 0.5, 1), 100, at(9, 0.15, 0))
	s.launch(crate, v(10, 0, 0))
	s.run(30 * second)
	sinking := -s.Body(stone).Velocity.Y
	s.near("drag on the stone", FreshWater*sinking*(1.5+0.4*sinking), 1500*gravity, 800)
	s.expect(s.Body(crate).Asleep && s.position(crate).X > 12, "the crate is %+v", s.Body(crate))
	s.RemoveWater()
	s.run(second)
	_, wet := s.Water()
	s.near("falling speed", s.Body(crate).Velocity.Y, -gravity, 0.01)
	s.expect(!wet, "there is water still")
}

func TestARaftSettlesLowerUnderEachLoad(t *testing.T) {
	for _, mass := range []float32{20, 200} {
		s := newLake(t)
		r := s.raft(raftDeck, mass, 0, 0)
		expectDraught := func(load float32) {
			t.Helper()
			s.run(10 * second)
			s.near("draught", 0.15-s.position(r.body).Y, (mass+load)/24000, 0.0002)
			s.expect(s.Body(r.body).Asleep, "%v kg under %v is awake: %+v", mass, load, s.Body(r.body))
		}
		expectDraught(0)
		m := s.traveler(v(0, 1, 0))
		expectDraught(75)
		s.RemoveMover(m)
		expectDraught(0)
		s.crate(v(1, 1, 1), 500, at(0, 0.9, 0))
		expectDraught(500)
	}
}

func TestARaftCruisesTurnsAndStops(t *testing.T) {
	for _, mass := range []float32{20, 200, 3000} {
		for _, size := range []Vec3{raftDeck, v(2, 1, 2.5)} {
			t.Run(fmt.Sprint(mass, size), func(t *testing.T) {
				s := newLake(t)
				r := s.raft(size, mass, 0, 0)
				s.traveler(v(0.3, size.Y, 0.5))
				s.run(2 * second)
				s.Drive(r.id, cruising(3, 1, 0))
				s.run(2 * second)
				s.near("speed halfway", s.headway(r.body), 2, 0.1)
				s.Drive(r.id, cruising(3, 1, 0.4))
				s.run(4 * second)
				turning := s.Body(r.body).Spin.Y
				s.expect(turning > 0.2, "it turns at %v", turning)
				s.watch(5*second, func() {
					s.near("speed", s.headway(r.body), 3, 0.05)
					s.near("yaw rate", s.Body(r.body).Spin.Y, turning, 0.02)
				})
				s.Drive(r.id, cruising(40, 8, 0))
				s.run(8 * second)
				s.nearVec("velocity", s.Body(r.body).Pose.Rotation.Inverse().Rotate(s.Body(r.body).Velocity), v(0, 0, -40), 1.5)
				s.Drive(r.id, cruising(0, 8, 0))
				s.run(20 * second)
				s.expect(s.Body(r.body).Asleep && s.Wheels(r.id) == [4]Wheel{}, "it ends as %+v", s.Body(r.body))
			})
		}
	}
}

func TestARaftStopsSkidding(t *testing.T) {
	s := newLake(t)
	r := s.raft(raftDeck, 200, 0, 0)
	s.launch(r.body, v(5, 0, 0))
	s.run(2 * second)
	s.near("speed", s.Body(r.body).Velocity.Length(), 0, 0.01)
}

func TestARaftCannotDriveOnLand(t *testing.T) {
	s := newStage(t)
	s.SetWater(Water{Level: -1})
	s.floor()
	r := s.raft(raftDeck, 20, 0, 0)
	s.Drive(r.id, cruising(4, 4, 0.3))
	s.run(2 * second)
	s.nearVec("place", flat(s.position(r.body)), Vec3{}, 0.001)
}

func TestASmallRaftBearsAMoverOnItsCorner(t *testing.T) {
	for _, mass := range []float32{20, 200, 600} {
		s := newLake(t)
		r, m := s.raft(v(2, 0.3, 2), mass, 0, 0), s.traveler(v(0, 0.35, 0))
		s.run(second)
		s.Walk(m, MoverInput{Velocity: v(1.9, 0, 1.9)})
		s.run(second / 2)
		s.Walk(m, MoverInput{})
		s.watch(10*second, func() {
			s.expect(s.up(r.body).Y > 0.98 && s.Mover(m).Support == r.body, "%v kg: up = %v under %+v", mass, s.up(r.body), s.Mover(m))
		})
	}
}

func TestABrakedCartRidesARaft(t *testing.T) {
	for _, mass := range []float32{20, 200, 1000} {
		for _, brake := range []VehicleInput{parked, {Brake: 3000}} {
			t.Run(fmt.Sprint(mass, brake), func(t *testing.T) {
				s := newLake(t)
				r, c := s.raft(raftDeck, mass, 0, 0), s.cart(300, at(0.3, 0.3, 0.5))
				s.Drive(c.id, brake)
				s.run(3 * second)
				s.near("draught", 0.15-s.position(r.body).Y, (mass+300)/24000, 0.0005)
				from := s.placeOn(r.body, s.position(c.body))
				s.Drive(r.id, cruising(2, 1, 0.36))
				s.run(30 * second)
				s.near("speed", s.headway(r.body), 2, 0.05)
				s.near("yaw rate", s.Body(r.body).Spin.Y, 0.2, 0.02)
				s.nearVec("place on deck", s.placeOn(r.body, s.position(c.body)), from, 0.05)
			})
		}
	}
}

func TestACartDrivesAlongARaft(t *testing.T) {
	for _, mass := range []float32{20, 200} {
		s := newLake(t)
		r, c := s.raft(v(4, 0.3, 12), mass, 0, 0), s.cart(300, at(0, 0.3, 3))
		s.Drive(r.id, parked)
		s.Drive(c.id, parked)
		s.run(2 * second)
		s.Drive(c.id, cruising(2, 2, 0))
		s.run(3 * second)
		s.near(fmt.Sprint("way along a deck of ", mass), s.placeOn(r.body, s.position(c.body)).Z, -2, 0.5)
		s.near("the raft's drift", s.position(r.body).Z, 0, 0.5)
	}
}

func TestWaterKeepsAnyBodyFiniteAndCalm(t *testing.T) {
	random := seeded(7)
	for _, size := range []Vec3{v(0.02, 0.02, 0.02), v(0.02, 0.02, 10), v(1, 1, 1), v(30, 0.02, 30), v(300, 50, 300)} {
		for _, mass := range []float32{1e-6, 1e-3, 1, 1e3, 1e12} {
			for _, floats := range []bool{false, true} {
				t.Run(fmt.Sprint(size, mass, floats), func(t *testing.T) {
					s := newLake(t)
					highest := size.Length()/2 + 1
					body := s.crate(size, mass, Pose{Position: v(0, highest, 0), Rotation: random.pose(1).Rotation})
					if floats {
						s.Drive(s.AddVehicle(body, VehicleSettings{Floats: true, Forward: v(1, 0, 0)}), cruising(2, 2, 0.3))
					}
					s.watch(120*second, func() {
						state := s.Body(body)
						s.expect(state.Pose.IsFinite() && state.Pose.Position.Y < highest, "it is %+v", state)
					})
					if state := s.Body(body); mass < size.X*size.Y*size.Z*FreshWater {
						s.expect(abs(state.Velocity.Y) < 0.2, "it still bobs: %+v", state)
					}
				})
			}
		}
	}
}

func TestWaterDoesNotHoldUpASensor(t *testing.T) {
	s := newStage(t)
	s.SetWater(Water{Level: 5})
	sensor := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(1), Mass: 1, Collision: Collision{Sensor: true}})
	s.run(second)
	s.nearVec("its velocity", s.Body(sensor).Velocity, v(0, -gravity, 0), 1e-3)
}
