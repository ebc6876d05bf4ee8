package sim_test

import (
	"strconv"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

// throng has 500 walking travelers and 1,000 crates, the first of which has 100 children.
func throng(b *testing.B) (s *sim.State, first ecs.Entity) {
	l := &level.Level{Objects: []level.Object{floor()}}
	for i := range 1000 {
		l.Objects = append(l.Objects, crate("c"+strconv.Itoa(i), vec(float32(i%32*3), 0.25, float32(i/32*3))))
	}
	for i := range 100 {
		l.Objects = append(l.Objects, child("d"+strconv.Itoa(i), "c0", vec(0, float32(i), 0)))
	}
	blueprint, err := sim.NewBlueprint(l)
	if err != nil {
		b.Fatal(err)
	}
	s = sim.NewState(blueprint, "a", 0)
	err = s.Populate(nil, nil)
	s.KeepHistory()
	for i := 0; i < 500 && err == nil; i++ {
		_, _, err = s.Land([][]byte{sim.NewTraveler(strconv.Itoa(i), "", vec(float32(i%25*3+1), 0, float32(i/25*3+1)), 0)}, sim.Entry{})
	}
	if err != nil {
		b.Fatal(err)
	}
	for range 90 {
		for i := range 500 {
			s.SetInput(s.ByKey(strconv.Itoa(i)), sim.Input{Forward: 1})
		}
		s.Step()
	}
	return s, s.Find("c0")
}

func BenchmarkVerbs(b *testing.B) {
	s, first := throng(b)
	ray := sim.Ray{From: vec(-5, 1, 40), Direction: vec(1, 0, 0.1), Length: 100}
	for name, verb := range map[string]func() error{
		"PoseOf":    func() error { _, _ = s.PoseOf(first); return nil },
		"Ray":       func() error { return second(s.Ray(ray)) },
		"RayAsSeen": func() error { return second(s.RayAsSeen(ray, behind(9))) },
		"SpawnAndDestroy": func() error {
			e, err := s.Spawn(&level.Object{Box: vec(1, 1, 1), Mass: 1, Pose: at(0, 50, 50)})
			if err != nil {
				return err
			}
			s.TakeChanges()
			return s.Destroy(e)
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := verb(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// The sensors stand in the terrain, as a world's do.
func BenchmarkHundredSensors(b *testing.B) {
	l := &level.Level{Terrain: &level.Terrain{SamplesX: 129, SamplesZ: 129, Cell: 1}}
	for i := range 100 {
		l.Objects = append(l.Objects, sensor("s"+strconv.Itoa(i), vec(float32(i%10*5), 0.5, float32(i/10*5))))
	}
	blueprint, err := sim.NewBlueprint(l)
	if err != nil {
		b.Fatal(err)
	}
	s := sim.NewState(blueprint, "a", 0)
	if err := s.Populate(nil, nil); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		s.Step()
	}
}
