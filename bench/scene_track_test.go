package bench

import (
	"math"

	"github.com/wayfare/wayfare/physics"
)

// A track is what one cart, cube or walker did during the measured ticks.
type track struct {
	body           physics.BodyID
	vehicle        physics.VehicleID
	mover          physics.MoverID
	circle         circle
	steps, pillars []block
	start          physics.Vec3

	x, y, z                        float64
	distance, minHeight, maxHeight float64
	minUp, offCircle, pillarGap    float64
	climbed                        bool
}

func newTrack(start physics.Vec3) *track {
	return &track{start: start, minHeight: math.Inf(1), maxHeight: math.Inf(-1), minUp: 1, pillarGap: math.Inf(1)}
}

func (s *scene) observe() {
	for _, t := range s.cubes {
		s.follow(t, s.world.Body(t.body).Pose.Position)
	}
	for _, t := range s.carts {
		pose := s.world.Body(t.body).Pose
		s.follow(t, pose.Position)
		t.minUp = min(t.minUp, float64(pose.Rotation.Rotate(physics.Vec3{Y: 1}).Y))
		t.offCircle = max(t.offCircle, math.Abs(math.Hypot(t.x-t.circle.x, t.z-t.circle.z)-t.circle.radius))
	}
	for _, t := range s.walkers {
		feet := s.world.Mover(t.mover).Position
		s.follow(t, feet.Add(physics.Vec3{Y: walkerHeight / 2}))
		for _, pillar := range t.pillars {
			t.pillarGap = min(t.pillarGap, t.gapTo(pillar))
		}
		for _, step := range t.steps {
			t.climbed = t.climbed || t.gapTo(step) == 0 && math.Abs(float64(feet.Y)-step.top) < 0.1
		}
	}
}

func (s *scene) follow(t *track, center physics.Vec3) {
	x, y, z := float64(center.X), float64(center.Y), float64(center.Z)
	if len(s.times) > 1 {
		t.distance += math.Hypot(x-t.x, z-t.z)
	}
	height := y - s.ground(x, z)
	t.x, t.y, t.z, t.minHeight, t.maxHeight = x, y, z, min(t.minHeight, height), max(t.maxHeight, height)
}

func (t *track) gapTo(b block) float64 {
	return math.Hypot(max(math.Abs(t.x-b.x)-b.width/2, 0), max(math.Abs(t.z-b.z)-b.width/2, 0))
}

func distance(t *track) float64  { return t.distance }
func minHeight(t *track) float64 { return t.minHeight }
func maxHeight(t *track) float64 { return t.maxHeight }

func meanOf(tracks []*track, of func(*track) float64) (mean float64) {
	for _, t := range tracks {
		mean += of(t) / float64(len(tracks))
	}
	return mean
}

func leastOf(tracks []*track, of func(*track) float64) float64 {
	least := math.Inf(1)
	for _, t := range tracks {
		least = min(least, of(t))
	}
	return least
}

func mostOf(tracks []*track, of func(*track) float64) float64 {
	return -leastOf(tracks, func(t *track) float64 { return -of(t) })
}

func countOf(tracks []*track, counts func(*track) bool) (count float64) {
	for _, t := range tracks {
		if counts(t) {
			count++
		}
	}
	return count
}
