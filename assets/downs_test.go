package assets

import (
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/physics"
)

func TestTheRoutesOfHeatherDownsAreLongDryAndGentle(t *testing.T) {
	downs, err := Builtin("heather-downs")
	wantProblems(t, err)
	g, err := ground.New(downs)
	wantProblems(t, err)
	wantEqual(t, len(downs.Courses), 2)
	heightAt := func(p physics.Vec3) float32 {
		height, _ := g.Terrain().Height(p.X, p.Z)
		return height
	}
	for _, course := range downs.Courses {
		length, lowest, steepest := 0, math.Inf(1), 0.0
		for i := 1; i < len(course.Points); i++ {
			from, to := course.Points[i-1], course.Points[i]
			leg := physics.Vec3{X: to[0] - from[0], Z: to[1] - from[1]}
			for along := float32(0); along < leg.Length(); along, length = along+1, length+1 {
				p := physics.Vec3{X: from[0], Z: from[1]}.Add(leg.Scale(along / leg.Length()))
				here := heightAt(p)
				slope := math.Hypot(float64(heightAt(p.Add(physics.Vec3{X: 1}))-here), float64(heightAt(p.Add(physics.Vec3{Z: 1}))-here))
				lowest, steepest = min(lowest, float64(here-downs.Sea.Level)), max(steepest, slope)
			}
		}
		t.Logf("%s: %d m long, at least %.1f m above the water, with slopes up to %.2f", course.ID, length, lowest, steepest)
		if length < 120 || lowest < 1 || steepest > 0.22 {
			t.Errorf("%s is short, wet or steep", course.ID)
		}
	}
}
