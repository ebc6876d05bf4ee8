package autopilot

import (
	"testing"

	"github.com/wayfare/wayfare/physics"
)

// eight crosses itself at the origin, 20 m and 100 m along, and ends where it starts.
func eight() *Path {
	return NewPath([][2]float32{{0, 20}, {0, -20}, {20, -20}, {20, 0}, {-20, 0}, {-20, 20}, {0, 20}}, 4)
}

func TestProgressFollowsAPathThatCrossesItself(t *testing.T) {
	trip := Trip{Path: eight()}
	for along := float32(0); along <= trip.Path.Length(); along += 0.25 {
		if trip.Finished && along < trip.Path.Length()-endRange {
			t.Fatalf("finished at %v", along)
		}
		if trip.Locate(trip.Path.At(along, 0)); abs(trip.Distance-along) > endRange {
			t.Fatalf("at %v it is placed at %v", along, trip.Distance)
		}
	}
	if !trip.Finished || trip.Path.Length() != 160 {
		t.Errorf("got %+v, of %v m", trip, trip.Path.Length())
	}
}

func TestWhereATripStarts(t *testing.T) {
	for name, c := range map[string]struct {
		at               physics.Vec3
		distance, offset float32
	}{
		"behind the line":        {physics.Vec3{X: 1, Y: 5, Z: 26}, 0, 1},
		"on a lap's last leg":    {physics.Vec3{X: -1.5, Z: 20}, 0, -1.5},
		"far along, on the left": {physics.Vec3{X: 23, Z: -10}, 70, -3},
	} {
		trip := Trip{Path: eight()}
		if trip.Locate(c.at); trip.Distance != c.distance || trip.Offset != c.offset || trip.lane != clamp(c.offset, -2, 2) || trip.Finished {
			t.Errorf("%s: got %+v", name, trip)
		}
	}
}

func TestATripThatIsCarriedFarAwayFindsItsPathAgain(t *testing.T) {
	trip := Trip{Path: eight()}
	trip.Locate(physics.Vec3{Z: 20})
	if trip.Locate(physics.Vec3{X: 20, Z: -15}); trip.Distance != 65 {
		t.Errorf("got %+v", trip)
	}
}

func TestAPathOfNoLengthIsFinishedAtOnce(t *testing.T) {
	trip := Trip{Path: NewPath([][2]float32{{3, 4}, {3, 4}}, 8)}
	if trip.Locate(physics.Vec3{X: 3, Z: 4}); !trip.Finished {
		t.Errorf("got %+v", trip)
	}
}
