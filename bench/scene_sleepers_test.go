package bench

import (
	"runtime"
	"testing"

	"github.com/wayfare/wayfare/physics"
)

const sleepers = 10000

// sleepingCrates returns crates in the gaps between the circles of carts-256 and at their centres, so that they will
// be the carts' neighbours in the broad phase. They stand in twos, one on the other, and fall asleep by themselves.
func sleepingCrates() *scene {
	const carts, side = 256, 0.5
	s := onTerrain()
	for i := range sleepers {
		pile := i / 2
		x, z := grid(pile%carts, carts, 20)
		dx, dz := grid(pile/carts/2, 10, 1)
		corner := float64(pile / carts % 2 * 10)
		x, z = x+dx+corner, z+dz+corner
		s.world.AddBody(physics.BodySettings{
			Kind: physics.Dynamic, Shape: physics.Box(vec(side, side, side)), Mass: 5, Friction: sceneFriction,
			Pose: physics.Pose{Position: vec(x, s.ground(x, z)+0.3+side*float64(i%2), z)},
		})
	}
	for tick := 0; s.awake() > 0 && tick < 60*physics.TickRate; tick++ {
		s.world.Step()
	}
	return s
}

func (s *scene) awake() (count int) {
	for range s.world.Awake() {
		count++
	}
	return count
}

// BenchmarkSleepers steps carts-256 with and without 10,000 sleeping crates by turns. An op is a whole run of both.
func BenchmarkSleepers(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var without, with timings
	var crates physics.Image
	sleepingCrates().world.Save(&crates)
	for b.Loop() {
		plain, crowded := cartsScene(256).warmedUp(), onTerrain()
		crowded.world.Restore(&crates)
		crowded.withCarts(256).warmedUp()
		for !plain.finished() {
			plain.tick()
			crowded.tick()
		}
		crowded.judge(b)
		without, with = append(without, plain.times.mean()), append(with, crowded.times.mean())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(microseconds(without.mean()), "without-us/tick")
	b.ReportMetric(microseconds(with.mean()), "with-us/tick")
	b.ReportMetric(100*(float64(with.mean())/float64(without.mean())-1), "added-%")
}

func TestSleepersSleepWhileCartsPass(t *testing.T) {
	s := sleepingCrates().withCarts(256).warmedUp()
	for !s.finished() {
		if s.tick(); s.awake() != len(s.carts) {
			t.Fatalf("%d bodies are awake at tick %d, want the %d carts", s.awake(), s.ticks, len(s.carts))
		}
	}
	s.judge(t)
}
