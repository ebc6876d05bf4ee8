package physics

import (
	"fmt"
	"testing"
)

func TestAMoverStandsStillOnALightCrate(t *testing.T) {
	for _, mass := range []float32{0.5, 5} {
		for _, x := range []float32{0, 0.2, 0.3} {
			t.Run(fmt.Sprint(mass, x), func(t *testing.T) {
				s := newStage(t)
				s.floor()
				crate, m := s.crate(v(0.5, 0.5, 0.5), mass, at(0, 0.25, 0)), s.traveler(v(x, 0.6, 0.1))
				s.run(5 * second)
				s.expect(s.Mover(m).Support == crate, "%+v", s.Mover(m))
				s.nearVec("feet", s.feet(m), v(x, 0.5, 0.1), 0.03)
				s.near("crate's speed", s.Body(crate).Velocity.Length(), 0, 0.01)
			})
		}
	}
}

func TestAHeavyCrateRestsOnALightOne(t *testing.T) {
	for _, mass := range []float32{50, 250} {
		s := newStage(t)
		s.floor()
		s.crate(cube, 5, at(0, 0.5, 0))
		heavy := s.crate(cube, mass, at(0.1, 1.6, 0))
		s.run(6 * second)
		s.nearVec("heavy crate", s.position(heavy), v(0.1, 1.5, 0), 0.05)
		s.near("its speed", s.Body(heavy).Velocity.Length(), 0, 0.01)
	}
}

func TestACartDrivesOverLightBoards(t *testing.T) {
	for _, mass := range []float32{200, 5000} {
		t.Run(fmt.Sprint(mass), func(t *testing.T) {
			s := newStage(t)
			s.floor()
			c, board := s.cart(mass, at(0, 0, 0)), s.crate(v(0.6, 0.1, 0.6), 2, at(0.7, 0.05, -3))
			s.watch(5*second, func() {
				s.cruise(c, 2, 2, 0)
				s.expect(s.up(c.body).Y > 0.98, "up = %v", s.up(c.body))
				s.expect(s.Body(board).Velocity.Length() < 5, "the board shot off at %v", s.Body(board).Velocity)
			})
			s.expect(s.position(c.body).Z < -8, "the cart got to %v", s.position(c.body))
			s.near("board", s.position(board).Y, 0.05, 0.005)
		})
	}
}

func TestACartTakesARampAndFlushBoxesAtSpeed(t *testing.T) {
	for _, speed := range []float32{4, 15, 40} {
		s := newStage(t)
		for i := range 60 {
			s.solid(v(20, 1, 10), at(0, -0.5, -10*float32(i)))
		}
		s.solid(v(4, 0.2, 8), Pose{Position: v(0, 0.57, -20), Rotation: QuatFromEuler(v(0.17, 0, 0))})
		c := s.cart(200, at(0, 0, 0))
		s.launch(c.body, v(0, 0, -speed))
		s.watch(int(20/speed*second), func() { s.cruise(c, speed, 4, 0) })
		s.expect(s.Body(c.body).Velocity.Z < -0.85*speed && s.position(c.body).Y > 0.8, "from %v m/s: %+v", speed, s.Body(c.body))
	}
}

func TestACliffStopsAFastCart(t *testing.T) {
	for start := range 10 {
		s := newStage(t)
		terrain := hills(t, 128, func(_, z float32) float32 { return min(max(-20*z, 0), 20) })
		s.AddBody(BodySettings{Shape: terrain.Shape(), Friction: 0.6})
		c := s.cart(200, Pose{Position: v(0, 0, 5+0.07*float32(start)), Rotation: QuatFromYaw(0.05 * float32(start))})
		s.launch(c.body, s.Body(c.body).Pose.Rotation.Rotate(v(0, 0, -40)))
		s.watch(2*second, func() {
			p := s.position(c.body)
			height, _ := terrain.Height(p.X, p.Z)
			s.expect(p.Y > height && p.Y < 4, "start %d: the cart is at %v", start, p)
		})
	}
}

func TestCrushedCratesStayFinite(t *testing.T) {
	s, random := newStage(t), seeded(5)
	s.floor()
	s.launch(s.platform(v(20, 1, 20), at(0, 3, 0)), v(0, -1, 0))
	var crates []BodyID
	for i := range 20 {
		crates = append(crates, s.crate(random.size(1), []float32{1e-3, 1, 1e6}[i%3], at(0, 1, 0)))
	}
	s.watch(5*second, func() {
		for _, id := range crates {
			state := s.Body(id)
			s.expect(state.Pose.IsFinite() && state.Velocity.IsFinite() && state.Spin.IsFinite(), "%+v", state)
		}
	})
}

func TestTwoKilometresOutIsAsGoodAsTheOrigin(t *testing.T) {
	s := newStage(t)
	terrain, err := NewTerrain(TerrainSettings{SamplesX: 4097, SamplesZ: 4097, Cell: 1})
	if err != nil {
		t.Fatal(err)
	}
	s.AddBody(BodySettings{Shape: terrain.Shape(), Friction: 0.6})
	s.solid(v(9, 2, 1), Pose{Position: v(2000, 1, -2003), Rotation: QuatFromYaw(0.01)})
	s.crate(cube, 10, at(2010, 0.5, -2000))
	top, m := s.crate(cube, 10, at(2010, 1.5, -2000)), s.traveler(v(2000, 0, -2000))
	c, rider := s.cart(300, at(1980, 0, -2000)), s.traveler(v(1980, 0.7, -2000))
	s.Walk(m, ahead)
	s.watch(5*second, func() {
		s.cruise(c, 4, 2, 0.3)
		s.expectClear(m)
	})
	s.nearVec("stack", s.position(top), v(2010, 1.5, -2000), 0.005)
	s.near("walker at the wall", s.feet(m).Z, -2002.2, 0.01)
	s.nearVec("rider", s.Body(c.body).Pose.ApplyInverse(s.feet(rider)), v(0, 0.15, 0), 0.02)
}

func TestAMoverBoardsACartAndWalksItsDeck(t *testing.T) {
	for _, mass := range []float32{20, 200} {
		s := newStage(t)
		s.floor()
		c, m := s.customCart(deck, mass, wheelsUnder(deck, mass+150, 0.25, 0.8), at(0, 0, 0)), s.traveler(v(0, 0, 3))
		s.Drive(c.id, VehicleInput{Brake: 5 * mass})
		s.run(second)
		s.Walk(m, MoverInput{Velocity: v(0, 0, -3), Jump: 5})
		s.watch(second, func() { s.expectClear(m) })
		s.Walk(m, MoverInput{Velocity: v(0.7, 0, -1)})
		s.watch(second, func() { s.expect(s.Mover(m).Support == c.body, "%v kg: %+v", mass, s.Mover(m)) })
		s.Walk(m, MoverInput{})
		s.run(3 * second)
		s.near("cart's speed", s.Body(c.body).Velocity.Length(), 0, 0.01)
		s.expect(s.up(c.body).Y > 0.98 && s.Mover(m).Support == c.body, "%v kg: up = %v", mass, s.up(c.body))
	}
}
