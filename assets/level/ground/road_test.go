package ground

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func TestACurvePassesThroughItsPointsAndBendsRoundly(t *testing.T) {
	for _, points := range [][]physics.Vec3{
		{v(0, 0, 0), v(60, 5, 0), v(60, 5, 40), v(30, 1, 50)},
		{v(0, 0, 0), v(40, 1, 0), v(40, 2, 40), v(0, 1, 40), v(0, 0, 0)},
	} {
		line := curve(points)
		for _, p := range points {
			if !slices.Contains(line, p) {
				t.Errorf("it misses %v", p)
			}
		}
		if points[0] == points[len(points)-1] {
			line = append(line, line[1])
		}
		for i := range line[2:] {
			if in, out := line[i+1].Sub(line[i]).Normalized(), line[i+2].Sub(line[i+1]).Normalized(); in.Dot(out) < 0.97 || line[i].Y > 5 || line[i].Y < 0 {
				t.Errorf("it kinks or overshoots at %v", line[i+1])
			}
		}
	}
}

func TestARoadFollowsItsCurveAndIsLevelAcross(t *testing.T) {
	l := vale()
	g, line := must(New(l)), curve(l.Terrain.Roads[0].Points)
	for i := 1; i < len(line)-1; i++ {
		along := line[i+1].Sub(line[i-1])
		aside := v(along.Z, 0, -along.X).Normalized()
		for _, offset := range []float32{-1.5, 0, 1.5} {
			p := line[i].Add(aside.Scale(offset))
			wantNear(t, "the road's height", heightAt(g, p.X, p.Z), p.Y, 0.03)
			if s := surfaceAt(g, p.X, p.Z); s.RoadEdge > 0 || materials[s.RoadMaterial] != "paving" {
				t.Errorf("at %v the surface is %+v", p, s)
			}
		}
	}
}

func TestShouldersEaseIntoTheLandWithoutAStep(t *testing.T) {
	l := plain(200)
	l.Terrain.Cell = 0.25
	// The arms of the hairpin are 2 m apart in height, and their shoulders overlap.
	l.Terrain.Roads = []level.Road{{Points: []physics.Vec3{v(-20, 1, -6), v(10, 1, -6), v(10, 3, 6), v(-20, 3, 6)}, Width: 4, Shoulder: 8, Material: "earth"}}
	g := must(New(l))
	sheet := g.Sheet(whole(g), 1)
	for i, height := range sheet.Heights[sheet.Side:] {
		if step := abs(height - sheet.Heights[i]); step > 0.25 {
			t.Fatalf("a step of %v at sample %d, %d", step, i%sheet.Side, i/sheet.Side)
		}
	}
	wantNear(t, "beyond the shoulder", heightAt(g, -15, -20), 0, 0)
}

func TestARoadCrossesARiverAsACauseway(t *testing.T) {
	g := must(New(vale()))
	wantNear(t, "the causeway", heightAt(g, 0, 0.5), 2, 1e-3)
	for _, z := range []float32{-19.5, 20.5} {
		wantNear(t, "the bed", heightAt(g, 0, z), -2, 1e-3)
		wantNear(t, "the water's edge", heightAt(g, 5, z), 0, 1e-3)
		if bank, bed := heightAt(g, -8, z), surfaceAt(g, 0, z).Bed; bank < 0.3 || bed != 255 || surfaceAt(g, -8, z).Bed != 0 {
			t.Errorf("the bank is at %v, and the bed shows by %d", bank, bed)
		}
	}
}

// curve returns the line that a road or a river with the given points follows, in steps of about 2 m, or
// longer between points that are far apart. It passes through each of them.
func curve(points []physics.Vec3) []physics.Vec3 {
	var line []physics.Vec3
	for i := range len(points) - 1 {
		steps := bend(points, i)
		line = append(line, steps[:len(steps)-1]...)
	}
	return append(line, points[max(len(points)-1, 0):]...)
}
