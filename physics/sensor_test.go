package physics

import (
	"slices"
	"testing"
)

func (s stage) sensor(kind Kind, shape Shape, pose Pose) BodyID {
	return s.AddBody(BodySettings{Kind: kind, Shape: shape, Pose: pose, Mass: 1, Collision: Collision{Sensor: true}})
}

func TestSensorsOfEveryShapeAndKindFeelWhatFallsThroughThem(t *testing.T) {
	for name, zone := range inOrder(floorings()) {
		for _, kind := range []Kind{Static, Kinematic, Dynamic} {
			if kind != Static && zone.shape.Volume() == 0 {
				continue
			}
			for other, c := range inOrder(specimens()) {
				s := stage{NewWorld(Settings{Weightless: true}), t}
				sensor, id := s.sensor(kind, zone.shape, zone.pose), s.put(Dynamic, c.shape, at(0, 0.5, 0).Mul(c.pose))
				s.launch(id, v(0, -2, 0))
				s.watch(second, func() {
					bottom := s.position(id).Y - c.pose.Position.Y
					bodies, _ := s.Sense(sensor, 0, nil, nil)
					if bottom > 0 || bottom < -1 && name != "terrain" {
						s.expect(len(bodies) == 0, "%s feels %s at %v", name, other, bottom)
					} else if bottom < -0.01 && bottom > -0.35 {
						s.expect(slices.Equal(bodies, []BodyID{id}), "%s misses %s at %v", name, other, bottom)
					}
				})
				s.expect(s.Body(id).Velocity == v(0, -2, 0) && s.Body(sensor).Velocity == Vec3{}, "%s and %s pushed", name, other)
			}
		}
	}
}

func TestASensorListsBodiesAndMoversInOrder(t *testing.T) {
	s := newStage(t)
	s.AddBody(BodySettings{Shape: Box(v(40, 1, 40)), Pose: at(0, -0.5, 0), Collision: Collision{Layers: 4}})
	sensor := s.AddBody(BodySettings{Shape: Sphere(3), Collision: Collision{Sensor: true, Ignores: 4}})
	s.sensor(Static, Box(cube), Pose{})
	var crates []BodyID
	for _, x := range []float32{2, -2, 0} {
		crates = append(crates, s.crate(cube, 1, at(x, 0.5, 0)))
	}
	s.crate(cube, 1, at(2.9, 0.5, 2.9))
	gone, inside, entering := s.traveler(v(0, 0, 2)), s.traveler(v(0, 0, -2)), s.traveler(v(0, 0, 5))
	s.RemoveMover(gone)
	s.run(2 * second)
	bodies, movers := s.Sense(sensor, 0, nil, nil)
	s.expect(slices.Equal(bodies, crates) && slices.Equal(movers, []MoverID{inside}), "it holds %v and %v", bodies, movers)
	fixed, _ := s.Sense(sensor, StaticBodies|KinematicBodies, nil, nil)
	s.expect(len(fixed) == 0, "of other kinds, it holds %v", fixed)
	s.Walk(entering, MoverInput{Velocity: v(0, 0, -3)})
	s.run(second)
	s.near("the mover's way", s.feet(entering).Z, 2, 0.01)
	_, movers = s.Sense(sensor, 0, bodies[:0], movers[:0])
	s.expect(slices.Equal(movers, []MoverID{inside, entering}), "it holds %v", movers)
	allocations := testing.AllocsPerRun(10, func() { s.Sense(sensor, 0, bodies[:0], movers[:0]) })
	s.expect(allocations == 0, "%v allocations", allocations)
}

func TestBodiesPassThroughLayersThatEitherIgnores(t *testing.T) {
	for c, collides := range map[[2]Collision]bool{
		{}: true, {{Layers: 2}, {Ignores: 1}}: true, {{Layers: 2, Ignores: 2}, {Layers: 5}}: true,
		{{Ignores: 1}, {}}: false, {{}, {Ignores: 1}}: false, {{Layers: 6}, {Ignores: 4}}: false, {{Layers: 1 << 31}, {Ignores: 1 << 31}}: false,
	} {
		s := newStage(t)
		s.AddBody(BodySettings{Shape: Box(cube), Collision: c[0]})
		ball := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.5), Pose: at(0, 1.5, 0), Mass: 1, Collision: c[1]})
		s.run(second)
		s.expect(s.position(ball).Y > 0.99 == collides, "with %+v the ball is at %v", c, s.position(ball))
	}
}

func TestFiltersChooseLayersAndSensors(t *testing.T) {
	s := newStage(t)
	var ids []BodyID
	for i, c := range []Collision{{Sensor: true}, {}, {Layers: 6}, {Layers: 2, Ignores: 1}} {
		ids = append(ids, s.AddBody(BodySettings{Shape: Sphere(0.5), Pose: at(float32(2+2*i), 0, 0), Collision: c}))
	}
	for filter, want := range map[Filter][]BodyID{
		{}: ids[1:], {Sensors: true}: ids, {Layers: 2}: ids[2:], {Ignores: 1}: ids[2:], {Layers: 2, Ignores: 4}: ids[3:],
	} {
		ray, _ := s.CastRay(Vec3{}, v(9, 0, 0), filter)
		sweep, _ := s.Sweep(Sphere(0.1), Pose{}, v(9, 0, 0), filter)
		var all []BodyID
		for _, overlap := range s.OverlapAll(Box(v(20, 1, 1)), Pose{}, filter, nil) {
			all = append(all, overlap.Body)
		}
		s.expect(ray.Body == want[0] && sweep.Body == want[0] && slices.Equal(all, want), "%+v saw %v, %v and %v", filter, ray.Body, sweep.Body, all)
	}
}
